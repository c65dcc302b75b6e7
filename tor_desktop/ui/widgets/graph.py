"""Amounts over the years, as lines."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from tor_desktop.sheet.cells import Curve, Graph
from tor_desktop.sheet.graphs import Scales, outline_of_shading
from tor_desktop.ui.theme import colour, drawing_font, px
from tor_desktop.ui.widgets.painting import drawing_area, drawing_on

_HEIGHT = 190
# Room for the amounts, for the years, and for a label above the highest line.
_LEFT = 32
_RIGHT = 18
_BOTTOM = 22
_TOP = 18
_LABEL_WIDTH = 90


class GraphDrawing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(px(_HEIGHT))
        self.setMinimumWidth(px(220))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_cell(self, graph: Graph) -> None:
        self.graph = graph
        self._scales = Scales.of(graph)
        self.setAccessibleName(f"Graph. {graph.told}")
        self.update()

    def _at(self, year: float, amount: float) -> QPointF:
        across, up = self._scales.shares(year, amount)
        width = drawing_area(self).width()
        return QPointF(_LEFT + across * (width - _LEFT - _RIGHT), _HEIGHT - _BOTTOM - up * (_HEIGHT - _BOTTOM - _TOP))

    def _paint_scales(self, painter: QPainter) -> None:
        scales = self._scales
        for amount in scales.amounts:
            left = self._at(scales.first_year, amount)
            painter.setPen(colour("line"))
            painter.drawLine(left, QPointF(drawing_area(self).width() - _RIGHT, left.y()))
            painter.setPen(colour("muted"))
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
            painter.drawText(QRectF(0, left.y() - 9, _LEFT - 6, 18), flags, str(amount))
        for year in scales.years():
            place = QRectF(self._at(year, 0).x() - 20, _HEIGHT - _BOTTOM + 2, 40, 18)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(year))

    def _paint_curve(self, painter: QPainter, curve: Curve) -> None:
        points = [self._at(*point) for point in curve.points]
        style = Qt.PenStyle.DashLine if curve.is_dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour(curve.tone), 1.8 if curve.is_dashed else 2.6, style))
        painter.drawPolyline(points)
        # Of two that end together, one is named above and the other below.
        last = points[-1]
        lowest = max(point.y() for point in points if point.x() >= last.x() - _LABEL_WIDTH)
        top = last.y() - 20 if curve.tone == "gold" else min(lowest + 3, _HEIGHT - _BOTTOM - 16)
        flags = Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextDontClip
        painter.setFont(drawing_font("point"))
        painter.drawText(QRectF(last.x() - _LABEL_WIDTH, top, _LABEL_WIDTH, 18), flags, curve.label)

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing_on(self) as painter:
            painter.setFont(drawing_font("small"))
            self._paint_scales(painter)
            shade = colour("green")
            shade.setAlpha(48)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(shade)
            painter.drawPolygon(QPolygonF([self._at(*point) for point in outline_of_shading(self.graph)]))
            for curve in self.graph.curves:
                self._paint_curve(painter, curve)
