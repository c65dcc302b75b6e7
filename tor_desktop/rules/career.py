"""A hero's past, as far as players may know it. The campaign reads it from the chronicle."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tor_desktop.rules.state import Phase

# Besides points and Treasure, the figures that a hero's growth is followed by.
GROWTH = ("valour", "wisdom", "shadow")


class Nature(Enum):
    """What a sentence of a hero's past is, as far as their pages tell sentences apart."""

    EVENT = auto()
    INCOME = auto()
    CORRECTION = auto()
    # The company's phases, which are landmarks in each hero's story.
    PHASE_BEGUN = auto()
    PHASE_ENDED = auto()


class Event(NamedTuple):
    step: int
    year: int
    # Empty for one that only moved a figure in play, and is too small to tell.
    text: str
    nature: Nature
    # For each of the hero's figures that it changed: before and after.
    shifts: Mapping[str, tuple[int, int]]
    # By currency: what amendments have since added to its gain.
    restated: Mapping[str, int]

    def gain(self, field: str) -> int:
        before, after = self.shifts.get(field, (0, 0))
        return after - before + self.restated.get(field, 0)


class Career(NamedTuple):
    # Oldest first.
    events: Sequence[Event] = ()
    # Those in which the hero had a part.
    phases: Sequence[Phase] = ()

    def up_to(self, year: int) -> "Career":
        return Career(
            [each for each in self.events if each.year <= year], [each for each in self.phases if each.year <= year]
        )


class Happening(NamedTuple):
    """One of the latest steps, as it concerns a hero."""

    # In a few words, if it has such a form.
    gist: str
    # What was said, but for the telling of any dice.
    sentences: tuple[str, ...]
    rolls: tuple[str, ...]
