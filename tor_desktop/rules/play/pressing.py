"""Going on with a fight for as long as it needs nobody's word: blows, and the foes' turn."""

from tor_desktop.rules.play import melee, turns
from tor_desktop.rules.play.fight import Fight, FightGame, Pressing, SharedEffect, affect, name_of, stop_pressing
from tor_desktop.rules.play.fight_actions import LandBlow, combatant_named
from tor_desktop.rules.play.records import Blow, TableAction
from tor_desktop.rules.play.roll_calls import go_on_with_the_call
from tor_desktop.rules.play.scene import require_no_waiting_roll
from tor_desktop.rules.play.trials import is_allowed, tried
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind


def _leaves_a_choice(game: FightGame, blow: Blow) -> bool:
    """Whether a hit on a hero must wait for them. Knockback from a lesser one can as well be chosen afterwards."""
    hero = game.hero(blow.target)
    if Fight.need(game).tactics().can_shrug(game, hero):
        return True
    knockback = LandBlow(knockback=True)
    if not (blow.damage and hero.endurance and is_allowed(game, knockback)):
        return False
    falls_either_way = not tried(game, knockback).hero(hero.id).endurance
    if falls_either_way:
        return False
    after = tried(game, LandBlow())
    hurt = after.hero(hero.id)
    is_plain = hero.endurance - hurt.endurance == blow.damage
    changes_a_condition = list(game.hooks.conditions(after, hurt)) != list(game.hooks.conditions(game, hero))
    return changes_a_condition or not is_plain


def _land_unasked(game: FightGame, blow: Blow) -> None:
    fighter = Fight.need(game).fighters[blow.target]
    if blow.damage < game.hero(blow.target).endurance and is_allowed(game, LandBlow(knockback=True)):
        Fight.change_fighter(game, blow.target, struck=max(fighter.struck, blow.damage))
    LandBlow().apply(game)


def _settle(game: FightGame, blow: Blow, pressing: Pressing) -> None:
    fight = Fight.need(game)
    tactics = fight.tactics()
    if blow.target in fight.foes:
        if blow.landed and pressing != "hits":
            tactics.protection.apply(game)
    elif blow.icons:
        if pressing == "turn" and (spending := tactics.icon(game, blow)):
            spending.apply(game)
    elif not (blow.landed or _leaves_a_choice(game, blow)):
        _land_unasked(game, blow)


def _attack_with_the_next(game: FightGame) -> None:
    if not (due := turns.next_foe(game)):
        return
    action = due.action
    tactics = Fight.need(game).tactics()
    is_guarded = isinstance(action, melee.FoeAttacking) and tactics.is_guarded(game, game.hero(action.target))
    if not is_guarded:
        action.apply(game)


def press_on(game: FightGame) -> None:
    """After any action, settles whatever needs nobody's word. A preview stops at the first roll."""
    if not (fight := Fight.of(game)) or game.company.play.unsettled():
        return
    if fight.roll_call:
        go_on_with_the_call(game, fight.roll_call)
    if not (pressing := fight.pressing):
        return
    # Off meanwhile, so that the sequels of each step do not press on too.
    stop_pressing(game)
    while True:
        before = game.state
        foreseen = game.foreseen
        if blows := Fight.need(game).blows:
            _settle(game, blows[0], pressing)
        elif pressing == "turn":
            _attack_with_the_next(game)
        if game.state == before or game.foreseen != foreseen:
            break
        game.hooks.follow_up(game, before)
    if Fight.need(game).blows or (pressing == "turn" and turns.next_foe(game)):
        Fight.change(game, pressing=pressing)


class FoesTurn(TableAction, tag="foes-turn"):
    """Every foe that can makes its attacks. It stops where a player must decide, and then goes on by itself."""

    uses_up_options = True

    def apply(self, game: FightGame) -> None:
        fight = melee.require_quiet(game)
        require_no_waiting_roll(game)
        game.require(fight.first, Kind.PENDING, "The initiative is still to be decided.")
        if not turns.next_foe(game):
            game.impossible(Kind.ALREADY_DONE, "No foe has an attack to make.")
        Fight.change(game, pressing="turn")
        game.say("The foes take their turn.")


class PassTurn(TableAction, tag="pass-turn"):
    """A hero or a foe lets their turn go by. They can still act if they think better of it."""

    who: Name

    uses_up_options = True

    def apply(self, game: FightGame) -> None:
        key = combatant_named(game, self.who)
        affect(game, key, SharedEffect.PASSED, rounds=0)
        game.say(f"{name_of(game, key)} let the turn go by.")


class KnockBack(TableAction, tag="knock-back"):
    """A hero is knocked back after all, by the heaviest hit of the round that landed without their being asked."""

    hero: Name

    def apply(self, game: FightGame) -> None:
        hero = game.hero(self.hero)
        struck = Fight.fighter_of(game, hero).struck
        if not (struck and hero.endurance):
            game.impossible(Kind.WRONG_TIME, f"{hero.name} has taken no hit that knockback could still halve.")
        melee.knock_back(game, hero)
        most = game.hooks.figures(game, hero)["max_endurance"].total
        endurance = min(most, hero.endurance + melee.spared_by_knockback(struck))
        game.change(hero, endurance=endurance)
        game.say(
            f"{hero.name} was knocked back, which halves a hit of {struck}: Endurance {hero.endurance} → {endurance}.",
            hero,
        )
