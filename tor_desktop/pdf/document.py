"""Papers as one PDF, with a bookmark for each and their attachments."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString, PDFZCompress
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Spacer,
    Table,
)

from tor_desktop.pdf.annals import narrative, room_to_begin_narrative
from tor_desktop.pdf.book import CoverPage, bookmark, contents, number_contents
from tor_desktop.pdf.cards import band_of
from tor_desktop.pdf.cells import SMALLEST_SCALE, UNPADDED, Shrunk
from tor_desktop.pdf.composing import ComposedPage, LooseLine
from tor_desktop.pdf.deck import pages_of_cards
from tor_desktop.pdf.drawings import BETWEEN_BANDS, UNBOUNDED, Ornament, RuledRemainder, draw_border, height_of
from tor_desktop.pdf.emblems import likeness
from tor_desktop.pdf.fields import FormFields
from tor_desktop.pdf.ink import BODY, Ink
from tor_desktop.pdf.long_cards import short_bands
from tor_desktop.rules.progress import Progress, no_progress
from tor_desktop.rules.state import Company
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.cells import Band, Blank, Graph, Map, Paper
from tor_desktop.sheet.composed import SLIP, Composed, Cover, Deck, Heading, Narrative
from tor_desktop.user.preferences import Look, PaperSize

MARGIN = 36
_FOOTER = 14
_LONGEST_IN_FOOTER = 36
_PORTRAIT = 60
# Of the pages after a sheet's second, which have its name at their head.
_FURTHER = "further"
_HEAD = 26
# A later leaf may as well run on to a further page as be hard to read.
_SMALLEST_OVERLEAF = 0.85
_BETWEEN_PAPERS = 32
# With some to spare, for the space after the last card of the paper before.
_ABOVE_A_PAPER = _BETWEEN_PAPERS + 16
# With less room than this, a paper does not begin on a page that it would share.
_ROOM_TO_BEGIN = 230
_OPENING_BANDS = 3
_SIZES = {"a4": A4, "letter": LETTER}


class Printed(NamedTuple):
    data: bytes
    warning: str


class _Start(Flowable):
    """Marks where a paper begins. `number` is its place in the document."""

    _ZEROSIZE = True

    def __init__(self, paper: Paper, number: int) -> None:
        super().__init__()
        self.paper = paper
        self.number = number
        # It counts only where papers share a page.
        self.spaceBefore = _BETWEEN_PAPERS

    def draw(self) -> None:
        self.canv.bookmarkPage(bookmark(self.number))
        self.canv.addOutlineEntry(self.paper.title, bookmark(self.number))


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
    def __init__(self, target: BytesIO, ink: Ink, size: PaperSize, papers: Sequence[Paper], company: Company) -> None:
        title = papers[0].title if len(papers) == 1 else company.name
        super().__init__(target, pagesize=_SIZES[size], title=title, author="tor-desktop", initialFontName=BODY)
        self.ink = ink
        self.imprint = dotted(
            _shortened(company.name),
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
        self.addPageTemplates(PageTemplate(_FURTHER, [under_a_name], self._head, self._footer))

    def fields(self) -> FormFields | None:
        """If the paper in hand is fillable."""
        return self._fields if isinstance(self.paper, Composed) and self.paper.slip else None

    def _begin(self, start: _Start) -> None:
        self.paper = paper = start.paper
        self.first_page = self.beginnings[start.number] = self.page
        if paper.attachment:
            name, content = paper.attachment
            self.attached[f"{len(self.attached) + 1:03} {name}"] = content
        if isinstance(paper, Composed) and paper.slip:
            owner, slip = paper.slip
            self._fields = self._fields or FormFields(self.canv)
            self._fields.prefix = f"{self._owners.index(owner) + 1}:" if self._owners[1:] else ""
            self._fields.hidden(f"{SLIP}{start.number}", slip)

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, _Start):
            self._begin(flowable)
        elif isinstance(flowable, _End):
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
        name = self.ink.paragraph([(_shortened(self.paper.title), "big")])
        name.drawOn(canvas, MARGIN, MARGIN + _FOOTER + self.depth - name.wrap(self.room, _HEAD)[1])

    def _footer(self, canvas: Canvas, document: BaseDocTemplate) -> None:
        own_page = self.page - self.first_page + 1
        if isinstance(self.paper, Composed | Cover) or (self.ink.is_tinted and not isinstance(self.paper, Deck)):
            draw_border(canvas, self.ink, *self.pagesize)
        if isinstance(self.paper, Cover) and own_page == 1:
            return
        left = self.ink.plain(self.imprint)
        right = self.ink.plain(f"{_shortened(self.paper.title)} · {self.page if self.is_a_book else own_page}")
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
    return [*words, Ornament(ink, width)]


def _scale_to_fit(document: _Document, top: Sequence[Flowable], bands: Sequence[Flowable], least: float) -> float:
    scale = (document.depth - height_of(top, document.room) - 1) / height_of(bands, document.room)
    return scale if least <= scale < 1 else 1


def _heading_again(document: _Document, paper: Paper) -> list[Flowable]:
    return [document.ink.paragraph([(paper.title, "big")]), Ornament(document.ink, document.room)]


def _leaf(document: _Document, leaf: Sequence[Band], top: Sequence[Flowable], least: float) -> Iterator[Flowable]:
    """It shrinks to one page, if that is no smaller than `least`."""
    ink = document.ink
    bands = [short for band in leaf for short in short_bands(band)]
    laid_out: Iterable[Flowable] = (band_of(ink, band, document.room) for band in bands)
    if least < 1 and bands:
        laid_out = list(laid_out)
        if (scale := _scale_to_fit(document, top, laid_out, least)) < 1:
            laid_out = [Shrunk(band_of(ink, band, document.room / scale), scale) for band in bands]
    yield from top
    yield from laid_out


def _lines_after(ink: Ink, paper: Paper, leaf: Sequence[Band], most: float = UNBOUNDED) -> Flowable:
    last_rows = leaf[-1][0].rows if leaf and len(leaf[-1]) == 1 else ()
    ends_in_lines = last_rows and isinstance(last_rows[-1][0], Blank)
    title = "And after that" if isinstance(paper, Narrative) else "Notes"
    return RuledRemainder(ink, "" if ends_in_lines else title, most)


def _leaves(document: _Document, paper: Paper) -> Iterator[Flowable]:
    for number, leaf in enumerate(paper.leaves):
        if number:
            yield from (_lines_after(document.ink, paper, paper.leaves[number - 1]), PageBreak())
        top = _heading_again(document, paper) if number else _heading(document.ink, paper, document.room)
        least = _SMALLEST_OVERLEAF if number else SMALLEST_SCALE
        yield from _leaf(document, leaf, top, least if paper.fitted else 1)


def _composed(document: _Document, paper: Composed) -> Iterator[Flowable]:
    page = ComposedPage(document.ink, paper.tiers, document.room, document.depth - 2, document.fields)
    yield page
    overleaf = list(page.overleaf())
    if not (page.is_cut() or paper.has_more or (paper.slip and page.has_nowhere_to_type())):
        return
    if paper.slip and (lines := list(page.lines_to_type_on())):
        overleaf += [LooseLine(document.ink, Heading("To type on"), document.room, document.fields), *lines]
    yield from (PageBreak(), NextPageTemplate(_FURTHER))
    top = [*_heading_again(document, paper), *overleaf, Spacer(0, BETWEEN_BANDS if overleaf else 0)]
    # A card with the key of a panel only repeats it.
    whole = page.whole_panels()
    bands = [band for leaf in paper.leaves for band in leaf if not all(card.key in whole for card in band)]
    yield from _leaf(document, bands, top, _SMALLEST_OVERLEAF)
    yield from (_lines_after(document.ink, paper, bands), NextPageTemplate(0))


def _pages(document: _Document, paper: Paper) -> Iterator[Flowable]:
    ink = document.ink
    match paper:
        case Composed():
            yield from _composed(document, paper)
        case Deck():
            yield from pages_of_cards(ink, paper.cards, document.room, document.depth - 2)
        case Cover():
            yield CoverPage(ink, paper, document.room, document.depth - 2)
            if titles := [each.title for each in document.papers[1:]]:
                yield from (PageBreak(), *contents(ink, paper, titles, document.room))
        case Narrative():
            yield from narrative(ink, paper, document.room)
        case _:
            yield from _leaves(document, paper)


def _runs_on(paper: Paper) -> bool:
    return not isinstance(paper, Composed | Cover | Deck)


def _has_a_picture(band: Band) -> bool:
    return any(isinstance(cell, Map | Graph) for card in band for row in card.rows for cell in row)


def _room_to_begin(document: _Document, paper: Paper) -> float:
    """What a paper needs for its heading and the start of its first card.

    A map or graph near its start stays with its heading too, and with what stands between them.
    """
    ink = document.ink
    if isinstance(paper, Narrative):
        return room_to_begin_narrative(ink, paper, document.room) + _ABOVE_A_PAPER
    opening = paper.leaves[0][:_OPENING_BANDS] if paper.leaves else ()
    if not opening:
        return 0
    top = height_of(_heading(ink, paper, document.room), document.room) + _ABOVE_A_PAPER
    for_a_card = top + band_of(ink, short_bands(opening[0])[0], document.room).room_to_begin
    count = next((place for place, band in enumerate(opening, 1) if _has_a_picture(band)), 0)
    if not count:
        return for_a_card
    for_the_picture = top + height_of((band_of(ink, band, document.room) for band in opening[:count]), document.room)
    # Only a picture that comes first is worth leaving more than half a page empty.
    return for_the_picture if count == 1 else max(for_a_card, min(for_the_picture, document.depth / 2))


def _ending(document: _Document, paper: Paper, following: Paper | None) -> Iterator[Flowable]:
    """In a book the next paper shares the page, if there is room for its beginning."""
    last_leaf = paper.leaves[-1] if paper.leaves else ()
    if following and document.is_a_book and _runs_on(paper) and _runs_on(following) and not following.fitted:
        needed = max(_ROOM_TO_BEGIN, _room_to_begin(document, following))
        room = min(needed, document.depth - 1)
        yield from (_lines_after(document.ink, paper, last_leaf, room), CondPageBreak(room))
        return
    if _runs_on(paper):
        yield _lines_after(document.ink, paper, last_leaf)
    if following:
        yield PageBreak()


def render(
    papers: Sequence[Paper],
    company: Company,
    size: PaperSize,
    look: Look = "plain",
    progress: Progress = no_progress,
) -> Printed:
    ink = Ink(look)
    target = BytesIO()
    document = _Document(target, ink, size, papers, company)
    story: list[Flowable] = []
    for number, paper in enumerate(papers):
        story.append(_Start(paper, number))
        for flowable in _pages(document, paper):
            story.append(flowable)
            progress(number / len(papers) / 2)
        story += _ending(document, paper, next(iter(papers[number + 1 :]), None))
    story.append(_End())
    total = len(story)
    document.setProgressCallBack(lambda kind, done: progress(0.5 + done / total / 2) if kind == "PROGRESS" else None)
    document.build(story)
    return Printed(target.getvalue(), ink.warning())
