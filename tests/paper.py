"""Reading PDFs back."""

from contextlib import closing
from ctypes import c_int

import pypdfium2
import pypdfium2.raw as pdfium


def page_texts(source):
    """With all spacing as single spaces."""
    with closing(pypdfium2.PdfDocument(source)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def letter_boxes(source):
    """For each page: its size, and each letter with its left, bottom, right and top."""
    pages = []
    with closing(pypdfium2.PdfDocument(source)) as document:
        for page in document:
            text = page.get_textpage()
            letters = ((text.get_text_range(place, 1), text.get_charbox(place)) for place in range(text.count_chars()))
            pages.append((page.get_size(), [(letter, box) for letter, box in letters if letter.strip()]))
    return pages


def path_boxes(source):
    """The left, bottom, right and top of each shape on page one."""
    with closing(pypdfium2.PdfDocument(source)) as document:
        return [path.get_bounds() for path in document[0].get_objects(filter=[pdfium.FPDF_PAGEOBJ_PATH])]


def overlapping_letters(letters):
    """Text that leaves its box lands on its neighbour's. The letters of a ligature share one box, and do not count."""
    seen, found = {}, []
    for letter, box in letters:
        spot = round((box[0] + box[2]) / 3), round((box[1] + box[3]) / 3)
        if letter.isalnum() and seen.setdefault(spot, box) != box:
            found.append((letter, box))
    return found


def pips_beside(source, label, *, mention=1):
    """How many of the first six diamonds to the right of that word, on page one, are filled."""
    with closing(pypdfium2.PdfDocument(source)) as document:
        page = document[0]
        text = page.get_textpage()
        search = text.search(label, match_case=True, match_whole_word=True)
        for _ in range(mention):
            start, length = search.get_next()
        _, bottom, right, top = text.get_charbox(start + length - 1, loose=True)
        diamonds = []
        for path in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_PATH]):
            left, low, _, high = path.get_bounds()
            if left > right and bottom < (low + high) / 2 < top and pdfium.FPDFPath_CountSegments(path) == 5:
                fill = c_int()
                pdfium.FPDFPath_GetDrawMode(path, fill, c_int())
                diamonds.append((left, fill.value != pdfium.FPDF_FILLMODE_NONE))
    assert len(diamonds) >= 6, label
    return sum(is_filled for _, is_filled in sorted(diamonds)[:6])
