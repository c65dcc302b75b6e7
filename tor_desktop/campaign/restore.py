"""A campaign's backups, and bringing one back."""

from pathlib import Path
from typing import NamedTuple

from tor_desktop.campaign.file_names import safe_file_name, unused_path
from tor_desktop.campaign.session import SUFFIX
from tor_desktop.store.backups import Backup, Heading, Occasion, every_backup, file_name_of, heading_of, was_made_at
from tor_desktop.store.file import copy_as_it_is
from tor_desktop.user.preferences import documents_folder

_OCCASIONS: dict[str, str] = {
    Occasion.OPENING: "on opening",
    Occasion.PLAY: "after play",
    Occasion.YEARS_END: "before a Year's End",
    Occasion.UPGRADE: "before an upgrade",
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
    def label(self) -> str:
        occasion = _OCCASIONS.get(self.backup.occasion, self.backup.occasion)
        file = file_name_of(self.backup) + SUFFIX
        return f"{self.backup.time.astimezone():%Y-%m-%d %H:%M}, {occasion}: {self.name}, from {file}"

    @property
    def contents(self) -> str:
        return f"It is {self.heading.year}. {self.heading.last_step}".strip()


def _is_of_a_neighbour(choice: BackupChoice, campaign: Path) -> bool:
    """If the file that it was made from still lies beside the campaign, it was not moved to become the campaign."""
    neighbour = campaign.with_name(file_name_of(choice.backup) + SUFFIX)
    return was_made_at(choice.backup, neighbour) and neighbour.exists()


def backup_choices(campaign: Path | None) -> list[BackupChoice]:
    """Those of the campaign at this place, then at any other, and then those of any other that was at this place.

    If it cannot say which campaign it is, all are offered. Each group has the newest first.
    """
    choices = [BackupChoice(backup, heading) for backup in every_backup() if (heading := heading_of(backup.path))]
    if campaign is None:
        return choices
    made_here = [choice for choice in choices if was_made_at(choice.backup, campaign)]
    readable = heading_of(campaign)
    likely = readable or next((choice.heading for choice in made_here), None)
    own = [choice for choice in choices if likely and choice.heading.identity == likely.identity]
    own.sort(key=lambda choice: not was_made_at(choice.backup, campaign))
    others = [] if readable else sorted(choices, key=lambda choice: _is_of_a_neighbour(choice, campaign))
    return list(dict.fromkeys(own + made_here + others))


def restore(campaign: Path | None, choice: BackupChoice) -> Path:
    """As a new file, beside the campaign if its folder is still there. Nothing is overwritten."""
    folder = campaign.parent if campaign and campaign.parent.is_dir() else documents_folder()
    stem = campaign.stem if campaign and was_made_at(choice.backup, campaign) else safe_file_name(choice.name)
    target = unused_path(folder / f"{stem} (restored from {choice.day}){SUFFIX}")
    copy_as_it_is(choice.backup.path, target)
    return target
