"""Carrying out what a page asks for: against the campaign, or against a wizard's what-if."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from tor_desktop.campaign.orders import filled
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import FieldRefusal, Refusal
from tor_desktop.sheet.cells import Input
from tor_desktop.sheet.commands import Ask, Command, Do, Menu, SetOption
from tor_desktop.sheet.forms import overruling
from tor_desktop.sheet.pages import Card, Page
from tor_desktop.ui.menu_items import add_item, add_submenu
from tor_desktop.ui.widgets.cell_view import BeingTypedIn
from tor_desktop.ui.widgets.plain import tooltip, unmarked
from tor_desktop.ui.widgets.text import Link
from tor_desktop.views.sieve import Sieve

# After a tab it stands where a shortcut would. The menus of macOS have no such column, and drop it.
_NOT_NOW = " (not now)" if sys.platform == "darwin" else "\tnot now"


class Notifier(Protocol):
    """Whoever tells the user."""

    @property
    def sieve(self) -> Sieve | None:
        """For a player's own file or copy: what leaves out all that is not theirs."""

    def complain(self, refusal: Refusal) -> None: ...

    def offer_to_resume(self, title: str, take_up: Callable[[], object]) -> None: ...


class PageHost:
    def __init__(self, owner: QWidget, notifier: Notifier) -> None:
        self.owner = owner
        self.notifier = notifier
        self.complain = notifier.complain
        self.typing: set[BeingTypedIn] = set()

    def preview(self, actions: Sequence[Action], slot: str = "") -> list[Line]:
        raise NotImplementedError

    def changes(self, actions: Sequence[Action]) -> Card | None:
        """Of actions whose preview was not refused."""
        return None

    def take(self, actions: Sequence[Action], slot: str = "", at_once: bool = False) -> None:
        """Raises a refusal, and then nothing has changed."""
        raise NotImplementedError

    def follow(self, command: Command) -> None:
        """Any command that is not an action, a form or a menu."""
        raise NotImplementedError

    def map_picture(self) -> bytes:
        """That of the campaign's map, for a host whose pages can show it."""
        return b""

    def permitted(self, page: Page) -> Page:
        return sieve.page(page) if (sieve := self.notifier.sieve) else page

    def stop_typing(self) -> None:
        """The focus has left a box of notes."""

    def finish_typing(self) -> bool:
        """Whether all that was being typed is now dealt with."""
        return all([view.finish_typing() for view in list(self.typing)])  # noqa: C419 - each must be finished

    def run(self, command: Command | None, source: QWidget, refusal: str = "") -> None:
        if not self.finish_typing():
            return
        match command:
            case None if refusal:
                self.complain(Refusal(refusal))
            case None:
                pass
            case Do():
                self.attempt(command)
            case Ask():
                self.ask(command)
            case Menu():
                menu = QMenu(self.owner)
                self.fill_menu(menu, command)
                menu.aboutToHide.connect(menu.deleteLater)
                area = source.wording.area(source.rect()) if isinstance(source, Link) else source.rect()
                menu.popup(source.mapToGlobal(area.bottomLeft()))
            case _:
                self.follow(command)

    def attempt(self, command: Do) -> bool:
        try:
            self.take(command.actions, command.slot, command.at_once)
        except Refusal as refusal:
            if refusal.can_overrule and len(command.actions) == 1:
                self.ask(Ask(overruling(command.actions[0]), command.slot, command.at_once))
            else:
                self.complain(refusal)
            return False
        return True

    def ask(self, command: Ask) -> None:
        from tor_desktop.ui.dialogs.form import FormDialog

        preview = partial(self.preview, slot=command.slot)
        take = partial(self.take, slot=command.slot, at_once=command.at_once)
        form = sieve.form(command.form) if (sieve := self.notifier.sieve) else command.form
        dialog = FormDialog(self.owner, form, preview, take, self)
        dialog.left_unfinished.connect(
            lambda form: self.notifier.offer_to_resume(form.title, partial(self.ask, replace(command, form=form)))
        )
        dialog.open()

    def enter(self, cell: Input, value: object) -> bool:
        if cell.action is None:
            self.follow(SetOption(replace(cell.field, value=value)))
            return True
        if value is None:
            return True
        try:
            action = filled(cell.action, {cell.field.key: value})
        except FieldRefusal as refusal:
            self.complain(Refusal(f"{cell.field.label} {refusal.complaint}"))
            return False
        except Refusal as refusal:
            self.complain(refusal)
            return False
        return self.take_typed(cell, action)

    def take_typed(self, cell: Input, action: Action) -> bool:
        return self.attempt(Do((action,), cell.slot, cell.at_once))

    def fill_menu(self, menu: QMenu, items: Menu) -> None:
        """A refused item stays open to a click, which leads to the overrule."""
        menu.setToolTipsVisible(True)
        sieve = self.notifier.sieve
        for label, command, refusal in (sieve.menu(items) if sieve else items).items:
            if not label:
                menu.addSeparator()
            elif isinstance(command, Menu):
                self.fill_menu(add_submenu(menu, unmarked(label)), command)
            else:
                refusal = refusal or self._why_not(command)
                text = unmarked(label) + (_NOT_NOW if refusal else "")
                action = add_item(menu, text, partial(self._run_item, command, refusal))
                action.setToolTip(tooltip(None, refusal))

    def _why_not(self, command: Command | None) -> str:
        try:
            if isinstance(command, Do):
                self.preview(command.actions, command.slot)
        except Refusal as refusal:
            return refusal.message
        return ""

    def _run_item(self, command: Command | None, refusal: str) -> None:
        self.run(command, self.owner, refusal)
