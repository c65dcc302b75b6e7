"""Getting about by keyboard: where Tab and the arrows go, and what Page Down scrolls."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
# The property of a button that opens a form or a wizard, and so does nothing at once.
ASKS_MORE = "asks_more"
# The properties of a box for real dice, where Enter makes the roll, or else leads on to the next such box.
ROLLS = "rolls"
LEADS_ON = "leads_on"
# The property of a window that is being worked by keyboard. Qt clears its own attribute for this from 6.10 on.
_BY_KEYBOARD = "by_keyboard"
# A step aside counts as so many steps ahead.
_COST_OF_STRAYING = 4
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_QUICKER_THAN_A_FINGER_MS = 90
SCROLLING_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Enter:
    """A held Enter must not press one button after another, in this window or the next."""

    _last_time = 0

    def is_held(self, event: QKeyEvent) -> bool:
        if event.key() not in ENTER_KEYS:
            return False
        # Under X11 some repeats are not marked as such, when the focus has just gone to another window.
        since = event.timestamp() - self._last_time
        self._last_time = event.timestamp()
        return event.isAutoRepeat() or (event.spontaneous() and 0 < since < _QUICKER_THAN_A_FINGER_MS)


is_held_enter = _Enter().is_held


def is_worked_by_keyboard(widget: QWidget) -> bool:
    return bool(widget.window().property(_BY_KEYBOARD))


def note_keyboard(widget: QWidget, *, in_use: bool = True) -> None:
    """While it is in use, the focus is shown and led."""
    widget.window().setProperty(_BY_KEYBOARD, in_use)


def takes_focus(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.isEnabled()


def reading_order(parent: QWidget) -> Iterator[QWidget]:
    """All that is shown in it, by where it lies, since widgets come and go with each refresh.

    Layouts are not asked: PySide6 keeps the wrapper of a layout's item after Qt has freed it, and later mistakes some
    other object for it.
    """
    children = (each for each in parent.children() if isinstance(each, QWidget))
    lines: list[list[QWidget]] = []
    bottom = -1
    for child in sorted((each for each in children if not (each.isHidden() or each.isWindow())), key=QWidget.y):
        if not lines or child.y() >= bottom:
            lines.append([])
        lines[-1].append(child)
        bottom = max(bottom, child.y() + child.height())
    for child in (each for line in lines for each in sorted(line, key=QWidget.x)):
        yield child
        if not takes_focus(child):
            yield from reading_order(child)


def focus_on(widget: QWidget) -> None:
    """As if by Tab, even in a window that is not yet active: the focus shows, and typing replaces a text."""
    note_keyboard(widget)
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    if isinstance(line := widget.lineEdit() if isinstance(widget, QComboBox) else widget, QLineEdit):
        line.selectAll()


def holds_focus(widget: QWidget) -> bool:
    """Itself or anything in it, even in a window that is not active."""
    focused = widget.window().focusWidget()
    return bool(focused and (focused is widget or widget.isAncestorOf(focused)))


def stops_in(parent: QWidget) -> Iterator[QWidget]:
    return filter(takes_focus, reading_order(parent))


def dice_boxes(parent: QWidget) -> list[QLineEdit]:
    lines = (each for each in stops_in(parent) if isinstance(each, QLineEdit))
    return [each for each in lines if each.property(ROLLS) or each.property(LEADS_ON)]


def to_the_next_dice_box(box: QLineEdit) -> None:
    boxes = dice_boxes(box.window())
    if box in boxes[:-1]:
        focus_on(boxes[boxes.index(box) + 1])


def next_stop(window: QWidget, *, forwards: bool) -> QWidget | None:
    """The focus may be on a card whose button has just gone; Tab then goes on from that card."""
    order = list(reading_order(window))[:: 1 if forwards else -1]
    after = order.index(window.focusWidget()) + 1 if window.focusWidget() in order else 0
    return next(filter(takes_focus, order[after:] + order[:after]), None)


def stop_towards(within: QWidget, start: QWidget, arrow: Qt.Key) -> QWidget | None:
    """The nearest that way. Those that would take the next such arrow as a change of their value are passed over."""

    def area(widget: QWidget) -> QRect:
        return widget.rect().translated(widget.mapTo(within, QPointF()).toPoint())

    def gaps(widget: QWidget) -> tuple[int, int]:
        """Ahead, and aside."""
        there = area(widget)
        across = (there.left() - here.right(), here.left() - there.right())
        down = (there.top() - here.bottom(), here.top() - there.bottom())
        (forwards, backwards), aside = (across, down) if right else (down, across)
        return backwards if right < 0 or below < 0 else forwards, max(0, *aside)

    right, below = ARROWS[arrow]
    here = area(start)
    stops = (each for each in stops_in(within) if not isinstance(each, QComboBox | QPlainTextEdit))
    found = {each: gaps(each) for each in stops if below or isinstance(each, QAbstractButton)}
    costs = {
        each: ahead + _COST_OF_STRAYING * aside
        for each, (ahead, aside) in found.items()
        if ahead > 0 and (below or not aside)
    }
    return min(costs, key=costs.__getitem__, default=None)


def scroll_by_key(parent: QWidget, event: QKeyEvent) -> bool:
    """A page of mere text has nothing to focus, so Page Up and Page Down work from anywhere."""
    if event.key() not in SCROLLING_KEYS:
        return False
    areas = (each for each in reading_order(parent) if isinstance(each, QAbstractScrollArea))
    if area := max(areas, key=QWidget.width, default=None):
        QAbstractScrollArea.keyPressEvent(area, event)
    return area is not None
