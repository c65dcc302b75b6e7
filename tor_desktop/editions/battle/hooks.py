"""The battle game's answers to what shared rules ask."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tor_desktop.editions.battle import profile
from tor_desktop.editions.battle.state import POINTS, BattleGame, Hero
from tor_desktop.editions.battle.tables import STATS, Profile
from tor_desktop.rules.explained import Explained
from tor_desktop.rules.hooks import Hooks


class BattleHooks(Hooks):
    currencies = (POINTS,)
    counters = STATS
    gauges = ()
    burdens = ("lost",)
    transient_fields = ("task", "recovered")
    rank_fields = ("profile",)
    item_fields = ()

    def settle_hero(self, game: BattleGame, hero: Hero, before: Hero) -> None:
        losses = {str(stat): min(profile.lost(hero, stat), profile.most_to_lose(hero, stat)) for stat in STATS}
        # A new loss is a sign of a new encounter.
        hurt = any(losses[stat] > profile.lost(before, stat) for stat in STATS)
        game.change(hero, lost=Profile(**losses), recovered=() if hurt else hero.recovered)

    def without_campaign_links(self, hero: Hero) -> Hero:
        return replace(hero, task=None, recovered=())

    def with_links_of(self, hero: Hero, model: Hero | None) -> Hero:
        return replace(hero, task=model.task, recovered=model.recovered) if model else hero

    def figures(self, game: BattleGame, hero: Hero) -> dict[str, Explained]:
        """A profile is typed in: nothing is derived from rule data."""
        return {}

    def item_figures(self, game: BattleGame, hero: Hero) -> list[tuple[str, Any, dict[str, Explained]]]:
        return []

    def company_figures(self, game: BattleGame) -> dict[str, Explained]:
        return {}

    def conditions(self, game: BattleGame, hero: Hero) -> list[str]:
        return profile.conditions(hero)


def describe_hero(game: BattleGame, hero: Hero) -> dict[str, Any]:
    """As `show --json` gives it. `add-hero` takes a hero of this shape back."""
    stored = ("name", "player", "status", "kind", "profile", POINTS, "wargear", "special_rules", "notes")
    now = {stat: profile.current(hero, stat) for stat in STATS}
    return {field: to_builtins(getattr(hero, field)) for field in stored} | {"current": now}
