"""The pages of play, for the sidebar. Those of scenes are imported when they are first shown."""

from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.play.records import Council, Endeavour, Journey
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.editions.second.views import rolls
from tor_desktop.rules.lands.records import Spot
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.edition import PageEntry
from tor_desktop.sheet.pages import Page
from tor_desktop.views.play import dice_page
from tor_desktop.views.play.roll_lines import Options, lined_scene_entry
from tor_desktop.views.play.rolls import scene_entry
from tor_desktop.views.play.together import together_entry
from tor_desktop.views.play.travel import RoutePlan


def _councils_page(game: SecondGame, options: Options) -> Page:
    from tor_desktop.editions.second.views import councils

    return councils.page(game, options)


def _councils_for_players(game: SecondGame) -> Page | None:
    from tor_desktop.editions.second.views import councils

    return councils.for_players(game)


def _journeys_page(game: SecondGame, options: Options) -> Page:
    from tor_desktop.editions.second.views import journeys

    return journeys.page(game, options)


def _journey_for_players(game: SecondGame) -> Page | None:
    from tor_desktop.editions.second.views import journeys

    return journeys.for_players(game)


def _together_page(game: SecondGame, options: Options) -> Page:
    from tor_desktop.editions.second.views import together

    return together.page(game, options)


def _fight_page(game: SecondGame, closeup: Closeup | None = None) -> Page:
    from tor_desktop.editions.second.views import fight

    return fight.page(game, closeup)


def _fight_for_players(game: SecondGame) -> Page | None:
    from tor_desktop.editions.second.views import fight

    return fight.for_players(game)


def pages(game: SecondGame) -> tuple[PageEntry, ...]:
    return (
        PageEntry(
            dice_page.KEY,
            dice_page.TITLE,
            dice_page.ICON,
            partial(rolls.page, closeup=Closeup()),
            build_closeup=rolls.page,
        ),
        lined_scene_entry(game, _councils_page, _councils_for_players, Council, Endeavour),
        lined_scene_entry(game, _journeys_page, _journey_for_players, Journey),
        replace(scene_entry(game, _fight_page, Fight), build_closeup=_fight_page, for_players=_fight_for_players),
        together_entry(game, _together_page),
    )


def route_plan(game: SecondGame, via: tuple[Spot, ...]) -> RoutePlan:
    from tor_desktop.editions.second.views import journeys

    return journeys.route_plan(game, via)
