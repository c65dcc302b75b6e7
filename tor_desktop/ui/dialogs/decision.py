"""A look at what would happen, with a button for each way to go on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Card
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cell_view import Host, discard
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
        fields: Sequence[Field] = (),
    ) -> None:
        super().__init__(parent, title, list(ways)[-1], note, 760)
        self._host = host
        if fields:
            self.add_group("", fields, is_wide=True)
        self._cards = QVBoxLayout()
        self._cards.setSpacing(px(9))
        self.content = QVBoxLayout()
        self.content.addLayout(self._cards)
        self.add_part(self.content)
        self._drawn: list[QWidget] = []
        self.offer(shown, ways)

    def offer(self, shown: Card | list[Card], ways: Mapping[str, Callable[[], object]]) -> None:
        """In place of whatever was offered before."""
        while self._drawn:
            discard(self._drawn.pop())
        room = _MOST_ROWS
        for each in shown if isinstance(shown, list) else [shown]:
            if room > 0:
                self._drawn.append(view := CardView(self._host))
                view.show_card(replace(each, rows=each.rows[:room]))
            room -= len(each.rows)
        if room < 0:
            self._drawn.append(Label(f"…and {-room} more.", "muted"))
        for widget in self._drawn:
            self._cards.addWidget(widget)
        *others, (verb, self._usual) = ways.items()
        self.ok.label(verb)
        for label, way in others:
            self._drawn.append(button := PushButton(label, partial(self.attempt, way)))
            self.buttons.insertWidget(self.buttons.count() - 1, button)

    def default_to_cancel(self) -> None:
        self.ok.setDefault(False)
        self.ok.restyle(look="plain")
        self.cancel.setDefault(True)
        self.cancel.restyle(look="primary")

    def first_place(self) -> QWidget:
        return self.cancel if self.cancel.isDefault() else super().first_place()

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


def paste_dialog(parent: QWidget, take: Callable[[str], object]) -> QuestionDialog:
    what = "The text that Azrapse's builder saves, a share code or link of the TOR2e tracker, or a hero file's text."
    fields = [Field("text", "Text", "notes")]
    return QuestionDialog(parent, "Import pasted text", what, fields, lambda answers: take(answers["text"]))
