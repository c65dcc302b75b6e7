"""Ids in a hero file, as a person may have retyped them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from tor_desktop.rules.names import fold
from tor_desktop.rules.record import Record
from tor_desktop.rules.tables import BaseTables

# The fields, of a hero or of anything of theirs, that refer to rule data.
_ID_FIELDS = {
    "id",
    "type",
    "rewards",
    "skill",
    "ability",
    "favoured",
    "culture",
    "calling",
    "standard_of_living",
    "background",
    "blessing",
}


def _row_ids(part: object) -> Iterator[str]:
    if isinstance(part, Record):
        for inner in asdict(part).values():
            yield from _row_ids(inner)
    elif isinstance(part, dict):
        for key, inner in part.items():
            yield str(key)
            yield from _row_ids(inner)


def with_known_spelling(tables: BaseTables, hero: Any) -> Any:
    """Ids as a person may have retyped them. One that the rule data lacks is kept as it is."""
    exact = set(_row_ids(tables))
    known = {fold(key): key for key in sorted(exact)}

    def respelt(value: Any, *, is_id: bool = False) -> Any:
        if isinstance(value, Record):
            return replace(
                value, **{name: respelt(each, is_id=name in _ID_FIELDS) for name, each in asdict(value).items()}
            )
        if isinstance(value, tuple):
            return tuple(respelt(each, is_id=is_id) for each in value)
        if isinstance(value, dict):
            return {respelt(key, is_id=True): each for key, each in value.items()}
        return known.get(fold(value), value) if is_id and isinstance(value, str) and value not in exact else value

    return replace(respelt(hero), id=hero.id)
