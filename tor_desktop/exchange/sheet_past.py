"""What the chronicle knows of one returned sheet: its earlier sendings, and what has been paid and spent meanwhile."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from msgspec import json

from tor_desktop.campaign.session import Session
from tor_desktop.exchange.both_pages import (
    TALLIES,
    Income,
    OnTheSheet,
    Purchase,
    ability_of,
    amount_of,
    is_a_rank,
    likely_on_the_sheet,
    makes_way,
    price_of,
    price_of_ranks,
)
from tor_desktop.exchange.orders_file import Terms, terms_of
from tor_desktop.exchange.other_order import with_the_sheet_first
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.readings import Reading, counted, readings_in
from tor_desktop.exchange.sheet_figures import ByWorksheets, Move, typed_in
from tor_desktop.exchange.since_printing import ON_A_WORKSHEET, SHEET_SOURCE, acts_since, moved_by
from tor_desktop.exchange.slips import Fillable
from tor_desktop.exchange.typed_figures import Figure
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.composed import Box, Rank
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import StoredAct


class SheetPast:
    """`places` are the sheet's fields, with the figures that the hero has now."""

    def __init__(self, session: Session, page: Returned, places: Sequence[Fillable]) -> None:
        self._session = session
        self._page = page
        self._hero = page.slip.hero
        self._ranks = [each for each in places if isinstance(each, Rank) and is_a_rank(session.game, each.key)]
        of_all_sheets = session.chronicle.acts(source=SHEET_SOURCE)
        taken_back = session.chronicle.taken_back()
        own = (act for act in of_all_sheets if str(act.ticket).startswith(f"{page.slip.id} "))
        # The acts of its earlier sendings that still stand.
        self.acts = [act for act in own if not taken_back.covers(act.step, act.id)]
        # How each ticket of this sending begins.
        self.sending = f"{page.slip.id} {len(of_all_sheets)}"

    def readings(self, key: str) -> list[Reading]:
        """A field as it was printed, and then at each sending, since a player may type on in the same file."""
        sent = [each[key] for each in map(readings_in, self.acts) if key in each]
        return [Reading(self._page.slip.printed[key] or 0), *sent]

    def move(self, place: Fillable, typed: Reading) -> Move:
        """How a figure that has changed on the sheet stands to what has happened here."""
        currencies = self._session.game.hooks.currencies
        adds_up = bool(typed.step) or place.key in (*currencies, *TALLIES)
        move = Move(place, self.readings(place.key), typed, adds_up)
        if not adds_up:
            return move._replace(was_bought_here=self._was_bought_here(move), other_order=self._other_order(move))
        if place.key in currencies:
            move = self._with_what_was_paid(move)
        return move._replace(may_be_one_event=self._has_moved_here_too(move))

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

    def _ticked(self, rank: Rank) -> int:
        try:
            return (typed_in(self._page, rank) or Figure(0)).amount
        except Refusal:
            return 0

    def _was(self, rank: Rank) -> int:
        return counted(self.readings(rank.key))[-1].total

    @cached_property
    def _ranks_bought_here(self) -> list[StoredAct]:
        """The acts by which the hero has ranks already that are newly ticked on the sheet."""
        ranks: set[tuple[str, int | str]] = set()
        for rank in self._ranks:
            steps = range(self._was(rank) + 1, min(self._ticked(rank), rank.filled) + 1)
            ranks.update((ability_of(rank.key), step) for step in steps)
        found = []
        for act in reversed(self._session.chronicle.acts(about=self._hero) if ranks else ()):
            reaches = self._terms(act).reaches.items()
            if not ranks.isdisjoint(reaches):
                ranks.difference_update(reaches)
                found.append(act)
        return found

    def _was_bought_here(self, move: Move) -> bool:
        if move.place not in self._ranks or move.was >= min(move.here, move.typed.total):
            return False
        terms = (self._terms(act) for act in self._acts_since_printing)
        bought = {each.reaches.get(ability_of(move.place.key)) for each in terms if each.paid}
        return bought.issuperset(range(move.was + 1, move.here + 1))

    def _other_order(self, move: Move) -> int | None:
        if not (isinstance(move.place, Box) and move.overwrites):
            return None
        since = counted(move.earlier)[-1].act
        later = (act for act in self._acts_since_printing if act.id > since)
        acts = [act for act in later if moved_by(act, self._hero, move.place.key)]
        if not acts or any(act.sent != ON_A_WORKSHEET for act in acts):
            return None
        return with_the_sheet_first(self._session, self._hero, move, acts)

    def _price_of_its_own_ranks(self) -> Counter[str]:
        """By currency: of those that are newly ticked on the sheet, and that the hero lacks."""
        prices: Counter[str] = Counter()
        for rank in self._ranks:
            steps = range(max(self._was(rank), rank.filled) + 1, self._ticked(rank) + 1)
            prices += price_of_ranks(self._session.game, self._hero, rank.key, steps)
        return prices

    def _paid(self, act: StoredAct, currency: str) -> int:
        return self._terms(act).paid.get(currency, 0)

    def _is_a_purchase(self, act: StoredAct, key: str) -> bool:
        return act.sent == ON_A_WORKSHEET and bool(self._paid(act, key))

    def _is_an_income(self, act: StoredAct, key: str) -> bool:
        """What was rolled here is a gain like any other, since the worksheet did not show it to the player."""
        if act.sent != ON_A_WORKSHEET or json.decode(act.order).get("dice"):
            return False
        return key in self._session.game.hooks.currencies and moved_by(act, self._hero, key) > 0

    def _with_what_was_paid(self, move: Move) -> Move:
        if move.struck_off:
            by_hand = (act for act in self._ranks_bought_here if act.sent != ON_A_WORKSHEET)
            move = move._replace(paid_for_ranks=sum(self._paid(act, move.place.key) for act in by_hand))
            move = move._replace(for_its_own_ranks=self._price_of_its_own_ranks()[move.place.key])
        return move._replace(by_worksheets=self._by_worksheets(move))

    def _by_worksheets(self, move: Move) -> ByWorksheets:
        key = move.place.key
        acts = [act for act in self._acts_since_printing if not makes_way(act)]
        bought = (act for act in acts if self._is_a_purchase(act, key))
        purchases = [Purchase(self._paid(act, key), act in self._ranks_bought_here) for act in bought]
        incomes = [Income(moved_by(act, self._hero, key)) for act in acts if self._is_an_income(act, key)]

        corrections = [moved_by(act, self._hero, key) for act in self._acts_since_printing if makes_way(act)]
        given_back = sum(each for each in corrections if each > 0)
        taken_back = -sum(each for each in corrections if each < 0)
        paid = max(0, price_of(purchases) - given_back - sum(each.settled for each in move.earlier))
        income = max(0, amount_of(incomes) - taken_back - sum(each.earned for each in move.earlier))

        own_ranks = move.for_its_own_ranks
        struck_off = min(move.struck_off, paid + own_ranks)
        sheet = OnTheSheet(move.moved, struck_off, move.moved + move.struck_off, own_ranks)
        likely = likely_on_the_sheet(purchases if paid else [], incomes if income else [], sheet)
        ticked = price_of(each for each in likely.purchases if each.is_ticked)
        return ByWorksheets(
            paid=paid,
            likely=min(paid, price_of(likely.purchases)),
            is_certain=0 < paid <= ticked <= move.struck_off and not income,
            income=income,
            likely_income=min(income, amount_of(likely.incomes)),
        )

    def _is_accounted_for(self, act: StoredAct, key: str) -> bool:
        return makes_way(act) or self._is_a_purchase(act, key) or self._is_an_income(act, key)

    def _has_moved_here_too(self, move: Move) -> bool:
        """Whether the figure has gone the same way here, in all or in any one step, but for what is accounted for."""
        key = move.place.key
        on_the_sheet = move.moved + move.by_worksheets.likely_net_cost
        if (move.here - move.was + move.paid_for_ranks + move.by_worksheets.net_cost) * on_the_sheet > 0:
            return True
        others = (act for act in self._acts_meanwhile(move) if not self._is_accounted_for(act, key))
        steps = [moved_by(act, self._hero, key) for act in others]
        if on_the_sheet > 0:
            return any(step > 0 for step in steps)
        return on_the_sheet < 0 and -sum(step for step in steps if step < 0) > move.paid_for_ranks
