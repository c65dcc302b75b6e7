"""Upgrading a whole campaign.

The history is walked back from its end. The records on both sides of each act are migrated and the differences taken
again, so undo leads through the same states as before.
"""

import sqlite3
from collections.abc import Iterator
from typing import Any

import msgspec
import peewee
from msgspec import UNSET

from tor_desktop.rules.progress import Progress
from tor_desktop.rules.state import COMPANY
from tor_desktop.store import schema
from tor_desktop.store.changes import Change, Documents, Place, changes_to, patch, plain, read_changes, stored_changes
from tor_desktop.store.connection import Database, in_memory, lay_out, put_document, raw
from tor_desktop.store.migrations import Plain, migrations_from, upgraded_document
from tor_desktop.store.rows import brief, stored_order

_ACTS_BETWEEN_REPORTS = 200


def _rows(connection: sqlite3.Connection, query: str, *values: object) -> Iterator[Plain]:
    cursor = connection.execute(query, values)
    names = [name for name, *_ in cursor.description]
    return (dict(zip(names, row, strict=True)) for row in cursor)


def _insert(connection: sqlite3.Connection, table: str, row: Plain) -> None:
    columns = ", ".join(f'"{name}"' for name in row)
    connection.execute(f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(row))})", tuple(row.values()))


def _never_stored(place: Place) -> Any:
    return UNSET


class _Upgrade:
    def __init__(self, old: peewee.SqliteDatabase, new: peewee.SqliteDatabase) -> None:
        self._old = raw(old)
        self._new = new
        self._version: int = old.pragma("user_version")
        # The records in the old format, at the point that the walk has reached.
        self._documents: Documents = {}
        newer = {table for migration in migrations_from(self._version) for table in migration.new_tables}
        for table, model in schema.DOCUMENTS.items():
            name = model._meta.table_name
            for row in () if table in newer else _rows(self._old, f"SELECT id, data FROM {name}"):
                self._documents[table, row["id"]] = msgspec.json.decode(row["data"])
        self._rules: str = self._documents[COMPANY, COMPANY]["rules"]

    def _migrated(self, place: Place) -> Any:
        document = self._documents.get(place, UNSET)
        if document is UNSET:
            return UNSET
        return upgraded_document(self._version, self._rules, place[0], plain(document))

    def copy_the_present(self) -> None:
        for place in self._documents:
            put_document(self._new, place, self._migrated(place))
        (revision,) = self._old.execute("SELECT revision FROM campaign").fetchone()
        schema.Campaign.update(revision=revision).execute(self._new)
        for row in _rows(self._old, "SELECT * FROM step"):
            _insert(raw(self._new), "step", row | {"summary": brief(row["summary"])})

    def copy_the_history(self, progress: Progress) -> None:
        undone = "SELECT changes FROM act JOIN step ON act.step = step.id WHERE undone ORDER BY act.id"
        for row in _rows(self._old, undone):
            patch(self._documents, read_changes(row["changes"]), forwards=True, fetch=_never_stored)
        (total,) = self._old.execute("SELECT COUNT(*) FROM act").fetchone()
        for done, row in enumerate(_rows(self._old, "SELECT * FROM act ORDER BY id DESC")):
            if done % _ACTS_BETWEEN_REPORTS == 0:
                progress(done / total)
            self._copy_act(row)
        progress(1)

    def _walk_back(self, changes: list[Change]) -> list[Change]:
        """Returns the same changes as the new format has them."""
        after = {place: self._migrated(place) for place in dict.fromkeys(change.place for change in changes)}
        patch(self._documents, changes, forwards=False, fetch=_never_stored)
        return [change for place in after for change in changes_to(place, self._migrated(place), after[place])]

    def _copy_act(self, row: Plain) -> None:
        order = msgspec.json.decode(row["order"])
        changes = msgspec.json.decode(row["changes"])
        entries = list(_rows(self._old, "SELECT * FROM entry WHERE act = ?", row["id"]))
        for migration in migrations_from(self._version):
            entries = migration.entries(entries, order, changes)
            row = migration.act(row, order)
            order = migration.order(self._rules, order)
        row["order"] = stored_order(order)
        row["changes"] = stored_changes(self._walk_back(read_changes(row["changes"])))
        _insert(raw(self._new), "act", row)
        for entry in entries:
            _insert(raw(self._new), "entry", entry)


def upgraded_in_memory(old: peewee.SqliteDatabase, progress: Progress) -> Database:
    """The campaign in the present format. The old file is only read."""
    new = in_memory()
    try:
        with old.atomic(), new.atomic():
            lay_out(new)
            upgrade = _Upgrade(old, new)
            upgrade.copy_the_present()
            upgrade.copy_the_history(progress)
        # Rows that are written last to first leave their pages half empty.
        raw(new).execute("VACUUM")
    except BaseException:
        new.close()
        raise
    return new
