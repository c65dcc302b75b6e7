"""One open campaign file. It deals in JSON text and plain values, never in rows."""

import json
import sqlite3
import uuid
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import peewee

from tor_desktop.rules.refusal import FileProblem
from tor_desktop.store import backups, schema
from tor_desktop.store.errors import DAMAGED, FOREIGN, explained_errors, file_problem
from tor_desktop.store.migrations import migrate

_SECONDS_TO_WAIT_FOR_A_LOCK = 5
# By the identity of the file, so that one which has changed since is checked again.
_checks_begun: dict[tuple[int, ...], Future[bool]] = {}


def _connect(path: Path) -> peewee.SqliteDatabase:
    # `mode=rw` stops SQLite from making an empty file where one is missing.
    address = f"{path.absolute().as_uri()}?mode=rw"
    return peewee.SqliteDatabase(address, uri=True, pragmas={"foreign_keys": 1}, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK)


def _connection(database: peewee.SqliteDatabase) -> sqlite3.Connection:
    connection: sqlite3.Connection = database.connection()  # type: ignore[no-untyped-call]
    return connection


def _identity(path: Path) -> tuple[int, ...]:
    try:
        found = path.stat()
    except FileNotFoundError as error:
        raise FileProblem(f"{path} cannot be opened: it is not there.", backup_helps=True) from error
    except OSError as error:
        raise FileProblem(f"{path} cannot be opened: {error.strerror}.") from error
    return found.st_dev, found.st_ino, found.st_mtime_ns, found.st_size


def _claim(path: Path) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError as error:
        raise FileProblem(f"{path.name} already exists, and is never overwritten. Choose another name.") from error
    except OSError as error:
        raise FileProblem(f"{path} cannot be created: {error.strerror}.") from error


def _row(table: str, fields: dict[str, Any]) -> dict[str, Any]:
    """A record, with the columns that repeat a part of it."""
    row = {"data": json.dumps(fields, ensure_ascii=False), "number": fields.get("number", 1)}
    return row | ({"hero": fields["hero"]} if schema.DOCUMENTS[table] is schema.Holding else {})


def create_file(path: Path, documents: Mapping[tuple[str, str], dict[str, Any]]) -> None:
    """`documents` are by table and key."""
    _claim(path)
    database = _connect(path)
    try:
        with explained_errors(path), database.bind_ctx(schema.TABLES), database.atomic("IMMEDIATE"):
            database.create_tables(schema.TABLES)
            database.pragma("application_id", schema.APPLICATION_ID)
            database.pragma("user_version", schema.FORMAT_VERSION)
            for (table, key), fields in documents.items():
                schema.DOCUMENTS[table].insert(id=key, **_row(table, fields)).execute(database)
            schema.Campaign.update(revision=uuid.uuid4().hex).execute(database)
    except FileProblem:
        database.close()
        path.unlink()
        raise
    database.close()


def _passes_check(path: Path) -> bool:
    with closing(_connect(path)) as database:
        return bool(database.pragma("quick_check") == "ok")


def check_ahead(path: Path) -> None:
    """Reads a file through on another thread, so that it need not be waited for when it is opened."""
    with suppress(FileProblem):
        identity, thread = _identity(path), ThreadPoolExecutor(1)
        _checks_begun[identity] = thread.submit(_passes_check, path)
        thread.shutdown(wait=False)


def _was_found_sound(identity: tuple[int, ...]) -> bool:
    check = _checks_begun.pop(identity, None)
    return bool(check and not check.exception() and check.result())


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open()

    def _open(self) -> None:
        """Check, back up, migrate."""
        identity, database = _identity(self.path), _connect(self.path)
        try:
            with explained_errors(self.path):
                self._check(database, known_sound=_was_found_sound(identity))
                if (version := database.pragma("user_version")) < schema.FORMAT_VERSION:
                    self._back_up(database, backups.MIGRATION, f"format {version} {identity[2]}")
                    migrate(database)
        except FileProblem:
            database.close()
            raise
        self.database, self._last_seen = database, identity

    def _back_up(self, database: peewee.SqliteDatabase, occasion: str, revision: str) -> None:
        try:
            backups.back_up(_connection(database), self.path, occasion, revision)
        except (OSError, sqlite3.Error, peewee.DatabaseError) as error:
            raise FileProblem(f"No backup of {self.path.name} could be made {occasion}: {error}.") from error

    def back_up(self, occasion: str, revision: str) -> None:
        """Call this outside any transaction. It has a connection of its own, so any thread may."""
        with closing(_connect(self.path)) as database:
            self._back_up(database, occasion, revision)

    def copy_to(self, target: Path) -> None:
        _claim(target)
        try:
            with self.transaction(writing=False), explained_errors(target):
                backups.copy_database(_connection(self.database), target)
        except FileProblem:
            target.unlink()
            raise
        except OSError as error:
            target.unlink()
            raise FileProblem(f"{target} cannot be written: {error.strerror}.") from error

    def _check(self, database: peewee.SqliteDatabase, *, known_sound: bool) -> None:
        if self.path.is_dir() or database.pragma("application_id") != schema.APPLICATION_ID:
            raise file_problem(self.path, FOREIGN)
        if database.pragma("user_version") > schema.FORMAT_VERSION:
            raise file_problem(self.path, "was written by a newer tor-desktop; update this one to open it")
        if database.pragma("user_version") < 1 or not (known_sound or database.pragma("quick_check") == "ok"):
            raise file_problem(self.path, DAMAGED)

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[None]:
        """A sync client replaces or overwrites the file, which an open connection might never notice."""
        if _identity(self.path) != self._last_seen:
            stale = self.database
            self._open()
            stale.close()
        with explained_errors(self.path), self.database.atomic("IMMEDIATE" if writing else "DEFERRED"):
            yield
        # What we wrote ourselves needs no reopening; but the file may have been swapped just after.
        with suppress(FileProblem):
            if writing and (written := _identity(self.path))[:2] == self._last_seen[:2]:
                self._last_seen = written

    def version(self) -> str:
        """Differs whenever what is stored does."""
        return str(schema.Campaign.select(schema.Campaign.revision).scalar(self.database))

    def mark_written(self) -> None:
        schema.Campaign.update(revision=uuid.uuid4().hex).execute(self.database)

    def documents(self, table: str, *, only_last: bool = False) -> list[str]:
        model = schema.DOCUMENTS[table]
        query = model.select(model.data).order_by(model.number.desc() if only_last else model.number)
        return [data for (data,) in list((query.limit(1) if only_last else query).tuples().execute(self.database))]

    def document(self, table: str, key: str) -> str | None:
        model = schema.DOCUMENTS[table]
        data: str | None = model.select(model.data).where(model.id == key).scalar(self.database)
        return data

    def put_document(self, table: str, key: str, fields: dict[str, Any]) -> None:
        model, row = schema.DOCUMENTS[table], _row(table, fields)
        if not model.update(**row).where(model.id == key).execute(self.database):
            model.insert(id=key, **row).execute(self.database)

    def delete_document(self, table: str, key: str) -> None:
        model = schema.DOCUMENTS[table]
        model.delete().where(model.id == key).execute(self.database)
