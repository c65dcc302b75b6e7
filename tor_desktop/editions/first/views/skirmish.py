"""The first edition's side of a fight that is played from the sheet."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.play import arms
from tor_desktop.editions.first.play.attacks import called_shots_for
from tor_desktop.editions.first.play.fight import Fight
from tor_desktop.editions.first.play.strikes import ResistWound, Strike, stance_tn
from tor_desktop.editions.first.play.tables import Stance
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.powers import loss_cancellers
from tor_desktop.editions.first.views.rolls import ability_form, attempt_form
from tor_desktop.rules.play.skirmish import skirmish_of, stance_held
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import listed, signed
from tor_desktop.sheet.forms import Field, Form
from tor_desktop.views.play import skirmish as cards
from tor_desktop.views.play.powers import use_label
from tor_desktop.views.play.rolls import among, choice
from tor_desktop.views.play.skirmish import Arm, Fighting


def strike_form(game: FirstGame, hero: Hero, item: WarGear) -> Form:
    def build() -> Form:
        tables = game.tables
        rules = tables.combat
        stance = rules.stances.get(skirmish_of(game, hero).stance)
        is_ranged = item.type in rules.bows or bool(stance and stance.rearward)
        shots = {key: rules.called_shots[key] for key in called_shots_for(game, item, ranged=is_ranged)}
        calling = replace(choice("called_shot", "Called shot", shots, none="No called shot"), short="Called shot")
        own = [cards.PARRY, calling, *cards.foe_fields(game, hero)]
        own += [cards.THROWN] if item.type in rules.thrown and not stance else []
        own.append(cards.MOUNTED)
        facts = [*cards.attack_facts(game, hero), gear.type_of(tables, item).group]
        action = Strike(hero=hero.id, weapon=item.name)
        title = f"{hero.name} attacks with {item.name}"
        return attempt_form(game, hero, title, action, *own, ability=item.type, facts=facts)

    return game.remembered((strike_form, hero.id, item.name), build)


def weapon_skill_form(game: FirstGame, hero: Hero, skill: str) -> Form:
    """An attack, if the hero has a weapon for it."""
    fitting = (item for item in arms.carried_weapons(game, hero) if skill in game.hooks.skills_for(game, item))
    item = None if Fight.of(game) else next(fitting, None)
    return strike_form(game, hero, item) if item else ability_form(game, hero, skill)


def _arm(game: FirstGame, hero: Hero, item: WarGear) -> Arm:
    tables = game.tables
    kind = gear.type_of(tables, item)
    grip = kind.two_handed_gain if arms.is_two_handed(game, hero, item) else 0
    damage = gear.gear_figure(tables, item, "damage").total + grip
    return Arm(item.name, kind.group, gear.weapon_rank(tables, hero, item.type), damage, strike_form(game, hero, item))


def _meaning(game: FirstGame, key: str, stance: Stance) -> str:
    tasks = listed((task.name for task in game.tables.combat.tasks.values() if key in task.stances), "or")
    return f"Attacks by you and on you start from TN {stance.tn}. It allows {tasks or 'no task'}."


def _shrugging(game: FirstGame, hero: Hero) -> list[Field]:
    powers = {held.key: use_label(game, held) for held in loss_cancellers(game, hero)}
    return [among("power", "Cancel it by", {"": "Nothing"} | powers)] if powers else []


def fighting(game: FirstGame, hero: Hero) -> Fighting:
    found = figures.all_figures(game.tables, hero)
    bonus = found["protection_bonus"].total
    own = (cards.injury_field(game, hero), *cards.foe_fields(game, hero))
    facts = [*cards.attack_facts(game, hero), Fact.PIERCED]
    protection = attempt_form(game, hero, f"{hero.name} rolls Protection", ResistWound(hero=hero.id), *own, facts=facts)
    return Fighting(
        arms=[_arm(game, hero, item) for item in arms.carried_weapons(game, hero)],
        protection=replace(protection, focus="injury"),
        armour=f"{found['protection'].total}d{f' {signed(bonus)}' if bonus else ''}",
        stances={key: _meaning(game, key, stance) for key, stance in game.tables.combat.stances.items()},
        base_tn=stance_tn(game, stance_held(game, hero)),
        hit_fields=_shrugging(game, hero),
    )
