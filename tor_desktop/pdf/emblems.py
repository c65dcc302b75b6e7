"""A portrait or a shield, for the head of a page."""

from functools import cache
from io import BytesIO

from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Image

from tor_desktop.pdf.drawings import Drawing, polygon, unspoken
from tor_desktop.pdf.ink import Ink
from tor_desktop.sheet.cells import Emblem
from tor_desktop.sheet.icons import FONT_FILE, glyph
from tor_desktop.sheet.shapes import CHARGE_DEPTH, CHARGE_SIZE, SHIELD_HEIGHT, shield

# How far above its baseline the middle of an icon is, for a size of 1.
_MIDDLE_OF_AN_ICON = 0.375


@cache
def _icon_font() -> str:
    pdfmetrics.registerFont(TTFont("icons", FONT_FILE))
    return "icons"


def draw_icon(canvas: Canvas, icon: str, x: float, y: float, size: float) -> None:
    """Centred on that point."""
    canvas.setFont(_icon_font(), size)
    with unspoken(canvas):
        canvas.drawCentredString(x, y - size * _MIDDLE_OF_AN_ICON, glyph(icon))


class _Shield(Drawing):
    """Where ink is spared it is an outline, as it is with no charge."""

    def __init__(self, ink: Ink, emblem: Emblem, height: float) -> None:
        super().__init__(ink, height / SHIELD_HEIGHT, height)
        self.emblem = emblem

    def paint(self, canvas: Canvas) -> None:
        middle = self.width / 2
        is_filled = self.ink.is_tinted and bool(self.emblem.charge)
        canvas.setLineWidth(max(0.6, self.height / 50))
        if is_filled:
            canvas.setFillColor(HexColor(self.emblem.shade))
            canvas.setStrokeColor(HexColor(self.emblem.shade))
        polygon(canvas, shield(middle, self.height, self.width, up=1), filled=is_filled)
        tone = self.ink.card if is_filled else self.ink.strong
        canvas.setStrokeColor(tone)
        canvas.setFillColor(tone)
        canvas.setLineWidth(0.3)
        polygon(canvas, shield(middle, self.height, self.width, up=1, inset=self.width * 0.07), filled=False)
        if self.emblem.charge:
            depth = self.height - self.width * CHARGE_DEPTH
            draw_icon(canvas, self.emblem.charge, middle, depth, self.width * CHARGE_SIZE)


def likeness(ink: Ink, emblem: Emblem, whose: str, side: float) -> Flowable:
    if emblem.portrait:
        try:
            ImageReader(BytesIO(emblem.portrait)).getRGBData()  # type: ignore[no-untyped-call]
            return Image(BytesIO(emblem.portrait), side, side, kind="proportional")
        except (OSError, ValueError):
            ink.omissions.append(f"The portrait of {whose} is not a readable picture, and was left out.")
    return _Shield(ink, emblem, side * 0.85)
