"""Cells as widgets. A widget is kept while its cell keeps its shape, so focus and typing survive a refresh."""

from collections.abc import Sequence
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QSizePolicy, QWidget

from tor_desktop.rules.action import Action
from tor_desktop.sheet.building import saying
from tor_desktop.sheet.cells import (
    Across,
    Align,
    Button,
    Card,
    Cell,
    Chart,
    Chip,
    Die,
    Divider,
    Emblem,
    Gleams,
    Icon,
    Input,
    Meter,
    Page,
    Pips,
    Stack,
    Text,
    Tile,
    Tray,
    Wrap,
)
from tor_desktop.sheet.commands import Ask, Command, Start
from tor_desktop.sheet.text import cell_text
from tor_desktop.ui.keyboard import ASKS_MORE, holds_focus
from tor_desktop.ui.theme import font, px, role_of
from tor_desktop.ui.widgets.controls import Combo, Line, PushButton
from tor_desktop.ui.widgets.describing import describe, explain
from tor_desktop.ui.widgets.drawn import ChipButton, DieFace, DividingLine, MeterBar, PipRow, YearChart
from tor_desktop.ui.widgets.editors import NotesEditor
from tor_desktop.ui.widgets.emblems import EmblemButton, EmblemDrawing, IconDrawing
from tor_desktop.ui.widgets.flow import Run
from tor_desktop.ui.widgets.pickers import editor_for
from tor_desktop.ui.widgets.plain import tooltip
from tor_desktop.ui.widgets.table_drawings import DiceTray, RingDrawing
from tor_desktop.ui.widgets.text import ALIGNMENTS, Label, Link, Wording
from tor_desktop.ui.widgets.tile import TileButton

_LINKS = ("link", "quiet")
_DRAWINGS: dict[type, Any] = {
    Meter: MeterBar,
    Chart: YearChart,
    Die: DieFace,
    Tray: DiceTray,
    Gleams: RingDrawing,
    Icon: IconDrawing,
    Divider: DividingLine,
}
_SIDES = {"left": 0, "centre": 0.5, "right": 1}
# What a screen reader says for the marks that are drawn.
_MARKS = {"star": "Starred", "done": "Ticked"}


class Host(Protocol):
    """Whoever carries out what the cells of a page ask for."""

    typing: "set[InputView]"

    def run(self, command: Command | None, source: QWidget, refusal: str = "") -> None: ...

    def enter(self, cell: Input, value: object) -> bool: ...

    def changes(self, actions: Sequence[Action]) -> Card | None: ...

    def stop_typing(self) -> None: ...

    def permitted(self, page: Page) -> Page: ...


def _shape(cell: Cell, align: Align) -> tuple[object, ...]:
    match cell:
        case Text() | Emblem():
            return type(cell), align, cell.command is None
        case Wrap():
            return Wrap, align, cell.least, cell.is_a_table, cell.is_a_grid, cell.most_across
        case Button():
            return Button, align, cell.style in _LINKS, cell.style == "pick"
        case Input():
            return Input, align, cell.style, cell.field.key, cell.field.kind, cell.field.options
        case Pips():
            return Pips, align, cell.most
        case Across():
            return Across, cell.align or align
    return type(cell), align


class CellView:
    """One cell and its widget. One that does not `fill` its place is aligned within it."""

    widget: QWidget
    fills = True

    def __init__(self, cell: Any, host: Host, align: Align) -> None:
        self.cell = cell
        self.host = host
        self.align = align
        self.build()
        self.draw()

    def build(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def can_show(self, cell: Cell, align: Align) -> bool:
        return _shape(cell, align) == _shape(self.cell, self.align)

    def show(self, cell: Cell) -> None:
        if cell != self.cell:
            self.cell = cell
            self.draw()

    def placement(self) -> Qt.AlignmentFlag:
        return Qt.AlignmentFlag(0) if self.fills else ALIGNMENTS[self.align] | Qt.AlignmentFlag.AlignVCenter

    def _click(self) -> None:
        self.host.run(self.cell.command, self.widget, getattr(self.cell, "refusal", ""))


def _pass_focus_up(widget: QWidget) -> None:
    if holds_focus(widget) and (parent := widget.parentWidget()):
        parent.setFocus()


def discard(widget: QWidget) -> None:
    """Hiding a focused widget would send the focus on, and scroll the page after it."""
    _pass_focus_up(widget)
    # Qt may still be about to show one that has only just been laid out, and would make a window of it.
    widget.hide()
    widget.setParent(None)
    widget.deleteLater()


class TextView(CellView):
    cell: Text
    widget: Label | Link

    def build(self) -> None:
        self.widget = Link() if self.cell.command else Label()
        if isinstance(self.widget, Link):
            self.widget.clicked.connect(self._click)

    def draw(self) -> None:
        cell = self.cell
        self.widget.say(Wording(cell.text, cell.style, cell.mark, cell.align or self.align))
        explain(self.widget, cell.tip, state=_MARKS.get(cell.mark, ""))
        self.widget.setAccessibleName(cell.name or cell.text)


class ButtonView(CellView):
    cell: Button
    widget: PushButton | Link

    def build(self) -> None:
        self.widget = Link() if self.cell.style in _LINKS else PushButton()
        self.fills = self.cell.style in (*_LINKS, "pick")
        self.widget.clicked.connect(self._click)

    def draw(self) -> None:
        cell = self.cell
        if cell.style in ("primary", "plain") and self.widget.accessibleName() != (cell.name or cell.label):
            # It now does something else, which one Enter too many must not.
            _pass_focus_up(self.widget)
        if isinstance(self.widget, Link):
            self.widget.say(Wording(cell.label, cell.style, align=self.align), greyed=bool(cell.refusal))
        else:
            self.widget.label(cell.label)
            self.widget.set_icon(cell.icon)
            self.widget.setProperty(ASKS_MORE, isinstance(cell.command, Ask | Start))
            self.widget.restyle(look=cell.style, refused=bool(cell.refusal), chosen=cell.chosen)
        explain(self.widget, cell.tip, cell.refusal, "Chosen" if cell.chosen else "")
        self.widget.setAccessibleName(cell.name or cell.label)


class InputView(CellView):
    cell: Input

    def build(self) -> None:
        field = self.cell.field
        self.editor = editor_for(field)
        self.widget = self.editor.widget
        self.fills = field.kind not in ("number", "dice", "rank", "star")
        if isinstance(self.widget, QLineEdit) and self.cell.style != "boxed":
            self.widget.setProperty("look", "inline")
            self.widget.setFont(font("big" if self.cell.style == "big" else "strong"))
            self.widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.widget.setFixedHeight(Wording(style="big").least().height() if self.cell.style == "big" else px(21))
            self.widget.textChanged.connect(self._fit_text)
            self._fit_text()
        elif isinstance(self.widget, QLineEdit) and field.kind == "dice":
            self.widget.setPlaceholderText("")
            self.widget.setFixedSize(px(46), px(23))
        elif isinstance(self.widget, Combo):
            self.widget.deliberate = True
        if isinstance(self.widget, Line):
            self.widget.escaped.connect(self._drop_typing)
        if isinstance(self.editor, NotesEditor):
            self.editor.left.connect(self.host.stop_typing)
        self.editor.edited.connect(self._begin_typing)
        self.editor.finished.connect(self.finish_typing)

    def _fit_text(self) -> None:
        assert isinstance(self.widget, QLineEdit)
        self.widget.setFixedWidth(
            min(px(110), QFontMetrics(self.widget.font()).horizontalAdvance(self.widget.text() or "0") + px(13))
        )

    def _begin_typing(self) -> None:
        self.host.typing.add(self)

    def _drop_typing(self) -> None:
        self.host.typing.discard(self)
        self.draw()

    def finish_typing(self) -> bool:
        """Notes that could not be stored stay as typed; any other refused value goes back to the stored one."""
        if self not in self.host.typing:
            return True
        self.host.typing.discard(self)
        if not self.host.enter(self.cell, self.editor.value()) and self.cell.field.kind == "notes":
            self.host.typing.add(self)
            return False
        self.draw()
        return True

    def draw(self) -> None:
        field = self.cell.field
        if self not in self.host.typing:
            self.editor.set_value(field.value)
        self.widget.setAccessibleName(field.label)
        star = "Favoured" if field.value else "Not favoured"
        unexplained = {"star": star, "dice": field.hint}.get(field.kind, "")
        explain(self.widget, self.cell.tip or saying(unexplained))


class PipsView(CellView):
    widget: PipRow
    fills = False

    def build(self) -> None:
        self.widget = PipRow(most=self.cell.most)
        self.widget.setAccessibleName("Rank")

    def draw(self) -> None:
        self.widget.set_rank(self.cell.rank, self.cell.pending)
        explain(self.widget, self.cell.tip)


class ChipView(CellView):
    widget: ChipButton
    fills = False

    def build(self) -> None:
        self.widget = ChipButton()
        self.widget.clicked.connect(self._click)

    def draw(self) -> None:
        self.widget.set_chip(self.cell.text, on=self.cell.on, clickable=self.cell.command is not None)
        explain(self.widget, self.cell.tip, state="Yes" if self.cell.on else "No")


class DrawingView(CellView):
    widget: MeterBar | YearChart | DieFace | DiceTray | RingDrawing | IconDrawing | DividingLine

    def build(self) -> None:
        self.widget = _DRAWINGS[type(self.cell)]()
        self.fills = not isinstance(self.cell, Tray | Gleams | Icon)

    def draw(self) -> None:
        self.widget.show_cell(self.cell)


class EmblemView(CellView):
    cell: Emblem
    widget: EmblemButton | EmblemDrawing
    fills = False

    def build(self) -> None:
        self.widget = EmblemButton() if self.cell.command else EmblemDrawing()
        if isinstance(self.widget, EmblemButton):
            self.widget.clicked.connect(self._click)
            explain(self.widget, saying("Click to change it."))

    def draw(self) -> None:
        self.widget.show_cell(self.cell)


def _space_between(cells: Sequence[Cell]) -> int:
    """Links have no edge to tell where one ends."""
    if all(isinstance(each, Button) and each.style in _LINKS for each in cells):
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
        self.widget = Run(gap, gap, column=px(self.cell.least), side=_SIDES[self.align])
        self.widget.levels |= self.cell.is_a_table
        self.widget.is_a_grid = self.cell.is_a_grid
        self.widget.most_across = self.cell.most_across

    def draw(self) -> None:
        for place in _renewed(self.views, self.cell.cells, self.host, "left"):
            self.widget.adopt(self.views[place].widget)
        are_tiles = any(isinstance(each, Tile) for each in self.cell.cells)
        self.widget.line_gap = self.widget.gap if are_tiles else px(4)
        self.widget.widgets = [view.widget for view in self.views]
        self.widget.reflow()


class TileView(CellView):
    cell: Tile
    widget: TileButton

    def build(self) -> None:
        self.widget = TileButton()
        self.widget.clicked.connect(self._click)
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
        self.widget.setToolTip(tooltip(None, cell.refusal))
        describe(self.widget, "Chosen" if cell.chosen else "", cell.refusal, *cell_text(cell).split(" | "))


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
        for wanted in (side != "left", side != "right"):
            if wanted:
                self._box.addStretch()
        self.widget.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def draw(self) -> None:
        align = self.align if isinstance(self.cell, Stack) else "left"
        cells: Sequence[Cell] = self.cell.cells
        self.widget.set_tinted(isinstance(self.cell, Stack) and self.cell.attention)
        if isinstance(self.cell, Across):
            self._box.setSpacing(px(_space_between(cells)))
        for place in _renewed(self.views, cells, self.host, align):
            view = self.views[place]
            self._box.insertWidget(self._first + place, view.widget, 0, view.placement())


VIEWS: dict[type, type[CellView]] = {
    Text: TextView,
    Button: ButtonView,
    Input: InputView,
    Pips: PipsView,
    Chip: ChipView,
    **dict.fromkeys(_DRAWINGS, DrawingView),
    Emblem: EmblemView,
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
