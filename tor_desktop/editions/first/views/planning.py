"""What a first-edition hero can add to their plan."""

from collections.abc import Iterator
from itertools import chain

from tor_desktop.editions.first.actions.planning import AddToPlan
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.forms import choice_field, open_virtues
from tor_desktop.editions.first.views.growing import open_rewards, ways_to_take, weapon_skills_to_raise
from tor_desktop.rules.words import shortened
from tor_desktop.sheet.building import asking, menu, menu_item
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import form
from tor_desktop.views.adventurers.plan import LONGEST_NOTE, goal_offer, ranks_menu


def _virtue_offers(game: FirstGame, hero: Hero) -> Iterator[Button]:
    for key, virtue in open_virtues(game.tables, hero).items():
        action = AddToPlan(hero=hero.id, virtue=key)
        label = f"{virtue.name}: {shortened(virtue.note, LONGEST_NOTE)}"
        if virtue.choice:
            yield asking(
                label, form(virtue.name, action, choice_field(game.tables, hero, key), note=virtue.note, verb="Add")
            )
        else:
            yield menu_item(label, action)
    yield menu_item("Choose what it brings later", AddToPlan(hero=hero.id, skill="wisdom"))


def _reward_offers(game: FirstGame, hero: Hero) -> Iterator[Button]:
    for key, reward in open_rewards(game.tables, hero).items():
        ways = [
            menu_item(label, AddToPlan(hero=hero.id, reward=key, item=order.item, attribute=order.attribute))
            for label, order in ways_to_take(game.tables, hero, key).items()
        ]
        if ways:
            yield menu(f"{reward.name}: {shortened(reward.note, LONGEST_NOTE)}", ways)
    yield menu_item("Choose what it brings later", AddToPlan(hero=hero.id, skill="valour"))


def ways_to_plan(game: FirstGame, hero: Hero) -> list[Button]:
    tables = game.tables
    standing = {f"Standing {hero.standing + 1}": price for price in tables.standing.prices[hero.standing :][:1]}
    return [
        ranks_menu(game, hero, "A skill…", AddToPlan(hero=hero.id), tables.skills),
        ranks_menu(
            game, hero, "A weapon skill…", AddToPlan(hero=hero.id), chain(*weapon_skills_to_raise(tables, hero))
        ),
        menu("Valour, with a reward…", _reward_offers(game, hero), "small"),
        menu("Wisdom, with a virtue…", _virtue_offers(game, hero), "small"),
        goal_offer(hero, standing),
    ]
