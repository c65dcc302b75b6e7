"""A purchase or an income that is on a worksheet and on a sheet too. It counts once, whichever comes back first.

A sheet does not say what its points or Treasure went on. `likely_on_the_sheet` is the one rule for what is proposed,
in either order, and the Loremaster is shown the other ways beside it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.readings import readings_in
from tor_desktop.exchange.since_printing import acts_since, moves_in, sheets_acts_since
from tor_desktop.exchange.slips import Slip
from tor_desktop.rules.game import BaseGame, of_adventurers
from tor_desktop.rules.record import HIGHEST_RANK
from tor_desktop.rules.tables import SharedTables
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import StoredAct

# Besides points and Treasure, what is gained and lost in turns: a change on a sheet adds to one made here.
TALLIES = ("shadow", "scars", "permanent_shadow", "courage")
# In the ticket of an act by which a worksheet puts back a sheet's figure, to make way for the purchase itself.
_MAKES_WAY = " makes-way "


class Purchase(NamedTuple):
    """What a worksheet's choice has paid in one currency."""

    price: int
    # It is a rank that is ticked on the sheet too.
    is_ticked: bool
    # Of its row, while the worksheet is looked at.
    number: int = 0


class Income(NamedTuple):
    """What a worksheet's choice has brought in one currency, with no roll that the player could not know of."""

    amount: int
    number: int = 0


class OnTheSheet(NamedTuple):
    """What a sheet has done to one currency. Unless a sum is written, it has either struck off or gained."""

    moved: int
    struck_off: int
    gained: int
    # The price of the ranks that only the sheet has.
    for_its_own_ranks: int


class Likely(NamedTuple):
    purchases: list[Purchase]
    incomes: list[Income]


def amount_of(incomes: Iterable[Income]) -> int:
    return sum(each.amount for each in incomes)


def price_of(purchases: Iterable[Purchase]) -> int:
    return sum(each.price for each in purchases)


def _dearest_within(purchases: Iterable[Purchase], limit: int) -> list[Purchase]:
    by_price: dict[int, list[Purchase]] = {0: []}
    for each in purchases:
        more = {price + each.price: [*some, each] for price, some in by_price.items() if price + each.price <= limit}
        by_price = more | by_price
    return by_price[max(by_price)]


def _paid_for_with(purchases: Sequence[Purchase], spent: int) -> list[Purchase]:
    """It went first on the ranks that the sheet has ticked, and then on whole purchases."""
    ticked = [each for each in purchases if each.is_ticked]
    others = (each for each in purchases if not each.is_ticked)
    return ticked + _dearest_within(others, spent - price_of(ticked))


def _covered_by(incomes: Iterable[Income], gained: int) -> list[Income]:
    covered: list[Income] = []
    for each in sorted(incomes, reverse=True):
        if amount_of(covered) + each.amount <= gained:
            covered.append(each)
    return covered


def likely_on_the_sheet(purchases: Sequence[Purchase], incomes: Sequence[Income], sheet: OnTheSheet) -> Likely:
    """Whatever explains the sheet's change exactly, or else whatever fits in what it has struck off and gained."""
    if incomes:
        spent = amount_of(incomes) - sheet.moved - sheet.for_its_own_ranks
        paid_for = _paid_for_with(purchases, spent)
        if price_of(paid_for) == spent:
            return Likely(paid_for, list(incomes))
    spent = sheet.struck_off - sheet.for_its_own_ranks
    paid_for = _paid_for_with(purchases, spent) if sheet.struck_off > 0 else []
    return Likely(paid_for, _covered_by(incomes, sheet.gained))


def ability_of(key: str) -> str:
    return key.rpartition("/")[2]


def price_of_ranks(game: BaseGame, hero: str, key: str, ranks: Iterable[int]) -> Counter[str]:
    """By currency, what the rules ask for those ranks of the figure with that key."""
    prices: Counter[str] = Counter()
    if isinstance(game.tables, SharedTables) and ability_of(key) in of_adventurers(game).tables.abilities:
        for rank in ranks:
            if 1 <= rank <= HIGHEST_RANK:
                price, currency = game.hooks.rank_price(game, game.hero(hero), ability_of(key), rank)
                prices[currency] += price
    return prices


def is_a_rank(game: BaseGame, key: str) -> bool:
    return key.partition("/")[0] in game.hooks.rank_fields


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
        of_sheets = sheets_acts_since(session, slip)
        acts = acts_since(session, slip) if of_sheets else []
        typed = [moves_in(read_changes(act.changes), slip.hero) for act in of_sheets]
        put_back = [moves_in(read_changes(act.changes), slip.hero) for act in acts if makes_way(act)]
        readings = [readings_in(act) for act in of_sheets]

        # For each currency that they have changed, how much was struck off.
        self.falls: dict[str, int] = {}
        # And how much was gained.
        self.rises: dict[str, int] = {}
        for currency in session.game.hooks.currencies:
            steps = [moves.get(currency, 0) for moves in typed]
            hidden = sum(each[currency].hidden for each in readings if currency in each)
            corrections = [moves.get(currency, 0) for moves in put_back]
            given_back = sum(each for each in corrections if each > 0)
            taken_back = -sum(each for each in corrections if each < 0)
            if any(steps) or hidden:
                self.falls[currency] = max(0, _fall_in(steps) + hidden - given_back)
                self.rises[currency] = max(0, _fall_in([-step for step in steps]) + hidden - taken_back)

        # By key, how far each rank, scar or the like has moved.
        self.gains: Counter[str] = Counter()
        for moves in (*typed, *put_back):
            self.gains.update({key: moves[key] for key in moves if is_a_rank(session.game, key) or key in TALLIES})
