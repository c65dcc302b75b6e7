"""Opening the window."""

import os
import sys
from pathlib import Path

from tor_desktop.rules.refusal import Refusal


def has_screen() -> bool:
    if platform := os.environ.get("QT_QPA_PLATFORM"):
        return platform not in ("offscreen", "minimal")
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


def open_window(path: Path | None) -> None:
    if not (has_screen() or os.environ.get("QT_QPA_PLATFORM")):
        raise Refusal("There is no screen to open the window on. See tor-desktop --help for what works without one.")
    try:
        from tor_desktop.ui.application import run
    except ImportError as error:
        raise Refusal(
            f"Qt cannot start ({error}). Run packaging/run.py, which names the libraries to install."
        ) from error
    run(path)
