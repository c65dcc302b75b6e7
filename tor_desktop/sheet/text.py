"""A sheet or report as plain text, for the terminal."""

from typing import assert_never

from tor_desktop.rules.dice import face_name
from tor_desktop.sheet.cells import (
    Across,
    Badge,
    Blank,
    Board,
    Button,
    Cell,
    Chart,
    Chip,
    Die,
    Divider,
    Emblem,
    Gleams,
    Graph,
    Icon,
    Input,
    Map,
    Meter,
    Paragraph,
    Pips,
    Spark,
    Stack,
    Text,
    Tile,
    Tray,
    Wrap,
)
from tor_desktop.sheet.pages import Card, Paper
from tor_desktop.sheet.tracks import Road, Track


def cell_text(cell: Cell | None) -> str:
    match cell:
        case Paragraph():
            return cell.text
        case Text():
            return cell.text + (" ★" if cell.mark == "star" else "")
        case Input() if cell.field.kind == "star":
            return "★" if cell.field.value else ""
        case Input():
            return "" if cell.field.value is None else str(cell.field.value)
        case Pips():
            return str(cell.rank)
        case Chip():
            return cell.text if cell.on else ""
        case Die():
            return face_name(cell.face)
        case Chart():
            return "; ".join(f"{bar.label} {bar.story}" for bar in cell.bars)
        case Graph() | Spark() | Road() | Track():
            return cell.told
        case Tile():
            return cell_text(Stack((*cell.cells, *cell.foot)))
        case Across() | Stack() | Wrap():
            return (" " if isinstance(cell, Across) else " | ").join(filter(None, map(cell_text, cell.cells)))
        # These have no words.
        case (
            None
            | Button()
            | Meter()
            | Tray()
            | Gleams()
            | Blank()
            | Icon()
            | Badge()
            | Emblem()
            | Divider()
            | Map()
            | Board()
        ):
            return ""
        case _:
            assert_never(cell)


def card_heading(card: Card) -> str:
    return " ".join(filter(None, (card.title, cell_text(card.lead), *map(cell_text, card.aside))))


def _card_lines(card: Card) -> list[str]:
    columns = card.all_columns()
    rows = [[cell_text(cell) for cell in row] for row in card.rows]
    rows = [row for row in rows if any(row)]
    head = card_heading(card)
    if not rows and head == card.title:
        return []
    if card.heads():
        rows.insert(0, [column.title for column in columns])
    tabled = [row for row in rows if len(row) > 1]
    widths = [max((len(row[place]) for row in tabled if place < len(row)), default=0) for place in range(len(columns))]
    return [head, *(("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows)]


def paper_text(paper: Paper) -> str:
    cards = (card for leaf in paper.leaves for band in leaf for card in band)
    return "\n".join((paper.title, paper.subtitle, *(line for card in cards for line in _card_lines(card))))
