"""Any page of sheet data: a heading, tabs, and bands of cards."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from tor_desktop.sheet.cells import Across, Text, Wrap
from tor_desktop.sheet.pages import Band, Page, Tab, side_by_side
from tor_desktop.ui.keyboard import stops_in
from tor_desktop.ui.pages.bands import Bands
from tor_desktop.ui.pages.dock import QT_NO_LIMIT, Dock
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.cell_view import Host, discard, pass_focus_up
from tor_desktop.ui.widgets.cells import refreshed
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.describing import announce
from tor_desktop.ui.widgets.flow import Run, Sharing
from tor_desktop.ui.widgets.text import Label, Wording

_SIDE_WIDTH = 300
_LONGEST_LARGE_TITLE = 32
_ROOM_FOR_A_TITLE = 440
# Below the first, what stands beside a page goes under it. From the second, a further tab stands beside it.
_NARROW = 840
_WIDE = 1_560
# A narrow page that is lower than this has no room to keep anything in sight under its cards.
_LOW = 520
# That of a page at the usual size of the window, which a wide one need not exceed by much.
_FULL_PAGE = 1_150

Room = Literal["cramped", "narrow", "usual", "wide"]


class PageView(QWidget):
    """A wizard's tabs are its `steps`, and stretch across the page; other tabs sit in the heading."""

    tab_picked = Signal(int)

    def __init__(self, host: Host, *, steps: bool = False, side_width: int = _SIDE_WIDTH) -> None:
        super().__init__()
        self.host = host
        self.steps = steps
        self.tab = 0
        self.page: Page | None = None
        self._side_width = side_width
        self._room: Room = "usual"
        self._emblem = refreshed(None, Across(()), host)
        self._title = Label()
        self._heading = ("", "")
        self._subtitle = refreshed(None, Across(()), host)
        self._corner = refreshed(None, Wrap(()), host)
        self._tab_row = Run(px(6), px(2), share=int(steps))
        self._tabs: list[PushButton] = []
        # Each tab keeps its widgets, so that to turn back to it costs no more than a click on it.
        self._bands_by_tab: dict[int, Bands] = {}
        self._side = Bands(host)
        self._head = Sharing(px(12), px(5), levels=False)
        self._head.add(self._name_plate(), 1, most=px(_ROOM_FOR_A_TITLE))
        self._body = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._body.setSpacing(0)
        self._bands = self._bands_of(0)
        self._rule = QFrame()
        self._rule.setObjectName("rule")
        self._rule.setFixedHeight(2)
        self._body.addWidget(self._rule)
        self._body.addWidget(self._side)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(px(7))
        self._above = QVBoxLayout()
        self._above.setSpacing(px(7))
        self._above.addWidget(self._head)
        if steps:
            self._above.addWidget(self._tab_row)
        else:
            self._head.add(self._tab_row)
        self._head.add(self._corner.widget)
        self._below = QVBoxLayout()
        self.column.addLayout(self._above)
        self._dock = Dock(host)
        self._docking = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._docking.addLayout(self._body, 1)
        self._docking.addWidget(self._dock)
        self.column.addLayout(self._docking, 1)
        self.column.addLayout(self._below)
        # The cards leave room for a scroll bar, which is their margin on the right.
        for strip in (self._above, self._below):
            strip.setContentsMargins(0, 0, self._bands.verticalScrollBar().sizeHint().width(), 0)
        self._set_margins()

    def _bands_of(self, tab: int) -> Bands:
        if tab not in self._bands_by_tab:
            bands = self._bands_by_tab[tab] = Bands(self.host)
            bands.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._body.insertWidget(0, bands, 1)
        return self._bands_by_tab[tab]

    def _show_bands(self, bands: Sequence[Band], beside: int) -> None:
        wanted = self._bands_of(self.tab)
        if wanted is not self._bands:
            pass_focus_up(self._bands)
            self._bands.hide()
            wanted.hide()
            self._bands = wanted
        wanted.show_bands(bands, beside)
        if wanted.isHidden():
            wanted.show()

    def _name_plate(self) -> QWidget:
        plate = QWidget()
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self._title)
        words.addWidget(self._subtitle.widget)
        row = QHBoxLayout(plate)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(px(10))
        row.addWidget(self._emblem.widget)
        row.addLayout(words, 1)
        return plate

    def add_above(self, tools: QBoxLayout) -> None:
        """Between the heading and the cards."""
        self._above.addLayout(tools)

    def add_below(self, foot: QBoxLayout) -> None:
        self._below.addLayout(foot)

    def _set_margins(self) -> None:
        left = 20 if self._room in ("usual", "wide") else 12
        self.column.setContentsMargins(px(left), px(6), px(left - 10), px(8))

    def _room_now(self) -> Room:
        if self.width() < px(_NARROW):
            return "cramped" if self.height() < px(_LOW) else "narrow"
        return "wide" if self.width() >= px(_WIDE) else "usual"

    def resizeEvent(self, event: QResizeEvent) -> None:
        # To draw it anew could take the box from under the typing, and send what is only half typed.
        if self._room_now() != self._room and not self.host.typing:
            self._draw()
        self._size_the_side()

    def showEvent(self, event: QShowEvent) -> None:
        if self._room_now() != self._room:
            self._draw()

    def show_page(self, page: Page, tab: int | None = None) -> None:
        page = self.host.permitted(page)
        wanted = min(self.tab if tab is None else tab, len(page.tabs) - 1)
        if wanted != self.tab or (self.page and self.page.title != page.title):
            self._bands_of(wanted).verticalScrollBar().setValue(0)
        if wanted != self.tab and tab is not None and self.isVisible():
            announce(self, page.tabs[wanted].title)
        is_the_same = self.page is not None and (self.page.title, self.tab) == (page.title, wanted)
        self.page = page
        self.tab = wanted
        focused = self.window().focusWidget()
        name = focused.accessibleName() if is_the_same and isinstance(focused, PushButton) else ""
        self._draw()
        if name:
            self._follow_button(focused, name)

    def _follow_button(self, focused: QWidget, name: str) -> None:
        """Widgets stay in their places, so the button that had the focus may now be another widget."""
        if focused.accessibleName() != name or focused.isHidden():
            buttons: Iterable[PushButton] = self._bands.findChildren(PushButton)
            if moved := next((each for each in buttons if each.accessibleName() == name), None):
                moved.setFocus()

    def _tab_beside(self) -> Tab | None:
        """The one that is in view without being chosen."""
        if not self.page or self._room != "wide" or self.tab or self.page.side:
            return None
        return next((each for each in self.page.tabs[1:] if each.beside), None)

    def _draw(self) -> None:
        if not (page := self.page):
            return
        if self._room_now() != self._room and self.isVisible() and not self.host.typing:
            self._room = self._room_now()
            self._set_margins()
        tab = page.tabs[self.tab]
        title = tab.question or page.title
        is_large = len(title) <= _LONGEST_LARGE_TITLE and self._room in ("usual", "wide")
        if (heading := (title, "title" if is_large else "big")) != self._heading:
            self._heading = heading
            self._title.say(Wording(*heading))
        self._emblem.show(Across((page.emblem,) if page.emblem else ()))
        self._emblem.widget.setHidden(not page.emblem)
        self._subtitle.show(Across((Text(tab.remark, "muted") if tab.question else page.subtitle,)))
        self._corner.show(Wrap(page.corner))
        self._show_tabs(page.tabs if len(page.tabs) > 1 and page.lists_tabs else ())
        main, side = self._main_and_side(page, tab)
        has_a_side = self._room in ("usual", "wide") and bool(side or tab.dock)
        self._show_bands([band for band in main if band], px(self._side_width) if has_a_side else 0)
        self._side.show_bands(side)
        self._side.setHidden(not side)
        self._dock.is_tall = tab.has_a_tall_dock
        self._dock.show_cards(() if self._room == "cramped" else tab.dock)
        self._size_the_side()

    def _main_and_side(self, page: Page, tab: Tab) -> tuple[Sequence[Band], Sequence[Band]]:
        if other := self._tab_beside():
            return side_by_side(tab, other)
        cards = (*tab.side, *page.side)
        if self._room == "cramped":
            return (tab.dock, *tab.bands, cards), []
        if self._room == "narrow" and tab.needs_the_height:
            return (*tab.bands, cards), []
        if self._room == "narrow":
            return tab.bands, [cards] if cards else []
        return tab.bands, [(card,) for card in cards]

    def _size_the_side(self) -> None:
        is_below = self._room == "narrow"
        direction = QBoxLayout.Direction.TopToBottom if is_below else QBoxLayout.Direction.LeftToRight
        self._docking.setDirection(direction)
        self._docking.setSpacing(px(6) if is_below else 0)
        self._dock.fit(self.size(), is_below=is_below)
        if direction != self._body.direction():
            self._body.setDirection(direction)
            self._body.setSpacing(px(5) if is_below else 0)
            self._side.setMinimumSize(0, 0)
            self._side.setMaximumSize(QT_NO_LIMIT, QT_NO_LIMIT)
        self._rule.setVisible(is_below and not self._side.isHidden())
        if is_below:
            self._side.setMaximumHeight(self.height() // 4)
        elif self._tab_beside():
            room = self.width() - (0 if self._dock.isHidden() else self._dock.maximumWidth())
            self._side.setFixedWidth(min(room // 2, max(room // 3, room - px(_FULL_PAGE))))
        else:
            self._side.setFixedWidth(max(px(self._side_width), self.width() * self._side_width // _FULL_PAGE))

    def first_control(self) -> QWidget | None:
        return next(stops_in(self._bands), None)

    def tab_button(self) -> QWidget | None:
        return self._tabs[self.tab] if self._tabs else None

    def key_of_tab(self, place: int) -> str:
        return self.page.tabs[place].key if self.page else ""

    def pick_tab(self, key: str) -> None:
        if self.page:
            self.tab_picked.emit([tab.key for tab in self.page.tabs].index(key))

    def turn_tab(self, step: int) -> None:
        if self.page:
            self.tab_picked.emit((self.tab + step) % len(self.page.tabs))

    def _show_tabs(self, tabs: tuple[Tab, ...]) -> None:
        while len(self._tabs) > len(tabs):
            discard(self._tabs.pop())
        for place, tab in enumerate(tabs):
            if place == len(self._tabs):
                self._tabs.append(PushButton(on_click=partial(self.tab_picked.emit, place), look="tab"))
                self._tabs[place].setCheckable(True)
                self._tab_row.adopt(self._tabs[place])
            button = self._tabs[place]
            button.label(tab.title)
            button.setChecked(place == self.tab)
            if self.steps:
                button.set_icon("check-circle" if tab.is_done else f"numeric-{min(place + 1, 9)}-circle-outline")
                button.setAccessibleDescription("Done." if tab.is_done else "")
        self._tab_row.hold(list(self._tabs))
