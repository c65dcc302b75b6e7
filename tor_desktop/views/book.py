"""The pages of the company book that need no edition: holdings' ledgers and the annals."""

from collections.abc import Iterable
from itertools import groupby

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.upkeep import outcome_of, roll_of
from tor_desktop.rules.state import Company, Holding
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Blank, Column, Paper, Text
from tor_desktop.views.holdings import chart, particulars


def ledger_paper(game: SharedGame, holding: Holding) -> Paper:
    rows = []
    total = 0
    for year in holding.history:
        total += year.earned - year.shortfall + year.unpaid
        texts = (year.year, year.rating, capitalised(roll_of(year)), capitalised(outcome_of(year)), total)
        rows.append(tuple(Text(str(text)) for text in texts))
    columns = (
        Column("Year"),
        Column("Rating", 0, "centre"),
        Column("Feat die", 2),
        Column("Result", 3),
        Column("Treasure so far", 0, "right"),
    )
    rating = dotted(f"rating {holding.rating}", "troubled" if holding.troubles else "")
    state = "lost" if holding.destroyed else rating
    story = [*([note(holding.note)] if holding.note else []), *([(chart(holding),)] if holding.history else [])]
    cards = (card("Year by year", story), card("Ledger", [*rows, (Blank(4),)], columns=columns, ruled=True))
    return Paper(
        holding.name, dotted(particulars(game, holding), state), (tuple((each,) for each in cards if each.rows),)
    )


def annals_paper(company: Company, entries: Iterable[tuple[int, str]]) -> Paper:
    """Each entry is its year and its text."""
    years = groupby(entries, lambda entry: entry[0])
    cards = [card(str(year), ((Text(text),) for _, text in told)) for year, told in years]
    cards = cards or [card("So far", [note("Nothing has happened yet.")])]
    return Paper("Annals", company.name, (tuple((each,) for each in cards),))
