"""The fields that an action changed, before and after: what undo and redo work from."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from tor_desktop.rules.record import Record
from tor_desktop.rules.state import TABLES, Campaign, records_in

FieldPath = tuple[str, ...]
# A record's table and key.
Place = tuple[str, str]
# Records as plain values. One that is UNSET is not there.
Documents = dict[Place, Any]
# Text no longer than this, such as a name, is stored whole. Two longer texts are lined up by a passage of this length.
_PASSAGE = 128


class Change(Record, omit_defaults=True):
    """An empty path is the whole record. UNSET is a record or field that is not there."""

    table: str
    key: str
    path: FieldPath
    before: Any = UNSET
    after: Any = UNSET
    # If it is given, `before` and `after` are only the part of a long text or list that starts there.
    at: int | None = None

    @property
    def place(self) -> Place:
        return self.table, self.key


def plain(value: object) -> Any:
    """A copy made of lists, tables and plain values only, as it would come from the file."""
    return value if value is UNSET else msgspec.json.decode(msgspec.json.encode(value))


def _differences(path: FieldPath, before: object, after: object) -> Iterator[tuple[FieldPath, object, object]]:
    if before is after or before == after:
        return
    if isinstance(before, Record) and type(before) is type(after):
        for field in before.__struct_fields__:
            yield from _differences((*path, field), getattr(before, field), getattr(after, field))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _differences((*path, key), before.get(key, UNSET), after.get(key, UNSET))
    else:
        yield path, before, after


def changes_to(place: Place, before: object, after: object) -> list[Change]:
    """Between two versions of one record, whether typed or plain."""
    table, key = place
    return [
        Change(table=table, key=key, path=path, before=plain(was), after=plain(now))
        for path, was, now in _differences((), before, after)
    ]


def changes_between(before: Campaign[Any, Any], after: Campaign[Any, Any]) -> list[Change]:
    found = []
    for table in TABLES:
        old = records_in(before, table)
        new = records_in(after, table)
        for key in () if old is new else old | new:
            found += changes_to((table, key), old.get(key, UNSET), new.get(key, UNSET))
    return found


def _shared_start(one: Sequence[Any], other: Sequence[Any]) -> int:
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


def _edits(before: Sequence[Any], after: Sequence[Any], offset: int) -> Iterator[tuple[int, Any, Any]]:
    """Where the two differ, and what each has there. The last comes first, so that none moves another's place."""
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    old = before[start : len(before) - end]
    new = after[start : len(after) - end]
    offset += start
    if isinstance(old, str) and isinstance(new, str) and len(old) >= 2 * _PASSAGE:
        middle = len(old) // 2
        found = new.find(old[middle : middle + _PASSAGE])
        if found >= 0:
            yield from _edits(old[middle:], new[found:], offset + middle)
            yield from _edits(old[:middle], new[:found], offset)
            return
    if old != new:
        yield offset, old, new


def _is_long(value: object) -> bool:
    return len(value) > 1 if isinstance(value, list) else isinstance(value, str) and len(value) > _PASSAGE


def _trimmed(change: Change) -> list[Change]:
    if not (_is_long(change.before) and _is_long(change.after)):
        return [change]
    edits = _edits(change.before, change.after, 0)
    return [replace(change, at=at, before=old, after=new) for at, old, new in edits]


def stored_changes(changes: Iterable[Change]) -> str:
    """Of a long text or list only the parts that differ are kept, so that the file grows by what was added."""
    return msgspec.json.encode([part for change in changes for part in _trimmed(change)]).decode()


def read_changes(stored: str) -> list[Change]:
    return msgspec.json.decode(stored, type=list[Change])


def value_at(document: Any, path: FieldPath) -> Any:
    for field in path:
        document = document.get(field, UNSET) if isinstance(document, dict) else UNSET
    return document


def patched(document: Any, path: FieldPath, value: object) -> Any:
    """Changes the document in place, unless the path is the whole of it."""
    if not path:
        return value
    parent = document
    for field in path[:-1]:
        # A record that was stored before it had this field lacks it.
        parent = parent.setdefault(field, {})
    if value is UNSET:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return document


def patch(documents: Documents, changes: list[Change], *, forwards: bool, fetch: Callable[[Place], Any]) -> None:
    """Plays the changes, or plays them back. A document that is not yet among them is fetched."""
    for change in changes if forwards else reversed(changes):
        if change.place not in documents:
            documents[change.place] = fetch(change.place)
        document = documents[change.place]
        leaving = change.before if forwards else change.after
        # A copy, so that later patches cannot reach into the change itself.
        value = plain(change.after if forwards else change.before)
        if change.at is not None:
            whole = value_at(document, change.path)
            value = whole[: change.at] + value + whole[change.at + len(leaving) :]
        documents[change.place] = patched(document, change.path, value)
