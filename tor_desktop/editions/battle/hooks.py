"""The battle game's answers to what shared rules ask."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.state import POINTS, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Profile
from tor_desktop.rules.explained import FiguresByKey
from tor_desktop.rules.hooks import Hooks, ItemFigures
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import spoken


class BattleHooks(Hooks[BattleGame, Hero]):
    currencies = (POINTS,)
    counters = STATS
    gauges = ()
    burdens = ("lost",)
    transient_fields = ("task", "recovered")
    rank_fields = ("profile",)
    item_fields = ()

    @override
    def name_of_figure(self, game: BattleGame, path: tuple[str, ...]) -> str:
        return f"{spoken(path[-1])} lost" if path[0] == "lost" else super().name_of_figure(game, path)

    @override
    def settle_hero(self, game: BattleGame, hero: Hero, before: Hero) -> None:
        losses = {str(stat): min(profile.lost(hero, stat), profile.most_to_lose(hero, stat)) for stat in STATS}
        # A new loss is a sign of a new encounter.
        hurt = any(losses[stat] > profile.lost(before, stat) for stat in STATS)
        game.change(hero, lost=Profile(**losses), recovered=() if hurt else hero.recovered)

    @override
    def without_campaign_links(self, hero: Hero) -> Hero:
        return replace(hero, task=None, recovered=())

    @override
    def with_links_of(self, hero: Hero, model: Hero | None) -> Hero:
        return replace(hero, task=model.task, recovered=model.recovered) if model else hero

    @override
    def figures(self, game: BattleGame, hero: Hero) -> FiguresByKey:
        """A profile is typed in: nothing is derived from rule data."""
        return {}

    @override
    def item_figures(self, game: BattleGame, hero: Hero) -> list[ItemFigures]:
        return []

    @override
    def company_figures(self, game: BattleGame) -> FiguresByKey:
        return {}

    @override
    def conditions(self, game: BattleGame, hero: Hero) -> list[Condition]:
        return profile.conditions(hero)


def describe_hero(game: BattleGame, hero: Hero) -> dict[str, Any]:
    """As `show --json` gives it. `add-hero` takes a hero of this shape back."""
    stored = ("name", "player", "status", "kind", "profile", POINTS, "wargear", "special_rules", "notes")
    now = {stat: profile.current(hero, stat) for stat in STATS}
    return {field: to_builtins(getattr(hero, field)) for field in stored} | {"current": now}
