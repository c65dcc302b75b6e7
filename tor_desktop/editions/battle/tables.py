"""The shape of the battle game's rule data."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tor_desktop.rules.record import Count, Named, Record
from tor_desktop.rules.tables import BaseTables

SIDES = 6
Stat = Literal["move", "fight", "shoot", "strength", "defence", "attacks", "wounds", "courage", "might", "will", "fate"]
STATS: tuple[Stat, ...] = get_args(Stat)
Face = Annotated[int, Meta(ge=1, le=SIDES)]
Points = Annotated[int, Meta(ge=0, le=99)]


class Profile(Record):
    move: Points = 0
    fight: Points = 0
    # The roll that hits, so lower is better; 0 is one who does not shoot.
    shoot: Annotated[int, Meta(ge=0, le=SIDES)] = 0
    strength: Points = 0
    defence: Points = 0
    attacks: Points = 0
    wounds: Points = 0
    courage: Points = 0
    might: Points = 0
    will: Points = 0
    fate: Points = 0


class Warrior(Named):
    profile: Profile = Profile()


class TaskRules(Record):
    succeeds_on: Face
    superior_on: Face


class RecoveryRules(Record):
    regained_on: Face


class TrainingRules(Record):
    price: Count
    boost_price: Count
    boost: Count
    best_shoot: Face
    automatic_price: Count


class Tables(BaseTables):
    tasks: TaskRules
    recovery: RecoveryRules
    training: TrainingRules
    warriors: dict[str, Warrior]
