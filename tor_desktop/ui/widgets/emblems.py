"""Icons, shields and portraits."""

from functools import cache, lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from tor_desktop.sheet.cells import Emblem, Icon, Size
from tor_desktop.sheet.icons import FONT_FILE, glyph
from tor_desktop.sheet.shapes import CHARGE_DEPTH, CHARGE_SIZE, SHIELD_HEIGHT, shield
from tor_desktop.ui.theme import ON_DARK, colour, px
from tor_desktop.ui.widgets.painting import focus_ring, painter_for, polygon
from tor_desktop.ui.widgets.text import DrawnButton

_ICON_SIDES: dict[Size, int] = {"small": 20, "medium": 32, "large": 48, "huge": 72}
_EMBLEM_HEIGHTS: dict[Size, int] = {"small": 24, "medium": 48, "large": 70, "huge": 180}
# A smaller shield has no room for the line within its edge.
_SMALLEST_BORDERED = 22
_PORTRAITS_KEPT = 64


@cache
def _icon_family() -> str:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(FONT_FILE))[0]


def paint_icon(painter: QPainter, area: QRectF, icon: str, tone: QColor) -> None:
    """As large as the area is high."""
    lettering = QFont(_icon_family())
    lettering.setPixelSize(round(area.height()))
    painter.setFont(lettering)
    painter.setPen(tone)
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, glyph(icon))


def paint_shield(painter: QPainter, area: QRectF, shade: str, charge: str) -> None:
    """As high as the area, in its middle."""
    width = area.height() / SHIELD_HEIGHT
    middle = area.center().x()
    pale = QColor(ON_DARK["ink"])
    polygon(painter, shield(middle, area.top() + 0.5, width - 1, up=-1), QColor(shade).lighter(160), QColor(shade))
    if width >= _SMALLEST_BORDERED:
        faint = QColor(pale.red(), pale.green(), pale.blue(), 110)
        polygon(painter, shield(middle, area.top() + 0.5, width - 1, up=-1, inset=width * 0.08), faint, None)
    if charge:
        side = width * CHARGE_SIZE
        paint_icon(
            painter, QRectF(middle - side / 2, area.top() + width * CHARGE_DEPTH - side / 2, side, side), charge, pale
        )


@lru_cache(maxsize=_PORTRAITS_KEPT)
def _picture(data: bytes, side: int) -> QPixmap:
    """Its square, nearer the top, where a face is. Data that is no picture gives a null one."""
    whole = QPixmap()
    if not whole.loadFromData(data):
        return whole
    least = min(whole.width(), whole.height())
    square = whole.copy((whole.width() - least) // 2, (whole.height() - least) // 4, least, least)
    return square.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def paint_emblem(painter: QPainter, area: QRectF, emblem: Emblem) -> None:
    side = area.height()
    picture = _picture(emblem.portrait, round(side * painter.device().devicePixelRatio())) if emblem.portrait else None
    if not picture or picture.isNull():
        paint_shield(painter, area, emblem.shade, emblem.charge)
        return
    square = QRectF(area.center().x() - side / 2, area.top(), side, side)
    frame = QPainterPath()
    frame.addRoundedRect(square, min(8, side / 6), min(8, side / 6))
    painter.save()
    painter.setClipPath(frame)
    painter.drawPixmap(square, picture, QRectF(picture.rect()))
    painter.restore()


class IconDrawing(QWidget):
    cell = Icon("")

    def show_cell(self, icon: Icon) -> None:
        self.cell = icon
        side = px(_ICON_SIDES[icon.size])
        self.setFixedSize(side, side)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_for(self) as painter:
            paint_icon(painter, QRectF(self.rect()), self.cell.icon, colour("link"))


class _ShowsAnEmblem:
    """Goes before the Qt class among a widget's bases."""

    emblem = Emblem("", "", "")

    def show_cell(self, emblem: Emblem) -> None:
        assert isinstance(self, QWidget)
        self.emblem = emblem
        height = px(_EMBLEM_HEIGHTS[emblem.size])
        is_square = emblem.portrait or emblem.size == "small"
        self.setFixedSize(QSize(height if is_square else round(height / SHIELD_HEIGHT) + px(4), height))
        self.setAccessibleName(emblem.name)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        assert isinstance(self, QWidget)
        with painter_for(self) as painter:
            painter.setOpacity(0.82 if isinstance(self, DrawnButton) and self.underMouse() else 1)
            paint_emblem(painter, QRectF(self.rect()), self.emblem)
            focus_ring(painter, self)


class EmblemDrawing(_ShowsAnEmblem, QWidget):
    pass


class EmblemButton(_ShowsAnEmblem, DrawnButton):
    pass
