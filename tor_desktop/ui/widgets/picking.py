"""A host for cards whose cells only pick among options, as in a dialog."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from tor_desktop.rules.action import Action
from tor_desktop.sheet.cells import Input
from tor_desktop.sheet.commands import Command, Pick
from tor_desktop.sheet.pages import Card, Page
from tor_desktop.ui.widgets.cell_view import BeingTypedIn


class PickingHost:
    def __init__(self, picked: Callable[[str], object]) -> None:
        self._picked = picked
        self.typing: set[BeingTypedIn] = set()

    def run(self, command: Command | None, source: QWidget, refusal: str = "") -> None:
        if isinstance(command, Pick):
            self._picked(command.key)

    def enter(self, cell: Input, value: object) -> bool:
        return False

    def changes(self, actions: Sequence[Action]) -> Card | None:
        return None

    def stop_typing(self) -> None:
        """Nothing is typed in them."""

    def map_picture(self) -> bytes:
        return b""

    def permitted(self, page: Page) -> Page:
        return page
