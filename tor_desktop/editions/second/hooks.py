"""The second edition's answers to what shared rules ask."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.editions.second import (
    automatic,
    entries,
    fellowship,
    figures,
    finds,
    gear,
    mounts,
    powers,
    standing,
    traits,
)
from tor_desktop.editions.second.actions import planning
from tor_desktop.editions.second.actions.belongings import require_room_for_item
from tor_desktop.editions.second.actions.health import Rest, pass_day_on_the_road, rest_in_shelter
from tor_desktop.editions.second.actions.shadow import gain_shadow, grieve_for
from tor_desktop.editions.second.play import power_gifts
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.play.riding import unseat_the_fallen
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import MOUNTS, SPENT, Gear, HeldVirtue, Hero, Mount, SecondGame, UsefulItem
from tor_desktop.rules.action import Action
from tor_desktop.rules.adventurers.condition import take_toll
from tor_desktop.rules.adventurers.pool import require_few_enough
from tor_desktop.rules.adventurers.sequels import draw_sequels
from tor_desktop.rules.explained import Explained, FiguresByKey
from tor_desktop.rules.hooks import Hooks, ItemFigures
from tor_desktop.rules.lands.folk import folk_name
from tor_desktop.rules.lands.secret_names import reveal_what_foes_bear
from tor_desktop.rules.names import fold
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.play.pressing import press_on
from tor_desktop.rules.play.rear import close_ranks
from tor_desktop.rules.play.records import Throw, Toll
from tor_desktop.rules.powers.combat import set_off_in_scenes
from tor_desktop.rules.powers.held import HeldPower, Source
from tor_desktop.rules.powers.matching import Applied
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import Campaign, Plan
from tor_desktop.rules.terms import Condition


def _with_phases_of(mount: Mount, known: Mount) -> Mount:
    return replace(mount, lost_after=known.lost_after, granted_after=known.granted_after)


class SecondHooks(Hooks[SecondGame, Hero]):
    currencies = ("treasure", "skill_points", "adventure_points")
    spending_tallies = SPENT
    counters = (*Hooks.counters, "fatigue", *SPENT.values())
    burdens = (*Hooks.burdens, "fatigue")
    transient_fields = (*Hooks.transient_fields, "eye_gained", "pack_treasure", "poison_rolled", "healing_failed")
    rank_fields = (*Hooks.rank_fields, "proficiencies")
    item_fields = (*Hooks.item_fields, "artefacts", "useful_items")

    @override
    def settle_hero(self, game: SecondGame, hero: Hero, before: Hero) -> None:
        automatic.settle_hero(game, hero, before)

    @override
    def open_part(self, game: SecondGame, hero: Hero) -> None:
        automatic.open_part(game, hero)

    @override
    def rest_in_shelter(self, game: SecondGame, hero: Hero, nights: int) -> None:
        rest_in_shelter(game, hero, nights)

    @override
    def pass_day_on_the_road(self, game: SecondGame, hero: Hero) -> None:
        pass_day_on_the_road(game, hero)

    @override
    def rest_for_months(self, game: SecondGame, hero: Hero) -> None:
        automatic.rest_for_months(game, hero)

    @override
    def close_year(self, game: SecondGame, hero: Hero) -> None:
        automatic.feed_mounts(game, hero)

    @override
    def spend_quiet_year(self, game: SecondGame, hero: Hero) -> None:
        automatic.spend_quiet_year(game, hero)

    @override
    def close_phase(self, game: SecondGame) -> None:
        automatic.close_phase(game)

    @override
    def pass_days(self, game: SecondGame, days: int, *, sheltered: bool) -> None:
        Rest(kind="prolonged", nights=days, sheltered=sheltered).take(game, is_a_halt=True)

    @override
    def havens(self, game: SecondGame) -> dict[str, str]:
        return {game.company.safe_haven: "Safe haven"} if game.company.safe_haven else {}

    @override
    def patrons(self, game: SecondGame) -> tuple[str, ...]:
        return (patron.name,) if (patron := fellowship.patron_of(game)) else ()

    @override
    def rename_havens(self, game: SecondGame, renamed: Callable[[str], str]) -> None:
        game.change_company(safe_haven=renamed(game.company.safe_haven))

    @override
    def rename_patrons(self, game: SecondGame, renamed: Callable[[str], str]) -> None:
        if (patron := fellowship.patron_of(game)) and fold(name := renamed(patron.name)) != fold(patron.name):
            is_listed = game.company.patron in game.tables.patrons
            why = f"{patron.name} is the company's patron by the rules, and it would lose what that gives."
            game.require(not is_listed, Kind.NOT_ALLOWED, why)
            game.change_company(patron=fellowship.patron_key(game, name))

    @override
    def name_of_figure(self, game: SecondGame, path: tuple[str, ...]) -> str:
        if path[0] == "standing_bought":
            return f"Steps of Standing bought with {folk_name(game.tables, path[-1])}"
        names: dict[tuple[str, ...], str] = {("wound", "days"): "Days to heal", ("heir", "reserve"): "Heir's reserve"}
        return names.get(path) or super().name_of_figure(game, path)

    @override
    def other_folk(self, game: SecondGame) -> Mapping[str, Named]:
        return game.tables.mounts.other_cultures

    @override
    def folk_met(self, game: SecondGame, hero: Hero) -> Iterable[str]:
        return hero.standing

    @override
    def standing_with(self, game: SecondGame, hero: Hero, folk: str) -> str:
        return standing.level_of(game.tables, hero, standing.folk_key(game, hero, folk)).name

    @override
    def mounts_to_buy(self, game: SecondGame) -> Mapping[str, Named]:
        types = game.tables.mounts.types if game.uses(MOUNTS) else {}
        return {key: kind for key, kind in types.items() if kind.price is not None}

    @override
    def holding_score(self, game: SecondGame, hero: Hero, homeland: bool) -> Explained:
        return standing.holding_score(game, hero, homeland)

    @override
    def holding_need(self, game: SecondGame, score: int, homeland: bool) -> str:
        return standing.holding_need(game.tables, score, homeland)

    @override
    def gifts_owed(self, game: SecondGame, hero: Hero) -> tuple[int, int]:
        # A famous item's first quality comes with it.
        rewards = sum(len(item.rewards[1:] if item.famous else item.rewards) for item in hero.gear)
        return max(0, hero.valour - rewards), max(0, hero.wisdom - len(hero.virtues))

    @override
    def company_figures(self, game: SecondGame) -> FiguresByKey:
        return fellowship.company_figures(game)

    @override
    def loremasters_figures(self, game: SecondGame) -> FiguresByKey:
        return fellowship.loremasters_figures(game)

    @override
    def forget(self, game: SecondGame, hero: Hero) -> None:
        for forebear in game.state.heroes.values():
            if forebear.heir and forebear.heir.became == hero.id:
                game.change(forebear, heir=replace(forebear.heir, became=""))
                game.say(f"{forebear.name}'s heir is still to set out.", forebear)

    @override
    def with_links_of(self, hero: Hero, model: Hero | None) -> Hero:
        heir = hero.heir and replace(hero.heir, became=model.heir.became if model and model.heir else "")
        if model is None:
            return replace(hero, focus=(), heir=heir)
        known = {mount.name: mount for mount in model.mounts}
        herd = tuple(_with_phases_of(mount, known.get(mount.name, mount)) for mount in hero.mounts)
        return replace(hero, focus=model.focus, heir=heir, mounts=herd)

    @override
    def without_campaign_links(self, hero: Hero) -> Hero:
        herd = tuple(replace(mount, lost_after=0, granted_after=0) for mount in hero.mounts)
        return replace(self.with_links_of(hero, None), mounts=herd)

    @override
    def used_up(self, hero: Hero, path: tuple[str, ...]) -> tuple[tuple[str, ...], str] | None:
        if path[0] == "heir" and hero.heir and hero.heir.became:
            return ("heir", "became"), f"{hero.name}'s heir {hero.heir.name} has set out with that reserve."
        return None

    @override
    def require_can_take(self, game: SecondGame, hero: Hero, item: object) -> None:
        if isinstance(item, Gear):
            entries.require_wieldable(game, hero, item)
        elif isinstance(item, UsefulItem):
            require_room_for_item(game, hero)

    @override
    def require_can_focus(self, game: SecondGame, hero: Hero, chosen: list[Hero]) -> None:
        tables = game.tables
        require_few_enough(game, hero, len(chosen), 1 + traits.total_granted(tables, hero, lambda e: e.focuses))
        kindred = traits.culture_of(tables, hero).kindred
        for name, _ in traits.granted(tables, hero, lambda e: e.focus_among_kindred):
            akin = all(traits.culture_of(tables, other).kindred == kindred for other in chosen)
            game.require(akin, Kind.NOT_ALLOWED, f"{hero.name}'s focus must be a {kindred.title()} ({name}).")

    @override
    def follow_up(self, game: SecondGame, before: Campaign[Any, Any]) -> None:
        draw_sequels(game, before)
        unseat_the_fallen(game)
        set_off_in_scenes(game)
        close_ranks(game)
        press_on(game)
        reveal_what_foes_bear(game)
        finds.reveal_woken_curses(game)

    @override
    def secrets_of_items(self, game: SecondGame, hero: Hero) -> dict[str, str]:
        return {item.name: told for item in hero.cursable if (told := finds.kept_from_its_bearer(game.tables, item))}

    @override
    def secret_lists(self, game: SecondGame) -> dict[str, dict[str, str]]:
        def described(*, found: bool) -> dict[str, str]:
            listed = (each for each in game.company.finds if each.found == found)
            return {each.name: finds.secrets_of(game.tables, each.item) for each in listed}

        return {"Found, and not yet taken": described(found=True), "Waiting to be found": described(found=False)}

    @override
    def powers_of(self, game: SecondGame, hero: Hero) -> Iterable[HeldPower[Power]]:
        return powers.powers_of(game.tables, hero)

    @override
    def powers_of_the_company(self, game: SecondGame) -> Iterable[HeldPower[Power]]:
        patron = fellowship.patron_of(game)
        return Source("patron", patron, None).holding(patron.powers) if patron else ()

    @override
    def facts_of(self, game: SecondGame, hero: Hero) -> Iterable[str]:
        return power_gifts.facts_of(game, hero)

    @override
    def measure(self, game: SecondGame, hero: Hero, measure: str, item: Gear | None) -> int:
        return power_gifts.measure(game, hero, measure, item)

    @override
    def skills_for(self, game: SecondGame, weapon: Gear) -> tuple[str, ...]:
        return (gear.type_of(game.tables, weapon).proficiency,)

    @override
    def successes(self, throw: Throw) -> int:
        return throw.score

    @override
    def pay_for_power(self, game: SecondGame, hero: Hero, held: HeldPower[Power], times: int) -> None:
        power_gifts.pay(game, hero, held, times)

    @override
    def give_by_power(self, game: SecondGame, hero: Hero, applied: Applied[Power]) -> list[str]:
        return power_gifts.give(game, hero, applied)

    @override
    def take_toll(self, game: SecondGame, hero: Hero, toll: Toll) -> None:
        take_toll(game, hero, toll, "fatigue")
        if toll.shadow:
            gain_shadow(game, game.hero(hero.id), toll.shadow, "", draws_the_eye=not Fight.of(game))

    @override
    def hope_price(self, game: SecondGame) -> int:
        return game.tables.recovery.hope_price_in_phase if open_phase(game) else 1

    @override
    def regain_hope(self, game: SecondGame, hero: Hero, amount: int) -> None:
        automatic.regain_hope(game, hero, amount)

    @override
    def figures(self, game: SecondGame, hero: Hero) -> FiguresByKey:
        return figures.all_figures(game.tables, hero)

    @override
    def item_figures(self, game: SecondGame, hero: Hero) -> list[ItemFigures]:
        tables = game.tables
        things: list[ItemFigures] = []
        for item in hero.gear:
            found = {name: gear.gear_figure(tables, hero, item, name) for name in gear.FIGURE_NAMES}
            things.append(("gear", item, {name: figure for name, figure in found.items() if figure.key == name}))
        return things + [
            ("mounts", each, mounts.mount_figures(tables, hero, each)) for each in mounts.stabled(game, hero)
        ]

    @override
    def conditions(self, game: SecondGame, hero: Hero) -> list[Condition]:
        return figures.conditions(game.tables, hero)

    @override
    def favoured(self, game: SecondGame, hero: Hero) -> set[str]:
        return traits.favoured_of(game.tables, hero)

    @override
    def rank_price(self, game: SecondGame, hero: Hero, ability: str, rank: int) -> tuple[int, str]:
        currency = "skill_points" if ability in game.tables.skills else "adventure_points"
        return game.tables.rank_prices[rank - 1], currency

    @override
    def name_of_planned(self, game: SecondGame, plan: Plan) -> str:
        return planning.name_of_planned(game.tables, plan)

    @override
    def price_of_planned(self, game: SecondGame, hero: Hero, plan: Plan, steps: range) -> tuple[int, str, bool]:
        return planning.price_of_planned(game, hero, plan, steps)

    @override
    def purchase_of(self, game: SecondGame, hero: Hero, plan: Plan) -> Action:
        return planning.purchase_of(game.tables, hero, plan)

    @override
    def rank_chance(self, game: SecondGame, hero: Hero, ability: str, rank: int) -> tuple[int, Fraction]:
        target = figures.target_number(game.tables, hero, game.tables.abilities[ability].attribute).total
        return target, figures.success_chance(game.tables, hero, ability, rank)

    @override
    def virtue_name(self, game: SecondGame, held: HeldVirtue) -> str:
        return traits.virtue_of(game.tables, held).name

    @override
    def virtue_title(self, game: SecondGame, held: HeldVirtue) -> str:
        return traits.virtue_title(game.tables, held)

    @override
    def mourn(self, game: SecondGame, hero: Hero) -> None:
        grieve_for(game, hero, "died", in_combat=True)
