"""Reading PDFs back."""

from contextlib import closing

import pypdfium2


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


def overlapping_letters(letters):
    """Text that leaves its box lands on its neighbour's. The letters of a ligature share one box, and do not count."""
    seen, found = {}, []
    for letter, box in letters:
        spot = round((box[0] + box[2]) / 3), round((box[1] + box[3]) / 3)
        if letter.isalnum() and seen.setdefault(spot, box) != box:
            found.append((letter, box))
    return found
