"""What the entries of a plan are called, and what they cost."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.state import Adventurer, Plan
from tor_desktop.rules.tables import SharedTables


class Cost(NamedTuple):
    amount: int
    currency: str
    # By the book, a Standard of Living comes with having its Treasure, and takes none of it.
    is_spent: bool = True


def ladder_of(plan: Plan) -> str:
    """What it is a step of: an ability, or the Standard of Living. A mount or goal is no step."""
    return plan.kind if plan.kind == "living" else plan.ability


def step_reached(tables: SharedTables, hero: Adventurer, plan: Plan) -> int:
    """Where the hero stands on that entry's ladder."""
    if plan.kind != "living":
        return rank_of(tables, hero, plan.ability)
    levels = list(tables.living)
    return levels.index(hero.standard_of_living) if hero.standard_of_living in levels else 0


def is_reached(tables: SharedTables, hero: Adventurer, plan: Plan) -> bool:
    return bool(ladder_of(plan)) and step_reached(tables, hero, plan) >= plan.rank


def plans_ahead(tables: SharedTables, hero: Adventurer) -> tuple[Plan, ...]:
    return tuple(plan for plan in hero.plans if not is_reached(tables, hero, plan))


def step_before(tables: SharedTables, hero: Adventurer, plan: Plan, earlier: Iterable[Plan]) -> int:
    """Where the hero will stand on its ladder, once the `earlier` entries have been bought."""
    steps = (each.rank for each in earlier if ladder_of(each) == ladder_of(plan))
    return max((step_reached(tables, hero, plan), *steps))


def living_at(tables: SharedTables, step: int) -> str:
    levels = list(tables.living)
    return levels[min(step, len(levels) - 1)]


def aim_of(game: SharedGame, plan: Plan) -> str:
    """Without what a rank is to bring."""
    if plan.kind == "rank":
        return f"{ability_name(game.tables, plan.ability)} {plan.rank}"
    if plan.kind == "living":
        return game.tables.living[living_at(game.tables, plan.rank)].name
    return plan.name or game.hooks.name_of_planned(game, plan)


def title_of(game: SharedGame, plan: Plan) -> str:
    has_a_gift = plan.kind == "rank" and plan.thing
    return f"{aim_of(game, plan)}: {game.hooks.name_of_planned(game, plan)}" if has_a_gift else aim_of(game, plan)


def cost_of(game: SharedGame, hero: Adventurer, plan: Plan, earlier: Iterable[Plan] = ()) -> Cost:
    if plan.kind == "goal":
        return Cost(plan.price, "treasure")
    steps = range(step_before(game.tables, hero, plan, earlier) + 1, plan.rank + 1)
    if plan.kind != "rank":
        return Cost(*game.hooks.price_of_planned(game, hero, plan, steps))
    total = sum(game.hooks.rank_price(game, hero, plan.ability, rank)[0] for rank in steps)
    return Cost(total, game.hooks.rank_price(game, hero, plan.ability, plan.rank)[1])


def costs_of(game: SharedGame, hero: Adventurer) -> list[Cost]:
    """Of each entry of the hero's plan."""
    return [cost_of(game, hero, plan, hero.plans[:place]) for place, plan in enumerate(hero.plans)]


def in_all(costs: Iterable[Cost]) -> dict[str, int]:
    """What is spent, by currency."""
    total = Counter[str]()
    for cost in costs:
        total[cost.currency] += cost.amount if cost.is_spent else 0
    return dict(total)


def shortfalls(hero: Adventurer, costs: Sequence[Cost]) -> list[int]:
    """What the hero lacks for each, once those before it have been paid for."""
    promised = Counter[str]()
    lacking = []
    for cost in costs:
        lacking.append(max(0, promised[cost.currency] + cost.amount - getattr(hero, cost.currency)))
        promised[cost.currency] += cost.amount if cost.is_spent else 0
    return lacking
