"""The status bar: what just happened, with Undo beside it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QStatusBar

from tor_desktop.sheet.building import saying
from tor_desktop.ui.theme import font, px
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
        self.fit()

    def fit(self) -> None:
        """To the size of the text. Left to Qt, it grows and shrinks with the message, and so does the whole page."""
        self.setFixedHeight(Wording().least().height() + px(7))
        self.set_state(self.state.text())

    def _clicked(self) -> None:
        if self._follow:
            self._follow()

    def tell(self, text: str, link: str = "", follow: Callable[[], object] | None = None, *, bad: bool = False) -> None:
        self._line = " ".join(text[:1000].split())
        self._is_bad = bad
        self._show_what_fits()
        announce(self, self._line, urgent=bad)
        self._link.say(Wording(link, "link"))
        self._link.setHidden(not link)
        self._follow = follow

    def _show_what_fits(self) -> None:
        room = self.window().width() - px(_ROOM_FOR_THE_REST)
        shown = QFontMetrics(font("strong")).elidedText(self._line, Qt.TextElideMode.ElideRight, room)
        self.message.say(Wording(shown, "link" if self._is_bad else "muted"))
        explain(self.message, saying(self._line) if shown != self._line else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_what_fits()
        super().resizeEvent(event)

    def clear_unless(self, follow: Callable[[], object]) -> None:
        """Only a message whose link does that is kept."""
        if self._follow != follow:
            self.tell("")

    def set_state(self, text: str) -> None:
        self.state.say(Wording(text, "muted"))
