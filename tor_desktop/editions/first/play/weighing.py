"""What a hero's dice come to, with the attribute bonus and the powers that follow the dice."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from tor_desktop.editions.first import figures, traits
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.dice import EYE, FEAT_SIDES, GANDALF, SUCCESS_SIDES
from tor_desktop.rules.play.records import Pool, Throw
from tor_desktop.rules.powers.held import HeldPower
from tor_desktop.rules.powers.matching import InForce, follows_the_dice, in_force, on_offer
from tor_desktop.rules.powers.rolls import naming, with_powers
from tor_desktop.rules.powers.situation import Situation
from tor_desktop.rules.powers.tables import is_set
from tor_desktop.rules.powers.uses import uses_left
from tor_desktop.rules.refusal import Refusal

Chosen = list[tuple[HeldPower[Power], int]]


def attribute_bonus(game: FirstGame, hero: Hero, ability: str, *, favoured: bool = False) -> int:
    """For what is no ability, such as Protection, it is Body."""
    tables = game.tables
    attribute = tables.abilities[ability].attribute if ability in tables.abilities else "body"
    if favoured or ability in traits.favoured_of(tables, hero):
        return figures.favoured_attribute(tables, hero, attribute).total
    return int(getattr(hero, attribute))


def _with_a_new_feat_die(game: FirstGame, throw: Throw, names: list[str]) -> Throw:
    feat = tuple(game.roll(1, FEAT_SIDES)[0] if face == EYE else face for face in throw.feat)
    return replace(throw, feat=feat, pool=naming(throw.pool, f"the Eye rolled again by {names[0]}"))


def _with_a_new_success_die(game: FirstGame, throw: Throw, names: list[str]) -> Throw:
    """The lowest, unless a success could be lost by it."""
    lowest = min(throw.pips)
    place = throw.pips.index(lowest)

    def showing(pip: int) -> Throw:
        return replace(throw, pips=(*throw.pips[:place], pip, *throw.pips[place + 1 :]))

    if lowest == SUCCESS_SIDES or (throw.success and not showing(1).success):
        return throw
    rolled = showing(game.roll(1, SUCCESS_SIDES)[0])
    return replace(rolled, pool=naming(throw.pool, f"a {lowest} rolled again by {names[0]}"))


def rerolled(game: FirstGame, throw: Throw, powers: InForce[Power]) -> Throw:
    """Whoever rolls real dice makes the reroll too, and types what stands."""
    if throw.typed:
        return throw
    if throw.kept == EYE and (names := powers.names(lambda power: power.roll.rerolls_eye)):
        throw = _with_a_new_feat_die(game, throw, names)
    if throw.pips and (names := powers.names(lambda power: power.roll.rerolls_die)):
        throw = _with_a_new_success_die(game, throw, names)
    return throw


def with_own_powers(pool: Pool, powers: InForce[Power]) -> Pool:
    raising = powers.parts(lambda power: power.roll.degrees)
    pool = replace(with_powers(pool, powers), degrees=pool.degrees + sum(degrees for _, degrees in raising))
    return naming(pool, *(name for name, _ in raising))


def _altered(game: FirstGame, throw: Throw, powers: InForce[Power]) -> Throw:
    pool = with_own_powers(throw.pool, powers)
    if not (turning := powers.names(lambda power: power.roll.eye_to_gandalf)):
        return replace(throw, pool=pool)
    feat = tuple(GANDALF if face == EYE else face for face in throw.feat)
    if pool.ill_favoured and len(feat) < pool.feat_dice and not throw.outcome:
        # The die that was left out beside the Eye matters after all.
        feat += game.roll(1, FEAT_SIDES)
    return replace(throw, feat=feat, pool=naming(pool, f"the Eye turned by {turning[0]}"))


@dataclass
class Weighing:
    """It starts from the dice as they fell. `worked` are the powers that have altered the roll."""

    game: FirstGame
    hero: Hero
    situation: Situation
    throw: Throw
    chosen: Chosen
    worked: InForce[Power]
    # What the action itself will take, once the roll is made.
    hope_owed: int = 0
    has_had_the_bonus: bool = False
    is_paid_for: bool = False

    def weigh(self, wanted: Collection[str], *, pays: bool) -> None:
        """With the `wanted` powers, by key, wherever they come to apply. What is free comes before what is paid for."""
        while True:
            if self.saving_bonus() and self.worked.names(lambda power: power.roll.free_bonus):
                self._add_the_bonus()
            self.chosen += [(held, 1) for held in self.offers() if held.key in wanted]
            altering = (each for each in self.powers().besides(self.worked) if is_set(each.power.roll))
            if later := InForce(altering):
                self.throw = _altered(self.game, self.throw, later)
                self.worked = InForce((*self.worked, *later))
            elif pays and self.saving_bonus():
                self._add_the_bonus()
                self.is_paid_for = True
            else:
                return

    @property
    def outcome(self) -> Situation:
        return self.situation.after(self.throw)

    def powers(self) -> InForce[Power]:
        """All that are in force, as the roll now stands."""
        holding: InForce[Power] = in_force(self.game, self.hero, self.outcome, "roll", self.chosen)
        return InForce((*holding, *self.worked.besides(holding)))

    def offers(self) -> list[HeldPower[Power]]:
        """Those that the hero could still call on, and pay for."""
        taken = {held.key for held, _ in self.chosen}
        return [
            held
            for held in on_offer(self.game, self.hero, self.outcome, "roll")
            if follows_the_dice(held.power) and held.key not in taken
            if uses_left(self.game, held) != 0 and held.power.cost.hope <= self.hope_left()
        ]

    def hope_left(self) -> int:
        for_powers = sum(held.power.cost.hope * times for held, times in self.chosen)
        return self.hero.hope - self.hope_owed - self.is_paid_for - for_powers

    def _raised(self) -> Throw:
        worked = self.worked
        favouring = worked.names(lambda power: power.roll.favoured_bonus)
        more = worked.parts(lambda power: power.roll.attribute_bonus)
        bonus = attribute_bonus(self.game, self.hero, self.situation.ability, favoured=bool(favouring))
        freshening = worked.names(lambda power: power.roll.bonus_lifts_weary) if self.throw.pool.weary else []
        freeing = (f"a free attribute bonus by {name}" for name in worked.names(lambda power: power.roll.free_bonus))
        pool = self.throw.pool
        pool = replace(
            pool, bonus=pool.bonus + bonus + sum(each for _, each in more), weary=pool.weary and not freshening
        )
        return replace(self.throw, pool=naming(pool, *freeing, *favouring, *(name for name, _ in more), *freshening))

    def saving_bonus(self) -> int:
        """What the attribute bonus would add to the total, if that would save the roll."""
        if self.throw.success or self.has_had_the_bonus or not (raised := self._raised()).success:
            return 0
        return raised.total - self.throw.total

    def count_the_bonus_as_had(self) -> None:
        """For an outcome that the table has told, which says that the attribute bonus made it a success."""
        if not self.throw.success:
            raise Refusal("The attribute bonus is paid for only if it makes the roll a success.")
        if self.throw.face == GANDALF or self.throw.pool.certain:
            # It has succeeded by itself, so there is nothing to pay for.
            return
        self.throw = replace(self.throw, pool=naming(self.throw.pool, "the attribute bonus"))
        self.has_had_the_bonus = True
        self.is_paid_for = not self.worked.names(lambda power: power.roll.free_bonus)

    def _add_the_bonus(self) -> None:
        self.throw = self._raised()
        self.has_had_the_bonus = True
