"""A fillable worksheet that has come back, as its player's orders. Each stands or falls by itself."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import Delivery, play
from tor_desktop.campaign.revert.plan import is_foundation, withdrawal_of
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.incoming_orders import Plan, Reviewed
from tor_desktop.exchange.order_marks import marks_of, marks_of_the_terms
from tor_desktop.exchange.orders_file import Terms, terms_of
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.slips import Offer
from tor_desktop.exchange.worksheet_gaps import answers_to
from tor_desktop.exchange.written_lines import Written, news_in, written_on
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import quoted, spoken
from tor_desktop.sheet.composed import PHASE_NOTES
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import NewAct, Origin, StoredAct
from tor_desktop.store.rows import digest

# Orders that were sent say when. Those of a worksheet have no order in time, so all say this.
_SENT = "on a worksheet"


class _Row(NamedTuple):
    """A choice that is new, is corrected, or is no longer ticked. It takes back what it brought `before`."""

    number: int
    key: str
    offer: Offer
    is_ticked: bool
    before: StoredAct | None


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
        return bool(self._ticked or self._notes)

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

    def _rows(self, standing: list[StoredAct]) -> Iterator[_Row]:
        """What is taken back comes first, and the latest of that first, since it may pay for the rest."""
        offers = self.page.slip.offers
        ticked = self._ticked
        by_key = {key: act for act in standing if (key := str(act.ticket).split()[1]) in offers}
        gone = [key for key in reversed(by_key) if key not in ticked] if ticked else []
        for number, key in enumerate(gone, len(ticked) + len(self._notes) + 1):
            yield _Row(number, key, offers[key], False, by_key[key])
        for number, key in enumerate(ticked, 1):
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

    def _actions_of(self, row: _Row) -> list[Action]:
        actions: list[Action] = []
        if row.before:
            if self.session.game.company.copy:
                raise Refusal("In a player's copy, take the earlier choice back first.")
            if is_foundation(read_changes(row.before.changes)):
                raise Refusal("It cannot be taken back, since later steps are built on it.")
            actions.append(withdrawal_of(self.session.game, self.session.chronicle, row.before))
        return [*actions, self._order(row.key)] if row.is_ticked else actions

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
        if row.offer.reaches:
            here = terms_of(game, slip.hero, act.changes)
            for ability, rank in row.offer.reaches.items():
                if isinstance(reached := here.reaches.get(ability), int) and reached > rank:
                    raise Refusal(f"{game.hero(slip.hero).name} has {spoken(ability)} {rank} already.")
            marks += marks_of_the_terms(Terms(paid=row.offer.paid, reaches=dict(row.offer.reaches)), here, "")
        return marks

    def _played(self, game: BaseGame, actions: list[Action]) -> tuple[BaseGame, list[NewAct]]:
        trial = game.fork()
        return trial, play(trial, actions, self._delivery, self.session.chronicle.changes)

    def plan(self, declined: Collection[int] = ()) -> tuple[Plan, list[Reviewed]]:
        """As things stand now, without the rows that have the `declined` numbers."""
        self._require_it_is_ours()
        chronicle = self.session.chronicle
        taken_back = chronicle.taken_back()
        acts = chronicle.acts(source=str(self._delivery.origin.source))
        standing = [act for act in acts if act.ticket and not taken_back.covers(act.step, act.id)]
        if rows := list(self._rows(standing)):
            self._require_a_phase()
        game = self.session.game
        plan = Plan([], self._delivery)
        reviewed = []
        for row in (each for each in rows if each.number not in declined):
            try:
                actions = self._actions_of(row)
                trial, played = self._played(game, actions)
                marks = self._marks(row, actions[-1], played[-1])
            except Refusal as refusal:
                told = f"{row.offer.label}: {refusal.message}"
                reviewed.append(Reviewed(told, ["refused, and left out"], row.number, is_left_out=True))
                continue
            game = trial
            plan.actions.extend(actions)
            told = " ".join(line.text for act in played for line in act.lines)
            reviewed.append(Reviewed(told or row.offer.label, marks, row.number))
        hero = game.hero(self.page.slip.hero)
        notes = hero.notes
        for number, written in enumerate(self._notes, len(self._ticked) + 1):
            if number not in declined and (news := news_in(written, notes, standing)):
                ticket = written.ticket(f"{self.page.slip.id} {len(acts)}")
                order = {"do": "edit-hero", "hero": hero.id, "notes": news[1], "ticket": ticket}
                try:
                    plan.actions.append(read_order(self.session.edition.id, order))
                except Refusal as refusal:
                    reviewed.append(Reviewed(refusal.message, ["refused, and left out"], number, is_left_out=True))
                    continue
                notes = news[1]
                reviewed.append(Reviewed(f"Added to the notes: {quoted(news[0], 400)}", [], number))
        if not (reviewed or declined):
            raise Refusal(f"What {hero.name} chose on {self.source} has been applied already.", Kind.ALREADY_DONE)
        return plan, reviewed
