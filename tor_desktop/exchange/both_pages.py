"""A purchase that is ticked on a worksheet and written on a sheet too. It counts once, whichever comes back first.

A sheet does not say what its points or Treasure went on. So a purchase is taken to be on it if the figure has fallen
by the whole price or more. A player who ticks ranks on the sheet ticks those that they pay for there.
"""

from collections import Counter
from collections.abc import Iterable

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.since_printing import SHEET_SOURCE, acts_since, moves_in
from tor_desktop.exchange.slips import Slip
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import StoredAct

# Besides points and Treasure, what is gained and lost in turns: a change on a sheet adds to one made here.
TALLIES = ("shadow", "scars", "permanent_shadow", "courage")
# In the ticket of an act by which a worksheet puts back a sheet's figure, to make way for the purchase itself.
_MAKES_WAY = " makes-way "


def covered(prices: Iterable[int], fall: int) -> int:
    """The most that whole purchases at those `prices` can account for, of the amount by which a figure fell."""
    totals = {0}
    for price in prices:
        totals |= {total + price for total in totals if total + price <= fall}
    return max(totals)


def ticket_to_make_way(slip: Slip, serial: str) -> str:
    return f"{slip.id}{_MAKES_WAY}{serial}"


def makes_way(act: StoredAct) -> bool:
    return _MAKES_WAY in (act.ticket or "")


def _fall_in(moves: list[int]) -> int:
    """A rise hides no fall, unless it is of the same size and so has taken that back."""
    falls = Counter(-move for move in moves if move < 0)
    rises = Counter(move for move in moves if move > 0)
    return sum((falls - rises).elements())


class DoneBySheets:
    """What sheets have done to a hero since a worksheet was printed, and no purchase has accounted for yet."""

    def __init__(self, session: Session, slip: Slip) -> None:
        hooks = session.game.hooks
        of_sheets = {act.id for act in session.chronicle.acts(source=SHEET_SOURCE)}
        acts = acts_since(session, slip) if of_sheets else []
        typed = [moves_in(read_changes(act.changes), slip.hero) for act in acts if act.id in of_sheets]
        put_back = [moves_in(read_changes(act.changes), slip.hero) for act in acts if makes_way(act)]

        # By currency, how much was struck off.
        self.falls: Counter[str] = Counter()
        for currency in hooks.currencies:
            fall = _fall_in([moves.get(currency, 0) for moves in typed])
            given_back = sum(moves.get(currency, 0) for moves in put_back)
            self.falls[currency] = max(0, fall - given_back)

        # By key, how far each rank, scar or the like has moved.
        self.gains: Counter[str] = Counter()
        for moves in (*typed, *put_back):
            self.gains.update({key: moves[key] for key in moves if _field_of(key) in (*hooks.rank_fields, *TALLIES)})
        self.has_ranks = any(_field_of(key) in hooks.rank_fields for key in self.gains)


def _field_of(key: str) -> str:
    return key.partition("/")[0]
