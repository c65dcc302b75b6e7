"""The rows that go along with a hero: into another campaign, or on after they are removed."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tor_desktop.campaign.house_rules.own_layer import whole_book
from tor_desktop.campaign.house_rules.tree import dig, nested
from tor_desktop.campaign.rule_data import REMOVED, Layer, data_for, guide_of, merged, with_every_module
from tor_desktop.campaign.secrecy import public_company
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import Company, Hero
from tor_desktop.store.changes import plain


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _words_in(inner)


def _needed(company: Company, known: Any, holder: object, *layers: Layer) -> Layer:
    """The layers' rows that the holder names, or that those name, unless they are `known`. A later layer wins."""
    rows = {}
    for table in (tuple(place.split(".")) for place in guide_of(company.rules).open):
        for entries in (dig(layer, table) for layer in layers):
            if isinstance(entries, dict):
                for key, row in entries.items():
                    if row != REMOVED and dig(known, (*table, key)) is None:
                        rows[*table, key] = row
    wanted = set(_words_in(plain(holder))) if rows else set()
    found = Layer()
    while more := [path for path in rows if path[-1] in wanted]:
        for path in more:
            wanted |= set(_words_in(rows[path]))
            found = merged(found, nested(path, rows.pop(path)))
    return found


def rows_to_send(company: Company, hero: Hero, *, with_secrets: bool) -> Layer:
    seen = company if with_secrets else public_company(company)
    own = [plain(layer) for layer in (seen.kept_rows, seen.house_rules) if layer]
    return _needed(company, whole_book(company).shipped.value, hero, *own) if own else {}


def rows_to_take(company: Company, sent: Layer, hero: Hero) -> Layer:
    """The campaign's own rule data is never overwritten, and what it has removed is not brought back."""
    if not sent:
        return {}
    return _needed(company, merged(whole_book(company).root.value, plain(company.kept_rows)), hero, sent)


def keep_what_is_held(game: BaseGame, earlier: Company) -> None:
    """Rows that are gone, but that someone has, are kept as they last stood under the `earlier` rules."""
    company = game.company
    if not (company.house_rules or earlier.house_rules):
        return
    shipped = plain(data_for(with_every_module(replace(company, house_rules={}))))
    then = plain(data_for(with_every_module(earlier)))
    now = plain(data_for(with_every_module(company)))
    holders = (game.state.heroes, replace(company, house_rules={}, kept_rows={}))
    kept = _needed(company, now, holders, shipped, plain(company.kept_rows), then)
    if kept != company.kept_rows:
        game.change_company(kept_rows=kept)
