"""Reading a campaign's past."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET

from tor_desktop.campaign.hindsight import is_hidden
from tor_desktop.campaign.past import Past
from tor_desktop.rules.company.calendar import DATE
from tor_desktop.rules.company.members import SetStatus
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.holdings.upkeep import RollHoldings
from tor_desktop.rules.phases.quiet_years import SkipYears
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Campaign, Hero, Phase, table_of
from tor_desktop.store import hero_history, history
from tor_desktop.store.changes import Change, read_changes
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.hero_history import OwnEntry

AnyEntry = TypeVar("AnyEntry", history.ChronicleEntry, history.NotableEntry, OwnEntry)
# Kinds of sentence that are news of their hero, even in an action that is for everyone.
_OWN_NEWS = frozenset(action.order_name() for action in (RollHoldings, SkipYears, SetStatus))


class TakenBack(NamedTuple):
    """What is still in the chronicle, but no longer stands."""

    # For each step that has been reverted, the step that did it.
    steps: dict[int, int]
    # The acts that a player has withdrawn.
    acts: set[int]

    def covers(self, step: int, act: int) -> bool:
        return step in self.steps or act in self.acts


class Annal(NamedTuple):
    year: int
    text: str
    heroes: tuple[str, ...]
    secret: bool


def _is_of_the_removed(entry: history.NotableEntry, removals: dict[str, int]) -> bool:
    heroes = entry.heroes.split()
    return bool(heroes) and all(entry.act <= removals.get(hero, 0) for hero in heroes)


class Chronicle:
    def __init__(self, file: CampaignFile, present: Callable[[], Campaign[Any, Any]]) -> None:
        self._file = file
        self._present = present

    def _as_secret_now(self, entries: Iterable[AnyEntry]) -> list[AnyEntry]:
        company = self._present().company
        return [
            entry._replace(secret=True) if is_hidden(company, entry.step, entry.kind, entry.topics.split()) else entry
            for entry in entries
        ]

    def entries(
        self, *, hero: str = "", year: int = 0, words: str = "", limit: int | None = None
    ) -> list[history.ChronicleEntry]:
        with self._file.transaction(writing=False):
            return self._as_secret_now(history.entries(self._file, hero=hero, year=year, words=words, limit=limit))

    def entries_about(self, hero: str, landmarks: Collection[str]) -> list[OwnEntry]:
        with self._file.transaction(writing=False):
            return self._as_secret_now(hero_history.entries_about(self._file, hero, landmarks))

    def latest_about(self, hero: str, acts: int) -> list[OwnEntry]:
        with self._file.transaction(writing=False):
            return self._as_secret_now(hero_history.latest_about(self._file, hero, acts))

    def receipts_for(self, hero: str) -> list[str]:
        """The tickets of the hero's orders that have been applied or declined. One that was withdrawn has none."""
        with self._file.transaction(writing=False):
            withdrawn = self.taken_back().acts
            return [each.ticket for each in hero_history.receipts(self._file, hero) if each.act not in withdrawn]

    def is_carried(self, step: int) -> bool:
        """Whether it came with a player's copy."""
        with self._file.transaction(writing=False):
            return hero_history.is_carried(self._file, step)

    def annals(self, last_year: int) -> list[Annal]:
        """Each notable sentence of what still stands."""
        with self._file.transaction(writing=False):
            taken_back = self.taken_back()
            removals = history.removals(self._file)
            notable = self._as_secret_now(history.notable_entries(self._file, last_year))
        in_force = (entry for entry in notable if not taken_back.covers(entry.step, entry.act))
        told = []
        for _, (first, *rest) in groupby(in_force, lambda entry: entry.act):
            # What a phase does to everyone is not told again hero by hero.
            is_for_all = first.in_a_phase and not first.heroes
            told += [first, *(each for each in rest if each.kind in _OWN_NEWS or not (is_for_all and each.heroes))]
        told = [each for each in told if each.kind != DATE and not _is_of_the_removed(each, removals)]
        return [Annal(each.year, each.text, tuple(each.heroes.split()), each.secret) for each in told]

    def entries_of(self, step: int) -> list[history.ChronicleEntry]:
        with self._file.transaction(writing=False):
            entries = self._as_secret_now(history.entries(self._file, step=step))
        if not entries:
            raise Refusal(f"The chronicle has no step {step}.")
        return entries

    def topics_of(self, act: history.StoredAct) -> tuple[str, ...]:
        with self._file.transaction(writing=False):
            return history.topics_of(self._file, act.id)

    def public_sentences(self, step: int) -> list[str]:
        """For a forum."""
        entries = self.entries_of(step)
        if all(entry.secret for entry in entries):
            raise Refusal("That step is a secret of the Loremaster's, so it is not copied for players.")
        return [entry.text for entry in entries if not entry.secret]

    def years(self) -> list[int]:
        with self._file.transaction(writing=False):
            return history.years(self._file)

    def phases(self) -> list[Phase]:
        with self._file.transaction(writing=False):
            return [msgspec.json.decode(text, type=Phase) for text in self._file.documents("phases")]

    def acts(self, *, from_step: int = 0, source: str = "", about: str = "") -> list[history.StoredAct]:
        with self._file.transaction(writing=False):
            return history.acts(self._file, from_step=from_step, source=source, about=about)

    def changes(self) -> list[list[Change]]:
        """Of each act, oldest first."""
        return [read_changes(act.changes) for act in self.acts()]

    def shifts_in(self, field: str) -> list[tuple[history.ChronicleEntry, history.Shift]]:
        with self._file.transaction(writing=False):
            found = history.shifts_in(self._file, field)
        entries = self._as_secret_now(entry for entry, _ in found)
        return [(entry, shift) for entry, (_, shift) in zip(entries, found, strict=True)]

    def used_tickets(self, tickets: Collection[str]) -> set[str]:
        """An order that the Loremaster reverted has been used. One that its player withdrew has not."""
        with self._file.transaction(writing=False):
            withdrawn = self.taken_back().acts
            return {ticket for ticket, act in history.tickets_among(self._file, tickets) if act not in withdrawn}

    def taken_back(self) -> TakenBack:
        with self._file.transaction(writing=False):
            takings = history.takings_back(self._file)
        found = TakenBack({}, set())
        # The newest comes first, since a revert that was itself reverted no longer counts.
        for taking in takings:
            if taking.step in found.steps:
                continue
            if taking.reverts:
                found.steps[taking.reverts] = taking.step
            if taking.withdraws:
                found.acts.add(taking.withdraws)
        return found

    def last_word_on(self, step: int) -> int:
        """For a revert, the latest of all that go back to the same first step. For any other step, itself."""
        with self._file.transaction(writing=False):
            takings = history.takings_back(self._file)
        roots: dict[int, int] = {}
        for taking in reversed(takings):
            if taking.reverts:
                roots[taking.step] = roots.get(taking.reverts, taking.reverts)
        return max((each for each, root in roots.items() if root == roots.get(step)), default=step)

    def reverted_by(self, step: int) -> list[int]:
        """The step that it reverted, the one which that reverted in turn, and so on back to the first."""
        with self._file.transaction(writing=False):
            takings = history.takings_back(self._file)
        targets = {taking.step: taking.reverts for taking in reversed(takings) if taking.reverts}
        chain = []
        while step in targets:
            step = targets[step]
            chain.append(step)
        return chain

    def rewind(self, *, from_step: int = 0, about: str = "") -> tuple[Past, list[history.StoredAct]]:
        """The present, and the acts by which to wind it back, newest first."""
        with self._file.transaction(writing=False):
            return Past(self._file), history.acts(self._file, from_step=from_step, about=about)[::-1]

    def earlier_versions(self, hero: Hero) -> Iterator[Any]:
        """The newest first."""
        past, acts = self.rewind(about=hero.id)
        place = (table_of(hero), hero.id)
        for act in acts:
            past.wind_back([change for change in read_changes(act.changes) if change.place == place])
            if (earlier := past.record(place)) is not UNSET:
                yield earlier

    def as_it_was(self, year: int) -> BaseGame:
        """The campaign as that year left it."""
        with self._file.transaction(writing=False):
            if (later := history.first_step_after(self._file, year)) is None:
                is_a_copy = self._present().company.copy is not None
                lack = "A player's copy has no sheet" if is_a_copy else "The chronicle has nothing"
                raise Refusal(f"{lack} from {year} or before.")
            past, acts = self.rewind(from_step=later)
            for act in acts:
                past.wind_back(read_changes(act.changes))
            return past.game()
