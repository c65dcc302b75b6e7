"""Menu items that behave alike on every system."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

Key = QKeySequence.StandardKey
MenuRole = QAction.MenuRole


def add_item(
    menu: QMenu,
    text: str,
    run: Callable[[], object],
    shortcut: Key | str | None = None,
    role: MenuRole = MenuRole.NoRole,
) -> QAction:
    """Without a `role`, macOS would guess one from the text, and take "Copy in an existing hero" for Copy."""
    action = menu.addAction(text)
    action.setMenuRole(role)
    action.triggered.connect(lambda: run())
    if isinstance(shortcut, Key):
        action.setShortcuts(shortcut)
    elif shortcut:
        action.setShortcut(QKeySequence(shortcut))
    return action


def add_submenu(menu: QMenu, text: str) -> QMenu:
    submenu = menu.addMenu(text)
    submenu.menuAction().setMenuRole(MenuRole.NoRole)
    return submenu


def keep_in_sight(menu: QMenu, text: str) -> None:
    """macOS hides a menu that is empty, which then never opens to be filled. This gives it one greyed item."""
    if menu.isEmpty():
        add_item(menu, text, lambda: None).setEnabled(False)
