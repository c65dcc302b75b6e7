"""The powers that a hero of the second edition has, and its own prices, gifts and measures."""

from collections.abc import Iterator

from tor_desktop.editions.second import gear, traits
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Artefact, Gear, Hero
from tor_desktop.editions.second.tables import Curse, Reward, Tables
from tor_desktop.rules.names import fold, row
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.held import HeldPower, Source

_PROTECTING = ("armour", "helm")


def in_use(tables: Tables, hero: Hero) -> list[Gear]:
    """A spare coat or shield gives nothing."""
    worn = (gear.best_worn(tables, hero, tag, "parry" if tag == "shield" else "protection") for tag in gear.WORN)
    return [*gear.carried(tables, hero, "weapon"), *filter(None, worn)]


def curses_of(tables: Tables, hero: Hero) -> list[tuple[Gear | Artefact, Curse]]:
    """Those that are awake, on what the hero carries."""
    return [
        (item, row(tables.curses, item.curse.id, Curse))
        for item in hero.cursable
        if item.curse and item.curse.awake and not item.dropped
    ]


def _rolls_with(tables: Tables, item: Gear | Artefact) -> tuple[str, ...]:
    if isinstance(item, Artefact):
        return item.skills if item.known else ()
    return (RollKind.PROTECTION,) if set(_PROTECTING) & set(gear.type_of(tables, item).tags) else ()


def _of_gear(tables: Tables, hero: Hero) -> Iterator[HeldPower[Power]]:
    if not any(row(tables.rewards, key, Reward).powers for item in hero.gear for key in item.rewards):
        return
    for item in in_use(tables, hero):
        is_weapon = "weapon" in gear.type_of(tables, item).tags
        for key in item.rewards:
            reward = row(tables.rewards, key, Reward)
            yield from Source(key, reward, hero, item, is_weapon, banes=item.banes).holding(reward.powers)


def powers_of(tables: Tables, hero: Hero) -> Iterator[HeldPower[Power]]:
    culture = traits.culture_of(tables, hero)
    for key, trait in (("blessing", culture.blessing), ("drawback", culture.drawback)):
        if trait:
            yield from Source(key, trait, hero).holding(trait.powers)
    for held in hero.virtues:
        virtue = traits.virtue_of(tables, held)
        yield from Source(held.id or fold(virtue.name), virtue, hero, choices=held.skills).holding(virtue.powers)
    yield from _of_gear(tables, hero)
    for item, curse in curses_of(tables, hero):
        assert item.curse
        yield from Source(item.curse.id, curse, hero, item, choices=_rolls_with(tables, item)).holding(curse.powers)
