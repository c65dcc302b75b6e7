"""The company side by side."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.adventurers.pool import SpendFellowship, pool
from tor_desktop.rules.company.options import RunCompany
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import counted, currency_name, dotted
from tor_desktop.sheet.building import SEPARATOR, asking, card, figure_text, menu, menu_item, name_text, offer
from tor_desktop.sheet.cells import Across, Button, Cell, Divider, Icon, Meter, Stack, Text, Tile
from tor_desktop.sheet.commands import Ask, Go, Start
from tor_desktop.sheet.edition import PageEntry, PhaseSteps
from tor_desktop.sheet.forms import Form
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row, Tab
from tor_desktop.views import board, company, holdings_page
from tor_desktop.views.adventurers.cards import CREATION, VETERAN, focus_text
from tor_desktop.views.adventurers.comparing import skills_tabs
from tor_desktop.views.adventurers.forms import adjusting, companions_offer
from tor_desktop.views.adventurers.no_heroes import joining_card, no_heroes_page
from tor_desktop.views.adventurers.players_phase import players_phase_page
from tor_desktop.views.calendar import calendar_card, time_offers, when_it_is
from tor_desktop.views.chronicle.journal import journal_form
from tor_desktop.views.chronicle.last_time import last_time_card
from tor_desktop.views.emblems import hero_emblem, with_emblem
from tor_desktop.views.holding_forms import pay_form, treasure_form
from tor_desktop.views.invitations import tiles_card
from tor_desktop.views.lands.entry import lands_entry, loose_ends_card
from tor_desktop.views.lands.forms import adding_offers
from tor_desktop.views.play.travel import RoutePlanner

KEY = "overview"
TITLE = "Overview"
_HERO_WIDTH = 190

# A hero's Endurance and Hope, each marked at what makes them Weary or Miserable.
Meters = Callable[[Any, Any], tuple[Meter, Meter]]


def _gauge(meter: Meter, burden: str) -> Stack:
    figures = Text(f"{meter.value} / {meter.most}", "strong")
    return Stack((Across((figures, Text(dotted(meter.name, f"{burden} {meter.mark}"), "small"))), meter))


def _owned(amount: int, currency: str) -> Across:
    return Across((Text(str(amount), "strong"), Text(currency_name(currency, amount), "muted")))


def _hero_tile(game: SharedGame, hero: Adventurer, meters: Meters, burden: str) -> Tile:
    endurance, hope = meters(game, hero)
    words = [name_text(hero.name, "name"), Text(calling_of(game.tables, hero).name, "small")]
    if conditions := labels_of(game.hooks.conditions(game, hero)):
        words[1:] = [Text(", ".join(conditions), "warning")]
    purse = (_owned(getattr(hero, currency), currency) for currency in game.hooks.currencies[::-1])
    return Tile(
        f"Sheet of {hero.name}",
        (Across((hero_emblem(game.tables, hero, "medium"), Stack(tuple(words)))),),
        Go(hero.id),
        (Divider(), _gauge(endurance, burden), _gauge(hope, "Shadow"), Divider(), *purse),
    )


def heroes_card(game: SharedGame, meters: Meters, burden: str) -> Card:
    """`burden` is the edition's word for what makes a hero Weary."""
    return tiles_card((_hero_tile(game, hero, meters, burden) for hero in game.heroes), _HERO_WIDTH)


def _focus_card(game: SharedGame) -> Card:
    rows = []
    for hero in game.heroes:
        focus = focus_text(game, hero)
        if not (hero.focus or (game.company.copy and game.company.copy.focus)):
            focus = replace(focus, text="Not chosen yet")
        rows.append((with_emblem(game.tables, hero, name_text(hero.name)), Icon("arrow-right-thin"), focus))
    columns = (Column(), Column(), Column(weight=1))
    return card("Fellowship focus", rows, columns=columns, empty="Each hero may hold one companion dearest.")


def fellowship_card(game: SharedGame, rows: Iterable[Row], refill: Button) -> Card:
    rating = game.hooks.company_figures(game)["fellowship"]
    purse = Text(f"{game.company.treasure} Treasure", command=Ask(treasure_form(game)), name="The company's purse")
    return card(
        "Fellowship",
        ((Text("Purse"), purse), *rows, *([(companions_offer(game),)] if game.company.solo else [])),
        offer(game, "−", SpendFellowship(), "small", name="Spend 1 Fellowship"),
        Text(str(pool(game)), "big"),
        figure_text(rating, adjusting(rating, game.company.adjustments), "/ {}", "muted"),
        refill,
        columns=(Column(), Column(weight=1)),
    )


def joining() -> tuple[Button, ...]:
    return (
        Button("Create a new hero…", Start(CREATION), style="primary"),
        Button("Copy in an existing hero…", Start(VETERAN)),
    )


def company_page(
    game: SharedGame, bands: Iterable[Band], ways_to_join: tuple[Button, ...], buttons: tuple[Cell, ...], *more: Tab
) -> Page:
    if not game.state.heroes:
        return no_heroes_page(game, ways_to_join)
    sessions = game.company.sittings
    played = f"{counted(sessions, 'session')} played" if sessions else "before the first session"
    facts = dotted(when_it_is(game) or str(game.company.year), played)
    about = Text(facts, "muted", command=Ask(company.company_form(game)))
    vacancies = [] if game.heroes else [(joining_card(ways_to_join),)]
    estate = [holdings_page.glance_card(game)] if game.uses(status.MODULE) else []
    today = (calendar_card(game), last_time_card(game), loose_ends_card(game))
    if game.company.is_a_players:
        own = (*vacancies, today, *bands, (*estate, company.reminders_card(game)))
        return Page(game.company.name, about, (Tab("Company", own),), buttons)
    tabs = (
        Tab("Company", (*vacancies, today, *bands, (_focus_card(game), *estate, company.reminders_card(game)))),
        *skills_tabs(game),
        *more,
        *company.order_tabs(game),
        Tab("Notes", ((company.loremaster_card(game),),)),
    )
    return Page(game.company.name, about, tabs, buttons)


def _hoard_offers(game: SharedGame, hoard: Form, **looks: Any) -> list[Button]:
    """A player is only told their share."""
    return [] if game.company.is_a_players else [asking("Split a hoard…", hoard, **looks)]


def usual_buttons(
    game: SharedGame, rests: Iterable[Button], award: Form, hoard: Form, session: Button
) -> tuple[Button, ...]:
    return (
        menu("Rest", rests, icon="bed"),
        asking("Award…", award, "plain", icon="treasure-chest"),
        *_hoard_offers(game, hoard, style="plain", icon="hand-coin"),
        replace(session, style="primary", icon="candle"),
    )


def company_offers(
    game: SharedGame, award: Form, hoard: Form, own_culture: Form, *in_play: Button
) -> tuple[Button, ...]:
    return (
        asking("Award…", award),
        *_hoard_offers(game, hoard),
        asking("Move Treasure…", treasure_form(game)),
        asking("Pay Treasure…", pay_form(game)),
        *in_play,
        SEPARATOR,
        *board.begin_offers(game),
        asking("Skip quiet years…", board.skip_form(game)),
        menu("Date and place", time_offers(game)),
        asking("Write in the journal…", journal_form(game)),
        menu("Add to the lands", adding_offers(game)),
        SEPARATOR,
        asking("Name and year…", company.company_form(game)),
        asking("Rules and settings…", company.rules_form(game)),
        asking("Add a culture of your own…", own_culture),
        *([SEPARATOR, menu_item("Run a company from this file", RunCompany())] if game.company.solo else []),
    )


def company_pages(
    game: SharedGame,
    overview: Callable[[Any], Page],
    steps: PhaseSteps,
    play: Iterable[PageEntry],
    planner: RoutePlanner,
) -> tuple[PageEntry, ...]:
    is_a_players = game.company.is_a_players
    phase_page = partial(players_phase_page if is_a_players else board.board_page, steps=steps)
    return (
        PageEntry(KEY, "Our company" if is_a_players else TITLE, "account-group", overview),
        PageEntry(board.KEY, board.TITLE, "campfire", phase_page, board.badge(game)),
        *([holdings_page.ENTRY] if game.uses(status.MODULE) else []),
        lands_entry(planner),
        *(replace(entry, at_table=True) for entry in play),
    )
