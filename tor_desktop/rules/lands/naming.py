"""Finding the names of places and people within a longer text, however they were typed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tor_desktop.rules.lands.records import Lore, lore_topics
from tor_desktop.rules.names import fold
from tor_desktop.rules.state import Campaign

# An accent may be a character of its own.
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")


class Occurrence(NamedTuple):
    """Where a name stands in a text."""

    start: int
    end: int
    name: str


class NameFinder:
    """Finds names as whole words. Of two that begin alike, such as Dale and Dale Head, the longer counts."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_fold = {fold(name): name for name in names if name}
        self._longest = max(map(len, self._by_fold), default=0)

    def _longest_from(self, words: list[re.Match[str]], first: int) -> Occurrence | None:
        found = None
        letters = ""
        for place in range(first, len(words)):
            letters += fold(words[place][0])
            if len(letters) > self._longest:
                break
            if letters in self._by_fold:
                found = Occurrence(words[first].start(), words[place].end(), self._by_fold[letters])
        return found

    def occurrences(self, text: str) -> Iterator[Occurrence]:
        words = list(_WORD.finditer(text)) if self._by_fold else []
        reached = 0
        for first, word in enumerate(words):
            if word.start() >= reached and (found := self._longest_from(words, first)):
                reached = found.end
                yield _with_its_marks(text, found)

    def names_in(self, *texts: str) -> list[str]:
        return list(dict.fromkeys(each.name for text in texts for each in self.occurrences(text)))


def _with_its_marks(text: str, found: Occurrence) -> Occurrence:
    """A name may begin or end with a mark, such as a bracket."""
    length = len(found.name)
    start = text.find(found.name, max(0, found.start - length), found.end + length)
    is_exact = 0 <= start <= found.start and start + length >= found.end
    return Occurrence(start, start + length, found.name) if is_exact else found


def places_and_people(state: Campaign[Any, Any]) -> list[Lore]:
    """Those that have a record."""
    return [*state.places.values(), *state.people.values()]


def _written_names(state: Campaign[Any, Any]) -> list[str]:
    return [each.name for each in places_and_people(state)]


def topics_within(state: Campaign[Any, Any], text: str, *unwritten: str) -> tuple[str, ...]:
    """Of the places and people that the text names."""
    return lore_topics(*NameFinder((*_written_names(state), *unwritten)).names_in(text))


def finder_of_secrets(state: Campaign[Any, Any]) -> NameFinder:
    """Of their names, and of those that they once had."""
    secrets = (each for each in places_and_people(state) if each.secret)
    return NameFinder(name for each in secrets for name in (each.name, *each.former_names))


def secrets_within(state: Campaign[Any, Any], *texts: str) -> list[str]:
    return finder_of_secrets(state).names_in(*texts)


def secrets_named_in(state: Campaign[Any, Any], *texts: str) -> list[Lore]:
    found = set(secrets_within(state, *texts))
    return [each for each in places_and_people(state) if each.secret and found & {each.name, *each.former_names}]


def with_new_name(state: Campaign[Any, Any], text: str, old: str, new: str) -> str:
    finder = NameFinder((*_written_names(state), old))
    for start, end, name in reversed(list(finder.occurrences(text))):
        if name == old:
            text = text[:start] + new + text[end:]
    return text
