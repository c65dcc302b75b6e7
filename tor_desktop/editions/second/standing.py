"""Standing with each folk."""

from functools import partial
from itertools import pairwise

from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.tables import StandingLevel, Tables
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.lands.folk import folk_name, usual_folk
from tor_desktop.rules.names import fold, row


def known_folk(game: SecondGame) -> list[str]:
    met = (folk for hero in game.state.heroes.values() for folk in hero.standing)
    others = (each.name for each in game.tables.mounts.other_cultures.values())
    settled = (folk for place in game.state.places.values() for folk in place.folk)
    by_usual_name: dict[str, str] = {}
    for folk in dict.fromkeys((*game.tables.cultures, *met, *others, *settled)):
        by_usual_name.setdefault(fold(_usual_id(game.tables, folk)), folk)
    return list(by_usual_name.values())


def _usual_id(tables: Tables, folk: str) -> str:
    return usual_folk(tables.cultures, tables.mounts.other_cultures, folk)


def _is_one_folk(tables: Tables, one: str, other: str) -> bool:
    return fold(_usual_id(tables, one)) == fold(_usual_id(tables, other))


def folk_key(game: SecondGame, hero: Hero, typed: str | None) -> str:
    """A folk that the hero or the company has met, a culture's id, or else a new folk by its usual name."""
    if typed is None:
        return hero.culture
    tables = game.tables
    known = game.remembered(known_folk, partial(known_folk, game))
    met = (folk for folk in (hero.culture, *hero.standing, *known) if _is_one_folk(tables, folk, typed))
    return next(met, _usual_id(tables, typed))


def level_id(tables: Tables, hero: Hero, folk: str) -> str:
    return hero.standing.get(folk, tables.standing.own_folk if folk == hero.culture else tables.standing.other_folk)


def level_of(tables: Tables, hero: Hero, folk: str) -> StandingLevel:
    return row(tables.standing.levels, level_id(tables, hero, folk), StandingLevel)


def folk_of(tables: Tables, hero: Hero) -> list[str]:
    """Their own first."""
    return [hero.culture, *sorted(hero.standing.keys() - {hero.culture}, key=lambda folk: folk_name(tables, folk))]


def next_level(tables: Tables, hero: Hero, folk: str) -> str | None:
    levels = list(tables.standing.levels)
    current = level_id(tables, hero, folk)
    return dict(pairwise(levels)).get(current)


def step_price(tables: Tables, hero: Hero, folk: str) -> int:
    prices = tables.standing.prices
    bought = sum(steps for other, steps in hero.standing_bought.items() if _is_one_folk(tables, folk, other))
    return prices[min(bought, len(prices) - 1)]


def holding_score(game: SecondGame, hero: Hero, homeland: bool) -> Explained:
    valour = f"Valour {hero.valour}"
    if not homeland:
        return explain("valour", valour, [("Valour", hero.valour)])
    level = level_of(game.tables, hero, hero.culture)
    higher = max((level.name, level.holding_score), ("Valour", hero.valour), key=lambda part: part[1])
    return explain("standing", f"{valour}, and their Standing there is {level.name}", [higher])


def holding_need(tables: Tables, score: int, homeland: bool) -> str:
    enough = [level.name for level in tables.standing.levels.values() if level.holding_score >= score]
    return f"Valour {score}, or to be {enough[0]} at home" if homeland and enough else f"Valour {score}"
