"""Standing with each folk."""

from itertools import pairwise

from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.tables import StandingLevel, Tables
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.names import fold, matches, row, with_held


def folk_name(tables: Tables, folk: str) -> str:
    return tables.cultures[folk].name if folk in with_held(tables.cultures, folk) else folk


def known_folk(game: SecondGame) -> list[str]:
    met = (folk for hero in game.state.heroes.values() for folk in hero.standing)
    return list(dict.fromkeys((*game.tables.cultures, *met)))


def folk_key(game: SecondGame, hero: Hero, typed: str | None) -> str:
    """A culture's id, a folk that the company has met, or else a new folk as typed."""
    if typed is None:
        return hero.culture
    met = (folk for folk in (*hero.standing, *known_folk(game)) if fold(folk) == fold(typed))
    return next(iter([*matches(typed, game.tables.cultures), *met]), typed)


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
    return prices[min(hero.standing_bought.get(folk, 0), len(prices) - 1)]


def holding_score(game: SecondGame, hero: Hero, homeland: bool) -> Explained:
    if not homeland:
        return explain("valour", "Valour", [("Valour", hero.valour)])
    level = level_of(game.tables, hero, hero.culture)
    higher = max((level.name, level.holding_score), ("Valour", hero.valour), key=lambda part: part[1])
    return explain("standing", "a Standing score (or Valour) of", [higher])
