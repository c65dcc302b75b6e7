"""War gear: its figures, and which rewards it can bear."""

from collections.abc import Iterable

from tor_desktop.editions.second.state import Gear, Hero
from tor_desktop.editions.second.tables import GearTag, GearType, Reward, Tables
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.names import row

FIGURE_NAMES = {
    "damage": "Damage",
    "injury": "Injury",
    "two_handed_injury": "Two-handed Injury",
    "piercing": "Piercing roll",
    "protection": "Protection",
    "protection_bonus": "Protection bonus",
    "parry": "Parry",
    "load": "Load",
}
WORN: tuple[GearTag, ...] = ("armour", "helm", "shield")


def type_of(tables: Tables, gear: Gear) -> GearType:
    return row(tables.gear, gear.type, GearType)


def reward_names(tables: Tables, rewards: Iterable[str]) -> list[str]:
    return [row(tables.rewards, reward, Reward).name for reward in rewards]


def carried(tables: Tables, hero: Hero, tag: GearTag) -> list[Gear]:
    return [gear for gear in hero.gear if not gear.dropped and tag in type_of(tables, gear).tags]


def gear_figure(tables: Tables, hero: Hero, gear: Gear, figure: str, foe_kinds: Iterable[str] = ()) -> Explained:
    meets_bane = not set(gear.banes).isdisjoint(foe_kinds)
    kind = type_of(tables, gear)
    # Whatever changes Injury changes it for both grips.
    key = figure.removeprefix("two_handed_")
    listed = tables.piercing_roll if key == "piercing" else getattr(kind, key, 0)
    parts = [(kind.name, gear.own.get(key, listed))]
    if key != figure:
        parts.append(("Two hands", kind.two_handed_injury - kind.injury))
    for reward in (row(tables.rewards, each, Reward) for each in gear.rewards):
        amount = getattr(reward.effects, key, 0)
        if amount and (reward.effects.at_least_valour or (meets_bane and reward.effects.valour_against_bane)):
            amount = max(amount, hero.valour) if amount > 0 else min(amount, -hero.valour)
        parts.append((reward.name, amount))
    return explain(key, FIGURE_NAMES[figure], parts, gear.adjustments)


def best_worn(tables: Tables, hero: Hero, tag: GearTag, figure: str) -> Gear | None:
    """A spare coat or shield weighs, but only one protects."""
    return max(carried(tables, hero, tag), key=lambda g: gear_figure(tables, hero, g, figure).total, default=None)


def misfit(tables: Tables, gear: Gear, reward_id: str, beside: Iterable[str]) -> str:
    """Says why the item cannot bear this reward beside those others, if it cannot."""
    reward = row(tables.rewards, reward_id, Reward)
    if not set(reward.on) & set(type_of(tables, gear).tags):
        fitting = " or ".join({"close": "close weapon", "ranged": "ranged weapon"}.get(tag, tag) for tag in reward.on)
        return f"{reward.name} goes on {fitting} only, not on {gear.name}."
    for other_id in beside:
        other = row(tables.rewards, other_id, Reward)
        if (other.family or other_id) == (reward.family or reward_id):
            return f"{gear.name} cannot bear {reward.name}: it already has {other.name}."
    return ""
