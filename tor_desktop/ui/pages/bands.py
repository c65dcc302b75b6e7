"""Bands of cards that scroll. The cards of bands that are too wide for the window flow into further lines."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea
from typing_extensions import override

from tor_desktop.sheet.cells import Band
from tor_desktop.ui.keyboard import ARROWS
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cells import Host, discard
from tor_desktop.ui.widgets.flow import Flow, Line, Place, balanced, height_at

GAP = 9
_MOST_UNEVEN = 1.6


def _are_of_a_height(one: Place, other: Place) -> bool:
    lower, higher = sorted(height_at(place.widget, place.needs) for place in (one, other))
    return higher <= lower * _MOST_UNEVEN


def _joined(bands: Iterable[Line]) -> list[Line]:
    """One band runs on into the next, unless that would put a low card beside a high one."""
    runs: list[Line] = []
    for band in bands:
        # What only keeps a space in its band is of no use now.
        cards = [Place(view, needs, needs) for view, needs, _ in band if needs]
        if runs and _are_of_a_height(runs[-1][-1], cards[0]):
            runs[-1] += cards
        else:
            runs.append(cards)
    return runs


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
                for flowing in _joined(together):
                    lines += balanced(flowing, width, self.gap)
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
