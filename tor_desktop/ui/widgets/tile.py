"""A large button with room for other widgets on it."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout

from tor_desktop.ui.theme import colour, px, scale
from tor_desktop.ui.widgets.painting import box, focus_ring, painter_for, tick
from tor_desktop.ui.widgets.text import DrawnButton


class TileButton(DrawnButton):
    """One that is chosen has a heavy edge and a tick. One that is refused has a dashed edge."""

    def __init__(self) -> None:
        super().__init__()
        self.chosen = False
        self.refused = False
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(px(12), px(8), px(12), px(8))
        self.column.setSpacing(0)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_state(self, *, chosen: bool, refused: bool) -> None:
        if (chosen, refused) != (self.chosen, self.refused):
            self.update()
        self.chosen = chosen
        self.refused = refused
        self.setProperty("refused", refused)

    def sizeHint(self) -> QSize:
        return self.column.totalSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        with painter_for(self) as painter:
            if self.chosen:
                self._paint_as_chosen(painter, area)
            elif self.refused:
                painter.setPen(QPen(colour("edge"), 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            elif self.underMouse():
                box(painter, area, colour("attention"), colour("gold"), 5)
            else:
                box(painter, area, colour("card"), colour("edge" if self.isEnabled() else "line"), 5)
            focus_ring(painter, self, area.adjusted(3, 3, -3, -3))

    def _paint_as_chosen(self, painter: QPainter, area: QRectF) -> None:
        box(painter, area, colour("link"), radius=6)
        box(painter, area.adjusted(2, 2, -2, -2), colour("chosen"), radius=4)
        corner = QRectF(area.right() - px(17), area.top(), px(17), px(17))
        box(painter, corner, colour("link"), radius=5)
        tick(painter, corner.left() + px(3.5), corner.center().y(), colour("chosen"), 0.8 * scale())
