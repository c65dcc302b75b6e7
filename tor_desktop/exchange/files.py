"""Reading and writing the user's files."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tor_desktop.exchange.file_kinds import BYTES_TO_TELL_BY, FileKind, kind_of, require_fitting_name
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.connection import draft_beside
from tor_desktop.store.device_names import require_no_device_name


def megabytes(size: int) -> str:
    return f"{size // 1_000_000} MB"


def read_file(path: Path, largest: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > largest:
        raise Refusal(f"{path.name} is larger than such a file may be ({megabytes(largest)}).")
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


def start_of(path: Path) -> bytes:
    """Enough to tell its kind by."""
    try:
        with path.open("rb") as file:
            return file.read(BYTES_TO_TELL_BY)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def _require_replaceable(path: Path, kind: FileKind) -> None:
    """Opening it for writing also finds out whether it is read-only or locked."""
    if not path.stat().st_mode & stat.S_IWUSR:
        raise Refusal(f"{path.name} is read-only, so it was not overwritten.")
    with path.open("r+b") as old:
        start = old.read(BYTES_TO_TELL_BY)
    if start and kind_of(start) is not kind:
        raise Refusal(f"{path.name} is a file of another kind, so it was not overwritten. Choose another name.")


def make_folder(path: Path) -> None:
    require_no_device_name(path)
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise Refusal(f"{path} is a file, and a folder is needed.") from error
    except OSError as error:
        raise Refusal(f"{path} cannot be created: {error.strerror}.") from error


def write_whole(path: Path, data: bytes) -> None:
    """The file appears under its name only when it is whole."""
    draft = draft_beside(path)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, data: bytes, kind: FileKind) -> None:
    """It replaces only a file of the same kind."""
    require_no_device_name(path)
    require_fitting_name(path, kind)
    try:
        if path.exists():
            _require_replaceable(path, kind)
        write_whole(path, data)
    except OSError as error:
        hint = " If it is open in another program, close it there." if isinstance(error, PermissionError) else ""
        raise Refusal(f"{path} cannot be written: {error.strerror}.{hint}") from error
