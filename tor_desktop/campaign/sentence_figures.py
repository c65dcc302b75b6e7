"""The figures that each sentence of the chronicle tells of, so that nothing need be read out of its words."""

from collections.abc import Iterator, Sequence
from typing import Any

from tor_desktop.campaign.secrecy import declared_public
from tor_desktop.rules.game import Line
from tor_desktop.rules.state import COMPANY, Campaign, records_in
from tor_desktop.store.history import Shift

_TABLES = (COMPANY, "heroes", "holdings")
_State = Campaign[Any, Any]


def _shifts(key: str, old: object, new: object, fields: Sequence[str]) -> Iterator[Shift]:
    """A record that is new had nothing before."""
    for field in fields:
        before = getattr(old, field, 0)
        after = getattr(new, field)
        if before != after and None not in (before, after):
            yield Shift(key, field, before, after)


def _tellers(lines: Sequence[Line], table: str, key: str) -> list[int]:
    """The places of the sentences that could tell of a record: the public ones, and of those the ones about it."""
    everyone = list(range(len(lines)))
    public = [place for place in everyone if not lines[place].secret] or everyone
    if table != "heroes":
        return public
    return [place for place in public if key in lines[place].heroes] or public


def figures_by_sentence(
    lines: Sequence[Line], before: _State, said_in: Sequence[_State], after: _State
) -> list[list[Shift]]:
    """A change goes with the next sentence about its record, or else with the last.

    Only whole numbers that players may see are kept. `said_in` has the state in which each sentence was said.
    """
    figures: list[list[Shift]] = [[] for _ in lines]
    public = declared_public(after.company.rules)
    for table in _TABLES:
        old_records = records_in(before, table)
        for key, record in records_in(after, table).items():
            old = old_records.get(key)
            if old is record:
                continue
            shown = public.fields_at(table) - {"number"}
            fields = [each for each in record.__struct_fields__ if each in shown and type(getattr(record, each)) is int]
            tellers = _tellers(lines[: len(said_in)], table, key)
            for place in tellers:
                new = record if place == tellers[-1] else records_in(said_in[place], table).get(key)
                if new is not None:
                    figures[place] += _shifts(key, old, new, fields)
                    old = new
    for key, gone in before.heroes.items():
        if key not in after.heroes and lines and (treasure := getattr(gone, "treasure", 0)):
            # So that their ledger still adds up.
            figures[0].append(Shift(key, "treasure", treasure, 0))
    return figures
