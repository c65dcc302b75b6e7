"""Keeping the names of secret places and people out of the public records that link to them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.lands.atlas import stops_of
from tor_desktop.rules.lands.naming import names_within, secret_names, secrets_within
from tor_desktop.rules.lands.records import Lore, Memory, Route
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.records import Latest
from tor_desktop.rules.play.scene import scenes_in
from tor_desktop.rules.state import Campaign


def _secret_names(written: Mapping[str, Lore]) -> set[str]:
    return {fold(each.name) for each in written.values() if each.secret}


def without_secret_names(latest: Latest, whole: Campaign[Any, Any]) -> Latest:
    kept = [place for place, text in enumerate(latest.sentences) if not secrets_within(whole, text)]
    return replace(
        latest,
        sentences=tuple(latest.sentences[place] for place in kept),
        rolls=tuple(new for new, old in enumerate(kept) if old in latest.rolls),
    )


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

    hidden = secret_names(whole)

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
    scenes = {each.kind: veiled(each) for each in scenes_in(play)}
    latest = without_secret_names(play.latest, whole)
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
