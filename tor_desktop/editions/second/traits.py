"""A hero's culture, calling and virtues, and the effects that come with them."""

from collections.abc import Callable
from typing import TypeVar

from tor_desktop.editions.second.state import HeldVirtue, Hero
from tor_desktop.editions.second.tables import Culture, Effects, Living, Tables, Trait, Virtue
from tor_desktop.rules.adventurers.ranks import ability_name
from tor_desktop.rules.names import row

Value = TypeVar("Value")


def culture_of(tables: Tables, hero: Hero) -> Culture:
    return row(tables.cultures, hero.culture, Culture)


def living_of(tables: Tables, hero: Hero) -> Living:
    return row(tables.living, hero.standard_of_living, Living)


def living_rank(tables: Tables, living: str) -> int:
    return list(tables.living).index(living) if living in tables.living else 0


def virtue_of(tables: Tables, held: HeldVirtue) -> Trait:
    return held.own or row(tables.virtues, held.id, Virtue)


def virtue_title(tables: Tables, held: HeldVirtue) -> str:
    """With its choices: "Prowess (Heart)"."""
    choices = [tables.attributes[held.attribute].name] if held.attribute else []
    choices += [ability_name(tables, skill) for skill in held.skills]
    return virtue_of(tables, held).name + (f" ({', '.join(choices)})" if choices else "")


def cultural_traits(culture: Culture) -> list[Trait]:
    return [trait for trait in (culture.blessing, culture.drawback) if trait]


def traits_of(tables: Tables, hero: Hero) -> list[Trait]:
    return cultural_traits(culture_of(tables, hero)) + [virtue_of(tables, held) for held in hero.virtues]


def granted(tables: Tables, hero: Hero, effect: Callable[[Effects], Value]) -> list[tuple[str, Value]]:
    """Each trait of the hero's that has this effect, by name, with its value."""
    return [(trait.name, value) for trait in traits_of(tables, hero) if (value := effect(trait.effects))]


def total_granted(tables: Tables, hero: Hero, effect: Callable[[Effects], int]) -> int:
    return sum(amount for _, amount in granted(tables, hero, effect))


def favoured_by_virtues(tables: Tables, hero: Hero) -> set[str]:
    favouring = (held for held in hero.virtues if virtue_of(tables, held).effects.favours_chosen_skills)
    return {skill for held in favouring for skill in held.skills}


def favoured_of(tables: Tables, hero: Hero) -> set[str]:
    """What is marked favoured on the sheet."""
    return set(hero.favoured) | favoured_by_virtues(tables, hero)


def favouring(tables: Tables, hero: Hero, ability: str) -> list[str]:
    """The names of the blessing and virtues that make it Favoured just now."""
    found = granted(
        tables, hero, lambda e: ability in e.favoured + (e.favoured_when_wounded if hero.is_wounded else ())
    )
    return [name for name, _ in found]


def rolls_favoured(tables: Tables, hero: Hero) -> set[str]:
    """What is marked favoured, and what a blessing or virtue makes so just now."""
    by_traits = granted(tables, hero, lambda e: e.favoured + (e.favoured_when_wounded if hero.is_wounded else ()))
    return favoured_of(tables, hero) | {ability for _, abilities in by_traits for ability in abilities}
