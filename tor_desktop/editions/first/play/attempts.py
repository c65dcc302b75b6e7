"""A hero's roll, with all that the first edition adds to it."""

from typing import ClassVar, Literal

import msgspec
from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.actions.advancement import earn_mark, marks_due
from tor_desktop.editions.first.actions.health import SpendHope, gain_shadow
from tor_desktop.editions.first.actions.sittings import InvokeTrait, SpendCourage
from tor_desktop.editions.first.play.records import Earned, FirstScene, Payment, PendingRoll
from tor_desktop.editions.first.state import COURAGE, FirstGame, Hero
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import EYE
from tor_desktop.rules.names import find_key
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.play.records import Modifier, Pool, Throw
from tor_desktop.rules.play.rolling import Rolling, Target, dice_counted, faces_of, tell, throw_dice
from tor_desktop.rules.play.scene import added
from tor_desktop.rules.record import HIGHEST_RANK, Count, Name
from tor_desktop.rules.refusal import Kind, Refusal


def attribute_bonus(game: FirstGame, hero: Hero, ability: str) -> int:
    """With no ability it is that of a Protection test."""
    tables = game.tables
    attribute = tables.abilities[ability].attribute if ability in tables.abilities else "body"
    if ability in traits.favoured_of(tables, hero):
        return figures.favoured_attribute(tables, hero, attribute).total
    return int(getattr(hero, attribute))


def has_courage(game: FirstGame, hero: Hero) -> bool:
    """It stays on the sheet while its module is off."""
    return game.uses(COURAGE) and bool(hero.courage)


def pool_of(game: FirstGame, hero: Hero, ability: str, target: int | None = None, *more: Modifier) -> Pool:
    tables = game.tables
    name = (game.tables.abilities.get(ability) or game.tables.gear[ability]).name
    rank = gear.weapon_rank(tables, hero, ability) if ability in tables.gear else rank_of(tables, hero, ability)
    return Pool(
        what=name,
        dice=((name, rank), *more),
        target=tables.usual_tn if target is None else target,
        favoured=traits.rolls_best_of_two(tables, hero, ability),
        eye_fails=traits.is_marked(hero, name),
    )


def _masteries(game: FirstGame, hero: Hero, ability: str, source: str) -> list[Modifier]:
    tables = game.tables
    dice = figures.mastery_dice(tables, hero, ability) if ability else []
    return dice + (traits.granted_for(tables, hero, source, lambda e: e.corruption_dice) if source else [])


def group_of(game: FirstGame, earned: Earned) -> str:
    return game.tables.skills[earned.skill].group


def _offer_mark(game: FirstGame, earned: Earned) -> None:
    due = marks_due(game, earned)
    if due and due[-1] is earned and not open_phase(game):
        game.change_play(earned=tuple(due))


class Attempt(Rolling):
    hero: Name
    tn: Target | None = None
    # What pays for the attribute bonus, if that would save the roll. With "ask" the roll waits for settle-roll.
    bonus: Literal["none", "hope", "courage", "ask"] = "none"
    bonus_die: bool = False
    trait: Name | None = None
    automatic: bool = False

    loremasters_fields: ClassVar[tuple[str, ...]] = (*Rolling.loremasters_fields, "tn", "trait", "automatic")
    # The scene whose bonus dice it can use.
    scene: ClassVar[type[FirstScene] | None] = None

    def attempt(self, game: FirstGame, ability: str, target: int | None = None, *more: Modifier) -> Throw | None:
        return self.make(game, pool_of(game, game.hero(self.hero), ability, target, *more), ability)

    def make(self, game: FirstGame, pool: Pool, ability: str = "", source: str = "") -> Throw | None:
        """None in a preview, or while the player decides; then the action runs again, so it changes nothing first."""
        hero = game.hero(self.hero)
        pending_roll = game.company.play.pending_roll
        game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
        game.require(
            not ability or (hero.endurance and not hero.knocked_out), Kind.NOT_ALLOWED, f"{hero.name} is unconscious."
        )
        if pending_roll:
            game.require(pending_roll.answer, Kind.PENDING, game.company.play.unsettled())
            game.change_play(pending_roll=None)
        if pending_roll and pending_roll.answer:
            return self._conclude(game, pending_roll.throw, ability, pending_roll.answer, pending_roll.bonus)
        pool = self._completed(game, hero, pool, ability, source)
        if self.automatic:
            return self._by_trait(game, pool, ability)
        if not (throw := throw_dice(game, pool, self.roll, self.pips)):
            return None
        bonus = attribute_bonus(game, hero, ability)
        if throw.success or not _raised(throw, bonus).success:
            return self._conclude(game, throw, ability, "none", 0)
        if self.bonus != "ask":
            return self._conclude(game, throw, ability, self.bonus, bonus)
        if not (hero.hope or has_courage(game, hero)):
            return self._conclude(game, throw, ability, "none", 0)
        game.change_play(pending_roll=PendingRoll(order=msgspec.json.encode(self).decode(), throw=throw, bonus=bonus))
        game.show(throw)
        short = f"{throw.total} against TN {pool.target} ({faces_of(throw)})"
        game.say(
            f"{hero.name}'s {pool.what} falls short at {short}; the attribute bonus of {bonus} would save it.", hero
        )
        return None

    def is_weary(self, game: FirstGame, hero: Hero) -> bool:
        return figures.is_weary(game, hero)

    def _completed(self, game: FirstGame, hero: Hero, pool: Pool, ability: str, source: str) -> Pool:
        target = (pool.target or 0) if self.tn is None else self.tn
        rules = game.tables.traits
        if self.trait:
            find_key(self.trait, by_name(traits.invocable(hero)), f"trait of {hero.name}'s")
            if not self.automatic and rules.highest_automatic_tn is not None and target > rules.highest_automatic_tn:
                target -= rules.eases_by
        if self.bonus_die:
            held = self.scene and self.scene.need(game).bonus_dice.get(hero.id)
            game.require(held, Kind.CANNOT_AFFORD, f"{hero.name} has no bonus die.")
        pool = replace(pool, dice=(*pool.dice, ("bonus die", int(self.bonus_die)), ("Loremaster", self.modifier)))
        # A Protection test comes with its mastery dice counted in.
        cap = (f"at most {HIGHEST_RANK}", min(0, HIGHEST_RANK - pool.size) if ability else 0)
        dice = (*pool.dice, cap, *_masteries(game, hero, ability, source))
        return replace(pool, who=hero.name, hero=hero.id, dice=dice, target=target, weary=self.is_weary(game, hero))

    def _by_trait(self, game: FirstGame, pool: Pool, ability: str) -> Throw:
        if not self.trait:
            raise Refusal("Choose the trait that succeeds without a roll.")
        ceiling = game.tables.traits.highest_automatic_tn
        target = pool.target or 0
        game.require(ability in game.tables.skills, Kind.NOT_ALLOWED, "A trait stands in only for a common skill.")
        game.require(not pool.icons_needed, Kind.NOT_ALLOWED, "A trait gives no more than an ordinary success.")
        too_hard = f"A trait succeeds by itself only up to TN {ceiling}; roll, and it lowers the TN."
        game.require(ceiling is None or target <= ceiling, Kind.NOT_ALLOWED, too_hard)
        InvokeTrait(hero=self.hero, trait=self.trait, tn=min(target, ceiling or target)).apply(game)
        return Throw(pool=replace(pool, certain=True))

    def _conclude(self, game: FirstGame, throw: Throw, ability: str, payment: Payment, bonus: int) -> Throw:
        hero = game.hero(self.hero)
        throw = tell(game, throw if payment == "none" else _raised(throw, bonus))
        if payment == "hope":
            SpendHope(hero=hero.id).apply(game)
        elif payment == "courage":
            game.require(game.uses(COURAGE), Kind.NOT_ALLOWED, "This campaign does not use Courage.")
            SpendCourage(hero=hero.id, on="hope").apply(game)
        if self.bonus_die and self.scene:
            self.scene.change(game, bonus_dice=added(self.scene.need(game).bonus_dice, hero.id, -1))
        if throw.face == EYE and figures.is_miserable(game, hero):
            game.say(f"{hero.name} rolled the Eye while Miserable: a bout of madness is due.", hero)
        if throw.face == EYE and throw.pool.eye_fails:
            gain_shadow(game, game.hero(hero.id), 1, "the Eye fell on a marked skill")
        if throw.degree != "failure" and ability in game.tables.skills:
            _offer_mark(game, Earned(hero=hero.id, skill=ability, success=throw.degree, trait=bool(self.trait)))
        return throw

    def win_dice(self, game: FirstGame, throw: Throw) -> None:
        """One bonus die for each degree of success."""
        assert self.scene
        hero = game.hero(self.hero)
        self.scene.change(game, bonus_dice=added(self.scene.need(game).bonus_dice, hero.id, throw.grade))
        if throw.success:
            game.say(f"{hero.name} won {dice_counted(throw.grade, 'bonus')}.", hero)


def _raised(throw: Throw, bonus: int) -> Throw:
    return replace(throw, pool=replace(throw.pool, bonus=throw.pool.bonus + bonus))


class TakeMark(HeroAction, tag="take-mark"):
    """Take the advancement mark that a hero's last roll, or that of a `skill`, has earned; or `decline` it.

    Where several wait in that skill group, the earliest comes first.
    """

    skill: Name | None = None
    decline: bool = False

    usual_authority = Authority.CHOICE

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        offered = game.company.play.earned
        skill = self.skill and find_key(self.skill, game.tables.skills, "common skill")
        own = [each for each in marks_due(game) or offered if each.hero == hero.id]
        if not (named := [each for each in own if skill in (None, each.skill)]):
            game.impossible(Kind.NOT_ALLOWED, f"No such roll of {hero.name}'s has earned a mark.")
        earned = next(each for each in own if group_of(game, each) == group_of(game, named[-1]))
        place = offered.index(earned)
        game.change_play(earned=offered[:place] + offered[place + 1 :])
        if self.decline:
            game.say(f"{hero.name}'s roll brought no mark.", hero)
        else:
            earn_mark(game, earned)


class Roll(Attempt, tag="roll"):
    """Roll a skill, Valour or Wisdom. A `trait` helps towards a mark, or with `automatic` succeeds by itself.

    `source` is what a Corruption test is against, and `shadow` what its failure costs.
    """

    skill: Name
    source: Name | None = None
    shadow: Count = 0

    usual_authority = Authority.CHOICE
    loremasters_fields = (*Attempt.loremasters_fields, "source", "shadow")

    def apply(self, game: FirstGame) -> None:
        hero = game.hero(self.hero)
        ability = find_key(self.skill, game.tables.abilities, "skill")
        source = (self.source or "") if ability == "wisdom" else ""
        throw = self.make(game, pool_of(game, hero, ability), ability, source)
        if throw and not throw.success and self.shadow:
            gain_shadow(game, game.hero(hero.id), self.shadow, "the test failed")
