"""Points and Treasure given by the Loremaster."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.adventurers.condition import news_of
from tor_desktop.rules.company.purse import PURSE
from tor_desktop.rules.company.titles import set_title
from tor_desktop.rules.dice import SUCCESS_SIDES
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import find_key
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import SHORT_LIST, Count, Name, Names, Positive, Remark
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Adventurer
from tor_desktop.rules.tables import Hoard
from tor_desktop.rules.words import because, capitalised, listed, stopped, sums_of


def give(game: SharedGame, hero: Adventurer, amounts: dict[str, int], *, carried: bool = False) -> None:
    totals = {currency: getattr(hero, currency) + amount for currency, amount in amounts.items()}
    game.change(hero, **totals, carried_treasure=hero.carried_treasure + (amounts["treasure"] if carried else 0))


def each_of(heroes: Sequence[Adventurer]) -> str:
    return listed(hero.name for hero in heroes) + (" each" if len(heroes) > 1 else "")


def whoever(game: SharedGame, heroes: Sequence[Adventurer]) -> str:
    """For the story, which need not name everyone."""
    return "Each hero" if len(heroes) == len(game.heroes) > 2 else each_of(heroes)


def tale_of_an_award(game: SharedGame, heroes: Sequence[Adventurer], amounts: dict[str, int]) -> str:
    return f"{whoever(game, heroes)} got {sums_of(amounts)}." if any(amounts.values()) and heroes else ""


class Splitting(Action):
    """An edition's `split-hoard` adds anything that a hoard holds besides Treasure."""

    treasure: Positive | None = None
    hoard: Name | None = None
    rolls: Annotated[tuple[Annotated[int, Meta(ge=1, le=SUCCESS_SIDES)], ...], SHORT_LIST] = ()
    heroes: Names | None = None
    carried: bool = False
    reason: Remark = ""

    notable = True
    is_income = True
    amendable = ("treasure",)

    def spelt_out(self, before: SharedGame, after: SharedGame) -> Self:
        def all_treasure(game: SharedGame) -> int:
            return game.company.treasure + sum(hero.treasure for hero in game.state.heroes.values())

        return replace(self, treasure=all_treasure(after) - all_treasure(before), hoard=None, rolls=(), dice=())

    def split(self, game: SharedGame) -> None:
        heroes = game.chosen_heroes(None, self.heroes)
        if self.treasure is None and self.hoard is None:
            raise Refusal(
                "Give the hoard's Treasure or its size." if game.tables.hoards else "“treasure” must be given."
            )
        hoard = self.hoard and game.tables.hoards[find_key(self.hoard, game.tables.hoards, "hoard")]
        total = self.treasure or 0
        dice = ""
        if hoard and not self.treasure:
            if not (rolls := self._rolls(game, hoard, len(heroes))):
                game.say(
                    f"A {hoard.name.lower()} of {hoard.dice * len(heroes)} dice will be rolled and split.", *heroes
                )
                return
            total = sum(rolls)
            dice = f" ({' + '.join(map(str, rolls))}, {'typed in' if self.rolls else 'rolled'})"
        share, left = divmod(total, len(heroes))
        for hero in heroes:
            give(game, hero, {"treasure": share}, carried=self.carried)
        game.change_company(treasure=game.company.treasure + left)
        rest = f", and {left} went to {PURSE}" if left else ""
        game.say(
            f"A hoard of {total} Treasure{dice} was split: {each_of(heroes)} got {share}{rest}{because(self.reason)}",
            *heroes,
            headline=f"A hoard of {total} Treasure{because(self.reason).removesuffix('.')}",
            tale=f"{whoever(game, heroes)} got {share}{rest}." if share else f"It all went to {PURSE}.",
        )

    def _rolls(self, game: SharedGame, hoard: Hoard, heroes: int) -> tuple[int, ...]:
        """One hero's dice can stand for everyone's."""
        count = hoard.dice * heroes
        if len(self.rolls) == hoard.dice:
            return self.rolls * heroes
        if self.rolls and len(self.rolls) != count:
            needed = f"{count} dice, or {hoard.dice} for all"
            raise Refusal(f"A {hoard.name.lower()} for {heroes} takes {needed}, not {len(self.rolls)}.")
        return self.rolls or game.roll(count, SUCCESS_SIDES)


class Gift(Action):
    """An edition's `award` adds a field for each of its other currencies."""

    hero: Name | None = None
    heroes: Names | None = None
    treasure: Count = 0
    carried: bool = False
    reason: Remark = ""

    notable = True
    usual_authority = Authority.GRANT
    is_income = True

    def hand_out(self, game: SharedGame) -> list[Adventurer]:
        heroes = game.chosen_heroes(self.hero, self.heroes)
        amounts = {currency: getattr(self, currency) for currency in game.hooks.currencies}
        if not any(amounts.values()):
            raise Refusal("An award needs some points or Treasure.")
        for hero in heroes:
            give(game, hero, amounts, carried=self.carried)
        carried = ", the Treasure carried" if self.carried and self.treasure else ""
        game.say(
            f"{each_of(heroes)} got {sums_of(amounts)}{carried}{because(self.reason)}",
            *heroes,
            headline=capitalised(self.reason.rstrip(".")) or "An award",
            tale=tale_of_an_award(game, heroes, amounts),
        )
        return heroes


class GainTreasure(HeroAction, tag="gain-treasure"):
    """A player writes down Treasure that their hero has come by. It may be `carried`."""

    amount: Positive
    carried: bool = False
    reason: Remark = ""

    notable = True
    is_income = True
    amendable = ("amount",)

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        give(game, hero, {"treasure": self.amount}, carried=self.carried)
        told = f"{hero.name} gained {self.amount} Treasure{', and carries it' if self.carried else ''}"
        game.say(f"{told}{because(self.reason)}{news_of(game, hero)}", hero, gist=f"Gained {self.amount} Treasure")


def close_the_session(
    game: SharedGame, heroes: Sequence[Adventurer], amounts: dict[str, int], outcome: str, *, reason: str, title: str
) -> None:
    """`outcome` goes on with the sentence that says so."""
    number = game.company.sittings + 1
    game.change_company(sittings=number)
    end_period(game, "sitting")
    tales = (reason and stopped(capitalised(reason)), tale_of_an_award(game, heroes, amounts))
    game.say(
        f"Session {number} ended{outcome}{because(reason)}",
        *heroes,
        headline=f"Session {number} ended",
        tale=" ".join(filter(None, tales)),
    )
    if title:
        set_title(game, "session", number, title)
