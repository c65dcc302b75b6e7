"""Choosing a power, paying for it, and what it gives."""

from collections.abc import Iterable, Mapping
from typing import Any

from tor_desktop.rules.adventurers.condition import LoseEndurance, differences, news_of, spend_hope
from tor_desktop.rules.adventurers.pool import pool, take_from_pool
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.fight import Fight, SharedEffect, relieve, spend_turn
from tor_desktop.rules.play.scene import is_beside
from tor_desktop.rules.powers import uses
from tor_desktop.rules.powers.matching import AnyPower, Applied, Matcher, in_force, within_reach
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.powers.tables import Moment, Period, is_set
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import counted, listed, spoken, stopped

PERIOD_NAMES: dict[Period, str] = {
    "turn": "turn",
    "round": "round",
    "next-round": "round and the next",
    "fight": "fight",
    "scene": "scene",
    "day": "day",
    "tomorrow": "day",
    "sitting": "session",
    "adventure": "adventure",
    "year": "year",
    "ever": "life",
}


def find_power(game: SharedGame, hero: Adventurer, typed: str, moment: Moment) -> AnyPower:
    """By its key or its name. Of several that are alike, one that has uses left."""
    offered = [held for held in within_reach(game, hero, moment) if held.power.is_chosen]
    offered.sort(key=lambda held: uses.uses_left(game, held) == 0)
    by_key = {held.key: held for held in reversed(offered)}
    what = f"power for {hero.name} to use" + (" in a roll" if moment == "roll" else "")
    return by_key[find_key(typed, by_key, what)]


def require_usable(game: SharedGame, hero: Adventurer, held: AnyPower, situation: Situation, times: int = 1) -> None:
    """To choose it is to say that its circumstances hold."""
    power = held.power
    if times > 1 and not power.repeats:
        raise Refusal(f"{held.name} counts once in a roll.")
    suits = Matcher(game, hero, situation).holds(held, game.tables.conditions.circumstances)
    game.require(suits, Kind.NOT_ALLOWED, f"{held.name} is no help to {hero.name} just now. {held.offer}".strip())
    game.require(not held.is_lasting, Kind.ALREADY_DONE, f"{held.name} is in force already.")
    if (left := uses.uses_left(game, held)) is not None:
        spent = f"{held.name} has no use left in this {PERIOD_NAMES[power.limit.per]}."
        game.require(left >= times, Kind.ALREADY_DONE, spent)


def chosen_powers(game: SharedGame, hero: Adventurer, typed: Mapping[str, int]) -> list[tuple[AnyPower, int]]:
    return [(find_power(game, hero, name, "roll"), int(times)) for name, times in typed.items() if times]


def require_affordable(game: SharedGame, hero: Adventurer, held: AnyPower, times: int) -> None:
    """For a power that is paid for after the dice."""
    for field, price in (("hope", held.power.cost.hope * times), ("endurance", held.power.cost.endurance * times)):
        has = getattr(game.hero(hero.id), field)
        game.require(
            price <= has, Kind.CANNOT_AFFORD, f"{held.name} takes {price} {spoken(field)}; {hero.name} has {has}."
        )


def pay(game: SharedGame, hero: Adventurer, held: AnyPower, times: int = 1) -> None:
    cost = held.power.cost
    require_affordable(game, hero, held, times)
    uses.count_use(game, held, times)
    left = uses.uses_left(game, held)
    remaining = "" if left is None else f", with {counted(left, 'use')} left"
    owner = held.source.owner or hero
    if owner.id == hero.id:
        game.say(stopped(f"{hero.name} used {held.name}{remaining}"), hero)
    else:
        game.say(f"{owner.name} used {held.name} for {hero.name}{remaining}.", owner, hero)
    if cost.hope:
        spend_hope(game, game.hero(hero.id), cost.hope * times * game.hooks.hope_price(game))
    if cost.endurance and game.hero(hero.id).endurance:
        LoseEndurance(hero=hero.id, amount=cost.endurance * times).apply(game)
    if cost.fellowship or cost.all_fellowship:
        take_from_pool(game, max(1, pool(game)) if cost.all_fellowship else cost.fellowship * times)
        game.say(f"The Fellowship pool is at {pool(game)}.")
    if cost.action and (fight := Fight.of(game)) and hero.id in fight.fighters:
        spend_turn(game, hero.id)
    game.hooks.pay_for_power(game, game.hero(hero.id), held, times)


def _takers(game: SharedGame, hero: Adventurer, applied: Applied[Any], situation: Situation) -> list[Adventurer]:
    to = applied.power.gives.to
    if to == "companion":
        return [game.hero(situation.companion or hero.id)]
    if to == "self":
        return [game.hero(hero.id)]
    return [each for each in game.heroes if is_beside(game, hero, each)]


def _give_to(game: SharedGame, hero: Adventurer, applied: Applied[Any]) -> str:
    """Returns what it did for them as the end of a sentence, if it did anything."""
    gifts = applied.power.gives
    if gifts.endurance:
        most = game.hooks.figures(game, hero)["max_endurance"].total
        game.change(hero, endurance=min(most, hero.endurance + applied.scaled(gifts.endurance)))
    if gifts.hope > 0:
        game.hooks.regain_hope(game, game.hero(hero.id), applied.scaled(gifts.hope))
    elif gifts.hope:
        game.change(hero, hope=max(0, hero.hope + applied.scaled(gifts.hope)))
    if gifts.cures_poison and hero.poison:
        game.change(hero, poison=None)
    told = game.hooks.give_by_power(game, game.hero(hero.id), applied)
    told = [*differences(hero, game.hero(hero.id), "endurance", "hope"), *told]
    news = news_of(game, hero)
    if told:
        return f": {listed(told)}.{news}"
    return news and f".{news}"


def _give(game: SharedGame, takers: list[Adventurer], applied: Applied[Any]) -> None:
    """In one line, where those who get the same are named together."""
    by_gain: dict[str, list[Adventurer]] = {}
    for taker in takers:
        if gain := _give_to(game, taker, applied):
            by_gain.setdefault(gain, []).append(taker)
    if by_gain:
        told = " For ".join(listed(each.name for each in alike) + gain for gain, alike in by_gain.items())
        game.say(f"{applied.name}, for {told}", *(each for alike in by_gain.values() for each in alike))


def _work_on_its_row(game: SharedGame, hero: Adventurer, applied: Applied[Any]) -> None:
    source = applied.held.source
    gifts = applied.power.gives
    owner = game.hero((source.owner or hero).id)
    siblings = {held.key: held for held in game.hooks.powers_of(game, owner)}
    if (held := siblings.get(source.key_of(gifts.uses_of))) and (count := applied.scaled(gifts.uses)):
        uses.grant_uses(game, held, count)
        game.say(
            f"{applied.name} gives {counted(count, 'use')}{f' of “{held.name}”' if held.name != applied.name else ''}.",
            hero,
        )
    if held := siblings.get(source.key_of(gifts.begins)):
        uses.begin_lasting(game, held)
    if held := siblings.get(source.key_of(gifts.ends)):
        lasting = game.hero(owner.id).lasting
        game.change(owner, lasting={key: until for key, until in lasting.items() if key != held.key})
        game.say(f"{held.name} is over.", hero)


def _work_on_the_fight(game: SharedGame, fight: Fight, applied: Applied[Any], situation: Situation) -> None:
    gifts = applied.power.gives
    if gifts.drains_hate and situation.foe and (foe := fight.foes[situation.foe.name]).hate:
        hate = max(0, foe.hate - applied.scaled(gifts.drains_hate))
        Fight.change_foe(game, foe.name, hate=hate)
        game.say(f"{applied.name}: {foe.name} lost {foe.hate - hate} {foe.kind.drive}.")
    if gifts.takes_the_blow and fight.blows:
        Fight.change(game, blows=fight.blows[1:])
        game.say(f"{applied.name}: the piercing blow leaves no wound.")
    if gifts.foils_ambush:
        Fight.change(game, ambushed=None, surprised=None, first=fight.first if fight.ambushed else "company")
        for key in fight.fighters:
            relieve(game, key, SharedEffect.SURPRISED)
        game.say(f"{applied.name} gives warning, and the ambush fails.")


def bestow(game: SharedGame, hero: Adventurer, applied: Applied[Any], situation: Situation) -> None:
    """What the power gives, once it has worked."""
    held = applied.held
    if held.power.lasts and not held.is_lasting:
        uses.begin_lasting(game, held)
        if held.power.lasts != "ever":
            game.say(f"{held.name} holds for this {PERIOD_NAMES[held.power.lasts]}.", hero)
    _give(game, _takers(game, hero, applied, situation), applied)
    _work_on_its_row(game, hero, applied)
    if fight := Fight.of(game):
        _work_on_the_fight(game, fight, applied, situation)


def settle(game: SharedGame, hero: Adventurer, powers: Iterable[Applied[Any]], situation: Situation) -> None:
    """After the deed that they worked on. Those that were chosen have been paid for."""
    for applied in powers:
        if applied.held.is_lasting:
            continue
        if not applied.power.is_chosen:
            uses.count_use(game, applied.held)
        if applied.power.lasts or is_set(applied.power.gives):
            bestow(game, hero, applied, situation)


def set_off(game: SharedGame, hero: Adventurer, moment: Moment, situation: Situation | None = None) -> None:
    """The hero's powers that work by themselves at that moment."""
    situation = situation or Situation()
    settle(game, hero, in_force(game, hero, situation, moment), situation)
