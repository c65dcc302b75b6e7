"""A wizard in the window: its steps, and Cancel, Back, Next and Finish."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tor_desktop.campaign.session import Session
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.commands import Command, Drop, Pick, ShowTab, Shuffle
from tor_desktop.sheet.forms import overruling
from tor_desktop.sheet.pages import Tab
from tor_desktop.sheet.wizard import Wizard
from tor_desktop.ui.dialogs.form import FormDialog
from tor_desktop.ui.host import PageHost
from tor_desktop.ui.keyboard import holds_focus, is_worked_by_keyboard
from tor_desktop.ui.pages.page import PageView
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.describing import announce
from tor_desktop.ui.widgets.text import Label, Wording

_QUICK_WAY_ON = "Ctrl+Tab goes to the next step."


class _WizardHost(PageHost):
    def __init__(self, view: "WizardView", campaign: PageHost) -> None:
        super().__init__(view, campaign.notifier)
        self.view = view
        self.wizard = view.wizard
        self.campaign = campaign

    def preview(self, actions: Sequence[Action], slot: str = "") -> list[Line]:
        return self.wizard.try_out(slot, *actions)

    def run(self, command: Command | None, source: QWidget, refusal: str = "") -> None:
        basket = dict(self.wizard.basket)
        if self.finish_typing():
            super().run(self.wizard.renewed(command, basket), source, refusal)

    def take(self, actions: Sequence[Action], slot: str = "", at_once: bool = False) -> None:
        if at_once:
            self._commit_with_what_it_needs(actions)
            self.wizard.follow_up(actions)
        else:
            self.wizard.put(slot, *actions)
            announce(self.view, self.wizard.said_of_the_latest())
        self.view.show_choice()

    def _commit_with_what_it_needs(self, actions: Sequence[Action]) -> None:
        wizard = self.wizard
        basket = wizard.basket
        needed = wizard.before_rolls()
        wizard.basket = {slot: action for slot, action in basket.items() if slot not in needed}
        try:
            self.campaign.take([*needed.values(), *actions])
        except Refusal:
            wizard.basket = basket
            raise

    def follow(self, command: Command) -> None:
        tab = ""
        match command:
            case Drop():
                self.wizard.drop(command.slot)
            case Pick():
                self.wizard.pick(command.key)
            case ShowTab():
                self.view.open_tab(command.tab)
                return
            case Shuffle():
                self.wizard.shuffle(command.what, self.view.session.dice)
                tab = command.tab
            case _:
                self.campaign.follow(command)
        self.view.show_choice(tab)


class WizardView(QWidget):
    closed = Signal()
    cancelled = Signal()
    redrawn = Signal()
    chosen = Signal()

    def __init__(self, wizard: Wizard[Any], session: Session, campaign: PageHost, parent: QWidget) -> None:
        super().__init__(parent)
        self.wizard = wizard
        self.session = session
        self._campaign = campaign
        self._opened_after = session.to_undo
        self._taken_back: list[dict[str, Action]] = []
        self.host = _WizardHost(self, campaign)
        self.page = PageView(self.host, steps=True)
        self.page.tab_picked.connect(self.go_to)
        self._notices = Label()
        self.is_finishing = False
        self._back = PushButton("Back", lambda: self.go_to(self.page.tab - 1, leads=False))
        self._next = PushButton("Next", lambda: self.go_to(self.page.tab + 1), "primary")
        self._next.setToolTip(_QUICK_WAY_ON)
        self._finish = PushButton("Finish", self.finish, "primary")
        foot = QHBoxLayout()
        foot.addWidget(self._notices, 1)
        for button in (PushButton("Cancel", self.cancelled.emit), self._back, self._next, self._finish):
            foot.addWidget(button)
        self.page.add_below(foot)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.page)
        self.redraw()

    @property
    def title(self) -> str:
        return self.page.page.title if self.page.page else ""

    def _tab_keys(self) -> list[str]:
        """A tab that has no key of its own goes by its place."""
        tabs = self.page.page.tabs if self.page.page else ()
        return [tab.key or str(place) for place, tab in enumerate(tabs)]

    @property
    def tab_key(self) -> str:
        return self._tab_keys()[self.page.tab]

    def starting_place(self) -> QWidget:
        return self._finish if self._is_at_a_review() else self._first_choice()

    def _is_at_a_review(self) -> bool:
        """A last step that asks nothing."""
        return self._next.isHidden() and not (self.page.page and self.page.page.tabs[-1].question)

    def _first_choice(self) -> QWidget:
        """Never Finish, nor a review's way to take a choice back: the key that led here may be pressed again."""
        if self._is_at_a_review():
            return self._back
        return self.page.first_control() or (self._back if self._next.isHidden() else self._next)

    def _lead_to_first_choice(self) -> None:
        if self.isVisible():
            self._first_choice().setFocus()

    def show_choice(self, tab_key: str = "") -> None:
        self._taken_back.clear()
        self.chosen.emit()
        self.redraw(self._tab_keys().index(tab_key) if tab_key else None)

    @property
    def has_seen_steps(self) -> bool:
        """Such as a roll made in it, which only the campaign's Undo takes back."""
        return self.session.to_undo != self._opened_after

    def take_back(self) -> bool:
        """Returns whether there was a choice to take back."""
        if had_one := self.wizard.has_choices():
            self._taken_back.append(dict(self.wizard.basket))
            self.wizard.take_back_last()
            self.redraw()
        return had_one

    def choose_again(self) -> bool:
        if had_one := bool(self._taken_back):
            self.wizard.resume(self._taken_back.pop())
            self.redraw()
        return had_one

    def catch_up(self) -> None:
        if self.wizard.before is not self.session.game and not self.is_finishing:
            self.wizard.rebase(self.session.game)
            self.redraw()

    def open_tab(self, key: str) -> None:
        keys = self._tab_keys()
        if key in keys:
            self.go_to(keys.index(key), leads=self.isVisible())

    def go_to(self, tab: int, *, leads: bool = True) -> None:
        """One that `leads` takes a user of the keyboard to the step's first choice."""
        self.host.finish_typing()
        if self.isVisible():
            self.wizard.notices = []
        # A control that the next step reuses would keep the focus, in the middle of that step.
        if holds_focus(self.page) and self.window().focusWidget().parent() is not self.page:
            self.setFocus()
        self.redraw(tab, leads=leads and is_worked_by_keyboard(self))

    def redraw(self, tab: int | None = None, *, leads: bool = False) -> None:
        page = self.wizard.page_at(self.page.tab if tab is None else tab)
        self.page.show_page(page, tab)
        last = self.page.tab == len(page.tabs) - 1
        onward, spare = (self._finish, self._next) if last else (self._next, self._finish)
        onward.show()
        # A button that is hidden or disabled would pass the focus on, out of the wizard.
        if self.window().focusWidget() in (spare, *([] if self.page.tab else [self._back])):
            (self if last else onward).setFocus()
        spare.hide()
        self._back.setEnabled(self.page.tab > 0)
        self._notify(" ".join(self.wizard.notices))
        if not self.wizard.notices:
            self._say_how_it_stands(page.tabs[self.page.tab], hints=is_worked_by_keyboard(self) and not last)
        if leads:
            # Once the step has been laid out.
            QTimer.singleShot(0, self, self._lead_to_first_choice)
        self.redrawn.emit()

    def _say_how_it_stands(self, step: Tab, *, hints: bool) -> None:
        text = f"{step.standing} {_QUICK_WAY_ON}".strip() if hints else step.standing
        self._notices.say(Wording(text, "muted", "done" if step.is_done and step.standing else ""))

    def _notify(self, text: str) -> None:
        announce(self._notices, text, urgent=True)
        self._notices.say(Wording(text, "warning"))

    def finish(self) -> None:
        self.host.finish_typing()
        actions: Sequence[Action] = ()
        try:
            actions = self.wizard.actions()
            self._commit(actions)
        except Refusal as refusal:
            if refusal.can_overrule and len(actions) == 1:
                FormDialog(self, overruling(actions[0]), self._campaign.preview, self._commit).open()
            else:
                self._notify(refusal.message)

    def _commit(self, actions: Sequence[Action]) -> None:
        self.is_finishing = True
        try:
            self._campaign.take(actions)
        finally:
            self.is_finishing = False
        self.closed.emit()
