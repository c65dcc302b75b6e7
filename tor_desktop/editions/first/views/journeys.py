"""The page for a journey."""

from functools import partial

from msgspec.structs import replace

from tor_desktop.editions.first.play import hazards, journeys
from tor_desktop.editions.first.play.records import Journey
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.powers import power_ways
from tor_desktop.editions.first.views.rolls import attempt_offer, dice_held, waiting
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet.building import asking, card, note, offer, saying, why_not
from tor_desktop.sheet.cells import Across, Band, Button, Column, Page, Row, Text
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.views.play.powers import powers_menu
from tor_desktop.views.play.rolls import (
    choice,
    d6_field,
    feat_field,
    figure,
    opening_tile,
    scene_page,
    skill_field,
    toggle,
)
from tor_desktop.views.play.travel import (
    RoutePlan,
    before_setting_out,
    route_fields,
    season_field,
    setting_out,
    travellers_card,
)


def _leg_form(game: FirstGame) -> Form:
    rules = game.tables.journeys
    return form(
        "Add a leg",
        journeys.AddLeg(miles=1),
        Field("miles", "Miles", "number", required=True),
        choice("terrain", "Terrain", rules.terrains, "easy"),
        choice("mode", "Travelling", rules.modes),
        season_field(game, rules.seasons),
        choice("region", "Region", rules.regions, none=f"Any, at TN {game.tables.usual_tn}"),
        toggle("ponies", "Ponies carry the gear"),
    )


def _opening(game: FirstGame, via: tuple[Spot, ...] = ()) -> Form:
    """How the company travels is asked only where a route gives the legs."""
    kept = route_fields(game, via)
    manner = [field for field in _leg_form(game).fields.values() if field.key not in ("miles", "terrain")]
    if kept:
        manner = [replace(field, only_with=kept[-1].only_with) for field in manner]
    asked = (*kept, *manner) if via or kept else ()
    return setting_out(game, journeys.BeginJourney(via=via), game.tables.journeys.roles, *asked)


def route_plan(game: FirstGame, via: tuple[Spot, ...]) -> RoutePlan:
    legs = journeys.legs_along(game, via)
    days = sum(each.leg(game).days for each in legs)
    return RoutePlan(f"{sum(each.miles for each in legs)} miles", days, _opening(game, via))


def _ways(game: FirstGame, journey: Journey, hero: Hero) -> list[Button]:
    rules = game.tables.journeys
    ways = []
    if not journey.tested and hero.id not in journey.prepared:
        ways.append(attempt_offer(game, "Plan", journeys.PlanRoute(hero=hero.id), ability=rules.planning_skill))
    if journeys.rolls_left(journey, hero.id):
        ways.append(
            attempt_offer(game, "Fatigue test", journeys.FatigueTest(hero=hero.id), ability=rules.roles["guide"].skill)
        )
    if journey.legs and not journey.hazard:
        task = journeys.JourneyTask(hero=hero.id, skill=next(iter(game.tables.skills)))
        trying = attempt_offer(game, "Task", task, skill_field(game, hero, game.tables.skills))
        ways.append(replace(trying, refusal=why_not(game, task)))
    if hazard := journey.hazard:
        called = journey.roles[hazard.role] if hazard.role else hazard.waiting
        own = [] if called else [toggle("unmet", "Nobody covers the role, and it fails")]
        if game.tables.journeys.consequences[hazard.consequence].harm_divisor:
            own.append(d6_field("harm", "Die of harm"))
        if hero.id in (called or journey.heroes):
            ability = rules.roles[hazard.role].skill if hazard.role else "wisdom"
            ways.append(attempt_offer(game, "Face it", hazards.FaceHazard(hero=hero.id), *own, ability=ability))
    return [*ways, *powers_menu(hero, power_ways(game, hero))]


def _state(journey: Journey, hero: Hero) -> str:
    left = journeys.rolls_left(journey, hero.id)
    fatigue = journey.fatigue.get(hero.id)
    return dotted(
        f"{counted(left, 'test')} left" if left else "",
        f"+{fatigue} Fatigue to come" if fatigue else "",
        f"{counted(tasks, 'task')} today" if (tasks := journey.tasks_today(hero.id)) else "",
        dice_held(journey, hero),
        "Weary on the road" if hero.id in journey.weary else "",
        "Miserable on the road" if hero.id in journey.miserable else "",
    )


def _all_tests(game: FirstGame, journey: Journey) -> Button:
    label = "Roll all tests"
    action = journeys.RollFatigueTests()
    waits = "It stops at a roll that the attribute bonus would save."
    if any(journey.bonus_dice.get(key) for key in journeys.tests_due(game)):
        dice = toggle("bonus_dice", "Use the bonus dice from Lore, one to a test", on=True)
        return asking(f"{label}…", form(label, action, dice, verb="Roll", note=waits))
    plan = "" if journey.tested else "Plan first, to win bonus dice with Lore."
    return Button(label, Do((action,)), style="link", tip=saying(waits, plan))


def _day_rows(game: FirstGame, journey: Journey) -> list[Row]:
    turn = journeys.SetJourneyDay()
    tasks = counted(game.tables.journeys.tasks_a_day, "task")
    day = Text("Day"), figure(journey, "day", "Day", turn), Text(f"of {journey.days}")
    ways = (
        offer(game, "Next day", turn, "small"),
        offer(game, "Next day, already rested", journeys.SetJourneyDay(rested=True)),
    )
    about = (
        f"Each hero may try {tasks} a day. Next day counts a night on the road, and Arrive counts none. "
        "Enter a night in a safe place with Rest."
    )
    return [(Across((*day, *ways)),), note(about)]


def _bands(game: FirstGame, journey: Journey) -> list[Band]:
    rules = game.tables.journeys
    due = journeys.hazards_due(journey)
    legs = [
        (Text(leg.text), Text(str(leg.days)), Text(str(leg.tests)), Text(str(leg.tn + journey.astray)))
        for leg in journey.legs
    ]
    columns = (Column("Leg", 1), *(Column(title, 0, "centre") for title in ("Days", "Tests", "TN")))
    buttons = asking("Add a leg…", _leg_form(game)), offer(game, "Arrive", journeys.EndJourney())
    route = card(
        journey.title,
        [*legs, *(_day_rows(game, journey) if legs else [])],
        *buttons,
        columns=columns,
        empty="Add the first leg of the route.",
    )
    tally = dotted(
        counted(journey.eyes, "Eye"),
        f"{counted(due, 'hazard')} to come",
        counted(journey.boons, "good turn") if journey.boons else "",
    )
    rows: list[Row] = [(Text(tally, "muted"),)]
    if journey.hazard:
        rows.append((Text(hazards.hazard_text(game, journey.hazard), "warning"),))
    dice = feat_field("target", "Target die"), feat_field("consequence", "Consequence die")
    draw = form(
        "A hazard", hazards.DrawHazard(), *dice, choice("role", "On Gandalf or the Eye", rules.roles), verb="Roll"
    )
    at_once = [_all_tests(game, journey)] if journeys.tests_due(game) else []
    return [
        (route,),
        (
            travellers_card(
                game, journey, rules.roles, partial(_state, journey), partial(_ways, game, journey), *at_once
            ),
        ),
        (
            card(
                "Hazards",
                rows,
                *([] if journey.hazard else [asking("Roll a hazard…", draw, refusal=why_not(game, draw.action))]),
            ),
        ),
    ]


def _invitation(game: FirstGame) -> list[Band]:
    roles = game.tables.journeys.roles
    return before_setting_out(
        game,
        opening_tile(Journey, "Say where the company is bound, and give each hero a role.", _opening(game)),
        roles,
        ("Add the legs", "Miles, terrain and season give the days, and the number of tests."),
        ("Plan the route", "Before the first test, a hero can win bonus dice for the road."),
        ("Test for Fatigue", "Roll one at a time, or all at once. An Eye can bring a hazard."),
        ("Arrive", "The Fatigue of the road then goes on the sheets."),
    )


def page(game: FirstGame) -> Page:
    journey = Journey.of(game)
    bands = _bands(game, journey) if journey else _invitation(game)
    return scene_page(game, Journey, "Fatigue is felt on arrival.", bands, waiting(game))
