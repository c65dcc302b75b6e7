"""Amounts over the years, as lines."""

from itertools import pairwise

from reportlab.pdfgen.canvas import Canvas

from tor_desktop.pdf.drawings import Drawing, polygon
from tor_desktop.pdf.ink import BODY, Ink
from tor_desktop.sheet.cells import Graph
from tor_desktop.sheet.graphs import Scales, outline_of_shading
from tor_desktop.sheet.shapes import Point

_HEIGHT = 96
# Room for the amounts, and for the years.
_LEFT = 24
_BOTTOM = 13
_RIGHT = 12


class GraphDrawing(Drawing):
    def __init__(self, ink: Ink, width: float, graph: Graph) -> None:
        super().__init__(ink, width, _HEIGHT)
        self._graph = graph
        self._scales = Scales.of(graph)

    def _at(self, year: float, amount: float) -> Point:
        across, up = self._scales.shares(year, amount)
        return _LEFT + across * (self.width - _LEFT - _RIGHT), _BOTTOM + up * (self.height - _BOTTOM - 8)

    def paint(self, canvas: Canvas) -> None:
        scales = self._scales
        canvas.setFont(BODY, 8)
        canvas.setStrokeColor(self.ink.faint)
        if self._graph.shaded:
            canvas.setFillColor(self.ink.faint, alpha=0.35)
            polygon(canvas, (self._at(*point) for point in outline_of_shading(self._graph)), filled=True)
        canvas.setFillColor(self.ink.soft, alpha=1)
        for amount in scales.amounts:
            left, y = self._at(scales.first_year, amount)
            canvas.line(left, y, self.width - _RIGHT, y)
            canvas.drawRightString(left - 4, y - 2.5, str(amount))
        for year in scales.years():
            canvas.drawCentredString(self._at(year, 0)[0], 2, str(year))
        canvas.setStrokeColor(self.ink.strong)
        for curve in self._graph.curves:
            points = [self._at(*point) for point in curve.points]
            canvas.setLineWidth(0.9 if curve.is_dashed else 1.5)
            canvas.setDash([3, 2] if curve.is_dashed else [])
            canvas.lines([(*start, *end) for start, end in pairwise(points)])
            x, y = points[-1]
            canvas.drawRightString(x, y + (4 if curve.tone == "gold" else -11), curve.label)
