"""The map: moving about on it, and what a click, a drag or a key does there."""

from collections.abc import Callable
from math import dist

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QScrollArea, QSizePolicy, QWidget

from tor_desktop.rules.lands.hexes import Grid, Hex
from tor_desktop.rules.lands.records import MAP_WIDTH, Spot
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.cells import Map, Pin
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.maps import area_in_use, with_spot
from tor_desktop.sheet.shapes import Point
from tor_desktop.ui.keyboard import ARROWS, is_worked_by_keyboard
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.describing import announce
from tor_desktop.ui.widgets.map_painting import PIN_RADIUS, Lens, MapPainter, Pyramid, paint_pin
from tor_desktop.ui.widgets.painting import box, focus_ring, painter_for

# What the tools above the map and the bar below it take of the page's height.
_ROOM_FOR_THE_REST = 98
_LEAST_HEIGHT = 240
# Of a hex, in pixels.
_USUAL_SIZE = 44
_LARGEST_SIZE = 220
_ZOOM_A_NOTCH = 1.2
_NOTCH = 120
_ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_HOW_TO = "The arrows move from hex to hex, and Space clicks there. Plus and minus zoom."


class MapCanvas(QWidget):
    commanded = Signal(object)

    def __init__(self, read_picture: Callable[[], bytes]) -> None:
        super().__init__()
        self._read_picture = read_picture
        self.cell: Map | None = None
        self._painter: MapPainter | None = None
        self._picture: Pyramid | None = None
        self._lens: Lens | None = None
        # Whether the user has moved it, so that it is no longer fitted as the widget's size changes.
        self._is_moved = False
        # Where the button went down and where the pointer is, while it is down.
        self._pressed: QPointF | None = None
        self._pointer = QPointF()
        self._is_dragging = False
        self._held_pin: Pin | None = None
        self._stroke: list[Hex] = []
        # Of the keyboard.
        self._cursor: Hex | None = None
        self._page: QWidget | None = None
        self.setAccessibleName("Map")
        self.setAccessibleDescription(_HOW_TO)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(px(_LEAST_HEIGHT))
        self.setFixedHeight(px(_LEAST_HEIGHT))

    def show_cell(self, cell: Map) -> None:
        old = self.cell
        self.cell = cell
        self._painter = None
        if old is None or (old.atlas.picture, old.atlas.height) != (cell.atlas.picture, cell.atlas.height):
            self._picture = None
            self._lens = None
            self._is_moved = False
        chosen = [pin.at for pin in cell.pins if pin.is_chosen]
        if old and chosen and chosen != [pin.at for pin in old.pins if pin.is_chosen]:
            self._bring_into_view((chosen[0].x, chosen[0].y))
        is_aiming = cell.on_click or cell.on_stroke
        self.setCursor(Qt.CursorShape.CrossCursor if is_aiming else Qt.CursorShape.OpenHandCursor)
        self.update()

    @property
    def _map(self) -> Map:
        assert self.cell
        return self.cell

    @property
    def _grid(self) -> Grid:
        return Grid.of(self._map.atlas)

    @property
    def lens(self) -> Lens:
        if self._lens is None:
            self._lens = self._fitted()
        return self._lens

    def _fitted(self) -> Lens:
        """All that is in use, but never closer than the usual size of a hex."""
        cell = self._map
        area = area_in_use(cell)
        whole = min(self.width() / (area.right - area.left), self.height() / (area.bottom - area.top))
        usual = px(_USUAL_SIZE) / self._grid.step
        is_blank = not (cell.pins or cell.atlas.hexes or cell.atlas.picture)
        times = usual if is_blank else min(whole, usual)
        return self._centred(((area.left + area.right) / 2, (area.top + area.bottom) / 2), times)

    def _centred(self, middle: Point, times: float) -> Lens:
        """The middle of the view stays on the map."""
        x = min(max(middle[0], 0), MAP_WIDTH)
        y = min(max(middle[1], 0), self._map.atlas.height)
        return Lens(x - self.width() / 2 / times, y - self.height() / 2 / times, times)

    def _look_through(self, lens: Lens) -> None:
        self._lens = self._centred(lens.meant(QRectF(self.rect()).center()), lens.times)
        self._is_moved = True
        self.update()

    def _bring_into_view(self, point: Point) -> None:
        edge = px(PIN_RADIUS)
        if not QRectF(self.rect()).adjusted(edge, edge, -edge, -edge).contains(self.lens.shown(point)):
            self._look_through(self._centred(point, self.lens.times))

    def zoom(self, notches: float, about: QPointF) -> None:
        farthest = min(self.width() / MAP_WIDTH, self.height() / self._map.atlas.height)
        closest = max(px(_LARGEST_SIZE) / self._grid.step, self.width() * 8 / MAP_WIDTH)
        times = min(max(self.lens.times * _ZOOM_A_NOTCH**notches, farthest), closest)
        x, y = self.lens.meant(about)
        self._look_through(Lens(x - about.x() / times, y - about.y() / times, times))

    def showEvent(self, event: QShowEvent) -> None:
        """It takes the height of the page that it is on."""
        page = self.parentWidget()
        while page and not isinstance(page, QScrollArea):
            page = page.parentWidget()
        if page and page is not self._page:
            self._page = page
            page.installEventFilter(self)
        self._fill_the_page()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fill_the_page()
        return False

    def _fill_the_page(self) -> None:
        if self._page:
            self.setFixedHeight(max(px(_LEAST_HEIGHT), self._page.height() - px(_ROOM_FOR_THE_REST)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_moved and self._lens and event.oldSize().isValid():
            middle = self._lens.meant(QRectF(QPointF(), event.oldSize()).center())
            self._lens = self._centred(middle, self._lens.times)
        else:
            self._lens = None

    def _spot_at(self, position: QPointF) -> Spot | None:
        x, y = self.lens.meant(position)
        return Spot(x=round(x), y=round(y)) if 0 <= x <= MAP_WIDTH and 0 <= y <= self._map.atlas.height else None

    def _pin_at(self, position: QPointF) -> Pin | None:
        def distance(pin: Pin) -> float:
            return QLineF(self.lens.shown((pin.at.x, pin.at.y)), position).length()

        nearest = min(self._map.pins, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= px(PIN_RADIUS + 2) else None

    def _extend_stroke(self, position: QPointF) -> None:
        if spot := self._spot_at(position):
            cell = self._grid.hex_at(spot.x, spot.y)
            self._stroke += self._grid.between(self._stroke[-1], cell) if self._stroke else [cell]

    def _end_stroke(self) -> None:
        cells = dict.fromkeys(each.key for each in self._stroke if min(each) >= 0)
        self._stroke = []
        if cells and (painting := self._map.on_stroke):
            self.commanded.emit(Do((replace(painting, hexes=tuple(cells)),)))

    def _click(self, position: QPointF, pin: Pin | None) -> None:
        spot = self._spot_at(position)
        if pin and pin.command:
            self.commanded.emit(pin.command)
        elif spot and self._map.on_click:
            self.commanded.emit(with_spot(self._map.on_click, spot))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Any other button than the left moves the map, whatever the tool."""
        self._pressed = self._pointer = event.position()
        self._is_moved = True
        self._is_dragging = event.button() != Qt.MouseButton.LeftButton
        self._cursor = None
        if self._is_dragging:
            return
        if self._map.on_stroke:
            self._extend_stroke(event.position())
        elif (pin := self._pin_at(event.position())) and pin.moving:
            self._held_pin = pin
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        self._is_dragging |= (event.position() - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        if self._stroke:
            self._extend_stroke(event.position())
        elif not self._is_dragging:
            return
        elif not self._held_pin:
            lens = self.lens
            self._look_through(Lens(*lens.meant(self._pointer - event.position()), lens.times))
        self._pointer = event.position()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, was_pressed = self._held_pin, self._pressed is not None
        self._held_pin = self._pressed = None
        self.update()
        if self._stroke:
            self._end_stroke()
        elif was_pressed and not self._is_dragging:
            self._click(event.position(), self._pin_at(event.position()))
        elif held and held.moving and (spot := self._spot_at(event.position())):
            self.commanded.emit(with_spot(held.moving, spot))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has been taken, and a second would add the same stop again."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / _NOTCH, event.position())

    def _hex_in_hand(self) -> Hex:
        return self._cursor or self._grid.hex_at(*self.lens.meant(QRectF(self.rect()).center()))

    def _pin_in(self, cell: Hex) -> Pin | None:
        within = (pin for pin in self._map.pins if self._grid.hex_at(pin.at.x, pin.at.y) == cell)
        return min(within, key=lambda pin: dist((pin.at.x, pin.at.y), self._grid.middle(cell)), default=None)

    def _step(self, across: int, down: int) -> None:
        old = self._hex_in_hand()
        cell = Hex(old.column + across, old.row + down)
        self._cursor = cell if self._spot_at(self.lens.shown(self._grid.middle(cell))) else old
        self._bring_into_view(self._grid.middle(self._cursor))
        terrains = self._map.rules.terrains
        ground = [terrains[key].name for key in self._map.atlas.hexes.get(self._cursor.key, ()) if key in terrains]
        pin = self._pin_in(self._cursor)
        announce(self, dotted(pin.name if pin else "", *ground, f"hex {self._cursor.key}"))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            self._step(*ARROWS[key])
        elif key in _ZOOM_KEYS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(_ZOOM_KEYS[key], QRectF(self.rect()).center())
        elif key == Qt.Key.Key_Space and self._map.on_stroke:
            self._stroke = [self._hex_in_hand()]
            self._end_stroke()
        elif key == Qt.Key.Key_Space:
            cell = self._hex_in_hand()
            self._click(self.lens.shown(self._grid.middle(cell)), self._pin_in(cell))
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        cell = self._map
        if cell.atlas.picture and self._picture is None:
            self._picture = Pyramid(self._read_picture())
        self._painter = self._painter or MapPainter(cell, self._picture)
        whole = QRectF(self.rect())
        with painter_for(self) as painter:
            self._painter.paint(painter, self.lens, whole)
            self._paint_work_in_hand(painter, self._painter)
            box(painter, whole, None, colour("edge"), 0)
            focus_ring(painter, self)

    def _paint_work_in_hand(self, painter: QPainter, land: MapPainter) -> None:
        if painting := self._map.on_stroke:
            painter.setPen(colour("edge"))
            painter.setBrush(land.colours.shade_of(self._map.rules.terrains[painting.terrain]))
            for each in self._stroke:
                painter.drawPolygon(land.outline(self.lens, each))
        if self._held_pin and self._is_dragging:
            paint_pin(painter, self._held_pin, self._pointer)
        if self.hasFocus() and is_worked_by_keyboard(self):
            painter.setPen(QPen(colour("accent"), px(2)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(land.outline(self.lens, self._hex_in_hand()))
