"""The second edition's side of a fight that is played from the sheet."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures, gear
from tor_desktop.editions.second.play.attempts import ridden
from tor_desktop.editions.second.play.blows import heros_gain
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.play.strikes import ResistWound, SpecialDamage, Strike, arms_of
from tor_desktop.editions.second.play.tables import Stance
from tor_desktop.editions.second.state import Gear, Hero, SecondGame
from tor_desktop.editions.second.views.rolls import ability_form, attempt_form
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.play.skirmish import skirmish_of
from tor_desktop.rules.powers.facts import Fact, RollKind
from tor_desktop.rules.words import signed
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Form
from tor_desktop.views.play import skirmish as cards
from tor_desktop.views.play.rolls import feat_field
from tor_desktop.views.play.skirmish import Arm, Fighting


def strike_form(game: SecondGame, hero: Hero, item: Gear) -> Form:
    def build() -> Form:
        tables = game.tables
        kind = gear.type_of(tables, item)
        stance = tables.combat.stances.get(skirmish_of(game, hero).stance)
        own = [cards.PARRY, *cards.foe_fields(game, hero)]
        own += [cards.FOES] if stance and stance.dice_for_each_foe else []
        own += [cards.THROWN] if {"close", "ranged"} <= set(kind.tags) and not stance else []
        own += [cards.MOUNTED] if ridden(game, hero) else []
        rolled = kind.proficiency or RollKind.BRAWLING
        facts = [*cards.attack_facts(game, hero), item.type, rolled]
        action = Strike(hero=hero.id, weapon=item.name)
        return attempt_form(game, hero, f"{hero.name} attacks with {item.name}", action, *own, skill=None, facts=facts)

    return game.remembered((strike_form, hero.id, item.name), build)


def proficiency_form(game: SecondGame, hero: Hero, proficiency: str) -> Form:
    """An attack, if the hero has a weapon for it."""
    fitting = (item for item in arms_of(game, hero) if gear.type_of(game.tables, item).proficiency == proficiency)
    item = None if Fight.of(game) else next(fitting, None)
    return strike_form(game, hero, item) if item else ability_form(game, hero, proficiency)


def _arm(game: SecondGame, hero: Hero, item: Gear) -> Arm:
    tables = game.tables
    proficiency = gear.type_of(tables, item).proficiency
    dice = rank_of(tables, hero, proficiency) if proficiency else figures.brawling(tables, hero).total
    damage = gear.gear_figure(tables, hero, item, "damage").total
    return Arm(item.name, proficiency, dice, damage, strike_form(game, hero, item))


def _meaning(game: SecondGame, key: str, stance: Stance) -> str:
    tasks = (task.name for task in game.tables.combat.tasks.values() if key in task.stances)
    effects = (
        f"Your attacks have {signed(stance.attack_dice)}d." if stance.attack_dice else "",
        f"Your attacks have {signed(stance.dice_for_each_foe)}d for each foe." if stance.dice_for_each_foe else "",
        f"Close attacks on you have {signed(stance.exposure)}d." if stance.exposure else "",
        "You can only shoot, and be shot at." if stance.rearward else "",
        *(f"Its task is {name}." for name in tasks),
    )
    return " ".join(filter(None, effects))


def fighting(game: SecondGame, hero: Hero) -> Fighting:
    tables = game.tables
    *weapons, unarmed = arms_of(game, hero)
    own = (cards.injury_field(game, hero), feat_field("severity", "Any wound's die"), *cards.foe_fields(game, hero))
    title = f"{hero.name} rolls Protection"
    facts = [*cards.attack_facts(game, hero), Fact.PIERCED]
    protection = attempt_form(game, hero, title, ResistWound(hero=hero.id), *own, skill=None, facts=facts)
    bonus = figures.protection_bonus(tables, hero).total
    return Fighting(
        arms=[_arm(game, hero, item) for item in weapons or [unarmed]],
        protection=replace(protection, focus="injury"),
        armour=f"{figures.protection(tables, hero).total}d{f' {signed(bonus)}' if bonus else ''}",
        stances={key: _meaning(game, key, stance) for key, stance in tables.combat.stances.items()},
        base_tn=0,
        hit_fields=(),
    )


def special_damage_offers(game: SecondGame, hero: Hero) -> list[Button]:
    """For an icon of the hero's last hit."""
    if not (blow := skirmish_of(game, hero).hit):
        return []
    offers = []
    for key, special in game.tables.combat.specials.items():
        action = SpecialDamage(hero=hero.id, on=key)
        gain = heros_gain(game, blow, key)
        if (gain or special.pushes) and not game.refusal_of(action):
            label = f"{special.name} {signed(gain)}" if gain else special.name
            offers.append(Button(label, Do((action,)), name=f"Spend an icon on {special.name}"))
    return offers
