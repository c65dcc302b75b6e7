"""Matching names as people type them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeVar

from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, quoted, spoken

# Letters whose mark Unicode does not split off.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})
_LISTED_IN_FULL = 7
# Where any name will do, one this close to a known one is taken for a slip.
LIKELY_MISSPELT = 0.85


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Thing = TypeVar("Thing", bound=HasName)
Row = TypeVar("Row", bound=Named)


@lru_cache(maxsize=8_192)
def fold(text: str) -> str:
    """What is left of a name without its case, accents, spacing and punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if letter.isalnum()) or text.strip()


def nearest(text: str, names: Iterable[str], cutoff: float = 0.5) -> list[str]:
    import difflib

    by_fold = {fold(name): name for name in names}
    return [by_fold[close] for close in difflib.get_close_matches(fold(text[:200]), by_fold, cutoff=cutoff)]


def unknown(text: str, names: Iterable[str], what: str) -> Refusal:
    known = list(names)
    message = f"There is no {what} called {quoted(text)}."
    if close := nearest(text, known, 0.5 if len(known) <= _LISTED_IN_FULL else 0.3):
        message += f" Did you mean {listed(close, 'or')}?"
    elif known:
        message += f" Known: {', '.join(known[:_LISTED_IN_FULL])}{'…' if len(known) > _LISTED_IN_FULL else '.'}"
    return Refusal(message)


def matches(text: str, things: Mapping[str, HasName]) -> list[str]:
    if text in things:
        return [text]
    wanted = fold(text)
    return [key for key, thing in things.items() if fold(thing.name) == wanted] or [
        key
        for key, thing in things.items()
        if isinstance(thing, Named) and wanted in {fold(other) for other in (key, *thing.also)}
    ]


def find_key(text: str, things: Mapping[str, HasName], what: str) -> str:
    """The key of the one thing that has this key or name."""
    found = matches(text, things)
    if not found:
        raise unknown(text, (thing.name for thing in things.values()), what)
    if len(found) > 1:
        raise Refusal(f"{quoted(text)} fits more than one {what}: {listed(things[key].name for key in found)}.")
    return found[0]


def find(text: str, things: Iterable[Thing], what: str) -> Thing:
    by_name = {thing.name: thing for thing in things}
    return by_name[find_key(text, by_name, what)]


def renamer(old: str, new: str) -> Callable[[str], str]:
    """It gives the new name for the old one, however that is typed, and leaves any other as it is."""
    return lambda name: new if name and fold(name) == fold(old) else name


def require_unused(name: str, things: Iterable[HasName], what: str) -> None:
    for thing in things:
        if fold(thing.name) == fold(name):
            raise Refusal(f"There is already a {what} called {thing.name}; choose a name that tells them apart.")


def numbered(name: str, things: Iterable[HasName]) -> str:
    """The name, or "Dagger 2" beside a Dagger, so that orders can tell them apart."""
    taken = {fold(thing.name) for thing in things}
    free = name
    number = 1
    while fold(free) in taken:
        number += 1
        free = f"{name} {number}"
    return free


class Shelf(dict[str, Row]):
    """A table that lists what is offered, and still gives by its id a removed row that someone has."""

    def __init__(self, offered: Mapping[str, Row], kept: Mapping[str, Row]) -> None:
        super().__init__(offered)
        self.kept = kept

    def __missing__(self, key: str) -> Row:
        return self.kept[key]


def with_held(table: Mapping[str, Row], *held: str) -> Mapping[str, Row]:
    """What is offered, and those removed rows whose ids are given."""
    kept = {key: table.kept[key] for key in held if key in table.kept} if isinstance(table, Shelf) else {}
    return {**table, **kept} if kept else table


def row(table: Mapping[str, Row], key: str, kind: type[Row]) -> Row:
    """A hero keeps even what the rule data has never had: it shows by its id, with no effect."""
    try:
        return table[key]
    except KeyError:
        return kind(name=spoken(key))
