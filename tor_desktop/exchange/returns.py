"""What a PDF brings back, if it is one of our fillable ones."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.files import refusals_within
from tor_desktop.exchange.importing import content_at, is_a_pdf
from tor_desktop.rules.refusal import Refusal

if TYPE_CHECKING:
    from tor_desktop.exchange.returned_sheet import ReturnedSheets
    from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet

NOTHING_TYPED = "Nothing on the sheet has been changed since it was printed or last taken in."


class Returns(NamedTuple):
    # None if it has no sheet, or only an untouched one beside a worksheet.
    sheets: "ReturnedSheets | None"
    # Those on which something is ticked or written.
    worksheets: list["ReturnedWorksheet"]


def returns_in(source: Path | bytes, session: Session) -> Returns | None:
    """None if it is no fillable page, or has a hero who must be imported first."""
    if not is_a_pdf(source):
        return None
    # Only now, so that the program starts without pdfium.
    from tor_desktop.exchange.pdf_forms import returned_pages
    from tor_desktop.exchange.returned_sheet import ReturnedSheets
    from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet

    name = source.name if isinstance(source, Path) else "The PDF"
    data = content_at(source)
    with refusals_within(name):
        pages = returned_pages(data)
    sheets = [page for page in pages if page.slip.printed]
    if any(page.slip.hero not in session.game.state.heroes for page in sheets) or not pages:
        return None
    worksheets = (ReturnedWorksheet(session, page, name) for page in pages if not page.slip.printed)
    filled_in = [each for each in worksheets if each.is_filled_in]
    if not (sheets or filled_in):
        raise Refusal(f"{name} is a worksheet on which nothing is ticked. Was it saved after it was filled in?")
    typed = ReturnedSheets(session, sheets)
    return Returns(typed if typed.changes or not filled_in else None, filled_in)
