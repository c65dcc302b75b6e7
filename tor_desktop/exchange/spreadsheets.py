"""The chronicle and the ledgers as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from tor_desktop.campaign.session import Session
from tor_desktop.campaign.story.reader import THE_PLAYERS, ChronicleStory
from tor_desktop.rules.accounts import Posting
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.words import currency_name

_FORMULA_STARTS = ("=", "+", "-", "@")


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark, by which Excel knows UTF-8. Text that would be taken for a formula gets an apostrophe."""
    text = io.StringIO()
    for row in rows:
        csv.writer(text).writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell for cell in row
        )
    return text.getvalue().encode("utf-8-sig")


def chronicle_csv(session: Session, hero: str = "", *, with_secrets: bool = False) -> bytes:
    entries = (each for each in session.chronicle.entries(hero=hero) if with_secrets or not each.secret)
    return _csv(
        [("Step", "Year", "Time (UTC)", "Entry"), *((each.step, each.year, each.time, each.text) for each in entries)]
    )


def ledger_csv(session: Session, owner: str = "", currencies: Sequence[str] = ("treasure",)) -> bytes:
    """For each holder and account, the changes add up to the last balance. One account alone needs no column."""
    game = session.game
    holders = {key: each.name for key, each in game.state.heroes.items()} | {COMPANY: "The company's purse"}
    story = ChronicleStory(session.chronicle, game, THE_PLAYERS)
    rows: list[tuple[int, int, str, int, int, str, str]] = []
    for key, holder in holders.items():
        if owner in ("", key):
            ledger = story.ledger(key)
            first_year = ledger.postings[0].year if ledger.postings else game.company.year
            opening = Posting(first_year, "Brought forward", ledger.opening, ledger.opening)
            rows += (
                (each.step, each.year, holder, change, each.balances[currency], each.cause, currency_name(currency))
                for each in (opening, *ledger.postings)
                for currency, change in each.changes.items()
                if change and currency in currencies
            )
    titles = ("Step", "Year", "Holder", "Change", "Balance", "For", "Account")
    return _csv(row if currencies[1:] else row[:-1] for row in (titles, *rows))
