"""Bringing back a backup."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tor_desktop.campaign.restore import backup_choices, restore
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.text import Label, Wording


class RestoreDialog(Dialog):
    """With no `campaign`, it offers the backups of all."""

    def __init__(self, parent: QWidget, campaign: Path | None, on_restored: Callable[[Path], object]) -> None:
        title = f"Backups of {campaign.name}" if campaign else "Backups on this computer"
        super().__init__(parent, title, "Restore", "It is restored as a new file; nothing is overwritten.", 780)
        self._campaign = campaign
        self._on_restored = on_restored
        self._choices = {str(choice.backup.path): choice for choice in backup_choices(campaign)}
        options = tuple((key, choice.label) for key, choice in self._choices.items())
        self._contents = Label()
        field = Field("backup", "Backup", "choice", next(iter(self._choices), ""), options)
        self.add_group("", [field]).addRow(self._contents)
        self.editors["backup"].edited.connect(self._describe)
        if options:
            self._describe()
        self.ok.setEnabled(bool(options))
        self.tell("" if options else "This computer has no backup of it.", "muted")

    def can_be_dropped(self) -> bool:
        return True

    def _describe(self) -> None:
        self._contents.say(Wording(self._choices[self.answers()["backup"]].contents, "muted"))
        self.grow()

    def confirm(self) -> None:
        chosen = self._choices[self.answers()["backup"]]
        self.attempt(lambda: self._on_restored(restore(self._campaign, chosen)))
