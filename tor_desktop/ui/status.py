"""The status bar: what just happened, with Undo beside it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QStatusBar

from tor_desktop.sheet.building import saying
from tor_desktop.ui.theme import font
from tor_desktop.ui.widgets.describing import announce, explain
from tor_desktop.ui.widgets.text import Label, Link, Wording

_ROOM_FOR_THE_REST = 200


class _Message(Label):
    def sizeHint(self) -> QSize:
        return QSize(self.wording.width, self.wording.least().height())


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 1, 10, 1)
        self.message = _Message()
        self._link = Link()
        self.state = Label()
        self._follow: Callable[[], object] | None = None
        self._link.clicked.connect(self._clicked)
        self.addWidget(self.message)
        self.addWidget(self._link)
        self.addPermanentWidget(self.state)
        self.tell("")
        # Left to Qt, it grows and shrinks with the message, and the whole page is laid out again.
        self.setFixedHeight(Wording().least().height() + 7)

    def _clicked(self) -> None:
        if self._follow:
            self._follow()

    def tell(self, text: str, link: str = "", follow: Callable[[], object] | None = None, *, bad: bool = False) -> None:
        line = " ".join(text[:1000].split())
        room = max(400, self.window().width() - _ROOM_FOR_THE_REST)
        shown = QFontMetrics(font("strong")).elidedText(line, Qt.TextElideMode.ElideRight, room)
        self.message.say(Wording(shown, "link" if bad else "muted"))
        explain(self.message, saying(line) if shown != line else None)
        announce(self, line, urgent=bad)
        self._link.say(Wording(link, "link"))
        self._link.setHidden(not link)
        self._follow = follow

    def clear_unless(self, follow: Callable[[], object]) -> None:
        """Only a message whose link does that is kept."""
        if self._follow != follow:
            self.tell("")

    def set_state(self, text: str) -> None:
        self.state.say(Wording(text, "muted"))
