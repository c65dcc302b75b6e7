"""What owners put into a holding: Treasure, and its story."""

from msgspec.structs import replace

from tor_desktop.rules.action import Authority
from tor_desktop.rules.company.purse import is_company
from tor_desktop.rules.dice import best
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings import status
from tor_desktop.rules.holdings.entries import require_rating
from tor_desktop.rules.holdings.odds import fortune_of
from tor_desktop.rules.holdings.ownership import HoldingAction
from tor_desktop.rules.holdings.records import Holding, Upkeep
from tor_desktop.rules.holdings.shares import heroes_of, move_treasure, owner_name, owners_of, split
from tor_desktop.rules.holdings.upkeep import topic_of_a_roll
from tor_desktop.rules.record import Count, Label, Name, Remark, Year, swapped
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.tables import HoldingRules
from tor_desktop.rules.words import capitalised, listed, stopped


def ideas_for(rules: HoldingRules, holding: Holding, upkeep: Upkeep) -> tuple[str, ...]:
    """For the story of that year. A year of profit, or one that pays its way, has none."""
    fortune = fortune_of(rules, best(upkeep.faces), upkeep.earned)
    for kind in (status.kind_of(rules, holding), rules.any_kind):
        if ideas := {"fortune": kind.fortune, "lean": kind.lean, "disaster": kind.disaster}.get(fortune):
            return ideas
    return ()


class TellStory(HoldingAction, tag="tell-story"):
    """Write the `story` of a `year` in which a holding was rolled for: the latest, unless another is named."""

    story: Remark = ""
    year: Year | None = None
    usual_authority = Authority.CHOICE

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        years = [each for each in holding.history if self.year in (None, each.year)]
        if not years:
            when = f" in {self.year}" if self.year else " yet"
            game.impossible(Kind.WRONG_TIME, f"{holding.name} has not been rolled for{when}.")
        year = years[-1]
        if self.story != year.story:
            game.change(holding, history=swapped(holding.history, year, replace(year, story=self.story)))
            told = stopped(self.story) if self.story else "its story is struck out."
            topic = topic_of_a_roll(holding, year)
            game.say(f"{holding.name}, {year.year}: {told}", *heroes_of(game, holding), topics=(topic,))


class ImproveHolding(HoldingAction, tag="improve-holding"):
    """Put Treasure into some `work` on a holding, at the Loremaster's `price`. It may give a new `rating`.

    The `payer` is a hero or "company"; with none, the owners pay by their shares. It `mends` a disaster if so said.
    """

    work: Name
    price: Count = 0
    payer: Label = ""
    rating: Count | None = None
    mends: bool = False
    usual_authority = Authority.GRANT

    def _payers(self, game: SharedGame, holding: Holding) -> dict[str, int]:
        if not self.payer:
            return split(self.price, owners_of(holding), {})
        return {COMPANY if is_company(self.payer) else game.hero(self.payer).id: self.price}

    def _take_payment(self, game: SharedGame, owner: str, price: int) -> int:
        hero = game.state.heroes.get(owner)
        if hero:
            game.hooks.before_shedding(game, hero)
        paid = -move_treasure(game, owner, -price)
        short = f"{self.work} costs {owner_name(game, owner)} {price} Treasure, and they have {paid}."
        game.require(paid == price, Kind.CANNOT_AFFORD, capitalised(short))
        return paid

    def apply(self, game: SharedGame) -> None:
        holding = self.target(game)
        if self.mends and not holding.troubles:
            game.impossible(Kind.NOT_ALLOWED, f"{holding.name} is not troubled, so there is nothing to mend.")
        rating = holding.rating if self.rating is None else self.rating
        if rating != holding.rating:
            require_rating(game, rating, game.tables.holdings.best_rating)
        due = self._payers(game, holding)
        paid = {owner: self._take_payment(game, owner, price) for owner, price in due.items() if price}
        game.change(holding, rating=rating, troubles=() if self.mends else holding.troubles)
        sums = listed(f"{owner_name(game, owner)} paid {amount}" for owner, amount in paid.items())
        effects = (
            f"{sums} Treasure" if paid else "at no cost",
            f"rating {holding.rating} → {rating}" if rating != holding.rating else "",
            "its trouble is over" if self.mends else "",
        )
        outcome = "; ".join(filter(None, effects))
        text = f"{capitalised(self.work)}: {outcome}"
        status.add_milestone(game, holding, "mended" if self.mends else "work", text, spent=sum(paid.values()))
        about = {hero.id: hero for hero in heroes_of(game, holding)}
        about |= {key: game.hero(key) for key in paid if key in game.state.heroes}
        game.say(f"Work at {holding.name}. {text}.", *about.values())
