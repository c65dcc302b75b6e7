"""Taking in an orders file, after a look at what it would do."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import Refusal
from tor_desktop.ui.dialogs.base import Dialog


class OrdersDialog(Dialog):
    def __init__(self, parent: QWidget, source: str, lines: list[Line], apply: Callable[[], object]) -> None:
        super().__init__(
            parent, f"Orders in {source}", "Apply", "They are applied as one step, which can be undone.", 720
        )
        self._apply = apply
        said = QPlainTextEdit("\n".join(line.text for line in lines) or "They would change nothing.")
        said.setReadOnly(True)
        said.setAccessibleName("What the orders would do")
        said.setMinimumHeight(300)
        self.groups.addWidget(said)

    def confirm(self) -> None:
        try:
            self._apply()
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
        else:
            self.accept()
