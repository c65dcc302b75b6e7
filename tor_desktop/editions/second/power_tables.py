"""What a power can do in the second edition, beyond what both editions know."""

from typing import Literal

from tor_desktop.rules.powers import tables
from tor_desktop.rules.record import Count, Name, Record, Signed


class RollEffects(tables.RollEffects):
    inspired: bool = False
    # Hope can buy a magical success.
    magical: bool = False
    ignores_miserable: bool = False
    ignores_hindrance: bool = False
    no_hope: bool = False
    # In a council.
    least_attitude: str = ""
    time_limit: Signed = 0
    eye_awareness: Count = 0


class Making(Record):
    """An artefact, or else an enchanted quality: on gear of the hero's, or on a `new` weapon with some plain ones."""

    makes: tuple[Name, ...] = ()
    on: tuple[str, ...] = ()
    new: bool = False
    plain_qualities: Count = 0


class Gifts(tables.Gifts):
    fatigue_shed: Count = 0
    inspires_next_round: bool = False
    identifies: bool = False
    # The fell ability that a foe has just paid for.
    undoes_ability: bool = False
    # Foes of so much Might in all are surprised, and Weary for so many rounds.
    lures_might: Count = 0
    lured_for: Count = 0
    rolls_again: Literal["heroes", "heroes-and-foes"] | None = None
    making: Making | None = None


class Allowances(tables.Allowances):
    harm_grades: Count = 0
    milder_land: bool = False
    land: str = ""
    role: str = ""
    heals_with: str = ""

    only_in = tables.Allowances.only_in | dict.fromkeys(("milder_land", "land", "role"), "journey")


class Power(tables.Power):
    roll: RollEffects = RollEffects()
    gives: Gifts = Gifts()
    allows: Allowances = Allowances()
