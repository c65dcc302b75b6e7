"""Reading PDFs back."""

from contextlib import closing
from ctypes import POINTER, c_int, cast, create_string_buffer

import pypdfium2
import pypdfium2.raw as pdfium

from tor_desktop.exchange.pdf_forms import returned_pages
from tor_desktop.pdf.template import MARGIN

_WIDE = POINTER(pdfium.FPDF_WCHAR)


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


def assert_legible(data):
    for (width, height), letters in letter_boxes(data):
        for letter, (left, bottom, right, top) in letters:
            assert MARGIN - 1 <= left <= right <= width - MARGIN + 1, letter
            assert MARGIN - 1 <= bottom <= top <= height - MARGIN + 1, letter
        assert not (overlapping := overlapping_letters(letters)), overlapping[:5]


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


def _widgets(document):
    """Each with its page and its field's name."""
    for page in document:
        for place in range(pdfium.FPDFPage_GetAnnotCount(page)):
            widget = pdfium.FPDFPage_GetAnnot(page, place)
            name = create_string_buffer(400)
            size = pdfium.FPDFAnnot_GetFormFieldName(document.formenv, widget, cast(name, _WIDE), len(name))
            yield page, widget, name.raw[: max(0, size - 2)].decode("utf-16-le")
            pdfium.FPDFPage_CloseAnnot(widget)


def field_boxes(source):
    """By name: its left, bottom, right and top."""
    boxes = {}
    with closing(pypdfium2.PdfDocument(source)) as document:
        document.init_forms()
        for _, widget, name in _widgets(document):
            box = pdfium.FS_RECTF()
            pdfium.FPDFAnnot_GetRect(widget, box)
            boxes[name] = (box.left, box.bottom, box.right, box.top)
    return boxes


def fill_in(path, typed):
    """As a player does in a browser: by clicking and typing. True clicks a box, whether to tick it or to clear it."""
    left = dict(typed)
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as document:
        document.init_forms()
        form = document.formenv
        for page, widget, name in _widgets(document):
            if (value := left.pop(name, None)) is None:
                continue
            box = pdfium.FS_RECTF()
            pdfium.FPDFAnnot_GetRect(widget, box)
            for step in (pdfium.FORM_OnMouseMove, pdfium.FORM_OnLButtonDown, pdfium.FORM_OnLButtonUp):
                step(form, page, 0, (box.left + box.right) / 2, (box.bottom + box.top) / 2)
            if value is not True:
                pdfium.FORM_SelectAllText(form, page)
                pdfium.FORM_ReplaceSelection(
                    form, page, cast(create_string_buffer(f"{value}\0".encode("utf-16-le")), _WIDE)
                )
            pdfium.FORM_ForceToKillFocus(form)
        document.save(path)
    assert not left, f"No such field: {list(left)}"


def tick(path, choices):
    """On a worksheet, by their labels: True, or what is written in each of their gaps."""
    (page,) = (each for each in returned_pages(path.read_bytes()) if each.slip.offers)
    keys = {offer.label: key for key, offer in page.slip.offers.items()}
    typed = {keys[label]: True for label, gaps in choices.items() if gaps is True}
    for label, gaps in choices.items():
        typed |= {} if gaps is True else {f"{keys[label]}_{gap}": text for gap, text in gaps.items()}
    fill_in(path, typed)


def pick_from_list(path, field, place):
    """As with the mouse, in a drop-down list."""
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as document:
        document.init_forms()
        for page, widget, name in _widgets(document):
            if name == field:
                pdfium.FORM_SetFocusedAnnot(document.formenv, widget)
                assert pdfium.FORM_SetIndexSelected(document.formenv, page, place, True)
                pdfium.FORM_ForceToKillFocus(document.formenv)
        document.save(path)


def track_under(source, title, *, mention=1):
    """Of the boxes under that heading on page one: how many there are, how many are shaded, and which is ringed."""
    with closing(pypdfium2.PdfDocument(source)) as document:
        page = document[0]
        text = page.get_textpage()
        search = text.search(title, match_case=True, match_whole_word=True)
        for _ in range(mention):
            start, _ = search.get_next()
        left, baseline, _, _ = text.get_charbox(start)
        boxes, ringed = [], None
        for path in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_PATH]):
            x, bottom, right, top = path.get_bounds()
            if not boxes and not (baseline - 12 < top < baseline and abs(x - left) < 4 and right - x < 30):
                continue
            if pdfium.FPDFPath_CountSegments(path) > 5 and boxes and abs(right - boxes[-1][0]) < 2:
                ringed = len(boxes)
                continue
            is_next = not boxes or (abs(x - boxes[-1][0]) < 2 and abs(bottom - boxes[-1][1]) < 1)
            if not (is_next or (abs(x - left) < 4 and abs(top - boxes[-1][1]) < 2)):
                break
            fill = c_int()
            pdfium.FPDFPath_GetDrawMode(path, fill, c_int())
            boxes.append((right, bottom, fill.value != pdfium.FPDF_FILLMODE_NONE))
    return len(boxes), sum(is_filled for *_, is_filled in boxes), ringed
