"""Running prose under headings, as the annals have it."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import CondPageBreak, Flowable, Paragraph, Spacer

from tor_desktop.pdf.book import INDENT, styled
from tor_desktop.pdf.cells import flowables, prose_runs
from tor_desktop.pdf.drawings import Ornament, height_of
from tor_desktop.pdf.ink import BODY, CAPS, ITALIC, SERIF, Ink
from tor_desktop.sheet import cells
from tor_desktop.sheet.composed import Narrative
from tor_desktop.sheet.pages import Card

_SIZE = 11.5
_LEADING = 15
_FIRST_LINE_INDENT = 16
# No line is left alone on either page, so a paragraph of three lines cannot be split.
_ROOM_TO_BEGIN_PROSE = 3 * _LEADING


class _Level(IntEnum):
    YEAR = 1
    ADVENTURE = 2
    SESSION = 3
    PROSE = 4


class _Block(NamedTuple):
    level: _Level
    flowables: list[Flowable]


def _prose(ink: Ink, paragraph: cells.Paragraph, *, follows_prose: bool) -> Paragraph:
    style = ParagraphStyle(
        "",
        fontName=BODY,
        fontSize=_SIZE,
        leading=_LEADING,
        alignment=TA_JUSTIFY,
        allowWidows=0,
        leftIndent=INDENT,
        rightIndent=INDENT,
        firstLineIndent=_FIRST_LINE_INDENT if follows_prose else 0,
    )
    return Paragraph("".join(ink.markup(text, look, _SIZE) for text, look in prose_runs(paragraph)), style)


def _blocks(ink: Ink, card: Card, width: float) -> Iterator[_Block]:
    title = styled(ink, card.title, CAPS, 19, "accent", alignment=TA_CENTER, spaceAfter=4)
    yield _Block(_Level.YEAR, [Spacer(0, 12), Ornament(ink, width, inset=width / 3), title])
    spacing = {"spaceBefore": 9, "spaceAfter": 2}
    follows_prose = False
    for cell in (cell for row in card.rows for cell in row):
        match cell:
            case cells.Paragraph():
                yield _Block(_Level.PROSE, [_prose(ink, cell, follows_prose=follows_prose)])
            case cells.Text(style="big"):
                yield _Block(_Level.ADVENTURE, [styled(ink, cell.text, SERIF, 15, "strong", **spacing)])
            case cells.Text():
                yield _Block(_Level.SESSION, [styled(ink, cell.text, CAPS, _SIZE, "accent", **spacing)])
            case _:
                yield _Block(_Level.PROSE, flowables(ink, cell, width))
        follows_prose = isinstance(cell, cells.Paragraph)


def _room_for(blocks: Sequence[_Block], place: int, width: float) -> float:
    """What the heading at that place needs: room for itself, the lesser headings under it, and their first words."""
    block = blocks[place]
    if block.level is _Level.PROSE:
        return _ROOM_TO_BEGIN_PROSE
    room = height_of(block.flowables, width)
    heads_the_next = place + 1 < len(blocks) and blocks[place + 1].level > block.level
    return room + (_room_for(blocks, place + 1, width) if heads_the_next else 0)


def _title(ink: Ink, paper: Narrative) -> list[Flowable]:
    return [
        styled(ink, paper.title, SERIF, 30, "strong", alignment=TA_CENTER),
        styled(ink, paper.subtitle, ITALIC, 13, "soft", alignment=TA_CENTER),
    ]


def _all_blocks(ink: Ink, paper: Narrative, width: float) -> Iterator[_Block]:
    cards = (card for leaf in paper.leaves for band in leaf for card in band)
    return (block for card in cards for block in _blocks(ink, card, width))


def room_to_begin_narrative(ink: Ink, paper: Narrative, width: float) -> float:
    """What its title needs, to stand on one page with its first words."""
    opening = list(islice(_all_blocks(ink, paper, width), len(_Level)))
    return height_of(_title(ink, paper), width) + _room_for(opening, 0, width)


def narrative(ink: Ink, paper: Narrative, width: float) -> Iterator[Flowable]:
    """Its pages. A heading goes overleaf unless what it heads can begin under it."""
    yield from _title(ink, paper)
    blocks = list(_all_blocks(ink, paper, width))
    for place, block in enumerate(blocks):
        if block.level is not _Level.PROSE:
            yield CondPageBreak(_room_for(blocks, place, width))
        yield from block.flowables
    yield Spacer(0, 14)
