"""An act that has been put right stays in the chronicle as it was said. The story has it as it is retold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.game import Line
from tor_desktop.rules.holdings.upkeep import ROLL_TOPIC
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
    # Whether it is a journal entry's new words. Otherwise a line with no text leaves its sentence as it was said.
    is_a_rewriting: bool


def _retold(entry: Told, line: Line | None, retelling: Retelling) -> Told:
    if line is None:
        return entry._replace(headline="", tale="")
    if retelling.is_a_rewriting:
        return entry._replace(text=line.text, secret=line.secret, headline=line.headline, tale=line.tale)
    is_reworded = line.text and (entry.secret or not line.secret)
    text = f"{line.text} (As amended.)" if is_reworded else entry.text
    return entry._replace(text=text, headline=line.headline, tale=line.tale)


def as_retold(entries: Iterable[Told], retellings: Mapping[int, Retelling]) -> Iterator[Told]:
    """`retellings` are by act. Each sentence is matched with the next of the same kind, year and heroes."""
    for act, of_the_act in groupby(entries, lambda entry: entry.act):
        if (retelling := retellings.get(act)) is None:
            yield from of_the_act
            continue
        waiting = list(retelling.lines)
        for entry in of_the_act:
            line = next((each for each in waiting if retelling.is_a_rewriting or _is_like(entry, each)), None)
            if line:
                waiting.remove(line)
            yield _retold(entry, line, retelling)


def rolls_told_of(entry: OwnEntry | StoryEntry) -> list[str]:
    """The topics of the holdings' rolls that it tells of."""
    return [topic for topic in entry.topics.split() if topic.startswith(ROLL_TOPIC)]


def without_replaced_rolls(entries: Iterable[Told], last_rolls: Mapping[str, int]) -> Iterator[Told]:
    """`last_rolls` has the act of each roll that stands, by its topic. An earlier one loses its tale."""
    for entry in entries:
        if not any(entry.act < last_rolls.get(topic, 0) for topic in rolls_told_of(entry)):
            yield entry
        elif entry.kind != STORY_TELLING:
            yield entry._replace(tale="")


def _is_like(entry: OwnEntry | StoryEntry, line: Line) -> bool:
    return (line.kind, line.year, " ".join(line.heroes)) == (entry.kind, entry.year, entry.heroes)
