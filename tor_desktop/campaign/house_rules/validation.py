"""Figures of the right type that would still make no sense."""

from collections.abc import Iterator

from tor_desktop.campaign.house_rules.rulebook import Rulebook, fitting
from tor_desktop.campaign.house_rules.tree import Spot
from tor_desktop.rules.adventurers.own_cultures import TYPED_IN
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed


def _numbers_in(value: object) -> Iterator[float]:
    if isinstance(value, list):
        for each in value:
            yield from _numbers_in(each)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield value


def _require_in_range(book: Rulebook, spot: Spot) -> None:
    guide = book.guide
    numbers = list(_numbers_in(spot.value))
    if not numbers or spot.is_unset:
        return
    least, most = guide.limits[fitting(spot, guide.limits)]
    for number in numbers:
        if not least <= number <= most:
            bound = f"at most {most}" if number > most else f"at least {least}"
            raise Refusal(f"“{spot.place}” must be {bound}, not {number}.")
    if fitting(spot, guide.rising) and numbers != sorted(numbers):
        raise Refusal(f"“{spot.place}” must go from lowest to highest, not {book.text(spot, spot.value)}.")
    for chain in (chain for chain in guide.ordered if spot.place in chain):
        at = chain.index(spot.place)
        for place, other in enumerate(map(book.root.at, chain)):
            if (other.value - spot.value) * (place - at) < 0:
                bound = f"{'at most' if place > at else 'at least'} “{other.place}”, which is {other.value}"
                raise Refusal(f"“{spot.place}” must be {bound}, not {spot.value}.")


def _unusable(book: Rulebook, row: Spot) -> str:
    fields = book.guide.needs.get(".".join(row.path[:-1]), ())
    if not fields or any(row.value.get(field) for field in fields):
        return ""
    places = listed((f"“{row.place}.{field}”" for field in fields), "or")
    return f"{row.name} cannot be offered to a hero with nothing in {places}."


def _touched(book: Rulebook) -> list[Spot]:
    return [each for change in book.changes() for each in (change, *change.within())]


def _rows_of(spots: list[Spot]) -> list[Spot]:
    rows = (spot if spot.is_row else spot.parent for spot in spots)
    above = (spot.parent.parent for spot in spots if spot.parent)
    return list({row.path: row for row in (*rows, *above) if row and row.is_row and row.value}.values())


def require_sense(book: Rulebook) -> None:
    """Of what differs in the book."""
    touched = _touched(book)
    for spot in (each for each in touched if each.is_figure):
        _require_in_range(book, spot)
    for row in _rows_of(touched):
        if row.value.get("name") == "":
            raise Refusal(f"{row.title} needs a name.")
        # A culture that was typed in for a hero's sheet need not serve to make new ones.
        if (cause := _unusable(book, row)) and not row.key.startswith(TYPED_IN):
            raise Refusal(cause)


def warnings(book: Rulebook) -> Iterator[str]:
    """Rows that are allowed, but that no hero would be offered."""
    for row in _rows_of(_touched(book)):
        if cause := _unusable(book, row):
            yield cause
        elif row.parent and (flag := book.guide.for_anyone.get(row.parent.place)) and not row.value[flag]:
            cultures = book.root.child("cultures").value.values()
            if not any(row.key in culture[row.parent.key] for culture in cultures):
                yield f"No hero is offered {row.name} until a culture lists it, or “{row.child(flag).name}” is yes."
