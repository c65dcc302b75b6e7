"""A card: a title, and a grid of cells."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tor_desktop.sheet.cells import Across, Badge, Stack, Text
from tor_desktop.sheet.folding import folded
from tor_desktop.sheet.pages import Card
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.cell_view import CellView, Host, discard
from tor_desktop.ui.widgets.cells import refreshed
from tor_desktop.ui.widgets.painting import box, painter_for

_RULED_SPACING = 7
_COLUMN_SPACING = 12
_MARGIN = 12
# In half a laptop's screen, the three cards of skills stand abreast only with narrow margins.
_NARROW_MARGIN = 6
_NARROW_WINDOW = 730
# Text may wrap to fit a card of this width. For a narrower one, the card goes on to the next line.
_COMFORTABLE = 215


def _frame(card: Card) -> tuple[object, ...]:
    """All that its margins, spacings and columns depend on."""
    return card.title, bool(card.rows), card.ruled, card.bare, card.is_tight, _has_badges(card), card.all_columns()


def _has_badges(card: Card) -> bool:
    return any(isinstance(row[0], Badge) for row in card.rows)


def _space_above_the_rows(card: Card) -> int:
    if card.bare:
        return 0
    return 4 if card.ruled or _has_badges(card) else 2


class CardView(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.card = Card("")
        # As it is drawn. It is folded while there is less room than it needs, if that is known.
        self._drawn = self.card
        self._needs_unfolded = 0
        self._margin = _MARGIN
        # By row, column and the columns spanned.
        self._views: dict[tuple[int, int, int], CellView] = {}
        self._title = refreshed(None, Across(()), host)
        self._aside = refreshed(None, Across(()), host, "right")
        self._head = QWidget()
        head = QHBoxLayout(self._head)
        head.setContentsMargins(0, 0, 0, px(4))
        head.addWidget(self._title.widget, 1)
        head.addWidget(self._aside.widget)
        self._grid = QGridLayout()
        self._column = column = QVBoxLayout(self)
        column.setSpacing(0)
        column.addWidget(self._head)
        column.addLayout(self._grid)
        column.addStretch(1)
        self._head.hide()

    def show_card(self, card: Card) -> None:
        if card == self.card:
            return
        if (card.title, card.columns) != (self.card.title, self.card.columns):
            self._needs_unfolded = 0
        self.card = card
        self._draw()

    def needs(self) -> int:
        """The least width at which it reads well."""
        if not (self.card.title or self.card.rows):
            return 0
        least = self._needs_unfolded or self.minimumSizeHint().width()
        if self.card.is_tight:
            return least
        return max(least, min(self.sizeHint().width(), max(px(_COMFORTABLE), least * 11 // 10)))

    def fit(self, room: int) -> None:
        """Folds a table that is wider than all the room there is, or unfolds it."""
        self._fit_margins()
        if self.host.typing:
            # That would take the box from under the typing, and send what is only half typed.
            return
        if self._needs_unfolded and room >= self._needs_unfolded:
            self._needs_unfolded = 0
            self._draw()
        elif not self._needs_unfolded and (least := self.minimumSizeHint().width()) > room:
            self._needs_unfolded = least
            self._draw()

    def _fit_margins(self) -> None:
        margin = _NARROW_MARGIN if self.window().width() < px(_NARROW_WINDOW) else _MARGIN
        if margin != self._margin:
            self._margin = margin
            self._set_the_frame(self._drawn)

    def _draw(self) -> None:
        card = folded(self.card) if self._needs_unfolded else self.card
        has_a_new_frame = _frame(card) != _frame(self._drawn)
        self._drawn = card
        if has_a_new_frame:
            self._set_the_frame(card)
        # Cells repaint themselves; this repaints all of them, so it is only for what the card draws.
        if has_a_new_frame or card.ruled or _has_badges(card):
            self.update()
        self._title.show(Across((Text(card.title, "heading"), *([card.lead] if card.lead else []))))
        self._aside.show(Across(card.aside))
        self._fill_grid(card)

    def _set_the_frame(self, card: Card) -> None:
        self.setAccessibleName(card.title)
        margins = (0, 0, 0, 0) if card.bare else (self._margin, 6, self._margin, 7)
        self._grid.setHorizontalSpacing(px(0 if card.is_tight else _COLUMN_SPACING))
        self._column.setContentsMargins(*map(px, margins))
        self._head.setHidden(not card.title)
        self._grid.setVerticalSpacing(px(_RULED_SPACING if card.ruled or _has_badges(card) else 2))
        self._grid.setContentsMargins(0, px(_space_above_the_rows(card)), 0, 0)
        columns = card.all_columns()
        for place in range(max(len(columns), self._grid.columnCount())):
            self._grid.setColumnStretch(place, columns[place].weight if place < len(columns) else 0)

    def _fill_grid(self, card: Card) -> None:
        columns = card.all_columns()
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
        if self.card.bare or not (self.card.title or self.card.rows):
            return
        with painter_for(self) as painter:
            box(painter, QRectF(self.rect()), colour("card"), colour("line"), 5)
            if self.card.title:
                self._paint_rule(painter, self._head.geometry().bottom() - 1)
            if self._drawn.ruled:
                self._paint_rules(painter)
            self._join_the_badges(painter)

    def _join_the_badges(self, painter: QPainter) -> None:
        if badges := [view.widget.geometry() for view in self._views.values() if isinstance(view.cell, Badge)]:
            tops = [each.top() + each.width() // 2 for each in badges]
            painter.fillRect(QRect(badges[0].center().x(), min(tops), 2, max(tops) - min(tops)), colour("line"))

    def _paint_rule(self, painter: QPainter, top: int) -> None:
        margin = px(self._margin)
        painter.fillRect(QRect(margin, top, self.width() - 2 * margin, 1), colour("line"))

    def _paint_rules(self, painter: QPainter) -> None:
        """From where the widgets lie: the grid cannot tell its cells' places once text wraps."""
        reach = px(_RULED_SPACING) // 2
        aside = px(_COLUMN_SPACING) // 2
        rows: dict[int, QRect] = {}
        for (line, _, _), view in self._views.items():
            rows[line] = rows.get(line, QRect()).united(view.widget.geometry())
        for (line, _, _), view in self._views.items():
            if isinstance(view.cell, Stack) and view.cell.attention:
                area = QRect(view.widget.x(), rows[line].top(), view.widget.width(), rows[line].height())
                painter.fillRect(area.adjusted(-aside, -reach, aside - 1, reach), colour("attention"))
        for line in rows.keys() - {0}:
            self._paint_rule(painter, rows[line].top() - reach - 1)
