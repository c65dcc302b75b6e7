"""The company rolls together. A roll that waits for its player's word is held on their line, and stops no other."""

from collections.abc import Callable
from functools import partial

from tor_desktop.editions.first.play.attempts import Attempt, Roll
from tor_desktop.editions.first.play.settling import SettlingHeld
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.together import (
    Calling,
    RollingForAll,
    fields_for,
    naming_the_roller,
    need_call,
    note_answer,
    still_to_roll,
)
from tor_desktop.rules.refusal import Refusal

CORRUPTION = "wisdom"
FEAR = "valour"
TESTS = {CORRUPTION: "Corruption", FEAR: "Fear"}


class CallRoll(Calling, tag="call-roll"):
    """Ask the company, or some `heroes`, for a roll of a `skill`. Wisdom is a Corruption test, and Valour one of Fear.

    `source` is what a Corruption test is against, and `shadow` what a failure costs.
    """

    def apply(self, game: FirstGame) -> None:
        tables = game.tables
        if not (self.skill or self.source or self.shadow):
            raise Refusal("Say which skill is rolled, or how much Shadow a failure costs.")
        skill = find_key(self.skill or CORRUPTION, {**tables.skills, **tables.stature}, "skill")
        if self.source and skill != CORRUPTION:
            raise Refusal("Only a Corruption test has a source.")
        name = f"A {TESTS[skill]} test" if skill in TESTS else f"A roll of {tables.abilities[skill].name}"
        self.call(game, name, skill, self.source or "", self.shadow)


def _answer_or_hold(game: FirstGame, hero: Hero, roll: Callable[[], None]) -> None:
    note_answer(game, hero, roll)
    play = game.company.play
    held = {key: each for key, each in play.held_rolls.items() if key != hero.id}
    if play.pending_roll:
        held[hero.id] = play.pending_roll
    game.change_play(pending_roll=None, held_rolls=held)


class AnswerRoll(Attempt, tag="answer-roll"):
    """One hero makes the roll that the company has been asked for. If it must wait, settle-answer goes on with it."""

    def apply(self, game: FirstGame) -> None:
        call = need_call(game)
        roll = Roll(**fields_for(game, self), skill=call.skill, source=call.source or None, shadow=call.shadow)
        _answer_or_hold(game, game.hero(self.hero), partial(roll.apply, game))


class RollTogether(RollingForAll, tag="roll-together"):
    """Make the company's roll for all who have not, or for some `heroes`. Any that Hope would save is held.

    `rolls` holds any real dice, by hero.
    """

    def apply(self, game: FirstGame) -> None:
        need_call(game)
        due = [hero for hero in still_to_roll(game) if not hero.knocked_out]
        for hero, roll in self.rollers(game, due):
            with naming_the_roller(hero):
                AnswerRoll(hero=hero.id, roll=roll, bonus="ask").apply(game)


class SettleAnswer(SettlingHeld, tag="settle-answer"):
    """Settle a `hero`'s part of the company's roll, as settle-roll does. With no hero, all that are held stand."""

    def apply(self, game: FirstGame) -> None:
        for key, held in self.among(game, game.company.play.held_rolls).items():
            _answer_or_hold(game, game.hero(key), partial(self.settle, game, held))
