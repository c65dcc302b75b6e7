"""Finding the names of places and people within a longer text, however they were typed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tor_desktop.rules.lands.records import Lore, lore_topics
from tor_desktop.rules.names import fold
from tor_desktop.rules.state import Campaign

# An accent may be a character of its own.
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_ARTICLE = re.compile(r"(?:the|an?)\s+(?=.*\w)", re.IGNORECASE)
# A lone word with fewer letters is likely to be a common one, as in The Hill.
_SHORTEST_TELLING_WORD = 7


def without_article(name: str) -> str:
    article = _ARTICLE.match(name)
    return name[article.end() :] if article else name


def _is_a_short_word(name: str) -> bool:
    return len(_WORD.findall(name)) == 1 and len(fold(name)) < _SHORTEST_TELLING_WORD


def _stands_alone(text: str, start: int, end: int) -> bool:
    """As the whole of the text, or of a quotation in it."""
    return fold(text) == fold(text[start:end]) or (text[:start].endswith("“") and text[end:].startswith("”"))


class Occurrence(NamedTuple):
    """Where a name stands in a text."""

    start: int
    end: int
    name: str


class NameFinder:
    """Finds names as whole words. Of two that begin alike, such as Dale and Dale Head, the longer counts.

    Those that are `also_bare` are found without their article too. If that leaves a short word, it must stand alone.
    """

    def __init__(self, names: Iterable[str], also_bare: Iterable[str] = ()) -> None:
        whole = {fold(name): name for name in names if name}
        bare = {fold(without_article(name)): name for name in also_bare if name}
        self._by_fold = bare | whole
        self._short = {key for key in bare.keys() - whole.keys() if _is_a_short_word(without_article(bare[key]))}
        self._longest = max(map(len, self._by_fold), default=0)

    def _longest_from(self, text: str, words: list[re.Match[str]], first: int) -> Occurrence | None:
        found = None
        letters = ""
        for place in range(first, len(words)):
            letters += fold(words[place][0])
            if len(letters) > self._longest:
                break
            if letters not in self._by_fold:
                continue
            start = words[first].start()
            end = words[place].end()
            if letters not in self._short or _stands_alone(text, start, end):
                found = Occurrence(start, end, self._by_fold[letters])
        return found

    def occurrences(self, text: str) -> Iterator[Occurrence]:
        words = list(_WORD.finditer(text)) if self._by_fold else []
        reached = 0
        for first, word in enumerate(words):
            if word.start() >= reached and (found := self._longest_from(text, words, first)):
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
    names = (*_written_names(state), *unwritten)
    return lore_topics(*NameFinder(names, also_bare=names).names_in(text))


def finder_of_secrets(state: Campaign[Any, Any]) -> NameFinder:
    """Of their names, and of those that they once had."""
    secrets = (each for each in places_and_people(state) if each.secret)
    names = [name for each in secrets for name in (each.name, *each.former_names)]
    with_an_article = [name for name in names if without_article(name) != name]
    if not with_an_article:
        return NameFinder(names)
    taken = {fold(name) for name in (*_written_names(state), *(hero.name for hero in state.heroes.values()))}
    return NameFinder(names, also_bare=(name for name in with_an_article if fold(without_article(name)) not in taken))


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
