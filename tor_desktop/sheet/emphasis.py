"""The simple emphasis that a journal entry or a recap may have: *this*, _this_ and **this**."""

import re
from collections.abc import Iterator

from tor_desktop.sheet.cells import Words

# A mark counts only at the edge of a word, and no stretch runs past the end of its line.
_MARKED = re.compile(
    r"(?<![\w*])(?P<stars>\*{1,3})(?P<starred>[^*\s](?:[^*\n]*[^*\s])?)(?P=stars)(?![\w*])"
    r"|(?<!\w)_(?P<underlined>[^_\s](?:[^_\n]*[^_\s])?)_(?!\w)"
)
HOW_TO_EMPHASISE = "Write *a word* for emphasis, or **a word** for bold."


def with_emphasis(text: str) -> Iterator[Words]:
    end = 0
    for found in _MARKED.finditer(text):
        if between := text[end : found.start()]:
            yield Words(between)
        stars = len(found["stars"] or "*")
        yield Words(found["starred"] or found["underlined"], is_strong=stars > 1, is_emphatic=stars != 2)
        end = found.end()
    if text[end:]:
        yield Words(text[end:])
