"""Going on with a fight for as long as it needs nobody's word: blows, the foes' turn, and rolls of the company."""

from typing import Annotated

from msgspec.structs import replace

from tor_desktop.rules.action import Action
from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.play import melee, turns
from tor_desktop.rules.play.fight import Called, Fight, FightGame, Pressing, RollCall, SharedEffect, affect, name_of
from tor_desktop.rules.play.fight_actions import LandBlow, combatant_named
from tor_desktop.rules.play.records import Blow, TableAction
from tor_desktop.rules.record import SHORT_LIST, Name, Ticks
from tor_desktop.rules.refusal import Kind, Refusal


def _leaves_a_choice(game: FightGame, blow: Blow) -> bool:
    """Whether a hit on a hero must wait for them. Knockback from a lesser one can as well be chosen afterwards."""
    hero = game.hero(blow.target)
    if Fight.need(game).tactics().can_shrug(game, hero):
        return True
    if not (blow.damage and hero.endurance and turns.is_allowed(game, LandBlow(knockback=True))):
        return False
    if not turns.tried(game, LandBlow(knockback=True)).hero(hero.id).endurance:
        return False
    after = turns.tried(game, LandBlow())
    hurt = after.hero(hero.id)
    is_plain = hero.endurance - hurt.endurance == blow.damage
    return not is_plain or list(game.hooks.conditions(after, hurt)) != list(game.hooks.conditions(game, hero))


def _land_unasked(game: FightGame, blow: Blow) -> None:
    fighter = Fight.need(game).fighters[blow.target]
    if blow.damage < game.hero(blow.target).endurance and turns.is_allowed(game, LandBlow(knockback=True)):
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
    _, deed = due
    is_guarded = isinstance(deed, melee.FoeAttacking) and Fight.need(game).tactics().is_guarded(
        game, game.hero(deed.target)
    )
    if not is_guarded:
        deed.apply(game)


def _call_the_roll(game: FightGame, call: RollCall) -> None:
    """It stops for a roll that waits on its player, and goes on when that is settled."""
    Fight.change(game, roll_call=None)
    left = dict(call.rolls)
    for hero in call.rolls:
        if game.company.play.unsettled():
            Fight.change(game, roll_call=replace(call, rolls=left))
            return
        roll = Fight.need(game).tactics().calls[call.what](hero, call)
        del left[hero]
        if hero in turns.due_for(game, call.what) and turns.is_allowed(game, roll):
            roll.apply(game)


def press_on(game: FightGame) -> None:
    """After any action. A preview stops at the first roll."""
    if not (fight := Fight.of(game)) or game.company.play.unsettled():
        return
    if fight.roll_call:
        _call_the_roll(game, fight.roll_call)
    if not (pressing := fight.pressing):
        return
    # Off meanwhile, so that the sequels of each step do not press on too.
    Fight.change(game, pressing="")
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
        if unsettled := game.company.play.unsettled():
            game.impossible(Kind.PENDING, unsettled)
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


class RollForAll(TableAction, tag="roll-for-all"):
    """Every hero who is due to makes the roll for an ambush, for advantage or against dread.

    `rolls` holds any real dice, and `hope` those who spend it, both by hero. An ambush may take another `skill`.
    """

    what: Called = "ambush"
    rolls: Annotated[dict[Name, TypedRoll], SHORT_LIST] = {}
    hope: Ticks = {}
    skill: Name | None = None

    uses_up_options = True

    def rolls_by_hero(self, game: FightGame) -> dict[str, Action]:
        call = self._call(game)
        return {hero: Fight.need(game).tactics().calls[self.what](hero, call) for hero in call.rolls}

    def _call(self, game: FightGame) -> RollCall:
        if not (due := turns.due_for(game, self.what)):
            game.impossible(Kind.WRONG_TIME, "Nobody has that roll to make.")
        typed = {game.hero(name).id: roll for name, roll in self.rolls.items()}
        hope = tuple(game.hero(name).id for name, spends in self.hope.items() if spends)
        for hero in (hero for hero in (*typed, *hope) if hero not in due):
            game.impossible(Kind.NOT_ALLOWED, f"{game.hero(hero).name} has no such roll to make.")
        for spender in (each for each in map(game.hero, hope) if not each.hope):
            game.impossible(Kind.CANNOT_AFFORD, f"{spender.name} has no Hope left.")
        return RollCall(what=self.what, rolls={hero: typed.get(hero) for hero in due}, hope=hope, skill=self.skill)

    def apply(self, game: FightGame) -> None:
        if unsettled := game.company.play.unsettled():
            game.impossible(Kind.PENDING, unsettled)
        for hero, roll in self.rolls_by_hero(game).items():
            try:
                turns.tried(game, roll)
            except Refusal as refusal:
                raise Refusal(f"{game.hero(hero).name}: {refusal.message}", refusal.kind) from None
        Fight.change(game, roll_call=self._call(game))
