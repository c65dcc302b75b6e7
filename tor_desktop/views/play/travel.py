"""The parts of a journey's page that the editions share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.company.calendar import day_after
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of, stops_of
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.names import fold, row
from tor_desktop.rules.play.travel import Role, SettingOut, Travels, Waymark, season_for
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.words import capitalised, listed
from tor_desktop.sheet.building import card, hero_field, heroes_field
from tor_desktop.sheet.cells import Across, Cell, Stack, Text, Tile, Wrap
from tor_desktop.sheet.forms import Field, Form, Group, joined, options_of, plain_options
from tor_desktop.sheet.pages import Band, Card, Column, Row
from tor_desktop.sheet.tracks import Milestone, Road
from tor_desktop.views.adventurers.comparing import comparison_bands
from tor_desktop.views.invitations import Step, steps_card, tiles_card
from tor_desktop.views.lands.links import place_field
from tor_desktop.views.play.roll_lines import HOW_TO_TYPE, OWN_DICE, hero_cell, result_cell
from tor_desktop.views.play.rolls import tray_of

_FIELDS = {"scout": "scouts", "hunter": "hunters", "look-out": "look_outs"}
_FIGURE_WIDTH = 170
_TRAVELLER_WIDTH = 140


class RoutePlan(NamedTuple):
    """An edition's reckoning of a route, for those on foot."""

    length: str
    days: int
    setting_out: Form


RoutePlanner = Callable[[Any, tuple[Spot, ...]], RoutePlan]


def _place_at(game: SharedGame, spot: Spot) -> str:
    return next((place.name for place in stops_of(game.state, [spot])), "")


def route_fields(game: SharedGame, via: tuple[Spot, ...]) -> list[Field]:
    """Unless a route has been drawn, a kept one can be picked. That says where to, by the way that is taken."""
    routes = atlas_of(game.state).routes
    if via or not routes:
        return []
    picking: dict[str, dict[str, Any]] = {}
    turning: dict[str, dict[str, Any]] = {}
    for route in routes:
        start = _place_at(game, route.via[0])
        end = _place_at(game, route.via[-1])
        is_at_its_end = bool(end) and fold(end) == fold(game.company.place) != fold(start)
        picking[route.name] = {"to": start if is_at_its_end else end, "backwards": is_at_its_end}
        turning |= {joined(route.name, False): {"to": end}, joined(route.name, True): {"to": start}}
    names = tuple(picking)
    return [
        Field("route", "Kept route", "choice", "", (("", "None"), *plain_options(names)), sets=picking),
        Field("backwards", "The way back", "toggle", False, sets=turning, only_with={"route": names}),
    ]


def by_the_date(asked: Form) -> Form:
    """A journey that is written ahead has the season in which it begins, unless one is picked."""

    def undated(field: Field) -> Field:
        options = (("", "By the date"), *field.options)
        return replace(field, value="", options=options) if field.key == "season" else field

    groups = (replace(group, fields=tuple(map(undated, group.fields))) for group in asked.groups)
    return replace(asked, groups=tuple(groups))


def season_field(game: SharedGame, seasons: Mapping[str, Named]) -> Field:
    return Field("season", "Season", "choice", season_for(game, None, seasons), options_of(seasons))


def setting_out(game: SharedGame, action: SettingOut, roles: Mapping[str, Role], *route: Field) -> Form:
    """The form that begins a journey. Each role, the Guide's first, opens on the best hero who has none yet."""
    free = list(game.heroes)
    best: dict[str, tuple[str, ...]] = {}
    for key, role in ({"guide": roles["guide"]} | dict(roles)).items():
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


def before_setting_out(
    game: SharedGame, opening: Tile, prepared: Card, roles: Mapping[str, Role], *steps: Step
) -> list[Band]:
    skills = dict.fromkeys(role.skill for role in roles.values())
    labels = {
        key: f"{listed(role.name for role in roles.values() if role.skill == key)} ({ability_name(game.tables, key)})"
        for key in skills
    }
    return [
        (tiles_card([opening]),),
        (prepared,),
        (steps_card("How a journey goes", *steps),),
        *comparison_bands(game, "Who suits each role", skills, labels),
    ]


def road_of(game: SharedGame, journey: Travels, length: int, at: int, told: str) -> Road:
    marks = tuple(Milestone(each.at, each.went_well) for each in journey.waymarks)
    return Road(told, length, at, game.company.place, journey.destination or journey.name, marks)


def large_figure(figure: str, counts: str) -> Across:
    return Across((Text(figure, "big"), Text(counts, "muted")))


def figures_row(*figures: Cell) -> Row:
    return (Wrap(figures, _FIGURE_WIDTH, is_a_table=True),)


def arrival_figures(game: SharedGame, days_left: int) -> list[Across]:
    left = large_figure(str(days_left), "day to go" if days_left == 1 else "days to go")
    if not (game.company.day and days_left):
        return [left]
    return [left, large_figure(game.tables.calendar.name_of(day_after(game, days_left)), "to arrive")]


def waymarks_band(game: SharedGame, journey: Travels, roles: Mapping[str, Role], unit: str) -> Band:
    def told(mark: Waymark) -> Row:
        words = capitalised(mark.outcome(game))
        outcome = {
            None: Text("Still to be faced", "muted"),
            True: Text(words, mark="done"),
            False: Text(words, "warning"),
        }[mark.went_well]
        role = row(roles, mark.role, Role).name if mark.role else "Everyone"
        return Text(f"{unit} {mark.at}", "muted"), Text(mark.name, "strong"), Text(role, "muted"), outcome

    columns = (Column(), Column(weight=2), Column(weight=1), Column(weight=2))
    return (card("On the way", map(told, journey.waymarks), columns=columns),) if journey.waymarks else ()


def traveller(game: SharedGame, journey: Travels, roles: Mapping[str, Role], hero: Adventurer) -> Cell:
    return hero_cell(game, hero, ", ".join(row(roles, key, Role).name for key in journey.roles_of(hero.id)))


def with_the_last_roll(journey: Travels, hero: Adventurer, state: Cell) -> Cell:
    """`state` is how the hero fares."""
    answer = journey.results.get(hero.id)
    return Stack((result_cell(answer, names_the_roll=True).cells[0], state)) if answer else state


def travellers_for_players(
    game: SharedGame, journey: Travels, roles: Mapping[str, Role], state: Callable[[Any], Cell]
) -> Band:
    def told(hero: Adventurer) -> Stack:
        answer = journey.results.get(hero.id)
        dice = [Across((tray_of(answer.throw),))] if answer else []
        return Stack((traveller(game, journey, roles, hero), *dice, with_the_last_roll(journey, hero, state(hero))))

    cells = tuple(told(game.hero(key)) for key in journey.heroes)
    return (card("", [(Wrap(cells, _TRAVELLER_WIDTH, is_a_table=True),)]),)


def travellers_card(rows: Iterable[Row], *aside: Cell) -> Card:
    """Each row has the hero, how they fare, their own dice and their rolls."""
    columns = (Column("Hero", 3), Column("On the road", 4), OWN_DICE, Column(align="right"))
    return card("Travellers", (*rows, HOW_TO_TYPE), *aside, columns=columns, ruled=True)
