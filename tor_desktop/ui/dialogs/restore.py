"""Bringing back a backup."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tor_desktop.campaign.restore import backup_choices, last_step_in, restore
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.text import Label, Wording


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, campaign: Path, on_restored: Callable[[Path], object]) -> None:
        super().__init__(
            parent, f"Backups of {campaign.name}", "Restore", "It is restored as a new file; nothing is overwritten."
        )
        self._campaign, self._on_restored = campaign, on_restored
        self._choices = {str(choice.path): choice for choice in backup_choices(campaign)}
        options = tuple((key, choice.label) for key, choice in self._choices.items())
        self._contents = Label()
        field = Field("backup", "Backup", "choice", next(iter(self._choices), ""), options)
        self.add_group("", [field]).addRow(self._contents)
        self.editors["backup"].edited.connect(self._describe)
        if options:
            self._describe()
        self.ok.setEnabled(bool(options))
        self.tell("" if options else "This computer has no backup of it.", "muted")

    def _describe(self) -> None:
        try:
            self._contents.say(Wording(last_step_in(self._choices[self.answers()["backup"]]), "muted"))
        except Refusal as refusal:
            self._contents.say(Wording(refusal.message, "warning"))
        self.grow()

    def confirm(self) -> None:
        chosen = self._choices[self.answers()["backup"]]
        self.attempt(lambda: self._on_restored(restore(self._campaign, chosen)))
