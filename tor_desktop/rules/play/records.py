"""What any campaign stores of play at the table. An edition adds its scenes to Play."""

from itertools import pairwise
from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import astuple, replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.dice import EYE, GANDALF, MOST_DICE, SUCCESS_SIDES, Degree, counted_pips, worth
from tor_desktop.rules.record import SHORT_LIST, Count, MayBeSecret, Name, Names, Record, Remark, Score, Veilable

# Where so many dice, or points, come from.
Modifier = tuple[str, int]
Modifiers = tuple[Modifier, ...]
# What pays for the first edition's attribute bonus.
Payment = Literal["none", "hope", "courage"]
Afterwards = Literal["reset", "remove", "persist"]


class Pool(Record):
    """A roll that is about to be made. One with no target is only looked up in a table."""

    what: str
    who: str = ""
    hero: str = ""
    dice: Modifiers = ()
    target: int | None = None
    bonus: int = 0
    favoured: bool = False
    ill_favoured: bool = False
    weary: bool = False
    eye_fails: bool = False
    # For a servant of the Shadow the Eye and Gandalf change places.
    servant: bool = False
    # The Feat die's number is a loss, so the lower is the better. Gandalf is still the best, and the Eye the worst.
    lower_is_better: bool = False
    icons_needed: int = 0
    # It is made against a blow, so to call it a hit or a miss could mean either thing.
    protects: bool = False
    certain: bool = False
    hopeless: bool = False
    # By which a success is raised.
    degrees: int = 0
    # The names of those that work on it, besides any among the dice.
    powers: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return min(MOST_DICE, max(0, sum(count for _, count in self.dice)))

    @property
    def feat_dice(self) -> int:
        return 1 if self.favoured == self.ill_favoured else 2

    def meaning(self, face: int) -> int:
        return {EYE: GANDALF, GANDALF: EYE}.get(face, face) if self.servant else face

    def is_decided_by(self, face: int) -> bool:
        """Whether this is the one of two Feat dice that is kept, whatever the other shows."""
        return self.feat_dice > 1 and self.meaning(face) == (GANDALF if self.favoured else EYE)

    def merit(self, face: int) -> int:
        """For telling the better of two Feat dice."""
        meant = self.meaning(face)
        return EYE - meant if self.lower_is_better and meant < EYE else worth(meant)


class Throw(MayBeSecret):
    pool: Pool
    feat: tuple[int, ...] = ()
    pips: tuple[int, ...] = ()
    typed: bool = False
    # Some of its dice were typed in, and the rest rolled.
    mixed: bool = False
    # For one of which only the result was typed in: that, and whether it was said to be a piercing blow.
    outcome: Literal["", "success", "failure"] = ""
    piercing: bool = False

    @property
    def kept(self) -> int:
        """The Feat die that counts, as it lies; 0 if there is none."""
        keep = max if self.pool.favoured else min
        return keep(self.feat, key=self.pool.merit, default=0)

    @property
    def face(self) -> int:
        return self.pool.meaning(self.kept)

    @property
    def total(self) -> int:
        """For a mere outcome, no more than it is known to have reached."""
        if self.outcome:
            return (self.pool.target or 0) if self.outcome == "success" else 0
        number = 0 if self.face == GANDALF else worth(self.face)
        return number + sum(counted_pips(self.pips, weary=self.pool.weary)) + self.pool.bonus

    @property
    def fails_on_the_eye(self) -> bool:
        return self.pool.eye_fails and self.face == EYE

    def is_the_same_as(self, other: "Throw") -> bool:
        """Whether it has the same hero and dice. Players may know less of one's pool than of the other's."""
        return (self.pool.hero, self.feat, self.pips) == (other.pool.hero, other.feat, other.pips)

    def reaches(self, target: int) -> bool:
        is_enough = self.total >= target and self.outcome != "failure"
        return self.face == GANDALF or (is_enough and not self.fails_on_the_eye)

    @property
    def success(self) -> bool:
        if self.pool.certain:
            return not self.fails_on_the_eye
        enough = self.pips.count(SUCCESS_SIDES) >= self.pool.icons_needed
        return enough and not self.pool.hopeless and self.reaches(self.pool.target or 0)

    @property
    def icons(self) -> int:
        return self.pips.count(SUCCESS_SIDES) if self.success else 0

    @property
    def score(self) -> int:
        return 1 + self.icons if self.success else 0

    @property
    def grade(self) -> int:
        """0 for a failure, then 1, 2 and 3 for the degrees of success."""
        return min(3, self.score + self.pool.degrees) if self.success else 0

    @property
    def degree(self) -> Degree:
        degrees: tuple[Degree, ...] = ("failure", "ordinary", "great", "extraordinary")
        return degrees[self.grade]


class Latest(Record):
    """The last thing done at the table: its dice, and what was said of it."""

    throws: tuple[Throw, ...] = ()
    sentences: tuple[str, ...] = ()
    # What was said to the Loremaster alone.
    secrets: tuple[str, ...] = ()
    # The places among the sentences of those that tell of a roll.
    rolls: tuple[int, ...] = ()


class Beat(Record):
    """A line of a fight's log: a roll, if there was one, and what came of it."""

    throw: Throw | None = None
    sentences: tuple[str, ...] = ()


def beats_of(latest: Latest) -> list[Beat]:
    """Each roll with the sentences that follow it, after any that were said before the first."""
    throws = [each for each in latest.throws if each.pool.target is not None and not each.secret]
    # A roll that waits for a player's word has its dice, but no sentence of its own yet.
    starts = latest.rolls[: len(throws)]
    bounds = (*starts, len(latest.sentences))
    beats = [
        Beat(throw=throw, sentences=latest.sentences[start + 1 : end])
        for throw, (start, end) in zip(throws, pairwise(bounds), strict=False)
    ]
    if opening := latest.sentences[: bounds[0]]:
        waiting = throws[0] if throws and not beats else None
        beats.insert(0, Beat(throw=waiting, sentences=opening))
    return beats


class Answer(Record):
    """One hero's part of a roll that the company makes together."""

    throw: Throw
    # What it cost them.
    shadow: int = 0
    # It waits for its player's word.
    is_held: bool = False


class CompanyRoll(Record):
    name: str
    skill: str
    heroes: tuple[str, ...]
    # Of the Shadow that is at stake, if any.
    source: str = ""
    shadow: int = 0
    tn: int | None = None
    modifier: int = 0
    answers: dict[str, Answer] = {}

    @property
    def held(self) -> list[str]:
        """The heroes whose rolls wait for their word."""
        return [hero for hero, answer in self.answers.items() if answer.is_held]

    def waits_for(self, hero: str) -> bool:
        return hero in self.heroes and hero not in self.answers


Trigger = Literal["night", "travel-day", "failed-roll"]


class Toll(Record):
    """What each hero suffers."""

    fatigue: Score = 0
    endurance: Score = 0
    hope: Score = 0
    shadow: Score = 0


class RingPattern(Record):
    """A Ring as it is described."""

    name: Name
    trigger: Remark = ""
    effect: Remark = ""
    resonance: Remark = ""
    after: Afterwards = "reset"
    # Gleams for each time that it is triggered.
    growth: Count = 1
    # What triggers it by itself. With no `skills`, any failed roll does.
    set_off_by: Trigger | None = None
    skills: Names = ()
    toll: Toll = Toll()


class Ring(RingPattern):
    gleams: Count = 0
    activations: Count = 0
    delayed: bool = False


class Blow(Record):
    """A hit that waits for a choice or, once it has `landed`, for a Protection roll."""

    attacker: str
    target: str
    weapon: str
    damage: int = 0
    injury: int = 0
    # The worth of its Feat die, and the least that pierces.
    number: int = 0
    edge: int = 0
    icons: int = 0
    ranged: bool = False
    landed: bool = False
    # What the attacker's powers do to the Protection roll, and those that allow none.
    protection_dice: Modifiers = ()
    ill_favoured_by: tuple[str, ...] = ()
    wounds_by: tuple[str, ...] = ()

    @property
    def pierces(self) -> bool:
        return self.number >= self.edge and self.injury > 0


class Skirmish(Record):
    """One hero's side of a fight that is played from their sheet, while the table keeps track of the foes."""

    # Empty until the hero comes to close quarters.
    stance: str = ""
    mounted: bool = False
    # The hero's own, while it has icons to spend.
    hit: Blow | None = None
    # What that has added to their Parry, until their next attack.
    fending: int = 0
    # Their last attack left no hand for the shield.
    shield_is_idle: bool = False
    # They are open to the next attack.
    fumbled: bool = False
    # That of a piercing blow which waits for Protection, and whether the hero was Weary before it.
    injury: int = 0
    was_weary: bool = False


class Play(Veilable):
    latest: Latest = Latest()
    called: CompanyRoll | None = None
    # By hero.
    skirmishes: dict[str, Skirmish] = {}
    rings: Annotated[tuple[Ring, ...], SHORT_LIST] = ()

    def veiled(self) -> Self:
        """What was last said may tell of a scene that players are unaware of. They keep only the heroes' own dice."""
        if not any(isinstance(each, Veilable) and each.is_secret() for each in astuple(self)):
            return self
        throws = tuple(throw for throw in self.latest.throws if throw.pool.hero and not throw.pool.servant)
        return replace(self, latest=Latest(throws=throws))

    def after(self, latest: Latest) -> Self:
        """Once something has been done at the table."""
        return replace(self, latest=latest)

    def waiting_throw(self) -> Throw | None:
        return None

    def unsettled(self) -> str:
        """Says which roll is still waiting for a player's word, if any."""
        throw = self.waiting_throw()
        return f"{throw.pool.who}'s last roll is still to be settled." if throw else ""


class TableAction(Action):
    """Its dice and sentences stay on view until the next one."""

    # Whether the options that were set for the next roll are over with it.
    uses_up_options: ClassVar[bool] = False
