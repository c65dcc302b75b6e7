"""What can go wrong with a file, in the user's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import peewee

from tor_desktop.rules.refusal import FileProblem

FOREIGN = "is not a tor-desktop campaign"
DAMAGED = "is damaged, and cannot be used"
NEWER = "was written by a newer tor-desktop; update this one to open it"
# By the start of SQLite's name for the error. A plain SQLITE_ERROR is a table or column that is not there.
_DAMAGE = {"SQLITE_NOTADB": FOREIGN, "SQLITE_CORRUPT": DAMAGED, "SQLITE_ERROR": DAMAGED}
_OTHER_CAUSES = {
    "SQLITE_CANTOPEN": "cannot be opened: check that it is still there, and that you may use it and its folder",
    "SQLITE_READONLY_DBMOVED": "was replaced or moved by another program; open it again",
    "SQLITE_READONLY_DIRECTORY": "is in a folder that cannot be written to",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_BUSY": "is locked by another program; try again in a moment",
    "SQLITE_FULL": "cannot be written, because the disk is full",
    "SQLITE_IOERR": "cannot be read or written, because of a disk error",
}


def file_problem(path: Path, cause: str, *, backup_helps: bool = False) -> FileProblem:
    return FileProblem(f"{path.name} {cause}. Nothing was changed.", backup_helps=backup_helps)


def damaged(path: Path, cause: str = DAMAGED) -> FileProblem:
    return file_problem(path, cause, backup_helps=True)


def _sqlite_names(error: BaseException | None) -> Iterator[str]:
    """peewee wraps SQLite's error, and a failed rollback can hide it further."""
    while error:
        yield getattr(error, "sqlite_errorname", "")
        error = error.__context__


def _explained(path: Path, error: Exception) -> FileProblem:
    # The first error is the cause: a rollback that fails after it gives a plain SQLITE_ERROR.
    name = next(filter(None, reversed(list(_sqlite_names(error)))), "")
    for start, cause in (_DAMAGE | _OTHER_CAUSES).items():
        if name.startswith(start):
            return file_problem(path, cause, backup_helps=start in _DAMAGE)
    return file_problem(path, f"cannot be used ({error})")


@contextmanager
def explained_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
        raise _explained(path, error) from error
    except msgspec.DecodeError as error:
        if "unknown field" in str(error):
            raise file_problem(path, NEWER) from error
        raise damaged(path, f"{DAMAGED} ({error})") from error
