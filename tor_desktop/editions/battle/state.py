"""What a campaign of the battle game stores. A training period is one of its phases."""

from tor_desktop.editions.battle.tables import Face, Profile, Stat, Tables
from tor_desktop.rules import state
from tor_desktop.rules.game import Game
from tor_desktop.rules.record import Count, Label, Names, Record

AUTOMATIC = "automatic-training"
POINTS = "training_points"
TRAINING = "training"


class Task(Record):
    what: Label = ""
    difficulty: Face | None = None
    face: Face
    might: Count = 0


class Hero(state.Hero):
    kind: Label = ""
    profile: Profile = Profile()
    lost: Profile = Profile()
    training_points: Count = 0
    wargear: Names = ()
    special_rules: Names = ()
    # The latest, which Might can still improve.
    task: Task | None = None
    # The statistics that have had their roll to recover since the last encounter.
    recovered: tuple[Stat, ...] = ()


BattleGame = Game[Hero, state.Company, Tables]
