"""The company rolls together."""

from functools import partial

from tor_desktop.editions.second.play.attempts import Attempt, Roll, ShadowTest
from tor_desktop.editions.second.play.journeys import ResistDread, ShedFatigue, due_to_roll_together
from tor_desktop.editions.second.play.records import Journey
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.fight import FightGame
from tor_desktop.rules.play.together import (
    Calling,
    RollingForAll,
    fields_for,
    naming_the_roller,
    need_call,
    note_answer,
    still_to_roll,
)
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.record import Names
from tor_desktop.rules.refusal import Refusal


class CallRoll(Calling, tag="call-roll"):
    """Ask the company, or some `heroes`, for a roll of a `skill`, or for a test against `shadow` from a `source`."""

    def apply(self, game: SecondGame) -> None:
        tables = game.tables
        if self.skill and (self.source or self.shadow):
            raise Refusal("The source of the Shadow says what is rolled, so leave the skill out.")
        if self.skill:
            skill = find_key(self.skill, {**tables.skills, **tables.stature}, "skill")
            self.call(game, f"A roll of {tables.abilities[skill].name}", skill, "", 0)
            return
        if not (self.source or self.shadow):
            raise Refusal("Say which skill is rolled, or which source of Shadow is resisted.")
        key = find_key(self.source or next(iter(tables.shadow_sources)), tables.shadow_sources, "source of Shadow")
        source = tables.shadow_sources[key]
        self.call(game, f"A Shadow test against {source.name}", source.test, key, self.shadow or 1)


class AnswerRoll(Attempt, tag="answer-roll"):
    """One hero makes the roll that the company has been asked for."""

    def known_facts(self, game: FightGame) -> set[str]:
        call = game.company.play.called
        return super().known_facts(game) | ({RollKind.SHADOW_TEST, call.source} if call and call.source else set())

    def apply(self, game: SecondGame) -> None:
        call = need_call(game)
        fields = fields_for(game, self)
        roll: Attempt = (
            ShadowTest(**fields, source=call.source, amount=call.shadow)
            if call.source
            else Roll(**fields, skill=call.skill)
        )
        note_answer(game, game.hero(self.hero), partial(roll.apply, game))


class HopefulRolling(RollingForAll):
    hope: Names = ()

    def spenders(self, game: SecondGame) -> set[str]:
        return {game.hero(name).id for name in self.hope}


class RollTogether(HopefulRolling, tag="roll-together"):
    """Make the company's roll for all who have not, or for some `heroes`.

    `rolls` holds any real dice, by hero. Those named in `hope` spend it.
    """

    def apply(self, game: SecondGame) -> None:
        need_call(game)
        for hero, roll in self.rollers(game, still_to_roll(game)):
            with naming_the_roller(hero):
                AnswerRoll(hero=hero.id, roll=roll, hope=hero.id in self.spenders(game)).apply(game)


class RollForTravellers(HopefulRolling, tag="roll-for-travellers"):
    """The travellers, or some `heroes`, resist the journey's Dread, or on arrival shed its Fatigue.

    `rolls` holds any real dice, by hero. Those named in `hope` spend it.
    """

    def apply(self, game: SecondGame) -> None:
        journey = Journey.need(game)
        kind = ResistDread if journey.dread else ShedFatigue
        for hero, roll in self.rollers(game, due_to_roll_together(game, journey)):
            with naming_the_roller(hero):
                kind(hero=hero.id, roll=roll, hope=hero.id in self.spenders(game)).apply(game)
