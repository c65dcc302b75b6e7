"""The first edition's side of the papers for the table."""

from tor_desktop.editions.first.actions.advancement import MARK_NEEDS
from tor_desktop.editions.first.state import FirstGame
from tor_desktop.editions.first.tables import Regained
from tor_desktop.rules.words import capitalised
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.pages import Column, Paper
from tor_desktop.views.adventurers.cards import IN_FULL
from tor_desktop.views.adventurers.handouts import (
    overview_paper,
    rank_prices_card,
    rules_paper,
)


def loremasters_overview(game: FirstGame) -> Paper:
    return overview_paper(
        game, ("fatigue", "total_shadow", "parry", "shield", "protection", "protection_bonus", "damage")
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
