"""Pips, stars, meters, chips, dice and charts."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QToolTip, QWidget

from tor_desktop.rules.dice import face_name
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.words import signed
from tor_desktop.sheet.cells import Bar, Chart, Die, Divider, Meter, Tint, Tip
from tor_desktop.sheet.shapes import diamond, feat_die, star
from tor_desktop.ui.theme import Token, colour, drawing_font, font, legible, px, scale
from tor_desktop.ui.widgets.painting import (
    box,
    drawing_area,
    drawing_on,
    focus_ring,
    painter_for,
    polygon,
    special_face,
)
from tor_desktop.ui.widgets.plain import tooltip, unmarked
from tor_desktop.ui.widgets.text import DrawnButton

CENTRE = Qt.AlignmentFlag.AlignCenter


class PipRow(QAbstractSlider):
    """If it is `editable`, a click or a digit sets the rank, and a click on the last filled pip clears that one.

    It is a slider so that a screen reader finds its rank as a value.
    """

    STEP = 15
    picked = Signal(int)
    # If it is not editable.
    clicked = Signal()

    def __init__(self, *, editable: bool = False, most: int = HIGHEST_RANK) -> None:
        super().__init__()
        self.rank = self.pending = 0
        self.editable = editable
        self.most = most
        self.setRange(0, most)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFixedSize(px(self.STEP * most + 2), px(20))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.valueChanged.connect(self._set_from_outside)
        if editable:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_rank(self, rank: int, pending: int = 0) -> None:
        self.rank = rank
        self.pending = pending
        self.setValue(rank + pending)
        self.update()

    def _set_from_outside(self, value: int) -> None:
        """As a screen reader can."""
        if value == self.rank + self.pending:
            return
        if self.editable:
            self.picked.emit(value)
        else:
            self.setValue(self.rank + self.pending)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and never changes a rank."""
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.editable and event.button() == Qt.MouseButton.LeftButton:
            rank = min(HIGHEST_RANK, int(event.position().x() / scale()) // self.STEP + 1)
            self.picked.emit(rank - 1 if rank == self.rank else rank)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """One that rolls does not roll twice."""
        if self.editable:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ranks = {Qt.Key.Key_0 + rank: rank for rank in range(HIGHEST_RANK + 1)}
        ranks |= {Qt.Key.Key_Left: max(0, self.rank - 1), Qt.Key.Key_Right: min(HIGHEST_RANK, self.rank + 1)}
        if event.key() in ranks:
            self.picked.emit(ranks[event.key()])
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing_on(self) as painter:
            for place in range(self.most):
                pending = self.rank <= place < self.rank + self.pending
                edge = colour("gold" if pending else "link")
                middle = (place + 0.5) * self.STEP + 1
                polygon(painter, diamond(middle, 10, 6.3), edge, edge if place < self.rank else None)
                if pending:
                    polygon(painter, diamond(middle, 10, 2.8), edge, edge)
            focus_ring(painter, self)


class StarToggle(DrawnButton):
    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFixedSize(px(18), px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing_on(self) as painter:
            edge = colour("gold" if self.isChecked() or self.underMouse() else "edge")
            polygon(painter, star(9, 10.5, 5.5, up=-1), edge, edge if self.isChecked() else None)
            focus_ring(painter, self)


def paint_meter(painter: QPainter, area: QRectF, meter: Meter, track: QColor, well: QColor, low: QColor) -> None:
    box(painter, area, track, radius=area.height() / 2)
    if meter.value and meter.most:
        filled = QRectF(area.left(), area.top(), area.width() * min(1, meter.value / meter.most), area.height())
        box(painter, filled, well if meter.value > meter.mark else low, radius=area.height() / 2)


class MeterBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.meter = Meter("", 0, 0)
        self.setMinimumWidth(px(40))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_cell(self, meter: Meter) -> None:
        self.meter = meter
        self.setFixedHeight(px(9 if meter.shade else 16))
        self.setAccessibleName(f"{meter.name} {meter.value} of {meter.most}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        meter = self.meter
        width = drawing_area(self).width()
        bar = QRectF(0, 2, width, 6) if meter.shade else QRectF(0, 3, width, 10)
        well = legible(meter.shade) if meter.shade else colour("green")
        with drawing_on(self) as painter:
            paint_meter(painter, bar, meter, colour("track"), well, colour("gold"))
            if meter.mark and meter.most:
                painter.fillRect(QRectF((width - 2) * min(1, meter.mark / meter.most), 0, 2, 16), colour("ink"))


class ChipButton(DrawnButton):
    """A condition: filled while it holds, an outline otherwise."""

    def __init__(self) -> None:
        super().__init__()
        self.word = ""
        self.on = False

    def set_chip(self, word: str, *, on: bool, clickable: bool) -> None:
        self.word = word
        self.on = on
        self.setText(unmarked(word))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if clickable else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)
        self.setFixedSize(QFontMetrics(font("small")).horizontalAdvance(word) + px(18), px(20))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing_on(self) as painter:
            is_pointed_at = self.underMouse() and self.focusPolicy() != Qt.FocusPolicy.NoFocus
            idle = colour("attention") if is_pointed_at else None
            box(
                painter,
                drawing_area(self),
                colour("accent") if self.on else idle,
                colour("accent" if self.on else "edge"),
                10,
            )
            painter.setFont(drawing_font("small"))
            painter.setPen(colour("on_accent" if self.on else "muted"))
            painter.drawText(drawing_area(self), CENTRE, self.word)
            focus_ring(painter, self)


_TINTS: dict[Tint, tuple[Token, int]] = {
    "bad": ("accent", 50),
    "poor": ("gold", 45),
    "good": ("green", 60),
    "best": ("gold", 70),
}


class DieFace(QWidget):
    die = Die(1)

    def show_cell(self, die: Die) -> None:
        self.die = die
        side = px(34 if die.is_small else 48)
        self.setFixedSize(side, side)
        self.setAccessibleName(f"Feat die: {face_name(die.face)}{'' if die.kept else ', not counted'}")
        self.setToolTip(self.accessibleName())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        token, strength = _TINTS.get(self.die.tint, ("page", 255))
        fill = colour(token)
        fill.setAlpha(strength)
        side = drawing_area(self).width()
        x, y = side / 2, side * 0.54
        with drawing_on(self) as painter:
            painter.setOpacity(1 if self.die.kept else 0.4)
            polygon(painter, feat_die(x, y, side / 2 - 1, up=-1), colour("ink"), fill)
            if not special_face(painter, self.die.face, x, y, side * 0.23):
                painter.setFont(drawing_font("strong" if self.die.is_small else "big"))
                painter.drawText(QRectF(0, side / 24, side, side), CENTRE, str(self.die.face))


class YearChart(QWidget):
    """The latest years that fit; each tells its story under the mouse."""

    SLOT = 42

    def __init__(self) -> None:
        super().__init__()
        self.bars: tuple[Bar, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(self.SLOT), px(64))

    def show_cell(self, chart: Chart) -> None:
        self.bars = chart.bars
        self.setAccessibleName("; ".join(f"{bar.label}, {bar.story}" for bar in chart.bars))
        self.update()

    def _shown(self) -> tuple[tuple[Bar, ...], float]:
        width = drawing_area(self).width()
        shown = self.bars[-max(1, int(width // self.SLOT)) :]
        return shown, min(width / max(1, len(shown)), 1.6 * self.SLOT)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            shown, slot = self._shown()
            here = shown[int(event.pos().x() / scale() // slot) :][:1] or self.bars
            QToolTip.showText(event.globalPos(), tooltip(Tip(rows=tuple((bar.label, bar.story) for bar in here))), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, slot = self._shown()
        base = 45
        largest = max((4, *(abs(bar.amount) for bar in shown)))
        with drawing_on(self) as painter:
            painter.setFont(drawing_font("small"))
            for place, bar in enumerate(shown):
                left = place * slot
                middle = (place + 0.5) * slot
                height = max(2, 27 * abs(bar.amount) / largest)
                if not special_face(painter, bar.face, middle, base - 9, 8):
                    tone = colour("link" if bar.amount < 0 else "green")
                    box(
                        painter,
                        QRectF(middle - 13, base - height, 26, height),
                        None if bar.amount < 0 else tone,
                        tone,
                        0,
                    )
                painter.setPen(colour("muted"))
                painter.drawText(QRectF(left, base + 1, slot, 18), CENTRE, bar.label)
                if bar.amount:
                    painter.drawText(QRectF(left, base - height - 18, slot, 18), CENTRE, signed(bar.amount))


class DividingLine(QWidget):
    def show_cell(self, divider: Divider) -> None:
        self.setFixedHeight(px(9))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_for(self) as painter:
            painter.fillRect(0, self.height() // 2, self.width(), 1, colour("line"))
