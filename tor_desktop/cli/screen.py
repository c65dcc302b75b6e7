"""Opening the window."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from tor_desktop.cli.outcome import NoWindow
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.file import check_ahead
from tor_desktop.user.preferences import load_preferences

# Qt's platforms on Linux, each with the variable that says where its screen is.
_SCREENS = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
_ADVICE = (
    "The manual's page on installing lists the libraries that it needs."
    if sys.platform == "linux"
    else "Install tor-desktop again; your campaigns are not touched by that."
)
# It is given the campaign to open, and the platforms of Qt to try.
RunWindow = Callable[[Path | None, list[str]], None]


def _platforms() -> list[str]:
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return chosen.split(";")
    return [platform for platform, name in _SCREENS.items() if sys.platform == "linux" and os.environ.get(name)]


def has_screen() -> bool:
    if platforms := _platforms():
        return platforms[0].partition(":")[0] not in ("offscreen", "minimal")
    return sys.platform != "linux"


def load_qt() -> RunWindow:
    try:
        from tor_desktop.ui.application import run
    except ImportError as error:
        raise NoWindow(f"Qt cannot start ({error}). {_ADVICE}") from error
    return run


def open_window(path: Path | None) -> None:
    if not (has_screen() or _platforms()):
        raise NoWindow("There is no screen to open the window on. See tor-desktop --help for what works without one.")
    if first := path or next(map(Path, load_preferences().recent), None):
        check_ahead(first)
    run = load_qt()
    try:
        run(path, _platforms())
    except Refusal as refusal:
        raise NoWindow(refusal.message) from refusal
