"""Carrying out what a page asks for, against the campaign itself."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tor_desktop.campaign.orders import filled
from tor_desktop.campaign.session import Session
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.refusal import FileProblem, Refusal
from tor_desktop.sheet.cells import Button, Cell, Input
from tor_desktop.sheet.commands import Ask, Command, Do, OpenRecap, Quick
from tor_desktop.sheet.forms import Form, in_the_words_of
from tor_desktop.sheet.pages import Card, Page
from tor_desktop.sheet.quick import answered, answers_of
from tor_desktop.ui.host import Notifier, PageHost
from tor_desktop.ui.sheet_viewer import SheetViewer
from tor_desktop.views.changes import changes_card


class OpenCampaign(Notifier, Protocol):
    """What the host needs of the campaign in the window."""

    session: Session
    sheets: SheetViewer

    def waiting_choices(self) -> list[tuple[str, Action]]:
        """Each choice that waits in an unfinished wizard, after that wizard's title."""

    def commit(self, write: Callable[[], list[Line]]) -> None: ...

    def follow(self, command: Command) -> None: ...


class CampaignHost(PageHost):
    def __init__(self, owner: QWidget, workspace: OpenCampaign) -> None:
        super().__init__(owner, workspace)
        self.workspace = workspace

    def preview(self, actions: Sequence[Action], slot: str = "") -> list[Line]:
        self._require_no_choice_spoilt(actions)
        return self.workspace.session.preview(actions)

    def changes(self, actions: Sequence[Action]) -> Card | None:
        session = self.workspace.session
        return changes_card(session.game, session.outcome(actions))

    def _choice_spoilt(self, actions: Sequence[Action]) -> str:
        for title, waiting in self.workspace.waiting_choices():
            if any(action.overtakes(waiting) for action in actions):
                return f"“{title}” has choices waiting. Finish or cancel it first: it is in the sidebar."
        return ""

    def _require_no_choice_spoilt(self, actions: Sequence[Action]) -> None:
        if spoilt := self._choice_spoilt(actions):
            raise Refusal(spoilt)

    def judged(self, page: Page) -> Page:
        """With those of its main buttons greyed that a wizard stands in the way of, which the rules cannot know."""

        def greyed(cell: Cell) -> Cell:
            if isinstance(cell, Button) and isinstance(cell.command, Do):
                return replace(cell, refusal=self._choice_spoilt(cell.command.actions) or cell.refusal)
            return cell

        return replace(page, corner=tuple(map(greyed, page.corner)))

    def take(self, actions: Sequence[Action], slot: str = "", at_once: bool = False) -> None:
        self._require_no_choice_spoilt(actions)

        def write() -> list[Line]:
            lines = self.workspace.session.commit(actions, as_seen=True)
            if any(isinstance(action, TableAction) and action.uses_up_options for action in actions):
                self.workspace.sheets.use_up_options()
            return lines

        company = self.workspace.session.game.company
        self.workspace.commit(write)
        sessions = self.workspace.session.game.company.sittings
        if sessions > company.sittings and not company.is_a_players:
            # Once the form that ended it has closed.
            QTimer.singleShot(0, self.owner, partial(self.follow, OpenRecap(sessions)))

    def take_typed(self, cell: Input, action: Action) -> bool:
        """Notes are stored at each pause, and all of one spell of typing is one step."""
        if cell.field.kind != "notes":
            return super().take_typed(cell, action)
        try:
            self.workspace.commit(partial(self.workspace.session.commit_typing, action, (cell.action, cell.field.key)))
        except Refusal as refusal:
            self.complain(refusal)
            return False
        return True

    def map_picture(self) -> bytes:
        """While the file cannot be reached, the map goes without."""
        session = self.workspace.session
        with suppress(FileProblem):
            return session.map_picture(session.game.state)
        return b""

    def stop_typing(self) -> None:
        self.workspace.session.stop_typing()

    def follow(self, command: Command) -> None:
        if isinstance(command, Quick):
            self._roll(command.form)
        else:
            self.workspace.follow(command)

    def _roll(self, form: Form) -> None:
        """It opens its form only if that lacks an answer, or if a rule is to be overruled."""
        try:
            form = answered(form, self.workspace.sheets.options)
            answers = answers_of(form)
            if answers is None:
                self.ask(Ask(form))
            else:
                self.attempt(Do((filled(form.action, answers),)))
        except Refusal as refusal:
            self.complain(Refusal(in_the_words_of(form, refusal)))
