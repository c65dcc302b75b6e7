"""The board of a fight: a lane for each stance, with each hero's foes beside them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from tor_desktop.sheet.cells import Board, Token
from tor_desktop.sheet.commands import Command
from tor_desktop.ui.theme import colour, px, scale
from tor_desktop.ui.widgets.board_layout import GAP, LEAST_WIDTH, Key, Plan, keyed_tokens, plan_of
from tor_desktop.ui.widgets.cell_view import discard
from tor_desktop.ui.widgets.emblems import paint_icon
from tor_desktop.ui.widgets.painting import box, painter_for
from tor_desktop.ui.widgets.text import Label, Wording
from tor_desktop.ui.widgets.tokens import TokenButton, TokenChip, pills_of


class BoardWidget(QWidget):
    def __init__(self, run: Callable[[Command | None, QWidget], None]) -> None:
        super().__init__()
        self._run = run
        self._board = Board(())
        self._plans: dict[int, Plan] = {}
        self._tokens: dict[Key, TokenButton] = {}
        self._titles: dict[str, tuple[Label, Label]] = {}
        # While a token is dragged: its picture under the pointer, and the key of the place that it would drop on.
        self._carried: QLabel | None = None
        self._over = ""
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def _plan(self, width: int) -> Plan:
        if width not in self._plans:
            self._plans[width] = plan_of(self._board, width)
        return self._plans[width]

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._plan(width).height

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(LEAST_WIDTH), 0)

    def show_cell(self, board: Board) -> None:
        before = self._plan(self.width())
        self._board = board
        self._plans = {}
        self._show_titles()
        wanted = dict(each for lane in board.lanes for pairing in lane.pairings for each in keyed_tokens(pairing))
        for key in self._tokens.keys() - wanted.keys():
            gone = self._tokens.pop(key)
            for widget in (gone, *gone.chips):
                discard(widget)
        for key, token in wanted.items():
            if key not in self._tokens:
                self._tokens[key] = self._new_token()
            self._tokens[key].show_token(token)
            self._show_chips(self._tokens[key])
        self._arrange()
        if self._plan(self.width()) != before:
            self.updateGeometry()
            self.update()

    def _show_titles(self) -> None:
        for key in self._titles.keys() - {lane.key for lane in self._board.lanes}:
            for label in self._titles.pop(key):
                discard(label)
        for lane in self._board.lanes:
            if lane.key not in self._titles:
                self._titles[lane.key] = Label(), Label()
            texts = (lane.title, "heading"), (lane.remark, "small")
            for label, (text, style) in zip(self._titles[lane.key], texts, strict=True):
                if label.text() != text:
                    label.say(Wording(text, style))
                if label.parent() is None:
                    self._adopt(label)

    def _adopt(self, widget: QWidget) -> None:
        widget.setParent(self)
        widget.show()

    def _new_token(self) -> TokenButton:
        button = TokenButton()
        button.clicked.connect(lambda: self._run(button.token.command, button))
        button.menu_wanted.connect(lambda: self._run(button.token.menu, button))
        button.stepped.connect(lambda way: self._run(button.token.moves.get(button.token.steps[way]), button))
        button.dragged.connect(partial(self._drag, button))
        button.dropped.connect(partial(self._drop, button))
        self._adopt(button)
        return button

    def _show_chips(self, button: TokenButton) -> None:
        """They lie over the token, and are not part of it, so that Tab reaches them."""
        chips = button.token.chips
        while len(button.chips) > len(chips):
            discard(button.chips.pop())
        while len(button.chips) < len(chips):
            button.chips.append(new := TokenChip())
            new.clicked.connect(partial(self._click_chip, new))
            self._adopt(new)
        for widget, chip in zip(button.chips, chips, strict=True):
            widget.show_chip(chip, is_on_dark=not button.token.emblem)

    def _click_chip(self, widget: TokenChip) -> None:
        self._run(widget.chip.command, widget)

    def _arrange(self) -> None:
        plan = self._plan(self.width())
        for lane, labels in self._titles.items():
            for label, area in zip(labels, plan.titles[lane], strict=True):
                label.setGeometry(area)
        for key, button in self._tokens.items():
            area = plan.tokens[key]
            button.setGeometry(area)
            places = pills_of(button.token, area.width() / scale())[len(button.token.states) :]
            for chip, place in zip(button.chips, places, strict=True):
                chip.setGeometry(
                    area.x() + px(place.x()), area.y() + px(place.y()), px(place.width()), px(place.height())
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _place_under(self, token: Token, at: QPoint) -> str:
        """The key of the smallest thing there that the token can be dropped on."""
        plan = self._plan(self.width())
        tokens = ((key, area) for (key, _), area in plan.tokens.items())
        rows = ((key, area.adjusted(-area.x(), -px(GAP), 0, px(GAP))) for key, area in plan.rows.items())
        places = (*tokens, *rows, *plan.lanes.items())
        return next((key for key, area in places if key in token.moves and area.contains(at)), "")

    def _drag(self, button: TokenButton, at: QPoint) -> None:
        if not self._carried:
            self._carried = QLabel()
            self._carried.setPixmap(button.grab())
            self._carried.resize(button.size())
            self._adopt(self._carried)
        self._carried.move(at + QPoint(px(6), px(6)))
        if (over := self._place_under(button.token, at)) != self._over:
            self._over = over
            self.update()

    def _drop(self, button: TokenButton, at: QPoint) -> None:
        if self._carried:
            discard(self._carried)
        self._carried = None
        self._over = ""
        self.update()
        self._run(button.token.moves.get(self._place_under(button.token, at)), button)

    def paintEvent(self, event: QPaintEvent) -> None:
        plan = self._plan(self.width())
        with painter_for(self) as painter:
            self._paint_landing_place(painter, plan)
            for area in list(plan.lanes.values())[1:]:
                painter.fillRect(QRect(0, area.top(), area.width(), 1), colour("line"))
            for area in plan.swords:
                paint_icon(painter, QRectF(area), "sword-cross", colour("muted"))

    def _paint_landing_place(self, painter: QPainter, plan: Plan) -> None:
        around = plan.rows.get(self._over) or plan.tokens.get((self._over, ""))
        area = around.adjusted(-px(3), -px(3), px(3), px(3)) if around else plan.lanes.get(self._over)
        if area:
            box(painter, QRectF(area), colour("attention"), colour("gold"))
