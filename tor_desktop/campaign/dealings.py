"""What has passed between one hero and the rest of the company, as the chronicle has it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import UNSET

from tor_desktop.rules.game import BaseGame, Dealing
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.words import listed, sum_of
from tor_desktop.store.changes import Change

_TREASURE = ("treasure",)


def _things(entries: Any) -> Counter[str]:
    found = Counter[str]()
    for entry in entries:
        found[entry["name"]] += entry.get("quantity", 1)
    return found


class _Account:
    """Each amount is what the others have gained by the hero, so that what is handed back cancels out."""

    def __init__(self, game: BaseGame, hero: str) -> None:
        self._game = game
        self._hero = hero
        # An heir inherits mounts too.
        self._lists = {(field,) for field in (*game.hooks.item_fields, "mounts")}
        self._treasure = Counter[str]()
        self._things = Counter[tuple[str, str]]()
        # For each holding: whose it was before it first came to the hero or left them.
        self._first_owners: dict[str, str] = {}

    def enter(self, changes: list[Change]) -> None:
        """Those of one act."""
        own = [each for each in changes if each.key == self._hero]
        is_new = any(not each.path and each.before is UNSET for each in own)
        if is_new:
            # A hero who was removed may have been imported again.
            self._treasure.clear()
            self._things.clear()
            self._first_owners.clear()
        self._enter_treasure([each for each in changes if each.path == _TREASURE])
        if is_new or any(each.path in self._lists for each in own):
            self._enter_things(
                [each for each in changes if each.table == "heroes" and each.path in self._lists], is_new
            )
        for change in changes:
            if change.table == "holdings" and change.path == ("hero",) and self._hero in (change.before, change.after):
                self._first_owners.setdefault(change.key, change.before)

    def _enter_treasure(self, changes: list[Change]) -> None:
        """Only what changed hands: an award or a price does not add up to nothing."""
        gains = {each.key: each.after - each.before for each in changes}
        if self._hero in gains and not sum(gains.values()):
            own = gains.pop(self._hero)
            self._treasure[min(gains, key=lambda key: gains[key] * own)] -= own

    def _enter_things(self, changes: list[Change], is_new: bool) -> None:
        gains: dict[str, Counter[str]] = {}
        for change in changes:
            gains.setdefault(change.key, Counter()).update(_things(change.after))
            gains[change.key].subtract(_things(change.before))
        if gains.pop(self._hero, Counter()).total() or is_new:
            for other, things in gains.items():
                self._things.update({(other, name): count for name, count in things.items()})

    def _name(self, key: str) -> str:
        """Nothing for a hero who has been removed too."""
        if key == COMPANY:
            return self._game.company.name
        hero = self._game.state.heroes.get(key)
        return hero.name if hero else ""

    def _of_treasure(self) -> Iterator[Dealing]:
        """It may have come back by way of someone else."""
        gains = {name: gain for key, gain in self._treasure.items() if (name := self._name(key))}
        if balance := sum(gains.values()):
            others = listed(name for name, gain in gains.items() if gain * balance > 0)
            yield Dealing(others, sum_of(abs(balance), "treasure"), was_received=balance < 0)

    def _of_things(self) -> Iterator[Dealing]:
        balances = Counter[str]()
        for (_, thing), count in self._things.items():
            balances[thing] += count
        for (key, thing), count in self._things.items():
            if count * balances[thing] > 0 and self._name(key):
                what = thing if abs(count) == 1 else f"{thing} × {abs(count)}"
                yield Dealing(self._name(key), what, was_received=count < 0)

    def _of_holdings(self) -> Iterator[Dealing]:
        for key, first in self._first_owners.items():
            holding = self._game.state.holdings.get(key)
            if holding is None or holding.company or holding.destroyed:
                continue
            was_received = holding.hero == self._hero
            other = self._name(first if was_received else holding.hero)
            if other and was_received != (first == self._hero):
                yield Dealing(other, holding.name, was_received)

    def open_items(self) -> list[Dealing]:
        return [*self._of_treasure(), *self._of_things(), *self._of_holdings()]


def dealings_in(acts: Iterable[list[Change]], game: BaseGame, hero: str) -> list[Dealing]:
    """`acts` are the changes of each, oldest first."""
    account = _Account(game, hero)
    for changes in acts:
        account.enter(changes)
    return account.open_items()
