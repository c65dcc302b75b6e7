"""The chronicle and the Treasure ledger as CSV."""

import csv
import io
from collections.abc import Iterable

from tor_desktop.campaign.session import Session
from tor_desktop.rules.state import COMPANY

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


def ledger_csv(session: Session, hero: str = "") -> bytes:
    """For each holder, the changes add up to the last balance."""
    holders = {key: each.name for key, each in session.game.state.heroes.items()}
    holders[COMPANY] = "The company's purse"
    rows = []
    for entry, shift in session.chronicle.shifts_in("treasure"):
        if hero in ("", shift.owner):
            cause = "A step of the Loremaster's" if entry.secret else entry.text
            holder = holders.get(shift.owner, "A hero since removed")
            rows.append((entry.step, entry.year, holder, shift.after - shift.before, shift.after, cause))
    return _csv([("Step", "Year", "Holder", "Change", "Balance", "For"), *rows])
