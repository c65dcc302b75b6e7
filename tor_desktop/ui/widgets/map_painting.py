"""Painting the part of a map that is in view."""

from itertools import pairwise
from math import floor, log2
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPen, QPolygonF, QRegion

from tor_desktop.rules.lands.hexes import Grid, Hex
from tor_desktop.rules.lands.records import MAP_WIDTH
from tor_desktop.sheet.cells import Map, Pin
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.maps import course_of, grounds_of, lines_of
from tor_desktop.sheet.shapes import Point
from tor_desktop.ui.theme import colour, font, is_dark, px
from tor_desktop.ui.widgets.emblems import paint_icon
from tor_desktop.ui.widgets.map_colours import DarkMapColours, MapColours
from tor_desktop.ui.widgets.painting import box

_INK = "#2b2622"
_PALE = "#fbf8f0"
_CHOSEN = "#e2b25a"
_GRID_OVER_A_PICTURE = QColor(90, 70, 30, 110)
# It lies over a picture in the dark theme.
_DUSK = QColor(0, 0, 0, 90)
# Sizes of a hex in pixels, below which its outline, and its sign, are left out.
_SMALLEST_OUTLINED = 16
_SMALLEST_WITH_A_SIGN = 20
PIN_RADIUS = 14


class Lens(NamedTuple):
    """The point of the map at the widget's top left corner, and the pixels to one unit of the map."""

    left: float
    top: float
    times: float

    def shown(self, point: Point) -> QPointF:
        return QPointF((point[0] - self.left) * self.times, (point[1] - self.top) * self.times)

    def meant(self, position: QPointF) -> Point:
        return self.left + position.x() / self.times, self.top + position.y() / self.times


class Pyramid:
    """A picture, and its halvings. To draw from the nearest in size is both quick and smooth."""

    def __init__(self, data: bytes) -> None:
        self._file = QBuffer()
        self._file.setData(data)
        self._file.open(QBuffer.OpenModeFlag.ReadOnly)
        self._size = self._reader().size()
        # By how often each is halved.
        self._levels: dict[int, QImage] = {}

    def _reader(self) -> QImageReader:
        self._file.seek(0)
        return QImageReader(self._file)

    def _level(self, halvings: int) -> QImage:
        """Each is read when it is first wanted, since a JPEG is read far sooner at a part of its size."""
        if halvings not in self._levels:
            reader = self._reader()
            reader.setScaledSize((self._size / 2**halvings).expandedTo(QSize(1, 1)))
            self._levels[halvings] = reader.read()
        return self._levels[halvings]

    def paint(self, painter: QPainter, whole: QRectF, in_view: QRectF) -> None:
        wanted = whole.width() * painter.device().devicePixelRatio()
        level = self._level(floor(log2(max(1, self._size.width() / wanted))))
        target = whole.intersected(in_view)
        times = level.width() / whole.width()
        source = QRectF((target.topLeft() - whole.topLeft()) * times, target.size() * times)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(target, level, source)


class MapPainter:
    """It works out once what does not depend on the lens."""

    def __init__(self, cell: Map, picture: Pyramid | None) -> None:
        self._cell = cell
        self._picture = picture
        self._grid = Grid.of(cell.atlas)
        self._grounds = [(self._grid.middle(each), terrain) for each, terrain in grounds_of(cell)]
        self._lines = list(lines_of(cell))
        self._courses = [(trail, course_of(cell.atlas, trail.via)) for trail in cell.trails]

    @property
    def colours(self) -> MapColours:
        """A picture is only dimmed, so what is drawn over it has the same colours in either theme."""
        return DarkMapColours() if is_dark() and not self._picture else MapColours()

    def paint(self, painter: QPainter, lens: Lens, in_view: QRectF) -> None:
        cell = self._cell
        whole = QRectF(lens.shown((0, 0)), lens.shown((MAP_WIDTH, cell.atlas.height)))
        open_ground = self.colours.shade_of(cell.rules.terrains[cell.rules.open_ground])
        painter.fillRect(in_view, colour("sidebar") if is_dark() else open_ground.darker(112))
        painter.save()
        painter.setClipRect(whole, Qt.ClipOperation.IntersectClip)
        painter.fillRect(in_view, open_ground)
        if self._picture:
            self._picture.paint(painter, whole, in_view)
        if self._picture and is_dark():
            painter.fillRect(in_view, _DUSK)
        is_at_work = cell.on_stroke is not None or isinstance(cell.on_click, Go)
        if is_at_work or not self._picture:
            self._paint_land(painter, lens, in_view)
        painter.restore()
        self._paint_trails(painter, lens)
        self._paint_pins(painter, lens, in_view)

    def outline(self, lens: Lens, cell: Hex) -> QPolygonF:
        return QPolygonF([lens.shown(corner) for corner in self._grid.corners(cell)])

    def _paint_land(self, painter: QPainter, lens: Lens, in_view: QRectF) -> None:
        """Over a picture it is faint, and shown only while it is being painted or travelled."""
        size = self._grid.step * lens.times
        near = in_view.adjusted(-size, -size, size, size)
        shape = self.outline(Lens(0, 0, lens.times), Hex(0, 0))
        painter.setOpacity(0.55 if self._picture else 1)
        painter.setPen(Qt.PenStyle.NoPen)
        colours = self.colours
        shades = {
            terrain.shade: colours.shade_of(terrain)
            for terrain in self._cell.rules.terrains.values()
            if not terrain.is_a_line
        }
        grounds = [(at, terrain) for middle, terrain in self._grounds if near.contains(at := lens.shown(middle))]
        for at, terrain in grounds:
            painter.setBrush(shades[terrain.shade])
            painter.drawPolygon(shape.translated(at))
        if size >= _SMALLEST_OUTLINED:
            self._paint_grid(painter, lens, in_view)
        for at, terrain in grounds if size >= _SMALLEST_WITH_A_SIGN else ():
            if terrain.charge:
                sign = QRectF(at.x() - size / 4, at.y() - size / 4, size / 2, size / 2)
                paint_icon(painter, sign, terrain.charge, colours.sign_of(terrain))
        for terrain, links in self._lines:
            width = max(1.5, size * (0.06 if terrain.is_a_way else 0.13))
            style = Qt.PenStyle.DotLine if terrain.is_a_way else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colours.shade_of(terrain), width, style, Qt.PenCapStyle.RoundCap))
            painter.drawLines([QLineF(lens.shown(start), lens.shown(end) + QPointF(0.01, 0)) for start, end in links])
        painter.setOpacity(1)

    def _paint_grid(self, painter: QPainter, lens: Lens, in_view: QRectF) -> None:
        """Column by column, each of which is the first or the second moved along."""
        cells = list(self._grid.within(*lens.meant(in_view.topLeft()), *lens.meant(in_view.bottomRight())))
        first, last = cells[0], cells[-1]
        edges = []
        for row in range(first.row, last.row + 1):
            corners = self.outline(lens, Hex(0, row)).toList()
            edges += [QLineF(start, end) for start, end in pairwise(corners[:4])]
        painter.setPen(QPen(_GRID_OVER_A_PICTURE if self._picture else self.colours.grid, 1))
        for column in range(first.column, last.column + 1):
            shift = QPointF(*self._grid.middle(Hex(column, 0))) * lens.times
            painter.translate(shift)
            painter.drawLines(edges)
            painter.translate(-shift)

    def _paint_trails(self, painter: QPainter, lens: Lens) -> None:
        for trail, course in self._courses:
            tone = QColor(self.colours.route)
            tone.setAlpha(255 if trail.is_bold or self._picture else 120)
            width = px(3.5 if trail.is_bold else 2)
            points = [lens.shown(point) for point in course]
            if self._picture:
                # A picture may have any colours.
                painter.setPen(QPen(self.colours.behind_names, width + px(3)))
                painter.drawPolyline(points)
            painter.setPen(QPen(tone, width, Qt.PenStyle.DashLine))
            painter.drawPolyline(points)
            painter.setPen(QPen(QColor(_PALE), 1.5))
            painter.setBrush(tone)
            for stop in trail.via if trail.is_bold else ():
                painter.drawEllipse(lens.shown((stop.x, stop.y)), px(5), px(5))

    def _paint_pins(self, painter: QPainter, lens: Lens, in_view: QRectF) -> None:
        """Where they crowd, the later ones shrink to dots and lose their names."""
        near = in_view.adjusted(-px(80), -px(40), px(80), px(20))
        ordered = sorted(self._cell.pins, key=lambda pin: (not pin.is_chosen, not pin.is_here))
        taken = QRegion()
        in_full = []
        for pin in ordered:
            if near.contains(at := lens.shown((pin.at.x, pin.at.y))):
                disc = QRectF(at, at).adjusted(-px(10), -px(10), px(10), px(10)).toRect()
                if taken.intersects(disc):
                    _paint_disc(painter, at, px(5), pin.shade, _PALE)
                else:
                    taken += disc
                    in_full.append((pin, at))
        for pin, at in in_full:
            taken = _paint_name(painter, pin.name, at, taken, self.colours)
        for pin, at in reversed(in_full):
            paint_pin(painter, pin, at)


def _paint_disc(painter: QPainter, at: QPointF, radius: float, shade: str, edge: str) -> None:
    painter.setPen(QPen(QColor(edge), px(2)))
    painter.setBrush(QColor(shade))
    painter.drawEllipse(at, radius, radius)


def paint_pin(painter: QPainter, pin: Pin, at: QPointF) -> None:
    radius = px(PIN_RADIUS)
    if pin.is_chosen:
        _paint_disc(painter, at, radius + px(3.5), _CHOSEN, _CHOSEN)
    _paint_disc(painter, at, radius, pin.shade, _PALE)
    side = radius * 1.25
    paint_icon(painter, QRectF(at.x() - side / 2, at.y() - side / 2, side, side), pin.charge, QColor(_PALE))
    if pin.is_here:
        badge = at + QPointF(radius, -radius) * 0.9
        _paint_disc(painter, badge, px(8), _INK, _PALE)
        paint_icon(
            painter, QRectF(badge.x() - px(6), badge.y() - px(6), px(12), px(12)), "account-group", QColor(_PALE)
        )


def _paint_name(painter: QPainter, name: str, at: QPointF, taken: QRegion, colours: MapColours) -> QRegion:
    """Under its pin, or else above it, if there is room. Returns all that is taken then."""
    painter.setFont(font("heading"))
    metrics = painter.fontMetrics()
    text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, px(220))
    width = metrics.horizontalAdvance(text) + px(8)
    for top in (at.y() + px(PIN_RADIUS + 3), at.y() - px(PIN_RADIUS + 21)):
        area = QRectF(at.x() - width / 2, top, width, px(18))
        if not taken.intersects(area.toRect()):
            box(painter, area, colours.behind_names)
            painter.setPen(colours.names)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
            return taken.united(area.toRect())
    return taken
