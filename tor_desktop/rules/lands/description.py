"""What `show --json` says of the lands, their folk and the date."""

from typing import Any

from msgspec import to_builtins

from tor_desktop.rules.company.calendar import date_of, due_in_words, season_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.lands.records import LooseEnd, Lore, Place


def _written(entry: Lore) -> dict[str, Any]:
    return {field: getattr(entry, field) for field in ("name", "note", "loremaster_notes", "secret")}


def _place(game: SharedGame, place: Place) -> dict[str, Any]:
    mounts = game.hooks.mounts_to_buy(game)
    return _written(place) | {
        "kind": place.kind,
        "folk": [folk_name(game.tables, each) for each in place.folk],
        "stables": [mounts[key].name for key in place.stables if key in mounts],
        "no_stables": place.no_stables,
        "at": to_builtins(place.pin),
        "memories": to_builtins(place.memories),
    }


def _loose_end(game: SharedGame, end: LooseEnd) -> dict[str, Any]:
    hero = game.state.heroes.get(end.hero)
    holding = game.state.holdings.get(end.holding)
    return _written(end) | {
        **{field: getattr(end, field) for field in ("kind", "place", "person", "year", "outcome")},
        "hero": hero.name if hero else "",
        "holding": holding.name if holding else "",
        "due": due_in_words(game, end.due) if end.due else "",
        "resolved": bool(end.resolved_in),
    }


def describe_lands(game: SharedGame) -> dict[str, Any]:
    return {
        "date": date_of(game),
        "season": season_of(game),
        "place": game.company.place,
        "places": [_place(game, each) for each in places_of(game).values()],
        "people": [
            _written(each) | {"place": each.place, "memories": to_builtins(each.memories)}
            for each in people_of(game).values()
        ],
        "loose_ends": [_loose_end(game, each) for each in game.state.loose_ends.values()],
        "routes": to_builtins(atlas_of(game.state).routes),
    }
