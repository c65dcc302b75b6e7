"""A cell and its widget, which is kept while the cell keeps its shape, so that focus and typing survive a refresh."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tor_desktop.rules.action import Action
from tor_desktop.sheet.cells import Across, Align, Button, Cell, Chip, Emblem, Input, Pips, Text, Tile, Wrap
from tor_desktop.sheet.commands import Command
from tor_desktop.sheet.pages import Card, Page
from tor_desktop.ui.keyboard import holds_focus
from tor_desktop.ui.widgets.text import ALIGNMENTS

LINKS = ("link", "quiet")


class BeingTypedIn(Protocol):
    cell: Input

    def finish_typing(self) -> bool: ...


class Host(Protocol):
    """Whoever carries out what the cells of a page ask for."""

    typing: set[BeingTypedIn]

    def run(self, command: Command | None, source: QWidget, refusal: str = "") -> None: ...

    def enter(self, cell: Input, value: object) -> bool: ...

    def changes(self, actions: Sequence[Action]) -> Card | None: ...

    def stop_typing(self) -> None: ...

    def map_picture(self) -> bytes: ...

    def permitted(self, page: Page) -> Page: ...


def _shape(cell: Cell, align: Align) -> tuple[object, ...]:
    match cell:
        case Text() | Emblem():
            return type(cell), align, cell.command is None
        case Wrap():
            return Wrap, align, cell.least, cell.is_a_table, cell.is_a_grid, cell.most_across, cell.is_close
        case Button():
            return Button, align, cell.style in LINKS, cell.style == "pick", cell.is_wide
        case Input():
            # A box for dice keeps the focus from roll to roll, so it takes on each new hint itself.
            hint = "" if cell.field.kind == "throw" else cell.field.hint
            return Input, align, cell.style, cell.field.key, cell.field.kind, cell.field.options, hint
        case Pips():
            return Pips, align, cell.most, cell.command is None
        case Tile():
            return Tile, align, cell.is_compact
        case Across():
            return Across, cell.align or align, cell.is_spread
    return type(cell), align


def _look(cell: Cell) -> object:
    """All that is drawn of it. A click on Hope changes the form behind every skill, but not how any of them looks."""
    if isinstance(cell, Text | Button | Pips | Chip | Emblem):
        return replace(cell, command=None), type(cell.command)
    return cell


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
        looks_new = cell != self.cell and _look(cell) != _look(self.cell)
        self.cell = cell
        if looks_new:
            self.draw()

    def placement(self) -> Qt.AlignmentFlag:
        return Qt.AlignmentFlag(0) if self.fills else ALIGNMENTS[self.align] | Qt.AlignmentFlag.AlignVCenter

    def _click(self) -> None:
        # Dice that are still being typed go into this cell's command, so they are taken in before that is read.
        for view in [each for each in self.host.typing if each.cell.action is None]:
            view.finish_typing()
        self.host.run(self.cell.command, self.widget, getattr(self.cell, "refusal", ""))


def pass_focus_up(widget: QWidget) -> None:
    if holds_focus(widget) and (parent := widget.parentWidget()):
        parent.setFocus()


def discard(widget: QWidget) -> None:
    """Hiding a focused widget would send the focus on, and scroll the page after it."""
    pass_focus_up(widget)
    widget.hide()
    # To take it from its parent would have Qt style it all over again.
    if (parent := widget.parentWidget()) and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()
