"""What the second edition stores. Rule data is referred to by id."""

from typing import Annotated, Literal

from tor_desktop.editions.second.tables import Attribute, Rank, Score, Tables, Trait
from tor_desktop.rules import state
from tor_desktop.rules.explained import Adjustments
from tor_desktop.rules.game import Game
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Record, Remark

TREASURE_SPENDING = "treasure-spending"
MOUNTS = "mounts"

Names = Annotated[tuple[Name, ...], SHORT_LIST]
OwnFigure = Literal["damage", "injury", "protection", "parry", "load"]


class Gear(Record):
    name: Name
    type: str
    rewards: Names = ()
    # A famous item's qualities that are still to wake, in order.
    dormant: Names = ()
    famous: bool = False
    dropped: bool = False
    # Figures that replace those of its type.
    own: dict[OwnFigure, Count] = {}
    note: Remark = ""
    adjustments: Adjustments = ()


class HeldVirtue(Record):
    """A virtue of the rule data, or one of the group's `own`, with the choices made for it."""

    id: str
    attribute: Attribute | None = None
    skills: Names = ()
    own: Trait | None = None


class UsefulItem(Record):
    name: Name
    skill: str = ""


class Artefact(Record):
    """A marvellous artefact blesses one skill, a wondrous item two. A blessing works once it is known."""

    name: Name
    skills: Names = ()
    known: bool = True
    dropped: bool = False
    note: Remark = ""


class Mount(Record):
    name: Name
    type: str
    underfed: bool = False
    led: bool = False
    treasure: Count = 0
    lost: Literal["strayed", "fallen"] | None = None
    # How many phases had begun when it was lost.
    lost_after: int = 0
    adjustments: Adjustments = ()


class Heir(Record):
    name: Name
    reserve: Count = 0
    # The id of the hero that the heir became.
    became: str = ""


class Wound(Record):
    severity: Literal["moderate", "severe", "grievous"] = "severe"
    # Days until it has mended; 0 while they are not being counted.
    days: Count = 0
    treated: bool = False
    dying: bool = False


class Plan(Record):
    """A rank that a hero is saving for."""

    ability: str
    rank: Rank


class Hero(state.Adventurer):
    culture: str
    calling: str = ""
    standard_of_living: str
    strength: Score = 0
    heart: Score = 0
    wits: Score = 0
    valour: Rank = 0
    wisdom: Rank = 0
    skills: dict[str, Rank] = {}
    proficiencies: dict[str, Rank] = {}
    favoured: Names = ()
    features: Names = ()
    flaws: Names = ()
    virtues: Annotated[tuple[HeldVirtue, ...], SHORT_LIST] = ()
    gear: Annotated[tuple[Gear, ...], SHORT_LIST] = ()
    useful_items: Annotated[tuple[UsefulItem, ...], SHORT_LIST] = ()
    artefacts: Annotated[tuple[Artefact, ...], SHORT_LIST] = ()
    mounts: Annotated[tuple[Mount, ...], SHORT_LIST] = ()
    endurance: Count = 0
    hope: Count = 0
    shadow: Count = 0
    scars: Count = 0
    fatigue: Count = 0
    wound: Wound | None = None
    skill_points: Count = 0
    adventure_points: Count = 0
    carried_treasure: Count = 0
    # On the mount that a Standard of Living brings, when the mounts module is off.
    pack_treasure: Count = 0
    # By culture id, or by the name of any other folk.
    standing: Annotated[dict[Name, str], SHORT_LIST] = {}
    standing_bought: Annotated[dict[Name, Count], SHORT_LIST] = {}
    heir: Heir | None = None
    focus: Names = ()
    plans: tuple[Plan, ...] = ()
    adjustments: Adjustments = ()


class Song(Record):
    name: Name
    kind: str
    sung: bool = False


class Company(state.Company):
    patron: str = ""
    safe_haven: Label = ""
    fellowship_spent: Count = 0
    songs: Annotated[tuple[Song, ...], SHORT_LIST] = ()
    eye_gained: Count = 0
    region: str = "wild"
    sittings: Count = 0
    adjustments: Adjustments = ()


SecondGame = Game[Hero, Company, Tables]
