"""Text that wraps, is never read as markup, and may be clicked."""

import re
from functools import cache, lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QSizePolicy

from tor_desktop.sheet.cells import Align, Mark
from tor_desktop.sheet.shapes import star
from tor_desktop.ui.theme import Token, colour, font, px, scale
from tor_desktop.ui.widgets.painting import focus_ring, painter_for, polygon, tick
from tor_desktop.ui.widgets.plain import unmarked
from tor_desktop.ui.widgets.pressing import Pressing

ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "centre": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}
_LOOKS: dict[str, tuple[str, Token]] = {
    "muted": ("body", "muted"),
    "small": ("small", "muted"),
    "quiet": ("small", "link"),
    "heading": ("heading", "link"),
    "column": ("column", "muted"),
    "link": ("strong", "link"),
    "warning": ("body", "link"),
}
_MARK_WIDTH = 17
_AIR = 4
# A space of no width.
_MAY_BREAK = "\u200b"
_NARROWEST = 64
# A longer word is no word of ours, and may be broken.
_WIDEST_WHOLE_WORD = 170
# Layouts ask for the same heights thousands of times a page.
_MEASURES_KEPT = 4_096
_WIDEST_HINT = {"left": 720, "centre": 720, "right": 230}


# A style of font, at a size of text.
Face = tuple[str, float]


@cache
def _metrics(face: Face) -> QFontMetrics:
    return QFontMetrics(font(face[0]))


@lru_cache(maxsize=_MEASURES_KEPT)
def _natural_size(face: Face, text: str) -> tuple[int, int]:
    size = _metrics(face).size(0, text or " ")
    return size.width(), size.height()


@lru_cache(maxsize=_MEASURES_KEPT)
def _longest_word(face: Face, text: str) -> int:
    return max((_natural_size(face, word)[0] for word in text.split()), default=0)


@lru_cache(maxsize=_MEASURES_KEPT)
def _wrapped(face: Face, text: str, width: int) -> tuple[str, int]:
    """The text to draw, and its height. A word longer than the line is broken rather than clipped, but no other is."""

    def breakable(word: str) -> str:
        return _MAY_BREAK.join(word) if _natural_size(face, word)[0] > width else word

    if _longest_word(face, text) > width:
        text = re.sub(r"[^\s/-]+", lambda found: breakable(found[0]), text)
    return text, _metrics(face).boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap.value, text).height()


class Wording:
    """Measures and paints a text."""

    def __init__(self, text: str = "", style: str = "body", mark: Mark = "", align: Align = "left") -> None:
        self.text = text
        self.mark = mark
        self.align = align
        lettering, self.token = _LOOKS.get(style, (style, "ink"))
        self._face = lettering, scale()
        self.font = font(lettering)
        self._metrics = _metrics(self._face)
        self._indent = px(_MARK_WIDTH) if mark else 0
        self._air = px(_AIR)
        width, self._natural_height = _natural_size(self._face, text)
        self.width = width + self._indent + 2 if text or mark else 0

    def _fitted(self, width: int) -> tuple[str, int]:
        if width >= self.width or not self.text:
            return self.text, self._natural_height
        return _wrapped(self._face, self.text, width - self._indent)

    def height(self, width: int) -> int:
        return self._fitted(width)[1] + self._air

    def hint(self) -> QSize:
        width = min(self.width, px(_WIDEST_HINT[self.align]))
        return QSize(width, self.height(width))

    def least(self) -> QSize:
        narrowest = px(_NARROWEST)
        word = _longest_word(self._face, self.text) if self.width > narrowest else 0
        whole = min(word, px(_WIDEST_WHOLE_WORD)) + self._indent + 2
        return QSize(min(self.width, max(whole, narrowest)), self._metrics.height() + self._air)

    def area(self, within: QRect) -> QRect:
        width = min(self.width, within.width())
        left = {"left": 0, "centre": (within.width() - width) // 2, "right": within.width() - width}[self.align]
        return QRect(left, 0, width, within.height())

    def paint(self, painter: QPainter, within: QRect, *, underlined: bool = False, greyed: bool = False) -> None:
        area = self.area(within)
        top = (area.height() - self.height(area.width())) / 2 + (self._metrics.height() + self._air) / 2
        if self.mark == "done":
            tick(painter, area.left(), top, colour("green"), scale())
        elif self.mark == "star":
            polygon(
                painter, star(area.right() - px(6), top + 0.5, 5.5 * scale(), up=-1), colour("gold"), colour("gold")
            )
        face = QFont(self.font)
        face.setUnderline(underlined)
        painter.setFont(face)
        painter.setPen(colour("muted" if greyed else self.token))
        before = self._indent if self.mark == "done" else 0
        wrapping = Qt.TextFlag.TextWordWrap.value if area.width() < self.width else 0
        flags = wrapping | (ALIGNMENTS[self.align] | Qt.AlignmentFlag.AlignVCenter).value
        painter.drawText(area.adjusted(before, 0, before - self._indent, 0), flags, self._fitted(area.width())[0])


class _SizedByWording:
    """Goes before the Qt class among a widget's bases."""

    wording: Wording

    def hasHeightForWidth(self) -> bool:
        return True

    def sizeHint(self) -> QSize:
        return self.wording.hint()

    def minimumSizeHint(self) -> QSize:
        return self.wording.least()

    def heightForWidth(self, width: int) -> int:
        return self.wording.height(width)


class Label(_SizedByWording, QLabel):
    def __init__(self, text: str = "", style: str = "body") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.say(Wording(text, style))

    def say(self, wording: Wording) -> None:
        self.wording = wording
        self.setText(wording.text)
        self.updateGeometry()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_for(self) as painter:
            self.wording.paint(painter, self.rect())


class DrawnButton(Pressing, QAbstractButton):
    """It repaints under the mouse."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


class Link(_SizedByWording, DrawnButton):
    def __init__(self, text: str = "", style: str = "link") -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.say(Wording(text, style))

    def say(self, wording: Wording, *, greyed: bool = False) -> None:
        self.wording = wording
        self.greyed = greyed
        self.setText(unmarked(wording.text))
        self.updateGeometry()
        self.update()

    def hitButton(self, position: QPoint) -> bool:
        return self.wording.area(self.rect()).contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_for(self) as painter:
            self.wording.paint(painter, self.rect(), underlined=self.underMouse(), greyed=self.greyed)
            focus_ring(painter, self, QRectF(self.wording.area(self.rect())))
