"""Weapons in a fight, and the numbers that attacks must reach."""

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.play.combat import FightAttempt
from tor_desktop.editions.first.play.fight import CombatEffect, Fight, Foe
from tor_desktop.editions.first.play.tables import Stance
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.names import row
from tor_desktop.rules.play.fight import SharedEffect, relieve, spend_turn
from tor_desktop.rules.play.weapons import is_at_a_distance
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.state import WarGear


def carried_weapons(game: FirstGame, hero: Hero) -> list[WarGear]:
    return [item for item in hero.gear if not item.dropped and "weapon" in gear.type_of(game.tables, item).tags]


def weapons_of(game: FirstGame, hero: Hero) -> list[WarGear]:
    """The handiest just now comes first."""
    tables = game.tables
    rules = game.tables.combat
    shoots = is_at_a_distance(game, hero)

    def fitness(item: WarGear) -> tuple[bool, bool, int]:
        fits = item.type in rules.bows + rules.thrown if shoots else item.type not in rules.bows
        rank = gear.weapon_rank(tables, hero, item.type)
        # A spear that is thrown is then missing at close quarters.
        is_kept = not shoots or (item.type in rules.bows and rank > 0)
        return fits, is_kept, rank

    return sorted(carried_weapons(game, hero), key=fitness, reverse=True)


def close_weapons(game: FirstGame, hero: Hero) -> list[WarGear]:
    return [item for item in weapons_of(game, hero) if item.type not in game.tables.combat.bows]


def shields_of(game: FirstGame, hero: Hero) -> list[WarGear]:
    return gear.worn(game.tables, hero, "shields", "parry")


def is_two_handed(game: FirstGame, hero: Hero, item: WarGear) -> bool:
    """A weapon with two grips is held in both hands by a hero who carries no shield."""
    either = gear.type_of(game.tables, item).two_handed_gain and not shields_of(game, hero)
    return bool(either) or needs_both_hands(game, hero, item)


def _allowances(game: FirstGame, hero: Hero, item: WarGear) -> InForce[Power]:
    return standing_powers(game, hero, Situation(weapon=item))


def needs_both_hands(game: FirstGame, hero: Hero, item: WarGear) -> bool:
    is_large = item.type in game.tables.combat.two_handed
    return is_large and not _allowances(game, hero, item).names(lambda power: power.allows.one_handed)


def serves_up_close(game: FirstGame, hero: Hero, item: WarGear) -> bool:
    is_a_bow = item.type in game.tables.combat.bows
    return not is_a_bow or bool(_allowances(game, hero, item).names(lambda power: power.allows.shoots_up_close))


def leaves_no_hand_for_the_shield(game: FirstGame, hero: Hero, item: WarGear) -> bool:
    if not (shields_of(game, hero) and needs_both_hands(game, hero, item)):
        return False
    return not _allowances(game, hero, item).names(lambda power: power.allows.shield_with_both_hands)


def stance_tn(game: FirstGame, hero: Hero) -> int:
    rules = game.tables.combat
    return (
        row(rules.stances, Fight.fighter_of(game, hero).stance, Stance).tn
        if Fight.need(game).round
        else rules.volley_tn
    )


def shield_of(foe: Foe) -> int:
    return 0 if foe.has(CombatEffect.SHIELD_BROKEN) else foe.kind.shield


def tn_to_hit_foe(game: FirstGame, hero: Hero, foe: Foe, *, ranged: bool) -> int:
    return (
        foe.kind.parry + shield_of(foe) + (0 if foe.has(CombatEffect.HARRIED) and not ranged else stance_tn(game, hero))
    )


def tn_to_hit_hero(game: FirstGame, hero: Hero, foe: Foe) -> int:
    fighter = Fight.fighter_of(game, hero)
    found = figures.all_figures(game.tables, hero)
    shield = 0 if fighter.has(SharedEffect.BOTH_HANDS) else found["shield"].total
    guard = found["parry"].total + shield + fighter.amount(CombatEffect.FULL_DEFENCE)
    if fighter.has(CombatEffect.FUMBLED):
        guard = 0
    hindered = game.tables.combat.hindrance if foe.has(CombatEffect.PUMMELLED, CombatEffect.MARKED) else 0
    return max(0, stance_tn(game, hero) + guard - fighter.amount(CombatEffect.EXPOSED) + hindered)


def use_action(game: FirstGame, hero: Hero) -> None:
    """Standing one's ground lasts until the next turn."""
    spend_turn(game, hero.id)
    if Fight.fighter_of(game, hero).amount(CombatEffect.STANDING_GROUND) < Fight.need(game).round:
        relieve(game, hero.id, CombatEffect.STANDING_GROUND)


class MeleeAttempt(FightAttempt):
    def is_weary(self, game: FirstGame, hero: Hero) -> bool:
        return super().is_weary(game, hero) and not (
            Fight.fighter_of(game, hero).has(CombatEffect.HEARTENED) and hero.wound == "none"
        )
