"""What the first edition stores of play at the table."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from tor_desktop.editions.first.play.adversaries import Adversary
from tor_desktop.editions.first.play.fight import Fight
from tor_desktop.rules.play import adversaries, records
from tor_desktop.rules.play.records import Latest, Payment
from tor_desktop.rules.play.scene import Scene
from tor_desktop.rules.play.travel import Travels
from tor_desktop.rules.record import SHORT_LIST, Record


class PendingRoll(Record):
    """A roll that the attribute bonus would save, or that a power could work on. Its action waits, as JSON."""

    order: str
    throw: records.Throw
    # 0 if it would not save the roll.
    bonus: int
    # By the keys of powers.
    offers: dict[str, str] = {}
    # What the player has said so far, and has just said.
    paid: Payment = "none"
    taken: tuple[str, ...] = ()
    answer: Literal["more", "no-more"] | None = None


class Earned(Record):
    """A roll that is good enough for an advancement mark."""

    hero: str
    skill: str
    success: Literal["ordinary", "great", "extraordinary"]
    trait: bool


class Task(Record):
    hero: str
    skill: str
    success: bool
    # Further successes that it counts for.
    extra: int = 0


class Encounter(Scene):
    goal: str
    heroes: tuple[str, ...]
    spokesman: str
    # Of Tolerance, as they stood when it began.
    parts: records.Modifiers
    circumstances: int
    culture: str = ""
    # Ways of introduction that the audience likes, and will not have.
    favours: tuple[str, ...] = ()
    rejects: tuple[str, ...] = ()
    outcome_steps: int = 0
    introduced: tuple[str, ...] = ()
    silenced: tuple[str, ...] = ()
    mistrust: bool = False
    tasks: tuple[Task, ...] = ()
    # Success dice that heroes have won for later rolls of the scene.
    bonus_dice: dict[str, int] = {}
    # Those who have rolled for them.
    prepared: tuple[str, ...] = ()

    kind = "encounter"
    noun = "encounter"

    def includes(self, hero: str) -> bool:
        return hero in self.heroes


class Leg(Record):
    text: str
    days: int
    tests: int
    tn: int
    fatigue: int


class Hazard(Record):
    """With no role it is a Corruption test, for those still `waiting`."""

    role: str
    consequence: str
    waiting: tuple[str, ...] = ()


class Journey(Travels):
    legs: tuple[Leg, ...] = ()
    # By hero: the Fatigue tests made, and what is to be felt on arrival.
    tested: dict[str, int] = {}
    fatigue: dict[str, int] = {}
    # By hero: whether each of those tests was passed.
    passed: dict[str, tuple[bool, ...]] = {}
    # By hero: a test that waits for their word, and whether their later ones are then to use bonus dice.
    held: dict[str, PendingRoll] = {}
    uses_bonus_dice: bool = False
    failed: bool = False
    eyes: int = 0
    boons: int = 0
    hazards: int = 0
    hazard: Hazard | None = None
    # What hazards have left: conditions until the end, and a higher TN.
    weary: tuple[str, ...] = ()
    miserable: tuple[str, ...] = ()
    astray: int = 0
    day: int = 1
    # By hero: the day of each task that they have tried on the way.
    tasks: dict[str, tuple[int, ...]] = {}
    # Success dice that heroes have won for later rolls of the scene.
    bonus_dice: dict[str, int] = {}
    # Those who have rolled for them.
    prepared: tuple[str, ...] = ()

    @property
    def days(self) -> int:
        return sum(leg.days for leg in self.legs)

    def tasks_today(self, hero: str) -> int:
        return self.tasks.get(hero, ()).count(self.day)


class Play(adversaries.Play):
    adversaries: Annotated[tuple[Adversary, ...], SHORT_LIST] = ()
    pending_roll: PendingRoll | None = None
    # By hero: those of the company's roll, which keep no other waiting.
    held_rolls: dict[str, PendingRoll] = {}
    # In the order in which they were rolled.
    earned: tuple[Earned, ...] = ()
    encounter: Encounter | None = None
    journey: Journey | None = None
    fight: Fight | None = None

    def after(self, latest: Latest) -> Self:
        return replace(self, latest=latest, fight=self.fight and self.fight.with_log_of(latest))

    def waiting_throw(self) -> records.Throw | None:
        return self.pending_roll.throw if self.pending_roll else None


FirstScene = Encounter | Journey | Fight
