"""What has become of a hero here while a fillable page was away."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import UNSET, json

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.slips import Slip
from tor_desktop.rules.game import BaseGame
from tor_desktop.store.changes import Change, patch, plain, read_changes, value_at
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


def figure_held(game: BaseGame, hero: str, key: str) -> int | None:
    """The hero's figure that has this key on a sheet."""
    return as_a_figure(value_at(plain(game.hero(hero)), tuple(key.split("/"))))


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


def _acts_after_the_stamp(session: Session, slip: Slip) -> tuple[list[StoredAct], int]:
    """All that have changed the slip's hero since it was printed, latest first, and the id of the one before them."""

    def is_later(act: StoredAct) -> bool:
        return not any(each.after[-1:] == [slip.stamp] for each in changes_of(act, slip.hero, "stamps"))

    acts = session.chronicle.acts(about=slip.hero)[::-1]
    later = list(takewhile(is_later, acts))
    return later, next((act.id for act in acts[len(later) :]), 0)


def _standing(session: Session, acts: list[StoredAct]) -> list[StoredAct]:
    taken_back = session.chronicle.taken_back()
    return [act for act in acts if not (act.takes_back or taken_back.covers(act.step, act.id))]


def acts_since(session: Session, slip: Slip) -> list[StoredAct]:
    """The acts that have changed the slip's hero since it was printed, and still stand. The latest comes first."""
    later, _ = _acts_after_the_stamp(session, slip)
    return _standing(session, later)


def sheets_acts_since(session: Session, slip: Slip) -> list[StoredAct]:
    """Those that the hero's sheets have brought, even if they changed nothing."""
    if not (of_sheets := session.chronicle.acts(source=SHEET_SOURCE)):
        return []
    _, printed_after = _acts_after_the_stamp(session, slip)
    orders = ((act, json.decode(act.order)) for act in of_sheets if act.id > printed_after)
    return _standing(session, [act for act, order in orders if slip.hero in (order.get("hero"), order.get("sender"))])


def as_printed(session: Session, slip: Slip) -> dict[str, Any]:
    """The slip's hero as they were stored then, or else when they came to this campaign."""
    place = ("heroes", slip.hero)
    documents = {place: plain(session.game.hero(slip.hero))}
    later, _ = _acts_after_the_stamp(session, slip)
    for act in later:
        own = [each for each in read_changes(act.changes) if each.place == place]
        if not all(each.path for each in own):
            break
        patch(documents, own, forwards=False, fetch=documents.__getitem__)
    return dict(documents[place])
