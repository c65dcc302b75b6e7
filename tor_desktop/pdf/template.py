"""What every page of a PDF has, and what the whole file has: footers, bookmarks, attachments and fields."""

from collections.abc import Mapping, Sequence
from datetime import date
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString, PDFZCompress
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    PageTemplate,
)

from tor_desktop.pdf.book import bookmark, number_contents
from tor_desktop.pdf.drawings import draw_border
from tor_desktop.pdf.fields import FormFields
from tor_desktop.pdf.ink import BODY, Ink
from tor_desktop.rules.state import Company
from tor_desktop.rules.words import dotted, shortened
from tor_desktop.sheet.composed import SLIP, Composed, Cover, Deck
from tor_desktop.sheet.pages import Paper
from tor_desktop.user.preferences import PaperSize

MARGIN = 36
BETWEEN_PAPERS = 32
# The id of the template for the pages after a sheet's second, which have its name at their head.
UNDER_A_NAME = "under a name"
_FOOTER = 14
_HEAD = 26
_LONGEST_IN_FOOTER = 36
_SIZES = {"a4": A4, "letter": LETTER}


class PaperStart(Flowable):
    """Marks where a paper begins. `number` is its place in the document."""

    _ZEROSIZE = True

    def __init__(self, paper: Paper, number: int) -> None:
        super().__init__()
        self.paper = paper
        self.number = number
        # It counts only where papers share a page.
        self.spaceBefore = BETWEEN_PAPERS

    def draw(self) -> None:
        self.canv.bookmarkPage(bookmark(self.number))
        self.canv.addOutlineEntry(self.paper.title, bookmark(self.number))


class DocumentEnd(Flowable):
    """Marks where the last paper ends. It takes no room, so that it never starts a page."""

    _ZEROSIZE = True

    def draw(self) -> None:
        pass


def _attach(canvas: Canvas, files: Mapping[str, bytes]) -> None:
    """Embeds the files. reportlab has no call for this, so their tree is built from its objects."""
    names: list[object] = []
    for name, content in sorted(files.items()):
        stream = PDFStream(PDFDictionary({"Type": PDFName("EmbeddedFile")}), content, [PDFZCompress])
        embedded = PDFDictionary({"F": canvas._doc.Reference(stream)})  # type: ignore[attr-defined]
        label = PDFString(name)
        names += [label, PDFDictionary({"Type": PDFName("Filespec"), "F": label, "UF": label, "EF": embedded})]
    canvas.setCatalogEntry("Names", {"EmbeddedFiles": PDFDictionary({"Names": PDFArray(names)})})


class Document(BaseDocTemplate):
    def __init__(self, target: BytesIO, ink: Ink, size: PaperSize, papers: Sequence[Paper], company: Company) -> None:
        title = papers[0].title if len(papers) == 1 else company.name
        super().__init__(target, pagesize=_SIZES[size], title=title, author="tor-desktop", initialFontName=BODY)
        self.ink = ink
        self.imprint = dotted(
            shortened(company.name, _LONGEST_IN_FOOTER),
            f"year {company.year}",
            f"printed {date.today()}",
            "tor-desktop, an unofficial fan tool",
        )
        self.papers = papers
        self.paper = papers[0]
        self.first_page = 1
        self.is_a_book = isinstance(papers[0], Cover)
        # Where each paper begins, by its place.
        self.beginnings: dict[int, int] = {}
        self.attached: dict[str, bytes] = {}
        self._fields: FormFields | None = None
        self._owners = list(dict.fromkeys(each.slip[0] for each in papers if isinstance(each, Composed) and each.slip))
        width, height = _SIZES[size]
        self.room = width - 2 * MARGIN
        self.depth = height - 2 * MARGIN - _FOOTER
        frame = Frame(MARGIN, MARGIN + _FOOTER, self.room, self.depth, 0, 0, 0, 0)
        self.addPageTemplates(PageTemplate(frames=[frame], onPage=self._background, onPageEnd=self._footer))
        under_a_name = Frame(MARGIN, MARGIN + _FOOTER, self.room, self.depth - _HEAD, 0, 0, 0, 0)
        self.addPageTemplates(PageTemplate(UNDER_A_NAME, [under_a_name], self._head, self._footer))

    def fields(self) -> FormFields | None:
        """The document's form fields, if the paper in hand is fillable."""
        return self._fields if isinstance(self.paper, Composed) and self.paper.slip else None

    def _begin(self, start: PaperStart) -> None:
        paper = start.paper
        self.paper = paper
        self.first_page = self.page
        self.beginnings[start.number] = self.page
        if paper.attachment:
            name, content = paper.attachment
            self.attached[f"{len(self.attached) + 1:03} {name}"] = content
        if isinstance(paper, Composed) and paper.slip:
            owner, slip = paper.slip
            self._fields = self._fields or FormFields(self.canv)
            self._fields.prefix = f"{self._owners.index(owner) + 1}:" if len(self._owners) > 1 else ""
            self._fields.hidden(f"{SLIP}{start.number}", slip)

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, PaperStart):
            self._begin(flowable)
        elif isinstance(flowable, DocumentEnd):
            if self.attached:
                _attach(self.canv, self.attached)
            if self._fields:
                self._fields.finish()
            if self.is_a_book:
                number_contents(self.canv, self.ink, self.beginnings)

    def _background(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        if self.ink.is_tinted:
            canvas.setFillColor(self.ink.page)
            canvas.rect(0, 0, self.pagesize[0], self.pagesize[1], stroke=0, fill=1)

    def _head(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        self._background(canvas, document)
        name = self.ink.paragraph([(shortened(self.paper.title, _LONGEST_IN_FOOTER), "big")])
        name.drawOn(canvas, MARGIN, MARGIN + _FOOTER + self.depth - name.wrap(self.room, _HEAD)[1])

    def _footer(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        own_page = self.page - self.first_page + 1
        if isinstance(self.paper, Composed | Cover) or (self.ink.is_tinted and not isinstance(self.paper, Deck)):
            draw_border(canvas, self.ink, *self.pagesize)
        if isinstance(self.paper, Cover) and own_page == 1:
            return
        left = self.ink.plain(self.imprint)
        number = self.page if self.is_a_book else own_page
        right = self.ink.plain(f"{shortened(self.paper.title, _LONGEST_IN_FOOTER)} · {number}")
        canvas.setFont(BODY, min(8, 8 * (self.room - 20) / canvas.stringWidth(left + right, BODY, 8)))
        canvas.setFillColor(self.ink.soft)
        canvas.drawString(MARGIN, MARGIN + 2, left)
        canvas.drawRightString(MARGIN + self.room, MARGIN + 2, right)
