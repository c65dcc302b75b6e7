"""Cells as flowables. Whatever is only a control in the window is left out."""

from typing import Literal, assert_never

from reportlab.platypus import Flowable, Table

from tor_desktop.pdf.drawings import UNBOUNDED, PencilRoom, PipRow, Star, TickBox, YearBars
from tor_desktop.pdf.graphs import GraphDrawing
from tor_desktop.pdf.ink import Ink
from tor_desktop.pdf.maps import MapDrawing
from tor_desktop.rules.dice import face_name
from tor_desktop.sheet.cells import (
    Across,
    Align,
    Blank,
    Cell,
    Chart,
    Chip,
    Die,
    ForTheWindow,
    Graph,
    Input,
    Map,
    Paragraph,
    Pips,
    Stack,
    Text,
    Words,
    Wrap,
)

UNPADDED = [(side, (0, 0), (-1, -1), 0) for side in ("LEFTPADDING", "RIGHTPADDING", "TOPPADDING", "BOTTOMPADDING")]
_GAP = 4
SMALLEST_SCALE = 0.66
TABLE_ALIGNMENTS: dict[Align, Literal["LEFT", "CENTER", "RIGHT"]] = {
    "left": "LEFT",
    "centre": "CENTER",
    "right": "RIGHT",
}

Piece = Text | Flowable


class Shrunk(Flowable):
    """With `level` it keeps its full height, so that rows stay level with those of the next card."""

    def __init__(self, inner: Flowable, scale: float, *, level: bool = False) -> None:
        super().__init__()
        self.inner = inner
        self.scale = scale
        width, height = inner.wrap(UNBOUNDED, UNBOUNDED)
        self.width = width * scale
        self.height = height if level else height * scale
        self._lift = (self.height - height * scale) / 3

    def getSpaceAfter(self) -> float:
        return self.inner.getSpaceAfter() * self.scale

    def draw(self) -> None:
        self.canv.translate(0, self._lift)
        self.canv.scale(self.scale, self.scale)
        self.inner.drawOn(self.canv, 0, 0)


def _pieces(ink: Ink, cell: Cell | None) -> list[Piece]:
    """What a cell puts side by side."""
    if isinstance(cell, ForTheWindow):
        return []
    match cell:
        case Text() if cell.text:
            return [cell, *([Star(ink)] if cell.mark == "star" else [])]
        case Input() if cell.field.kind == "rank":
            return [PipRow(ink, cell.field.value)]
        case Input() if cell.field.kind == "star":
            return [Star(ink)] if cell.field.value else []
        case Input():
            return [Text(str(cell.field.value), "big" if cell.style == "big" else "strong")]
        case Pips():
            return [PipRow(ink, cell.rank, cell.most)]
        case Chip():
            return [TickBox(ink, ticked=cell.on), Text(f"{cell.text}\u00a0\u00a0")]
        case Blank():
            return [PencilRoom(ink, 0, 0)]
        case Die():
            return [Text(face_name(cell.face), "strong")]
        case Across() | Stack() | Wrap():
            return [piece for inner in cell.cells for piece in _pieces(ink, inner)]
        # These take whole lines.
        case Paragraph() | Chart() | Graph() | Map():
            return []
        case None | Text():
            return []
        case _:
            assert_never(cell)


def _width(ink: Ink, piece: Piece) -> float:
    return ink.width(piece.text, piece.style) + 0.5 if isinstance(piece, Text) else piece.width


def natural_width(ink: Ink, cell: Cell | None) -> float:
    if isinstance(cell, Stack):
        return max(natural_width(ink, inner) for inner in cell.cells)
    return max(0, sum(_width(ink, piece) + _GAP for piece in _pieces(ink, cell)) - _GAP)


def _style_of(words: Words, paragraph: Paragraph) -> str:
    if words.is_strong:
        return "bold prose"
    return "italic" if words.is_emphatic != paragraph.own_words else "prose"


def prose_runs(paragraph: Paragraph) -> list[tuple[str, str]]:
    return [(each.text, _style_of(each, paragraph)) for each in paragraph.words]


def flowables(ink: Ink, cell: Cell | None, width: float, align: Align = "left") -> list[Flowable]:
    match cell:
        case Stack():
            return [each for inner in cell.cells for each in flowables(ink, inner, width, align)]
        case Blank() if cell.lines:
            return [PencilRoom(ink, width, cell.lines)]
        case Paragraph():
            return [ink.paragraph(prose_runs(cell), between="")]
        case Graph():
            return [GraphDrawing(ink, width, cell)]
        case Map():
            return [MapDrawing(ink, width, cell)]
        case Chart():
            count = max(1, int(width // YearBars.SLOT))
            largest = max(4, *(abs(bar.amount) for bar in cell.bars))
            return [YearBars(ink, width, cell.bars[at : at + count], largest) for at in range(0, len(cell.bars), count)]
    return _in_one_line(ink, cell, width, align)


def _in_one_line(ink: Ink, cell: Cell | None, width: float, align: Align) -> list[Flowable]:
    pieces = _pieces(ink, cell)
    texts = [piece for piece in pieces if isinstance(piece, Text)]
    if len(texts) == len(pieces):
        return [ink.paragraph([(text.text, text.style) for text in texts], align)] if texts else []
    # What is a little too wide shrinks. Beyond that, text gives way to drawings, and wraps.
    wanted = sum(_width(ink, text) for text in texts)
    natural = natural_width(ink, cell)
    shrinks = natural * SMALLEST_SCALE <= width < natural
    squeeze = min(1, 1 - (natural - width) / wanted) if texts and not shrinks else 1
    widths = [_width(ink, piece) * (squeeze if isinstance(piece, Text) else 1) + _GAP for piece in pieces]
    widths[-1] -= _GAP
    row = [ink.paragraph([(piece.text, piece.style)]) if isinstance(piece, Text) else piece for piece in pieces]
    table = Table([row], colWidths=widths, style=[*UNPADDED, ("VALIGN", (0, 0), (-1, -1), "TOP")])
    table.hAlign = TABLE_ALIGNMENTS[align]
    return [Shrunk(table, width / natural, level=True) if shrinks else table]
