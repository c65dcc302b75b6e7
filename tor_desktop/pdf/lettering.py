"""Words that are measured and set straight on the canvas, which is far quicker than a paragraph."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from tor_desktop.pdf.ink import BODY, Ink, load_font
from tor_desktop.sheet.cells import Align

# A space that must not break stays within its word.
_WORD = re.compile(r"[^ \t\n]+[ \t\n]*")
_BREAK = re.compile(r"[\t\n]")
_LEADING = 1.2
_SHARES: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


@lru_cache(maxsize=4_096)
def _measured(text: str, font: str) -> float:
    """At a size of 1. A page is measured once for each scale that is tried."""
    load_font(font)
    return stringWidth(text, font, 1)


class Run(NamedTuple):
    text: str
    font: str = BODY
    size: float = 10
    # The name of one of the ink's colours.
    tone: str = "strong"

    @property
    def width(self) -> float:
        return _measured(self.text, self.font) * self.size


def _words(run: Run, width: float) -> Iterator[Run]:
    """One that is wider than the line comes letter by letter."""
    for found in _WORD.findall(run.text):
        bare = found.rstrip(" \t\n")
        word = bare if bare == found else f"{bare} "
        pieces = word if run._replace(text=bare).width > width else [word]
        yield from (run._replace(text=piece) for piece in pieces)


def _joined(line: list[Run], word: Run) -> None:
    if line and line[-1][1:] == word[1:]:
        line[-1] = word._replace(text=line[-1].text + word.text)
    else:
        line.append(word)


def _width_of(line: list[Run]) -> float:
    *first, last = line
    return sum(run.width for run in first) + last._replace(text=last.text.rstrip()).width


class Lettering:
    """Runs of text, wrapped to a width."""

    def __init__(self, ink: Ink, runs: Iterable[Run], room: float = 1e9) -> None:
        self.ink = ink
        self.lines: list[list[Run]] = []
        taken = 0.0
        printable = [run._replace(text=ink.plain(run.text)) for run in runs if run.text]
        # Most texts are a word or two, and need no wrapping.
        fits = sum(run.width for run in printable) <= room and not any(_BREAK.search(run.text) for run in printable)
        for word in printable if fits else (word for run in printable for word in _words(run, room)):
            if not self.lines or taken + _width_of([word]) > room + 0.01:
                self.lines.append([])
                taken = 0
            _joined(self.lines[-1], word)
            taken += word.width
        self.size = max((run.size for run in printable), default=0)
        self.leading = self.size * _LEADING
        self.height = self.leading * len(self.lines)
        self.width = max(map(_width_of, self.lines), default=0)

    def draw(self, canvas: Canvas, x: float, baseline: float, align: Align = "left") -> None:
        """`x` is its left edge, middle or right edge, and `baseline` that of its first line."""
        for number, line in enumerate(self.lines):
            left = x - _width_of(line) * _SHARES[align]
            for run in line:
                canvas.setFont(run.font, run.size)
                canvas.setFillColor(getattr(self.ink, run.tone))
                canvas.drawString(left, baseline - number * self.leading, run.text)
                left += run.width


def fitted(ink: Ink, run: Run, room: float, least: float) -> Lettering:
    """It shrinks to one line, as far as the size `least`, and then wraps."""
    natural = Lettering(ink, [run]).width
    size = max(least, min(run.size, run.size * (room - 0.1) / natural)) if natural else run.size
    return Lettering(ink, [run._replace(size=size)], room)
