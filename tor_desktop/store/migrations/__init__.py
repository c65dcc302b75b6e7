"""Bringing what an older format stored up to date, wherever it lies: in a campaign, a hero file, orders or a draft.

A migration is pure functions on plain values. None of them may name a class of the present program.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tor_desktop.store.migrations import format_2

Plain = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    """Each function may change the value that it is given."""

    # Given the rule set's id, a record's table, and the record.
    document: Callable[[str, str, Plain], Plain]
    # Given the rule set's id and an action.
    order: Callable[[str, Plain], Plain]
    # Given the figures that a hero file has worked out.
    figures: Callable[[dict[str, int]], dict[str, int]]
    # Given the row of an act and its order, it returns the row.
    act: Callable[[Plain, Plain], Plain]
    # Given the rows of an act's entries, its order and its changes, it returns the rows.
    entries: Callable[[list[Plain], Plain, list[Plain]], list[Plain]]
    # The kinds of record that the format before it did not have.
    new_tables: tuple[str, ...]


# By the version that each leads to.
MIGRATIONS = {
    2: Migration(
        format_2.document, format_2.order, format_2.figures, format_2.act, format_2.entries, format_2.NEW_TABLES
    )
}

# Orders and rules files do not say which format wrote them, so they are read as of the first.
UNSTATED = 1


def migrations_from(version: int) -> Iterator[Migration]:
    return (migration for target, migration in MIGRATIONS.items() if target > version)


def upgraded_document(version: int, rules: str, table: str, document: Plain) -> Plain:
    for migration in migrations_from(version):
        document = migration.document(rules, table, document)
    return document


def upgraded_order(version: int, rules: str, order: Plain) -> Plain:
    for migration in migrations_from(version):
        order = migration.order(rules, order)
    return order


def upgraded_figures(version: int, figures: dict[str, int]) -> dict[str, int]:
    for migration in migrations_from(version):
        figures = migration.figures(figures)
    return figures
