"""What a power can do in the first edition, beyond what both editions know."""

from tor_desktop.rules.powers import tables
from tor_desktop.rules.record import Count, Label, Signed


class Cost(tables.Cost):
    permanent_shadow: Count = 0
    bonus_dice: Count = 0
    all_standing: bool = False


class RollEffects(tables.RollEffects):
    degrees: Count = 0
    # Of the attribute bonus: it is the favoured one, costs nothing, is higher, or lifts weariness too.
    favoured_bonus: bool = False
    free_bonus: bool = False
    attribute_bonus: Signed = 0
    bonus_lifts_weary: bool = False
    rerolls_eye: bool = False
    rerolls_die: bool = False
    eye_to_gandalf: bool = False
    ignores_shield: bool = False
    rides_freely: bool = False
    # In an encounter.
    extra_successes: Count = 0
    outcome_steps: Count = 0


class HitEffects(tables.HitEffects):
    favoured_damage: bool = False
    no_damage_rating: bool = False
    called_shot: str = ""
    wearies: bool = False
    least_protection_dice: Count = 0
    # In the next round.
    most_protection_dice: Count = 0
    staggers_without_hate: bool = False


class GuardEffects(tables.GuardEffects):
    favoured_parry: bool = False


class Gifts(tables.Gifts):
    experience: Count = 0
    advancement_points: Count = 0
    bonus_dice: Count = 0
    refills_hope: bool = False
    treats_wound: bool = False
    tolerance: Signed = 0
    spare_endurance: Count = 0
    cancels_loss: bool = False
    puts_to_sleep: bool = False
    # The fell ability that a foe has paid for. Its price is lost only on a great success.
    undoes_ability: bool = False
    # For so many rounds.
    unfavours_foes: Count = 0
    # Two other powers of the same row: the one gets its uses back, up to as many as the other has left.
    restores: Label = ""
    as_far_as: Label = ""


class Allowances(tables.Allowances):
    trait: Label = ""
    fills_empty_roles: bool = False
    weary_later: bool = False
    one_handed: bool = False
    shoots_up_close: bool = False
    shield_with_both_hands: bool = False
    # For Tolerance.
    stature: Signed = 0
    stature_counts_as: Count = 0
    standing: Signed = 0

    only_in = {
        **tables.Allowances.only_in,
        **dict.fromkeys(("one_handed", "shoots_up_close", "shield_with_both_hands"), "fight"),
        **dict.fromkeys(("stature", "stature_counts_as", "standing"), "encounter"),
        "fills_empty_roles": "journey",
    }


class Power(tables.Power):
    cost: Cost = Cost()
    roll: RollEffects = RollEffects()
    hit: HitEffects = HitEffects()
    guard: GuardEffects = GuardEffects()
    gives: Gifts = Gifts()
    allows: Allowances = Allowances()
