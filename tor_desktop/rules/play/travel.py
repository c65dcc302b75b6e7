"""Who does what on a journey."""

from collections.abc import Mapping

from msgspec.structs import replace

from tor_desktop.rules.company.calendar import move_the_date, season_of
from tor_desktop.rules.game import BaseGame, Game, SharedGame
from tor_desktop.rules.lands.atlas import find_route, on_the_map, pinned_at, stops_of
from tor_desktop.rules.lands.gazetteer import remember_at, spelt_as_known
from tor_desktop.rules.lands.records import Spot, Waypoints, called, lore_topics
from tor_desktop.rules.names import find_key, fold
from tor_desktop.rules.play.records import Answer, TableAction, Throw
from tor_desktop.rules.play.rolling import names_of
from tor_desktop.rules.play.scene import FeatRow, Scene, require_among
from tor_desktop.rules.powers.periods import end_period
from tor_desktop.rules.record import Label, Name, Named, Names, Record
from tor_desktop.rules.rings.actions import trigger_rings
from tor_desktop.rules.state import Company, H
from tor_desktop.rules.tables import BaseTables
from tor_desktop.rules.words import counted, listed


class Role(FeatRow):
    """Its `faces` are those that make it the target of an event."""

    skill: str = ""


class Waymark(Record):
    """Something that has happened on the way, `at` a hex or on a day."""

    at: int
    name: str
    role: str = ""
    # Who faced it, and whether all who did succeeded. That is None while it waits.
    heroes: tuple[str, ...] = ()
    went_well: bool | None = None

    def outcome(self, game: BaseGame) -> str:
        """Who faced it, and how they fared. Empty while it waits."""
        if self.went_well is None:
            return ""
        who = names_of(game, self.heroes)
        if self.went_well:
            return f"{who} succeeded"
        return f"faced by {who}, with a failure" if len(self.heroes) > 1 else f"{who} failed"


class Travels(Scene):
    heroes: tuple[str, ...]
    # The heroes in each role.
    roles: dict[str, tuple[str, ...]]
    days_passed: int = 0
    # Its route, if that was drawn on the map.
    via: Waypoints = ()
    waymarks: tuple[Waymark, ...] = ()
    # By hero: their last roll on the road.
    results: dict[str, Answer] = {}

    kind = "journey"
    noun = "journey"
    only_on_adventures = True

    def headline(self, game: BaseGame) -> str:
        if not self.destination or fold(self.name) not in ("", fold(self.destination)):
            return super().headline(game)
        origin = "" if fold(game.company.place) == fold(self.destination) else game.company.place
        return f"{origin or 'Journey'} to {self.destination}"

    def topics(self, game: BaseGame) -> tuple[str, ...]:
        """Its headline tells where it began."""
        return tuple(dict.fromkeys((*super().topics(game), *lore_topics(self.destination and game.company.place))))

    def end(self, game: BaseGame, outcome: str, verdict: str, tale: str = "") -> None:
        if self.waymarks and not tale:
            events = listed(f"{each.name} ({each.outcome(game) or 'never faced'})" for each in self.waymarks)
            tale = f"On the way: {events}."
        super().end(game, outcome, verdict, tale)

    def includes(self, hero: str) -> bool:
        return hero in self.heroes

    def counts_days(self) -> bool:
        return True

    def roles_of(self, hero: str) -> list[str]:
        return [role for role, heroes in self.roles.items() if hero in heroes]


def travellers(game: Game[H, Company, BaseTables], journey: Travels) -> list[H]:
    """Those on the journey who are still adventuring."""
    return [hero for hero in game.heroes if journey.includes(hero.id)]


def mark_the_way(game: SharedGame, journey: Travels, mark: Waymark) -> None:
    journey.change(game, waymarks=(*journey.need(game).waymarks, mark))


def note_result(game: SharedGame, journey: Travels, throw: Throw, *, is_held: bool = False) -> None:
    """Keeps a hero's last roll, which their line shows."""
    journey.change(game, results=journey.need(game).results | {throw.pool.hero: Answer(throw=throw, is_held=is_held)})


def note_who_faced_it(game: SharedGame, journey: Travels, hero: str, *, success: bool) -> None:
    """Notes on the last waymark that the hero has faced it."""
    marks = journey.need(game).waymarks
    if marks:
        last = marks[-1]
        faced = replace(last, heroes=(*last.heroes, hero), went_well=success and last.went_well is not False)
        journey.change(game, waymarks=(*marks[:-1], faced))


def point_out_a_far_start(game: SharedGame, via: tuple[Spot, ...]) -> None:
    """Where the map shows that the route does not begin where the company is."""
    if not (via and game.company.place):
        return
    here = called(game.company.place, game.state.places)
    starts = list(pinned_at(game.state, via[0]))
    map_can_tell = starts or (here and here.pin)
    if here in starts or not map_can_tell:
        return
    known = [place.name for place in starts if not place.secret]
    start = f"at {known[0]}" if known else "elsewhere"
    game.say(f"The route starts {start}, though the company is at {game.company.place}.", topics=lore_topics(*known))


def pass_days_on_the_road(game: SharedGame, journey: Travels, days_in_all: int) -> None:
    """Each day that has not been counted yet refills what is daily, passes for each hero, and triggers Rings."""
    for _ in range(days_in_all - journey.days_passed):
        end_period(game, "day", map(game.hero, journey.heroes))
        for hero in travellers(game, journey):
            game.hooks.pass_day_on_the_road(game, hero)
        trigger_rings(game, "travel-day")
    journey.change(game, days_passed=max(days_in_all, journey.days_passed))
    move_the_date(game, days_in_all - journey.days_passed)


def arrive(game: SharedGame, journey: Travels, days: int) -> None:
    """The place remembers the arrival. The company is then there, unless only some have travelled."""
    everyone = all(journey.includes(hero.id) for hero in game.heroes)
    who = "The company" if everyone else names_of(game, journey.heroes)
    origin = f" from {game.company.place}" if game.company.place else ""
    remember_at(game, journey.destination, f"{who} came{origin} in {counted(days, 'day')}", game.company.year)
    if everyone:
        game.change_company(place=journey.destination)


def season_for(game: SharedGame, typed: str | None, seasons: Mapping[str, Named]) -> str:
    """Unless one is named it is that of the company's date, or else the first."""
    today = season_of(game)
    return find_key(typed or (today if today in seasons else next(iter(seasons))), seasons, "season")


class SettingOut(TableAction):
    name: Label = ""
    to: Label = ""
    route: Name | None = None
    backwards: bool = False
    via: Waypoints = ()
    heroes: Names | None = None
    guide: Name | None = None
    scouts: Names = ()
    hunters: Names = ()
    look_outs: Names = ()

    def waypoints(self, game: SharedGame) -> tuple[Spot, ...]:
        via = find_route(game, self.route).via if self.route else tuple(on_the_map(game, each) for each in self.via)
        return via[::-1] if self.backwards else via

    def destination(self, game: SharedGame) -> str:
        """Unless one is named, it is any place that the route ends at."""
        ends = (place.name for place in stops_of(game.state, self.waypoints(game)[-1:]))
        return spelt_as_known(self.to, game.state.places) or next(ends, "")

    def party(self, game: SharedGame) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
        """Those who travel, and those in each role."""
        heroes = tuple(hero.id for hero in game.chosen_heroes(None, self.heroes))
        named = {
            "guide": (self.guide,) if self.guide else (),
            "scout": self.scouts,
            "hunter": self.hunters,
            "look-out": self.look_outs,
        }
        for name in (name for names in named.values() for name in names):
            require_among(game, game.hero(name), heroes, "journey")
        return heroes, {role: tuple(dict.fromkeys(game.hero(n).id for n in names)) for role, names in named.items()}
