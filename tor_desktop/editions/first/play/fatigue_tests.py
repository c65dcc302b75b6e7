"""All of a journey's Fatigue tests at once. One that waits for its player's word keeps only that hero waiting."""

from tor_desktop.editions.first.play.journeys import FatigueTest, rolls_left
from tor_desktop.editions.first.play.records import Journey
from tor_desktop.editions.first.play.settling import SettlingHeld
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.dice import TypedRoll
from tor_desktop.rules.play.together import RollingForAll, naming_the_roller
from tor_desktop.rules.play.travel import note_result, travellers
from tor_desktop.rules.record import Names
from tor_desktop.rules.refusal import Kind


def due_to_test(game: FirstGame) -> list[Hero]:
    journey = Journey.need(game)
    return [hero for hero in travellers(game, journey) if rolls_left(journey, hero.id) and hero.id not in journey.held]


def _hold_what_waits(game: FirstGame, hero: str) -> None:
    if waiting := game.company.play.pending_roll:
        game.change_play(pending_roll=None)
        journey = Journey.change(game, held=Journey.need(game).held | {hero: waiting})
        note_result(game, journey, waiting.throw, is_held=True)


def _test(game: FirstGame, hero: str, roll: TypedRoll | None = None, *, bonus_die: bool = False) -> None:
    """Rolls the hero's next test. Dice that were typed in have no bonus die among them, unless that was said."""
    journey = Journey.need(game)
    bonus_die |= roll is None and journey.uses_bonus_dice and bool(journey.bonus_dice.get(hero))
    FatigueTest(hero=hero, roll=roll, bonus="ask", bonus_die=bonus_die).apply(game)
    _hold_what_waits(game, hero)


def _go_on_testing(game: FirstGame, hero: str, tests: int) -> None:
    """Rolls so many more. They stop at one that is held, since Hope that is spent on it can tell on the next."""
    for _ in range(tests):
        if hero not in Journey.need(game).held:
            _test(game, hero)


class RollFatigueTests(RollingForAll, tag="roll-fatigue-tests"):
    """Roll the Fatigue tests that are left, for all or for some `heroes`. Any that Hope would save is held.

    `rolls` holds real dice for a hero's next test, and those in `bonus_die` use one on it.
    With `bonus_dice` the program uses one on every test that it rolls.
    """

    bonus_die: Names = ()
    bonus_dice: bool = False

    def apply(self, game: FirstGame) -> None:
        if not (due := due_to_test(game)):
            game.impossible(Kind.WRONG_TIME, "No Fatigue test is left to roll on the legs so far.")
        journey = Journey.change(game, uses_bonus_dice=self.bonus_dice)
        helped = {game.hero(name).id for name in self.bonus_die}
        for hero, roll in self.rollers(game, due):
            with naming_the_roller(hero):
                _test(game, hero.id, roll, bonus_die=hero.id in helped)
                _go_on_testing(game, hero.id, rolls_left(journey, hero.id) - 1)


class SettleFatigueTest(SettlingHeld, tag="settle-fatigue-test"):
    """Settle a `hero`'s held Fatigue test, as settle-roll does, and roll their others. With no hero, all stand."""

    def apply(self, game: FirstGame) -> None:
        for key, held in self.among(game, Journey.need(game).held).items():
            Journey.change(game, held={other: each for other, each in Journey.need(game).held.items() if other != key})
            self.settle(game, held)
            _hold_what_waits(game, key)
            _go_on_testing(game, key, rolls_left(Journey.need(game), key))
