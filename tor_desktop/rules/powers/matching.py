"""Which powers a situation calls up, and what they add up to."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, Generic, TypeVar

from tor_desktop.rules.adventurers.ranks import rank_of
from tor_desktop.rules.dice import worth
from tor_desktop.rules.game import SharedGame
from tor_desktop.rules.names import fold
from tor_desktop.rules.play.scene import is_beside
from tor_desktop.rules.powers.facts import OUTCOMES, Fact, RollKind
from tor_desktop.rules.powers.held import HeldPower, P
from tor_desktop.rules.powers.situation import Situation, about_a_hero, facts_around, facts_of_a_foe, is_anyone_harmed
from tor_desktop.rules.powers.tables import Measure, Moment, Power
from tor_desktop.rules.powers.uses import uses_left
from tor_desktop.rules.state import Adventurer, WarGear
from tor_desktop.rules.terms import Condition

Value = TypeVar("Value")
AnyPower = HeldPower[Any]


def _can_help(game: SharedGame, hero: Adventurer, helper: Adventurer) -> bool:
    return is_beside(game, hero, helper) and Condition.UNCONSCIOUS not in game.hooks.conditions(game, helper)


def within_reach(game: SharedGame, hero: Adventurer, moment: Moment | None = None) -> list[AnyPower]:
    """The hero's own powers, then those of companions and of the company that can work for them."""
    return [held for held in about_a_hero(game, hero, _all_within_reach) if moment in (None, held.power.moment)]


def _helpers(game: SharedGame) -> list[tuple[Adventurer, list[AnyPower]]]:
    """Each hero who has powers that work for others, with those powers."""
    helpers = []
    for hero in game.heroes:
        if shared := [held for held in game.hooks.powers_of(game, hero) if held.power.reach != "self"]:
            helpers.append((hero, shared))
    return helpers


def _all_within_reach(game: SharedGame, hero: Adventurer) -> list[AnyPower]:
    found = list(game.hooks.powers_of(game, hero))
    for other, shared in game.remembered(_helpers, lambda: _helpers(game)):
        if other.id != hero.id and _can_help(game, hero, other):
            found += shared
    found += game.hooks.powers_of_the_company(game)
    return found


def follows_the_dice(power: Power) -> bool:
    """Whether it is only known to apply once they have fallen."""
    when = power.when
    return bool(when.feat_die_from or OUTCOMES & {*when.all_of, *when.any_of})


def being_used(key: str) -> str:
    """The fact that the power with this key is."""
    return f"using {key}"


class Matcher:
    """Holds powers against one hero's situation."""

    def __init__(self, game: SharedGame, hero: Adventurer, situation: Situation) -> None:
        self.game = game
        # As they are now. One who is in no company, as on a blank sheet, stays as given.
        self.hero = game.state.heroes.get(hero.id, hero)
        self.situation = situation

    @cached_property
    def facts(self) -> frozenset[str]:
        foe = self.situation.foe
        return self.situation.facts | facts_around(self.game, self.hero) | set(facts_of_a_foe(foe) if foe else ())

    def holds(self, held: AnyPower, taking: Iterable[str] = ()) -> bool:
        """It is `taking` those circumstances as given."""
        when = held.power.when
        situation = self.situation
        if when.rolls and not set(when.rolls) & (situation.facts | situation.possible):
            return False
        facts = self.facts | self._facts_of_its_own(held)
        may_be = facts | situation.possible | set(taking)
        return (
            may_be.issuperset(when.all_of)
            and (not when.any_of or not may_be.isdisjoint(when.any_of))
            and facts.isdisjoint(when.unless)
            and self._suits_its_source(held)
            and self._suits_the_hero(held)
            and (situation.is_foreseen or self._suits_the_moment(held))
        )

    def _facts_of_its_own(self, held: AnyPower) -> set[str]:
        source = held.source
        situation = self.situation
        choices = set(map(fold, filter(None, source.choices)))
        rolled = situation.facts | situation.possible
        is_an_attack = situation.weapon or (RollKind.ATTACK in situation.facts and situation.ability)
        is_its_weapon = is_an_attack and isinstance(source.item, WarGear) and self._could_wield(source.item)
        when = held.power.when
        named = (*when.all_of, *when.any_of, *when.unless)
        holding = {
            Fact.BANE: not self.facts.isdisjoint(source.banes),
            # Only if it is asked, since it takes a look at every hero.
            Fact.COMPANION_HARMED: Fact.COMPANION_HARMED in named and is_anyone_harmed(self.game, self.hero),
            Fact.CHOSEN_SKILL: is_its_weapon or not choices.isdisjoint(map(fold, rolled)),
        }
        return {fact for fact, holds in holding.items() if holds}

    def _suits_its_source(self, held: AnyPower) -> bool:
        when = held.power.when
        source = held.source
        lasting = source.owner.lasting if source.owner else {}
        is_another_weapons = (
            source.is_weapon and isinstance(source.item, WarGear) and not self._could_wield(source.item)
        )
        return (
            not is_another_weapons
            and (not when.learnt or fold(when.learnt) in map(fold, source.choices))
            and (not when.during or any(source.key_of(key) in lasting for key in when.during))
            and not any(source.key_of(key) in lasting for key in when.not_during)
        )

    def _could_wield(self, item: WarGear) -> bool:
        """False for an attack with something else. One that is rolled from the sheet is known only by its skill."""
        situation = self.situation
        if situation.weapon:
            return situation.weapon.name == item.name
        if RollKind.ATTACK not in situation.facts or not situation.ability:
            return True
        return situation.ability in self.game.hooks.skills_for(self.game, item)

    def _suits_the_hero(self, held: AnyPower) -> bool:
        when = held.power.when
        is_its_owner = held.source.owner and held.source.owner.id == self.hero.id
        return (
            not (held.power.reach == "companions" and is_its_owner)
            and (when.load_to is None or self.game.hooks.measure(self.game, self.hero, "load", None) <= when.load_to)
            and (not when.carrying or self._carried(held) is not None)
            and (held.power.reach != "focus" or self._is_for_the_focus(held))
        )

    def _is_for_the_focus(self, held: AnyPower) -> bool:
        """Whether its owner and their focus are acting, the one for the other."""
        owner = held.source.owner
        kindred = held.power.when.focus_kindred
        for key in owner.focus if owner else ():
            focus = self.game.state.heroes.get(key)
            if not (owner and focus):
                continue
            is_akin = kindred in ("", getattr(self.game.tables.cultures.get(focus.culture), "kindred", ""))
            if is_akin and {owner.id, focus.id} == {self.hero.id, self.situation.companion}:
                return True
        return False

    def _suits_the_moment(self, held: AnyPower) -> bool:
        when = held.power.when
        situation = self.situation
        tables = self.game.tables
        face = worth(situation.throw.face) if situation.throw else 0
        within = rank_of(tables, self.hero, when.rank_within) if when.rank_within else None
        return (
            self._suits_the_foe(held)
            and face >= when.feat_die_from
            and (within is None or rank_of(tables, self.hero, situation.ability) <= within)
            and (not when.using or being_used(held.source.key_of(when.using)) in situation.facts)
        )

    def _suits_the_foe(self, held: AnyPower) -> bool:
        when = held.power.when
        if not (foe := self.situation.foe):
            return not (when.foe_might_from or when.foe_level_from or when.foe_level_to or when.damage_in_levels)
        level = foe.kind.level
        return bool(
            foe.kind.might >= when.foe_might_from
            and level >= when.foe_level_from
            and (when.foe_level_to is None or level <= when.foe_level_to)
            and self.situation.damage >= when.damage_in_levels * level
        )

    def _carried(self, held: AnyPower) -> WarGear | None:
        wanted = held.power.when.carrying
        return next((item for item in self.hero.gear if item.type in wanted and not item.dropped), None)

    def measure(self, held: AnyPower, measure: Measure) -> int:
        """A companion's power goes by the companion's figures."""
        throw = self.situation.throw
        if measure in ("successes", "icons"):
            successes = self.game.hooks.successes(throw) if throw else 1
            return successes if measure == "successes" else max(0, successes - 1)
        own = held.source.item if isinstance(held.source.item, WarGear) else None
        item = own or self._carried(held) or self.situation.weapon
        return self.game.hooks.measure(self.game, held.source.owner or self.hero, measure, item)

    def applied(self, held: AnyPower, repeats: int = 1) -> "Applied[Any]":
        factor = repeats * prod(self.measure(held, each) for each in held.power.times)
        least = max((self.measure(held, each) for each in held.power.at_least), default=0)
        return Applied(held, repeats, factor, least)


@dataclass(frozen=True)
class Applied(Generic[P]):
    """A power that works just now, at its present strength."""

    held: HeldPower[P]
    # How many times over it was paid for.
    repeats: int
    factor: int
    least: int

    @property
    def power(self) -> P:
        return self.held.power

    @property
    def name(self) -> str:
        return self.held.name

    def scaled(self, amount: int) -> int:
        return max(amount * self.factor, self.least) if amount > 0 else amount * self.factor


class InForce(tuple[Applied[P], ...]):
    """Each method takes the effect that is asked about."""

    def parts(self, effect: Callable[[P], int]) -> list[tuple[str, int]]:
        return [(each.name, amount) for each in self if (amount := each.scaled(effect(each.power)))]

    def total(self, effect: Callable[[P], int]) -> int:
        return sum(amount for _, amount in self.parts(effect))

    def names(self, effect: Callable[[P], object]) -> list[str]:
        return list(dict.fromkeys(each.name for each in self if effect(each.power)))

    def values(self, effect: Callable[[P], Value]) -> list[Value]:
        return [value for each in self if (value := effect(each.power))]

    def besides(self, others: "InForce[P]") -> "InForce[P]":
        known = {each.held.key for each in others}
        return InForce(each for each in self if each.held.key not in known)


def _automatic(matcher: Matcher, moment: Moment) -> Iterator[Applied[Any]]:
    for held in within_reach(matcher.game, matcher.hero, moment):
        is_on = held.is_lasting and moment != "use" and not follows_the_dice(held.power)
        is_due = not held.power.is_chosen and uses_left(matcher.game, held) != 0
        if (is_on or is_due) and matcher.holds(held):
            yield matcher.applied(held)


def in_force(
    game: SharedGame,
    hero: Adventurer,
    situation: Situation,
    moment: Moment,
    chosen: Iterable[tuple[AnyPower, int]] = (),
) -> InForce[Any]:
    """Those that apply by themselves, and those that were `chosen`, with how many times over.

    Where two heroes bring the same power, the stronger counts.
    """
    chosen = list(chosen)
    matcher = Matcher(game, hero, situation.with_facts(*(being_used(held.key) for held, _ in chosen)))
    strongest: dict[str, Applied[Any]] = {}
    for each in (*(matcher.applied(held, repeats) for held, repeats in chosen), *_automatic(matcher, moment)):
        if each.held.key not in strongest or each.factor > strongest[each.held.key].factor:
            strongest[each.held.key] = each
    return InForce(strongest.values())


def on_offer(game: SharedGame, hero: Adventurer, situation: Situation, moment: Moment) -> list[AnyPower]:
    """Those that the hero could choose. To choose one is to say that its circumstances hold."""
    matcher = Matcher(game, hero, situation)
    circumstances: Mapping[str, object] = game.tables.conditions.circumstances
    offered = {
        held.key: held
        for held in reversed(within_reach(game, hero, moment))
        if held.power.is_chosen and not held.is_lasting and matcher.holds(held, circumstances)
    }
    return list(reversed(offered.values()))
