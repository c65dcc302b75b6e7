"""One figure of a sheet that has come back: what was typed, and how that stands to the figure here."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.readings import Reading, counted, struck_off
from tor_desktop.exchange.slips import Fillable, value_of
from tor_desktop.exchange.typed_figures import Figure, read_figure
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, quoted, signed
from tor_desktop.sheet.composed import Box, Rank, Tick, pip_key

_GIFTS = {"valour": "reward", "wisdom": "virtue"}
_FOR_SOMETHING_ELSE = "The sheet's change seems to be for something else"


class Way(Enum):
    """What can be done with a figure on which the campaign and the sheet disagree."""

    KEEP = auto()
    TAKE = auto()
    # Both changes, but with all of a worksheet's purchases counted once, or only the likely ones.
    ONCE = auto()
    PARTLY = auto()
    ADD = auto()

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Way.KEEP: "The campaign's",
    Way.TAKE: "The sheet's",
    Way.ONCE: "Paid once",
    Way.PARTLY: "Some paid once",
    Way.ADD: "Both changes",
}


class ByWorksheets(NamedTuple):
    """What worksheets have paid from a figure or brought to it, and no earlier sending has accounted for."""

    paid: int = 0
    # How much of that is likely to be on the sheet too.
    likely: int = 0
    # It all went on ranks that the sheet has ticked and paid for.
    is_certain: bool = False
    income: int = 0
    likely_income: int = 0

    @property
    def have_moved_it(self) -> bool:
        return bool(self.paid or self.income)

    @property
    def net_cost(self) -> int:
        return self.paid - self.income

    @property
    def likely_net_cost(self) -> int:
        return self.likely - self.likely_income

    @property
    def is_all_likely(self) -> bool:
        return self.likely == self.paid and self.likely_income == self.income

    def shares_of(self, net_cost: int) -> tuple[int, int]:
        """How much of what was paid, and of the income, is on a sheet that allows for that cost."""
        if net_cost == self.likely_net_cost:
            return self.likely, self.likely_income
        if net_cost == self.net_cost:
            return self.paid, self.income
        return min(max(0, net_cost), self.paid), min(max(0, -net_cost), self.income)


class Move(NamedTuple):
    """How one figure stands here and on the sheet."""

    place: Fillable
    earlier: list[Reading]
    typed: Reading
    # It is gained and lost in turns, so a change on the sheet usually adds to one made here.
    adds_up: bool
    # Of what the sheet strikes off, how much was paid here, with no worksheet, for ranks that it has ticked too.
    paid_for_ranks: int = 0
    # And the price of the ranks that only the sheet has.
    for_its_own_ranks: int = 0
    by_worksheets: ByWorksheets = ByWorksheets()
    # Those payments aside, it has gone the same way here.
    may_be_one_event: bool = False
    # It is a rank that the sheet has raised, and each step that it has gained here was bought.
    was_bought_here: bool = False
    # If only a worksheet has changed it here: what it would be, had the sheet come first.
    other_order: int | None = None

    @property
    def here(self) -> int:
        return value_of(self.place) or 0

    @property
    def was(self) -> int:
        return counted(self.earlier)[-1].total

    @property
    def moved(self) -> int:
        return self.typed.total - self.was + self.paid_for_ranks

    @property
    def struck_off(self) -> int:
        return struck_off(counted(self.earlier)[-1], self.typed) - self.paid_for_ranks

    @property
    def agrees(self) -> bool:
        """Both sides have come to one figure, and nothing speaks against their having written down one event."""
        if self.for_its_own_ranks:
            return False
        if self.was_bought_here:
            return self.typed.total <= self.here
        return self.here == self.typed.total and self.by_worksheets.is_all_likely

    @property
    def is_a_guess(self) -> bool:
        return self.by_worksheets.have_moved_it and not self.by_worksheets.is_certain

    @property
    def goes_back(self) -> bool:
        return self.typed.total != self.was and any(each.total == self.typed.total for each in self.earlier)

    @property
    def overwrites(self) -> bool:
        """Whether to take the sheet's figure would lose a change that was made here."""
        return self.here != self.was and not (self.adds_up or self.was_bought_here)

    @property
    def way_of_the_other_order(self) -> Way | None:
        return next((way for way in (Way.KEEP, Way.TAKE, Way.ADD) if self.figure(way) == self.other_order), None)

    @property
    def needs_a_choice(self) -> bool:
        is_a_conflict = self.overwrites and not self.way_of_the_other_order
        return not self.agrees and (self.may_be_one_event or self.goes_back or is_a_conflict)

    @property
    def sheets_way(self) -> Way:
        """How the sheet's change is applied, if it is simply accepted."""
        if self.agrees:
            return Way.KEEP
        if self.way_of_the_other_order:
            return self.way_of_the_other_order
        if self.by_worksheets.likely or self.by_worksheets.likely_income:
            return Way.ONCE if self.by_worksheets.is_all_likely else Way.PARTLY
        return Way.ADD if self.adds_up else Way.TAKE

    @property
    def ways(self) -> list[Way]:
        """Those that there are to choose from, if any."""
        if not (self.needs_a_choice or self.agrees or self.overwrites or self.by_worksheets.have_moved_it):
            return []
        once = [Way.ONCE] if self.by_worksheets.have_moved_it else []
        partly = [Way.PARTLY] if self.sheets_way is Way.PARTLY else []
        both = [Way.ADD] if isinstance(self.place, Box) else []
        return [Way.KEEP, Way.TAKE, *both, *once, *partly]

    def figure(self, way: Way) -> int:
        match way:
            case Way.ONCE:
                return self.here + self.moved + self.by_worksheets.net_cost
            case Way.PARTLY:
                return self.here + self.moved + self.by_worksheets.likely_net_cost
            case Way.KEEP:
                return self.here
            case Way.TAKE:
                return self.typed.total
            case Way.ADD:
                return self.here + self.moved

    def reading(self, way: Way) -> Reading:
        """What later pages must know, once it has gone that way."""
        spared = self.figure(way) - self.figure(Way.ADD)
        settled, earned = self.by_worksheets.shares_of(spared)
        fall = max(0, self.here - self.figure(way))
        hidden = max(0, self.struck_off - settled - fall) if spared == settled - earned else 0
        return self.typed._replace(settled=settled, hidden=hidden, earned=earned)

    def _of_an_income(self) -> str:
        paid, likely, _, income, likely_income = self.by_worksheets
        done = f"brought {income} and paid {paid}" if paid else f"brought {income}"
        if self.by_worksheets.is_all_likely:
            guess = "The sheet seems to have that too"
        elif likely or likely_income:
            shares = (likely_income and f"added {likely_income}", likely and f"struck off {likely}")
            guess = f"The sheet seems to have {listed(each for each in shares if each)} of that too"
        else:
            guess = _FOR_SOMETHING_ELSE
        return f"The worksheet has {done}. {guess}, but it does not say."

    def _of_worksheets(self) -> str:
        paid, likely, is_certain, income, _ = self.by_worksheets
        if income:
            return self._of_an_income()
        if is_certain:
            return f"The {paid} that the worksheet has paid for ranks are not taken again."
        if not likely:
            guess = _FOR_SOMETHING_ELSE
        else:
            guess = f"The sheet seems to have struck off {'that' if likely == paid else f'{likely} of that'} too"
        return f"The worksheet has paid {paid}. {guess}, but it does not say."

    def remarks(self, way: Way | None) -> Iterator[str]:
        """What the reader should know of it. With no `way`, that is still to be chosen."""
        was = shown(self.place, self.was)
        if self.agrees and not self.by_worksheets.have_moved_it:
            yield "It has been counted here already." if way is not Way.ADD else "It is counted as a second event."
            return
        if self.goes_back:
            yield "The sheet had this figure before, so it may be an older save."
        if self.earlier[-1].is_left_out:
            yield f"An earlier sending's {shown(self.place, self.earlier[-1].total)} was left out."
        if self.paid_for_ranks:
            yield f"The {self.paid_for_ranks} that were paid here for ranks are not taken again."
        if self.by_worksheets.have_moved_it:
            yield self._of_worksheets()
        if self.may_be_one_event:
            yield f"It was {was}, and has gone {'up' if self.moved > 0 else 'down'} both here and on the sheet."
            yield "That may be one event or two."
        elif self.way_of_the_other_order:
            yield f"It was {was}, and the worksheet has made it {self.here}."
            yield f"With the sheet taken first, it comes to {self.other_order}."
        elif self.overwrites:
            yield f"It was {was}, and has changed both here and on the sheet."
        elif self.was_bought_here:
            yield f"It was {was}, and has been bought here up to {self.here}. The sheet goes further."
        elif self.here != self.was and not self.ways:
            yield f"It has changed here from {was}. The sheet's {signed(self.moved)} is added to that."
        if isinstance(self.place, Rank) and self.typed.total > self.here and way is not Way.KEEP:
            yield _of_a_higher_rank(self.place.key)


def _pips(page: Returned, rank: Rank) -> list[str | None]:
    return [page.typed.get(pip_key(rank, place)) for place in range(1, rank.most + 1)]


def typed_in(page: Returned, place: Fillable) -> Figure | None:
    """What the player has put in that place, or None if they have emptied it."""
    if isinstance(place, Rank):
        pips = _pips(page, place)
        if None in pips:
            return None
        filled = sum(map(bool, pips))
        if not all(pips[:filled]):
            raise Refusal("There is a gap in the pips, so the rank that is meant cannot be told.")
        return Figure(filled)
    text = page.typed.get(place.key)
    if isinstance(place, Tick):
        return None if text is None else Figure(int(bool(text)))
    return read_figure(text) if text and text.strip() else None


def as_written(page: Returned, place: Fillable) -> str:
    if isinstance(place, Rank):
        return "".join("◆" if pip else "◇" for pip in _pips(page, place))
    return quoted(page.typed[place.key])


def is_as_printed(page: Returned, place: Fillable) -> bool:
    try:
        return typed_in(page, place) in (None, Figure(page.slip.printed[place.key] or 0))
    except Refusal:
        return False


def shown(place: Fillable, value: int) -> str:
    if isinstance(place, Tick):
        return "yes" if value else "no"
    return str(value)


def _of_a_higher_rank(key: str) -> str:
    if gift := _GIFTS.get(key):
        return f"No points are paid for it, and it brings no {gift}. If no worksheet is to bring that, add it in Edit."
    return "No points are paid for it."
