"""Telling which of our types a piece of another tool's war gear is."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from tor_desktop.editions.second.state import Gear
from tor_desktop.editions.second.tables import GearTag, GearType, Tables
from tor_desktop.importers.armoury import EXACTLY, Armoury, Piece
from tor_desktop.importers.findings import NameOf
from tor_desktop.importers.matching import known, mentions
from tor_desktop.importers.reconciling import named_in
from tor_desktop.rules.names import fold

_GRIP = re.compile(r"(?i)[(\[]?\b(?:[12] ?-?[hm]|(?:[12]|one|two)[ -](?:hand(?:ed|s)?|mains?))\b[)\]]?")
SECOND_GRIP = "two_handed_injury"


@dataclass(frozen=True)
class Entry:
    """A piece of gear as the file has it."""

    name: str
    tag: GearTag
    stated: Mapping[str, int | None]
    # A proficiency, or what the armour is made of.
    group: str = ""
    two_hands: bool = False
    dropped: bool = False
    note: str = ""
    # Anything else that is written on it.
    words: str = ""
    # The ids of the file's rewards that may be on it.
    rewards: Collection[str] = ()

    def figures_as(self, kind: GearType) -> dict[str, int]:
        """Those that the file gives, with each Injury under the grip that it has for that type."""
        figures = {figure: number for figure, number in self.stated.items() if number is not None}
        if self.two_hands and 0 < kind.two_handed_injury <= figures.get("injury", 0):
            figures[SECOND_GRIP] = figures.pop("injury")
        return figures


def without_grip(name: str) -> str:
    return " ".join(_GRIP.sub(" ", name).split()) or name


def types_of(tables: Tables, tag: GearTag) -> dict[str, GearType]:
    return {key: kind for key, kind in tables.gear.items() if tag in kind.tags}


def listed_type(tables: Tables, name: str, tag: GearTag) -> str:
    return known(without_grip(name), types_of(tables, tag))


def group_of_type(kind: GearType) -> str:
    if "weapon" in kind.tags:
        return kind.proficiency or "brawling"
    return "mail" if "mail" in kind.tags else "leather"


class _Weighing:
    def __init__(self, armoury: Armoury[Gear], entry: Entry) -> None:
        self._armoury = armoury
        self._entry = entry
        self._written = f"{entry.name} {entry.note}"
        self._rewards = dict.fromkeys((*entry.rewards, *named_in(armoury, f"{self._written} {entry.words}")))
        self.types = types_of(armoury.intake.game.tables, entry.tag)

    def gaps(self, key: str) -> list[int]:
        """Those that are left if it is of this type, with whichever of the file's rewards its figures show."""
        armoury = self._armoury
        piece = Piece(Gear(name=key, type=key), self._entry.figures_as(self.types[key]))
        for reward in self._rewards:
            if armoury.fits(piece.item, reward) and armoury.shows(piece, reward) == EXACTLY:
                piece.item = Gear(name=key, type=key, rewards=(*piece.item.rewards, reward))
        return [gap for figure, number in piece.stated.items() if (gap := armoury.gap(piece.item, figure, number))]

    def unlikeness(self, key: str) -> tuple[int, ...]:
        entry = self._entry
        kind = self.types[key]
        gaps = self.gaps(key)
        has_grips = entry.stated.get(SECOND_GRIP) is not None
        return (
            bool(entry.group) and group_of_type(kind) != fold(entry.group),
            has_grips and not kind.two_handed_injury,
            bool(gaps),
            -len(kind.name) if mentions(self._written, kind.name) else 0,
            bool(kind.two_handed_injury) and not (has_grips or entry.two_hands),
            len(gaps),
            sum(gaps),
        )

    def best(self, named: str) -> str:
        """The type that is `named` gives way only to one of its own group that explains every figure."""
        if not named:
            return min(self.types, key=self.unlikeness)
        if not self.gaps(named) or self._entry.stated.get("load") is None:
            return named
        group = group_of_type(self.types[named])
        exact = (key for key, kind in self.types.items() if group_of_type(kind) == group and not self.gaps(key))
        return min(exact, key=self.unlikeness, default=named)


def type_for(armoury: Armoury[Gear], entry: Entry) -> tuple[str, str]:
    """Its key and, unless the name says it all, how that was told."""
    names = armoury.intake.names
    weighing = _Weighing(armoury, entry)
    types = weighing.types
    name = without_grip(armoury.intake.shortened(entry.name))
    listed = known(name, types)
    named = listed or names.likely(NameOf.GEAR, entry.name, types) or names.likely(NameOf.GEAR, name, types)
    key = weighing.best(named)
    if key == listed or not name:
        return key, ""
    if key == named:
        why = "going by its name"
    elif weighing.gaps(key):
        why = "which is the most like it"
    else:
        why = "which explains its figures"
    if (answer := names.answer(NameOf.GEAR, name, types)) in types:
        key = answer
        why = "as you chose"
    names.offer(NameOf.GEAR, name, types, key, keeping="")
    return key, why
