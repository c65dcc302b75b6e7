"""Reading a campaign's past."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET

from tor_desktop.campaign.amend.reports import Recounting, as_recounted
from tor_desktop.campaign.amend.stored import StoredAmendment
from tor_desktop.campaign.hindsight import is_hidden
from tor_desktop.campaign.past import Past
from tor_desktop.campaign.retelling import (
    JOURNAL_WORDS,
    REWRITING,
    STORY_TELLING,
    Retelling,
    Told,
    as_retold,
    rolls_told_of,
    without_replaced_rolls,
)
from tor_desktop.campaign.revert.reports import StoredTakingBack, without_what_was_taken_back
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.game import BaseGame, Line
from tor_desktop.rules.holdings.upkeep import ROLL_TOPIC, HoldingUpkeep
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, Campaign, Hero, Phase, table_of
from tor_desktop.store import hero_history, history, story_rows
from tor_desktop.store.changes import Change, read_changes
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.hero_history import OwnEntry
from tor_desktop.store.story_rows import StoryEntry

AnyEntry = TypeVar("AnyEntry", history.ChronicleEntry, OwnEntry, StoryEntry)


class TakenBack(NamedTuple):
    """What is still in the chronicle, but no longer stands."""

    # For each step that has been reverted, the step that did it.
    steps: dict[int, int]
    # The same for each act that a player has withdrawn.
    acts: dict[int, int]

    def covers(self, step: int, act: int) -> bool:
        return step in self.steps or act in self.acts

    def by(self, step: int, act: int) -> int:
        """The step that took it back, or 0."""
        return self.steps.get(step) or self.acts.get(act, 0)


class Chronicle:
    def __init__(self, file: CampaignFile, present: Callable[[], Campaign[Any, Any]]) -> None:
        self._file = file
        self._present = present

    @property
    def edition(self) -> str:
        return str(self._present().company.rules)

    @contextmanager
    def reading(self) -> Iterator[CampaignFile]:
        """All that is read within it is of one moment."""
        with self._file.looking_back():
            yield self._file

    def as_secret_now(self, entries: Iterable[AnyEntry], outdated: Container[int] = ()) -> list[AnyEntry]:
        """What the `outdated` acts said is kept from players too."""
        company = self._present().company
        return [
            entry._replace(secret=True) if entry.act in outdated or is_hidden(company, entry.topics.split()) else entry
            for entry in entries
        ]

    def _as_said(self, entries: Sequence[history.ChronicleEntry]) -> list[history.ChronicleEntry]:
        """Of a journal entry, players get only the latest words."""
        rewritings = [each for each in self.amendments() if each.is_of_words]
        latest = {each.amends: each.act for each in rewritings}
        outdated = {act for each in rewritings for act in (each.amends, each.act)} - set(latest.values())
        if written := {entry.act for entry in entries if entry.kind == WriteJournal.order_name()}:
            outdated |= written & self.taken_back().acts.keys()
        return self.as_secret_now(entries, outdated)

    def as_told_now(self, entries: Sequence[Told]) -> list[Told]:
        """With each act as it has been put right. A journal entry's new words stand in the place of its old."""
        acts = {entry.act for entry in entries}
        latest = {each.amends: each for each in self.amendments() if each.amends in acts}
        retellings = {act: self._retelling(amendment) for act, amendment in latest.items()}
        untold = self.untold() if any(each.kind == STORY_TELLING for each in entries) else ()
        told = (each for each in entries if each.kind != REWRITING and each.act not in untold)
        last_rolls = self._last_rolls() if any(ROLL_TOPIC in each.topics for each in entries) else {}
        return self.as_secret_now(without_replaced_rolls(as_retold(told, retellings), last_rolls))

    def _last_rolls(self) -> dict[str, int]:
        """By topic: the last act that stands of those which rolled for one holding alone, as any second roll does."""
        with self.reading() as file:
            covers = self.taken_back().covers
            rolls = story_rows.entries_of_kinds(file, [HoldingUpkeep.order_name()], history.entries_in_sight(file))
        return {topic: each.act for each in rolls if not covers(each.step, each.act) for topic in rolls_told_of(each)}

    def untold(self) -> set[int]:
        """The acts that wrote the story of a holding's year, whose roll has since been amended to another result."""
        return {act for each in self.amendments_of_figures() for act in self.stored(each).untold}

    def _retelling(self, amendment: history.Amendment) -> Retelling:
        if not amendment.is_of_words:
            return Retelling(self.stored(amendment).retelling, is_a_rewriting=False)
        with self.reading() as file:
            said, *_ = story_rows.entries_of_acts(file, [amendment.act])
        line = Line(text=said.text, year=said.year, secret=bool(said.secret), headline=said.headline, tale=said.tale)
        return Retelling([line], is_a_rewriting=True)

    def amendments(self) -> list[history.Amendment]:
        """Those that stand, of acts that stand. The oldest comes first."""
        with self.reading() as file:
            if not (found := history.amendments(file, REWRITING)):
                return []
            covers = self.taken_back().covers
        return [each for each in found if not (covers(each.step, each.act) or covers(each.amended_step, each.amends))]

    def rewritings(self) -> list[history.Amendment]:
        """Of journal entries: those that stand, even if the entry does not. The oldest comes first."""
        with self.reading() as file:
            covers = self.taken_back().covers
            found = history.amendments(file, REWRITING)
        return [each for each in found if each.is_of_words and not covers(each.step, each.act)]

    def amendments_of_figures(self) -> list[history.Amendment]:
        """Without the rewritings of journal entries."""
        return [each for each in self.amendments() if not each.is_of_words]

    def stored(self, amendment: history.Amendment) -> StoredAmendment:
        return msgspec.json.decode(self.order_of(amendment.act), type=StoredAmendment)

    def was_ever_amended(self, step: int) -> bool:
        with self.reading() as file:
            return any(each.amended_step == step for each in history.amendments(file, REWRITING))

    def order_of(self, act: int) -> str:
        with self.reading() as file:
            return history.order_of(file, act)

    def ticket_of(self, act: int) -> str:
        """Of what came with a copy, only the player's own journal entries have one."""
        return str(msgspec.json.decode(self.order_of(act)).get("ticket", ""))

    def latest_order_of(self, act: int) -> str:
        """That of its latest amendment, if it has any."""
        return self.order_of(max((each.act for each in self.amendments() if each.amends == act), default=act))

    def step_of(self, act: int) -> int:
        with self.reading() as file:
            if not (step := history.step_of(file, act)):
                raise Refusal("That step has been undone.", Kind.WRONG_TIME)
        return step

    def act(self, act: int) -> history.StoredAct:
        (found,) = (each for each in self.acts(step=self.step_of(act)) if each.id == act)
        return found

    def story_entries_of(self, acts: Collection[int]) -> list[StoryEntry]:
        """As they were said."""
        with self.reading() as file:
            return self.as_secret_now(story_rows.entries_of_acts(file, acts))

    def entries(
        self, *, hero: str = "", year: int = 0, words: str = "", limit: int | None = None
    ) -> list[history.ChronicleEntry]:
        with self.reading():
            return self._as_said(history.entries(self._file, hero=hero, year=year, words=words, limit=limit))

    def entries_about(self, hero: str, landmarks: Collection[str]) -> list[OwnEntry]:
        with self.reading():
            return self.as_told_now(hero_history.entries_about(self._file, hero, landmarks))

    def career_entries(
        self, hero: str, landmarks: Collection[str], kinds: Collection[str], figures: Collection[str]
    ) -> list[OwnEntry]:
        with self.reading() as file:
            return self.as_told_now(hero_history.career_entries(file, hero, landmarks, kinds, figures))

    def latest_about(self, hero: str, acts: int) -> list[OwnEntry]:
        with self.reading():
            entries = hero_history.latest_about(self._file, hero, acts)
            # This is read after every click, and only the journal's own words can have changed.
            has_journal = any(each.kind in JOURNAL_WORDS for each in entries)
            return self.as_told_now(entries) if has_journal else self.as_secret_now(entries)

    def receipts_for(self, hero: str) -> list[str]:
        """The tickets of the hero's orders that have been applied or declined. One that was withdrawn has none."""
        with self.reading():
            withdrawn = self.taken_back().acts
            return [each.ticket for each in hero_history.receipts(self._file, hero) if each.act not in withdrawn]

    def receipts_in_full(self, hero: str) -> list[hero_history.Receipt]:
        """With those that were withdrawn. The oldest comes first."""
        with self.reading() as file:
            return hero_history.receipts(file, hero)

    def is_carried(self, step: int) -> bool:
        """Whether it came with a player's copy."""
        with self.reading():
            return hero_history.is_carried(self._file, step)

    def entries_of(self, step: int) -> list[history.ChronicleEntry]:
        with self.reading():
            entries = self._as_said(history.entries(self._file, step=step))
        if not entries:
            raise Refusal(f"The chronicle has no step {step}.")
        return entries

    def topics_of(self, act: history.StoredAct) -> tuple[str, ...]:
        with self.reading():
            return history.topics_of(self._file, act.id)

    def public_sentences(self, step: int) -> list[str]:
        """For a forum."""
        entries = self.entries_of(step)
        if all(entry.secret for entry in entries):
            raise Refusal("That step is a secret of the Loremaster's, so it is not copied for players.")
        return [entry.text for entry in entries if not entry.secret]

    def as_amended(self, phases: Iterable[Phase]) -> list[Phase]:
        """With the figures of those that are over as they have since been put right, by amendments and by reverts."""
        by_phase: dict[str, list[Recounting]] = {}
        with self.reading():
            for amendment in self.amendments_of_figures():
                said, *_ = self.story_entries_of([amendment.act])
                for part in self.stored(amendment).parts:
                    by_phase.setdefault(part.phase, []).append((part, said))
            takings = list(self._taken_from_past_phases())
        recounted = (as_recounted(each, by_phase[each.id]) if each.id in by_phase else each for each in phases)
        return [without_what_was_taken_back(each, takings) for each in recounted]

    def _taken_from_past_phases(self) -> Iterator[list[Change]]:
        """By each revert or withdrawal that stands, oldest first."""
        covers = self.taken_back().covers
        amending = {each.step for each in self.amendments_of_figures()}
        for taking in sorted(history.takings_back(self._file), key=lambda each: each.act):
            if not covers(taking.step, taking.act):
                changes = msgspec.json.decode(self.order_of(taking.act), type=StoredTakingBack).of_past_phases
                # An amendment has recounted the heroes' parts without the steps that made way for it.
                yield [each for each in changes if not (taking.step in amending and each.path[0] == "parts")]

    def phases(self) -> list[Phase]:
        with self.reading():
            return self.as_amended(self.phases_as_written())

    def phases_as_written(self) -> list[Phase]:
        with self.reading():
            return [msgspec.json.decode(text, type=Phase) for text in self._file.documents("phases")]

    def phase(self, number: int) -> Phase | None:
        """As it was written."""
        with self.reading():
            found = self._file.documents("phases", number=number)
        return next((msgspec.json.decode(text, type=Phase) for text in found), None)

    def acts(self, *, from_step: int = 0, step: int = 0, source: str = "", about: str = "") -> list[history.StoredAct]:
        with self.reading():
            return history.acts(self._file, from_step=from_step, step=step, source=source, about=about)

    def changes(self) -> list[list[Change]]:
        """Of each act, oldest first."""
        return [read_changes(act.changes) for act in self.acts()]

    def used_tickets(self, tickets: Collection[str]) -> set[str]:
        """An order that the Loremaster reverted has been used. One that its player withdrew has not."""
        with self.reading():
            withdrawn = self.taken_back().acts
            return {ticket for ticket, act in history.tickets_among(self._file, tickets) if act not in withdrawn}

    def acts_with(self, tickets: Collection[str]) -> list[history.StoredAct]:
        """Those that have one of the tickets."""
        with self.reading() as file:
            return [self.act(act) for _, act in history.tickets_among(file, tickets)]

    def taken_back(self) -> TakenBack:
        with self.reading():
            takings = history.takings_back(self._file)
        found = TakenBack({}, {})
        # The newest comes first, since a revert that was itself reverted no longer counts.
        for taking in takings:
            if taking.step in found.steps:
                continue
            if taking.reverts:
                found.steps[taking.reverts] = taking.step
            if taking.withdraws:
                found.acts[taking.withdraws] = taking.step
        return found

    def last_word_on(self, step: int) -> int:
        """For a revert, the latest of all that go back to the same first step. For any other step, itself."""
        with self.reading():
            takings = history.takings_back(self._file)
        # One step may revert several.
        roots: dict[int, set[int]] = {}
        for taking in reversed(takings):
            if taking.reverts:
                roots.setdefault(taking.step, set()).update(roots.get(taking.reverts, {taking.reverts}))
        return max((each for each, firsts in roots.items() if firsts & roots.get(step, set())), default=step)

    def reverted_by(self, step: int) -> list[int]:
        """The step that it reverted, the one which that reverted in turn, and so on back to the first."""
        with self.reading():
            takings = history.takings_back(self._file)
        targets = {taking.step: taking.reverts for taking in reversed(takings) if taking.reverts}
        chain = []
        while step in targets:
            step = targets[step]
            chain.append(step)
        return chain

    def rewind(self, *, from_step: int = 0, about: str = "") -> tuple[Past, list[history.StoredAct]]:
        """The present, and the acts by which to wind it back, newest first."""
        with self.reading():
            return Past(self._file), history.acts(self._file, from_step=from_step, about=about)[::-1]

    def earlier_versions(self, hero: Hero) -> Iterator[Any]:
        """The newest first."""
        past, acts = self.rewind(about=hero.id)
        place = (table_of(hero), hero.id)
        for act in acts:
            past.wind_back([change for change in read_changes(act.changes) if change.place == place])
            if (earlier := past.record(place)) is not UNSET:
                yield earlier

    def secret_topics_at(self, step: int) -> list[str]:
        """As that step found them."""
        past, acts = self.rewind(from_step=step, about=COMPANY)
        for act in acts:
            past.wind_back([change for change in read_changes(act.changes) if change.table == COMPANY])
        return list(past.value((COMPANY, COMPANY), "secret_topics"))

    def as_it_was(self, year: int) -> BaseGame:
        """The campaign as that year left it."""
        with self.reading():
            if (later := history.first_step_after(self._file, year)) is None:
                is_a_copy = self._present().company.copy is not None
                lack = "A player's copy has no sheet" if is_a_copy else "The chronicle has nothing"
                raise Refusal(f"{lack} from {year} or before.")
            past, acts = self.rewind(from_step=later)
            for act in acts:
                past.wind_back(read_changes(act.changes))
            return past.game()
