"""Cards to cut out, nine to a page. What is left of the last page is blank cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from reportlab.platypus import Flowable

from tor_desktop.pdf.emblems import draw_icon
from tor_desktop.pdf.ink import CAPS, ITALIC, SERIF, Ink
from tor_desktop.pdf.lettering import Lettering, Run, fitted
from tor_desktop.pdf.lines import laid
from tor_desktop.pdf.panels import draw_lines
from tor_desktop.pdf.pen import ROW, Laid, Pen
from tor_desktop.sheet.composed import Line, Prose, TableCard

_ACROSS = 3
_EDGE = 5
_PADDING = 14
_ICON = 52
_FOOT = 24
# Few words are set large, and many small.
_SCALES = (1.15, 1, 0.88, 0.76)
_FEWEST_HALVED = 8
_BLANK = TableCard("", "", "", ())


class _Face(NamedTuple):
    card: TableCard
    title: Lettering
    lines: Sequence[Laid]
    scale: float


def _head_height(title: Lettering) -> float:
    return _ICON + max(title.height, 18) + 20


def _pieces(ink: Ink, line: Line, width: float, room: float) -> list[Laid]:
    """A line as it is laid. Words that are too many for one card are halved until they fit."""
    whole = laid(ink, line, width)
    if whole.height <= room or not isinstance(line, Prose) or len(line.text) < _FEWEST_HALVED:
        return [whole]
    middle = len(line.text) // 2
    cut = line.text.rfind(" ", middle // 2, middle) + 1 or middle
    halves = replace(line, text=line.text[:cut]), Prose("", line.text[cut:])
    return [piece for half in halves for piece in _pieces(ink, half, width, room)]


def _faces(ink: Ink, card: TableCard, width: float, height: float) -> Iterator[_Face]:
    """A card as it is set. What one face cannot hold goes on to another."""
    inner = width - 2 * _PADDING
    title = fitted(ink, Run(card.title, SERIF, 15), inner, 8 if len(card.title) > 40 else 12)
    room = height - _head_height(title) - _FOOT
    for scale in _SCALES:
        lines = [piece for line in card.lines for piece in _pieces(ink, line, inner / scale, room / scale)]
        if sum(each.height for each in lines) * scale <= room:
            break
    face: list[Laid] = []
    for line in lines:
        if face and (sum(each.height for each in face) + line.height) * scale > room:
            yield _Face(card, title, face, scale)
            face = []
        face.append(line)
    yield _Face(card, title, face, scale)


class _PageOfCards(Flowable):
    def __init__(self, ink: Ink, faces: Sequence[_Face], width: float, height: float) -> None:
        super().__init__()
        self.ink = ink
        self._faces = faces
        self.width = width
        self.height = height

    def _draw_face(self, pen: Pen, face: _Face, width: float, height: float) -> None:
        ink = self.ink
        canvas = pen.canvas
        card = face.card
        canvas.setFillColor(ink.card)
        pen.stroke(ink.accent, 1)
        canvas.roundRect(_EDGE, _EDGE - height, width - 2 * _EDGE, height - 2 * _EDGE, 8, fill=int(ink.is_tinted))
        canvas.setFillColor(ink.accent if card.icon else ink.card)
        canvas.circle(width / 2, -31, 17, fill=int(ink.is_tinted))
        for side in (-1, 1):
            canvas.line(width / 2 + side * 22, -31, width / 2 + side * (width / 2 - _PADDING), -31)
        if card.icon:
            canvas.setFillColor(ink.on_accent)
            draw_icon(canvas, card.icon, width / 2, -31, 22)
        face.title.draw(canvas, width / 2, -_ICON - 13, "centre")
        top = -_head_height(face.title)
        room = width - 2 * _PADDING
        fitted(ink, Run(card.kind, CAPS, 9, "accent"), room, 4).draw(canvas, width / 2, top + 9, "centre")
        fitted(ink, Run(card.owner, ITALIC, 9.5, "soft"), room, 4).draw(canvas, width / 2, 13 - height, "centre")
        y = top - sum(each.height for each in face.lines) * face.scale - ROW
        while y > _FOOT - height:
            pen.rule(_PADDING, width - _PADDING, y)
            y -= ROW
        canvas.translate(_PADDING, top)
        canvas.scale(face.scale, face.scale)
        draw_lines(pen, face.lines, 0, 0)

    def draw(self) -> None:
        pen = Pen(self.canv, self.ink)
        width = self.width / _ACROSS
        height = self.height / _ACROSS
        for place, face in enumerate(self._faces):
            self.canv.saveState()
            self.canv.translate(place % _ACROSS * width, self.height - place // _ACROSS * height)
            self._draw_face(pen, face, width, height)
            self.canv.restoreState()
        self.canv.setDash(2, 3)
        for cut in range(1, _ACROSS):
            pen.rule(0, self.width, cut * height)
            self.canv.line(cut * width, 0, cut * width, self.height)


def pages_of_cards(ink: Ink, cards: Sequence[TableCard], width: float, height: float) -> list[Flowable]:
    size = width / _ACROSS, height / _ACROSS
    on_a_page = _ACROSS * _ACROSS
    faces = [face for card in cards or [_BLANK] for face in _faces(ink, card, *size)]
    faces += [*_faces(ink, _BLANK, *size)] * (-len(faces) % on_a_page)
    return [_PageOfCards(ink, faces[at : at + on_a_page], width, height) for at in range(0, len(faces), on_a_page)]
