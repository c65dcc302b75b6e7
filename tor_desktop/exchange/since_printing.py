"""What has become of a hero here while a fillable page was away."""

from collections.abc import Iterator
from itertools import takewhile

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.slips import Slip
from tor_desktop.store.changes import Change, read_changes
from tor_desktop.store.history import StoredAct

# Of the acts that fillable sheets bring.
SHEET_SOURCE = "fillable sheet"


def changes_of(act: StoredAct, hero: str, field: str) -> Iterator[Change]:
    return (each for each in read_changes(act.changes) if each.place == ("heroes", hero) and each.path == (field,))


def moved_by(act: StoredAct, hero: str, field: str) -> int:
    changes = changes_of(act, hero, field)
    return sum(each.after - each.before for each in changes if isinstance(each.before, int))


def acts_since(session: Session, slip: Slip) -> list[StoredAct]:
    """Those that changed its hero and still stand, the latest first."""

    def is_later(act: StoredAct) -> bool:
        return not any(each.after[-1:] == [slip.stamp] for each in changes_of(act, slip.hero, "stamps"))

    taken_back = session.chronicle.taken_back()
    later = takewhile(is_later, reversed(session.chronicle.acts(about=slip.hero)))
    return [act for act in later if not (act.takes_back or taken_back.covers(act.step, act.id))]
