"""The pages of play, for the sidebar."""

from tor_desktop.editions.first.state import FirstGame
from tor_desktop.editions.first.views import rolls
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.play import dice_page


def pages(game: FirstGame) -> tuple[PageEntry, ...]:
    return (PageEntry(dice_page.PAGE, rolls.page),)
