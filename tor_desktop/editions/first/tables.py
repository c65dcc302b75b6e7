"""The shape of the first edition's rule data."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from tor_desktop.editions.first.play import tables as play
from tor_desktop.editions.first.play.adversaries import Adversary
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.rules.dice import Degree
from tor_desktop.rules.play.adversaries import PlayTables, Tagged
from tor_desktop.rules.record import HIGHEST_RANK, Count, Label, Name, Named, Positive, Rank, Record, Score, Signed
from tor_desktop.rules.tables import Folk, Rolled

Attribute = Literal["body", "heart", "wits"]
Wound = Literal["none", "untreated", "treated"]
Prices = Annotated[tuple[Count, ...], Meta(min_length=HIGHEST_RANK, max_length=HIGHEST_RANK)]


class Effects(Record):
    """What a blessing, virtue or reward always does. What depends on the moment is one of its `powers`."""

    max_endurance: Signed = 0
    while_encumbrance_within: Count | None = None
    max_hope: Signed = 0
    parry: Signed = 0
    close_damage: Signed = 0
    ranged_damage: Signed = 0
    heart_lightens: bool = False
    best_of_two: tuple[str, ...] = ()
    fear_dice: Count = 0
    # These work on what was chosen with the virtue.
    favoured_attribute: Count = 0
    favours_choice: bool = False
    best_of_two_in_choices: bool = False
    skill_dice: Count = 0
    protection_dice: Count = 0
    corruption_dice: Count = 0

    fellowship: Signed = 0
    fellowship_with_kindred_focus: Count = 0
    no_fellowship_hope: bool = False
    focuses: Count = 0
    focus_hope: Count = 0
    dearer_experience: bool = False
    dearer_stature: bool = False
    cheaper_skills: Count = 0
    cheaper_weapons: dict[str, Count] = {}
    keeps_standing: bool = False
    halves_standing_upkeep: bool = False
    tough_rest: bool = False
    wisdom_each_night: bool = False
    no_healing_of_corruption: bool = False
    free_healing_at_home: bool = False
    eases_healing_by_song: Count = 0


class OnGain(Record):
    """What happens once, as a virtue or reward is earned. A hero who is copied in already has it."""

    standing: Count = 0
    standard_of_living: str = ""
    attribute: Count = 0
    permanent_shadow: Count = 0
    trait: Label = ""
    refills: tuple[Literal["endurance", "hope"], ...] = ()


class Trait(Named):
    effects: Effects = Effects()
    on_gain: OnGain = OnGain()
    powers: dict[str, Power] = {}


class Virtue(Trait):
    mastery: bool = False
    choice: Literal["listed", "attribute", "favoured-skill", "unfavoured-skill"] | None = None
    options: tuple[Name, ...] = ()
    lessons: dict[Name, Count] = {}
    lessons_in_order: bool = False
    lessons_at_years_end: bool = False
    excludes: tuple[str, ...] = ()


class Reward(Trait):
    on: tuple[str, ...] = ()
    quality: bool = False
    repeats: bool = False
    most_on_an_item: Count | None = None
    lapses_with_a_rank: bool = False
    by_valour: bool = True
    needs_virtue: str = ""
    gear: dict[str, Signed] = {}


class GearType(Tagged):
    blurb: Label = ""
    group: str = ""
    damage: Count = 0
    edge: Count = 0
    injury: Count = 0
    two_handed_gain: Count = 0
    protection: Count = 0
    protection_bonus: Count = 0
    parry: Count = 0
    encumbrance: Count = 0


class Skill(Rolled):
    group: str = ""


class WeaponSkill(Rolled):
    attribute: str = "body"
    cultural: bool = False


class Background(Named):
    attributes: Annotated[tuple[Score, ...], Meta(min_length=3, max_length=3)] = (0, 0, 0)
    skill: str = ""
    features: tuple[Name, ...] = ()


class WeaponSet(Record):
    ranks: dict[str, Rank]
    favoured: tuple[str, ...] = ()


class Culture(Folk):
    member: Label = ""
    kindred: str = ""
    standard_of_living: str = "martial"
    endurance: Count = 0
    hope: Count = 0
    blessings: tuple[str, ...] = ()
    favoured_options: tuple[str, ...] = ()
    skills: dict[str, Rank] = {}
    weapon_sets: tuple[WeaponSet, ...] = ()
    specialities: tuple[Name, ...] = ()
    virtues: tuple[str, ...] = ()
    rewards: tuple[str, ...] = ()
    ages: tuple[Count, Count] = (16, 30)
    names: tuple[Name, ...] = ()
    forbidden_gear: tuple[str, ...] = ()
    previous_experience: Count = 10
    highest_new_skill: Rank = 5
    highest_new_weapon_skill: Rank = 3
    backgrounds: dict[str, Background] = {}
    backgrounds_of: str = ""


class Living(Named):
    yearly: Count = 0


class Regained(Record):
    endurance: Count = 0
    heart: bool = False
    favoured_heart: bool = False


class RestRules(Named):
    night: bool = False
    # What several of them are called, after their number.
    plural: Label = ""
    travel_fatigue: Count = 0
    none: Regained | None = None
    treated: Regained | None = None
    untreated: Regained | None = None


class Outcome(Record):
    """What came of an undertaking, gained or lost."""

    hope: Signed = 0
    shadow: Signed = 0
    treasure: Signed = 0
    experience: Signed = 0
    advancement_points: Signed = 0


class Undertaking(Named):
    effect: Literal[
        "typed",
        "corruption",
        "mark",
        "quality",
        "standing",
        "living",
        "patron",
        "trait",
        "sanctuary",
        "title",
        "lesson",
        "talent",
    ] = "typed"
    at_home: bool = False
    years_end_only: bool = False
    cultures: tuple[str, ...] = ()
    prices: dict[Literal["treasure", "experience"], Count] = {}
    # Skills of which one rank then costs half.
    halves: tuple[str, ...] = ()
    usual: Outcome = Outcome()
    hope_divisor: Count = 0
    # It usually costs the next rank of Standing, divided by this.
    standing_divisor: Count = 0
    quality: str = ""
    # It is remembered until the next phase, or until it is struck out.
    lasts: bool = False
    keeps: bool = False
    # The hero has them for as long as it is remembered.
    powers: dict[str, Power] = {}
    needs_virtue: str = ""
    needs_lesson: Label = ""
    needs_reward: str = ""


class PriceRules(Record):
    skill: Prices
    favoured_skill: Prices
    experience: Prices
    dearer: Prices
    tending_speciality: Count
    dearer_is_confirmed: bool = False


class StandingRules(Record):
    prices: Prices
    upkeep_at_home: bool = False


class CourageRules(Record):
    experience_gap: Positive
    experience: Count
    advancement_points: Count


class SittingRules(Record):
    experience: Count
    focus_hope: Count
    shadow_for_wounded_focus: Count
    shadow_for_slain_focus: Count
    shadow_for_taking_fellowship: Count


class MarkRules(Record):
    needs: tuple[Literal["nothing", "either", "both"], ...]


class TraitRules(Record):
    highest_automatic_tn: Count | None = None
    eases_by: Count = 0


class CorruptionRules(Record):
    skills: tuple[str, ...]
    rolls_at_home: Count
    rolls_at_a_sanctuary: Count
    healed: dict[Degree, Count]


class CreationRules(Record):
    skill_prices: tuple[Count, ...]
    weapon_prices: tuple[Count, ...]
    favoured_bonuses: tuple[Count, Count, Count]
    specialities: Count
    features: Count
    calling_skills: Count
    higher_stature: Rank


class Tables(PlayTables):
    usual_tn: Count
    treasure_encumbrance: Count
    most_qualities: Count
    healing_skill: str
    prices: PriceRules
    standing: StandingRules
    courage: CourageRules
    sitting: SittingRules
    marks: MarkRules
    corruption: CorruptionRules
    creation: CreationRules
    traits: TraitRules = TraitRules()
    rests: dict[str, RestRules]
    tough_rest: RestRules
    # The rest that each night of a phase is.
    phase_rest: str
    road_rest: str
    attributes: dict[str, Named]
    groups: dict[str, Named]
    skills: dict[str, Skill]
    weapon_skills: dict[str, WeaponSkill]
    living: dict[str, Living]
    cultures: dict[str, Culture]
    blessings: dict[str, Trait]
    virtues: dict[str, Virtue]
    rewards: dict[str, Reward]
    gear: dict[str, GearType]
    undertakings: dict[str, Undertaking]
    combat: play.CombatRules
    adversaries: dict[str, Adversary]
    encounters: play.EncounterRules
    journeys: play.JourneyRules

    @property
    def ranked(self) -> Mapping[str, Mapping[str, Rolled]]:
        return {"skills": self.skills, "weapon_skills": self.weapon_skills}

    @property
    def favourable(self) -> Mapping[str, Rolled]:
        return {**self.skills, **{key: each for key, each in self.weapon_skills.items() if not each.cultural}}
