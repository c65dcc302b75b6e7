"""Keeping the names of secret places and people out of the public records that link to them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.lands.atlas import stops_of
from tor_desktop.rules.lands.naming import finder_of_secrets
from tor_desktop.rules.lands.records import Atlas, LooseEnd, Lore, Person, Place, Route, Waypoints
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.records import Latest
from tor_desktop.rules.play.scene import scenes_in
from tor_desktop.rules.state import Campaign


def without_secret_names(latest: Latest, whole: Campaign[Any, Any]) -> Latest:
    secrets = finder_of_secrets(whole)
    kept = [place for place, text in enumerate(latest.sentences) if not secrets.names_in(text)]
    return replace(
        latest,
        sentences=tuple(latest.sentences[place] for place in kept),
        rolls=tuple(new for new, old in enumerate(kept) if old in latest.rolls),
    )


def _folded_secrets(written: Mapping[str, Lore]) -> set[str]:
    return {fold(each.name) for each in written.values() if each.secret}


def _unless_among(secrets: set[str], name: str) -> str:
    return "" if fold(name) in secrets else name


class _Veil:
    """Takes out of a public record whatever would point to a secret of the `whole` campaign."""

    def __init__(self, whole: Campaign[Any, Any]) -> None:
        self._whole = whole
        self._places = _folded_secrets(whole.places)
        self._people = _folded_secrets(whole.people)
        self._secrets = finder_of_secrets(whole)
        # A public route no longer says which places it was drawn through, so the whole campaign is asked.
        routes = (route for atlas in whole.maps.values() for route in atlas.routes)
        self._hidden_routes = {route.name: route.via for route in routes if self._is_hidden(route)}

    @property
    def hides_anything(self) -> bool:
        return bool(self._places or self._people or self._hidden_routes)

    def _stops_at_a_secret(self, via: Waypoints) -> bool:
        return bool(self._places) and any(each.secret for each in stops_of(self._whole, via))

    def _is_hidden(self, route: Route) -> bool:
        was_drawn_to_one = not set(route.topics).isdisjoint(self._whole.company.secret_topics)
        return was_drawn_to_one or self._stops_at_a_secret(route.via)

    def scene(self, scene: Any) -> Any:
        via = getattr(scene, "via", ())
        hidden = self._hidden_routes.values()
        if via and (via in hidden or via[::-1] in hidden or self._stops_at_a_secret(via)):
            scene = replace(scene, via=())
        return replace(
            scene, **{key: "" for key in ("name", "goal") if self._secrets.names_in(getattr(scene, key, ""))}
        )

    def place(self, place: Place) -> Place:
        """The memory of an arrival says where the journey began."""
        return replace(place, memories=tuple(each for each in place.memories if not self._secrets.names_in(each.text)))

    def person(self, person: Person) -> Person:
        return replace(person, place=_unless_among(self._places, person.place))

    def loose_end(self, end: LooseEnd) -> LooseEnd:
        return replace(
            end, place=_unless_among(self._places, end.place), person=_unless_among(self._people, end.person)
        )

    def atlas(self, atlas: Atlas) -> Atlas:
        return replace(atlas, routes=tuple(route for route in atlas.routes if route.name not in self._hidden_routes))


def without_links_to_secrets(public: Campaign[Any, Any], whole: Campaign[Any, Any]) -> Campaign[Any, Any]:
    veil = _Veil(whole)
    if not veil.hides_anything:
        return public
    play = public.company.play
    scenes = {each.kind: veil.scene(each) for each in scenes_in(play)}
    latest = without_secret_names(play.latest, whole)
    return replace(
        public,
        company=replace(public.company, play=replace(play, latest=latest, **scenes)),
        places={key: veil.place(each) for key, each in public.places.items()},
        people={key: veil.person(each) for key, each in public.people.items()},
        loose_ends={key: veil.loose_end(each) for key, each in public.loose_ends.items()},
        maps={key: veil.atlas(each) for key, each in public.maps.items()},
    )
