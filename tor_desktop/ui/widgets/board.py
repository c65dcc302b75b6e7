"""The board of a fight: a lane for each stance, with each hero's foes beside them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from tor_desktop.sheet.cells import Board, Lane, Pairing, Token
from tor_desktop.sheet.commands import Command
from tor_desktop.ui.theme import colour, px, scale
from tor_desktop.ui.widgets.cell_view import discard
from tor_desktop.ui.widgets.emblems import paint_icon
from tor_desktop.ui.widgets.painting import box, painter_for
from tor_desktop.ui.widgets.text import Label, Wording
from tor_desktop.ui.widgets.tokens import TokenButton, TokenChip, height_of, pills_of

_TITLES = 112
_SWORDS = 22
_GAP = 5
_AIR = 6
# The least and the most, for a hero and for a foe.
_HERO_WIDTHS = (180, 300)
_FOE_WIDTHS = (140, 210)
_FOES_ACROSS = 3
# Below this the title of a lane stands above it.
_NARROW = 640
# A token is known by its key. An echo is known by that and by the hero whom it stands beside.
Key = tuple[str, str]


class _Plan(NamedTuple):
    """Where everything lies at one width. Each pairing's row is there by its hero's key."""

    lanes: dict[str, QRect]
    titles: dict[str, tuple[QRect, QRect]]
    rows: dict[str, QRect]
    tokens: dict[Key, QRect]
    swords: list[QRect]

    @property
    def height(self) -> int:
        return max((area.bottom() + 1 for area in self.lanes.values()), default=0)


def _keyed(pairing: Pairing) -> Iterator[tuple[Key, Token]]:
    for token in filter(None, (pairing.hero, *pairing.foes)):
        yield (token.key, pairing.hero.key if pairing.hero and token.look == "echo" else ""), token


def _between(width: int, limits: tuple[int, int]) -> int:
    return max(px(limits[0]), min(px(limits[1]), width))


def _place_pairing(plan: _Plan, pairing: Pairing, left: int, top: int, width: int) -> int:
    """Returns its height. Foes are wider where they are few, so that their states take fewer lines."""
    room = width - left
    hero_width = _between(room * 3 // 10, _HERO_WIDTHS)
    foes_left = left + hero_width + px(_SWORDS)
    fitting = (width - foes_left + px(_GAP)) // px(_FOE_WIDTHS[0] + _GAP)
    across = max(1, min(_FOES_ACROSS, fitting, len(pairing.foes)))
    foe_width = min(px(_FOE_WIDTHS[1]), (width - foes_left + px(_GAP)) // across - px(_GAP))
    start = x = foes_left if pairing.hero else left
    y = bottom = top
    for key, token in _keyed(pairing):
        if token is pairing.hero:
            plan.tokens[key] = QRect(left, top, hero_width, px(height_of(token, hero_width / scale())))
            continue
        if x + foe_width > width and x > start:
            x = start
            y = bottom + px(_GAP)
        plan.tokens[key] = QRect(x, y, foe_width, px(height_of(token, foe_width / scale())))
        bottom = max(bottom, y + plan.tokens[key].height())
        x += foe_width + px(_GAP)
    if pairing.hero:
        own = plan.tokens[pairing.hero.key, ""]
        bottom = max(bottom, top + own.height())
        plan.rows[pairing.hero.key] = QRect(left, top, room, bottom - top)
        if pairing.foes:
            plan.swords.append(QRect(own.right() + 1, top + px(15), px(_SWORDS), px(17)))
    return bottom - top


def _place_abreast(plan: _Plan, heroes: list[Token], left: int, top: int, width: int) -> int:
    """Returns their height."""
    hero_width = _between((width - left) * 3 // 10, _HERO_WIDTHS)
    across = max(1, (width - left + px(_GAP)) // (hero_width + px(_GAP)))
    bottom = top - px(_GAP)
    for start in range(0, len(heroes), across):
        y = bottom + px(_GAP)
        for place, hero in enumerate(heroes[start : start + across]):
            height = px(height_of(hero, hero_width / scale()))
            plan.tokens[hero.key, ""] = QRect(left + place * (hero_width + px(_GAP)), y, hero_width, height)
            bottom = max(bottom, y + height)
    return bottom - top


def _place_lane(plan: _Plan, lane: Lane, top: int, width: int, *, is_apart: bool) -> None:
    title = Wording(lane.title, "heading")
    remark = Wording(lane.remark, "small")
    y = top + px(_AIR)
    left = 0 if width < px(_NARROW) else px(_TITLES)
    if left and lane.pairings:
        head = QRect(0, y - px(3), left - px(4), title.height(left - px(4)))
        under = QRect(0, head.bottom() - px(5), head.width(), remark.height(head.width()))
    else:
        head = QRect(0, top + px(2), title.width, title.height(title.width))
        start = max(left, title.width + px(8))
        beside = max(px(_TITLES), width - start)
        under = QRect(start, top + px(2), beside, max(head.height(), remark.height(beside)))
        y = under.bottom() + 1
    plan.titles[lane.key] = head, under
    heroes = [pairing.hero for pairing in lane.pairings if pairing.hero]
    if heroes and is_apart:
        y += _place_abreast(plan, heroes, left, y, width) + px(_GAP)
    else:
        for pairing in lane.pairings:
            y += _place_pairing(plan, pairing, left, y, width) + px(_GAP)
    bottom = max(y + px(_AIR - _GAP), under.bottom() + px(3))
    plan.lanes[lane.key] = QRect(0, top, width, bottom - top)


def _planned(board: Board, width: int) -> _Plan:
    plan = _Plan({}, {}, {}, {}, [])
    for lane in board.lanes:
        _place_lane(plan, lane, plan.height, width, is_apart=board.is_apart)
    return plan


class BoardWidget(QWidget):
    def __init__(self, run: Callable[[Command | None, QWidget], None]) -> None:
        super().__init__()
        self._run = run
        self._board = Board(())
        self._plans: dict[int, _Plan] = {}
        self._tokens: dict[Key, TokenButton] = {}
        self._titles: dict[str, tuple[Label, Label]] = {}
        # While a token is dragged: its picture under the pointer, and the key of the place that it would drop on.
        self._carried: QLabel | None = None
        self._over = ""
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def _plan(self, width: int) -> _Plan:
        if width not in self._plans:
            self._plans[width] = _planned(self._board, width)
        return self._plans[width]

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._plan(width).height

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(_HERO_WIDTHS[0] + _SWORDS + _FOE_WIDTHS[0]), 0)

    def show_cell(self, board: Board) -> None:
        before = self._plan(self.width())
        self._board = board
        self._plans = {}
        self._show_titles()
        wanted = dict(each for lane in board.lanes for pairing in lane.pairings for each in _keyed(pairing))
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
        rows = ((key, area.adjusted(-area.x(), -px(_GAP), 0, px(_GAP))) for key, area in plan.rows.items())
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

    def _paint_landing_place(self, painter: QPainter, plan: _Plan) -> None:
        around = plan.rows.get(self._over) or plan.tokens.get((self._over, ""))
        if area := around.adjusted(-px(3), -px(3), px(3), px(3)) if around else plan.lanes.get(self._over):
            box(painter, QRectF(area), colour("attention"), colour("gold"))
