"""The company's date and place, and the forms that move them."""

from msgspec.structs import replace

from tor_desktop.rules.company.calendar import PassDays, SetDate, date_of, is_waiting_for_years_end, season_name
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.lands.whereabouts import MoveCompany
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import asking, captioned, card
from tor_desktop.sheet.cells import Button, Icon, Text
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.lands.links import place_field, place_link


def when_it_is(game: SharedGame) -> str:
    return f"{date_of(game)} {game.company.year}" if game.company.day else ""


def where_and_when(game: SharedGame) -> str:
    return dotted(game.company.place and f"The company is at {game.company.place}", when_it_is(game))


def _date_form(game: SharedGame) -> Form:
    example = game.tables.calendar.name_of(game.tables.calendar.year_length // 2)
    date = Field("date", "Date", value=date_of(game), hint=f"Such as “{example}”.")
    note = "Journeys, rests and phases then move it. Leave it empty to keep no date."
    return form(f"The date in {game.company.year}", SetDate(), date, note=note)


def _passing_form() -> Form:
    fields = Field("days", "Days", "number", 1), Field("sheltered", "In a safe place", "toggle", True)
    return form("Let days pass", PassDays(), *fields, verb="Pass", note="Each is a night's rest for everyone.")


def _moving_form(game: SharedGame) -> Form:
    place = place_field(game, "place", "Place", game.company.place)
    return form("Where the company is", MoveCompany(), place, note="No time passes. Journeys and phases move it too.")


def time_offers(game: SharedGame) -> tuple[Button, Button, Button]:
    return (
        asking("Pass days…", _passing_form()),
        asking("Set the date…", _date_form(game)),
        asking("Say where the company is…", _moving_form(game)),
    )


def calendar_card(game: SharedGame) -> Card:
    passing, dating, moving = time_offers(game)
    place = game.company.place
    date = captioned(Text(date_of(game), "strong"), season_name(game)) if game.company.day else Text("No date", "muted")
    rows: list[Row] = [
        (Icon("calendar"), date, replace(dating, label="Set…", name="Set the date")),
        (
            Icon("map-marker"),
            place_link(game, place) if place else Text("No named place", "muted"),
            replace(moving, label="Move…", name="Say where the company is"),
        ),
    ]
    if is_waiting_for_years_end(game):
        waits = (
            f"The date waits here until {game.tables.phases.years_end_name} turns the year. Days still count for rest."
        )
        rows.append((Text(waits, "warning"),))
    return card("Here and now", rows, passing, columns=(Column(), Column(weight=1), Column(align="right")))
