"""One panel of a composed page: its lines at their width, and how many of them the page has room for."""

from collections.abc import Sequence

from tor_desktop.pdf.ink import Ink
from tor_desktop.pdf.lines import laid
from tor_desktop.pdf.pen import ROW, Laid, Pen
from tor_desktop.sheet.composed import Entry, Figures, Heading, Line, Panel, Prose

# Between tiers, and above a heading overleaf.
GAP = 6
_FEWEST_KEPT = 2
TO_WRITE_ON = "A line to write on"


def draw_lines(pen: Pen, lines: Sequence[Laid], left: float, top: float) -> float:
    """Draws them one under another, and returns where they end."""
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


class SetPanel:
    """A panel at its width. Only its first `kept` lines are on the page."""

    def __init__(self, ink: Ink, panel: Panel, left: float, width: float) -> None:
        self.panel = panel
        self.left = left
        self.width = width
        self.lines = [laid(ink, line, width) for line in panel.lines]
        for place, following in enumerate(panel.lines[1:]):
            if isinstance(following, Heading):
                line = self.lines[place]
                self.lines[place] = line._replace(height=line.height + GAP / 2)
        self.kept = len(self.lines)
        # Spare lines at its end, and their headings, are simply given up.
        self._needed = max((place for place, line in enumerate(panel.lines, 1) if _says_something(line)), default=0)
        self._pointer = laid(ink, Prose("", aside="…and more, overleaf."), width) if panel.runs_on else None

    @property
    def is_whole(self) -> bool:
        return self.kept >= self._needed

    @property
    def is_ruled(self) -> bool:
        """Whether it has lines to write on. They belong to its last heading, and go with it."""
        lost = self.panel.lines[self.kept :]
        return self.panel.is_ruled and self.is_whole and not any(isinstance(line, Heading) for line in lost)

    @property
    def shown(self) -> list[Laid]:
        kept = self.lines[: self.kept]
        return [*kept, self._pointer] if self._pointer and not self.is_whole else kept

    @property
    def height(self) -> float:
        return sum(line.height for line in self.shown) + (self.panel.spare * ROW if self.is_ruled else 0)

    def lines_to_write_on(self, height: float) -> int:
        return int((height + 2 - sum(line.height for line in self.shown)) // ROW) if self.is_ruled else 0

    @property
    def can_give_up_a_line(self) -> bool:
        return self.panel.runs_on and self.kept > _FEWEST_KEPT

    def give_up_a_line(self) -> None:
        """Sends its last line overleaf. A heading goes with the last of its lines."""
        self.kept -= 1
        while self.kept > _FEWEST_KEPT and isinstance(self.panel.lines[self.kept - 1], Heading):
            self.kept -= 1

    def rest(self) -> list[Line]:
        """What goes overleaf: under its heading again, and the titles of its columns."""
        here = self.panel.lines[: self.kept]
        rest: list[Line] = []
        heading = next((each for each in reversed(here) if isinstance(each, Heading)), Heading(""))
        for line in self.panel.lines[self.kept : self._needed]:
            heading = line if isinstance(line, Heading) else heading
            if not heading.is_overleaf_too:
                rest.append(line)
        if not rest or isinstance(rest[0], Heading):
            return rest
        if isinstance(rest[0], Figures):
            heads = [each for each in here if isinstance(each, Figures) and each.is_head]
            rest = [*heads[-1:], *rest]
        headings = [Heading(f"{each.title}, continued") for each in here if isinstance(each, Heading)]
        return [*headings[-1:], *rest]

    def draw(self, pen: Pen, top: float, height: float) -> None:
        end = draw_lines(pen, self.shown, self.left, top)
        for row in range(1, self.lines_to_write_on(height) + 1):
            pen.writing_line(self.left, self.left + self.width, end - row * ROW, self.panel.key, TO_WRITE_ON)
