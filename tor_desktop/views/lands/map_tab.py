"""The map, with its tools above it and what the tool in hand needs below."""

from collections.abc import Iterator

from msgspec.structs import replace

from tor_desktop.rules.company.calendar import day_after
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of, stops_of, terrains_along
from tor_desktop.rules.lands.mapping import KeepRoute, PaintHexes, PinPlace, RemoveRoute
from tor_desktop.rules.lands.records import Lore, Place, Spot
from tor_desktop.rules.names import fold, numbered
from tor_desktop.rules.play.scene import scenes_under_way
from tor_desktop.rules.play.travel import Travels
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet.building import asking, captioned, card, menu, menu_item, note
from tor_desktop.sheet.cells import Across, Button, Map, Pin, Stack, Text, Trail, Wrap
from tor_desktop.sheet.closeup import Closeup, Tool
from tor_desktop.sheet.commands import Ask, Command, Do, Go
from tor_desktop.sheet.forms import Field, form
from tor_desktop.sheet.maps import with_spot
from tor_desktop.sheet.pages import Card, Row, Tab
from tor_desktop.views.lands.entry_cards import start_of_a_route
from tor_desktop.views.lands.forms import map_form, new_place_form, revealing
from tor_desktop.views.lands.links import LANDS, MAP_TAB, to_entry
from tor_desktop.views.lands.rows import place_in_brief, place_sign
from tor_desktop.views.play.travel import RoutePlanner

_TOOLS: dict[Tool, tuple[str, str]] = {
    "look": ("Look", "cursor-default-outline"),
    "route": ("Draw a route", "map-marker-path"),
    "pin": ("Pin a place", "map-marker-plus"),
    "paint": ("Paint", "brush"),
}
# Those that change nothing, and so are a player's too.
_HARMLESS_TOOLS = ("look", "route")


def pins_of(game: SharedGame) -> Iterator[tuple[Place, Pin]]:
    for place in game.state.places.values():
        if place.pin:
            sign = place_sign(game, place)
            is_here = fold(place.name) == fold(game.company.place)
            yield place, Pin(place.pin, place.name, sign.shade, sign.charge, is_here=is_here)


def trails_of(game: SharedGame) -> list[Trail]:
    """The kept routes, and that of a journey under way."""
    journeys = (each for each in scenes_under_way(game) if isinstance(each, Travels) and each.via)
    kept = [Trail(route.via) for route in atlas_of(game.state).routes]
    return kept + [Trail(each.via, is_bold=True) for each in journeys]


def _live_pin(game: SharedGame, place: Place, pin: Pin, closeup: Closeup, chosen: Lore | None) -> Pin:
    is_chosen = chosen is not None and chosen.id == place.id
    if closeup.tool == "route":
        return replace(pin, command=with_spot(Go(LANDS, closeup), pin.at), is_chosen=is_chosen)
    moving = Do((PinPlace(place=place.id),)) if is_chosen and not game.company.copy else None
    return replace(pin, command=to_entry(place), is_chosen=is_chosen, moving=moving)


def _to_pin(closeup: Closeup, chosen: Lore | None) -> Place | None:
    return chosen if closeup.entry and isinstance(chosen, Place) and not chosen.pin else None


def _on_click(game: SharedGame, closeup: Closeup, chosen: Lore | None) -> Command | None:
    if closeup.tool == "route":
        return Go(LANDS, closeup)
    if closeup.tool != "pin":
        return None
    return Do((PinPlace(place=place.id),)) if (place := _to_pin(closeup, chosen)) else Ask(new_place_form(game))


def _brush(game: SharedGame, closeup: Closeup) -> str:
    rules = game.tables.lands
    others = (key for key in rules.terrains if key != rules.open_ground)
    return closeup.brush if closeup.brush in rules.terrains else next(others, rules.open_ground)


def _map(game: SharedGame, closeup: Closeup, chosen: Lore | None) -> Map:
    return Map(
        atlas_of(game.state),
        game.tables.lands,
        tuple(_live_pin(game, place, pin, closeup, chosen) for place, pin in pins_of(game)),
        (*trails_of(game), *([Trail(closeup.via, is_bold=True)] if closeup.via else [])),
        _on_click(game, closeup, chosen),
        PaintHexes(terrain=_brush(game, closeup)) if closeup.tool == "paint" else None,
    )


def _kept_routes(game: SharedGame, closeup: Closeup) -> list[Button]:
    def showing(label: str, via: tuple[Spot, ...]) -> Button:
        return Button(label, Go(LANDS, Closeup(closeup.entry, tool="route", via=via)))

    items = [
        menu(
            route.name,
            (
                showing("Show it", route.via),
                showing("Show the way back", route.via[::-1]),
                menu_item("Forget it", RemoveRoute(route=route.name)),
            ),
        )
        for route in atlas_of(game.state).routes
    ]
    return [menu("Kept routes…", items, "link")] if items else []


def _tools(game: SharedGame, closeup: Closeup) -> Wrap:
    tools = []
    for tool, (label, icon) in _TOOLS.items():
        if tool in _HARMLESS_TOOLS or not game.company.copy:
            # With no place chosen, a pin makes a new one.
            entry = "" if tool == "pin" else closeup.entry
            taking_up = Closeup(entry, tool=tool, via=start_of_a_route(game) if tool == "route" else ())
            tools.append(Button(label, Go(LANDS, taking_up), style="pick", chosen=tool == closeup.tool, icon=icon))
    return Wrap((*tools, *_kept_routes(game, closeup), asking("Scale…", map_form(game), name="The map's scale")))


def _route_title(game: SharedGame, via: tuple[Spot, ...]) -> str:
    start, end = ([each.name for each in stops_of(game.state, [spot])] for spot in (via[0], via[-1]))
    if end:
        return f"{start[0]} to {end[0]}" if start else f"To {end[0]}"
    return f"From {start[0]}" if start else "The route"


def _route_bar(game: SharedGame, closeup: Closeup, planner: RoutePlanner) -> Row:
    via = closeup.via
    back = Button("Back one", Go(LANDS, replace(closeup, via=via[:-1])), style="link")
    if not terrains_along(game, via):
        advice = "Click where it leads, with as many stops as you like." if via else "Click where the route begins."
        return Text(advice, "muted"), Across((back,) if via else ())
    plan = planner(game, via)
    title = _route_title(game, via)
    arrival = f", to {game.tables.calendar.name_of(day_after(game, plan.days))}" if game.company.day else ""
    told = Text(f"{plan.length}. About {counted(plan.days, 'day')} on foot{arrival}.")
    name = Field("name", "Name", value=numbered(title, atlas_of(game.state).routes))
    keeping = form("Keep this route", KeepRoute(name="", via=via), name, verb="Keep")
    ways = [back, asking("Keep…", keeping, name="Keep this route")]
    for end in stops_of(game.state, via[-1:]):
        ways += (replace(each, label="Reveal its end") for each in revealing(end))
    if not game.company.is_a_players:
        ways.append(asking("Set out…", plan.setting_out, "primary"))
    return Stack((Text(title, "strong"), told)), Across(tuple(ways))


def _bar(game: SharedGame, closeup: Closeup, chosen: Lore | None, planner: RoutePlanner) -> Row:
    journey = next((each for each in scenes_under_way(game) if isinstance(each, Travels)), None)
    is_its_route = journey and closeup.tool == "route" and closeup.via == journey.via
    if journey and (is_its_route or closeup.tool == "look") and not game.company.is_a_players:
        return Text(f"{journey.title} is under way.", "strong"), Button("Go to it", Go(journey.kind), style="link")
    if closeup.tool == "route":
        return _route_bar(game, closeup, planner)
    if closeup.tool == "paint":
        brushes = (
            Button(each.name, Go(LANDS, replace(closeup, brush=key)), style="pick", chosen=key == _brush(game, closeup))
            for key, each in game.tables.lands.terrains.items()
        )
        return (Wrap(tuple(brushes), is_close=True),)
    if closeup.tool == "pin":
        place = _to_pin(closeup, chosen)
        return note(f"Click where {place.name} lies." if place else "Click where a new place lies.")
    if not (game.state.maps or any(each.pin for each in game.state.places.values()) or game.company.copy):
        return note("Paint your land on these hexes, or use a map of your own. Then pin its places.")
    how_to = "Drag to move about, and scroll to come closer. A chosen pin can be dragged."
    if closeup.entry and isinstance(chosen, Place):
        # In a narrow window its card is further down the page.
        return (captioned(Text(dotted(chosen.name, place_in_brief(game, chosen)), "strong"), how_to),)
    return note(how_to)


def map_tab(game: SharedGame, closeup: Closeup, chosen: Lore | None, planner: RoutePlanner) -> Tab:
    # The tab has been turned to. Later clicks leave the choice of it alone.
    closeup = replace(closeup, tab="")
    board = Card("", ((_tools(game, closeup),), (_map(game, closeup, chosen),)), bare=True)
    return Tab("Map", ((board,), (card("", [_bar(game, closeup, chosen, planner)]),)), MAP_TAB, needs_the_height=True)
