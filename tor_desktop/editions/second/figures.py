"""A hero's derived numbers and conditions."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial

from tor_desktop.editions.second import gear, traits
from tor_desktop.editions.second.powers import curses_of, powers_of
from tor_desktop.editions.second.state import SPENT, Artefact, Gear, Hero
from tor_desktop.editions.second.tables import Attribute, Curse, Effects, Reward, Tables
from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.dice import MOST_DICE, chance
from tor_desktop.rules.explained import Explained, FigureKey, FiguresByKey, by_key, explain
from tor_desktop.rules.names import row
from tor_desktop.rules.powers.held import sheet_parts
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import spoken

TARGET_NUMBERS: dict[str, FigureKey] = {"strength": "strength_tn", "heart": "heart_tn", "wits": "wits_tn"}


def _from_attribute(
    tables: Tables, hero: Hero, attribute: Attribute, cultural: int, effect: Callable[[Effects], int]
) -> list[tuple[str, int]]:
    parts = [(tables.attributes[attribute].name, getattr(hero, attribute))]
    parts.append((traits.culture_of(tables, hero).name, cultural))
    for trait in traits.traits_of(tables, hero):
        if amount := effect(trait.effects):
            parts.append((trait.name, max(amount, hero.wisdom) if trait.effects.at_least_wisdom else amount))
    return parts


def max_endurance(tables: Tables, hero: Hero) -> Explained:
    cultural = traits.culture_of(tables, hero).endurance
    parts = _from_attribute(tables, hero, "strength", cultural, lambda e: e.max_endurance)
    parts += sheet_parts(hero, partial(powers_of, tables, hero), lambda sheet: sheet.max_endurance)
    return explain("max_endurance", "Maximum Endurance", parts, hero.adjustments)


def max_hope(tables: Tables, hero: Hero) -> Explained:
    parts = _from_attribute(tables, hero, "heart", traits.culture_of(tables, hero).hope, lambda e: e.max_hope)
    parts += sheet_parts(hero, partial(powers_of, tables, hero), lambda sheet: sheet.max_hope)
    return explain("max_hope", "Maximum Hope", parts, hero.adjustments)


def parry(tables: Tables, hero: Hero) -> Explained:
    parts = _from_attribute(tables, hero, "wits", traits.culture_of(tables, hero).parry, lambda e: e.parry)
    return explain("parry", "Parry", parts, hero.adjustments)


def shield(tables: Tables, hero: Hero, foe_kinds: Iterable[str] = ()) -> Explained:
    held = gear.best_worn(tables, hero, "shield", "parry")
    parts = [(held.name, gear.gear_figure(tables, hero, held, "parry", foe_kinds).total)] if held else []
    return explain("shield", "Shield bonus", parts, hero.adjustments)


def _from_armour(tables: Tables, hero: Hero, figure: str) -> list[tuple[str, int]]:
    worn = (gear.best_worn(tables, hero, "armour", "protection"), gear.best_worn(tables, hero, "helm", "protection"))
    return [(piece.name, gear.gear_figure(tables, hero, piece, figure).total) for piece in worn if piece]


def protection(tables: Tables, hero: Hero) -> Explained:
    parts = _from_armour(tables, hero, "protection")
    if not gear.carried(tables, hero, "mail"):
        parts += traits.granted(tables, hero, lambda e: e.protection_without_mail)
    return explain("protection", "Protection dice", parts, hero.adjustments)


def protection_bonus(tables: Tables, hero: Hero) -> Explained:
    parts = _from_armour(tables, hero, "protection_bonus")
    return explain("protection_bonus", "Protection bonus", parts, hero.adjustments)


def target_number(tables: Tables, hero: Hero, attribute: str) -> Explained:
    name = spoken(attribute)
    parts = [("Base", tables.target_number_base), (name, -getattr(hero, attribute))]
    chosen = (traits.virtue_of(tables, held) for held in hero.virtues if held.attribute == attribute)
    parts += [(virtue.name, virtue.effects.chosen_target_number) for virtue in chosen]
    weakening = (curse for item, curse in curses_of(tables, hero) if item.curse and item.curse.attribute == attribute)
    parts += [(curse.name, curse.target_number) for curse in weakening]
    return explain(TARGET_NUMBERS[attribute], f"{name} TN", parts, hero.adjustments)


def load(tables: Tables, hero: Hero) -> Explained:
    weights = {each.name: gear.gear_figure(tables, hero, each, "load").total for each in hero.gear if not each.dropped}
    parts = list(weights.items())
    armour = sum(
        weights[each.name] for each in gear.carried(tables, hero, "armour") + gear.carried(tables, hero, "helm")
    )
    for name, _ in traits.granted(tables, hero, lambda e: e.halves_armour_load)[:1]:
        parts.append((f"{name}: armour halved", -(armour // 2)))
    parts += [(artefact.name, tables.artefact_load) for artefact in hero.artefacts if not artefact.dropped]
    parts += [("Treasure carried", hero.carried_treasure), ("Fatigue", hero.fatigue)]
    return explain("load", "Load", parts, hero.adjustments)


def _taint(tables: Tables, item: Gear | Artefact, curse: Curse) -> int:
    """Only what the item has shown counts, so that the figure gives nothing away."""
    if isinstance(item, Artefact):
        return curse.shadow_for_a_blessing * (len(item.skills) if item.known else 1)
    return curse.shadow_for_an_enchantment * sum(bool(row(tables.rewards, key, Reward).makes) for key in item.rewards)


def shadow_from_curses(tables: Tables, hero: Hero) -> int:
    return sum(_taint(tables, item, curse) for item, curse in curses_of(tables, hero))


def shadow_score(tables: Tables, hero: Hero) -> Explained:
    parts = [("Shadow", hero.shadow), ("Scars", hero.scars)]
    parts += [(f"{curse.name} ({item.name})", _taint(tables, item, curse)) for item, curse in curses_of(tables, hero)]
    return explain("shadow_score", "Shadow score", parts, hero.adjustments)


def flaws_shown(tables: Tables, hero: Hero) -> tuple[str, ...]:
    """With any that a curse brings out, which does not count towards the hero's end."""
    is_cursed = any(curse.shows_last_flaw for _, curse in curses_of(tables, hero))
    return tuple(dict.fromkeys((*hero.flaws, *(calling_of(tables, hero).flaws[-1:] if is_cursed else ()))))


def lifetime_points(hero: Hero, currency: str) -> int:
    return int(getattr(hero, currency) + getattr(hero, SPENT[currency]))


def useful_item_slots(tables: Tables, hero: Hero) -> Explained:
    living = traits.living_of(tables, hero)
    parts = [(living.name, living.useful_items), *traits.granted(tables, hero, lambda e: e.useful_items)]
    return explain("useful_item_slots", "Useful items", parts, hero.adjustments)


def brawling(tables: Tables, hero: Hero) -> Explained:
    parts = [("Best proficiency", max(hero.proficiencies.values(), default=0)), ("Brawling", -tables.brawling_penalty)]
    parts += traits.granted(tables, hero, lambda e: e.brawling_dice)
    return explain("brawling", "Brawling dice", parts, hero.adjustments)


def all_figures(tables: Tables, hero: Hero) -> FiguresByKey:
    whole = (max_endurance, max_hope, parry, shield, protection, protection_bonus, load, shadow_score)
    found = [figure(tables, hero) for figure in (*whole, useful_item_slots, brawling)]
    found += [target_number(tables, hero, attribute) for attribute in tables.attributes]
    return by_key(found)


def is_weary(tables: Tables, hero: Hero) -> bool:
    return hero.endurance <= load(tables, hero).total


def is_miserable(tables: Tables, hero: Hero) -> bool:
    return shadow_score(tables, hero).total >= hero.hope


def is_ill_favoured(tables: Tables, hero: Hero) -> bool:
    return shadow_score(tables, hero).total >= max_hope(tables, hero).total


def conditions(tables: Tables, hero: Hero) -> list[Condition]:
    """The gravest first."""
    holding = {
        Condition.DYING: hero.is_dying,
        Condition.UNCONSCIOUS: hero.endurance == 0,
        Condition.WOUNDED: hero.is_wounded,
        Condition.POISONED: hero.poison,
        Condition.ILL_FAVOURED: is_ill_favoured(tables, hero),
        Condition.MISERABLE: is_miserable(tables, hero),
        Condition.WEARY: is_weary(tables, hero),
        Condition.OVERLOADED: load(tables, hero).total > max_endurance(tables, hero).total,
    }
    return [condition for condition, holds in holding.items() if holds]


def bonus_dice(tables: Tables, hero: Hero, ability: str) -> list[tuple[str, int]]:
    """Dice that always come with the ability; a useful item's is the Loremaster's call."""
    working = (each for each in hero.artefacts if each.known and not each.dropped and ability in each.skills)
    blessings = [(artefact.name, tables.artefact_dice) for artefact in working]
    return traits.granted(tables, hero, lambda e: e.skill_dice.get(ability, 0)) + blessings[:1]


def success_chance(tables: Tables, hero: Hero, ability: str, rank: int, *, as_now: bool = False) -> Fraction:
    """For a rested hero who spends no Hope; `as_now` counts Weary, Miserable and Ill-favoured."""
    return chance(
        min(MOST_DICE, rank + sum(dice for _, dice in bonus_dice(tables, hero, ability))),
        target_number(tables, hero, tables.abilities[ability].attribute).total,
        favoured=ability in traits.rolls_favoured(tables, hero),
        ill_favoured=as_now and is_ill_favoured(tables, hero),
        weary=as_now and is_weary(tables, hero),
        miserable=as_now and is_miserable(tables, hero),
    )
