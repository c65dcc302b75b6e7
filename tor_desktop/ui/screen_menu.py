"""The View menu's part for the players' screen, which keeps that window in step with the campaign."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from tor_desktop.ui.menu_items import add_item, add_submenu
from tor_desktop.ui.theme import scale
from tor_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from tor_desktop.ui.players_screen import PlayersScreen
    from tor_desktop.views.players_screen import Subject

_SUBJECTS: "dict[Subject, str]" = {
    "game": "&Follow the game",
    "scene": "Show the &scene",
    "board": "Show the phase's &board",
    "map": "Show the &map",
    "company": "Show the c&ompany",
}


class ScreenMenu(QObject):
    def __init__(self, frame: QMainWindow, view: QMenu, workspace: Callable[[], Workspace | None]) -> None:
        super().__init__(frame)
        self._workspace = workspace
        self.screen: PlayersScreen | None = None
        self._subject: Subject = "game"
        self._scale = scale()
        self._menu = add_submenu(view, "Players' s&creen")
        self._subjects = QActionGroup(self._menu)
        self._subjects.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for subject, label in _SUBJECTS.items():
            item = add_item(self._menu, label, partial(self._show, subject), "F5" if subject == "game" else None)
            self._subjects.addAction(item).setCheckable(True)
        self._menu.addSeparator()
        self._while_open = (
            add_item(self._menu, "F&ill its display", self._fill_the_display),
            add_item(self._menu, "&Close it", self.close),
        )
        frame.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # It goes when the main window is closed, and not when that is only minimised.
        if event.type() == QEvent.Type.Hide and self._workspace() is None:
            self.close()
        return False

    def _show(self, subject: "Subject") -> None:
        self._subject = subject
        if not self.screen:
            self._open()
        self.update()

    def _open(self) -> None:
        from tor_desktop.ui.players_screen import PlayersScreen

        self._scale = scale()
        self.screen = PlayersScreen()
        self.screen.closed.connect(self._forget)
        self.screen.show()

    def _fill_the_display(self) -> None:
        if self.screen:
            self.screen.toggle_full_screen()

    def close(self) -> None:
        if self.screen:
            self.screen.close()

    def _forget(self) -> None:
        if self.screen:
            self.screen.deleteLater()
        self.screen = None
        self._tick()

    def _tick(self) -> None:
        for subject, item in zip(_SUBJECTS, self._subjects.actions(), strict=True):
            item.setChecked(self.screen is not None and subject == self._subject)
        for item in self._while_open:
            item.setEnabled(self.screen is not None)

    def update(self) -> None:
        workspace = self._workspace()
        is_a_loremasters = workspace is not None and not workspace.session.game.company.is_a_players
        self._menu.menuAction().setEnabled(is_a_loremasters)
        self._subjects.setEnabled(is_a_loremasters)
        if not (workspace and is_a_loremasters):
            self.close()
        elif self.screen:
            if self._scale != scale():
                self._scale = scale()
                self.screen.build_anew()
            self.screen.show_game(workspace.session, self._subject, workspace.key)
        self._tick()
