"""Go to anything: heroes, pages, and whatever the menus or the page in view offer, by a few letters."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QListWidget, QMenu, QMenuBar, QVBoxLayout, QWidget

from tor_desktop.rules.names import fold
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.focus import FocusGuide
from tor_desktop.ui.keyboard import reading_order, stops_in
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.describing import announce

_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Destination(NamedTuple):
    name: str
    go: Callable[[], object]
    # The menus, or the page and card, that it lies in.
    within: tuple[str, ...] = ()
    is_on_this_page: bool = False

    @property
    def label(self) -> str:
        return " › ".join((*self.within, self.name))


def _as_read(text: str) -> str:
    label, _, remark = "&".join(part.replace("&", "") for part in text.split("&&")).partition("\t")
    return f"{label} ({remark})" if remark else label


def menu_destinations(menu: QMenuBar | QMenu, above: tuple[str, ...] = ()) -> Iterator[Destination]:
    menus: Iterable[QMenu] = menu.findChildren(QMenu)
    inner = {each.menuAction(): each for each in menus}
    for action in menu.actions():
        if action.isEnabled() and action.isVisible() and not action.isSeparator():
            name = _as_read(action.text())
            if action in inner:
                # Some menus are filled only as they open.
                inner[action].aboutToShow.emit()
                yield from menu_destinations(inner[action], (*above, name))
            else:
                yield Destination(name, action.trigger, above)


def page_destinations(page: QWidget, guide: FocusGuide) -> Iterator[Destination]:
    """A button is pressed; a number or a rank gets the focus, to be typed over."""

    def reach(widget: QWidget) -> None:
        guide.lead_to(widget)
        if isinstance(widget, QAbstractButton):
            widget.click()

    cards = (each for each in reading_order(page) if isinstance(each, CardView))
    titles = {inner: card.card.title for card in cards for inner in reading_order(card)}
    found = []
    for control in stops_in(page):
        within = ("This page", titles[control]) if titles.get(control) else ("This page",)
        found.append(Destination(_name_of(control), partial(reach, control), within, is_on_this_page=True))
    counts = Counter(each.label for each in found)
    # Of several alike, the list could not say which is which.
    return (each for each in found if counts[each.label] == 1)


def _name_of(control: QWidget) -> str:
    name = control.accessibleName()
    shown = _as_read(control.text()) if isinstance(control, QAbstractButton) else ""
    both = name and shown[:1].isalpha() and fold(shown) not in fold(name)
    return f"{name} ({shown})" if both else name or shown


def _distance(words: list[str], destination: Destination) -> tuple[bool, ...]:
    """A whole name comes before whole words, and those before parts of words; then what is on this page."""
    whole = {fold(word) for word in destination.label.split()}
    return fold(destination.name) != "".join(words), not whole.issuperset(words), not destination.is_on_this_page


class GoToDialog(Dialog):
    def __init__(self, parent: QWidget, destinations: Sequence[Destination]) -> None:
        super().__init__(parent, "Go to anything", "Go", width=620)
        self._all = destinations
        self._shown: list[Destination] = []
        self._words = QLineEdit()
        self._list = QListWidget()
        self._words.setAccessibleName("Go to")
        self._words.setPlaceholderText("A hero, a place, a person, a page or something to do")
        self._words.textEdited.connect(self._narrow)
        self._list.setAccessibleName("Matches")
        self._list.setSpacing(2)
        self._list.setMinimumHeight(px(280))
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.itemDoubleClicked.connect(self.confirm)
        column = QVBoxLayout()
        column.addWidget(self._words)
        column.addWidget(self._list)
        self.add_part(column)
        self._words.installEventFilter(self)
        self._narrow()
        self._list.currentRowChanged.connect(self._announce_match)

    def can_be_dropped(self) -> bool:
        return True

    def first_place(self) -> QWidget:
        return self._words

    def _narrow(self) -> None:
        words = [fold(word) for word in self._words.text().split()]
        self._shown = [each for each in self._all if all(word in fold(each.label) for word in words)]
        if words:
            self._shown.sort(key=lambda each: _distance(words, each))
        self._list.clear()
        self._list.addItems([each.label for each in self._shown])
        self._list.setCurrentRow(0)
        self.ok.setEnabled(bool(self._shown))
        self.tell("" if self._shown else "Nothing has those words in its name.", "muted")

    def _announce_match(self, row: int) -> None:
        """The focus stays in the box, so a screen reader does not follow the list by itself."""
        if row >= 0:
            announce(self._words, f"{self._shown[row].label}, {row + 1} of {len(self._shown)}", urgent=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move in the list while typing goes on."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _MOVING_KEYS:
            self._list.keyPressEvent(event)
            return True
        return False

    def confirm(self) -> None:
        destination = self._shown[self._list.currentRow()]
        self.accept()
        destination.go()
