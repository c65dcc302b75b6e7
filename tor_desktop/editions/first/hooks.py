"""The first edition's answers to what shared rules ask."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from tor_desktop.editions.first import automatic, figures, gear, prices, traits
from tor_desktop.editions.first.actions.health import dismay, grieve_for
from tor_desktop.editions.first.play.combat import require_fitting_foe
from tor_desktop.editions.first.state import FirstGame, HeldVirtue, Hero
from tor_desktop.editions.first.virtues import require_wieldable
from tor_desktop.rules.adventurers.pool import require_few_enough
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.holdings.status import is_roll_due
from tor_desktop.rules.hooks import Hooks
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.rear import close_ranks
from tor_desktop.rules.state import Holding


class FirstHooks(Hooks):
    currencies = ("treasure", "experience", "advancement_points")

    counters = (*Hooks.counters, "total_experience", "travel_fatigue", "courage")
    burdens = (*Hooks.burdens, "travel_fatigue")
    rank_fields = (*Hooks.rank_fields, "weapon_skills")
    transient_fields = (
        *Hooks.transient_fields, "weary", "treatment_failed", "encumbrance_borne", "harmed_this_sitting", "fellowship_drawn",
        "knocked_out", "courage_traded", "used_traits", "in_sitting", "absent", "just_refreshed",
    )  # fmt: skip

    settle_hero = staticmethod(automatic.settle_hero)
    open_part = staticmethod(automatic.open_part)
    close_year = staticmethod(automatic.close_year)
    spend_quiet_year = staticmethod(automatic.spend_quiet_year)
    close_phase = staticmethod(automatic.close_phase)
    require_can_take = staticmethod(require_wieldable)
    require_can_engage = staticmethod(require_fitting_foe)
    rank_price = staticmethod(prices.rank_price)

    def with_links_of(self, hero: Hero, model: Hero | None) -> Hero:
        return replace(hero, focus=model.focus if model else ())

    def settle_fight(self, game: FirstGame) -> None:
        close_ranks(game)

    def before_shedding(self, game: FirstGame, hero: Hero) -> None:
        game.change(hero, encumbrance_borne=max(hero.encumbrance_borne, figures.encumbrance(game.tables, hero).total))

    def require_can_focus(self, game: FirstGame, hero: Hero, chosen: list[Hero]) -> None:
        require_few_enough(game, hero, len(chosen), 1 + traits.total_granted(game.tables, hero, lambda e: e.focuses))

    def tending_gains(self, game: FirstGame, hero: Hero, holding: Holding) -> dict[str, int]:
        suited = holding.speciality and fold(holding.speciality) in map(fold, hero.specialities)
        return (
            {"advancement_points": game.tables.prices.tending_speciality}
            if suited and is_roll_due(game, holding)
            else {}
        )

    def holding_score(self, game: FirstGame, hero: Hero, homeland: bool) -> Explained:
        name, score = ("Standing", hero.standing) if homeland else ("Valour", hero.valour)
        return explain(name.lower(), name, [(name, score)])

    def figures(self, game: FirstGame, hero: Hero) -> dict[str, Explained]:
        return figures.all_figures(game.tables, hero)

    def item_figures(self, game: FirstGame, hero: Hero) -> list[tuple[str, Any, dict[str, Explained]]]:
        return [
            ("gear", item, {key: gear.gear_figure(game.tables, item, key) for key in gear.FIGURE_NAMES})
            for item in hero.gear
        ]

    def company_figures(self, game: FirstGame) -> dict[str, Explained]:
        return {"fellowship": figures.fellowship(game)}

    def conditions(self, game: FirstGame, hero: Hero) -> list[str]:
        return figures.conditions(game, hero)

    def favoured(self, game: FirstGame, hero: Hero) -> set[str]:
        return traits.favoured_of(game.tables, hero)

    def rank_chance(self, game: FirstGame, hero: Hero, ability: str, rank: int) -> tuple[int, Fraction]:
        return game.tables.usual_tn, figures.success_chance(game.tables, hero, ability, rank)

    def virtue_title(self, game: FirstGame, held: HeldVirtue) -> str:
        return traits.virtue_title(game.tables, held)

    def after_fainting(self, game: FirstGame, hero: Hero) -> None:
        dismay(game, hero, "fell unconscious", game.tables.combat.shadow_for_a_fall)

    def mourn(self, game: FirstGame, hero: Hero) -> None:
        grieve_for(game, hero, "died", game.tables.sitting.shadow_for_slain_focus)
        dismay(game, hero, "died", game.tables.combat.shadow_for_a_death)
