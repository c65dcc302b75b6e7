"""What a campaign stores. An edition adds its own fields to Hero and Company."""

import inspect
from typing import Annotated, Any, Generic, Literal, TypeVar, cast, get_args

from msgspec import Meta

from tor_desktop.rules.dates import Due
from tor_desktop.rules.explained import Adjustments
from tor_desktop.rules.heraldry import Arms
from tor_desktop.rules.holdings.records import Holding
from tor_desktop.rules.lands.records import Atlas, LooseEnd, Lore, Person, Place
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.records import Play
from tor_desktop.rules.record import (
    SHORT_LIST,
    Count,
    Entity,
    Label,
    MayBeSecret,
    Name,
    Names,
    PhasesOfAYear,
    Portrait,
    Positive,
    Prose,
    Rank,
    Record,
    Remark,
    Year,
)

MOST_HEROES = 200
MOST_HOLDINGS = 1_000
MOST_STAMPS = 400
MOST_PLANS = 300

Status = Literal["active", "retired", "dead"]
Until = Literal["removed", "next-phase", "next-years-end"]


def reminder_topic(name: str) -> str:
    return f"reminder:{fold(name)}"


class Reminder(MayBeSecret):
    """Something that outlasts a phase: a benefit with an end, or a task of several phases."""

    name: Name
    note: Remark = ""
    hero: str = ""
    until: Until = "removed"
    phases: Count = 0
    done: Count = 0
    fellowship: Count = 0
    # The id of the undertaking whose benefit it is, if any.
    undertaking: str = ""
    due: Due | None = None

    def topic(self) -> str:
        return reminder_topic(self.name)


class Forced(Record):
    """What a change of rules left in a hero's field, in place of what was due: 0 for less, or a mark such as Weary."""

    due: int
    shown: int


class Waiver(Record):
    """What a hero or the company kept of a gain that was reverted, since it had been spent."""

    # The step of the gain.
    step: int
    owner: str
    currency: str
    amount: int


class Prepared(Record):
    """A scene that is written ahead. Its `order` is the action that prepared it, as JSON."""

    name: Name
    kind: str
    order: str
    # By name: the person who will be met in it, and the place that it leads to.
    audience: Label = ""
    destination: Label = ""
    # The kinds of foe that will come into it.
    adversaries: tuple[Name, ...] = ()


class PlayersCopy(Record):
    """Marks a campaign as one player's copy of another."""

    id: str
    hero: str
    # Of the companions who take part in the phase, since a calling can make an undertaking free.
    callings: tuple[str, ...] = ()
    # The names of the hero's Fellowship focus, who are not in the copy.
    focus: tuple[str, ...] = ()
    # When it was written: in UTC, so that later times sort later.
    made: str = ""
    # What was ordered in an older copy, by ticket, and not dealt with by the time that this one was made.
    open_orders: dict[str, str] = {}


class Company(Record):
    id: str = ""
    copy: PlayersCopy | None = None
    # Whether a player keeps it for their own heroes, and gives the awards themselves.
    solo: bool = False
    name: Name
    rules: str
    year: Year
    # Of the year, from 1. A company that keeps no date has 0.
    day: Count = 0
    # Where it is, by name.
    place: Label = ""
    modules: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    house_rules: dict[str, Any] = {}
    # Rows that the house rules have removed, for those who still have them.
    kept_rows: dict[str, Any] = {}
    # By hero and field.
    forced: dict[str, dict[str, Forced]] = {}
    treasure: Count = 0
    fellowship_spent: Count = 0
    sittings: Count = 0
    adjustments: Adjustments = ()
    reminders: Annotated[tuple[Reminder, ...], SHORT_LIST] = ()
    play: Play = Play()
    prepared: Annotated[tuple[Prepared, ...], SHORT_LIST] = ()
    loremaster_notes: Prose = ""
    # Of sessions, adventures and years.
    titles: dict[str, Name] = {}
    # Of the sentences that have become secret since they were written.
    secret_topics: tuple[str, ...] = ()
    # Rows of the Loremaster's tables that players have come to know, such as "curses.malice".
    revealed_rows: tuple[str, ...] = ()
    waivers: tuple[Waiver, ...] = ()

    @property
    def is_a_players(self) -> bool:
        return self.solo or self.copy is not None


class Hero(Entity):
    name: Name
    player: Label = ""
    status: Status = "active"
    notes: Prose = ""
    loremaster_notes: Prose = ""
    portrait: Portrait = b""
    arms: Arms = Arms()
    # A stamp for each of the latest changes that a player could see, by which two versions of the hero are compared.
    stamps: Annotated[tuple[Name, ...], Meta(max_length=MOST_STAMPS)] = ()


class Item(Record):
    """A thing that weighs, and can be dropped."""

    name: Name
    dropped: bool = False
    note: Remark = ""


class WarGear(Item):
    type: str
    rewards: Names = ()
    # Figures that replace those of its type.
    own: dict[str, Count] = {}
    adjustments: Adjustments = ()
    # Why it is dropped, if not by choice.
    lost: Literal["thrown", "broken"] | None = None


class Belonging(Record):
    """A plain thing, which does not weigh and has no rule."""

    name: Name
    quantity: Positive = 1
    note: Remark = ""


class Plan(Record):
    """One thing that a hero means to have. For a Standard of Living, `rank` is its place among them."""

    kind: Literal["rank", "living", "mount", "goal"] = "rank"
    ability: str = ""
    rank: Rank = 0
    # The id of the mount, or of the virtue or reward that the rank is to bring, with the answers to what that asks.
    thing: str = ""
    choices: Names = ()
    # Of a goal: anything else that Treasure is saved for.
    name: Label = ""
    price: Count = 0


class Pace(Record):
    """What an adventure brings, by currency, and how many phases a year has."""

    awards: Annotated[dict[Name, Count], SHORT_LIST]
    phases: PhasesOfAYear


class Tie(Record):
    """Someone or something that matters to a hero."""

    name: Name
    note: Remark = ""


class Use(Record):
    """How much of a power has been used, and until when that counts."""

    until: Name
    used: Count = 0
    granted: Count = 0


Grade = Literal["moderate", "severe", "grievous"]


class Adventurer(Hero):
    """A hero of an edition that has cultures, Fellowship phases and Treasure. Rule data is referred to by id."""

    culture: str
    calling: str = ""
    standard_of_living: str
    age: Count = 0
    valour: Rank = 0
    wisdom: Rank = 0
    skills: dict[str, Rank] = {}
    favoured: Names = ()
    features: Names = ()
    flaws: Names = ()
    virtues: tuple[Record, ...] = ()
    gear: Annotated[tuple[WarGear, ...], SHORT_LIST] = ()
    belongings: Annotated[tuple[Belonging, ...], SHORT_LIST] = ()
    endurance: Count = 0
    hope: Count = 0
    shadow: Count = 0
    treasure: Count = 0
    carried_treasure: Count = 0
    poison: Grade | None = None
    # By the key of a power: its uses, and until when it lasts.
    uses: Annotated[dict[str, Use], SHORT_LIST] = {}
    lasting: Annotated[dict[str, Name], SHORT_LIST] = {}
    focus: Names = ()
    plans: Annotated[tuple[Plan, ...], Meta(max_length=MOST_PLANS)] = ()
    # As the player has set it. Otherwise it is worked out from the hero's past.
    pace: Pace | None = None
    # A place, by name. They are at home there, as they are wherever their own folk live.
    home: Label = ""
    backstory: Prose = ""
    looks: Prose = ""
    ties: Annotated[tuple[Tie, ...], SHORT_LIST] = ()
    adjustments: Adjustments = ()


class Deed(MayBeSecret):
    """Something done in a phase. Limits, the board and the report are all read from these."""

    step: str
    key: str
    text: str
    detail: str = ""
    gained: dict[str, int] = {}
    spent: dict[str, int] = {}
    overruled: str = ""
    # Whether it mattered where the hero spent the phase.
    bound_to_place: bool = False
    # Which of several ways it was done in, as an id.
    way: str = ""


class Part(Record):
    """One hero's share of a phase."""

    at_home: bool = True
    # If it is not the phase's own.
    place: Label = ""
    # They have left the company for a home that has no name.
    is_apart: bool = False
    sits_out: bool = False
    held_open: bool = False
    # Of rest, taken before the phase's end.
    nights: int = 0
    passed: tuple[str, ...] = ()
    deeds: tuple[Deed, ...] = ()
    opening: dict[str, int] = {}
    # What the hero had when the phase ended: all that a late player may still spend.
    closing: dict[str, int] = {}


class Phase(Entity):
    year: int
    years_end: bool
    place: Label = ""
    duration: Label = ""
    # If they were given. Otherwise they follow from the duration.
    days: Count = 0
    # Those that the date has moved on by already.
    days_passed: int = 0
    is_open: bool = True
    parts: dict[str, Part] = {}
    deeds: tuple[Deed, ...] = ()


H = TypeVar("H", bound=Hero, covariant=True)
C = TypeVar("C", bound=Company, covariant=True)


class Campaign(Record, Generic[H, C]):
    """The present. Of the phases only the latest need be here; the others stay in the file.

    To add a kind of entity, give it a field here: the file, undo and secrecy all follow from it.
    """

    company: C
    heroes: dict[str, H] = {}
    holdings: dict[str, Holding] = {}
    phases: dict[str, Phase] = {}
    places: dict[str, Place] = {}
    people: dict[str, Person] = {}
    loose_ends: dict[str, LooseEnd] = {}
    # It has one record, once the group has begun a map.
    maps: dict[str, Atlas] = {}


def _kind_held_in(table: Any) -> type[Entity]:
    _, held = get_args(table)
    return cast(type[Entity], held.__bound__ if isinstance(held, TypeVar) else held)


COMPANY = "company"
# By the field of Campaign that holds them, which is called their table.
ENTITY_KINDS = {
    table: _kind_held_in(held) for table, held in inspect.get_annotations(Campaign).items() if table != COMPANY
}
TABLES = (COMPANY, *ENTITY_KINDS)
# Nothing is built on a record of these, since the rest of a campaign knows it only by name.
LORE_TABLES = tuple(table for table, kind in ENTITY_KINDS.items() if issubclass(kind, Lore))


def table_of(entity: Entity) -> str:
    return next(table for table, kind in ENTITY_KINDS.items() if isinstance(entity, kind))


def records_in(state: Campaign[Any, Any], table: str) -> dict[str, Any]:
    """By their keys in the file."""
    return {COMPANY: state.company} if table == COMPANY else getattr(state, table)
