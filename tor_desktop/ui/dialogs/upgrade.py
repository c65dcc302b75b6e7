"""Upgrading a campaign of an older format, with a bar that shows how far it has got."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QProgressBar, QWidget

from tor_desktop.campaign.session import Session
from tor_desktop.rules.progress import Progress
from tor_desktop.rules.refusal import Refusal
from tor_desktop.ui.background import Job
from tor_desktop.ui.dialogs.base import Dialog

_STEPS_OF_PROGRESS = 1_000


def _upgrade(path: Path, progress: Progress) -> str:
    """Returns what to tell the user. A file that cannot be written is still opened, to be read."""
    try:
        with Session(path, progress=progress) as session:
            session.store_upgrade()
    except Refusal as refusal:
        return f"It has not been upgraded. {refusal.message}"
    return f"Upgraded {path.name}. A backup of it as it was has been kept."


class UpgradeDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, go_on: Callable[[str], object]) -> None:
        note = "It was saved by an earlier tor-desktop, which cannot open it afterwards. A backup is made first."
        super().__init__(parent, f"Upgrading {path.name}", "OK", note)
        self._go_on = go_on
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Upgrade")
        self._bar.setRange(0, _STEPS_OF_PROGRESS)
        self.column.insertWidget(self.column.count() - 2, self._bar)
        self.ok.hide()
        self._job = Job(self, partial(_upgrade, path), self._finish, self._advance)

    def first_place(self) -> QWidget:
        return self

    def _advance(self, share: float) -> None:
        self._bar.setValue(round(share * _STEPS_OF_PROGRESS))

    def _finish(self, news: str) -> None:
        self.accept()
        self._go_on(news)

    def confirm(self) -> None:
        """There is nothing to decide."""

    def reject(self) -> None:
        self._job.cancel()
        super().reject()
