"""Colours and fonts. The application's palette carries the tokens, so drawn widgets follow a change of theme."""

import re
import sys
from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.user.preferences import Theme

Token = Literal[
    "page",
    "card",
    "ink",
    "muted",
    "line",
    "edge",
    "accent",
    "link",
    "on_accent",
    "green",
    "gold",
    "track",
    "attention",
    "chosen",
    "sidebar",
]
Role = QPalette.ColorRole

# Token: its roles in the palette, its colour in the light theme, and in the dark.
_TOKENS: dict[Token, tuple[tuple[Role, ...], str, str]] = {
    "page": ((Role.Window,), "#f4eee1", "#23201d"),
    "card": ((Role.Base, Role.Button), "#fbf8f0", "#2e2a26"),
    "ink": ((Role.WindowText, Role.Text, Role.ButtonText), "#2b2622", "#ece4d4"),
    "muted": ((Role.PlaceholderText,), "#675e51", "#b3a998"),
    "line": ((Role.Mid,), "#ddd2b9", "#48423a"),
    "edge": ((Role.Dark,), "#b3a687", "#756c5d"),
    "accent": ((Role.Highlight, Role.Accent), "#8c2a1c", "#a63d2c"),
    "link": ((Role.Link,), "#8c2a1c", "#eb9683"),
    "on_accent": ((Role.HighlightedText,), "#fbf8f0", "#fbf8f0"),
    "green": ((Role.LinkVisited,), "#5f7d45", "#8fb070"),
    "gold": ((Role.BrightText,), "#a87618", "#dcaa4c"),
    "track": ((Role.Midlight,), "#e9e0cc", "#3c3731"),
    "attention": ((Role.AlternateBase,), "#f7e9c5", "#473c27"),
    "chosen": ((Role.Light,), "#ffffff", "#3a342e"),
    "sidebar": ((Role.Shadow,), "#2d2a26", "#171513"),
}
# The sidebar and tooltips are dark in both themes.
ON_DARK = {"ink": "#efe8d8", "muted": "#b8ad99", "green": "#a6c48a", "gold": "#e2b25a"}

SANS = "Alegreya Sans"
SERIF = "Alegreya"
CAPS = "Alegreya SC"
_FONTS = {
    "body": (SANS, 16, 400),
    "strong": (SANS, 16, 700),
    "story": (SERIF, 16, 400),
    "prose": (SERIF, 17, 400),
    "small": (SANS, 14, 400),
    "point": (SANS, 14, 700),
    "heading": (CAPS, 17, 500),
    "column": (CAPS, 14, 500),
    "tile": (SERIF, 17, 700),
    "name": (SERIF, 19, 700),
    "big": (SERIF, 22, 700),
    "title": (SERIF, 30, 700),
    "company": (CAPS, 20, 500),
}


def role_of(token: Token) -> Role:
    return _TOKENS[token][0][0]


def colour(token: Token) -> QColor:
    return QApplication.palette().color(role_of(token))


class _Scale:
    percent = 100


def scale() -> float:
    """Of all text, and of all that is drawn around it."""
    return _Scale.percent / 100


def px(pixels: float) -> int:
    """A length as it is at the usual size of text, at the present one."""
    return round(pixels * scale())


def font(style: str) -> QFont:
    return _font(style, scale())


def drawing_font(style: str) -> QFont:
    """For a painter that is itself scaled."""
    return _font(style, 1)


@cache
def _font(style: str, times: float) -> QFont:
    family, pixels, weight = _FONTS[style]
    made = QFont(family)
    made.setPixelSize(round(pixels * times))
    made.setWeight(QFont.Weight(weight))
    made.setItalic(style == "story")
    made.setWordSpacing(0.8 * times)
    if sys.platform == "win32":
        # Its full hinting rounds each letter's width, which closes the spaces of this font.
        made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


def _scaled(sheet: str) -> str:
    """Hairlines stay as they are."""
    return re.sub(r"\b(?!1px)(\d+)px", lambda found: f"{px(int(found[1]))}px", sheet)


@cache
def _load_fonts() -> None:
    for file in RESOURCES.joinpath("fonts").iterdir():
        if file.name.endswith(".ttf"):
            QFontDatabase.addApplicationFontFromData(file.read_bytes())


def apply_theme(theme: Theme, text_size: int = 100) -> None:
    """`text_size` is in per cent. Widgets that exist already keep the lengths that they were built with."""
    _load_fonts()
    _Scale.percent = text_size
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    dark = theme == "dark" or (theme == "system" and application.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    colours = {
        token: dark_colour if dark else light_colour for token, (_, light_colour, dark_colour) in _TOKENS.items()
    }
    sheet = Template(_scaled(RESOURCES.joinpath("style.qss").read_text(encoding="utf-8")))
    derived = {"on_dark": ON_DARK["ink"], "bright_accent": QColor(colours["accent"]).lighter(118).name()}
    style = sheet.substitute({str(token): value for token, value in colours.items()} | derived)
    if style == application.styleSheet():
        return
    palette = QPalette(QColor(colours["card"]), QColor(colours["page"]))
    for token, (roles, _, _) in _TOKENS.items():
        for role in roles:
            palette.setColor(role, QColor(colours[token]))
    QApplication.setFont(font("body"))
    application.setPalette(palette)
    application.setStyleSheet(style)


def is_dark() -> bool:
    return colour("card").lightness() < colour("ink").lightness()


def legible(shade: str) -> QColor:
    """A shield's dark shade, lightened where it lies on a dark card."""
    return QColor(shade).lighter(175) if is_dark() else QColor(shade)
