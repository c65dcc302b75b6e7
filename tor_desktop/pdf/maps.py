"""The map on paper."""

from collections.abc import Iterable
from io import BytesIO
from itertools import pairwise

from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from tor_desktop.pdf.drawings import Drawing, polygon
from tor_desktop.pdf.emblems import draw_icon
from tor_desktop.pdf.ink import CAPS, Ink
from tor_desktop.rules.lands.hexes import Grid
from tor_desktop.rules.lands.records import MAP_WIDTH
from tor_desktop.sheet.cells import Map, Pin
from tor_desktop.sheet.maps import area_in_use, course_of, grounds_of, lines_of
from tor_desktop.sheet.shapes import Point

_TALLEST = 560
_PIN = 6.5
# Below this size of a hex, neither the grid nor its signs could be made out.
_SMALLEST_HEX = 7


class MapDrawing(Drawing):
    """The part of the map that is in use. Where ink is spared, the ground is shown by its signs alone."""

    def __init__(self, ink: Ink, width: float, cell: Map) -> None:
        area = area_in_use(cell)
        self._scale = min(width / (area.right - area.left), _TALLEST / (area.bottom - area.top), 0.4)
        super().__init__(ink, width, (area.bottom - area.top) * self._scale)
        spare = (width / self._scale - (area.right - area.left)) / 2
        self._area = area._replace(left=area.left - spare, right=area.right + spare)
        self._cell = cell
        self._grid = Grid.of(cell.atlas)
        self._hex = self._grid.step * self._scale

    def _at(self, point: Point) -> Point:
        return (point[0] - self._area.left) * self._scale, (self._area.bottom - point[1]) * self._scale

    def _line(self, canvas: Canvas, points: Iterable[Point]) -> None:
        canvas.lines([(*start, *end) for start, end in pairwise(map(self._at, points))])

    def paint(self, canvas: Canvas) -> None:
        frame = canvas.beginPath()
        frame.rect(0, 0, self.width, self.height)
        canvas.clipPath(frame, stroke=0)
        canvas.setLineCap(1)
        if self._cell.picture:
            left, bottom = self._at((0, self._cell.atlas.height))
            picture = ImageReader(BytesIO(self._cell.picture))
            canvas.drawImage(picture, left, bottom, MAP_WIDTH * self._scale, self.height)
        else:
            self._paint_land(canvas)
        canvas.setStrokeColor(self.ink.accent)
        for trail in self._cell.trails:
            canvas.setLineWidth(1.6 if trail.is_bold else 0.9)
            canvas.setDash([4, 3])
            self._line(canvas, course_of(self._cell.atlas, trail.via))
        canvas.setDash([])
        for pin in self._cell.pins:
            self._paint_pin(canvas, pin)

    def _paint_land(self, canvas: Canvas) -> None:
        is_legible = self._hex >= _SMALLEST_HEX
        canvas.setLineWidth(0.25)
        canvas.setStrokeColor(self.ink.faint)
        for each in self._grid.within(*self._area) if is_legible else ():
            polygon(canvas, map(self._at, self._grid.corners(each)), filled=False)
        for each, terrain in grounds_of(self._cell):
            if self.ink.is_tinted or not is_legible:
                canvas.setFillColor(HexColor(terrain.shade))
                polygon(canvas, map(self._at, self._grid.corners(each)), filled=True)
            if terrain.charge and is_legible:
                canvas.setFillColor(self.ink.line)
                draw_icon(canvas, terrain.charge, *self._at(self._grid.middle(each)), self._hex * 0.55)
        for terrain, links in lines_of(self._cell):
            canvas.setStrokeColor(HexColor(terrain.shade) if self.ink.is_tinted else self.ink.line)
            canvas.setLineWidth(1 if terrain.is_a_way else 2.2)
            canvas.setDash([0.5, 2.5] if terrain.is_a_way else [])
            for link in links:
                self._line(canvas, link)

    def _paint_pin(self, canvas: Canvas, pin: Pin) -> None:
        x, y = self._at((pin.at.x, pin.at.y))
        name = self.ink.plain(pin.name)
        width = stringWidth(name, CAPS, 8.5)
        middle = min(max(x, width / 2 + 1), self.width - width / 2 - 1)
        canvas.setFillColor(self.ink.card)
        canvas.roundRect(middle - width / 2 - 1.5, y - _PIN - 10.5, width + 3, 9.5, 2, stroke=0, fill=1)
        canvas.setLineWidth(1.4 if pin.is_here else 0.7)
        canvas.setStrokeColor(self.ink.strong)
        canvas.circle(x, y, _PIN, fill=1)
        canvas.setFillColor(self.ink.strong)
        draw_icon(canvas, pin.charge, x, y, _PIN * 1.35)
        canvas.setFont(CAPS, 8.5)
        canvas.drawCentredString(middle, y - _PIN - 8.5, name)
