"""What shared rules ask of an edition."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar

from tor_desktop.rules.action import Action
from tor_desktop.rules.explained import Explained, FiguresByKey
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.play.records import Throw, Toll
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Campaign, Plan
from tor_desktop.rules.terms import Condition
from tor_desktop.rules.words import spoken

G = TypeVar("G")
H = TypeVar("H")
# A thing that has figures of its own: the hero's field that holds it, the thing, and its figures by key.
ItemFigures = tuple[str, Any, dict[str, Explained]]


class Hooks(Generic[G, H]):
    """`G` and `H` are the edition's own types of game and hero. An edition overrides what its rules have a say in."""

    # The hero's fields that hold what can be spent.
    currencies: tuple[str, ...]
    # For a currency, the field that counts how much of it has been spent in all.
    spending_tallies: Mapping[str, str] = {}
    # Those that are also counted up and down, so that a revert takes back the difference.
    counters: tuple[str, ...] = ("endurance", "hope", "shadow", "carried_treasure")
    # Of those, the ones that mend by rising to a maximum, and the fields whose figures mend by falling to 0.
    gauges: tuple[str, ...] = ("endurance", "hope")
    burdens: tuple[str, ...] = ("shadow", "carried_treasure")
    # Besides currencies and tallies, the hero's fields that an amended figure may change.
    account_fields: tuple[str, ...] = ("carried_treasure", "standard_of_living")
    # States of the moment, of a hero or the company. A revert leaves those that have changed again.
    transient_fields: tuple[str, ...] = ("wound", "poison", "uses", "lasting", "fellowship_spent", "sittings", "day")
    # The hero's fields that hold what is bought step by step, so that an order can say which step it was for.
    rank_fields: tuple[str, ...] = ("skills", "valour", "wisdom", "standard_of_living", "standing")
    # The hero's fields that hold things which can be handed on or removed.
    item_fields: tuple[str, ...] = ("gear", "belongings")

    def name_of_figure(self, game: G, path: tuple[str, ...]) -> str:
        """Of the number at that place in a hero's record. Empty for one that is only the program's own bookkeeping."""
        is_on_the_sheet = len(path) == 1 or path[0] in self.rank_fields
        return spoken(path[-1]) if is_on_the_sheet and path[0] not in self.spending_tallies.values() else ""

    def settle_hero(self, game: G, hero: H, before: H) -> None:
        """After any change to a hero: restore what must always hold."""

    def open_part(self, game: G, hero: H) -> None:
        """What a hero gets by being in a phase."""

    def rest_in_shelter(self, game: G, hero: H, nights: int) -> None:
        """What the nights of a phase mend."""

    def pass_day_on_the_road(self, game: G, hero: H) -> None:
        """What a day of a journey does to a hero, whether or not they rest."""

    def rest_for_months(self, game: G, hero: H) -> None:
        """What the end of a year mends."""

    def close_year(self, game: G, hero: H) -> None:
        """What winter asks of a hero."""

    def spend_quiet_year(self, game: G, hero: H) -> None:
        """What a year at home mends."""

    def close_phase(self, game: G) -> None:
        """What a new adventure starts with."""

    def after_fainting(self, game: G, hero: H) -> None:
        """The hero has just lost the last of their Endurance."""

    def mourn(self, game: G, hero: H) -> None:
        """The hero has died, and is still the focus of any who held them so."""

    def forget(self, game: G, hero: H) -> None:
        """The hero has been removed from the campaign: cut the edition's own ties to them."""

    def with_links_of(self, hero: H, model: H | None) -> H:
        """The hero with the `model`'s ties to this campaign; with no model, with none to other heroes."""
        return hero

    def without_campaign_links(self, hero: H) -> H:
        """The hero without what binds them to one campaign: other heroes, and the numbers of its phases."""
        return self.with_links_of(hero, None)

    def used_up(self, hero: H, path: tuple[str, ...]) -> tuple[tuple[str, ...], str] | None:
        """If what is at that path of the hero has gone into something else: the path that shows it, and why."""
        return None

    def follow_up(self, game: G, before: Campaign[Any, Any]) -> None:
        """After any action: what follows from it by itself, such as in a fight from who is still standing."""

    def before_shedding(self, game: G, hero: H) -> None:
        """The hero is about to drop or hand over something."""

    def require_can_take(self, game: G, hero: H, item: Any) -> None:
        """The rules on who may have an item."""

    def require_can_focus(self, game: G, hero: H, chosen: list[H]) -> None:
        """The rules on Fellowship focus."""

    def require_can_engage(self, game: G, hero: H, foe: Any) -> None:
        """The rules on who faces whom, beyond their numbers."""

    def tending_gains(self, game: G, hero: H, holding: Holding) -> dict[str, int]:
        """The points that a hero earns by tending it, by currency."""
        return {}

    def hope_price(self, game: G) -> int:
        """What it costs just now to spend one point of Hope."""
        return 1

    def regain_hope(self, game: G, hero: H, amount: int) -> None:
        """Up to the hero's maximum, or whatever else limits it."""
        raise NotImplementedError

    def powers_of(self, game: G, hero: H) -> Iterable[HeldPower[Any]]:
        """Those of the hero's culture, virtues and gear."""
        return ()

    def powers_of_the_company(self, game: G) -> Iterable[HeldPower[Any]]:
        """Those that any hero can call on."""
        return ()

    def facts_of(self, game: G, hero: H) -> Iterable[str]:
        """What is so of the hero in the edition's own scenes."""
        return ()

    def measure(self, game: G, hero: H, measure: str, item: Any) -> int:
        """A `Measure` of the hero or of their item, or what they carry in all ("load")."""
        raise NotImplementedError

    def parry_by_powers(self, game: G, hero: H, powers: Any) -> list[tuple[str, int]]:
        """What each of those in force adds."""
        return list(powers.parts(lambda power: power.guard.parry))

    def skills_for(self, game: G, weapon: Any) -> tuple[str, ...]:
        """Those that it can be rolled with."""
        raise NotImplementedError

    def successes(self, throw: Throw) -> int:
        """How many a roll counts for."""
        raise NotImplementedError

    def pay_for_power(self, game: G, hero: H, held: HeldPower[Any], times: int) -> None:
        """The Shadow that it costs, and any price of the edition's own."""

    def give_by_power(self, game: G, hero: H, applied: Any) -> list[str]:
        """The gifts of the edition's own. Returns a phrase for each."""
        return []

    def soften_loss(self, game: G, hero: H, amount: int, power: str | None) -> int:
        """What is left of a loss of Endurance after the hero's powers, one of which may have been chosen."""
        if power:
            raise Refusal("No power lessens a loss of Endurance in this rule set.")
        return amount

    def take_toll(self, game: G, hero: H, toll: Toll) -> None:
        """What a Ring does to each hero as it activates."""

    def pass_days(self, game: G, days: int, *, sheltered: bool) -> None:
        """Each is a night's rest for the whole company. On a journey they come on top of its own days."""
        raise NotImplementedError

    def havens(self, game: G) -> dict[str, str]:
        """The company's safe haven or sanctuaries by name, each with the edition's word for it."""
        return {}

    def patrons(self, game: G) -> tuple[str, ...]:
        """By name."""
        return ()

    def rename_havens(self, game: G, renamed: Callable[[str], str]) -> None:
        """One whose name becomes empty is given up."""

    def rename_patrons(self, game: G, renamed: Callable[[str], str]) -> None:
        """One whose name becomes empty is given up."""

    def other_folk(self, game: G) -> Mapping[str, Named]:
        """Those that the rules name, and that are no hero's culture."""
        return {}

    def folk_met(self, game: G, hero: H) -> Iterable[str]:
        """Those besides their own with whom the hero has Standing."""
        return ()

    def standing_with(self, game: G, hero: H, folk: str) -> str:
        """As the sheet words it. It is empty if the hero is nobody to them."""
        raise NotImplementedError

    def mounts_to_buy(self, game: G) -> Mapping[str, Named]:
        """The types that a stable may have."""
        return {}

    def holding_score(self, game: G, hero: H, homeland: bool) -> Explained:
        """The score from which a new holding's rating follows. Its name says what the hero has: "Valour 2"."""
        raise NotImplementedError

    def holding_need(self, game: G, score: int, homeland: bool) -> str:
        """What a hero needs to have that score, in the words of the sheet."""
        raise NotImplementedError

    def gifts_owed(self, game: G, hero: H) -> tuple[int, int]:
        """The rewards and the virtues that the hero's Valour and Wisdom have earned, and that the sheet lacks."""
        raise NotImplementedError

    def figures(self, game: G, hero: H) -> FiguresByKey:
        """The hero's derived numbers."""
        raise NotImplementedError

    def item_figures(self, game: G, hero: H) -> list[ItemFigures]:
        """Of the hero's gear and mounts."""
        raise NotImplementedError

    def company_figures(self, game: G) -> FiguresByKey:
        """The company's derived numbers."""
        raise NotImplementedError

    def loremasters_figures(self, game: G) -> FiguresByKey:
        """Those of the company that players do not see."""
        return {}

    def secrets_of_items(self, game: G, hero: H) -> dict[str, str]:
        """What the hero's player does not know of each, by its name."""
        return {}

    def secret_lists(self, game: G) -> dict[str, dict[str, str]]:
        """The Loremaster's own, by title: the name of each thing, and what there is to know of it."""
        return {}

    def conditions(self, game: G, hero: H) -> list[Condition]:
        """The gravest first."""
        raise NotImplementedError

    def favoured(self, game: G, hero: H) -> set[str]:
        """What is marked so on the sheet, and what a virtue makes so."""
        raise NotImplementedError

    def virtue_name(self, game: G, held: Any) -> str:
        """Without the choices that were made for it."""
        raise NotImplementedError

    def virtue_title(self, game: G, held: Any) -> str:
        """With any choices in brackets."""
        raise NotImplementedError

    def rank_price(self, game: G, hero: H, ability: str, rank: int) -> tuple[int, str]:
        """The price of reaching that rank from the one below, and its currency."""
        raise NotImplementedError

    def name_of_planned(self, game: G, plan: Plan) -> str:
        """Of its virtue, reward or mount."""
        raise NotImplementedError

    def price_of_planned(self, game: G, hero: H, plan: Plan, steps: range) -> tuple[int, str, bool]:
        """Of a mount, or of those `steps` in Standard of Living: the amount, its currency, and whether it is spent."""
        return 0, "treasure", False

    def purchase_of(self, game: G, hero: H, plan: Plan) -> Action:
        """What buys a mount, or the next step of a rank or of the Standard of Living."""
        raise NotImplementedError

    def rank_chance(self, game: G, hero: H, ability: str, rank: int) -> tuple[int, Fraction]:
        """The usual target number, and a rested hero's chance of reaching it."""
        raise NotImplementedError
