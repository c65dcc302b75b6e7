"""Stamps on a hero, by which two versions of them can be told apart as older, newer, or changed on both sides."""

from itertools import takewhile

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import MOST_STAMPS, Company, Hero

_MARK_LENGTH = 4
_SERIAL_LENGTH = 8


def _makers_mark(company: Company) -> str:
    """Each stamp begins with it, and so tells which campaign made it."""
    return (company.copy.id if company.copy else company.id)[-_MARK_LENGTH:]


def stamp(game: BaseGame, hero: Hero) -> None:
    stamps = game.state.heroes[hero.id].stamps
    if len(stamps) >= MOST_STAMPS:
        # Half go at once, so that most steps only add to the list.
        stamps = stamps[MOST_STAMPS // 2 :]
    new = _makers_mark(game.company) + game.new_id()[-_SERIAL_LENGTH:]
    game.change(hero, stamps=(*stamps, new))


def descends_from(hero: Hero, ancestor: Hero) -> bool:
    return bool(ancestor.stamps) and ancestor.stamps[-1] in hero.stamps


def has_what_was_undone(company: Company, arrival: Hero, here: Hero) -> bool:
    """Whether the arrival has changes that this very campaign made, and no longer has."""
    known = set(here.stamps)
    since = takewhile(lambda each: each not in known, reversed(arrival.stamps))
    return any(each.startswith(_makers_mark(company)) for each in since)
