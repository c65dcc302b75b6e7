"""What each of several ways to go on would do, as one table of before and after."""

from collections.abc import Iterator, Mapping

from tor_desktop.exchange.hero_differences import Difference, differences_between
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.sheet.building import card, name_text
from tor_desktop.sheet.cells import Text, TextStyle
from tor_desktop.sheet.pages import Card, Column, Row


def _state_of(holding: Holding) -> str:
    if holding.destroyed:
        return "lost"
    return "troubled" if holding.troubles else "sound"


def _figures_of(holding: Holding) -> dict[str, str]:
    rolls = {f"Upkeep of {each.year}": f"{roll_of(each)}: {outcome_of(each)}" for each in holding.history}
    return {"Rating": str(holding.rating), "State": _state_of(holding)} | rolls


def _of_a_holding(old: Holding, new: Holding) -> Iterator[Difference]:
    was = _figures_of(old)
    now = _figures_of(new)
    for label in was | now:
        if was.get(label) != now.get(label):
            yield Difference(label, was.get(label, ""), now.get(label, ""))


def _differences(before: BaseGame, after: BaseGame) -> Iterator[tuple[str, Difference]]:
    """What differs, each with the name of the hero, holding or purse that it is of."""
    for key, hero in before.state.heroes.items():
        if after.state.heroes.get(key, hero) != hero:
            # A holding has rows of its own.
            found = (each for each in differences_between(before, after, key) if each.field != "holdings")
            yield from ((hero.name, each) for each in found if not each.is_prose)
    if before.company.treasure != after.company.treasure:
        yield "The purse", Difference("Treasure", str(before.company.treasure), str(after.company.treasure))
    for key, holding in before.state.holdings.items():
        yield from ((holding.name, each) for each in _of_a_holding(holding, after.state.holdings.get(key, holding)))


def _figure(text: str, style: TextStyle) -> Text:
    return Text(text or "none", style)


def consequences_card(now: BaseGame, outcomes: Mapping[str, BaseGame]) -> Card:
    """A row for each figure that any of the `outcomes` changes. They are by the title of their column."""
    # By whose figure it is; then by its label and present value; then by the title of the outcome.
    found: dict[str, dict[tuple[str, str], dict[str, str]]] = {}
    for title, outcome in outcomes.items():
        for name, each in _differences(now, outcome):
            differences = found.setdefault(name, {})
            differences.setdefault((each.label, each.before), {})[title] = each.after
    rows: list[Row] = []
    for name, differences in found.items():
        for place, ((label, before), afters) in enumerate(differences.items()):
            owner = None if place else name_text(name, "strong")
            unchanged = _figure(before, "muted")
            cells = (_figure(afters[title], "strong") if title in afters else unchanged for title in outcomes)
            rows.append((owner, Text(label), unchanged, *cells))
    columns = (Column(), Column("", 2), Column("Now", 2), *(Column(title, 2) for title in outcomes))
    return card("", rows, columns=columns, ruled=True, empty="No sheet would change.")
