"""The company side by side."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from tor_desktop.rules.adventurers.copying import calling_of, culture_and_calling
from tor_desktop.rules.adventurers.pool import SpendFellowship, pool
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import percent
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import counted, dotted, spoken
from tor_desktop.sheet.building import SEPARATOR, asking, captioned, card, figure_text, note, offer, saying
from tor_desktop.sheet.cells import Across, Band, Button, Card, Cell, Column, Meter, Page, Row, Stack, Tab, Text
from tor_desktop.sheet.commands import Ask, Go, Start
from tor_desktop.sheet.edition import PageEntry, PhaseSteps
from tor_desktop.sheet.forms import Form
from tor_desktop.views import board, company, holdings
from tor_desktop.views.adventurers.cards import CREATION, VETERAN, focus_text
from tor_desktop.views.adventurers.forms import adjusting
from tor_desktop.views.holdings import pay_form, treasure_form

KEY = "overview"
TITLE = "Overview"
_HEROES_ACROSS = 8

# A hero's Endurance and Hope, each marked at what makes them Weary or Miserable.
Meters = Callable[[Any, Any], tuple[Meter, Meter]]


def _gauge(meter: Meter, caption: str) -> Stack:
    return Stack((Across((Text(f"{meter.value} / {meter.most}"), Text(caption, "small"))), meter))


def _skill_text(rank: int, chance: Fraction, *, best: bool) -> Text:
    return Text(f"{rank} · {percent(chance)}", "strong" if best else "muted", mark="done" if best else "")


def _ability_cards(game: SharedGame) -> list[Card]:
    tables = game.tables
    heroes = game.heroes
    rows: dict[str, list[Text]] = {}
    for key in (
        key for key in tables.abilities if key in tables.skills or any(rank_of(tables, hero, key) for hero in heroes)
    ):
        ranks = [rank_of(tables, hero, key) for hero in heroes]
        chances = [game.hooks.rank_chance(game, hero, key, rank)[1] for hero, rank in zip(heroes, ranks, strict=True)]
        highest = max(chances, default=0)
        rows[key] = [
            _skill_text(rank, chance, best=chance == highest and rank > 0)
            for rank, chance in zip(ranks, chances, strict=True)
        ]
    cards = []
    for start in range(0, len(heroes), _HEROES_ACROSS):
        end = start + _HEROES_ACROSS
        columns = (Column("", 1), *(Column(hero.name, 1) for hero in heroes[start:end]))
        table = ((Text(tables.abilities[key].name), *cells[start:end]) for key, cells in rows.items())
        cards.append(card("Rank and chance", table, Text("the best at each is ticked", "muted"), columns=columns))
    return cards


def heroes_card(game: SharedGame, meters: Meters, burden: str) -> Card:
    """`burden` is the edition's word for what makes a hero Weary."""
    rows: list[Row] = []
    currencies = game.hooks.currencies[::-1]
    for hero in game.heroes:
        endurance, hope = meters(game, hero)
        conditions = ", ".join(labels_of(game.hooks.conditions(game, hero)))
        name = Text(hero.name, "name", saying(culture_and_calling(game.tables, hero)), Go(hero.id))
        rows.append(
            (
                captioned(name, calling_of(game.tables, hero).name),
                _gauge(endurance, f"{burden} {endurance.mark}"),
                _gauge(hope, f"Shadow {hope.mark}"),
                Text(conditions or "Well", "warning" if conditions else "muted"),
                *(Text(str(getattr(hero, currency))) for currency in currencies),
                focus_text(game, hero),
            )
        )
    points = (Column(spoken(currency), 0, "centre") for currency in currencies)
    columns = (
        Column("Hero", 3),
        Column("Endurance", 3),
        Column("Hope", 3),
        Column("Condition", 2),
        *points,
        Column("Focus", 2),
    )
    return card("", rows, columns=columns, ruled=True, empty="Nobody is adventuring.")


def fellowship_card(game: SharedGame, rows: Iterable[Row], refill: Button) -> Card:
    rating = game.hooks.company_figures(game)["fellowship"]
    return card(
        "Fellowship",
        rows,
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
    purse = f"{game.company.treasure} Treasure in the purse"
    facts = dotted(str(game.company.year), f"{counted(game.company.sittings, 'sitting')} played", purse)
    subtitle = Text(facts, "muted", command=Ask(company.company_form(game)))
    if not game.state.heroes:
        advice = [note("Make one step by step, or copy one from a paper sheet."), (Across(ways_to_join),)]
        return Page(game.company.name, subtitle, (Tab("", ((card("The company has no heroes yet", advice),),)),))
    tabs = (
        Tab("Company", (*bands, (company.reminders_card(game),))),
        Tab("Skills", tuple((each,) for each in _ability_cards(game))),
        *more,
        Tab("Notes", ((company.loremaster_card(game),),)),
    )
    return Page(game.company.name, subtitle, tabs, buttons)


def company_offers(
    game: SharedGame, award: Form, hoard: Form, own_culture: Form, *in_play: Button
) -> tuple[Button, ...]:
    return (
        asking("Award…", award),
        asking("Split a hoard…", hoard),
        asking("Move Treasure…", treasure_form(game)),
        asking("Pay Treasure…", pay_form(game)),
        *in_play,
        SEPARATOR,
        *board.begin_offers(game),
        asking("Skip quiet years…", board.skip_form(game)),
        asking("Write in the journal…", company.journal_form(game)),
        SEPARATOR,
        asking("Name and year…", company.company_form(game)),
        asking("Rules and settings…", company.rules_form(game)),
        asking("Add a culture of your own…", own_culture),
    )


def company_pages(
    game: SharedGame,
    overview: Callable[[Any], Page],
    steps: PhaseSteps,
    play: Iterable[PageEntry],
) -> tuple[PageEntry, ...]:
    return (
        PageEntry(KEY, TITLE, "account-group", overview),
        PageEntry(board.KEY, board.TITLE, "campfire", partial(board.board_page, steps=steps), board.badge(game)),
        *(
            [PageEntry(holdings.KEY, holdings.TITLE, "barn", holdings.holdings_page)]
            if game.uses(status.MODULE)
            else []
        ),
        *(replace(entry, at_table=True) for entry in play),
    )
