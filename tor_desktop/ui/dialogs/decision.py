"""A look at what would happen, with a button for each way to go on."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.cells import Card, Text
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.buttons import Button
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cells import Host

_MOST_ROWS = 400


class DecisionDialog(Dialog):
    """The last of the `ways` is the usual one."""

    def __init__(
        self, parent: QWidget, host: Host, title: str, note: str, shown: Card, ways: Mapping[str, Callable[[], object]]
    ) -> None:
        *others, (verb, self._usual) = ways.items()
        super().__init__(parent, title, verb, note, 760)
        view = CardView(host)
        beyond = len(shown.rows) - _MOST_ROWS
        view.show_card(
            replace(shown, rows=(*shown.rows[:_MOST_ROWS], (Text(f"…and {beyond} more.", "muted"),)))
            if beyond > 0
            else shown
        )
        self.groups.addWidget(view)
        for label, way in others:
            self.buttons.insertWidget(self.buttons.count() - 1, Button(label, partial(self._go, way)))

    def confirm(self) -> None:
        self._go(self._usual)

    def _go(self, way: Callable[[], object]) -> None:
        try:
            way()
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
        else:
            self.accept()
