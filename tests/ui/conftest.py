import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from tests.driver import Driver, settle
from tor_desktop.ui.theme import apply_theme
from tor_desktop.ui.window import MainWindow
from tor_desktop.user.preferences import load_preferences


@pytest.fixture
def start(qtbot):
    """Starts the program, as often as a test likes."""
    windows = []

    def start(path=None, dice=None):
        windows.append(MainWindow(load_preferences(), dice))
        windows[-1].start(path)
        return Driver(windows[-1])

    yield start
    for window in windows:
        # Typing that could not be stored holds the first close back.
        assert window.close() or window.close()
        window.deleteLater()
    settle()
    apply_theme("system")


@pytest.fixture
def app(start, sample):
    return start(sample)


@pytest.fixture
def pick_file(monkeypatch):
    """Answers the system's file dialogs, and keeps other programs from being launched."""
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)

    def pick(path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        return path

    return pick
