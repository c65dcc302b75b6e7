"""The stories of a holding's years, which no longer fit once a roll is amended to another kind of result."""

from collections.abc import Iterator

from tor_desktop.campaign.amend.recount import action_of
from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.holdings.upkeep import fortune_in
from tor_desktop.rules.holdings.works import TellStory
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import StoredAct

# A holding's id, and a year in which it was rolled for.
HoldingsYear = tuple[str, int]


def years_of_another_fortune(wrong: BaseGame, right: BaseGame) -> set[HoldingsYear]:
    """The games are as an act leaves the campaign, with its old figures and with its new."""
    return {
        (key, old.year)
        for key, holding in wrong.state.holdings.items()
        for old, new in zip(holding.history, right.state.holdings[key].history, strict=False)
        if old.faces != new.faces and fortune_in(of_adventurers(wrong), old) != fortune_in(of_adventurers(right), new)
    }


def _years_told_by(act: StoredAct) -> Iterator[HoldingsYear]:
    for change in (each for each in read_changes(act.changes) if each.table == "holdings"):
        yield from ((change.key, new["year"]) for new in change.after if new not in change.before)


def tellings_of(chronicle: Chronicle, years: set[HoldingsYear], after: StoredAct) -> tuple[int, ...]:
    """The later acts that wrote the story of one of those years, and still stand."""
    covers = chronicle.taken_back().covers
    untold = chronicle.untold()
    later = (each for each in (chronicle.acts(from_step=after.step) if years else ()) if each.id > after.id)
    tellings = (each for each in later if isinstance(action_of(chronicle.edition, each.order), TellStory))
    standing = (each for each in tellings if not covers(each.step, each.id) and each.id not in untold)
    return tuple(each.id for each in standing if years.intersection(_years_told_by(each)))
