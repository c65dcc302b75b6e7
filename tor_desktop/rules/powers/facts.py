"""What the program can tell of a moment of play. The rule data gives each a name."""

from enum import StrEnum


class RollKind(StrEnum):
    SKILL = "skill"
    ATTACK = "attack"
    PROTECTION = "protection"
    TASK = "task"
    INTRODUCTION = "introduction"
    # Of the second edition.
    BRAWLING = "brawling"
    SHADOW_TEST = "shadow-test"
    # Of the first.
    PRELIMINARY = "preliminary"
    FATIGUE_TEST = "fatigue-test"
    ENCOUNTER_TASK = "encounter-task"
    HEAL_CORRUPTION = "heal-corruption"


class Fact(StrEnum):
    """A hero's conditions, stance and roles are facts too, under their own ids."""

    IN_FIGHT = "in-fight"
    IN_PHASE = "in-phase"
    AT_YEARS_END = "at-years-end"
    ONSET = "onset"
    FIRST_ROUND = "first-round"
    LATER_ROUND = "later-round"
    STILL_ENGAGED = "still-engaged"
    OUTNUMBERED = "outnumbered"
    PIERCED = "pierced"
    AMBUSHED = "ambushed"
    COMPANION_HARMED = "companion-harmed"
    CHOSEN_SKILL = "chosen-skill"
    CLOSE = "close"
    RANGED = "ranged"
    POINT = "point"
    LARGE_FOE = "large-foe"
    READIED_FOE = "readied-foe"
    SERVANT = "servant"
    BANE = "bane"
    KILL = "kill"
    SUCCESS = "success"
    FAILURE = "failure"
    ORDINARY = "ordinary"
    GREAT = "great"
    EXTRAORDINARY = "extraordinary"
    GANDALF = "gandalf"
    EYE = "eye"
    ON_JOURNEY = "on-journey"
    # Of the second edition.
    IN_COUNCIL = "in-council"
    ARRIVED = "arrived"
    SPENDING_HOPE = "spending-hope"
    WITH_USEFUL_ITEM = "with-useful-item"
    # Of the first.
    IN_ENCOUNTER = "in-encounter"
    INTRODUCED = "introduced"
    PREPARED = "prepared"
    WITH_TRAIT = "with-trait"
    WITH_SHIELD = "with-shield"
    WISER = "wiser"


# Those that are known only once the dice have fallen.
OUTCOMES = frozenset(
    {Fact.SUCCESS, Fact.FAILURE, Fact.ORDINARY, Fact.GREAT, Fact.EXTRAORDINARY, Fact.GANDALF, Fact.EYE}
)
# Those that depend on the weapon and the target.
OF_AN_ATTACK = frozenset({Fact.CLOSE, Fact.RANGED, Fact.POINT, Fact.LARGE_FOE, Fact.SERVANT, Fact.BANE})
