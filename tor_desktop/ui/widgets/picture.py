"""Choosing a picture, and the square of it that is the portrait."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QSlider, QVBoxLayout, QWidget

from tor_desktop.exchange.pictures import FORMATS
from tor_desktop.exchange.portraits import picture_from, portrait_of
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.keyboard import ARROWS
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.editors import Editor
from tor_desktop.ui.widgets.emblems import paint_icon
from tor_desktop.ui.widgets.painting import box, focus_ring, painter_for
from tor_desktop.ui.widgets.text import Label, Wording

_SIDE = 250
# In per cent.
_CLOSEST = 500
# An arrow key moves the frame by this share of its side.
_STEP = 0.05


class CropFrame(QWidget):
    """The whole picture, dimmed outside a square that is dragged, or moved by the arrows."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.picture = QPixmap()
        self._middle = QPointF()
        self._zoom = 1.0
        self._grip = QPointF()
        self.setFixedSize(px(_SIDE), px(_SIDE))
        self.setAccessibleName("The part of the picture that is kept")
        self.setAccessibleDescription("The arrows move it.")

    def show_picture(self, data: bytes) -> None:
        """The square begins near the top, where a face is."""
        self.picture = QPixmap()
        self.picture.loadFromData(data)
        width = self.picture.width()
        height = self.picture.height()
        self._zoom = 1
        self._move_to(QPointF(width / 2, (height + min(width, height)) / 4))
        is_empty = self.picture.isNull()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_empty else Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.ArrowCursor if is_empty else Qt.CursorShape.SizeAllCursor)

    def _side(self) -> int:
        return max(1, int(min(self.picture.width(), self.picture.height()) / self._zoom))

    def square(self) -> QRect:
        """In the picture's own pixels."""
        side = self._side()
        return QRect(int(self._middle.x() - side / 2), int(self._middle.y() - side / 2), side, side)

    def zoom_to(self, percent: int) -> None:
        self._zoom = percent / 100
        self._move_to(self._middle)
        self.moved.emit()

    def _move_to(self, middle: QPointF) -> None:
        half = self._side() / 2
        across = min(max(middle.x(), half), self.picture.width() - half)
        down = min(max(middle.y(), half), self.picture.height() - half)
        self._middle = QPointF(across, down)
        self.update()

    def _shown_at(self) -> float:
        return self.width() / max(1, self.picture.width(), self.picture.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = self._middle - event.position() * (1 / self._shown_at())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._grip + event.position() * (1 / self._shown_at()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS:
            event.ignore()
            return
        self._move_to(self._middle + QPointF(*ARROWS[Qt.Key(event.key())]) * self._side() * _STEP)
        self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with painter_for(self) as painter:
            box(painter, whole, colour("track"))
            if self.picture.isNull():
                paint_icon(painter, whole.adjusted(0, px(85), 0, -px(85)), "account-box-outline", colour("edge"))
            else:
                self._paint_picture(painter)
            focus_ring(painter, self)

    def _paint_picture(self, painter: QPainter) -> None:
        times = self._shown_at()
        painter.translate(QRectF(self.rect()).center() - QRectF(self.picture.rect()).center() * times)
        painter.scale(times, times)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(0, 0, self.picture)
        outside = QPainterPath()
        outside.addRect(QRectF(self.picture.rect()))
        outside.addRect(QRectF(self.square()))
        painter.fillPath(outside, QColor(0, 0, 0, 150))
        edge = QPen(colour("gold"), 2)
        edge.setCosmetic(True)
        painter.setPen(edge)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(self.square())


class _Zoom(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling never changes a value."""
        event.ignore()


class PictureEditor(Editor):
    def __init__(self, field: Field) -> None:
        super().__init__(QWidget())
        self._picture = b""
        self._portrait = b""
        self._frame = CropFrame()
        self._frame.moved.connect(self._crop)
        self._zoom = _Zoom(Qt.Orientation.Horizontal)
        self._zoom.setRange(100, _CLOSEST)
        self._zoom.setSingleStep(10)
        self._zoom.setAccessibleName("Closer")
        self._zoom.valueChanged.connect(self._frame.zoom_to)
        self._advice = Label()
        choose = PushButton("Choose a picture…", self._browse, icon="image")
        self._remove = PushButton("Remove", self._clear)
        self.widget.setFocusProxy(choose)
        beside = QVBoxLayout()
        for part in (choose, self._remove, self._advice, self._zoom):
            beside.addWidget(part)
        beside.addStretch()
        row = QHBoxLayout(self.widget)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(px(14))
        row.addWidget(self._frame)
        row.addLayout(beside, 1)

    def _browse(self) -> None:
        kinds = f"Pictures ({' '.join(FORMATS.values())});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self.widget, "Portrait", "", kinds)
        try:
            if name:
                self.set_value(picture_from(Path(name)))
                self._crop()
        except Refusal as refusal:
            self._advice.say(Wording(refusal.message, "warning"))

    def _crop(self) -> None:
        if not self._frame.picture.isNull():
            square = self._frame.square()
            self._portrait = portrait_of(self._picture, square.left(), square.top(), square.width())
            self._chosen()

    def _clear(self) -> None:
        self.widget.setFocus()
        self.set_value(b"")
        self._chosen()

    def value(self) -> object:
        return self._portrait

    def set_value(self, value: Any) -> None:
        self._picture = self._portrait = value
        self._frame.show_picture(value)
        with QSignalBlocker(self._zoom):
            self._zoom.setValue(100)
        advice = (
            "Drag the square over the face, and slide to come closer." if value else "Without one, the shield is shown."
        )
        self._advice.say(Wording(advice, "muted"))
        self._remove.setEnabled(bool(value))
        self._zoom.setEnabled(bool(value))
