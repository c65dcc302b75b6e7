"""What the first edition stores."""

from typing import Annotated

from tor_desktop.editions.first.play.records import Play
from tor_desktop.editions.first.tables import Tables, Trait, Wound
from tor_desktop.rules import state
from tor_desktop.rules.game import Game
from tor_desktop.rules.play.adversaries import PlayCompany
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Names, Positive, Rank, Record, Score

COURAGE = "courage"
POSITIVE_ENCOUNTERS = "positive-encounters"
TRACKED_POOL = "tracked-pool"
TRAIT_ONCE = "trait-once"
# The fields of a hero that are copied in and shown just as they are stored.
AS_TYPED = (
    *("body", "heart", "wits", "specialities", "experience", "total_experience", "advancement_points"),
    *("permanent_shadow", "travel_fatigue", "wound", "standing", "titles", "marked_skills", "courage"),
)


class HeldVirtue(Record):
    """A virtue of the rule data, or one of the group's `own`."""

    id: str
    choice: Label = ""
    lessons: Names = ()
    # Gained by Exercise your Talent, not by Wisdom.
    talent: bool = False
    own: Trait | None = None


class Hero(state.Adventurer):
    background: str = ""
    blessing: str = ""
    body: Score = 0
    heart: Score = 0
    wits: Score = 0
    favoured_bonus: dict[str, Score] = {}
    weapon_skills: dict[str, Rank] = {}
    specialities: Names = ()
    used_traits: Names = ()
    virtues: Annotated[tuple[HeldVirtue, ...], SHORT_LIST] = ()
    experience: Count = 0
    total_experience: Count = 0
    advancement_points: Count = 0
    marks: dict[str, Count] = {}
    marked_skills: Names = ()
    permanent_shadow: Count = 0
    travel_fatigue: Count = 0
    # What was shed since the last night's rest still weighs: this is the most that was borne.
    encumbrance_borne: Count = 0
    weary: bool = False
    wound: Wound = "none"
    treatment_failed: bool = False
    # Since the last fight, or loss of Endurance.
    had_a_breather: bool = False
    # By a second wound, until it is treated or a night has passed.
    knocked_out: bool = False
    standing: Rank = 0
    titles: Names = ()
    # The cultures that have given the hero a title, so that Standing counts with them.
    honoured_by: Names = ()
    # A Standard of Living bought for a time, as it reads on the sheet.
    raised_living: Label = ""
    courage: Count = 0
    courage_traded: Names = ()
    harmed_this_sitting: bool = False
    fellowship_drawn: Count = 0


class Company(PlayCompany):
    play: Play = Play()
    patrons: Names = ()
    sanctuaries: Names = ()
    in_sitting: bool = False
    absent: tuple[str, ...] = ()
    # Nothing has been drawn from the pool since, and no session or chapter has ended.
    just_refreshed: bool = False
    chapter: Positive = 1


FirstGame = Game[Hero, Company, Tables]
