"""The pages of play, for the sidebar."""

from tor_desktop.editions.second.state import SecondGame
from tor_desktop.editions.second.views import rolls
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.play import dice_page


def pages(game: SecondGame) -> tuple[PageEntry, ...]:
    return (PageEntry(dice_page.PAGE, rolls.page),)
