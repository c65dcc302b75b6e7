"""The chronicle's tables. Call these inside a transaction of the file."""

from collections.abc import Iterable
from typing import NamedTuple

from tor_desktop.store.file import CampaignFile
from tor_desktop.store.schema import Act, Entry, Step


class StoredAct(NamedTuple):
    order: str
    changes: str
    # Each is its year, its text and the ids of its heroes.
    entries: list[tuple[int, str, tuple[str, ...]]]


class StepHead(NamedTuple):
    id: int
    summary: str


class ChronicleEntry(NamedTuple):
    step: int
    time: str
    year: int
    text: str


def add_step(file: CampaignFile, time: str, summary: str, acts: Iterable[StoredAct]) -> None:
    """What was undone can no longer be redone."""
    database = file.database
    Step.delete().where(Step.undone == 1).execute(database)
    step = Step.insert(time=time, summary=summary).execute(database)
    for act in acts:
        act_id = Act.insert(step=step, order=act.order, changes=act.changes).execute(database)
        for year, text, heroes in act.entries:
            Entry.insert(act=act_id, year=year, text=text, heroes=" ".join(heroes)).execute(database)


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


def entries(file: CampaignFile, *, hero: str = "", year: int = 0, limit: int | None = None) -> list[ChronicleEntry]:
    """The latest `limit` of them, oldest first."""
    query = Entry.select(Step.id, Step.time, Entry.year, Entry.text).join(Act).join(Step).where(~Step.undone)
    if hero:
        query = query.where(Entry.heroes.contains(hero))
    if year:
        query = query.where(Entry.year == year)
    rows = list(query.order_by(Entry.id.desc()).limit(limit).tuples().execute(file.database))
    return [ChronicleEntry(*row) for row in reversed(rows)]


def years(file: CampaignFile) -> list[int]:
    query = Entry.select(Entry.year).distinct().order_by(Entry.year)
    return [year for (year,) in list(query.tuples().execute(file.database))]
