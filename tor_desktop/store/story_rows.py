"""What the story reads of the chronicle. Each query goes by an index, so a long chronicle is as quick as a short one.

Call these inside a transaction of the file.
"""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from peewee import chunked, fn

from tor_desktop.rules.names import fold
from tor_desktop.rules.story import Span
from tor_desktop.store.connection import MOST_VALUES
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.history import Shift, rows_of
from tor_desktop.store.schema import Act, Entry, Figure, Step


class StoryEntry(NamedTuple):
    id: int
    act: int
    step: int
    time: str
    year: int
    text: str
    heroes: str
    secret: bool
    kind: str
    topics: str
    headline: str
    tale: str
    carried: bool
    gist: str


def span_of_year(file: CampaignFile, year: int, within: Span) -> Span | None:
    """A late player's entries may lie among those of the next year."""
    of_the_year = Entry.year == year, Entry.id.between(*within)
    first, last = (Entry.select(end(Entry.id)).where(*of_the_year).scalar(file.database) for end in (fn.MIN, fn.MAX))
    return Span(first, last) if first else None


def years(file: CampaignFile, within: Span) -> list[int]:
    """It leaps from year to year in the index."""
    query = """
        WITH RECURSIVE years(year) AS (
            SELECT MIN(year) FROM entry
            UNION ALL SELECT (SELECT MIN(year) FROM entry WHERE entry.year > years.year) FROM years WHERE year NOT NULL
        )
        SELECT year FROM years WHERE EXISTS (SELECT 1 FROM entry WHERE entry.year = years.year AND id BETWEEN ? AND ?)
    """
    return [year for (year,) in file.database.execute_sql(query, within).fetchall()]


def _selection() -> Any:
    said = (Entry.year, Entry.text, Entry.heroes, Entry.secret, Entry.kind, Entry.topics, Entry.headline, Entry.tale)
    return Entry.select(Entry.id, Act.id, Step.id, Step.time, *said, Step.carried, Entry.gist).join(Act).join(Step)


def _entries(file: CampaignFile, *conditions: Any) -> list[StoryEntry]:
    # Sorted here, since to ask for an order would tempt SQLite away from the index.
    return sorted(StoryEntry(*row) for row in rows_of(file, _selection().where(*conditions)))


def _of_kinds(kinds: Collection[str], within: Span) -> Any:
    return Entry.id.in_(Entry.select(Entry.id).where(Entry.kind.in_(list(kinds)), Entry.id.between(*within)))


def entries_of_kinds(file: CampaignFile, kinds: Collection[str], within: Span) -> list[StoryEntry]:
    return _entries(file, _of_kinds(kinds, within))


def firsts_of_kinds(file: CampaignFile, kinds: Collection[str], within: Span) -> list[StoryEntry]:
    """Of each act, only its first sentence of those kinds."""
    firsts = Entry.select(fn.MIN(Entry.id)).where(_of_kinds(kinds, within)).group_by(Entry.act)
    return _entries(file, Entry.id.in_(firsts))


def first_of_kinds(file: CampaignFile, kinds: Collection[str], year: int, within: Span) -> StoryEntry | None:
    first = Entry.select(fn.MIN(Entry.id)).where(_of_kinds(kinds, within), Entry.year == year)
    return next(iter(_entries(file, Entry.id == first)), None)


def entries_naming(
    file: CampaignFile, kinds: Collection[str], names: Collection[str], hero: str, within: Span
) -> list[StoryEntry]:
    ways = [Entry.folded.contains(fold(name)) for name in names] + ([Entry.heroes == hero] if hero else [])
    return _entries(file, _of_kinds(kinds, within), reduce(or_, ways))


def entries_of_acts(file: CampaignFile, acts: Collection[int]) -> list[StoryEntry]:
    """In the order of the acts as they are given."""
    found = [entry for some in chunked(acts, MOST_VALUES) for entry in _entries(file, Entry.act.in_(some))]
    places = {act: place for place, act in enumerate(acts)}
    return sorted(found, key=lambda entry: places[entry.act])


def last_of_topic(file: CampaignFile, kind: str, topic: str, within: Span) -> StoryEntry | None:
    return next(reversed(_entries(file, _of_kinds([kind], within), Entry.topics == topic)), None)


def latest_acts(file: CampaignFile, year: int, span: Span, hero: str, most: int) -> list[int]:
    """Those with a sentence in the span, about the hero if one is given. The latest comes first."""
    query = Entry.select(Entry.act).distinct().where(Entry.year == year, Entry.id.between(*span))
    if hero:
        query = query.where(Entry.heroes.contains(hero))
    return [act for (act,) in rows_of(file, query.order_by(Entry.id.desc()).limit(most))]


def shifts_within(file: CampaignFile, span: Span) -> list[tuple[int, int, Shift]]:
    """Each after its step and its act."""
    query = Figure.select(Act.step, Act.id, Figure.owner, Figure.field, Figure.before, Figure.after)
    query = query.join(Entry).join(Act).where(Figure.entry.between(*span))
    return [(step, act, Shift(*shift)) for step, act, *shift in rows_of(file, query)]


def values_after(file: CampaignFile, owner: str, field: str, within: Span) -> dict[int, int]:
    """By each entry that changed it."""
    query = Figure.select(Figure.entry, Figure.after)
    return dict(rows_of(file, query.where(Figure.owner == owner, Figure.field == field, Figure.entry.between(*within))))


def changes_by_year(
    file: CampaignFile, owners: Collection[str], field: str, within: Span
) -> list[tuple[str, int, int]]:
    """Each owner and year, with what the figure gained in it."""
    query = Figure.select(Figure.owner, Figure.year, fn.SUM(Figure.after - Figure.before))
    query = query.where(Figure.owner.in_(list(owners)), Figure.field == field, Figure.entry.between(*within))
    return rows_of(file, query.group_by(Figure.owner, Figure.year))


def postings(file: CampaignFile, owner: str, fields: Collection[str], within: Span) -> list[tuple[StoryEntry, Shift]]:
    """Each change of those figures, oldest first, with the sentence that tells of it."""
    query = _selection().select_extend(Figure.field, Figure.before, Figure.after).join_from(Entry, Figure)
    query = query.where(Figure.owner == owner, Figure.field.in_(list(fields)), Figure.entry.between(*within))
    rows = rows_of(file, query)
    return sorted((StoryEntry(*entry), Shift(owner, field, before, after)) for *entry, field, before, after in rows)
