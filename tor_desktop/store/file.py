"""One open campaign file. It deals in JSON text and plain values, never in rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import peewee

from tor_desktop.rules.refusal import FileProblem
from tor_desktop.store import schema
from tor_desktop.store.errors import DAMAGED, FOREIGN, explained_errors, file_problem

_SECONDS_TO_WAIT_FOR_A_LOCK = 5


def _connect(path: Path) -> peewee.SqliteDatabase:
    # `mode=rw` stops SQLite from making an empty file where one is missing.
    address = f"{path.absolute().as_uri()}?mode=rw"
    return peewee.SqliteDatabase(address, uri=True, pragmas={"foreign_keys": 1}, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK)


def create_file(path: Path, company: str) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError as error:
        raise FileProblem(f"{path.name} already exists, and a new campaign never overwrites a file.") from error
    except OSError as error:
        raise FileProblem(f"{path} cannot be created: {error.strerror}.") from error
    database = _connect(path)
    try:
        with explained_errors(path), database.bind_ctx(schema.TABLES), database.atomic("IMMEDIATE"):
            database.create_tables(schema.TABLES)
            database.pragma("application_id", schema.APPLICATION_ID)
            database.pragma("user_version", schema.FORMAT_VERSION)
            schema.Campaign.insert(id=schema.COMPANY, number=1, data=company).execute(database)
    except FileProblem:
        database.close()
        path.unlink()
        raise
    database.close()


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open()

    def _identity(self) -> tuple[int, int]:
        try:
            found = self.path.stat()
        except OSError as error:
            raise FileProblem(f"{self.path} cannot be opened: {error.strerror}.") from error
        return found.st_dev, found.st_ino

    def _open(self) -> None:
        identity, database = self._identity(), _connect(self.path)
        try:
            with explained_errors(self.path):
                self._check(database)
        except FileProblem:
            database.close()
            raise
        self.database, self._opened_as = database, identity

    def _check(self, database: peewee.SqliteDatabase) -> None:
        if self.path.is_dir() or database.pragma("application_id") != schema.APPLICATION_ID:
            raise file_problem(self.path, FOREIGN)
        if database.pragma("user_version") > schema.FORMAT_VERSION:
            raise file_problem(self.path, "was written by a newer tor-desktop; update this one to open it")
        if database.pragma("quick_check") != "ok":
            raise file_problem(self.path, DAMAGED)

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[None]:
        """A sync client replaces the file by renaming, which an open connection would never notice."""
        if self._identity() != self._opened_as:
            replaced = self.database
            self._open()
            replaced.close()
        with explained_errors(self.path), self.database.atomic("IMMEDIATE" if writing else "DEFERRED"):
            yield

    def version(self) -> tuple[object, ...]:
        """Differs whenever what is stored does."""
        return self._opened_as, schema.Campaign.select(schema.Campaign.revision).scalar(self.database)

    def mark_written(self) -> None:
        schema.Campaign.update(revision=schema.Campaign.revision + 1).execute(self.database)

    def documents(self, table: str, *, only_last: bool = False) -> list[str]:
        model = schema.DOCUMENTS[table]
        query = model.select(model.data).order_by(model.number.desc() if only_last else model.number)
        return [data for (data,) in list((query.limit(1) if only_last else query).tuples().execute(self.database))]

    def document(self, table: str, key: str) -> str | None:
        model = schema.DOCUMENTS[table]
        data: str | None = model.select(model.data).where(model.id == key).scalar(self.database)
        return data

    def put_document(self, table: str, key: str, data: str, fields: dict[str, Any]) -> None:
        """`fields` is the same record, for the columns that repeat a part of it."""
        model = schema.DOCUMENTS[table]
        row = {"data": data, "number": fields.get("number", 1)} | (
            {"hero": fields["hero"]} if model is schema.Holding else {}
        )
        if not model.update(**row).where(model.id == key).execute(self.database):
            model.insert(id=key, **row).execute(self.database)

    def delete_document(self, table: str, key: str) -> None:
        model = schema.DOCUMENTS[table]
        model.delete().where(model.id == key).execute(self.database)
