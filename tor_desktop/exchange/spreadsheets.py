"""The chronicle and the ledgers as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from typing import NamedTuple

from tor_desktop.campaign.session import Session
from tor_desktop.campaign.story.reader import ChronicleStory
from tor_desktop.campaign.story.readers import THE_PLAYERS
from tor_desktop.rules.accounts import Ledger, Posting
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


class _LedgerRow(NamedTuple):
    step: int
    year: int
    holder: str
    change: int
    balance: int
    cause: str
    account: str


def _ledger_rows(holder: str, ledger: Ledger, currencies: Sequence[str], this_year: int) -> Iterator[_LedgerRow]:
    first_year = ledger.postings[0].year if ledger.postings else this_year
    for each in (Posting(first_year, "Brought forward", ledger.opening, ledger.opening), *ledger.postings):
        for currency in currencies:
            if change := each.changes.get(currency):
                balance = each.balances[currency]
                yield _LedgerRow(each.step, each.year, holder, change, balance, each.cause, currency_name(currency))


def ledger_csv(session: Session, owner: str = "", currencies: Sequence[str] = ("treasure",)) -> bytes:
    """The postings, in the order of the steps. For each holder and account, the changes add up to the last balance."""
    game = session.game
    holders = {key: each.name for key, each in game.state.heroes.items()} | {COMPANY: "The company's purse"}
    story = ChronicleStory(session.chronicle, game, THE_PLAYERS)
    ledgers = (
        _ledger_rows(holder, story.ledger(key), currencies, game.company.year)
        for key, holder in holders.items()
        if owner in ("", key)
    )
    rows = merge(*ledgers, key=lambda row: row.step)
    titles = ("Step", "Year", "Holder", "Change", "Balance", "For", "Account")
    # One account alone needs no column.
    return _csv(row if len(currencies) > 1 else row[:-1] for row in (titles, *rows))
