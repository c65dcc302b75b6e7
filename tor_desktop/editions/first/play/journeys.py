"""Journeys: their legs and Fatigue tests."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.first.actions.health import GainFatigue, rest_on_the_road
from tor_desktop.editions.first.play.attempts import Attempt
from tor_desktop.editions.first.play.records import FirstScene, Journey, Leg
from tor_desktop.editions.first.power_tables import Power
from tor_desktop.editions.first.state import POSITIVE_ENCOUNTERS, FirstGame, Hero
from tor_desktop.rules.dice import EYE, GANDALF
from tor_desktop.rules.lands.atlas import terrains_along
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.names import find_key
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.play.scene import added, require_among
from tor_desktop.rules.play.travel import (
    SettingOut,
    arrive,
    note_result,
    pass_days_on_the_road,
    point_out_a_far_start,
    season_for,
    travellers,
)
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.record import Name, Positive
from tor_desktop.rules.refusal import Kind
from tor_desktop.rules.rings.actions import trigger_rings
from tor_desktop.rules.words import counted

# In miles.
LONGEST_LEG = 5_000


def legs_by_test(journey: Journey) -> list[Leg]:
    """The leg of each Fatigue test, in order."""
    return [leg for leg in journey.legs for _ in range(leg.tests)]


def rolls_left(journey: Journey, hero: str) -> int:
    return max(0, len(legs_by_test(journey)) - journey.tested.get(hero, 0))


def hazards_due(journey: Journey) -> int:
    return max(0, journey.eyes - journey.hazards) if journey.failed else 0


class BeginJourney(SettingOut, tag="begin-journey"):
    """Set out, with heroes in their roles. The company is bound `to` a place.

    A kept `route`, or one `via` points of the map, gives a leg for each kind of ground. Others are added with add-leg.
    """

    mode: Name = "foot"
    season: Name | None = None
    region: Name | None = None
    ponies: bool = False

    def apply(self, game: FirstGame) -> None:
        heroes, roles = self.party(game)
        via = self.waypoints(game)
        destination = self.destination(game)
        journey = Journey(name=self.name or destination, destination=destination, via=via, heroes=heroes, roles=roles)
        journey.begin(game, f"{len(heroes)} set out")
        point_out_a_far_start(game, via)
        for leg in legs_along(game, via):
            replace(leg, mode=self.mode, season=self.season, region=self.region, ponies=self.ponies).apply(game)
        for guide in map(game.hero, roles["guide"]):
            powers: InForce[Power] = standing_powers(game, guide)
            empty = [key for key, holders in roles.items() if not holders]
            for name in powers.names(lambda power: power.allows.fills_empty_roles)[:1] if empty else ():
                Journey.change(game, roles=roles | dict.fromkeys(empty, (guide.id,)))
                game.say(f"By {name}, {guide.name} fills every empty role.", guide)


class AddLeg(TableAction, tag="add-leg"):
    """Add a leg of so many `miles` to the journey. A `region` sets the TN of its Fatigue tests."""

    miles: Annotated[int, Meta(ge=1, le=LONGEST_LEG)]
    terrain: Name = "easy"
    mode: Name = "foot"
    season: Name | None = None
    region: Name | None = None
    ponies: bool = False

    def leg(self, game: FirstGame) -> Leg:
        rules = game.tables.journeys
        terrain = rules.terrains[find_key(self.terrain, rules.terrains, "terrain")]
        mode = rules.modes[find_key(self.mode, rules.modes, "way to travel")]
        season = rules.seasons[season_for(game, self.season, rules.seasons)]
        region = rules.regions[find_key(self.region, rules.regions, "region")] if self.region else None
        days = ceil(self.miles * terrain.multiplier / mode.miles)
        return Leg(
            text=f"{self.miles} miles, {terrain.name.lower()} ground, {mode.name.lower()}, in {season.name.lower()}",
            days=days,
            tests=ceil(days / season.days),
            tn=region.tn if region else game.tables.usual_tn,
            fatigue=max(0, season.fatigue - (rules.carried_relief if self.ponies or mode.carries else 0)),
        )

    def apply(self, game: FirstGame) -> None:
        journey = Journey.need(game)
        leg = self.leg(game)
        Journey.change(game, legs=(*journey.legs, leg))
        game.say(
            f"A leg of {leg.text}: {counted(leg.days, 'day')}, {counted(leg.tests, 'Fatigue test')} at TN {leg.tn}."
        )


def legs_along(game: FirstGame, via: Sequence[Spot]) -> list[AddLeg]:
    """One for each kind of ground, on foot."""
    grounds = Counter(each.going for each in terrains_along(game, via))
    return [AddLeg(miles=hexes * game.tables.lands.miles_a_hex, terrain=going) for going, hexes in grounds.items()]


class JourneyAttempt(Attempt):
    scene: ClassVar[type[FirstScene] | None] = Journey

    def travelling(self, game: FirstGame) -> tuple[Journey, Hero]:
        journey = Journey.need(game)
        hero = game.hero(self.hero)
        require_among(game, hero, journey.heroes, "journey")
        return journey, hero


class PlanRoute(JourneyAttempt, tag="plan-route"):
    """Before any Fatigue test, a Lore roll wins bonus dice for the journey."""

    kinds = (RollKind.PRELIMINARY,)

    def apply(self, game: FirstGame) -> None:
        journey, hero = self.travelling(game)
        game.require(
            not (journey.tested or journey.held), Kind.WRONG_TIME, "The route is planned before any Fatigue test."
        )
        game.require(hero.id not in journey.prepared, Kind.ALREADY_DONE, f"{hero.name} has rolled for bonus dice.")
        if throw := self.attempt(game, game.tables.journeys.planning_skill):
            self.win_dice(game, throw)
            note_result(game, journey, throw)


class FatigueTest(JourneyAttempt, tag="fatigue-test"):
    """The hero's next Fatigue test. What a failure costs is kept until arrival, and each Eye is a hazard to come."""

    kinds = (RollKind.FATIGUE_TEST,)

    def apply(self, game: FirstGame) -> None:
        journey, hero = self.travelling(game)
        if not rolls_left(journey, hero.id):
            game.impossible(Kind.WRONG_TIME, f"{hero.name} has no Fatigue test to make on the legs so far.")
        if hero.id in journey.held:
            game.impossible(Kind.PENDING, f"{hero.name}'s last Fatigue test is still to be settled.")
        leg = legs_by_test(journey)[journey.tested.get(hero.id, 0)]
        if not (throw := self.attempt(game, game.tables.journeys.roles["guide"].skill, leg.tn + journey.astray)):
            return
        boon = throw.face == GANDALF and game.uses(POSITIVE_ENCOUNTERS)
        Journey.change(
            game,
            tested=added(journey.tested, hero.id, 1),
            fatigue=added(journey.fatigue, hero.id, 0 if throw.success else leg.fatigue),
            passed=journey.passed | {hero.id: (*journey.passed.get(hero.id, ()), throw.success)},
            failed=journey.failed or not throw.success,
            eyes=journey.eyes + 1 if throw.face == EYE else journey.eyes,
            boons=journey.boons + 1 if boon else journey.boons,
        )
        note_result(game, journey, throw)
        if not throw.success:
            game.say(f"{hero.name} will feel {leg.fatigue} more Fatigue on arrival.", hero)
        if boon:
            game.say("Something good happens on the road.", hero)


class JourneyTask(Attempt, tag="journey-task"):
    """One of the few tasks that a traveller may try on a day of the journey, with any `skill`."""

    skill: Name

    def apply(self, game: FirstGame) -> None:
        journey = Journey.need(game)
        hero = game.hero(self.hero)
        most = game.tables.journeys.tasks_a_day
        require_among(game, hero, journey.heroes, "journey")
        busy = f"A day allows {counted(most, 'task')}, and {hero.name} has none left on day {journey.day}."
        game.require(journey.tasks_today(hero.id) < most, Kind.ALREADY_DONE, busy)
        if throw := self.attempt(game, find_key(self.skill, game.tables.skills, "common skill")):
            note_result(game, journey, throw)
            Journey.change(game, tasks=journey.tasks | {hero.id: (*journey.tasks.get(hero.id, ()), journey.day)})


def _pass_days(game: FirstGame, journey: Journey, days_in_all: int) -> None:
    """A new day allows a new Healing roll."""
    if days_in_all > journey.days_passed:
        for hero in travellers(game, journey):
            game.change(hero, treatment_failed=False)
    pass_days_on_the_road(game, journey, days_in_all)


def _sleep_on_the_road(game: FirstGame, journey: Journey, nights: int) -> None:
    sleepers = travellers(game, journey)
    for hero in sleepers:
        rest_on_the_road(game, hero, nights)
    # As with any rest, time passes for a Ring when the whole company sleeps.
    if len(sleepers) == len(game.heroes):
        for _ in range(nights):
            trigger_rings(game, "night")


class SetJourneyDay(TableAction, tag="set-journey-day"):
    """Say which `day` of the journey it is; without one, it is the next.

    Each new day counts a night on the road, unless the travellers have `rested` already.
    """

    day: Positive | None = None
    rested: bool = False

    def apply(self, game: FirstGame) -> None:
        journey = Journey.need(game)
        day = self.day or journey.day + 1
        game.require(day <= journey.days, Kind.NOT_ALLOWED, f"The legs so far take {counted(journey.days, 'day')}.")
        journey.correct(game, day=day)
        nights = day - 1 - journey.days_passed
        if nights > 0 and not self.rested:
            _sleep_on_the_road(game, journey, nights)
        _pass_days(game, journey, day - 1)


class EndJourney(TableAction, tag="end-journey"):
    """Arrive: the Fatigue of the road goes on the sheets."""

    notable = True

    def apply(self, game: FirstGame) -> None:
        journey = Journey.need(game)
        for hero in travellers(game, journey):
            left = rolls_left(journey, hero.id)
            game.require(not left, Kind.PENDING, f"{hero.name} has {counted(left, 'Fatigue test')} to make.")
        game.require(not (hazards_due(journey) or journey.hazard), Kind.PENDING, "A hazard is still to be faced.")
        _pass_days(game, journey, journey.days)
        days = counted(journey.days, "day")
        journey.end(game, f" after {days}. The travellers have arrived", days)
        arrive(game, journey, journey.days)
        for key, amount in journey.fatigue.items():
            GainFatigue(hero=key, amount=amount).apply(game)
