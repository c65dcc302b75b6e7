"""Where a holding stands: whose it is, and what it is waiting for."""

from typing import Any, Literal

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.records import Holding, Milestone, MilestoneKind, Upkeep
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases.parts import open_phase, phase_of, phases_begun
from tor_desktop.rules.record import Record
from tor_desktop.rules.state import Adventurer, Campaign, Hero
from tor_desktop.rules.tables import HoldingKind, HoldingRules

MODULE = "holdings"


class Blocker(Record):
    holding: Holding
    needs: Literal["roll", "settlement"]
    text: str


def standing_holdings(game: SharedGame) -> list[Holding]:
    return [holding for holding in game.state.holdings.values() if not holding.destroyed] if game.uses(MODULE) else []


def holdings_of(game: SharedGame, hero: Hero) -> list[Holding]:
    """Those that they keep, or have a share in."""
    return [holding for holding in standing_holdings(game) if holding.hero == hero.id or hero.id in holding.shares]


def holdings_kept_by(game: SharedGame, hero: Hero) -> list[Holding]:
    return [holding for holding in holdings_of(game, hero) if holding.hero == hero.id and not holding.kept_by]


def kind_of(rules: HoldingRules, holding: Holding) -> HoldingKind:
    return rules.kinds.get(holding.kind) or HoldingKind(name=holding.kind)


def grade_of(rules: HoldingRules, rating: int) -> str:
    """The word for a rating. One with no grade of its own has the nearest."""
    nearest_grade = min(rules.grades.values(), key=lambda grade: abs(grade.rating - rating), default=None)
    return nearest_grade.name if nearest_grade else ""


def add_milestone(
    game: SharedGame, holding: Holding, kind: MilestoneKind, text: str, story: str = "", spent: int = 0
) -> Holding:
    now = game.state.holdings[holding.id]
    milestone = Milestone(
        year=game.company.year, rolls=len(now.history), kind=kind, text=text, story=story, spent=spent
    )
    return game.change(now, milestones=(*now.milestones, milestone))


def keeper(game: SharedGame, holding: Holding) -> Adventurer:
    return game.state.heroes[holding.hero]


def find_holding(game: SharedGame, name: str, hero_name: str | None) -> Holding:
    hero = game.hero(hero_name) if hero_name else None
    among = {holding.id: holding for holding in (holdings_of(game, hero) if hero else standing_holdings(game))}
    return among[find_key(name, among, f"holding of {hero.name}'s" if hero else "holding")]


def upkeep_this_phase(game: SharedGame, holding: Holding) -> Upkeep | None:
    return holding.history[-1] if holding.history and holding.history[-1].phase == phases_begun(game) else None


def is_tended(game: SharedGame, holding: Holding) -> bool:
    return holding.tended_in == phases_begun(game) and phase_of(game, keeper(game, holding)) is not None


def dice_for(game: SharedGame, holding: Holding) -> int:
    return game.tables.holdings.tended_dice if is_tended(game, holding) else 1


def is_roll_due(game: SharedGame, holding: Holding) -> bool:
    phase = phase_of(game, keeper(game, holding))
    owed = phase is not None and phase.years_end and phase.number > holding.gained_after
    return owed and upkeep_this_phase(game, holding) is None


def ready_to_roll(game: SharedGame) -> list[Holding]:
    """Those whose roll can be made now. A late player's holdings wait for them."""
    phase = open_phase(game)
    due = (holding for holding in standing_holdings(game) if is_roll_due(game, holding) and not holding.kept_by)
    return [holding for holding in due if phase and not phase.parts[holding.hero].held_open]


def is_trouble_due(game: SharedGame, holding: Holding) -> bool:
    """A disaster is dealt with in the phase after the one in which it struck."""
    phase = phase_of(game, keeper(game, holding))
    return phase is not None and any(struck < phase.number for struck in holding.troubles)


def blockers(game: SharedGame, hero: Hero) -> list[Blocker]:
    found = []
    for holding in holdings_kept_by(game, hero):
        whose = f"{holding.name} ({hero.name})"
        if is_trouble_due(game, holding):
            found.append(Blocker(holding=holding, needs="settlement", text=f"{whose} must be tended or settled"))
        if is_roll_due(game, holding):
            found.append(Blocker(holding=holding, needs="roll", text=f"{whose} has no upkeep roll"))
    return found


def score_shortage(game: SharedGame, holding: Holding) -> str:
    """Says why the holding is above its keeper's station, if it is."""
    hero = keeper(game, holding)
    needed = game.tables.holdings.score_plus_rating - holding.rating
    score = game.hooks.holding_score(game, hero, holding.homeland)
    if score.total >= needed:
        return ""
    need = game.hooks.holding_need(game, needed, holding.homeland)
    return f"{holding.name}, at rating {holding.rating}, needs {need}; {hero.name} has {score.name}."


def point_out_lost_station(game: SharedGame, before: Campaign[Any, Any]) -> None:
    """Once, as a keeper's score falls below what their holding needs. One that improves is simply kept."""
    for holding in standing_holdings(game):
        hero = keeper(game, holding)
        was = before.heroes.get(hero.id, hero)
        if was is hero or holding.kept_by:
            continue
        old, new = (game.hooks.holding_score(game, each, holding.homeland).total for each in (was, hero))
        if new < old and (shortage := score_shortage(game, holding)):
            game.say(f"For the Loremaster to weigh: {shortage}", hero, secret=True)
