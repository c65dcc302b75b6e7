"""Points and Treasure given by the Loremaster, and where Treasure is kept."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.second import fellowship, figures, mounts
from tor_desktop.editions.second.actions.base import HeroAction, because, swapped
from tor_desktop.editions.second.state import MOUNTS, Hero, SecondGame
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.purse import PURSE, HeroNames
from tor_desktop.rules.dice import SUCCESS_SIDES
from tor_desktop.rules.names import find, find_key
from tor_desktop.rules.record import SHORT_LIST, Count, Name, Positive, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import listed, sums_of


def _give(game: SecondGame, hero: Hero, amounts: dict[str, int], *, carried: bool = False) -> None:
    totals = {currency: getattr(hero, currency) + amount for currency, amount in amounts.items()}
    game.change(hero, **totals, carried_treasure=hero.carried_treasure + (amounts["treasure"] if carried else 0))


def _each(heroes: list[Hero]) -> str:
    return listed(hero.name for hero in heroes) + (" each" if len(heroes) > 1 else "")


class Award(Action):
    """Give points and Treasure to a `hero`, to each of `heroes`, or else to everyone."""

    hero: Name | None = None
    heroes: HeroNames | None = None
    skill_points: Count = 0
    adventure_points: Count = 0
    treasure: Count = 0
    carried: bool = False
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        heroes = game.chosen_heroes(self.hero, self.heroes)
        amounts = {
            "skill_points": self.skill_points,
            "adventure_points": self.adventure_points,
            "treasure": self.treasure,
        }
        if not any(amounts.values()):
            raise Refusal("An award needs some skill points, adventure points or Treasure.")
        for hero in heroes:
            _give(game, hero, amounts, carried=self.carried)
        carried = ", carried" if self.carried and self.treasure else ""
        game.say(f"{_each(heroes)} got {sums_of(amounts)}{carried}{because(self.reason)}", *heroes)


class SplitHoard(Action):
    """Share Treasure evenly, the remainder to the purse. A `hoard` given by size is rolled, or takes `rolls`."""

    treasure: Positive | None = None
    hoard: Name | None = None
    rolls: Annotated[tuple[Annotated[int, Meta(ge=1, le=SUCCESS_SIDES)], ...], SHORT_LIST] = ()
    heroes: HeroNames | None = None
    carried: bool = False
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        heroes = game.chosen_heroes(None, self.heroes)
        if (self.treasure is None) == (self.hoard is None):
            raise Refusal("Give either the hoard's Treasure or its size.")
        total, dice = self.treasure or 0, ""
        if self.hoard:
            hoard = game.tables.hoards[find_key(self.hoard, game.tables.hoards, "hoard")]
            count = hoard.dice * len(heroes)
            if self.rolls and len(self.rolls) != count:
                raise Refusal(f"A {hoard.name.lower()} for {len(heroes)} takes {count} dice, not {len(self.rolls)}.")
            if not (rolls := self.rolls or game.roll(count, SUCCESS_SIDES)):
                game.say(f"A {hoard.name.lower()} of {count} dice will be rolled and split.", *heroes)
                return
            total, dice = sum(rolls), f" ({' + '.join(map(str, rolls))}, {'typed in' if self.rolls else 'rolled'})"
        share, left = divmod(total, len(heroes))
        for hero in heroes:
            _give(game, hero, {"treasure": share}, carried=self.carried)
        game.change_company(treasure=game.company.treasure + left)
        rest = f", and {left} went to {PURSE}" if left else ""
        game.say(
            f"A hoard of {total} Treasure{dice} was split: {_each(heroes)} got {share}{rest}{because(self.reason)}",
            *heroes,
        )


class EndSitting(Action):
    """End an evening's play: the usual points to the `heroes` who came, and the Fellowship pool refilled."""

    heroes: HeroNames | None = None
    skill_points: Count | None = None
    adventure_points: Count | None = None
    reason: Remark = ""

    def apply(self, game: SecondGame) -> None:
        heroes, amounts = game.chosen_heroes(None, self.heroes), {}
        for currency in ("skill_points", "adventure_points"):
            given = getattr(self, currency)
            amounts[currency] = getattr(game.tables.sitting, currency) if given is None else given
        for hero in heroes:
            _give(game, hero, amounts)
        game.change_company(fellowship_spent=0, sittings=game.company.sittings + 1)
        outcome = f"{_each(heroes)} got {sums_of(amounts)}, and Fellowship is back at {fellowship.pool(game)}"
        game.say(f"Sitting {game.company.sittings} ended. {outcome}{because(self.reason)}", *heroes)


class PlaceTreasure(HeroAction):
    """Say how much Treasure the hero carries, or a `mount` does ("mount" for the book's). The rest is stowed."""

    amount: Count
    mount: Name | None = None
    led: bool | None = None

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        if self.mount is None:
            placed, bearer = replace(hero, carried_treasure=self.amount), hero.name
        elif game.uses(MOUNTS):
            mount = find(self.mount, mounts.at_hand(game, hero), f"mount of {hero.name}'s")
            laden = replace(mount, treasure=self.amount, led=mount.led if self.led is None else self.led)
            bearer = f"{mount.name}, {'led' if laden.led else 'ridden'},"
            self._require_room(game, bearer, mounts.capacity(game.tables, mount, led=laden.led).total)
            placed = replace(hero, mounts=swapped(hero.mounts, mount, laden))
        else:
            placed, bearer = replace(hero, pack_treasure=self.amount), f"{hero.name}'s mount"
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
