"""Stamps on a hero, by which two versions of them can be told apart as older, newer, or changed on both sides."""

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import MOST_STAMPS, Hero

_STAMP_LENGTH = 8


def stamp(game: BaseGame, hero: Hero) -> None:
    stamps = game.state.heroes[hero.id].stamps
    if len(stamps) >= MOST_STAMPS:
        # Half go at once, so that most steps only add to the list.
        stamps = stamps[MOST_STAMPS // 2 :]
    game.change(hero, stamps=(*stamps, game.new_id()[:_STAMP_LENGTH]))


def descends_from(hero: Hero, ancestor: Hero) -> bool:
    return bool(ancestor.stamps) and ancestor.stamps[-1] in hero.stamps
