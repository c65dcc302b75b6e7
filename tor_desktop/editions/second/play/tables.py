"""The shape of the second edition's rule data for play."""

from typing import Annotated, Literal

from msgspec import Meta

from tor_desktop.rules.play import adversaries
from tor_desktop.rules.play.scene import FeatRow
from tor_desktop.rules.play.travel import Role
from tor_desktop.rules.record import Count, Named, Positive, Record, Remark, Signed

_SOME = Meta(min_length=1)


class RollRules(Record):
    hope_dice: Count
    inspired_dice: Count
    item_dice: Count
    support_dice: Count
    focus_support_dice: Count
    swift_skills: tuple[str, ...]


class Corruption(Named):
    hope: Count = 0
    fatigue: Count = 0


class Time(Named):
    rolls: Signed = 0


class CouncilHappening(FeatRow):
    resistance: Signed = 0
    limit: Signed = 0
    inspires: bool = False
    favoured: bool = False
    ill_favoured: bool = False
    distracts: bool = False
    harms: bool = False


class CouncilRules(Record):
    resistances: Annotated[tuple[Count, ...], _SOME]
    introductions: tuple[str, ...]
    skills: tuple[str, ...]
    # What a skill is good for there.
    uses: dict[str, Remark]
    limit: Count = 0
    botched_limit: Count = 0
    most_secondary_goals: Count = 0
    most_preferred: Count = 0
    taste_dice: Count = 0
    distraction: Count = 0
    times: dict[str, Time] = {}
    events: dict[str, CouncilHappening] = {}


class Risk(Named):
    ruins: bool = False


class EndeavourRules(Record):
    from_resistance: bool
    times: dict[str, Time]
    risks: dict[str, Risk]


class Season(Named):
    march: Positive = 1


class Land(Named):
    favoured: bool = False
    ill_favoured: bool = False


class JourneyHappening(FeatRow):
    fatigue: Count = 0
    on_success: bool = False
    wounds: bool = False
    dread: Literal["nobody", "target", "everyone"] = "nobody"
    days: Signed = 0
    target_fatigue: Count = 0
    spares: bool = False
    hope: Count = 0


class JourneyRules(Record):
    longest: Count
    march: Positive
    forced_hexes: Positive
    forced_fatigue: Count
    riding_divisor: Positive
    dread: Count
    dread_source: str
    ground_dice: dict[str, Signed]
    roles: dict[str, Role]
    seasons: dict[str, Season]
    lands: dict[str, Land]
    events: dict[str, JourneyHappening]


class Stance(adversaries.Stance):
    attack_dice: Signed = 0
    dice_for_each_foe: Signed = 0
    exposure: Signed = 0
    escapes: bool = False


class Special(Named):
    pushes: bool = False


class Ground(Named):
    dice: Signed = 0
    dismounts: bool = False


class RidingRules(Record):
    skill: str
    avoiding_skill: str
    calming_skills: Annotated[tuple[str, ...], _SOME]
    mending_skills: Annotated[tuple[str, ...], _SOME]
    on_foot_dice: Signed
    wheeling_dice: Signed
    height_dice: Signed
    # Those that height does not hinder.
    reaching_weapons: tuple[str, ...]
    foe_charge_divisor: Positive


class CombatRules(adversaries.CombatRules):
    seized_stance: str
    surprised_dice: Signed
    volley_shield_factor: Count
    two_handed_damage: Count
    pushed_dice: Signed
    fend_off: dict[str, Count]
    pierce: dict[str, Count]
    foe_pierce: Count
    icons_to_daunt_all: Count
    advantage_dice: Count
    worst_hindrance: Count
    rally_dice: Count
    rallied_stances: tuple[str, ...]
    stances: dict[str, Stance]
    tasks: dict[str, adversaries.Task]
    specials: dict[str, Special]
    foe_specials: dict[str, Special] = {}
    grounds: dict[str, Ground]
    riding: RidingRules
