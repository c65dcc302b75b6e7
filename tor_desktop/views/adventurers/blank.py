"""A sheet to fill in by hand, made from that of a hero with nothing on it."""

import re

from msgspec.structs import replace

from tor_desktop.sheet.cells import Across, Blank, Card, Cell, Chip, Input, Paper, Stack, Text
from tor_desktop.sheet.text import cell_text
from tor_desktop.views.adventurers.paper import SUMS

_FEWEST_ROWS = 5
_LINES_FOR_NOTES = 16
_GAP = "____"
# With each one's share of the width.
_PARTICULARS = {"Name": 7, "Culture": 6, "Calling": 5, "Age": 2, "Living": 4}


def _cell(cell: Cell) -> Cell:
    match cell:
        case Text():
            # A figure that stands alone has a box beside it, or the whole width of its place.
            return replace(
                cell,
                text=_GAP if cell.is_figure else re.sub(r"[-+−]?\d+", _GAP, cell.text),
                style="muted" if cell.style in ("big", "strong") else cell.style,
            )
        case Input() if cell.field.kind == "number":
            return Text(_GAP, "muted")
        case Chip():
            return replace(cell, on=False)
        case Across() | Stack():
            return replace(cell, cells=tuple(map(_cell, cell.cells)))
    return cell


def _card(card: Card) -> Card:
    """Remarks go, and a card that is short of rows gets ruled lines."""
    labelled = (row for row in card.rows if len(row) == 1 or cell_text(row[0]))
    rows = [row for row in labelled if not (len(row) == 1 and isinstance(row[0], Text | Blank))]
    rows = [
        (row[0], None, row[2]) if isinstance(row[-1], Blank) else tuple(cell and _cell(cell) for cell in row)
        for row in rows
    ]
    is_full = len(rows) >= _FEWEST_ROWS - 1 or any(isinstance(row[-1], Blank) for row in rows)
    lines = [] if is_full else [(Blank(_FEWEST_ROWS - len(rows)),)]
    return replace(card, rows=(*rows, *lines), aside=tuple(map(_cell, card.aside)), lead=card.lead and _cell(card.lead))


def blanked(paper: Paper, *more: str) -> Paper:
    """`more` are the titles of further cards for the second leaf."""
    first, second = paper.leaves
    kept = [card for band in second[:-1] for card in band if card.title and card.key != SUMS]
    cards = [*kept, *(Card(title) for title in more)]
    story = [cards[start : start + 2] for start in range(0, len(cards), 2)]
    who = tuple(Card(title, ((Blank(1),),), span=span) for title, span in _PARTICULARS.items())
    notes = (Card("Notes", ((Blank(_LINES_FOR_NOTES),),)),)
    front = tuple(tuple(map(_card, band)) for band in first)
    back = tuple(tuple(map(_card, band)) for band in story)
    return Paper("Hero sheet", "", ((who, *front), (*back, notes)), fitted=True)
