"""What the second edition stores of play at the table."""

from typing import Annotated, Self

from msgspec.structs import replace

from tor_desktop.editions.second.play.adversaries import Adversary
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.rules.play import adversaries
from tor_desktop.rules.play.records import Latest
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.play.travel import Travels
from tor_desktop.rules.record import SHORT_LIST, Record


class Try(Record):
    hero: str
    skill: str
    score: int


class Challenge(Scene):
    """Successes to be gathered within so many rolls. A `limit` of 0 is none, or none yet."""

    resistance: int
    limit: int = 0
    score: int = 0
    tries: Annotated[tuple[Try, ...], SHORT_LIST] = ()
    # The song that has been struck up, and whether each singer's roll passed.
    song: str = ""
    singers: dict[str, bool] = {}

    @property
    def is_out_of_time(self) -> bool:
        return 0 < self.limit <= len(self.tries)

    @property
    def tally(self) -> str:
        return f"{self.score} of {self.resistance}" + (
            f", after {len(self.tries)} of {self.limit} rolls" if self.limit else ""
        )


class Council(Challenge):
    folk: str = ""
    attitude: str = ""
    goal: str = ""
    secondary_goals: tuple[str, ...] = ()
    extra_time: int = 0
    # Dice by skill, for the introduction and for the rest.
    introductions: dict[str, int] = {}
    tastes: dict[str, int] = {}
    introduction: Try | None = None
    # What events have left behind.
    inspired: tuple[str, ...] = ()
    favoured: bool = False
    ill_favoured: bool = False
    distracted: bool = False

    kind = "council"
    noun = "council"

    @property
    def is_decided(self) -> bool:
        return self.is_out_of_time or self.score >= self.resistance


class Endeavour(Challenge):
    risk: str
    ruined: bool = False

    kind = "endeavour"
    noun = "endeavour"


class Journey(Travels):
    hexes: int
    hard_hexes: int
    season: str
    land: str
    riding: bool
    forced: bool
    position: int = 0
    # Days lost to events, less those saved.
    delay: int = 0
    events_due: int = 0
    # The event that is waiting to be faced, and the role that it fell to.
    event: str = ""
    role: str = ""
    # The heroes who must face it, since it was milder for them, each with the power that made it so.
    milder_for: dict[str, str] = {}
    fatigue: dict[str, int] = {}
    dread: tuple[str, ...] = ()
    rested: tuple[str, ...] = ()
    # For each poisoned hero, the nights of rest on the way that the march has yet to count among its days.
    nights_poisoned: dict[str, int] = {}
    # The song that has been struck up, and whether each singer's roll passed.
    song: str = ""
    singers: dict[str, bool] = {}

    @property
    def arrived(self) -> bool:
        return self.position >= self.hexes

    def counts_days(self) -> bool:
        return not self.arrived


class Play(adversaries.Play):
    adversaries: Annotated[tuple[Adversary, ...], SHORT_LIST] = ()
    # A hero for each gain of Shadow that they have not yet rolled under.
    corruption_due: tuple[str, ...] = ()
    council: Council | None = None
    endeavour: Endeavour | None = None
    journey: Journey | None = None
    fight: Fight | None = None

    def after(self, latest: Latest) -> Self:
        return replace(self, latest=latest, fight=self.fight and self.fight.with_log_of(latest))


SecondScene = Council | Endeavour | Journey | Fight
