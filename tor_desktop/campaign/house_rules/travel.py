"""The rows of a group's own that go along with a hero."""

from collections.abc import Iterator

from tor_desktop.campaign.house_rules.own_layer import whole_book
from tor_desktop.campaign.house_rules.spots import dig, nested, plain
from tor_desktop.campaign.rule_data import REMOVED, Layer, merged
from tor_desktop.rules.state import Company, Hero


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _words_in(inner)


def _needed(company: Company, layer: Layer, hero: Hero, *, beside_own: bool) -> Layer:
    """The layer's rows that the hero names, or that those name, unless the company's rules have them."""
    book = whole_book(company)
    known, rows = (book.root if beside_own else book.shipped).value, {}
    for table in (tuple(place.split(".")) for place in book.guide.open):
        entries = dig(layer, table)
        for key, row in entries.items() if isinstance(entries, dict) else ():
            if row != REMOVED and dig(known, (*table, key)) is None:
                rows[*table, key] = row
    wanted, found = set(_words_in(plain(hero))), Layer()
    while more := [path for path in rows if path[-1] in wanted]:
        for path in more:
            wanted |= set(_words_in(rows[path]))
            found = merged(found, nested(path, rows.pop(path)))
    return found


def rows_to_send(company: Company, hero: Hero) -> Layer:
    return _needed(company, plain(company.house_rules), hero, beside_own=False) if company.house_rules else {}


def rows_to_take(company: Company, sent: Layer, hero: Hero) -> Layer:
    """The campaign's own rule data is never overwritten."""
    return _needed(company, sent, hero, beside_own=True) if sent else {}
