"""Treasure changing hands."""

from msgspec import field

from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Name, Positive
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, Adventurer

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
