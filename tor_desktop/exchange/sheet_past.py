"""What the chronicle knows of one returned sheet: its earlier sendings, and what has been paid and spent meanwhile."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.both_pages import TALLIES, covered, makes_way
from tor_desktop.exchange.orders_file import Terms, terms_of
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.sheet_figures import Move, Reading, counted, is_as_printed, typed_in
from tor_desktop.exchange.since_printing import ON_A_WORKSHEET, SHEET_SOURCE, acts_since, moved_by
from tor_desktop.exchange.slips import Fillable
from tor_desktop.exchange.typed_figures import Figure
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.composed import Rank
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import StoredAct

# In a ticket, before the figure that a field had come to.
_FIGURE = "="
# In its place, if the Loremaster left the figure out.
_LEFT_OUT = "!"


def _ability_of(rank: Rank) -> str:
    return rank.key.rpartition("/")[2]


class SheetPast:
    """`places` are the sheet's fields, with the figures that the hero has now."""

    def __init__(self, session: Session, page: Returned, places: Sequence[Fillable]) -> None:
        self._session = session
        self._page = page
        self._hero = page.slip.hero
        rank_fields = session.game.hooks.rank_fields
        self._ranks = [each for each in places if isinstance(each, Rank) and each.key.partition("/")[0] in rank_fields]
        of_all_sheets = session.chronicle.acts(source=SHEET_SOURCE)
        taken_back = session.chronicle.taken_back()
        own = (act for act in of_all_sheets if str(act.ticket).startswith(f"{page.slip.id} "))
        # The acts of its earlier sendings that still stand.
        self.acts = [act for act in own if not taken_back.covers(act.step, act.id)]
        # How each ticket of this sending begins.
        self.sending = f"{page.slip.id} {len(of_all_sheets)}"

    def ticket(self, move: Move, *, is_left_out: bool = False) -> str:
        """For the act that deals with a figure. `readings` reads it back."""
        mark = _LEFT_OUT if is_left_out else _FIGURE
        return f"{self.sending} {mark}{move.typed.total}{_FIGURE}{move.typed.step} {move.place.key}"

    def readings(self, key: str) -> list[Reading]:
        """A field as it was printed, and then at each sending, since a player may type on in the same file."""
        readings = [Reading(self._page.slip.printed[key] or 0)]
        for act in self.acts:
            *_, figure, its_key = str(act.ticket).split(" ", 3)
            if its_key == key and figure.startswith((_FIGURE, _LEFT_OUT)):
                total, step = figure[1:].split(_FIGURE)
                readings.append(Reading(int(total), step, figure.startswith(_LEFT_OUT), act.id))
        return readings

    def move(self, place: Fillable, typed: Reading) -> Move:
        """How a figure that has changed on the sheet stands to what has happened here."""
        currencies = self._session.game.hooks.currencies
        adds_up = bool(typed.step) or place.key in (*currencies, *TALLIES)
        move = Move(place, self.readings(place.key), typed, adds_up)
        if not adds_up:
            return move
        acts = self._acts_meanwhile(move)
        if place.key in currencies and typed.total < move.was:
            move = move._replace(paid_for_ranks=self._paid_for_ranks[place.key])
            move = move._replace(paid_by_worksheet=self._paid_by_worksheet(move, acts))
        return move._replace(may_be_one_event=self._has_moved_here_too(move, acts))

    @cached_property
    def _acts_since_printing(self) -> list[StoredAct]:
        return acts_since(self._session, self._page.slip)

    def _acts_meanwhile(self, move: Move) -> list[StoredAct]:
        """What has happened here since the sheet last moved that figure the same way, or else since it was printed."""
        readings = counted(move.earlier)
        alike = (now.act for was, now in pairwise(readings) if (now.total - was.total) * move.moved > 0)
        since = max(alike, default=0)
        own = {each.act for each in readings}
        return [act for act in self._acts_since_printing if act.id > since and act.id not in own]

    def _terms(self, act: StoredAct) -> Terms:
        return terms_of(self._session.game, self._hero, read_changes(act.changes))

    def _ranks_on_both_sides(self) -> set[tuple[str, int | str]]:
        """Each ability and rank that is newly ticked on the sheet, and that the hero has already."""
        found: set[tuple[str, int | str]] = set()
        for rank in self._ranks:
            with suppress(Refusal):
                ticked = (typed_in(self._page, rank) or Figure(0)).amount
                was = counted(self.readings(rank.key))[-1].total
                found.update((_ability_of(rank), step) for step in range(was + 1, min(ticked, rank.filled) + 1))
        return found

    @cached_property
    def _paid_for_ranks(self) -> Counter[str]:
        """By currency: what was paid here for ranks that are newly ticked on the sheet too."""
        ranks = self._ranks_on_both_sides()
        paid: Counter[str] = Counter()
        for act in reversed(self._session.chronicle.acts(about=self._hero) if ranks else ()):
            terms = self._terms(act)
            if not ranks.isdisjoint(terms.reaches.items()):
                ranks.difference_update(terms.reaches.items())
                paid.update(terms.paid)
        return paid

    def _given_back(self, move: Move, acts: list[StoredAct]) -> int:
        """For purchases that an earlier sending had struck off already."""
        return sum(moved_by(act, self._hero, move.place.key) for act in acts if makes_way(act))

    def _paid_by_worksheet(self, move: Move, acts: list[StoredAct]) -> int:
        """How much of the figure's fall the purchases of worksheets account for, by the rule of `both_pages`."""
        purchases = [self._terms(act) for act in acts if act.sent == ON_A_WORKSHEET]
        if not all(is_as_printed(self._page, rank) for rank in self._ranks):
            abilities = set(map(_ability_of, self._ranks))
            purchases = [each for each in purchases if abilities.isdisjoint(each.reaches)]
        prices = [each.paid.get(move.place.key, 0) for each in purchases]
        return covered(prices, min(-move.moved, sum(prices) - self._given_back(move, acts)))

    def _has_moved_here_too(self, move: Move, acts: list[StoredAct]) -> bool:
        """Whether the figure has gone the same way here, in all or in any one step, but for what is accounted for."""
        paid = move.paid_for_ranks + move.paid_by_worksheet
        on_the_sheet = move.moved + move.paid_by_worksheet
        if (move.here - move.was + paid) * on_the_sheet > 0:
            return True
        steps = [moved_by(act, self._hero, move.place.key) for act in acts if not makes_way(act)]
        if on_the_sheet > 0:
            return any(step > 0 for step in steps)
        spent = -sum(step for step in steps if step < 0)
        return on_the_sheet < 0 and spent > paid + self._given_back(move, acts)
