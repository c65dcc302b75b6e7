"""Painting the map, its picture, its pins and the routes that are kept."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of, change_map, find_route, on_the_map, stops_of
from tor_desktop.rules.lands.gazetteer import find_place, tell_of, write_down
from tor_desktop.rules.lands.hexes import Grid, Hex
from tor_desktop.rules.lands.naming import topics_within
from tor_desktop.rules.lands.records import MAP_WIDTH, Atlas, HexesAcross, Route, Spot, Waypoints
from tor_desktop.rules.lands.rescaling import repainted
from tor_desktop.rules.lands.tables import LandRules
from tor_desktop.rules.limits import require_storable
from tor_desktop.rules.names import find_key, require_unused
from tor_desktop.rules.record import Name, Names, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import hexes_in_words, quoted

MOST_PAINTED = 40_000
_HEX = re.compile(r"([0-9]{1,4}) ?, ?([0-9]{1,4})")


def _read_hex(atlas: Atlas, typed: str) -> Hex:
    grid = Grid.of(atlas)
    last = grid.hex_at(MAP_WIDTH, atlas.height)
    found = _HEX.fullmatch(typed)
    if not found or int(found[1]) > last.column or int(found[2]) > last.row + 1:
        raise Refusal(f"{quoted(typed)} is not a hex of the map. They go from “0,0” to “{last.key}”, column first.")
    return Hex(int(found[1]), int(found[2]))


class PaintHexes(Action, tag="paint-hexes"):
    """Paint `hexes`, each as "column,row", with a `terrain`. Open ground also wipes out roads and rivers."""

    terrain: Name
    hexes: Annotated[tuple[Name, ...], Meta(max_length=MOST_PAINTED)] = ()

    def _over(self, rules: LandRules, key: str, old: tuple[str, ...]) -> tuple[str, ...]:
        if key == rules.open_ground:
            return ()
        is_a_line = rules.terrains[key].is_a_line
        kept = (each for each in old if each in rules.terrains and (is_a_line or rules.terrains[each].is_a_line))
        return tuple(sorted({*kept, key}))

    def apply(self, game: SharedGame) -> None:
        rules = game.tables.lands
        key = find_key(self.terrain, rules.terrains, "terrain")
        atlas = atlas_of(game.state)
        cells = dict.fromkeys(_read_hex(atlas, each).key for each in self.hexes)
        painted = {cell: self._over(rules, key, atlas.hexes.get(cell, ())) for cell in cells}
        hexes = {cell: terrains for cell, terrains in (atlas.hexes | painted).items() if terrains}
        if len(hexes) > MOST_PAINTED:
            raise Refusal(f"A map holds at most {MOST_PAINTED} painted hexes.")
        if hexes != atlas.hexes:
            change_map(game, hexes=hexes)
            game.say(f"Painted on the map: {hexes_in_words(len(cells))} of {rules.terrains[key].name.lower()}.")


def _rescale(game: SharedGame, atlas: Atlas, across: int) -> None:
    rules = game.tables.lands
    if len(atlas.hexes) * (across / atlas.hexes_across) ** 2 > MOST_PAINTED:
        raise Refusal(f"At that scale the map would have more than {MOST_PAINTED} painted hexes.")
    hexes, lost = repainted(rules, atlas, Grid.of(replace(atlas, hexes_across=across)))
    change_map(game, hexes_across=across, hexes=hexes)
    loss = f" Too small for that scale, and lost: {hexes_in_words(lost)} of painted ground." if lost else ""
    game.say(f"The map is {across} hexes across, which is {across * rules.miles_a_hex} miles.{loss}")


class EditMap(Action, tag="edit-map"):
    """Say how many hexes the map is across, and whether players get its picture. `no_picture` takes that away."""

    hexes_across: HexesAcross | None = None
    players_see_picture: bool | None = None
    no_picture: bool = False
    is_correction = True

    def apply(self, game: SharedGame) -> None:
        atlas = atlas_of(game.state)
        if (across := self.hexes_across) and across != atlas.hexes_across:
            _rescale(game, atlas, across)
        if self.players_see_picture not in (None, atlas.players_see_picture):
            change_map(game, players_see_picture=self.players_see_picture)
            told = "Players get the map's picture." if self.players_see_picture else "The map's picture is a secret."
            game.say(told, secret=not self.players_see_picture)
        if self.no_picture and atlas.picture:
            change_map(game, picture="")
            game.say("The map has no picture now.")


class PinPlace(Action, tag="pin-place"):
    """Put a `place` on the map `at` a point, or with none take it off. The map is 6000 wide."""

    place: Name
    at: Spot | None = None

    def apply(self, game: SharedGame) -> None:
        place = find_place(game, self.place)
        if self.at != place.pin:
            pinned = game.change(write_down(game, place), pin=self.at and on_the_map(game, self.at))
            how = "was moved on" if place.pin else "was put on"
            tell_of(game, pinned, f"{place.name} {how if self.at else 'was taken off'} the map.")


def _pin_of(game: SharedGame, name: str) -> Spot:
    place = find_place(game, name)
    return place.pin or game.impossible(Kind.NOT_ALLOWED, f"{place.name} is not on the map.")


def _tell_of_a_route(game: SharedGame, route: Route, text: str) -> None:
    stops = stops_of(game.state, route.via)
    game.say(text, secret=any(each.secret for each in stops), topics=route.topics)


class KeepRoute(Action, tag="keep-route"):
    """Keep a route for later journeys: through `places` that are on the map, or `via` points of it."""

    name: Name
    places: Names = ()
    via: Waypoints = ()

    def apply(self, game: SharedGame) -> None:
        atlas = atlas_of(game.state)
        if self.places and self.via:
            raise Refusal("Give a route by its places or by its points, not both.")
        via = tuple(on_the_map(game, each) for each in self.via) or tuple(_pin_of(game, each) for each in self.places)
        if not (length := len(Grid.of(atlas).entered(via))):
            raise Refusal("A route needs a start and an end, in different hexes.")
        require_unused(self.name, atlas.routes, "route")
        topics = (*(each.topic() for each in stops_of(game.state, via)), *topics_within(game.state, self.name))
        route = Route(name=self.name, via=via, topics=tuple(dict.fromkeys(topics)))
        require_storable(change_map(game, routes=(*atlas.routes, route)), "The map")
        _tell_of_a_route(game, route, f"The route “{self.name}” is kept: {hexes_in_words(length)}.")


class RemoveRoute(Action, tag="remove-route"):
    """Forget a `route` that was kept."""

    route: Name

    def apply(self, game: SharedGame) -> None:
        route = find_route(game, self.route)
        change_map(game, routes=swapped(atlas_of(game.state).routes, route))
        _tell_of_a_route(game, route, f"The route “{route.name}” is forgotten.")
