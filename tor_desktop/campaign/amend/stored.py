"""What an amendment leaves in the chronicle for later readers."""

from typing import Any

import msgspec

from tor_desktop.rules.game import Line
from tor_desktop.rules.record import Record
from tor_desktop.store.changes import Change


class Restated(Record):
    """How much more an old act has brought someone, now that it or an earlier one is amended."""

    act: int
    owner: str
    currency: str
    amount: int


class RecountedPart(Record):
    """How a hero's part of a phase that is over would have come out. Its record stays as it was written."""

    phase: str
    hero: str
    # Their paths begin within the part.
    changes: list[Change]
    # False if someone would have been in debt during that phase, which no report can show.
    is_sound: bool


class StoredAmendment(msgspec.Struct):
    """Those fields of an `Amend` that are read back. Its reversals are large, and are left unread."""

    order: dict[str, Any]
    retelling: list[Line]
    recounted: tuple[int, ...] = ()
    restated: tuple[Restated, ...] = ()
    parts: tuple[RecountedPart, ...] = ()
    untold: tuple[int, ...] = ()
