"""The pages of play, for the sidebar."""

from tor_desktop.editions.second.play.records import Council, Endeavour, Journey
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.editions.second.views import rolls
from tor_desktop.rules.play.fight import Fight
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.views.play import dice_page
from tor_desktop.views.play.rolls import scene_entry


def pages(game: SecondGame) -> tuple[PageEntry, ...]:
    return (
        PageEntry(dice_page.PAGE, rolls.page),
        scene_entry(game, f"{__package__}.councils", Council, Endeavour),
        scene_entry(game, f"{__package__}.journeys", Journey),
        scene_entry(game, f"{__package__}.fight", Fight),
    )
