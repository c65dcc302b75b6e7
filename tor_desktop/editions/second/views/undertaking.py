"""The undertakings on offer, each with the questions that it needs."""

from msgspec.structs import replace

from tor_desktop.editions.second import fellowship
from tor_desktop.editions.second.actions.undertakings import PERSONAL, Undertake, is_free, treasury_goods
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.tables import Undertaking
from tor_desktop.editions.second.views.spending import heir_offer
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.tending import TENDING
from tor_desktop.rules.names import row
from tor_desktop.rules.phases import parts
from tor_desktop.rules.tables import Calling
from tor_desktop.rules.words import dotted, sum_of
from tor_desktop.sheet.building import asking, card, offer, why_not
from tor_desktop.sheet.cells import Button, Style, Text
from tor_desktop.sheet.forms import Field, form, plain_options
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.views.holdings import tending


def patron_field(game: SecondGame) -> Field:
    patron = fellowship.patron_of(game)
    known = plain_options(each.name for each in game.tables.patrons.values())
    return Field("patron", "Patron", "suggest", patron.name if patron else "", known, "Pick one, or name another.")


def _probe(action: Undertake, fields: list[Field]) -> Undertake:
    """The undertaking with the gear that its form proposes."""
    return replace(action, **{field.key: field.value for field in fields if field.key in ("gives_up", "wakes")})


def questions_for(game: SecondGame, undertaking: Undertaking, hero: Hero | None) -> list[Field]:
    tables = game.tables
    match undertaking.effect:
        case "rumour":
            return [Field("note", "The rumour", hint="If it is known yet.")]
        case "patron":
            return [patron_field(game), Field("note", "What came of it")]
        case "song":
            kinds = tuple((key, f"{kind.name}, for {kind.note}") for key, kind in tables.songs.items())
            return [Field("song", "Title"), Field("kind", "Kind", "choice", kinds[0][0], kinds)]
        case "feature" if hero and hero.features:
            return [
                Field("replaces", "Give up", "choice", hero.features[0], plain_options(hero.features)),
                Field("feature", "For", "suggest", "", plain_options(tables.features)),
                Field("note", "The story"),
            ]
        case "treasury" if hero:
            given, famous = ([item.name for item in goods] for goods in treasury_goods(hero))
            if given and famous:
                return [
                    Field("gives_up", "Give up", "choice", given[0], plain_options(given)),
                    Field("wakes", "To wake", "choice", famous[0], plain_options(famous)),
                ]
    return []


def undertaking_offer(game: SecondGame, key: str, hero: Hero | None, label: str, style: Style = "link") -> Button:
    undertaking = game.tables.undertakings[key]
    action = Undertake(name=key, hero=hero.id if hero else None)
    if hero and undertaking.effect == "heir":
        return heir_offer(game, hero, f"{label}…")
    name = f"Undertake {undertaking.name}{'' if hero else ' for the company'}"
    if fields := questions_for(game, undertaking, hero):
        asked = form(undertaking.name, action, *fields, verb="Undertake", note=undertaking.note)
        return asking(f"{label}…", asked, style, refusal=why_not(game, _probe(action, fields)), name=name)
    return offer(game, label, action, style, name=name)


def company_undertakings(game: SecondGame) -> list[Button]:
    phase = parts.open_phase(game)
    return [
        undertaking_offer(game, key, None, each.name + (" (free)" if phase and is_free(game, phase, each) else ""))
        for key, each in game.tables.undertakings.items()
        if each.effect not in PERSONAL
    ]


def undertaking_card(game: SecondGame, hero: Hero) -> Card:
    phase = parts.phase_of(game, hero)
    rows: list[Row] = []
    yule = bool(phase and phase.years_end)
    for key, each in game.tables.undertakings.items():
        terms = dotted(
            "Yule only" if each.yule_only else "",
            each.free_with and f"free with a {row(game.tables.callings, each.free_with, Calling).name}",
            sum_of(each.adventure_points, "adventure_points") if each.adventure_points else "",
        )
        free = undertaking_offer(game, key, None, "Take free", "small") if yule and each.free_with else None
        rows.append(
            (
                Text(each.name, "strong"),
                Text(each.note),
                Text(terms, "small"),
                free,
                undertaking_offer(game, key, hero, "Take", "small"),
            )
        )
    for holding in status.holdings_of(game, hero):
        what = f"{holding.name}: before Yule's roll, a second die. It mends any disaster."
        rows.append(
            (
                Text(TENDING, "strong"),
                Text(what),
                Text("the hero's own", "small"),
                None,
                tending(game, holding, "Take", "small", hero),
            )
        )
    rule = (
        "one for each hero, and one free for the company"
        if yule
        else "one for the whole company, and one more that is free"
    )
    own = Column(hero.name if yule else "", 0, "right")
    columns = (Column("", 4), Column("", 9), Column("", 3), Column("The company" if yule else "", 0, "right"), own)
    return card("Undertakings", rows, Text(rule, "muted"), columns=columns, ruled=True)
