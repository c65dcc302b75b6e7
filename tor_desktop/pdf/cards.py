"""Cards side by side. A band too long for its page runs on to the next; nothing is clipped."""

from collections.abc import Sequence
from typing import Any

from reportlab.platypus import Flowable, Table

from tor_desktop.pdf.cells import TABLE_ALIGNMENTS, UNPADDED, flowables, natural_width
from tor_desktop.pdf.drawings import BETWEEN_BANDS, UNBOUNDED
from tor_desktop.pdf.ink import Ink
from tor_desktop.sheet.cells import Across, Text
from tor_desktop.sheet.pages import Band, Card, Column

_GUTTER = 15
_COLUMN_GAP = 8
# A band shorter than this moves to the next page whole.
_KEPT_TOGETHER = 220
_LEAST_TO_START = 70
# A title, the heads of the columns and about three rows.
_LEAST_TO_END = 75


def _gaps(columns: Sequence[Column]) -> list[float]:
    """Each column keeps its gap on the side that it leans away from. Two that would meet share one."""
    return [
        0 if column.align == "right" and place and columns[place - 1].align != "right" else _COLUMN_GAP
        for place, column in enumerate(columns)
    ]


def _column_widths(ink: Ink, card: Card, width: float) -> list[float]:
    columns = card.all_columns()
    natural = []
    for place, (column, gap) in enumerate(zip(columns, _gaps(columns), strict=True)):
        cells = (row[place] for row in card.rows if len(row) > max(1, place) and not column.weight)
        natural.append(
            max((ink.width(column.title, "column") + 1, *(natural_width(ink, cell) for cell in cells))) + gap
        )
    fixed = sum(each for each, column in zip(natural, columns, strict=True) if not column.weight)
    squeeze = min(1, 0.62 * width / fixed) if fixed else 1
    weights = sum(column.weight for column in columns)
    spare = width - fixed * squeeze
    return [
        spare * column.weight / weights if column.weight else each * squeeze
        for each, column in zip(natural, columns, strict=True)
    ]


def _title(ink: Ink, card: Card, width: float) -> Table:
    aside = Across(card.aside)
    right = min(natural_width(ink, aside) + 2, width * 0.6)
    title = Across((Text(card.title, "heading"), *([card.lead] if card.lead else [])))
    row = [flowables(ink, title, width - right), flowables(ink, aside, right, "right")]
    return Table([row], colWidths=[width - right, right], style=[*UNPADDED, ("VALIGN", (0, 0), (-1, -1), "BOTTOM")])


def card_table(ink: Ink, card: Card, width: float) -> Table:
    columns = card.all_columns()
    widths = _column_widths(ink, card, width)
    style: list[Any] = [*UNPADDED, ("VALIGN", (0, 0), (-1, -1), "TOP"), ("TOPPADDING", (0, 1), (-1, -1), 1.6)]
    style += [
        ("BOTTOMPADDING", (0, 0), (-1, -1), 1.2),
        *([("LINEBELOW", (0, 0), (-1, 0), 0.6, ink.accent)] if card.title else []),
    ]
    data: list[list[Any]] = [[_title(ink, card, width)]]
    heads = card.heads()
    gaps = _gaps(columns)
    for row in (*heads, *card.rows):
        if len(row) == 1:
            cells = [flowables(ink, row[0], width)]
        else:
            cells = [
                flowables(ink, cell, w - gap, c.align)
                for cell, c, w, gap in zip(row, columns, widths, gaps, strict=False)
            ]
        if any(cells):
            data.append(cells)
    for place, column in enumerate(columns):
        style.append(("ALIGN", (place, 0), (place, -1), TABLE_ALIGNMENTS[column.align]))
        side = "LEFTPADDING" if column.align == "right" else "RIGHTPADDING"
        style += [
            (side, (place, line), (place, line), gaps[place]) for line, cells in enumerate(data) if len(cells) > 1
        ]
    if len(columns) > 1:
        style += [("SPAN", (0, line), (-1, line)) for line, cells in enumerate(data) if len(cells) == 1]
    if card.ruled and len(data) > 2:
        style.append(("LINEBELOW", (0, 1), (-1, -2), 0.3, ink.faint))
    data = [cells + [[]] * (len(columns) - len(cells)) for cells in data]
    return Table(data, colWidths=widths, style=style, repeatRows=1 + len(heads), splitInRow=1)


class BandOfCards(Flowable):
    """Each of `places` is a card's left edge, its width and its table."""

    def __init__(self, places: list[tuple[float, float, Flowable]]) -> None:
        super().__init__()
        self.places = places
        self._heights = [table.wrap(width, UNBOUNDED)[1] for _, width, table in places]
        self.width = max((left + width for left, width, _ in places), default=0)
        self.height = max(self._heights, default=0)

    def getSpaceAfter(self) -> float:
        return BETWEEN_BANDS

    @property
    def room_to_begin(self) -> float:
        return self.height if self.height < _KEPT_TOGETHER else _LEAST_TO_START + _LEAST_TO_END

    def split(self, aW: float, aH: float) -> list[Flowable]:
        """A last row, such as a balance, takes a few others overleaf with it."""
        parts = self._cut(aH)
        if len(parts) > 1 and parts[1].height < _LEAST_TO_END:
            parts = self._cut(aH - _LEAST_TO_END / 2) or parts
        return [*parts]

    def _cut(self, aH: float) -> list["BandOfCards"]:
        if self.height < _KEPT_TOGETHER or aH < _LEAST_TO_START:
            return []
        here = []
        later = []
        for (left, width, table), height in zip(self.places, self._heights, strict=True):
            if not (parts := [table] if height <= aH else table.split(width, aH)):
                return []
            here.append((left, width, parts[0]))
            later += [(left, width, part) for part in parts[1:]]
        return [BandOfCards(places) for places in (here, later) if places]

    def draw(self) -> None:
        for (left, _, table), height in zip(self.places, self._heights, strict=True):
            table.drawOn(self.canv, left, self.height - height)


def band_of(ink: Ink, band: Band, width: float) -> BandOfCards:
    unit = (width + _GUTTER) / sum(card.span for card in band)
    places: list[tuple[float, float, Flowable]] = []
    left = 0.0
    for card in band:
        own = card.span * unit - _GUTTER
        if card.title or card.rows:
            places.append((left, own, card_table(ink, card, own)))
        left += card.span * unit
    return BandOfCards(places)
