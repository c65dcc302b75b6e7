"""A look at what would happen, with a button for each way to go on."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tor_desktop.sheet.cells import Card
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cells import Host
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.text import Label

_MOST_ROWS = 400


class DecisionDialog(Dialog):
    """The last of the `ways` is the usual one."""

    def __init__(
        self,
        parent: QWidget,
        host: Host,
        title: str,
        note: str,
        shown: Card | list[Card],
        ways: Mapping[str, Callable[[], object]],
    ) -> None:
        *others, (verb, self._usual) = ways.items()
        super().__init__(parent, title, verb, note, 760)
        cards = QVBoxLayout()
        room = _MOST_ROWS
        cards.setSpacing(9)
        self.groups.addLayout(cards)
        for each in shown if isinstance(shown, list) else [shown]:
            if room > 0:
                cards.addWidget(view := CardView(host))
                view.show_card(replace(each, rows=each.rows[:room]))
            room -= len(each.rows)
        if room < 0:
            cards.addWidget(Label(f"…and {-room} more.", "muted"))
        for label, way in others:
            self.buttons.insertWidget(self.buttons.count() - 1, PushButton(label, partial(self.attempt, way)))

    def confirm(self) -> None:
        self.attempt(self._usual)


class QuestionDialog(Dialog):
    """For what must be known before there is anything to look at."""

    def __init__(
        self, parent: QWidget, title: str, note: str, fields: Iterable[Field], go_on: Callable[[dict[str, Any]], object]
    ) -> None:
        super().__init__(parent, title, "Continue", note, 560)
        self._go_on = go_on
        self.add_group("", fields)

    def confirm(self) -> None:
        self.attempt(partial(self._go_on, self.answers()))
