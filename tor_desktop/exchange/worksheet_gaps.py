"""Reading what is written in the gaps beside a worksheet's choice. A refusal speaks in the worksheet's words."""

import re

from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.slips import Gap, Offer
from tor_desktop.exchange.typed_figures import read_figure
from tor_desktop.rules.names import fold, matches, nearest
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, quoted

_MOST_NAMED = 6
_BETWEEN_NAMES = re.compile(r"[,;&+/]|\band\b", re.IGNORECASE)


def _fitting(gap: Gap, text: str) -> list[str]:
    """The ids of the options that the text may mean. What follows a comma in an option may only explain it."""
    options = {key: Named(name=label, also=(label.partition(",")[0],)) for key, label in gap.options.items() if label}
    return matches(text.strip(), options)


def _chosen(gap: Gap, text: str) -> str:
    found = _fitting(gap, text)
    if len(found) == 1:
        return found[0]
    names = [gap.options[key] for key in found] or [each.partition(",")[0] for each in gap.options.values() if each]
    likely = names if len(names) <= _MOST_NAMED else nearest(text, names)
    advice = f" It could be {listed(likely, 'or')}." if likely else ""
    raise Refusal(f"{quoted(text.strip())} is not one of the choices for {quoted(gap.label)}.{advice}")


def _several(gap: Gap, text: str) -> list[str]:
    """The ids of a list of names. A name may itself have an "and" in it, and a space may be all that parts two."""
    names: list[str] = []
    for part in text.split(","):
        for each in [part] if _fitting(gap, part) else _BETWEEN_NAMES.split(part):
            is_a_run = not _fitting(gap, each) and all(_fitting(gap, word) for word in each.split())
            names += each.split() if is_a_run else [each]
    return sorted({_chosen(gap, name) for name in names if fold(name)})


def _number(gap: Gap, text: str) -> int:
    try:
        amount = read_figure(text).amount
    except Refusal:
        amount = 0
    if amount < 1:
        raise Refusal(f"{quoted(gap.label)} needs a whole number from 1 up, not {quoted(text)}.")
    return amount


def _answer(gap: Gap, text: str) -> object:
    if gap.kind == "several":
        return _several(gap, text)
    if gap.kind == "choice":
        return _chosen(gap, text)
    return _number(gap, text) if gap.kind == "number" else text


def answers_to(offer: Offer, page: Returned) -> dict[str, object]:
    """What is written beside a choice, by the fields of its order."""
    answers = {}
    for name, gap in offer.gaps.items():
        text = page.typed.get(name, "").strip()
        if answer := text and _answer(gap, text):
            answers[gap.key] = answer
        elif gap.required and gap.kind == "choice" and len(gap.options) == 1:
            (answers[gap.key],) = gap.options
        elif gap.required:
            raise Refusal(f"Nothing is written for {quoted(gap.label)}.")
    return answers
