"""The session that turns a year is written up and ended in the next. The story tells all of it under the old year."""

from tor_desktop.campaign.chronicle import TakenBack
from tor_desktop.campaign.retelling import REWRITING
from tor_desktop.campaign.story.kinds import ENDINGS, JOURNAL_KINDS, SINGLE_ACTS, SORTS, kinds_of
from tor_desktop.rules.company.titles import GiveTitle
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.story import Sort, Span
from tor_desktop.store import story_rows
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.story_rows import StoryEntry

# A copy lacks what the companions did, so it cannot tell whether the new year has been played.
# Each such sentence comes to it with this figure of the company's: the year that it is told under.
TOLD_UNDER = "told under"
_SESSION_ENDS = kinds_of(Sort.SESSION_END, SINGLE_ACTS)
# The end of a year, or a quiet one, says a few words in the next year. Those are no events of it, nor is
# the writing up of an evening.
_EVENTS = [kind for kind, sort in SORTS.items() if sort not in (Sort.QUIET_YEAR, Sort.JOURNAL) and kind not in ENDINGS]
_WRITING_UP = (*JOURNAL_KINDS, REWRITING, GiveTitle.order_name(), *_SESSION_ENDS)
_MOST_ACTS_OF_WRITING_UP = 20


def _has_been_played(file: CampaignFile, year: int, span: Span) -> bool:
    """Whether anything was done in that stretch of a year but to turn the year, write, and end the session."""
    acts = story_rows.latest_acts(file, year, span, "", _MOST_ACTS_OF_WRITING_UP)
    firsts = (story_rows.entries_of_acts(file, [act])[0] for act in acts)
    return any(first.year == year and first.kind not in _WRITING_UP for first in firsts)


def _as_carried(file: CampaignFile, span: Span) -> list[StoryEntry]:
    marked = story_rows.values_after(file, COMPANY, TOLD_UNDER, span)
    if not marked:
        return []
    found = story_rows.entries_of_kinds(file, _WRITING_UP, Span(min(marked), max(marked)))
    return [each for each in found if each.id in marked]


def end_of_the_last_evening(file: CampaignFile, year: int, within: Span, taken_back: TakenBack) -> list[StoryEntry]:
    """Its journal entries and its end. It has none if anything else happened in the next year before that end."""
    span = story_rows.span_of_year(file, year + 1, within)
    if not (span and story_rows.span_of_year(file, year, within)):
        return []
    if carried := [each for each in _as_carried(file, span) if each.year == year + 1]:
        return carried
    end = story_rows.first_of_kinds(file, _EVENTS, year + 1, span)
    if end is None or end.carried or end.kind not in _SESSION_ENDS or taken_back.covers(end.step, end.act):
        return []
    evening = Span(span.first, end.id)
    is_numbered = end.id in story_rows.values_after(file, COMPANY, "sittings", evening)
    if not is_numbered or _has_been_played(file, year + 1, evening):
        return []
    journal = story_rows.entries_of_kinds(file, JOURNAL_KINDS, evening)
    return [*(each for each in journal if each.year == end.year), end]
