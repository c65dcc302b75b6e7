"""A table that is too wide for the window, with each row on several lines."""

from msgspec.structs import replace

from tor_desktop.sheet.cells import Card, Cell, Column, Row, Stack, Text, Wrap


def _captioned(column: Column, cell: Cell) -> Cell:
    return Stack((Text(column.title, "column"), cell)) if column.title else cell


def _is_blank(cell: Cell | None) -> bool:
    return cell is None or (isinstance(cell, Text) and not cell.text)


def _folded_row(row: Row, columns: tuple[Column, ...]) -> Row:
    if len(row) == 1:
        return row
    first, *rest = row
    others = [
        _captioned(column, cell)
        for column, cell in zip(columns[1:], rest, strict=False)
        if cell and not _is_blank(cell)
    ]
    return (Stack((*filter(None, [first]), Wrap(tuple(others), is_a_table=True))),)


def folded(card: Card) -> Card:
    """The first cell of each row stands above the others, which carry their columns' titles."""
    columns = card.all_columns()
    rows = tuple(_folded_row(row, columns) for row in card.rows)
    return replace(card, rows=rows, columns=(Column(weight=1),), ruled=True)
