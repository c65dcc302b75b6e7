"""Cutting a long card into several, since reportlab measures all that is left of a table again for each page."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.pages import Band, Card, Row
from tor_desktop.sheet.text import cell_text

# About two pages.
_MOST_LETTERS = 9_000
_MOST_ROWS = 90
_PIECE = re.compile(rf"(?s).{{1,{_MOST_LETTERS}}}(?:\s|\Z)|.{{{_MOST_LETTERS}}}")


def _short_rows(row: Row) -> Iterator[Row]:
    """A long text, which is always the last cell of its row, goes on in further rows."""
    *first, last = row
    if not (isinstance(last, Text) and len(last.text) > _MOST_LETTERS):
        yield row
        return
    for piece in _PIECE.findall(last.text):
        yield (*first, replace(last, text=piece))
        first = [None] * len(first)


def _runs_of_rows(card: Card) -> Iterator[tuple[Row, ...]]:
    run: list[Row] = []
    letters = 0
    for row in chain.from_iterable(map(_short_rows, card.rows)):
        if letters >= _MOST_LETTERS or len(run) >= _MOST_ROWS:
            yield tuple(run)
            run = []
            letters = 0
        run.append(row)
        letters += sum(len(cell_text(cell)) for cell in row)
    yield tuple(run)


def short_bands(band: Band) -> list[Band]:
    """Only a card that has its band to itself can be without bounds."""
    if len(band) != 1:
        return [band]
    card = replace(band[0], columns=band[0].all_columns())
    first, *rest = _runs_of_rows(card)
    continued = replace(card, title=card.title and f"{card.title}, continued", aside=(), lead=None)
    return [(replace(card, rows=first),), *((replace(continued, rows=rows),) for rows in rest)]
