"""A row's note is printed on the sheet, so it follows the figures that it speaks of."""

import re
from collections.abc import Iterator

from tor_desktop.campaign.house_rules.rulebook import Rulebook, fitting
from tor_desktop.campaign.house_rules.tree import RuleNode, dig, nested
from tor_desktop.campaign.rule_data import Layer, merged

_LONGEST = 1_000
_WORDING = ("name", "also", "note", "offer")


def _has_note(node: RuleNode) -> bool:
    return isinstance(node.value, dict) and node.entry_shape is None and "note" in node.value


def _described(book: Rulebook, node: RuleNode, depth: int) -> Iterator[tuple[tuple[str, ...], RuleNode]]:
    for each in node.children():
        if each.is_figure and each.key not in _WORDING and fitting(each, book.guide.described):
            yield each.path[depth:], each
        elif not each.is_figure and each.value and not _has_note(each):
            yield from _described(book, each, depth)


def _with_number(note: str, key: str, old: object, new: object) -> str | None:
    """As in "+2 maximum Endurance" and "2 less Load"."""
    if type(old) is not int or type(new) is not int:
        return None
    said = rf"(?<![\w+])(?:{re.escape(f'{old:+}')}|{-old} less)(?=d?(?: [\w']+){{0,3}} (?:{key.replace('_', '|')})\b)"
    text, count = re.subn(said, f"{new:+}", note, flags=re.IGNORECASE)
    return text if count == 1 else None


def _reworded(book: Rulebook, model: RuleNode, row: RuleNode, *, is_ours: bool = True) -> str:
    """The model's note, for the row's figures. Words that a group wrote only have their numbers put right."""
    old = dict(_described(book, model, len(model.path)))
    new = dict(_described(book, row, len(row.path)))
    note = str(model.value["note"])
    unsaid = []
    for path, node in (old | new).items():
        was = dig(model.value, path)
        now = dig(row.value, path)
        if was != now:
            if (text := _with_number(note, node.key, was, now)) is None:
                unsaid.append(f"{node.name}: {book.text(node, now)}")
            note = text or note
    if unsaid and is_ours:
        note = f"House rule. {'; '.join(unsaid)}. In place of the usual: {note}"
    return note[:_LONGEST]


def _owners(book: Rulebook) -> Iterator[RuleNode]:
    for change in book.changes():
        owner: RuleNode | None = change
        while owner and not _has_note(owner):
            owner = owner.parent
        yield from filter(None, (owner, *filter(_has_note, change.within())))


def notes_to_match(step: Rulebook, shipped: RuleNode) -> Layer:
    """New notes for the rows that differ in `step`, but for those whose note was written in the same step."""
    changes = Layer()
    for row in {each.path: each for each in _owners(step) if each.value["note"]}.values():
        note = row.value["note"]
        old = RuleNode(row.path, row.declared, step.was(row), row.parent, labels=row.labels)
        section = shipped.child(row.path[0])
        models = [each for each in section.within() if _has_note(each) and each.shape == row.shape]
        models.sort(key=lambda each: each.path != row.path)
        is_untouched = old.value and old.value["note"] == note
        fits = (it for it in models if it.value["note"] == note or (is_untouched and _reworded(step, it, old) == note))
        if model := next(fits, None):
            text = _reworded(step, model, row)
        else:
            text = _reworded(step, old, row, is_ours=False) if is_untouched else note
        if text != note:
            changes = merged(changes, nested((*row.path, "note"), text))
    return changes
