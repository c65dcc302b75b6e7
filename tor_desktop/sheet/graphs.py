"""The scales of a graph, for the window and the paper alike."""

from math import ceil, floor
from typing import NamedTuple

from tor_desktop.sheet.cells import Graph
from tor_desktop.sheet.shapes import Point

_ROUND_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 10_000, 100_000, 1_000_000)
_MOST_STEPS = 4


def _round_step(span: float) -> int:
    return next((step for step in _ROUND_STEPS if span <= step * _MOST_STEPS), _ROUND_STEPS[-1])


class Scales(NamedTuple):
    first_year: int
    last_year: int
    # Those that get a line, from the lowest to the highest.
    amounts: range

    @classmethod
    def of(cls, graph: Graph) -> "Scales":
        points = [point for curve in graph.curves for point in curve.points]
        points += [(year, amount) for year, *both in graph.shaded for amount in both]
        years, amounts = zip(*points, strict=True)
        least, most = min(0, *amounts), max(1, *amounts)
        step = _round_step(most - least)
        return cls(min(years), max(years), range(floor(least / step) * step, ceil(most / step) * step + 1, step))

    def years(self) -> range:
        """Those that get a label, counted back from the last."""
        return range(self.last_year, self.first_year - 1, -_round_step(self.last_year - self.first_year))

    def shares(self, year: float, amount: float) -> Point:
        """How far across and how far up, each from 0 to 1."""
        across = (year - self.first_year) / max(1, self.last_year - self.first_year)
        return across, (amount - self.amounts[0]) / (self.amounts[-1] - self.amounts[0])


def outline_of_shading(graph: Graph) -> list[tuple[int, float]]:
    return [(year, low) for year, low, _ in graph.shaded] + [(year, high) for year, _, high in reversed(graph.shaded)]
