"""A hero's roll, with all that the second edition adds to it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from tor_desktop.editions.second import figures, mounts, standing, traits
from tor_desktop.editions.second.actions.company import RaiseEye
from tor_desktop.editions.second.actions.shadow import SpendHope, gain_shadow
from tor_desktop.editions.second.play.fight import CombatEffect, Fight
from tor_desktop.editions.second.play.records import Council, Journey
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import Gear, Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import MountQuality
from tor_desktop.rules.action import Authority
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import EYE
from tor_desktop.rules.names import find, find_key
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.play.records import Modifier, Pool, Throw
from tor_desktop.rules.play.rolling import Rolling, Target, tell, throw_dice
from tor_desktop.rules.powers import using
from tor_desktop.rules.powers.facts import Fact, RollKind
from tor_desktop.rules.powers.matching import InForce, Matcher, in_force, within_reach
from tor_desktop.rules.powers.rolls import HerosRoll, facts_of_an_ability, naming, with_powers
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.record import Count, Name, Positive
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.rings.actions import trigger_rings


def qualities(game: SecondGame, mount: Mount) -> list[MountQuality]:
    return mounts.qualities_of(game.tables, mounts.type_of(game.tables, mount))


def ridden(game: SecondGame, hero: Hero) -> list[Mount]:
    return [mount for mount in mounts.at_hand(game, hero) if not mount.led]


def swiftness(game: SecondGame, hero: Hero) -> list[Modifier]:
    swift = ((mount.name, each.journey_dice) for mount in ridden(game, hero) for each in qualities(game, mount))
    return [part for part in swift if part[1]][:1]


def standing_dice(game: SecondGame, hero: Hero, folk: str) -> Modifier:
    level = standing.level_of(game.tables, hero, standing.folk_key(game, hero, folk))
    return level.name, level.dice


def pool_of(game: SecondGame, hero: Hero, ability: str, *more: Modifier) -> Pool:
    tables = game.tables
    rolled = game.tables.abilities[ability]
    return Pool(
        what=rolled.name,
        dice=((rolled.name, rank_of(tables, hero, ability)), *figures.bonus_dice(tables, hero, ability), *more),
        target=figures.target_number(tables, hero, rolled.attribute).total,
        favoured=ability in traits.rolls_favoured(tables, hero),
        powers=tuple(traits.favouring(tables, hero, ability)),
    )


def feels_weary(game: SecondGame, hero: Hero) -> bool:
    """A song lifts weariness only in its own scene, and not in one that interrupts it."""
    scene = Fight.of(game) or Council.of(game) or Journey.of(game)
    return figures.is_weary(game.tables, hero) and not (scene and scene.singers.get(hero.id))


def _is_fighting(game: SecondGame, hero: Hero, *, in_combat: bool) -> bool:
    if not (fight := Fight.of(game)) or hero.id not in fight.fighters:
        return in_combat
    return not fight.fighters[hero.id].out and bool(fight.enemies or not fight.foes)


def _require_able(game: SecondGame, hero: Hero, *, awake: bool = True) -> None:
    game.require(hero.status == "active", Kind.NOT_ALLOWED, f"{hero.name} is {hero.status}.")
    game.require(hero.endurance or not awake, Kind.NOT_ALLOWED, f"{hero.name} is unconscious.")


def _magic_by_traits(game: SecondGame, hero: Hero, skill: str) -> Iterator[str]:
    tables = game.tables
    for held in hero.virtues:
        virtue = traits.virtue_of(tables, held)
        if skill in held.skills and virtue.effects.magic_in_chosen_skills:
            yield virtue.name
    for trait in traits.traits_of(tables, hero):
        effects = trait.effects
        is_ranked = effects.magic_in_ranked_skills and rank_of(tables, hero, skill)
        is_covered = effects.magic_in_any_skill or skill in effects.magic_in or is_ranked
        if is_covered and not (effects.no_magic_when_miserable and figures.is_miserable(tables, hero)):
            yield trait.name


def sources_of_magic(game: SecondGame, hero: Hero, skill: str) -> list[str]:
    """What allows a magical success in the skill. To ask for one is to say that a power's circumstances hold."""
    artefacts = [each.name for each in hero.artefacts if each.known and not each.dropped and skill in each.skills]
    magical = [held for held in within_reach(game, hero, "roll") if held.power.roll.magical]
    facts = facts_of_an_ability(game, skill) | _with_a_useful_item(hero, skill)
    matcher = Matcher(game, hero, Situation(frozenset(facts), ability=skill))
    powers = [held.name for held in magical if matcher.holds(held, game.tables.conditions.circumstances)]
    return [*artefacts, *_magic_by_traits(game, hero, skill), *powers]


def _with_a_useful_item(hero: Hero, skill: str) -> set[str]:
    return {Fact.WITH_USEFUL_ITEM} if skill and any(item.skill == skill for item in hero.useful_items) else set()


def is_inspired_in_the_fight(game: SecondGame, hero: Hero) -> bool:
    fight = Fight.of(game)
    fighter = fight and fight.fighters.get(hero.id)
    return bool(fight and fighter and 0 < fight.round == fighter.amount(CombatEffect.INSPIRED))


class Result(NamedTuple):
    throw: Throw
    powers: InForce[Power]


class Attempt(HerosRoll):
    tn: Target | None = None
    favoured: bool = False
    ill_favoured: bool = False
    hope: bool = False
    inspired: bool = False
    magical: bool = False
    item: Name | None = None
    supporter: Name | None = None

    loremasters_fields: ClassVar[tuple[str, ...]] = (
        *Rolling.loremasters_fields,
        *("tn", "favoured", "inspired", "magical", "supporter"),
    )
    # Whether it is the hero's own doing, as a roll of their armour is not.
    needs_waking: ClassVar[bool] = True

    def attempt(self, game: SecondGame, ability: str, *more: Modifier, in_combat: bool = False) -> Throw | None:
        return self.make(game, pool_of(game, game.hero(self.hero), ability, *more), ability, in_combat=in_combat)

    def make(self, game: SecondGame, pool: Pool, ability: str = "", *, in_combat: bool = False) -> Throw | None:
        result = self.resolve(game, pool, ability, in_combat=in_combat)
        return result.throw if result else None

    def foreseen_powers(self, game: SecondGame, ability: str, about: Situation | None = None) -> InForce[Power]:
        """Those that will work on the roll, as far as is known before the dice fall."""
        hero = game.hero(self.hero)
        chosen = using.chosen_powers(game, hero, self.powers)
        return in_force(game, hero, self._situation(game, ability, about), "roll", chosen)

    def _situation(self, game: SecondGame, ability: str, about: Situation | None) -> Situation:
        hero = game.hero(self.hero)
        spending = [Fact.SPENDING_HOPE] if self._spends_hope(game) else []
        return self.situation(game, ability, about).with_facts(*spending, *_with_a_useful_item(hero, ability))

    def _spends_hope(self, game: SecondGame) -> bool:
        """To call on a power that inspires is to spend the Hope that it doubles."""
        chosen = using.chosen_powers(game, game.hero(self.hero), self.powers)
        return self.hope or any(held.power.roll.inspired for held, _ in chosen)

    def resolve(
        self, game: SecondGame, pool: Pool, ability: str, about: Situation | None = None, *, in_combat: bool = False
    ) -> Result | None:
        """Hope is spent before the dice fall, and so may leave the hero Miserable for them."""
        hero = game.hero(self.hero)
        _require_able(game, hero, awake=self.needs_waking)
        fighting = self.item and _is_fighting(game, hero, in_combat=in_combat)
        game.require(not fighting, Kind.NOT_ALLOWED, "A useful item is no help in a fight.")
        situation = self._situation(game, ability, about)
        chosen = using.chosen_powers(game, hero, self.powers)
        for held, times in chosen:
            using.require_usable(game, hero, held, situation, times)
            using.pay(game, hero, held, times)
        if self._spends_hope(game) or self.magical:
            SpendHope(hero=hero.id).apply(game)
        powers: InForce[Power] = in_force(game, hero, situation, "roll", chosen)
        if not (throw := throw_dice(game, self._completed(game, pool, ability, powers), self.roll, self.pips)):
            return None
        later = in_force(game, hero, situation.after(throw), "roll", chosen).besides(powers)
        throw = tell(game, replace(throw, pool=with_powers(throw.pool, later)))
        situation = situation.after(throw)
        powers = in_force(game, hero, situation, "roll", chosen)
        using.settle(game, hero, powers, situation)
        self._draw_attention(game, throw, powers, in_combat=in_combat)
        if not throw.success:
            trigger_rings(game, "failed-roll", ability)
        return Result(throw, powers)

    def _draw_attention(self, game: SecondGame, throw: Throw, powers: InForce[Power], *, in_combat: bool) -> None:
        if open_phase(game):
            return
        if throw.face == EYE and not in_combat:
            RaiseEye(reason=f"{throw.pool.who} rolled the Eye").apply(game)
        for name, amount in powers.parts(lambda power: power.roll.eye_awareness):
            RaiseEye(amount=amount, reason=name).apply(game)

    def _completed(self, game: SecondGame, pool: Pool, ability: str, powers: InForce[Power]) -> Pool:
        tables = game.tables
        hero = game.hero(self.hero)
        self._require_hope_of_use(game, powers)
        dice = (
            *pool.dice,
            *powers.parts(lambda power: power.roll.dice),
            *self._hope_dice(game, hero, powers),
            *self._help(game, hero, ability),
            ("Loremaster", self.modifier),
        )
        pool = self.limited(game, replace(pool, dice=dice), powers)
        is_miserable = figures.is_miserable(tables, hero)
        heartening = powers.names(lambda power: power.roll.ignores_miserable) if is_miserable else []
        pool = replace(
            pool,
            who=hero.name,
            hero=hero.id,
            target=pool.target if self.tn is None else self.tn,
            favoured=pool.favoured or self.favoured,
            ill_favoured=pool.ill_favoured or self.ill_favoured or figures.is_ill_favoured(tables, hero),
            weary=pool.weary or self.is_weary(game, hero),
            eye_fails=is_miserable and not heartening,
            certain=self.magical,
        )
        return naming(with_powers(pool, powers), *heartening, *self._magic(game, hero, ability))

    def _require_hope_of_use(self, game: SecondGame, powers: InForce[Power]) -> None:
        """However it would be spent, and by whom."""
        is_paid_for = powers.names(lambda power: power.cost.hope)
        is_spent = self._spends_hope(game) or self.magical or self.supporter or is_paid_for
        for name in powers.names(lambda power: power.roll.no_hope):
            game.require(not is_spent, Kind.NOT_ALLOWED, f"{name}: Hope adds nothing to that roll.")

    def _magic(self, game: SecondGame, hero: Hero, ability: str) -> list[str]:
        """What allows it. Misery from the very point of Hope that buys it does not count."""
        if not (self.magical and ability in game.tables.skills):
            return []
        sources = sources_of_magic(game, replace(hero, hope=hero.hope + game.hooks.hope_price(game)), ability)
        skill = game.tables.skills[ability].name
        lack = f"No blessing, virtue or item allows {hero.name} a magical success in {skill} now."
        game.require(sources, Kind.NOT_ALLOWED, lack)
        return [f"a magical success by {name}" for name in sources[:1]]

    def _hope_dice(self, game: SecondGame, hero: Hero, powers: InForce[Power]) -> list[Modifier]:
        rules = game.tables.rolls
        if not self._spends_hope(game):
            return []
        game.require(not self.magical, Kind.NOT_ALLOWED, "Hope is spent once on a roll.")
        if inspiring := powers.names(lambda power: power.roll.inspired):
            return [(f"Inspired by {inspiring[0]}", rules.inspired_dice)]
        is_inspired = self.inspired or is_inspired_in_the_fight(game, hero)
        return [("Inspired", rules.inspired_dice) if is_inspired else ("Hope", rules.hope_dice)]

    def is_weary(self, game: SecondGame, hero: Hero) -> bool:
        return feels_weary(game, hero)

    def limited(self, game: SecondGame, pool: Pool, powers: InForce[Power]) -> Pool:
        """The pool once every bonus and penalty is in it."""
        return pool

    def _help(self, game: SecondGame, hero: Hero, ability: str) -> Iterable[Modifier]:
        rules = game.tables.rolls
        is_skill = ability in game.tables.skills
        if self.magical or self.item or self.supporter:
            game.require(is_skill, Kind.NOT_ALLOWED, "Magic, useful items and support help only a skill roll.")
        if self.item:
            item = find(self.item, hero.useful_items, f"useful item of {hero.name}'s")
            game.require(item.skill in ("", ability), Kind.NOT_ALLOWED, f"{item.name} helps another skill.")
            yield item.name, rules.item_dice
        if self.supporter:
            friend = game.hero(self.supporter)
            if friend.id == hero.id:
                raise Refusal(f"Support must come from someone other than {hero.name}.")
            _require_able(game, friend)
            if is_skill:
                unskilled = f"{friend.name} needs a rank in {game.tables.skills[ability].name} to give support."
                game.require(rank_of(game.tables, friend, ability), Kind.NOT_ALLOWED, unskilled)
            SpendHope(hero=friend.id).apply(game)
            yield friend.name, rules.focus_support_dice if hero.id in friend.focus else rules.support_dice

    def test_against(self, game: SecondGame, source: str, *, in_combat: bool = False) -> Throw | None:
        """A Shadow test, by the id of what the Shadow comes from."""
        ability = game.tables.shadow_sources[source].test
        pool = pool_of(game, game.hero(self.hero), ability)
        pool = replace(pool, what=f"{pool.what} against {game.tables.shadow_sources[source].name}")
        about = Situation(frozenset((RollKind.SHADOW_TEST, source)))
        result = self.resolve(game, pool, ability, about, in_combat=in_combat)
        return result.throw if result else None

    def resist_shadow(self, game: SecondGame, throw: Throw, amount: int, *, in_combat: bool = False) -> None:
        hero = game.hero(self.hero)
        if left := max(0, amount - throw.score):
            gain_shadow(game, hero, left, "what the test did not turn away", draws_the_eye=not in_combat)
        else:
            game.say(f"{hero.name} turned the Shadow away.", hero)


class Roll(Attempt, tag="roll"):
    """Roll a skill, a proficiency, Valour or Wisdom, with `hope`, a useful `item` or a `supporter`.

    `folk` counts Standing with them, `swift` a swift mount on a journey, and `shadow` is what the roll resists,
    from some `source`. A proficiency can name the `weapon` that it is rolled with.
    """

    skill: Name
    weapon: Name | None = None
    folk: Name | None = None
    swift: bool = False
    shadow: Count = 0
    source: Name | None = None
    in_combat: bool = False

    usual_authority = Authority.CHOICE
    loremasters_fields = (*Attempt.loremasters_fields, "folk", "swift", "shadow", "source", "in_combat")

    def apply(self, game: SecondGame) -> None:
        hero = game.hero(self.hero)
        tables = game.tables
        ability = find_key(self.skill, tables.abilities, "skill")
        more = [standing_dice(game, hero, self.folk)] if self.folk else []
        if self.swift:
            game.require(swiftness(game, hero), Kind.NOT_ALLOWED, f"{hero.name} rides no swift mount.")
            game.require(ability in tables.rolls.swift_skills, Kind.NOT_ALLOWED, "A swift mount is no help with that.")
            more += swiftness(game, hero)
        fighting = self.in_combat or ability in tables.proficiencies
        about = Situation(frozenset(self.kinds_of(game, ability)), weapon=self._weapon(game, hero, ability))
        result = self.resolve(game, pool_of(game, hero, ability, *more), ability, about, in_combat=fighting)
        if result and self.shadow:
            self.resist_shadow(game, result.throw, self.shadow, in_combat=fighting)
            _share_courage(game, hero, ability, result.throw)

    def _weapon(self, game: SecondGame, hero: Hero, ability: str) -> Gear | None:
        if not self.weapon:
            return None
        weapon = find(self.weapon, hero.gear, f"weapon of {hero.name}'s")
        if ability not in game.hooks.skills_for(game, weapon):
            raise Refusal(f"{weapon.name} is not rolled with {game.tables.abilities[ability].name}.")
        return weapon

    def kinds_of(self, game: SecondGame, ability: str) -> list[str]:
        """A weapon that is rolled from the sheet is an attack. Shadow that only one test resists is of that kind."""
        tables = game.tables
        facts: list[str] = [Fact.IN_FIGHT] if self.in_combat else []
        if ability in tables.proficiencies:
            weapons = [kind for kind in tables.gear.values() if kind.proficiency == ability]
            is_close = any("close" in kind.tags for kind in weapons)
            return [RollKind.ATTACK, Fact.IN_FIGHT, Fact.CLOSE if is_close else Fact.RANGED]
        if not self.shadow:
            return facts
        sources = [key for key, source in tables.shadow_sources.items() if source.test == ability]
        if self.source:
            sources = [find_key(self.source, tables.shadow_sources, "source of Shadow")]
        return [*facts, RollKind.SHADOW_TEST, *(sources if len(sources) == 1 else [])]


def _share_courage(game: SecondGame, hero: Hero, ability: str, throw: Throw) -> None:
    for mount in ridden(game, hero) if throw.success and ability == "valour" else ():
        if any(each.shares_courage for each in qualities(game, mount)):
            game.say(f"{mount.name} is fearless, and passes the test with {hero.name}.", hero)


class ShadowTest(Attempt, tag="shadow-test"):
    """Roll against an `amount` of Shadow from a `source`: Dread, Greed or Sorcery. What it leaves is gained."""

    source: Name = "dread"
    amount: Positive = 1
    in_combat: bool = False

    kinds = (RollKind.SHADOW_TEST,)
    usual_authority = Authority.SHEET

    def apply(self, game: SecondGame) -> None:
        source = find_key(self.source, game.tables.shadow_sources, "source of Shadow")
        in_combat = _is_fighting(game, game.hero(self.hero), in_combat=self.in_combat)
        if throw := self.test_against(game, source, in_combat=in_combat):
            self.resist_shadow(game, throw, self.amount, in_combat=in_combat)
            _share_courage(game, game.hero(self.hero), game.tables.shadow_sources[source].test, throw)
