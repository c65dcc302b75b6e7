"""What happens by itself in the first edition, and its other answers to what shared rules ask."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, prices, traits
from tor_desktop.editions.first.actions.health import dismay, grieve_for
from tor_desktop.editions.first.gifts import require_wieldable
from tor_desktop.editions.first.play.combat import require_fitting_foe
from tor_desktop.editions.first.prices import withholds_upkeep
from tor_desktop.editions.first.state import FirstGame, HeldVirtue, Hero
from tor_desktop.rules.adventurers.corrections import kept_within
from tor_desktop.rules.adventurers.pool import require_few_enough
from tor_desktop.rules.adventurers.ranks import plans_ahead
from tor_desktop.rules.explained import Explained, explain
from tor_desktop.rules.holdings.status import is_roll_due
from tor_desktop.rules.hooks import Hooks
from tor_desktop.rules.names import fold
from tor_desktop.rules.phases import funds, parts
from tor_desktop.rules.play.rear import close_ranks
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Deed, Holding
from tor_desktop.rules.words import counted, listed, sum_of


class FirstHooks(Hooks):
    currencies = ("treasure", "experience", "advancement_points")

    counters = (*Hooks.counters, "total_experience", "travel_fatigue", "courage")
    passing = (
        *Hooks.passing, "weary", "treatment_failed", "encumbrance_borne", "harmed_this_sitting", "fellowship_drawn",
        "knocked_out", "courage_traded", "used_traits", "in_sitting", "absent", "just_refreshed",
    )  # fmt: skip

    require_can_take = staticmethod(require_wieldable)
    require_can_engage = staticmethod(require_fitting_foe)
    rank_price = staticmethod(prices.rank_price)

    def settle_hero(self, game: FirstGame, hero: Hero, before: Hero) -> None:
        tables = game.tables
        hero = replace(
            hero,
            carried_treasure=min(hero.carried_treasure, hero.treasure),
            plans=plans_ahead(tables, hero),
            knocked_out=hero.knocked_out and hero.wound == "untreated",
        )
        for field, most in (("endurance", figures.max_endurance), ("hope", figures.max_hope)):
            kept = kept_within(
                getattr(hero, field), getattr(before, field), most(tables, hero).total, most(tables, before).total
            )
            hero = replace(hero, **{field: kept})
        worn_out = hero.endurance <= figures.fatigue(tables, hero).total
        game.put(
            replace(hero, weary=hero.weary or worn_out, total_experience=max(hero.total_experience, hero.experience))
        )

    def tied_like(self, hero: Hero, model: Hero | None) -> Hero:
        return replace(hero, focus=model.focus if model else ())

    def settle_fight(self, game: FirstGame) -> None:
        close_ranks(game)

    def before_shedding(self, game: FirstGame, hero: Hero) -> None:
        game.change(hero, encumbrance_borne=max(hero.encumbrance_borne, figures.encumbrance(game.tables, hero).total))

    def open_part(self, game: FirstGame, hero: Hero) -> None:
        marks = sum(hero.marks.values())
        funds.earn(game, hero, "advancement_points", marks)
        game.change(hero, marks={}, carried_treasure=0, encumbrance_borne=0, raised_living="", used_traits=())
        text = f"+{sum_of(marks, 'advancement_points')}" if marks else "No marks"
        gained = {"advancement_points": marks}
        parts.record(
            game, hero, Deed(step=parts.RECOVERY, key="marks", text=text, detail="from the adventure", gained=gained)
        )
        news = [f"{counted(marks, 'mark')} became general advancement points" if marks else ""]
        news += [
            "their Treasure is stowed" if hero.carried_treasure else "",
            hero.raised_living and f"{hero.raised_living} is over",
        ]
        if any(news):
            game.say(f"{hero.name}: {listed(filter(None, news))}.", hero)

    def close_year(self, game: FirstGame, hero: Hero) -> None:
        if "Dying" not in figures.conditions(game, hero):
            self._rest_for_months(game, game.hero(hero.id))
        phase, hero = parts.phase_of(game, hero), game.hero(hero.id)
        due = prices.standing_upkeep(game.tables, hero, at_home=not phase or phase.parts[hero.id].at_home)
        if not due:
            return
        if withholds_upkeep(game, hero) or due > funds.available(game, hero, "treasure"):
            game.change(hero, standing=hero.standing - 1)
            paid, text = {}, f"Standing falls to {hero.standing - 1}, since its {due} Treasure of upkeep is not paid"
        else:
            paid, text = funds.pay(game, hero, "Standing", treasure=due), f"Standing is kept up for {due} Treasure"
        parts.record(game, hero, Deed(step=parts.ENDING, key="standing", text=text, spent=paid))
        game.say(f"{hero.name}'s {text}.", hero)

    def spend_quiet_year(self, game: FirstGame, hero: Hero) -> None:
        dying = "Dying" in figures.conditions(game, hero)
        game.require(not dying, Kind.PENDING, f"{hero.name} is dying, and must be treated before any year can pass.")
        self._rest_for_months(game, game.change(hero, raised_living=""))

    def _rest_for_months(self, game: FirstGame, hero: Hero) -> None:
        whole = {
            "wound": "none",
            "weary": False,
            "travel_fatigue": 0,
            "encumbrance_borne": 0,
            "treatment_failed": False,
        }
        if game.change(hero, endurance=figures.max_endurance(game.tables, hero).total, **whole) != hero:
            game.say(f"{hero.name} is rested and whole.", hero)

    def close_phase(self, game: FirstGame) -> None:
        game.change_company(fellowship_spent=0, just_refreshed=False)
        game.change_play(earned=())
        for hero in game.heroes:
            game.change(hero, fellowship_drawn=0)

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
