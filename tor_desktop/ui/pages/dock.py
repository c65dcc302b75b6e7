"""The place where a page keeps what must never move: beside it, or under one that is narrow."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from tor_desktop.sheet.pages import Card
from tor_desktop.ui.pages.bands import GAP, Bands
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.cell_view import Host

QT_NO_LIMIT = 16_777_215
_WIDTH = 296
_LEAST_HEIGHT = 150
# Of the page's height.
_SHARE = 0.235
_TALL_SHARE = 0.39


class Dock(QWidget):
    """Each card has its own share of it, and scrolls within that. So no size depends on what is shown."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.is_tall = False
        self._places: list[Bands] = []
        self._box = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._box.setContentsMargins(0, 0, 0, 0)

    def show_cards(self, cards: Sequence[Card]) -> None:
        while len(self._places) < len(cards):
            self._places.append(place := Bands(self._host))
            place.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._box.addWidget(place)
        for number, (place, card) in enumerate(zip(self._places, cards, strict=False)):
            self._box.setStretch(number, card.span)
            place.show_bands([(card,)])
        self.setHidden(not cards)

    def fit(self, page: QSize, *, is_below: bool) -> None:
        width = max(px(_WIDTH), page.width() // 6)
        height = max(px(_LEAST_HEIGHT), round(page.height() * (_TALL_SHARE if self.is_tall else _SHARE)))
        self._box.setDirection(QBoxLayout.Direction.LeftToRight if is_below else QBoxLayout.Direction.TopToBottom)
        self._box.setSpacing(0 if is_below else px(GAP))
        self.setMinimumSize(QSize(0, height) if is_below else QSize(width, 0))
        self.setMaximumSize(QSize(QT_NO_LIMIT, height) if is_below else QSize(width, QT_NO_LIMIT))
