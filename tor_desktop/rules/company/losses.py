"""A change of rules neither heals nor harms."""

from typing import Any

from msgspec.structs import asdict

from tor_desktop.rules.explained import maximum_of
from tor_desktop.rules.game import Game
from tor_desktop.rules.state import Forced, Hero

POINTS = ("endurance", "hope")


def _moved(before: Game[Any, Any, Any], game: Game[Any, Any, Any], hero: Hero) -> dict[str, Forced]:
    old = before.hooks.figures(before, hero)
    new = game.hooks.figures(game, hero)
    earlier = game.company.forced.get(hero.id, {})
    if old == new:
        return dict(earlier)
    due = asdict(hero) | {field: each.due for field, each in earlier.items() if getattr(hero, field) == each.shown}
    due |= {field: due[field] + maximum_of(new, field).total - maximum_of(old, field).total for field in POINTS}
    marks = {field: bool(due[field]) for field in earlier if field not in POINTS}
    moved = game.change(hero, **marks, **{field: max(0, due[field]) for field in POINTS})
    game.hooks.settle_hero(game, moved, moved)
    return {
        field: Forced(due=int(due[field]), shown=int(now))
        for field, now in asdict(game.hero(hero.id)).items()
        if (field in POINTS or isinstance(now, bool)) and now != due[field]
    }


def keep_losses(before: Game[Any, Any, Any], game: Game[Any, Any, Any]) -> None:
    """Endurance and Hope move with their maxima, so that to take the change back restores the heroes."""
    forced = {hero.id: kept for hero in game.state.heroes.values() if (kept := _moved(before, game, hero))}
    if forced != game.company.forced:
        game.change_company(forced=forced)
