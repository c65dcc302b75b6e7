"""What a company has already, and what it lacks, for whoever is making a hero to join it."""

from collections.abc import Mapping

from tor_desktop.rules.company.shields import arms_of_hero
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.state import Adventurer


def of_culture(game: SharedGame, culture: str) -> list[Adventurer]:
    return [hero for hero in game.heroes if hero.culture == culture]


def of_calling(game: SharedGame, calling: str) -> list[Adventurer]:
    return [hero for hero in game.heroes if hero.calling == calling]


def arms_borne(game: SharedGame) -> list[Arms]:
    return [arms_of_hero(game.tables, hero) for hero in game.heroes]


def best_ranks(game: SharedGame) -> dict[str, int]:
    """The highest that anyone has in each skill."""
    return {key: max((hero.skills.get(key, 0) for hero in game.heroes), default=0) for key in game.tables.skills}


def weak_skills(game: SharedGame) -> list[str]:
    """Those in which the company's best rank is lowest; none if it is as good at everything."""
    best = best_ranks(game)
    lowest = min(best.values(), default=0)
    return [key for key, rank in best.items() if rank == lowest < max(best.values())]


def bettered_skills(game: SharedGame, ranks: Mapping[str, int]) -> list[str]:
    """Those in which a newcomer of these ranks would beat everyone, with the greatest lead first."""
    leads = {key: ranks.get(key, 0) - rank for key, rank in best_ranks(game).items()}
    return sorted((key for key, lead in leads.items() if lead > 0), key=lambda key: -leads[key])
