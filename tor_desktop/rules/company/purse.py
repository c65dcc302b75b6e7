"""Treasure changing hands."""

from msgspec import field

from tor_desktop.rules.action import Action, Authority, HeroAction
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.holdings.status import add_milestone, find_holding
from tor_desktop.rules.names import LIKELY_MISSPELT, fold, matches, nearest
from tor_desktop.rules.record import Name, Positive, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, Adventurer
from tor_desktop.rules.words import because, capitalised, quoted

PURSE = "the company's purse"


def is_company(name: str) -> bool:
    return fold(name) in (COMPANY, f"the{COMPANY}")


def _holder(game: SharedGame, name: str) -> Adventurer | None:
    return None if is_company(name) else game.hero(name)


def _add(game: SharedGame, holder: Adventurer | None, amount: int) -> None:
    if holder:
        game.change(holder, treasure=holder.treasure + amount)
    else:
        game.change_company(treasure=game.company.treasure + amount)


class MoveTreasure(Action, tag="move-treasure"):
    """Pass Treasure between heroes, or to or from the purse ("company")."""

    giver: Name = field(name="from")
    to: Name
    amount: Positive
    usual_authority = Authority.SHEET
    amendable = ("amount",)

    def apply(self, game: SharedGame) -> None:
        giver = _holder(game, self.giver)
        taker = _holder(game, self.to)
        source = giver.name if giver else PURSE
        target = taker.name if taker else PURSE
        if giver is taker:
            raise Refusal(f"The Treasure would go from {source} to {target}; name two different holders.")
        owned = (giver or game.company).treasure
        game.require(
            self.amount <= owned, Kind.CANNOT_AFFORD, f"{self.amount} Treasure cannot be given; {source} has {owned}."
        )
        amount = min(self.amount, owned)
        if giver:
            game.hooks.before_shedding(game, giver)
        _add(game, giver, -amount)
        _add(game, taker, amount)
        game.say(f"{amount} Treasure went from {source} to {target}.", *filter(None, (giver, taker)))


class Pay(Action, tag="pay"):
    """Pay Treasure out for any `reason`: a hero's, or with no hero the purse's. It may go on a `holding`."""

    amount: Positive
    hero: Name | None = None
    reason: Remark = ""
    holding: Name | None = None

    notable = True
    usual_authority = Authority.CHOICE
    amendable = ("amount",)

    def apply(self, game: SharedGame) -> None:
        payer = _holder(game, self.hero or COMPANY)
        name = payer.name if payer else capitalised(PURSE)
        holding = self.holding and find_holding(game, self.holding, None)
        owned = (payer or game.company).treasure
        game.require(self.amount <= owned, Kind.CANNOT_AFFORD, f"{name} has {owned} Treasure, not {self.amount}.")
        amount = min(self.amount, owned)
        if payer:
            game.hooks.before_shedding(game, payer)
        _add(game, payer, -amount)
        purpose = f" for {holding.name}" if holding else ""
        if holding:
            text = f"{capitalised(self.reason.rstrip('.')) or 'Work on it'}: {name} paid {amount} Treasure"
            add_milestone(game, holding, "work", text, spent=amount)
        game.say(
            f"{name} paid {amount} Treasure{purpose}{because(self.reason)}",
            *filter(None, [payer]),
            gist=f"Paid {amount} Treasure",
        )

    def authority(self) -> Authority:
        return self.usual_authority if self.hero and not is_company(self.hero) else Authority.SHEET


class GiveTreasure(HeroAction, tag="give-treasure"):
    """A hero gives Treasure `to` someone. It reaches them if they are a hero here, or the purse ("company")."""

    to: Name
    amount: Positive

    notable = True
    amendable = ("amount",)

    def apply(self, game: SharedGame) -> None:
        hero = game.hero(self.hero)
        if is_company(self.to) or matches(self.to, game.state.heroes):
            MoveTreasure(giver=hero.id, to=self.to, amount=self.amount).apply(game)
            return
        if close := nearest(self.to, (each.name for each in game.heroes if each is not hero), LIKELY_MISSPELT):
            game.require(False, Kind.NOT_ALLOWED, f"No hero is called {quoted(self.to)}. Did you mean {close[0]}?")
        game.require(
            self.amount <= hero.treasure,
            Kind.CANNOT_AFFORD,
            f"{hero.name} has {hero.treasure} Treasure, not {self.amount}.",
        )
        amount = min(self.amount, hero.treasure)
        game.hooks.before_shedding(game, hero)
        _add(game, hero, -amount)
        stranger = "" if game.company.is_a_players else ", who is not of the company"
        game.say(f"{hero.name} gave {amount} Treasure to {self.to}{stranger}.", hero, gist=f"Gave {amount} Treasure")
