"""Adversaries as a group keeps them, and the rule data that every fight needs."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from tor_desktop.rules.play import records
from tor_desktop.rules.powers.tables import Circumstance, FellAbility
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Named, Positive, Record, Remark, Score
from tor_desktop.rules.state import Company
from tor_desktop.rules.tables import SharedTables

Figure = Annotated[int, Meta(ge=0, le=999)]
MOST_ATTACKS = 8
FEW = Meta(max_length=MOST_ATTACKS)


class Weapon(Record):
    """One of an adversary's attacks."""

    name: Label = ""
    rank: Score = 2
    damage: Figure = 4
    injury: Figure = 14
    ranged: bool = False
    spear: bool = False


class Adversary(Record):
    """A kind of foe, with the figures that a fight reads in both editions.

    `might` is its attacks in a round and the wounds that slay it. One with `resolve` is no servant of the Shadow.
    The first edition's form leaves `might` at 1, and the second's leaves `shield` at 0.
    """

    name: Name
    level: Score = 3
    endurance: Annotated[int, Meta(ge=1, le=999)] = 12
    might: Annotated[int, Meta(ge=1, le=9)] = 1
    hate: Figure = 2
    resolve: bool = False
    parry: Score = 0
    shield: Score = 0
    armour: Score = 1
    large: bool = False
    # The circumstances that hold of it, such as being an Orc.
    kinds: Annotated[tuple[Name, ...], FEW] = ()
    attacks: Annotated[tuple[Weapon, ...], FEW] = ()
    # The ids of its fell abilities.
    abilities: Annotated[tuple[Name, ...], FEW] = ()
    note: Remark = ""

    @property
    def drive(self) -> str:
        """What its `hate` is called."""
        return "Resolve" if self.resolve else "Hate"

    def names_shown(self, tables: "PlayTables") -> tuple[str, ...]:
        """What players read of it in a fight."""
        abilities = (each.name for key, each in tables.fell_abilities.items() if key in self.abilities)
        return self.name, *(each.name for each in self.attacks), *abilities


class Play(records.Play):
    adversaries: Annotated[tuple[Adversary, ...], SHORT_LIST] = ()


class PlayCompany(Company):
    play: Play = Play()


class Stance(Named):
    rearward: bool = False


class Task(Named):
    """Something to do in place of an attack, or beside it. With no `stances` it is open to all."""

    stances: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()


class CombatRules(Record):
    stances: Mapping[str, Stance]
    tasks: Mapping[str, Task]
    usual_stance: str
    # Heroes in close stances for each in the rear; and the foes to a hero past which there is no rear, if any.
    close_for_each_rearward: Count
    overrun_by: Count = 0
    riding_stances: tuple[str, ...] = ()
    foes_on_a_hero: Positive
    large_foes_on_a_hero: Positive
    heroes_on_a_foe: Positive
    heroes_on_a_large_foe: Positive
    surprise_rounds: Count
    # A large foe falls only to two wounds, or to one with no Endurance left.
    large_foes_endure: bool = False
    knockback_holds: bool = False
    foe_specials: Mapping[str, Named] = {}
    watching_skill: str
    stalking_skill: str
    two_handed: tuple[str, ...]


class Tagged(Named):
    """A type of war gear."""

    tags: tuple[str, ...] = ()


class PlayTables(SharedTables):
    adversaries: Mapping[str, Adversary]
    fell_abilities: dict[str, FellAbility]
    combat: CombatRules
    gear: Mapping[str, Tagged]


def kinds_of_foe(tables: SharedTables) -> dict[str, Circumstance]:
    return {key: each for key, each in tables.conditions.circumstances.items() if each.about == "foe"}
