"""Uses that refill, and powers that end, as time passes."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Adventurer, Hero

# What else ends with a period. A scene's kind is a period too.
_ENDS_WITH = {"fight": ("turn", "round", "next-round")}
_OUTLAST_AN_ADVENTURE = ("year", "ever")
# What a period has become when another ends.
_MOVES_UP = {("round", "next-round"): "round", ("day", "tomorrow"): "day"}


def _after(ended: str, until: str) -> str | None:
    """None if it is over."""
    if ended == "adventure":
        return until if until in _OUTLAST_AN_ADVENTURE else None
    if until in (ended, *_ENDS_WITH.get(ended, ())):
        return None
    return _MOVES_UP.get((ended, until), until)


def end_period(game: BaseGame, ended: str, heroes: Iterable[Hero] | None = None) -> None:
    """For those heroes, or else for everyone."""
    for key in [hero.id for hero in (game.state.heroes.values() if heroes is None else heroes)]:
        hero = game.state.heroes[key]
        if not isinstance(hero, Adventurer):
            continue
        uses = {
            power: replace(use, until=until) for power, use in hero.uses.items() if (until := _after(ended, use.until))
        }
        lasting = {power: until for power, old in hero.lasting.items() if (until := _after(ended, old))}
        if (uses, lasting) != (hero.uses, hero.lasting):
            game.change(hero, uses=uses, lasting=lasting)
