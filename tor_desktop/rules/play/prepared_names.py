"""Keeping prepared scenes true to the places, people, routes, adversaries and heroes that they name."""

from collections.abc import Callable
from typing import Any

from msgspec import json
from msgspec.structs import replace

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Prepared

Renamer = Callable[[str], str]
# The fields of a scene's order that name one hero, and those that name several.
_ONE_HERO = ("guide", "spokesman")
_SEVERAL_HEROES = ("heroes", "riders", "scouts", "hunters", "look_outs")


def _fields_of(prepared: Prepared) -> dict[str, Any]:
    return json.decode(prepared.order, type=dict[str, Any])


def _with_fields(prepared: Prepared, **fields: object) -> Prepared:
    return replace(prepared, order=json.encode(_fields_of(prepared) | fields).decode())


def change_prepared(game: BaseGame, changed: Callable[[Prepared], Prepared]) -> None:
    if (prepared := tuple(map(changed, game.company.prepared))) != game.company.prepared:
        game.change_company(prepared=prepared)


def with_field_renamed(prepared: Prepared, field: str, renamed: Renamer) -> Prepared:
    name = _fields_of(prepared).get(field)
    return _with_fields(prepared, **{field: renamed(name)}) if name else prepared


def with_adversary_renamed(prepared: Prepared, renamed: Renamer) -> Prepared:
    if not prepared.adversaries:
        return prepared
    foes = [each | {"adversary": renamed(each["adversary"])} for each in _fields_of(prepared)["foes"]]
    return replace(_with_fields(prepared, foes=foes), adversaries=tuple(map(renamed, prepared.adversaries)))


def with_heroes_as(prepared: Prepared, key_for: Renamer) -> Prepared:
    """With each hero under another key, such as their id. One whose new key is empty is left out."""
    fields = _fields_of(prepared)
    ones = {field: key_for(fields[field]) or None for field in _ONE_HERO if fields.get(field)}
    lists = {field: list(filter(None, map(key_for, fields[field]))) for field in _SEVERAL_HEROES if fields.get(field)}
    return _with_fields(prepared, **ones, **lists)


def describe_prepared(game: BaseGame) -> list[dict[str, Any]]:
    """Their orders, with heroes' names in place of their ids."""
    named = (with_heroes_as(each, lambda key: game.hero(key).name) for each in game.company.prepared)
    return [_fields_of(each) | {"title": each.name} for each in named]
