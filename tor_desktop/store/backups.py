"""Automatic backups, kept outside the campaign's folder and thinned with age."""

import hashlib
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import platformdirs

from tor_desktop import APP_NAME

OPENING, MIGRATION, YEARS_END = "on opening", "before an upgrade", "before a Year's End"
_STAMP = "%Y-%m-%d %H%M%S.%fZ"
_NEWEST_KEPT = 5
# Beyond those, the newest of each of so many days, weeks and months is kept.
_PERIODS_KEPT = {"%Y-%j": 7, "%G-%V": 8, "%Y-%m": 36}


class Backup(NamedTuple):
    time: datetime
    occasion: str
    revision: str
    path: Path


def _folder(campaign: Path) -> Path:
    """By the campaign's place, since a damaged file cannot say who it is."""
    place = hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:12]
    return platformdirs.user_data_path(APP_NAME, appauthor=False) / "backups" / f"{campaign.stem[:40]} {place}"


def backups_of(campaign: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in _folder(campaign).glob("*_*_*.tor"):
        stamp, occasion, revision = path.stem.split("_", 2)
        with suppress(ValueError):
            found.append(Backup(datetime.fromisoformat(stamp), occasion, revision, path))
    return sorted(found, reverse=True)


def outdated(backups: list[Backup]) -> list[Backup]:
    """Those from before a Year's End or an upgrade are kept for good."""
    routine = [backup for backup in backups if backup.occasion == OPENING]
    kept = set(routine[:_NEWEST_KEPT])
    for period, count in _PERIODS_KEPT.items():
        newest_of_each = {backup.time.strftime(period): backup for backup in reversed(routine)}
        kept |= set(list(newest_of_each.values())[-count:])
    return [backup for backup in routine if backup not in kept]


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """The copy appears under its name only when it is whole."""
    draft = target.with_name(f"{target.name}.part")
    try:
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def back_up(source: sqlite3.Connection, campaign: Path, occasion: str, revision: str) -> None:
    """Nothing is copied twice for the same reason."""
    folder, existing = _folder(campaign), backups_of(campaign)
    if any(backup.revision == revision and occasion in (OPENING, backup.occasion) for backup in existing):
        return
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    copy_database(source, folder / f"{datetime.now(UTC).strftime(_STAMP)}_{occasion}_{revision}.tor")
    for backup in outdated(backups_of(campaign)):
        backup.path.unlink(missing_ok=True)
