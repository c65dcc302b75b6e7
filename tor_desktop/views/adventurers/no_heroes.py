"""The Overview of a company that has no heroes yet."""

from tor_desktop.rules.game import SharedGame
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Across, Button, Text, Wrap
from tor_desktop.sheet.commands import Ask
from tor_desktop.sheet.pages import Card, Page, Tab
from tor_desktop.views.company import company_form
from tor_desktop.views.emblems import culture_emblem
from tor_desktop.views.invitations import import_tile, steps_card, tiles_card, way

_PEOPLE_WIDTH = 180


def joining_card(ways_to_join: tuple[Button, ...]) -> Card:
    creating, copying = ways_to_join
    return tiles_card(
        (
            way(creating, "account-plus", "Choose a culture and a calling, step by step, or let the dice choose."),
            way(copying, "file-document-edit", "Type in a hero who has been played on paper, just as they stand."),
            import_tile("From a file or PDF that this program made, or from another tool."),
        )
    )


def _first_steps(game: SharedGame) -> Card:
    phases = game.tables.phases
    return steps_card(
        "How a campaign goes",
        ("Gather the company", "Add a hero for each player. One is enough, if you play alone."),
        (
            "Go adventuring",
            "Roll from the sheets, or print them. Councils, journeys and fights have pages of their own.",
        ),
        ("End each session", "That hands out the evening's points. Everything is saved as you go, and can be undone."),
        (
            "Rest and grow",
            f"In a {phases.name} the heroes recover and spend what they won. {phases.years_end_name} turns the year.",
        ),
    )


def _peoples_card(game: SharedGame) -> Card:
    peoples = (
        Across((culture_emblem(game.tables, key), Text(each.name, "strong")))
        for key, each in game.tables.cultures.items()
    )
    return card(
        "The peoples that heroes come from", [(Wrap(tuple(peoples), _PEOPLE_WIDTH, is_a_table=True),)], ruled=True
    )


def no_heroes_page(game: SharedGame, ways_to_join: tuple[Button, ...]) -> Page:
    subtitle = Text("The company has no heroes yet.", "muted", command=Ask(company_form(game)))
    bands = (joining_card(ways_to_join),), (_first_steps(game),), (_peoples_card(game),)
    return Page(game.company.name, subtitle, (Tab("", bands),))
