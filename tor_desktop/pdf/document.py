"""Papers as one PDF: how each is laid out on its pages, and where the next begins."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import zip_longest
from typing import NamedTuple

from reportlab.platypus import (
    CondPageBreak,
    Flowable,
    NextPageTemplate,
    PageBreak,
    Spacer,
    Table,
)

from tor_desktop.pdf.annals import narrative, room_to_begin_narrative
from tor_desktop.pdf.book import CoverPage, contents
from tor_desktop.pdf.cards import band_of
from tor_desktop.pdf.cells import SMALLEST_SCALE, UNPADDED, Shrunk
from tor_desktop.pdf.composing import ComposedPage, LooseLine
from tor_desktop.pdf.deck import pages_of_cards
from tor_desktop.pdf.drawings import BETWEEN_BANDS, UNBOUNDED, Ornament, RuledRemainder, height_of
from tor_desktop.pdf.emblems import likeness
from tor_desktop.pdf.ink import Ink
from tor_desktop.pdf.long_cards import short_bands
from tor_desktop.pdf.template import BETWEEN_PAPERS, UNDER_A_NAME, Document, DocumentEnd, PaperStart
from tor_desktop.rules.progress import Progress, no_progress
from tor_desktop.rules.state import Company
from tor_desktop.sheet.cells import Blank, Graph, Map
from tor_desktop.sheet.composed import Composed, Cover, Deck, Heading, Narrative
from tor_desktop.sheet.pages import Band, Paper
from tor_desktop.user.preferences import Look, PaperSize

_PORTRAIT = 60
# A later leaf may as well run on to a further page as be hard to read.
_SMALLEST_OVERLEAF = 0.85
# With some to spare, for the space after the last card of the paper before.
_ABOVE_A_PAPER = BETWEEN_PAPERS + 16
# With less room than this, a paper does not begin on a page that it would share.
_ROOM_TO_BEGIN = 230
_OPENING_BANDS = 3


class Printed(NamedTuple):
    data: bytes
    warning: str


def _heading(ink: Ink, paper: Paper, width: float) -> list[Flowable]:
    portrait = paper.emblem and likeness(ink, paper.emblem, paper.title, _PORTRAIT)
    room = width - (portrait.wrap(width, width)[0] + 10 if portrait else 0)
    title = ink.paragraph([(paper.title, "title" if ink.width(paper.title, "title") <= room else "long title")])
    words: list[Flowable] = [title, ink.paragraph([(paper.subtitle, "subtitle")])]
    if portrait:
        style = [*UNPADDED, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
        words = [Table([[portrait, words]], colWidths=[width - room, room], style=style)]
    return [*words, Ornament(ink, width)]


def _scale_to_fit(document: Document, top: Sequence[Flowable], bands: Sequence[Flowable], least: float) -> float:
    scale = (document.depth - height_of(top, document.room) - 1) / height_of(bands, document.room)
    return scale if least <= scale < 1 else 1


def _heading_again(document: Document, paper: Paper) -> list[Flowable]:
    return [document.ink.paragraph([(paper.title, "big")]), Ornament(document.ink, document.room)]


def _leaf(document: Document, leaf: Sequence[Band], top: Sequence[Flowable], least: float) -> Iterator[Flowable]:
    """Bands of cards under a `top`. They shrink to one page, if the scale need be no smaller than `least`."""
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
    """Ruled lines for what is left of the page after a leaf."""
    last_rows = leaf[-1][0].rows if leaf and len(leaf[-1]) == 1 else ()
    ends_in_lines = last_rows and isinstance(last_rows[-1][0], Blank)
    title = "And after that" if isinstance(paper, Narrative) else "Notes"
    return RuledRemainder(ink, "" if ends_in_lines else title, most)


def _leaves(document: Document, paper: Paper) -> Iterator[Flowable]:
    for number, leaf in enumerate(paper.leaves):
        if number:
            yield from (_lines_after(document.ink, paper, paper.leaves[number - 1]), PageBreak())
        top = _heading_again(document, paper) if number else _heading(document.ink, paper, document.room)
        least = _SMALLEST_OVERLEAF if number else SMALLEST_SCALE
        yield from _leaf(document, leaf, top, least if paper.fitted else 1)


def _composed(document: Document, paper: Composed) -> Iterator[Flowable]:
    page = ComposedPage(document.ink, paper.tiers, document.room, document.depth - 2, document.fields)
    yield page
    overleaf = list(page.overleaf())
    needs_lines_to_type_on = paper.slip and page.has_nowhere_to_type()
    if not (page.is_cut() or paper.has_more or needs_lines_to_type_on):
        return
    if paper.slip and (lines := list(page.lines_to_type_on())):
        overleaf += [LooseLine(document.ink, Heading("To type on"), document.room, document.fields), *lines]
    yield from (PageBreak(), NextPageTemplate(UNDER_A_NAME))
    top = [*_heading_again(document, paper), *overleaf, Spacer(0, BETWEEN_BANDS if overleaf else 0)]
    # A card with the key of a panel only repeats it.
    whole = page.whole_panels()
    bands = [band for leaf in paper.leaves for band in leaf if not all(card.key in whole for card in band)]
    yield from _leaf(document, bands, top, _SMALLEST_OVERLEAF)
    yield from (_lines_after(document.ink, paper, bands), NextPageTemplate(0))


def _pages(document: Document, paper: Paper) -> Iterator[Flowable]:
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
    """Whether it takes as much room as it needs, and not whole pages."""
    return not isinstance(paper, Composed | Cover | Deck)


def _has_a_picture(band: Band) -> bool:
    return any(isinstance(cell, Map | Graph) for card in band for row in card.rows for cell in row)


def _room_to_begin(document: Document, paper: Paper) -> float:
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


def _ending(document: Document, paper: Paper, following: Paper | None) -> Iterator[Flowable]:
    """What comes after a paper. In a book the next one shares the page, if there is room for its beginning."""
    last_leaf = paper.leaves[-1] if paper.leaves else ()
    leaves_room = document.is_a_book and _runs_on(paper)
    if leaves_room and following and _runs_on(following) and not following.fitted:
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
    document = Document(target, ink, size, papers, company)
    story: list[Flowable] = []
    for number, (paper, following) in enumerate(zip_longest(papers, papers[1:])):
        story.append(PaperStart(paper, number))
        for flowable in _pages(document, paper):
            story.append(flowable)
            progress(number / len(papers) / 2)
        story += _ending(document, paper, following)
    story.append(DocumentEnd())
    total = len(story)
    document.setProgressCallBack(lambda kind, done: progress(0.5 + done / total / 2) if kind == "PROGRESS" else None)
    document.build(story)
    return Printed(target.getvalue(), ink.warning())
