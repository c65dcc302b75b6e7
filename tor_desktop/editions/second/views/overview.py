"""The company side by side."""

from fractions import Fraction

from tor_desktop.editions.second import fellowship, figures, traits
from tor_desktop.editions.second.actions.company import (
    AddSong,
    RaiseEye,
    RefreshFellowship,
    RemoveSong,
    Reveal,
    SetCompany,
    Sing,
    SpendFellowship,
)
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.views import hero_forms, play
from tor_desktop.editions.second.views.hero_page import endurance_meter, hope_meter, who_is
from tor_desktop.editions.second.views.story_cards import CREATION, focus_text
from tor_desktop.rules.dice import percent
from tor_desktop.rules.names import row
from tor_desktop.rules.record import Named
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet import board, company
from tor_desktop.sheet.cells import Across, Card, Column, Input, Meter, Offer, Page, Row, Stack, Tab, Text
from tor_desktop.sheet.commands import Ask, Go, Start
from tor_desktop.sheet.forms import Field, form, options_of
from tor_desktop.sheet.holdings import treasure_form
from tor_desktop.sheet.offers import SEPARATOR, asking, captioned, card, figure_text, menu, menu_of, note, offer, saying

PAGE = "Overview"
_HEROES_ACROSS = 8


def _gauge(meter: Meter, caption: str) -> Stack:
    return Stack((Across((Text(f"{meter.value} / {meter.most}"), Text(caption, "small"))), meter))


def _hero_row(game: SecondGame, hero: Hero) -> Row:
    endurance, hope = endurance_meter(game, hero), hope_meter(game, hero)
    calling = hero.calling and traits.calling_of(game.tables, hero).name
    conditions = ", ".join(figures.conditions(game.tables, hero))
    return (
        captioned(Text(hero.name, "name", saying(who_is(game, hero)), Go(hero.id)), calling),
        _gauge(endurance, f"Load {endurance.mark}"),
        _gauge(hope, f"Shadow {hope.mark}"),
        Text(conditions or "Well", "warning" if conditions else "muted"),
        *(Text(str(getattr(hero, currency))) for currency in ("skill_points", "adventure_points", "treasure")),
        focus_text(game, hero),
    )


def _heroes_card(game: SecondGame) -> Card:
    points = (Column(title, 0, "centre") for title in ("Skill points", "Adventure points", "Treasure"))
    columns = (
        Column("Hero", 3),
        Column("Endurance", 3),
        Column("Hope", 3),
        Column("Condition", 2),
        *points,
        Column("Focus", 2),
    )
    return card(
        "", (_hero_row(game, hero) for hero in game.heroes), columns=columns, ruled=True, empty="Nobody is adventuring."
    )


def _skill_text(rank: int, chance: Fraction, *, best: bool) -> Text:
    return Text(f"{rank} · {percent(chance)}", "strong" if best else "muted", mark="done" if best else "")


def _ability_cards(game: SecondGame) -> list[Card]:
    tables, heroes = game.tables, game.heroes
    rows: dict[str, list[Text]] = {}
    for key in tables.abilities:
        ranks = [figures.rank_of(tables, hero, key) for hero in heroes]
        chances = [figures.success_chance(tables, hero, key, rank) for hero, rank in zip(heroes, ranks, strict=True)]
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


def _fellowship_card(game: SecondGame) -> Card:
    rating, patron = fellowship.rating(game), fellowship.patron_of(game)
    patrons = Field("patron", "Patron", "choice", game.company.patron, options_of(game.tables.patrons, "None"))
    haven = Field("safe_haven", "Safe haven", value=game.company.safe_haven)
    rows: list[Row] = [(Text(field.label), Input(field, SetCompany(), "boxed")) for field in (patrons, haven)]
    rows += [(Text(patron.note, "small"),)] if patron else []
    counter = (
        offer(game, "−", SpendFellowship(), "small", name="Spend 1 Fellowship"),
        Text(str(fellowship.pool(game)), "big"),
        figure_text(rating, hero_forms.adjusting(rating, game.company.adjustments), "/ {}", "muted"),
        offer(game, "Refill", RefreshFellowship(), "small"),
    )
    return card("Fellowship", rows, *counter, columns=(Column(), Column(weight=1)))


def _eye_card(game: SecondGame) -> Card:
    awareness, threshold = fellowship.eye_awareness(game), fellowship.hunt_threshold(game)
    regions = Field("region", "Region", "choice", game.company.region, options_of(game.tables.eye.regions))
    rows: list[Row] = [(Text("Region"), Input(regions, SetCompany(), "boxed"))]
    if awareness.total >= threshold.total:
        rows.append(
            (Across((Text("The company is revealed.", "warning"), offer(game, "It has been played", Reveal()))),)
        )
    else:
        rows.append((Text("Shadow gained outside combat counts by itself. Add Eyes rolled, and magic.", "small"),))
    counter = (
        offer(game, "−", RaiseEye(amount=-1), "small", name="Lower Eye awareness"),
        figure_text(awareness, hero_forms.adjusting(awareness, game.company.adjustments), style="big"),
        figure_text(threshold, hero_forms.adjusting(threshold, game.company.adjustments), "/ {}", "muted"),
        offer(game, "+", RaiseEye(), "small", name="Raise Eye awareness"),
    )
    return card("The Eye", rows, *counter, columns=(Column(), Column(weight=1)))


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
    return card("Songs", rows, add, empty="None yet; writing one is an undertaking.")


def ways_to_join(game: SecondGame) -> tuple[Offer, ...]:
    return (
        Offer("Create a new hero…", Start(CREATION), style="primary"),
        asking("Copy in an existing hero…", hero_forms.copy_form(game), "plain"),
    )


def overview_page(game: SecondGame) -> Page:
    purse = f"{game.company.treasure} Treasure in the purse"
    facts = dotted(str(game.company.year), f"{counted(game.company.sittings, 'sitting')} played", purse)
    subtitle = Text(facts, "muted", command=Ask(company.company_form(game)))
    if not game.state.heroes:
        first = card(
            "The company has no heroes yet",
            [note("Make one step by step, or copy one from a paper sheet."), (Across(ways_to_join(game)),)],
        )
        return Page(game.company.name, subtitle, (Tab("", ((first,),)),))
    now = (
        (_heroes_card(game),),
        (_fellowship_card(game), _eye_card(game), _songs_card(game)),
        (company.reminders_card(game),),
    )
    tabs = (
        Tab("Company", now),
        Tab("Skills", tuple((each,) for each in _ability_cards(game))),
        Tab("Notes", ((company.loremaster_card(game),),)),
    )
    buttons = (
        menu("Rest", play.rest_offers(game)),
        asking("Award…", hero_forms.award_form(game), "plain"),
        asking("Split a hoard…", hero_forms.hoard_form(game), "plain"),
        asking("End the sitting…", hero_forms.sitting_form(game), "primary"),
    )
    return Page(game.company.name, subtitle, tabs, buttons)


def company_menu(game: SecondGame) -> tuple[Offer, ...]:
    return (
        asking("Award…", hero_forms.award_form(game)),
        asking("Split a hoard…", hero_forms.hoard_form(game)),
        asking("Move Treasure…", treasure_form(game)),
        asking("End the sitting…", hero_forms.sitting_form(game)),
        menu("Rest", play.rest_offers(game)),
        asking("Fatigue…", play.fatigue_form(game)),
        SEPARATOR,
        *board.begin_offers(game),
        asking("Skip quiet years…", board.skip_form(game)),
        asking("Write in the journal…", company.journal_form(game)),
        SEPARATOR,
        asking("Name and year…", company.company_form(game)),
        asking("Rules and settings…", company.rules_form(game)),
        asking("Add a culture of your own…", hero_forms.culture_form(game)),
    )
