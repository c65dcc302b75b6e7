"""Whether a virtue or reward would be any use to a hero, for one who is drawn by chance."""

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import Hero
from tor_desktop.editions.first.tables import Tables, Virtue
from tor_desktop.rules.powers.facts import Fact


def can_wield(tables: Tables, hero: Hero, type_id: str) -> bool:
    """Only a weapon takes skill."""
    return "weapon" not in tables.gear[type_id].tags or gear.weapon_rank(tables, hero, type_id) > 0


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
