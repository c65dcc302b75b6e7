"""Bands of cards that scroll. The cards of bands that are too wide for the window flow into further lines."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea
from typing_extensions import override

from tor_desktop.sheet.cells import Band
from tor_desktop.ui.keyboard import ARROWS
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cell_view import Host, discard
from tor_desktop.ui.widgets.flow import Flow, Line, Place, height_at

GAP = 9
_MOST_UNEVEN = 1.6
_LOOK_AHEAD = 4


def _are_of_a_height(one: Place, other: Place) -> bool:
    lower, higher = sorted(height_at(place.widget, place.needs) for place in (one, other))
    return higher <= lower * _MOST_UNEVEN


def _flowed(bands: Iterable[Line], width: int, gap: int) -> list[Line]:
    """Room that a band leaves in its last line goes to one of the next few cards, if that is of about its height."""
    # What only keeps a space in its band is of no use now.
    waiting = [(number, Place(view, needs, 1)) for number, band in enumerate(bands) for view, needs, _ in band if needs]
    lines: list[Line] = []
    while waiting:
        band, first = waiting.pop(0)
        line = [first]
        for number, place in waiting[:_LOOK_AHEAD]:
            fits = sum(each.needs + gap for each in line) + place.needs <= width
            if fits and (number == band or _are_of_a_height(first, place)):
                line.append(place)
                waiting.remove((number, place))
        lines.append(line)
    return lines


class _Cards(Flow):
    fills = True

    def __init__(self) -> None:
        super().__init__()
        self.gap = self.line_gap = px(GAP)
        self.bands: list[list[CardView]] = []

    @override
    def lines(self, width: int) -> list[Line]:
        def fits(line: Line) -> bool:
            return sum(place.needs + self.gap for place in line) - self.gap <= width

        bands = ([Place(view, view.needs(), view.card.span) for view in band] for band in self.bands if band)
        lines: list[Line] = []
        for is_whole, together in groupby(bands, fits):
            if is_whole:
                lines += together
            else:
                lines += _flowed(together, width, self.gap)
        return lines

    @override
    def arrange(self) -> None:
        if self.isVisible():
            for view in (view for band in self.bands for view in band):
                view.fit(self.width())
        super().arrange()


class Bands(QScrollArea):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self._cards = _Cards()
        self.setWidget(self._cards)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Its coming could change the lines, and so make it go again. One that is disabled is not drawn.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(self._show_the_bar)

    def _show_the_bar(self, least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > least)

    def sizeHint(self) -> QSize:
        return QSize(0, self._cards.heightForWidth(self.viewport().width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.maximumHeight() < self.parentWidget().height():
            # Under a page it is only as high as its cards.
            self.updateGeometry()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows are for moving the focus."""
        if event.key() in ARROWS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def show_bands(self, bands: Sequence[Band]) -> None:
        shown = self._cards.bands
        shapes = [[view.card.span for view in views] for views in shown]
        shown += [[] for _ in bands[len(shown) :]]
        for number, views in enumerate(shown):
            band = bands[number] if number < len(bands) else ()
            while len(views) > len(band):
                discard(views.pop())
            for place, card in enumerate(band):
                is_new = place == len(views)
                if is_new:
                    views.append(CardView(self.host))
                views[place].show_card(card)
                if is_new:
                    self._cards.adopt(views[place])
        if shapes != [[view.card.span for view in views] for views in shown]:
            self._cards.reflow()
