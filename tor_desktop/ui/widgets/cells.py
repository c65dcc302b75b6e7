"""The views of cells that hold others, and which view a cell gets."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from tor_desktop.sheet.cells import (
    Across,
    Align,
    Board,
    Button,
    Cell,
    Chip,
    Emblem,
    Icon,
    Input,
    Map,
    Paragraph,
    Pips,
    Stack,
    Text,
    Tile,
    Wrap,
)
from tor_desktop.sheet.text import cell_text
from tor_desktop.ui.keyboard import ASKS_MORE
from tor_desktop.ui.theme import px, role_of
from tor_desktop.ui.widgets.cell_view import LINKS, CellView, Host, discard
from tor_desktop.ui.widgets.describing import describe
from tor_desktop.ui.widgets.flow import Run
from tor_desktop.ui.widgets.plain import tooltip
from tor_desktop.ui.widgets.single_cells import (
    DRAWINGS,
    BoardView,
    ButtonView,
    ChipView,
    DrawingView,
    EmblemView,
    InputView,
    MapView,
    ParagraphView,
    PipsView,
    TextView,
)
from tor_desktop.ui.widgets.tile import TileButton

_SIDES = {"left": 0, "centre": 0.5, "right": 1}


def _space_between(cells: Sequence[Cell]) -> int:
    """Links have no edge to tell where one ends."""
    if all(isinstance(each, Button) and each.style in LINKS for each in cells):
        return 12
    return 9 if any(isinstance(each, Emblem | Icon) and each.size != "small" for each in cells) else 5


def _renewed(views: list[CellView], cells: Sequence[Cell], host: Host, align: Align) -> list[int]:
    """Brings the views up to date. Returns the places of those that are new, for the caller to lay out."""
    for view in views[len(cells) :]:
        discard(view.widget)
    del views[len(cells) :]
    new = []
    for place, cell in enumerate(cells):
        old = views[place] if place < len(views) else None
        if (view := refreshed(old, cell, host, align)) is not old:
            views[place : place + 1] = [view]
            new.append(place)
    return new


class WrapView(CellView):
    cell: Wrap
    widget: Run

    def build(self) -> None:
        self.views: list[CellView] = []
        gap = px(18 if self.cell.is_a_table else 9)
        if self.cell.is_close:
            gap = px(5)
        self.widget = Run(gap, gap, column=px(self.cell.least), side=_SIDES[self.align])
        self.widget.levels |= self.cell.is_a_table
        self.widget.is_a_grid = self.cell.is_a_grid
        self.widget.most_across = self.cell.most_across

    def draw(self) -> None:
        for place in _renewed(self.views, self.cell.cells, self.host, "left"):
            self.widget.adopt(self.views[place].widget)
        blocks = Tile if self.cell.is_a_table else Tile | Stack
        are_blocks = any(isinstance(each, blocks) for each in self.cell.cells)
        self.widget.line_gap = self.widget.gap if are_blocks else px(4)
        self.widget.hold([view.widget for view in self.views])


class TileView(CellView):
    cell: Tile
    widget: TileButton

    def build(self) -> None:
        self.widget = TileButton()
        self.widget.clicked.connect(self._click)
        if self.cell.is_compact:
            self.widget.column.setContentsMargins(px(8), px(3), px(6), px(2))
        self._top, self._foot = (refreshed(None, Stack(()), self.host) for _ in range(2))
        for part in (self._top, self._foot):
            part.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.widget.column.addWidget(self._top.widget)
        self.widget.column.addStretch(1)
        self.widget.column.addWidget(self._foot.widget)

    def draw(self) -> None:
        cell = self.cell
        self._top.show(Stack(cell.cells))
        self._foot.show(Stack(cell.foot))
        self.widget.set_state(chosen=cell.chosen, refused=bool(cell.refusal))
        self.widget.setEnabled(cell.command is not None)
        self.widget.setProperty(ASKS_MORE, cell.leads)
        self.widget.setAccessibleName(cell.name)
        self.widget.setToolTip(tooltip(cell.tip, cell.refusal))
        said = (*cell_text(cell).split(" | "), *(cell.tip.lines if cell.tip else ()))
        describe(self.widget, "Chosen" if cell.chosen else "", cell.refusal, *said)


class _Group(QWidget):
    def set_tinted(self, is_tinted: bool) -> None:
        if is_tinted != self.autoFillBackground():
            self.setBackgroundRole(role_of("attention" if is_tinted else "page"))
            self.setAutoFillBackground(is_tinted)


class GroupView(CellView):
    """Cells side by side, or one above another."""

    cell: Across | Stack
    widget: _Group

    def build(self) -> None:
        self.widget = _Group()
        self.views: list[CellView] = []
        across = isinstance(self.cell, Across)
        self._box = QBoxLayout(
            QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom, self.widget
        )
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(0)
        side = (self.cell.align or self.align) if isinstance(self.cell, Across) else "left"
        self._first = int(side != "left")
        self._is_spread = isinstance(self.cell, Across) and self.cell.is_spread
        for wanted in (side != "left", side != "right" and not self._is_spread):
            if wanted:
                self._box.addStretch()
        self.widget.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def draw(self) -> None:
        align = self.align if isinstance(self.cell, Stack) else "left"
        cells: Sequence[Cell] = self.cell.cells
        self.widget.set_tinted(isinstance(self.cell, Stack) and self.cell.attention)
        if isinstance(self.cell, Across):
            spacing = px(10 if self._is_spread else _space_between(cells))
            # Qt lays it out again even if this is as it was.
            if spacing != self._box.spacing():
                self._box.setSpacing(spacing)
        for place in _renewed(self.views, cells, self.host, align):
            view = self.views[place]
            self._box.insertWidget(
                self._first + place, view.widget, int(self._is_spread and not place), view.placement()
            )


VIEWS: dict[type, type[CellView]] = {
    Text: TextView,
    Paragraph: ParagraphView,
    Button: ButtonView,
    Input: InputView,
    Pips: PipsView,
    Chip: ChipView,
    **dict.fromkeys(DRAWINGS, DrawingView),
    Emblem: EmblemView,
    Map: MapView,
    Board: BoardView,
    Wrap: WrapView,
    Tile: TileView,
    Across: GroupView,
    Stack: GroupView,
}


def refreshed(old: CellView | None, cell: Cell, host: Host, align: Align = "left") -> CellView:
    """The old view showing the cell if it can; otherwise a new one, which the caller puts in its place."""
    if old and old.can_show(cell, align):
        old.show(cell)
        return old
    if old:
        discard(old.widget)
    return VIEWS[type(cell)](cell, host, align)
