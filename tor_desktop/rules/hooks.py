"""What shared rules ask of an edition. `game` and `hero` are of the edition's own types."""

from fractions import Fraction
from typing import Any

from tor_desktop.rules.explained import Explained
from tor_desktop.rules.state import Holding


class Hooks:
    # The hero's fields that hold what can be spent.
    currencies: tuple[str, ...]
    # Those that are also counted up and down, so that a revert takes back the difference.
    counters: tuple[str, ...] = ("endurance", "hope", "shadow", "carried_treasure")
    # Of those, the ones that mend by rising to a maximum, and the fields whose figures mend by falling to 0.
    gauges: tuple[str, ...] = ("endurance", "hope")
    burdens: tuple[str, ...] = ("shadow", "carried_treasure")
    # States of the moment, of a hero or the company. A revert leaves those that have changed again.
    transient_fields: tuple[str, ...] = ("wound", "fellowship_spent", "sittings")
    # The hero's fields that hold what is bought step by step, so that an order can say which step it was for.
    rank_fields: tuple[str, ...] = ("skills", "valour", "wisdom", "standard_of_living", "standing")
    # The hero's fields that hold things which can be handed on or removed.
    item_fields: tuple[str, ...] = ("gear",)

    def settle_hero(self, game: Any, hero: Any, before: Any) -> None:
        """After any change to a hero: restore what must always hold."""

    def open_part(self, game: Any, hero: Any) -> None:
        """What a hero gets by being in a phase."""

    def close_year(self, game: Any, hero: Any) -> None:
        """What winter asks of a hero."""

    def spend_quiet_year(self, game: Any, hero: Any) -> None:
        """What a year at home mends."""

    def close_phase(self, game: Any) -> None:
        """What a new adventure starts with."""

    def after_fainting(self, game: Any, hero: Any) -> None:
        """The hero has just lost the last of their Endurance."""

    def mourn(self, game: Any, hero: Any) -> None:
        """The hero has died, and is still the focus of any who held them so."""

    def with_links_of(self, hero: Any, model: Any) -> Any:
        """The hero with the `model`'s ties to this campaign; with no model, with none to other heroes."""
        return hero

    def without_campaign_links(self, hero: Any) -> Any:
        """The hero without what binds them to one campaign: other heroes, and the numbers of its phases."""
        return self.with_links_of(hero, None)

    def used_up(self, hero: Any, path: tuple[str, ...]) -> tuple[tuple[str, ...], str] | None:
        """If what is at that path of the hero has gone into something else: the path that shows it, and why."""
        return None

    def settle_fight(self, game: Any) -> None:
        """After any action: what follows in a fight from who is still standing."""

    def before_shedding(self, game: Any, hero: Any) -> None:
        """The hero is about to drop or hand over something."""

    def require_can_take(self, game: Any, hero: Any, item: Any) -> None:
        """The rules on who may have an item."""

    def require_can_focus(self, game: Any, hero: Any, chosen: list[Any]) -> None:
        """The rules on Fellowship focus."""

    def require_can_engage(self, game: Any, hero: Any, foe: Any) -> None:
        """The rules on who faces whom, beyond their numbers."""

    def tending_gains(self, game: Any, hero: Any, holding: Holding) -> dict[str, int]:
        return {}

    def hope_price(self, game: Any) -> int:
        """What it costs just now to spend one point of Hope."""
        return 1

    def regain_hope(self, game: Any, hero: Any, amount: int) -> None:
        game.change(hero, hope=min(hero.hope + amount, self.figures(game, hero)["max_hope"].total))

    def holding_score(self, game: Any, hero: Any, homeland: bool) -> Explained:
        raise NotImplementedError

    def figures(self, game: Any, hero: Any) -> dict[str, Explained]:
        """By key. `max_endurance` and `max_hope` are among them."""
        raise NotImplementedError

    def item_figures(self, game: Any, hero: Any) -> list[tuple[str, Any, dict[str, Explained]]]:
        """Each thing of the hero's that has figures of its own, after the field that holds it."""
        raise NotImplementedError

    def company_figures(self, game: Any) -> dict[str, Explained]:
        """By key. `fellowship` is among them."""
        raise NotImplementedError

    def loremasters_figures(self, game: Any) -> dict[str, Explained]:
        """Those of the company that players do not see."""
        return {}

    def conditions(self, game: Any, hero: Any) -> list[str]:
        """The gravest first."""
        raise NotImplementedError

    def favoured(self, game: Any, hero: Any) -> set[str]:
        """What is marked so on the sheet, and what a virtue makes so."""
        raise NotImplementedError

    def virtue_title(self, game: Any, held: Any) -> str:
        """With any choices in brackets."""
        raise NotImplementedError

    def rank_price(self, game: Any, hero: Any, ability: str, rank: int) -> tuple[int, str]:
        """The price of reaching that rank from the one below, and its currency."""
        raise NotImplementedError

    def rank_chance(self, game: Any, hero: Any, ability: str, rank: int) -> tuple[int, Fraction]:
        """The usual target number, and a rested hero's chance of reaching it."""
        raise NotImplementedError
