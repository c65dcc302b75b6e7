"""What has become of a hero here while a fillable page was away."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import UNSET

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.slips import Slip
from tor_desktop.store.changes import Change, read_changes
from tor_desktop.store.history import StoredAct

# The source of the acts that fillable sheets bring.
SHEET_SOURCE = "fillable sheet"
# Orders that were sent say when. Those of a worksheet have no order in time, so all say this.
ON_A_WORKSHEET = "on a worksheet"


def changes_of(act: StoredAct, hero: str, field: str) -> Iterator[Change]:
    return (each for each in read_changes(act.changes) if each.place == ("heroes", hero) and each.path == (field,))


def as_a_figure(stored: object) -> int | None:
    """None if it is no number. A rank that is not stored is 0."""
    if stored is UNSET:
        return 0
    return stored if type(stored) is int else None


def moves_in(changes: list[Change], hero: str) -> dict[str, int]:
    """How far each of the hero's figures moved, by its key on a sheet, such as "skills/craft"."""
    moves = {}
    for change in changes:
        before = as_a_figure(change.before)
        after = as_a_figure(change.after)
        if change.place == ("heroes", hero) and before is not None and after is not None:
            moves["/".join(change.path)] = after - before
    return moves


def moved_by(act: StoredAct, hero: str, key: str) -> int:
    return moves_in(read_changes(act.changes), hero).get(key, 0)


def acts_since(session: Session, slip: Slip) -> list[StoredAct]:
    """The acts that have changed the slip's hero since it was printed, and still stand. The latest comes first."""

    def is_later(act: StoredAct) -> bool:
        return not any(each.after[-1:] == [slip.stamp] for each in changes_of(act, slip.hero, "stamps"))

    taken_back = session.chronicle.taken_back()
    later = takewhile(is_later, reversed(session.chronicle.acts(about=slip.hero)))
    return [act for act in later if not (act.takes_back or taken_back.covers(act.step, act.id))]
