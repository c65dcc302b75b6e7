"""Whether a virtue or reward would be any use to a hero, for one who is drawn by chance."""

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import Hero
from tor_desktop.editions.first.tables import GearType, Tables, Virtue
from tor_desktop.rules.adventurers.arming import Use
from tor_desktop.rules.names import row
from tor_desktop.rules.powers.facts import Fact


def is_relied_on(tables: Tables, hero: Hero, type_id: str) -> bool:
    """Of weapons, only those that the hero is best with. A shield needs an arm."""
    tags = tables.gear[type_id].tags
    if "shields" in tags:
        return has_an_arm_free(tables, hero)
    best = max(hero.weapon_skills.values(), default=0)
    return "weapon" not in tags or gear.weapon_rank(tables, hero, type_id) == best


def use_of(tables: Tables, type_id: str) -> Use:
    tags = row(tables.gear, type_id, GearType).tags
    if "weapon" not in tags:
        return "shield" if "shields" in tags else "worn"
    if type_id in tables.combat.bows:
        return "bow"
    return "two hands" if type_id in tables.combat.two_handed else "one hand"


def has_an_arm_free(tables: Tables, hero: Hero) -> bool:
    """Whether their best weapon for close quarters takes only one hand."""
    weapons = (item.type for item in hero.gear if "weapon" in gear.type_of(tables, item).tags)
    close = [key for key in weapons if key not in tables.combat.bows]
    best = max(close, key=lambda key: gear.weapon_rank(tables, hero, key), default="")
    return best not in tables.combat.two_handed


def _has_a_missile(tables: Tables, hero: Hero) -> bool:
    return any(item.type in (*tables.combat.bows, *tables.combat.thrown) for item in hero.gear)


def _has_the_gear_for(tables: Tables, hero: Hero, power: Power) -> bool:
    when = power.when
    carried = {key for item in hero.gear for key in (item.type, gear.type_of(tables, item).group)}
    is_for_weapons = bool(when.rolls) and all(key in tables.weapon_skills for key in when.rolls)
    return (
        (not is_for_weapons or not carried.isdisjoint(when.rolls))
        and (not when.carrying or not carried.isdisjoint(when.carrying))
        and (Fact.RANGED not in when.all_of or _has_a_missile(tables, hero))
        and (Fact.WITH_SHIELD not in when.all_of or bool(gear.worn(tables, hero, "shields", "parry")))
        and (when.load_to is None or figures.encumbrance(tables, hero).total <= when.load_to)
    )


def is_of_use(tables: Tables, hero: Hero, virtue: Virtue) -> bool:
    if virtue.effects.ranged_damage:
        return _has_a_missile(tables, hero)
    if not virtue.powers:
        return True
    return any(_has_the_gear_for(tables, hero, power) for power in virtue.powers.values())
