"""What each combatant can do in a fight."""

from msgspec.structs import replace

from tor_desktop.editions.first.play import arms, attacks, blows, combat, tasks
from tor_desktop.editions.first.play.adversaries import Adversary, Weapon
from tor_desktop.editions.first.play.fight import CombatEffect, Fight, Foe
from tor_desktop.editions.first.play.preparing import BeginPrepared
from tor_desktop.editions.first.play.tables import Stance, Task
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.powers import defiances, loss_cancellers, power_ways
from tor_desktop.editions.first.views.rolls import attempt_offer, dice_held, waiting
from tor_desktop.rules.play.fight import SharedEffect, heroes_fighting
from tor_desktop.rules.play.fight_actions import LandBlow
from tor_desktop.rules.play.onset import ambush_skill
from tor_desktop.rules.play.records import Blow
from tor_desktop.rules.play.weapons import is_at_a_distance
from tor_desktop.rules.powers.combat import is_open_to
from tor_desktop.rules.state import WarGear
from tor_desktop.sheet.building import asking, hero_field, menu, offer, saying
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Menu
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Page
from tor_desktop.views.play.adversaries import AdversaryFields
from tor_desktop.views.play.fight import fight_page, page_for_players
from tor_desktop.views.play.fight_views import (
    FightViews,
    doing,
    foe_attack_form,
    foe_field,
    foe_protection,
    landing_offers,
    onset_form,
)
from tor_desktop.views.play.powers import use_label
from tor_desktop.views.play.rolls import among, choice, d6_field, skill_field, throw_field, toggle

_DEFENDERS = {"": "Whoever is ambushed, or roll for it", "company": "The company", "foes": "The foes"}


def _opening(game: FirstGame) -> Form:
    return onset_form(game, combat.BeginFight(), among("defending", "Defending", _DEFENDERS))


def _called_shot_fields(game: FirstGame, weapons: list[WarGear], *, ranged: bool) -> list[Field]:
    """The choice of a called shot, and what some of them ask besides."""
    enemies = Fight.need(game).enemies
    keys = (key for item in weapons for key in attacks.called_shots_for(game, item, ranged=ranged))
    shots = {key: game.tables.combat.called_shots[key] for key in keys}
    fields = [choice("called_shot", "Called shot", shots, none="None")]
    sweeping = tuple(key for key, shot in shots.items() if shot.two_foes)
    if sweeping and len(enemies) > 1:
        second = among("second_target", "Second foe", {"": "None"} | {foe.name: foe.name for foe in enemies})
        fields.append(replace(second, only_with={"called_shot": sweeping}))
    if "maim" in shots and any(len(foe.kind.attacks) > 1 for foe in enemies):
        theirs = {each.name: each.name for foe in enemies for each in foe.kind.attacks}
        maims = among("maims", "Attack to maim", {"": "Its first"} | theirs)
        fields.append(replace(maims, only_with={"called_shot": ("maim",)}))
    return fields


def _attack(game: FirstGame, hero: Hero) -> Button:
    fight = Fight.need(game)
    weapons = arms.weapons_of(game, hero)
    fighter = fight.fighters[hero.id]
    follows = fighter.effect(CombatEffect.SECOND_WEAPON_TO_COME)
    ranged = is_at_a_distance(game, hero)
    names = {item.name: item.name for item in weapons}
    target = foe_field(fight, hero.id, prefer=follows.about if follows else "")
    own = [
        target,
        among("weapon", "With", names, follows.thing if follows else ""),
        *_called_shot_fields(game, weapons, ranged=ranged),
    ]
    if fight.round and fighter.stance in game.tables.combat.two_weapon_stances and len(weapons) > 1 and not follows:
        own.append(among("second_weapon", "Second weapon", {"": "None"} | names))
    return attempt_offer(game, "Attack", attacks.Attack(hero=hero.id, target="", press_on=True), *own)


def _task(game: FirstGame, hero: Hero, key: str, task: Task) -> Button:
    fight = Fight.need(game)
    action = tasks.CombatTask(hero=hero.id, task=key)
    among_foes = {
        "intimidate-foe": fight.enemies,
        "harry-foes": tasks.harriable(game),
        "challenge": fight.engaging(hero.id),
    }.get(key)
    labels = tuple(
        (foe.name, f"{foe.name}, Parry {foe.kind.parry}" if key == "harry-foes" else foe.name)
        for foe in among_foes or ()
    )
    own = [Field("foes", "Only these foes", "several", (), labels)] if labels else []
    if key == "protect-companion":
        own.append(hero_field(game, "companion", "Companion", but=hero.id, among=fight.fighters))
    if not task.tn or (key == "escape" and tasks.escapes_freely(game, hero)):
        return (
            asking(f"{task.name}…", form(task.name, action, *own, note=task.note)) if own else doing(task.name, action)
        )
    if tasks.BOOSTS.get(fight.fighters[hero.id].role) == key and fight.bonus_dice.get(hero.id):
        own.append(toggle("boost", f"Spend a combat advantage die, as {fight.fighters[hero.id].role.title()}"))
        if task.amounts:
            own.append(d6_field("boost_roll", "That die"))
    skills = [] if key == "harry-foes" else [skill_field(game, hero, task.skills or game.tables.skills)]
    return attempt_offer(game, task.name, action, *skills, *own, note=task.note)


def _hero_ways(game: FirstGame, hero: Hero) -> list[Button]:
    fight = Fight.need(game)
    rules = game.tables.combat
    if hero.id in fight.unready:
        skills = skill_field(game, hero, dict.fromkeys((ambush_skill(game, hero), *game.tables.skills)))
        return [attempt_offer(game, "Ambush", combat.AmbushRoll(hero=hero.id), skills)]
    if fight.fighters[hero.id].has(SharedEffect.DREAD):
        facing = attempt_offer(game, "Face the dread", combat.FaceDread(hero=hero.id), ability="valour")
        return [facing, *defiances(game, hero)]
    ways = []
    if not fight.first:
        dice = throw_field("foe_roll", "The foe's dice")
        ways.append(
            attempt_offer(game, "Initiative", combat.InitiativeRoll(hero=hero.id), dice, ability=rules.advantage_skill)
        )
    if not fight.round and hero.id not in fight.prepared:
        ways.append(attempt_offer(game, "Advantage", combat.AdvantageRoll(hero=hero.id), ability=rules.advantage_skill))
    open_to = {
        key: task
        for key, task in rules.tasks.items()
        if (fight.round or key == "other") and is_open_to(game, hero, key)
    }
    ways += [
        *([_attack(game, hero)] if fight.enemies else []),
        *(_task(game, hero, key, task) for key, task in open_to.items()),
    ]
    if not fight.fighters[hero.id].has(CombatEffect.MOUNTED):
        ways.append(doing("Fight on horseback", combat.SetRiding(hero=hero.id)))
    else:
        ways.append(doing("Fight on foot", combat.SetRiding(hero=hero.id, mounted=False)))
    return [*ways, *power_ways(game, hero).values()]


def foe_ways(game: FirstGame, foe: Foe) -> list[Button]:
    own = [choice("called_shot", "Called shot", game.tables.combat.foe_specials, none="None")]
    if any(blows.guardian_of(game, hero) for hero in heroes_fighting(game)):
        own.append(toggle("protected", "Their guardian takes it, and pays in Hope", "Guardian takes it"))
    weapon = blows.attack_at_hand(game, foe)
    dropped = blows.dropped_by(foe)
    attack = asking(
        "Attack…", foe_attack_form(game, foe, blows.FoeAttack(foe=foe.name, target="", press_on=True), *own)
    )
    if not dropped:
        return [attack]
    recover = doing("Take up its weapon", blows.RecoverWeapon(foe=foe.name))
    return [attack, recover] if weapon else [recover, attack]


def _blow_ways(game: FirstGame, blow: Blow) -> list[Button]:
    if not blow.landed:
        powers = loss_cancellers(game, game.hero(blow.target)) if blow.target in Fight.need(game).fighters else []
        shrugs = (
            offer(game, use_label(game, held), LandBlow(power=held.key), "plain", tip=saying(held.power.offer))
            for held in powers
        )
        return [*landing_offers(game, blow), *(each for each in shrugs if not each.refusal)]
    if blow.target in Fight.need(game).fighters:
        return [attempt_offer(game, "Protection", blows.ProtectionRoll(hero=blow.target))]
    return foe_protection(blow, blows.FoeProtection())


def _buttons(game: FirstGame) -> list[Button]:
    fight = Fight.need(game)
    if fight.round > 1 or any(each.role for each in fight.fighters.values()):
        return []
    roles = (hero_field(game, role, role.title(), none="Nobody", among=fight.fighters) for role in tasks.BOOSTS)
    price = f"Giving any of them costs {game.tables.combat.roles_fellowship} Fellowship in all."
    return [asking("Roles…", form("Combat roles", combat.AssignRoles(), *roles, note=price), "plain")]


def _waiting(game: FirstGame) -> list[Button]:
    """In a fight all the marks share one menu, and keep out of the way of a roll that waits."""
    offers = waiting(game)
    marks = [each for each in offers if isinstance(each.command, Menu)]
    if not (Fight.of(game) and marks):
        return offers
    return [each for each in offers if each not in marks] or [menu("Marks to take", marks)]


def _last_to_throw(game: FirstGame, hero: Hero) -> str:
    usual = arms.weapons_of(game, hero)[:1]
    is_the_last = usual and usual == arms.close_weapons(game, hero) and usual[0].type in game.tables.combat.thrown
    return usual[0].name if is_the_last and is_at_a_distance(game, hero) else ""


def _remarks(game: FirstGame, hero: Hero) -> list[str]:
    fight = Fight.need(game)
    return [fight.fighters[hero.id].role, dice_held(fight, hero)]


def _about_stance(game: FirstGame, stance: Stance) -> str:
    return f"TN {stance.tn}{', missiles' if stance.rearward else ' both ways'}"


_VIEWS = FightViews(
    opening=_opening,
    hero_ways=_hero_ways,
    defiances=defiances,
    foe_ways=foe_ways,
    blow_ways=_blow_ways,
    buttons=_buttons,
    waiting=_waiting,
    last_to_throw=_last_to_throw,
    remarks=_remarks,
    about_stance=_about_stance,
    ending=combat.EndFight(),
    begin_prepared=BeginPrepared,
    adversaries=AdversaryFields(
        blank=Adversary(name="", attacks=(Weapon(),)),
        keeping=lambda adversary, replaces: combat.SetAdversary(adversary=adversary, replaces=replaces),
        copying=combat.CopyAdversary(text=""),
        example="Bent sword 2 (4/10/12, favoured), with damage, Edge and Injury",
        details={"shield": "Shield", "vocation": "Vocation"},
        attack={"edge": "Edge", "favoured": "Favoured skill"},
    ),
    parrying=(CombatEffect.FULL_DEFENCE,),
    hope_offer="Hope is spent only if the attribute bonus saves the roll. Without the tick, the player is asked.",
)


def page(game: FirstGame, closeup: Closeup | None = None) -> Page:
    return fight_page(game, _VIEWS, closeup or Closeup())


def for_players(game: FirstGame) -> Page | None:
    return page_for_players(game, _VIEWS)
