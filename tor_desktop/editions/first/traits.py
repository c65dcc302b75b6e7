"""A hero's culture, blessing, virtues and rewards, and the effects that come with them."""

from collections.abc import Callable

from tor_desktop.editions.first.state import HeldVirtue, Hero
from tor_desktop.editions.first.tables import Background, Culture, Effects, Reward, Tables, Trait, Virtue
from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.names import fold, row
from tor_desktop.rules.record import Named


def culture_of(tables: Tables, hero: Hero) -> Culture:
    return row(tables.cultures, hero.culture, Culture)


def backgrounds_of(tables: Tables, culture: Culture) -> dict[str, Background]:
    return culture.backgrounds or tables.cultures.get(culture.backgrounds_of, culture).backgrounds


def blessings_of(tables: Tables, hero: Hero) -> list[Trait]:
    """The one chosen, if the culture offers it; otherwise its first."""
    offered = culture_of(tables, hero).blessings
    return [
        row(tables.blessings, key, Trait) for key in ((hero.blessing,) if hero.blessing in offered else offered[:1])
    ]


def virtue_of(tables: Tables, held: HeldVirtue) -> Trait:
    return held.own or row(tables.virtues, held.id, Virtue)


def choice_name(tables: Tables, choice: str) -> str:
    known = tables.abilities.get(choice) or tables.attributes.get(choice)
    return known.name if known else choice


def virtue_title(tables: Tables, held: HeldVirtue) -> str:
    """With what was chosen and learnt: "Skill Mastery (Awe)"."""
    choices = ", ".join(choice_name(tables, each) for each in (held.choice, *held.lessons) if each)
    return virtue_of(tables, held).name + (f" ({choices})" if choices else "")


def traits_of(tables: Tables, hero: Hero) -> list[Trait]:
    rewards = (row(tables.rewards, key, Reward) for item in hero.gear if not item.dropped for key in item.rewards)
    return [*blessings_of(tables, hero), *(virtue_of(tables, held) for held in hero.virtues), *rewards]


def granted(tables: Tables, hero: Hero, effect: Callable[[Effects], int]) -> list[tuple[str, int]]:
    """Each trait of the hero's that has this effect, by name, with its amount."""
    return [(trait.name, int(amount)) for trait in traits_of(tables, hero) if (amount := effect(trait.effects))]


def total_granted(tables: Tables, hero: Hero, effect: Callable[[Effects], int]) -> int:
    return sum(amount for _, amount in granted(tables, hero, effect))


def granted_for(tables: Tables, hero: Hero, choice: str, effect: Callable[[Effects], int]) -> list[tuple[str, int]]:
    """The same, of the virtues for which this was chosen or learnt."""
    chosen = (
        virtue_of(tables, held) for held in hero.virtues if fold(choice) in map(fold, (held.choice, *held.lessons))
    )
    return [(virtue.name, int(amount)) for virtue in chosen if (amount := effect(virtue.effects))]


def favoured_of(tables: Tables, hero: Hero) -> set[str]:
    return {key for key in hero.favoured if not is_cultural(tables, key)} | {
        held.choice for held in hero.virtues if held.choice and virtue_of(tables, held).effects.favours_choice
    }


def best_of_two_by(tables: Tables, hero: Hero, ability: str) -> list[str]:
    """The names of the traits that always give it the better of two Feat dice."""
    always = granted(tables, hero, lambda e: ability in e.best_of_two)
    return [name for name, _ in always + granted_for(tables, hero, ability, lambda e: e.best_of_two_in_choices)]


def rolls_best_of_two(tables: Tables, hero: Hero, ability: str) -> bool:
    return bool(best_of_two_by(tables, hero, ability))


def choices_for(tables: Tables, hero: Hero, key: str) -> dict[str, Named]:
    """What can still be chosen with a virtue, by the value that is stored."""
    virtue = tables.virtues[key]
    favoured = favoured_of(tables, hero)
    taken = {held.choice for held in hero.virtues if held.id == key}
    skills = {
        each: skill for each, skill in tables.abilities.items() if each not in tables.stature and each not in taken
    }
    match virtue.choice:
        case "attribute":
            return dict(tables.attributes)
        case "favoured-skill":
            return {each: skill for each, skill in skills.items() if each in favoured}
        case "unfavoured-skill":
            return {
                each: skill for each, skill in skills.items() if each not in favoured and not is_cultural(tables, each)
            }
    return by_name(option for option in virtue.options if option not in taken)


def is_cultural(tables: Tables, ability: str) -> bool:
    return ability in tables.weapon_skills and tables.weapon_skills[ability].cultural


def swappable(tables: Tables, hero: Hero) -> tuple[str, ...]:
    own = calling_of(tables, hero).feature
    return tuple(trait for trait in invocable(hero) if not (own and trait.startswith(own)))


def is_marked(hero: Hero, skill: str) -> bool:
    return fold(skill) in map(fold, hero.marked_skills)


def invocable(hero: Hero) -> tuple[str, ...]:
    return hero.specialities + hero.features
