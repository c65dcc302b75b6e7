"""A campaign's backups, and bringing one back."""

from pathlib import Path
from typing import NamedTuple

from tor_desktop.campaign.preferences import documents_folder
from tor_desktop.campaign.session import SUFFIX, Session
from tor_desktop.store.backups import backups_of


class BackupChoice(NamedTuple):
    label: str
    day: str
    path: Path


def backup_choices(campaign: Path) -> list[BackupChoice]:
    """The newest first."""
    local = ((backup.time.astimezone(), backup) for backup in backups_of(campaign))
    return [
        BackupChoice(f"{time:%Y-%m-%d %H:%M}, {backup.occasion}", f"{time:%Y-%m-%d}", backup.path)
        for time, backup in local
    ]


def last_step_in(backup: BackupChoice) -> str:
    with Session(backup.path) as session:
        return f"It is {session.game.company.year}. {session.to_undo.summary if session.to_undo else ''}"


def restore(campaign: Path, backup: BackupChoice) -> Path:
    """As a new file, beside the campaign if its folder is still there. Nothing is overwritten."""
    folder = campaign.parent if campaign.parent.is_dir() else documents_folder()
    target = unused_path(folder / f"{campaign.stem} (restored from {backup.day}){SUFFIX}")
    with Session(backup.path) as session:
        session.save_copy(target)
    return target


def unused_path(wanted: Path) -> Path:
    """The path, or one numbered like "Sample 2" if it is taken."""
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem} {number}")
    return path
