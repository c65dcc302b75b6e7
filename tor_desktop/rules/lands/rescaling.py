"""The same land on hexes of another size."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tor_desktop.rules.lands.hexes import Grid, Hex, links_between
from tor_desktop.rules.lands.records import Atlas
from tor_desktop.rules.lands.tables import LandRules


class Repainting(NamedTuple):
    hexes: dict[str, tuple[str, ...]]
    # How many of the old hexes had ground for which there is no room.
    lost: int


def _patches(cells: Iterable[Hex]) -> Iterator[list[Hex]]:
    """Those that touch one another."""
    left = set(cells)
    for start in sorted(left):
        if start in left:
            left.remove(start)
            patch = [start]
            for cell in patch:
                touching = [each for each in cell.neighbours() if each in left]
                left.difference_update(touching)
                patch.extend(touching)
            yield patch


def repainted(rules: LandRules, atlas: Atlas, new: Grid) -> Repainting:
    """A new hex has the ground at its middle. Ground that no middle is near takes the hex that it falls in, if free."""
    old = Grid.of(atlas)

    def moved(cell: Hex) -> Hex:
        return new.hex_at(*old.middle(cell))

    painted: defaultdict[Hex, set[str]] = defaultdict(set)
    grounds: dict[Hex, str] = {}
    strays: list[tuple[Hex, str]] = []
    for key, terrain in rules.terrains.items():
        cells = [Hex.of(each) for each, terrains in atlas.hexes.items() if key in terrains]
        if terrain.is_a_line:
            links = (new.between(moved(start), moved(end)) for start, end in links_between(cells))
            for cell in (*map(moved, cells), *(cell for link in links for cell in link)):
                painted[cell].add(key)
            continue
        for patch in _patches(cells):
            covered = {under for cell in patch for under in new.centred_in(old, cell) if min(under) >= 0}
            grounds |= dict.fromkeys(covered, key)
            uncovered = (cell for cell in map(moved, patch) if cell not in covered)
            strays += [(cell, key) for cell in uncovered if covered.isdisjoint(cell.neighbours())]
    for cell, key in strays:
        grounds.setdefault(cell, key)
    for cell, key in grounds.items():
        painted[cell].add(key)
    hexes = {cell.key: tuple(sorted(terrains)) for cell, terrains in painted.items() if min(cell) >= 0}
    return Repainting(hexes, lost=sum(grounds[cell] != key for cell, key in strays))
