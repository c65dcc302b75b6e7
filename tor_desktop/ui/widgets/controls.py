"""Buttons, tick boxes and drop-downs in the looks of the style sheet."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent, QPen, QShowEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QStyledItemDelegate,
)

from tor_desktop.ui.keyboard import ENTER_KEYS, SCROLLING_KEYS
from tor_desktop.ui.theme import colour, px, scale
from tor_desktop.ui.widgets.emblems import paint_icon
from tor_desktop.ui.widgets.painting import drawing_area, drawing_on, focus_ring, painter_for, tick
from tor_desktop.ui.widgets.plain import unmarked
from tor_desktop.ui.widgets.pressing import Pressing

_LONGEST_LABEL = 56
_PRICE_WIDTH = 36
_ICON_SIDE = 17
# Within the box that the style sheet draws.
_TICK_INSET = 5.5
_BROWSING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down)
_WIDEST_CHOICE = 300
_WIDEST_LIST = 640
_ROOM_FOR_A_SCROLL_BAR = 24


class PushButton(Pressing, QPushButton):
    def __init__(
        self, text: str = "", on_click: Callable[[], object] | None = None, look: str = "plain", icon: str = ""
    ) -> None:
        super().__init__()
        self.set_icon(icon)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.label(text)
        self.setProperty("look", look)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def label(self, text: str) -> None:
        self.setText(unmarked(text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…"))
        self.setAccessibleName(text)

    def set_icon(self, icon: str) -> None:
        """The style sheet leaves room for it, and it is drawn here, in the colour of the text."""
        self._icon = icon
        self.update()
        self.restyle(adorned=bool(icon))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._icon:
            with painter_for(self) as painter:
                side = px(_ICON_SIDE)
                paint_icon(
                    painter,
                    QRectF(px(3 if self.property("look") == "tab" else 9), (self.height() - side) / 2, side, side),
                    self._icon,
                    self._tone(),
                )

    def _tone(self) -> QColor:
        if self.property("refused") or not self.isEnabled():
            return colour("muted")
        if self.property("look") == "tab":
            return colour("link" if self.isChecked() else "muted")
        return colour("on_accent" if self.property("look") == "primary" or self.property("chosen") else "link")

    def restyle(self, **properties: object) -> None:
        changed = [name for name, value in properties.items() if (self.property(name) or False) != value]
        for name in changed:
            self.setProperty(name, properties[name])
        if changed and self.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            self.style().unpolish(self)
            self.style().polish(self)

    def sizeHint(self) -> QSize:
        """Prices line up, of one digit or two."""
        return super().sizeHint().expandedTo(QSize(px(_PRICE_WIDTH) if self.text().isdigit() else 0, 0))


class TickBox(QCheckBox):
    """A style sheet that colours the box must bring a picture for the tick, so that is drawn here."""

    def __init__(self, text: str) -> None:
        super().__init__(unmarked(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with painter_for(self) as painter:
            focus_ring(painter, self, QRectF(0, 0, min(self.width(), self.sizeHint().width()), self.height()))
            if self.isChecked():
                tick(painter, _TICK_INSET * scale(), self.height() / 2, colour("on_accent"), 0.85 * scale())


class Line(QLineEdit):
    escaped = Signal()
    # After `editingFinished`, which `returnPressed` comes before.
    entered = Signal()
    # For a number: until it is typed in, a click selects it, so that it is typed over.
    whole = False

    def minimumSizeHint(self) -> QSize:
        """Its hint is read whole."""
        hint = self.fontMetrics().horizontalAdvance(self.placeholderText())
        return super().minimumSizeHint().expandedTo(QSize(hint + px(16), 0))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.whole and not self.isModified() and not self.hasSelectedText():
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With no typing to take back, Undo and Redo are the campaign's."""
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        if not self.isModified() and any(
            map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))
        ):
            event.ignore()
        else:
            super().keyPressEvent(event)
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self.entered.emit()


class Combo(QComboBox):
    # For one whose choice acts at once: keys open its list, instead of choosing every line that they pass.
    deliberate = False

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(12)
        self.setMaxVisibleItems(18)
        # The usual one ignores the style sheet.
        self.setItemDelegate(QStyledItemDelegate(self))
        self._caption: QLabel | None = None

    def setAccessibleName(self, name: str) -> None:
        """If it can be typed in, a screen reader is led to its text box."""
        super().setAccessibleName(name)
        if self.isEditable():
            self.lineEdit().setAccessibleName(name)
        if self._caption:
            self._caption.setText(unmarked(name))

    def showEvent(self, event: QShowEvent) -> None:
        """Except on Windows, Qt gives a drop-down's value as its name, and looks among its siblings for its label."""
        if not (self._caption or self.isWindow()):
            self._caption = QLabel(unmarked(self.accessibleName()), self.parentWidget())
            self._caption.setTextFormat(Qt.TextFormat.PlainText)
            self._caption.setBuddy(self)
            self._caption.hide()
            self.destroyed.connect(self._caption.deleteLater)
        super().showEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = "" if self.isEditable() or not event.text().isalnum() else event.text()
        browsing = event.key() in _BROWSING_KEYS or (
            event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and not self.isEditable()
        )
        if event.key() in SCROLLING_KEYS:
            event.ignore()
        elif self.deliberate and (letter or browsing):
            self.showPopup()
            self.view().keyboardSearch(letter)
        else:
            super().keyPressEvent(event)

    def minimumSizeHint(self) -> QSize:
        """What is chosen is read whole, unless it is very long."""
        chosen = self.fontMetrics().horizontalAdvance(self.currentText()) + px(34)
        return super().minimumSizeHint().expandedTo(QSize(min(chosen, px(_WIDEST_CHOICE)), 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling never changes a value."""
        event.ignore()

    def showPopup(self) -> None:
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.view().setMinimumWidth(min(px(_WIDEST_LIST), self.view().sizeHintForColumn(0) + _ROOM_FOR_A_SCROLL_BAR))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        x = drawing_area(self).width() - 12
        y = drawing_area(self).height() / 2
        with drawing_on(self) as painter:
            painter.setPen(QPen(colour("muted"), 1.5))
            painter.drawPolyline([QPointF(x - 4, y - 2), QPointF(x, y + 2), QPointF(x + 4, y - 2)])
