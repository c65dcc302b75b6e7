"""The story of a campaign, read from its file."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from itertools import groupby

from typing_extensions import override

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.retelling import REWRITING
from tor_desktop.campaign.story.grouping import Group, grouped
from tor_desktop.campaign.story.kinds import BEGINNINGS, ENDINGS, IMPORTING, SINGLE_ACTS, SORTS, kinds_of
from tor_desktop.campaign.story.ledgers import amendable_kinds, ledger_of
from tor_desktop.campaign.story.readers import THE_LOREMASTER, Readers
from tor_desktop.campaign.story.telling import news_of, phase_headline, tales_of, tolls_of
from tor_desktop.rules.accounts import Ledger
from tor_desktop.rules.company.titles import WriteRecap, recap_topic
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.story import Passage, Sort, Span, Step, Story
from tor_desktop.rules.words import listed
from tor_desktop.store import history, story_rows
from tor_desktop.store.changes import read_changes
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.story_rows import StoryEntry

_JOURNAL = kinds_of(Sort.JOURNAL, SINGLE_ACTS)
_SCENES = (Sort.FIGHT, Sort.MEETING, Sort.ENDEAVOUR, Sort.JOURNEY)


def _day_of(time: str) -> str:
    day = datetime.fromisoformat(time).astimezone()
    return f"{day.day} {day:%B} {day.year}"


def _outside_any_adventure(passages: list[Passage]) -> list[Passage]:
    """The last of them is a quiet year, which has no adventure unless something was played before it."""
    is_quiet = all(each.sort in (Sort.QUIET_YEAR, Sort.JOURNAL, Sort.SMALL_STEPS) for each in passages)
    cut = 0 if is_quiet else -1
    return [*passages[:cut], *(each._replace(adventure=0) for each in passages[cut:])]


class _Reading:
    """Of one moment of the file."""

    def __init__(self, chronicle: Chronicle, file: CampaignFile, game: BaseGame, readers: Readers) -> None:
        self._chronicle = chronicle
        self._file = file
        self._game = game
        self._readers = readers
        self.in_sight = story_rows.entries_in_sight(file)
        self._taken_back = chronicle.taken_back()
        self._amended = {each.amends for each in chronicle.amendments() if not each.is_of_words}
        self._removals = history.removals(file)

    def _stands(self, entry: StoryEntry) -> bool:
        """A passage that is not told still has to begin and end."""
        if entry.kind in BEGINNINGS or entry.kind in ENDINGS:
            return True
        heroes = entry.heroes.split()
        is_of_the_removed = bool(heroes) and all(entry.act <= self._removals.get(hero, 0) for hero in heroes)
        is_struck_out = entry.kind in _JOURNAL and not entry.tale
        if entry.kind == IMPORTING and not self._brings_a_hero(entry):
            return False
        is_gone = is_of_the_removed or is_struck_out or self._taken_back.covers(entry.step, entry.act)
        return self._readers.may_read(entry) and not is_gone

    def _brings_a_hero(self, entry: StoryEntry) -> bool:
        """A file may only update one who is here."""
        acts = (each for each in history.acts(self._file, step=entry.step) if each.id == entry.act)
        return any(each.table == "heroes" and not each.path for act in acts for each in read_changes(act.changes))

    def standing(self, entries: Sequence[StoryEntry]) -> list[StoryEntry]:
        return list(filter(self._stands, self._chronicle.as_told_now(entries)))

    def phase_beginnings(self) -> dict[int, StoryEntry]:
        """By the phase's number. They are counted back from the latest, since a copy lacks the first few."""
        found = story_rows.firsts_of_kinds(self._file, kinds_of(Sort.PHASE, BEGINNINGS), self.in_sight)
        return dict(enumerate(found, parts.phases_begun(self._game) - len(found) + 1))

    def session_ends(self) -> dict[int, int]:
        """By the entry that tells of each, in their order: the session's number."""
        numbers = story_rows.values_after(self._file, COMPANY, "sittings", self.in_sight)
        ends = story_rows.firsts_of_kinds(self._file, kinds_of(Sort.SESSION_END, SINGLE_ACTS), self.in_sight)
        standing = (each for each in ends if not self._taken_back.covers(each.step, each.act))
        return {each.id: numbers[each.id] for each in standing if each.id in numbers}

    def passages(self, year: int) -> list[Passage]:
        if not (span := story_rows.span_of_year(self._file, year, self.in_sight)):
            return []
        landmarks = self.standing(story_rows.entries_of_kinds(self._file, SORTS, span))
        groups = grouped((each for each in landmarks if each.year == year), span)
        phases = {entry.id: number for number, entry in self.phase_beginnings().items()}
        ends = self.session_ends()
        ends_in_order = sorted(ends)
        adventure = next((number for entry, number in phases.items() if entry >= span.first), None)
        adventure = adventure or parts.phases_begun(self._game) + 1
        passages = []
        for group in groups:
            later_ends = ends_in_order[bisect_left(ends_in_order, group.spans[-1].first) :]
            session = ends[later_ends[0]] if later_ends else self._game.company.sittings + 1
            phase = phases.get(group.spans[0].first, 0)
            if passage := self._passage(group, year, phase):
                passages.append(passage._replace(session=session, adventure=adventure))
            if passage and passage.sort is Sort.QUIET_YEAR:
                passages = _outside_any_adventure(passages)
            if phase and phase <= parts.phases_ended(self._game):
                adventure = phase + 1
        return passages

    def _passage(self, group: Group, year: int, phase: int) -> Passage | None:
        """None if there is nothing to tell of it."""
        blank = Passage(group.sort, year, "", (), tuple(group.spans))
        if group.sort is Sort.SMALL_STEPS:
            return blank
        if group.sort is Sort.PHASE:
            return self._of_a_phase(blank, group, phase)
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
        return not entry.carried and (entry.kind in _JOURNAL or entry.kind in self._amendable)

    def _of_a_phase(self, blank: Passage, group: Group, number: int) -> Passage:
        record = self._chronicle.phase(number)
        headline = phase_headline(self._game, record) if record else group.told[0][0].text
        return blank._replace(headline=headline, tales=tuple(news_of(group)))

    def _of_a_scene(self, blank: Passage, group: Group) -> Passage | None:
        said = (group.ending or group.told[0])[0]
        if said.secret and self._readers.are_players:
            return None
        shifts = (each for span in group.spans for each in story_rows.shifts_within(self._file, span))
        standing = (
            shift for step, act, shift in shifts if self._counts(step, act) and self._readers.may_know_of(shift.owner)
        )
        tales = (said.tale if said.headline else "", *tolls_of(self._game, standing))
        headline = said.headline or (said.tale or said.text).removesuffix(".")
        return blank._replace(headline=headline, tales=tuple(filter(None, tales)), secret=bool(said.secret))

    def _counts(self, step: int, act: int) -> bool:
        """A step and its revert cancel out."""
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
            can_be_amended=not is_reverted and first.kind not in _JOURNAL and self._can_be_changed(first),
        )


class ChronicleStory(Story):
    """It is of one version of the campaign, as its game is."""

    def __init__(self, chronicle: Chronicle, game: BaseGame, readers: Readers = THE_LOREMASTER) -> None:
        self._chronicle = chronicle
        self._game = game
        self._readers = readers
        self._passages: dict[int, list[Passage]] = {}

    @contextmanager
    def _reading(self) -> Iterator[tuple[CampaignFile, _Reading]]:
        with self._chronicle.reading() as file:
            yield file, _Reading(self._chronicle, file, self._game, self._readers)

    @override
    def years(self) -> list[int]:
        with self._chronicle.reading() as file:
            return story_rows.years(file, story_rows.entries_in_sight(file))

    @override
    def passages(self, year: int) -> list[Passage]:
        if year not in self._passages:
            with self._reading() as (_, reading):
                self._passages[year] = reading.passages(year)
        return self._passages[year]

    @override
    def journal(self, names: Collection[str], hero: str = "") -> list[Passage]:
        with self._reading() as (file, reading):
            found = story_rows.entries_naming(file, [*_JOURNAL, REWRITING], names, hero, reading.in_sight)
            rewritten = {each.act: each.amends for each in self._chronicle.amendments()}
            acts = sorted({rewritten.get(each.act, each.act) for each in found})
            written = (each for each in story_rows.entries_of_acts(file, acts) if each.kind in _JOURNAL)
            return [reading.of_one_act([entry]) for entry in reading.standing(list(written))]

    @override
    def recap(self, session: int) -> str:
        with self._chronicle.reading() as file:
            within = story_rows.entries_in_sight(file)
            kept = story_rows.last_of_topic(file, WriteRecap.order_name(), recap_topic(session), within)
        return kept.tale if kept else ""

    @override
    def years_of_adventures(self) -> dict[int, int]:
        with self._reading() as (_, reading):
            return {number: entry.year for number, entry in reading.phase_beginnings().items()}

    @override
    def acts_of(self, passage: Passage, hero: str, most: int) -> list[int]:
        acts: dict[int, None] = {}
        with self._chronicle.reading() as file:
            for span in reversed(passage.spans):
                if len(acts) < most:
                    acts |= dict.fromkeys(story_rows.latest_acts(file, passage.year, span, hero, most))
        return list(acts)[:most]

    @override
    def steps(self, acts: Collection[int]) -> list[Step]:
        with self._reading() as (_, reading):
            entries = self._chronicle.story_entries_of(acts)
            return [reading.step(list(said)) for _, said in groupby(entries, lambda entry: entry.act)]

    @override
    def over_the_years(self, field: str) -> dict[str, dict[int, int]]:
        heroes = self._game.state.heroes
        with self._chronicle.reading() as file:
            within = story_rows.entries_in_sight(file)
            gains = story_rows.changes_by_year(file, heroes, field, within)
        by_hero: dict[str, dict[int, int]] = {key: {} for key in heroes}
        for key, year, gain in gains:
            by_hero[key][year] = gain
        return {key: _at_each_years_end(self._game, getattr(heroes[key], field), each) for key, each in by_hero.items()}

    @override
    def ledger(self, owner: str) -> Ledger:
        return ledger_of(self._chronicle, self._game, owner, self._readers)


def _at_each_years_end(game: BaseGame, now: int, gains: dict[int, int]) -> dict[int, int]:
    """Worked back from the present, as far as the first year in which it changed."""
    this_year = game.company.year
    amounts = {}
    for year in sorted({this_year, *gains, *(each - 1 for each in gains if each > min(gains))}, reverse=True):
        amounts[year] = now
        now -= gains.get(year, 0)
    return dict(reversed(amounts.items()))
