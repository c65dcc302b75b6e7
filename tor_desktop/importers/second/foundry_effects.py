"""Foundry's active effects, which change on the screen what is stored in the file."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from tor_desktop.importers.document import Node
from tor_desktop.importers.second.foundry_words import change_words, target_words
from tor_desktop.rules.record import LARGEST_NUMBER
from tor_desktop.rules.refusal import Refusal

# In the order that Foundry applies them.
_MODES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, value: value,
}
# Before version 14 a number stood for each.
_NUMBERED_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
# Until this version the copy of an item's effect on the actor was the one that counted.
_COPIES_RULE_BEFORE = 12
_MOST_CHANGES = 1_000


@dataclass(eq=False)
class Change:
    path: str
    mode: str
    value: Node
    effect: str
    item: Node | None
    counted: bool = False

    @property
    def source(self) -> str:
        return self.item["name"].line if self.item else self.effect

    @property
    def words(self) -> str:
        return change_words(self.path, self.mode, self.value.whole)


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]


def applied(changes: list[Change], stored: int, *, mark: bool = True) -> int:
    """Those that can be worked out are marked as counted, unless this is only a trial."""
    for mode, apply in _MODES.items():
        for change in changes:
            if change.mode == mode and (value := change.value.whole) is not None:
                stored = apply(stored, value)
                change.counted |= mark
                if abs(stored) > LARGEST_NUMBER:
                    raise Refusal(f"Its effects take {target_words(change.path)} past {LARGEST_NUMBER}.")
    return stored


class Effects:
    """Those that are switched on, each once."""

    def __init__(self, actor: Node, items: list[Node]) -> None:
        version = (actor["_stats.exportSource.coreVersion"] or actor["_stats.coreVersion"]).line.partition(".")[0]
        copies_rule = (Node(version).whole or 0) < _COPIES_RULE_BEFORE
        by_id = {item["_id"].line: item for item in items if item["_id"]}
        on_actor: dict[Node | None, list[Node]] = {}
        for effect in actor["effects"].each():
            on_actor.setdefault(by_id.get(effect["origin"].line.rpartition("Item.")[2]), []).append(effect)
        self.changes: list[Change] = []
        self.statuses: set[str] = set()
        self._take(on_actor.get(None, []), None)
        for item in items:
            own = [each for each in item["effects"].each() if each["transfer"].flag or not each["transfer"]]
            copies = on_actor.get(item, [])
            self._take((copies or own) if copies_rule else (own or copies), item)

    def _take(self, effects: list[Node], item: Node | None) -> None:
        for effect in (each for each in effects if not each["disabled"].flag):
            self.statuses |= {
                each.casefold() for each in (*effect["statuses"].lines, *effect["flags.core.statusId"].lines)
            }
            for change in (effect["system.changes"] or effect["changes"]).each():
                path = change["key"].line.partition(".")[2]
                mode = (change["type"] or change["mode"]).line.casefold()
                mode = _NUMBERED_MODES.get(mode, mode)
                self.changes.append(Change(path, mode, change["value"], (effect["name"] or effect["label"]).line, item))
            if len(self.changes) > _MOST_CHANGES:
                raise Refusal(f"Its effects make more than {_MOST_CHANGES} changes.")

    def waiting(self, path: str) -> list[Change]:
        """A change that has been counted is never counted again."""
        return [each for each in self.changes if each.path == path and not each.counted]

    def on(self, path: str, stored: int) -> int:
        """The number as it is shown."""
        return applied(self.waiting(path), stored)

    def of(self, item: Node) -> list[Change]:
        return [each for each in self.changes if each.item is item]
