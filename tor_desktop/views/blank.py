"""A sheet to fill in by hand, made from that of a hero with nothing on it."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tor_desktop.sheet.building import in_bands
from tor_desktop.sheet.cells import Blank, Emblem
from tor_desktop.sheet.composed import (
    Box,
    Composed,
    Entry,
    Heading,
    Line,
    Masthead,
    Medallion,
    Panel,
    Strip,
    Tick,
    Tills,
    Track,
)
from tor_desktop.sheet.pages import Card

_GAP = "____"
_LINES_OF_A_CARD = 5
# A track is long enough for anyone: what a hero lacks of it is crossed out.
_POINTS_TO_A_SPAN = 20


def _gapped(text: str) -> str:
    return re.sub(r"[-+−]?\d+", _GAP, text)


def _part(part: Box | Tick | str) -> Box | Tick | str:
    if isinstance(part, str):
        return _gapped(part)
    return Box(_gapped(part.label)) if isinstance(part, Box) else Tick(part.label)


def _line(line: Line, panel: Panel, gaps: Sequence[str], favourable: Collection[str]) -> Line:
    match line:
        case Masthead():
            return Masthead("", emblem=Emblem("", "", ""), gaps=tuple(gaps))
        case Medallion():
            return replace(line, figure="", remark=_gapped(line.remark))
        case Heading():
            return replace(line, figure=line.figure and _GAP, starred=False)
        case Entry():
            starred = None if line.rank and line.rank.key in favourable else False
            return replace(line, label=_gapped(line.label), value="", starred=starred)
        case Track():
            return Track(_POINTS_TO_A_SPAN * panel.span, tone=line.tone)
        case Strip():
            return Strip(tuple(map(_part, line.parts)))
        case Tills():
            return Tills(tuple(Box(box.label) for box in line.boxes))
    return line


def blanked(sheet: Composed, gaps: Sequence[str], favourable: Collection[str] = (), *overleaf: str) -> Composed:
    """The sheet with no figure on it. The `gaps` are written under the name.

    A rank whose key is `favourable` gets a star to ink in, and each title `overleaf` gets a card.
    """

    def emptied(panel: Panel) -> Panel:
        lines: list[Line] = []
        for line in (_line(line, panel, gaps, favourable) for line in panel.lines):
            # A list that has only its one spare line gets more.
            if isinstance(line, Heading) and lines[-1:] == [Entry("")] and isinstance(lines[-2], Heading):
                lines += [Entry("")] * _LINES_OF_A_CARD
            lines.append(line)
        is_bare = panel.is_ruled and len(lines) <= 2
        return replace(panel, lines=tuple(lines), spare=max(panel.spare, 3 if is_bare else 0))

    tiers = tuple(replace(tier, panels=tuple(map(emptied, tier.panels))) for tier in sheet.tiers)
    cards = in_bands((Card(title, ((Blank(_LINES_OF_A_CARD),),)) for title in overleaf), 2)
    return Composed("Hero sheet", "", (cards,), tiers=tiers, has_more=bool(overleaf))
