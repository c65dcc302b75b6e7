"""Taking back the changes of one act. Nothing is ever given back unless what it paid for is taken back too."""

from collections import Counter
from typing import Any

from msgspec import UNSET, convert
from msgspec.structs import replace

from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.lands.records import called
from tor_desktop.rules.record import Record
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, LORE_TABLES, Hero, Phase, Waiver, records_in
from tor_desktop.rules.words import spoken, sum_of
from tor_desktop.store.changes import Change, Documents, patched, plain, value_at

PLAY = "play"
_KEPT_AT_THE_TABLE = ("rings", "adversaries")
_CHANGED_SINCE = object()


class Reversal(Record):
    """What one act changed, with each value whole."""

    step: int
    changes: list[Change]
    # Then to take it back is to buy again whatever it gave up.
    was_a_revert: bool = False


class InTheWay(Refusal):
    """A later step has changed, or spent, what this change would take back."""

    def __init__(self, change: Change, message: str, *, spent: bool) -> None:
        super().__init__(message, Kind.PENDING)
        self.change = change
        self.spent = spent


def is_course_of_play(change: Change) -> bool:
    """The scenes and the latest dice, as against the lists that are kept beside them."""
    return change.path[:1] == (PLAY,) and not (len(change.path) == 2 and isinstance(change.after, list))


def is_still_open(phase: Phase | None, hero: str) -> bool:
    """Of the hero's part in it."""
    return phase is not None and hero in phase.parts and (phase.is_open or phase.parts[hero].held_open)


def is_live(record: object, change: Change) -> bool:
    """Whether it can be taken back. A phase that is over stays as it was written, as does the course of a scene."""
    if not isinstance(record, Phase):
        return record is not None and not is_course_of_play(change)
    return is_still_open(record, change.path[1]) if change.path[0] == "parts" else record.is_open


def added_and_removed(before: list[Any], after: list[Any]) -> tuple[list[Any], list[Any]]:
    added = list(after)
    removed = []
    for item in before:
        if item in added:
            added.remove(item)
        else:
            removed.append(item)
    return added, removed


def _list_without_change(now: list[Any], before: list[Any], after: list[Any]) -> list[Any] | None:
    """Takes out what the change put in, and puts back what it took out. None if the former has changed."""
    added, removed = added_and_removed(before, after)
    result = list(now)
    place = len(now)
    for item in added:
        if item not in result:
            return None
        place = result.index(item)
        del result[place]
    return result[:place] + removed + result[place:]


def _gives_a_thing_back(change: Change) -> bool:
    if change.table != "heroes" or not (isinstance(change.before, list) and isinstance(change.after, list)):
        return False
    added, removed = added_and_removed(change.before, change.after)
    return len(removed) > len(added)


def _holds_more(change: Change) -> bool:
    """Whether taking it back raises the quantity of some belonging."""
    if change.path != ("belongings",):
        return False
    before, after = (sum(each["quantity"] for each in things) for things in (change.before, change.after))
    return bool(before > after)


class Reverser:
    """It works on plain copies of the records, which are in `documents` afterwards."""

    def __init__(self, game: BaseGame) -> None:
        self._game = game
        self.documents: Documents = {}
        self.obstacles: list[InTheWay] = []
        # Those of the obstacles that cannot be waived, since the hero would get something for nothing.
        self.barring: list[InTheWay] = []
        # What is newly waived, and what is not refunded because of an earlier waiver.
        self.waived: list[Waiver] = []
        self.made_good = Counter[Waiver]()

    def _record(self, change: Change) -> Any:
        return records_in(self._game.state, change.table).get(change.key)

    def _owner(self, change: Change) -> str:
        return getattr(self._record(change), "name", "The phase")

    def _now(self, change: Change) -> Any:
        if change.place not in self.documents:
            self.documents[change.place] = plain(self._record(change))
        return value_at(self.documents[change.place], change.path)

    def _set(self, change: Change, value: object) -> None:
        if value != self._now(change):
            patched(self.documents[change.place], change.path, plain(value))

    def _is_payment(self, change: Change) -> bool:
        return len(change.path) == 1 and change.path[0] in self._game.hooks.currencies

    def take_back(self, reversal: Reversal) -> None:
        for change in (each for each in reversal.changes if not each.path and each.table in LORE_TABLES):
            self._take_back_whole(change)
        in_part = (change for change in reversed(reversal.changes) if change.path)
        live = [change for change in in_part if is_live(self._record(change), change)]
        payments = [change for change in live if self._is_payment(change)]
        others = [change for change in live if not self._is_payment(change)]
        kept = [obstacle for change in others if (obstacle := self._used_up(change) or self._restore(change))]
        spent, unpaid, refunded = self._move_back(reversal, payments)
        self.obstacles += kept + spent
        gains = refunded or any(map(_gives_a_thing_back, others))
        if gains or reversal.was_a_revert:
            self.barring += kept + (spent if unpaid else [])
        if gains or any(map(_holds_more, others)):
            self._bar_if_a_hero_is_gone(reversal)

    def _take_back_whole(self, change: Change) -> None:
        """A place, person or loose end that was added or struck out."""
        now = plain(self._record(change) or UNSET)
        namesake = change.before and called(change.before["name"], records_in(self._game.state, change.table))
        if now is UNSET and change.before is UNSET:
            return
        if now == change.after and not namesake:
            self.documents[change.place] = change.before
        else:
            name = (change.before or change.after)["name"]
            self.obstacles.append(InTheWay(change, f"A later step has written of {name}.", spent=False))

    def _bar_if_a_hero_is_gone(self, reversal: Reversal) -> None:
        if gone := [each for each in reversal.changes if each.table == "heroes" and self._record(each) is None]:
            obstacle = InTheWay(gone[0], "A hero who had a part in that step has since been removed.", spent=False)
            self.obstacles.append(obstacle)
            self.barring.append(obstacle)

    def _move_back(self, reversal: Reversal, payments: list[Change]) -> tuple[list[InTheWay], bool, bool]:
        """Returns who has spent what they got, whether that left a debt, and whether anything was refunded."""
        spent = []
        shortfalls = []
        missing = Counter[str]()
        for change in (each for each in payments if each.after > each.before):
            (currency,) = change.path
            owed = change.after - change.before
            owned = self._now(change)
            self._set(change, max(0, owned - owed))
            if owned < owed:
                missing[currency] += owed - owned
                shortfalls.append(Waiver(step=reversal.step, owner=change.key, currency=currency, amount=owed - owned))
                message = f"{self._owner(change)} has {sum_of(owned, currency)}, not the {owed} to give back."
                spent.append(InTheWay(change, message, spent=True))
        refunded = False
        for change in (each for each in payments if each.after < each.before):
            (currency,) = change.path
            due = change.before - change.after
            withheld = min(due, missing[currency])
            missing[currency] -= withheld
            refund = due - withheld if reversal.was_a_revert else self._less_waivers(reversal, change, due - withheld)
            self._set(change, self._now(change) + refund)
            refunded |= due > withheld
        has_a_debt = missing.total() > 0
        for shortfall in shortfalls:
            if amount := min(shortfall.amount, missing[shortfall.currency]):
                missing[shortfall.currency] -= amount
                self.waived.append(replace(shortfall, amount=amount))
        return spent, has_a_debt, refunded

    def _waivers(self) -> tuple[Waiver, ...]:
        """Taking back an amendment brings back those that it made good."""
        changed = (each["waivers"] for (table, _), each in self.documents.items() if table == COMPANY)
        return convert(next(changed, plain(self._game.company.waivers)), tuple[Waiver, ...])

    def _less_waivers(self, reversal: Reversal, payment: Change, refund: int) -> int:
        """What was paid out of a gain that has since been reverted and waived does not come back."""
        for waiver in self._waivers():
            if waiver.step <= reversal.step and (waiver.owner, waiver.currency) == (payment.key, payment.path[0]):
                amount = min(refund, waiver.amount - self.made_good[waiver])
                self.made_good[waiver] += amount
                refund -= amount
        return refund

    def _used_up(self, change: Change) -> InTheWay | None:
        """For what a later step has drawn on without changing it."""
        record = self._record(change)
        if isinstance(record, Hero) and (use := self._game.hooks.used_up(record, change.path)):
            path, message = use
            return InTheWay(replace(change, path=path), message, spent=False)
        if isinstance(record, Holding) and change.path == ("tended_in",):
            rolls = value_at(self.documents.get(change.place) or plain(record), ("history",))
            if any(len(year["faces"]) > 1 for year in rolls if year["phase"] == change.after):
                message = f"{record.name} has been rolled for with the second die."
                return InTheWay(replace(change, path=("history",)), message, spent=False)
        return None

    def _restore(self, change: Change) -> InTheWay | None:
        value = self._earlier_value(change, self._now(change))
        if value is not _CHANGED_SINCE:
            self._set(change, value)
            return None
        if change.path == ("waivers",):
            return InTheWay(change, "A later revert has made good what this one waived.", spent=False)
        name = change.path[1:] and change.table == "heroes" and self._game.hooks.name_of_figure(self._game, change.path)
        message = f"{self._owner(change)}: a later step has changed {name or spoken(change.path[0]).lower()}."
        return InTheWay(change, message, spent=False)

    def _earlier_value(self, change: Change, now: Any) -> Any:
        """Counters go back by their difference, lists by their entries, and the rest if nothing has changed it."""
        hooks = self._game.hooks
        field = change.path[-1]
        values = (now, change.before, change.after)
        if field in (*hooks.currencies, *hooks.counters) and all(isinstance(each, int) for each in values):
            return max(0, now - change.after + change.before)
        if change.path[0] == PLAY and field not in _KEPT_AT_THE_TABLE:
            # A roll or an offer that the step left waiting goes with it. One that it used up does not come back.
            return [each for each in now if each in change.before or each not in change.after]
        if now == change.after:
            return change.before
        if change.path[0] in hooks.transient_fields:
            return now
        if all(isinstance(each, list) for each in values) and (mended := _list_without_change(*values)) is not None:
            return mended
        return _CHANGED_SINCE
