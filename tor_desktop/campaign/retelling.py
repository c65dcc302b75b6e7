"""An act that has been put right stays in the chronicle as it was said. The story has it as it is retold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.game import Line
from tor_desktop.store.hero_history import OwnEntry
from tor_desktop.store.story_rows import StoryEntry

# The kind of the sentence that gives a journal entry new words.
REWRITING = "edit-journal"
# Those of all sentences that hold a journal entry's words.
JOURNAL_WORDS = (WriteJournal.order_name(), REWRITING)
# That of the sentence which gives a holding's year a story.
STORY_TELLING = "tell-story"

Told = TypeVar("Told", OwnEntry, StoryEntry)


class Retelling(NamedTuple):
    """What an act says, once it is put right."""

    lines: Sequence[Line]
    # As a journal entry does. Otherwise the sentences stay, and only the story changes.
    replaces_the_text: bool


def _retold(entry: Told, line: Line | None, retelling: Retelling) -> Told:
    if line is None:
        return entry._replace(headline="", tale="")
    if retelling.replaces_the_text:
        return entry._replace(text=line.text, secret=line.secret, headline=line.headline, tale=line.tale)
    return entry._replace(headline=line.headline, tale=line.tale)


def as_retold(entries: Iterable[Told], retellings: Mapping[int, Retelling]) -> Iterator[Told]:
    """`retellings` are by act. Each sentence is matched with the next of the same kind, year and heroes."""
    for act, of_the_act in groupby(entries, lambda entry: entry.act):
        if (retelling := retellings.get(act)) is None:
            yield from of_the_act
            continue
        waiting = list(retelling.lines)
        for entry in of_the_act:
            line = next((each for each in waiting if retelling.replaces_the_text or _is_like(entry, each)), None)
            if line:
                waiting.remove(line)
            yield _retold(entry, line, retelling)


def _is_like(entry: OwnEntry | StoryEntry, line: Line) -> bool:
    return (line.kind, line.year, " ".join(line.heroes)) == (entry.kind, entry.year, entry.heroes)
