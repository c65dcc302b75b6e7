"""What an amendment leaves in the chronicle for later readers."""

from typing import Any

import msgspec

from tor_desktop.rules.game import Line
from tor_desktop.rules.record import Record


class Restated(Record):
    """How much more an old act has brought someone, now that it or an earlier one is amended."""

    act: int
    owner: str
    currency: str
    amount: int


class StoredAmendment(msgspec.Struct):
    """Those fields of an `Amend` that are read back. Its reversals are large, and are left unread."""

    order: dict[str, Any]
    retelling: list[Line]
    recounted: tuple[int, ...] = ()
    restated: tuple[Restated, ...] = ()
