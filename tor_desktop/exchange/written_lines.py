"""The words on a page's spare lines. Each goes into the hero's notes once, whatever becomes of it there."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

import msgspec

from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.composed import NOTES, PHASE_NOTES
from tor_desktop.store.history import StoredAct

# It ends the ticket of an act that dealt with a line, before the name of the line's field.
_WORDS = " words "
_PHRASE_END = re.compile(r"(?<=[,;.])\s+|(?<=[,;])(?=[^\W\d])")


class Written(NamedTuple):
    field: str
    # The key of its panel.
    key: str
    text: str

    @property
    def lead(self) -> str:
        return "" if self.key in (NOTES, PHASE_NOTES) else f"{spoken(self.key)}: "

    @property
    def line(self) -> str:
        return self.lead + self.text

    def ticket(self, opening: str) -> str:
        return f"{opening}{_WORDS}{self.field}"


def written_on(page: Returned, keys: Collection[str]) -> Iterator[Written]:
    for field, text in page.typed.items():
        if (key := re.sub(r"_\d+$", "", field)) in keys and text.strip():
            yield Written(field, key, " ".join(text.split()))


def _line_of(act: StoredAct) -> str:
    """A line is always put last in the notes. One that was left out is the summary of its act."""
    order = msgspec.json.decode(act.order)
    return str(order.get("notes") or order.get("summary", "")).rpartition("\n")[2]


def _phrases(text: str) -> list[str]:
    return [each for each in _PHRASE_END.split(text) if each]


def _has_all_of(text: str, other: str) -> bool:
    """Whether it is the other, written on or with more put in."""
    words, fewer = ([fold(word) for word in each.split()] for each in (text, other))
    return words[: len(fewer)] == fewer or set(map(fold, _phrases(other))) <= set(map(fold, _phrases(text)))


def news_in(written: Written, notes: str, earlier: Sequence[StoredAct]) -> tuple[str, str] | None:
    """The line to add, and the notes with it. `earlier` are the acts that the same page has brought."""
    lines = notes.splitlines()
    taken = [(str(act.ticket).partition(_WORDS)[2], _line_of(act)) for act in earlier if _WORDS in str(act.ticket)]
    if fold(written.line) in map(fold, (*lines, *(line for _, line in taken))):
        return None
    before = [line.removeprefix(written.lead) for field, line in taken if field == written.field]
    seen = {fold(phrase) for text in before for phrase in _phrases(text)}
    phrases = _phrases(written.text)
    if seen.issuperset(map(fold, phrases)) or any(_has_all_of(text, written.text) for text in before):
        return None
    outgrown = {written.lead + text for text in before if _has_all_of(written.text, text)}
    kept = [line for line in lines if line not in outgrown]
    # What was tidied away stays away: only a whole line that still stands is written anew.
    stands = {fold(phrase) for line in outgrown & set(lines) for phrase in _phrases(line.removeprefix(written.lead))}
    line = written.lead + " ".join(dropwhile(lambda phrase: fold(phrase) in seen - stands, phrases))
    return line, "\n".join((*kept, line)).strip()
