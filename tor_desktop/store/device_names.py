"""The names that Windows keeps for its devices, in every folder and with any ending."""

import re
import sys
from pathlib import Path

from tor_desktop.rules.refusal import FileProblem

HAS_DEVICE_NAMES = sys.platform == "win32"
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?")


def is_device_name(name: str) -> bool:
    return bool(_DEVICE.fullmatch(name))


def require_no_device_name(path: Path) -> None:
    """Of a file or folder that is to be made. Windows would give an error that does not name the cause."""
    if HAS_DEVICE_NAMES and is_device_name(path.name):
        raise FileProblem(f"{path.name} is a name that Windows keeps for a device. Choose another name.")
