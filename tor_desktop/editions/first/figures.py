"""A hero's derived numbers and conditions."""

from fractions import Fraction
from functools import partial

from tor_desktop.editions.first import gear, traits
from tor_desktop.editions.first.powers import own_powers
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.tables import Effects, Tables
from tor_desktop.rules.dice import MOST_DICE, chance
from tor_desktop.rules.explained import Explained, FigureKey, FiguresByKey, by_key, explain
from tor_desktop.rules.powers.held import sheet_parts
from tor_desktop.rules.state import WarGear
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import spoken

FAVOURED: dict[str, FigureKey] = {"body": "favoured_body", "heart": "favoured_heart", "wits": "favoured_wits"}


def favoured_attribute(tables: Tables, hero: Hero, attribute: str) -> Explained:
    parts = [(spoken(attribute), getattr(hero, attribute)), ("Favoured", hero.favoured_bonus.get(attribute, 0))]
    parts += traits.granted_for(tables, hero, attribute, lambda e: e.favoured_attribute)
    return explain(FAVOURED[attribute], f"Favoured {spoken(attribute)}", parts, hero.adjustments)


def encumbrance(tables: Tables, hero: Hero) -> Explained:
    parts = [(item.name, gear.gear_figure(tables, item, "encumbrance").total) for item in hero.gear if not item.dropped]
    parts.append(("Treasure carried", hero.carried_treasure * tables.treasure_encumbrance))
    return explain("encumbrance", "Encumbrance", parts, hero.adjustments)


def fatigue(tables: Tables, hero: Hero) -> Explained:
    carried = encumbrance(tables, hero)
    borne = max(carried.total, hero.encumbrance_borne)
    parts = [*carried.parts, ("Shed, but felt until a night's rest", borne - carried.total)]
    for name, _ in traits.granted(tables, hero, lambda e: e.heart_lightens)[:1]:
        parts.append((f"{name}: favoured Heart", -min(borne, favoured_attribute(tables, hero, "heart").total)))
    return explain("fatigue", "Fatigue", [*parts, ("Travel", hero.travel_fatigue)], hero.adjustments)


def max_endurance(tables: Tables, hero: Hero) -> Explained:
    culture = traits.culture_of(tables, hero)
    carried = encumbrance(tables, hero).total

    def bonus(effects: Effects) -> int:
        limit = effects.while_encumbrance_within
        return effects.max_endurance if limit is None or carried <= limit else 0

    parts = [("Heart", hero.heart), (culture.name, culture.endurance), *traits.granted(tables, hero, bonus)]
    parts += sheet_parts(hero, partial(own_powers, tables, hero), lambda sheet: sheet.max_endurance)
    return explain("max_endurance", "Maximum Endurance", parts, hero.adjustments)


def max_hope(tables: Tables, hero: Hero) -> Explained:
    culture = traits.culture_of(tables, hero)
    parts = [("Heart", hero.heart), (culture.name, culture.hope), *traits.granted(tables, hero, lambda e: e.max_hope)]
    parts += sheet_parts(hero, partial(own_powers, tables, hero), lambda sheet: sheet.max_hope)
    return explain("max_hope", "Maximum Hope", parts, hero.adjustments)


def total_shadow(hero: Hero) -> Explained:
    parts = [("Temporary", hero.shadow), ("Permanent", hero.permanent_shadow)]
    return explain("total_shadow", "Total Shadow", parts, hero.adjustments)


def _in_combat(tables: Tables, hero: Hero) -> list[Explained]:
    def from_gear(figure: str, *items: WarGear) -> list[tuple[str, int]]:
        return [(item.name, gear.gear_figure(tables, item, figure).total) for item in items]

    armour = gear.worn(tables, hero, "armour", "protection")
    head = gear.worn(tables, hero, "headgear", "protection_bonus")
    tags = (tag for item in armour for tag in gear.type_of(tables, item).tags)
    mastered = [part for tag in tags for part in traits.granted_for(tables, hero, tag, lambda e: e.protection_dice)]
    sums = {
        ("parry", "Parry"): [("Wits", hero.wits), *traits.granted(tables, hero, lambda e: e.parry)],
        ("shield", "Shield bonus"): from_gear("parry", *gear.worn(tables, hero, "shields", "parry")),
        ("protection", "Protection dice"): from_gear("protection", *armour) + mastered,
        ("protection_bonus", "Protection bonus"): from_gear("protection_bonus", *armour, *head),
        ("damage", "Damage rating"): [("Body", hero.body), *traits.granted(tables, hero, lambda e: e.close_damage)],
        ("ranged_damage", "Ranged Damage rating"): [
            ("Body", hero.body),
            *traits.granted(tables, hero, lambda e: e.ranged_damage),
        ],
        ("fear_dice", "Dice against Fear"): [
            ("Valour", hero.valour),
            *traits.granted(tables, hero, lambda e: e.fear_dice),
        ],
    }
    return [explain(key, name, parts, hero.adjustments) for (key, name), parts in sums.items()]


def all_figures(tables: Tables, hero: Hero) -> FiguresByKey:
    found = [figure(tables, hero) for figure in (max_endurance, max_hope, encumbrance, fatigue)]
    found += [total_shadow(hero), *_in_combat(tables, hero)]
    found += [favoured_attribute(tables, hero, attribute) for attribute in tables.attributes]
    return by_key(found)


def is_weary(game: FirstGame, hero: Hero) -> bool:
    journey = game.company.play.journey
    return hero.weary or bool(journey and hero.id in journey.weary)


def is_miserable(game: FirstGame, hero: Hero) -> bool:
    journey = game.company.play.journey
    return hero.hope <= total_shadow(hero).total or bool(journey and hero.id in journey.miserable)


def conditions(game: FirstGame, hero: Hero) -> list[Condition]:
    wounded = hero.wound != "none"
    holding = {
        Condition.DYING: hero.wound == "untreated" and not hero.endurance,
        Condition.UNCONSCIOUS: not hero.endurance or hero.knocked_out,
        Condition.WOUNDED: wounded,
        Condition.POISONED: hero.poison,
        Condition.MISERABLE: is_miserable(game, hero),
        Condition.WEARY: is_weary(game, hero),
    }
    return [condition for condition, holds in holding.items() if holds]


def mastery_dice(tables: Tables, hero: Hero, ability: str) -> list[tuple[str, int]]:
    against_fear = traits.granted(tables, hero, lambda e: e.fear_dice) if ability == "valour" else []
    return traits.granted_for(tables, hero, ability, lambda e: e.skill_dice) + against_fear


def dice_for(tables: Tables, hero: Hero, ability: str, rank: int) -> int:
    """Mastery dice may take a pool past six."""
    return min(MOST_DICE, rank + sum(dice for _, dice in mastery_dice(tables, hero, ability)))


def success_chance(tables: Tables, hero: Hero, ability: str, rank: int, *, weary: bool = False) -> Fraction:
    best_of_two = traits.rolls_best_of_two(tables, hero, ability)
    return chance(dice_for(tables, hero, ability, rank), tables.usual_tn, favoured=best_of_two, weary=weary)


def fellowship(game: FirstGame) -> Explained:
    tables = game.tables
    parts = [("Heroes", len(game.heroes))]
    for hero in game.heroes:
        gains = traits.granted(tables, hero, lambda e: e.fellowship)
        gains += sheet_parts(hero, partial(own_powers, tables, hero), lambda sheet: sheet.fellowship)
        kindred = traits.culture_of(tables, hero).kindred
        if any(traits.culture_of(tables, game.hero(key)).kindred == kindred for key in hero.focus):
            gains += traits.granted(tables, hero, lambda e: e.fellowship_with_kindred_focus)
        parts += [(f"{name} ({hero.name})", amount) for name, amount in gains]
    parts += [(reminder.name, reminder.fellowship) for reminder in game.company.reminders]
    return explain("fellowship", "Fellowship rating", parts, game.company.adjustments)
