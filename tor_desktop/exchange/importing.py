"""Heroes from a file of any kind that we know, told by its content."""

import dataclasses
import re
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from tor_desktop.campaign.rule_data import find_edition
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.batch import Arrival, Batch
from tor_desktop.exchange.file_kinds import BYTES_TO_TELL_BY, FileKind, kind_of, reader_for
from tor_desktop.exchange.files import as_text, megabytes, read_file, refusals_within, start_of
from tor_desktop.exchange.hero_file import ATTACHMENT_SUFFIX, LARGEST_HERO_FILE, content_of, read_hero_file
from tor_desktop.exchange.import_hero import already_here
from tor_desktop.importers.findings import Answers, typed_key
from tor_desktop.rules.names import fold
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import MOST_HEROES

if TYPE_CHECKING:
    from tor_desktop.exchange.other_tools import Found

_LARGEST_FROM_ANOTHER_TOOL = 2_000_000
LARGEST_PDF = 100_000_000
_FENCE = re.compile(r"\A```(?:json)?|```\Z")


def is_a_pdf(source: Path | bytes) -> bool:
    start = start_of(source) if isinstance(source, Path) else source[:BYTES_TO_TELL_BY]
    return kind_of(start) is FileKind.PDF


def content_at(source: Path | bytes) -> bytes:
    """The bytes of a file, or of what was pasted."""
    return read_file(source, LARGEST_PDF) if isinstance(source, Path) else source


def _refusals_about(source: Path | bytes) -> AbstractContextManager[object]:
    return refusals_within(source.name) if isinstance(source, Path) else nullcontext()


def _attached(data: bytes) -> list[bytes]:
    from tor_desktop.exchange.pdf_forms import opened_pdf

    with opened_pdf(data) as document:
        attachments = (document.get_attachment(n) for n in range(min(MOST_HEROES, document.count_attachments())))
        found = [bytes(each.get_data()) for each in attachments if each.get_name().endswith(ATTACHMENT_SUFFIX)]
    if not found:
        raise Refusal(
            "It is a PDF with no hero attached, and none typed into its fields. A sheet saved by tor-desktop has one, "
            "as has the second edition's usual fillable sheet; printing either again drops it."
        )
    return found


def _text_of(content: bytes) -> str:
    largest = LARGEST_HERO_FILE if kind_of(content[:BYTES_TO_TELL_BY]) is FileKind.HERO else _LARGEST_FROM_ANOTHER_TOOL
    if len(content) > largest:
        raise Refusal(f"It is larger than a hero file may be ({megabytes(largest)}).")
    # Text that was copied from a chat may still have its code fence.
    if not (text := _FENCE.sub("", as_text(content).strip())).strip():
        raise Refusal("It is empty.")
    return text


def _batch_of_ours(texts: list[str], session: Session) -> Batch:
    game = session.game
    actions = [read_hero_file(text, game, session.edition) for text in texts]
    gaps = (each.shares_left_behind(game, already_here(game, each.arrival) or each.arrival) for each in actions)
    return Batch([Arrival(each) for each in actions], remark=" ".join(told for gap in gaps for told in gap))


def _texts_in(data: bytes) -> list[str]:
    kind = reader_for(data[:BYTES_TO_TELL_BY])
    if kind is not FileKind.HERO:
        raise Refusal(f"It is {kind.title}, not a hero.")
    return list(map(_text_of, _attached(data) if is_a_pdf(data) else [data]))


def _in_a_form(data: bytes) -> "list[Found]":
    if not is_a_pdf(data):
        return []
    from tor_desktop.exchange.other_tools import heroes_in_a_form
    from tor_desktop.exchange.pdf_forms import fields_in

    return heroes_in_a_form(fields_in(data))


def _remark_on_typing(data: bytes) -> str:
    if not is_a_pdf(data):
        return ""
    from tor_desktop.exchange.pdf_forms import returned_pages

    again = "This is the hero as they were printed. To apply what was typed on the sheet, import it once more."
    return again if returned_pages(data) else ""


def edition_of_heroes(source: Path | bytes) -> str:
    """The id of the rule set that they are for."""
    from tor_desktop.exchange import other_tools

    data = content_at(source)
    with _refusals_about(source):
        if found := _in_a_form(data):
            return found[0].tool.rules
        text = _texts_in(data)[0]
        if found := other_tools.heroes_in(text):
            return found[0].tool.rules
        return find_edition(content_of(text).rules)


def read_heroes(
    source: Path | bytes, session: Session, cultures: Mapping[str, str] = {}, names: Mapping[str, str] = {}
) -> Batch:
    """The heroes in a file, or in what was pasted.

    `cultures` answer its questions, by hero or under "" for any. `names` give ours for those in the file.
    """
    # The readers of other tools are loaded only now, so that the program starts without them.
    from tor_desktop.exchange import other_tools

    data = content_at(source)
    answers = Answers(
        cultures={fold(hero): culture for hero, culture in cultures.items()},
        names={typed_key(theirs): ours for theirs, ours in names.items()},
    )
    with _refusals_about(source):
        found = _in_a_form(data)
        texts = [] if found else _texts_in(data)
        # Only our own PDFs bring several texts.
        if len(texts) == 1:
            found = other_tools.heroes_in(texts[0])
        if found:
            return other_tools.read_found(found, session.game, session.edition, answers)
        batch = _batch_of_ours(texts, session)
        return dataclasses.replace(batch, remark=f"{batch.remark} {_remark_on_typing(data)}".strip())
