"""A campaign as `show --json` gives it: names in place of ids. `add-hero` takes a hero of this shape back."""

from typing import Any

from msgspec import to_builtins

from tor_desktop.editions.second import fellowship, figures, finds, gear, mounts, standing, traits
from tor_desktop.editions.second.state import AS_TYPED, SPENT, TREASURE_SPENDING, Gear, Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import Tables
from tor_desktop.rules.adventurers.description import describe_adventurer, describe_fellowship
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.lands.folk import folk_name

_DERIVED: tuple[FigureKey, ...] = ("strength_tn", "heart_tn", "wits_tn", "load", "useful_item_slots")


def _gear(game: SecondGame, item: Gear) -> dict[str, Any]:
    return {
        "name": item.name,
        "type": gear.type_of(game.tables, item).name,
        "rewards": gear.reward_names(game.tables, item.rewards),
        "dormant": gear.reward_names(game.tables, item.dormant),
        **{field: to_builtins(getattr(item, field)) for field in ("famous", "curse", "dropped", "note", "adjustments")},
        "banes": finds.bane_names(game.tables, item),
        **{str(figure): value for figure, value in item.own.items()},
    }


def _mount(game: SecondGame, hero: Hero, mount: Mount) -> dict[str, Any]:
    return {
        "name": mount.name,
        "type": mounts.type_of(game.tables, mount).name,
        **{
            field: to_builtins(getattr(mount, field))
            for field in ("trained", "underfed", "led", "treasure", "adjustments")
        },
        **{key: figure.total for key, figure in mounts.mount_figures(game.tables, hero, mount).items()},
    }


def _virtues(tables: Tables, hero: Hero) -> dict[str, Any]:
    listed_virtues = [held for held in hero.virtues if not held.own]
    virtue_skills: dict[str, list[str]] = {}
    for held in listed_virtues:
        for skill in held.skills:
            virtue_skills.setdefault(traits.virtue_of(tables, held).name, []).append(ability_name(tables, skill))
    return {
        "virtues": [traits.virtue_of(tables, held).name for held in listed_virtues],
        "prowess": [tables.attributes[held.attribute].name for held in listed_virtues if held.attribute],
        "virtue_skills": virtue_skills,
        "own_virtues": [to_builtins(held.own) for held in hero.virtues if held.own],
    }


def _standing(game: SecondGame, hero: Hero) -> dict[str, Any]:
    tables = game.tables
    folk = standing.folk_of(tables, hero) if game.uses(TREASURE_SPENDING) else []
    names = {each: folk_name(tables, each) for each in folk}
    return {
        "standing": {names[each]: standing.level_of(tables, hero, each).name for each in folk},
        "standing_bought": {names[each]: hero.standing_bought[each] for each in folk if each in hero.standing_bought},
    }


def describe_hero(game: SecondGame, hero: Hero) -> dict[str, Any]:
    tables = game.tables
    return describe_adventurer(game, hero, AS_TYPED, _DERIVED) | {
        **_virtues(tables, hero),
        "gear": [_gear(game, item) for item in hero.gear],
        "useful_items": [
            {"name": item.name, "skill": item.skill and ability_name(tables, item.skill)} for item in hero.useful_items
        ],
        "artefacts": [
            to_builtins(item) | {"skills": [ability_name(tables, skill) for skill in item.skills]}
            for item in hero.artefacts
        ],
        **_standing(game, hero),
        "mounts": [_mount(game, hero, mount) for mount in mounts.at_hand(game, hero)],
        **{f"total_{currency}": figures.lifetime_points(hero, currency) for currency in SPENT},
        "heir": hero.heir and {"name": hero.heir.name, "reserve": hero.heir.reserve},
        "weary": figures.is_weary(tables, hero),
    }


def describe_company(game: SecondGame) -> dict[str, Any]:
    patron = fellowship.patron_of(game)
    return describe_fellowship(game) | {
        "patron": patron and patron.name,
        "safe_haven": game.company.safe_haven,
        "songs": to_builtins(game.company.songs),
    }
