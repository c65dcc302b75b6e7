"""Which of Foundry's effects our own virtues, blessings and rewards already give."""

from collections.abc import Iterable

from tor_desktop.editions.second.tables import Effects, GearEffects, Tables, Trait
from tor_desktop.importers.second.foundry_effects import Change, applied

PARRY_BONUS = "bonuses.defense.shieldParry"
PROTECTION_BONUS = "bonuses.defense.protection"
SKILL_BONUS = "bonuses.commonSkills."
CLOSE_DAMAGE = "bonuses.combat.damage.closedCombat"
RANGED_DAMAGE = "bonuses.combat.damage.rangedCombat"
INJURY = "bonuses.combat.injury"
PIERCING = "bonuses.combat.piercingBlow"
LOAD = "bonuses.stats.load"
_TARGET_NUMBER = "bonuses.tn."
# By Foundry's path, the field of our effects that does the same.
_OF_A_TRAIT = {
    "resources.endurance.max": "max_endurance",
    "resources.hope.max": "max_hope",
    "combatAttributes.parry.value": "parry",
    PARRY_BONUS: "parry",
    PROTECTION_BONUS: "protection_without_mail",
    "bonuses.combat.heavyBlow": "heavy_blow",
    "bonuses.combat.pierce": "pierce",
    LOAD: "halves_armour_load",
}
_OF_A_REWARD = {
    PARRY_BONUS: "parry",
    PROTECTION_BONUS: "protection_bonus",
    CLOSE_DAMAGE: "damage",
    RANGED_DAMAGE: "damage",
    INJURY: "injury",
    PIERCING: "piercing",
    LOAD: "load",
}


def figure_of(change: Change) -> str:
    """The field of a trait's effects that it stands for, if any."""
    return "chosen_target_number" if change.path.startswith(_TARGET_NUMBER) else _OF_A_TRAIT.get(change.path, "")


def always_gives(trait: Trait, change: Change) -> int:
    if change.path.startswith(SKILL_BONUS):
        return trait.effects.skill_dice.get(change.path.removeprefix(SKILL_BONUS), 0)
    return int(getattr(trait.effects, figure_of(change), 0))


def gives_at_times(trait: Trait, change: Change) -> bool:
    """Foundry knows no circumstances, so there such an effect is simply left switched on."""
    powers = trait.powers.values()
    if change.path.startswith(SKILL_BONUS):
        skill = change.path.removeprefix(SKILL_BONUS)
        return any(power.roll.dice and skill in power.when.rolls for power in powers)
    return figure_of(change) == "parry" and any(power.guard.parry for power in powers)


def reward_gives(effects: GearEffects, change: Change) -> bool:
    return bool(getattr(effects, _OF_A_REWARD.get(change.path, ""), 0))


def _amount(tables: Tables, change: Change) -> int:
    at_rest = tables.piercing_roll if change.path == PIERCING else 0
    return applied([change], at_rest, mark=False) - at_rest


def _only(keys: Iterable[str]) -> str:
    found = list(keys)
    return found[0] if len(found) == 1 else ""


def virtue_that_does(tables: Tables, changes: list[Change]) -> str:
    """The ordinary virtue with just these effects. Many cultural ones share theirs."""
    amounts = {figure_of(each): _amount(tables, each) for each in changes}
    if not amounts or "" in amounts:
        return ""
    same = Effects(**amounts)  # type: ignore[arg-type]
    return _only(key for key, each in tables.virtues.items() if each.ordinary and each.effects == same)


def reward_that_does(tables: Tables, changes: list[Change]) -> str:
    amounts = {_OF_A_REWARD.get(each.path, ""): _amount(tables, each) for each in changes}
    if not amounts or "" in amounts:
        return ""
    same = GearEffects(**amounts)  # type: ignore[arg-type]
    return _only(key for key, each in tables.rewards.items() if not each.makes and each.effects == same)
