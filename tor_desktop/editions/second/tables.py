"""The shape of the second edition's rule data."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from tor_desktop.editions.second.play import tables as play
from tor_desktop.editions.second.play.adversaries import Adversary
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.rules import tables
from tor_desktop.rules.play.adversaries import PlayTables, Tagged
from tor_desktop.rules.play.scene import FeatRow
from tor_desktop.rules.record import Count, Label, Name, Named, Positive, Rank, Record, Remark, Score, Signed
from tor_desktop.rules.state import Grade, Until
from tor_desktop.rules.tables import Folk, Rolled

Attribute = Literal["strength", "heart", "wits"]
GearTag = Literal["weapon", "close", "ranged", "bow", "armour", "mail", "helm", "shield"]


class Effects(Record):
    """What a blessing, drawback or virtue always does. What depends on the moment is one of its `powers`."""

    max_endurance: Signed = 0
    max_hope: Signed = 0
    parry: Signed = 0
    at_least_wisdom: bool = False
    chosen_target_number: Signed = 0
    attribute_points: Count = 0
    favoured: tuple[str, ...] = ()
    favoured_when_wounded: tuple[str, ...] = ()
    favours_chosen_skills: bool = False
    skill_dice: dict[str, Count] = {}
    brawling_dice: Count = 0
    protection_without_mail: Count = 0
    halves_armour_load: bool = False
    useful_items: Signed = 0
    pony_vigour: Count = 0
    heirlooms: Count = 0
    fellowship: Signed = 0
    focuses: Count = 0
    focus_among_kindred: bool = False
    rumours: Count = 0
    hope_regained: Count = 0
    halves_hope_outside_yule: bool = False
    doubles_hope_in: Label = ""
    most_shadow_removed: Count | None = None
    sheds_shadow_only_at_yule: bool = False
    wound_dice: Count = 0
    doubles_rest: bool = False
    short_rest_is_prolonged: bool = False
    shares_wisdom_on_short_rest: bool = False
    company_fatigue_shed: Count = 0
    # Protection is Favoured while Wounded.
    hardened_by_wounds: bool = False
    heavy_blow: Count = 0
    pierce: Count = 0
    event_fatigue_spared: Count = 0
    tireless_when_light: bool = False
    magic_in: tuple[str, ...] = ()
    magic_in_any_skill: bool = False
    magic_in_ranked_skills: bool = False
    magic_in_chosen_skills: bool = False
    no_magic_when_miserable: bool = False


class Trait(Named):
    effects: Effects = Effects()
    powers: dict[str, Power] = {}


class Virtue(Trait):
    ordinary: bool = False
    skill_choices: Count = 0
    least_chosen_rank: Rank = 0
    chosen_skills_of: Attribute | None = None
    # For one that promises something, how long the company is reminded of it.
    reminder: Until | None = None


class Ability(Rolled):
    attribute: Attribute = "strength"
    items: tuple[Name, ...] = ()


class Culture(Folk):
    member: Label = ""
    kindred: str = ""
    attribute_sets: tuple[Annotated[tuple[Score, ...], Meta(min_length=3, max_length=3)], ...] = ()
    endurance: Count = 0
    hope: Count = 0
    parry: Count = 0
    standard_of_living: str = "common"
    skills: dict[str, Rank] = {}
    favoured_options: tuple[str, ...] = ()
    proficiency_options: tuple[str, ...] = ()
    features: tuple[Name, ...] = ()
    virtues: tuple[str, ...] = ()
    ages: tuple[Count, Count] = (18, 45)
    names: tuple[Name, ...] = ()
    eye: Count = 0
    forbidden_gear: tuple[str, ...] = ()
    rides_ponies: bool = False
    starting_mount: str = ""
    blessing: Trait | None = None
    drawback: Trait | None = None


class GearType(Tagged):
    blurb: Label = ""
    tags: tuple[GearTag, ...] = ()
    proficiency: str = ""
    damage: Count = 0
    injury: Count = 0
    two_handed_injury: Count = 0
    protection: Count = 0
    parry: Count = 0
    load: Count = 0
    least_living: str = ""


class GearEffects(Record):
    damage: Signed = 0
    injury: Signed = 0
    piercing: Signed = 0
    protection_bonus: Signed = 0
    parry: Signed = 0
    load: Signed = 0
    at_least_valour: bool = False
    valour_against_bane: bool = False


class Reward(Named):
    on: tuple[GearTag, ...] = ()
    makes: tuple[Name, ...] = ()
    family: str = ""
    effects: GearEffects = GearEffects()
    powers: dict[str, Power] = {}


class Curse(Named):
    """It works on whoever carries the item."""

    target_number: Count = 0
    shadow_for_a_blessing: Count = 0
    shadow_for_an_enchantment: Count = 0
    shows_last_flaw: bool = False
    powers: dict[str, Power] = {}


class Make(Named):
    bane_count: Count = 0
    banes: tuple[str, ...] = ()


class FindKind(FeatRow):
    """One with no `blessings` is a famous weapon or armour."""

    blessings: Count = 0
    greed: Count = 0


class Hoard(tables.Hoard):
    find_dice: Count = 0


class TreasureRules(Record):
    finds: dict[str, FindKind]
    makes: dict[str, Make]
    # A blessing's skill: one d6 picks the list, and a second the skill in it.
    blessings: tuple[tuple[str, ...], ...]
    greed_source: str


class ShadowSource(Named):
    test: str = "valour"


class Harm(Named):
    # What a hero is who has no Endurance left by it.
    leaves: Literal["wounded", "dying"] = "wounded"
    lingers: bool = False


class HarmGrade(Named):
    favoured: bool = False
    ill_favoured: bool = False
    healing_dice: Signed = 0


class Famous(Record):
    most_qualities: Count


class Living(Named):
    threshold: Count = 0
    price: Count | None = None
    useful_items: Count = 0
    mount: Label = ""
    vigour: Count = 0


class StandingLevel(Named):
    dice: Signed = 0
    holding_score: Count = 0


class StandingRules(Record):
    own_folk: str
    other_folk: str
    levels: dict[str, StandingLevel]
    prices: tuple[Count, ...] = ()


class MountQuality(Named):
    load_factor: Count = 1
    load_limit: Count | None = None
    journey_dice: Count = 0
    charge_damage: Count = 0
    shares_courage: bool = False
    can_be_trained: bool = True


class MountType(Named):
    size: Literal["pony", "horse", "great"] = "horse"
    vigour: Count = 0
    price: Count | None = None
    qualities: tuple[str, ...] = ()
    battle_trained: bool = False
    riding_dice: Count = 0
    feed: Count = 0
    feed_free_from: str = ""


class MountRules(Record):
    carries_ridden: Count
    carries_led: Count
    replacement_divisor: Positive = 1
    qualities: dict[str, MountQuality] = {}
    types: dict[str, MountType] = {}
    other_cultures: dict[str, Culture] = {}


class Undertaking(Named):
    effect: Literal[
        "none", "rumour", "patron", "benefit", "identify", "song", "treasury", "heal-scar", "heir", "feature"
    ] = "none"
    free_with: str = ""
    yule_only: bool = False
    at_home: bool = False
    adventure_points: Count = 0
    fellowship: Count = 0
    journey_event_bonus: Count = 0


class SongKind(Named):
    scene: Literal["council", "fight", "journey"] = "council"


class Patron(Named):
    fellowship: Count = 0
    callings: tuple[str, ...] = ()
    meeting_fellowship: Count = 0
    meeting_rumour: bool = False
    powers: dict[str, Power] = {}


class Region(Named):
    threshold: Count = 0


class EyeRules(Record):
    renowned_from_valour: Count
    each_renowned_hero: Count
    each_famous_item: Count
    regions: dict[str, Region]


class RecoveryRules(Record):
    yule_restores_all_hope: bool
    # Why the Loremaster removes 0, 1, 2… Shadow.
    shadow_rulings: tuple[Remark, ...]
    hope_price_in_phase: Positive
    hope_from_despair: Count
    shadow_for_a_harmed_focus: Count
    fatigue_shed_in_shelter: Count
    days_added_by_dying: Count
    healing_skill: str


class SittingRules(Record):
    skill_points: Count
    adventure_points: Count


class CreationRules(Record):
    previous_experience: Count
    skill_prices: tuple[Count, ...]
    proficiency_prices: tuple[Count, ...]
    major_proficiency: Rank
    minor_proficiency: Rank
    features: Count
    calling_skills: Count
    treasure_follows_living: bool


class HeirRules(Record):
    most_each_year: Count
    ready_at: Count
    largest_reserve: Count
    heirlooms_at: tuple[Count, ...]


class Tables(PlayTables):
    target_number_base: Count
    rank_prices: tuple[Count, ...]
    cultural_virtues_from_wisdom: Count
    brawling_penalty: Count
    piercing_roll: Count
    artefact_load: Count
    artefact_dice: Count
    features: tuple[Name, ...]
    recovery: RecoveryRules
    sitting: SittingRules
    creation: CreationRules
    heirs: HeirRules
    attributes: dict[Attribute, Named]
    skills: dict[str, Ability]
    proficiencies: dict[str, Ability]
    stature: dict[str, Ability]
    living: dict[str, Living]
    standing: StandingRules
    mounts: MountRules
    cultures: dict[str, Culture]
    gear: dict[str, GearType]
    rewards: dict[str, Reward]
    famous: Famous
    curses: dict[str, Curse]
    hoards: Mapping[str, Hoard] = {}
    treasure: TreasureRules
    shadow_sources: dict[str, ShadowSource]
    harms: dict[str, Harm]
    harm_grades: dict[Grade, HarmGrade]
    virtues: dict[str, Virtue]
    undertakings: dict[str, Undertaking]
    songs: dict[str, SongKind]
    patrons: dict[str, Patron]
    eye: EyeRules
    rolls: play.RollRules
    combat: play.CombatRules
    adversaries: dict[str, Adversary]
    journeys: play.JourneyRules
    councils: play.CouncilRules
    endeavours: play.EndeavourRules
    corruption: dict[str, play.Corruption] = {}

    @property
    def ranked(self) -> Mapping[str, Mapping[str, Ability]]:
        return {"skills": self.skills, "proficiencies": self.proficiencies}
