"""A power as someone has it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from tor_desktop.rules.powers.tables import Power, SheetEffects
from tor_desktop.rules.record import Named
from tor_desktop.rules.state import Adventurer, Item

P = TypeVar("P", bound=Power, covariant=True)


@dataclass(frozen=True)
class Source:
    """The row that powers come with, and what goes with it for this hero."""

    id: str
    row: Named
    # None for what the company has.
    owner: Adventurer | None
    item: Item | None = None
    is_weapon: bool = False
    # What was chosen or learnt with a virtue.
    choices: tuple[str, ...] = ()
    banes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.row.name

    def key_of(self, power: str) -> str:
        return f"{self.id}/{power}"

    def holding(self, powers: Mapping[str, P]) -> "Iterator[HeldPower[P]]":
        return (HeldPower(self.key_of(key), power.name or self.name, power, self) for key, power in powers.items())


@dataclass(frozen=True)
class HeldPower(Generic[P]):
    key: str
    name: str
    power: P
    source: Source

    @property
    def offer(self) -> str:
        """What a player reads of it."""
        return self.power.offer or self.source.row.note

    @property
    def is_lasting(self) -> bool:
        return bool(self.source.owner and self.key in self.source.owner.lasting)


def sheet_parts(
    hero: Adventurer, powers: Callable[[], Iterable[HeldPower[Power]]], effect: Callable[[SheetEffects], int]
) -> list[tuple[str, int]]:
    """What the powers that last just now add to a figure. Every sheet asks, so they are fetched only if any does."""
    parts = []
    for held in powers() if hero.lasting else ():
        amount = effect(held.power.sheet)
        for measure in held.power.times:
            amount *= getattr(hero, measure, 1)
        if amount and held.is_lasting:
            parts.append((held.name, amount))
    return parts
