"""What makes papers a book: its cover and its contents."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from tor_desktop.pdf.drawings import Drawing, Ornament
from tor_desktop.pdf.emblems import likeness
from tor_desktop.pdf.ink import BODY, CAPS, ITALIC, PROSE, SERIF, Ink, load_font
from tor_desktop.pdf.lettering import Lettering, Run, fitted
from tor_desktop.rules.words import shortened
from tor_desktop.sheet.composed import Cover

_MOST_SHIELDS = 12
_SHIELDS_ACROSS = 6
# Prose keeps to a measure that the eye can follow.
INDENT = 44


class CoverPage(Drawing):
    def __init__(self, ink: Ink, cover: Cover, width: float, height: float) -> None:
        super().__init__(ink, width, height)
        self._cover = cover

    def _paint_shields(self, canvas: Canvas, top: float) -> None:
        shields = self._cover.shields[:_MOST_SHIELDS]
        step = (self.width - 20) / _SHIELDS_ACROSS
        for start in range(0, len(shields), _SHIELDS_ACROSS):
            row = shields[start : start + _SHIELDS_ACROSS]
            for place, (name, emblem) in enumerate(row):
                x = self.width / 2 + (place - (len(row) - 1) / 2) * step
                picture = likeness(self.ink, emblem, name, 66)
                width, height = picture.wrap(step, step)
                picture.drawOn(canvas, x - width / 2, top - 33 - height / 2)
                label = fitted(self.ink, Run(shortened(name, 30), CAPS, 11), step - 6, 7.5)
                label.draw(canvas, x, top - 80, "centre")
            top -= 118

    def paint(self, canvas: Canvas) -> None:
        ink = self.ink
        middle = self.width / 2
        centre = self.height * 0.66
        canvas.setFillColor(ink.accent)
        canvas.setStrokeColor(ink.strong)
        canvas.setLineWidth(2.4)
        canvas.circle(middle, centre, 196, fill=int(ink.is_tinted))
        canvas.setStrokeColor(ink.gold)
        canvas.setLineWidth(0.8)
        for radius in (188, 170):
            canvas.circle(middle, centre, radius)
        # A chain of small rings runs between the two.
        canvas.saveState()
        canvas.translate(middle, centre)
        for _ in range(96):
            canvas.circle(179, 0, 7.4)
            canvas.rotate(360 / 96)
        canvas.restoreState()
        size = 40 if len(self._cover.title) <= 32 else 22
        title = Lettering(ink, [Run(self._cover.title, SERIF, size, "on_accent")], 270)
        top = centre + title.height / 2
        Lettering(ink, [Run("The book of", CAPS, 15, "on_accent")]).draw(canvas, middle, top + 12, "centre")
        title.draw(canvas, middle, top - size * 0.85, "centre")
        subtitle = Lettering(ink, [Run(self._cover.subtitle, ITALIC, 15, "on_accent")], 220)
        subtitle.draw(canvas, middle, top - title.height - 22, "centre")
        has_two_rows = len(self._cover.shields) > _SHIELDS_ACROSS
        self._paint_shields(canvas, centre - (222 if has_two_rows else 262))
        Lettering(ink, [Run(self._cover.edition, CAPS, 13, "accent")]).draw(canvas, middle, 2, "centre")


def bookmark(number: int) -> str:
    """The name of the bookmark for the paper at that place in the document."""
    return f"paper-{number}"


class _ContentsLine(Drawing):
    """One line of the contents. Its page is not known yet, so `number_contents` fills that in at the end."""

    def __init__(self, ink: Ink, title: str, number: int, width: float) -> None:
        self._title = Lettering(ink, [Run(title, PROSE, 11.5)], width - 2 * INDENT - 60)
        self._number = number
        super().__init__(ink, width, self._title.height + 3)

    def paint(self, canvas: Canvas) -> None:
        right = self.width - INDENT
        self._title.draw(canvas, INDENT + 14, self.height - 12)
        canvas.setStrokeColor(self.ink.line)
        canvas.setDash(0.6, 3)
        canvas.line(INDENT + 19 + self._title.width, self.height - 12, right - 22, self.height - 12)
        canvas.linkRect("", bookmark(self._number), (INDENT, 0, right, self.height), relative=1, thickness=0)
        canvas.translate(right, self.height - 12)
        canvas.doForm(bookmark(self._number))


def number_contents(canvas: Canvas, ink: Ink, pages: Mapping[int, int]) -> None:
    """Fills in the page numbers of the contents. `pages` are where the papers begin, by their places."""
    for number, page in pages.items():
        canvas.beginForm(bookmark(number), -40, -5, 1, 15)
        canvas.setFont(BODY, 11.5)
        canvas.setFillColor(ink.strong)
        canvas.drawRightString(0, 0, str(page))
        canvas.endForm()


def styled(ink: Ink, text: str, font: str, size: float, tone: str, **style: Any) -> Paragraph:
    """A heading of the book. `tone` is the name of one of the ink's colours."""
    load_font(font)
    look = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.25, textColor=getattr(ink, tone))
    return Paragraph(ink.escaped(text), look.clone("", leftIndent=INDENT, rightIndent=INDENT, **style))


def contents(ink: Ink, cover: Cover, titles: Sequence[str], width: float) -> Iterator[Flowable]:
    """`titles` are those of the papers that follow the cover."""
    yield styled(ink, "Contents", SERIF, 27, "strong", alignment=TA_CENTER)
    yield Ornament(ink, width)
    numbered = enumerate(titles, 1)
    for chapter, count in cover.chapters:
        yield styled(ink, chapter, CAPS, 13, "accent", spaceBefore=10, spaceAfter=2, keepWithNext=True)
        yield from (_ContentsLine(ink, title, number, width) for number, title in islice(numbered, count))
