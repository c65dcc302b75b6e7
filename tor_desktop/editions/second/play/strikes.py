"""Attacks, special damage and Protection, in a fight that is played from a hero's sheet."""

from dataclasses import replace as with_fields

from msgspec import convert
from msgspec.structs import replace

from tor_desktop.editions.second import gear, mounts
from tor_desktop.editions.second.actions.health import TakeWound
from tor_desktop.editions.second.play.attacks import UNARMED, attack_pool, blow_of, held_to_riding, is_two_handed
from tor_desktop.editions.second.play.attempts import Attempt, ridden
from tor_desktop.editions.second.play.blows import heros_gain, pierced_deeper, protection_pool
from tor_desktop.editions.second.play.tables import Stance
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Gear, Hero, SecondGame
from tor_desktop.rules.action import Authority
from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play import skirmish
from tor_desktop.rules.play.records import Blow, Modifier, Pool
from tor_desktop.rules.play.rolling import Target
from tor_desktop.rules.play.skirmish import Approach, Opponent, SheetFighting
from tor_desktop.rules.play.weapons import let_fly, weapon_named
from tor_desktop.rules.powers.facts import Fact, RollKind
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.powers.situation import ticked
from tor_desktop.rules.record import Name, Score
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.words import because, signed


def arms_of(game: SecondGame, hero: Hero) -> list[Gear]:
    return [*gear.carried(game.tables, hero, "weapon"), UNARMED]


class Strike(Attempt, tag="strike"):
    """Attack from the sheet, against a foe's `parry`. A spear can be `thrown`. Icons wait for special-damage."""

    weapon: Name
    parry: Score = 0
    foe: Opponent = Opponent()
    thrown: bool = False
    mounted: bool = False

    kinds = (RollKind.ATTACK,)
    usual_authority = Authority.SHEET

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        item = weapon_named(game, hero, self.weapon, arms_of(game, hero))
        kind = gear.type_of(game.tables, item)
        approach = skirmish.approach_with(
            game, hero, item.name, close="close" in kind.tags, ranged="ranged" in kind.tags, thrown=self.thrown
        )
        if self.mounted:
            game.require(ridden(game, hero), Kind.NOT_ALLOWED, f"{hero.name} has no mount to ride.")
            skirmish.require_can_ride(game, approach)
        pool = attack_pool(game, hero, item, f"Parry {signed(self.parry)}", self.parry, *self._stance(game, approach))
        about = with_fields(self.foe.situation(approach.stance, approach.manner, item.type), weapon=item)
        if not (result := self.resolve(game, pool, kind.proficiency or RollKind.BRAWLING, about, in_combat=True)):
            return
        skirmish.note_attack(game, hero, approach, mounted=self.mounted)
        if result.throw.success:
            kinds = set(ticked(game, self.circumstances))
            blow = blow_of(game, result, skirmish.THE_FOE, item, kinds, ranged=approach.ranged)
            # With none of the fields that only a whole fight has.
            skirmish.tell_of_hit(game, hero, convert(blow, Blow, from_attributes=True))
            skirmish.tell_of_what_follows(game, hero, result.powers)
        if not approach.ranged and is_two_handed(game, hero, item) and gear.carried(game.tables, hero, "shield"):
            skirmish.idle_the_shield(game, hero, item.name)
        if approach.ranged and {"close", "ranged"} <= set(kind.tags):
            let_fly(game, hero, item)

    def _stance(self, game: SecondGame, approach: Approach) -> list[Modifier]:
        if not approach.stance:
            return []
        stance = row(game.tables.combat.stances, approach.stance, Stance)
        return [(stance.name, stance.attack_dice + stance.dice_for_each_foe * self.foe.count)]

    def limited(self, game: SecondGame, pool: Pool, powers: InForce[Power]) -> Pool:
        unhindering = powers.names(lambda power: power.roll.ignores_hindrance)[:1]
        pool = held_to_riding(game, self, pool) if self.mounted else pool
        return replace(pool, dice=(*pool.dice, *((name, -min(0, self.modifier)) for name in unhindering)))


class SpecialDamage(SheetFighting, tag="special-damage"):
    """Spend an icon of the hero's last strike `on` special damage."""

    on: Name

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        specials = game.tables.combat.specials
        key = find_key(self.on, specials, "special damage")
        if not (blow := skirmish.skirmish_of(game, hero).hit):
            game.impossible(Kind.NOT_ALLOWED, f"{hero.name} has no hit with an icon to spend.")
        for throw in game.company.play.latest.throws:
            # The strike's dice stay in view, unless another roll has taken their place.
            if throw.pool.hero == hero.id and throw.pool.what.startswith(blow.weapon):
                game.show(throw)
        name = specials[key].name
        blow = replace(blow, icons=blow.icons - 1)
        if key not in ("heavy-blow", "pierce"):
            outcome = self._at_close_quarters(game, hero, blow, key)
            skirmish.keep_hit(game, hero, blow)
            game.say(f"An icon went on {name}{because(outcome)}", hero, gist=name)
            return
        gain = heros_gain(game, blow, key)
        blow = pierced_deeper(game, blow, gain) if key == "pierce" else replace(blow, damage=blow.damage + gain)
        counts = f"the Feat die counts as {blow.number}" if key == "pierce" else ""
        game.say(f"An icon went on {name}{because(counts)}", hero)
        skirmish.tell_of_hit(game, hero, blow, again=True)

    def _at_close_quarters(self, game: SecondGame, hero: Hero, blow: Blow, key: str) -> str:
        """Returns what comes of it."""
        game.require(not blow.ranged, Kind.NOT_ALLOWED, "That is for close combat.")
        state = skirmish.skirmish_of(game, hero)
        if key == "fend-off":
            fending = state.fending + heros_gain(game, blow, key)
            skirmish.change_skirmish(game, hero, fending=fending)
            return f"Parry {signed(fending)} for this round"
        force = hero.strength
        if key == "shield-thrust":
            game.require(gear.carried(game.tables, hero, "shield"), Kind.NOT_ALLOWED, f"{hero.name} has no shield.")
        elif key == "horse-kick":
            steeds = ridden(game, hero) if state.mounted else []
            mount = next(iter(steeds), None) or game.impossible(Kind.NOT_ALLOWED, f"{hero.name} is on foot.")
            force += mounts.vigour(game.tables, hero, mount).total
        else:
            return ""
        return f"a foe with an Attribute Level under {force} loses {-game.tables.combat.pushed_dice}d for this round"


class ResistWound(Attempt, tag="resist-wound"):
    """Protection from the sheet: against the piercing blow that waits, or an `injury`. `severity` is a wound's die."""

    injury: Target | None = None
    severity: TypedRoll | None = None
    foe: Opponent = Opponent()

    kinds = (RollKind.PROTECTION,)
    needs_waking = False
    usual_authority = Authority.SHEET

    def is_weary(self, game: SecondGame, hero: Hero) -> bool:
        """Weariness from this very blow does not count yet."""
        state = skirmish.skirmish_of(game, hero)
        return state.was_weary if state.injury else super().is_weary(game, hero)

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        pool = protection_pool(game, hero, skirmish.injury_to_resist(game, hero, self.injury))
        about = self.foe.situation(skirmish.stance_held(game, hero), Fact.PIERCED)
        if result := self.resolve(game, pool, RollKind.PROTECTION, about, in_combat=True):
            skirmish.conclude_protection(game, hero, result.throw, TakeWound(hero=hero.id, roll=self.severity))
