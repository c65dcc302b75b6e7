"""The accounts as they would be, had some old acts been given with other figures.

The real past is wound on from the first of those acts. Beside it are kept the fields that would differ. A later act
that deals with the accounts is run on both, and only the difference between the two runs counts. So a step from
before a change of the program or of its rules is recounted as safely as any other.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import chain, count
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from tor_desktop.campaign.amend.merging import merged
from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.revert.reversal import PLAY
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, TABLES, Campaign, records_in
from tor_desktop.store.changes import Change, Place, plain, read_changes
from tor_desktop.store.history import StoredAct

# A record's place, and one of its fields.
Account = tuple[Place, str]
Accounts = dict[Account, Any]
_State = Campaign[Any, Any]
_WHOLLY_OF_ACCOUNT = ("holdings", "phases")


def action_of(edition: str, order: str) -> Action | None:
    """None if it was no order, or if too little of it is kept to run it again."""
    with suppress(msgspec.ValidationError):
        if kind := actions_of(edition).get(msgspec.json.decode(order)["do"]):
            return msgspec.json.decode(order, type=kind)
    return None


def _differences(one: _State, other: _State) -> Iterator[tuple[Account, Any, Any]]:
    """Of the records that both have."""
    for table in TABLES:
        others = records_in(other, table)
        for key, record in records_in(one, table).items():
            twin = others.get(key, record)
            for field in () if twin is record else record.__struct_fields__:
                if (value := getattr(record, field)) != getattr(twin, field):
                    yield ((table, key), field), plain(value), plain(getattr(twin, field))


def _after(game: BaseGame, action: Action, changes: list[Change]) -> _State:
    """Whatever it makes gets the id that it really got."""
    made = (each.key for each in changes if not each.path and each.before is UNSET)
    ids = chain(made, map(str, count()))
    trial = game.fork()
    trial.new_id = lambda: next(ids)
    trial.run(action)
    return trial.state


class Recount:
    """`orders` are by act. The steps that are `left_out` count as never taken, as do the acts that are `untold`."""

    def __init__(
        self,
        game: BaseGame,
        chronicle: Chronicle,
        start: int,
        orders: Mapping[int, Action],
        left_out: Collection[int],
        untold: Collection[int],
    ) -> None:
        self._hooks = game.hooks
        self._edition = game.company.rules
        self._of_heroes = {*game.hooks.currencies, *game.hooks.spending_tallies.values(), *game.hooks.account_fields}
        self._orders = orders
        # Those that would differ from the real ones. A balance may be below 0.
        self.accounts: Accounts = {}
        # By step and act: what it would have brought or cost, beyond what it did.
        self.drift: dict[tuple[int, int], Counter[Account]] = {}
        # The acts that could not have been afforded, and those that dealt with something which would not have happened.
        self.unaffordable: list[StoredAct] = []
        self.groundless: list[StoredAct] = []
        # The phases during which a balance would have been below 0.
        self.phases_in_debt: set[str] = set()
        self._past, acts = chronicle.rewind(from_step=start)
        for act in acts:
            self._past.wind_back(read_changes(act.changes))
        covers = chronicle.taken_back().covers
        void = {*(each.act for each in chronicle.amendments()), *chronicle.untold(), *untold}
        for act in reversed(acts):
            if act.id in void or act.step in left_out:
                self._leave_out(act)
            else:
                self._follow(act, stands=not covers(act.step, act.id))

    def real(self, account: Account) -> Any:
        """As it is at the point reached, which in the end is the present."""
        return self._past.value(*account)

    def would_be(self, account: Account) -> Any:
        return self.accounts[account] if account in self.accounts else self.real(account)

    def _is_an_account(self, account: Account) -> bool:
        (table, _), field = account
        if table == "heroes":
            return field in self._of_heroes
        return table in _WHOLLY_OF_ACCOUNT or (table, field) == (COMPANY, "treasure")

    def _is_a_balance(self, account: Account) -> bool:
        return account[1] in self._hooks.currencies

    def _touched(self, changes: list[Change]) -> set[Account]:
        return set(filter(self._is_an_account, ((each.place, each.path[0]) for each in changes if each.path)))

    def _keep(self, accounts: Accounts) -> None:
        self.accounts = {key: each for key, each in accounts.items() if self.real(key) not in (each, UNSET)}

    def _leave_out(self, act: StoredAct) -> None:
        changes = read_changes(act.changes)
        as_they_were = {account: self.real(account) for account in self._touched(changes)}
        self._past.wind_on(changes)
        self._keep(as_they_were | self.accounts)

    def _as_it_would_be(self, real: BaseGame) -> BaseGame:
        """A balance below 0 counts as 0."""
        state = real.state
        for ((table, key), field), value in self.accounts.items():
            record = records_in(state, table)[key]
            fields = plain(record) | {field: max(0, value) if type(value) is int else value}
            record = msgspec.json.decode(msgspec.json.encode(fields), type=type(record))
            state = replace(state, **{table: record if table == COMPANY else getattr(state, table) | {key: record}})
        return real.with_state(state)

    def _follow(self, act: StoredAct, *, stands: bool) -> None:
        changes = read_changes(act.changes)
        is_of_account = self._touched(changes) or any(each.table == "phases" for each in changes)
        if not (act.id in self._orders or (self.accounts and is_of_account)):
            self._past.wind_on(changes)
            return
        real = self._past.game()
        other_game = self._as_it_would_be(real)
        was = {account: self.real(account) for account in self.accounts}
        self._past.wind_on(changes)
        carried = {key: merged(was[key], self.real(key), each) for key, each in self.accounts.items()}
        if act.id in self._orders:
            accounts = self._amended(act, changes, real, other_game, carried)
        else:
            accounts = self._run_again(act, changes, real, other_game, carried) if stands else carried
        balances = list(filter(self._is_a_balance, {**carried, **accounts}))
        for key in balances:
            drift = accounts.get(key, self.real(key)) - carried.get(key, self.real(key))
            self.drift.setdefault((act.step, act.id), Counter())[key] += drift
        if stands and any(accounts.get(key, 0) < min(0, self.accounts.get(key, 0)) for key in balances):
            self.unaffordable.append(act)
        if any(min(accounts.get(key, 0), self.accounts.get(key, 0)) < 0 for key in balances):
            self.phases_in_debt.update(each.key for each in changes if each.table == "phases")
        self._keep(accounts)

    def _between(self, usual: _State, other: _State) -> Accounts:
        """The accounts, given how the act leaves the real campaign and the other."""
        differences = (each for each in _differences(usual, other) if self._is_an_account(each[0]))
        return {key: merged(base, self.real(key), value) for key, base, value in differences}

    def _with_debts(self, accounts: Accounts) -> Accounts:
        debts = {key: each for key, each in self.accounts.items() if self._is_a_balance(key) and each < 0}
        return accounts | {key: accounts.get(key, self.real(key)) + debt for key, debt in debts.items()}

    def _amended(
        self, act: StoredAct, changes: list[Change], real: BaseGame, other_game: BaseGame, carried: Accounts
    ) -> Accounts:
        usual = self._past.game().state
        with suppress(Refusal):
            return self._with_debts(self._between(usual, _after(other_game, self._orders[act.id], changes)))
        # Another amendment leaves no room for it. It still differs from the real act by as much as it would have alone.
        with suppress(Refusal):
            alone = self._between(usual, _after(real, self._orders[act.id], changes))
            both = {key: merged(self.real(key), carried.get(key, self.real(key)), each) for key, each in alone.items()}
            return carried | both
        return carried

    def _run_again(
        self, act: StoredAct, changes: list[Change], real: BaseGame, other_game: BaseGame, carried: Accounts
    ) -> Accounts:
        """It stays as it was if it cannot be run, or if more than the accounts would have come out otherwise."""
        action = action_of(self._edition, act.order)
        try:
            usual = action and _after(real, action, changes)
        except Refusal:
            usual = None
        if not (action and usual):
            return carried
        try:
            other = _after(other_game, action, changes)
        except Refusal as refusal:
            holdings = {place for place, _ in self.accounts if place[0] == "holdings"}
            if refusal.kind != Kind.CANNOT_AFFORD and any(each.place in holdings for each in changes):
                self.groundless.append(act)
            return carried
        if any(not self._is_an_account(key) and key[1] != PLAY for key, *_ in _differences(usual, other)):
            return carried
        return self._with_debts(self._between(usual, other))
