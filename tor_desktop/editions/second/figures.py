"""A hero's derived numbers and conditions."""

from collections.abc import Callable
from fractions import Fraction

from tor_desktop.editions.second import gear, traits
from tor_desktop.editions.second.state import Hero
from tor_desktop.editions.second.tables import Attribute, Effects, Tables
from tor_desktop.rules.dice import MOST_DICE, chance
from tor_desktop.rules.explained import Explained, FigureKey, FiguresByKey, by_key, explain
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
    return explain("max_endurance", "Maximum Endurance", parts, hero.adjustments)


def max_hope(tables: Tables, hero: Hero) -> Explained:
    parts = _from_attribute(tables, hero, "heart", traits.culture_of(tables, hero).hope, lambda e: e.max_hope)
    return explain("max_hope", "Maximum Hope", parts, hero.adjustments)


def parry(tables: Tables, hero: Hero) -> Explained:
    parts = _from_attribute(tables, hero, "wits", traits.culture_of(tables, hero).parry, lambda e: e.parry)
    return explain("parry", "Parry", parts, hero.adjustments)


def shield(tables: Tables, hero: Hero) -> Explained:
    held = gear.best_worn(tables, hero, "shield", "parry")
    parts = [(held.name, gear.gear_figure(tables, hero, held, "parry").total)] if held else []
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


def shadow_score(tables: Tables, hero: Hero) -> Explained:
    return explain("shadow_score", "Shadow score", [("Shadow", hero.shadow), ("Scars", hero.scars)], hero.adjustments)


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
        Condition.DYING: hero.wound and hero.wound.dying,
        Condition.UNCONSCIOUS: hero.endurance == 0,
        Condition.WOUNDED: hero.wound,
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
