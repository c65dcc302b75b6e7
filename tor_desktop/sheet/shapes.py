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


# The height of a shield whose width is 1, and how far down its charge is centred and how large that is.
SHIELD_HEIGHT = 1.2
CHARGE_DEPTH = 0.53
CHARGE_SIZE = 0.62


def shield(x: float, top: float, width: float, up: int, inset: float = 0) -> list[Point]:
    """Straight above, and curving to a point. `x` is its middle, and `inset` draws a line within its edge."""
    half = width / 2 - inset
    waist = width * 0.55
    drop = width * SHIELD_HEIGHT - waist - inset * 1.25
    steps = [step / 10 for step in range(11)]
    side = [(half, inset), *((half * (1 - t * t), waist + drop * t * (1.25 - 0.25 * t)) for t in steps)]
    outline = [*side, *((-across, down) for across, down in reversed(side))]
    return [(x + across, top - up * down) for across, down in outline]
