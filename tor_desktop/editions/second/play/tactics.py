"""The second edition's side of taking turns."""

from functools import partial

from tor_desktop.editions.second import gear
from tor_desktop.editions.second.play import attacks, blows, combat, riding
from tor_desktop.editions.second.play.attempts import Attempt
from tor_desktop.editions.second.play.fight import Blow, CombatEffect, Fight, Foe
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.rules.action import Action
from tor_desktop.rules.play import turns, weapons
from tor_desktop.rules.play.fight import RollCall
from tor_desktop.rules.play.trials import is_allowed


def _called(kind: type[Attempt], hero: str, call: RollCall) -> Action:
    return kind(hero=hero, roll=call.rolls[hero], hope=hero in call.hope)


def _has_a_volley(game: SecondGame, hero: Hero) -> bool:
    """A stone or an only spear can be thrown too, but nobody waits for that."""
    fighter = Fight.fighter_of(game, hero)
    if fighter.has(CombatEffect.CHARGING):
        return bool(fighter.amount(CombatEffect.CHARGING))
    if riding.are_volleys_over(game):
        return False
    missiles = ((item, gear.type_of(game.tables, item).tags) for item in gear.carried(game.tables, hero, "ranged"))
    has_a_spare = len(gear.carried(game.tables, hero, "close")) > 1
    kept = ((item, "bow" in tags) for item, tags in missiles if has_a_spare or "close" not in tags)
    return any(fighter.acted < weapons.attacks_allowed(game, hero, item, bow=is_a_bow) for item, is_a_bow in kept)


def _charged_by(game: SecondGame, foe: Foe) -> str:
    return foe.about(CombatEffect.CHARGING) if foe.amount(CombatEffect.CHARGING) else ""


def _icon(game: SecondGame, blow: Blow) -> Action | None:
    """Pierce if that makes the blow pierce; then Seize or Break Shield where they can work; and else Heavy Blow."""
    would_pierce = blow.number + blow.icons * game.tables.combat.foe_pierce >= blow.edge and blow.injury
    is_seized = Fight.need(game).fighters[blow.target].has(CombatEffect.SEIZED)
    wanted = {"pierce": would_pierce, "seize": not is_seized, "break-shield": True, "heavy-blow": True}
    spendings = (blows.SpendIcon(on=key) for key, is_wanted in wanted.items() if is_wanted)
    return next((each for each in spendings if is_allowed(game, each)), None)


TACTICS = turns.Tactics(
    attack=attacks.FoeAttack,
    protection=blows.FoeProtection(),
    calls={"ambush": partial(_called, combat.AmbushRoll), "dread": partial(_called, combat.FaceDread)},
    has_a_volley=_has_a_volley,
    charged_by=_charged_by,
    icon=_icon,
)
