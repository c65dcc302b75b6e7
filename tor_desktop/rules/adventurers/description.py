"""What `show --json` says of a hero or company of either edition."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from tor_desktop.rules.adventurers.copying import calling_of
from tor_desktop.rules.adventurers.pool import pool
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.explained import FigureKey
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.entries import describe_holdings
from tor_desktop.rules.lands.description import describe_lands
from tor_desktop.rules.names import row
from tor_desktop.rules.phases import parts
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.terms import Condition

_AS_STORED = (
    "player",
    "status",
    "age",
    "valour",
    "wisdom",
    "features",
    "flaws",
    "endurance",
    "hope",
    "shadow",
    "poison",
    "uses",
    "lasting",
    "treasure",
    "carried_treasure",
    "belongings",
    "adjustments",
    "notes",
    "backstory",
    "looks",
    "ties",
    "home",
    "arms",
)


def describe_adventurer(
    game: SharedGame, hero: Adventurer, stored: Iterable[str], derived: Iterable[FigureKey]
) -> dict[str, Any]:
    """With the edition's own `stored` fields and `derived` figures."""
    tables = game.tables
    found = game.hooks.figures(game, hero)
    favoured = game.hooks.favoured(game, hero)
    shown: list[FigureKey] = ["max_endurance", "max_hope", "parry", *derived]
    return {
        "name": hero.name,
        "culture": row(tables.cultures, hero.culture, Named).name,
        "calling": calling_of(tables, hero).name,
        "standard_of_living": row(tables.living, hero.standard_of_living, Named).name,
        **{field: to_builtins(getattr(hero, field)) for field in (*_AS_STORED, *stored)},
        **{
            field: {each.name: rank_of(tables, hero, key) for key, each in table.items()}
            for field, table in tables.ranked.items()
        },
        "favoured": [ability.name for key, ability in tables.abilities.items() if key in favoured],
        "holdings": describe_holdings(game, hero),
        **{key: found[key].total for key in shown},
        "miserable": Condition.MISERABLE in game.hooks.conditions(game, hero),
        **({"at_home": phase.parts[hero.id].at_home} if (phase := parts.phase_of(game, hero)) else {}),
    }


def describe_fellowship(game: SharedGame) -> dict[str, Any]:
    return {
        "fellowship": pool(game),
        "fellowship_rating": game.hooks.company_figures(game)["fellowship"].total,
        "focus": {hero.name: [game.hero(key).name for key in hero.focus] for hero in game.heroes if hero.focus},
        **describe_lands(game),
    }
