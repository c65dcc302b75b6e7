"""The campaign's own layer of rule data, which holds only what differs."""

from typing import Any

from msgspec.structs import replace

from tor_desktop.campaign.house_rules.entries import Reader
from tor_desktop.campaign.house_rules.rulebook import Rulebook
from tor_desktop.campaign.house_rules.tree import dig
from tor_desktop.campaign.rule_data import REMOVED, Layer, with_every_module
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Company
from tor_desktop.store.changes import plain


def whole_book(company: Company, own: Layer | None = None) -> Rulebook:
    """Changes are judged with every module on, so that switching one never spoils them."""
    return Rulebook(with_every_module(company if own is None else replace(company, house_rules=own)))


def between(before: Company, after: Company) -> Rulebook:
    """Measured against the rules as they just were, not as they were shipped."""
    book = whole_book(after)
    book.shipped = whole_book(before).root
    return book


def _overlaid(own: Layer, change: Layer) -> Layer:
    def both(old: object, new: object) -> object:
        is_deeper = isinstance(old, dict) and isinstance(new, dict) and REMOVED not in (old, new)
        return _overlaid(old, new) if is_deeper else new  # type: ignore[arg-type]

    return own | {key: both(own.get(key), value) for key, value in change.items()}


def _pruned(own: Layer, in_force: Any, possible: Any) -> Layer:
    """Without what says the same as the shipped data, with the modules as they are and with all of them."""
    kept = {}
    for key, given in own.items():
        now = dig(in_force, (key,))
        ever = dig(possible, (key,))
        value = _pruned(given, now, ever) if isinstance(given, dict) and given != REMOVED else given
        if value == REMOVED:
            is_idle = ever is None
        elif isinstance(value, dict):
            is_idle = not value and ever is not None
        else:
            is_idle = possible is not None and value == ever and (in_force is None or value == now)
        if not is_idle:
            kept[key] = value
    return kept


def with_changes(company: Company, typed: Layer) -> Layer:
    book = whole_book(company)
    in_force = Rulebook(company).shipped.value
    own = plain(company.house_rules)

    def layer(after: Rulebook | None) -> Layer:
        return _pruned(_overlaid(own, Reader(book, after).read(book.root, typed)), in_force, book.shipped.value)

    # Twice, since a row may name another that comes with it.
    return layer(whole_book(company, layer(None)))


def without(own: Layer, path: tuple[str, ...]) -> Layer:
    """A list is one change, whichever of its entries is named."""
    if not path or path[0] not in own:
        return own if path else {}
    inner = without(own[path[0]], path[1:]) if isinstance(own[path[0]], dict) else {}
    return {key: inner if key == path[0] else value for key, value in own.items() if key != path[0] or inner}


def require_nothing_left_dangling(company: Company, own: Layer) -> None:
    before = whole_book(company)
    after = whole_book(company, own)
    tables = {place for places in after.guide.refers.values() for place in places}
    if all(before.root.at(place).entries.keys() <= after.root.at(place).entries.keys() for place in tables):
        return
    for node in after.root.within():
        if node.value and (options := after.options(node)) is not None and after.refers(node):
            known = before.options(node) or {}
            for key in [node.value] if isinstance(node.value, str) else node.value:
                if key in known and key not in options:
                    raise Refusal(f"{known[key].name} is still named in {node.title}. Take it out of that first.")
