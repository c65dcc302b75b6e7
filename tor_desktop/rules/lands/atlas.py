"""Reading the map: what lies where, and what a route crosses."""

from collections.abc import Sequence
from math import dist
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.hexes import Grid
from tor_desktop.rules.lands.records import MAP_WIDTH, Atlas, Place, Route, Spot
from tor_desktop.rules.lands.tables import Terrain
from tor_desktop.rules.names import find
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Campaign

_UNBEGUN = Atlas(id="map", number=1)


def atlas_of(state: Campaign[Any, Any]) -> Atlas:
    return state.maps.get(_UNBEGUN.id, _UNBEGUN)


def on_the_map(game: SharedGame, spot: Spot) -> Spot:
    height = atlas_of(game.state).height
    if spot.y > height:
        raise Refusal(f"The map is {MAP_WIDTH} wide and {height} high, so it has no point with y = {spot.y}.")
    return spot


def pinned_at(state: Campaign[Any, Any], spot: Spot) -> list[Place]:
    """Those in the same hex, the nearest first."""
    grid = Grid.of(atlas_of(state))
    cell = grid.hex_at(spot.x, spot.y)
    near = []
    for place in state.places.values():
        if not (pin := place.pin):
            continue
        distance = dist((spot.x, spot.y), (pin.x, pin.y))
        # The distance is quicker to work out than the hex, and rules most of them out.
        if distance <= 2 * grid.step and grid.hex_at(pin.x, pin.y) == cell:
            near.append((distance, place))
    return [place for _, place in sorted(near, key=itemgetter(0))]


def stops_of(state: Campaign[Any, Any], via: Sequence[Spot]) -> list[Place]:
    """The places that a route is drawn through."""
    return [place for spot in via for place in pinned_at(state, spot)[:1]]


def terrains_along(game: SharedGame, via: Sequence[Spot]) -> list[Terrain]:
    """For each hex that is entered, the one that says how the going is."""
    rules = game.tables.lands
    atlas = atlas_of(game.state)
    found = []
    for cell in Grid.of(atlas).entered(via):
        here = [rules.terrains[key] for key in atlas.hexes.get(cell.key, ()) if key in rules.terrains]
        ways = [each for each in here if each.is_a_way]
        grounds = [each for each in here if not each.is_a_line]
        found.append(next(iter(ways + grounds), rules.terrains[rules.open_ground]))
    return found


def find_route(game: SharedGame, name: str) -> Route:
    return find(name, atlas_of(game.state).routes, "route")


def change_map(game: SharedGame, **fields: Any) -> Atlas:
    return game.put(replace(atlas_of(game.state), **fields))
