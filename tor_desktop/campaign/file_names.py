"""Names for the files that the program writes."""

import re
from pathlib import Path

from tor_desktop.store.device_names import is_device_name

_LONGEST_NAME_IN_BYTES = 120


def safe_file_name(name: str) -> str:
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", name).encode()[:_LONGEST_NAME_IN_BYTES].decode(errors="ignore")
    plain = " ".join(plain.split()).strip(". -") or "Unnamed"
    return f"_{plain}" if is_device_name(plain) else plain


def unused_path(wanted: Path) -> Path:
    """The path, or one numbered like "Sample 2" if it is taken."""
    path = wanted
    number = 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem} {number}")
    return path
