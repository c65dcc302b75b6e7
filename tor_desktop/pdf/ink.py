"""Fonts, colours and text. All of a user's text reaches the page through `Ink.plain`."""

import unicodedata
from functools import cache
from html import escape
from io import BytesIO
from typing import Literal

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.sheet.cells import Align
from tor_desktop.user.preferences import Look

# Streams stay binary: spelling them out in ASCII takes time, and adds a quarter to their size.
rl_config.useA85 = 0

BODY = "AlegreyaSans-Regular"
BOLD = "AlegreyaSans-Bold"
SERIF = "Alegreya-Bold"
CAPS = "AlegreyaSC-Medium"
# These two are read only once a paper uses them.
PROSE = "Alegreya-Regular"
ITALIC = "Alegreya-Italic"

# Style: font, size, and ink.
_STYLES = {
    "body": (BODY, 10.5, "strong"),
    "story": (BODY, 10.5, "strong"),
    "prose": (PROSE, 10.5, "strong"),
    "italic": (ITALIC, 10.5, "strong"),
    "bold prose": (SERIF, 10.5, "strong"),
    "link": (BODY, 10.5, "strong"),
    "strong": (BOLD, 10.5, "strong"),
    "warning": (BOLD, 10.5, "accent"),
    "muted": (BODY, 10, "soft"),
    "small": (BODY, 9.2, "soft"),
    "column": (CAPS, 8.5, "soft"),
    "heading": (CAPS, 11.5, "accent"),
    "name": (SERIF, 12, "strong"),
    "big": (SERIF, 14, "strong"),
    "subtitle": (ITALIC, 11.5, "soft"),
    "title": (SERIF, 27, "strong"),
    "long title": (SERIF, 17, "strong"),
}
# Look: its strong, soft, line, faint and accent inks, and the colours of card and page.
_PALETTES = {
    "plain": ("#000000", "#444444", "#777777", "#bbbbbb", "#000000", "#ffffff", "#ffffff"),
    "parchment": ("#2b2622", "#5a5246", "#b3a687", "#ddd2b9", "#8c2a1c", "#fbf8f0", "#f4eee1"),
}
# Look: its gold, the shading of a track, and the washes of green, gold and accent.
_TINTS = {
    "plain": ("#777777", "#dddddd", "#ffffff", "#ffffff", "#ffffff"),
    "parchment": ("#c9a24a", "#cfc4ac", "#e3ebd2", "#f8ebc0", "#f3dcd2"),
}
_ALIGNMENTS: dict[Align, Literal[0, 1, 2]] = {"left": TA_LEFT, "centre": TA_CENTER, "right": TA_RIGHT}


@cache
def load_font(name: str) -> frozenset[int]:
    """Returns the characters that it has."""
    font = TTFont(name, BytesIO(RESOURCES.joinpath(f"fonts/{name}.ttf").read_bytes()))
    pdfmetrics.registerFont(font)
    return frozenset(font.face.charToGlyph)


@cache
def _printable() -> frozenset[int]:
    """The characters that all the fonts have. Those for prose have the same as their bold."""
    return frozenset.intersection(*map(load_font, (BODY, BOLD, SERIF, CAPS))) | {ord("\n"), ord("\t")}


class Ink:
    """Keeps note of what could not be printed."""

    def __init__(self, look: Look) -> None:
        self.strong, self.soft, self.line, self.faint, self.accent, self.card, self.page = map(
            HexColor, _PALETTES[look]
        )
        self.is_tinted = look != "plain"
        self.gold, self.shade, *washes = map(HexColor, _TINTS[look])
        self.washes = dict(zip(("green", "gold", "accent"), washes, strict=True))
        # What is filled with the accent in colour is left open where ink is spared.
        self.on_accent = self.card if self.is_tinted else self.strong
        self._printable = _printable()
        self._styles: dict[tuple[str, str], ParagraphStyle] = {}
        self.missing: dict[str, None] = {}
        self.omissions: list[str] = []

    def plain(self, text: str) -> str:
        """A character that cannot be printed is written as its number, so that nothing is silently boxed or lost."""
        lacking = {letter: None for letter in text if ord(letter) not in self._printable}
        self.missing |= lacking
        return text.translate({ord(letter): f"[U+{ord(letter):04X}]" for letter in lacking})

    def escaped(self, text: str) -> str:
        return escape(self.plain(text), quote=False).replace("\n", "<br/>")

    def markup(self, text: str, style: str, size: float = 0) -> str:
        font, usual, ink = _STYLES[style]
        load_font(font)
        colour = getattr(self, ink).hexval()
        return f'<font name="{font}" size="{size or usual}" color="{colour}">{self.escaped(text)}</font>'

    def width(self, text: str, style: str) -> float:
        font, size, _ = _STYLES[style]
        load_font(font)
        return max(pdfmetrics.stringWidth(line, font, size) for line in self.plain(text).split("\n"))

    def paragraph(self, runs: list[tuple[str, str]], align: Align = "left", between: str = " ") -> Paragraph:
        """Each run is a text and its style."""
        largest = max((style for _, style in runs), key=lambda style: _STYLES[style][1])
        if (largest, align) not in self._styles:
            size = _STYLES[largest][1]
            self._styles[largest, align] = ParagraphStyle(
                largest, fontName=BODY, fontSize=size, leading=size * 1.2, alignment=_ALIGNMENTS[align]
            )
        return Paragraph(between.join(self.markup(*run) for run in runs), self._styles[largest, align])

    def warning(self) -> str:
        if not self.missing:
            return " ".join(self.omissions)
        names = [f"{letter} ({unicodedata.name(letter, 'unnamed')})" for letter in list(self.missing)[:12]]
        more = f" and {len(self.missing) - len(names)} more" if len(self.missing) > len(names) else ""
        lack = f"The fonts lack these characters, which are printed as their numbers: {', '.join(names)}{more}."
        return " ".join((*self.omissions, lack))
