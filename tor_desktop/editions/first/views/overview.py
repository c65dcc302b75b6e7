"""The company side by side."""

from tor_desktop.editions.first.actions.advancement import Award, SplitHoard
from tor_desktop.editions.first.actions.health import GainFatigue
from tor_desktop.editions.first.actions.sittings import NewChapter, RefreshFellowship, SetCompany
from tor_desktop.editions.first.state import COURAGE, TRACKED_POOL, TRAIT_ONCE, FirstGame
from tor_desktop.editions.first.views import play
from tor_desktop.editions.first.views.advancement import dearer_form
from tor_desktop.editions.first.views.forms import culture_form
from tor_desktop.editions.first.views.hero_page import meters
from tor_desktop.rules.words import listed, spoken
from tor_desktop.sheet.building import asking, card, menu, name_text, note, offer
from tor_desktop.sheet.cells import Button, Input, Text
from tor_desktop.sheet.forms import Field
from tor_desktop.sheet.pages import Card, Page, Row
from tor_desktop.views.adventurers.forms import award_form, fatigue_form, hoard_form
from tor_desktop.views.adventurers.overview import (
    company_offers,
    company_page,
    fellowship_card,
    heroes_card,
    joining,
    usual_buttons,
)
from tor_desktop.views.emblems import with_emblem


def ways_to_join(game: FirstGame) -> tuple[Button, ...]:
    return joining()


def _sitting_card(game: FirstGame) -> Card:
    rows: list[Row] = [
        (
            with_emblem(game.tables, hero, name_text(hero.name)),
            Button(
                f"{hero.courage} Courage…", play.courage_menu(game, hero), style="link", name=f"Courage of {hero.name}"
            ),
        )
        for hero in game.heroes
        if hero.courage and game.uses(COURAGE)
    ]
    if game.uses(TRACKED_POOL):
        drawn = listed(f"{hero.name} {hero.fellowship_drawn}" for hero in game.heroes if hero.fellowship_drawn)
        rows.append(note(f"Drawn from the pool: {drawn}." if drawn else "No Hope has been drawn from the pool."))
    if game.uses(TRAIT_ONCE):
        rows.append((Text(f"Chapter {game.company.chapter}"), offer(game, "New chapter", NewChapter())))
    state = Text("under way" if game.company.in_sitting else "", "muted")
    if game.uses(COURAGE):
        empty = "As a session begins, heroes with less Experience than the foremost get Courage."
    else:
        empty = "When the evening is over, end the session to hand out its Experience."
    return card("This session", rows, state, empty=empty)


def overview_page(game: FirstGame) -> Page:
    lists = (
        Field(key, spoken(key), "words", getattr(game.company, key), hint="With commas between.")
        for key in ("patrons", "sanctuaries")
    )
    rows = [(Text(field.label), Input(field, SetCompany(), "boxed")) for field in lists]
    fellowship = fellowship_card(game, rows, offer(game, "Refresh", RefreshFellowship(), "small"))
    hoard = hoard_form(game, SplitHoard())
    buttons = usual_buttons(game, play.rest_offers(game), award_form(game, Award()), hoard, play.sitting_offer(game))
    return company_page(
        game, ((heroes_card(game, meters, "Fatigue"),), (fellowship, _sitting_card(game))), ways_to_join(game), buttons
    )


def company_menu(game: FirstGame) -> tuple[Button, ...]:
    return company_offers(
        game,
        award_form(game, Award()),
        hoard_form(game, SplitHoard()),
        culture_form(game),
        play.sitting_offer(game),
        menu("Rest", play.rest_offers(game)),
        asking("Travel Fatigue…", fatigue_form(game, GainFatigue())),
        asking("The dearer Experience table…", dearer_form(game)),
    )
