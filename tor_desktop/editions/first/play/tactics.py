"""The first edition's side of taking turns."""

from functools import partial
from typing import Literal

from tor_desktop.editions.first.play import arms, blows, combat
from tor_desktop.editions.first.play.fight import CombatEffect, Fight
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.action import Action
from tor_desktop.rules.play import turns, weapons
from tor_desktop.rules.play.fight import RollCall, SharedEffect, heroes_fighting
from tor_desktop.rules.play.fight_actions import LandBlow
from tor_desktop.rules.play.trials import is_allowed
from tor_desktop.rules.powers.matching import within_reach


def _bonus(hero: str, call: RollCall) -> Literal["hope", "ask"]:
    """One who has said beforehand that they will spend Hope is not asked again."""
    return "hope" if hero in call.hope else "ask"


def _ambush(hero: str, call: RollCall) -> Action:
    return combat.AmbushRoll(hero=hero, roll=call.rolls[hero], bonus=_bonus(hero, call), skill=call.skill)


def _called(kind: type[combat.FightAttempt], hero: str, call: RollCall) -> Action:
    return kind(hero=hero, roll=call.rolls[hero], bonus=_bonus(hero, call))


def _unprepared(game: FirstGame) -> list[str]:
    fight = Fight.need(game)
    if fight.round or not fight.first or fight.unready:
        return []
    waiting = (hero.id for hero in heroes_fighting(game) if hero.id not in fight.prepared and not hero.knocked_out)
    return [key for key in waiting if not fight.fighters[key].has(SharedEffect.SURPRISED, SharedEffect.PASSED)]


def _has_a_volley(game: FirstGame, hero: Hero) -> bool:
    rules = game.tables.combat
    acted = Fight.fighter_of(game, hero).acted
    # An only spear can be thrown too, but nobody waits for that.
    kinds = rules.bows + (rules.thrown if arms.close_weapons(game, hero)[1:] else ())
    missiles = (item for item in arms.carried_weapons(game, hero) if item.type in kinds)
    return any(acted < weapons.attacks_allowed(game, hero, item, bow=item.type in rules.bows) for item in missiles)


def _is_guarded(game: FirstGame, hero: Hero) -> bool:
    guardian = blows.guardian_of(game, hero)
    return bool(guardian and guardian.hope >= game.tables.combat.tasks["protect-companion"].hope)


def _can_shrug(game: FirstGame, hero: Hero) -> bool:
    cancellers = (held for held in within_reach(game, hero) if held.power.gives.cancels_loss)
    return any(is_allowed(game, LandBlow(power=held.key)) for held in cancellers)


TACTICS = turns.Tactics(
    attack=blows.FoeAttack,
    protection=blows.FoeProtection(),
    calls={
        "ambush": _ambush,
        "dread": partial(_called, combat.FaceDread),
        "advantage": partial(_called, combat.AdvantageRoll),
    },
    has_a_volley=_has_a_volley,
    any_ambush_skill=True,
    follow_ups=(CombatEffect.SECOND_WEAPON_TO_COME,),
    initiative_skill=lambda game: game.tables.combat.advantage_skill,
    unprepared=_unprepared,
    draws_missiles=lambda game, hero: Fight.fighter_of(game, hero).role == combat.CAPTAIN,
    instead=lambda game, foe: blows.RecoverWeapon(foe=foe.name),
    is_guarded=_is_guarded,
    can_shrug=_can_shrug,
)
