"""What most of this edition's actions share."""

from collections.abc import Iterable
from typing import TypeVar

from tor_desktop.rules.action import Action
from tor_desktop.rules.record import Name

Item = TypeVar("Item")


class HeroAction(Action):
    hero: Name


def swapped(items: Iterable[Item], old: Item | None, *new: Item) -> tuple[Item, ...]:
    """With `old` replaced by `new`, or simply removed."""
    return tuple(each for item in items for each in (new if item is old else (item,)))


def because(reason: str) -> str:
    """The end of a sentence."""
    return f": {reason.rstrip('.')}." if reason else "."
