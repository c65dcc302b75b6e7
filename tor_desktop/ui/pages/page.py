"""Any page of sheet data: a heading, tabs, and bands of cards."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from tor_desktop.sheet.cells import Across, Band, Page, Text
from tor_desktop.ui.keyboard import ARROWS, stops_in
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cells import Host, discard, refreshed
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.drawn import Portrait
from tor_desktop.ui.widgets.text import Label, Wording

_GAP = 9
_NARROWEST_CONTENT = 700
_SIDE_WIDTH = 290
_LONGEST_LARGE_TITLE = 32


class Bands(QScrollArea):
    def __init__(self, host: Host, narrowest: int = _NARROWEST_CONTENT) -> None:
        super().__init__()
        self.host = host
        self._rows: list[tuple[QHBoxLayout, list[CardView]]] = []
        content = QWidget()
        content.setMinimumWidth(narrowest)
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(_GAP)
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

    def show_bands(self, bands: Sequence[Band]) -> None:
        while len(self._rows) < len(bands):
            row = QHBoxLayout()
            row.setSpacing(_GAP)
            self._column.insertLayout(len(self._rows), row)
            self._rows.append((row, []))
        for number, (row, views) in enumerate(self._rows):
            band = bands[number] if number < len(bands) else ()
            while len(views) > len(band):
                discard(views.pop())
            for place, card in enumerate(band):
                if place == len(views):
                    views.append(CardView(self.host))
                    views[place].show_card(card)
                    row.addWidget(views[place])
                views[place].show_card(card)
                row.setStretch(place, card.span)


class PageView(QWidget):
    """A wizard's tabs are its `steps`, and stretch across the page; other tabs sit in the heading."""

    tab_picked = Signal(int)

    def __init__(self, host: Host, *, steps: bool = False, side_width: int = _SIDE_WIDTH) -> None:
        super().__init__()
        self.host = host
        self.steps = steps
        self.tab = 0
        self.page: Page | None = None
        self._portrait = Portrait(54)
        self._title = Label()
        self._subtitle = refreshed(None, Across(()), host)
        self._corner = refreshed(None, Across(()), host, "right")
        self._tab_row = QHBoxLayout()
        self._tabs: list[PushButton] = []
        self._tab_row.setSpacing(6)
        self._bands = Bands(host)
        self._side = Bands(host, 0)
        self._side.setFixedWidth(side_width)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self._title)
        words.addWidget(self._subtitle.widget)
        head = QHBoxLayout()
        head.setSpacing(14)
        head.addWidget(self._portrait)
        head.addLayout(words, 1)
        body = QHBoxLayout()
        body.setSpacing(_GAP)
        body.addWidget(self._bands, 1)
        body.addWidget(self._side)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(20, 6, 20, 8)
        self.column.setSpacing(7)
        self.column.addLayout(head)
        (self.column if steps else head).addLayout(self._tab_row)
        head.addWidget(self._corner.widget)
        self.column.addLayout(body, 1)

    def show_page(self, page: Page, tab: int | None = None) -> None:
        page = self.host.permitted(page)
        wanted = min(self.tab if tab is None else tab, len(page.tabs) - 1)
        if wanted != self.tab or (self.page and self.page.title != page.title):
            self._bands.verticalScrollBar().setValue(0)
        self.page = page
        self.tab = wanted
        self._portrait.set_picture(page.portrait)
        if page.title != self._title.text():
            self._title.say(Wording(page.title, "title" if len(page.title) <= _LONGEST_LARGE_TITLE else "name"))
        self._subtitle.show(Across((page.subtitle,)))
        self._corner.show(Across(tuple(cell for each in page.corner for cell in (Text(" "), each))[1:]))
        self._show_tabs([each.title for each in page.tabs] if len(page.tabs) > 1 else [])
        self._bands.show_bands([band for band in page.tabs[self.tab].bands if band])
        self._side.show_bands([(card,) for card in page.side])
        self._side.setHidden(not page.side)

    def first_control(self) -> QWidget | None:
        return next(stops_in(self._bands), None)

    def tab_button(self) -> QWidget | None:
        return self._tabs[self.tab] if self._tabs else None

    def turn_tab(self, step: int) -> None:
        if self.page:
            self.tab_picked.emit((self.tab + step) % len(self.page.tabs))

    def _show_tabs(self, titles: list[str]) -> None:
        while len(self._tabs) > len(titles):
            discard(self._tabs.pop())
        for place, title in enumerate(titles):
            if place == len(self._tabs):
                self._tabs.append(PushButton(on_click=partial(self.tab_picked.emit, place), look="tab"))
                self._tabs[place].setCheckable(True)
                self._tab_row.addWidget(self._tabs[place], int(self.steps))
            self._tabs[place].label(title)
            self._tabs[place].setChecked(place == self.tab)
