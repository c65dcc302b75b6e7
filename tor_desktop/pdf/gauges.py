"""The lines of a composed page that are looked at, and written on, in play."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from tor_desktop.pdf.drawings import unspoken
from tor_desktop.pdf.ink import BODY, CAPS, ITALIC, SERIF, Ink
from tor_desktop.pdf.lettering import Lettering, Run, fitted
from tor_desktop.pdf.pen import TICK, Laid, Pen
from tor_desktop.sheet.composed import Box, Medallion, Strip, Tick, Tills, Track

_RADIUS = 26
# The least that a pencil can cross out. Past so many points a track is no use, and the figure beside it serves.
_NARROWEST_POINT = 17
_WIDEST_POINT = 26
_MOST_POINTS = 150
_POINT_HEIGHT = 17
_BOX_WIDTH = 29
_BOX_HEIGHT = 19
_BETWEEN = 7
_TILL_HEIGHT = 27


def _ring(ink: Ink, line: Medallion, x: float, radius: float) -> Callable[[Pen], None]:
    """What draws a medallion's figure and caption in their ring. `x` is its middle."""
    y = -radius - 2
    figure = fitted(ink, Run(line.figure, SERIF, 24, "on_accent"), radius * 1.4, 7)
    caption = fitted(ink, Run(line.caption, CAPS, 6.8, "on_accent" if line.figure else "soft"), radius * 1.25, 4)

    def draw(pen: Pen) -> None:
        canvas = pen.canvas
        pen.stroke(ink.strong, 1.8)
        canvas.setFillColor(ink.accent if line.figure else ink.card)
        canvas.circle(x, y, radius, fill=int(ink.is_tinted))
        pen.stroke(ink.gold, 0.7)
        canvas.circle(x, y, radius - 3.6)
        figure.draw(canvas, x, y - (2.5 if line.caption else 6.5), "centre")
        caption.draw(canvas, x, y - 13.5, "centre")

    return draw


def _medallion_over_its_title(ink: Ink, line: Medallion, width: float, radius: float) -> Laid:
    ring = _ring(ink, line, width / 2, radius)
    title = fitted(ink, Run(line.title, CAPS, 11, "accent"), width, 7)

    def draw(pen: Pen) -> None:
        # First, so that it is read before its figure.
        title.draw(pen.canvas, width / 2, -2 * radius - 15, "centre")
        ring(pen)

    return Laid(2 * radius + 9 + title.height, draw)


def _medallion_beside_its_title(ink: Ink, line: Medallion, width: float, radius: float) -> Laid:
    ring = _ring(ink, line, radius + 1, radius)
    left = 2 * radius + 10
    title = fitted(ink, Run(line.title, CAPS, 17, "accent"), width - left, 7)
    remark = fitted(ink, Run(line.remark, ITALIC, 12), width - left, 8)

    def draw(pen: Pen) -> None:
        ring(pen)
        title.draw(pen.canvas, left, -radius + title.height - title.leading)
        remark.draw(pen.canvas, left, -radius - 16)

    return Laid(2 * radius + 6, draw)


def medallion(ink: Ink, line: Medallion, width: float) -> Laid:
    """With no remark its title goes beneath, and many can stand side by side."""
    radius = min(_RADIUS, width / 2 + 3)
    lay = _medallion_beside_its_title if line.remark else _medallion_over_its_title
    return lay(ink, line, width, radius)


def track(ink: Ink, line: Track, width: float) -> Laid:
    most = line.most if line.most <= _MOST_POINTS else 0
    rows = ceil(most / (width // _NARROWEST_POINT))
    across = ceil(most / rows) if rows else 1
    step = min(_WIDEST_POINT, width / across)

    def draw(pen: Pen) -> None:
        canvas = pen.canvas
        for point in range(1, most + 1):
            row, place = divmod(point - 1, across)
            x = place * step
            y = -1 - (row + 1) * _POINT_HEIGHT
            is_shaded = point <= line.danger
            pen.stroke(ink.line, 0.6)
            canvas.setFillColor(ink.shade if is_shaded else ink.washes[line.tone])
            canvas.rect(x, y, step, _POINT_HEIGHT, fill=int(is_shaded or ink.is_tinted))
            canvas.setFillColor(ink.soft)
            canvas.setFont(BODY, 8.5 if point < 100 else 7)
            with unspoken(canvas):
                canvas.drawCentredString(x + step / 2, y + 5.8, str(point))
            if point == line.now and not pen.fields:
                pen.stroke(ink.accent, 0.9)
                canvas.ellipse(x + 0.6, y + 2, x + step - 0.6, y + _POINT_HEIGHT - 2)

    return Laid(rows * _POINT_HEIGHT + 3, draw)


class _Part(NamedTuple):
    """One part of a strip, measured."""

    shown: Box | Tick | str
    label: Lettering
    width: float


def _measured(ink: Ink, part: Box | Tick | str, room: float) -> _Part:
    if isinstance(part, str):
        words = fitted(ink, Run(part, size=9.5, tone="soft"), room, 5)
        return _Part(part, words, words.width)
    label = Lettering(ink, [Run(part.label)])
    return _Part(part, label, label.width + 3 + (_BOX_WIDTH if isinstance(part, Box) else TICK))


def _draw_part(pen: Pen, part: _Part, x: float, middle: float) -> None:
    """A tick stands before its label, and a box after it."""
    part.label.draw(pen.canvas, x + (TICK + 3 if isinstance(part.shown, Tick) else 0), middle - 3)
    if isinstance(part.shown, Tick):
        pen.tick(part.shown, x, middle - TICK / 2)
    elif isinstance(part.shown, Box):
        pen.box(part.shown, x + part.width - _BOX_WIDTH, middle - _BOX_HEIGHT / 2, _BOX_WIDTH, _BOX_HEIGHT)


def strip(ink: Ink, line: Strip, width: float) -> Laid:
    rows: list[list[_Part]] = []
    for part in (_measured(ink, each, width) for each in line.parts):
        if not rows or sum(each.width + _BETWEEN for each in rows[-1]) + part.width > width:
            rows.append([])
        rows[-1].append(part)
    heights = [_BOX_HEIGHT + 3 if any(isinstance(part.shown, Box) for part in row) else 15 for row in rows]

    def draw(pen: Pen) -> None:
        for number, row in enumerate(rows):
            middle = -sum(heights[:number]) - heights[number] / 2
            spare = width - sum(part.width for part in row)
            gap = min(3 * _BETWEEN, spare / max(1, len(row) - 1))
            x = 0.0
            for part in row:
                _draw_part(pen, part, x, middle)
                x += part.width + gap

    return Laid(sum(heights), draw)


def tills(ink: Ink, line: Tills, width: float) -> Laid:
    step = (width + 5) / len(line.boxes)
    labels = [fitted(ink, Run(box.label, size=9), step - 4, 6) for box in line.boxes]

    def draw(pen: Pen) -> None:
        for place, (box, label) in enumerate(zip(line.boxes, labels, strict=True)):
            label.draw(pen.canvas, (place + 0.5) * step - 2.5, -_TILL_HEIGHT - 10, "centre")
            pen.box(box, place * step, -1 - _TILL_HEIGHT, step - 5, _TILL_HEIGHT)

    return Laid(_TILL_HEIGHT + 3 + max(each.height for each in labels), draw)
