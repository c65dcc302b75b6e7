"""Reaching an SQLite file, laying it out and copying it."""

import json
import os
import sqlite3
import uuid
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

import peewee
from msgspec import UNSET

from tor_desktop.store import schema
from tor_desktop.store.changes import Place

SECONDS_TO_WAIT_FOR_A_LOCK = 5
# Without `fullfsync`, macOS may keep a commit in the drive's cache.
PRAGMAS = {"foreign_keys": 1, "fullfsync": 1}
# Older builds of SQLite take no more in one query.
MOST_VALUES = 900
_WRITING = ("INSERT", "UPDATE", "DELETE")

# SQL, and its values.
Statement = tuple[str, Sequence[Any]]


class Database(peewee.SqliteDatabase):
    """While `written` is a list, each statement that writes is added to it."""

    written: list[Statement] | None = None

    def execute_sql(self, sql: str, params: Sequence[Any] | None = None) -> Any:
        cursor = super().execute_sql(sql, params)  # type: ignore[no-untyped-call]
        if self.written is not None and sql.startswith(_WRITING):
            self.written.append((sql, params or ()))
        return cursor


def connect(path: Path) -> Database:
    # All of the path is quoted, or SQLite would take a Windows server's name for the authority of a URI.
    # `mode=rw` stops it from making an empty file where one is missing.
    address = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=rw"
    return Database(address, uri=True, pragmas=PRAGMAS, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)


def in_memory() -> Database:
    return Database(":memory:", pragmas=PRAGMAS)


def raw(database: peewee.SqliteDatabase) -> sqlite3.Connection:
    connection: sqlite3.Connection = database.connection()  # type: ignore[no-untyped-call]
    return connection


def lay_out(database: peewee.SqliteDatabase) -> None:
    """Gives an empty database the tables of the present format."""
    with database.bind_ctx(schema.MODELS):
        database.create_tables(schema.MODELS)
    raw(database).execute(schema.FILL_FIGURES)
    database.pragma("application_id", schema.APPLICATION_ID)
    database.pragma("user_version", schema.FORMAT_VERSION)


def draft_beside(target: Path) -> Path:
    """A name that no other file has, under which the target is written until it is whole."""
    return target.with_name(f".{uuid.uuid4().hex}.part")


def copy_database(source: peewee.SqliteDatabase, target: Path) -> None:
    """The copy appears under its name only when it is whole."""
    draft = draft_beside(target)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            raw(source).backup(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def put_document(database: peewee.SqliteDatabase, place: Place, document: Any) -> None:
    """One that is UNSET is deleted."""
    table, key = place
    model = schema.DOCUMENTS[table]
    if document is UNSET:
        model.delete().where(model.id == key).execute(database)
        return
    # An update would take new pages for a long record before it freed the old ones.
    data = json.dumps(document, ensure_ascii=False)
    model.replace(id=key, number=document.get("number", 1), data=data).execute(database)  # type: ignore[no-untyped-call]
