"""The lines of a composed page that are looked at, and written on, in play."""

from math import ceil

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


def medallion(ink: Ink, line: Medallion, width: float) -> Laid:
    # With no remark the title goes beneath, and many can stand side by side.
    is_small = not line.remark
    radius = min(_RADIUS, width / 2 + 3)
    x = width / 2 if is_small else radius + 1
    y = -radius - 2
    left = 2 * radius + 10
    figure = fitted(ink, Run(line.figure, SERIF, 24, "on_accent"), radius * 1.4, 7)
    caption = fitted(ink, Run(line.caption, CAPS, 6.8, "on_accent" if line.figure else "soft"), radius * 1.25, 4)
    title = fitted(ink, Run(line.title, CAPS, 11 if is_small else 17, "accent"), width - (0 if is_small else left), 7)
    remark = fitted(ink, Run(line.remark, ITALIC, 12), width - left, 8)

    def draw(pen: Pen) -> None:
        canvas = pen.canvas
        pen.stroke(ink.strong, 1.8)
        canvas.setFillColor(ink.accent if line.figure else ink.card)
        canvas.circle(x, y, radius, fill=int(ink.is_tinted))
        pen.stroke(ink.gold, 0.7)
        canvas.circle(x, y, radius - 3.6)
        if is_small:
            title.draw(canvas, x, y - radius - 13, "centre")
        figure.draw(canvas, x, y - (2.5 if line.caption else 6.5), "centre")
        caption.draw(canvas, x, y - 13.5, "centre")
        if not is_small:
            title.draw(canvas, left, y + 2 + title.height - title.leading)
            remark.draw(canvas, left, y - 14)

    return Laid(2 * radius + 6 + (title.height + 3 if is_small else 0), draw)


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


def _label_and_width(ink: Ink, part: Box | Tick | str, room: float) -> tuple[Lettering, float]:
    if isinstance(part, str):
        words = fitted(ink, Run(part, size=9.5, tone="soft"), room, 5)
        return words, words.width
    label = Lettering(ink, [Run(part.label)])
    return label, label.width + 3 + (_BOX_WIDTH if isinstance(part, Box) else TICK)


def strip(ink: Ink, line: Strip, width: float) -> Laid:
    rows: list[list[tuple[Box | Tick | str, Lettering, float]]] = []
    for part in line.parts:
        label, own = _label_and_width(ink, part, width)
        if not rows or sum(each + _BETWEEN for *_, each in rows[-1]) + own > width:
            rows.append([])
        rows[-1].append((part, label, own))
    heights = [_BOX_HEIGHT + 3 if any(isinstance(part, Box) for part, *_ in row) else 15 for row in rows]

    def draw(pen: Pen) -> None:
        for number, row in enumerate(rows):
            middle = -sum(heights[:number]) - heights[number] / 2
            gap = min(3 * _BETWEEN, (width - sum(own for *_, own in row)) / max(1, len(row) - 1))
            x = 0.0
            for part, label, own in row:
                label.draw(pen.canvas, x + (TICK + 3 if isinstance(part, Tick) else 0), middle - 3)
                if isinstance(part, Tick):
                    pen.tick(part, x, middle - TICK / 2)
                elif isinstance(part, Box):
                    pen.box(part, x + own - _BOX_WIDTH, middle - _BOX_HEIGHT / 2, _BOX_WIDTH, _BOX_HEIGHT)
                x += own + gap

    return Laid(sum(heights), draw)


def tills(ink: Ink, line: Tills, width: float) -> Laid:
    step = (width + 5) / len(line.boxes)
    labels = [fitted(ink, Run(box.label, size=9), step - 4, 6) for box in line.boxes]

    def draw(pen: Pen) -> None:
        for place, (box, label) in enumerate(zip(line.boxes, labels, strict=True)):
            label.draw(pen.canvas, (place + 0.5) * step - 2.5, -_TILL_HEIGHT - 10, "centre")
            pen.box(box, place * step, -1 - _TILL_HEIGHT, step - 5, _TILL_HEIGHT)

    return Laid(_TILL_HEIGHT + 3 + max(each.height for each in labels), draw)
