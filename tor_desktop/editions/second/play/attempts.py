"""A hero's roll, with all that the second edition adds to it."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from tor_desktop.editions.second import figures, mounts, standing, traits
from tor_desktop.editions.second.actions.company import RaiseEye
from tor_desktop.editions.second.actions.shadow import SpendHope, gain_shadow
from tor_desktop.editions.second.play.fight import Fight
from tor_desktop.editions.second.play.records import Council, Journey
from tor_desktop.editions.second.state import Hero, Mount, SecondGame
from tor_desktop.editions.second.tables import MountQuality
from tor_desktop.rules.action import Authority
from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import EYE
from tor_desktop.rules.names import find, find_key
from tor_desktop.rules.phases.parts import open_phase
from tor_desktop.rules.play.records import Modifier, Pool, Throw
from tor_desktop.rules.play.rolling import Rolling, Target, roll_pool
from tor_desktop.rules.record import Count, Name
from tor_desktop.rules.refusal import Kind, Refusal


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


def _has_magic(game: SecondGame, hero: Hero, skill: str) -> bool:
    tables = game.tables
    if any(each.known and not each.dropped and skill in each.skills for each in hero.artefacts):
        return True
    if any(
        skill in held.skills and traits.virtue_of(tables, held).effects.magic_in_chosen_skills for held in hero.virtues
    ):
        return True
    return any(
        effects.magic_in_any_skill
        or skill in effects.magic_in
        or (effects.magic_in_ranked_skills and rank_of(tables, hero, skill))
        for effects in (trait.effects for trait in traits.traits_of(tables, hero))
        if not (effects.no_magic_when_miserable and figures.is_miserable(tables, hero))
    )


class Attempt(Rolling):
    hero: Name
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
        """Hope is spent before the dice fall, and so may leave the hero Miserable for them."""
        tables = game.tables
        before = game.hero(self.hero)
        _require_able(game, before, awake=self.needs_waking)
        fighting = self.item and _is_fighting(game, before, in_combat=in_combat)
        game.require(not fighting, Kind.NOT_ALLOWED, "A useful item is no help in a fight.")
        helped = (*pool.dice, *self._help(game, before, ability), ("Loremaster", self.modifier))
        pool = self.limited(game, replace(pool, dice=helped))
        hero = game.hero(self.hero)
        pool = replace(
            pool,
            who=hero.name,
            hero=hero.id,
            target=pool.target if self.tn is None else self.tn,
            favoured=pool.favoured or self.favoured,
            ill_favoured=pool.ill_favoured or self.ill_favoured or figures.is_ill_favoured(tables, hero),
            weary=self.is_weary(game, hero),
            eye_fails=figures.is_miserable(tables, hero),
            certain=self.magical,
        )
        throw = roll_pool(game, pool, self.roll, self.pips)
        if throw and throw.face == EYE and not in_combat and not open_phase(game):
            RaiseEye(reason=f"{hero.name} rolled the Eye").apply(game)
        return throw

    def is_weary(self, game: SecondGame, hero: Hero) -> bool:
        return feels_weary(game, hero)

    def limited(self, game: SecondGame, pool: Pool) -> Pool:
        """The pool once every bonus and penalty is in it."""
        return pool

    def _help(self, game: SecondGame, hero: Hero, ability: str) -> Iterable[Modifier]:
        rules = game.tables.rolls
        is_skill = ability in game.tables.skills
        if self.magical or self.item or self.supporter:
            game.require(is_skill, Kind.NOT_ALLOWED, "Magic, useful items and support help only a skill roll.")
        game.require(not (self.hope and self.magical), Kind.NOT_ALLOWED, "Hope is spent once on a roll.")
        if self.magical and is_skill:
            skill = game.tables.skills[ability].name
            lack = f"No blessing, virtue or item allows {hero.name} a magical success in {skill} now."
            game.require(_has_magic(game, hero, ability), Kind.NOT_ALLOWED, lack)
        if self.hope or self.magical:
            SpendHope(hero=hero.id).apply(game)
        if self.hope:
            yield ("Inspired", rules.inspired_dice) if self.inspired else ("Hope", rules.hope_dice)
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

    def resist_shadow(self, game: SecondGame, throw: Throw, amount: int, *, in_combat: bool = False) -> None:
        hero = game.hero(self.hero)
        if left := max(0, amount - throw.score):
            gain_shadow(game, hero, left, "what the test did not turn away", draws_the_eye=not in_combat)
        else:
            game.say(f"{hero.name} turned the Shadow away.", hero)


class Roll(Attempt, tag="roll"):
    """Roll a skill, a proficiency, Valour or Wisdom, with `hope`, a useful `item` or a `supporter`.

    `folk` counts Standing with them, `swift` a swift mount on a journey, and `shadow` is what the roll resists.
    """

    skill: Name
    folk: Name | None = None
    swift: bool = False
    shadow: Count = 0
    in_combat: bool = False

    usual_authority = Authority.CHOICE
    loremasters_fields = (*Attempt.loremasters_fields, "folk", "swift", "shadow", "in_combat")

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
        if (throw := self.attempt(game, ability, *more, in_combat=fighting)) and self.shadow:
            self.resist_shadow(game, throw, self.shadow, in_combat=fighting)
            if throw.success and ability == "valour":
                for mount in ridden(game, hero):
                    if any(each.shares_courage for each in qualities(game, mount)):
                        game.say(f"{mount.name} is fearless, and passes the test with {hero.name}.", hero)
