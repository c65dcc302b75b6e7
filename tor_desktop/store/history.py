"""The chronicle's tables. Call these inside a transaction of the file."""

from collections.abc import Iterable
from typing import NamedTuple

from peewee import fn

from tor_desktop.rules.game import Line
from tor_desktop.rules.names import fold
from tor_desktop.store.file import CampaignFile
from tor_desktop.store.schema import Act, Entry, Step

_MOST_WORDS = 20


class NewAct(NamedTuple):
    order: str
    changes: str
    notable: bool
    ticket: str | None
    reverts: int | None
    lines: list[Line]


class StoredAct(NamedTuple):
    step: int
    time: str
    year: int
    summary: str
    order: str
    changes: str
    # Its sentences, one to a line.
    text: str


class StepHead(NamedTuple):
    id: int
    summary: str


class ChronicleEntry(NamedTuple):
    step: int
    time: str
    year: int
    text: str


class NotableEntry(NamedTuple):
    act: int
    in_a_phase: bool
    year: int
    text: str
    heroes: str


def add_step(file: CampaignFile, time: str, year: int, summary: str, acts: Iterable[NewAct]) -> None:
    """What was undone can no longer be redone."""
    database = file.database
    Step.delete().where(Step.undone == 1).execute(database)
    step = Step.insert(time=time, year=year, summary=summary).execute(database)
    for act in acts:
        columns = {name: value for name, value in act._asdict().items() if name != "lines"}
        act_id = Act.insert(step=step, **columns).execute(database)
        for line in act.lines:
            words = {"text": line.text, "folded": fold(line.text), "heroes": " ".join(line.heroes)}
            Entry.insert(act=act_id, year=line.year, **words).execute(database)


def next_step(file: CampaignFile, *, undone: bool) -> StepHead | None:
    """The step that redo would bring back, or that undo would take."""
    query = (
        Step.select(Step.id, Step.summary).where(Step.undone == undone).order_by(Step.id if undone else Step.id.desc())
    )
    return next((StepHead(*row) for row in list(query.limit(1).tuples().execute(file.database))), None)


def changes_of(file: CampaignFile, step: int) -> list[str]:
    query = Act.select(Act.changes).where(Act.step == step).order_by(Act.id)
    return [changes for (changes,) in list(query.tuples().execute(file.database))]


def mark_step(file: CampaignFile, step: int, *, undone: bool) -> None:
    Step.update(undone=undone).where(Step.id == step).execute(file.database)


def entries(
    file: CampaignFile, *, hero: str = "", year: int = 0, words: str = "", limit: int | None = None
) -> list[ChronicleEntry]:
    """The latest `limit` of them, oldest first."""
    query = Entry.select(Step.id, Step.time, Entry.year, Entry.text).join(Act).join(Step).where(~Step.undone)
    wanted = [(hero, Entry.heroes.contains(hero)), (year, Entry.year == year)]
    wanted += [(word, Entry.folded.contains(fold(word))) for word in words.split()[:_MOST_WORDS]]
    for given, condition in wanted:
        query = query.where(condition) if given else query
    rows = list(query.order_by(Entry.id.desc()).limit(limit).tuples().execute(file.database))
    return [ChronicleEntry(*row) for row in reversed(rows)]


def notable_entries(file: CampaignFile, last_year: int) -> list[NotableEntry]:
    # A subquery, so that an act's changes are searched once and not again for each of its sentences.
    in_phases = Act.select(Act.id).where(Act.notable == 1, Act.changes.contains('"table":"phases"'))
    query = Entry.select(Act.id, Act.id.in_(in_phases), Entry.year, Entry.text, Entry.heroes)
    query = query.join(Act).join(Step).where(~Step.undone, Act.notable == 1, Entry.year <= last_year)
    return [NotableEntry(*row) for row in list(query.order_by(Entry.id).tuples().execute(file.database))]


def acts(file: CampaignFile, *, from_step: int = 0, mentioning: str = "") -> list[StoredAct]:
    """Of the steps that stand, oldest first; only those whose changes mention that text, if any is given."""
    said = Entry.select(fn.GROUP_CONCAT(Entry.text, "\n")).where(Entry.act == Act.id)
    query = Act.select(Step.id, Step.time, Step.year, Step.summary, Act.order, Act.changes, fn.COALESCE(said, ""))
    query = query.join(Step).where(~Step.undone, Step.id >= from_step, Act.changes.contains(mentioning))
    return [StoredAct(*row) for row in list(query.order_by(Act.id).tuples().execute(file.database))]


def first_step_after(file: CampaignFile, year: int) -> int | None:
    """The one after the last that began in that year or earlier."""
    last = Step.select(fn.MAX(Step.id)).where(~Step.undone, Step.year <= year).scalar(file.database)
    return None if last is None else int(last) + 1


def reverts(file: CampaignFile) -> dict[int, int]:
    """For each step that has been reverted, the step that did it."""
    query = Act.select(Act.reverts, Step.id).join(Step).where(~Step.undone, Act.reverts.is_null(False))
    return dict(list(query.tuples().execute(file.database)))


def is_used(file: CampaignFile, ticket: str) -> bool:
    return bool(Act.select().join(Step).where(~Step.undone, Act.ticket == ticket).exists(file.database))


def years(file: CampaignFile) -> list[int]:
    query = Entry.select(Entry.year).distinct().order_by(Entry.year)
    return [year for (year,) in list(query.tuples().execute(file.database))]
