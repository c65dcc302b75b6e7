"""Sheets, reports and sentences as Markdown or BBCode, for groups that play by post."""

import re
from collections.abc import Iterable
from typing import Literal

from tor_desktop.sheet.cells import Words
from tor_desktop.sheet.emphasis import with_emphasis
from tor_desktop.sheet.pages import Card, Paper
from tor_desktop.sheet.text import card_heading, cell_text

Markup = Literal["markdown", "bbcode"]
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|#&~$!@^]|(?<=\w):(?=//)|(?<=^\d)\.|^[-+=]|(?<=\d)[.)](?= )", re.MULTILINE)


def escaped(text: str, markup: Markup) -> str:
    """BBCode has no escape that all forums know, so a bracket is parted from its tag by a space of no width."""
    if markup == "bbcode":
        return text.replace("[", "[\u200b").replace("<", "<\u200b")
    return _MARKDOWN_SIGNS.sub(lambda sign: f"\\{sign.group()}", text)


def _bold(text: str, markup: Markup) -> str:
    return f"[b]{text}[/b]" if markup == "bbcode" else f"**{text}**"


def _titled(title: str, text: str) -> str:
    """A bare figure needs its column's title; words speak for themselves."""
    return f"{title} {text}".strip() if text and not (len(text) > 1 and text[0].isalpha()) else text


def _card(card: Card, markup: Markup) -> list[str]:
    def plain(text: str) -> str:
        return escaped("; ".join(text.strip().splitlines()), markup)

    titles = [column.title for column in card.all_columns()]
    items = []
    for row in card.rows:
        first, *rest = [cell_text(cell) for cell in row]
        named = (_titled(title, text) for title, text in zip(titles[1:], rest, strict=False))
        if line := ": ".join(filter(None, (first, ", ".join(filter(None, named))))):
            items.append(plain(line))
    head = _bold(plain(card_heading(card)), markup)
    if not items:
        return []
    return (
        [head, "[list]", *(f"[*]{item}" for item in items), "[/list]"]
        if markup == "bbcode"
        else [head, "", *(f"- {item}" for item in items), ""]
    )


def paper_markup(paper: Paper, markup: Markup) -> str:
    title = escaped(paper.title, markup)
    subtitle = escaped(paper.subtitle, markup)
    top = [f"[b]{title}[/b]", f"[i]{subtitle}[/i]", ""] if markup == "bbcode" else [f"## {title}", "", subtitle, ""]
    cards = (card for leaf in paper.leaves for band in leaf for card in band)
    return "\n".join((*top, *(line for card in cards for line in _card(card, markup)))).rstrip() + "\n"


def sentences_markup(sentences: Iterable[str], markup: Markup) -> str:
    """A step of the chronicle, such as a roll."""
    lines = [escaped(line, markup) for sentence in sentences for line in sentence.splitlines()]
    return (
        "[quote]" + "\n".join(lines) + "[/quote]\n"
        if markup == "bbcode"
        else "".join(f"> {line}  \n" for line in lines)
    )


def _marked(words: Words, markup: Markup) -> str:
    text = escaped(words.text, markup)
    if words.is_emphatic:
        text = f"[i]{text}[/i]" if markup == "bbcode" else f"*{text}*"
    return _bold(text, markup) if words.is_strong else text


def prose_markup(text: str, markup: Markup) -> str:
    """Its emphasis becomes the forum's own, and nothing else in it is markup."""
    lines = (
        "".join(_marked(each, markup) for each in with_emphasis(line.strip())) for line in text.strip().splitlines()
    )
    return "".join(f"{line}  \n" if line and markup == "markdown" else f"{line}\n" for line in lines)
