"""What is stored of the lands and their folk. A place or a person is referred to by name."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.rules.dates import Due
from tor_desktop.rules.names import fold
from tor_desktop.rules.record import SHORT_LIST, Entity, Label, Name, Names, Prose, Record, Remark, Veilable

MOST_OF_A_KIND = 2_000
# In the units of a `Spot`.
MAP_WIDTH = 6_000
PLAIN_MAP_HEIGHT = 4_500
TALLEST_MAP = 30_000

LooseEndKind = Literal["rumour", "promise", "debt", "hook"]
HexesAcross = Annotated[int, Meta(ge=10, le=400)]


class Spot(Record):
    """A point of the map, from its top left corner."""

    x: Annotated[int, Meta(ge=0, le=MAP_WIDTH)]
    y: Annotated[int, Meta(ge=0, le=TALLEST_MAP)]


Waypoints = Annotated[tuple[Spot, ...], SHORT_LIST]


class Memory(Record):
    """Something that happened at a place, or with a person."""

    year: int
    text: str


def lore_topic(name: str) -> str:
    return f"lore:{fold(name)}"


def lore_topics(*names: str | None) -> tuple[str, ...]:
    """The topics of a sentence that has those names in it."""
    return tuple(lore_topic(name) for name in names if name)


class Lore(Entity, Veilable):
    """Players know nothing of one that is `secret`, and never see the Loremaster's notes."""

    name: Name
    note: Prose = ""
    loremaster_notes: Prose = ""
    secret: bool = False
    # Earlier sentences have them, and are hidden and revealed with it.
    former_names: tuple[str, ...] = ()

    def veiled(self) -> Self | None:
        return None if self.secret else self

    def topic(self) -> str:
        return lore_topic(self.name)

    def also_called(self, name: str) -> Self:
        names = {fold(each): each for each in (*self.former_names, name)}
        return replace(self, former_names=tuple(each for key, each in names.items() if key != fold(self.name)))

    def renamed(self, name: str) -> Self:
        return replace(self, name=name).also_called(self.name)


class Place(Lore):
    kind: str = ""
    # The ids of cultures, or the names of other folk. With none, it has not been said who lives there.
    folk: Names = ()
    # The ids of the mounts for sale. With none it has not been said, unless there are `no_stables`.
    stables: Names = ()
    no_stables: bool = False
    pin: Spot | None = None
    memories: tuple[Memory, ...] = ()


class Person(Lore):
    place: Label = ""
    # How they were set up for their last council or encounter, by the fields of the action that began it.
    manner: dict[str, str | int | tuple[str, ...]] = {}
    memories: tuple[Memory, ...] = ()


class LooseEnd(Lore):
    kind: LooseEndKind = "hook"
    place: Label = ""
    person: Label = ""
    # These two by id.
    hero: str = ""
    holding: str = ""
    year: int
    due: Due | None = None
    # The year, once it is.
    resolved_in: int = 0
    outcome: Remark = ""


class Route(Record):
    name: Name
    via: Waypoints
    # Of the places that it was drawn through or is called after.
    topics: tuple[str, ...] = ()


class Atlas(Entity, Veilable):
    """The group's map: a grid of hexes, over their own picture if they have one."""

    # Its id among the file's pictures.
    picture: str = ""
    players_see_picture: bool = False
    height: int = PLAIN_MAP_HEIGHT
    hexes_across: HexesAcross = 60
    # By "column,row": the ids of its ground, if that is not open, and of the lines that cross it.
    hexes: dict[str, tuple[str, ...]] = {}
    routes: Annotated[tuple[Route, ...], SHORT_LIST] = ()

    def veiled(self) -> Self:
        return self if self.players_see_picture else replace(self, picture="")


AnyLore = TypeVar("AnyLore", bound=Lore)


def called(name: str, among: Mapping[str, AnyLore]) -> AnyLore | None:
    wanted = fold(name)
    return next((each for each in among.values() if fold(each.name) == wanted), None) if name else None
