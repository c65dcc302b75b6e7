"""What is open to a hero who grows, for the wizard and for a plan."""

from typing import get_args

from msgspec.structs import replace

from tor_desktop.editions.first import gear, traits, virtues
from tor_desktop.editions.first.actions.advancement import RaiseValour
from tor_desktop.editions.first.state import Hero
from tor_desktop.editions.first.tables import Attribute, Reward, Tables
from tor_desktop.rules.names import fold


def weapon_skills_to_raise(tables: Tables, hero: Hero) -> tuple[list[str], list[str]]:
    """Those that the hero has, and those that they could take up."""
    forbidden = traits.culture_of(tables, hero).forbidden_gear
    held = [key for key in tables.weapon_skills if hero.weapon_skills.get(key)]
    new = [
        key
        for key in tables.weapon_skills
        if key not in (*held, *forbidden)
        and not (traits.is_cultural(tables, key) or gear.is_covered(tables, hero, key))
    ]
    return held, new


def open_rewards(tables: Tables, hero: Hero) -> dict[str, Reward]:
    own = traits.culture_of(tables, hero).rewards
    return {key: each for key, each in tables.rewards.items() if (each.quality and each.by_valour) or key in own}


def ways_to_take(tables: Tables, hero: Hero, key: str) -> dict[str, RaiseValour]:
    """Of that reward, by their labels."""
    reward = tables.rewards[key]
    taking = RaiseValour(hero=hero.id, reward=key)
    if reward.on_gain.attribute:
        return {
            f"Raising {tables.attributes[each].name}": replace(taking, attribute=each) for each in get_args(Attribute)
        }
    ways = {
        f"On {item.name}": replace(taking, item=item.name) for item in hero.gear if not gear.misfit(tables, item, key)
    }
    owned = {fold(item.name) for item in hero.gear}
    for kind in (tables.gear[each] for each in ([] if reward.quality else virtues.types_for(tables, hero, key))):
        if fold(kind.name) not in owned:
            ways[f"As a new {kind.name.lower()}"] = replace(taking, item=kind.name)
    return ways
