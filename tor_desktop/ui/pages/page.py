"""Any page of sheet data: a heading, tabs, and bands of cards."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tor_desktop.sheet.cells import Across, Page, Text
from tor_desktop.ui.keyboard import stops_in
from tor_desktop.ui.pages.bands import GAP, Bands
from tor_desktop.ui.widgets.cells import Host, discard, refreshed
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.describing import announce
from tor_desktop.ui.widgets.drawn import Portrait
from tor_desktop.ui.widgets.text import Label, Wording

_NARROWEST = 700
_MARGIN = 20
_SIDE_WIDTH = 290
_ROOM_FOR_A_TITLE = 150
_LONGEST_LARGE_TITLE = 32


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
        self._side = Bands(host)
        self._side.setFixedWidth(side_width)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self._title)
        words.addWidget(self._subtitle.widget)
        self._head = head = QHBoxLayout()
        head.setSpacing(14)
        head.addWidget(self._portrait)
        head.addLayout(words, 1)
        body = QHBoxLayout()
        body.setSpacing(GAP)
        body.addWidget(self._bands, 1)
        body.addWidget(self._side)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(_MARGIN, 6, _MARGIN, 8)
        self.column.setSpacing(7)
        self.column.addLayout(head)
        self._are_tabs_below = steps
        (self.column if steps else head).addLayout(self._tab_row)
        head.addWidget(self._corner.widget)
        self.column.addLayout(body, 1)
        # In place of the heading's own, which would widen the window before the tabs could give way.
        self.setMinimumWidth(_NARROWEST)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and not self.steps:
            self._place_tabs()
        return super().event(event)

    def _place_tabs(self) -> None:
        """Under the heading, if it has no room for them."""
        words = max(self._title.minimumSizeHint().width(), min(self._title.sizeHint().width(), _ROOM_FOR_A_TITLE))
        beside = (self._portrait, self._corner.widget, *self._tabs)
        widths = (each.sizeHint().expandedTo(each.minimumSize()).width() for each in beside if not each.isHidden())
        needed = words + sum(width + self._head.spacing() for width in widths)
        below = needed > self.width() - 2 * _MARGIN
        if below == self._are_tabs_below:
            return
        self._are_tabs_below = below
        if below:
            self._head.removeItem(self._tab_row)
            self.column.insertLayout(1, self._tab_row)
        else:
            self.column.removeItem(self._tab_row)
            self._head.insertLayout(2, self._tab_row)
        self._tab_row.setAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_page(self, page: Page, tab: int | None = None) -> None:
        page = self.host.permitted(page)
        wanted = min(self.tab if tab is None else tab, len(page.tabs) - 1)
        if wanted != self.tab or (self.page and self.page.title != page.title):
            self._bands.verticalScrollBar().setValue(0)
        if wanted != self.tab and tab is not None and self.isVisible():
            announce(self, page.tabs[wanted].title)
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
