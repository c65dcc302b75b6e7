"""Picking the colour of a shield, or its charge, from pictures of how it would look."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from tor_desktop.sheet.building import saying
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.editors import Editor
from tor_desktop.ui.widgets.emblems import paint_shield
from tor_desktop.ui.widgets.painting import box
from tor_desktop.ui.widgets.plain import tooltip

_PLACE = QSize(47, 55)
# In a form of the usual width.
_ACROSS = 10

Index = QModelIndex | QPersistentModelIndex


class _ShieldPainter(QStyledItemDelegate):
    def __init__(self, editor: "ShieldEditor") -> None:
        super().__init__(editor.widget)
        self._editor = editor

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(_PLACE.width()), px(_PLACE.height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        options = self._editor.options
        area = QRectF(options.visualRect(index))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index == options.currentIndex():
            box(painter, area, colour("link"), radius=5)
            box(painter, area.adjusted(2, 2, -2, -2), colour("attention"))
        paint_shield(painter, area.adjusted(0, px(6), 0, -px(6)), *self._editor.look_of(index.row()))
        painter.restore()


class _Options(QListWidget):
    """As high as its lines, so that it never scrolls."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        across = max(1, (self.viewport().width() - 1) // px(_PLACE.width()))
        self.setFixedHeight(px(_PLACE.height()) * -(-self.count() // across) + 2 * self.frameWidth() + 2)
        super().resizeEvent(event)


class ShieldEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.options = _Options()
        super().__init__(self.options)
        self._field = field
        self._keys = [key for key, _ in field.options]
        self._other = self
        self.options.setFlow(QListWidget.Flow.LeftToRight)
        self.options.setWrapping(True)
        self.options.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.options.setItemDelegate(_ShieldPainter(self))
        self.options.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        lines = -(-len(self._keys) // _ACROSS)
        self.options.setFixedHeight(px(_PLACE.height()) * lines + 4)
        self.options.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for _, name in field.options:
            QListWidgetItem(name, self.options).setToolTip(tooltip(saying(name)))
        self.options.currentRowChanged.connect(self._chosen)

    def meet(self, others: Iterable[Editor]) -> None:
        self._other = next(each for each in others if isinstance(each, ShieldEditor) and each is not self)
        self._other.edited.connect(self.options.viewport().update)

    def look_of(self, place: int) -> tuple[str, str]:
        """The shade and the charge of that option's shield."""
        own = self._keys[place]
        theirs = str(self._other.value())
        return (self._field.shades[own], theirs) if self._field.shades else (self._other._field.shades[theirs], own)

    def value(self) -> object:
        return self._keys[self.options.currentRow()]

    def set_value(self, value: Any) -> None:
        with QSignalBlocker(self.options):
            self.options.setCurrentRow(self._keys.index(value))
