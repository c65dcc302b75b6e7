"""Telling what a file is by its content, and whether a name suits a kind of file."""

import codecs
import re
from enum import Enum
from pathlib import Path

from tor_desktop.rules.refusal import Refusal


class FileKind(Enum):
    """Each has what it is called in a sentence, and the endings of its name."""

    CAMPAIGN = "a campaign", (".tor",)
    PDF = "a PDF", (".pdf",)
    HERO = "a hero file", (".json", ".txt")
    ORDERS = "an orders file", (".toml", ".txt")
    RULES = "a file of house rules", (".toml", ".txt")
    CSV = "a spreadsheet in CSV", (".csv", ".txt")
    MARKDOWN = "text in Markdown", (".md", ".markdown", ".txt")
    BBCODE = "text in BBCode", (".txt", ".bbcode")
    TEXT = "plain text", (".txt",)
    PICTURE = "a picture in PNG", (".png",)

    def __init__(self, title: str, endings: tuple[str, ...]) -> None:
        self.title = title
        self.endings = endings


# Endings that promise some other content. One that nobody knows promises nothing.
_OTHER_ENDINGS = (
    *(".doc", ".docx", ".odt", ".rtf", ".pages", ".epub", ".htm", ".html", ".xml", ".yaml", ".yml", ".ini"),
    *(".xls", ".xlsx", ".ods", ".numbers", ".ppt", ".pptx", ".odp"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".svg", ".psd"),
    *(".mp3", ".mp4", ".wav", ".mov", ".zip", ".gz", ".tar", ".7z", ".rar", ".exe", ".py"),
)
_STARTS = {
    b"SQLite format 3": FileKind.CAMPAIGN,
    b"%PDF": FileKind.PDF,
    b"\x89PNG": FileKind.PICTURE,
}
# The last line of a hero in plain text.
SIGNATURE = "(from tor-desktop)"
_LINE = rb"(?im)^[ \t]*+"
# What only that kind of text has, in the order in which they are tried.
_SIGNS = {
    FileKind.TEXT: rb"\n" + re.escape(SIGNATURE.encode()) + rb"\s*+\Z",
    FileKind.HERO: rb'(?is)\A\s*+\{.{0,200}?"format"\s*+:\s*+"tor-desktop hero"',
    FileKind.ORDERS: _LINE + rb"(?:\[\[[ \t]*+actions[ \t]*+\]\]|actions[ \t]*+=)",
    FileKind.RULES: _LINE + rb"rules[ \t]*+=",
    FileKind.CSV: rb"\AStep,Year,",
    FileKind.MARKDOWN: rb"\A(?:## |> )",
    FileKind.BBCODE: rb"\A\[(?:b|quote)\]",
}
_ANY_TOML = re.compile(_LINE + rb"(?:\[[\w .-]++\][ \t\r]*+$|[a-z][\w.-]*+[ \t]*+=[ \t]*+[^\s=])")
_PICTURE = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(?:hei|mif|avi)")
# Enough of a file to tell its kind by.
BYTES_TO_TELL_BY = 2_000_000


def kind_of(data: bytes) -> FileKind | None:
    """None if it is nothing that this program writes."""
    for start, kind in _STARTS.items():
        if data.startswith(start):
            return kind
    text = data.removeprefix(codecs.BOM_UTF8)
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, text)), None)


def reader_for(data: bytes) -> FileKind:
    """For a file that is dropped on the window. What is nothing else may be a hero from another tool."""
    if _PICTURE.match(data):
        raise Refusal("That is a picture. To make it a portrait, click the shield beside the hero's name.")
    kind = kind_of(data)
    if kind in (FileKind.CAMPAIGN, FileKind.ORDERS, FileKind.RULES):
        return kind
    # A file of house rules need not name its rule set.
    is_toml = (
        kind is None and not data.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{") and _ANY_TOML.search(data)
    )
    return FileKind.RULES if is_toml else FileKind.HERO


def require_fitting_name(path: Path, kind: FileKind) -> None:
    ending = path.suffix.lower()
    is_anothers = ending in _OTHER_ENDINGS or any(ending in other.endings for other in FileKind)
    if is_anothers and ending not in kind.endings:
        raise Refusal(f"{path.name} would be {kind.title}, which its name does not suit. End it in {kind.endings[0]}.")
