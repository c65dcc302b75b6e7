"""Sentences that were public when they were written, and have become secret since."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple

from tor_desktop.rules.record import Mention, Record, Veilable
from tor_desktop.rules.state import Campaign


def _mentions(record: Record) -> Iterator[Mention]:
    """Of the record, and of all that is in its lists."""
    if isinstance(record, Veilable) and (mention := record.told_in()):
        yield mention
    for value in astuple(record):
        if isinstance(value, tuple) and value and isinstance(value[0], Record):
            for inner in value:
                yield from _mentions(inner)


class Hindsight:
    def __init__(self, state: Campaign[Any, Any]) -> None:
        self._steps = set(state.company.secret_steps)
        self._mentions = {
            mention for record in (state.company, *state.heroes.values()) for mention in _mentions(record)
        }

    def hides(self, step: int, kind: str, text: str) -> bool:
        return step in self._steps or any(kind in each.kinds and each.words in text for each in self._mentions)
