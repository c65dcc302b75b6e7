"""The chronicle's tables. Call these inside a transaction of the file."""

from collections.abc import Collection, Iterable
from functools import reduce
from operator import add
from typing import Any, NamedTuple

import msgspec
from peewee import SQL, chunked, fn

from tor_desktop.rules.company.removal import RemoveHero
from tor_desktop.rules.game import Line
from tor_desktop.rules.names import fold
from tor_desktop.rules.story import Span
from tor_desktop.store.changes import Change, read_changes, stored_changes
from tor_desktop.store.connection import MOST_VALUES
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.rows import brief, stored_order
from tor_desktop.store.schema import Act, Entry, Step

_AMENDING = "amend"
_MOST_WORDS = 20
_PAST_THE_LAST = 2**62


class Origin(NamedTuple):
    """The orders file or player's copy that a step came from, and when that copy sent it."""

    source: str | None = None
    sent: str | None = None


class Shift(NamedTuple):
    """A figure that changed. `owner` is the key of its record."""

    owner: str
    field: str
    before: int
    after: int


class NewAct(NamedTuple):
    order: dict[str, Any]
    changes: list[Change]
    lines: list[Line]
    # For each of the lines.
    figures: list[list[Shift]]
    notable: bool
    ticket: str | None = None
    reverts: int | None = None
    withdraws: int | None = None
    amends: int | None = None


class StepHead(NamedTuple):
    id: int
    summary: str
    sent: bool


class NewStep(NamedTuple):
    time: str
    year: int
    summary: str
    origin: Origin
    # That of the step which it takes the place of, if any.
    number: int | None
    # For one that takes in a newer copy: the first of the steps that came with it.
    begins_at: int | None = None


class StoredAct(NamedTuple):
    id: int
    step: int
    year: int
    summary: str
    order: str
    changes: str
    ticket: str | None
    sent: str | None
    # Whether it is a revert or a withdrawal.
    takes_back: bool
    # The sentences that players may read, one to a line.
    text: str
    has_secrets: bool
    # Of figures, and not of a journal entry's words.
    is_an_amendment: bool

    @property
    def first_line(self) -> str:
        return self.text.partition("\n")[0]


class ChronicleEntry(NamedTuple):
    step: int
    time: str
    year: int
    text: str
    secret: bool
    kind: str
    topics: str
    act: int


class TakingBack(NamedTuple):
    step: int
    act: int
    reverts: int | None
    withdraws: int | None


class Amendment(NamedTuple):
    step: int
    act: int
    # The act that it puts right, and that one's step.
    amends: int
    amended_step: int
    # Whether it rewrites a journal entry, and so changes no figure.
    is_of_words: bool


def in_sight() -> Any:
    """For a step: that it is not undone, nor from before the newest copy that has been taken in."""
    taking_in = Step.alias()
    first = taking_in.select(fn.MAX(taking_in.begins_at)).where(taking_in.begins_at > 0, ~taking_in.undone)
    return ~Step.undone & (Step.id >= fn.COALESCE(first, 0))


def _first_entry_from(file: CampaignFile, step: int) -> int:
    act = Act.select(Act.id).where(Act.step >= step).order_by(Act.step, Act.id).limit(1)
    first = Entry.select(Entry.id).where(Entry.act >= act).order_by(Entry.act, Entry.id).limit(1)
    return first.scalar(file.database) or _PAST_THE_LAST


def entries_in_sight(file: CampaignFile) -> Span:
    """What is undone comes after all that stands, and what a newer copy has replaced comes before it."""
    begins = Step.select(fn.MAX(Step.begins_at)).where(Step.begins_at > 0, ~Step.undone).scalar(file.database)
    undone = Step.select(fn.MIN(Step.id)).where(Step.undone == 1).scalar(file.database)
    return Span(
        _first_entry_from(file, begins) if begins else 0,
        _first_entry_from(file, undone) - 1 if undone else _PAST_THE_LAST,
    )


def _among(*conditions: Any) -> Any:
    """For an act: that one of them holds. Asked so, SQLite goes by their indexes and not through every step."""
    return Act.id.in_(reduce(add, (Act.select(Act.id).where(each) for each in conditions)))


def _add_act(file: CampaignFile, step: int, origin: Origin, act: NewAct) -> None:
    act_id = Act.insert(
        step=step,
        order=stored_order(act.order),
        changes=stored_changes(act.changes),
        notable=act.notable,
        ticket=act.ticket,
        source=origin.source,
        sent=origin.sent,
        reverts=act.reverts,
        withdraws=act.withdraws,
        amends=act.amends,
    ).execute(file.database)
    for line, figures in zip(act.lines, act.figures, strict=True):
        Entry.insert(
            act=act_id,
            year=line.year,
            text=line.text,
            folded=fold(line.text),
            heroes=" ".join(line.heroes),
            secret=line.secret,
            kind=line.kind,
            topics=" ".join(line.topics),
            figures=msgspec.json.encode(figures).decode(),
            gist=line.gist,
            headline=line.headline,
            tale=line.tale,
        ).execute(file.database)


def forget_what_was_undone(file: CampaignFile) -> None:
    Step.delete().where(Step.undone == 1).execute(file.database)


def add_step(file: CampaignFile, step: NewStep, acts: Iterable[NewAct]) -> None:
    """What was undone can no longer be redone."""
    forget_what_was_undone(file)
    summary = brief(step.summary)
    new = Step.insert(id=step.number, time=step.time, year=step.year, summary=summary, begins_at=step.begins_at)
    number = new.execute(file.database)
    for act in acts:
        _add_act(file, number, step.origin, act)


def remove_step(file: CampaignFile, step: int) -> None:
    Step.delete().where(Step.id == step).execute(file.database)


def rows_of(file: CampaignFile, query: Any) -> list[Any]:
    # Read to the end at once: a query that is left half read keeps other programs from writing.
    return list(query.tuples().execute(file.database))


def next_step(file: CampaignFile, *, undone: bool) -> StepHead | None:
    """The step that redo would bring back, or that undo would take."""
    query = Step.select(Step.id, Step.summary, Step.sent).where(Step.undone == undone, ~Step.carried)
    query = query.order_by(Step.id if undone else Step.id.desc()).limit(1)
    return next((StepHead(*row) for row in rows_of(file, query)), None)


def changes_of(file: CampaignFile, step: int) -> list[Change]:
    query = Act.select(Act.changes).where(Act.step == step).order_by(Act.id)
    return [change for (stored,) in rows_of(file, query) for change in read_changes(stored)]


def mark_step(file: CampaignFile, step: int, *, undone: bool) -> None:
    """What it carried in goes with it."""
    first = Step.select(Step.begins_at).where(Step.id == step).scalar(file.database)
    Step.update(undone=undone).where(Step.id.between(first or step, step)).execute(file.database)


def mark_sent(file: CampaignFile) -> None:
    """The latest step is the one up to which the orders have been sent, and no other is."""
    latest = next_step(file, undone=False)
    Step.update(sent=False).where(Step.sent == 1).execute(file.database)
    if latest:
        Step.update(sent=True).where(Step.id == latest.id).execute(file.database)


def removals(file: CampaignFile) -> dict[str, int]:
    """By the id of a hero: the act that last removed them. One who is imported again has the same id."""
    removing = Entry.select(Entry.act).where(Entry.kind == RemoveHero.order_name())
    query = Act.select(Act.id, Act.changes).join(Step).where(in_sight(), Act.id.in_(removing))
    return {
        change.key: act
        for act, stored in rows_of(file, query.order_by(Act.id))
        for change in read_changes(stored)
        if change.table == "heroes" and not change.path
    }


def entries(
    file: CampaignFile, *, hero: str = "", year: int = 0, words: str = "", step: int = 0, limit: int | None = None
) -> list[ChronicleEntry]:
    """The latest `limit` of them, oldest first."""
    query = Entry.select(Step.id, Step.time, Entry.year, Entry.text, Entry.secret, Entry.kind, Entry.topics, Act.id)
    query = query.join(Act).join(Step).where(Entry.id.between(*entries_in_sight(file)))
    if hero:
        query = query.where(Entry.heroes.contains(hero), Act.id > removals(file).get(hero, 0))
    if year:
        query = query.where(Entry.year == year)
    if step:
        query = query.where(Step.id == step)
    for word in words.split()[:_MOST_WORDS]:
        query = query.where(Entry.folded.contains(fold(word)))
    rows = rows_of(file, query.order_by(Entry.id.desc()).limit(limit))
    return [ChronicleEntry(*row) for row in reversed(rows)]


def _has_a_change(part: str, wanted: str) -> SQL:
    """For an act: whether that part of one of its changes has the wanted value."""
    return SQL("EXISTS (SELECT 1 FROM json_each(changes) WHERE json_extract(value, ?) = ?)", (f"$.{part}", wanted))


def acts(
    file: CampaignFile, *, from_step: int = 0, step: int = 0, about: str = "", source: str = ""
) -> list[StoredAct]:
    """Of the steps that were taken here and stand, oldest first. `about` is the key of a record that they changed."""
    said = Entry.select(fn.GROUP_CONCAT(Entry.text, "\n")).where(Entry.act == Act.id, ~Entry.secret)
    takes_back = Act.reverts.is_null(False) | Act.withdraws.is_null(False)
    columns = (Act.id, Step.id, Step.year, Step.summary, Act.order, Act.changes, Act.ticket, Act.sent)
    has_secrets = fn.EXISTS(Entry.select(Entry.id).where(Entry.act == Act.id, Entry.secret == 1))
    amends = Act.amends.is_null(False) & (fn.json_extract(Act.order, "$.do") == _AMENDING)
    query = Act.select(*columns, takes_back, fn.COALESCE(said, ""), has_secrets, amends)
    query = query.join(Step).where(in_sight(), ~Step.carried, Step.id >= from_step)
    if step:
        query = query.where(Step.id == step)
    if about:
        query = query.where(_has_a_change("key", about))
    if source:
        query = query.where(Act.source == source)
    return [StoredAct(*row) for row in rows_of(file, query.order_by(Act.id))]


def tickets_among(file: CampaignFile, tickets: Collection[str]) -> list[tuple[str, int]]:
    """Those that are on an act which is not undone, each with that act."""
    query = Act.select(Act.ticket, Act.id).join(Step).where(in_sight())
    return [row for some in chunked(tickets, MOST_VALUES) for row in rows_of(file, query.where(Act.ticket.in_(some)))]


def first_step_after(file: CampaignFile, year: int) -> int | None:
    """The one after the last that began in that year or earlier."""
    last = Step.select(fn.MAX(Step.id)).where(in_sight(), ~Step.carried, Step.year <= year).scalar(file.database)
    return None if last is None else int(last) + 1


def takings_back(file: CampaignFile) -> list[TakingBack]:
    """The reverts and withdrawals that are not undone, newest first."""
    query = Act.select(Step.id, Act.id, Act.reverts, Act.withdraws).join(Step).where(in_sight())
    query = query.where(_among(Act.reverts > 0, Act.withdraws > 0))
    return sorted((TakingBack(*row) for row in rows_of(file, query)), key=lambda each: -each.step)


def topics_of(file: CampaignFile, act: int) -> tuple[str, ...]:
    rows = rows_of(file, Entry.select(Entry.topics).where(Entry.act == act))
    return tuple(topic for (topics,) in rows for topic in topics.split())


def amendments(file: CampaignFile, of_words: str) -> list[Amendment]:
    """Those that are not undone, oldest first. `of_words` is the name of the action that rewrites a journal entry."""
    amended = Act.alias()
    rewrites = fn.json_extract(Act.order, "$.do") == of_words
    query = Act.select(Step.id, Act.id, Act.amends, amended.step, rewrites).join(Step)
    query = query.join_from(Act, amended, on=amended.id == Act.amends).where(in_sight(), _among(Act.amends > 0))
    return sorted(Amendment(*row) for row in rows_of(file, query))


def order_of(file: CampaignFile, act: int) -> str:
    return str(Act.select(Act.order).where(Act.id == act).scalar(file.database))


def step_of(file: CampaignFile, act: int) -> int:
    """0 if it is not there, or is undone."""
    return Act.select(Step.id).join(Step).where(in_sight(), Act.id == act).scalar(file.database) or 0
