"""Bands of cards that scroll. A band that is too wide for the window goes on in a further line."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from tor_desktop.sheet.cells import Band
from tor_desktop.ui.keyboard import ARROWS
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cells import Host, discard

GAP = 9


def _fits(line: Sequence[CardView], room: int) -> bool:
    return sum(view.minimumSizeHint().width() + GAP for view in line) - GAP <= room


def _in_lines(band: list[CardView], room: int) -> list[list[CardView]]:
    """It is halved until it fits, which leaves the lines about equally full."""
    if len(band) == 1 or _fits(band, room):
        return [band]
    middle = (len(band) + 1) // 2
    return [*_in_lines(band[:middle], room), *_in_lines(band[middle:], room)]


class Bands(QScrollArea):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self._bands: list[list[CardView]] = []
        self._lines: list[tuple[QHBoxLayout, list[CardView]]] = []
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(GAP)
        self._column.addStretch(1)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows are for moving the focus."""
        if event.key() in ARROWS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        """A card's new cells count towards its width only once they are shown, which asks for a new layout."""
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def show_bands(self, bands: Sequence[Band]) -> None:
        self._bands += [[] for _ in bands[len(self._bands) :]]
        for number, views in enumerate(self._bands):
            band = bands[number] if number < len(bands) else ()
            while len(views) > len(band):
                discard(views.pop())
            for place, card in enumerate(band):
                if place == len(views):
                    views.append(CardView(self.host))
                views[place].show_card(card)
        self._arrange()

    def _arrange(self) -> None:
        # Room is always left for the scroll bar, or its coming could change the lines, and so make it go again.
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        lines = [line for band in self._bands if band for line in _in_lines(band, room)]
        while len(self._lines) < len(lines):
            row = QHBoxLayout()
            row.setSpacing(GAP)
            self._column.insertLayout(len(self._lines), row)
            self._lines.append((row, []))
        lines += [[] for _ in self._lines[len(lines) :]]
        changed = [(row, old, new) for (row, old), new in zip(self._lines, lines, strict=True) if old != new]
        for row, old, _ in changed:
            for view in old:
                row.removeWidget(view)
        for row, old, new in changed:
            old[:] = new
            for view in new:
                row.addWidget(view)
        for row, views in self._lines:
            for place, view in enumerate(views):
                row.setStretch(place, view.card.span)
