"""The grid of the map. Its hexes have flat tops, and each odd column lies half a hex lower."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, dist, pi, sin, sqrt
from typing import NamedTuple

from tor_desktop.rules.lands.records import MAP_WIDTH, Atlas, Spot

_COLUMN_SHARE = sqrt(3) / 2
# It keeps a line that runs exactly along an edge on one side of it.
_NUDGE = 1e-6


class Hex(NamedTuple):
    column: int
    row: int

    @property
    def key(self) -> str:
        return f"{self.column},{self.row}"

    @classmethod
    def of(cls, key: str) -> "Hex":
        column, row = key.split(",")
        return cls(int(column), int(row))

    @property
    def _slant(self) -> int:
        """Its row, counted along the line that slopes down to the right."""
        return self.row - self.column // 2

    def steps_to(self, other: "Hex") -> int:
        across = other.column - self.column
        down = other._slant - self._slant
        return max(abs(across), abs(down), abs(across + down))

    def neighbours(self) -> list["Hex"]:
        near = (Hex(self.column + across, self.row + down) for across in (-1, 0, 1) for down in (-1, 0, 1))
        return [each for each in near if self.steps_to(each) == 1]


class Grid(NamedTuple):
    # Between the middles of two neighbours, in the units of a `Spot`.
    step: float

    @classmethod
    def of(cls, atlas: Atlas) -> "Grid":
        return cls(MAP_WIDTH / atlas.hexes_across)

    def middle(self, cell: Hex) -> tuple[float, float]:
        return cell.column * self.step * _COLUMN_SHARE, (cell.row + cell.column % 2 / 2) * self.step

    def corners(self, cell: Hex) -> list[tuple[float, float]]:
        x, y = self.middle(cell)
        radius = self.step / sqrt(3)
        return [(x + radius * cos(turn * pi / 3), y + radius * sin(turn * pi / 3)) for turn in range(6)]

    def hex_at(self, x: float, y: float) -> Hex:
        left = int(x // (self.step * _COLUMN_SHARE))
        nearest = (Hex(column, round(y / self.step - column % 2 / 2)) for column in (left, left + 1))
        return min(nearest, key=lambda cell: dist(self.middle(cell), (x, y)))

    def within(self, left: float, top: float, right: float, bottom: float) -> Iterator[Hex]:
        """Every hex that may reach into that rectangle."""
        first = self.hex_at(left, top)
        last = self.hex_at(right, bottom)
        for column in range(first.column - 1, last.column + 2):
            yield from (Hex(column, row) for row in range(first.row - 1, last.row + 2))

    def centred_in(self, other: "Grid", cell: Hex) -> list[Hex]:
        """Those whose middles lie in that hex of another grid."""
        x, y = other.middle(cell)
        near = self.within(x - other.step, y - other.step, x + other.step, y + other.step)
        return [each for each in near if other.hex_at(*self.middle(each)) == cell]

    def between(self, start: Hex, end: Hex) -> list[Hex]:
        """The straightest way, without its start."""
        (x, y), (end_x, end_y) = self.middle(start), self.middle(end)
        steps = start.steps_to(end)
        shares = (step / steps for step in range(1, steps + 1))
        return [self.hex_at(x + (end_x - x) * share + _NUDGE, y + (end_y - y) * share + _NUDGE) for share in shares]

    def entered(self, via: Sequence[Spot]) -> list[Hex]:
        """By a route through those points, in order."""
        stops = [self.hex_at(spot.x, spot.y) for spot in via]
        return [cell for start, end in pairwise(stops) for cell in self.between(start, end)]


def links_between(cells: Iterable[Hex]) -> list[tuple[Hex, Hex]]:
    """How a road or a river runs through those hexes. At a sharp bend it cuts no corner."""
    joined: dict[Hex, set[Hex]] = {cell: set() for cell in cells}
    links = []
    for cell in sorted(joined):
        for other in cell.neighbours():
            if other in joined and other > cell and not joined[cell] & joined[other]:
                joined[cell].add(other)
                joined[other].add(cell)
                links.append((cell, other))
    return links
