"""The small things that composed pages are drawn with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from tor_desktop.pdf.drawings import polygon
from tor_desktop.pdf.fields import FormFields
from tor_desktop.pdf.ink import BOLD, Ink
from tor_desktop.pdf.lettering import Run, fitted
from tor_desktop.sheet.composed import Box, Rank, Tick, pip_key
from tor_desktop.sheet.shapes import diamond, star

# The height of a ruled line, and how far down it the words stand.
ROW = 16.5
BASELINE = 11.8
PIP = 11.5
TICK = 9.5


@dataclass(frozen=True)
class Pen:
    """It draws downward from the origin. With `fields`, whatever has a key can be filled in."""

    canvas: Canvas
    ink: Ink
    fields: FormFields | None = None

    def stroke(self, colour: Color, width: float) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(width)

    def rule(self, left: float, right: float, y: float) -> None:
        self.stroke(self.ink.faint, 0.5)
        self.canvas.line(left, y, right, y)

    def writing_line(self, left: float, right: float, y: float, key: str, label: str, *options: str) -> None:
        self.rule(left, right, y)
        if self.fields and key:
            self.fields.line(key, label, (left, y + 0.5, right - left, ROW - 2), options)

    def pips(self, rank: Rank, right: float, y: float, label: str, step: float = PIP) -> None:
        fields = self.fields if rank.key else None
        self.stroke(self.ink.strong, 0.6)
        self.canvas.setFillColor(self.ink.accent)
        for place in range(1, rank.most + 1):
            x = right - (rank.most - place + 0.5) * step
            is_filled = place <= rank.filled
            polygon(self.canvas, diamond(x, y, step * 0.4), filled=is_filled and not fields)
            if fields:
                area = (x - step / 2, y - 7, step, 14)
                fields.tick(pip_key(rank, place), f"{label} {place}", area, on=is_filled, is_a_pip=True)

    def star(self, x: float, y: float, *, filled: bool) -> None:
        self.stroke(self.ink.accent if filled else self.ink.line, 0.4)
        self.canvas.setFillColor(self.ink.accent)
        polygon(self.canvas, star(x, y, 3.8 if filled else 4.6, up=1), filled=filled)

    def tick(self, tick: Tick, x: float, y: float) -> None:
        self.stroke(self.ink.strong, 0.7)
        self.canvas.setFillColor(self.ink.card)
        self.canvas.rect(x, y, TICK, TICK, fill=int(self.ink.is_tinted))
        if self.fields and tick.key:
            self.fields.tick(tick.key, tick.label, (x - 2.5, y - 2.5, TICK + 5, TICK + 5), on=tick.on)
        elif tick.on:
            self.stroke(self.ink.accent, 1.4)
            self.canvas.lines([(x + 2, y + 2, x + TICK - 2, y + TICK - 2), (x + 2, y + TICK - 2, x + TICK - 2, y + 2)])

    def box(self, box: Box, x: float, y: float, width: float, height: float) -> None:
        """Its figure keeps to the corner, to leave room for the next."""
        self.stroke(self.ink.line, 0.7)
        self.canvas.setFillColor(self.ink.card)
        self.canvas.roundRect(x, y, width, height, 2.5, fill=int(self.ink.is_tinted))
        if self.fields and box.key:
            self.fields.number(box.key, box.label, (x, y, width, height), box.value)
        elif box.value is not None:
            figure = fitted(self.ink, Run(str(box.value), BOLD, 10), width - 5, 4)
            figure.draw(self.canvas, x + 2.5, y + height - 9.5)


class Laid(NamedTuple):
    """A line that has been measured."""

    height: float
    draw: Callable[[Pen], None]
