"""Fonts, colours and text. All of a user's text reaches the page through `Ink.markup`."""

import unicodedata
from functools import cache
from io import BytesIO
from typing import Literal
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.sheet.cells import Align

BODY, BOLD, SERIF, CAPS = "AlegreyaSans-Regular", "AlegreyaSans-Bold", "Alegreya-Bold", "AlegreyaSC-Medium"

# Style: font, size, and whether it is in the softer ink.
_STYLES = {
    "body": (BODY, 10, False),
    "link": (BODY, 10, False),
    "strong": (BOLD, 10, False),
    "warning": (BOLD, 10, False),
    "muted": (BODY, 9.5, True),
    "small": (BODY, 8.8, True),
    "heading": (CAPS, 11, False),
    "name": (SERIF, 12, False),
    "big": (SERIF, 14, False),
    "subtitle": (BODY, 11.5, True),
    "title": (SERIF, 27, False),
    "long title": (SERIF, 17, False),
}
_ALIGNMENTS: dict[Align, Literal[0, 1, 2]] = {"left": TA_LEFT, "centre": TA_CENTER, "right": TA_RIGHT}


@cache
def _printable() -> frozenset[int]:
    """Registers the fonts, and returns the characters that all of them have."""
    fonts = [
        TTFont(name, BytesIO(RESOURCES.joinpath(f"fonts/{name}.ttf").read_bytes()))
        for name in (BODY, BOLD, SERIF, CAPS)
    ]
    for font in fonts:
        pdfmetrics.registerFont(font)
    return frozenset.intersection(*(frozenset(font.face.charToGlyph) for font in fonts)) | {ord("\n"), ord("\t")}


class Ink:
    """Keeps note of what could not be printed."""

    strong: Color = HexColor("#000000")
    soft: Color = HexColor("#444444")
    line: Color = HexColor("#777777")
    faint: Color = HexColor("#bbbbbb")

    def __init__(self) -> None:
        self._printable = _printable()
        self._styles: dict[tuple[str, str], ParagraphStyle] = {}
        self.missing: dict[str, None] = {}
        self.omissions: list[str] = []

    def plain(self, text: str) -> str:
        """A character that cannot be printed is written as its number, so that nothing is silently boxed or lost."""
        lacking = {letter: None for letter in text if ord(letter) not in self._printable}
        self.missing |= lacking
        return text.translate({ord(letter): f"[U+{ord(letter):04X}]" for letter in lacking})

    def markup(self, text: str, style: str) -> str:
        font, size, soft = _STYLES[style]
        words = escape(self.plain(text)).replace("\n", "<br/>")
        return (
            f'<font name="{font}" size="{size}" color="{(self.soft if soft else self.strong).hexval()}">{words}</font>'
        )

    def width(self, text: str, style: str) -> float:
        font, size, _ = _STYLES[style]
        return max(pdfmetrics.stringWidth(line, font, size) for line in self.plain(text).split("\n"))

    def paragraph(self, runs: list[tuple[str, str]], align: Align = "left") -> Paragraph:
        """Each run is a text and its style."""
        largest = max((style for _, style in runs), key=lambda style: _STYLES[style][1])
        if (largest, align) not in self._styles:
            size = _STYLES[largest][1]
            self._styles[largest, align] = ParagraphStyle(
                largest, fontName=BODY, fontSize=size, leading=size * 1.2, alignment=_ALIGNMENTS[align]
            )
        return Paragraph(" ".join(self.markup(*run) for run in runs), self._styles[largest, align])

    def warning(self) -> str:
        if not self.missing:
            return " ".join(self.omissions)
        names = [f"{letter} ({unicodedata.name(letter, 'unnamed')})" for letter in list(self.missing)[:12]]
        more = f" and {len(self.missing) - len(names)} more" if len(self.missing) > len(names) else ""
        lack = f"The fonts lack these characters, which are printed as their numbers: {', '.join(names)}{more}."
        return " ".join((*self.omissions, lack))
