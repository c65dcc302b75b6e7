"""Pages as data, for tests that need no window."""

from functools import partial

from tor_desktop.campaign.careers import career_of, happenings_of
from tor_desktop.sheet.cells import Board
from tor_desktop.sheet.viewing import Viewing


def hero_page(session, hero, game=None, *, editing=False):
    """With every tab built."""
    career = partial(career_of, session.chronicle, session.edition.id, hero.id)
    viewing = Viewing(editing, happenings=happenings_of(session.chronicle, hero.id), career=career)
    return session.edition.hero_page(game or session.game, hero, viewing)


def hero_pages(session, hero, game=None):
    """In Play and in Edit."""
    return tuple(hero_page(session, hero, game, editing=editing) for editing in (False, True))


def tokens_of(page):
    """Those of a fight's board, by name."""
    cells = (cell for band in page.tabs[0].bands for card in band for row in card.rows for cell in row)
    (board,) = (cell for cell in cells if isinstance(cell, Board))
    return {token.name: token for token in board.tokens if token.look != "echo"}
