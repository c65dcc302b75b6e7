"""The page of lands and folk."""

from msgspec.structs import replace

from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.gazetteer import places_of
from tor_desktop.rules.lands.records import called
from tor_desktop.sheet.building import menu, menu_of
from tor_desktop.sheet.cells import Button, Text
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import ChooseMapPicture, Print
from tor_desktop.sheet.pages import Page
from tor_desktop.views.calendar import time_offers, where_and_when
from tor_desktop.views.lands.entry_cards import chosen_entry, entry_card
from tor_desktop.views.lands.forms import adding_offers
from tor_desktop.views.lands.links import LANDS_TITLE
from tor_desktop.views.lands.lists import loose_ends_tab, people_tab, places_tab, standing_tab
from tor_desktop.views.lands.map_tab import map_tab
from tor_desktop.views.play.travel import RoutePlanner


def lands_page(game: SharedGame, closeup: Closeup, planner: RoutePlanner) -> Page:
    chosen = chosen_entry(game, closeup.entry) or called(game.company.place, places_of(game))
    tabs = (
        map_tab(game, closeup, chosen, planner),
        places_tab(game, closeup),
        people_tab(game, closeup),
        loose_ends_tab(game, closeup),
    )
    beside = (entry_card(game, chosen),)
    subtitle = Text(where_and_when(game) or "Set the date and place…", "muted", command=menu_of(time_offers(game)))
    printing = Button("Print…", Print(parts=("lands",)), icon="printer")
    own_map = Button("Use our own map…", ChooseMapPicture())
    corner = (printing, own_map, menu("Add…", adding_offers(game), "primary"))
    return Page(LANDS_TITLE, subtitle, (*(replace(tab, side=beside) for tab in tabs), standing_tab(game)), corner)
