"""Fitting tiers to a page: spare room becomes ruled lines, and what is too much goes overleaf.

Lines to write on give way before anything that is printed.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace
from reportlab.platypus import Flowable

from tor_desktop.pdf.fields import FormFields
from tor_desktop.pdf.ink import Ink
from tor_desktop.pdf.lines import laid
from tor_desktop.pdf.pen import ROW, Laid, Pen
from tor_desktop.rules.words import spoken
from tor_desktop.sheet.composed import Entry, Figures, Heading, Line, Panel, Prose, Tier, is_for_a_pencil

_GUTTER = 15
_GAP = 6
_WIDEST_GAP = 15
_RULE = 9
# A page is set a little smaller before anything is sent overleaf.
_SCALES = (1, 0.95, 0.9, 0.86)
_FEWEST_KEPT = 2
_LABEL = 90


def draw_lines(pen: Pen, lines: Sequence[Laid], left: float, top: float) -> float:
    """Returns where they end."""
    for line in lines:
        pen.canvas.saveState()
        pen.canvas.translate(left, top)
        line.draw(pen)
        pen.canvas.restoreState()
        top -= line.height
    return top


def _says_something(line: Line) -> bool:
    if isinstance(line, Figures):
        return bool(line.name)
    return not (isinstance(line, Heading) or line == Entry(""))


class _SetPanel:
    """A panel at its width. Only its first `kept` lines are on the page."""

    def __init__(self, ink: Ink, panel: Panel, left: float, width: float) -> None:
        self.panel = panel
        self.left = left
        self.width = width
        self.lines = [laid(ink, line, width) for line in panel.lines]
        for place, line in enumerate(panel.lines[1:], 1):
            if isinstance(line, Heading):
                self.lines[place - 1] = self.lines[place - 1]._replace(height=self.lines[place - 1].height + _GAP / 2)
        self.kept = len(self.lines)
        # Spare lines at its end, and their headings, are simply given up.
        self._needed = max((place for place, line in enumerate(panel.lines, 1) if _says_something(line)), default=0)
        self._pointer = laid(ink, Prose("", aside="…and more, overleaf."), width) if panel.runs_on else None

    @property
    def is_whole(self) -> bool:
        return self.kept >= self._needed

    @property
    def is_ruled(self) -> bool:
        """Its lines to write on belong to its last heading, and go with it."""
        lost = self.panel.lines[self.kept :]
        return self.panel.is_ruled and self.is_whole and not any(isinstance(line, Heading) for line in lost)

    @property
    def shown(self) -> list[Laid]:
        return [*self.lines[: self.kept], *([self._pointer] if self._pointer and not self.is_whole else [])]

    @property
    def height(self) -> float:
        return sum(line.height for line in self.shown) + (self.panel.spare * ROW if self.is_ruled else 0)

    def lines_to_write_on(self, height: float) -> int:
        return int((height + 2 - sum(line.height for line in self.shown)) // ROW) if self.is_ruled else 0

    def give_up_a_line(self) -> None:
        """A heading goes with the last of its lines."""
        self.kept -= 1
        while self.kept > _FEWEST_KEPT and isinstance(self.panel.lines[self.kept - 1], Heading):
            self.kept -= 1

    def rest(self) -> list[Line]:
        """Under its heading again, and the titles of its columns."""
        here = self.panel.lines[: self.kept]
        rest = []
        heading = next((each for each in reversed(here) if isinstance(each, Heading)), Heading(""))
        for line in self.panel.lines[self.kept : self._needed]:
            heading = line if isinstance(line, Heading) else heading
            if not heading.is_overleaf_too:
                rest.append(line)
        headings = [Heading(f"{each.title}, continued") for each in here if isinstance(each, Heading)]
        if not rest or isinstance(rest[0], Heading):
            return list(rest)
        heads = [each for each in here if isinstance(each, Figures) and each.is_head]
        return [*headings[-1:], *(heads[-1:] if isinstance(rest[0], Figures) else []), *rest]

    def draw(self, pen: Pen, top: float, height: float) -> None:
        end = draw_lines(pen, self.shown, self.left, top)
        for row in range(1, self.lines_to_write_on(height) + 1):
            pen.writing_line(self.left, self.left + self.width, end - row * ROW, self.panel.key, "A line to write on")


def _set(ink: Ink, tier: Tier, width: float) -> list[_SetPanel]:
    unit = (width + _GUTTER) / sum(panel.span for panel in tier.panels)
    panels = []
    left = 0.0
    for panel in tier.panels:
        panels.append(_SetPanel(ink, panel, left, panel.span * unit - _GUTTER))
        left += panel.span * unit
    return panels


def _height(panels: Sequence[_SetPanel]) -> float:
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

    def _all_panels(self) -> list[_SetPanel]:
        return [panel for tier in self._panels for panel in tier]

    def _take_back(self, panel: _SetPanel) -> None:
        """A line may have been given up for nothing, since a neighbour is as tall or went further."""
        least = panel.kept
        room = min(0, self._spare())
        panel.kept = len(panel.lines)
        while panel.kept > least and self._spare() < room:
            panel.give_up_a_line()

    def _spare(self) -> float:
        rules = sum(_RULE for tier in self._tiers if tier.has_a_rule_below)
        return self.height / self._scale - sum(map(_height, self._panels)) - _GAP * self._gaps - rules

    def _longest(self) -> _SetPanel | None:
        """Of those whose shortening may gain room."""

        def can_give(panel: _SetPanel) -> bool:
            return panel.panel.runs_on and panel.kept > _FEWEST_KEPT

        tallest = (max(panels, key=lambda panel: panel.height) for panels in self._panels)
        weights = {panel: panel.height * tier.yields for panel, tier in zip(tallest, self._tiers, strict=True)}
        return max(filter(can_give, weights), key=weights.__getitem__, default=None)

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
        tiers = zip(self._panels, self._heights()[0], strict=True)
        return {each.panel.key for panels, height in tiers for each in panels if each.lines_to_write_on(height)}

    def has_nowhere_to_type(self) -> bool:
        return bool(self._keys) and self._keys_with_lines().isdisjoint(self._keys)

    def lines_to_type_on(self) -> Iterator[Flowable]:
        """Those for which the page had no room."""
        kept = self._keys_with_lines()
        return (TypingLine(self.ink, key, self.width, self._fields) for key in self._keys if key not in kept)

    def _heights(self) -> tuple[list[float], float]:
        """Those of the tiers, once they have shared the spare room in whole lines, and the gap between them."""
        heights = list(map(_height, self._panels))
        gaps = max(1, self._gaps)
        spare = max(0, self._spare())
        turns = [place for place, tier in enumerate(self._tiers) for _ in range(tier.grows)]
        for_lines = spare - min(spare / 3, gaps * (_WIDEST_GAP - _GAP))
        for turn in range(int(for_lines // ROW) if turns else 0):
            heights[turns[turn % len(turns)]] += ROW
            spare -= ROW
        return heights, _GAP + min(spare / gaps, 2 * _WIDEST_GAP)

    def draw(self) -> None:
        pen = Pen(self.canv, self.ink, self._fields())
        self.canv.translate(0, self.height)
        self.canv.scale(self._scale, self._scale)
        heights, gap = self._heights()
        top = 0.0
        for tier, panels, height in zip(self._tiers, self._panels, heights, strict=True):
            for panel in panels:
                panel.draw(pen, top, height)
            top -= height + (0 if tier.is_a_heading else gap)
            if tier.has_a_rule_below:
                for drop, thickness in ((3, 1.1), (5.5, 0.4)):
                    pen.stroke(self.ink.accent, thickness)
                    self.canv.line(0, top + gap / 2 - drop, panels[-1].left + panels[-1].width, top + gap / 2 - drop)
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
        self.spaceBefore = _GAP if isinstance(line, Heading) else 0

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
        pen.writing_line(_LABEL, self.width, 0, self._key, "A line to write on")
