"""A player's orders as the command line shows them, before they are applied."""

from collections.abc import Iterable

from tor_desktop.exchange.incoming_orders import Reviewed
from tor_desktop.rules.refusal import Kind, Refusal

_NEED_AN_EYE = "The marked orders need the Loremaster's eye; --accept applies them, and --skip N leaves one out."


def _line(order: Reviewed) -> str:
    """With its place in the file, for --skip."""
    number = f"{order.number}. " if order.number else ""
    marks = f"[{'; '.join(order.marks)}] " if order.marks else ""
    return f"{number}{marks}{order.text}"


def listing(reviewed: Iterable[Reviewed]) -> str:
    return "\n".join(map(_line, reviewed))


def has_marks(reviewed: list[Reviewed]) -> bool:
    """A mark on an order that is left out does not count."""
    return any(each.marks and not each.is_left_out for each in reviewed)


def require_no_marks(reviewed: list[Reviewed]) -> None:
    if has_marks(reviewed):
        raise Refusal(f"{listing(reviewed)}\n{_NEED_AN_EYE}", Kind.PENDING)
