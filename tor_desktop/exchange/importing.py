"""Heroes from a file of any kind that we know, told by its content."""

from contextlib import closing
from pathlib import Path

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.arrival import ImportHero
from tor_desktop.exchange.files import as_text, read_file
from tor_desktop.exchange.hero_file import read_hero_file
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import MOST_HEROES

LARGEST_HERO_FILE = 2_000_000
LARGEST_PDF = 100_000_000
ATTACHMENT_SUFFIX = ".hero.json"


def _attached(data: bytes) -> list[bytes]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            attachments = (document.get_attachment(n) for n in range(min(MOST_HEROES, document.count_attachments())))
            found = [bytes(each.get_data()) for each in attachments if each.get_name().endswith(ATTACHMENT_SUFFIX)]
    except pypdfium2.PdfiumError as error:
        raise Refusal("It is a PDF that cannot be read: it is damaged, or has a password.") from error
    if not found:
        raise Refusal(
            "It is a PDF with no hero attached. Only a sheet saved by tor-desktop has one; printing it again drops it."
        )
    return found


def read_heroes(path: Path, session: Session) -> list[ImportHero]:
    data = read_file(path, LARGEST_PDF)
    try:
        contents = _attached(data) if data.startswith(b"%PDF") else [data]
        if any(len(content) > LARGEST_HERO_FILE for content in contents):
            raise Refusal(f"It is larger than a hero file may be ({LARGEST_HERO_FILE // 1_000_000} MB).")
        return [read_hero_file(as_text(content), session.game, session.edition) for content in contents]
    except Refusal as refusal:
        raise refusal.within(path.name) from None
