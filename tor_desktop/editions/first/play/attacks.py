"""A hero's attack, with its called shots."""

from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear
from tor_desktop.editions.first.play import arms
from tor_desktop.editions.first.play.attempts import Result, pool_of
from tor_desktop.editions.first.play.fight import CombatEffect, Fight, Foe
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.adventurers.ranks import ability_name, rank_of
from tor_desktop.rules.dice import EYE
from tor_desktop.rules.names import find, find_key
from tor_desktop.rules.play import melee, weapons
from tor_desktop.rules.play.fight import SharedEffect, affect, press_after, relieve
from tor_desktop.rules.play.records import Blow, Pool, Throw
from tor_desktop.rules.powers.combat import follow_through, lose_an_attack, sharpened
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.fell import Fell
from tor_desktop.rules.powers.matching import Applied, InForce
from tor_desktop.rules.powers.rolls import naming
from tor_desktop.rules.powers.situation import facing
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import WarGear

PIERCE = "pierce"


def called_shots_for(game: FirstGame, item: WarGear, *, ranged: bool) -> list[str]:
    kinds = {item.type, gear.type_of(game.tables, item).group, "" if ranged else "melee"} - {""}
    return [key for key, shot in game.tables.combat.called_shots.items() if kinds & set(shot.weapons)]


def from_the_saddle(game: FirstGame, hero: Hero, item: WarGear, pool: Pool, powers: InForce[Power]) -> Pool:
    """A rider's weapon skill counts for no more than their riding."""
    skill = game.tables.combat.riding_skill
    excess = gear.weapon_rank(game.tables, hero, item.type) - rank_of(game.tables, hero, skill)
    if excess <= 0:
        return pool
    if freeing := powers.names(lambda power: power.roll.rides_freely):
        return naming(pool, *freeing)
    return replace(pool, dice=(*pool.dice, (f"riding with {ability_name(game.tables, skill)}", -excess)))


def shot_with(game: FirstGame, item: WarGear, typed: str, *, ranged: bool) -> str:
    shots = game.tables.combat.called_shots
    key = find_key(typed, shots, "called shot")
    fits = key in called_shots_for(game, item, ranged=ranged)
    game.require(fits, Kind.NOT_ALLOWED, f"{shots[key].name} cannot be done with {item.name}.")
    return key


def _damage_rating(game: FirstGame, hero: Hero, *, ranged: bool) -> int:
    return figures.all_figures(game.tables, hero)["ranged_damage" if ranged else "damage"].total


def _rating_by_powers(game: FirstGame, hero: Hero, result: Result, *, ranged: bool) -> int:
    rating = _damage_rating(game, hero, ranged=ranged)
    if result.powers.names(lambda power: power.hit.no_damage_rating) or result.throw.degree == "ordinary":
        return 0
    for name in result.powers.names(lambda power: power.hit.favoured_damage)[:1]:
        rating += figures.favoured_attribute(game.tables, hero, "body").total - hero.body
        game.say(f"By {name}, the Damage rating is {rating}.", hero)
    return rating


def blow_of(game: FirstGame, result: Result, foe: str, item: WarGear, *, ranged: bool, paired: bool = False) -> Blow:
    """A weapon that is `paired` with another is held in one hand."""
    throw = result.throw
    hero = game.hero(throw.pool.hero)
    damage, injury, edge = (gear.gear_figure(game.tables, item, key).total for key in ("damage", "injury", "edge"))
    is_in_both_hands = not paired and arms.is_two_handed(game, hero, item)
    grip = gear.type_of(game.tables, item).two_handed_gain if is_in_both_hands else 0
    damage += grip + (throw.grade - 1) * _rating_by_powers(game, hero, result, ranged=ranged)
    blow = melee.blow_from(Blow, throw, hero.id, foe, item.name, damage=damage, injury=injury + grip, edge=edge)
    return replace(blow, ranged=ranged)


def as_called(game: FirstGame, blow: Blow, shot: str) -> Blow:
    """Says what the called shot does, and returns the blow with as much of that as is its own."""
    if not shot:
        return blow
    hero = game.hero(blow.attacker)
    called = game.tables.combat.called_shots[shot]
    game.say(f"{called.name}: {called.note}", hero)
    if shot == "hold-back":
        return replace(blow, injury=0)
    if shot == PIERCE:
        return replace(blow, edge=0)
    if shot == "savage-blow":
        return replace(blow, damage=blow.damage + _damage_rating(game, hero, ranged=blow.ranged))
    return blow


def shot_by_powers(powers: InForce[Power]) -> str:
    return next(iter(powers.values(lambda power: power.hit.called_shot)), "")


def _past_the_shield(pool: Pool, foe: Foe, powers: InForce[Power]) -> Pool:
    ignoring = powers.names(lambda power: power.roll.ignores_shield)
    if not (ignoring and arms.shield_of(foe)):
        return pool
    return naming(replace(pool, target=(pool.target or 0) - arms.shield_of(foe)), *ignoring)


def _leaving_some_armour(foe: Foe, powers: InForce[Power]) -> InForce[Power]:
    """Without any that would take more dice of Protection than it may."""

    def goes_too_far(applied: Applied[Power]) -> bool:
        hit = applied.power.hit
        left = foe.kind.armour + applied.scaled(hit.protection_dice)
        return bool(hit.least_protection_dice) and left < hit.least_protection_dice

    return InForce(each for each in powers if not goes_too_far(each))


def _afflict(game: FirstGame, foe: Foe, powers: InForce[Power]) -> None:
    """What a hit leaves on the foe, which is as it was before the attack."""
    for name in powers.names(lambda power: power.hit.wearies)[:1]:
        affect(game, foe.name, SharedEffect.WEARY)
        game.say(f"{name}: {foe.name} is Weary for the rest of the fight.")
    for name, most in powers.parts(lambda power: power.hit.most_protection_dice)[:1]:
        affect(game, foe.name, CombatEffect.LAID_BARE, most, 1)
        game.say(f"{name}: next round, {foe.name} has at most {most}d of Protection.")
    for name in [] if foe.hate else powers.names(lambda power: power.hit.staggers_without_hate)[:1]:
        lose_an_attack(game, foe, name)


class Attack(arms.MeleeAttempt, tag="attack"):
    """Attack a foe, in a volley or a round. A `called_shot` may need a `second_target`, or the attack that it `maims`.

    Naming a `second_weapon` makes it a two-weapon attack: after a hit, attack again with that.
    """

    target: Name
    weapon: Name | None = None
    called_shot: Name | None = None
    second_target: Name | None = None
    maims: Name | None = None
    second_weapon: Name | None = None
    # What follows is settled too, as far as it needs nobody's word.
    press_on: bool = False

    kinds = (RollKind.ATTACK,)

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        foe = Fight.foe_named(game, self.target)
        fighter = Fight.fighter_of(game, hero)
        follows = fighter.effect(CombatEffect.SECOND_WEAPON_TO_COME)
        item = self._weapon(game, hero)
        ranged = self._reach(game, hero, foe, item)
        prepared = ranged and fighter.has(CombatEffect.SHOT_PREPARED)
        shot = self._shot(game, hero, foe, item, self.called_shot or (PIERCE if prepared else None), ranged=ranged)
        second = self._second_weapon(game, hero, item) if self.second_weapon else None
        game.require(not (shot and (second or follows)), Kind.NOT_ALLOWED, "Two weapons allow no called shot.")
        pool = pool_of(
            game,
            hero,
            item.type,
            arms.tn_to_hit_foe(game, hero, foe, ranged=ranged),
            (CombatEffect.UNSEEN.label, fighter.amount(CombatEffect.UNSEEN)),
        )
        pool = replace(
            pool,
            what=f"{item.name} against {foe.name}",
            favoured=pool.favoured or (not ranged and fighter.about(CombatEffect.IN_A_DUEL) == foe.name),
            icons_needed=int(bool(shot) and not prepared),
        )
        about = facing(foe, gear.type_of(game.tables, item).group, ranged=ranged, weapon=item)
        foreseen = self.foreseen_powers(game, item.type, about)
        if fighter.has(CombatEffect.MOUNTED):
            pool = from_the_saddle(game, hero, item, pool, foreseen)
        fell = Fell(game, foe, "guard", hero, ranged=ranged)
        pool = fell.on_the_heros_roll(_past_the_shield(pool, foe, foreseen))
        if not (result := self.resolve(game, pool, item.type, about)):
            return
        throw = result.throw
        fell.spend()
        self._spend(game, throw, foe, ranged=ranged)
        melee.take_grip(game, hero, leaves_no_hand=arms.leaves_no_hand_for_the_shield(game, hero, item))
        if second:
            self._open_for_second_blow(game, foe, item, second, has_hit=throw.success)
        if throw.success:
            blow = self._blow(game, result, foe, item, ranged=ranged)
            blow = sharpened(game, blow, _leaving_some_armour(foe, result.powers))
            _afflict(game, foe, result.powers)
            follow_through(game, hero, foe, result.powers)
            self._hit(game, throw, fell.on_the_heros_hit(blow), shot or shot_by_powers(result.powers))
        elif pool.icons_needed and throw.face == EYE:
            affect(game, hero.id, CombatEffect.FUMBLED)
            game.say(f"{hero.name} fumbled: Parry and shield will not count against the next attack.", hero)
        if ranged and item.type in game.tables.combat.thrown:
            weapons.let_fly(game, hero, item)

    def _weapon(self, game: FirstGame, hero: Hero) -> WarGear:
        """The one that is named, or the second of two, or else the handiest."""
        held = arms.weapons_of(game, hero)
        follows = Fight.fighter_of(game, hero).effect(CombatEffect.SECOND_WEAPON_TO_COME)
        usual = follows.thing if follows else next((each.name for each in held), "")
        if not (self.weapon or usual):
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no weapon in hand.")
        return weapons.weapon_named(game, hero, self.weapon or usual, held)

    def _open_for_second_blow(
        self, game: FirstGame, foe: Foe, first: WarGear, second: WarGear, *, has_hit: bool
    ) -> None:
        """Two weapons expose the hero by their weight, whether the second gets its turn or not."""
        hero = game.hero(self.hero)
        weight = sum(gear.gear_figure(game.tables, each, "encumbrance").total for each in (first, second))
        affect(game, hero.id, CombatEffect.EXPOSED, weight, 0)
        if has_hit:
            affect(game, hero.id, CombatEffect.SECOND_WEAPON_TO_COME, rounds=0, about=foe.name, thing=second.name)

    def _reach(self, game: FirstGame, hero: Hero, foe: Foe, item: WarGear) -> bool:
        rules = game.tables.combat
        bow = item.type in rules.bows
        follows = Fight.fighter_of(game, hero).effect(CombatEffect.SECOND_WEAPON_TO_COME)
        melee.require_another_foe(game, hero, foe)
        melee.require_turn(game, hero, actions=None if follows else weapons.attacks_allowed(game, hero, item, bow=bow))
        if follows:
            same = (follows.about, follows.thing) == (foe.name, item.name)
            game.require(same, Kind.NOT_ALLOWED, f"The second blow is with {follows.thing}, at {follows.about}.")
        close = arms.serves_up_close(game, hero, item)
        ranged = weapons.require_range(game, hero, item.name, close=close, ranged=bow or item.type in rules.thrown)
        if not ranged:
            melee.engage(game, hero, foe)
        return ranged

    def _shot(self, game: FirstGame, hero: Hero, foe: Foe, item: WarGear, typed: str | None, *, ranged: bool) -> str:
        if not typed:
            return ""
        shots = game.tables.combat.called_shots
        key = shot_with(game, item, typed, ranged=ranged)
        is_mounted = Fight.fighter_of(game, hero).has(CombatEffect.MOUNTED)
        too_large = f"{foe.name} is too large to pummel, except from horseback."
        game.require(key != "pummel" or is_mounted or not foe.kind.large, Kind.NOT_ALLOWED, too_large)
        if shots[key].two_foes:
            if not self.second_target or (other := Fight.foe_named(game, self.second_target)).name == foe.name:
                raise Refusal(f"{shots[key].name} needs a second foe.")
            faced = ranged or other.name in Fight.fighter_of(game, hero).engaged
            game.require(faced, Kind.NOT_ALLOWED, f"{hero.name} is not engaged with {other.name}.")
        if self.maims:
            find(self.maims, foe.kind.attacks, f"attack of {foe.name}'s")
        return key

    def _second_weapon(self, game: FirstGame, hero: Hero, first: WarGear) -> WarGear:
        second = weapons.weapon_named(game, hero, self.second_weapon or "", arms.weapons_of(game, hero))
        fighter = Fight.fighter_of(game, hero)
        rules = game.tables.combat
        if second is first:
            raise Refusal("The second weapon must be another one.")
        may = (
            Fight.need(game).round
            and fighter.stance in rules.two_weapon_stances
            and not fighter.has(CombatEffect.SECOND_WEAPON_TO_COME)
        )
        game.require(may, Kind.NOT_ALLOWED, "A two-weapon attack is made once, in Forward stance.")
        one_handed = not {first.type, second.type} & {*rules.two_handed, *rules.bows}
        game.require(one_handed, Kind.NOT_ALLOWED, "Both weapons must be held in one hand.")
        ranks = [gear.weapon_rank(game.tables, hero, each.type) for each in (first, second)]
        game.require(ranks[0] >= ranks[1], Kind.NOT_ALLOWED, "The weapon with the higher skill strikes first.")
        return second

    def _spend(self, game: FirstGame, throw: Throw, foe: Foe, *, ranged: bool) -> None:
        hero = game.hero(self.hero)
        if self.press_on:
            press_after(game, throw)
        fighter = Fight.fighter_of(game, hero)
        if not fighter.has(CombatEffect.SECOND_WEAPON_TO_COME):
            arms.use_action(game, hero)
        if fighter.has(CombatEffect.SEEKING_A_MARK):
            affect(game, foe.name, CombatEffect.MARKED, rounds=fighter.amount(CombatEffect.SEEKING_A_MARK) - 1)
            game.say(f"{foe.name} is hindered for {fighter.amount(CombatEffect.SEEKING_A_MARK)} rounds.")
        relieve(
            game,
            hero.id,
            CombatEffect.SECOND_WEAPON_TO_COME,
            CombatEffect.UNSEEN,
            CombatEffect.SEEKING_A_MARK,
            *([CombatEffect.SHOT_PREPARED] if ranged else []),
        )
        relieve(game, foe.name, *([] if ranged else [CombatEffect.HARRIED]))

    def _blow(self, game: FirstGame, result: Result, foe: Foe, item: WarGear, *, ranged: bool) -> Blow:
        fighter = Fight.fighter_of(game, game.hero(self.hero))
        blow = blow_of(game, result, foe.name, item, ranged=ranged, paired=fighter.has(CombatEffect.EXPOSED))
        return replace(blow, damage=blow.damage + fighter.amount(CombatEffect.CHAMPIONS_FURY))

    def _hit(self, game: FirstGame, throw: Throw, blow: Blow, shot: str) -> None:
        foe = Fight.need(game).foes[blow.target]
        shots = game.tables.combat.called_shots
        main = next((each.name for each in foe.kind.attacks), "")
        blow = as_called(game, blow, shot)
        if shot == "pummel":
            affect(game, foe.name, CombatEffect.PUMMELLED, rounds=1, about=blow.attacker)
        elif shot == "maim":
            affect(
                game,
                foe.name,
                CombatEffect.MAIMED,
                thing=find(self.maims, foe.kind.attacks, "attack").name if self.maims else main,
            )
        elif lasting := {
            "disarm": CombatEffect.DISARMED,
            "break-armour": CombatEffect.ARMOUR_BROKEN,
            "break-shield": CombatEffect.SHIELD_BROKEN,
        }.get(shot):
            affect(game, foe.name, lasting, thing=main)
        melee.strike(game, blow)
        if shot and shots[shot].two_foes:
            other = Fight.foe_named(game, self.second_target or "")
            if throw.reaches(arms.tn_to_hit_foe(game, game.hero(self.hero), other, ranged=blow.ranged)):
                melee.strike(game, replace(blow, target=other.name))
            else:
                game.say(f"It does not reach {other.name}.")
