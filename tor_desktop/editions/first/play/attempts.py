"""A hero's roll, with all that the first edition adds to it."""

from typing import ClassVar, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tor_desktop.editions.first import figures, gear, traits
from tor_desktop.editions.first.actions.advancement import earn_mark, marks_due
from tor_desktop.editions.first.actions.health import SpendHope, gain_shadow
from tor_desktop.editions.first.actions.sittings import InvokeTrait, SpendCourage
from tor_desktop.editions.first.play.records import Earned, FirstScene, PendingRoll
from tor_desktop.editions.first.play.weighing import Chosen, Weighing, rerolled, with_own_powers
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.powers import usable_traits
from tor_desktop.editions.first.state import COURAGE, FirstGame, Hero
from tor_desktop.rules.action import Authority, HeroAction
from tor_desktop.rules.adventurers.hero_builder import by_name
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import EYE, dice_counted
from tor_desktop.rules.names import find_key, fold
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.play.records import Modifier, Payment, Pool, Throw
from tor_desktop.rules.play.rolling import Rolling, Target, faces_of, tell, throw_dice, verdict
from tor_desktop.rules.play.scene import added
from tor_desktop.rules.play.typed import payment_named_in
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.facts import Fact, RollKind
from tor_desktop.rules.powers.matching import InForce, follows_the_dice, in_force
from tor_desktop.rules.powers.rolls import HerosRoll
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.record import HIGHEST_RANK, Count, Name
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.rings.actions import trigger_rings
from tor_desktop.rules.words import listed

# The circumstance that a Corruption test in a blighted place has by itself.
_BLIGHT = "blight"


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
        powers=tuple(traits.best_of_two_by(tables, hero, ability)),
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


class Result(NamedTuple):
    throw: Throw
    powers: InForce[Power]


class Attempt(HerosRoll):
    tn: Target | None = None
    # What pays for the attribute bonus, if that would save the roll. With "ask" the roll waits for settle-roll,
    # as it then does for a power that follows the dice.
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
        result = self.resolve(game, pool, ability, source=source)
        return result.throw if result else None

    def foreseen_powers(self, game: FirstGame, ability: str, about: Situation | None = None) -> InForce[Power]:
        """Those that will work on the roll, as far as is known before the dice fall."""
        hero = game.hero(self.hero)
        return in_force(game, hero, self._situation(game, ability, about, ""), "roll", self._chosen_beforehand(game))

    def _situation(self, game: FirstGame, ability: str, about: Situation | None, source: str) -> Situation:
        blight = game.tables.journeys.blight_source
        facts = [*([Fact.WITH_TRAIT] if self.trait else []), *([_BLIGHT] if fold(source) == fold(blight) else [])]
        return self.situation(game, ability, about).with_facts(*facts)

    def _chosen_beforehand(self, game: FirstGame) -> Chosen:
        chosen = using.chosen_powers(game, game.hero(self.hero), self.powers)
        return [(held, times) for held, times in chosen if not follows_the_dice(held.power)]

    def resolve(
        self, game: FirstGame, pool: Pool, ability: str, about: Situation | None = None, source: str = ""
    ) -> Result | None:
        """None in a preview, or while the player decides; then the action runs again, so it changes nothing first."""
        hero = game.hero(self.hero)
        waiting = self._take_up_the_waiting_roll(game, hero, ability)
        situation = self._situation(game, ability, about, source)
        chosen = self._chosen_beforehand(game)
        for held, times in chosen:
            using.require_usable(game, hero, held, situation, times)
            using.require_affordable(game, hero, held, times)
        powers: InForce[Power] = in_force(game, hero, situation, "roll", chosen)
        if not (throw := waiting.throw if waiting else self._throw(game, pool, ability, source, powers)):
            return None
        wanted = [held.key for held, _ in using.chosen_powers(game, hero, self.powers)]
        payment = waiting.paid if waiting else "none"
        if not waiting and self.bonus != "ask":
            payment = self.bonus
        weighing = Weighing(game, hero, situation, throw, chosen, powers, self.hope_owed(game))
        if (told := payment_named_in(self.roll)[0]) != "none":
            payment = told
            weighing.count_the_bonus_as_had()
        weighing.weigh([*wanted, *(waiting.taken if waiting else ())], pays=payment != "none")
        is_settled = self.bonus != "ask" or self.automatic or (waiting and waiting.answer == "no-more")
        if not is_settled and self._wait(game, weighing, waiting or self._pending(throw)):
            return None
        return self._conclude(game, weighing, payment)

    def _take_up_the_waiting_roll(self, game: FirstGame, hero: Hero, ability: str) -> PendingRoll | None:
        game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
        is_awake = hero.endurance and not hero.knocked_out
        game.require(is_awake or ability == RollKind.PROTECTION, Kind.NOT_ALLOWED, f"{hero.name} is unconscious.")
        if not (pending_roll := game.company.play.pending_roll):
            return None
        game.require(pending_roll.answer, Kind.PENDING, game.company.play.unsettled())
        game.change_play(pending_roll=None)
        return pending_roll if pending_roll.answer else None

    def _throw(self, game: FirstGame, pool: Pool, ability: str, source: str, powers: InForce[Power]) -> Throw | None:
        pool = self._completed(game, game.hero(self.hero), pool, ability, source, powers)
        if self.automatic:
            return self._by_trait(game, pool, ability)
        throw = throw_dice(game, pool, payment_named_in(self.roll)[1], self.pips)
        return throw and rerolled(game, throw, powers)

    def _pending(self, throw: Throw) -> PendingRoll:
        return PendingRoll(order=msgspec.json.encode(self).decode(), throw=throw, bonus=0)

    def _wait(self, game: FirstGame, weighing: Weighing, pending_roll: PendingRoll) -> bool:
        """Returns whether there is anything for the player to decide."""
        hero = weighing.hero
        throw = weighing.throw
        bonus = weighing.saving_bonus() if weighing.hope_left() > 0 or has_courage(game, hero) else 0
        offers = {held.key: held.name for held in weighing.offers()}
        if not (bonus or offers):
            return False
        game.change_play(pending_roll=replace(pending_roll, bonus=bonus, offers=offers, answer=None))
        game.show(throw)
        total = f"{'' if throw.outcome else f'{throw.total} against '}TN {throw.pool.target} ({faces_of(throw)})"
        state = f"is {verdict(throw)}, at {total}" if throw.success else f"falls short at {total}"
        ways = [f"the attribute bonus of {bonus} would save it"] if bonus else []
        ways += [f"{listed(offers.values(), 'or')} could be used"] if offers else []
        game.say(f"{hero.name}'s {throw.pool.what} {state}; {listed(ways)}.", hero)
        return True

    def hope_owed(self, game: FirstGame) -> int:
        """What the action costs besides, which cannot also buy the attribute bonus."""
        return 0

    def is_weary(self, game: FirstGame, hero: Hero) -> bool:
        return figures.is_weary(game, hero)

    def _completed(
        self, game: FirstGame, hero: Hero, pool: Pool, ability: str, source: str, powers: InForce[Power]
    ) -> Pool:
        target = (pool.target or 0) if self.tn is None else self.tn
        rules = game.tables.traits
        if self.trait:
            find_key(self.trait, by_name(usable_traits(game, hero)), f"trait of {hero.name}'s")
            if not self.automatic and rules.highest_automatic_tn is not None and target > rules.highest_automatic_tn:
                target -= rules.eases_by
        if self.bonus_die:
            held = self.scene and self.scene.need(game).bonus_dice.get(hero.id)
            game.require(held, Kind.CANNOT_AFFORD, f"{hero.name} has no bonus die.")
        more = powers.parts(lambda power: power.roll.dice)
        pool = replace(
            pool, dice=(*pool.dice, *more, ("bonus die", int(self.bonus_die)), ("Loremaster", self.modifier))
        )
        # A Protection test comes with its mastery dice counted in.
        cap = (f"at most {HIGHEST_RANK}", 0 if ability == RollKind.PROTECTION else min(0, HIGHEST_RANK - pool.size))
        dice = (*pool.dice, cap, *_masteries(game, hero, ability, source))
        pool = replace(pool, who=hero.name, hero=hero.id, dice=dice, target=target)
        pool = replace(pool, weary=pool.weary or self.is_weary(game, hero))
        return with_own_powers(pool, powers)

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

    def _conclude(self, game: FirstGame, weighing: Weighing, payment: Payment) -> Result:
        hero = game.hero(self.hero)
        result = Result(weighing.throw, weighing.powers())
        if not self.automatic:
            tell(game, result.throw)
            self._pay_up(game, hero, payment if weighing.is_paid_for else "none")
        for held, times in weighing.chosen:
            using.pay(game, hero, held, times)
        using.settle(game, hero, result.powers, weighing.outcome)
        if not self.automatic:
            self._follow_up(game, hero, result.throw, weighing.situation.ability)
        return result

    def _pay_up(self, game: FirstGame, hero: Hero, payment: Payment) -> None:
        if payment == "hope":
            SpendHope(hero=hero.id).apply(game)
        elif payment == "courage":
            game.require(game.uses(COURAGE), Kind.NOT_ALLOWED, "This campaign does not use Courage.")
            SpendCourage(hero=hero.id, on="hope").apply(game)
        if self.bonus_die and self.scene:
            self.scene.change(game, bonus_dice=added(self.scene.need(game).bonus_dice, hero.id, -1))

    def _follow_up(self, game: FirstGame, hero: Hero, throw: Throw, ability: str) -> None:
        if throw.face == EYE and figures.is_miserable(game, hero):
            game.say(f"{hero.name} rolled the Eye while Miserable: a bout of madness is due.", hero)
        if throw.face == EYE and throw.pool.eye_fails:
            gain_shadow(game, game.hero(hero.id), 1, "the Eye fell on a marked skill")
        if throw.degree != "failure" and ability in game.tables.skills:
            _offer_mark(game, Earned(hero=hero.id, skill=ability, success=throw.degree, trait=bool(self.trait)))
        if not throw.success:
            trigger_rings(game, "failed-roll", ability)

    def win_dice(self, game: FirstGame, throw: Throw) -> None:
        """One bonus die for each degree of success."""
        assert self.scene
        hero = game.hero(self.hero)
        scene = self.scene.need(game)
        scene.change(
            game, bonus_dice=added(scene.bonus_dice, hero.id, throw.grade), prepared=(*scene.prepared, hero.id)
        )
        if throw.success:
            game.say(f"{hero.name} won {dice_counted(throw.grade, 'bonus')}.", hero)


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


def as_an_attack(game: FirstGame, ability: str) -> Situation | None:
    """A weapon skill that is rolled from the sheet."""
    if ability not in game.tables.weapon_skills:
        return None
    bows = game.tables.combat.bows
    is_a_bow = ability in bows or any(game.tables.gear[key].group == ability for key in bows if key in game.tables.gear)
    return Situation(frozenset((RollKind.ATTACK, Fact.IN_FIGHT, Fact.RANGED if is_a_bow else Fact.CLOSE)))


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
        result = self.resolve(game, pool_of(game, hero, ability), ability, as_an_attack(game, ability), source)
        if result and not result.throw.success and self.shadow:
            gain_shadow(game, game.hero(hero.id), self.shadow, "the test failed")
