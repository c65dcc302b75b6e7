"""Telling someone who has no console that the window did not open. Qt may be what failed, so it is not used."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress

from tor_desktop import APP_NAME

_ERROR_ICON = 0x10
# The words go in as arguments, so nothing in them is read as script.
_ALERT_SCRIPT = ("on run argv", "display alert (item 1 of argv) message (item 2 of argv)", "end run")


def has_no_console() -> bool:
    """As after a double click on Windows or macOS."""
    if sys.platform == "darwin":
        # The Finder starts an app as a child of launchd.
        return os.getppid() == 1
    return sys.__stderr__ is None


def alert(message: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, APP_NAME, _ERROR_ICON)
    elif sys.platform == "darwin":
        script = [word for line in _ALERT_SCRIPT for word in ("-e", line)]
        with suppress(OSError):
            subprocess.run(["/usr/bin/osascript", *script, APP_NAME, message], check=False)
