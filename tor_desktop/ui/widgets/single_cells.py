"""The views of cells that hold no others."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLineEdit

from tor_desktop.sheet.building import saying
from tor_desktop.sheet.cells import (
    Badge,
    Board,
    Button,
    Chart,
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
    Spark,
    Text,
    Tray,
)
from tor_desktop.sheet.commands import Ask, Start
from tor_desktop.sheet.tracks import Road, Track
from tor_desktop.ui.keyboard import ASKS_MORE, LEADS_ON, ROLLS, note_keyboard, to_the_next_dice_box
from tor_desktop.ui.theme import font, px
from tor_desktop.ui.widgets.cell_view import LINKS, CellView, pass_focus_up
from tor_desktop.ui.widgets.controls import Combo, Line, PushButton
from tor_desktop.ui.widgets.describing import explain
from tor_desktop.ui.widgets.drawn import ChipButton, DieFace, DividingLine, MeterBar, PipRow, YearChart
from tor_desktop.ui.widgets.editors import NotesEditor
from tor_desktop.ui.widgets.emblems import EmblemButton, EmblemDrawing, IconDrawing
from tor_desktop.ui.widgets.graph import GraphDrawing
from tor_desktop.ui.widgets.pickers import editor_for
from tor_desktop.ui.widgets.table_drawings import DiceTray, RingDrawing
from tor_desktop.ui.widgets.text import Label, Link, Wording
from tor_desktop.ui.widgets.timeline import BadgeDrawing, SparkDrawing
from tor_desktop.ui.widgets.tracks import RoadDrawing, TrackDrawing

DRAWINGS: dict[type, Any] = {
    Meter: MeterBar,
    Road: RoadDrawing,
    Track: TrackDrawing,
    Chart: YearChart,
    Graph: GraphDrawing,
    Spark: SparkDrawing,
    Badge: BadgeDrawing,
    Die: DieFace,
    Tray: DiceTray,
    Gleams: RingDrawing,
    Icon: IconDrawing,
    Divider: DividingLine,
}
# What a screen reader says for the marks that are drawn.
_MARKS = {"star": "Starred", "done": "Ticked"}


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
        self.widget = Link() if self.cell.style in LINKS else PushButton()
        self.fills = self.cell.style in (*LINKS, "pick") or self.cell.is_wide
        if self.cell.is_wide:
            self.widget.setMinimumHeight(px(36))
        self.widget.clicked.connect(self._click)

    def draw(self) -> None:
        cell = self.cell
        if cell.style in ("primary", "plain") and self.widget.accessibleName() != (cell.name or cell.label):
            # It now does something else, which one Enter too many must not.
            pass_focus_up(self.widget)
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
        elif isinstance(self.widget, QLineEdit) and (field.kind == "dice" or self._is_a_number_for_a_roll()):
            self.widget.setPlaceholderText("")
            self.widget.setFixedSize(px(46), px(23))
        elif isinstance(self.widget, Combo):
            self.widget.deliberate = True
        if isinstance(self.widget, Line):
            self.widget.escaped.connect(self._drop_typing)
            self.widget.entered.connect(self._go_on)
        if isinstance(self.editor, NotesEditor):
            self.editor.left.connect(self.host.stop_typing)
        self.editor.edited.connect(self._begin_typing)
        self.editor.finished.connect(self.finish_typing)

    def _go_on(self) -> None:
        if self.cell.then:
            note_keyboard(self.widget)
            self.host.run(self.cell.then, self.widget)
        elif isinstance(self.widget, Line):
            to_the_next_dice_box(self.widget)

    def _is_a_number_for_a_roll(self) -> bool:
        return self.cell.action is None and self.cell.field.kind == "number"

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
        if field.kind == "throw":
            assert isinstance(self.widget, QLineEdit)
            self.widget.setPlaceholderText(field.hint)
            self.widget.setProperty(ROLLS, bool(self.cell.then))
            self.widget.setProperty(LEADS_ON, not self.cell.then)
        star = "Favoured" if field.value else "Not favoured"
        unexplained = {"star": star, "dice": field.hint}.get(field.kind, "")
        explain(self.widget, self.cell.tip or saying(unexplained))


class PipsView(CellView):
    widget: PipRow
    fills = False

    def build(self) -> None:
        self.widget = PipRow(most=self.cell.most)
        self.widget.setAccessibleName("Rank")
        if self.cell.command:
            self.widget.setCursor(Qt.CursorShape.PointingHandCursor)
            self.widget.clicked.connect(self._click)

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
        self.widget.setAccessibleName(self.cell.name or self.cell.text)


class DrawingView(CellView):
    # One of the `DRAWINGS`.
    widget: Any

    def build(self) -> None:
        self.widget = DRAWINGS[type(self.cell)]()
        self.fills = not isinstance(self.cell, Tray | Gleams | Icon | Die)

    def draw(self) -> None:
        self.widget.show_cell(self.cell)


class ParagraphView(CellView):
    cell: Paragraph

    def build(self) -> None:
        from tor_desktop.ui.widgets.paragraph import ParagraphLabel

        self.widget = self._label = ParagraphLabel()
        self._label.commanded.connect(lambda command: self.host.run(command, self.widget))

    def draw(self) -> None:
        self._label.show_cell(self.cell)


class MapView(CellView):
    cell: Map

    def build(self) -> None:
        from tor_desktop.ui.widgets.map_canvas import MapCanvas

        self.widget = self._canvas = MapCanvas(self.host.map_picture)
        self._canvas.commanded.connect(lambda command: self.host.run(command, self.widget))

    def draw(self) -> None:
        self._canvas.show_cell(self.cell)


class BoardView(CellView):
    cell: Board

    def build(self) -> None:
        from tor_desktop.ui.widgets.board import BoardWidget

        self.widget = self._board = BoardWidget(self.host.run)

    def draw(self) -> None:
        self._board.show_cell(self.cell)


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
