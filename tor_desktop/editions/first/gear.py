"""War gear: its figures, and which rewards it can bear."""

from tor_desktop.editions.first.state import Hero
from tor_desktop.editions.first.tables import GearType, Reward, Tables
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.names import row
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import listed

FIGURE_NAMES = {
    "damage": "Damage",
    "edge": "Edge",
    "injury": "Injury",
    "protection": "Protection",
    "protection_bonus": "Protection bonus",
    "parry": "Parry",
    "encumbrance": "Encumbrance",
}
WORN = ("armour", "headgear", "shields")
GANDALF_EDGE = 11


def type_of(tables: Tables, item: WarGear) -> GearType:
    return row(tables.gear, item.type, GearType)


def rewards_on(tables: Tables, item: WarGear) -> list[Reward]:
    return [row(tables.rewards, key, Reward) for key in item.rewards]


def gear_figure(tables: Tables, item: WarGear, figure: str) -> Explained:
    kind = type_of(tables, item)
    parts = [(kind.name, item.own.get(figure, getattr(kind, figure)))]
    parts += [(reward.name, reward.gear.get(figure, 0)) for reward in rewards_on(tables, item)]
    return explain(figure, FIGURE_NAMES[figure], parts, item.adjustments)


def worn(tables: Tables, hero: Hero, tag: str, figure: str) -> list[WarGear]:
    """The best of that kind, if any: a spare coat or shield weighs, but only one protects."""
    carried = (item for item in hero.gear if not item.dropped and tag in type_of(tables, item).tags)
    return sorted(carried, key=lambda item: -gear_figure(tables, item, figure).total)[:1]


def weapon_rank(tables: Tables, hero: Hero, weapon: str) -> int:
    """Its own skill, or its group's if that is higher."""
    return max(hero.weapon_skills.get(key, 0) for key in (weapon, row(tables.gear, weapon, GearType).group))


def is_covered(tables: Tables, hero: Hero, weapon: str) -> bool:
    """Whether the hero has no skill with it of its own, but uses it by a cultural skill."""
    return not hero.weapon_skills.get(weapon) and weapon_rank(tables, hero, weapon) > 0


def suits(tables: Tables, reward: Reward, type_id: str) -> bool:
    return bool(set(reward.on) & {type_id, *row(tables.gear, type_id, GearType).tags})


def misfit(tables: Tables, item: WarGear, key: str) -> str:
    """Says why the item cannot take this reward as well, if it cannot."""
    reward = row(tables.rewards, key, Reward)
    borne = rewards_on(tables, item)
    if not suits(tables, reward, item.type):
        fitting = listed((row(tables.gear, each, GearType).name.lower() for each in reward.on), "or")
        return f"{reward.name} goes on {fitting} only, not on {item.name}."
    if key in item.rewards and not reward.repeats:
        return f"{item.name} already has {reward.name}."
    if reward.most_on_an_item is not None and item.rewards.count(key) >= reward.most_on_an_item:
        return f"{item.name} has {reward.name} as often as it can."
    if reward.quality and sum(each.quality for each in borne) >= tables.most_qualities:
        return f"{item.name} has {tables.most_qualities} qualities, and can bear no more."
    return ""
