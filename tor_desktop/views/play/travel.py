"""The parts of a journey's page that the editions share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.names import row
from tor_desktop.rules.play.travel import Role, SettingOut, Travels, season_for
from tor_desktop.rules.record import Named
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import card, hero_field, heroes_field
from tor_desktop.sheet.cells import Across, Band, Button, Card, Column, Text, Tile
from tor_desktop.sheet.forms import Field, Form, Group, options_of, plain_options
from tor_desktop.views.adventurers.comparing import comparison_bands
from tor_desktop.views.invitations import Step, steps_card, tiles_card
from tor_desktop.views.lands.links import place_field
from tor_desktop.views.play.rolls import named

_FIELDS = {"scout": "scouts", "hunter": "hunters", "look-out": "look_outs"}


class RoutePlan(NamedTuple):
    """An edition's reckoning of a route, for those on foot."""

    length: str
    days: int
    setting_out: Form


RoutePlanner = Callable[[Any, tuple[Spot, ...]], RoutePlan]


def route_fields(game: SharedGame, via: tuple[Spot, ...]) -> list[Field]:
    """Unless a route has been drawn, a kept one can be picked."""
    names = tuple(route.name for route in atlas_of(game.state).routes)
    if via or not names:
        return []
    return [
        Field("route", "Kept route", "choice", "", (("", "None"), *plain_options(names))),
        Field("backwards", "The way back", "toggle", False, only_with={"route": names}),
    ]


def season_field(game: SharedGame, seasons: Mapping[str, Named]) -> Field:
    return Field("season", "Season", "choice", season_for(game, None, seasons), options_of(seasons))


def setting_out(game: SharedGame, action: SettingOut, roles: Mapping[str, Role], *route: Field) -> Form:
    """Each role starts with the best of those who have none yet."""
    free = list(game.heroes)
    best: dict[str, tuple[str, ...]] = {}
    for key, role in roles.items():
        chosen = max(free or game.heroes, key=lambda hero: rank_of(game.tables, hero, role.skill), default=None)
        best[key] = (chosen.id,) if chosen else ()
        free = [hero for hero in free if hero is not chosen]
    everyone = options_of({hero.id: hero for hero in game.heroes})
    duties = (
        hero_field(game, "guide", roles["guide"].name, "".join(best["guide"])),
        *(Field(field, roles[key].name, "several", best[key], everyone) for key, field in _FIELDS.items()),
    )
    plan = place_field(game, "to", "Where to", action.destination(game)), heroes_field(game, "Travellers"), *route
    return Form("Begin a journey", action, (Group("", plan), Group("", duties)), "Set out")


def before_setting_out(game: SharedGame, opening: Tile, roles: Mapping[str, Role], *steps: Step) -> list[Band]:
    skills = dict.fromkeys(role.skill for role in roles.values())
    labels = {
        key: f"{listed(role.name for role in roles.values() if role.skill == key)} ({ability_name(game.tables, key)})"
        for key in skills
    }
    return [
        (tiles_card([opening]),),
        (steps_card("How a journey goes", *steps),),
        *comparison_bands(game, "Who suits each role", skills, labels),
    ]


def travellers_card(
    game: SharedGame,
    journey: Travels,
    roles: Mapping[str, Role],
    state: Callable[[Any], str],
    ways: Callable[[Any], Iterable[Button]],
    *aside: Button,
) -> Card:
    rows = []
    for hero in map(game.hero, journey.heroes):
        held = ", ".join(row(roles, key, Role).name for key in journey.roles_of(hero.id))
        name = named(game, hero, ", ".join(labels_of(game.hooks.conditions(game, hero))))
        rows.append((name, Text(held, "muted"), Text(state(hero)), Across(tuple(ways(hero)))))
    columns = (Column(weight=2), Column(weight=2), Column(weight=4), Column(align="right"))
    return card("Travellers", rows, *aside, columns=columns, ruled=True)
