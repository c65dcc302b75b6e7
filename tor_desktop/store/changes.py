"""The fields that an action changed, before and after: what undo and redo work from."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import UNSET

from tor_desktop.rules.record import Record
from tor_desktop.rules.state import Campaign
from tor_desktop.store.schema import COMPANY, DOCUMENTS


class Change(Record):
    """An empty path is the whole record. UNSET is a record or field that is not there."""

    table: str
    key: str
    path: tuple[str, ...]
    before: Any = UNSET
    after: Any = UNSET


def _differences(
    path: tuple[str, ...], before: object, after: object
) -> Iterator[tuple[tuple[str, ...], object, object]]:
    if before is after:
        return
    if isinstance(before, Record) and type(before) is type(after):
        for field in before.__struct_fields__:
            yield from _differences((*path, field), getattr(before, field), getattr(after, field))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _differences((*path, key), before.get(key, UNSET), after.get(key, UNSET))
    elif before != after:
        yield path, before, after


def records_in(state: Campaign[Any, Any], table: str) -> dict[str, Any]:
    """By their keys in the file."""
    return {COMPANY: state.company} if table == COMPANY else getattr(state, table)


def changes_between(before: Campaign[Any, Any], after: Campaign[Any, Any]) -> list[Change]:
    def plain(value: object) -> object:
        return value if value is UNSET else msgspec.to_builtins(value)

    found = []
    for table in DOCUMENTS:
        for (key, *path), was, now in _differences((), records_in(before, table), records_in(after, table)):
            found.append(Change(table=table, key=key, path=tuple(path), before=plain(was), after=plain(now)))
    return found


def patched(document: Any, path: tuple[str, ...], value: object) -> Any:
    """Changes the document in place, unless the path is the whole of it."""
    if not path:
        return value
    parent = document
    for step in path[:-1]:
        # A record that was stored before it had this field lacks it.
        parent = parent.setdefault(step, {})
    if value is UNSET:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return document


def read_changes(stored: str) -> list[Change]:
    return msgspec.json.decode(stored, type=list[Change])
