"""A fillable worksheet that has come back, as its player's orders. Each stands or falls by itself."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import Delivery, play
from tor_desktop.campaign.revert.actions import Decline
from tor_desktop.campaign.revert.plan import is_foundation, withdrawal_of
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.incoming_orders import Plan, Reviewed
from tor_desktop.exchange.order_marks import marks_of, marks_of_the_terms
from tor_desktop.exchange.orders_file import Terms, terms_of
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.since_printing import SHEET_SOURCE, acts_since, moved_by
from tor_desktop.exchange.slips import Offer
from tor_desktop.exchange.worksheet_gaps import answers_to
from tor_desktop.exchange.written_lines import Written, lines_taken, news_in, written_on
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import quoted, spoken, sums_of
from tor_desktop.sheet.composed import PHASE_NOTES
from tor_desktop.store.changes import plain, read_changes, value_at
from tor_desktop.store.history import NewAct, Origin, StoredAct
from tor_desktop.store.rows import digest

# Orders that were sent say when. Those of a worksheet have no order in time, so all say this.
_SENT = "on a worksheet"
_REFUSED = "refused, and left out"


class _Row(NamedTuple):
    """A choice that is new, is corrected, or is no longer ticked. It takes back what it brought `before`."""

    number: int
    key: str
    offer: Offer
    is_ticked: bool
    before: StoredAct | None


@dataclass
class _Trial:
    """The rows that have been tried so far, and the game after them."""

    game: BaseGame
    actions: list[Action] = field(default_factory=list)
    reviewed: list[Reviewed] = field(default_factory=list)
    refused: list[tuple[_Row, Refusal]] = field(default_factory=list)


def _require_it_is_new(game: BaseGame, key: str, offer: Offer) -> None:
    hero = game.hero(key)
    document = plain(hero)
    for ability, rank in offer.reaches.items():
        paths = ((each,) if each == ability else (each, ability) for each in game.hooks.rank_fields)
        if any(isinstance(held := value_at(document, path), int) and held >= rank for path in paths):
            raise Refusal(f"{hero.name} has {spoken(ability)} {rank} already.", Kind.ALREADY_DONE)


@dataclass(frozen=True)
class ReturnedWorksheet:
    session: Session
    page: Returned
    source: str

    @property
    def _ticked(self) -> list[str]:
        """To write beside a choice is to tick it."""
        typed = self.page.typed
        offers = self.page.slip.offers.items()
        return [key for key, offer in offers if any(typed.get(name, "").strip() for name in (key, *offer.gaps))]

    @property
    def _notes(self) -> list[Written]:
        return list(written_on(self.page, (PHASE_NOTES,)))

    @property
    def is_filled_in(self) -> bool:
        """With every tick taken off, it still has something to say."""
        return bool(self._ticked or self._notes or self._choices_in(self._standing()))

    @property
    def _delivery(self) -> Delivery:
        return Delivery(origin=Origin(f"worksheet {self.page.slip.id}", _SENT), is_a_players=True)

    def _order(self, key: str) -> Action:
        """Its ticket changes with what is written in its gaps."""
        slip = self.page.slip
        answers = answers_to(slip.offers[key], self.page)
        ticket = f"{slip.id} {key[:40]} {digest(json.dumps(answers))[:16]}"
        return read_order(slip.rules, {**slip.offers[key].order, **answers, "ticket": ticket})

    def _is_applied(self, key: str) -> bool:
        try:
            return bool(self.session.chronicle.used_tickets([self._order(key).ticket]))
        except Refusal:
            return False

    def _acts(self) -> list[StoredAct]:
        return self.session.chronicle.acts(source=str(self._delivery.origin.source))

    def _standing(self) -> list[StoredAct]:
        taken_back = self.session.chronicle.taken_back()
        return [act for act in self._acts() if act.ticket and not taken_back.covers(act.step, act.id)]

    def _choices_in(self, standing: list[StoredAct]) -> dict[str, StoredAct]:
        """By their keys, those that were applied."""
        applied = (act for act in standing if json.loads(act.order)["do"] != Decline.order_name())
        return {key: act for act in applied if (key := str(act.ticket).split()[1]) in self.page.slip.offers}

    def _keeping(self, act: StoredAct) -> str:
        """The ticket which says that the Loremaster let it stand, though it is no longer ticked."""
        return f"{self.page.slip.id} kept {act.id}"

    def _rows(self, standing: list[StoredAct]) -> Iterator[_Row]:
        """What is taken back comes first, and the latest of that first, since it may pay for the rest."""
        offers = self.page.slip.offers
        ticked = self._ticked
        by_key = self._choices_in(standing)
        tickets = {act.ticket for act in standing}
        gone = [key for key in reversed(by_key) if key not in ticked and self._keeping(by_key[key]) not in tickets]
        for number, key in enumerate(gone, len(ticked) + len(self._notes) + 1):
            yield _Row(number, key, offers[key], False, by_key[key])
        for number, key in sorted(enumerate(ticked, 1), key=lambda each: each[1] not in by_key):
            if not self._is_applied(key):
                yield _Row(number, key, offers[key], True, by_key.get(key))

    def _require_it_is_ours(self) -> None:
        slip = self.page.slip
        game = self.session.game
        if slip.rules != (ours := self.session.edition.id):
            raise Refusal(f"{self.source} is for the rules {quoted(slip.rules)}, and this campaign uses {ours}.")
        if slip.campaign != game.company.id:
            raise Refusal(f"{self.source} was printed from another campaign than {game.company.name}.")
        if slip.hero not in game.state.heroes:
            raise Refusal(f"{self.source} is the worksheet of {slip.name}, who is no longer here.")

    def _require_a_phase(self) -> None:
        game = self.session.game
        hero = game.hero(self.page.slip.hero)
        if not parts.phase_of(game, hero):
            why = f"{hero.name} is not in a {game.tables.phases.name}"
            raise Refusal(f"{why}, so {self.source} must wait. Bring it in again once one has begun.", Kind.WRONG_TIME)

    def _actions_of(self, game: BaseGame, row: _Row) -> list[Action]:
        actions: list[Action] = []
        if row.before:
            if self.session.game.company.copy:
                raise Refusal("In a player's copy, take the earlier choice back first.")
            if is_foundation(read_changes(row.before.changes)):
                raise Refusal("It cannot be taken back, since later steps are built on it.")
            actions.append(withdrawal_of(game, self.session.chronicle, row.before))
        if not row.is_ticked:
            return actions
        order = self._order(row.key)
        _require_it_is_new(self._played(game, actions)[0], self.page.slip.hero, row.offer)
        return [*actions, order]

    def _lowered_by_a_sheet(self, currency: str) -> int:
        """Since this was printed."""
        by_sheets = {act.id for act in self.session.chronicle.acts(source=SHEET_SOURCE)}
        acts = acts_since(self.session, self.page.slip) if by_sheets else ()
        return -sum(min(0, moved_by(act, self.page.slip.hero, currency)) for act in acts if act.id in by_sheets)

    def _marks(self, row: _Row, action: Action, act: NewAct) -> list[str]:
        game = self.session.game
        slip = self.page.slip
        marks = ["chosen in another phase"] if slip.phase != parts.phases_begun(game) else []
        if row.before:
            marks.append(
                "corrects an earlier sending" if row.is_ticked else "ticked in an earlier sending, but not now"
            )
        if not row.is_ticked:
            return marks
        marks += marks_of(action)
        if any(set(line.heroes) != {slip.hero} for line in act.lines):
            marks.append(f"reaches beyond {game.hero(slip.hero).name}")
        here = terms_of(game, slip.hero, act.changes)
        for currency in here.paid:
            if amount := self._lowered_by_a_sheet(currency):
                marks.append(f"a sheet has already taken off {sums_of({currency: amount})}, perhaps for this")
        if row.offer.reaches:
            marks += marks_of_the_terms(Terms(paid=row.offer.paid, reaches=dict(row.offer.reaches)), here, "")
        return marks

    def _played(self, game: BaseGame, actions: list[Action]) -> tuple[BaseGame, list[NewAct]]:
        trial = game.fork()
        return trial, play(trial, actions, self._delivery, self.session.chronicle.changes)

    def _try(self, trial: _Trial, row: _Row) -> None:
        try:
            actions = self._actions_of(trial.game, row)
            trial.game, played = self._played(trial.game, actions)
        except Refusal as refusal:
            trial.refused.append((row, refusal))
            return
        trial.actions += actions
        told = " ".join(line.text for act in played for line in act.lines)
        trial.reviewed.append(Reviewed(told or row.offer.label, self._marks(row, actions[-1], played[-1]), row.number))

    def _tried(self, rows: list[_Row]) -> _Trial:
        """One that is refused is tried again after the rest, which may have made room for it."""
        trial = _Trial(self.session.game)
        while rows:
            trial.refused = []
            for row in rows:
                self._try(trial, row)
            rows = [row for row, _ in trial.refused] if len(trial.refused) < len(rows) else []
        for row, refusal in trial.refused:
            told = f"{row.offer.label}: {refusal.message}"
            trial.reviewed.append(Reviewed(told, [_REFUSED], row.number, is_left_out=True))
        return trial

    def _choices(self, rows: list[_Row]) -> _Trial:
        """Nothing is given up while a choice is refused, since that may have been meant to take its place."""
        trial = self._tried(rows)
        gone = [row for row in rows if not row.is_ticked]
        if gone and any(row.is_ticked and why.kind is not Kind.ALREADY_DONE for row, why in trial.refused):
            trial = self._tried([row for row in rows if row.is_ticked])
            for row in gone:
                told = f"{row.offer.label} is no longer ticked."
                trial.reviewed.append(Reviewed(told, ["kept while another is refused"], row.number, is_left_out=True))
        return trial

    def _leave_out(self, trial: _Trial, summary: str, ticket: str) -> None:
        """So that it is not offered again. Only the Loremaster's own campaign can note that."""
        if not trial.game.company.copy:
            trial.actions.append(Decline(sender=self.page.slip.hero, summary=summary, ticket=ticket))

    def _leave_out_row(self, trial: _Trial, row: _Row) -> None:
        if row.before and not row.is_ticked:
            self._leave_out(trial, f"Taking back {row.offer.label}", self._keeping(row.before))
            return
        # One with a slip has no ticket, and is refused again by itself.
        with suppress(Refusal):
            self._leave_out(trial, row.offer.label, self._order(row.key).ticket)

    def _add_notes(self, trial: _Trial, standing: list[StoredAct], declined: Collection[int]) -> None:
        hero = trial.game.hero(self.page.slip.hero)
        notes = hero.notes
        taken = lines_taken(self.session, hero.id, standing)
        for number, written in enumerate(self._notes, len(self._ticked) + 1):
            if not (news := news_in(written, notes, taken)):
                continue
            ticket = written.ticket(f"{self.page.slip.id} {len(self._acts())}")
            if number in declined:
                self._leave_out(trial, news[0], ticket)
                continue
            order = {"do": "edit-hero", "hero": hero.id, "notes": news[1], "ticket": ticket}
            try:
                trial.actions.append(read_order(self.session.edition.id, order))
            except Refusal as refusal:
                trial.reviewed.append(Reviewed(refusal.message, [_REFUSED], number, is_left_out=True))
                continue
            notes = news[1]
            trial.reviewed.append(Reviewed(f"Added to the notes: {quoted(news[0], 400)}", [], number))

    def plan(self, declined: Collection[int] = ()) -> tuple[Plan, list[Reviewed]]:
        """As things stand now, without the rows that have the `declined` numbers."""
        self._require_it_is_ours()
        standing = self._standing()
        if rows := list(self._rows(standing)):
            self._require_a_phase()
        trial = self._choices([row for row in rows if row.number not in declined])
        for row in rows:
            if row.number in declined:
                self._leave_out_row(trial, row)
        self._add_notes(trial, standing, declined)
        if not (trial.reviewed or declined):
            what = f"What {trial.game.hero(self.page.slip.hero).name} chose on {self.source}"
            raise Refusal(f"{what} has been applied already, or left out.", Kind.ALREADY_DONE)
        return Plan(trial.actions, self._delivery), trial.reviewed
