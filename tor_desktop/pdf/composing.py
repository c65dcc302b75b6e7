"""Fitting tiers to a page: spare room becomes ruled lines, and what is too much goes overleaf.

Lines to write on give way before anything that is printed.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace
from reportlab.platypus import Flowable

from tor_desktop.pdf.fields import FormFields
from tor_desktop.pdf.ink import Ink
from tor_desktop.pdf.lines import laid
from tor_desktop.pdf.panels import GAP, TO_WRITE_ON, SetPanel, draw_lines
from tor_desktop.pdf.pen import ROW, Pen
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.composed import Entry, Figures, Heading, Line, Panel, Tier, is_for_a_pencil

_GUTTER = 15
_WIDEST_GAP = 15
_RULE = 9
# A page is set a little smaller before anything is sent overleaf.
_SCALES = (1, 0.95, 0.9, 0.86)
_LABEL = 90


def _set(ink: Ink, tier: Tier, width: float) -> list[SetPanel]:
    unit = (width + _GUTTER) / sum(panel.span for panel in tier.panels)
    panels = []
    left = 0.0
    for panel in tier.panels:
        panels.append(SetPanel(ink, panel, left, panel.span * unit - _GUTTER))
        left += panel.span * unit
    return panels


def _height(panels: Sequence[SetPanel]) -> float:
    return max(panel.height for panel in panels)


def _tightened(tier: Tier, spare: int) -> Tier:
    def of(panel: Panel) -> Panel:
        lines = tuple(line for line in panel.lines if not is_for_a_pencil(line))
        return replace(panel, lines=lines, spare=min(panel.spare, spare))

    return replace(tier, panels=tuple(map(of, tier.panels)))


def _attempts(tiers: Sequence[Tier]) -> Iterator[tuple[Sequence[Tier], float]]:
    """Ever tighter ways to set all that is printed, each with its scale."""
    yield from ((tiers, scale) for scale in _SCALES)
    yield [_tightened(tier, 1) for tier in tiers], _SCALES[-1]
    needed = [tier for tier in tiers if not tier.is_spare]
    yield from (([_tightened(tier, spare) for tier in needed], _SCALES[-1]) for spare in (1, 0))


def _double_rule(pen: Pen, width: float, top: float) -> None:
    for drop, thickness in ((3, 1.1), (5.5, 0.4)):
        pen.stroke(pen.ink.accent, thickness)
        pen.canvas.line(0, top - drop, width, top - drop)


class ComposedPage(Flowable):
    """It takes the whole of a page. `fields` gives those of the document, if it is fillable."""

    def __init__(
        self, ink: Ink, tiers: Sequence[Tier], width: float, height: float, fields: Callable[[], FormFields | None]
    ) -> None:
        super().__init__()
        self.ink = ink
        self.width = width
        self.height = height
        self._fields = fields
        self._keys = [panel.key for tier in tiers for panel in tier.panels if panel.key]
        for kept, scale in _attempts(tiers):
            self._tiers = kept
            self._gaps = sum(not tier.is_a_heading for tier in kept[:-1])
            self._scale = scale
            self._panels = [_set(ink, tier, width / scale) for tier in kept]
            if self._spare() >= 0:
                break
        while self._spare() < 0 and (longest := self._longest()):
            longest.give_up_a_line()
        for panel in self._all_panels():
            self._take_back(panel)
        # Should even what must stay be too much, the page shrinks to hold it.
        self._scale = min(self._scale, height / (height / self._scale - self._spare()))

    def _all_panels(self) -> list[SetPanel]:
        return [panel for tier in self._panels for panel in tier]

    def _take_back(self, panel: SetPanel) -> None:
        """Brings back the lines that were given up for nothing, since a neighbour is as tall or went further."""
        least = panel.kept
        room = min(0, self._spare())
        panel.kept = len(panel.lines)
        while panel.kept > least and self._spare() < room:
            panel.give_up_a_line()

    def _spare(self) -> float:
        """The room that is left on the page. It is less than 0 if the page is too full."""
        rules = sum(_RULE for tier in self._tiers if tier.has_a_rule_below)
        return self.height / self._scale - sum(map(_height, self._panels)) - GAP * self._gaps - rules

    def _longest(self) -> SetPanel | None:
        """The panel to shorten next, if shortening any may gain room."""
        tallest = (max(panels, key=lambda panel: panel.height) for panels in self._panels)
        weights = {panel: panel.height * tier.yields for panel, tier in zip(tallest, self._tiers, strict=True)}
        return max((panel for panel in weights if panel.can_give_up_a_line), key=weights.__getitem__, default=None)

    def overleaf(self) -> Iterator[Flowable]:
        for panel in self._all_panels():
            for line in panel.rest():
                yield LooseLine(self.ink, line, self.width, self._fields)

    def is_cut(self) -> bool:
        return not all(each.is_whole for each in self._all_panels())

    def whole_panels(self) -> set[str]:
        """The keys of those that have lost nothing."""
        return {each.panel.key for each in self._all_panels() if each.is_whole and each.panel.key}

    def _keys_with_lines(self) -> set[str]:
        heights, _ = self._heights_and_gap()
        tiers = zip(self._panels, heights, strict=True)
        return {each.panel.key for panels, height in tiers for each in panels if each.lines_to_write_on(height)}

    def has_nowhere_to_type(self) -> bool:
        return bool(self._keys) and self._keys_with_lines().isdisjoint(self._keys)

    def lines_to_type_on(self) -> Iterator[Flowable]:
        """The lines to type on for which the page had no room."""
        kept = self._keys_with_lines()
        return (TypingLine(self.ink, key, self.width, self._fields) for key in self._keys if key not in kept)

    def _heights_and_gap(self) -> tuple[list[float], float]:
        """The heights of the tiers, once they have shared the spare room in whole lines, and the gap between them."""
        heights = list(map(_height, self._panels))
        gaps = max(1, self._gaps)
        spare = max(0, self._spare())
        turns = [place for place, tier in enumerate(self._tiers) for _ in range(tier.grows)]
        for_lines = spare - min(spare / 3, gaps * (_WIDEST_GAP - GAP))
        for turn in range(int(for_lines // ROW) if turns else 0):
            heights[turns[turn % len(turns)]] += ROW
            spare -= ROW
        return heights, GAP + min(spare / gaps, 2 * _WIDEST_GAP)

    def draw(self) -> None:
        pen = Pen(self.canv, self.ink, self._fields())
        self.canv.translate(0, self.height)
        self.canv.scale(self._scale, self._scale)
        heights, gap = self._heights_and_gap()
        top = 0.0
        for tier, panels, height in zip(self._tiers, self._panels, heights, strict=True):
            for panel in panels:
                panel.draw(pen, top, height)
            top -= height + (0 if tier.is_a_heading else gap)
            if tier.has_a_rule_below:
                _double_rule(pen, panels[-1].left + panels[-1].width, top + gap / 2)
                top -= _RULE


class LooseLine(Flowable):
    """A line that did not fit its page."""

    def __init__(self, ink: Ink, line: Line, width: float, fields: Callable[[], FormFields | None]) -> None:
        super().__init__()
        self.ink = ink
        self._line = laid(ink, line, width)
        self._fields = fields
        self.width = width
        self.height = self._line.height
        self.keepWithNext = isinstance(line, Heading) or (isinstance(line, Figures) and line.is_head)
        self.spaceBefore = GAP if isinstance(line, Heading) else 0

    def draw(self) -> None:
        draw_lines(Pen(self.canv, self.ink, self._fields()), [self._line], 0, self.height)


class TypingLine(Flowable):
    """A line to type on, after its name."""

    def __init__(self, ink: Ink, key: str, width: float, fields: Callable[[], FormFields | None]) -> None:
        super().__init__()
        self.ink = ink
        self._key = key
        self._label = laid(ink, Entry(spoken(key), look="fact"), _LABEL)
        self._fields = fields
        self.width = width
        self.height = self._label.height

    def draw(self) -> None:
        pen = Pen(self.canv, self.ink, self._fields())
        draw_lines(pen, [self._label], 0, self.height)
        pen.writing_line(_LABEL, self.width, 0, self._key, TO_WRITE_ON)
