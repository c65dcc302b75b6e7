"""A row of tokens for successes or time, and a road with its events."""

from collections import Counter

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tor_desktop.sheet.shapes import diamond
from tor_desktop.sheet.tracks import Road, Token, Track
from tor_desktop.ui import theme
from tor_desktop.ui.theme import colour, drawing_font, px
from tor_desktop.ui.widgets.emblems import paint_icon
from tor_desktop.ui.widgets.painting import drawing_area, drawing_on, polygon

_STEP = 36
_SMALL_STEP = 22
# It asks for the room of no more, and takes what there is.
_TOKENS_ASKED_FOR = 4
# The colour of each that is filled in, and the icon on it, so that no meaning is in colour alone.
_GEMS: dict[Token, tuple[theme.Token, str]] = {
    "won": ("green", "check-bold"),
    "spare": ("gold", "plus-thick"),
    "lost": ("accent", "close-thick"),
}
_GLASSES: dict[Token, tuple[theme.Token, str]] = {
    "left": ("gold", "timer-sand-full"),
    "gone": ("edge", "timer-sand-empty"),
}
_OUTCOMES: dict[bool | None, tuple[theme.Token, str]] = {
    True: _GEMS["won"],
    False: _GEMS["lost"],
    None: ("gold", "exclamation-thick"),
}
_ROAD_HEIGHT = 88
_ROAD_LEVEL = 48
_ROAD_INSET = 18
# Closer than this, the steps of a road are not marked.
_CLOSEST_STEPS = 9


def _square(x: float, y: float, side: float) -> QRectF:
    return QRectF(x - side / 2, y - side / 2, side, side)


def _paint_disc(painter: QPainter, x: float, y: float, radius: float, tone: theme.Token, icon: str) -> None:
    painter.setPen(QPen(colour("card"), 2))
    painter.setBrush(colour(tone))
    painter.drawEllipse(QPointF(x, y), radius, radius)
    paint_icon(painter, _square(x, y, radius * 1.25), icon, colour("on_accent" if tone == "accent" else "card"))


class TrackDrawing(QWidget):
    """The tokens shrink to fit."""

    track = Track("", ())

    @property
    def _step(self) -> int:
        return _SMALL_STEP if self.track.is_small else _STEP

    def show_cell(self, track: Track) -> None:
        self.track = track
        self.setFixedHeight(px(self._step))
        self.setAccessibleName(track.told)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(self._step * min(len(self.track.tokens), _TOKENS_ASKED_FOR)), px(self._step))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width() // 2, px(self._step))

    def paintEvent(self, event: QPaintEvent) -> None:
        area = drawing_area(self)
        step = min(self._step, area.width() / max(1, len(self.track.tokens)))
        with drawing_on(self) as painter:
            for place, token in enumerate(self.track.tokens):
                self._paint_token(painter, token, (place + 0.5) * step, area.center().y(), step)

    def _paint_token(self, painter: QPainter, token: Token, x: float, y: float, step: float) -> None:
        if token in _GLASSES:
            tone, icon = _GLASSES[token]
            paint_icon(painter, _square(x, y, max(1, step * 0.92)), icon, colour(tone))
        elif token in _GEMS:
            tone, icon = _GEMS[token]
            polygon(painter, diamond(x, y, step * 0.47), colour(tone), colour(tone))
            paint_icon(painter, _square(x, y, max(1, step * 0.46)), icon, colour("card"))
        else:
            polygon(painter, diamond(x, y, step * 0.47), colour("edge"), colour("page"))


class RoadDrawing(QWidget):
    road = Road("", 1, 0, "", "")

    def show_cell(self, road: Road) -> None:
        self.road = road
        self.setFixedHeight(px(_ROAD_HEIGHT))
        self.setMinimumWidth(px(200))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(road.told)
        self.update()

    def _x(self, at: int) -> float:
        length = max(1, self.road.length)
        return _ROAD_INSET + (drawing_area(self).width() - 2 * _ROAD_INSET) * min(at, length) / length

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing_on(self) as painter:
            self._paint_the_way(painter)
            self._paint_milestones(painter)
            if self.road.at < self.road.length:
                _paint_disc(painter, self._x(self.road.length), _ROAD_LEVEL, 13, "edge", "flag-variant")
            _paint_disc(painter, self._x(self.road.at), _ROAD_LEVEL, 16, "accent", "hiking")
            self._paint_ends(painter)

    def _paint_the_way(self, painter: QPainter) -> None:
        road = self.road
        start, here, end = (QPointF(self._x(at), _ROAD_LEVEL) for at in (0, road.at, road.length))
        painter.setPen(QPen(colour("track"), 6, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(here, end)
        painter.setPen(QPen(colour("green"), 6, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(start, here)
        for at in range(road.length) if self._x(1) - self._x(0) >= _CLOSEST_STEPS else (0,):
            painter.setPen(QPen(colour("green" if at <= road.at else "edge"), 1.5))
            painter.setBrush(colour("green" if at <= road.at else "card"))
            radius = 4 if at else 7
            painter.drawEllipse(QPointF(self._x(at), _ROAD_LEVEL), radius, radius)

    def _paint_milestones(self, painter: QPainter) -> None:
        """Those of one spot stand side by side, towards the middle of the road."""
        earlier = Counter[int]()
        for milestone in self.road.milestones:
            foot = self._x(milestone.at)
            x = foot + 20 * earlier[milestone.at] * (1 if milestone.at * 2 <= self.road.length else -1)
            earlier[milestone.at] += 1
            tone, icon = _OUTCOMES[milestone.went_well]
            painter.setPen(QPen(colour(tone), 1.5))
            painter.drawLine(QPointF(x, 16), QPointF(foot, _ROAD_LEVEL - 4))
            _paint_disc(painter, x, 14, 12, tone, icon)

    def _paint_ends(self, painter: QPainter) -> None:
        area = drawing_area(self).adjusted(4, _ROAD_LEVEL + 17, -4, 0)
        painter.setFont(drawing_font("strong"))
        painter.setPen(colour("ink"))
        for name, side in ((self.road.start, Qt.AlignmentFlag.AlignLeft), (self.road.end, Qt.AlignmentFlag.AlignRight)):
            short = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, round(area.width() / 2 - 8))
            painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, short)
