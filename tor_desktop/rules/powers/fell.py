"""Fell abilities at work. They are a foe's powers, and have the same effects as a hero's."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.adventurers.condition import LoseEndurance
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play.fight import Fight, FightGame, Foe, SharedEffect, affect, heroes_fighting
from tor_desktop.rules.play.records import Blow, Pool, TableAction
from tor_desktop.rules.play.scene import require_no_waiting_roll
from tor_desktop.rules.powers.combat import AnyBlow, sharpened, softened, warded
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.powers.held import HeldPower, Source
from tor_desktop.rules.powers.matching import Applied, InForce
from tor_desktop.rules.powers.rolls import naming, with_powers
from tor_desktop.rules.powers.situation import facts_around, facts_of_a_foe
from tor_desktop.rules.powers.tables import FellAbility, FellMoment, Power
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import listed

_AWAITS = {"attack": "its next attack", "guard": "the next attack on it", "protection": "its next Protection roll"}


def abilities_of(game: FightGame, foe: Foe) -> dict[str, FellAbility]:
    """A foe's fell abilities by id, without any that the rules no longer have."""
    known = game.tables.fell_abilities
    return {key: known[key] for key in foe.kind.abilities if key in known}


def _holds(ability: FellAbility, facts: set[str]) -> bool:
    when = ability.when
    has_one = not when.any_of or not facts.isdisjoint(when.any_of)
    return has_one and facts.issuperset(when.all_of) and facts.isdisjoint(when.unless)


def _facts_of_the_fight(game: FightGame, foe: Foe) -> set[str]:
    fight = Fight.need(game)
    stage = {0: Fact.ONSET, 1: Fact.FIRST_ROUND}.get(fight.round, Fact.LATER_ROUND)
    return {Fact.IN_FIGHT, stage, *fight.surroundings, *facts_of_a_foe(foe)}


def _applied(foe: Foe, key: str, ability: FellAbility) -> Applied[Power]:
    power = Power(roll=ability.roll, hit=ability.hit, guard=ability.guard, gives=ability.gives)
    held = HeldPower(key, ability.name, power, Source(key, ability, None))
    return Applied(held, repeats=1, factor=foe.kind.level if ability.by_level else 1, least=0)


def _reached(game: FightGame, foe: Foe, ability: FellAbility, hero: Adventurer | None) -> list[Adventurer]:
    """The whole company, or the hero that it is fighting, or else those who face it."""
    heroes = heroes_fighting(game)
    if ability.gives.to == "company":
        return heroes
    near = [hero.id] if hero else Fight.need(game).facing(foe.name)
    return [each for each in heroes if each.id in near]


def give_its_gifts(game: FightGame, name: str, key: str, ability: FellAbility, hero: Adventurer | None = None) -> None:
    foe = Fight.need(game).foes[name]
    scaled = _applied(foe, key, ability).scaled
    gifts = ability.gives
    if gain := min(scaled(gifts.endurance), max(0, foe.kind.endurance - foe.endurance)):
        Fight.change_foe(game, name, endurance=foe.endurance + gain)
        game.say(f"{ability.name}: {name} regained {gain} Endurance.")
    if loss := min(scaled(gifts.drains_hate), foe.hate):
        Fight.change_foe(game, name, hate=foe.hate - loss)
        game.say(f"{ability.name}: {name} lost {loss} {foe.kind.drive}.")
    _work_on_heroes(game, _reached(game, foe, ability, hero), ability, scaled)


def _work_on_heroes(
    game: FightGame, reached: list[Adventurer], ability: FellAbility, scaled: Callable[[int], int]
) -> None:
    gifts = ability.gives
    for each in reached:
        if gifts.hope > 0:
            game.hooks.regain_hope(game, each, scaled(gifts.hope))
        else:
            game.change(each, hope=max(0, each.hope + scaled(gifts.hope)))
        if (hope := game.hero(each.id).hope) != each.hope:
            game.say(f"{ability.name}, for {each.name}: Hope {each.hope} → {hope}.", each)
    if ability.dread and reached:
        for each in reached:
            owed = Fight.fighter_of(game, each).amount(SharedEffect.DREAD)
            affect(game, each.id, SharedEffect.DREAD, owed + scaled(ability.dread))
        names = listed(each.name for each in reached)
        game.say(f"{ability.name}: {names} must test against {scaled(ability.dread)} Shadow.", *reached)


class Fell:
    """The abilities of one foe that work at one moment. Nothing changes until they are `spent`."""

    def __init__(
        self, game: FightGame, foe: Foe, moment: FellMoment, hero: Adventurer | None = None, *, ranged: bool = False
    ) -> None:
        self._game = game
        self._foe = foe
        self._hero = hero
        due = {
            key: each
            for key, each in abilities_of(game, foe).items()
            if each.works == moment and (key in foe.readied or not each.is_chosen)
        }
        facts = _facts_of_the_fight(game, foe) if due else set()
        if due and hero:
            facts |= {*facts_around(game, hero), Fact.RANGED if ranged else Fact.CLOSE}
        self._abilities = {key: each for key, each in due.items() if _holds(each, facts)}
        self._powers: InForce[Any] = InForce(_applied(foe, key, each) for key, each in self._abilities.items())

    def on_its_roll(self, pool: Pool) -> Pool:
        dice = self._powers.parts(lambda power: power.roll.dice)
        return with_powers(replace(pool, dice=(*pool.dice, *dice)), self._powers)

    def on_the_heros_roll(self, pool: Pool) -> Pool:
        return warded(pool, self._powers, self._powers.parts(lambda power: power.guard.parry))

    def spend(self) -> None:
        readied = Fight.need(self._game).foes[self._foe.name].readied
        Fight.change_foe(
            self._game, self._foe.name, readied=tuple(key for key in readied if key not in self._abilities)
        )

    def bestow(self) -> None:
        for key, ability in self._abilities.items():
            give_its_gifts(self._game, self._foe.name, key, ability, self._hero)

    def on_its_hit(self, blow: AnyBlow) -> AnyBlow:
        game = self._game
        foe = Fight.need(game).foes[self._foe.name]
        if knocking := self._powers.names(lambda power: power.hit.knocks_back):
            hero = game.hero(blow.target)
            affect(game, hero.id, SharedEffect.LOSES_THE_NEXT_ACTION)
            game.say(f"{knocking[0]}: {hero.name} reels, and loses an action.", hero)
        frenzies = self._powers.names(lambda power: power.hit.another_attack)
        if frenzies and not foe.has(SharedEffect.FRENZIED):
            Fight.change_foe(game, foe.name, acted=max(0, foe.acted - 1))
            affect(game, foe.name, SharedEffect.FRENZIED, rounds=0)
            game.say(f"{frenzies[0]}: {foe.name} can attack once more.")
        self.bestow()
        return sharpened(game, blow, self._powers)

    def on_the_heros_hit(self, blow: AnyBlow) -> AnyBlow:
        game = self._game
        for name, amount in self._powers.parts(lambda power: power.guard.strikes_back):
            if game.hero(blow.attacker).endurance:
                game.say(f"{name} strikes back.")
                LoseEndurance(hero=blow.attacker, amount=amount).apply(game)
        self.bestow()
        return softened(game, blow, self._powers)


def against_the_blow(pool: Pool, blow: Blow) -> Pool:
    """A hero's Protection, with what the foe's abilities have done to it."""
    pool = replace(
        pool,
        dice=(*pool.dice, *blow.protection_dice),
        ill_favoured=pool.ill_favoured or bool(blow.ill_favoured_by),
        hopeless=bool(blow.wounds_by),
    )
    return naming(pool, *blow.ill_favoured_by, *blow.wounds_by)


def dread_on(game: FightGame, hero: Adventurer) -> int:
    amount = Fight.fighter_of(game, hero).amount(SharedEffect.DREAD)
    return amount or game.impossible(Kind.WRONG_TIME, f"{hero.name} has no dread to face.")


def begin_the_round(game: FightGame) -> None:
    for foe in Fight.need(game).enemies:
        fell = Fell(game, foe, "round")
        fell.spend()
        fell.bestow()


def cancel_readied(game: FightGame, foe: Foe, key: str, *, returns_price: bool = False) -> None:
    ability = row(game.tables.fell_abilities, key, FellAbility)
    hate = foe.hate + ability.hate if returns_price else foe.hate
    Fight.change_foe(game, foe.name, hate=hate, readied=tuple(each for each in foe.readied if each != key))
    game.say(f"{foe.name}'s {ability.name} comes to nothing.")


class UseFellAbility(TableAction, tag="use-fell-ability"):
    """A `foe` pays for an `ability`, which works at once or at its next moment. `cancel` wastes a readied one."""

    foe: Name
    ability: Name
    cancel: bool = False

    def _named(self, game: FightGame) -> tuple[Foe, str, FellAbility]:
        foe = Fight.foe_named(game, self.foe)
        own = abilities_of(game, foe)
        key = find_key(self.ability, own, f"fell ability of {foe.name}'s")
        return foe, key, own[key]

    def apply(self, game: FightGame) -> None:
        foe, key, ability = self._named(game)
        if not ability.is_chosen:
            game.impossible(Kind.NOT_ALLOWED, f"{ability.name} works by itself.")
        require_no_waiting_roll(game)
        if self.cancel:
            if key not in foe.readied:
                game.impossible(Kind.WRONG_TIME, f"{foe.name} has not readied {ability.name}.")
            cancel_readied(game, foe, key)
            return
        if key in foe.readied:
            game.impossible(Kind.ALREADY_DONE, f"{foe.name} has readied {ability.name} already.")
        price = f"{ability.hate} {foe.kind.drive}"
        game.require(
            foe.hate >= ability.hate, Kind.CANNOT_AFFORD, f"{ability.name} takes {price}; {foe.name} has less."
        )
        Fight.change_foe(game, foe.name, hate=max(0, foe.hate - ability.hate))
        if ability.works == "use":
            self._use_at_once(game, foe, key, ability, f" for {price}" if ability.hate else "")
        else:
            Fight.change_foe(game, foe.name, readied=(*foe.readied, key))
            game.say(f"{foe.name} paid {price} for {ability.name}, on {_AWAITS.get(ability.works, 'the next round')}.")

    def _use_at_once(self, game: FightGame, foe: Foe, key: str, ability: FellAbility, price: str) -> None:
        is_of_use = _holds(ability, _facts_of_the_fight(game, foe))
        game.require(is_of_use, Kind.NOT_ALLOWED, f"{ability.name} is no use just now. {ability.note}".strip())
        game.say(f"{foe.name} used {ability.name}{price}.")
        before = game.state
        give_its_gifts(game, foe.name, key, ability)
        has_effects = ability.dread or ability.gives != Power().gives
        game.require(game.state != before or not has_effects, Kind.NOT_ALLOWED, f"{ability.name} would do nothing now.")
