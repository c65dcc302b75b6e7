"""Finding the names of places and people within a longer text, however they were typed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tor_desktop.rules.lands.records import Lore, lore_topics
from tor_desktop.rules.names import fold
from tor_desktop.rules.state import Campaign

# An accent may be a character of its own.
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")


def _spans(text: str, names: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    """Where each stands as whole words. Of two that begin alike, such as Dale and Dale Head, the longer counts."""
    by_fold = {fold(name): name for name in names if name}
    longest = max(map(len, by_fold), default=0)
    words = list(_WORD.finditer(text))
    reached = 0
    for first, word in enumerate(words):
        if word.start() < reached:
            continue
        letters = found = ""
        for last in words[first:]:
            letters += fold(last[0])
            if len(letters) > longest:
                break
            if letters in by_fold:
                found, reached = by_fold[letters], last.end()
        if found:
            # A name may begin or end with a mark, such as a bracket.
            exact = text.find(found, max(0, word.start() - len(found)), reached + len(found))
            is_exact = 0 <= exact <= word.start() and exact + len(found) >= reached
            yield (exact, exact + len(found), found) if is_exact else (word.start(), reached, found)


def names_within(text: str, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for _, _, name in _spans(text, names)))


def places_and_people(state: Campaign[Any, Any]) -> list[Lore]:
    """Those that have a record."""
    return [*state.places.values(), *state.people.values()]


def _written_names(state: Campaign[Any, Any]) -> list[str]:
    return [each.name for each in places_and_people(state)]


def topics_within(state: Campaign[Any, Any], text: str, *unwritten: str) -> tuple[str, ...]:
    """Of the places and people that the text names."""
    return lore_topics(*names_within(text, (*_written_names(state), *unwritten)))


def secret_names(state: Campaign[Any, Any]) -> list[str]:
    """With those that the secrets once had."""
    return [name for each in places_and_people(state) if each.secret for name in (each.name, *each.former_names)]


def secrets_within(state: Campaign[Any, Any], *texts: str) -> list[str]:
    hidden = secret_names(state)
    return list(dict.fromkeys(name for text in texts if hidden for name in names_within(text, hidden)))


def secrets_named_in(state: Campaign[Any, Any], *texts: str) -> list[Lore]:
    found = set(secrets_within(state, *texts))
    return [each for each in places_and_people(state) if each.secret and found & {each.name, *each.former_names}]


def with_new_name(state: Campaign[Any, Any], text: str, old: str, new: str) -> str:
    for start, end, name in reversed(list(_spans(text, (*_written_names(state), old)))):
        if name == old:
            text = text[:start] + new + text[end:]
    return text
