"""What the window does with old steps: amending, reverting, rewriting and retelling them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tor_desktop.campaign.amend.plan import OldAct
from tor_desktop.campaign.journal import EditJournal, editing, rewriting
from tor_desktop.campaign.orders import filled
from tor_desktop.campaign.playing import BY_A_CLICK
from tor_desktop.campaign.revert.actions import Revert, TakeBack
from tor_desktop.campaign.revert.plan import RevertPlan, plan_revert, read_reason, reverts_for
from tor_desktop.exchange.consequences import consequences_card
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.forum import Markup, prose_markup
from tor_desktop.exchange.recap import drafted_recap, recap_of
from tor_desktop.exchange.spreadsheets import ledger_csv
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.titles import WriteRecap
from tor_desktop.rules.words import capitalised, stopped
from tor_desktop.sheet.building import card, heading
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.commands import AmendAct, ChronicleCommand, EditEntry, OpenRecap, RevertStep, SaveLedgers
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.ui.desk import Desk
from tor_desktop.ui.dialogs.decision import DecisionDialog, QuestionDialog
from tor_desktop.ui.dialogs.form import FormDialog
from tor_desktop.ui.dialogs.recap import RecapDialog, dialog_title
from tor_desktop.views.chronicle.journal import JOURNAL_NOTE, journal_fields
from tor_desktop.views.chronicle.ledgers import holders_of

_WHY = Field("reason", "Why", hint="For the ledger, if you like.")
_KEPT = "What came after it is kept, and Undo takes this back."


class ChronicleCommands(Desk):
    """Each raises a refusal if it cannot be done."""

    def follow(self, command: ChronicleCommand) -> None:
        match command:
            case AmendAct():
                self.amend(command.act)
            case EditEntry():
                self.edit_entry(command.act)
            case RevertStep():
                self.revert(command.step)
            case OpenRecap():
                self.open_recap(command.session)
            case SaveLedgers():
                self.save_ledgers(command.owner)

    def revert(self, step: int) -> None:
        plan = plan_revert(self._session.game, self._session.chronicle, step)
        self._weigh("Revert this step", "Revert", plan, [f"“{plan.alone.summary}”"])

    def amend(self, act: int) -> None:
        chronicle = self._session.chronicle
        old = OldAct(self._session.game, chronicle, chronicle.act(act))

        def go_on(answers: dict[str, Any]) -> None:
            why = answers.pop("reason")
            plan = OldAct(self._session.game, chronicle, chronicle.act(act)).plan(answers, why)
            self._weigh(
                "Amend this step",
                "Amend",
                plan.ways,
                [f"“{old.summary}”", stopped(capitalised(plan.figures))],
                plan.unaffordable,
            )

        QuestionDialog(self._owner, "Amend this step", old.summary, [*old.fields, _WHY], go_on).open()

    def _weigh(
        self, title: str, verb: str, plan: RevertPlan, about: list[str], unaffordable: Sequence[str] = ()
    ) -> None:
        """With something in the way, each way on loses or gives something, so neither is the default."""
        ways: dict[str, Sequence[TakeBack]] = {}
        if plan.obstacle and plan.later and not plan.is_stuck:
            ways["Revert these too"] = reverts_for(plan, also=True, waive=False)
        if plan.obstacle and plan.can_waive:
            ways["Waive the difference"] = reverts_for(plan, also=False, waive=True)
        # With something in the way and no way round it, this is refused with the reason.
        ways = ways or {verb: reverts_for(plan, also=False, waive=False)}
        outcomes = {label if plan.obstacle else "After": self._session.outcome(way) for label, way in ways.items()}
        shown = [*_warnings(plan, unaffordable), consequences_card(self._session.game, outcomes)]
        commit = self._committing()

        def take(way: Sequence[TakeBack]) -> None:
            reason = read_reason(dialog.answers().get("reason", ""))
            commit([replace(each, reason=reason or each.reason) for each in way], BY_A_CLICK)

        choices = {label: partial(take, way) for label, way in ways.items()}
        asked = [_WHY] if isinstance(plan.alone, Revert) else []
        dialog = DecisionDialog(self._owner, self._host, title, "\n".join((*about, _KEPT)), shown, choices, asked)
        if plan.obstacle:
            dialog.default_to_cancel()
        dialog.open()

    def edit_entry(self, act: int) -> None:
        session = self._session
        entry = editing(session.chronicle, act)
        fields = journal_fields(entry.text, entry.day, secret=entry.secret)
        striking = [("Strike out this entry", replace(entry, text=""))]
        self._ask_for_words(form("Edit the entry", entry, *fields, verb="Keep", note=JOURNAL_NOTE, others=striking))

    def _ask_for_words(self, asked: Form) -> None:
        session = self._session

        def take(edits: Sequence[Action]) -> None:
            (edit,) = edits
            assert isinstance(edit, EditJournal)
            self._host.take(rewriting(session.game, session.chronicle, edit))

        sieve = self._host.notifier.sieve
        dialog = FormDialog(self._owner, sieve.form(asked) if sieve else asked, session.preview, take)
        dialog.left_unfinished.connect(
            lambda left: self._host.notifier.offer_to_resume(left.title, partial(self._ask_for_words, left))
        )
        dialog.open()

    def open_recap(self, number: int) -> None:
        self._show_recap(number, recap_of(self._session, number))

    def _show_recap(self, number: int, text: str) -> None:
        def keep(words: str) -> None:
            self._host.take([filled(WriteRecap(text="", session=number), {"text": words})])

        def copy(words: str, markup: Markup) -> None:
            self.copy(prose_markup(words, markup))

        draft = partial(drafted_recap, self._session, number)
        dialog = RecapDialog(self._owner, number, text, draft, copy, None if self._session.game.company.copy else keep)
        if (kept := self._session.game.story.recap(number)).may_hold_secrets:
            dialog.offer_the_withheld(kept.text)
        dialog.left_unfinished.connect(
            lambda left: self._host.notifier.offer_to_resume(
                dialog_title(number), partial(self._show_recap, number, left)
            )
        )
        dialog.open()

    def save_ledgers(self, owner: str = "") -> None:
        game = self._session.game
        name = f"Ledger of {holders_of(game)[owner]}" if owner else "Ledgers"
        self._save_data(name, FileKind.CSV, ledger_csv(self._session, owner, game.hooks.currencies))


def _warnings(plan: RevertPlan, unaffordable: Sequence[str]) -> list[Card]:
    rows: list[Row] = [(Text(plan.obstacle, "warning"),)] if plan.obstacle else []
    if plan.later:
        rows += [heading("In the way"), *((Text(each.summary),) for each in reversed(plan.later))]
    if others := [each for each in unaffordable if not any(each in revert.summary for revert in plan.later)]:
        rows += [heading("Could not have been afforded at the time, and is kept"), *((Text(each),) for each in others)]
    return [card("", rows)] if rows else []
