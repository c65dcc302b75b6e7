"""One figure of a sheet that has come back: what was typed, and how that stands to the figure here."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.slips import Fillable, value_of
from tor_desktop.exchange.typed_figures import Figure, read_figure
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted, signed
from tor_desktop.sheet.composed import Box, Rank, Tick, pip_key

_GIFTS = {"valour": "reward", "wisdom": "virtue"}


class Way(Enum):
    """What can be done with a figure on which the campaign and the sheet disagree."""

    KEEP = auto()
    TAKE = auto()
    # Both changes, but with a worksheet's purchases counted once.
    ONCE = auto()
    ADD = auto()

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {Way.KEEP: "The campaign's", Way.TAKE: "The sheet's", Way.ONCE: "Paid once", Way.ADD: "Both changes"}


class Reading(NamedTuple):
    """What a field has come to, and the signed sum that said so, if any."""

    total: int
    step: str = ""
    is_left_out: bool = False
    # The act that dealt with it.
    act: int = 0


class Move(NamedTuple):
    """How one figure stands here and on the sheet."""

    place: Fillable
    earlier: list[Reading]
    typed: Reading
    # It is gained and lost in turns, so a change on the sheet usually adds to one made here.
    adds_up: bool
    # Of what the sheet strikes off, how much was paid here for ranks that are newly ticked on the sheet too.
    paid_for_ranks: int = 0
    # And how much more was paid for a worksheet's purchases.
    paid_by_worksheet: int = 0
    # Those payments aside, it has gone the same way here.
    may_be_one_event: bool = False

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
    def goes_back(self) -> bool:
        return any(each.total == self.typed.total for each in self.earlier)

    @property
    def overwrites(self) -> bool:
        """Whether to take the sheet's figure would lose a change that was made here."""
        return self.here != self.was and not self.adds_up

    @property
    def needs_a_choice(self) -> bool:
        return self.may_be_one_event or self.goes_back or self.overwrites

    @property
    def sheets_way(self) -> Way:
        """How the sheet's change is applied, if it is simply accepted."""
        if self.paid_by_worksheet:
            return Way.ONCE
        return Way.ADD if self.adds_up else Way.TAKE

    @property
    def ways(self) -> list[Way]:
        """Those that there are to choose from, if any."""
        if not (self.needs_a_choice or self.paid_by_worksheet):
            return []
        once = [Way.ONCE] if self.paid_by_worksheet else []
        both = [Way.ADD] if isinstance(self.place, Box) else []
        return [Way.KEEP, Way.TAKE, *once, *both]

    def figure(self, way: Way) -> int:
        match way:
            case Way.ONCE:
                return self.here + self.moved + self.paid_by_worksheet
            case Way.KEEP:
                return self.here
            case Way.TAKE:
                return self.typed.total
            case Way.ADD:
                return self.here + self.moved

    def remarks(self, way: Way | None) -> Iterator[str]:
        """What the reader should know of it. With no `way`, that is still to be chosen."""
        was = shown(self.place, self.was)
        if self.goes_back:
            yield "The sheet had this figure before, so it may be an older save."
        if self.earlier[-1].is_left_out:
            yield f"An earlier sending's {shown(self.place, self.earlier[-1].total)} was left out."
        if self.paid_for_ranks:
            yield f"The {self.paid_for_ranks} that were paid here for ranks are not taken again."
        if self.paid_by_worksheet:
            yield f"Of what the sheet strikes off, {self.paid_by_worksheet} may be what the worksheet has paid."
        if self.may_be_one_event:
            yield f"It was {was}, and has gone {'up' if self.moved > 0 else 'down'} both here and on the sheet."
            yield "That may be one event or two."
        elif self.overwrites:
            yield f"It was {was}, and has changed both here and on the sheet."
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


def reading_of(figure: Figure, earlier: Sequence[Reading]) -> Reading:
    """What a field has come to now. A signed sum is added to what the player last saw in the box."""
    if not figure.step:
        return Reading(figure.amount)
    last = earlier[-1]
    if figure.step == last.step:
        return last
    if last.step and figure.step.startswith((f"{last.step}+", f"{last.step}-")):
        return Reading(last.total - read_figure(last.step).amount + figure.amount, figure.step)
    if last.step or any(each.step == figure.step for each in earlier):
        step = last.step or figure.step
        raise Refusal(f"An earlier sending had {step}, so this may be new or not. The box needs the total.")
    if last.is_left_out:
        raise Refusal(f"An earlier sending's {last.total} was left out, so the box needs the total.")
    return Reading(last.total + figure.amount, figure.step)


def counted(readings: Sequence[Reading]) -> list[Reading]:
    """The readings to measure from. What was left out never reached the hero."""
    return [each for each in readings if not each.is_left_out]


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
        return f"No points are paid for it, and it brings no {gift}: add that on the hero's page, in Edit."
    return "No points are paid for it."
