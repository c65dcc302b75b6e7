"""Skill endeavours."""

from tor_desktop.editions.second.play.attempts import Attempt
from tor_desktop.editions.second.play.councils import Resistance, Tally
from tor_desktop.editions.second.play.records import Endeavour, Try
from tor_desktop.editions.second.play.tables import Risk
from tor_desktop.editions.second.state import SecondGame
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.record import Label, Name
from tor_desktop.rules.refusal import Kind


class BeginEndeavour(TableAction, tag="begin-endeavour"):
    """Begin a task of many rolls. The `time` there is, or a `limit`, says how many; with neither there is no hurry."""

    name: Label = ""
    resistance: Resistance = 3
    time: Name | None = None
    limit: Resistance | None = None
    risk: Name = "standard"

    def apply(self, game: SecondGame) -> None:
        rules = game.tables.endeavours
        limit = 0
        if self.time:
            rolls = rules.times[find_key(self.time, rules.times, "amount of time")].rolls
            limit = rolls + (self.resistance if rules.from_resistance else 0)
        limit = self.limit or limit
        risk = find_key(self.risk, rules.risks, "risk")
        terms = f"Resistance {self.resistance}, with {f'a time limit of {limit}' if limit else 'no time limit'}"
        Endeavour(name=self.name, resistance=self.resistance, limit=limit, risk=risk).begin(game, terms)


def is_decided(endeavour: Endeavour) -> bool:
    return endeavour.ruined or endeavour.is_out_of_time or endeavour.score >= endeavour.resistance


def outcome_of(endeavour: Endeavour) -> str:
    if endeavour.score >= endeavour.resistance:
        return "success"
    return "disaster" if endeavour.ruined else "failure"


class EndeavourRoll(Attempt, tag="endeavour-roll"):
    """A roll towards the endeavour: a success counts 1, and 1 for each icon."""

    skill: Name

    def apply(self, game: SecondGame) -> None:
        endeavour = Endeavour.need(game)
        skill = find_key(self.skill, game.tables.skills, "skill")
        game.require(not is_decided(endeavour), Kind.WRONG_TIME, f"The endeavour is decided, at {endeavour.tally}.")
        if throw := self.attempt(game, skill):
            risk = row(game.tables.endeavours.risks, endeavour.risk, Risk)
            endeavour = Endeavour.change(
                game,
                tries=(*endeavour.tries, Try(hero=throw.pool.hero, skill=skill, score=throw.score)),
                score=endeavour.score + throw.score,
                ruined=risk.ruins and not throw.success,
            )
            game.say(f"The endeavour stands at {endeavour.tally}.{'' if throw.success else f' {risk.note}'}")


class CorrectEndeavour(TableAction, tag="correct-endeavour"):
    """Correct the endeavour's figures. A `limit` of 0 is none."""

    resistance: Resistance | None = None
    limit: Tally | None = None
    score: Tally | None = None

    def apply(self, game: SecondGame) -> None:
        Endeavour.need(game).correct(game, resistance=self.resistance, limit=self.limit, score=self.score)


class EndEndeavour(TableAction, tag="end-endeavour"):
    """End the endeavour, or give it up."""

    notable = True

    def apply(self, game: SecondGame) -> None:
        endeavour = Endeavour.need(game)
        if is_decided(endeavour):
            outcome = str(outcome_of(endeavour))
            endeavour.end(game, f" in {outcome}, at {endeavour.tally}", outcome)
        else:
            endeavour.end(game, f" unfinished, at {endeavour.tally}", "unfinished")
