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
