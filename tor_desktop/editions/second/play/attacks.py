"""Attack rolls, by heroes and by foes."""

from collections.abc import Iterable

from msgspec.structs import replace

from tor_desktop.editions.second import figures, gear, traits
from tor_desktop.editions.second.play import riding
from tor_desktop.editions.second.play.adversaries import Weapon
from tor_desktop.editions.second.play.attempts import Attempt, Result, feels_weary, pool_of
from tor_desktop.editions.second.play.combat import ADVANTAGES, UNHINDERED, rally_dice
from tor_desktop.editions.second.play.fight import Blow, CombatEffect, Fight, Foe
from tor_desktop.editions.second.play.tables import Stance
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Gear, Hero, SecondGame
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.names import row
from tor_desktop.rules.play import melee, weapons
from tor_desktop.rules.play.fight import SharedEffect, affect, press_after, relieve, spend_turn
from tor_desktop.rules.play.records import Modifier, Pool
from tor_desktop.rules.powers.combat import follow_through, sharpened, softened
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.fell import Fell
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.situation import facing, ticked
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind

UNARMED = Gear(name="Unarmed", type="unarmed")
STONE = Gear(name="Thrown stone", type="unarmed")


def weapons_of(game: SecondGame, hero: Hero) -> list[Gear]:
    """The handiest just now comes first."""
    tables = game.tables
    fighter = Fight.fighter_of(game, hero)
    shoots = melee.is_rearward(game, fighter) if Fight.need(game).round else not fighter.has(CombatEffect.CHARGING)

    def fitness(item: Gear) -> tuple[bool, bool, int, int]:
        kind = gear.type_of(tables, item)
        is_seized = fighter.has(CombatEffect.SEIZED) and kind.proficiency
        fits = ("ranged" if shoots else "close") in _tags_of(game, item) and not is_seized
        rank = hero.proficiencies.get(kind.proficiency, -1)
        # A spear that is thrown is then missing at close quarters.
        is_kept = not shoots or ("bow" in kind.tags and rank > 0)
        return fits, is_kept, rank, kind.damage

    return sorted(
        (*gear.carried(tables, hero, "weapon"), UNARMED, *([STONE] if shoots else [])), key=fitness, reverse=True
    )


def _tags_of(game: SecondGame, item: Gear) -> tuple[str, ...]:
    return ("weapon", "ranged") if item is STONE else gear.type_of(game.tables, item).tags


def is_two_handed(game: SecondGame, hero: Hero, item: Gear) -> bool:
    """A weapon with two grips is held in both hands by a hero who carries no shield."""
    either = gear.type_of(game.tables, item).two_handed_injury and not gear.carried(game.tables, hero, "shield")
    return bool(either) or item.type in game.tables.combat.two_handed


def _stance(game: SecondGame, hero: Hero) -> Stance:
    return row(game.tables.combat.stances, Fight.fighter_of(game, hero).stance, Stance)


def can_roll_to_escape(game: SecondGame, hero: Hero) -> bool:
    return bool(Fight.need(game).round and (_stance(game, hero).escapes or riding.steed(game, hero)))


def attack_pool(game: SecondGame, hero: Hero, item: Gear, foe: str, parry: int, *more: Modifier) -> Pool:
    tables = game.tables
    if proficiency := gear.type_of(tables, item).proficiency:
        pool = pool_of(game, hero, proficiency, *more)
    else:
        strength = figures.target_number(tables, hero, "strength").total
        favouring = tuple(traits.favouring(tables, hero, RollKind.BRAWLING))
        dice = (("Brawling", figures.brawling(tables, hero).total), *more)
        pool = Pool(what="", dice=dice, target=strength, favoured=bool(favouring), powers=favouring)
    return replace(pool, what=f"{item.name} against {foe}", target=(pool.target or 0) + parry)


def blow_of(game: SecondGame, result: Result, foe: str, item: Gear, kinds: set[str], *, ranged: bool) -> Blow:
    """A hero's hit on a foe of those `kinds`, with what their powers add to it."""
    throw = result.throw
    hero = game.hero(throw.pool.hero)
    tables = game.tables
    if not kinds.isdisjoint(item.banes):
        game.say(f"{item.name} has met its bane.", hero)
    both_hands = gear.type_of(tables, item).two_handed_injury and not ranged and is_two_handed(game, hero, item)
    keys = "damage", "two_handed_injury" if both_hands else "injury", "piercing"
    damage, injury, edge = (gear.gear_figure(tables, hero, item, key, kinds).total for key in keys)
    blow = melee.blow_from(Blow, throw, hero.id, foe, item.name, damage=damage, injury=injury, edge=edge)
    return sharpened(game, replace(blow, icons=throw.icons, ranged=ranged), result.powers)


def held_to_riding(game: SecondGame, attack: Attempt, pool: Pool, won_back: int = 0) -> Pool:
    """Athletics caps a rider's dice before any penalty. Those that were only `won_back` do not count."""
    skill = game.tables.combat.riding.skill
    name = ability_name(game.tables, skill)
    gains = sum(max(0, dice) for _, dice in pool.dice) - won_back
    over = gains - rank_of(game.tables, game.hero(attack.hero), skill)
    rules = game.tables.rolls
    wasted = attack.hope and over >= (rules.inspired_dice if attack.inspired else rules.hope_dice)
    game.require(not wasted, Kind.NOT_ALLOWED, f"Hope would add nothing: {name} limits a rider's dice.")
    return replace(pool, dice=(*pool.dice, (f"held to {name}", -max(0, over))))


class Attack(Attempt, tag="attack"):
    """Attack a foe: in a volley, a charge, or a round. With `escape` a success takes the hero out of the fight."""

    target: Name
    weapon: Name | None = None
    escape: bool = False
    # What follows is settled too, as far as it needs nobody's word.
    press_on: bool = False

    kinds = (RollKind.ATTACK,)

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        foe = Fight.foe_named(game, self.target)
        arms = weapons_of(game, hero)
        charge = Fight.fighter_of(game, hero).effect(CombatEffect.CHARGING)
        item = weapons.weapon_named(game, hero, self.weapon, arms) if self.weapon else arms[0]
        ranged = self._reach(game, hero, foe, item)
        kind = gear.type_of(tables, item)
        more = [*self._circumstances(game, hero, ranged=ranged), riding.height(game, hero, foe, item, ranged=ranged)]
        pool = attack_pool(game, hero, item, foe.name, foe.kind.parry + foe.kind.shield, *more)
        if self.escape:
            pool = replace(pool, what=f"Escape from {foe.name}")
        about = facing(foe, item.type, ranged=ranged, weapon=item)
        fell = Fell(game, foe, "guard", hero, ranged=ranged)
        pool = fell.on_the_heros_roll(pool)
        if not (result := self.resolve(game, pool, kind.proficiency or RollKind.BRAWLING, about, in_combat=True)):
            return
        throw = result.throw
        fell.spend()
        if self.press_on:
            press_after(game, throw)
        has_shield = gear.carried(tables, hero, "shield")
        melee.take_grip(game, hero, leaves_no_hand=bool(has_shield and not ranged and is_two_handed(game, hero, item)))
        if charge:
            affect(game, hero.id, CombatEffect.CHARGING, max(0, charge.amount - 1), 0, about=foe.name)
        else:
            spend_turn(game, hero.id)
        relieve(
            game, hero.id, CombatEffect.ADVANTAGE, CombatEffect.UNHINDERED, *([CombatEffect.AIMING] if ranged else [])
        )
        if throw.success and self.escape:
            melee.leave(game, hero)
        elif throw.success:
            blow = self._blow(game, result, foe, item, ranged=ranged, is_a_charge=bool(charge))
            melee.strike(game, fell.on_the_heros_hit(blow))
        if ranged and {"close", "ranged"} <= set(kind.tags):
            weapons.let_fly(game, hero, item)

    def _blow(self, game: SecondGame, result: Result, foe: Foe, item: Gear, *, ranged: bool, is_a_charge: bool) -> Blow:
        hero = game.hero(self.hero)
        kinds = {*foe.kind.kinds, *ticked(game, self.circumstances)}
        blow = blow_of(game, result, foe.name, item, kinds, ranged=ranged)
        momentum = riding.charge_damage(game, hero, foe) if is_a_charge else 0
        follow_through(game, hero, foe, result.powers)
        return replace(blow, damage=blow.damage + momentum)

    def limited(self, game: SecondGame, pool: Pool, powers: InForce[Power]) -> Pool:
        hero = game.hero(self.hero)
        pool = self._capped(game, pool)
        hindrance = self._hindrance(game, hero) - self._won_back(game, hero)
        unhindering = powers.names(lambda power: power.roll.ignores_hindrance)[:1]
        return replace(pool, dice=(*pool.dice, *((name, hindrance) for name in unhindering)))

    def _capped(self, game: SecondGame, pool: Pool) -> Pool:
        """The dice that a mount gives to an escape are not capped."""
        hero = game.hero(self.hero)
        if not (mount := riding.steed(game, hero)):
            return pool
        pool = held_to_riding(game, self, pool, self._won_back(game, hero))
        return replace(pool, dice=(*pool.dice, *([riding.riding_dice(game, mount)] if self.escape else [])))

    def _reach(self, game: SecondGame, hero: Hero, foe: Foe, item: Gear) -> bool:
        """Refuses what the rules do not allow, and returns whether it is a ranged attack."""
        fight = Fight.need(game)
        fighter = Fight.fighter_of(game, hero)
        kind = gear.type_of(game.tables, item)
        game.require(
            not (fighter.has(CombatEffect.SEIZED) and kind.proficiency),
            Kind.NOT_ALLOWED,
            f"{hero.name} is seized, and can only brawl.",
        )
        if self.escape:
            may = can_roll_to_escape(game, hero)
            game.require(
                may, Kind.NOT_ALLOWED, "An attack roll wins an escape only in Defensive stance, or on horseback."
            )
        if fighter.has(CombatEffect.CHARGING):
            melee.require_turn(game, hero, actions=None)
            game.require(fighter.amount(CombatEffect.CHARGING), Kind.ALREADY_DONE, f"{hero.name}'s charge is spent.")
            game.require("close" in kind.tags, Kind.NOT_ALLOWED, f"{item.name} is no use in a charge.")
            last = fighter.about(CombatEffect.CHARGING)
            game.require(last != foe.name, Kind.NOT_ALLOWED, "A charge does not strike the same foe twice.")
            front = [each for each in fight.enemies if each.has(CombatEffect.CHARGING)]
            game.require(last or not front or foe in front, Kind.NOT_ALLOWED, "The foes who charge must be met first.")
            return False
        riding.require_time_for_volleys(game)
        tags = _tags_of(game, item)
        melee.require_another_foe(game, hero, foe)
        melee.require_turn(game, hero, actions=weapons.attacks_allowed(game, hero, item, bow="bow" in tags))
        ranged = weapons.require_range(game, hero, item.name, close="close" in tags, ranged="ranged" in tags)
        if not ranged:
            melee.engage(game, hero, foe)
        return ranged

    def _circumstances(self, game: SecondGame, hero: Hero, *, ranged: bool) -> list[Modifier]:
        fight = Fight.need(game)
        fighter = Fight.fighter_of(game, hero)
        stance = _stance(game, hero)
        rules = game.tables.combat
        parts = [(CombatEffect.AIMING.label, fighter.amount(CombatEffect.AIMING) if ranged else 0)]
        if fight.round:
            parts.append((stance.name, stance.attack_dice + stance.dice_for_each_foe * len(fight.engaging(hero.id))))
        parts.append((CombatEffect.RALLIED.label, rally_dice(game, hero)))
        ground = riding.ground_of(game).dice if riding.steed(game, hero) else 0
        parts.append(("ground", ground))
        if fighter.has(*ADVANTAGES):
            parts.append((CombatEffect.ADVANTAGE.label, rules.advantage_dice))
        return [*parts, (CombatEffect.UNHINDERED.label, self._won_back(game, hero))]

    def _won_back(self, game: SecondGame, hero: Hero) -> int:
        """The dice that a hindrance would have taken."""
        if not Fight.fighter_of(game, hero).has(*UNHINDERED):
            return 0
        return min(game.tables.combat.worst_hindrance, self._hindrance(game, hero))

    def _hindrance(self, game: SecondGame, hero: Hero) -> int:
        ground = riding.ground_of(game).dice if riding.steed(game, hero) else 0
        return -min(0, ground) - min(0, self.modifier)


def parry_against(game: SecondGame, hero: Hero, foe_kinds: Iterable[str], *, ranged: bool) -> int:
    fighter = Fight.fighter_of(game, hero)
    tables = game.tables
    alert = ranged and not Fight.need(game).round and not fighter.has(SharedEffect.SURPRISED)
    held = 0 if fighter.has(SharedEffect.BOTH_HANDS) else figures.shield(tables, hero, foe_kinds).total
    shield = held * (tables.combat.volley_shield_factor if alert else 1)
    return figures.parry(tables, hero).total + shield + fighter.amount(CombatEffect.FENDING_OFF)


class FoeAttack(melee.FoeAttacking, tag="foe-attack"):
    """A foe attacks a hero, or their `mount`. It may spend 1 `hate` for a die."""

    hate: bool = False
    mount: bool = False

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.target)
        tables = game.tables
        foe = Fight.foe_named(game, self.foe)
        charging = bool(foe.amount(CombatEffect.CHARGING)) and foe.about(CombatEffect.CHARGING) == hero.id
        weapon = self.weapon_among(game, foe, foe.kind.attacks)
        self.close_in(game, hero, foe, weapon, charging=charging)
        if charging:
            game.require(not weapon.ranged, Kind.NOT_ALLOWED, f"{weapon.name} is no use in a charge.")
        else:
            riding.require_time_for_volleys(game)
        if self.mount and not riding.steed(game, hero):
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is on foot.")
        game.require(foe.hate or not self.hate, Kind.CANNOT_AFFORD, f"{foe.name} has no Hate left.")
        target = f"{hero.name}'s mount" if self.mount else hero.name
        kinds = {*foe.kind.kinds, *ticked(game, self.circumstances)}
        defence = self.defence_of(game, hero, foe, weapon)
        pool = Pool(
            who=foe.name,
            hero=hero.id,
            what=f"{weapon.name} against {target}",
            dice=self._dice(game, hero, foe, weapon),
            target=parry_against(game, hero, kinds, ranged=weapon.ranged) if self.tn is None else self.tn,
            weary=foe.has(SharedEffect.WEARY, CombatEffect.WEARY_FOR_AN_ATTACK),
        )
        pool = defence.against(self.mannered(pool, foe), parries=self.tn is None)
        fell = Fell(game, foe, "attack", hero, ranged=weapon.ranged)
        if not (throw := self.make(game, pool, fell)):
            return
        guards = defence.conclude(throw)
        if not charging:
            spend_turn(game, foe.name)
        if self.hate:
            Fight.change_foe(game, foe.name, hate=max(0, foe.hate - 1))
        relieve(game, foe.name, CombatEffect.WEARY_FOR_AN_ATTACK)
        relieve(game, hero.id, CombatEffect.PROTECTED)
        if charging:
            affect(game, foe.name, CombatEffect.CHARGING, 0, 0, about=hero.id)
            affect(game, foe.name, CombatEffect.CHARGED_HOME, rounds=0)
        if throw.success:
            more = foe.kind.level // tables.combat.riding.foe_charge_divisor if charging else 0
            blow = melee.foes_blow(Blow, foe, weapon, throw, more_damage=more, edge=tables.piercing_roll)
            blow = replace(blow, icons=throw.icons, at_mount=self.mount, was_weary=feels_weary(game, hero))
            melee.strike(game, softened(game, fell.on_its_hit(replace(blow, ranged=weapon.ranged)), guards))
            melee.strike_back(game, foe, guards)

    def _dice(self, game: SecondGame, hero: Hero, foe: Foe, weapon: Weapon) -> tuple[Modifier, ...]:
        rules = game.tables.combat
        stance = _stance(game, hero)
        reaches_up = weapon.ranged or weapon.spear or foe.kind.large or foe.kind.mounted or self.mount
        return (
            (weapon.name, weapon.rank),
            ("Hate", int(self.hate)),
            (stance.name, stance.exposure if Fight.need(game).round and not weapon.ranged else 0),
            ("height", rules.riding.height_dice if riding.steed(game, hero) and not reaches_up else 0),
            (CombatEffect.PROTECTED.label, -Fight.fighter_of(game, hero).amount(CombatEffect.PROTECTED)),
            *hindrances(game, foe),
            ("Loremaster", self.modifier),
        )


def hindrances(game: SecondGame, foe: Foe) -> tuple[Modifier, ...]:
    """What lies on all of a foe's rolls."""
    surprised = foe.has(SharedEffect.SURPRISED) and bool(Fight.need(game).round)
    return (
        (SharedEffect.SURPRISED.label, game.tables.combat.surprised_dice if surprised else 0),
        (CombatEffect.PUSHED_BACK.label, foe.amount(CombatEffect.PUSHED_BACK)),
    )
