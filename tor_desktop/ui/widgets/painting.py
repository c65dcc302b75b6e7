"""Small helpers for widgets that draw themselves."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from tor_desktop.rules.dice import EYE, GANDALF
from tor_desktop.sheet.shapes import Point, eye, star
from tor_desktop.ui.keyboard import is_worked_by_keyboard
from tor_desktop.ui.theme import colour, scale


def painter_for(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def drawing_on(widget: QWidget) -> QPainter:
    """A painter for what is drawn as at the usual size of text, within `drawing_area`."""
    painter = painter_for(widget)
    painter.scale(scale(), scale())
    return painter


def drawing_area(widget: QWidget) -> QRectF:
    return QRectF(0, 0, widget.width() / scale(), widget.height() / scale())


def polygon(painter: QPainter, points: Iterable[Point], edge: QColor, fill: QColor | None) -> None:
    painter.setPen(QPen(edge, 1.1))
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.drawPolygon(QPolygonF([QPointF(*point) for point in points]))


def box(painter: QPainter, area: QRectF, fill: QColor | None, edge: QColor | None = None, radius: float = 4) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5) if edge else area, radius, radius)


def tick(painter: QPainter, left: float, middle: float, tone: QColor, size: float = 1) -> None:
    painter.setPen(QPen(tone, 1.8 * max(1, size)))
    painter.drawPolyline([QPointF(left + x * size, middle + y * size) for x, y in ((1, 1), (4.5, 5), (11, -4.5))])


def focus_ring(painter: QPainter, widget: QWidget, area: QRectF | None = None) -> None:
    """Only for those who came by keyboard."""
    if widget.hasFocus() and is_worked_by_keyboard(widget):
        painter.setWorldTransform(QTransform())
        box(painter, area or QRectF(widget.rect()), None, colour("gold"), 3)


def special_face(painter: QPainter, face: int, x: float, y: float, radius: float) -> bool:
    """Draws the Eye or Gandalf's star. Returns False for a face that is a number."""
    if face == GANDALF:
        polygon(painter, star(x, y, radius, up=-1), colour("gold"), colour("gold"))
    elif face == EYE:
        polygon(painter, eye(x, y, radius * 1.2), colour("link"), None)
        painter.setBrush(colour("link"))
        painter.drawEllipse(QPointF(x, y), radius * 0.16, radius * 0.55)
    return face in (EYE, GANDALF)
