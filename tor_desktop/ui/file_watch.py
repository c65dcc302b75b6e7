"""Looking after an open campaign's file: what other programs do to it, and its backups."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tor_desktop.campaign.session import Session
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.backups import Occasion
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.status import StatusBar

_LOOK_FOR_OTHERS_CHANGES_MS = 1_000
_BACK_UP_EVERY_MS = 5 * 60_000
_REPLACED = (
    "Another program has replaced {file} with one that lacks your latest steps, and that one is now shown. "
    "Your steps are safe in a backup: choose File > Restore a backup."
)


class FileWatch(QObject):
    changed_elsewhere = Signal()
    reached_again = Signal()
    copy_wanted = Signal()

    def __init__(self, owner: QWidget, session: Session, status: StatusBar) -> None:
        super().__init__(owner)
        self._owner = owner
        self._session = session
        self._status = status
        # Why the file cannot be reached, while it cannot.
        self._problem = ""
        self._looking = QTimer(self)
        self._looking.timeout.connect(self.look)
        self._looking.start(_LOOK_FOR_OTHERS_CHANGES_MS)
        self.backup_timer = QTimer(self)
        self.backup_timer.timeout.connect(partial(session.back_up, Occasion.PLAY))
        self.backup_timer.start(_BACK_UP_EVERY_MS)

    def stop(self) -> None:
        self._looking.stop()
        self.backup_timer.stop()

    def look(self) -> None:
        session = self._session
        try:
            has_changed = session.refresh()
        except Refusal as refusal:
            self.tell_of_loss(refusal.message)
            return
        if self._problem:
            self._problem = ""
            self._status.tell("The campaign's file can be reached again.")
            self.reached_again.emit()
        self._status.set_state("Saved; no backup" if session.backup_problem else "Saved")
        if has_changed:
            self._status.tell("The campaign was changed by another program; this is how it stands now.")
            self.changed_elsewhere.emit()
        if session.take_news_of_rescue():
            show_message(self._owner, "The campaign's file was replaced", _REPLACED.format(file=session.path.name))

    def tell_of_loss(self, problem: str) -> None:
        """Only once, or it would drown all other news, and a screen reader would never stop."""
        self._status.set_state("Cannot reach the file")
        if problem != self._problem:
            self._problem = problem
            self._status.tell(problem, "Save a copy…", self.copy_wanted.emit, bad=True)
