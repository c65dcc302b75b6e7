"""A hero's sheet as cards, for the terminal and for forums."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.state import COURAGE, FirstGame, Hero
from tor_desktop.editions.first.views import cards
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import captioned, card, condition_chip
from tor_desktop.sheet.cells import Across, Chip, Text
from tor_desktop.sheet.pages import Band, Paper
from tor_desktop.views.adventurers.paper import (
    figure_row,
    kept_cards,
    purse_card,
    sheet_of,
    state_band,
    stature_rows,
    story_leaf,
)


def _state_band(game: FirstGame, hero: Hero) -> Band:
    found = figures.all_figures(game.tables, hero)
    now = figures.conditions(game, hero)
    endurance = [
        figure_row("Now", hero.endurance),
        figure_row("Fatigue, with travel", found["fatigue"].total),
        figure_row("Travel Fatigue", hero.travel_fatigue),
    ]
    marks = {"Weary": Condition.WEARY in now, "Wounded": Condition.WOUNDED in now, "Treated": hero.wound == "treated"}
    marks |= {"Poisoned": True} if hero.poison else {}
    endurance.append((Across(tuple(Chip(name, on) for name, on in marks.items())),))
    hope = [
        figure_row("Now", hero.hope),
        figure_row("Shadow", hero.shadow),
        figure_row("Permanent Shadow", hero.permanent_shadow),
    ]
    hope.append((condition_chip(Condition.MISERABLE, now),))
    damage = (
        Text("Damage, near / far"),
        Text(f"{found['damage'].total} / {found['ranged_damage'].total}", "strong"),
    )
    return state_band(found, endurance, hope, [damage, *stature_rows(game, hero, set())])


def hero_paper(game: FirstGame, hero: Hero) -> Paper:
    purse = purse_card(game, hero, dotted(f"{hero.carried_treasure} Treasure carried", f"Standing {hero.standing}"))
    if game.uses(COURAGE):
        purse = replace(purse, rows=(figure_row("Courage", hero.courage), *purse.rows))
    weight = figures.encumbrance(game.tables, hero).total
    top = (
        _state_band(game, hero),
        (*cards.attribute_cards(game, hero), replace(cards.marks_card(game, hero), span=4)),
        (cards.weapon_skills_card(game, hero), purse, cards.traits_card(game, hero)),
    )
    war_gear = replace(cards.gear_card(game, hero), aside=(Text(f"Encumbrance {weight} in all", "muted"),))
    virtues = cards.virtues_card(game, hero, in_full=True)
    qualities = (
        (item, [f"{each.name}: {each.note}" for each in gear.rewards_on(game.tables, item) if each.quality])
        for item in hero.gear
    )
    rows = [
        (captioned(Text(item.name, "strong"), *lines, item.note),) for item, lines in qualities if lines or item.note
    ]
    story = story_leaf(game, hero, (cards.station_card(game, hero), card("Qualities", rows), *kept_cards(game, hero)))
    return sheet_of(game, hero, cards.described(game, hero), top, war_gear, virtues, story)
