"""One hero's share of the chronicle, which a player's copy carries along. Call these inside a transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from peewee import Model, chunked, fn

from tor_desktop.rules.names import fold
from tor_desktop.store.connection import Database
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.history import in_sight, removals, rows_of
from tor_desktop.store.pictures import put_pictures
from tor_desktop.store.rows import brief
from tor_desktop.store.schema import Act, Entry, Figure, Step

# A row of each table has at most twelve values, and older builds of SQLite take no more than 999 in one query.
_ROWS_AT_A_TIME = 80


class OwnEntry(NamedTuple):
    step: int
    act: int
    time: str
    year: int
    text: str
    heroes: str
    secret: bool
    kind: str
    topics: str
    figures: str
    gist: str
    notable: bool
    headline: str
    tale: str


class Receipt(NamedTuple):
    """For an order of a player's that has been dealt with."""

    act: int
    ticket: str
    step: int
    # The name of the act's action.
    do: str
    source: str | None
    sent: str | None


class Carried(NamedTuple):
    entries: Sequence[OwnEntry] = ()
    # The digest of each receipt's ticket, since a ticket may have been written by hand.
    receipts: Sequence[str] = ()
    pictures: Sequence[bytes] = ()
    # By the act of each journal entry that the player may edit: its `carried_order`.
    orders: Mapping[int, str] = {}


def carried_order(**fields: str) -> str:
    return msgspec.json.encode({"do": "carried", **fields}).decode()


def source_of_a_copy(copy: str, hero: str) -> str:
    """It ends with the hero, by which their receipts are found even if no order names them."""
    return f"copy {copy} of {hero}"


def _entries(file: CampaignFile, *conditions: Any) -> list[OwnEntry]:
    of_the_entry = (Entry.year, Entry.text, Entry.heroes, Entry.secret, Entry.kind, Entry.topics, Entry.figures)
    query = Entry.select(Step.id, Act.id, Step.time, *of_the_entry, Entry.gist, Act.notable, Entry.headline, Entry.tale)
    query = query.join(Act).join(Step).where(in_sight(), *conditions)
    return [OwnEntry(*row) for row in rows_of(file, query.order_by(Entry.id))]


def entries_about(file: CampaignFile, hero: str, landmarks: Collection[str], *conditions: Any) -> list[OwnEntry]:
    """Oldest first, with the sentences about nobody whose kind is among the `landmarks`."""
    is_a_landmark = (Entry.heroes == "") & Entry.kind.in_(list(landmarks))
    return _entries(
        file, Entry.heroes.contains(hero) | is_a_landmark, Act.id > removals(file).get(hero, 0), *conditions
    )


def career_entries(
    file: CampaignFile, hero: str, landmarks: Collection[str], kinds: Collection[str], figures: Collection[str]
) -> list[OwnEntry]:
    """Of `entries_about`, those that are notable, of one of the `kinds`, or change one of the hero's `figures`."""
    wanted = (
        Entry.select(Entry.id).where(Entry.act.in_(Act.select(Act.id).where(Act.notable == 1)))
        + Entry.select(Entry.id).where(Entry.kind.in_([*landmarks, *kinds]))
        + Figure.select(Figure.entry).where(Figure.owner == hero, Figure.field.in_(list(figures)))
    )
    return entries_about(file, hero, landmarks, Entry.id.in_(wanted))


def latest_about(file: CampaignFile, hero: str, acts: int) -> list[OwnEntry]:
    """Of the last so many acts, so that it is as quick in a long chronicle as in a short one."""
    latest = Act.select(Act.id).order_by(Act.id.desc()).limit(acts)
    return _entries(file, Entry.act.in_(latest), Entry.heroes.contains(hero), ~Step.carried)


def receipts(file: CampaignFile, hero: str) -> list[Receipt]:
    """Of every order from the hero's copies, and from any file that has told of them."""
    telling = Entry.select(Entry.act).where(Entry.heroes.contains(hero))
    theirs = Act.alias()
    sources = theirs.select(theirs.source).where(theirs.id.in_(telling), theirs.ticket.is_null(False))
    is_theirs = Act.source.in_(sources) | Act.id.in_(telling) | Act.source.endswith(f" of {hero}")
    query = Act.select(Act.id, Act.ticket, Step.id, fn.json_extract(Act.order, "$.do"), Act.source, Act.sent).join(Step)
    query = query.where(in_sight(), Act.ticket.is_null(False), is_theirs | Step.carried)
    return [Receipt(*row) for row in rows_of(file, query.order_by(Act.id))]


def _next_id(database: Database, model: type[Model]) -> int:
    """Never that of a row which has been deleted."""
    query = "SELECT seq FROM sqlite_sequence WHERE name = ?"
    last = database.execute_sql(query, (model._meta.table_name,)).fetchall()
    return int(last[0][0]) + 1 if last else 1


def _insert(database: Database, model: type[Model], rows: Iterable[dict[str, Any]]) -> None:
    for some in chunked(rows, _ROWS_AT_A_TIME):
        model.insert_many(some).execute(database)


def add_carried(database: Database, carried: Carried) -> int:
    """Returns the number of the first step: theirs, or if there are none, whichever comes next.
    The receipts share one step, which has no sentence.
    """
    put_pictures(database, carried.pictures)
    first_step = _next_id(database, Step)
    first_act = _next_id(database, Act)
    steps: list[dict[str, Any]] = []
    acts: list[dict[str, Any]] = []
    entries: list[dict[str, Any]] = []

    def add_step(time: str, year: int, summary: str) -> None:
        steps.append({"id": first_step + len(steps), "time": time, "year": year, "summary": summary, "carried": True})

    def add_act(*, notable: bool, ticket: str | None = None, order: str | None = None) -> None:
        fields = {"order": order or carried_order(), "changes": "[]", "notable": notable, "ticket": ticket}
        acts.append({"id": first_act + len(acts), "step": steps[-1]["id"], **fields})

    if carried.receipts:
        add_step("", 0, "")
    for receipt in carried.receipts:
        add_act(notable=False, ticket=receipt)
    for _, (first, *rest) in groupby(carried.entries, lambda entry: entry.step):
        add_step(first.time, first.year, brief(first.text))
        for _, of_an_act in groupby((first, *rest), lambda entry: entry.act):
            told = list(of_an_act)
            add_act(notable=told[0].notable, order=carried.orders.get(told[0].act))
            entries += (_entry_row(entry, acts[-1]["id"]) for entry in told)
    for model, rows in ((Step, steps), (Act, acts), (Entry, entries)):
        _insert(database, model, rows)
    return first_step


def _entry_row(entry: OwnEntry, act: int) -> dict[str, Any]:
    stored = {
        field: getattr(entry, field)
        for field in ("year", "text", "heroes", "kind", "figures", "gist", "headline", "tale")
    }
    return stored | {"act": act, "folded": fold(entry.text), "secret": False, "topics": ""}


def is_carried(file: CampaignFile, step: int) -> bool:
    return bool(Step.select(Step.carried).where(Step.id == step).scalar(file.database))
