"""Derived numbers, which are never stored and carry the parts that make them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self, cast

from msgspec.structs import replace

from tor_desktop.rules.names import fold
from tor_desktop.rules.record import SHORT_LIST, MayBeSecret, Name, Record, Signed
from tor_desktop.rules.words import signed

UNKNOWN_CAUSE = "Unknown cause"
# The label of what heroes who are not in a player's file bring to the company's figures.
COMPANIONS = "The rest of the company"


class Adjustment(MayBeSecret, omit_defaults=True):
    """The user's own labelled part of a derived number: a curse, a table's ruling."""

    figure: Name
    label: Name
    amount: Signed

    def veiled(self) -> Self:
        """A secret one still counts."""
        return replace(self, label=UNKNOWN_CAUSE) if self.secret else self

    def topic(self) -> str:
        return f"adjustment:{fold(self.label)}"


Adjustments = Annotated[tuple[Adjustment, ...], SHORT_LIST]


class Explained(Record):
    key: str
    name: str
    parts: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.parts)

    def lines(self) -> tuple[tuple[str, str], ...]:
        return tuple(
            (label, signed(amount) if index or amount < 0 else str(amount))
            for index, (label, amount) in enumerate(self.parts)
        )


# The figures of a hero or the company that some edition has. Adjustments are stored under these keys.
FigureKey = Literal[
    "max_endurance", "max_hope", "parry", "shield", "protection", "protection_bonus",
    "load", "shadow_score", "useful_item_slots", "brawling", "strength_tn", "heart_tn", "wits_tn",
    "encumbrance", "fatigue", "total_shadow", "damage", "ranged_damage", "fear_dice",
    "favoured_body", "favoured_heart", "favoured_wits",
    "fellowship", "eye_awareness", "hunt_threshold",
]  # fmt: skip
FiguresByKey = Mapping[FigureKey, Explained]


def by_key(figures: Iterable[Explained]) -> FiguresByKey:
    return {cast(FigureKey, figure.key): figure for figure in figures}


def maximum_of(figures: FiguresByKey, gauge: str) -> Explained:
    """For `gauge`, the field of a hero that holds Endurance or Hope."""
    return {"endurance": figures["max_endurance"], "hope": figures["max_hope"]}[gauge]


def explain(
    key: str, name: str, parts: Iterable[tuple[str, int]], adjustments: Iterable[Adjustment] = (), *, lowest: int = 0
) -> Explained:
    counting = [(label, amount) for label, amount in parts if amount]
    counting += [(each.label, each.amount) for each in adjustments if each.figure == key]
    if (short := lowest - sum(amount for _, amount in counting)) > 0:
        counting.append((f"Never below {lowest}", short))
    return Explained(key=key, name=name, parts=tuple(counting))
