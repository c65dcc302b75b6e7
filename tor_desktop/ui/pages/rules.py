"""The Rules page in the window: which table is in view, the search, and the file of house rules."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from tor_desktop.campaign.house_rules.actions import AddRule
from tor_desktop.campaign.house_rules.tree import tree_of
from tor_desktop.campaign.session import Session
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules_page.page import rules_page
from tor_desktop.sheet.commands import Command, Go
from tor_desktop.sheet.pages import Card
from tor_desktop.ui.host import PageHost
from tor_desktop.ui.pages.page import PageView
from tor_desktop.ui.widgets.controls import PushButton

if TYPE_CHECKING:
    from tor_desktop.ui.file_commands import FileCommands

# A search reads every table, which takes longer than a key.
_PAUSE_BEFORE_SEARCHING_MS = 250


class _RulesHost(PageHost):
    def __init__(self, view: "RulesView", campaign: PageHost) -> None:
        super().__init__(view, campaign.notifier)
        self.view = view
        self.campaign = campaign

    def preview(self, actions: Sequence[Action], slot: str = "") -> list[Line]:
        return self.campaign.preview(actions)

    def changes(self, actions: Sequence[Action]) -> Card | None:
        return self.campaign.changes(actions)

    def take(self, actions: Sequence[Action], slot: str = "", at_once: bool = False) -> None:
        self.campaign.take(actions)
        if isinstance(added := actions[0], AddRule):
            self.view.go(tree_of(self.view.session.game.tables).at(added.table).children()[-1].place)

    def follow(self, command: Command) -> None:
        if isinstance(command, Go):
            self.view.go(command.page)


class RulesView(QWidget):
    def __init__(self, session: Session, campaign: PageHost, files: "Callable[[], FileCommands]") -> None:
        """The `files` are slow to load, and are asked for only at a click."""
        super().__init__()
        self.session = session
        self._place = ""
        self._page = PageView(_RulesHost(self, campaign))
        self._search = QLineEdit()
        self._search.setPlaceholderText("Search every table")
        self._search.setAccessibleName("Search the rules")
        pause = QTimer(self)
        pause.setSingleShot(True)
        pause.setInterval(_PAUSE_BEFORE_SEARCHING_MS)
        pause.timeout.connect(self.refresh)
        self._search.textEdited.connect(lambda: pause.start())
        self._search.returnPressed.connect(self.refresh)
        tools = QHBoxLayout()
        tools.addWidget(self._search, 1)
        if not session.game.company.copy:
            tools.addWidget(PushButton("Import…", lambda: files().run(files().import_rules)))
        tools.addWidget(PushButton("Export…", lambda: files().run(files().export_rules)))
        self._page.add_above(tools)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._page)

    def go(self, place: str) -> None:
        self._place = place
        self._search.clear()
        self.refresh()

    def refresh(self) -> None:
        self._page.show_page(rules_page(self.session.game, self._place, self._search.text()))
