"""The lands in the sidebar, in Go to anything, and on the Overview."""

from collections.abc import Iterator, Mapping
from functools import partial

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.lands.gazetteer import people_of, places_of
from tor_desktop.rules.lands.loose_ends import open_ends
from tor_desktop.rules.lands.records import Lore
from tor_desktop.sheet.building import asking, card
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Go
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.pages import Card, Page
from tor_desktop.views.lands.forms import new_loose_end_form
from tor_desktop.views.lands.links import LANDS, LANDS_TITLE, LOOSE_ENDS_TAB, MAP_TAB, home_tab, to_entry
from tor_desktop.views.lands.rows import disaster_row, loose_end_row, troubled_holdings
from tor_desktop.views.play.travel import RoutePlanner

_MOST_ON_THE_OVERVIEW = 5


def _contents(game: SharedGame) -> Iterator[Button]:
    tables: dict[str, Mapping[str, Lore]] = {
        "Place": places_of(game),
        "Person": people_of(game),
        "Loose end": game.state.loose_ends,
    }
    for kind, table in tables.items():
        yield from (Button(each.name, to_entry(each, home_tab(each)), name=kind) for each in table.values())
    for route in atlas_of(game.state).routes:
        yield Button(route.name, Go(LANDS, Closeup(tab=MAP_TAB, tool="route", via=route.via)), name="Route")


def _build(planner: RoutePlanner, game: SharedGame, closeup: Closeup) -> Page:
    from tor_desktop.views.lands.page import lands_page

    return lands_page(game, closeup, planner)


def lands_entry(planner: RoutePlanner) -> PageEntry:
    build = partial(_build, planner)
    return PageEntry(
        LANDS, LANDS_TITLE, "compass", partial(build, closeup=Closeup()), build_closeup=build, contents=_contents
    )


def loose_ends_card(game: SharedGame) -> Card:
    ends = open_ends(game)
    rows = [disaster_row(each) for each in troubled_holdings(game)]
    rows += [loose_end_row(game, each, LOOSE_ENDS_TAB) for each in ends[:_MOST_ON_THE_OVERVIEW]]
    if len(ends) > _MOST_ON_THE_OVERVIEW:
        rows.append((Button(f"All {len(ends)}", Go(LANDS, Closeup(tab=LOOSE_ENDS_TAB)), style="link"),))
    adding = asking("Add…", new_loose_end_form(game), name="Add a loose end")
    return card("Loose ends", rows, adding, empty="Rumours, promises, debts and hooks wait here.", span=2)
