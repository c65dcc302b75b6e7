"""A hero or a foe on the board of a fight."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QApplication

from tor_desktop.sheet.cells import Chip, Emblem, Meter, Token
from tor_desktop.ui.theme import ON_DARK, colour, drawing_font, scale
from tor_desktop.ui.widgets.describing import describe, explain
from tor_desktop.ui.widgets.drawn import paint_meter
from tor_desktop.ui.widgets.emblems import paint_emblem, paint_icon
from tor_desktop.ui.widgets.painting import box, drawing_area, drawing_on, focus_ring, tick
from tor_desktop.ui.widgets.text import DrawnButton

# Foes are dark in both themes.
_FOE = QColor("#483d38")
_FOE_EDGE = QColor("#6f5f57")
_BLOOD = QColor("#d0644d")
_HATE = QColor("#e2a794")
_PAD = 8
_EMBLEM = 36
_SHIELD = 32
_HEAD = 36
_LINE = 19
_PILL = 17
_DOTS = 16
_MOST_PIPS = 7
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_STEPS = {Qt.Key.Key_Up: 0, Qt.Key.Key_Down: 1}
_LOOKS = {"acting": "Has the turn", "aimed-at": "The target", "done": "Has acted"}


@lru_cache(maxsize=1_024)
def _width(text: str, style: str) -> int:
    return QFontMetrics(drawing_font(style)).horizontalAdvance(text)


@lru_cache(maxsize=32)
def _picture_of(emblem: Emblem, side: int) -> QPixmap:
    """A shield takes longer to draw than all the rest of a token."""
    picture = QPixmap(side, side)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_emblem(painter, QRectF(picture.rect()), emblem)
    return picture


def _write(
    painter: QPainter, area: QRectF, text: str, style: str, tone: QColor, align: Qt.AlignmentFlag = _LEFT
) -> None:
    if _width(text, style) > area.width():
        # In the middle, since foes of one kind differ only in the number at the end.
        text = QFontMetrics(drawing_font(style)).elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width()))
    painter.setFont(drawing_font(style))
    painter.setPen(tone)
    painter.drawText(area, align, text)


def _flowed(words: Iterable[str], left: float, top: float, right: float) -> list[QRectF]:
    areas = []
    x = left
    for word in words:
        width = min(_width(word, "small") + 12, right - left)
        if x + width > right:
            x = left
            top += _LINE
        areas.append(QRectF(x, top, width, _PILL))
        x += width + 3
    return areas


def _pale_ground(token: Token) -> QColor:
    if token.look in ("done", "out"):
        return colour("page")
    return colour("chosen" if token.look == "acting" else "card")


def _left_of_the_words(token: Token) -> int:
    return _PAD + _EMBLEM if token.emblem else _PAD


def pills_of(token: Token, width: float) -> list[QRectF]:
    """Where its states lie, and after them its chips. As at the usual size of text."""
    left = _left_of_the_words(token)
    words = (*token.states, *(chip.text for chip in token.chips))
    return _flowed(words, left, _HEAD + (_LINE - 2 if token.drive else 3), width - 4)


def height_of(token: Token, width: float) -> float:
    plain = _HEAD + (_LINE if token.drive else 10)
    return max((plain, *(area.bottom() + 5 for area in pills_of(token, width))))


class TokenChip(DrawnButton):
    """What a token can do with one click."""

    chip = Chip("", on=False)
    is_on_dark = False

    def show_chip(self, chip: Chip, *, is_on_dark: bool) -> None:
        if (chip, is_on_dark) != (self.chip, self.is_on_dark):
            self.chip = chip
            self.is_on_dark = is_on_dark
            self.setAccessibleName(chip.name or chip.text)
            explain(self, chip.tip, state="Readied" if chip.on else "")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        gold = QColor(ON_DARK["gold"]) if self.is_on_dark else colour("link")
        is_lit = self.chip.on or self.underMouse()
        ground = _FOE if self.is_on_dark else colour("card")
        with drawing_on(self) as painter:
            area = drawing_area(self)
            box(painter, area, gold if is_lit else ground, gold, 4)
            _write(painter, area, self.chip.text, "small", ground if is_lit else gold, Qt.AlignmentFlag.AlignCenter)
            focus_ring(painter, self, QRectF(self.rect()).adjusted(2, 2, -2, -2))


class TokenButton(DrawnButton):
    """It is dragged with the pointer, or moved with Shift and an arrow. Its corner opens its menu."""

    menu_wanted = Signal()
    # Each with the place of the pointer on the board.
    dragged = Signal(QPoint)
    dropped = Signal(QPoint)
    # 0 for up, and 1 for down.
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.token = Token("", "")
        self.chips: list[TokenChip] = []
        self.is_lifted = False
        self._pressed_at: QPoint | None = None

    def show_token(self, token: Token) -> None:
        old = self.token
        self.token = token
        if _drawn_of(token) == _drawn_of(old):
            return
        self.setAccessibleName(token.name)
        self.setEnabled(token.command is not None)
        explain(self, token.tip)
        meters = (f"{each.name} {each.value} of {each.most}" for each in (token.meter, token.drive) if each)
        describe(self, _LOOKS.get(token.look, ""), *meters, *token.states, token.tip.hint if token.tip else "")
        self.update()

    def _corner(self) -> QRectF:
        return QRectF(drawing_area(self).width() - _DOTS - 1, 4, _DOTS, _HEAD - 8)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_on_the_corner = self._corner().contains(event.position().x() / scale(), event.position().y() / scale())
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif self.token.menu and is_on_the_corner:
            self.menu_wanted.emit()
        else:
            self._pressed_at = event.position().toPoint()
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._pressed_at is not None and self.token.moves:
            self.is_lifted |= (at - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self.is_lifted:
            self.setDown(False)
            self.dragged.emit(self.mapToParent(at))
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_lifted = self.is_lifted
        self.is_lifted = False
        self._pressed_at = None
        super().mouseReleaseEvent(event)
        if was_lifted:
            self.dropped.emit(self.mapToParent(event.position().toPoint()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and event.key() in _STEPS:
            self.stepped.emit(_STEPS[Qt.Key(event.key())])
        elif event.key() == Qt.Key.Key_M:
            self.menu_wanted.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        token = self.token
        with drawing_on(self) as painter:
            area = drawing_area(self)
            is_dark = not token.emblem and token.look != "echo"
            self._paint_ground(painter, area, is_dark=is_dark)
            ink = QColor(ON_DARK["ink"]) if is_dark else colour("ink")
            muted = QColor(ON_DARK["muted"]) if is_dark else colour("muted")
            if token.emblem:
                painter.setOpacity(0.5 if token.look in ("done", "out") else 1)
                picture = _picture_of(token.emblem, round(_SHIELD * scale() * self.devicePixelRatio()))
                painter.drawPixmap(QRectF(_PAD - 2, 7, _SHIELD, _SHIELD), picture, QRectF(picture.rect()))
                painter.setOpacity(1)
            if token.menu:
                paint_icon(painter, self._corner().adjusted(0, 6, 0, -6), "dots-vertical", muted)
            self._paint_head(painter, area, muted if token.look in ("done", "out", "echo") else ink)
            if token.drive:
                self._paint_drive(painter, token.drive, area)
            for word, place in zip(token.states, pills_of(token, area.width()), strict=False):
                box(painter, place, _FOE_EDGE if is_dark else colour("attention"), radius=_PILL / 2)
                _write(painter, place.adjusted(2, 0, -2, 0), word, "small", ink, Qt.AlignmentFlag.AlignCenter)
            focus_ring(painter, self, QRectF(self.rect()).adjusted(3, 3, -3, -3))

    def _paint_ground(self, painter: QPainter, area: QRectF, *, is_dark: bool) -> None:
        look = self.token.look
        fill = _FOE if is_dark else _pale_ground(self.token)
        if look in ("acting", "aimed-at"):
            red = _BLOOD if is_dark else colour("link")
            edge = red if look == "acting" else QColor(ON_DARK["gold"])
            box(painter, area, edge, radius=6)
            box(painter, area.adjusted(2.5, 2.5, -2.5, -2.5), fill, radius=4)
        elif look == "echo":
            painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        else:
            is_pointed_at = self.underMouse() and self.isEnabled()
            edge = _FOE_EDGE if is_dark else colour("line")
            box(painter, area, fill, colour("gold") if is_pointed_at else edge, 5)

    def _paint_head(self, painter: QPainter, area: QRectF, ink: QColor) -> None:
        token = self.token
        left = _left_of_the_words(token)
        width = area.width() - left - (_DOTS + 1 if token.menu else _PAD)
        whole_head = _HEAD if token.states else _HEAD - 2
        line = QRectF(left, 4, width, 22 if token.meter else whole_head)
        if meter := token.meter:
            figure = f"{meter.value}/{meter.most}" if token.emblem else str(meter.value)
            _write(painter, line, figure, "point", ink, _RIGHT)
            line.setWidth(width - _width(figure, "point") - 4)
            tones = (colour("track"), colour("green"), colour("gold")) if token.emblem else (_FOE_EDGE, _BLOOD, _BLOOD)
            paint_meter(painter, QRectF(left, 27, width, 6), meter, *tones)
        if token.look == "done":
            tick(painter, line.left(), line.center().y(), colour("green") if token.emblem else QColor(ON_DARK["green"]))
            line.setLeft(line.left() + 15)
        style = "strong" if _width(token.name, "strong") <= line.width() else "point"
        _write(painter, line, token.name, style, ink)

    def _paint_drive(self, painter: QPainter, drive: Meter, area: QRectF) -> None:
        line = QRectF(_PAD, _HEAD - 2, area.width() - 2 * _PAD, _LINE - 2)
        count = max(drive.value, drive.most)
        if count > _MOST_PIPS:
            _write(painter, line, f"{drive.name} {drive.value} of {drive.most}", "small", _HATE)
            return
        _write(painter, line, drive.name, "small", _HATE)
        painter.setPen(QPen(_HATE, 1))
        for place in range(count):
            painter.setBrush(_HATE if place < drive.value else Qt.BrushStyle.NoBrush)
            middle = QPointF(_PAD + _width(drive.name, "small") + 9 + place * 11, line.center().y())
            painter.drawEllipse(middle, 3.8, 3.8)


def _drawn_of(token: Token) -> tuple[object, ...]:
    shown = token.name, token.emblem, token.meter, token.drive, token.states, token.look, token.tip
    return *shown, token.command is None, token.menu is None
