"""Councils."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.second.play.attempts import Attempt, Result, pool_of, standing_dice
from tor_desktop.editions.second.play.records import Council, Try
from tor_desktop.editions.second.play.tables import CouncilHappening
from tor_desktop.editions.second.state import COUNCILS, SecondGame
from tor_desktop.rules.adventurers.condition import LoseEndurance
from tor_desktop.rules.dice import EYE, GANDALF, TypedRoll
from tor_desktop.rules.lands.folk import folk_id, folk_name
from tor_desktop.rules.lands.gazetteer import people_of, spelt_as_known
from tor_desktop.rules.lands.meetings import EndingAMeeting, remember_manner
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play.fight import FightGame
from tor_desktop.rules.play.records import Modifier, Pool, TableAction
from tor_desktop.rules.play.rolling import faces_of, feat_die
from tor_desktop.rules.play.scene import Occasion, keys_of, row_for
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.record import Label, Name, Named, Names, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.terms import Term
from tor_desktop.rules.words import counted, listed, signed

Resistance = Annotated[int, Meta(ge=1, le=99)]
Tally = Annotated[int, Meta(ge=0, le=99)]


def _manner(game: SecondGame, council: Council) -> dict[str, str | tuple[str, ...]]:
    """What is remembered of the audience for the next council, by the fields of `begin-council`."""

    def those(dice: dict[str, int], *, liked: bool) -> tuple[str, ...]:
        return tuple(skill for skill, count in dice.items() if (count > 0) == liked)

    return {
        "folk": folk_name(game.tables, folk_id(game, council.folk)),
        "attitude": council.attitude,
        "liked": "".join(those(council.introductions, liked=True)),
        "disliked": "".join(those(council.introductions, liked=False)),
        "preferred": those(council.tastes, liked=True),
        "unfitting": those(council.tastes, liked=False),
    }


class BeginCouncil(TableAction, tag="begin-council"):
    """Begin a council. Each hero's Standing with the `folk` gives dice, unless one `attitude` is set for all.

    With the councils module: `secondary_goals`, `time`, the `liked` and `disliked` introduction, and the
    `preferred` and `unfitting` skills.
    """

    name: Label = ""
    resistance: Resistance = 3
    goal: Remark = ""
    folk: Name | None = None
    attitude: Name | None = None
    secondary_goals: Names = ()
    time: Name | None = None
    liked: Name | None = None
    disliked: Name | None = None
    preferred: Names = ()
    unfitting: Names = ()

    def apply(self, game: SecondGame) -> None:
        rules = game.tables.councils
        levels = game.tables.standing.levels
        fuller = self.secondary_goals or self.time or self.liked or self.disliked or self.preferred or self.unfitting
        if fuller and not game.uses(COUNCILS):
            game.impossible(Kind.NOT_ALLOWED, f"This campaign does not use the {COUNCILS} module.")
        most = rules.most_secondary_goals
        game.require(len(self.secondary_goals) <= most, Kind.NOT_ALLOWED, f"At most {most} secondary goals can be set.")
        tastes = _tastes(game, self.preferred, self.unfitting)
        balanced = not sum(tastes.values()) and len(tastes) <= 2 * rules.most_preferred
        unfair = f"The numbers of preferred and unfitting skills must be equal, and at most {rules.most_preferred}."
        game.require(balanced, Kind.NOT_ALLOWED, unfair)
        person = spelt_as_known(self.name, people_of(game))
        council = Council(
            name=person,
            audience=person,
            resistance=self.resistance,
            folk=self.folk or "",
            attitude=find_key(self.attitude, levels, "attitude") if self.attitude else "",
            goal=self.goal,
            secondary_goals=self.secondary_goals,
            extra_time=rules.times[find_key(self.time, rules.times, "amount of time")].rolls if self.time else 0,
            introductions=_tastes(game, (self.liked,) if self.liked else (), (self.disliked,) if self.disliked else ()),
            tastes=tastes,
            last_played=Occasion.now(game),
        )
        council.begin(game, f"Resistance {self.resistance}" + (f", for “{self.goal}”" if self.goal else ""))
        remember_manner(game, person, _manner(game, council))


def _tastes(game: SecondGame, liked: tuple[str, ...], disliked: tuple[str, ...]) -> dict[str, int]:
    good = keys_of(liked, game.tables.skills, "skill")
    bad = keys_of(disliked, game.tables.skills, "skill")
    if both := [game.tables.skills[key].name for key in good if key in bad]:
        raise Refusal(f"{listed(both)} cannot be both liked and disliked.")
    dice = game.tables.councils.taste_dice
    return dict.fromkeys(good, dice) | dict.fromkeys(bad, -dice)


class CouncilRoll(Attempt, tag="council-roll"):
    """The introduction, and after it each roll of the council. A `cause` lets a skill be used again.

    With `addresses` the roll deals with a distraction, and uses none of the time.
    """

    skill: Name
    cause: Remark = ""
    addresses: bool = False

    def apply(self, game: SecondGame) -> None:
        council = Council.play_on(game)
        hero = game.hero(self.hero)
        skill = find_key(self.skill, game.tables.skills, "skill")
        if self.addresses and not council.distracted:
            game.impossible(Kind.WRONG_TIME, "Nothing is distracting the council.")
        if not self.addresses:
            council = _let_distraction_pass(game)
            game.require(not council.is_out_of_time, Kind.WRONG_TIME, f"All {council.limit} rolls have been made.")
            repeated = game.uses(COUNCILS) and any((hero.id, skill) == (t.hero, t.skill) for t in council.tries)
            again = f"{hero.name} has used {game.tables.skills[skill].name}; say what has changed to allow it again."
            game.require(self.cause or not repeated, Kind.ALREADY_DONE, again)
        if not (result := self._speak(game, council, skill)):
            return
        throw = result.throw
        spoken = Try(hero=hero.id, skill=skill, score=throw.score)
        if self.addresses:
            if throw.success:
                Council.change(game, distracted=False)
                game.say("The council's attention was won back.")
            _let_distraction_pass(game)
        elif council.introduction:
            council = Council.change(game, tries=(*council.tries, spoken), score=council.score + throw.score)
            game.say(f"{self.cause.rstrip('.') + '. ' if self.cause else ''}The council stands at {council.tally}.")
        else:
            rules = game.tables.councils
            base = (rules.limit if throw.success else rules.botched_limit) or council.resistance
            more = result.powers.parts(lambda power: power.roll.time_limit)
            limit = max(1, base + throw.icons + council.extra_time + sum(amount for _, amount in more))
            Council.change(game, introduction=spoken, limit=limit)
            by_powers = "".join(f" ({name} {signed(amount)})" for name, amount in more)
            game.say(
                f"The time limit is {limit}{by_powers}{'' if throw.success else ', and failure will be a disaster'}."
            )

    def known_facts(self, game: FightGame) -> set[str]:
        council = Council.of(game)
        return super().known_facts(game) | (set() if council and council.introduction else {RollKind.INTRODUCTION})

    def _attitude(self, game: SecondGame, council: Council, skill: str) -> Modifier:
        levels = game.tables.standing.levels
        attitudes = [("", 0)]
        if level := levels.get(council.attitude):
            attitudes = [(level.name, level.dice)]
        elif council.folk:
            attitudes = [standing_dice(game, game.hero(self.hero), council.folk)]
        for each in self.foreseen_powers(game, skill):
            if least := levels.get(each.power.roll.least_attitude):
                attitudes.append((f"{least.name} by {each.name}", least.dice))
        return max(attitudes, key=lambda attitude: attitude[1])

    def _speak(self, game: SecondGame, council: Council, skill: str) -> Result | None:
        hero = game.hero(self.hero)
        taste = (council.tastes if council.introduction else council.introductions).get(skill, 0)
        pool = pool_of(
            game, hero, skill, ("preferred" if taste > 0 else "unfitting", taste), self._attitude(game, council, skill)
        )
        pool = replace(pool, favoured=pool.favoured or council.favoured, ill_favoured=council.ill_favoured)
        result = replace(self, inspired=self.inspired or hero.id in council.inspired).resolve(game, pool, skill)
        inspired = tuple(key for key in council.inspired if key != hero.id)
        Council.change(game, inspired=inspired, favoured=False, ill_favoured=False)
        return result


def audience(game: SecondGame, council: Council) -> str:
    attitude = row(game.tables.standing.levels, council.attitude, Named).name if council.attitude else ""
    return ", ".join(filter(None, (folk_name(game.tables, council.folk), attitude)))


def _shift(game: SecondGame, resistance: int, limit: int) -> Council:
    was = Council.need(game)
    was.correct(game, resistance=max(1, was.resistance + resistance), limit=max(1, len(was.tries), was.limit + limit))
    return Council.need(game)


def _let_distraction_pass(game: SecondGame) -> Council:
    if not Council.need(game).distracted:
        return Council.need(game)
    Council.change(game, distracted=False)
    return _shift(game, 0, -game.tables.councils.distraction)


class CouncilEvent(TableAction, tag="council-event"):
    """Roll on the table of events, or bring in a planned `event`. An accident befalls the `victim`, by `harm`."""

    event: Name | None = None
    roll: TypedRoll | None = None
    victim: Name | None = None
    harm: TypedRoll | None = None

    module = COUNCILS
    loremasters_fields = ("roll", "harm")

    def apply(self, game: SecondGame) -> None:
        events = game.tables.councils.events
        if not (introduction := Council.need(game).introduction):
            game.impossible(Kind.WRONG_TIME, "Events come after the introduction.")
        victim = game.hero(self.victim or introduction.hero)
        _let_distraction_pass(game)
        if self.event:
            event = events[find_key(self.event, events, "event")]
            how = "planned"
        elif throw := feat_die(game, Pool(what="The event"), self.roll):
            event = events[row_for(events, throw.face)]
            how = faces_of(throw)
        else:
            return
        game.say(f"{event.name} ({how}). {event.note}".strip())
        self._befall(game, event)
        if event.harms and (harm := feat_die(game, Pool(what="The harm"), self.harm)):
            loss = {GANDALF: 0, EYE: victim.endurance}.get(harm.face, harm.face)
            game.say(f"The accident befalls {victim.name} and one of the audience: {faces_of(harm)}.", victim)
            if loss and victim.endurance:
                LoseEndurance(hero=victim.id, amount=loss).apply(game)

    def _befall(self, game: SecondGame, event: CouncilHappening) -> None:
        Council.play_on(game)
        council = _shift(game, event.resistance, event.limit)
        Council.change(
            game,
            inspired=tuple(hero.id for hero in game.heroes) if event.inspires else council.inspired,
            favoured=council.favoured or event.favoured,
            ill_favoured=council.ill_favoured or event.ill_favoured,
            distracted=event.distracts,
        )


class CorrectCouncil(TableAction, tag="correct-council"):
    """Correct the council's figures."""

    resistance: Resistance | None = None
    limit: Resistance | None = None
    score: Tally | None = None

    def apply(self, game: SecondGame) -> None:
        Council.need(game).correct(game, resistance=self.resistance, limit=self.limit, score=self.score)


class Outcome(Term):
    GREAT_SUCCESS = "great-success", "great success"
    SUCCESS = "success", "success"
    FAILURE = "failure", "failure"
    DISASTER = "disaster", "disaster"

    @property
    def is_a_success(self) -> bool:
        return self in (Outcome.GREAT_SUCCESS, Outcome.SUCCESS)


def outcome_of(game: SecondGame, council: Council) -> Outcome:
    if council.score > council.resistance and game.uses(COUNCILS):
        return Outcome.GREAT_SUCCESS
    if council.score >= council.resistance:
        return Outcome.SUCCESS
    was_introduced_well = council.introduction and council.introduction.score
    return Outcome.FAILURE if council.score and was_introduced_well else Outcome.DISASTER


class EndCouncil(EndingAMeeting, tag="end-council"):
    """End the council. Spare successes buy the secondary `goals`; a failure can win one goal for a `woe`.

    What the company has `promised`, and what it `was_promised`, become loose ends, `due` and `their_due` by some date.
    """

    goals: Names | None = None
    woe: Remark = ""
    abandon: bool = False

    notable = True

    def _consequences(self, council: Council, outcome: Outcome, won: list[str]) -> Iterator[str]:
        if won:
            yield f"Won: {listed(won)}"
        if self.woe:
            yield f"The price: {self.woe.rstrip('.')}"
        if outcome is Outcome.GREAT_SUCCESS and not council.secondary_goals:
            yield "The audience may give more than was asked"
        if outcome is Outcome.DISASTER:
            yield "The company is now seen as a threat"

    def apply(self, game: SecondGame) -> None:
        # A distraction that passes only now is no more play.
        last_played = Council.need(game).last_played
        council = replace(_let_distraction_pass(game), last_played=last_played)
        if self.abandon:
            council.end(game, " with nothing decided", "nothing decided")
            self.remember(game, council, "nothing was decided")
            return
        outcome = outcome_of(game, council)
        spare = max(0, council.score - council.resistance)
        early = f"The council stands at {council.tally}, and there is still time."
        game.require(council.is_out_of_time or outcome.is_a_success, Kind.PENDING, early)
        if self.woe:
            game.require(
                outcome is Outcome.FAILURE, Kind.NOT_ALLOWED, f"Woe is for a failure, and this is a {outcome}."
            )
        offered = {goal: Named(name=goal) for goal in council.secondary_goals}
        won = list(council.secondary_goals[:spare] if self.goals is None else keys_of(self.goals, offered, "goal"))
        allowed = 1 if self.woe else spare
        game.require(len(won) <= allowed, Kind.CANNOT_AFFORD, f"That buys {counted(allowed, 'secondary goal')}.")
        if outcome.is_a_success or (self.woe and not won):
            won.insert(0, council.goal)
        self._conclude(game, council, outcome, [goal for goal in won if goal])

    def _conclude(self, game: SecondGame, council: Council, outcome: Outcome, won: list[str]) -> None:
        verdict = "success with woe" if self.woe else str(outcome)
        consequences = list(self._consequences(council, outcome, won))
        told = ". ".join((f" in {verdict}, at {council.tally}", *consequences))
        council.end(game, told, verdict, " ".join(f"{each}." for each in consequences))
        memories = [str(outcome)]
        if won:
            memories.append(f"won {listed(won)}")
        elif council.goal:
            memories.append(f"asked for “{council.goal}”")
        if self.woe:
            memories.append(f"the price: {self.woe}")
        self.remember(game, council, "; ".join(memories))
