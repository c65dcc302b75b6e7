"""One figure of a sheet that has come back: what was typed, and how that stands to the figure here."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.slips import value_of
from tor_desktop.exchange.typed_figures import Figure, read_figure
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted, signed
from tor_desktop.sheet.composed import Box, Rank, Tick, pip_key

_GIFTS = {"valour": "reward", "wisdom": "virtue"}
Place = Box | Tick | Rank


class Way(StrEnum):
    """What can be done with a figure that has moved alike here and on the sheet."""

    ADD = "Add the difference"
    TAKE = "Take the sheet's figure"
    KEEP = "Counted already"


class Reading(NamedTuple):
    """What a field has come to, and the signed sum that said so, if any."""

    total: int
    step: str = ""
    is_left_out: bool = False
    # The act that dealt with it.
    act: int = 0


class Move(NamedTuple):
    """How one figure stands here and on the sheet."""

    place: Place
    earlier: list[Reading]
    typed: Reading
    adds_up: bool
    # Here, for ranks that are newly ticked on the sheet too.
    paid: int

    @property
    def here(self) -> int:
        return value_of(self.place) or 0

    @property
    def was(self) -> int:
        return counted(self.earlier)[-1].total

    @property
    def moved(self) -> int:
        return self.typed.total - self.was + self.paid

    @property
    def goes_back(self) -> bool:
        return any(each.total == self.typed.total for each in self.earlier)

    def figure(self, way: Way) -> int:
        if way is Way.KEEP:
            return self.here
        return self.here + self.moved if self.adds_up and way is Way.ADD else self.typed.total

    def remarks(self, way: Way | None) -> Iterator[str]:
        """With no `way`, it is still to be chosen."""
        if self.goes_back:
            yield "The sheet had this figure before, so it may be an older save."
        if self.earlier[-1].is_left_out:
            yield f"An earlier sending's {shown(self.place, self.earlier[-1].total)} was left out."
        if way is None:
            yield f"It was {self.was}, and has gone {'up' if self.moved > 0 else 'down'} both here and on the sheet."
            yield "That may be one event or two."
        elif way is Way.TAKE:
            yield "The sheet's figure is taken."
        elif self.here != self.was:
            added = f"The sheet's {signed(self.moved)} is added to that."
            outcome = added if self.adds_up else "The sheet's figure overwrites that."
            yield f"It has changed here from {shown(self.place, self.was)}. {outcome}"
        if self.paid and way is Way.ADD:
            yield f"The {self.paid} that were paid here for ranks are not taken again."
        if isinstance(self.place, Rank) and self.typed.total > self.here:
            yield _of_a_higher_rank(self.place.key)


def _pips(page: Returned, rank: Rank) -> list[str | None]:
    return [page.typed.get(pip_key(rank, place)) for place in range(1, rank.most + 1)]


def typed_in(page: Returned, place: Place) -> Figure | None:
    """None where nothing is said."""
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


def as_written(page: Returned, place: Place) -> str:
    if isinstance(place, Rank):
        return "".join("◆" if pip else "◇" for pip in _pips(page, place))
    return quoted(page.typed[place.key])


def reading_of(figure: Figure, earlier: Sequence[Reading]) -> Reading:
    """A signed sum is added to what the player last saw in the box."""
    if not figure.step:
        return Reading(figure.amount)
    last = earlier[-1]
    if figure.step == last.step:
        return last
    if last.step and figure.step.startswith((f"{last.step}+", f"{last.step}-")):
        return Reading(last.total - read_figure(last.step).amount + figure.amount, figure.step)
    if step := last.step or next((each.step for each in earlier if each.step == figure.step), ""):
        raise Refusal(f"An earlier sending had {step}, so this may be new or not. The box needs the total.")
    if last.is_left_out:
        raise Refusal(f"An earlier sending's {last.total} was left out, so the box needs the total.")
    return Reading(last.total + figure.amount, figure.step)


def counted(readings: Sequence[Reading]) -> list[Reading]:
    """What was left out never reached the hero, so nothing is measured from it."""
    return [each for each in readings if not each.is_left_out]


def is_as_printed(page: Returned, place: Place) -> bool:
    try:
        return typed_in(page, place) in (None, Figure(page.slip.printed[place.key] or 0))
    except Refusal:
        return False


def shown(place: Place, value: int) -> str:
    return ("no", "yes")[bool(value)] if isinstance(place, Tick) else str(value)


def _of_a_higher_rank(key: str) -> str:
    if gift := _GIFTS.get(key):
        return f"No points are paid for it, and it brings no {gift}: add that on the hero's page, in Edit."
    return "No points are paid for it."
