"""Virtues and rewards: reading them as typed, who may have which, and what comes with earning one."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.state import FirstGame, HeldVirtue, Hero
from tor_desktop.editions.first.tables import OnGain, Tables
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.explained import maximum_of
from tor_desktop.rules.names import find_key, numbered
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.words import listed


def read_virtue(tables: Tables, typed: str, choice: str = "") -> HeldVirtue:
    """The choice may also follow the name in brackets, and after it any lessons: "Broken Spells (Secrecy)"."""
    name, _, bracketed = typed.partition("(")
    key = find_key(name, tables.virtues, "virtue")
    virtue = tables.virtues[key]
    given = [each for each in (choice, *bracketed.rstrip(") ").split(",")) if each.strip()]
    chosen = ""
    if virtue.choice and given:
        among = {"listed": by_name(virtue.options), "attribute": tables.attributes}.get(virtue.choice, tables.abilities)
        chosen = find_key(given.pop(0), among, f"choice for {virtue.name}")
    lessons = tuple(find_key(each, by_name(virtue.lessons), f"part of {virtue.name}") for each in given)
    return HeldVirtue(id=key, choice=chosen, lessons=lessons)


def virtue_misfit(tables: Tables, hero: Hero, held: HeldVirtue) -> str:
    """Says why the hero cannot earn it, if they cannot."""
    virtue = tables.virtues[held.id]
    culture = traits.culture_of(tables, hero)
    others = {other.id for other in hero.virtues}
    if not virtue.mastery and held.id not in culture.virtues:
        return f"{virtue.name} is no virtue of the {culture.name}, {hero.name}'s folk."
    if not virtue.mastery and held.id in others:
        return f"{hero.name} already has {virtue.name}, which is taken only once."
    if rival := others & set(virtue.excludes):
        return f"{hero.name} cannot have both {virtue.name} and {tables.virtues[rival.pop()].name}."
    open_choices = traits.choices_for(tables, hero, held.id)
    if virtue.choice and not (held.choice in open_choices if held.choice else open_choices):
        left = listed((each.name for each in open_choices.values()), "or")
        instead = f"it can go with {left}" if left else "nothing is left for it to go with"
        return f"{hero.name} cannot take {traits.virtue_title(tables, held)}: {instead}."
    return ""


def reward_misfit(tables: Tables, hero: Hero, key: str) -> str:
    reward = tables.rewards[key]
    culture = traits.culture_of(tables, hero)
    if not reward.by_valour:
        return f"{reward.name} is a smith's work, not earned with Valour."
    if not reward.quality and key not in culture.rewards:
        return f"{reward.name} is no reward of the {culture.name}, {hero.name}'s folk."
    if not reward.quality and any(key in item.rewards for item in hero.gear):
        return f"{hero.name} already has {reward.name}, which is given only once."
    if reward.needs_virtue and all(held.id != reward.needs_virtue for held in hero.virtues):
        return f"{reward.name} needs the virtue {tables.virtues[reward.needs_virtue].name}."
    return ""


def types_for(tables: Tables, hero: Hero, key: str) -> list[str]:
    """The kinds of new gear that a cultural reward can come as."""
    forbidden = traits.culture_of(tables, hero).forbidden_gear
    return [each for each in tables.gear if gear.suits(tables, tables.rewards[key], each) and each not in forbidden]


def replaced_by(tables: Tables, hero: Hero, type_id: str) -> list[WarGear]:
    """The plain armour, helm or shield whose place a reward of that type takes."""
    places = set(gear.WORN).intersection(tables.gear[type_id].tags)
    plain = (item for item in hero.gear if item == WarGear(name=gear.type_of(tables, item).name, type=item.type))
    return [item for item in plain if places.intersection(gear.type_of(tables, item).tags)][:1]


def with_new_reward(tables: Tables, hero: Hero, key: str, type_id: str) -> Hero:
    item = WarGear(name=numbered(tables.rewards[key].name, hero.gear), type=type_id, rewards=(key,))
    kept = (each for each in hero.gear if each not in replaced_by(tables, hero, type_id))
    return replace(hero, gear=(*kept, item))


def with_gains(tables: Tables, hero: Hero, gain: OnGain, attribute: str = "") -> Hero:
    hero = replace(
        hero,
        standing=min(HIGHEST_RANK, hero.standing + gain.standing),
        standard_of_living=gain.standard_of_living or hero.standard_of_living,
        permanent_shadow=hero.permanent_shadow + gain.permanent_shadow,
        features=tuple(dict.fromkeys(filter(None, (*hero.features, gain.trait)))),
        **({attribute: getattr(hero, attribute) + gain.attribute} if attribute else {}),
    )
    found = figures.all_figures(tables, hero)
    return replace(hero, **{field: maximum_of(found, field).total for field in gain.refills})


def earn_virtue(game: FirstGame, hero: Hero, held: HeldVirtue) -> str:
    """Returns its title."""
    tables = game.tables
    virtue = game.tables.virtues[held.id]
    if held.lessons:
        raise Refusal(f"The further parts of {virtue.name} are learnt in later phases.")
    problem = virtue_misfit(tables, hero, held)
    game.require(not problem, Kind.NOT_ALLOWED, problem)
    if virtue.choice and not held.choice:
        options = listed((each.name for each in traits.choices_for(tables, hero, held.id).values()), "or")
        raise Refusal(f"{virtue.name} needs its choice: {options}.")
    game.put(with_gains(tables, game.change(hero, virtues=(*hero.virtues, held)), virtue.on_gain))
    return traits.virtue_title(tables, held)


def require_wieldable(game: FirstGame, hero: Hero, item: WarGear) -> None:
    culture = traits.culture_of(game.tables, hero)
    kind = gear.type_of(game.tables, item)
    message = f"{kind.name}: too large for {hero.name}, as for all the {culture.name}."
    game.require(item.type not in culture.forbidden_gear, Kind.NOT_ALLOWED, message)
