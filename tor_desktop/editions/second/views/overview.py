"""The company side by side."""

from tor_desktop.editions.second import fellowship
from tor_desktop.editions.second.actions.awards import Award
from tor_desktop.editions.second.actions.company import (
    AddSong,
    RaiseEye,
    RefreshFellowship,
    RemoveSong,
    Reveal,
    SetCompany,
    Sing,
)
from tor_desktop.editions.second.actions.health import GainFatigue
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.editions.second.views import hero_forms, play, treasure
from tor_desktop.editions.second.views.hero_page import endurance_meter, hope_meter
from tor_desktop.editions.second.views.undertaking import patron_field
from tor_desktop.rules.names import row
from tor_desktop.rules.record import Named
from tor_desktop.sheet.building import asking, captioned, card, figure_text, menu, menu_of, offer
from tor_desktop.sheet.cells import Across, Button, Input, Text
from tor_desktop.sheet.forms import Field, form, options_of
from tor_desktop.sheet.pages import Card, Column, Page, Row, Tab
from tor_desktop.views.adventurers.forms import adjusting, award_form, fatigue_form
from tor_desktop.views.adventurers.overview import (
    company_offers,
    company_page,
    fellowship_card,
    heroes_card,
    joining,
    usual_buttons,
)
from tor_desktop.views.lands.links import place_field


def _fellowship_card(game: SecondGame) -> Card:
    patron = fellowship.patron_of(game)
    patrons = patron_field(game)
    haven = place_field(game, "safe_haven", "Safe haven", game.company.safe_haven)
    rows: list[Row] = [(Text(field.label), Input(field, SetCompany(), "boxed")) for field in (patrons, haven)]
    if patron and patron.note:
        rows.append((Text(patron.note, "small"),))
    return fellowship_card(game, rows, offer(game, "Refill", RefreshFellowship(), "small"))


def _eye_card(game: SecondGame) -> Card:
    awareness = fellowship.eye_awareness(game)
    threshold = fellowship.hunt_threshold(game)
    regions = Field("region", "Region", "choice", game.company.region, options_of(game.tables.eye.regions))
    rows: list[Row] = [(Text("Region"), Input(regions, SetCompany(), "boxed"))]
    if awareness.total >= threshold.total:
        rows.append(
            (Across((Text("The company is revealed.", "warning"), offer(game, "It has been played", Reveal()))),)
        )
    else:
        rows.append(
            (
                Text(
                    "Shadow and rolls made here count by themselves. Add the rest, such as Eyes on your own dice.",
                    "small",
                ),
            )
        )
    counter = (
        offer(game, "−", RaiseEye(amount=-1), "small", name="Lower Eye awareness"),
        figure_text(awareness, adjusting(awareness, game.company.adjustments), style="big"),
        figure_text(threshold, adjusting(threshold, game.company.adjustments), "/ {}", "muted"),
        offer(game, "+", RaiseEye(), "small", name="Raise Eye awareness"),
    )
    return card("The Eye", rows, *counter, columns=(Column(), Column(weight=1)), secret=True)


def _songs_card(game: SecondGame) -> Card:
    rows = []
    for song in game.company.songs:
        title = Text(song.name, command=menu_of([offer(game, "Remove", RemoveSong(song=song.name))]))
        sing = offer(game, "Sung" if song.sung else "Sing", Sing(song=song.name), name=f"Sing {song.name}")
        rows.append((captioned(title, row(game.tables.songs, song.kind, Named).name), sing))
    kinds = Field("kind", "Kind", "choice", next(iter(game.tables.songs)), options_of(game.tables.songs))
    add = asking(
        "Add…",
        form("A song that the company knows", AddSong(name="", kind=""), Field("name", "Title"), kinds),
        name="Add a song",
    )
    return card("Songs", rows, add, empty="A hero can write one in a Fellowship phase.")


def ways_to_join(game: SecondGame) -> tuple[Button, ...]:
    return joining()


def overview_page(game: SecondGame) -> Page:
    heroes = heroes_card(game, lambda game, hero: (endurance_meter(game, hero), hope_meter(game, hero)), "Load")
    ending = asking("End the session…", hero_forms.sitting_form(game))
    buttons = usual_buttons(
        game, play.rest_offers(game), award_form(game, Award()), treasure.splitting_form(game), ending
    )
    found = treasure.found_band(game)
    bands = (found, (heroes,), (_fellowship_card(game), _eye_card(game), _songs_card(game)))
    magic = Tab("Magical treasure", tuple(filter(None, (found, (treasure.waiting_card(game),)))))
    return company_page(game, filter(None, bands), ways_to_join(game), buttons, magic)


def company_menu(game: SecondGame) -> tuple[Button, ...]:
    return company_offers(
        game,
        award_form(game, Award()),
        treasure.splitting_form(game),
        hero_forms.culture_form(game),
        asking("End the session…", hero_forms.sitting_form(game)),
        menu("Rest", play.rest_offers(game)),
        asking("Fatigue…", fatigue_form(game, GainFatigue())),
    )
