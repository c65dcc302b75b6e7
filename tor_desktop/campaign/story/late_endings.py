"""Councils and the like that were left open, and ended only after a phase had begun or the year had turned."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tor_desktop.campaign.story.kinds import BEGINNINGS, EASILY_LEFT_OPEN, ENDINGS, OWN_STEPS, SORTS, kinds_of
from tor_desktop.rules.story import Sort, Span
from tor_desktop.store import story_rows
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.story_rows import StoryEntry


class LateEnding(NamedTuple):
    """The first sentence of the scene's beginning, and of its end."""

    beginning: StoryEntry
    end: StoryEntry


def _scenes(file: CampaignFile, sort: Sort, within: Span) -> Iterator[tuple[StoryEntry, StoryEntry]]:
    found = story_rows.firsts_of_kinds(file, kinds_of(sort, SORTS), within)
    return ((first, last) for first, last in pairwise(found) if first.kind in BEGINNINGS and last.kind in ENDINGS)


def _is_late(file: CampaignFile, beginning: StoryEntry, end: StoryEntry, phases: Sequence[int]) -> bool:
    """One that was taken up again afterwards is not. `phases` has the entry at which each of those began."""
    phase = next((each for each in phases if beginning.id < each < end.id), None)
    if phase is None and beginning.year == end.year:
        return False
    own = story_rows.entries_of_kinds(file, kinds_of(SORTS[end.kind], OWN_STEPS), Span(beginning.id, end.id))
    return all(each.year == beginning.year and each.id < (phase or end.id) for each in own)


def late_endings(file: CampaignFile, within: Span) -> list[LateEnding]:
    phases = [each.id for each in story_rows.firsts_of_kinds(file, kinds_of(Sort.PHASE, BEGINNINGS), within)]
    scenes = (scene for sort in EASILY_LEFT_OPEN for scene in _scenes(file, sort, within))
    return [LateEnding(beginning, end) for beginning, end in scenes if _is_late(file, beginning, end, phases)]
