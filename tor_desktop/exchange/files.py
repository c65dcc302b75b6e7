"""Writing files for the user."""

import re
from pathlib import Path

from tor_desktop.rules.refusal import Refusal

_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_NAME_IN_BYTES = 120


def safe_file_name(name: str) -> str:
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", name).encode()[:_LONGEST_NAME_IN_BYTES].decode(errors="ignore")
    plain = " ".join(plain.split()).strip(". -") or "Unnamed"
    return f"_{plain}" if _RESERVED_ON_WINDOWS.fullmatch(plain) else plain


def unused_path(wanted: Path) -> Path:
    """The path, or one numbered like "Sample 2" if it is taken."""
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem} {number}")
    return path


def write_pdf(path: Path, data: bytes) -> None:
    """Whole or not at all, and never over a file that is not itself a PDF, such as the campaign."""
    try:
        if path.exists():
            with path.open("r+b") as old:
                if old.read(4) not in (b"", data[:4]):
                    raise Refusal(f"{path.name} is not a PDF, so it was not overwritten. Choose another name.")
        draft = unused_path(path.with_name(f"{path.name}.part"))
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
