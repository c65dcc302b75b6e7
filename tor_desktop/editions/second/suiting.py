"""What would be of use to a hero, for one who is drawn by chance."""

from tor_desktop.editions.second import figures, gear
from tor_desktop.editions.second.state import Hero
from tor_desktop.editions.second.tables import GearType, Tables, Virtue
from tor_desktop.rules.adventurers.arming import Use
from tor_desktop.rules.names import row


def _rank_with(tables: Tables, hero: Hero, type_id: str) -> int:
    return hero.proficiencies.get(tables.gear[type_id].proficiency, 0)


def is_relied_on(tables: Tables, hero: Hero, type_id: str) -> bool:
    """Of weapons, only those that the hero is best with."""
    best = max(hero.proficiencies.values(), default=0)
    return "weapon" not in tables.gear[type_id].tags or _rank_with(tables, hero, type_id) == best


def use_of(tables: Tables, type_id: str) -> Use:
    tags = row(tables.gear, type_id, GearType).tags
    if "weapon" not in tags:
        return "shield" if "shield" in tags else "worn"
    if "close" not in tags:
        return "bow"
    return "two hands" if type_id in tables.combat.two_handed else "one hand"


def has_an_arm_free(tables: Tables, hero: Hero) -> bool:
    """Whether their best weapon for close quarters takes only one hand."""
    close = (item.type for item in gear.carried(tables, hero, "close"))
    return max(close, key=lambda key: _rank_with(tables, hero, key), default="") not in tables.combat.two_handed


def ranks_under(tables: Tables, hero: Hero, attribute: str) -> int:
    """All that the hero rolls against that attribute's target number."""
    ranks = hero.skills | hero.proficiencies
    return sum(rank for key, rank in ranks.items() if tables.abilities[key].attribute == attribute)


def is_of_use(tables: Tables, hero: Hero, virtue: Virtue) -> bool:
    """It mends a weakness, or adds to what the hero does most."""
    effects = virtue.effects
    if effects.max_endurance:
        return 2 * figures.load(tables, hero).total >= figures.max_endurance(tables, hero).total
    if effects.max_hope:
        return hero.heart < max(hero.strength, hero.wits)
    if effects.parry:
        return any(is_relied_on(tables, hero, item.type) for item in gear.carried(tables, hero, "close"))
    if effects.heavy_blow:
        return hero.strength >= max(hero.heart, hero.wits)
    return True
