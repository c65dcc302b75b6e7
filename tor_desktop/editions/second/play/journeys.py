"""Journeys."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.editions.second import gear, mounts, traits
from tor_desktop.editions.second.actions.health import GainFatigue, TakeWound
from tor_desktop.editions.second.automatic import regain_hope
from tor_desktop.editions.second.play.attempts import Attempt, ridden, swiftness
from tor_desktop.editions.second.play.records import Journey
from tor_desktop.editions.second.play.tables import JourneyHappening, Season
from tor_desktop.editions.second.power_tables import Power
from tor_desktop.editions.second.state import MOUNTS, Hero, SecondGame
from tor_desktop.rules.company.reminders import undertakings_in_force
from tor_desktop.rules.dice import EYE, TypedRoll, worth
from tor_desktop.rules.lands.atlas import terrains_along
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.names import find_key, row
from tor_desktop.rules.play.records import Pool, TableAction, Throw
from tor_desktop.rules.play.rolling import Pip, faces_of, feat_die, success_die
from tor_desktop.rules.play.scene import added, require_among, row_for
from tor_desktop.rules.play.travel import (
    SettingOut,
    Waymark,
    arrive,
    mark_the_way,
    note_result,
    note_who_faced_it,
    pass_days_on_the_road,
    point_out_a_far_start,
    season_for,
)
from tor_desktop.rules.powers.combat import standing_powers
from tor_desktop.rules.powers.facts import RollKind
from tor_desktop.rules.powers.matching import InForce
from tor_desktop.rules.record import Name
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.words import counted, hexes_in_words, listed

Hexes = Annotated[int, Meta(ge=0, le=200)]
_DREAD_WAITS = "Some Dread is still to be resisted."


def days_for(game: SecondGame, hexes: int, hard_hexes: int, *, riding: bool = False, forced: bool = False) -> int:
    rules = game.tables.journeys
    days = -(-hexes // (rules.forced_hexes if forced else 1)) + hard_hexes
    return -(-days // (rules.riding_divisor if riding else 1))


def _days_of_marching(game: SecondGame, journey: Journey) -> int:
    return days_for(game, journey.hexes, journey.hard_hexes, riding=journey.riding, forced=journey.forced)


def days_of(game: SecondGame, journey: Journey) -> int:
    """A short cut cannot take back a day that has passed."""
    return max(1, _days_of_marching(game, journey) + journey.delay, journey.days_passed)


def hexes_along(game: SecondGame, via: Sequence[Spot]) -> tuple[int, int]:
    """All that a route enters, and the hard ones."""
    terrains = terrains_along(game, via)
    return len(terrains), sum(each.hard for each in terrains)


def vigour_of(game: SecondGame, hero: Hero) -> int:
    if not game.uses(MOUNTS):
        return mounts.book_vigour(game.tables, hero).total
    herd = [mounts.vigour(game.tables, hero, mount).total for mount in ridden(game, hero)]
    return max([0, *herd, *(vigour for _, vigour in mounts.pony_by_virtue(game, hero))])


def _tire(game: SecondGame, hero: Hero, amount: int) -> None:
    """Only what this journey has brought can be shed at its end."""
    journey = Journey.need(game)
    tables = game.tables
    heavy = any(gear.carried(tables, hero, tag) for tag in ("mail", "helm", "shield"))
    if not heavy and traits.granted(tables, hero, lambda e: e.tireless_when_light):
        return
    if amount := max(amount, -journey.fatigue.get(hero.id, 0)):
        Journey.change(game, fatigue=added(journey.fatigue, hero.id, amount))
        GainFatigue(hero=hero.id, amount=amount).apply(game)


def due_to_resist(game: SecondGame, journey: Journey) -> list[Hero]:
    """The heroes on whom Dread lies. The march does not wait for one who cannot roll."""
    return [hero for hero in game.heroes if hero.id in journey.dread and hero.endurance]


def _under_way(game: SecondGame) -> Journey:
    journey = Journey.need(game)
    if journey.arrived:
        game.impossible(Kind.WRONG_TIME, "The company has arrived.")
    return journey


def _allowances(game: SecondGame, hero: str) -> InForce[Power]:
    return standing_powers(game, game.hero(hero))


def _milder_for(game: SecondGame, journey: Journey, role: str) -> dict[str, str]:
    """The heroes in that role for whom the land is milder, each with the power that makes it so."""
    return {
        key: name
        for key in journey.roles[role]
        for name in _allowances(game, key).names(lambda p: p.allows.milder_land)
    }


def _event_pool(game: SecondGame, journey: Journey, land: str, role: str) -> tuple[Pool, dict[str, str]]:
    """With the heroes whose own power made it milder. The lands are listed from the mildest."""
    lands = list(game.tables.journeys.lands)
    place = lands.index(land)
    causes = []
    for each in (each for key in journey.heroes[:1] for each in _allowances(game, key)):
        if each.power.allows.land in lands[:place]:
            place = lands.index(each.power.allows.land)
            causes.append(each.name)
    milder = _milder_for(game, journey, role) if place else {}
    if milder:
        place -= 1
        causes.append(next(iter(milder.values())))
    counted_as = game.tables.journeys.lands[lands[place]]
    what = f"The event, as in {counted_as.name} by {listed(causes)}" if causes else "The event"
    pool = Pool(what=what, favoured=counted_as.favoured, ill_favoured=counted_as.ill_favoured, powers=tuple(causes))
    return pool, milder


class BeginJourney(SettingOut, tag="begin-journey"):
    """Set out over so many `hexes`, of which some may be hard; `riding` if everyone is, or on a `forced` march.

    A kept `route`, or one `via` points of the map, gives the hexes. The company is bound `to` a place.
    """

    hexes: Annotated[int, Meta(ge=1, le=200)] | None = None
    hard_hexes: Hexes | None = None
    season: Name | None = None
    land: Name = "wild"
    riding: bool = False
    forced: bool = False

    def apply(self, game: SecondGame) -> None:
        heroes, roles = self.party(game)
        rules = game.tables.journeys
        via = self.waypoints(game)
        drawn, drawn_hard = hexes_along(game, via)
        hexes = self.hexes or drawn or 1
        hard_hexes = min(drawn_hard, hexes) if self.hard_hexes is None else self.hard_hexes
        if hard_hexes > hexes:
            raise Refusal(f"A route of {hexes} hexes cannot have {hard_hexes} hard ones.")
        more_roles = [
            (key, each) for key in heroes for each in _allowances(game, key) if each.power.allows.role in roles
        ]
        for key, each in more_roles:
            roles[each.power.allows.role] = tuple(dict.fromkeys((*roles[each.power.allows.role], key)))
        for key, role in rules.roles.items():
            game.require(roles.get(key), Kind.NOT_ALLOWED, f"The company needs a {role.name}.")
        game.require(hexes <= rules.longest, Kind.NOT_ALLOWED, f"Split a route of over {rules.longest} hexes.")
        for hero in map(game.hero, heroes if self.riding and game.uses(MOUNTS) else ()):
            game.require(ridden(game, hero), Kind.NOT_ALLOWED, f"{hero.name} has no mount to ride.")
        journey = Journey(
            name=self.name or self.destination(game),
            destination=self.destination(game),
            via=via,
            heroes=heroes,
            roles=roles,
            season=season_for(game, self.season, rules.seasons),
            land=find_key(self.land, rules.lands, "land"),
            hexes=hexes,
            hard_hexes=hard_hexes,
            riding=self.riding,
            forced=self.forced,
        )
        journey.begin(game, f"{hexes_in_words(hexes)}, some {counted(days_of(game, journey), 'day')}")
        point_out_a_far_start(game, via)
        for key, each in more_roles:
            role = rules.roles[each.power.allows.role]
            game.say(f"{game.hero(key).name} serves as a {role.name}, by {each.name}.", game.hero(key))


class MarchingTest(Attempt, tag="marching-test"):
    """The Guide's Travel roll says how far it is to the next event, or brings the company to the journey's end."""

    def apply(self, game: SecondGame) -> None:
        journey = _under_way(game)
        hero = game.hero(self.hero)
        rules = game.tables.journeys
        game.require(hero.id in journey.roles["guide"], Kind.NOT_ALLOWED, f"{hero.name} is not the Guide.")
        game.require(not (journey.events_due or journey.event), Kind.PENDING, "An event is still to be faced.")
        game.require(not due_to_resist(game, journey), Kind.PENDING, _DREAD_WAITS)
        swift = swiftness(game, hero) if journey.forced and not journey.hard_hexes else []
        if not (throw := self.attempt(game, rules.roles["guide"].skill, *swift)):
            return
        gained = rules.march + throw.icons if throw.success else row(rules.seasons, journey.season, Season).march
        position = min(journey.hexes, journey.position + gained)
        journey = Journey.change(game, position=position, events_due=int(position < journey.hexes), event="")
        Journey.change(game, results={})
        note_result(game, journey, throw)
        # A day that was lost or saved counts in full by now, however long the road ahead is.
        so_far = _days_of_marching(game, journey) * position // journey.hexes + journey.delay
        pass_days_on_the_road(game, journey, days_of(game, journey) if journey.arrived else so_far)
        if not journey.arrived:
            game.say(f"Something happens at hex {position} of {journey.hexes}.")
            return
        game.say(f"The company arrived after {counted(days_of(game, journey), 'day')}.")
        for each in map(game.hero, journey.heroes):
            _tire(game, each, days_of(game, journey) * rules.forced_fatigue if journey.forced else 0)
            _tire(game, each, -vigour_of(game, each))


class EnterPeril(TableAction, tag="enter-peril"):
    """A perilous area brings as many events as its `rating`."""

    rating: Annotated[int, Meta(ge=1, le=9)] = 1

    def apply(self, game: SecondGame) -> None:
        Journey.change(game, events_due=_under_way(game).events_due + self.rating)
        game.say(f"The company entered a perilous area, which holds {counted(self.rating, 'event')}.")


class JourneyEvent(TableAction, tag="journey-event"):
    """Find an event: whom it falls to by a d6 (`target`), and what it is by the Feat die, in this `land`."""

    target: Pip | None = None
    roll: TypedRoll | None = None
    land: Name | None = None

    loremasters_fields = ("roll", "target")

    def apply(self, game: SecondGame) -> None:
        journey = _under_way(game)
        rules = game.tables.journeys
        game.require(not journey.event, Kind.PENDING, "The last event is still to be faced.")
        game.require(journey.events_due, Kind.WRONG_TIME, "A marching test comes first.")
        land = find_key(self.land or journey.land, rules.lands, "land")
        if not (target := success_die(game, "The target", self.target)):
            return
        role = row_for(rules.roles, target.total)
        pool, milder = _event_pool(game, journey, land, role)
        if throw := feat_die(game, pool, self.roll):
            face, helped = _event_face(game, throw)
            helped += f", in a land made milder by {listed(pool.powers)}" if pool.powers else ""
            event = row_for(rules.events, face)
            due = max(0, journey.events_due - 1)
            Journey.change(game, event=event, role=role, milder_for=milder, land=land, events_due=due)
            mark_the_way(game, journey, Waymark(at=journey.position, name=rules.events[event].name, role=role))
            what = f"{rules.events[event].name} ({faces_of(throw)}{helped})"
            game.say(f"{what} falls to a {rules.roles[role].name} ({target.total}).")


def _event_face(game: SecondGame, throw: Throw) -> tuple[int, str]:
    """The face that counts, and why it is not the one rolled. The Eye counts 0, and no number becomes Gandalf."""
    helps = [
        each for each in undertakings_in_force(game, game.tables.undertakings).values() if each.journey_event_bonus
    ]
    raised = min(EYE - 1, worth(throw.face) + sum(each.journey_event_bonus for each in helps))
    if raised <= worth(throw.face):
        return throw.face, ""
    return raised, f", made {raised} by {listed(each.name for each in helps)}"


class FaceEvent(Attempt, tag="face-event"):
    """A hero in the role that the event fell to rolls its skill, on this `ground`. Everyone gains its Fatigue."""

    ground: Literal["open", "road", "hard"] = "open"

    def apply(self, game: SecondGame) -> None:
        journey = _under_way(game)
        hero = game.hero(self.hero)
        rules = game.tables.journeys
        if journey.event not in rules.events:
            game.impossible(Kind.WRONG_TIME, "No event is waiting to be faced.")
        require_among(game, hero, journey.heroes, "journey")
        role = rules.roles[journey.role]
        event = rules.events[journey.event]
        game.require(hero.id in journey.roles[journey.role], Kind.NOT_ALLOWED, f"{hero.name} is not a {role.name}.")
        for key, name in () if hero.id in journey.milder_for else journey.milder_for.items():
            game.require(False, Kind.NOT_ALLOWED, f"The event was milder by {name}, so {game.hero(key).name} faces it.")
        if throw := self.attempt(game, role.skill, (self.ground, rules.ground_dice.get(self.ground, 0))):
            Journey.change(game, event="", milder_for={})
            note_result(game, journey, throw)
            note_who_faced_it(game, journey, hero.id, success=throw.success)
            _resolve(game, event, throw)


def _resolve(game: SecondGame, event: JourneyHappening, throw: Throw) -> None:
    journey = Journey.need(game)
    target = game.hero(throw.pool.hero)
    happens = throw.success == event.on_success
    game.say(f"{event.name}: {event.note if happens else 'nothing more comes of it.'}")
    if happens:
        fearful = {"nobody": (), "target": (target.id,), "everyone": journey.heroes}[event.dread]
        Journey.change(game, delay=journey.delay + event.days, dread=journey.dread + fearful)
        if event.wounds:
            TakeWound(hero=target.id, in_combat=False).apply(game)
    for hero in map(game.hero, journey.heroes):
        fatigue = event.fatigue
        if happens and event.spares:
            fatigue = 0
        elif happens and hero.id == target.id:
            fatigue += event.target_fatigue
        _tire(game, hero, max(0, fatigue - traits.total_granted(game.tables, hero, lambda e: e.event_fatigue_spared)))
        if happens and event.hope and (hope := regain_hope(game, game.hero(hero.id), event.hope).hope) != hero.hope:
            game.say(f"{hero.name}: Hope {hero.hope} → {hope}.", hero)


class ResistDread(Attempt, tag="resist-dread"):
    """A Valour roll against the Shadow that a journey's event has brought."""

    kinds = (RollKind.SHADOW_TEST,)

    def apply(self, game: SecondGame) -> None:
        due = list(Journey.need(game).dread)
        hero = game.hero(self.hero)
        if hero.id not in due:
            game.impossible(Kind.NOT_ALLOWED, f"No Dread lies on {hero.name}.")
        if throw := self.test_against(game, game.tables.journeys.dread_source):
            due.remove(hero.id)
            note_result(game, Journey.change(game, dread=tuple(due)), throw)
            self.resist_shadow(game, throw, game.tables.journeys.dread)


def due_to_shed(journey: Journey) -> list[str]:
    """The heroes who have arrived with Fatigue, and have not rolled for it."""
    return [key for key in journey.heroes if journey.arrived and journey.fatigue.get(key) and key not in journey.rested]


def due_to_roll_together(game: SecondGame, journey: Journey) -> list[Hero]:
    """Those who can resist the Dread that lies on them or, once none does, shed their Fatigue."""
    due = journey.dread or due_to_shed(journey)
    return [hero for hero in game.heroes if hero.id in due and hero.endurance]


class ShedFatigue(Attempt, tag="shed-fatigue"):
    """On arrival each hero rolls Travel once, to shed 1 of the journey's Fatigue and 1 more for each icon."""

    def apply(self, game: SecondGame) -> None:
        journey = Journey.need(game)
        hero = game.hero(self.hero)
        require_among(game, hero, journey.heroes, "journey")
        game.require(journey.arrived, Kind.WRONG_TIME, "Fatigue cannot be shed on the way.")
        game.require(hero.id not in journey.rested, Kind.ALREADY_DONE, f"{hero.name} has made that roll.")
        if throw := self.attempt(game, game.tables.journeys.roles["guide"].skill):
            Journey.change(game, rested=(*journey.rested, hero.id))
            note_result(game, journey, throw)
            _tire(game, hero, -throw.score)


class EndJourney(TableAction, tag="end-journey"):
    """End the journey. The Fatigue that is left stays on the sheets."""

    notable = True

    def apply(self, game: SecondGame) -> None:
        journey = Journey.need(game)
        game.require(
            journey.arrived, Kind.PENDING, f"The company is only at hex {journey.position} of {journey.hexes}."
        )
        game.require(not journey.dread, Kind.PENDING, _DREAD_WAITS)
        days = counted(days_of(game, journey), "day")
        if journey.arrived:
            journey.end(game, f" after {days}", days)
        else:
            journey.end(game, " short of its goal", "given up")
        arrive(game, journey if journey.arrived else replace(journey, destination=""), days_of(game, journey))
