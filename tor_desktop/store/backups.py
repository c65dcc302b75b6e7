"""Automatic backups, kept outside the campaign's folder and thinned with age."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec
import peewee
import platformdirs

from tor_desktop import APP_NAME
from tor_desktop.rules.state import COMPANY
from tor_desktop.store.connection import connect, copy_database, raw
from tor_desktop.store.migrations import upgraded_document

_STAMP = "%Y-%m-%d %H%M%S.%fZ"
_LONGEST_NAME = 40
_END_KEPT = 14
# They end the name of a series. Format 1 had only one.
_DIGESTS = re.compile(r"( [0-9a-f]{12}){1,2}$")
# In each series: the path of the campaign that it was made from.
_PLACE_FILE = "place.txt"
_NEWEST_KEPT = 5
# Beyond those, the newest of each of so many days, weeks and months is kept.
_PERIODS_KEPT = {"%Y-%j": 7, "%G-%V": 8, "%Y-%m": 36}


class Occasion(StrEnum):
    OPENING = "opening"
    PLAY = "play"
    YEARS_END = "years-end"
    UPGRADE = "upgrade"
    REPLACEMENT = "replacement"


_ROUTINE = (Occasion.OPENING, Occasion.PLAY)


class Backup(NamedTuple):
    time: datetime
    # Format 1 wrote a phrase here.
    occasion: str
    revision: str
    path: Path


class Heading(NamedTuple):
    """What a file of any format says of itself."""

    # The same for a campaign wherever it is moved, and another for each player's copy of it.
    identity: tuple[str, str]
    name: str
    year: int
    last_step: str
    revision: str


def _heading_in(database: peewee.SqliteDatabase) -> Heading:
    connection = raw(database)
    data, revision = connection.execute("SELECT data, revision FROM campaign").fetchone() or ("", "")
    company = upgraded_document(database.pragma("user_version"), "", COMPANY, msgspec.json.decode(data))
    last = connection.execute("SELECT summary FROM step WHERE NOT undone ORDER BY id DESC LIMIT 1").fetchone()
    hero = company["copy"]["hero"] if company.get("copy") else ""
    return Heading((company["id"], hero), company["name"], company["year"], last[0] if last else "", revision)


def heading_of(path: Path) -> Heading | None:
    """None if the file is missing, or too damaged to tell."""
    try:
        with closing(connect(path)) as database:
            return _heading_in(database)
    except (peewee.DatabaseError, sqlite3.Error, ValueError, LookupError, TypeError, AttributeError):
        return None


def _root() -> Path:
    return platformdirs.user_data_path(APP_NAME, appauthor=False) / "backups"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def short_name(campaign: Path) -> str:
    """Without its ending. A long one keeps its last letters, which tell it from its copies."""
    name = campaign.stem
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - _END_KEPT - 1]}…{name[-_END_KEPT:]}"


def _place_of(campaign: Path) -> str:
    return _digest(bytes(campaign.resolve()))


def _series(campaign: Path, heading: Heading) -> Path:
    """One campaign at one place. Backups are thinned within a series, so that no file's push out another's."""
    return _root() / f"{short_name(campaign)} {_place_of(campaign)} {_digest(msgspec.json.encode(heading.identity))}"


def _newest_first(paths: Iterable[Path]) -> list[Backup]:
    found = []
    for path in paths:
        stamp, occasion, revision = path.stem.split("_", 2)
        with suppress(ValueError):
            found.append(Backup(datetime.fromisoformat(stamp), occasion, revision, path))
    return sorted(found, reverse=True)


def every_backup() -> list[Backup]:
    """Of every campaign on this computer, the newest first."""
    return _newest_first(_root().glob("*/*_*_*.tor"))


def file_name_of(backup: Backup) -> str:
    """The short name of the campaign that it was made from."""
    return _DIGESTS.sub("", backup.path.parent.name)


def was_made_at(backup: Backup, campaign: Path) -> bool:
    return _place_of(campaign) in backup.path.parent.name.split()[-2:]


def origin_of(backup: Backup) -> Path | None:
    """Where its campaign was. Earlier versions did not write that down."""
    try:
        written = os.fsdecode((backup.path.parent / _PLACE_FILE).read_bytes())
    except (OSError, ValueError):
        return None
    return Path(written) if written else None


def _note_origin(folder: Path, campaign: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not (folder / _PLACE_FILE).exists():
        (folder / _PLACE_FILE).write_bytes(bytes(campaign.resolve()))


def outdated(backups: list[Backup]) -> list[Backup]:
    """Those from before a Year's End, an upgrade or the file's replacement are kept for good."""
    routine = [backup for backup in backups if backup.occasion in _ROUTINE]
    kept = set(routine[:_NEWEST_KEPT])
    for period, count in _PERIODS_KEPT.items():
        newest_of_each = {backup.time.strftime(period): backup for backup in reversed(routine)}
        kept |= set(list(newest_of_each.values())[-count:])
    return [backup for backup in routine if backup not in kept]


def _format_of(path: Path) -> int | None:
    with suppress(peewee.DatabaseError), closing(connect(path)) as database:
        return int(database.pragma("user_version"))
    return None


def _covering(series: list[Backup], occasion: Occasion, revision: str, file_format: int) -> Backup | None:
    """An upgrade changes the format, and leaves the revision as it is."""
    candidates = series[:1] if occasion in _ROUTINE else [each for each in series if each.occasion == occasion]
    alike = (each for each in candidates if each.revision == revision and _format_of(each.path) == file_format)
    return next(alike, None)


def back_up(database: peewee.SqliteDatabase, campaign: Path, occasion: Occasion) -> Backup:
    """Nothing is copied twice for the same reason, so the backup may be an earlier one."""
    # Within one transaction, so that the copy is of the revision that it is named for.
    with database.atomic():
        heading = _heading_in(database)
        folder = _series(campaign, heading)
        _note_origin(folder, campaign)
        series = _newest_first(folder.glob("*_*_*.tor"))
        if earlier := _covering(series, occasion, heading.revision, database.pragma("user_version")):
            return earlier
        now = datetime.now(UTC)
        path = folder / f"{now.strftime(_STAMP)}_{occasion}_{heading.revision}.tor"
        copy_database(database, path)
    for backup in outdated(_newest_first(folder.glob("*_*_*.tor"))):
        backup.path.unlink(missing_ok=True)
    return Backup(now, occasion, heading.revision, path)
