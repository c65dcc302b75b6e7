"""A fillable worksheet that has come back, as its player's orders: which of its choices are new, and what they do."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.revert.actions import Decline
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.both_pages import DoneBySheets, makes_way
from tor_desktop.exchange.incoming_orders import Plan, Reviewed
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.worksheet_payments import Payments
from tor_desktop.exchange.worksheet_trial import Allowance, ChoiceRow, Trial, delivery_of, order_of, source_of
from tor_desktop.exchange.written_lines import Written, lines_taken, news_in, written_on
from tor_desktop.rules.game import Line
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import quoted
from tor_desktop.sheet.composed import PHASE_NOTES
from tor_desktop.store.history import StoredAct


def _all_struck_off(by_sheets: DoneBySheets) -> dict[str, Allowance]:
    return {currency: Allowance(fall) for currency, fall in by_sheets.falls.items()}


@dataclass(frozen=True)
class ReturnedWorksheet:
    session: Session
    page: Returned
    source: str

    @property
    def _ticked(self) -> list[str]:
        """The keys of its choices. To write beside a choice is to tick it."""
        typed = self.page.typed
        offers = self.page.slip.offers.items()
        return [key for key, offer in offers if any(typed.get(name, "").strip() for name in (key, *offer.gaps))]

    @property
    def _notes(self) -> list[Written]:
        return list(written_on(self.page, (PHASE_NOTES,)))

    @property
    def is_filled_in(self) -> bool:
        """With every tick taken off, it still has something to say."""
        return bool(self._ticked or self._notes or self._choices_in(self._acts_in_force()))

    def _is_applied(self, key: str) -> bool:
        try:
            return bool(self.session.chronicle.used_tickets([order_of(self.page, key).ticket]))
        except Refusal:
            return False

    def _acts(self) -> list[StoredAct]:
        return self.session.chronicle.acts(source=source_of(self.page.slip))

    def _acts_in_force(self) -> list[StoredAct]:
        taken_back = self.session.chronicle.taken_back()
        return [act for act in self._acts() if act.ticket and not taken_back.covers(act.step, act.id)]

    def _choices_in(self, acts: list[StoredAct]) -> dict[str, StoredAct]:
        """By their keys, those that were applied."""
        applied = (act for act in acts if json.loads(act.order)["do"] != Decline.order_name())
        return {key: act for act in applied if (key := str(act.ticket).split()[1]) in self.page.slip.offers}

    def _ticket_to_keep(self, act: StoredAct) -> str:
        """It says that the Loremaster let a choice stand, though it is no longer ticked."""
        return f"{self.page.slip.id} kept {act.id}"

    def _rows(self, in_force: list[StoredAct]) -> Iterator[ChoiceRow]:
        """What is taken back comes first, and the latest of that first, since it may pay for the rest."""
        offers = self.page.slip.offers
        ticked = self._ticked
        applied = self._choices_in(in_force)
        tickets = {act.ticket for act in in_force}
        unticked = (key for key in reversed(applied) if key not in ticked)
        gone = [key for key in unticked if self._ticket_to_keep(applied[key]) not in tickets]
        for number, key in enumerate(gone, len(ticked) + len(self._notes) + 1):
            yield ChoiceRow(number, key, offers[key], is_ticked=False, before=applied[key])
        for number, key in sorted(enumerate(ticked, 1), key=lambda each: each[1] not in applied):
            if not self._is_applied(key):
                yield ChoiceRow(number, key, offers[key], is_ticked=True, before=applied.get(key))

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

    def _tried(self, rows: list[ChoiceRow], by_sheets: DoneBySheets, payments: list[Payments]) -> Trial:
        """With the allowances that are due. Less may pay for fewer purchases, so it is tried until it fits."""
        trial = self._with_means(rows, by_sheets)
        allowances = _all_struck_off(by_sheets)
        due = {each.currency: each.allowance(trial) for each in payments}
        while due != allowances:
            allowances = due
            trial = Trial(self.session, self.page, rows, by_sheets, allowances)
            due = {each.currency: each.allowance(trial).at_most(allowances[each.currency]) for each in payments}
        return trial

    def _with_means(self, rows: list[ChoiceRow], by_sheets: DoneBySheets) -> Trial:
        return Trial(self.session, self.page, rows, by_sheets, _all_struck_off(by_sheets))

    def _trial_of(self, rows: list[ChoiceRow], by_sheets: DoneBySheets, payments: list[Payments]) -> Trial:
        """Nothing is given up while a choice is refused, since that may have been meant to take its place."""
        trial = self._tried(rows, by_sheets, payments)
        gone = [row for row in rows if not row.is_ticked]
        if gone and any(row.is_ticked and why.kind is not Kind.ALREADY_DONE for row, why in trial.refused):
            trial = self._tried([row for row in rows if row.is_ticked], by_sheets, payments)
            for row in gone:
                told = f"{row.offer.label} is no longer ticked."
                trial.reviewed.append(Reviewed(told, ["kept while another is refused"], row.number, is_left_out=True))
        for row, refusal in trial.refused:
            trial.reviewed.append(Reviewed.refused(f"{row.offer.label}: {refusal.message}", row.number))
        return trial

    def _choices(self, rows: list[ChoiceRow], declined: Collection[int]) -> Trial:
        """With the rows that say how they are paid for, from any figure that a sheet has changed."""
        by_sheets = DoneBySheets(self.session, self.page.slip)
        last = max((len(self._ticked) + len(self._notes), *(row.number for row in rows)))
        labels = {row.number: row.offer.label for row in rows}
        payments = [
            Payments(
                currency=currency,
                struck_off=fall,
                gained=by_sheets.rises[currency],
                number=last + 1 + 2 * place,
                income_number=last + 1 + 2 * (len(by_sheets.falls) + place),
                declined=declined,
                labels=labels,
            )
            for place, (currency, fall) in enumerate(by_sheets.falls.items())
        ]
        kept = [row for row in rows if row.number not in declined]
        trial = self._trial_of(kept, by_sheets, payments)
        if payments:
            with_means = self._with_means(kept, by_sheets)
            with_every_row = self._with_means(rows, by_sheets)
            trial.reviewed += [row for each in payments for row in each.rows(trial, with_means, with_every_row)]
        return trial

    def _leave_out(self, trial: Trial, summary: str, ticket: str) -> None:
        """Notes it, so that it is not offered again. Only the Loremaster's own campaign can do that."""
        if not trial.game.company.copy:
            trial.actions.append(Decline(sender=self.page.slip.hero, summary=summary, ticket=ticket))

    def _leave_out_row(self, trial: Trial, row: ChoiceRow) -> None:
        if row.before and not row.is_ticked:
            self._leave_out(trial, f"Taking back {row.offer.label}", self._ticket_to_keep(row.before))
            return
        # One whose gaps cannot be read has no ticket, and is refused again by itself.
        with suppress(Refusal):
            self._leave_out(trial, row.offer.label, order_of(self.page, row.key).ticket)

    def _add_notes(self, trial: Trial, in_force: list[StoredAct], declined: Collection[int]) -> None:
        hero = trial.game.hero(self.page.slip.hero)
        notes = hero.notes
        taken = lines_taken(self.session, hero.id, in_force)
        for number, written in enumerate(self._notes, len(self._ticked) + 1):
            if not (news := news_in(written, notes, taken)):
                continue
            ticket = written.ticket(f"{self.page.slip.id} {len(self._acts())}")
            if number in declined:
                self._leave_out(trial, news.line, ticket)
                continue
            order = {"do": "edit-hero", "hero": hero.id, "notes": news.notes, "ticket": ticket}
            try:
                trial.actions.append(read_order(self.session.edition.id, order))
            except Refusal as refusal:
                trial.reviewed.append(Reviewed.refused(refusal.message, number))
                continue
            notes = news.notes
            trial.reviewed.append(Reviewed(f"Added to the notes: {news.quoted}", [], number))

    def plan(self, declined: Collection[int] = ()) -> tuple[Plan, list[Reviewed]]:
        """What it would do as things stand now, without the rows that have the `declined` numbers."""
        self._require_it_is_ours()
        in_force = self._acts_in_force()
        if rows := list(self._rows(in_force)):
            self._require_a_phase()
        trial = self._choices(rows, declined)
        for row in rows:
            if row.number in declined:
                self._leave_out_row(trial, row)
        self._add_notes(trial, in_force, declined)
        if not (trial.reviewed or declined):
            what = f"What {trial.game.hero(self.page.slip.hero).name} chose on {self.source}"
            raise Refusal(f"{what} has been applied already, or left out.", Kind.ALREADY_DONE)
        in_order = sorted(trial.reviewed, key=lambda each: each.place)
        return Plan(trial.actions, delivery_of(self.page.slip)), in_order

    def news_in(self, lines: list[Line]) -> list[Line]:
        """Of the `lines` that it has just brought, those that are more than a sheet's figure being put back."""
        making_way = {text for act in self._acts() if makes_way(act) for text in act.text.splitlines()}
        return [line for line in lines if line.text not in making_way]
