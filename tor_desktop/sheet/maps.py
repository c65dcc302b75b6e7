"""What the window and the paper share in drawing a map, and in taking clicks on it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.lands.entries import AddPlace
from tor_desktop.rules.lands.hexes import Grid, Hex, links_between
from tor_desktop.rules.lands.mapping import PinPlace
from tor_desktop.rules.lands.records import MAP_WIDTH, Atlas, Spot
from tor_desktop.rules.lands.tables import Terrain
from tor_desktop.sheet.cells import Map
from tor_desktop.sheet.commands import Ask, Command, Do, Go
from tor_desktop.sheet.shapes import Point

# Around the pins and paint, in hexes.
_MARGIN = 1.5


class Area(NamedTuple):
    """In the units of a `Spot`."""

    left: float
    top: float
    right: float
    bottom: float


def with_spot(command: Command, spot: Spot) -> Command:
    match command:
        case Go():
            return replace(command, closeup=replace(command.closeup, via=(*command.closeup.via, spot)))
        case Do():
            return replace(command, actions=tuple(_placed(each, spot) for each in command.actions))
        case Ask():
            return replace(command, form=replace(command.form, action=_placed(command.form.action, spot)))
    return command


def _placed(action: Action, spot: Spot) -> Action:
    assert isinstance(action, PinPlace | AddPlace)
    return replace(action, at=spot)


def area_in_use(cell: Map) -> Area:
    """All of a picture. Of a painted map, what has anything on it."""
    atlas = cell.atlas
    grid = Grid.of(atlas)
    points = [(float(pin.at.x), float(pin.at.y)) for pin in cell.pins]
    points += (grid.middle(Hex.of(key)) for key in atlas.hexes)
    if atlas.picture or not points:
        return Area(0, 0, MAP_WIDTH, atlas.height)
    across, down = zip(*points, strict=True)
    margin = _MARGIN * grid.step
    return Area(min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin)


def grounds_of(cell: Map) -> Iterator[tuple[Hex, Terrain]]:
    terrains = cell.rules.terrains
    for key, painted in cell.atlas.hexes.items():
        for each in painted:
            if each in terrains and not terrains[each].is_a_line:
                yield Hex.of(key), terrains[each]


def _eased(before: Point, point: Point, after: Point) -> Point:
    """Drawn towards its neighbours, so that a zigzag from hex to hex becomes a straight line."""
    return (before[0] + 2 * point[0] + after[0]) / 4, (before[1] + 2 * point[1] + after[1]) / 4


def _strokes(grid: Grid, cells: list[Hex]) -> list[tuple[Point, Point]]:
    """A hex that is linked to none is a dot."""
    links = links_between(cells)
    beside: dict[Hex, list[Point]] = {cell: [] for cell in cells}
    for start, end in links:
        beside[start].append(grid.middle(end))
        beside[end].append(grid.middle(start))

    def drawn_at(cell: Hex) -> Point:
        others = beside[cell]
        return _eased(others[0], grid.middle(cell), others[1]) if len(others) == 2 else grid.middle(cell)

    dots = [(cell, cell) for cell in cells if not beside[cell]]
    return [(drawn_at(start), drawn_at(end)) for start, end in (*links, *dots)]


def lines_of(cell: Map) -> Iterator[tuple[Terrain, list[tuple[Point, Point]]]]:
    """Rivers before roads, which cross them."""
    lines = ((key, terrain) for key, terrain in cell.rules.terrains.items() if terrain.is_a_line)
    for key, terrain in sorted(lines, key=lambda line: line[1].is_a_way):
        cells = [Hex.of(each) for each, painted in cell.atlas.hexes.items() if key in painted]
        yield terrain, _strokes(Grid.of(cell.atlas), cells)


def course_of(atlas: Atlas, via: Sequence[Spot]) -> list[Point]:
    """From each point of a route to the next, through the middles of the hexes between."""
    grid = Grid.of(atlas)
    course: list[Point] = [(spot.x, spot.y) for spot in via[:1]]
    for start, end in pairwise(via):
        way = [course[-1], *map(grid.middle, grid.entered((start, end))[:-1]), (end.x, end.y)]
        course += [*map(_eased, way, way[1:], way[2:]), way[-1]]
    return course
