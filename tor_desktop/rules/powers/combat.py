"""What powers do in a fight, in both editions: to a hit, to a foe's attack, and as the fight goes on."""

from dataclasses import replace as with_fields
from typing import Any, TypeVar

from msgspec.structs import replace

from tor_desktop.rules.play.adversaries import Weapon
from tor_desktop.rules.play.fight import Fight, FightGame, Foe, SharedEffect, affect, heroes_fighting
from tor_desktop.rules.play.records import Blow, Modifier, Pool, Throw
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.facts import Fact, RollKind
from tor_desktop.rules.powers.matching import InForce, in_force
from tor_desktop.rules.powers.rolls import naming
from tor_desktop.rules.powers.situation import Situation, facing
from tor_desktop.rules.powers.tables import Power
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed, signed

AnyBlow = TypeVar("AnyBlow", bound=Blow)


def standing_powers(game: FightGame, hero: Adventurer, situation: Situation | None = None) -> InForce[Any]:
    return in_force(game, hero, situation or Situation(), "always")


def is_open_to(game: FightGame, hero: Adventurer, task: str) -> bool:
    """Whether the hero's stance, or a power, allows the combat task."""
    stances = game.tables.combat.tasks[task].stances
    if not stances or Fight.fighter_of(game, hero).stance in stances:
        return True
    powers: InForce[Power] = in_force(game, hero, Situation(frozenset((RollKind.TASK, task))), "roll")
    return bool(powers.names(lambda power: power.roll.in_any_stance))


def sharpened(game: FightGame, blow: AnyBlow, powers: InForce[Power]) -> AnyBlow:
    """A hit, with what the attacker's powers add to it."""
    damage = powers.parts(lambda power: power.hit.damage)
    injury = powers.parts(lambda power: power.hit.injury)
    piercing = powers.names(lambda power: power.hit.pierces or power.hit.wounds)
    told = [f"{name} {signed(amount)} damage" for name, amount in damage]
    told += [f"{name} {signed(amount)} Injury" for name, amount in injury]
    told += [f"{name} makes it pierce" for name in piercing]
    if told:
        hero = game.state.heroes.get(blow.attacker) or game.hero(blow.target)
        game.say(f"On the hit: {listed(told)}.", hero)
    hindering = [each for each in powers if each.power.hit.protection_ill_favoured]
    outright = powers.names(lambda power: power.hit.wounds)
    if hindering[1:]:
        outright += powers.names(lambda power: power.hit.wounds_if_ill_favoured)
    return replace(
        blow,
        damage=max(0, blow.damage + sum(amount for _, amount in damage)),
        injury=max(0, blow.injury + sum(amount for _, amount in injury)),
        edge=0 if piercing else blow.edge,
        protection_dice=tuple(powers.parts(lambda power: power.hit.protection_dice)),
        ill_favoured_by=tuple(each.name for each in hindering),
        wounds_by=tuple(outright),
    )


def follow_through(game: FightGame, hero: Adventurer, foe: Foe, powers: InForce[Power]) -> None:
    """What a hit leads to, beyond its harm."""
    fight = Fight.need(game)
    fighter = fight.fighters[hero.id]
    others = [each for each in fight.engaging(hero.id) if each.name != foe.name]
    for name in powers.names(lambda power: power.hit.another_attack)[:1] if others else ():
        Fight.change_fighter(game, hero.id, acted=max(0, fighter.acted - 1))
        affect(game, hero.id, SharedEffect.ANOTHER_ATTACK, rounds=0, about=foe.name)
        game.say(f"{name}: {hero.name} can attack another foe at once.", hero)
    for name in powers.names(lambda power: power.hit.knocks_back)[:1]:
        lose_an_attack(game, fight.foes[foe.name], name)


def lose_an_attack(game: FightGame, foe: Foe, cause: str) -> None:
    if foe.out:
        return
    if Fight.need(game).round and foe.acted < foe.kind.might:
        Fight.change_foe(game, foe.name, acted=foe.acted + 1)
    else:
        affect(game, foe.name, SharedEffect.LOSES_THE_NEXT_ACTION)
    game.say(f"{cause}: {foe.name} reels, and loses its next attack.")


def after_harm(game: FightGame, blow: Blow, *, damage: int) -> None:
    """A hero's blow has just taken `damage` from its target, or has wounded it."""
    hero = game.hero(blow.attacker)
    foe = Fight.need(game).foes[blow.target]
    weapon = next((item for item in hero.gear if item.name == blow.weapon), None)
    if weapon is None:
        return
    situation = facing(foe, *([Fact.KILL] if foe.out else []), ranged=blow.ranged, weapon=weapon)
    situation = with_fields(situation, damage=damage)
    powers = in_force(game, hero, situation, "blow")
    follow_through(game, hero, foe, powers)
    using.settle(game, hero, powers, situation)


def struck_by(game: FightGame, blow: Blow) -> Situation:
    """For the Protection roll against a foe's blow."""
    foe = Fight.need(game).foes[blow.attacker]
    weapons = (weapon for weapon in foe.kind.attacks if weapon.name == blow.weapon)
    return attacked_with(foe, next(weapons, Weapon()))


def attacked_with(foe: Foe, weapon: Weapon) -> Situation:
    return facing(foe, *([Fact.POINT] if weapon.ranged or weapon.spear else []), ranged=weapon.ranged)


def warded(pool: Pool, powers: InForce[Power], parry: list[Modifier]) -> Pool:
    """An attack, with what the powers of its target do to it."""
    wearying = powers.names(lambda power: power.guard.weary)
    foiling = powers.names(lambda power: power.guard.misses)
    pool = replace(
        pool,
        dice=(*pool.dice, *powers.parts(lambda power: power.guard.dice)),
        target=(pool.target or 0) + sum(amount for _, amount in parry),
        weary=pool.weary or bool(wearying),
        hopeless=bool(foiling),
    )
    return naming(pool, *(f"{name} {signed(amount)}" for name, amount in parry), *wearying, *foiling)


class Defence:
    """A hero's powers against one attack."""

    def __init__(self, game: FightGame, hero: Adventurer, situation: Situation) -> None:
        self._game = game
        self._hero = hero
        self._situation = situation
        self.powers: InForce[Any] = in_force(game, hero, situation, "defence")

    def against(self, pool: Pool, *, parries: bool) -> Pool:
        """`parries` is whether the hero's Parry is in the pool's target."""
        parry = self._game.hooks.parry_by_powers(self._game, self._hero, self.powers) if parries else []
        return warded(pool, self.powers, parry)

    def conclude(self, throw: Throw) -> InForce[Power]:
        """Counts the uses. Returns the powers that held, now that the dice have fallen."""
        situation = self._situation.after(throw)
        powers = in_force(self._game, self._hero, situation, "defence")
        using.settle(self._game, self._hero, powers, situation)
        return powers


def softened(game: FightGame, blow: AnyBlow, powers: InForce[Power]) -> AnyBlow:
    parts = powers.parts(lambda power: power.guard.softens)
    for name, amount in parts:
        game.say(f"{name} takes {amount} from the blow.")
    return replace(blow, damage=max(0, blow.damage - sum(amount for _, amount in parts)))


def set_off_in_scenes(game: FightGame) -> None:
    """The powers that wait for something to be so in a scene. Any that tells of a foe is tried on each."""
    if not scenes_under_way(game):
        return
    fight = Fight.of(game)
    for hero in heroes_fighting(game) if fight else game.heroes:
        if not any(held.power.at == "scene" for held in game.hooks.powers_of(game, hero)):
            continue
        situations = [Situation(foe=foe) for foe in fight.enemies] if fight else []
        found = [(situation, in_force(game, hero, situation, "scene")) for situation in situations or [Situation()]]
        done: set[str] = set()
        for situation, powers in found:
            for applied in powers:
                if applied.held.key not in done:
                    using.settle(game, hero, [applied], situation)
                elif applied.power.gives.drains_hate:
                    using.bestow(game, hero, applied, situation)
                done.add(applied.held.key)
