"""One campaign file. It deals in JSON text and plain values, never in rows."""

import sqlite3
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
import peewee
from msgspec import UNSET

from tor_desktop.rules.progress import Progress, no_progress
from tor_desktop.rules.refusal import FileProblem
from tor_desktop.store import backups, schema
from tor_desktop.store.backups import Backup, Occasion
from tor_desktop.store.changes import Change, Documents, Place, patch
from tor_desktop.store.connection import Database, Statement, connect, copy_database, lay_out, put_document, raw
from tor_desktop.store.device_names import require_no_device_name
from tor_desktop.store.errors import DAMAGED, FOREIGN, NEWER, damaged, explained_errors, file_problem
from tor_desktop.store.trail import StepMark, Trail, has_step, latest_step

_IF_TAKEN_AWAY = "If it was renamed or moved, put it back as it was. Or keep your work with File > Save a copy."
# By the identity of the file, so that one which has changed since is checked again.
_checks_begun: dict[tuple[int, ...], Future[bool]] = {}


def _identity(path: Path, advice: str = "") -> tuple[int, ...]:
    """The `advice` is for a file that is not there."""
    try:
        found = path.stat()
    except FileNotFoundError as error:
        raise FileProblem(f"{path} cannot be opened: it is not there. {advice}".strip(), backup_helps=True) from error
    except OSError as error:
        raise FileProblem(f"{path} cannot be opened: {error.strerror}.") from error
    return found.st_dev, found.st_ino, found.st_mtime_ns, found.st_size


def _claim(path: Path) -> None:
    require_no_device_name(path)
    try:
        path.touch(exist_ok=False)
    except FileExistsError as error:
        raise FileProblem(f"{path.name} already exists, and is never overwritten. Choose another name.") from error
    except OSError as error:
        raise FileProblem(f"{path} cannot be created: {error.strerror}.") from error
    if not path.is_file():
        raise FileProblem(f"{path.name} is the name of a device on this system. Choose another name.")


def create_file(path: Path, documents: Documents, fill: Callable[[Database], object] | None = None) -> None:
    """`fill` writes whatever else it starts with."""
    _claim(path)
    try:
        with explained_errors(path), closing(connect(path)) as database, database.atomic("IMMEDIATE"):
            lay_out(database)
            for place, fields in documents.items():
                put_document(database, place, fields)
            if fill:
                fill(database)
            schema.Campaign.update(revision=uuid.uuid4().hex).execute(database)
    except FileProblem:
        path.unlink()
        raise


def _write_copy(source: peewee.SqliteDatabase, target: Path) -> None:
    _claim(target)
    try:
        with explained_errors(target):
            copy_database(source, target)
    except FileProblem:
        target.unlink()
        raise
    except OSError as error:
        target.unlink()
        raise FileProblem(f"{target} cannot be written: {error.strerror}.") from error


def copy_as_it_is(path: Path, target: Path) -> None:
    """In whatever format it has, once it has been checked."""
    with explained_errors(path), closing(connect(path)) as database:
        _checked_format(path, database, known_sound=False)
        _write_copy(database, target)


def _passes_check(path: Path) -> bool:
    with closing(connect(path)) as database:
        return bool(database.pragma("quick_check") == "ok")


def check_ahead(path: Path) -> None:
    """Reads a file through on another thread, so that it need not be waited for when it is opened."""
    with suppress(FileProblem):
        identity = _identity(path)
        thread = ThreadPoolExecutor(1)
        _checks_begun[identity] = thread.submit(_passes_check, path)
        thread.shutdown(wait=False)


def _was_found_sound(identity: tuple[int, ...]) -> bool:
    check = _checks_begun.pop(identity, None)
    return bool(check and not check.exception() and check.result())


def _checked_format(path: Path, database: peewee.SqliteDatabase, *, known_sound: bool) -> int:
    if path.is_dir() or database.pragma("application_id") != schema.APPLICATION_ID:
        raise damaged(path, FOREIGN)
    version: int = database.pragma("user_version")
    if version > schema.FORMAT_VERSION:
        raise file_problem(path, NEWER)
    # SQLite reads what is missing of the last page as zeros, which its check may not notice.
    is_cut_short = path.stat().st_size % database.pragma("page_size")
    if version < 1 or is_cut_short or not (known_sound or database.pragma("quick_check") == "ok"):
        raise damaged(path)
    return version


def is_of_an_older_format(path: Path) -> bool:
    """A file that cannot tell is left for opening to explain."""
    with suppress(FileProblem), explained_errors(path), closing(connect(path)) as database:
        is_ours = database.pragma("application_id") == schema.APPLICATION_ID
        return bool(is_ours and database.pragma("user_version") < schema.FORMAT_VERSION)
    return False


@contextmanager
def _explained_backup(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, peewee.DatabaseError, msgspec.DecodeError) as error:
        raise FileProblem(f"No backup of {path.name} could be made: {error}.") from error


class CampaignFile:
    """The file is held only for the length of a transaction, so that other programs can move or replace it.

    One of an older format is upgraded in memory, and stays as it is on disk until something is written.
    From its first backup on, no step that is written here is lost if the file is replaced or taken away.
    """

    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        self.path = path
        self.database = connect(path)
        self._progress = progress
        self._is_in_memory = False
        self._last_seen: tuple[int, ...] = ()
        self._trail: Trail | None = None
        # The campaign as it was last seen, while the file cannot be reached.
        self._stand_in: Database | None = None
        # The latest that was written here.
        self._own_step: StepMark = ()
        # Whether the file has been replaced by one without that step, which a backup now has.
        self.has_rescued_steps = False
        self._open()

    def _open(self) -> None:
        identity = _identity(self.path)
        database = connect(self.path)
        with explained_errors(self.path), closing(database):
            version = _checked_format(self.path, database, known_sound=_was_found_sound(identity))
            upgraded = self._upgraded(database) if version < schema.FORMAT_VERSION else None
        self.close()
        self.database = upgraded or database
        self._is_in_memory = upgraded is not None
        self._last_seen = identity

    def _upgraded(self, database: Database) -> Database:
        from tor_desktop.store.upgrade import upgraded_in_memory

        try:
            return upgraded_in_memory(database, self._progress)
        except (LookupError, TypeError, AttributeError) as error:
            raise damaged(self.path, f"{DAMAGED} (its history does not fit its records)") from error

    def close(self) -> None:
        self.database.close()
        self._drop_stand_in()

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
            self._stand_in = None

    def store_upgrade(self) -> None:
        """If the file is of an older format, backs it up and then writes the upgrade over it, whole or not at all."""
        if not self._is_in_memory:
            return
        self.back_up(Occasion.UPGRADE)
        with explained_errors(self.path), closing(connect(self.path)) as database:
            # In this mode the lock outlasts the transaction, so nobody can write between the look and the copy.
            database.pragma("locking_mode", "exclusive")
            with database.atomic("EXCLUSIVE"):
                if _identity(self.path) != self._last_seen:
                    raise file_problem(self.path, "was changed by another program while it was being upgraded")
            raw(self.database).backup(raw(database))
        self._open()

    def back_up(self, occasion: Occasion) -> None:
        """Call this outside any transaction. It has a connection of its own, so any thread may make the first."""
        if self._trail:
            self._take_up_changes()
        self._start_trail(occasion)

    def _start_trail(self, occasion: Occasion) -> None:
        with _explained_backup(self.path), closing(connect(self.path)) as database:
            backup = backups.back_up(database, self.path, occasion)
        # What is written to an upgrade in memory would not fit a backup of the older format.
        self._trail = None if self._is_in_memory else Trail(backup)

    def _back_up_trail(self, trail: Trail, occasion: Occasion) -> Backup:
        with _explained_backup(self.path), closing(trail.rebuilt()) as database:
            return backups.back_up(database, self.path, occasion)

    def _take_up_changes(self) -> None:
        """Another program, such as a sync client, may have changed, replaced or moved the file."""
        try:
            if _identity(self.path, _IF_TAKEN_AWAY) == self._last_seen:
                return
            self._open()
        except FileProblem:
            if self._trail and not self._trail.is_empty:
                with suppress(FileProblem):
                    self._trail = Trail(self._back_up_trail(self._trail, Occasion.PLAY))
            raise
        if self._trail:
            # A backup that cannot be made stops nobody's play. The next routine one tries again, and says why.
            with suppress(FileProblem):
                self._leave_trail(self._trail)

    def _leave_trail(self, trail: Trail) -> None:
        """What the file has lost is backed up last, to be the first that is offered."""
        with explained_errors(self.path), closing(connect(self.path)) as database:
            has_lost_steps = bool(self._own_step) and not has_step(database, self._own_step)
            if not has_lost_steps and latest_step(database) < self._own_step:
                # Another program has undone it, and may go on to drop it.
                self._own_step = ()
        self._start_trail(Occasion.PLAY)
        if has_lost_steps:
            self._back_up_trail(trail, Occasion.REPLACEMENT)
            self._own_step = ()
            self.has_rescued_steps = True

    def copy_to(self, target: Path) -> None:
        """If the file cannot be reached, the copy is of the campaign as it was last seen."""
        try:
            self._take_up_changes()
        except FileProblem:
            if not self._trail:
                raise
            with explained_errors(self.path), closing(self._trail.rebuilt()) as database:
                _write_copy(database, target)
            return
        with self.transaction(writing=False):
            _write_copy(self.database, target)

    @contextmanager
    def transaction(self, *, writing: bool) -> Iterator[None]:
        """One that reads may stand within another."""
        if self.database.in_transaction():
            yield
            return
        self._take_up_changes()
        self._drop_stand_in()
        with self._writing() if writing else self._atomic("DEFERRED"):
            yield

    @contextmanager
    def looking_back(self) -> Iterator[None]:
        """A transaction that reads the past. If the file cannot be reached, that is the past as it was last seen."""
        with ExitStack() as stack:
            try:
                stack.enter_context(self.transaction(writing=False))
            except FileProblem:
                if not self._trail:
                    raise
                stack.enter_context(self._standing_in(self._trail))
            yield

    @contextmanager
    def _standing_in(self, trail: Trail) -> Iterator[None]:
        own = self.database
        with _explained_backup(self.path):
            self.database = self._stand_in = self._stand_in or trail.rebuilt()
        try:
            with explained_errors(self.path), self.database.atomic():
                yield
        finally:
            self.database = own

    @contextmanager
    def _atomic(self, lock: str) -> Iterator[None]:
        try:
            with explained_errors(self.path), self.database.atomic(lock):
                yield
        finally:
            self.database.written = None
            if not self._is_in_memory:
                self.database.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        statements: list[Statement] = []
        with self._atomic("IMMEDIATE"):
            start = self.version()
            self.database.written = statements
            yield
            end = self.version()
            step = latest_step(self.database)
        self._note_own_write()
        if statements:
            self._own_step = step
        if self._trail and self._trail.revision == start:
            self._trail.extend(statements, end)
        elif self._trail:
            # Another program wrote just before, so the trail no longer leads here.
            with suppress(FileProblem):
                self._start_trail(Occasion.PLAY)

    def _note_own_write(self) -> None:
        if self._is_in_memory:
            try:
                self.store_upgrade()
            except FileProblem:
                # What is in memory has run ahead of the file.
                self._last_seen = ()
                raise
            return
        # What we wrote ourselves needs no new check; but the file may have been swapped just after.
        with suppress(FileProblem):
            written = _identity(self.path)
            if written[:2] == self._last_seen[:2]:
                self._last_seen = written

    def version(self) -> str:
        """Differs whenever what is stored does."""
        return str(schema.Campaign.select(schema.Campaign.revision).scalar(self.database))

    def documents(self, table: str, *, only_last: bool = False, number: int | None = None) -> list[str]:
        model = schema.DOCUMENTS[table]
        query = model.select(model.data).where(True if number is None else model.number == number)
        query = query.order_by(model.number.desc()).limit(1) if only_last else query.order_by(model.number)
        return [data for (data,) in list(query.tuples().execute(self.database))]

    def document(self, place: Place) -> Any:
        """As plain values, or UNSET if it is not there."""
        table, key = place
        model = schema.DOCUMENTS[table]
        data = model.select(model.data).where(model.id == key).scalar(self.database)
        return UNSET if data is None else msgspec.json.decode(data)

    def write_changes(self, changes: list[Change], *, forwards: bool) -> None:
        documents: Documents = {}
        patch(documents, changes, forwards=forwards, fetch=self.document)
        for place, document in documents.items():
            put_document(self.database, place, document)
        schema.Campaign.update(revision=uuid.uuid4().hex).execute(self.database)
