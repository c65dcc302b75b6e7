"""The dice of a roll, and a Ring with its Gleams."""

from math import cos, sin, tau

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tor_desktop.rules.dice import SUCCESS_SIDES, face_name
from tor_desktop.sheet.cells import Gleams, Tray
from tor_desktop.sheet.shapes import diamond, feat_die
from tor_desktop.ui.theme import colour, drawing_font, px
from tor_desktop.ui.widgets.painting import box, drawing_area, drawing_on, polygon, special_face

_STEP = 32
_ACROSS = 8
_FADED = 0.35


class DiceTray(QWidget):
    """Dice that count for nothing are faded, and a Success icon is filled in."""

    tray = Tray()

    def show_cell(self, tray: Tray) -> None:
        self.tray = tray
        count = len(tray.feat) + len(tray.pips)
        self.setFixedSize(px(_STEP * min(count, _ACROSS)), px(_STEP * -(-count // _ACROSS)))
        faces = (*(face_name(die.face) for die in tray.feat), *(str(die.face) for die in tray.pips))
        self.setAccessibleName(f"Dice: {', '.join(faces)}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with drawing_on(self) as painter:
            painter.setFont(drawing_font("strong"))
            for place, die in enumerate((*self.tray.feat, *self.tray.pips)):
                area = QRectF(place % _ACROSS * _STEP, place // _ACROSS * _STEP, _STEP, _STEP)
                painter.setOpacity(1 if die.kept else _FADED)
                if self._paint_body(painter, area, die.face, feat=place < len(self.tray.feat)):
                    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, str(die.face))

    def _paint_body(self, painter: QPainter, area: QRectF, face: int, *, feat: bool) -> bool:
        """Returns whether a number goes on it, having set the pen for that."""
        if feat:
            x = area.center().x()
            y = area.center().y() + 1
            polygon(painter, feat_die(x, y, 16, up=-1), colour("ink"), colour("page"))
            return not special_face(painter, face, x, y, 8)
        icon = face == SUCCESS_SIDES
        box(painter, area.adjusted(3, 4, -3, -2), colour("accent" if icon else "page"), colour("edge"))
        painter.setPen(colour("on_accent" if icon else "ink"))
        return True


class RingDrawing(QWidget):
    ring = Gleams("", 0, 1)

    def show_cell(self, ring: Gleams) -> None:
        self.ring = ring
        self.setFixedSize(px(76), px(76))
        self.setAccessibleName(f"{ring.name}: {ring.lit} of {ring.most} Gleams")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = drawing_area(self).width() / 2
        radius = 27
        with drawing_on(self) as painter:
            painter.setPen(QPen(colour("gold"), 4))
            painter.drawEllipse(QPointF(middle, middle), radius, radius)
            for place in range(self.ring.most):
                angle = tau * place / self.ring.most
                lit = place < self.ring.lit
                gleam = diamond(middle + radius * sin(angle), middle - radius * cos(angle), 9 if lit else 6)
                polygon(painter, gleam, colour("accent" if lit else "edge"), colour("accent" if lit else "card"))
            painter.setFont(drawing_font("big"))
            painter.setPen(colour("ink"))
            painter.drawText(drawing_area(self), Qt.AlignmentFlag.AlignCenter, str(self.ring.lit))
