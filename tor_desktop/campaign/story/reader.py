"""The story of a campaign, read from its file."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import groupby

from typing_extensions import override

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.retelling import JOURNAL_WORDS
from tor_desktop.campaign.story.kinds import JOURNAL_KINDS
from tor_desktop.campaign.story.ledgers import ledger_of
from tor_desktop.campaign.story.passages import PassageReader
from tor_desktop.campaign.story.readers import THE_LOREMASTER, Readers
from tor_desktop.campaign.story.recaps import kept_recap
from tor_desktop.rules.accounts import Ledger
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Phase
from tor_desktop.rules.story import Passage, Recap, Step, Story
from tor_desktop.store import story_rows
from tor_desktop.store.file import CampaignFile


class ChronicleStory(Story):
    """It is of one version of the campaign, as its game is."""

    def __init__(self, chronicle: Chronicle, game: BaseGame, readers: Readers = THE_LOREMASTER) -> None:
        self._chronicle = chronicle
        self._game = game
        self._readers = readers
        self._read: PassageReader | None = None
        self._passages: dict[int, list[Passage]] = {}

    @contextmanager
    def _reading(self) -> Iterator[tuple[CampaignFile, PassageReader]]:
        with self._chronicle.reading() as file:
            self._read = self._read or PassageReader(self._chronicle, file, self._game, self._readers)
            yield file, self._read

    @override
    def years(self) -> list[int]:
        with self._reading() as (file, reading):
            return story_rows.years(file, reading.in_sight)

    @override
    def passages(self, year: int) -> list[Passage]:
        if year not in self._passages:
            with self._reading() as (_, reading):
                self._passages[year] = reading.passages(year)
        return self._passages[year]

    @override
    def journal(self, names: Collection[str], hero: str = "") -> list[Passage]:
        with self._reading() as (file, reading):
            found = story_rows.entries_naming(file, JOURNAL_WORDS, names, hero, reading.in_sight)
            rewritten = {each.act: each.amends for each in self._chronicle.amendments()}
            acts = sorted({rewritten.get(each.act, each.act) for each in found})
            written = (each for each in story_rows.entries_of_acts(file, acts) if each.kind in JOURNAL_KINDS)
            return [reading.of_one_act([entry]) for entry in reading.standing(list(written))]

    @override
    def recap(self, session: int) -> Recap:
        with self._reading() as (_, reading):
            return kept_recap(self._chronicle, self._game, session, reading.session_ends)

    @override
    def years_of_adventures(self) -> dict[int, int]:
        with self._reading() as (_, reading):
            return {number: entry.year for number, entry in reading.phase_beginnings.items()}

    @override
    def acts_of(self, passage: Passage, hero: str, most: int) -> list[int]:
        if passage.act:
            return [passage.act]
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
        with self._reading() as (file, reading):
            gains = story_rows.changes_by_year(file, heroes, field, reading.in_sight)
        by_hero = {key: Counter[int]() for key in heroes}
        for key, year, gain in gains:
            # A later year than the present was typed by mistake.
            by_hero[key][min(year, self._game.company.year)] += gain
        return {key: _at_each_years_end(self._game, getattr(heroes[key], field), each) for key, each in by_hero.items()}

    @override
    def as_amended(self, phase: Phase) -> Phase:
        return phase if phase.is_open else self._chronicle.as_amended([phase])[0]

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
