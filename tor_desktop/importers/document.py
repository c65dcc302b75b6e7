"""Another tool's JSON, in which any key may be missing and a number may be text."""

import re
import unicodedata
from functools import cached_property

from tor_desktop.rules.refusal import Refusal

MOST_ENTRIES = 200
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_WHOLE_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(\.0*)?")


def printable(text: str) -> str:
    return _NOT_TEXT.sub("", unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))).strip()


class Node:
    """A value and its place in the file. What is missing, null or blank is false."""

    def __init__(self, value: object, place: str = "") -> None:
        self.value = value
        self.place = place

    def __bool__(self) -> bool:
        return bool(self.value.strip()) if isinstance(self.value, str) else self.value not in (None, [], {})

    def __getitem__(self, path: str) -> "Node":
        node = self
        for key in path.split("."):
            node = Node(node._table.get(key.casefold()), f"{node.place}.{key}".lstrip("."))
        return node

    def _wrong(self, should: str) -> Refusal:
        return Refusal(f"“{self.place}” must be {should}.")

    @cached_property
    def _table(self) -> dict[str, object]:
        if self and not isinstance(self.value, dict):
            raise self._wrong("a table")
        return (
            {key.strip().casefold(): each for key, each in self.value.items()} if isinstance(self.value, dict) else {}
        )

    def has(self, *keys: str) -> bool:
        return isinstance(self.value, dict) and any(key.casefold() in self._table for key in keys)

    def inner(self, key: str) -> "Node":
        """For what is written either bare or as a table with that key."""
        return self[key] if isinstance(self.value, dict) else self

    def entries(self) -> dict[str, "Node"]:
        self._require_few(len(self._table), MOST_ENTRIES)
        return {printable(key): Node(each, f"{self.place}.{printable(key)}") for key, each in self._table.items()}

    def each(self, most: int = MOST_ENTRIES) -> list["Node"]:
        if not self:
            return []
        if not isinstance(self.value, list):
            raise self._wrong("a list")
        self._require_few(len(self.value), most)
        return [Node(each, f"{self.place}[{n}]") for n, each in enumerate(self.value)]

    def _require_few(self, count: int, most: int) -> None:
        if count > most:
            raise Refusal(f"“{self.place}” takes at most {most} entries, not {count}.")

    @property
    def text(self) -> str:
        if self and isinstance(self.value, dict | list):
            raise self._wrong("text or a number")
        return printable(str(self.value)) if self else ""

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def lines(self) -> list[str]:
        """Of a list, or of text with an entry on each line."""
        listed = self if isinstance(self.value, list) else Node(self.text.splitlines(), self.place)
        return [line for each in listed.each() if (line := each.line)]

    @property
    def whole(self) -> int | None:
        found = _WHOLE_NUMBER.fullmatch(self.text.replace("−", "-"))
        return int(found[1]) if found else None

    @property
    def flag(self) -> bool:
        return self.whole != 0 and self.text.casefold() not in ("", "false", "no")
