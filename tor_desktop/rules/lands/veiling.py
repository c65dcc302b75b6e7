"""Keeping the names of secret places and people out of the public records that link to them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.lands.atlas import stops_of
from tor_desktop.rules.lands.naming import names_within
from tor_desktop.rules.lands.records import Lore, Memory, Route
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.state import Campaign


def _secret_names(written: Mapping[str, Lore]) -> set[str]:
    return {fold(each.name) for each in written.values() if each.secret}


def without_links_to_secrets(public: Campaign[Any, Any], whole: Campaign[Any, Any]) -> Campaign[Any, Any]:
    places = _secret_names(whole.places)
    people = _secret_names(whole.people)
    if not (places or people or whole.maps):
        return public

    def unless_among(secrets: set[str], name: str) -> str:
        return "" if fold(name) in secrets else name

    def is_open(route: Route) -> bool:
        was_drawn_to_one = set(route.topics).intersection(whole.company.secret_topics)
        return not (was_drawn_to_one or any(each.secret for each in stops_of(whole, route.via)))

    # A public route no longer says which places it was drawn through.
    open_routes = {route.name for atlas in whole.maps.values() for route in atlas.routes if is_open(route)}

    def open_ones(routes: tuple[Route, ...]) -> tuple[Route, ...]:
        return tuple(route for route in routes if route.name in open_routes)

    written: list[Lore] = [*whole.places.values(), *whole.people.values()]
    hidden = {name for each in written if each.secret for name in (each.name, *each.former_names)}

    def names_none(text: str) -> bool:
        return not (hidden and names_within(text, hidden))

    def open_memories(memories: tuple[Memory, ...]) -> tuple[Memory, ...]:
        """That of an arrival says where the journey began."""
        return tuple(each for each in memories if names_none(each.text))

    closed = [route.via for atlas in whole.maps.values() for route in atlas.routes if not is_open(route)]

    def veiled(scene: Any) -> Any:
        via = getattr(scene, "via", ())
        if via and (via in closed or via[::-1] in closed or any(each.secret for each in stops_of(whole, via))):
            scene = replace(scene, via=())
        return replace(scene, **{key: "" for key in ("name", "goal") if not names_none(getattr(scene, key, ""))})

    play = public.company.play
    stored = (getattr(play, field) for field in play.__struct_fields__)
    scenes = {each.kind: veiled(each) for each in stored if isinstance(each, Scene)}
    latest = replace(play.latest, sentences=tuple(filter(names_none, play.latest.sentences)))
    return replace(
        public,
        company=replace(public.company, play=replace(play, latest=latest, **scenes)),
        places={key: replace(each, memories=open_memories(each.memories)) for key, each in public.places.items()},
        people={key: replace(each, place=unless_among(places, each.place)) for key, each in public.people.items()},
        loose_ends={
            key: replace(each, place=unless_among(places, each.place), person=unless_among(people, each.person))
            for key, each in public.loose_ends.items()
        },
        maps={key: replace(each, routes=open_ones(each.routes)) for key, each in public.maps.items()},
    )
