"""Figures of the right type that would still make no sense."""

from collections.abc import Iterator

from tor_desktop.campaign.house_rules.rulebook import Rulebook, fitting
from tor_desktop.campaign.house_rules.tree import RuleNode
from tor_desktop.rules.adventurers.own_cultures import TYPED_IN
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, quoted


def _numbers_in(value: object) -> Iterator[float]:
    if isinstance(value, list):
        for each in value:
            yield from _numbers_in(each)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield value


def _require_in_range(book: Rulebook, node: RuleNode) -> None:
    guide = book.guide
    numbers = list(_numbers_in(node.value))
    if not numbers or node.is_unset:
        return
    least, most = guide.limits[fitting(node, guide.limits)]
    for number in numbers:
        if not least <= number <= most:
            bound = f"at most {most}" if number > most else f"at least {least}"
            raise Refusal(f"“{node.place}” must be {bound}, not {number}.")
    if fitting(node, guide.rising) and numbers != sorted(numbers):
        raise Refusal(f"“{node.place}” must go from lowest to highest, not {book.text(node, node.value)}.")
    for chain in (chain for chain in guide.ordered if node.place in chain):
        at = chain.index(node.place)
        for place, other in enumerate(map(book.root.at, chain)):
            if (other.value - node.value) * (place - at) < 0:
                bound = f"{'at most' if place > at else 'at least'} “{other.place}”, which is {other.value}"
                raise Refusal(f"“{node.place}” must be {bound}, not {node.value}.")


def _unusable(book: Rulebook, row: RuleNode) -> str:
    fields = book.guide.needs.get(".".join(row.path[:-1]), ())
    if not fields or any(row.value.get(field) for field in fields):
        return ""
    places = listed((f"“{row.place}.{field}”" for field in fields), "or")
    return f"{row.name} cannot be offered to a hero with nothing in {places}."


def _require_known_siblings(power: RuleNode) -> None:
    """A power names others of its row by their ids."""
    assert power.parent
    for place in ("when.during", "when.not_during", "when.using", "gives.uses_of", "gives.begins", "gives.ends"):
        node = power.at(place)
        for key in node.value if isinstance(node.value, list) else filter(None, [node.value]):
            if key not in power.parent.entries:
                known = listed(power.parent.entries, "or")
                raise Refusal(f"“{node.place}” must be the id of a power of the same row ({known}), not {quoted(key)}.")


def _touched(book: Rulebook) -> list[RuleNode]:
    return [each for change in book.changes() for each in (change, *change.within())]


def _rows_of(nodes: list[RuleNode]) -> list[RuleNode]:
    rows = (node if node.is_row else node.parent for node in nodes)
    above = (node.parent.parent for node in nodes if node.parent)
    return list({row.path: row for row in (*rows, *above) if row and row.is_row and row.value}.values())


def require_sense(book: Rulebook) -> None:
    """Of what differs in the book."""
    touched = _touched(book)
    for node in (each for each in touched if each.is_figure):
        _require_in_range(book, node)
    for row in _rows_of(touched):
        if row.parent and row.parent.key == "powers":
            _require_known_siblings(row)
        elif row.value.get("name") == "":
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
