"""The first edition's answers to what shared rules ask."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.editions.first import automatic, figures, gear, powers, prices, traits
from tor_desktop.editions.first.actions import planning
from tor_desktop.editions.first.actions.health import Rest, dismay, gain_shadow, grieve_for, rest_in_shelter
from tor_desktop.editions.first.play import power_gifts
from tor_desktop.editions.first.play.combat import rally_the_newly_hurt, require_fitting_foe, unseat_the_fallen
from tor_desktop.editions.first.play.fight import Foe
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, HeldVirtue, Hero
from tor_desktop.editions.first.virtues import require_wieldable
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.condition import take_toll
from tor_desktop.rules.adventurers.pool import require_few_enough
from tor_desktop.rules.adventurers.sequels import draw_sequels
from tor_desktop.rules.explained import Explained, FiguresByKey, explain
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.holdings.status import is_roll_due
from tor_desktop.rules.hooks import Hooks, ItemFigures
from tor_desktop.rules.lands.secret_names import reveal_what_foes_bear
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.pressing import press_on
from tor_desktop.rules.play.rear import close_ranks
from tor_desktop.rules.play.records import Throw, Toll
from tor_desktop.rules.powers.combat import set_off_in_scenes
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.matching import Applied, InForce
from tor_desktop.rules.state import Campaign, Plan, WarGear
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import spoken


def _each_renamed(names: tuple[str, ...], renamed: Callable[[str], str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(renamed, names))))


class FirstHooks(Hooks[FirstGame, Hero]):
    currencies = ("treasure", "experience", "advancement_points")

    counters = (*Hooks.counters, "total_experience", "travel_fatigue", "courage")
    account_fields = (*Hooks.account_fields, "total_experience")
    burdens = (*Hooks.burdens, "travel_fatigue")
    rank_fields = (*Hooks.rank_fields, "weapon_skills")
    transient_fields = (
        *Hooks.transient_fields,
        "weary",
        "treatment_failed",
        "had_a_breather",
        "encumbrance_borne",
        "harmed_this_sitting",
        "fellowship_drawn",
        "knocked_out",
        "courage_traded",
        "used_traits",
        "in_sitting",
        "absent",
        "just_refreshed",
    )

    @override
    def name_of_figure(self, game: FirstGame, path: tuple[str, ...]) -> str:
        names = {"marks": f"{spoken(path[-1])} marks", "favoured_bonus": f"Bonus to favoured {spoken(path[-1])}"}
        return names.get(path[0]) or super().name_of_figure(game, path)

    @override
    def settle_hero(self, game: FirstGame, hero: Hero, before: Hero) -> None:
        automatic.settle_hero(game, hero, before)

    @override
    def open_part(self, game: FirstGame, hero: Hero) -> None:
        automatic.open_part(game, hero)

    @override
    def rest_in_shelter(self, game: FirstGame, hero: Hero, nights: int) -> None:
        rest_in_shelter(game, hero, nights)

    @override
    def pass_day_on_the_road(self, game: FirstGame, hero: Hero) -> None:
        game.change(hero, treatment_failed=False)

    @override
    def rest_for_months(self, game: FirstGame, hero: Hero) -> None:
        automatic.rest_for_months(game, hero)

    @override
    def close_year(self, game: FirstGame, hero: Hero) -> None:
        automatic.close_year(game, hero)

    @override
    def spend_quiet_year(self, game: FirstGame, hero: Hero) -> None:
        automatic.spend_quiet_year(game, hero)

    @override
    def close_phase(self, game: FirstGame) -> None:
        automatic.close_phase(game)

    @override
    def require_can_take(self, game: FirstGame, hero: Hero, item: object) -> None:
        if isinstance(item, WarGear):
            require_wieldable(game, hero, item)

    @override
    def require_can_engage(self, game: FirstGame, hero: Hero, foe: Foe) -> None:
        require_fitting_foe(game, hero, foe)

    @override
    def rank_price(self, game: FirstGame, hero: Hero, ability: str, rank: int) -> tuple[int, str]:
        return prices.rank_price(game, hero, ability, rank)

    @override
    def name_of_planned(self, game: FirstGame, plan: Plan) -> str:
        return planning.name_of_planned(game.tables, plan)

    @override
    def purchase_of(self, game: FirstGame, hero: Hero, plan: Plan) -> Action:
        return planning.purchase_of(game.tables, hero, plan)

    @override
    def with_links_of(self, hero: Hero, model: Hero | None) -> Hero:
        return replace(hero, focus=model.focus if model else ())

    @override
    def follow_up(self, game: FirstGame, before: Campaign[Any, Any]) -> None:
        draw_sequels(game, before)
        rally_the_newly_hurt(game)
        unseat_the_fallen(game)
        set_off_in_scenes(game)
        close_ranks(game)
        press_on(game)
        reveal_what_foes_bear(game)

    @override
    def powers_of(self, game: FirstGame, hero: Hero) -> Iterable[HeldPower[Power]]:
        return powers.powers_of(game, hero)

    @override
    def facts_of(self, game: FirstGame, hero: Hero) -> Iterable[str]:
        return power_gifts.facts_of(game, hero)

    @override
    def measure(self, game: FirstGame, hero: Hero, measure: str, item: WarGear | None) -> int:
        return power_gifts.measure(game, hero, measure, item)

    @override
    def parry_by_powers(self, game: FirstGame, hero: Hero, powers: InForce[Power]) -> list[tuple[str, int]]:
        more = figures.favoured_attribute(game.tables, hero, "wits").total - hero.wits
        favouring = powers.names(lambda power: power.guard.favoured_parry)[:1]
        return [*powers.parts(lambda power: power.guard.parry), *((name, more) for name in favouring)]

    @override
    def skills_for(self, game: FirstGame, weapon: WarGear) -> tuple[str, ...]:
        return weapon.type, gear.type_of(game.tables, weapon).group

    @override
    def successes(self, throw: Throw) -> int:
        return throw.grade

    @override
    def pay_for_power(self, game: FirstGame, hero: Hero, held: HeldPower[Power], times: int) -> None:
        power_gifts.pay(game, hero, held, times)

    @override
    def give_by_power(self, game: FirstGame, hero: Hero, applied: Applied[Power]) -> list[str]:
        return power_gifts.give(game, hero, applied)

    @override
    def soften_loss(self, game: FirstGame, hero: Hero, amount: int, power: str | None) -> int:
        return power_gifts.soften_loss(game, hero, amount, power)

    @override
    def take_toll(self, game: FirstGame, hero: Hero, toll: Toll) -> None:
        take_toll(game, hero, toll, "travel_fatigue")
        if toll.shadow:
            gain_shadow(game, game.hero(hero.id), toll.shadow, "")

    @override
    def before_shedding(self, game: FirstGame, hero: Hero) -> None:
        game.change(hero, encumbrance_borne=max(hero.encumbrance_borne, figures.encumbrance(game.tables, hero).total))

    @override
    def require_can_focus(self, game: FirstGame, hero: Hero, chosen: list[Hero]) -> None:
        require_few_enough(game, hero, len(chosen), 1 + traits.total_granted(game.tables, hero, lambda e: e.focuses))

    @override
    def tending_gains(self, game: FirstGame, hero: Hero, holding: Holding) -> dict[str, int]:
        suited = holding.speciality and fold(holding.speciality) in map(fold, hero.specialities)
        return (
            {"advancement_points": game.tables.prices.tending_speciality}
            if suited and is_roll_due(game, holding)
            else {}
        )

    @override
    def pass_days(self, game: FirstGame, days: int, *, sheltered: bool) -> None:
        Rest(kind=game.tables.phase_rest if sheltered else game.tables.road_rest, nights=days).apply(game)

    @override
    def havens(self, game: FirstGame) -> dict[str, str]:
        return dict.fromkeys(game.company.sanctuaries, "Sanctuary")

    @override
    def patrons(self, game: FirstGame) -> tuple[str, ...]:
        return game.company.patrons

    @override
    def rename_havens(self, game: FirstGame, renamed: Callable[[str], str]) -> None:
        game.change_company(sanctuaries=_each_renamed(game.company.sanctuaries, renamed))

    @override
    def rename_patrons(self, game: FirstGame, renamed: Callable[[str], str]) -> None:
        game.change_company(patrons=_each_renamed(game.company.patrons, renamed))

    @override
    def folk_met(self, game: FirstGame, hero: Hero) -> Iterable[str]:
        return hero.honoured_by

    @override
    def standing_with(self, game: FirstGame, hero: Hero, folk: str) -> str:
        return str(hero.standing) if folk in (hero.culture, *hero.honoured_by) else ""

    @override
    def holding_score(self, game: FirstGame, hero: Hero, homeland: bool) -> Explained:
        name, score = ("Standing", hero.standing) if homeland else ("Valour", hero.valour)
        return explain("standing" if homeland else "valour", f"{name} {score}", [(name, score)])

    @override
    def holding_need(self, game: FirstGame, score: int, homeland: bool) -> str:
        return f"{'Standing' if homeland else 'Valour'} {score}"

    @override
    def gifts_owed(self, game: FirstGame, hero: Hero) -> tuple[int, int]:
        rewards = sum(reward.by_valour for item in hero.gear for reward in gear.rewards_on(game.tables, item))
        virtues = sum(not held.talent for held in hero.virtues)
        return max(0, hero.valour - 1 - rewards), max(0, hero.wisdom - 1 - virtues)

    @override
    def figures(self, game: FirstGame, hero: Hero) -> FiguresByKey:
        return figures.all_figures(game.tables, hero)

    @override
    def item_figures(self, game: FirstGame, hero: Hero) -> list[ItemFigures]:
        return [
            ("gear", item, {key: gear.gear_figure(game.tables, item, key) for key in gear.FIGURE_NAMES})
            for item in hero.gear
        ]

    @override
    def company_figures(self, game: FirstGame) -> FiguresByKey:
        return {"fellowship": figures.fellowship(game)}

    @override
    def conditions(self, game: FirstGame, hero: Hero) -> list[Condition]:
        return figures.conditions(game, hero)

    @override
    def favoured(self, game: FirstGame, hero: Hero) -> set[str]:
        return traits.favoured_of(game.tables, hero)

    @override
    def rank_chance(self, game: FirstGame, hero: Hero, ability: str, rank: int) -> tuple[int, Fraction]:
        return game.tables.usual_tn, figures.success_chance(game.tables, hero, ability, rank)

    @override
    def virtue_name(self, game: FirstGame, held: HeldVirtue) -> str:
        return traits.virtue_of(game.tables, held).name

    @override
    def virtue_title(self, game: FirstGame, held: HeldVirtue) -> str:
        return traits.virtue_title(game.tables, held)

    @override
    def after_fainting(self, game: FirstGame, hero: Hero) -> None:
        dismay(game, hero, "fell unconscious", game.tables.combat.shadow_for_a_fall)

    @override
    def mourn(self, game: FirstGame, hero: Hero) -> None:
        grieve_for(game, hero, "died", game.tables.sitting.shadow_for_slain_focus)
        dismay(game, hero, "died", game.tables.combat.shadow_for_a_death)

    @override
    def regain_hope(self, game: FirstGame, hero: Hero, amount: int) -> None:
        game.change(hero, hope=min(hero.hope + amount, figures.max_hope(game.tables, hero).total))
