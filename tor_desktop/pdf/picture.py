"""A printed page as a picture."""

from contextlib import closing
from io import BytesIO

import pypdfium2

from tor_desktop.pdf.document import Printed, render
from tor_desktop.rules.state import Company
from tor_desktop.sheet.pages import Paper
from tor_desktop.user.preferences import Look, PaperSize

# About 150 dots to the inch: sharp on a phone, and small enough for any chat.
_SCALE = 2


def picture_of(paper: Paper, company: Company, size: PaperSize, look: Look) -> Printed:
    """Its first page, as a PNG."""
    printed = render([paper], company, size, look)
    target = BytesIO()
    with closing(pypdfium2.PdfDocument(printed.data)) as document:
        document[0].render(scale=_SCALE).to_pil().save(target, "PNG")
    return printed._replace(data=target.getvalue())
