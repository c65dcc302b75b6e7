"""What can go wrong with a file, in the user's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import peewee

from tor_desktop.rules.refusal import FileProblem

FOREIGN = "is not a tor-desktop campaign"
DAMAGED = "is damaged, and cannot be used"
_CAUSES = {
    "SQLITE_NOTADB": FOREIGN,
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_CANTOPEN": "cannot be opened: check that it is still there, and that you may use it and its folder",
    "SQLITE_READONLY_DBMOVED": "was replaced or moved by another program; open it again",
    "SQLITE_READONLY_DIRECTORY": "is in a folder that cannot be written to",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_BUSY": "is locked by another program; try again in a moment",
    "SQLITE_FULL": "cannot be written, because the disk is full",
    "SQLITE_IOERR": "cannot be read or written, because of a disk error",
}


def file_problem(path: Path, cause: str) -> FileProblem:
    return FileProblem(f"{path.name} {cause}. Nothing was changed.", backup_helps=cause.startswith((DAMAGED, FOREIGN)))


def _sqlite_names(error: BaseException | None) -> Iterator[str]:
    """peewee wraps SQLite's error, and a failed rollback can hide it further."""
    while error:
        yield getattr(error, "sqlite_errorname", "")
        error = error.__context__


@contextmanager
def explained_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
        causes = (cause for name in _sqlite_names(error) for start, cause in _CAUSES.items() if name.startswith(start))
        raise file_problem(path, next(causes, f"{DAMAGED} ({error})")) from error
