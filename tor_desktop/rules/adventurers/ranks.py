"""Ranks: reading them and buying them."""

from tor_desktop.rules.action import HeroAction
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Deed
from tor_desktop.rules.tables import Rolled, SharedTables
from tor_desktop.rules.words import stopped, sums_of


def rank_of(tables: SharedTables, hero: Adventurer, ability: str) -> int:
    field = tables.field_of(ability)
    return int(getattr(hero, field).get(ability, 0) if field else getattr(hero, ability, 0))


def with_rank(tables: SharedTables, hero: Adventurer, ability: str, rank: int) -> dict[str, object]:
    """The change to the hero's fields that sets it."""
    field = tables.field_of(ability)
    return {field: getattr(hero, field) | {ability: rank}} if field else {ability: rank}


def ability_name(tables: SharedTables, ability: str) -> str:
    return row(tables.abilities, ability, Rolled).name


def read_ranks(tables: SharedTables, typed: dict[str, int], field: str) -> dict[str, int]:
    ranks: dict[str, int] = {}
    for name, rank in typed.items():
        key = find_key(name, tables.ranked[field], "skill")
        if ranks.setdefault(key, rank) != rank:
            raise Refusal(f"{tables.abilities[key].name} is given twice, as {ranks[key]} and as {rank}.")
    return ranks


def read_favoured(tables: SharedTables, typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_key(name, tables.abilities, "skill") for name in typed))


def next_price(game: SharedGame, hero: Adventurer, ability: str) -> tuple[int, str] | None:
    """With its currency; None at the highest rank."""
    rank = rank_of(game.tables, hero, ability)
    return game.hooks.rank_price(game, hero, ability, rank + 1) if rank < HIGHEST_RANK else None


def require_next_rank(game: SharedGame, hero: Adventurer, ability: str, *, once: bool = True) -> None:
    """Valour and Wisdom share one rank a phase. Anything else is limited to one only if `once`."""
    tables = game.tables
    name = game.tables.abilities[ability].name
    if next_price(game, hero, ability) is None:
        game.impossible(Kind.NOT_ALLOWED, f"{hero.name}'s {name} is at {HIGHEST_RANK}, the highest rank.")
    parts.require_taking_part(game, hero, f"raise {name}")
    if ability in tables.stature:
        rivals = tables.stature
    elif once:
        rivals = {ability: tables.abilities[ability]}
    else:
        rivals = {}
    for deed in parts.deeds_of(game, hero, parts.ADVANCEMENT):
        if deed.key in rivals:
            limit = " or ".join(rival.name for rival in rivals.values())
            message = (
                f"{hero.name} has raised {rivals[deed.key].name} in this phase; a phase allows one rank of {limit}."
            )
            game.require(False, Kind.ALREADY_DONE, message)


def buy_rank(game: SharedGame, hero: Adventurer, ability: str, bringing: str = "") -> None:
    """The price is that for `hero` as given: before whatever the rank brings."""
    tables = game.tables
    name = game.tables.abilities[ability].name
    rank = rank_of(tables, hero, ability) + 1
    price, currency = game.hooks.rank_price(game, hero, ability, rank)
    paid = funds.pay(game, hero, f"{name} {rank}", **{currency: price})
    game.change(hero, **with_rank(tables, hero, ability, rank))
    parts.record(
        game, hero, Deed(step=parts.ADVANCEMENT, key=ability, text=f"{name} {rank}", detail=bringing, spent=paid)
    )
    gain = f", and gained {bringing}" if bringing else ""
    reached = f"{name} to {rank}"
    raised = f"{hero.name} raised {reached}"
    # The annals join the gists of a hero's ranks into one sentence.
    game.say(stopped(f"{raised} for {sums_of(paid)}{gain}"), hero, gist=reached, tale=stopped(raised + gain))


class BuyRank(HeroAction):
    """Valour or Wisdom, without what the rank brings. It is no order, and is only for a what-if."""

    ability: str

    def apply(self, game: SharedGame) -> None:
        require_next_rank(game, game.hero(self.hero), self.ability)
        buy_rank(game, game.hero(self.hero), self.ability)
