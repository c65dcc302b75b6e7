"""What follows a hit: special damage, the loss of Endurance, and Protection."""

from typing import TypeVar

from msgspec.structs import replace

from tor_desktop.editions.second import figures, gear, mounts, traits
from tor_desktop.editions.second.actions.health import TakeWound
from tor_desktop.editions.second.play import riding
from tor_desktop.editions.second.play.attacks import STONE, UNARMED, hindrances, is_two_handed
from tor_desktop.editions.second.play.attempts import Attempt, pool_of
from tor_desktop.editions.second.play.fight import Blow, CombatEffect, Fight
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.rules.dice import GANDALF, TypedRoll
from tor_desktop.rules.names import find, find_key
from tor_desktop.rules.play import melee, records
from tor_desktop.rules.play.fight import SharedEffect, affect, name_of, relieve, stop_pressing
from tor_desktop.rules.play.records import Pool, TableAction
from tor_desktop.rules.powers.combat import struck_by
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.fell import against_the_blow
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind

AnyBlow = TypeVar("AnyBlow", bound=records.Blow)


def pierced_deeper(game: SecondGame, blow: AnyBlow, amount: int) -> AnyBlow:
    game.require(amount, Kind.NOT_ALLOWED, f"{blow.weapon} cannot Pierce.")
    helps = 0 < blow.number < min(blow.edge, GANDALF)
    game.require(helps, Kind.NOT_ALLOWED, "Pierce raises only a number that does not pierce yet.")
    return replace(blow, number=blow.number + amount)


def _push(game: SecondGame, blow: Blow, force: int) -> None:
    foe = Fight.need(game).foes[blow.target]
    game.require(not blow.ranged, Kind.NOT_ALLOWED, "That is for close combat.")
    game.require(force > foe.kind.level, Kind.NOT_ALLOWED, f"{foe.name} is too strong to be pushed back.")
    game.require(not foe.has(CombatEffect.PUSHED_BACK), Kind.ALREADY_DONE, f"{foe.name} has been pushed back.")
    affect(game, foe.name, CombatEffect.PUSHED_BACK, game.tables.combat.pushed_dice, 0)


def gain_of(game: SecondGame, blow: Blow, special: str) -> int:
    """What an icon adds to the damage, the Feat die or Parry; 0 for any other special damage."""
    foes = Fight.need(game).foes
    if blow.attacker in foes:
        return {"heavy-blow": foes[blow.attacker].kind.level, "pierce": game.tables.combat.foe_pierce}.get(special, 0)
    return heros_gain(game, blow, special)


def heros_gain(game: SecondGame, blow: records.Blow, special: str) -> int:
    tables = game.tables
    rules = game.tables.combat
    hero = game.hero(blow.attacker)
    # One that was thrown is no longer carried.
    arms = {item.name: item for item in (*hero.gear, UNARMED, STONE)}
    if (item := arms.get(blow.weapon)) is None:
        # It was renamed or given away while the blow waited, so only what any weapon does is left.
        return {"heavy-blow": hero.strength, "fend-off": rules.fend_off["other"]}.get(special, 0)
    group = gear.type_of(tables, item).proficiency or item.type
    if special == "heavy-blow":
        grip = rules.two_handed_damage if not blow.ranged and is_two_handed(game, hero, item) else 0
        return hero.strength + grip + traits.total_granted(tables, hero, lambda e: e.heavy_blow)
    if special == "pierce" and (amount := rules.pierce.get(group, 0)):
        return amount + traits.total_granted(tables, hero, lambda e: e.pierce)
    return rules.fend_off.get(group, rules.fend_off["other"]) if special == "fend-off" else 0


class SpendIcon(TableAction, tag="spend-icon"):
    """Spend one of a hit's icons `on` special damage. A push may go to another engaged `foe`."""

    on: Name
    foe: Name | None = None

    def apply(self, game: SecondGame) -> None:
        blow = Fight.next_blow(game, landed=False)
        fight = Fight.need(game)
        rules = game.tables.combat
        if not blow.icons:
            game.impossible(Kind.NOT_ALLOWED, "The hit has no icons left.")
        by_hero = blow.attacker in fight.fighters
        table = rules.specials if by_hero else rules.foe_specials
        key = find_key(self.on, table, "special damage")
        game.say(f"{name_of(game, blow.attacker)} spent an icon on {table[key].name}.")
        if key == "heavy-blow":
            blow = replace(blow, damage=blow.damage + gain_of(game, blow, key))
        else:
            blow = self._heros(game, blow, key) if by_hero else self._foes(game, blow, key)
        blow = replace(blow, icons=blow.icons - 1)
        if by_hero and not blow.icons:
            melee.drop_blow(game)
            melee.land(game, blow)
        else:
            Fight.change(game, blows=(blow, *fight.blows[1:]))

    def _heros(self, game: SecondGame, blow: Blow, key: str) -> Blow:
        tables = game.tables
        hero = game.hero(blow.attacker)
        fighter = Fight.fighter_of(game, hero)
        pushed = replace(blow, target=find_key(self.foe, Fight.need(game).foes, "foe")) if self.foe else blow
        near = pushed.target == blow.target or pushed.target in fighter.engaged
        game.require(near, Kind.NOT_ALLOWED, f"{hero.name} does not face {pushed.target}.")
        if key == "pierce":
            return pierced_deeper(game, blow, gain_of(game, blow, key))
        if key == "fend-off":
            game.require(not blow.ranged, Kind.NOT_ALLOWED, "That is for close combat.")
            affect(
                game,
                hero.id,
                CombatEffect.FENDING_OFF,
                fighter.amount(CombatEffect.FENDING_OFF) + gain_of(game, blow, key),
                0,
            )
        elif key == "shield-thrust":
            game.require(gear.carried(tables, hero, "shield"), Kind.NOT_ALLOWED, f"{hero.name} has no shield.")
            _push(game, pushed, hero.strength)
        elif key == "horse-kick":
            mount = riding.steed(game, hero) or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is on foot.")
            _push(game, pushed, hero.strength + mounts.vigour(tables, hero, mount).total)
        elif key == "break-free":
            game.require(fighter.has(CombatEffect.SEIZED), Kind.NOT_ALLOWED, f"{hero.name} is not seized.")
            relieve(game, hero.id, CombatEffect.SEIZED)
        return blow

    def _foes(self, game: SecondGame, blow: Blow, key: str) -> Blow:
        kind = Fight.need(game).foes[blow.attacker].kind
        hero = game.hero(blow.target)
        game.require(
            key in find(blow.weapon, kind.attacks, "attack").special, Kind.NOT_ALLOWED, f"{blow.weapon} cannot do that."
        )
        if key == "pierce":
            return pierced_deeper(game, blow, gain_of(game, blow, key))
        if key == "break-shield":
            shield = gear.best_worn(game.tables, hero, "shield", "parry") or game.impossible(
                Kind.NOT_ALLOWED, f"{hero.name} has no shield."
            )
            game.require(not shield.rewards, Kind.NOT_ALLOWED, f"{shield.name} is too well made to break.")
            melee.break_shield(game, hero, shield)
        elif key == "seize":
            Fight.change_fighter(game, hero.id, stance=game.tables.combat.seized_stance)
            affect(game, hero.id, CombatEffect.SEIZED, holds=True)
        return blow


def protection_pool(game: SecondGame, hero: Hero, injury: int) -> Pool:
    tables = game.tables
    hardening = traits.granted(tables, hero, lambda e: e.hardened_by_wounds) if hero.is_wounded else []
    return Pool(
        what="Protection",
        protects=True,
        dice=figures.protection(tables, hero).parts,
        bonus=figures.protection_bonus(tables, hero).total,
        target=injury,
        favoured=bool(hardening),
        powers=tuple(name for name, _ in hardening),
    )


class ProtectionRoll(Attempt, tag="protection-roll"):
    """A hero's Protection against a piercing blow, or Athletics if it struck the mount. `severity` is a wound's die."""

    severity: TypedRoll | None = None

    kinds = (RollKind.PROTECTION,)
    needs_waking = False

    def is_weary(self, game: SecondGame, hero: Hero) -> bool:
        """Weariness from this very blow does not count yet."""
        return Fight.next_blow(game, landed=True).was_weary

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        blow = Fight.piercing_blow_on(game, hero)
        if blow.at_mount:
            self._keep_seat(game, hero, blow)
            return
        pool = against_the_blow(protection_pool(game, hero, blow.injury), blow)
        about = struck_by(game, blow)
        if result := self.resolve(game, pool, RollKind.PROTECTION, about, in_combat=True):
            melee.drop_blow(game)
            if not result.throw.success:
                stop_pressing(game)
                TakeWound(hero=hero.id, roll=self.severity).apply(game)

    def _keep_seat(self, game: SecondGame, hero: Hero, blow: Blow) -> None:
        skill = game.tables.combat.riding.skill
        mount = Fight.fighter_of(game, hero).mount
        if not (
            throw := self.make(game, replace(pool_of(game, hero, skill), target=blow.injury), skill, in_combat=True)
        ):
            return
        melee.drop_blow(game)
        if throw.icons:
            game.say(f"{hero.name} turned {mount} from the worst of it.", hero)
            return
        Fight.change_fighter(game, hero.id, saddle="wounded")
        if not throw.success:
            affect(game, hero.id, SharedEffect.LOSES_THE_NEXT_ACTION)
        game.say(
            f"{mount} is wounded; {hero.name} {'leaps clear' if throw.success else 'is thrown, and loses an action'}.",
            hero,
        )


class FoeProtection(melee.FoeRolling, tag="foe-protection"):
    """A foe's Protection roll against a piercing blow."""

    def apply(self, game: SecondGame) -> None:
        foe = Fight.pierced_foe(game)
        self.withstand(game, *hindrances(game, foe), weary=foe.has(SharedEffect.WEARY))
