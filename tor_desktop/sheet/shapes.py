"""The outlines of our pips and marks, shared by the window and the paper."""

from math import cos, pi, sin

Point = tuple[float, float]


def diamond(x: float, y: float, radius: float) -> list[Point]:
    return [(x - radius, y), (x, y + radius), (x + radius, y), (x, y - radius)]


def star(x: float, y: float, radius: float, up: int) -> list[Point]:
    """`up` is the sign of y that points up: 1 on paper, -1 on a screen."""
    reaches = (radius * (0.42 if point % 2 else 1) for point in range(10))
    return [(x + reach * sin(n * pi / 5), y + up * reach * cos(n * pi / 5)) for n, reach in enumerate(reaches)]


def eye(x: float, y: float, radius: float) -> list[Point]:
    across = [step / 6 for step in range(-6, 7)]
    lids = ((t, side) for side in (1, -1) for t in across[::side])
    return [(x + t * radius, y + side * (1 - t * t) * radius * 0.55) for t, side in lids]


def feat_die(x: float, y: float, radius: float, up: int) -> list[Point]:
    """One face of a twelve-sided die."""
    return star(x, y, radius, up)[::2]
