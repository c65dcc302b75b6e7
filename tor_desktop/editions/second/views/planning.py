"""What a second-edition hero can add to their plan."""

from collections.abc import Iterator

from msgspec.structs import replace

from tor_desktop.editions.second import entries, gear, traits
from tor_desktop.editions.second.actions.planning import AddToPlan
from tor_desktop.editions.second.state import MOUNTS, HeldVirtue, Hero, SecondGame
from tor_desktop.editions.second.views.item_forms import virtue_fields
from tor_desktop.editions.second.views.spending import standing_prices, suitability
from tor_desktop.rules.state import Plan
from tor_desktop.rules.words import shortened
from tor_desktop.sheet.building import asking, menu, menu_item
from tor_desktop.sheet.cells import Button
from tor_desktop.sheet.forms import form
from tor_desktop.views.adventurers.plan import LONGEST_NOTE, goal_offer, planning_item, ranks_menu


def _virtue_offers(game: SecondGame, hero: Hero) -> Iterator[Button]:
    tables = game.tables
    own = traits.culture_of(tables, hero).virtues
    favoured = traits.favoured_of(tables, hero)
    had = {*(held.id for held in hero.virtues), *(plan.thing for plan in hero.plans)}
    for key, virtue in tables.virtues.items():
        if not (virtue.ordinary or (key in own and key not in had)):
            continue
        action = AddToPlan(hero=hero.id, virtue=key)
        skills = (
            each for each in tables.skills if not entries.unfit_choice(tables, hero, HeldVirtue(id=key), each, favoured)
        )
        label = f"{virtue.name}: {shortened(virtue.note, LONGEST_NOTE)}"
        if fields := [replace(each, required=True) for each in virtue_fields(tables, virtue, skills)]:
            yield asking(label, form(virtue.name, action, *fields, note=virtue.note, verb="Add"))
        else:
            yield menu_item(label, action)


def _reward_offers(game: SecondGame, hero: Hero) -> Iterator[Button]:
    tables = game.tables
    for key, reward in tables.rewards.items():
        bearers = (item for item in hero.gear if not item.famous and not gear.misfit(tables, item, key, item.rewards))
        ways = [menu_item(f"On {item.name}", AddToPlan(hero=hero.id, reward=key, item=item.name)) for item in bearers]
        if ways and not reward.makes:
            yield menu(f"{reward.name}: {shortened(reward.note, LONGEST_NOTE)}", ways)
    yield menu_item("Choose what it brings later", AddToPlan(hero=hero.id, skill="valour"))


def _mount_items(game: SecondGame, hero: Hero) -> Iterator[Button]:
    for key, kind in game.tables.mounts.types.items():
        if kind.price is not None:
            adding = AddToPlan(hero=hero.id, mount=key)
            yield from planning_item(game, hero, Plan(kind="mount", thing=key), adding, suitability(game, hero, kind))


def ways_to_plan(game: SecondGame, hero: Hero) -> list[Button]:
    tables = game.tables
    later = menu_item("Choose what it brings later", AddToPlan(hero=hero.id, skill="wisdom"))
    ways = [
        ranks_menu(game, hero, "A skill…", AddToPlan(hero=hero.id), tables.skills),
        ranks_menu(game, hero, "A proficiency…", AddToPlan(hero=hero.id), tables.proficiencies),
        menu("Valour, with a reward…", _reward_offers(game, hero), "small"),
        menu("Wisdom, with a virtue…", [*_virtue_offers(game, hero), later], "small"),
    ]
    if game.uses(MOUNTS):
        ways.append(menu("A mount…", _mount_items(game, hero), "small"))
    if living := planning_item(game, hero, Plan(kind="living"), AddToPlan(hero=hero.id, living=True)):
        ways.append(menu("Standard of Living…", living, "small"))
    return [*ways, goal_offer(hero, standing_prices(game, hero))]
