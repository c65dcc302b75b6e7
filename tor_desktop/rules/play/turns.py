"""Whose turn it is, and what a foe does with its own when nobody says otherwise."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tor_desktop.rules.action import Action
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.adversaries import Weapon
from tor_desktop.rules.play.fight import Called, Fight, FightGame, Foe, RollCall, SharedEffect, Side, heroes_fighting
from tor_desktop.rules.play.trials import is_allowed
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import Term


@dataclass(frozen=True)
class Tactics:
    """What differs between the editions. Each callable but `attack` takes the game first."""

    attack: type[melee.FoeAttacking]
    protection: Action
    # For each roll that the company makes together: one hero's, by their id and the call.
    calls: Mapping[Called, Callable[[str, RollCall], Action]]
    # Whether a hero has something left to do before the sides close.
    has_a_volley: Callable[[Any, Any], bool]
    # Whether the roll for an ambush may be made with any skill.
    any_ambush_skill: bool = False
    # The effects that let a hero who has acted attack again.
    follow_ups: tuple[Term, ...] = ()
    # What is rolled for the initiative, if that can be in doubt, and the heroes who are still to roll for advantage.
    initiative_skill: Callable[[Any], str] = lambda game: ""
    unprepared: Callable[[Any], list[str]] = lambda game: []
    # The hero whom a foe must attack in a charge, or would rather shoot at.
    charged_by: Callable[[Any, Any], str] = lambda game, foe: ""
    draws_missiles: Callable[[Any, Any], bool] = lambda game, hero: False
    # What a foe does that cannot attack, and what it does with an icon of a waiting hit.
    instead: Callable[[Any, Any], Action | None] = lambda game, foe: None
    icon: Callable[[Any, Any], Action | None] = lambda game, blow: None
    # Whether a player has a say before an attack on the hero is rolled, or before its hit lands.
    is_guarded: Callable[[Any, Any], bool] = lambda game, hero: False
    can_shrug: Callable[[Any, Any], bool] = lambda game, hero: False


class FoesMove(NamedTuple):
    foe: Foe
    action: Action


def due_for(game: FightGame, what: Called) -> list[str]:
    """The heroes who have that roll to make."""
    fight = Fight.need(game)
    if what == "ambush":
        return fight.unready
    if what == "advantage":
        return fight.tactics().unprepared(game)
    return [hero.id for hero in heroes_fighting(game) if fight.fighters[hero.id].has(SharedEffect.DREAD)]


def call_due(game: FightGame) -> Called | None:
    return next((what for what in Fight.need(game).tactics().calls if due_for(game, what)), None)


def has_a_turn(game: FightGame, hero: Adventurer) -> bool:
    fight = Fight.need(game)
    fighter = fight.fighters[hero.id]
    if fighter.has(SharedEffect.SURPRISED, SharedEffect.PASSED):
        return False
    if not fight.round:
        return fight.tactics().has_a_volley(game, hero)
    return not fighter.acted or fighter.has(*fight.tactics().follow_ups)


def heroes_due(game: FightGame) -> list[Adventurer]:
    """In the order of their stances."""
    fighters = Fight.need(game).fighters
    order = {key: place for place, key in enumerate(game.tables.combat.stances)}
    due = (hero for hero in heroes_fighting(game) if has_a_turn(game, hero))
    return sorted(due, key=lambda hero: order.get(fighters[hero.id].stance, len(order)))


def opponents_of(game: FightGame, foe: Foe) -> list[Adventurer]:
    """Those who face it, and are still on their feet."""
    facing = Fight.need(game).facing(foe.name)
    return [hero for hero in heroes_fighting(game) if hero.id in facing]


def has_attacks_left(fight: Fight, foe: Foe) -> bool:
    return not foe.has(SharedEffect.PASSED) and foe.acted < fight.attacks_allowed(foe)


def likely_targets(game: FightGame, foe: Foe, *, ranged: bool) -> list[Adventurer]:
    """Those whom it faces, and then the least beset. Among equals it takes them in turn, so no one gets every shot."""
    fight = Fight.need(game)
    heroes = heroes_fighting(game)
    facing = fight.facing(foe.name)
    turn = list(fight.foes).index(foe.name) + foe.acted

    def remoteness(hero: Adventurer) -> tuple[bool, bool, int, int]:
        draws_it = ranged and fight.tactics().draws_missiles(game, hero)
        beset = 0 if ranged or hero.id in facing else len(fight.engaging(hero.id))
        return hero.id not in facing, not draws_it, beset, (heroes.index(hero) - turn) % len(heroes)

    return sorted(heroes, key=remoteness)


def _aims(game: FightGame, foe: Foe) -> Iterator[tuple[str, Weapon]]:
    """Each hero that it could attack, with a weapon. The likeliest come first."""
    fight = Fight.need(game)
    close = [each for each in foe.kind.attacks if not each.ranged]
    missiles = [each for each in foe.kind.attacks if each.ranged]
    if charged := fight.tactics().charged_by(game, foe):
        yield from ((charged, weapon) for weapon in close)
    if has_attacks_left(fight, foe):
        only_shoots = foe.stands_off or not fight.round
        for weapon in missiles if only_shoots else (*close, *missiles):
            yield from ((hero.id, weapon) for hero in likely_targets(game, foe, ranged=weapon.ranged))


def usual_action(game: FightGame, foe: Foe) -> Action | None:
    """What a foe does when nobody says otherwise. None if the rules leave it nothing to do."""
    fight = Fight.need(game)
    tactics = fight.tactics()
    attacks = (tactics.attack(foe=foe.name, target=hero, attack=weapon.name) for hero, weapon in _aims(game, foe))
    if attack := next((each for each in attacks if is_allowed(game, each)), None):
        return attack
    if not (fight.round and has_attacks_left(fight, foe)):
        return None
    other = tactics.instead(game, foe)
    return other if other and is_allowed(game, other) else None


def next_foe(game: FightGame) -> FoesMove | None:
    """The first that has something to do."""

    def work_out() -> FoesMove | None:
        for foe in Fight.need(game).enemies:
            if action := usual_action(game, foe):
                return FoesMove(foe, action)
        return None

    return game.remembered(next_foe, work_out)


def side_due(game: FightGame) -> Side | None:
    """None once both have had their turn. The foes' turn, once begun, is played out."""
    fight = Fight.need(game)
    if (fight.first == "foes" or fight.pressing == "turn") and next_foe(game):
        return "foes"
    if heroes_due(game):
        return "company"
    return "foes" if next_foe(game) else None
