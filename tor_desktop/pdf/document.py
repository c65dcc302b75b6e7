"""Papers as one PDF, with a bookmark for each and their attachments."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from io import BytesIO
from typing import NamedTuple

from msgspec.structs import replace
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString, PDFZCompress
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate, Table

from tor_desktop.pdf.cards import band_of
from tor_desktop.pdf.cells import SMALLEST_SCALE, UNPADDED, Shrunk
from tor_desktop.pdf.drawings import Ornament
from tor_desktop.pdf.emblems import likeness
from tor_desktop.pdf.ink import BODY, Ink
from tor_desktop.pdf.long_cards import short_bands
from tor_desktop.rules.progress import Progress, no_progress
from tor_desktop.rules.state import Company
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.cells import Paper
from tor_desktop.user.preferences import Look, PaperSize

MARGIN = 36
_FOOTER = 14
_LONGEST_IN_FOOTER = 36
_PORTRAIT = 60
# A later leaf may as well run on to a further page as be hard to read.
_SMALLEST_OVERLEAF = 0.85
_SIZES = {"a4": A4, "letter": LETTER}


class Printed(NamedTuple):
    data: bytes
    warning: str


class _Start(Flowable):
    """Marks where a paper begins."""

    def __init__(self, paper: Paper) -> None:
        super().__init__()
        self.paper = paper

    def draw(self) -> None:
        key = f"page-{self.canv.getPageNumber()}"
        self.canv.bookmarkPage(key)
        self.canv.addOutlineEntry(self.paper.title, key)


class _End(Flowable):
    """Takes no room, so that it never starts a page."""

    _ZEROSIZE = True

    def draw(self) -> None:
        pass


def _attach(canvas: Canvas, files: Mapping[str, bytes]) -> None:
    """reportlab has no call for this, so the tree of embedded files is built from its objects."""
    names: list[object] = []
    for name, content in sorted(files.items()):
        stream = PDFStream(PDFDictionary({"Type": PDFName("EmbeddedFile")}), content, [PDFZCompress])
        embedded = PDFDictionary({"F": canvas._doc.Reference(stream)})  # type: ignore[attr-defined]
        label = PDFString(name)
        names += [label, PDFDictionary({"Type": PDFName("Filespec"), "F": label, "UF": label, "EF": embedded})]
    canvas.setCatalogEntry("Names", {"EmbeddedFiles": PDFDictionary({"Names": PDFArray(names)})})


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_IN_FOOTER else f"{name[:_LONGEST_IN_FOOTER]}…"


class _Document(BaseDocTemplate):
    def __init__(self, target: BytesIO, ink: Ink, size: PaperSize, title: str, imprint: str) -> None:
        super().__init__(target, pagesize=_SIZES[size], title=title, author="tor-desktop", initialFontName=BODY)
        self.ink = ink
        self.imprint = imprint
        self.paper_title = ""
        self.first_page = 1
        self.attached: dict[str, bytes] = {}
        width, height = _SIZES[size]
        self.room = width - 2 * MARGIN
        self.depth = height - 2 * MARGIN - _FOOTER
        frame = Frame(MARGIN, MARGIN + _FOOTER, self.room, self.depth, 0, 0, 0, 0)
        self.addPageTemplates(PageTemplate(frames=[frame], onPage=self._background, onPageEnd=self._footer))

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, _Start):
            self.paper_title = flowable.paper.title
            self.first_page = self.page
            if flowable.paper.attachment:
                name, content = flowable.paper.attachment
                self.attached[f"{len(self.attached) + 1:03} {name}"] = content
        elif isinstance(flowable, _End) and self.attached:
            _attach(self.canv, self.attached)

    def _background(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        if self.ink.is_tinted:
            canvas.setFillColor(self.ink.page)
            canvas.rect(0, 0, self.pagesize[0], self.pagesize[1], stroke=0, fill=1)

    def _footer(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        left = self.ink.plain(self.imprint)
        right = self.ink.plain(f"{_shortened(self.paper_title)} · {self.page - self.first_page + 1}")
        canvas.setFont(BODY, min(8, 8 * (self.room - 20) / canvas.stringWidth(left + right, BODY, 8)))
        canvas.setFillColor(self.ink.soft)
        canvas.drawString(MARGIN, MARGIN + 2, left)
        canvas.drawRightString(MARGIN + self.room, MARGIN + 2, right)


def _heading(ink: Ink, paper: Paper, width: float) -> list[Flowable]:
    portrait = paper.emblem and likeness(ink, paper.emblem, paper.title, _PORTRAIT)
    room = width - (portrait.wrap(width, width)[0] + 10 if portrait else 0)
    title = ink.paragraph([(paper.title, "title" if ink.width(paper.title, "title") <= room else "long title")])
    words: list[Flowable] = [title, ink.paragraph([(paper.subtitle, "subtitle")])]
    if portrait:
        style = [*UNPADDED, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
        words = [Table([[portrait, words]], colWidths=[width - room, room], style=style)]
    return [_Start(paper), *words, Ornament(ink, width)]


def _scale_to_fit(document: _Document, top: Sequence[Flowable], bands: Sequence[Flowable], least: float) -> float:
    def height(flowables: Iterable[Flowable]) -> float:
        return sum(each.wrap(document.room, 1e9)[1] + each.getSpaceAfter() for each in flowables)

    scale = (document.depth - height(top) - 1) / height(bands)
    return scale if least <= scale < 1 else 1


def _with_short_bands(paper: Paper) -> Paper:
    return replace(
        paper, leaves=tuple(tuple(short for band in leaf for short in short_bands(band)) for leaf in paper.leaves)
    )


def render(
    papers: Sequence[Paper],
    company: Company,
    size: PaperSize,
    look: Look = "plain",
    progress: Progress = no_progress,
) -> Printed:
    ink = Ink(look)
    target = BytesIO()
    papers = list(map(_with_short_bands, papers))
    imprint = dotted(
        _shortened(company.name),
        f"year {company.year}",
        f"printed {date.today()}",
        "tor-desktop, an unofficial fan tool",
    )
    document = _Document(target, ink, size, papers[0].title if len(papers) == 1 else company.name, imprint)
    story: list[Flowable] = []
    bands = sum(len(leaf) for paper in papers for leaf in paper.leaves)
    measured = 0
    for paper in papers:
        for number, leaf in enumerate(paper.leaves):
            if story:
                story.append(PageBreak())
            again = [ink.paragraph([(paper.title, "big")]), Ornament(ink, document.room)]
            top = again if number else _heading(ink, paper, document.room)
            laid_out: list[Flowable] = []
            for band in leaf:
                laid_out.append(band_of(ink, band, document.room))
                measured += 1
                progress(measured / bands / 2)
            least = _SMALLEST_OVERLEAF if number else SMALLEST_SCALE
            if paper.fitted and (scale := _scale_to_fit(document, top, laid_out, least)) < 1:
                laid_out = [Shrunk(band_of(ink, band, document.room / scale), scale) for band in leaf]
            story += [*top, *laid_out]
    story.append(_End())
    total = len(story)
    document.setProgressCallBack(lambda kind, done: progress(0.5 + done / total / 2) if kind == "PROGRESS" else None)
    document.build(story)
    return Printed(target.getvalue(), ink.warning())
