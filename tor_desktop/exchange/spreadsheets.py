"""The chronicle and the Treasure ledger as CSV."""

import csv
import io
from collections.abc import Iterable

from tor_desktop.campaign.session import Session
from tor_desktop.rules.state import COMPANY
from tor_desktop.store.changes import Change, read_changes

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


def _treasure_change(change: Change) -> tuple[int, int] | None:
    """By how much, and to what. A hero who joins brings theirs."""
    if change.table not in ("heroes", COMPANY):
        return None
    if change.path == ("treasure",):
        return change.after - change.before, change.after
    brought = change.after.get("treasure", 0) if not change.path and isinstance(change.after, dict) else 0
    return (brought, brought) if brought else None


def ledger_csv(session: Session, hero: str = "") -> bytes:
    """For each holder, the changes add up to the last balance."""
    game, rows = session.game, list[tuple[object, ...]]()
    holders = {COMPANY: "The company's purse"} | {key: each.name for key, each in game.state.heroes.items()}
    for act in session.chronicle.acts_changing("treasure"):
        for change in read_changes(act.changes):
            if (moved := _treasure_change(change)) and hero in ("", change.key):
                said = act.text.splitlines()
                about = [line for line in said if holders[change.key] in line and "Treasure" in line] or said[:1]
                rows.append((act.step, act.year, holders[change.key], *moved, " ".join(about)))
    return _csv([("Step", "Year", "Holder", "Change", "Balance", "For"), *rows])
