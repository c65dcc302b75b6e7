"""Changing the name of a place or a person wherever it stands. An empty name takes it off."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.records import lore_topic
from tor_desktop.rules.names import fold
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.record import Entity


def _renamer(old: str, new: str) -> Callable[[str], str]:
    return lambda name: new if name and fold(name) == fold(old) else name


def _rename_in(game: SharedGame, records: Iterable[Entity], field: str, renamed: Callable[[str], str]) -> None:
    for record in list(records):
        if (name := renamed(getattr(record, field))) != getattr(record, field):
            game.change(record, **{field: name})


def _rename_in_routes(game: SharedGame, old: str, new: str) -> None:
    """So that a route is hidden and revealed with the place, whatever that is called by then."""
    renamed = _renamer(lore_topic(old), lore_topic(new))
    for atlas in list(game.state.maps.values()):
        routes = (replace(route, topics=tuple(map(renamed, route.topics))) for route in atlas.routes)
        game.change(atlas, routes=tuple(routes))


def rename_place(game: SharedGame, old: str, new: str) -> None:
    renamed = _renamer(old, new)
    state = game.state
    for table in (state.holdings, state.people, state.loose_ends):
        _rename_in(game, table.values(), "place", renamed)
    _rename_in(game, state.heroes.values(), "home", renamed)
    game.change_company(place=renamed(game.company.place))
    game.hooks.rename_havens(game, renamed)
    if new:
        _rename_in_routes(game, old, new)
    if phase := parts.latest_phase(game):
        own = {key: replace(part, place=renamed(part.place)) for key, part in phase.parts.items()}
        game.change(phase, place=renamed(phase.place), parts=own)
    for scene in (each for each in scenes_under_way(game) if each.destination):
        scene.change(game, destination=renamed(scene.destination))


def rename_person(game: SharedGame, old: str, new: str) -> None:
    renamed = _renamer(old, new)
    _rename_in(game, game.state.holdings.values(), "steward", renamed)
    _rename_in(game, game.state.loose_ends.values(), "person", renamed)
    game.hooks.rename_patrons(game, renamed)
    for scene in (each for each in scenes_under_way(game) if each.audience):
        scene.change(game, audience=renamed(scene.audience))
