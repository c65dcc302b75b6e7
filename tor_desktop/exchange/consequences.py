"""What each of several ways to go on would do, as one table of before and after."""

from collections.abc import Iterator, Mapping

from tor_desktop.exchange.hero_differences import Difference, differences_between
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.sheet.building import card, name_text
from tor_desktop.sheet.cells import Card, Column, Row, Text

_NONE = "none"


def _of_a_holding(old: Holding, new: Holding) -> Iterator[Difference]:
    def figures(holding: Holding) -> dict[str, str]:
        rolls = {f"Upkeep of {each.year}": f"{roll_of(each)}: {outcome_of(each)}" for each in holding.history}
        state = "lost" if holding.destroyed else ("troubled" if holding.troubles else "sound")
        return {"Rating": str(holding.rating), "State": state} | rolls

    was, now = figures(old), figures(new)
    yield from (
        Difference(key, was.get(key, ""), now.get(key, "")) for key in was | now if was.get(key) != now.get(key)
    )


def _differences(before: BaseGame, after: BaseGame) -> Iterator[tuple[str, Difference]]:
    """Each after the name of whoever it is of."""
    for key, hero in before.state.heroes.items():
        if after.state.heroes.get(key, hero) != hero:
            # A holding has rows of its own.
            found = (each for each in differences_between(before, after, key) if each.field != "holdings")
            yield from ((hero.name, each) for each in found if not each.is_prose)
    if before.company.treasure != after.company.treasure:
        yield "The purse", Difference("Treasure", str(before.company.treasure), str(after.company.treasure))
    for key, holding in before.state.holdings.items():
        yield from ((holding.name, each) for each in _of_a_holding(holding, after.state.holdings.get(key, holding)))


def consequences_card(now: BaseGame, outcomes: Mapping[str, BaseGame]) -> Card:
    """`outcomes` are by the title of their column."""
    found: dict[str, dict[tuple[str, str], dict[str, str]]] = {}
    for title, outcome in outcomes.items():
        for name, each in _differences(now, outcome):
            found.setdefault(name, {}).setdefault((each.label, each.before), {})[title] = each.after
    rows: list[Row] = []
    for name, differences in found.items():
        for place, ((label, before), afters) in enumerate(differences.items()):
            cells = (
                Text(afters[title] or _NONE, "strong") if title in afters else Text(before or _NONE, "muted")
                for title in outcomes
            )
            rows.append(
                (None if place else name_text(name, "strong"), Text(label), Text(before or _NONE, "muted"), *cells)
            )
    columns = (Column(), Column("", 2), Column("Now", 2), *(Column(title, 2) for title in outcomes))
    return card("", rows, columns=columns, ruled=True, empty="No sheet would change.")
