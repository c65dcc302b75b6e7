"""Whose turn it may be, who may face whom, and what a blow does."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from tor_desktop.rules.adventurers.condition import LoseEndurance
from tor_desktop.rules.dice import worth
from tor_desktop.rules.game import Game
from tor_desktop.rules.names import find, find_key, row
from tor_desktop.rules.play.adversaries import Stance, Task, Weapon
from tor_desktop.rules.play.fight import (
    BlowT,
    Fight,
    Fighter,
    FightGame,
    Foe,
    Out,
    SharedEffect,
    affect,
    is_down,
    name_of,
    press_after,
    relieve,
)
from tor_desktop.rules.play.records import Blow, Modifier, Pool, Throw
from tor_desktop.rules.play.rolling import Rolling, Target, roll_pool
from tor_desktop.rules.powers.combat import Defence, after_harm, attacked_with
from tor_desktop.rules.powers.fell import Fell
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.powers.situation import ticked
from tor_desktop.rules.powers.tables import Power
from tor_desktop.rules.record import Name, Ticks, swapped
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Adventurer, Company, H, WarGear
from tor_desktop.rules.tables import BaseTables
from tor_desktop.rules.words import counted, listed

WeaponT = TypeVar("WeaponT", bound=Weapon)
BLOW_WAITS = "A blow is still to be settled."


def is_rearward(game: FightGame, fighter: Fighter) -> bool:
    return row(game.tables.combat.stances, fighter.stance, Stance).rearward


def require_quiet(game: FightGame) -> Fight:
    fight = Fight.need(game)
    game.require(not fight.unready, Kind.PENDING, "The rolls for the ambush come first.")
    game.require(not fight.blows, Kind.PENDING, BLOW_WAITS)
    return fight


def require_turn(game: FightGame, hero: Adventurer, *, actions: int | None = 1) -> Fighter:
    """`actions` is how many the round allows; None for something that takes none."""
    fighter = Fight.fighter_of(game, hero)
    require_quiet(game)
    game.require(not is_down(game, hero), Kind.NOT_ALLOWED, f"{hero.name} is out of the fight.")
    game.require(not fighter.has(SharedEffect.SURPRISED), Kind.NOT_ALLOWED, f"{hero.name} was caught off guard.")
    game.require(actions is None or fighter.acted < actions, Kind.ALREADY_DONE, f"{hero.name} has no action left.")
    if actions is not None:
        end_period(game, "turn", [hero])
    return fighter


def task_skill(game: FightGame, task: Task, typed: str | None) -> str:
    if not (typed := typed or next(iter(task.skills), None)):
        raise Refusal("Choose the skill that is rolled.")
    skill = find_key(typed, game.tables.skills, "skill")
    game.require(skill in (task.skills or game.tables.skills), Kind.NOT_ALLOWED, f"{task.name} takes another skill.")
    return skill


def companion_to_protect(game: Game[H, Company, BaseTables], hero: Adventurer, typed: str | None) -> H:
    if not typed or (companion := game.hero(typed)).id == hero.id:
        raise Refusal("Choose the companion to protect.")
    return companion


def engage(game: FightGame, hero: Adventurer, foe: Foe) -> None:
    fight = Fight.need(game)
    fighter = Fight.fighter_of(game, hero)
    rules = game.tables.combat
    if foe.name in fighter.engaged:
        return
    game.require(not is_rearward(game, fighter), Kind.NOT_ALLOWED, f"{hero.name} is in the rear, out of reach.")
    foes = [*fight.engaging(hero.id), foe]
    press = sum(Fraction(1, rules.large_foes_on_a_hero if each.kind.large else rules.foes_on_a_hero) for each in foes)
    crowded = f"At most {rules.foes_on_a_hero} foes, or {rules.large_foes_on_a_hero} large ones, can reach {hero.name}."
    game.require(press <= 1, Kind.NOT_ALLOWED, crowded)
    most = rules.heroes_on_a_large_foe if foe.kind.large else rules.heroes_on_a_foe
    others = [key for key in fight.facing(foe.name) if not is_down(game, game.hero(key))]
    game.require(len(others) < most, Kind.NOT_ALLOWED, f"At most {most} heroes can reach {foe.name}.")
    game.hooks.require_can_engage(game, hero, foe)
    Fight.change_fighter(game, hero.id, engaged=tuple(each.name for each in foes))
    Fight.change_foe(game, foe.name, stands_off=False)


def leave(game: FightGame, hero: Adventurer) -> None:
    Fight.change_fighter(game, hero.id, out=Out.ESCAPED, engaged=())
    game.say(f"{hero.name} escaped from the fight.", hero)


def fate_of(game: FightGame, foe: Foe) -> Out:
    """What its wounds and Endurance make of a foe."""
    if foe.kind.large and game.tables.combat.large_foes_endure:
        hurts = foe.wounds if foe.endurance else foe.wounds + 1
        return Out.SLAIN if hurts > 1 else Out.NOT_YET
    if foe.wounds >= foe.kind.might:
        return Out.SLAIN
    return Out.NOT_YET if foe.endurance else Out.DOWN


def harm_foe(game: FightGame, name: str, *, loss: int = 0, wounds: int = 0) -> None:
    foe = Fight.need(game).foes[name]
    foe = replace(foe, endurance=max(0, foe.endurance - loss), wounds=foe.wounds + wounds)
    out = fate_of(game, foe) or foe.out
    Fight.change_foe(game, name, endurance=foe.endurance, wounds=foe.wounds, out=out)
    what = "was wounded" if wounds else f"lost {loss} Endurance"
    if out:
        game.say(f"{name} {what}, and is {out.label}.")
    elif wounds:
        game.say(f"{name} {what}, and has {counted(foe.wounds, 'wound')}.")
    else:
        game.say(f"{name} {what}.")
        game.say(f"{name} has {foe.endurance} Endurance left.", secret=True)


def blow_from(
    kind: type[BlowT], throw: Throw, attacker: str, target: str, weapon: str, *, damage: int, injury: int, edge: int
) -> BlowT:
    number = max(worth(throw.face), edge if throw.piercing else 0)
    return kind(attacker=attacker, target=target, weapon=weapon, damage=damage, injury=injury, number=number, edge=edge)


def foes_blow(kind: type[BlowT], foe: Foe, weapon: Weapon, throw: Throw, *, more_damage: int, edge: int) -> BlowT:
    damage = weapon.damage + more_damage
    target = throw.pool.hero
    return blow_from(kind, throw, foe.name, target, weapon.name, damage=damage, injury=weapon.injury, edge=edge)


def strike(game: FightGame, blow: Blow) -> None:
    """A blow on a hero waits for them to take it or be knocked back, and one with icons for those to be spent."""
    fight = Fight.need(game)
    if blow.icons or blow.target in fight.fighters:
        Fight.change(game, blows=(*fight.blows, blow))
        icons = f", with {counted(blow.icons, 'icon')} to spend" if blow.icons else ""
        game.say(f"{name_of(game, blow.attacker)} hits {name_of(game, blow.target)} for {blow.damage}{icons}.")
    else:
        land(game, blow)


def drop_blow(game: FightGame) -> None:
    Fight.change(game, blows=Fight.need(game).blows[1:])


def spared_by_knockback(loss: int) -> int:
    return loss // 2


def land(game: FightGame, blow: Blow, *, knockback: bool = False, power: str | None = None) -> None:
    spared = spared_by_knockback(blow.damage) if knockback else 0
    fight = Fight.change(game, hits=(*Fight.need(game).hits, replace(blow, damage=blow.damage - spared)))
    if blow.target in fight.fighters:
        hero = game.hero(blow.target)
        if knockback:
            knock_back(game, hero)
        Fight.change_fighter(game, hero.id, hurt=True)
        if blow.damage and hero.endurance:
            LoseEndurance(hero=hero.id, amount=blow.damage, knockback=knockback, power=power).apply(game)
        else:
            game.say(f"{hero.name} lost no Endurance.", hero)
    elif knockback:
        raise Refusal("Only a hero can be knocked back.")
    else:
        harm_foe(game, blow.target, loss=blow.damage)
        after_harm(game, blow, damage=blow.damage)
    fight = Fight.need(game)
    if not blow.pierces or fight.who(blow.target).out:
        return
    if blow.wounds_by and blow.target in fight.foes:
        game.say(f"{listed(blow.wounds_by)}: no armour turns this blow.")
        _wound_foe(game, blow)
    else:
        Fight.change(game, blows=(replace(blow, landed=True, icons=0), *fight.blows))
        game.say(f"It is a piercing blow, of Injury {blow.injury}.")


def _wound_foe(game: FightGame, blow: Blow) -> None:
    harm_foe(game, blow.target, wounds=1)
    after_harm(game, blow, damage=0)


def strike_back(game: FightGame, foe: Foe, powers: InForce[Power]) -> None:
    """For a foe that has hit."""
    for name, amount in powers.parts(lambda power: power.guard.strikes_back):
        game.say(f"{name} strikes back.")
        harm_foe(game, foe.name, loss=amount)


def require_another_foe(game: FightGame, hero: Adventurer, foe: Foe) -> None:
    """An attack that was won by a hit goes against someone else."""
    is_the_same = Fight.fighter_of(game, hero).about(SharedEffect.ANOTHER_ATTACK) == foe.name
    game.require(not is_the_same, Kind.NOT_ALLOWED, f"That further attack is for another foe than {foe.name}.")


def take_grip(game: FightGame, hero: Adventurer, *, leaves_no_hand: bool) -> None:
    """A shield is no help from an attack with both hands until the next with one."""
    if leaves_no_hand:
        affect(game, hero.id, SharedEffect.BOTH_HANDS)
    else:
        relieve(game, hero.id, SharedEffect.BOTH_HANDS)


def knock_back(game: FightGame, hero: Adventurer) -> None:
    fight = Fight.need(game)
    fighter = Fight.fighter_of(game, hero)
    again = fighter.has(SharedEffect.KNOCKED_BACK) and fighter.amount(SharedEffect.KNOCKED_BACK) == fight.round
    game.require(not again, Kind.ALREADY_DONE, f"{hero.name} has been knocked back in this round.")
    Fight.change_fighter(game, hero.id, struck=0)
    # It costs an action that the hero would have had, and not one that is lost or let go already.
    at_once = bool(fight.round and not fighter.acted) and not fighter.has(SharedEffect.SURPRISED, SharedEffect.PASSED)
    surprise = fighter.effect(SharedEffect.SURPRISED)
    idle_rounds = max(0, (surprise.until or 0) - fight.round) if surprise else 0
    if at_once:
        Fight.change_fighter(game, hero.id, acted=1)
    else:
        affect(game, hero.id, SharedEffect.LOSES_THE_NEXT_ACTION)
    affect(
        game,
        hero.id,
        SharedEffect.KNOCKED_BACK,
        fight.round,
        0 if at_once else idle_rounds + 1,
        holds=game.tables.combat.knockback_holds,
    )


def break_shield(game: FightGame, hero: Adventurer, shield: WarGear) -> None:
    game.hooks.before_shedding(game, hero)
    game.change(hero, gear=swapped(hero.gear, shield, replace(shield, dropped=True, lost="broken")))
    game.say(f"{hero.name}'s {shield.name} is broken, and dropped.", hero)


class FoeRolling(Rolling):
    favoured: bool = False
    ill_favoured: bool = False
    tn: Target | None = None

    def mannered(self, pool: Pool, foe: Foe) -> Pool:
        favoured = pool.favoured or self.favoured
        ill_favoured = pool.ill_favoured or self.ill_favoured
        return replace(pool, favoured=favoured, ill_favoured=ill_favoured, servant=not foe.kind.resolve)

    def withstand(self, game: FightGame, *dice: Modifier, weary: bool, bonus: int = 0) -> Throw | None:
        """The Protection roll of the foe that has been pierced."""
        foe = Fight.pierced_foe(game)
        blow = Fight.next_blow(game, landed=True)
        pool = Pool(
            who=foe.name,
            what="Protection",
            protects=True,
            dice=(("Armour", foe.kind.armour), *dice, *blow.protection_dice, ("Loremaster", self.modifier)),
            ill_favoured=bool(blow.ill_favoured_by),
            powers=blow.ill_favoured_by,
            target=blow.injury if self.tn is None else self.tn,
            bonus=bonus,
            weary=weary,
        )
        fell = Fell(game, foe, "protection", game.hero(blow.attacker), ranged=blow.ranged)
        if throw := roll_pool(game, fell.on_its_roll(self.mannered(pool, foe)), self.roll, self.pips):
            fell.spend()
            fell.bestow()
            drop_blow(game)
            if not throw.success:
                _wound_foe(game, blow)
        return throw


class FoeAttacking(FoeRolling):
    foe: Name
    target: Name
    attack: Name | None = None
    circumstances: Ticks = {}
    # What follows is settled too, as far as it needs nobody's word.
    press_on: bool = False

    def make(self, game: FightGame, pool: Pool, fell: Fell) -> Throw | None:
        if throw := roll_pool(game, fell.on_its_roll(pool), self.roll, self.pips):
            fell.spend()
            if self.press_on:
                press_after(game, throw)
        return throw

    def defence_of(self, game: FightGame, hero: Adventurer, foe: Foe, weapon: Weapon) -> Defence:
        return Defence(game, hero, attacked_with(foe, weapon).with_facts(*ticked(game, self.circumstances)))

    def weapon_among(self, game: FightGame, foe: Foe, attacks: Sequence[WeaponT]) -> WeaponT:
        """The one that is named, or else the usual one."""
        if self.attack:
            return find(self.attack, attacks, f"attack of {foe.name}'s")
        usual = usual_attack(Fight.need(game), foe, attacks)
        return usual or game.impossible(Kind.NOT_ALLOWED, f"{foe.name} has no attacks.")

    def close_in(self, game: FightGame, hero: Adventurer, foe: Foe, weapon: Weapon, *, charging: bool = False) -> None:
        """Holds the attack to the rules of turns and reach, and engages if it is at close quarters."""
        fight = require_quiet(game)
        game.require(not Fight.fighter_of(game, hero).out, Kind.NOT_ALLOWED, f"{hero.name} is out of the fight.")
        if not fight.round and not charging:
            game.require(not foe.has(SharedEffect.SURPRISED), Kind.NOT_ALLOWED, f"{foe.name} was caught off guard.")
            game.require(weapon.ranged, Kind.NOT_ALLOWED, f"{weapon.name} is no use at a distance.")
            too_slow = f"{weapon.name} is thrown once: only a bow shoots in a second volley."
            game.require(not (weapon.spear and foe.acted), Kind.NOT_ALLOWED, too_slow)
        has_an_attack = charging or foe.acted < fight.attacks_allowed(foe)
        game.require(has_an_attack, Kind.ALREADY_DONE, f"{foe.name} has no attack left.")
        if fight.round and not weapon.ranged:
            engage(game, hero, foe)


def usual_attack(fight: Fight, foe: Foe, attacks: Sequence[WeaponT]) -> WeaponT | None:
    """A missile in a volley, and otherwise a close weapon."""
    volley = not fight.round and not any(effect.about for effect in foe.effects.values())
    return min(attacks, key=lambda weapon: weapon.ranged != volley, default=None)
