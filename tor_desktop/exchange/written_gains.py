"""What to say of a virtue, reward, flaw or useful item that is written on a sheet. The hero may have it by now."""

from collections import Counter
from typing import Any

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.since_printing import as_printed
from tor_desktop.exchange.slips import Slip
from tor_desktop.exchange.written_lines import Written
from tor_desktop.rules.names import fold, row
from tor_desktop.rules.record import Named
from tor_desktop.rules.words import listed
from tor_desktop.sheet.fillable import GAINS
from tor_desktop.store.changes import plain


def _held(tables: Any, hero: dict[str, Any]) -> dict[str, Counter[str]]:
    """The names of what a stored hero has, by the keys of the lines for such things."""
    virtues = hero.get("virtues", ())
    rewards = (key for item in hero.get("gear", ()) for key in item.get("rewards", ()))
    names = (
        [each["own"]["name"] if each.get("own") else row(tables.virtues, each["id"], Named).name for each in virtues],
        [row(tables.rewards, key, Named).name for key in rewards],
        hero.get("flaws", ()),
        [each["name"] for each in hero.get("useful_items", ())],
    )
    return dict(zip(GAINS, map(Counter, names), strict=True))


def advice_on(session: Session, slip: Slip, written: Written) -> str:
    if written.key not in GAINS:
        return ""
    tables = session.game.tables
    hero = session.game.hero(slip.hero)
    gained = _held(tables, plain(hero))[written.key] - _held(tables, as_printed(session, slip))[written.key]
    if not gained:
        return "If no worksheet is to bring it, give it effect on the hero's page, in Edit."
    told = f"{hero.name} has gained {listed(gained)} here since the sheet was printed"
    if fold(written.text) in map(fold, gained):
        return f"{told}, so there is nothing to add."
    return f"{told}. Add only what is more than that, in Edit."
