"""Notes written in HTML, as plain text."""

import re
from html.parser import HTMLParser

from tor_desktop.importers.document import printable

_MARKUP = re.compile(r"</[a-z]\w*+>|<(?:br|p|img|hr)\b|&#?\w++;", re.IGNORECASE)
_COMMENT = re.compile(r"<!--[^<>]*-->")
_NO_TAG = re.compile(r"<(?!/?[a-zA-Z][^<>]*+>)")
_ENDLESS_NUMBER = re.compile(r"&(?=#[0-9]{9})")
# Foundry's links into its world: @UUID[Actor.x]{label}.
_LINK = re.compile(r"@[A-Za-z]++\[[^\[\]]*+\](?:\{([^{}]*+)\})?")
_BLOCKS = {"p", "div", "br", "hr", "li", "tr", "section", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
# What a tag opens with in plain text.
_OPENINGS = dict.fromkeys(_BLOCKS, "\n") | {"li": "\n• ", "td": " ", "th": " "}


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.has_secret = False
        self._hidden_by = ""
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        secret = tag == "section" and "secret" in (dict(attrs).get("class") or "").split()
        self.has_secret |= secret
        if self._depth:
            if tag == self._hidden_by:
                self._depth += 1
        elif secret or tag in ("script", "style"):
            self._hidden_by = tag
            self._depth = 1
        else:
            self.parts.append(_OPENINGS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if self._depth:
            if tag == self._hidden_by:
                self._depth -= 1
        elif tag in _BLOCKS:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.parts.append(data)


def plain_text(written: str) -> tuple[str, bool]:
    """Also whether a passage marked secret was left out."""
    text = _LINK.sub(lambda link: link[1] or "", written)
    if not _MARKUP.search(text):
        return text, False
    reader = _Reader()
    reader.feed(_ENDLESS_NUMBER.sub("&amp;", _NO_TAG.sub("&lt;", _COMMENT.sub("", text))))
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.parts).splitlines())
    return printable("\n".join(filter(None, lines)).replace("•\n", "• ")), reader.has_secret
