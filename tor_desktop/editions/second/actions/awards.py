"""Points and Treasure given by the Loremaster, and where Treasure is kept."""

from typing import Self

from msgspec.structs import replace

from tor_desktop.editions.second import figures, mounts
from tor_desktop.editions.second.state import MOUNTS, Hero, SecondGame
from tor_desktop.rules.action import Action, HeroAction
from tor_desktop.rules.adventurers.awards import Gift, close_the_session, each_of, give
from tor_desktop.rules.adventurers.pool import pool
from tor_desktop.rules.names import find
from tor_desktop.rules.play.skirmish import end_skirmish
from tor_desktop.rules.record import Count, Label, Name, Names, Remark, swapped
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import sums_of


class Award(Gift, tag="award"):
    """Give points and Treasure to a `hero`, to each of `heroes`, or else to everyone."""

    skill_points: Count = 0
    adventure_points: Count = 0

    amendable = ("skill_points", "adventure_points", "treasure")

    def apply(self, game: SecondGame) -> None:
        self.hand_out(game)


class EndSitting(Action, tag="end-sitting"):
    """End an evening's play: the usual points to the `heroes` who came, and the Fellowship pool refilled."""

    heroes: Names | None = None
    skill_points: Count | None = None
    adventure_points: Count | None = None
    reason: Remark = ""
    title: Label = ""

    notable = True
    is_income = True
    amendable = ("skill_points", "adventure_points")

    def _amounts(self, game: SecondGame) -> dict[str, int]:
        given = {currency: getattr(self, currency) for currency in self.amendable}
        return {key: getattr(game.tables.sitting, key) if each is None else each for key, each in given.items()}

    def spelt_out(self, before: SecondGame, after: SecondGame) -> Self:
        return replace(self, **self._amounts(before))

    def apply(self, game: SecondGame) -> None:
        heroes = game.chosen_heroes(None, self.heroes)
        amounts = self._amounts(game)
        for hero in heroes:
            give(game, hero, amounts)
        game.change_company(fellowship_spent=0)
        outcome = f". {each_of(heroes)} got {sums_of(amounts)}, and Fellowship is back at {pool(game)}"
        close_the_session(game, heroes, amounts, outcome, reason=self.reason, title=self.title)
        for hero in heroes:
            end_skirmish(game, hero)


class PlaceTreasure(HeroAction, tag="place-treasure"):
    """Say how much Treasure the hero carries, or a `mount` does ("mount" for the book's). The rest is stowed.

    A mount is led while its load needs that. With `led = false` such a load is refused.
    """

    amount: Count
    mount: Name | None = None
    led: bool | None = None

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        if self.mount is None:
            placed = replace(hero, carried_treasure=self.amount)
            bearer = hero.name
        elif game.uses(MOUNTS):
            mount = find(self.mount, mounts.at_hand(game, hero), f"mount of {hero.name}'s")
            is_heavy = self.amount > mounts.capacity(game.tables, mount, led=False).total
            laden = replace(mount, treasure=self.amount, led=is_heavy and self.led is not False)
            bearer = f"{mount.name}, {'led' if laden.led else 'ridden'},"
            self._require_room(game, bearer, mounts.capacity(game.tables, mount, led=laden.led).total)
            placed = replace(hero, mounts=swapped(hero.mounts, mount, laden))
        else:
            placed = replace(hero, pack_treasure=self.amount)
            bearer = f"{hero.name}'s mount"
            if self.amount > (room := mounts.pack_capacity(game, hero)):
                game.impossible(
                    Kind.NOT_ALLOWED, f"{bearer} can carry {room} Load." if room else f"{hero.name} has no mount."
                )
        stowed = stowed_treasure(placed)
        if stowed < 0:
            free = self.amount + stowed
            game.impossible(Kind.CANNOT_AFFORD, f"{hero.name} has {free} Treasure to place there, not {self.amount}.")
        if placed != hero:
            load = figures.load(game.tables, game.put(placed)).total
            game.say(
                f"{bearer} carries {self.amount} Treasure; {stowed} is stowed, and {hero.name}'s Load is {load}.", hero
            )

    def _require_room(self, game: SecondGame, bearer: str, room: int) -> None:
        game.require(self.amount <= room, Kind.NOT_ALLOWED, f"{bearer} can carry {room} Load, not {self.amount}.")


def stowed_treasure(hero: Hero) -> int:
    return hero.treasure - hero.carried_treasure - hero.pack_treasure - sum(mount.treasure for mount in hero.mounts)
