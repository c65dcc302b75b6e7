"""Starting Qt."""

import os
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QMessageBox

from tor_desktop import APP_NAME
from tor_desktop.campaign.crash_log import report_crash
from tor_desktop.campaign.preferences import load_preferences
from tor_desktop.rules.refusal import Refusal
from tor_desktop.ui.dialogs.base import show_message
from tor_desktop.ui.window import MainWindow


def tell_of_errors(window: MainWindow) -> None:
    """An exception in a slot would otherwise only reach a console that nobody sees."""

    def tell(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        message = error.message if isinstance(error, Refusal) else report_crash(error)
        if not window.findChild(QMessageBox):
            show_message(window, "That did not work", message)

    sys.excepthook = tell


def run(path: Path | None) -> None:
    application = QApplication([APP_NAME])
    if application.platformName() == "offscreen" and "QT_QPA_PLATFORM" not in os.environ:
        raise Refusal(
            "Qt found no screen that it can use. Run packaging/run.py, which names any library that is missing."
        )
    # Every step is already stored, so Ctrl+C may simply end the program.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(load_preferences())
    tell_of_errors(window)
    window.start(path)
    window.show()
    application.exec()
