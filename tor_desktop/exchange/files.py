"""Reading and writing the user's files."""

import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tor_desktop.campaign.restore import unused_path
from tor_desktop.rules.refusal import Refusal

_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_LONGEST_NAME_IN_BYTES = 120
_CAMPAIGN_START = b"SQLite format 3"
PDF_START = b"%PDF"


def safe_file_name(name: str) -> str:
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', " ", name).encode()[:_LONGEST_NAME_IN_BYTES].decode(errors="ignore")
    plain = " ".join(plain.split()).strip(". -") or "Unnamed"
    return f"_{plain}" if _RESERVED_ON_WINDOWS.fullmatch(plain) else plain


def read_file(path: Path, largest: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > largest:
        raise Refusal(f"{path.name} is larger than such a file may be ({largest // 1_000_000} MB).")
    return data


@contextmanager
def refusals_within(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(place) from None


def as_text(data: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise Refusal("It is not UTF-8 text; save it again with that encoding.") from error


def _require_replaceable(path: Path, data: bytes) -> None:
    """Opening it for writing also finds out whether it is read-only or locked."""
    if not path.stat().st_mode & stat.S_IWUSR:
        raise Refusal(f"{path.name} is read-only, so it was not overwritten.")
    with path.open("r+b") as old:
        start = old.read(len(_CAMPAIGN_START))
    if start == _CAMPAIGN_START or (start and start.startswith(PDF_START) != data.startswith(PDF_START)):
        raise Refusal(f"{path.name} is a file of another kind, so it was not overwritten. Choose another name.")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise Refusal(f"{path} is a file, and a folder is needed.") from error
    except OSError as error:
        raise Refusal(f"{path} cannot be created: {error.strerror}.") from error


def write_file(path: Path, data: bytes) -> None:
    """Whole or not at all, and never over a campaign."""
    try:
        if path.exists():
            _require_replaceable(path, data)
        draft = unused_path(path.with_name(f"{path.name}.part"))
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        hint = " If it is open in another program, close it there." if isinstance(error, PermissionError) else ""
        raise Refusal(f"{path} cannot be written: {error.strerror}.{hint}") from error
