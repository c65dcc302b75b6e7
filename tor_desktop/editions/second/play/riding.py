"""Mounts in a fight: entering it, charging, wheeling, falling and mending."""

from typing import ClassVar

from msgspec.structs import replace

from tor_desktop.editions.second import mounts
from tor_desktop.editions.second.actions.mounts import LoseMount
from tor_desktop.editions.second.play.attempts import Attempt, pool_of, qualities, ridden
from tor_desktop.editions.second.play.fight import CombatEffect, Fight, Foe
from tor_desktop.editions.second.play.tables import Ground
from tor_desktop.editions.second.state import MOUNTS, Gear, Hero, Mount, SecondGame
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play import melee
from tor_desktop.rules.play.fight import (
    Combatant,
    SharedEffect,
    Side,
    affect,
    change_combatant,
    heroes_fighting,
    relieve,
    spend_turn,
)
from tor_desktop.rules.play.records import Modifier, TableAction
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind


def ground_of(game: SecondGame) -> Ground:
    return row(game.tables.combat.grounds, Fight.need(game).ground, Ground)


def steed(game: SecondGame, hero: Hero) -> Mount | None:
    """The mount that the hero is fighting from."""
    fighter = Fight.fighter_of(game, hero)
    return next(
        (each for each in mounts.at_hand(game, hero) if each.name == fighter.mount and fighter.saddle == "riding"), None
    )


def riding_dice(game: SecondGame, mount: Mount) -> Modifier:
    return mount.name, mounts.type_of(game.tables, mount).riding_dice


def height(game: SecondGame, hero: Hero, foe: Foe, weapon: Gear, *, ranged: bool) -> Modifier:
    """What a hero on foot loses against a rider."""
    rules = game.tables.combat.riding
    reaches_up = ranged or steed(game, hero) or weapon.type in rules.reaching_weapons
    return "height", rules.height_dice if game.uses(MOUNTS) and foe.kind.mounted and not reaches_up else 0


def charge_damage(game: SecondGame, hero: Hero, foe: Foe) -> int:
    if not (mount := steed(game, hero)) or foe.kind.mounted:
        return 0
    return mounts.vigour(game.tables, hero, mount).total + sum(each.charge_damage for each in qualities(game, mount))


def mount_up(game: SecondGame, hero: Hero) -> None:
    Fight.require_part(game, hero)
    herd = sorted(ridden(game, hero), key=lambda each: not mounts.type_of(game.tables, each).battle_trained)
    mount = next(iter(herd), None) or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no mount to ride.")
    if not mounts.type_of(game.tables, mount).battle_trained:
        Fight.change_fighter(game, hero.id, mount=mount.name, saddle="bolted")
        game.say(f"{mount.name} is not trained for battle, and bolts; {hero.name} fights on foot.", hero)
    elif ground_of(game).dismounts:
        Fight.change_fighter(game, hero.id, mount=mount.name, saddle="dismounted")
        game.say(f"This is no ground for a rider, so {hero.name} dismounts.", hero)
    else:
        Fight.change_fighter(game, hero.id, mount=mount.name, saddle="riding")
        game.say(f"{hero.name} rides {mount.name}.", hero)


def unseat_the_fallen(game: SecondGame) -> None:
    """An unconscious rider leaves the saddle, and cannot turn the mount from a piercing blow."""
    if not (fight := Fight.of(game)):
        return
    for key, fighter in fight.fighters.items():
        if fighter.saddle != "riding" or (hero := game.hero(key)).endurance:
            continue
        blows = tuple(blow for blow in Fight.need(game).blows if not (blow.at_mount and blow.target == key))
        pierced = any(blow.pierces for blow in Fight.need(game).blows if blow not in blows)
        Fight.change(game, blows=blows)
        Fight.change_fighter(game, key, saddle="wounded" if pierced else "dismounted")
        game.say(f"{hero.name} falls unconscious from {fighter.mount}{', who is wounded' if pierced else ''}.", hero)


def _has_charged(who: Combatant) -> bool:
    return who.has(CombatEffect.CHARGING) or who.has(CombatEffect.FAILED_TO_CHARGE)


def are_volleys_over(game: SecondGame) -> bool:
    fight = Fight.need(game)
    return not fight.round and any(_has_charged(fight.who(key)) for key in (*fight.fighters, *fight.foes))


def require_time_for_volleys(game: SecondGame) -> None:
    game.require(not are_volleys_over(game), Kind.WRONG_TIME, "The volleys are over once a charge has been made.")


class Dismount(TableAction, tag="dismount"):
    """Fight on foot from now on. A rider whose charge has failed cannot choose to."""

    hero: Name

    module = MOUNTS

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        mount = steed(game, hero) or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is on foot.")
        game.require(
            not Fight.fighter_of(game, hero).has(CombatEffect.FAILED_TO_CHARGE),
            Kind.NOT_ALLOWED,
            "A failed charge leaves no time to dismount.",
        )
        Fight.change_fighter(game, hero.id, saddle="dismounted")
        game.say(f"{hero.name} dismounted from {mount.name}.", hero)


class TendMount(Attempt, tag="tend-mount"):
    """Calm the `owner`'s bolted mount with Song or Enhearten, or mend a wounded one with Healing, or lose it.

    Either is tried once. Calming takes an action while there are foes.
    """

    owner: Name | None = None
    skill: Name | None = None

    module = MOUNTS

    def apply(self, game: SecondGame) -> None:
        owner = game.hero(self.owner or self.hero)
        rules = game.tables.combat.riding
        fighter = Fight.fighter_of(game, owner)
        if fighter.saddle not in ("bolted", "wounded"):
            game.impossible(Kind.NOT_ALLOWED, f"No mount of {owner.name}'s is loose or wounded.")
        wounded = fighter.saddle == "wounded"
        skills = rules.mending_skills if wounded else rules.calming_skills
        skill = find_key(self.skill or skills[0], game.tables.skills, "skill")
        game.require(
            skill in skills, Kind.NOT_ALLOWED, f"{game.tables.skills[skill].name} is no help to {fighter.mount}."
        )
        hero = game.hero(self.hero)
        fight = Fight.need(game)
        busy = bool(fight.enemies and heroes_fighting(game))
        game.require(
            not (busy and wounded), Kind.WRONG_TIME, f"{fighter.mount} can be tended once the fighting is over."
        )
        game.require(
            not fighter.has(CombatEffect.MOUNT_NOT_CALMED), Kind.ALREADY_DONE, f"{fighter.mount} is past calming."
        )
        if takes_action := busy and hero.id in fight.fighters:
            melee.require_turn(game, hero, actions=1 if fight.round else max(1, fight.volleys))
        if not (throw := self.attempt(game, skill, in_combat=True)):
            return
        if takes_action:
            spend_turn(game, hero.id)
        if throw.success or wounded:
            Fight.change_fighter(game, owner.id, saddle="dismounted")
        if throw.success:
            game.say(f"{fighter.mount} is {'safe, and can be ridden again' if wounded else 'calm again'}.", owner)
        elif wounded:
            LoseMount(hero=owner.id, mount=fighter.mount, in_battle=True).apply(game)
        else:
            affect(game, owner.id, CombatEffect.MOUNT_NOT_CALMED)
            game.say(f"{fighter.mount} will not be calmed, and is gone.", owner)


def _require_room_to_charge(game: SecondGame) -> Fight:
    melee.require_quiet(game)
    fight = Fight.need(game)
    game.require(not fight.round, Kind.WRONG_TIME, "A charge comes before close quarters.")
    game.require(fight.volleys, Kind.NOT_ALLOWED, "A charge takes the place of a volley, and this fight has none.")
    game.require(not ground_of(game).dismounts, Kind.NOT_ALLOWED, "This is no ground for a charge.")
    return fight


class Charge(Attempt, tag="charge"):
    """In place of a volley, roll Athletics to charge: a success gives an attack, and with an icon two."""

    module: ClassVar[str | None] = MOUNTS

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.combat.riding
        fight = _require_room_to_charge(game)
        fighter = melee.require_turn(game, hero, actions=fight.volleys or 1)
        game.require(not _has_charged(fighter), Kind.ALREADY_DONE, f"{hero.name} has charged.")
        mount = steed(game, hero)
        more = (
            [riding_dice(game, mount), ("ground", ground_of(game).dice)] if mount else [("on foot", rules.on_foot_dice)]
        )
        if throw := self.attempt(
            game, rules.skill, *more, ("wheeling", fight.wheels * rules.wheeling_dice), in_combat=True
        ):
            spend_turn(game, hero.id)
            attacks = min(2, throw.score)
            affect(
                game,
                hero.id,
                CombatEffect.CHARGING if attacks else CombatEffect.FAILED_TO_CHARGE,
                attacks,
                int(not attacks),
            )
            game.say(
                f"{hero.name} {('gets no attack', 'reaches the front line', 'drives deep, for two attacks')[attacks]}.",
                hero,
            )


class MeetCharge(Attempt, tag="meet-charge"):
    """A `foe` charges the hero, who rolls Battle to avoid it."""

    foe: Name

    module = MOUNTS

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        rules = game.tables.combat.riding
        fight = _require_room_to_charge(game)
        foe = Fight.foe_named(game, self.foe)
        Fight.require_part(game, hero)
        game.require(not foe.has(SharedEffect.SURPRISED), Kind.NOT_ALLOWED, f"{foe.name} was caught off guard.")
        game.require(not foe.has(CombatEffect.CHARGING), Kind.ALREADY_DONE, f"{foe.name} has charged.")
        game.require(foe.acted < max(1, fight.volleys), Kind.ALREADY_DONE, f"{foe.name} has no volley left to give up.")
        pool = pool_of(
            game,
            hero,
            rules.avoiding_skill,
            ("a foe on foot", 0 if foe.kind.mounted else -rules.on_foot_dice),
            ("its wheeling", -fight.wheels * rules.wheeling_dice),
        )
        if throw := self.make(game, replace(pool, icons_needed=foe.kind.charge), rules.avoiding_skill, in_combat=True):
            spend_turn(game, foe.name)
            affect(game, foe.name, CombatEffect.CHARGING, int(not throw.success), 0, about=hero.id)
            game.say(f"The charge of {foe.name} {'misses' if throw.success else 'reaches'} {hero.name}.", hero)


def _require_riders_to_have_charged(game: SecondGame, fight: Fight) -> None:
    for hero in heroes_fighting(game):
        game.require(steed(game, hero), Kind.NOT_ALLOWED, f"{hero.name} is on foot, and only riders can wheel.")
        has_charged = fight.fighters[hero.id].has(CombatEffect.CHARGING)
        game.require(has_charged, Kind.NOT_ALLOWED, f"{hero.name} has not charged home.")
    game.require(not any(foe.kind.mounted for foe in fight.enemies), Kind.NOT_ALLOWED, "Riders cannot be swept by.")


def _require_foes_to_have_charged(game: SecondGame, fight: Fight) -> None:
    game.require(fight.enemies, Kind.NOT_ALLOWED, "No foe is left to wheel.")
    for foe in fight.enemies:
        game.require(foe.kind.mounted, Kind.NOT_ALLOWED, f"{foe.name} is on foot, and only riders can wheel.")
        game.require(foe.has(CombatEffect.CHARGED_HOME), Kind.NOT_ALLOWED, f"{foe.name} has not charged home.")
    riders = [hero for hero in heroes_fighting(game) if steed(game, hero)]
    game.require(not riders, Kind.NOT_ALLOWED, "Riders cannot be swept by.")


class Wheel(TableAction, tag="wheel"):
    """The riders of one `side`, who have all charged home against those on foot, come round again after a volley."""

    side: Side = "company"

    module = MOUNTS

    def apply(self, game: SecondGame) -> None:
        fight = _require_room_to_charge(game)
        if self.side == "company":
            _require_riders_to_have_charged(game, fight)
        else:
            _require_foes_to_have_charged(game, fight)
        Fight.change(game, wheels=fight.wheels + 1, volleys=1)
        for key in (*fight.fighters, *fight.foes):
            relieve(game, key, CombatEffect.CHARGING, CombatEffect.CHARGED_HOME)
            change_combatant(game, key, acted=0)
        riders, others = ("riders", "foes") if self.side == "company" else ("foes", "heroes")
        game.say(f"The {riders} wheel for charge {fight.wheels + 2}; the {others} may loose a volley first.")
