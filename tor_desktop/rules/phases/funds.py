"""Paying and earning in a phase. A late player has only what they had when it ended, plus what it brings."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.phases.parts import balances, change_part, phase_of
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import sum_of


def _late_allowance(game: SharedGame, hero: Hero) -> dict[str, int] | None:
    phase = phase_of(game, hero)
    return phase.parts[hero.id].closing if phase and not phase.is_open else None


def available(game: SharedGame, hero: Hero, currency: str) -> int:
    owned = balances(game, hero)[currency]
    allowance = _late_allowance(game, hero)
    return owned if allowance is None else min(owned, allowance[currency])


def earn(game: SharedGame, hero: Hero, currency: str, amount: int) -> None:
    game.change(hero, **{currency: balances(game, hero)[currency] + amount})
    if allowance := _late_allowance(game, hero):
        change_part(game, hero, closing=allowance | {currency: max(0, allowance[currency] + amount)})


def pay(game: SharedGame, hero: Hero, what: str, **prices: int) -> dict[str, int]:
    """Returns what was paid: an overruled purchase takes what the hero has, never more."""
    paid = {}
    for currency, price in prices.items():
        owned = balances(game, hero)[currency]
        at_hand = available(game, hero, currency)
        has = f"has {owned}" if at_hand == owned else f"has only {at_hand} left from that phase"
        game.require(
            price <= at_hand, Kind.CANNOT_AFFORD, f"{what} costs {sum_of(price, currency)}; {hero.name} {has}."
        )
        paid[currency] = min(price, owned)
        earn(game, hero, currency, -paid[currency])
        if tally := game.hooks.spending_tallies.get(currency):
            game.change(hero, **{tally: getattr(game.hero(hero.id), tally) + paid[currency]})
    return paid
