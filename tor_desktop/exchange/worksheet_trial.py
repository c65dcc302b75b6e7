"""Trying a returned worksheet's choices on a fork. Each stands or falls by itself."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import Delivery, play
from tor_desktop.campaign.revert.plan import is_foundation, withdrawal_of
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.both_pages import (
    DoneBySheets,
    Income,
    Purchase,
    is_a_rank,
    price_of_ranks,
    ticket_to_make_way,
)
from tor_desktop.exchange.incoming_orders import Reviewed
from tor_desktop.exchange.order_marks import marks_of, marks_of_the_terms
from tor_desktop.exchange.orders_file import Terms, terms_of
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.since_printing import ON_A_WORKSHEET, figure_held, moves_in
from tor_desktop.exchange.slips import Offer, Slip
from tor_desktop.exchange.worksheet_gaps import answers_to
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import spoken
from tor_desktop.store.changes import plain, read_changes, value_at
from tor_desktop.store.history import NewAct, Origin, StoredAct
from tor_desktop.store.rows import digest

_TO_COUNT_ONCE = "so that what is on both the sheet and the worksheet counts once"


class ChoiceRow(NamedTuple):
    """A choice that is new, is corrected, or is no longer ticked. It takes back what it brought `before`."""

    number: int
    key: str
    offer: Offer
    is_ticked: bool
    before: StoredAct | None


class _Overlap(NamedTuple):
    """A figure that a choice moves, and that a sheet has moved the same way already."""

    key: str
    by_the_choice: int


class Allowance(NamedTuple):
    """In one currency, what a sheet has struck off already for a worksheet's purchases, and added for its incomes."""

    struck_off: int
    added: int = 0

    def at_most(self, other: "Allowance") -> "Allowance":
        return Allowance(min(self.struck_off, other.struck_off), min(self.added, other.added))


def source_of(slip: Slip) -> str:
    return f"worksheet {slip.id}"


def delivery_of(slip: Slip) -> Delivery:
    return Delivery(origin=Origin(source_of(slip), ON_A_WORKSHEET), is_a_players=True)


def order_of(page: Returned, key: str) -> Action:
    """The order for one choice. Its ticket changes with what is written in its gaps."""
    slip = page.slip
    answers = answers_to(slip.offers[key], page)
    ticket = f"{slip.id} {key[:40]} {digest(json.dumps(answers))[:16]}"
    return read_order(slip.rules, {**slip.offers[key].order, **answers, "ticket": ticket})


def _require_it_is_new(game: BaseGame, key: str, offer: Offer) -> None:
    hero = game.hero(key)
    document = plain(hero)
    for ability, rank in offer.reaches.items():
        paths = ((each,) if each == ability else (each, ability) for each in game.hooks.rank_fields)
        held = (value_at(document, path) for path in paths)
        if any(isinstance(each, int) and each >= rank for each in held):
            raise Refusal(f"{hero.name} has {spoken(ability)} {rank} already.", Kind.ALREADY_DONE)


class Trial:
    """The game after the `rows`, with the actions that lead to it and what is said of each row.

    It begins by undoing the `allowances`, by currency. A correction names a total, so it must come before any roll.
    """

    def __init__(
        self,
        session: Session,
        page: Returned,
        rows: Sequence[ChoiceRow],
        by_sheets: DoneBySheets,
        allowances: Mapping[str, Allowance],
    ) -> None:
        self._session = session
        self._page = page
        self._slip = page.slip
        self._gains = Counter(by_sheets.gains)
        self._earlier_acts = len(session.chronicle.acts(source=source_of(page.slip)))
        # By currency, those that may be on a sheet too.
        self.purchases: defaultdict[str, list[Purchase]] = defaultdict(list)
        self.incomes: defaultdict[str, list[Income]] = defaultdict(list)
        # What a sheet has added for an income and spent too, so that it cannot be taken away until that has come.
        self._spent_in_advance: Counter[str] = Counter()
        self.game: BaseGame = session.game
        self.actions: list[Action] = []
        self.reviewed: list[Reviewed] = []
        self.refused: list[tuple[ChoiceRow, Refusal]] = []
        for currency, allowance in allowances.items():
            self._undo(currency, allowance)
        self._try_all(rows)

    def _undo(self, currency: str, allowance: Allowance) -> None:
        if allowance.struck_off:
            self._take([self._correction(self.game, currency, allowance.struck_off)])
        if at_once := min(allowance.added, self._held(self.game, currency)):
            self._take([self._correction(self.game, currency, -at_once)])
        self._spent_in_advance[currency] = allowance.added - at_once

    def price_of_the_sheets_ranks(self) -> Counter[str]:
        """By currency: of those that a sheet has ticked, and that are not among the choices."""
        prices: Counter[str] = Counter()
        for key, gain in self._gains.items():
            held = self._held(self.game, key)
            prices += price_of_ranks(self.game, self._slip.hero, key, range(held - gain + 1, held + 1))
        return prices

    def _held(self, game: BaseGame, key: str) -> int:
        return figure_held(game, self._slip.hero, key) or 0

    def _note_purchase(self, row: ChoiceRow, act: NewAct, *, is_ticked: bool) -> None:
        for currency, price in self._terms(act).paid.items():
            self.purchases[currency].append(Purchase(price, is_ticked, row.number))

    def _count_income_once(self, row: ChoiceRow, act: NewAct) -> None:
        for key, amount in moves_in(act.changes, self._slip.hero).items():
            if amount <= 0 or key not in self.game.hooks.currencies:
                continue
            self.incomes[key].append(Income(amount, row.number))
            if twice := min(amount, self._spent_in_advance[key]):
                self._take([self._deduction(key, twice)])
                self._spent_in_advance[key] -= twice

    def _played(self, game: BaseGame, actions: list[Action]) -> tuple[BaseGame, list[NewAct]]:
        trial = game.fork()
        return trial, play(trial, actions, delivery_of(self._slip), self._session.chronicle.changes)

    def _take(self, actions: list[Action]) -> list[NewAct]:
        self.game, played = self._played(self.game, actions)
        self.actions += actions
        return played

    def _correction(self, game: BaseGame, key: str, amount: int) -> Action:
        """Moves the figure with that key by so much."""
        hero = game.hero(self._slip.hero)
        figure = self._held(game, key) + amount
        ticket = ticket_to_make_way(self._slip, f"{self._earlier_acts} {len(self.actions)} {key} {figure}")
        order = self._session.edition.order_from_the_sheet(hero, key, figure)
        return read_order(self._slip.rules, {**order, "hero": hero.id, "reason": _TO_COUNT_ONCE, "ticket": ticket})

    def _deduction(self, currency: str, amount: int) -> Action:
        """Treasure is paid rather than corrected, so that whatever a roll adds to it stays."""
        correction = self._correction(self.game, currency, -amount)
        if currency != "treasure":
            return correction
        order = {"do": "pay", "hero": self._slip.hero, "amount": amount, "reason": _TO_COUNT_ONCE}
        return read_order(self._slip.rules, {**order, "ticket": correction.ticket})

    def _try_all(self, rows: Sequence[ChoiceRow]) -> None:
        """One that is refused is tried again after the rest, which may have made room for it."""
        while rows:
            self.refused = []
            for row in rows:
                try:
                    self._try(row)
                except Refusal as refusal:
                    self.refused.append((row, refusal))
            if len(self.refused) == len(rows):
                return
            rows = [row for row, _ in self.refused]

    def _withdrawals(self, row: ChoiceRow) -> list[Action]:
        if not row.before:
            return []
        if self.game.company.copy:
            raise Refusal("In a player's copy, take the earlier choice back first.")
        if is_foundation(read_changes(row.before.changes)):
            raise Refusal("It cannot be taken back, since later steps are built on it.")
        return [withdrawal_of(self.game, self._session.chronicle, row.before)]

    def _overlap(self, order: Action) -> _Overlap | None:
        """It is found by trying the order as if the sheet had not come."""
        for key, gain in self._gains.items():
            if not gain:
                continue
            with suppress(Refusal):
                _, (_, act) = self._played(self.game, [self._correction(self.game, key, -gain), order])
                moved = moves_in(act.changes, self._slip.hero).get(key, 0)
                if moved * gain > 0 and abs(moved) <= abs(gain):
                    return _Overlap(key, moved)
        return None

    def _try(self, row: ChoiceRow) -> None:
        withdrawals = self._withdrawals(row)
        if not row.is_ticked:
            self._review(row, self._take(withdrawals), ["ticked in an earlier sending, but not now"])
            return
        order = order_of(self._page, row.key)
        if not row.before and (overlap := self._overlap(order)):
            self._buy_in_place_of_the_sheet(row, order, overlap)
            return
        _require_it_is_new(self._played(self.game, withdrawals)[0], self._slip.hero, row.offer)
        played = self._take([*withdrawals, order])
        marks = ["corrects an earlier sending"] if row.before else []
        self._review(row, played, marks + self._marks(row, order, played[-1]))
        if not row.before:
            self._note_purchase(row, played[-1], is_ticked=False)
            self._count_income_once(row, played[-1])

    def _buy_in_place_of_the_sheet(self, row: ChoiceRow, order: Action, overlap: _Overlap) -> None:
        """The sheet's figure is put back, and the choice is made by the rules. Whatever more the sheet had stays."""
        gain = self._gains[overlap.key]
        actions = [self._correction(self.game, overlap.key, -gain)]
        _require_it_is_new(self._played(self.game, actions)[0], self._slip.hero, row.offer)
        actions.append(order)
        if rest := gain - overlap.by_the_choice:
            actions.append(self._correction(self._played(self.game, actions)[0], overlap.key, rest))
        _, purchase, *_ = self._take(actions)
        self._gains[overlap.key] = rest
        self._note_purchase(row, purchase, is_ticked=is_a_rank(self.game, overlap.key))
        self._count_income_once(row, purchase)
        self._review(row, [purchase], ["on the sheet too, and counted once", *self._marks(row, order, purchase)])

    def _terms(self, act: NewAct) -> Terms:
        return terms_of(self.game, self._slip.hero, act.changes)

    def _marks(self, row: ChoiceRow, order: Action, act: NewAct) -> list[str]:
        marks = marks_of(order)
        if any(set(line.heroes) != {self._slip.hero} for line in act.lines):
            marks.append(f"reaches beyond {self.game.hero(self._slip.hero).name}")
        if row.offer.reaches:
            as_printed = Terms(paid=row.offer.paid, reaches=dict(row.offer.reaches))
            marks += marks_of_the_terms(as_printed, self._terms(act), "")
        return marks

    def _review(self, row: ChoiceRow, played: list[NewAct], marks: list[str]) -> None:
        if self._slip.phase != parts.phases_begun(self._session.game):
            marks = ["chosen in another phase", *marks]
        told = " ".join(line.text for act in played for line in act.lines)
        self.reviewed.append(Reviewed(told or row.offer.label, marks, row.number))
