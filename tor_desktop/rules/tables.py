"""The rule data that shared code reads. An edition's tables extend it."""

from collections.abc import Mapping

from tor_desktop.rules.dates import CalendarRules
from tor_desktop.rules.heraldry import Arms, Heraldry
from tor_desktop.rules.lands.tables import LandRules
from tor_desktop.rules.play.records import RingPattern
from tor_desktop.rules.powers.tables import Conditions
from tor_desktop.rules.record import Count, Label, Name, Named, PhasesOfAYear, Positive, Record, Remark


class PhaseName(Record):
    name: Name


class PhaseRules(PhaseName):
    years_end_name: Name
    durations: tuple[Name, ...]
    years_end_duration: Name
    # The days of a duration, and of one that is not listed here.
    days: dict[Name, Positive]
    usual_days: Positive
    shut_the_pool: bool = False
    # What a plan counts on, until a hero has a past to go by.
    usual_awards: dict[Name, Count]
    usual_in_a_year: PhasesOfAYear


class HoldingKind(Named):
    """Its lines are ideas for a year's story, and change no figure."""

    charge: str = ""
    fortune: tuple[Remark, ...] = ()
    lean: tuple[Remark, ...] = ()
    disaster: tuple[Remark, ...] = ()


class HoldingGrade(Named):
    rating: Count


class HoldingRules(Record):
    best_new_rating: Count
    best_rating: Count
    worst_rating: Count
    score_plus_rating: Count
    highest_lean_roll: Count
    good_fortune_step: Count
    disaster_step: Count
    tended_dice: Count
    # Those that can suit a holding, in an edition that has any.
    specialities: tuple[Name, ...] = ()
    arms: Arms = Arms()
    grades: dict[str, HoldingGrade]
    kinds: dict[str, HoldingKind]
    # For a holding whose kind is not listed, or has no lines of its own.
    any_kind: HoldingKind


class RingRules(Record):
    most_gleams: Count
    resonance: Count
    hope: Count
    fellowship: Count
    examples: dict[str, RingPattern] = {}


class Hoard(Named):
    dice: Count = 0


class Folk(Named):
    """What the cultures of both editions have. `gist` is the blessing in a few words."""

    blurb: Label = ""
    gist: Label = ""
    # One who is drawn by chance wears mail, if they can bear it.
    wears_mail: bool = False
    arms: Arms = Arms()


class Calling(Named):
    blurb: Label = ""
    skills: tuple[str, ...] = ()
    feature: Label = ""
    feature_note: Label = ""
    feature_options: tuple[Name, ...] = ()
    shadow_path: Label = ""
    flaws: tuple[Name, ...] = ()


class Rolled(Named):
    """A skill, or anything else that has ranks."""

    attribute: str = ""


class BaseTables(Record):
    """What every rule set has."""

    # All that the edition offers, whether on or off.
    modules: dict[str, Named]
    settings: dict[str, Named]
    heraldry: Heraldry
    rings: RingRules | None = None
    phases: PhaseName


class SharedTables(BaseTables):
    """What the editions of adventurers have."""

    phases: PhaseRules
    holdings: HoldingRules
    lands: LandRules
    calendar: CalendarRules
    cultures: Mapping[str, Folk]
    callings: dict[str, Calling]
    living: Mapping[str, Named]
    skills: Mapping[str, Rolled]
    stature: Mapping[str, Rolled]
    conditions: Conditions
    hoards: Mapping[str, Hoard] = {}
    trait_lines: dict[str, Named] = {}

    @property
    def ranked(self) -> Mapping[str, Mapping[str, Rolled]]:
        """The tables of ranks, by the field of the hero that holds them. Valour and Wisdom are fields themselves."""
        return {"skills": self.skills}

    @property
    def abilities(self) -> Mapping[str, Rolled]:
        return {key: each for table in (*self.ranked.values(), self.stature) for key, each in table.items()}

    @property
    def favourable(self) -> Mapping[str, Rolled]:
        """What a sheet can mark as favoured."""
        return self.skills

    def field_of(self, ability: str) -> str | None:
        return next((field for field, table in self.ranked.items() if ability in table), None)
