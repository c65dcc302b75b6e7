"""The second edition's side of the papers for a fight."""

from collections.abc import Iterator, Mapping

from tor_desktop.editions.second.play.adversaries import Weapon
from tor_desktop.editions.second.play.tables import CombatRules, Stance
from tor_desktop.editions.second.state import MOUNTS, SecondGame
from tor_desktop.rules.names import row
from tor_desktop.rules.play.adversaries import Adversary
from tor_desktop.rules.record import Named
from tor_desktop.rules.words import listed, signed, spoken
from tor_desktop.sheet.composed import Composed, Heading, Line, Medallion, Prose
from tor_desktop.views.adventurers.sheet_tiers import trait_prose
from tor_desktop.views.play.handouts import aid_paper, fight_papers, limits, task_prose


def _dice(count: int) -> str:
    return f"{signed(count)}d"


def _task_effects(rules: CombatRules) -> dict[str, str]:
    first, *more = [row(rules.stances, key, Stance).name for key in rules.rallied_stances] or [""]
    further = f"; each icon adds a stance: {', then '.join(more)}" if more else ""
    return {
        "intimidate-foe": "Foes of Might 1 are Weary on their next attack. An icon reaches Might 2, and "
        f"{rules.icons_to_daunt_all} reach all.",
        "rally-comrades": f"Next round, attacks in {first} gain {_dice(rules.rally_dice)}{further}. One hero a round.",
        "protect-companion": "The next attack on a companion loses a die, and one more for each icon.",
        "prepare-shot": "Your next ranged attack gains a die, and one more for each icon.",
        "gain-advantage": f"Your next attack gains {_dice(rules.advantage_dice)}; with an icon, all of them do.",
        "remove-hindrance": "Your next attack is free of it; with an icon, all of them are.",
    }


def _by_weapon(amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{spoken(key).lower()} {signed(amount)}" for key, amount in amounts.items())


def _special_effects(rules: CombatRules) -> dict[str, str]:
    pushed = f"The foe has {_dice(rules.pushed_dice)} for the round."
    return {
        "heavy-blow": f"Add your Strength to the damage, and {rules.two_handed_damage} more with both hands.",
        "pierce": f"Add to the Feat die: {_by_weapon(rules.pierce)}.",
        "fend-off": f"Add to your Parry for the round: {_by_weapon(rules.fend_off)}.",
        "shield-thrust": f"With a shield, and more Strength than its level. {pushed}",
        "horse-kick": f"From the saddle. {pushed}",
        "break-free": "You are no longer seized.",
    }


def _foe_effects(rules: CombatRules) -> dict[str, str]:
    held = row(rules.stances, rules.seized_stance, Stance).name
    return {
        "heavy-blow": "It adds its level to the damage.",
        "pierce": f"It adds {rules.foe_pierce} to the Feat die.",
        "break-shield": "Your shield is lost, unless it bears a reward.",
        "seize": f"You can only brawl, in {held}, until you spend an icon.",
    }


def _told(rows: Mapping[str, Named], effects: Mapping[str, str]) -> list[Prose]:
    return [trait_prose(each.name, each.note or effects.get(key, "")) for key, each in rows.items()]


def _stance_lines(game: SecondGame, key: str, stance: Stance) -> Iterator[Line]:
    rules = game.tables.combat
    dice = stance.attack_dice or stance.dice_for_each_foe
    yield Medallion(_dice(dice) if dice else "–", "each foe" if stance.dice_for_each_foe else "attack", stance.name)
    if stance.attack_dice and stance.dice_for_each_foe:
        yield Prose("Your attacks", f"also have {_dice(stance.dice_for_each_foe)} for each foe on you.")
    if stance.rearward:
        yield Prose("Ranged attacks only,", "by you or at you. You can leave the fight with no roll.")
    else:
        yield Prose("Attacks on you", f"have {_dice(stance.exposure)}." if stance.exposure else "are as usual.")
    if stance.escapes:
        yield Prose("Escape", "with an attack roll that does no harm.")
    if stance.note:
        yield Prose("", stance.note)
    effects = _task_effects(rules)
    yield from (
        task_prose(game, task, effects.get(name, "")) for name, task in rules.tasks.items() if key in task.stances
    )


def fight_aid(game: SecondGame) -> Composed:
    tables = game.tables
    rules = tables.combat
    effects = _task_effects(rules)
    attack = (
        Heading("An attack"),
        Prose(
            "To hit,",
            "roll your proficiency against your Strength TN plus the foe's Parry. A foe rolls against your Parry.",
        ),
        Prose(
            "Hope.", f"Spend 1 for {_dice(tables.rolls.hope_dice)}, or {_dice(tables.rolls.inspired_dice)} if Inspired."
        ),
        Prose(
            "A piercing blow",
            f"is a hit with {tables.piercing_roll} or Gandalf on the Feat die. The target rolls "
            "Protection against the weapon's Injury, or is Wounded.",
        ),
        Prose("Knockback.", "Once a round, halve a hit's damage, rounding up, and give up your next main action."),
    )
    anywhere = (
        task_prose(game, task, effects.get(key, ""))
        for key, task in rules.tasks.items()
        if task.skills and not task.stances
    )
    riding = listed((row(rules.stances, key, Stance).name for key in rules.riding_stances), "or")
    riders = [Prose("Riders", f"fight in {riding}.")] if riding and game.uses(MOUNTS) else []
    return aid_paper(
        game,
        (list(_stance_lines(game, key, stance)) for key, stance in rules.stances.items()),
        attack,
        (Heading("For each icon on a hit"), *_told(rules.specials, _special_effects(rules))),
        (Heading("In any stance"), *anywhere, *limits(game), *riders),
        (Heading("A foe's icons"), *_told(rules.foe_specials, _foe_effects(rules))),
    )


def fight_sheets(game: SecondGame, with_foes: bool) -> list[Composed]:
    def specials(_kind: Adversary, attack: Weapon) -> str:
        return ", ".join(row(game.tables.combat.foe_specials, key, Named).name for key in attack.special)

    return fight_papers(game, game.company.play.fight, specials, with_foes=with_foes)
