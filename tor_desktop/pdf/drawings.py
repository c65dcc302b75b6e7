"""What is drawn rather than typeset: pips, stars, boxes, charts."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from tor_desktop.pdf.ink import BODY, CAPS, Ink
from tor_desktop.rules.dice import EYE, GANDALF
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.words import signed
from tor_desktop.sheet.cells import Bar
from tor_desktop.sheet.shapes import Point, diamond, eye, star

BETWEEN_BANDS = 11
# As the room for something that is only being measured.
UNBOUNDED = 1e9


def height_of(flowables: Iterable[Flowable], width: float) -> float:
    """The room that they take, one under another."""
    return sum(each.getSpaceBefore() + each.wrap(width, UNBOUNDED)[1] + each.getSpaceAfter() for each in flowables)


def polygon(canvas: Canvas, points: Iterable[Point], *, filled: bool) -> None:
    path = canvas.beginPath()
    (first, *rest) = points
    path.moveTo(*first)
    for point in rest:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path, fill=int(filled))


@contextmanager
def unspoken(canvas: Canvas) -> Iterator[None]:
    """For letters that are only part of a drawing, which nobody should copy or hear."""
    canvas.addLiteral("/Span <</ActualText ( )>> BDC")
    yield
    canvas.addLiteral("EMC")


class Drawing(Flowable):
    def __init__(self, ink: Ink, width: float, height: float) -> None:
        super().__init__()
        self.ink = ink
        self.width = width
        self.height = height

    def draw(self) -> None:
        self.canv.setLineWidth(0.6)
        self.canv.setStrokeColor(self.ink.accent)
        self.canv.setFillColor(self.ink.accent)
        self.paint(self.canv)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError


class PipRow(Drawing):
    STEP = 10.5

    def __init__(self, ink: Ink, rank: int, most: int = HIGHEST_RANK) -> None:
        super().__init__(ink, self.STEP * most, 12)
        self.rank = rank
        self.most = most

    def paint(self, canvas: Canvas) -> None:
        for place in range(self.most):
            polygon(canvas, diamond((place + 0.5) * self.STEP, 5, 4.3), filled=place < self.rank)


class Star(Drawing):
    def __init__(self, ink: Ink) -> None:
        super().__init__(ink, 8, 12)

    def paint(self, canvas: Canvas) -> None:
        polygon(canvas, star(4, 5, 3.4, up=1), filled=True)


class TickBox(Drawing):
    def __init__(self, ink: Ink, *, ticked: bool) -> None:
        super().__init__(ink, 9, 12)
        self.ticked = ticked

    def paint(self, canvas: Canvas) -> None:
        canvas.rect(0.5, 1, 7.5, 7.5)
        if self.ticked:
            canvas.setLineWidth(1.2)
            canvas.lines([(2, 2.5, 6.5, 7), (2, 7, 6.5, 2.5)])


class PencilRoom(Drawing):
    """A box, or ruled lines."""

    BOX_WIDTH = 34
    LINE_HEIGHT = 17

    def __init__(self, ink: Ink, width: float, lines: int) -> None:
        super().__init__(ink, width if lines else self.BOX_WIDTH, lines * self.LINE_HEIGHT or 14)
        self.lines = lines

    def paint(self, canvas: Canvas) -> None:
        canvas.setStrokeColor(self.ink.faint if self.lines else self.ink.line)
        if not self.lines:
            canvas.roundRect(0, 0, self.width, self.height, 2)
        for line in range(self.lines):
            canvas.line(0, line * self.LINE_HEIGHT + 1, self.width, line * self.LINE_HEIGHT + 1)


class YearBars(Drawing):
    """One strip of a holding's history; `largest` is the amount that fills its height."""

    SLOT = 26

    def __init__(self, ink: Ink, width: float, bars: tuple[Bar, ...], largest: int) -> None:
        super().__init__(ink, width, 46)
        self.bars = bars
        self.largest = largest

    def paint(self, canvas: Canvas) -> None:
        base = 12
        canvas.setFont(BODY, 8)
        for place, bar in enumerate(self.bars):
            x = (place + 0.5) * self.SLOT
            canvas.drawCentredString(x, 2, bar.label)
            if bar.face == GANDALF:
                polygon(canvas, star(x, base + 7, 6, up=1), filled=True)
            elif bar.face == EYE:
                polygon(canvas, eye(x, base + 6, 8), filled=False)
                canvas.ellipse(x - 1, base + 2.5, x + 1, base + 9.5, fill=1)
            else:
                height = 22 * abs(bar.amount) / self.largest
                canvas.rect(x - 6, base, 12, max(height, 0.2), fill=int(bar.amount >= 0))
                if bar.amount:
                    canvas.drawCentredString(x, base + height + 2.5, signed(bar.amount))


class Ornament(Drawing):
    """A rule with a ring set in it."""

    def __init__(self, ink: Ink, width: float, inset: float = 0) -> None:
        super().__init__(ink, width, 16)
        self.inset = inset

    def paint(self, canvas: Canvas) -> None:
        middle = self.width / 2
        y = 9
        for side in (-1, 1):
            canvas.line(middle + side * 22, y, middle + side * (middle - self.inset), y)
            polygon(canvas, diamond(middle + side * 15, y, 2.4), filled=True)
        canvas.circle(middle, y, 3.4)
        canvas.setLineWidth(1.1)
        canvas.circle(middle, y, 5.4)


class RuledRemainder(Drawing):
    """Ruled lines to the foot of the page, unless that is further than `most`.

    It takes no room, so that it never starts another page.
    """

    _ZEROSIZE = True
    _FEWEST = 3

    def __init__(self, ink: Ink, title: str, most: float = UNBOUNDED) -> None:
        super().__init__(ink, 0, 0)
        self.title = title
        self._most = most
        self._room = (0.0, 0.0)

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._room = aW, aH if aH < self._most else 0
        return aW, 0

    def paint(self, canvas: Canvas) -> None:
        width, room = self._room
        step = PencilRoom.LINE_HEIGHT
        # With no title they go on from the lines above.
        top = -step if self.title else BETWEEN_BANDS + 3
        count = int((room + top) // step)
        if self.title and count >= self._FEWEST:
            canvas.setFont(CAPS, 11.5)
            canvas.drawString(0, -12, self.title)
            canvas.line(0, top, width, top)
        if count >= self._FEWEST or not self.title:
            canvas.setStrokeColor(self.ink.faint)
            canvas.lines([(0, top - line * step, width, top - line * step) for line in range(1, count + 1)])


def _leaf(canvas: Canvas, start: float, length: float) -> None:
    """It points along the x axis."""
    path = canvas.beginPath()
    path.moveTo(start, 0)
    path.curveTo(start + length * 0.3, 4.4, start + length * 0.6, 2.6, start + length, 0)
    path.curveTo(start + length * 0.6, -2.6, start + length * 0.3, -4.4, start, 0)
    canvas.drawPath(path, stroke=0, fill=1)


def draw_border(canvas: Canvas, ink: Ink, width: float, height: float) -> None:
    """A double rule round the page, which grows at each corner from a ring and two leaves."""
    edge = 22
    for x, across in ((edge, 1), (width - edge, -1)):
        for y, up in ((edge, 1), (height - edge, -1)):
            # Each corner is drawn twice, the second time with its axes swapped.
            for axes, reach in (((across, 0, 0, up), width / 2), ((0, up, across, 0), height / 2)):
                canvas.saveState()
                canvas.transform(*axes, x, y)
                canvas.setStrokeColor(ink.accent)
                canvas.setFillColor(ink.accent)
                _leaf(canvas, 7, 17)
                canvas.circle(27, 0, 1.2, stroke=0, fill=1)
                for offset, thickness in ((-1.1, 0.8), (1.1, 0.3)):
                    canvas.setLineWidth(thickness)
                    canvas.line(31, offset, reach - edge, offset)
                canvas.circle(0, 0, 3.2)
                canvas.setStrokeColor(ink.gold if ink.is_tinted else ink.strong)
                canvas.setLineWidth(1.3)
                canvas.circle(0, 0, 5.4)
                canvas.restoreState()
