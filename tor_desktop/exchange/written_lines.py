"""The words on a page's spare lines. Each goes into the hero's notes once, whatever becomes of it there."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

import msgspec

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.since_printing import changes_of
from tor_desktop.rules.names import fold
from tor_desktop.rules.words import quoted, spoken
from tor_desktop.sheet.composed import NOTES, PHASE_NOTES
from tor_desktop.store.changes import patch
from tor_desktop.store.history import StoredAct

# It ends the ticket of an act that dealt with a line, before the name of the line's field.
_WORDS = " words "
_LONGEST_QUOTED = 400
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


class Taken(NamedTuple):
    """A line as it went into the notes, or was left out."""

    field: str
    line: str


class News(NamedTuple):
    """The line to add, and the hero's notes with it."""

    line: str
    notes: str

    @property
    def quoted(self) -> str:
        return quoted(self.line, _LONGEST_QUOTED)


def written_on(page: Returned, keys: Collection[str]) -> Iterator[Written]:
    for field, text in page.typed.items():
        if (key := re.sub(r"_\d+$", "", field)) in keys and text.strip():
            yield Written(field, key, " ".join(text.split()))


def lines_taken(session: Session, hero: str, acts: Sequence[StoredAct]) -> list[Taken]:
    """Those that the `acts` of one page have dealt with."""
    orders = {act.id: msgspec.json.decode(act.order) for act in acts if _WORDS in str(act.ticket)}
    # One that was left out is the summary of its act.
    lines = {number: order["summary"] for number, order in orders.items() if "summary" in order}
    # Any other was put last in the notes. Long notes are not stored with their order, so they are played back.
    place = ("heroes", hero)
    documents = {place: {"notes": session.game.hero(hero).notes}}
    for act in reversed(session.chronicle.acts(about=hero) if orders else ()):
        if act.id in orders:
            lines.setdefault(act.id, documents[place]["notes"].rpartition("\n")[2])
        patch(documents, list(changes_of(act, hero, "notes")), forwards=False, fetch=documents.__getitem__)
    return [Taken(str(act.ticket).partition(_WORDS)[2], lines[act.id]) for act in acts if act.id in lines]


def _phrases(text: str) -> list[str]:
    return [each for each in _PHRASE_END.split(text) if each]


def _has_all_of(text: str, other: str) -> bool:
    """Whether it is the other, written on or with more put in."""
    words, fewer = ([fold(word) for word in each.split()] for each in (text, other))
    return words[: len(fewer)] == fewer or set(map(fold, _phrases(other))) <= set(map(fold, _phrases(text)))


def news_in(written: Written, notes: str, taken: Sequence[Taken]) -> News | None:
    """What of a written line is not in the notes yet, if anything. What was `taken` came from the same page."""
    lines = notes.splitlines()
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
    return News(line, "\n".join((*kept, line)).strip())
