"""Bringing back a backup."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QVBoxLayout, QWidget

from tor_desktop.campaign.restore import backup_choices, restore
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.text import Label, Wording

_LIST_HEIGHT = 220


class RestoreDialog(Dialog):
    """With no `campaign`, it offers the backups of all."""

    def __init__(self, parent: QWidget, campaign: Path | None, on_restored: Callable[[Path], object]) -> None:
        title = f"Backups of {campaign.name}" if campaign else "Backups on this computer"
        super().__init__(parent, title, "Restore", "It is restored as a new file; nothing is overwritten.", 780)
        self._campaign = campaign
        self._on_restored = on_restored
        self._choices = backup_choices(campaign)
        self._contents = Label()
        self._list = QListWidget()
        self._list.setAccessibleName("Backup")
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.setSpacing(px(2))
        self._list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedHeight(px(_LIST_HEIGHT))
        self._list.addItems([f"{choice.when}\n{choice.whence}" for choice in self._choices])
        self._list.currentRowChanged.connect(self._describe)
        column = QVBoxLayout()
        column.addWidget(self._list)
        column.addWidget(self._contents)
        self.add_part(column)
        self._list.setCurrentRow(0)
        self._list.setVisible(bool(self._choices))
        self.ok.setEnabled(bool(self._choices))
        self.tell("" if self._choices else "This computer has no backup of it.", "muted")

    def can_be_dropped(self) -> bool:
        return True

    def first_place(self) -> QWidget:
        return self._list if self._choices else self.cancel

    def _describe(self, place: int) -> None:
        self._contents.say(Wording(self._choices[place].contents, "muted"))
        self.grow()

    def confirm(self) -> None:
        chosen = self._choices[self._list.currentRow()]
        self.attempt(lambda: self._on_restored(restore(self._campaign, chosen)))
