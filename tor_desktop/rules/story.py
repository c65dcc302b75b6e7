"""The chronicle as a story. The campaign reads it from the file, and pages draw it."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tor_desktop.rules.accounts import Ledger
from tor_desktop.rules.state import Phase


class Sort(Enum):
    """What a passage tells of."""

    JOURNAL = auto()
    PHASE = auto()
    QUIET_YEAR = auto()
    FIGHT = auto()
    MEETING = auto()
    ENDEAVOUR = auto()
    JOURNEY = auto()
    AWARD = auto()
    PAYMENT = auto()
    JOINING = auto()
    HERO = auto()
    # It is a passage of its own only outside any fight or journey.
    WOUND = auto()
    YEAR_END = auto()
    HOLDING = auto()
    LOOSE_END = auto()
    RULES = auto()
    SESSION_END = auto()
    # What a phase is remembered by. It is a passage of its own only if a late player did it.
    NEWS = auto()
    RANK = auto()
    UPKEEP = auto()
    # All of a session that no other passage has.
    SMALL_STEPS = auto()


class Span(NamedTuple):
    """The entries from one to another, both included."""

    first: int
    last: int


class Passage(NamedTuple):
    """One thing that happened, with all its steps."""

    sort: Sort
    year: int
    headline: str
    # The weightiest first.
    tales: tuple[str, ...]
    spans: tuple[Span, ...]
    # With none, it is about the whole company.
    heroes: tuple[str, ...] = ()
    # Its act, if it is only one.
    act: int = 0
    secret: bool = False
    # Whether its words can be edited, or its figures amended.
    can_be_changed: bool = False
    is_amended: bool = False
    # A later session has more of it.
    goes_on: bool = False
    # The day on which it was played.
    played: str = ""
    session: int = 0
    # A quiet year has none.
    adventure: int = 0
    # The places of those of its tales that begin a further paragraph.
    breaks: tuple[int, ...] = ()

    @property
    def key(self) -> int:
        return self.spans[0].first

    @property
    def tale(self) -> str:
        return " ".join(self.tales)


class Step(NamedTuple):
    """One act of a passage, as it was said."""

    number: int
    act: int
    sentences: tuple[str, ...]
    secret: bool
    is_reverted: bool
    is_amended: bool
    can_be_amended: bool


class Recap(NamedTuple):
    """A session's, as it was kept."""

    text: str = ""
    # Then players do not get it until the Loremaster has kept it anew.
    may_hold_secrets: bool = False

    @property
    def for_players(self) -> str:
        return "" if self.may_hold_secrets else self.text


class Story:
    """What a page may ask of the past. This one has nothing to tell, as a what-if has not."""

    def years(self) -> list[int]:
        """Those in which anything happened, the earliest first."""
        return []

    def passages(self, year: int) -> list[Passage]:
        """The earliest first."""
        return []

    def journal(self, names: Collection[str], hero: str = "") -> Sequence[Passage]:
        """The entries that may have one of the names in them, or are about that hero. The earliest comes first."""
        return ()

    def recap(self, session: int) -> Recap:
        return Recap()

    def years_of_adventures(self) -> dict[int, int]:
        """By the number of each that has led to a phase."""
        return {}

    def acts_of(self, passage: Passage, hero: str, most: int) -> list[int]:
        """Those about the hero, if one is given. The latest comes first."""
        return []

    def steps(self, acts: Collection[int]) -> list[Step]:
        return []

    def over_the_years(self, field: str) -> dict[str, dict[int, int]]:
        """By hero and year: one of their figures, as that year left it."""
        return {}

    def as_amended(self, phase: Phase) -> Phase:
        """With its figures as they have been put right since it ended."""
        return phase

    def ledger(self, owner: str) -> Ledger:
        """Of a hero, or of the company's purse."""
        return Ledger({}, ())


NO_STORY = Story()
