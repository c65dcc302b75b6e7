"""Changing the name of a place or a person wherever it stands. An empty name takes it off."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.naming import with_new_name
from tor_desktop.rules.lands.records import called, lore_topic
from tor_desktop.rules.names import HasName, fold, numbered, renamer
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.prepared_names import change_prepared, with_field_renamed
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.record import Entity, swapped
from tor_desktop.rules.state import Prepared
from tor_desktop.rules.words import shortened

# It leaves room for the number that tells two alike apart.
LONGEST_NAME = 110


def _rename_in(game: SharedGame, records: Iterable[Entity], field: str, renamed: Callable[[str], str]) -> None:
    for record in list(records):
        if (name := renamed(getattr(record, field))) != getattr(record, field):
            game.change(record, **{field: name})


def _following(game: SharedGame, thing: HasName, among: Iterable[HasName], old: str, new: str) -> str:
    """The name of a thing that may be called after the place or person."""
    name = with_new_name(game.state, thing.name, old, new)
    if name == thing.name:
        return name
    return numbered(shortened(name, LONGEST_NAME), (each for each in among if each is not thing))


def _rename_in_routes(game: SharedGame, old: str, new: str) -> None:
    """A route is hidden and revealed with the place, whatever that is called by then."""
    renamed = renamer(lore_topic(old), lore_topic(new))
    for atlas in list(game.state.maps.values()):
        routes = list(atlas.routes)
        for index, route in enumerate(routes):
            name = _following(game, route, routes, old, new)
            topics = (*map(renamed, route.topics), *([lore_topic(new)] if name != route.name else []))
            routes[index] = replace(route, name=name, topics=tuple(dict.fromkeys(topics)))
            change_prepared(game, partial(with_field_renamed, field="route", renamed=renamer(route.name, name)))
        game.change(atlas, routes=tuple(routes))


def _rename_in_promises(game: SharedGame, old: str, new: str) -> None:
    """A secret's name goes into none that players see."""
    person = called(new, game.state.people)
    is_secret = bool(person and person.secret)
    for end in list(game.state.loose_ends.values()):
        if end.kind == "promise" and fold(end.person) == fold(old) and (end.secret or not is_secret):
            game.put(end.renamed(_following(game, end, game.state.loose_ends.values(), old, new)))


def _rename_in_titles(game: SharedGame, old: str, new: str) -> None:
    """Of prepared scenes. One that meets a person has that person's name for its own."""
    for prepared in game.company.prepared:
        titled = replace(prepared, name=_following(game, prepared, game.company.prepared, old, new))
        if not prepared.audience:
            titled = with_field_renamed(titled, "name", partial(_with_new_label, game, old=old, new=new))
        game.change_company(prepared=swapped(game.company.prepared, prepared, titled))


def _with_new_label(game: SharedGame, text: str, old: str, new: str) -> str:
    label = with_new_name(game.state, text, old, new)
    return text if label == text else shortened(label, LONGEST_NAME)


def _bound_for(prepared: Prepared, renamed: Callable[[str], str]) -> Prepared:
    return replace(with_field_renamed(prepared, "to", renamed), destination=renamed(prepared.destination))


def _meeting(prepared: Prepared, renamed: Callable[[str], str]) -> Prepared:
    if not prepared.audience:
        return prepared
    return replace(with_field_renamed(prepared, "name", renamed), audience=renamed(prepared.audience))


def rename_place(game: SharedGame, old: str, new: str) -> None:
    renamed = renamer(old, new)
    state = game.state
    for table in (state.holdings, state.people, state.loose_ends):
        _rename_in(game, table.values(), "place", renamed)
    _rename_in(game, state.heroes.values(), "home", renamed)
    game.change_company(place=renamed(game.company.place))
    game.hooks.rename_havens(game, renamed)
    if new:
        _rename_in_routes(game, old, new)
        _rename_in_titles(game, old, new)
        change_prepared(game, partial(_bound_for, renamed=renamed))
    if phase := parts.latest_phase(game):
        own = {key: replace(part, place=renamed(part.place)) for key, part in phase.parts.items()}
        game.change(phase, place=renamed(phase.place), parts=own)
    for scene in (each for each in scenes_under_way(game) if each.destination):
        scene.change(game, destination=renamed(scene.destination))
    for scene in scenes_under_way(game):
        if played := scene.last_played:
            scene.change(game, last_played=replace(played, place=renamed(played.place)))


def rename_person(game: SharedGame, old: str, new: str) -> None:
    renamed = renamer(old, new)
    if new:
        _rename_in_promises(game, old, new)
        _rename_in_titles(game, old, new)
        change_prepared(game, partial(_meeting, renamed=renamed))
    _rename_in(game, game.state.holdings.values(), "steward", renamed)
    _rename_in(game, game.state.loose_ends.values(), "person", renamed)
    game.hooks.rename_patrons(game, renamed)
    for scene in (each for each in scenes_under_way(game) if each.audience):
        scene.change(game, audience=renamed(scene.audience))
