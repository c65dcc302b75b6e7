"""Getting about by keyboard: where Tab goes, what comes into view, and what explains itself."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QScrollArea, QToolTip, QWidget

_PAUSE_BEFORE_A_TIP_MS = 600
_SCROLLING_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def takes_focus(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.isEnabled()


def reading_order(parent: QWidget) -> Iterator[QWidget]:
    """All that is shown in it, by where it lies, since widgets come and go with each refresh.

    Layouts are not asked: PySide6 keeps the wrapper of a layout's item after Qt has freed it, and later mistakes some
    other object for it.
    """
    children = (each for each in parent.children() if isinstance(each, QWidget))
    lines, bottom = list[list[QWidget]](), -1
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
    widget.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    if isinstance(line := widget.lineEdit() if isinstance(widget, QComboBox) else widget, QLineEdit):
        line.selectAll()


def first_stop(parent: QWidget) -> QWidget:
    return next(filter(takes_focus, reading_order(parent)), parent)


def next_stop(window: QWidget, *, forwards: bool) -> QWidget | None:
    """The focus may be on a card whose button has just gone; Tab then goes on from that card."""
    order = list(reading_order(window))[:: 1 if forwards else -1]
    after = order.index(window.focusWidget()) + 1 if window.focusWidget() in order else 0
    return next(filter(takes_focus, order[after:] + order[:after]), None)


def scroll_by_key(parent: QWidget, event: QKeyEvent) -> bool:
    """A page of mere text has nothing to focus, so Page Up and Page Down work from anywhere."""
    if event.key() not in _SCROLLING_KEYS:
        return False
    if area := next((each for each in reading_order(parent) if isinstance(each, QScrollArea)), None):
        area.keyPressEvent(event)
    return area is not None


class FocusGuide(QObject):
    """Puts the focus somewhere, scrolls there, and after a pause shows what the mouse would have been told."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(_PAUSE_BEFORE_A_TIP_MS)
        self._pause.timeout.connect(self._explain)
        self._led_to: QWidget | None = None

    def lead_to(self, widget: QWidget) -> None:
        self._led_to = around = widget
        focus_on(widget)
        while around := around.parentWidget():
            if isinstance(around, QScrollArea):
                around.ensureWidgetVisible(widget)
        self._pause.start()

    def _explain(self) -> None:
        if (widget := QApplication.focusWidget()) and widget is self._led_to and widget.toolTip():
            QToolTip.showText(widget.mapToGlobal(QPoint(0, widget.height() // 2)), widget.toolTip(), widget)
