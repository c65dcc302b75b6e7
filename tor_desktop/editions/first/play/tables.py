"""The shape of the first edition's rule data for play."""

from typing import Literal

from tor_desktop.rules.play import adversaries
from tor_desktop.rules.play.scene import FeatRow
from tor_desktop.rules.play.travel import Role
from tor_desktop.rules.record import Count, Label, Named, Positive, Record, Signed


class EncounterOutcome(Named):
    least: Count = 0


class EncounterRules(Record):
    bonus_skill: str
    observation_skills: tuple[str, ...]
    introductions: tuple[str, ...]
    # A hero whose own introduction fails with one of these is not heard.
    silencing: tuple[str, ...]
    # A failed introduction with one of these rules out the best outcome.
    mistrusted: tuple[str, ...]
    skills: tuple[str, ...]
    quiet_skills: tuple[str, ...]
    # Added to the TN of an introduction that the audience favours.
    favoured_tn: Signed
    uses_of_a_skill: Count
    failures_past_tolerance: Count
    outcomes: dict[str, EncounterOutcome]


class Mode(Named):
    miles: Positive = 1
    carries: bool = False


class Terrain(Named):
    multiplier: float = 1


class Season(Named):
    days: Positive = 1
    fatigue: Count = 0


class Region(Named):
    tn: Count = 0


class Consequence(FeatRow):
    weary: bool = False
    miserable: bool = False
    fatigue: bool = False
    wounds: bool = False
    harm_divisor: Count = 0
    shadow: Count = 0
    hope: Count = 0
    tn: Count = 0


class JourneyRules(Record):
    # The choice of Corruption Mastery that helps in a blighted place.
    blight_source: Label
    planning_skill: str
    carried_relief: Count
    cover_hope: Count
    tasks_a_day: Count
    everyone: tuple[int, ...]
    roles: dict[str, Role]
    modes: dict[str, Mode]
    terrains: dict[str, Terrain]
    seasons: dict[str, Season]
    regions: dict[str, Region]
    consequences: dict[str, Consequence]


class Stance(adversaries.Stance):
    tn: Count = 0


class Task(adversaries.Task):
    tn: Count = 0
    against_level: bool = False
    amounts: tuple[Count, ...] = ()
    at_best: Literal["valour", "heart"] | None = None
    forfeits: bool = True
    after_acting: bool = False
    hope: Count = 0


class CalledShot(Named):
    weapons: tuple[str, ...] = ()
    two_foes: bool = False


class CombatRules(adversaries.CombatRules):
    advantage_skill: str
    advantage_tns: dict[str, Count]
    volley_tn: Count
    hindrance: Count
    riding_skill: str
    bows: tuple[str, ...]
    thrown: tuple[str, ...]
    unbreakable: tuple[str, ...]
    two_weapon_stances: tuple[str, ...]
    advanced_stances: tuple[str, ...]
    ward_stances: tuple[str, ...]
    roles_fellowship: Count
    shadow_for_a_fall: Count
    shadow_for_a_death: Count
    great_size_penalty: Count = 0
    stances: dict[str, Stance]
    tasks: dict[str, Task]
    called_shots: dict[str, CalledShot]
