"""What a field of a sheet had come to at one sending. It is kept in the ticket of the act that dealt with it."""

from collections.abc import Sequence
from typing import NamedTuple

from tor_desktop.exchange.typed_figures import Figure, read_figure, terms_in
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.history import StoredAct

# In a ticket, before each part of a reading.
_PART = "="
# In place of the first, if the Loremaster left the figure out.
_LEFT_OUT = "!"


class Reading(NamedTuple):
    total: int
    # The sum that said so, if any.
    written: str = ""
    is_left_out: bool = False
    # The act that dealt with it.
    act: int = 0
    # How much of what worksheets had paid was found to be in it.
    settled: int = 0
    # What it struck off behind a gain, and no purchase has accounted for.
    hidden: int = 0
    # How much of what worksheets had brought was found to be in it.
    earned: int = 0

    @property
    def step(self) -> str:
        return Figure(self.total, self.written).step

    def ticket(self, sending: str, key: str) -> str:
        mark = _LEFT_OUT if self.is_left_out else _PART
        parts = (self.total, self.written, self.settled or "", self.hidden or "", self.earned or "")
        return f"{sending} {mark}{_PART.join(map(str, parts))} {key}"


def readings_in(act: StoredAct) -> dict[str, Reading]:
    """Of an act that a sheet brought: its reading by the field's key, unless it dealt with words."""
    *_, figure, key = str(act.ticket).split(" ", 3)
    if not figure.startswith((_PART, _LEFT_OUT)):
        return {}
    total, written, *amounts = figure[1:].split(_PART)
    is_left_out = figure.startswith(_LEFT_OUT)
    return {key: Reading(int(total), written, is_left_out, act.id, *(int(each or 0) for each in amounts))}


def counted(readings: Sequence[Reading]) -> list[Reading]:
    """The readings to measure from. What was left out never reached the hero."""
    return [each for each in readings if not each.is_left_out]


def _goes_on_from(written: str, before: str) -> bool:
    return bool(before) and written.startswith((f"{before}+", f"{before}-"))


def reading_of(figure: Figure, earlier: Sequence[Reading]) -> Reading:
    """What a field has come to now. A signed sum is added to what the player last saw in the box."""
    if not figure.step:
        return Reading(figure.amount, figure.written)
    last = earlier[-1]
    if figure.step == last.step:
        return Reading(last.total, last.step)
    if _goes_on_from(figure.step, last.step):
        return Reading(last.total - read_figure(last.step).amount + figure.amount, figure.step)
    if last.step or any(each.step == figure.step for each in earlier):
        step = last.step or figure.step
        raise Refusal(f"An earlier sending had {step}, so this may be new or not. The box needs the total.")
    if last.is_left_out:
        raise Refusal(f"An earlier sending's {last.total} was left out, so the box needs the total.")
    return Reading(last.total + figure.amount, figure.step)


def struck_off(before: Reading, now: Reading) -> int:
    """How much was spent between the two. A sum such as 58+5-10 shows more of that than its total does."""
    fall = max(0, before.total - now.total)
    terms = terms_in(now.written)
    if now.written == before.written or _goes_on_from(now.written, before.written):
        terms = terms[len(terms_in(before.written)) :]
    elif not (now.step or terms[:1] == [before.total]):
        return fall
    return max(fall, -sum(term for term in terms if term < 0))
