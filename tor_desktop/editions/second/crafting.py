"""What a hero can make or inherit: its enchantment, its make and its banes."""

from tor_desktop.editions.second import traits
from tor_desktop.editions.second.power_tables import Making
from tor_desktop.editions.second.state import Gear, Hero
from tor_desktop.editions.second.tables import GearType, Make, Reward, Tables
from tor_desktop.rules.names import row
from tor_desktop.rules.powers.facts import Fact
from tor_desktop.rules.powers.tables import Circumstance
from tor_desktop.rules.words import listed


def enchantments_for(tables: Tables, making: Making) -> dict[str, Reward]:
    return {key: each for key, each in tables.rewards.items() if set(each.makes) & set(making.makes or each.makes)}


def types_for(tables: Tables, hero: Hero, making: Making) -> dict[str, GearType]:
    """The best for the hero first: by their skill with it, then whether they have one, then its Damage."""
    forbidden = traits.culture_of(tables, hero).forbidden_gear
    owned = {item.type for item in hero.gear}
    fitting = [key for key, each in tables.gear.items() if set(making.on) & set(each.tags) and key not in forbidden]

    def merit(key: str) -> tuple[int, bool, int]:
        kind = tables.gear[key]
        return hero.proficiencies.get(kind.proficiency, 0), key in owned, kind.damage

    return {key: tables.gear[key] for key in sorted(fitting, key=merit, reverse=True)}


def makes_with_banes(tables: Tables, making: Making, *qualities: str) -> list[Make]:
    """Those that an item with these qualities can be of."""
    demands = [making.makes, *(row(tables.rewards, key, Reward).makes for key in qualities)]
    return [
        make
        for make in tables.treasure.makes.values()
        if make.bane_count and all(make.name in names for names in demands if names)
    ]


def depends_on_a_bane(reward: Reward) -> bool:
    named = (fact for power in reward.powers.values() for fact in (*power.when.all_of, *power.when.any_of))
    return reward.effects.valour_against_bane or Fact.BANE in named


def _banes_of(tables: Tables, make: Make) -> str:
    names = (row(tables.conditions.circumstances, key, Circumstance).name for key in make.banes)
    return f"{make.name} work has {make.bane_count} of {listed(names)}."


def rule_of_banes(tables: Tables, makes: list[Make]) -> str:
    return " ".join(_banes_of(tables, make) for make in makes)


def unfit_banes(tables: Tables, making: Making, item: Gear, quality: str) -> str:
    """Says why the item that has just gained the quality cannot have its banes, or do without, if so."""
    makes = makes_with_banes(tables, making, *item.rewards, *item.dormant)
    if any(len(item.banes) == make.bane_count and set(item.banes) <= set(make.banes) for make in makes):
        return ""
    reward = tables.rewards[quality]
    if item.banes:
        return rule_of_banes(tables, makes) or f"Work of the make of {item.name} has no bane."
    return f"{reward.name} needs a bane. {rule_of_banes(tables, makes)}" if makes and depends_on_a_bane(reward) else ""
