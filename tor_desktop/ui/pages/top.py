"""The top of a page, which is built and painted before the rest.

Heights are guessed from the cells alone, and guessed low, so that the top always fills the room that it is cut for.
All lengths are as at the usual size of text.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from tor_desktop.sheet.cells import Across, Cell, Divider, Meter, Stack, Tile, Wrap
from tor_desktop.sheet.pages import Band, Card, Row

_LINE = 21
_THIN_LINE = 9
_TILE_MARGINS = 10
_CARD_TITLE = 45


def _lines_of(wrap: Wrap, width: int) -> list[tuple[Cell, ...]]:
    """Cells that run on like words may all fit in one."""
    across = max(1, width // wrap.least if wrap.least else len(wrap.cells))
    across = min(across, wrap.most_across or across)
    return [wrap.cells[start : start + across] for start in range(0, len(wrap.cells), across)]


def _height_of(cell: Cell | None, width: int) -> int:
    match cell:
        case None:
            return 0
        case Divider() | Meter():
            return _THIN_LINE
        case Across():
            return _height_of_row(cell.cells, width)
        case Stack():
            return sum(_height_of(each, width) for each in cell.cells)
        case Tile():
            return _TILE_MARGINS + _height_of(Stack((*cell.cells, *cell.foot)), width)
        case Wrap():
            return sum(_height_of_row(line, width) for line in _lines_of(cell, width))
    return _LINE


def _height_of_row(row: Row, width: int) -> int:
    return max((_height_of(cell, width) for cell in row), default=0)


def _top_of_cell(cell: Cell | None, width: int, room: int) -> Cell | None:
    if not isinstance(cell, Wrap):
        return cell
    kept: list[Cell] = []
    for line in _lines_of(cell, width):
        if room <= 0:
            break
        kept += line
        room -= _height_of_row(line, width)
    return replace(cell, cells=tuple(kept))


def _top_of_card(card: Card, width: int, room: int) -> tuple[Card, int]:
    """With the room that is left under it."""
    kept: list[Row] = []
    room -= _CARD_TITLE if card.title else 0
    for row in card.rows:
        if room <= 0:
            break
        kept.append(tuple(_top_of_cell(cell, width, room) for cell in row))
        room -= _height_of_row(kept[-1], width)
    return replace(card, rows=tuple(kept)), room


def top_of(bands: Sequence[Band], width: int, room: int) -> list[Band]:
    """Enough of them to fill a `room` of that height."""
    kept: list[Band] = []
    for band in bands:
        if room <= 0:
            break
        tops = [_top_of_card(card, width, room) for card in band]
        kept.append(tuple(card for card, _ in tops))
        room = min((left for _, left in tops), default=room)
    return kept
