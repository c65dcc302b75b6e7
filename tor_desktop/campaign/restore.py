"""A campaign's backups, and bringing one back."""

from pathlib import Path
from typing import NamedTuple

from tor_desktop.campaign.file_names import safe_file_name, unused_path
from tor_desktop.campaign.session import SUFFIX
from tor_desktop.store.backups import (
    Backup,
    Heading,
    Occasion,
    every_backup,
    file_name_of,
    heading_of,
    origin_of,
    short_name,
    was_made_at,
)
from tor_desktop.store.file import copy_as_it_is
from tor_desktop.user.preferences import documents_folder

_OCCASIONS: dict[str, str] = {
    Occasion.OPENING: "on opening",
    Occasion.PLAY: "after play",
    Occasion.YEARS_END: "before a Year's End",
    Occasion.UPGRADE: "before an upgrade",
    Occasion.REPLACEMENT: "before the file was replaced",
}


class BackupChoice(NamedTuple):
    backup: Backup
    heading: Heading

    @property
    def day(self) -> str:
        return f"{self.backup.time.astimezone():%Y-%m-%d}"

    @property
    def name(self) -> str:
        _, players_hero = self.heading.identity
        return f"{self.heading.name} (a player's copy)" if players_hero else self.heading.name

    @property
    def when(self) -> str:
        occasion = _OCCASIONS.get(self.backup.occasion, self.backup.occasion)
        return f"{self.backup.time.astimezone():%Y-%m-%d %H:%M}, in the year {self.heading.year}, {occasion}"

    @property
    def whence(self) -> str:
        file = file_name_of(self.backup) + SUFFIX
        origin = origin_of(self.backup)
        folder = f" in {origin.parent.name or origin.parent}" if origin else ""
        return f"{self.name}, from {file}{folder}"

    @property
    def label(self) -> str:
        return f"{self.when}: {self.whence}"

    @property
    def contents(self) -> str:
        return f"It is {self.heading.year}. {self.heading.last_step}".strip()


def _is_another_files(choice: BackupChoice, campaign: Path) -> bool:
    """Whether the file that it was made from is still in its place, and so was not moved to become the campaign."""
    origin = origin_of(choice.backup)
    if origin is None or was_made_at(choice.backup, campaign):
        return False
    try:
        if not origin.is_file() or (campaign.exists() and origin.samefile(campaign)):
            return False
    except OSError:
        return False
    there = heading_of(origin)
    return there is None or there.identity == choice.heading.identity


def _likeliest_first(choices: list[BackupChoice], campaign: Path) -> list[BackupChoice]:
    """Those made at this place, then those of a file of this name, whose folder may have been moved.

    Those of another file come last. If one of another name still lies beside the campaign, it was not renamed either.
    """
    neighbours = {short_name(path) for path in campaign.parent.glob(f"*{SUFFIX}")} - {short_name(campaign)}
    one_of_each_series = {choice.backup.path.parent: choice for choice in choices}
    foreign = {series for series, choice in one_of_each_series.items() if _is_another_files(choice, campaign)}

    def doubts(choice: BackupChoice) -> tuple[bool, ...]:
        name = file_name_of(choice.backup)
        return (
            not was_made_at(choice.backup, campaign),
            choice.backup.path.parent in foreign,
            name != short_name(campaign),
            name in neighbours,
        )

    return sorted(choices, key=doubts)


def backup_choices(campaign: Path | None) -> list[BackupChoice]:
    """Those of the campaign at this place, then at any other, and then those of any other that was at this place.

    If it cannot say which campaign it is, all are offered. Each group has the newest first.
    """
    choices = [BackupChoice(backup, heading) for backup in every_backup() if (heading := heading_of(backup.path))]
    if campaign is None:
        return choices
    choices = _likeliest_first(choices, campaign)
    made_here = [choice for choice in choices if was_made_at(choice.backup, campaign)]
    readable = heading_of(campaign)
    likely = readable or next((choice.heading for choice in made_here), None)
    own = [choice for choice in choices if likely and choice.heading.identity == likely.identity]
    others = [] if readable else choices
    return list(dict.fromkeys(own + made_here + others))


def may_be_restored(campaign: Path) -> bool:
    """Of one that cannot be opened. A misspelt name, or a file of another kind, has no backups to offer."""
    choices = backup_choices(campaign)
    may_have_been_moved = campaign.is_file() and campaign.suffix.lower() == SUFFIX
    return any(may_have_been_moved or was_made_at(choice.backup, campaign) for choice in choices)


def restore(campaign: Path | None, choice: BackupChoice) -> Path:
    """As a new file, beside the campaign if its folder is still there. Nothing is overwritten."""
    folder = campaign.parent if campaign and campaign.parent.is_dir() else documents_folder()
    stem = campaign.stem if campaign and was_made_at(choice.backup, campaign) else safe_file_name(choice.name)
    target = unused_path(folder / f"{stem} (restored from {choice.day}){SUFFIX}")
    copy_as_it_is(choice.backup.path, target)
    return target
