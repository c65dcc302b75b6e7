"""Bands of cards that scroll. The cards of bands that are too wide for the window flow into further lines."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QScrollArea
from typing_extensions import override

from tor_desktop.sheet.pages import Band
from tor_desktop.ui.keyboard import ARROWS
from tor_desktop.ui.pages.top import top_of
from tor_desktop.ui.theme import px, scale
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cell_view import Host, discard
from tor_desktop.ui.widgets.flow import Flow, Line, Place, height_at

GAP = 9
_MOST_UNEVEN = 1.6
_LOOK_AHEAD = 4
# The menu bar, the page's heading and the status bar take at least so much of the window's height.
_NOT_FOR_CARDS = 120
# Long enough for the top to reach the screen, and too short for a hand to start scrolling.
_PAUSE_AFTER_THE_TOP_MS = 40
_LEAST_PIECE = 300
# Each piece lays out all that is above it again, so those of a very long page grow with it.
_PIECES_TO_DOUBLE = 8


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
    painted = Signal()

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

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()


class Bands(QScrollArea):
    """At first only what is in view is built. Once that has been painted, the rest follows piece by piece."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self._bands: Sequence[Band] = ()
        # How far down they are built, until they first are whole.
        self._reach = 0
        self._beside = 0
        self._was_whole = False
        self._next_piece = QTimer(self)
        self._next_piece.setSingleShot(True)
        self._next_piece.timeout.connect(self.build_further)
        self._cards = _Cards()
        self._cards.painted.connect(self._go_on_building)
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

    def show_bands(self, bands: Sequence[Band], beside: int = 0) -> None:
        """`beside` is the width of what stands beside them on the page."""
        self._bands = bands
        self._beside = beside
        if self._was_whole or not bands:
            self._show(bands)
        else:
            self._build_down_to(max(self._reach, round(self.window().height() / scale()) - _NOT_FOR_CARDS))

    @property
    def is_unfinished(self) -> bool:
        """One that is out of sight waits until it is painted again."""
        return bool(self._bands) and self.isVisible() and not self._was_whole

    def _go_on_building(self) -> None:
        if self.is_unfinished and not self._next_piece.isActive():
            self._next_piece.start(_PAUSE_AFTER_THE_TOP_MS)

    def build_further(self) -> None:
        if self.is_unfinished:
            self._build_down_to(self._reach + max(_LEAST_PIECE, self._reach // _PIECES_TO_DOUBLE))
            self._next_piece.start(0)

    def _width_of_the_page(self) -> int:
        """Until they are shown, neither they nor their page have been given a size."""
        around = self.parentWidget() or self
        while not around.isVisible() and (parent := around.parentWidget()):
            around = parent
        return around.width()

    def _build_down_to(self, reach: int) -> None:
        top = top_of(self._bands, round((self._width_of_the_page() - self._beside) / scale()), reach)
        self._reach = reach
        self._was_whole = top == list(self._bands)
        self._show(top)

    def _show(self, bands: Sequence[Band]) -> None:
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
