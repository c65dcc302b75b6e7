"""Buttons, tick boxes and drop-downs in the looks of the style sheet."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton, QStyle, QStyledItemDelegate, QStyleOptionButton

from tor_desktop.ui.theme import colour
from tor_desktop.ui.widgets.painting import painter_for, tick
from tor_desktop.ui.widgets.plain import unmarked

_LONGEST_LABEL = 56
_PRICE_WIDTH = 36
_WIDEST_LIST = 640
_ROOM_FOR_A_SCROLL_BAR = 24


class Button(QPushButton):
    def __init__(self, text: str = "", on_click: Callable[[], object] | None = None, look: str = "plain") -> None:
        super().__init__()
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.label(text)
        self.setProperty("look", look)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def label(self, text: str) -> None:
        self.setText(unmarked(text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…"))
        self.setAccessibleName(text)

    def restyle(self, **properties: object) -> None:
        changed = [name for name, value in properties.items() if (self.property(name) or False) != value]
        for name in changed:
            self.setProperty(name, properties[name])
        if changed and self.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            self.style().unpolish(self)
            self.style().polish(self)

    def sizeHint(self) -> QSize:
        """Prices line up, of one digit or two."""
        return super().sizeHint().expandedTo(QSize(_PRICE_WIDTH if self.text().isdigit() else 0, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class TickBox(QCheckBox):
    """A style sheet that colours the box must bring a picture for the tick, so that is drawn here."""

    def __init__(self, text: str) -> None:
        super().__init__(unmarked(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            option = QStyleOptionButton()
            self.initStyleOption(option)
            area = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
            with painter_for(self) as painter:
                tick(painter, area.left() + 2, area.center().y() + 1, colour("on_accent"), 0.85)


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(12)
        self.setMaxVisibleItems(18)
        # The usual one ignores the style sheet.
        self.setItemDelegate(QStyledItemDelegate(self))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling never changes a value."""
        event.ignore()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(_WIDEST_LIST, self.view().sizeHintForColumn(0) + _ROOM_FOR_A_SCROLL_BAR))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        x, y = self.width() - 12, self.height() / 2
        with painter_for(self) as painter:
            painter.setPen(QPen(colour("muted"), 1.5))
            painter.drawPolyline([QPointF(x - 4, y - 2), QPointF(x, y + 2), QPointF(x + 4, y - 2)])
