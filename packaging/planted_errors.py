"""Mistakes that mypy must catch. If one stops being an error, its `type: ignore` is reported as unused."""

from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.editions.second.hooks import SecondHooks
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.state import Hero, Mount, SecondGame
from tor_desktop.editions.second.views import paper
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases.parts import change_part
from tor_desktop.sheet.building import card


def misspelt_fields(game: SecondGame, hero: Hero, mount: Mount, given: dict[str, int]) -> None:
    game.change(hero, mountz=())  # type: ignore[call-arg]
    game.change(hero, mounts="a pony")  # type: ignore[arg-type]
    game.change_company(patronn="")  # type: ignore[call-arg]
    game.change_play(fite=None)  # type: ignore[call-arg]
    replace(mount, lostt=None)  # type: ignore[call-arg]
    change_part(game, hero, at_hom=True)  # type: ignore[call-arg]
    Fight.change(game, wheelz=1)  # type: ignore[call-arg]
    Fight.change_fighter(game, hero.id, role="of the other edition")  # type: ignore[call-arg]
    game.change(hero, hopee=1, **given)  # type: ignore[call-arg]
    Fight.need(game).correct(game, roundd=1)  # type: ignore[call-arg]
    card("", [], rulled=True)  # type: ignore[call-arg]


def misspelt_names(game: BaseGame) -> object:
    figure = game.hooks.figures(game, game.heroes[0])["max_hopes"]  # type: ignore[index]
    view = paper.hero_papper  # type: ignore[attr-defined]
    return view, figure, game.tables.phasez  # type: ignore[attr-defined]


class MisspeltHook(SecondHooks):
    @override
    def close_yaer(self, game: SecondGame, hero: Hero) -> None:  # type: ignore[misc]
        pass
