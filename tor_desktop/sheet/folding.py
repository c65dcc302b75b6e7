"""A table that is too wide for the window, with each row on several lines."""

from msgspec.structs import replace

from tor_desktop.sheet.cells import Cell, Stack, Wrap
from tor_desktop.sheet.pages import Card, Column, Row

# Cells that all have titles line up, from row to row.
_COLUMN_WIDTH = 150


def _captioned(column: Column, cell: Cell) -> Cell:
    return Stack((column.head(), cell)) if column.title else cell


def _folded_row(row: Row, columns: tuple[Column, ...]) -> Row:
    if len(row) == 1:
        return row
    first, *rest = row
    others = tuple(_captioned(column, cell) for column, cell in zip(columns[1:], rest, strict=False) if cell)
    least = _COLUMN_WIDTH if all(column.title for column in columns[1:]) else 0
    return (Stack((*filter(None, [first]), Wrap(others, least, is_a_table=True))),)


def folded(card: Card) -> Card:
    """The first cell of each row stands above the others, which carry their columns' titles."""
    columns = card.all_columns()
    rows = tuple(_folded_row(row, columns) for row in card.rows)
    return replace(card, rows=rows, columns=(Column(weight=1),), ruled=True)
