"""The company's derived numbers: Fellowship, and the Eye."""

from functools import partial

from tor_desktop.editions.second import traits
from tor_desktop.editions.second.powers import powers_of
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.editions.second.tables import Patron, Region
from tor_desktop.rules.explained import Explained, FiguresByKey, explain
from tor_desktop.rules.names import matches, row, with_held
from tor_desktop.rules.powers.held import sheet_parts


def patron_key(game: SecondGame, typed: str) -> str:
    """The id of a listed patron, or else the name of another as typed."""
    return next(iter(matches(typed, game.tables.patrons)), typed) if typed else ""


def patron_of(game: SecondGame, key: str = "") -> Patron | None:
    """The company's, unless another is asked for."""
    key = key or game.company.patron
    return with_held(game.tables.patrons, key).get(key, Patron(name=key)) if key else None


def rating(game: SecondGame) -> Explained:
    parts = [("Heroes", len(game.heroes))]
    if patron := patron_of(game):
        parts.append((patron.name, patron.fellowship))
    for hero in game.heroes:
        gains = traits.granted(game.tables, hero, lambda e: e.fellowship)
        gains += sheet_parts(hero, partial(powers_of, game.tables, hero), lambda sheet: sheet.fellowship)
        parts += [(f"{name} ({hero.name})", amount) for name, amount in gains]
    parts += [(reminder.name, reminder.fellowship) for reminder in game.company.reminders]
    return explain("fellowship", "Fellowship rating", parts, game.company.adjustments)


def eye_awareness(game: SecondGame) -> Explained:
    rules = game.tables.eye
    heroes = game.heroes
    cultures = (traits.culture_of(game.tables, hero) for hero in heroes)
    parts = [max(((culture.name, culture.eye) for culture in cultures), key=lambda part: part[1], default=("", 0))]
    renowned = (hero for hero in heroes if hero.valour >= rules.renowned_from_valour)
    parts += [(f"{hero.name}'s Valour", rules.each_renowned_hero) for hero in renowned]
    parts += [(gear.name, rules.each_famous_item) for hero in heroes for gear in hero.gear if gear.famous]
    parts.append(("Gained on this adventure", game.company.eye_gained))
    return explain("eye_awareness", "Eye awareness", parts, game.company.adjustments)


def hunt_threshold(game: SecondGame) -> Explained:
    region = row(game.tables.eye.regions, game.company.region, Region)
    return explain("hunt_threshold", "Hunt threshold", [(region.name, region.threshold)], game.company.adjustments)


def company_figures(game: SecondGame) -> FiguresByKey:
    return {"fellowship": rating(game)}


def loremasters_figures(game: SecondGame) -> FiguresByKey:
    return {"eye_awareness": eye_awareness(game), "hunt_threshold": hunt_threshold(game)}
