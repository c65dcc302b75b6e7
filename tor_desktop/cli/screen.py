"""Opening the window."""

import os
import sys
from pathlib import Path

from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.file import check_ahead
from tor_desktop.user.preferences import load_preferences

# Qt's platforms on Linux, each with the variable that says where its screen is.
_SCREENS = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}


def _platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return chosen.split(";")
    return [platform for platform, name in _SCREENS.items() if sys.platform == "linux" and os.environ.get(name)]


def has_screen() -> bool:
    if platforms := _platforms():
        return platforms[0].partition(":")[0] not in ("offscreen", "minimal")
    return sys.platform != "linux"


def open_window(path: Path | None) -> None:
    """With no window the program ends. No input was at fault, so its message names no kind of refusal."""
    if not (has_screen() or _platforms()):
        sys.exit("There is no screen to open the window on. See tor-desktop --help for what works without one.")
    if first := path or next(map(Path, load_preferences().recent), None):
        check_ahead(first)
    try:
        from tor_desktop.ui.application import run
    except ImportError as error:
        sys.exit(f"Qt cannot start ({error}). The manual's page on installing lists the libraries that it needs.")
    try:
        run(path, _platforms())
    except Refusal as refusal:
        sys.exit(refusal.message)
