"""Where the lanes and tokens of a fight lie, at one width of the board."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect

from tor_desktop.sheet.cells import Board, Lane, Pairing, Token
from tor_desktop.ui.theme import px, scale
from tor_desktop.ui.widgets.text import Wording
from tor_desktop.ui.widgets.tokens import height_of

_TITLES = 112
_SWORDS = 22
GAP = 5
_AIR = 6
# The least and the most, for a hero and for a foe.
_HERO_WIDTHS = (180, 300)
_FOE_WIDTHS = (140, 210)
LEAST_WIDTH = _HERO_WIDTHS[0] + _SWORDS + _FOE_WIDTHS[0]
_FOES_ACROSS = 3
# Below this the title of a lane stands above it.
_NARROW = 640
# A token is known by its key. An echo is known by that and by the hero whom it stands beside.
Key = tuple[str, str]


class Plan(NamedTuple):
    """Where everything lies at one width. Each pairing's row is there by its hero's key."""

    lanes: dict[str, QRect]
    titles: dict[str, tuple[QRect, QRect]]
    rows: dict[str, QRect]
    tokens: dict[Key, QRect]
    swords: list[QRect]

    @property
    def height(self) -> int:
        return max((area.bottom() + 1 for area in self.lanes.values()), default=0)


def keyed_tokens(pairing: Pairing) -> Iterator[tuple[Key, Token]]:
    for token in filter(None, (pairing.hero, *pairing.foes)):
        beside = pairing.hero.key if pairing.hero and token.look == "echo" else ""
        yield (token.key, beside), token


def _between(width: int, limits: tuple[int, int]) -> int:
    return max(px(limits[0]), min(px(limits[1]), width))


def _place_pairing(plan: Plan, pairing: Pairing, left: int, top: int, width: int) -> int:
    """Lays out a hero and their foes, and returns their height. Few foes are wider, so states take fewer lines."""
    room = width - left
    hero_width = _between(room * 3 // 10, _HERO_WIDTHS)
    foes_left = left + hero_width + px(_SWORDS)
    fitting = (width - foes_left + px(GAP)) // px(_FOE_WIDTHS[0] + GAP)
    across = max(1, min(_FOES_ACROSS, fitting, len(pairing.foes)))
    foe_width = min(px(_FOE_WIDTHS[1]), (width - foes_left + px(GAP)) // across - px(GAP))
    start = foes_left if pairing.hero else left
    x = start
    y = top
    bottom = top
    for key, token in keyed_tokens(pairing):
        if token is pairing.hero:
            plan.tokens[key] = QRect(left, top, hero_width, px(height_of(token, hero_width / scale())))
            continue
        if x + foe_width > width and x > start:
            x = start
            y = bottom + px(GAP)
        plan.tokens[key] = QRect(x, y, foe_width, px(height_of(token, foe_width / scale())))
        bottom = max(bottom, y + plan.tokens[key].height())
        x += foe_width + px(GAP)
    if pairing.hero:
        own = plan.tokens[pairing.hero.key, ""]
        bottom = max(bottom, top + own.height())
        plan.rows[pairing.hero.key] = QRect(left, top, room, bottom - top)
        if pairing.foes:
            plan.swords.append(QRect(own.right() + 1, top + px(15), px(_SWORDS), px(17)))
    return bottom - top


def _place_abreast(plan: Plan, heroes: list[Token], left: int, top: int, width: int) -> int:
    """Lays out heroes side by side, and returns their height."""
    hero_width = _between((width - left) * 3 // 10, _HERO_WIDTHS)
    across = max(1, (width - left + px(GAP)) // (hero_width + px(GAP)))
    bottom = top - px(GAP)
    for start in range(0, len(heroes), across):
        y = bottom + px(GAP)
        for place, hero in enumerate(heroes[start : start + across]):
            height = px(height_of(hero, hero_width / scale()))
            plan.tokens[hero.key, ""] = QRect(left + place * (hero_width + px(GAP)), y, hero_width, height)
            bottom = max(bottom, y + height)
    return bottom - top


def _place_lane(plan: Plan, lane: Lane, top: int, width: int, *, is_apart: bool) -> None:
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
        y += _place_abreast(plan, heroes, left, y, width) + px(GAP)
    else:
        for pairing in lane.pairings:
            y += _place_pairing(plan, pairing, left, y, width) + px(GAP)
    bottom = max(y + px(_AIR - GAP), under.bottom() + px(3))
    plan.lanes[lane.key] = QRect(0, top, width, bottom - top)


def plan_of(board: Board, width: int) -> Plan:
    plan = Plan({}, {}, {}, {}, [])
    for lane in board.lanes:
        _place_lane(plan, lane, plan.height, width, is_apart=board.is_apart)
    return plan
