"""An orders file with an id, which may be added to and applied again."""

from collections import Counter
from typing import Any

import msgspec
from msgspec import to_builtins

from tor_desktop.exchange.orders_file import Order, Orders
from tor_desktop.rules.names import fold
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted
from tor_desktop.store.history import StoredAct
from tor_desktop.store.rows import stored_order


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {fold(key): _folded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_folded(inner) for inner in value]
    return fold(value) if isinstance(value, str) else value


def _likeness(stored: str) -> bytes:
    """The same for two lines that give the same order, however they are typed and whatever was rolled for them."""
    order = msgspec.json.decode(stored)
    order.pop("dice", None)
    return msgspec.json.encode(_folded(order), order="sorted")


def not_yet_applied(orders: Orders, applied: list[StoredAct]) -> list[Order]:
    """For a file with an id. A line that stands twice and was applied once is applied once more."""
    waiting = Counter(_likeness(act.order) for act in applied)
    new = []
    for order in orders.orders:
        likeness = _likeness(stored_order(to_builtins(order.action)))
        if waiting[likeness]:
            waiting[likeness] -= 1
        else:
            new.append(order)
    if gone := next((act for act in applied if waiting[_likeness(act.order)]), None):
        what = gone.first_line or msgspec.json.decode(gone.order)["do"]
        raise Refusal(
            f"{orders.source} has been applied before, and one of the orders that it had then has changed or gone: "
            f"{quoted(what, 200)} Put that order back as it was, or keep only the new ones, under a new id."
        )
    return new
