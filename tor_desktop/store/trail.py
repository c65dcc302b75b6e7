"""The way from a campaign's latest backup to its present, for when its file is taken away while it is open."""

from contextlib import closing

import peewee

from tor_desktop.store.backups import Backup
from tor_desktop.store.connection import Database, Statement, connect, in_memory, raw

_STEP = "SELECT id, time, summary FROM step"
# Enough of a step to know it by. An earlier one sorts first, and none at all is empty.
StepMark = tuple[int | str, ...]


class Trail:
    """It keeps what was written since, which costs far less than a backup after every step."""

    def __init__(self, backup: Backup) -> None:
        self._backup = backup
        # The one that it leads to.
        self.revision = backup.revision
        self._statements: list[Statement] = []

    @property
    def is_empty(self) -> bool:
        return not self._statements

    def extend(self, statements: list[Statement], revision: str) -> None:
        self._statements += statements
        self.revision = revision

    def rebuilt(self) -> Database:
        """The campaign as the trail leaves it, in memory."""
        database = in_memory()
        with closing(connect(self._backup.path)) as start:
            raw(start).backup(raw(database))
        with database.atomic():
            for sql, values in self._statements:
                raw(database).execute(sql, values)
        return database


def latest_step(database: peewee.SqliteDatabase) -> StepMark:
    """Of those that stand."""
    return raw(database).execute(f"{_STEP} WHERE NOT undone ORDER BY id DESC LIMIT 1").fetchone() or ()


def has_step(database: peewee.SqliteDatabase, step: StepMark) -> bool:
    """Even if it has been undone."""
    return bool(raw(database).execute(f"{_STEP} WHERE id = ?", step[:1]).fetchone() == step)
