"""Reading what was typed into a PDF's fields."""

import ctypes
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, NamedTuple

import msgspec
import pypdfium2
import pypdfium2.raw as pdfium

from tor_desktop.campaign.parsing import read
from tor_desktop.exchange.slips import Slip
from tor_desktop.importers.document import printable
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.composed import SLIP
from tor_desktop.store.schema import FORMAT_VERSION

_MOST_FIELDS = 60_000
_BOXES = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)
# Where a PDF has several heroes, each one's fields have a number and a colon before their keys.
_HEROS_PREFIX = re.compile(r"[0-9]+:")
# What a ticked box reads as, whatever its form calls that.
_TICKED = "1"


class Returned(NamedTuple):
    """One of our fillable pages, and its fields by their keys."""

    slip: Slip
    typed: Mapping[str, str]


@contextmanager
def opened_pdf(data: bytes) -> Iterator[Any]:
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        raise Refusal("It is a PDF that cannot be read: it is damaged, or has a password.") from error


def _text(fill: Callable[[Any, int], int]) -> str:
    """A text from pdfium, which is asked twice: for the length, and then for the text."""
    size = fill(None, 0)
    buffer = ctypes.create_string_buffer(size)
    fill(ctypes.cast(buffer, ctypes.POINTER(pdfium.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")


def _value(form: Any, widget: Any) -> str:
    if pdfium.FPDFAnnot_GetFormFieldType(form, widget) not in _BOXES:
        return printable(_text(partial(pdfium.FPDFAnnot_GetFormFieldValue, form, widget)))
    # Some programs set only the box's value, and some only its look.
    value, look = (_text(partial(pdfium.FPDFAnnot_GetStringValue, widget, key)) for key in (b"V", b"AS"))
    return "" if (value or look).lstrip("/") in ("", "Off") else _TICKED


def fields_in(data: bytes) -> dict[str, str]:
    """What is in its fields, by their names. A PDF that is no form has none."""
    fields: dict[str, str] = {}
    with opened_pdf(data) as document:
        if document.get_formtype() != pdfium.FORMTYPE_ACRO_FORM:
            return {}
        document.init_forms()
        seen = 0
        for page in document:
            count = pdfium.FPDFPage_GetAnnotCount(page)
            seen += count
            if seen > _MOST_FIELDS:
                raise Refusal(f"It has more than {_MOST_FIELDS} fields, which no sheet has.")
            for place in range(count):
                widget = pdfium.FPDFPage_GetAnnot(page, place)
                if name := _text(partial(pdfium.FPDFAnnot_GetFormFieldName, document.formenv, widget)):
                    fields[name] = fields.get(name) or _value(document.formenv, widget)
                pdfium.FPDFPage_CloseAnnot(widget)
    return fields


def _slip(text: str) -> Slip:
    damaged = Refusal("It is a fillable page of tor-desktop, but the part that says whose it is has been damaged.")
    try:
        document = msgspec.json.decode(text, type=dict[str, Any])
    except (ValueError, RecursionError) as error:
        raise damaged from error
    if isinstance(document.get("version"), int) and document["version"] > FORMAT_VERSION:
        raise Refusal("It was printed by a newer tor-desktop; update this one to read it.")
    try:
        return read(document, Slip)
    except Refusal as error:
        raise damaged from error


def returned_pages(data: bytes) -> list[Returned]:
    """Our own fillable pages among its fields."""
    by_hero: dict[str, dict[str, str]] = {}
    for name, value in fields_in(data).items():
        prefix = found[0] if (found := _HEROS_PREFIX.match(name)) else ""
        by_hero.setdefault(prefix, {})[name.removeprefix(prefix)] = value
    return [
        Returned(_slip(text), typed)
        for typed in by_hero.values()
        for key, text in typed.items()
        if key.startswith(SLIP)
    ]
