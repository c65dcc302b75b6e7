"""Ranks: reading them, buying them, and saving for them."""

from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import HIGHEST_RANK, Name, Rank
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Deed, Plan
from tor_desktop.rules.tables import Rolled, SharedTables
from tor_desktop.rules.words import stopped, sum_of, sums_of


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


def plan_price(game: SharedGame, hero: Adventurer, plan: Plan) -> tuple[int, str]:
    ranks = range(rank_of(game.tables, hero, plan.ability) + 1, plan.rank + 1)
    total = sum(game.hooks.rank_price(game, hero, plan.ability, rank)[0] for rank in ranks)
    return total, game.hooks.rank_price(game, hero, plan.ability, plan.rank)[1]


def plans_ahead(tables: SharedTables, hero: Adventurer) -> tuple[Plan, ...]:
    return tuple(plan for plan in hero.plans if rank_of(tables, hero, plan.ability) < plan.rank)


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
    game.say(stopped(f"{hero.name} raised {name} to {rank} for {sums_of(paid)}{gain}"), hero)


class SaveFor(HeroAction, tag="save-for"):
    """Mark a rank that the hero is saving for: the next one unless `rank` is given. Rank 0 drops the plan."""

    skill: Name
    rank: Rank | None = None

    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        ability = find_key(self.skill, tables.abilities, "skill")
        name = tables.abilities[ability].name
        now = rank_of(tables, hero, ability)
        others = tuple(plan for plan in hero.plans if plan.ability != ability)
        if self.rank == 0:
            game.change(hero, plans=others)
            game.say(f"{hero.name} is not saving for {name}.", hero)
            return
        rank = self.rank or min(now + 1, HIGHEST_RANK)
        if rank <= now:
            raise Refusal(f"{hero.name} already has {name} {now}.")
        plan = Plan(ability=ability, rank=rank)
        game.change(hero, plans=(*others, plan))
        price = sum_of(*plan_price(game, hero, plan))
        game.say(f"{hero.name} is saving for {name} {rank}, which takes {price}.", hero)
