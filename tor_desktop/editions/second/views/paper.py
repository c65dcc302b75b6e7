"""A hero's sheet as cards, for the terminal and for forums."""

from msgspec.structs import replace

from tor_desktop.editions.second import figures, traits
from tor_desktop.editions.second.actions.health import wound_state
from tor_desktop.editions.second.state import SPENT, TREASURE_SPENDING, Hero, SecondGame
from tor_desktop.editions.second.tables import Reward
from tor_desktop.editions.second.views import story_cards
from tor_desktop.editions.second.views.ability_cards import attribute_card, gear_card, proficiency_card
from tor_desktop.editions.second.views.in_words import described, still_to_wake, taint_rows, treasure_places
from tor_desktop.rules.names import row
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import dotted, sums_of
from tor_desktop.sheet.building import captioned, card, condition_chip
from tor_desktop.sheet.cells import Across, Blank, Chip, Text
from tor_desktop.sheet.pages import Band, Card, Paper, Row
from tor_desktop.views.adventurers.paper import (
    figure_row,
    kept_cards,
    purse_card,
    sheet_of,
    state_band,
    stature_rows,
    story_leaf,
)


def _state_band(game: SecondGame, hero: Hero) -> Band:
    tables = game.tables
    now = figures.conditions(game.tables, hero)
    found = figures.all_figures(tables, hero)
    endurance = [
        figure_row("Now", hero.endurance),
        figure_row("Load, with Fatigue", found["load"].total),
        figure_row("Fatigue", hero.fatigue),
    ]
    endurance.append((Across((condition_chip(Condition.WEARY, now), Chip("Wounded", hero.is_wounded))),))
    if hero.wound:
        endurance.append((Text(wound_state(hero.wound), "small"),))
    if hero.poison:
        endurance.append((Text(f"Poisoned: {game.tables.harm_grades[hero.poison].name.lower()}", "small"),))
    hope = [figure_row("Now", hero.hope), figure_row("Shadow", hero.shadow), figure_row("Scars", hero.scars)]
    hope += taint_rows(game, hero)
    hope.append((Across((condition_chip(Condition.MISERABLE, now), condition_chip(Condition.ILL_FAVOURED, now))),))
    return state_band(found, endurance, hope, stature_rows(game, hero, traits.rolls_favoured(tables, hero)))


def _purse_card(game: SecondGame, hero: Hero) -> Card:
    purse = purse_card(game, hero, dotted(*(f"{place} {amount}" for place, amount in treasure_places(hero).rows)))
    earned = sums_of({currency: figures.lifetime_points(hero, currency) for currency in SPENT})
    has_spent = any(getattr(hero, field) for field in SPENT.values())
    return replace(purse, rows=(*purse.rows, (Text(f"Earned in all: {earned}", "small"),))) if has_spent else purse


def _qualities_card(game: SecondGame, hero: Hero) -> Card:
    rows: list[Row] = []
    for item in hero.gear:
        rewards = (row(game.tables.rewards, key, Reward) for key in item.rewards)
        sleeping = still_to_wake(game, item)
        if lines := list(
            filter(None, (*(f"{each.name}: {each.note}." for each in rewards if each.note), sleeping, item.note))
        ):
            rows.append((captioned(Text(item.name, "strong"), *lines),))
    rows += [(captioned(Text(item.name, "strong"), item.note),) for item in hero.artefacts if item.note]
    return card("Rewards and qualities", rows)


def hero_paper(game: SecondGame, hero: Hero) -> Paper:
    items = card("Useful items", [*story_cards.item_rows(game, hero), (Blank(1),)], story_cards.slots_text(game, hero))
    top = (
        _state_band(game, hero),
        tuple(attribute_card(game, hero, attribute) for attribute in game.tables.attributes),
        (proficiency_card(game, hero), _purse_card(game, hero), items),
    )
    virtues = story_cards.virtues_card(game, hero, in_full=True)
    cards = [card("Mounts", story_cards.mount_rows(game, hero, in_full=True), empty="None.")]
    if game.uses(TREASURE_SPENDING):
        cards.append(story_cards.standing_card(game, hero))
    story = story_leaf(
        game, hero, (*cards, story_cards.heir_card(game, hero), _qualities_card(game, hero), *kept_cards(game, hero))
    )
    return sheet_of(game, hero, described(game, hero), top, gear_card(game, hero), virtues, story)
