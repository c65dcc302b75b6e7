"""A card: a title, and a grid of cells."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tor_desktop.sheet.cells import Across, Card, Stack, Text
from tor_desktop.ui.theme import colour
from tor_desktop.ui.widgets.cells import CellView, Host, discard, refreshed
from tor_desktop.ui.widgets.painting import box, painter_for

_RULED_SPACING = 7
_COLUMN_SPACING = 12


def _frame(card: Card) -> tuple[bool, ...]:
    return bool(card.title), bool(card.rows), card.ruled


class CardView(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.card = Card("")
        # By row, column and the columns spanned.
        self._views: dict[tuple[int, int, int], CellView] = {}
        self._title = refreshed(None, Across(()), host)
        self._aside = refreshed(None, Across(()), host, "right")
        self._head = QWidget()
        head = QHBoxLayout(self._head)
        head.setContentsMargins(0, 0, 0, 4)
        head.addWidget(self._title.widget, 1)
        head.addWidget(self._aside.widget)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(_COLUMN_SPACING)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 6, 12, 7)
        column.setSpacing(0)
        column.addWidget(self._head)
        column.addLayout(self._grid)
        column.addStretch(1)
        self._head.hide()

    def show_card(self, card: Card) -> None:
        if card == self.card:
            return
        # Cells repaint themselves; this repaints all of them, so it is only for what the card draws.
        if card.ruled or _frame(card) != _frame(self.card):
            self.update()
        self.card = card
        self.setAccessibleName(card.title)
        self._head.setHidden(not card.title)
        self._title.show(Across((Text(card.title, "heading"), *([card.lead] if card.lead else []))))
        self._aside.show(Across(card.aside))
        self._grid.setVerticalSpacing(_RULED_SPACING if card.ruled else 2)
        self._grid.setContentsMargins(0, 4 if card.ruled else 2, 0, 0)
        self._fill_grid(card)

    def _fill_grid(self, card: Card) -> None:
        columns = card.all_columns()
        for place in range(max(len(columns), self._grid.columnCount())):
            self._grid.setColumnStretch(place, columns[place].weight if place < len(columns) else 0)
        heads = card.heads()
        wanted = {
            (line, place, len(columns) if len(row) == 1 else 1): cell
            for line, row in enumerate((*heads, *card.rows))
            for place, cell in enumerate(row)
            if cell is not None
        }
        for gone in self._views.keys() - wanted.keys():
            discard(self._views.pop(gone).widget)
        for (line, place, span), cell in wanted.items():
            old = self._views.get((line, place, span))
            view = refreshed(old, cell, self.host, columns[place].align if span == 1 else "left")
            if view is not old:
                self._views[line, place, span] = view
                self._grid.addWidget(view.widget, line, place, 1, span, view.placement())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.card.title or self.card.rows):
            return
        with painter_for(self) as painter:
            box(painter, QRectF(self.rect()), colour("card"), colour("line"), 5)
            if self.card.title:
                painter.fillRect(QRect(12, self._head.geometry().bottom() - 1, self.width() - 24, 1), colour("line"))
            if self.card.ruled:
                self._paint_rules(painter)

    def _paint_rules(self, painter: QPainter) -> None:
        """From where the widgets lie: the grid cannot tell its cells' places once text wraps."""
        reach = _RULED_SPACING // 2
        rows: dict[int, QRect] = {}
        for (line, _, _), view in self._views.items():
            rows[line] = rows.get(line, QRect()).united(view.widget.geometry())
        for (line, _, _), view in self._views.items():
            if isinstance(view.cell, Stack) and view.cell.attention:
                area = QRect(view.widget.x(), rows[line].top(), view.widget.width(), rows[line].height())
                painter.fillRect(
                    area.adjusted(-_COLUMN_SPACING // 2, -reach, _COLUMN_SPACING // 2 - 1, reach), colour("attention")
                )
        for line in rows.keys() - {0}:
            painter.fillRect(QRect(12, rows[line].top() - reach - 1, self.width() - 24, 1), colour("line"))
