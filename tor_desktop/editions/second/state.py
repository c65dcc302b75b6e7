"""What the second edition stores. Rule data is referred to by id."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from tor_desktop.editions.second.play.records import Play
from tor_desktop.editions.second.tables import Attribute, Tables, Trait
from tor_desktop.rules import state
from tor_desktop.rules.explained import Adjustments
from tor_desktop.rules.game import Game
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.adversaries import PlayCompany
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Names, Rank, Record, Score, Veilable
from tor_desktop.rules.state import Item, WarGear

TREASURE_SPENDING = "treasure-spending"
MOUNTS = "mounts"
COUNCILS = "councils"
CORRUPTION = "corruption"


# The fields of a hero that are copied in and shown just as they are stored.
AS_TYPED = ("strength", "heart", "wits", "scars", "fatigue", "wound", "skill_points", "adventure_points", "title")
# For each kind of points, the field that counts those spent.
SPENT = {"skill_points": "skill_points_spent", "adventure_points": "adventure_points_spent"}
OWN_FIGURES = ("damage", "injury", "protection", "parry", "load")


# Stands for the qualities of a famous item that its bearer has not been told.
UNTOLD = "untold-quality"


class HeldCurse(Record):
    """It does nothing, and is the Loremaster's secret, until it is `awake`."""

    id: str
    attribute: Attribute | None = None
    awake: bool = False


def _seen_curse(curse: HeldCurse | None) -> HeldCurse | None:
    return curse if curse and curse.awake else None


def _curse_put_back(returned: HeldCurse | None, known: HeldCurse | None) -> HeldCurse | None:
    return known if known and not (known.awake or returned) else returned


class Gear(WarGear, Veilable):
    # A famous item's qualities that are still to wake, in order.
    dormant: Names = ()
    famous: bool = False
    # Kinds of foe.
    banes: Names = ()
    curse: HeldCurse | None = None

    def veiled(self) -> Self:
        return replace(self, dormant=(UNTOLD,) if self.dormant else (), curse=_seen_curse(self.curse))

    def hints_at_more(self) -> bool:
        return self.famous

    def unveiled(self, known: Self) -> Self:
        if not (self.famous or self.name == known.name):
            return self
        cursed = replace(self, curse=_curse_put_back(self.curse, known.curse))
        return cursed._with_qualities_of(known) if known.famous and UNTOLD not in known.dormant else cursed

    def _with_qualities_of(self, known: Self) -> Self:
        qualities = known.rewards + known.dormant
        real = dict(enumerate(qualities))
        rewards = tuple(real.get(place, key) if key == UNTOLD else key for place, key in enumerate(self.rewards))
        told = tuple(key for key in self.dormant if key != UNTOLD)
        # A file from before a quality woke sends it back to sleep.
        asleep = tuple(key for key in (qualities if self.dormant else known.dormant) if key not in rewards)
        return replace(self, rewards=rewards, dormant=asleep or told, famous=self.famous or bool(asleep))


class HeldVirtue(Record):
    """A virtue of the rule data, or one of the group's `own`, with the choices made for it."""

    id: str
    attribute: Attribute | None = None
    skills: Names = ()
    own: Trait | None = None


class UsefulItem(Record):
    name: Name
    skill: str = ""


class Artefact(Item, Veilable):
    """A marvellous artefact blesses one skill, a wondrous item two. A blessing works once it is known."""

    skills: Names = ()
    known: bool = True
    curse: HeldCurse | None = None

    def veiled(self) -> Self:
        return replace(self, skills=self.skills if self.known else (), curse=_seen_curse(self.curse))

    def hints_at_more(self) -> bool:
        return not self.known

    def is_secret(self) -> bool:
        return not self.known or self.curse != _seen_curse(self.curse)

    def topic(self) -> str:
        return f"artefact:{fold(self.name)}"

    def unveiled(self, known: Self) -> Self:
        has_its_own = self.known and self.skills
        skills = self.skills if has_its_own else known.skills or self.skills
        return replace(self, skills=skills, curse=_curse_put_back(self.curse, known.curse))


class Find(Record):
    """A magical thing that no hero has yet: one that waits for a hoard, or has been `found` in one."""

    gear: Gear | None = None
    artefact: Artefact | None = None
    found: bool = False
    # The Shadow that it tempts its taker with.
    greed: Count = 0

    @property
    def item(self) -> Gear | Artefact:
        item = self.gear or self.artefact
        assert item
        return item

    @property
    def name(self) -> str:
        return self.item.name


class Mount(Record):
    name: Name
    type: str
    # Qualities beyond those of its type.
    trained: Names = ()
    underfed: bool = False
    led: bool = False
    treasure: Count = 0
    lost: Literal["strayed", "fallen"] | None = None
    # How many phases had begun when it was lost.
    lost_after: int = 0
    # How many had ended when it was granted: a late player owes none of them its feed.
    granted_after: int = 0
    adjustments: Adjustments = ()


class Heir(Record):
    name: Name
    reserve: Count = 0
    # The id of the hero that the heir became.
    became: str = ""


class Wound(Record):
    # It is "none" for a hero who is dying with no wound, as of cold.
    severity: Literal["none", "moderate", "severe", "grievous"] = "severe"
    # Days until it has mended; 0 while they are not being counted.
    days: Count = 0
    treated: bool = False
    dying: bool = False


Ailment = Literal["wound", "poison"]


class Hero(state.Adventurer):
    strength: Score = 0
    heart: Score = 0
    wits: Score = 0
    proficiencies: dict[str, Rank] = {}
    virtues: Annotated[tuple[HeldVirtue, ...], SHORT_LIST] = ()
    gear: Annotated[tuple[Gear, ...], SHORT_LIST] = ()
    useful_items: Annotated[tuple[UsefulItem, ...], SHORT_LIST] = ()
    artefacts: Annotated[tuple[Artefact, ...], SHORT_LIST] = ()
    mounts: Annotated[tuple[Mount, ...], SHORT_LIST] = ()
    scars: Count = 0
    fatigue: Count = 0
    wound: Wound | None = None
    # Days of poison whose dice were rolled by hand, and which have yet to pass.
    poison_rolled: Count = 0
    # What a Healing roll has failed on today.
    healing_failed: tuple[Ailment, ...] = ()
    skill_points: Count = 0
    adventure_points: Count = 0
    # In all. With the points in hand, they are those of a lifetime.
    skill_points_spent: Count = 0
    adventure_points_spent: Count = 0
    title: Label = ""
    # On the mount that a Standard of Living brings, when the mounts module is off.
    pack_treasure: Count = 0
    # By culture id, or by the name of any other folk.
    standing: Annotated[dict[Name, str], SHORT_LIST] = {}
    standing_bought: Annotated[dict[Name, Count], SHORT_LIST] = {}
    heir: Heir | None = None

    @property
    def is_wounded(self) -> bool:
        return bool(self.wound and self.wound.severity != "none")

    @property
    def is_dying(self) -> bool:
        return bool(self.wound and self.wound.dying)

    @property
    def cursable(self) -> tuple[Gear | Artefact, ...]:
        return (*self.gear, *self.artefacts)


class Song(Record):
    name: Name
    kind: str
    sung: bool = False


class Company(PlayCompany):
    play: Play = Play()
    patron: str = ""
    safe_haven: Label = ""
    songs: Annotated[tuple[Song, ...], SHORT_LIST] = ()
    finds: Annotated[tuple[Find, ...], SHORT_LIST] = ()
    eye_gained: Count = 0
    region: str = "wild"


SecondGame = Game[Hero, Company, Tables]
