"""What the first edition stores of play at the table."""

from typing import Literal

from tor_desktop.rules.play import records
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.record import Record

Payment = Literal["none", "hope", "courage"]


class Doubt(Record):
    """A failed roll that the attribute bonus would save. Its action waits, as JSON, for the player's `answer`."""

    order: str
    throw: records.Throw
    bonus: int
    answer: Payment | None = None


class Earned(Record):
    """A roll that is good enough for an advancement mark."""

    skill: str
    success: Literal["ordinary", "great", "extraordinary"]
    trait: bool


class Task(Record):
    hero: str
    skill: str
    success: bool


class Encounter(Scene):
    goal: str
    heroes: tuple[str, ...]
    spokesman: str
    # Of Tolerance, as they stood when it began.
    parts: records.Parts
    circumstances: int
    introduced: tuple[str, ...] = ()
    silenced: tuple[str, ...] = ()
    mistrust: bool = False
    tasks: tuple[Task, ...] = ()


class Play(records.Play):
    doubt: Doubt | None = None
    # By hero.
    earned: dict[str, Earned] = {}
    encounter: Encounter | None = None
