"""Reading passages and their steps from one moment of the file."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from functools import cache, cached_property
from itertools import accumulate, chain

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.story.grouping import Group, grouped
from tor_desktop.campaign.story.kinds import (
    BEGINNINGS,
    EASILY_LEFT_OPEN,
    ENDINGS,
    IMPORTING,
    JOURNAL_KINDS,
    MOVING_ON,
    OWN_STEPS,
    SINGLE_ACTS,
    SORTS,
    kinds_of,
)
from tor_desktop.campaign.story.last_evenings import end_of_the_last_evening
from tor_desktop.campaign.story.late_endings import late_endings
from tor_desktop.campaign.story.ledgers import amendable_kinds
from tor_desktop.campaign.story.readers import Readers
from tor_desktop.campaign.story.telling import news_of, phase_headline, tales_of, tolls_of
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.story import Passage, Sort, Span, Step
from tor_desktop.rules.words import listed
from tor_desktop.store import history, story_rows
from tor_desktop.store.changes import read_changes
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.story_rows import StoryEntry

_SCENES = (Sort.FIGHT, Sort.MEETING, Sort.ENDEAVOUR, Sort.JOURNEY)


def _day_of(time: str) -> str:
    day = datetime.fromisoformat(time).astimezone()
    return f"{day.day} {day:%B} {day.year}"


def _outside_any_adventure(passages: list[Passage]) -> list[Passage]:
    """The last of them is a quiet year, which has no adventure unless something was played before it."""
    is_quiet = all(each.sort in (Sort.QUIET_YEAR, Sort.JOURNAL, Sort.SMALL_STEPS) for each in passages)
    cut = 0 if is_quiet else -1
    return [*passages[:cut], *(each._replace(adventure=0) for each in passages[cut:])]


def _adventure_of(group: Group, earlier: list[Passage], next_one: int) -> int:
    """Neither small steps nor the end of a year begin an adventure."""
    if earlier and group.sort in (Sort.SMALL_STEPS, Sort.YEAR_END):
        return earlier[-1].adventure
    return 0 if group.sort is Sort.YEAR_END else next_one


class PassageReader:
    def __init__(self, chronicle: Chronicle, file: CampaignFile, game: BaseGame, readers: Readers) -> None:
        self._chronicle = chronicle
        self._file = file
        self._game = game
        self._readers = readers
        self.in_sight = history.entries_in_sight(file)
        self._taken_back = chronicle.taken_back()
        self._amended = {each.amends for each in chronicle.amendments_of_figures()}
        self._removals = history.removals(file)
        # Each is wanted for two years.
        self._last_evening_of = cache(self._end_of_the_last_evening)

    def _stands(self, entry: StoryEntry) -> bool:
        """Whether the story has it. A passage that is not told still has to begin and end."""
        if entry.kind in BEGINNINGS or entry.kind in ENDINGS:
            return True
        heroes = entry.heroes.split()
        is_of_the_removed = bool(heroes) and all(entry.act <= self._removals.get(hero, 0) for hero in heroes)
        is_struck_out = entry.kind in JOURNAL_KINDS and not entry.tale
        if entry.kind == IMPORTING and not self._brings_a_hero(entry):
            return False
        is_gone = is_of_the_removed or is_struck_out or self._taken_back.covers(entry.step, entry.act)
        return self._readers.may_read(entry) and not is_gone

    def _brings_a_hero(self, entry: StoryEntry) -> bool:
        """Whether an import added a hero, and did not just update one who is here."""
        acts = (each for each in history.acts(self._file, step=entry.step) if each.id == entry.act)
        return any(each.table == "heroes" and not each.path for act in acts for each in read_changes(act.changes))

    def standing(self, entries: Sequence[StoryEntry]) -> list[StoryEntry]:
        return list(filter(self._stands, self._chronicle.as_told_now(entries)))

    @cached_property
    def phase_beginnings(self) -> dict[int, StoryEntry]:
        """By the phase's number. They are counted back from the latest, since a copy lacks the first few."""
        found = story_rows.firsts_of_kinds(self._file, kinds_of(Sort.PHASE, BEGINNINGS), self.in_sight)
        return dict(enumerate(found, parts.phases_begun(self._game) - len(found) + 1))

    @cached_property
    def session_ends(self) -> dict[int, int]:
        """By the entry that tells of each, in their order: the session's number."""
        numbers = story_rows.values_after(self._file, COMPANY, "sittings", self.in_sight)
        ends = story_rows.firsts_of_kinds(self._file, kinds_of(Sort.SESSION_END, SINGLE_ACTS), self.in_sight)
        standing = (each for each in ends if not self._taken_back.covers(each.step, each.act))
        return {each.id: numbers[each.id] for each in standing if each.id in numbers}

    @cached_property
    def _ends_in_order(self) -> list[int]:
        return list(self.session_ends)

    def _session_of(self, entry: int) -> int:
        ends = self._ends_in_order
        place = bisect_left(ends, entry)
        return self.session_ends[ends[place]] if place < len(ends) else self._game.company.sittings + 1

    def _end_of_the_last_evening(self, year: int) -> list[Passage]:
        told = self.standing(end_of_the_last_evening(self._file, year, self.in_sight, self._taken_back))
        return [self.of_one_act([each])._replace(year=year, session=self._session_of(each.id)) for each in told]

    def passages(self, year: int) -> list[Passage]:
        told_already = {each.act for each in self._last_evening_of(year - 1)}
        passages = [each for each in self._passages_within(year) if each.act not in told_already]
        adventure = passages[-1].adventure if passages else 0
        return passages + [each._replace(adventure=adventure) for each in self._last_evening_of(year)]

    def _landmarks(self, span: Span) -> list[StoryEntry]:
        """The sentences that passages are made by. Small steps count only from the first council or the like."""
        found = story_rows.entries_of_kinds(self._file, SORTS, span)
        if first := next((each for each in found if BEGINNINGS.get(each.kind) in EASILY_LEFT_OPEN), None):
            found += story_rows.entries_of_kinds(self._file, (*OWN_STEPS, *MOVING_ON), Span(first.id, span.last))
        return self.standing(sorted(found))

    @cached_property
    def _late_endings(self) -> dict[int, StoryEntry]:
        """By the act that began the scene."""
        return {each.beginning.act: each.end for each in late_endings(self._file, self.in_sight)}

    def _groups(self, year: int, span: Span) -> list[Group]:
        """A scene that was left open is told with its outcome where it was played. To end it late is a small step."""
        landmarks = [each for each in self._landmarks(span) if each.year == year]
        groups = grouped(landmarks, span)
        scenes = [each for each in groups if each.sort in EASILY_LEFT_OPEN and not each.goes_on]
        if all(each.told and each.ending for each in scenes):
            return groups
        late = {end.act for end in self._late_endings.values()}
        groups = grouped((each for each in landmarks if not (each.act in late and each.kind in ENDINGS)), span)
        for group in groups:
            if group.sort in EASILY_LEFT_OPEN and not group.goes_on and group.opening.act in self._late_endings:
                group.ending = self.standing([self._late_endings[group.opening.act]])
        return groups

    def _passages_within(self, year: int) -> list[Passage]:
        if not (span := story_rows.span_of_year(self._file, year, self.in_sight)):
            return []
        groups = self._groups(year, span)
        phases = {entry.id: number for number, entry in self.phase_beginnings.items()}
        adventure = next((number for entry, number in phases.items() if entry >= span.first), None)
        adventure = adventure or parts.phases_begun(self._game) + 1
        passages: list[Passage] = []
        for group in groups:
            session = self._session_of(group.spans[-1].first)
            phase = phases.get(group.opening.id, 0) if group.sort is Sort.PHASE else 0
            if passage := self._passage(group, year, phase):
                own = _adventure_of(group, passages, adventure)
                passages.append(passage._replace(session=session, adventure=own, goes_on=group.goes_on))
            if passage and passage.sort is Sort.QUIET_YEAR:
                passages = _outside_any_adventure(passages)
            if phase and self._has_ended(group, phase):
                adventure = phase + 1
        return passages

    def _has_ended(self, phase: Group, number: int) -> bool:
        """A phase that is overruled ends without a word of its own."""
        return not phase.goes_on and number <= parts.phases_ended(self._game)

    def _passage(self, group: Group, year: int, phase: int) -> Passage | None:
        """None if there is nothing to tell of it."""
        blank = Passage(group.sort, year, "", (), tuple(group.spans))
        if group.sort is Sort.SMALL_STEPS:
            return blank
        if group.sort is Sort.PHASE:
            return self._of_a_phase(blank, group, phase, has_ended=self._has_ended(group, phase))
        if group.sort in _SCENES:
            return self._of_a_scene(blank, group)
        heroes = tuple(dict.fromkeys(hero for said in group.told for each in said for hero in each.heroes.split()))
        if group.sort is Sort.JOINING:
            names = (self._game.state.heroes[key].name for key in heroes if key in self._game.state.heroes)
            return blank._replace(headline=f"{listed(names)} joined the company", heroes=heroes)
        single = self.of_one_act(group.told[0])._replace(spans=blank.spans, heroes=heroes)
        if group.sort is Sort.QUIET_YEAR:
            # The act that skips a year says a few words in the next as well.
            return single._replace(headline="A quiet year", heroes=()) if self._was_skipped(group, year) else None
        return single

    def _was_skipped(self, group: Group, year: int) -> bool:
        first, *_ = said = story_rows.entries_of_acts(self._file, [group.told[0][0].act])
        shifts = story_rows.shifts_within(self._file, Span(first.id, said[-1].id))
        turned_to = (each.after for *_, each in shifts if (each.owner, each.field) == (COMPANY, "year"))
        return max(turned_to, default=0) != year

    def of_one_act(self, said: Sequence[StoryEntry]) -> Passage:
        first = said[0]
        return Passage(
            SORTS[first.kind],
            first.year,
            first.headline,
            tuple(tales_of(said)),
            (Span(first.id, said[-1].id),),
            heroes=tuple(first.heroes.split()),
            act=first.act,
            secret=bool(first.secret),
            can_be_changed=self._can_be_changed(first),
            is_amended=first.act in self._amended,
            played=_day_of(first.time),
        )

    @cached_property
    def _amendable(self) -> set[str]:
        return amendable_kinds(self._game)

    def _can_be_changed(self, entry: StoryEntry) -> bool:
        if entry.kind in JOURNAL_KINDS:
            return not entry.carried or bool(self._chronicle.ticket_of(entry.act))
        return not entry.carried and entry.kind in self._amendable

    def _of_a_phase(self, blank: Passage, group: Group, number: int, *, has_ended: bool) -> Passage:
        record = self._chronicle.phase(number)
        headline = phase_headline(self._game, record, has_ended=has_ended) if record else group.opening.text
        news = news_of(self._game, group)
        breaks = tuple(accumulate(map(len, news[:-1])))
        return blank._replace(headline=headline, tales=tuple(chain(*news)), breaks=breaks)

    def _of_a_scene(self, blank: Passage, group: Group) -> Passage | None:
        said = group.ending[0] if group.ending else group.opening
        if said.secret and self._readers.are_players:
            return None
        shifts = (each for span in group.spans for each in story_rows.shifts_within(self._file, span))
        standing = (
            shift for step, act, shift in shifts if self._counts(step, act) and self._readers.may_know_of(shift.owner)
        )
        wounds = (tale for wound in group.told[1:] for tale in tales_of(wound))
        tales = (said.tale if said.headline else "", *wounds, *tolls_of(self._game, standing))
        headline = said.headline or (said.tale or said.text).removesuffix(".")
        return blank._replace(headline=headline, tales=tuple(filter(None, tales)), secret=bool(said.secret))

    def _counts(self, step: int, act: int) -> bool:
        """Whether it goes into a scene's tolls. A step and its revert cancel out."""
        return not (self._taken_back.covers(step, act) or step in self._taken_back.steps.values())

    def step(self, said: Sequence[StoryEntry]) -> Step:
        first = said[0]
        is_reverted = self._taken_back.covers(first.step, first.act)
        return Step(
            first.step,
            first.act,
            tuple(entry.text for entry in said),
            secret=all(entry.secret for entry in said),
            is_reverted=is_reverted,
            is_amended=first.act in self._amended,
            can_be_amended=not is_reverted and first.kind not in JOURNAL_KINDS and self._can_be_changed(first),
        )
