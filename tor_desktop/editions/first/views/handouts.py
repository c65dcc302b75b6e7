"""The first edition's side of the papers for the table."""

from tor_desktop.editions.first import gear, traits
from tor_desktop.editions.first.actions.advancement import MARK_NEEDS
from tor_desktop.editions.first.prices import undertaking_prices
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Regained
from tor_desktop.editions.first.views.paper import hero_paper
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.words import capitalised, sums_of
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Blank, Column, Paper, Text
from tor_desktop.views.adventurers.blank import blanked
from tor_desktop.views.adventurers.cards import IN_FULL
from tor_desktop.views.adventurers.handouts import (
    overview_paper,
    rank_prices_card,
    rules_paper,
    tick_row,
    worksheet_paper,
)


def loremasters_overview(game: FirstGame) -> Paper:
    return overview_paper(
        game, ("fatigue", "total_shadow", "parry", "shield", "protection", "protection_bonus", "damage")
    )


def blank_sheet(game: FirstGame) -> Paper:
    nobody = Hero(id="", number=0, name="Nobody", culture="", standard_of_living="")
    return blanked(hero_paper(game, nobody), "Holdings", "Qualities", "Fellowship focus, patrons and sanctuaries")


def worksheet(game: FirstGame, hero: Hero) -> Paper:
    tables = game.tables
    rows = []
    raised = {deed.key for deed in parts.deeds_of(game, hero, parts.ADVANCEMENT)} & set(tables.stature)
    closed = [
        key
        for key in tables.weapon_skills
        if (traits.is_cultural(tables, key) and not hero.weapon_skills.get(key)) or gear.is_covered(tables, hero, key)
    ]
    for each in tables.undertakings.values():
        if each.effect == "standing" and hero.standing >= HIGHEST_RANK:
            continue
        prices = undertaking_prices(tables, hero, each)
        affordable = all(price <= funds.available(game, hero, currency) for currency, price in prices.items())
        if (
            each.effect not in ("typed", "quality")
            and affordable
            and hero.culture in (each.cultures or (hero.culture,))
        ):
            rows.append(tick_row(each.name, sums_of(prices) if prices else ""))
    return worksheet_paper(
        game,
        hero,
        (*closed, *traits.culture_of(tables, hero).forbidden_gear, *(tables.stature if raised else ())),
        "Several ranks may be bought, each at its price, but only one of Valour or Wisdom.",
        card("Undertaking", [] if parts.deeds_of(game, hero, parts.UNDERTAKING) else [*rows, (Blank(1),)]),
    )


def rules_page(game: FirstGame) -> Paper:
    tables = game.tables
    prices = game.tables.prices
    lists = {
        "Common skill, in advancement points": prices.skill,
        "Favoured skill": prices.favoured_skill,
        "Weapon skill, Valour or Wisdom, in Experience": prices.experience,
        f"The same for Rangers and High Elves{'' if prices.dearer_is_confirmed else ' (a guess)'}": prices.dearer,
        "Standing, in Treasure": tables.standing.prices,
    }

    def regained(gain: Regained | None) -> Text:
        terms = []
        if gain and (gain.endurance or not gain.heart):
            terms.append(str(gain.endurance))
        if gain and gain.heart:
            terms.append("Heart")
        return Text(" + ".join(filter(None, terms)) or "no rest")

    rests = (
        (Text(rest.name), *map(regained, (rest.none, rest.treated, rest.untreated))) for rest in tables.rests.values()
    )
    columns = (Column("", 2), *(Column(title, 1, "centre") for title in ("Unwounded", "Treated", "Untreated")))
    marks = (
        (Text(f"Mark {number}", "strong"), Text(capitalised(MARK_NEEDS[needs])))
        for number, needs in enumerate(tables.marks.needs, 1)
    )
    return rules_paper(
        game,
        (rank_prices_card(lists),),
        (card("Endurance regained", rests, columns=columns),),
        (card("Advancement marks", marks, columns=IN_FULL),),
    )
