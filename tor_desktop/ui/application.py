"""Starting Qt."""

import gc
import os
import signal
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QPixmap
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from tor_desktop import APP_NAME
from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.campaign.session import SUFFIX
from tor_desktop.rules.refusal import Refusal
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.window import MainWindow
from tor_desktop.user.crash_log import report_crash
from tor_desktop.user.preferences import load_preferences

_UNSEEN = "offscreen"
# Reading it makes Qt look through its image plugins, which the first page need not wait for.
_ICON_AFTER_MS = 200
# By generation. Once the window is up, short searches for garbage are better than rare ones.
_COLLECTIONS_AT_WORK = (10_000, 3, 300)
_PAINTED_AFTER_MS = 1_000
# While a PDF is laid out, the window waits this long after each of its calls to Qt. The usual 5 ms add up to seconds.
_SECONDS_A_THREAD_MAY_KEEP_PYTHON = 0.0001


def tell_of_errors(window: MainWindow) -> None:
    """An exception in a slot would otherwise only reach a console that nobody sees."""

    def tell(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        message = error.message if isinstance(error, Refusal) else report_crash(error)
        if not window.findChild(QMessageBox):
            show_message(window, "That did not work", message)

    sys.excepthook = tell


def _can_be_dropped(dialog: QDialog) -> bool:
    return dialog.can_be_dropped() if isinstance(dialog, Dialog) else isinstance(dialog, QMessageBox)


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file().lower().endswith(SUFFIX):
            self._open(Path(event.file()))
            return True
        return False

    def _open(self, path: Path) -> None:
        """It can come while a dialog is open. One that holds any of the user's work is waited for."""
        dialogs: Iterable[QDialog] = self._window.findChildren(QDialog)
        in_the_way = [each for each in dialogs if each.isVisible() and each.isModal()]
        if busy := [each for each in in_the_way if not _can_be_dropped(each)]:
            self._wait_for(busy[-1], path)
            return
        for dialog in in_the_way:
            dialog.close()
        self._window.open_campaign(path)

    def _wait_for(self, dialog: QDialog, path: Path) -> None:
        if isinstance(dialog, Dialog):
            dialog.tell(f"{path.name} will be opened when you have finished or cancelled this.", "warning")
        # Queued, so that what the dialog was asked to do is done first.
        dialog.finished.connect(lambda: QTimer.singleShot(0, self, partial(self._open, path)))


def _start_qt(platforms: list[str]) -> QApplication:
    """Qt aborts if no platform works, so it is left one that always does, which is then refused."""
    chosen = ["-platform", ";".join([*platforms, _UNSEEN])] if platforms else []
    application = QApplication([APP_NAME, "-style", "Fusion", *chosen])
    if application.platformName() == _UNSEEN and not any(each.startswith(_UNSEEN) for each in platforms):
        raise Refusal(
            "The window cannot be shown: the screen does not answer, or a system library that Qt needs is missing. "
            "They are listed in the manual's install.md, which a bundle has beside the program."
        )
    application.setDesktopFileName(APP_NAME)
    # On macOS, Tab would otherwise pass over everything but text boxes.
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return application


def _set_icon() -> None:
    QApplication.setWindowIcon(QPixmap(str(RESOURCES.joinpath(f"icons/{APP_NAME}.png"))))


def _keep_collections_short() -> None:
    """What the start has loaded is no garbage, and is never searched again."""
    gc.freeze()
    gc.set_threshold(*_COLLECTIONS_AT_WORK)


def _save_picture_and_end(window: MainWindow, path: str) -> None:
    """So that a bundle's check can see that the window opens."""
    window.grab().save(path, "PNG")
    window.close()
    QApplication.quit()


def run(path: Path | None, platforms: list[str]) -> None:
    """`platforms` are those of Qt to try; with none, it takes the system's own."""
    application = _start_qt(platforms)
    # Every step is already stored, so Ctrl+C may simply end the program.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(_SECONDS_A_THREAD_MAY_KEEP_PYTHON)
    window = MainWindow(load_preferences())
    tell_of_errors(window)
    window.start(path)
    window.show_on_screen()
    _keep_collections_short()
    QTimer.singleShot(_ICON_AFTER_MS, _set_icon)
    if sys.platform == "darwin":
        application.installEventFilter(FileOpener(window))
    if screenshot := os.environ.get("TOR_DESKTOP_SCREENSHOT"):
        QTimer.singleShot(_PAINTED_AFTER_MS, partial(_save_picture_and_end, window, screenshot))
    application.exec()
