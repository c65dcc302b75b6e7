"""The page for a journey."""

from msgspec.structs import replace

from tor_desktop.editions.first.play import hazards, journeys
from tor_desktop.editions.first.play.attempts import Attempt
from tor_desktop.editions.first.play.fatigue_tests import RollFatigueTests, SettleFatigueTest
from tor_desktop.editions.first.play.preparing import BeginPrepared, PlannedLeg, PrepareJourney
from tor_desktop.editions.first.play.records import Journey
from tor_desktop.editions.first.state import FirstGame, Hero
from tor_desktop.editions.first.views.powers import power_ways
from tor_desktop.editions.first.views.rolls import attempt_form, attempt_offer, dice_held, waiting
from tor_desktop.editions.first.views.together import ways_to_settle
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.names import matches
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet.building import asking, captioned, card, offer, saying, why_not
from tor_desktop.sheet.cells import Across, Button, Cell, Chip, Text
from tor_desktop.sheet.commands import SetOption
from tor_desktop.sheet.forms import Field, Form, Group, form
from tor_desktop.sheet.pages import Band, Card, Column, Page, Row
from tor_desktop.sheet.quick import on_the_line_of
from tor_desktop.sheet.tracks import Token, Track
from tor_desktop.views.play.powers import powers_menu
from tor_desktop.views.play.prepared import Preparation, asked_as, prepared_card
from tor_desktop.views.play.roll_lines import Options, RollLine, for_all_button, set_on
from tor_desktop.views.play.rolls import (
    choice,
    d6_field,
    feat_field,
    figure,
    opening_tile,
    scene_page,
    skill_field,
    toggle,
    tray_of,
)
from tor_desktop.views.play.scene_cards import (
    under_way_page,
)
from tor_desktop.views.play.travel import (
    RoutePlan,
    arrival_figures,
    before_setting_out,
    by_the_date,
    figures_row,
    road_of,
    route_fields,
    season_field,
    setting_out,
    traveller,
    travellers_card,
    travellers_for_players,
    waymarks_band,
    with_the_last_roll,
)
from tor_desktop.views.players_screen import scene_for_players

_LEGS_ASKED = 3
_PLANNING = Field(on_the_line_of("journey", "planning"), "Plan the route", "toggle", stays=True)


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


def _manner_fields(game: FirstGame) -> list[Field]:
    return [field for field in _leg_form(game).fields.values() if field.key not in ("miles", "terrain")]


def _opening(game: FirstGame, via: tuple[Spot, ...] = ()) -> Form:
    """How the company travels is asked only where a route gives the legs."""
    kept = route_fields(game, via)
    manner = _manner_fields(game)
    if kept:
        manner = [replace(field, only_with=kept[-1].only_with) for field in manner]
    asked = (*kept, *manner) if via or kept else ()
    return setting_out(game, journeys.BeginJourney(via=via), game.tables.journeys.roles, *asked)


def route_plan(game: FirstGame, via: tuple[Spot, ...]) -> RoutePlan:
    legs = journeys.legs_along(game, via)
    days = sum(each.leg(game).days for each in legs)
    return RoutePlan(f"{sum(each.miles for each in legs)} miles", days, _opening(game, via))


def _line(game: FirstGame, journey: Journey, hero: Hero, options: Options) -> tuple[str, RollLine] | None:
    """The roll that is the hero's to make now, after its verb."""
    rules = game.tables.journeys

    def line(verb: str, action: Attempt, ability: str, *own: Field) -> tuple[str, RollLine]:
        asked = attempt_form(game, hero, f"{verb}: {hero.name}", action, *own, ability=ability)
        return verb, RollLine(game, hero, asked, options)

    if hazard := journey.hazard:
        called = journey.roles[hazard.role] if hazard.role else hazard.waiting
        own = [] if called else [toggle("unmet", "Nobody covers the role, and it fails")]
        if rules.consequences[hazard.consequence].harm_divisor:
            own.append(d6_field("harm", "Die of harm"))
        ability = rules.roles[hazard.role].skill if hazard.role else "wisdom"
        is_called = hero.id in (called or journey.heroes)
        return line("Face it", hazards.FaceHazard(hero=hero.id), ability, *own) if is_called else None
    if _may_plan(journey, hero) and options.get(_PLANNING.key):
        return line("Plan", journeys.PlanRoute(hero=hero.id), rules.planning_skill)
    if journeys.rolls_left(journey, hero.id):
        return line("Fatigue test", journeys.FatigueTest(hero=hero.id), rules.roles["guide"].skill)
    return None


def _may_plan(journey: Journey, hero: Hero) -> bool:
    return not (journey.tested or journey.held) and hero.id not in journey.prepared


def _other_ways(game: FirstGame, journey: Journey, hero: Hero) -> list[Button]:
    ways = []
    if journey.legs and not journey.hazard:
        task = journeys.JourneyTask(hero=hero.id, skill=next(iter(game.tables.skills)))
        trying = attempt_offer(game, "Task", task, skill_field(game, hero, game.tables.skills))
        ways.append(replace(trying, refusal=why_not(game, task), style="quiet"))
    return [*ways, *powers_menu(hero, power_ways(game, hero))]


def _tests_track(journey: Journey, hero: Hero) -> Track:
    made: list[Token] = ["won" if passed else "lost" for passed in journey.passed.get(hero.id, ())]
    left = journeys.rolls_left(journey, hero.id)
    to_come: list[Token] = ["open"] * left
    return Track(f"{hero.name}: {counted(left, 'test')} left", (*made, *to_come), is_small=True)


def _state(journey: Journey, hero: Hero) -> Cell:
    fatigue = journey.fatigue.get(hero.id)
    remarks = dotted(
        f"+{fatigue} Fatigue to come" if fatigue else "",
        f"{counted(tasks, 'task')} today" if (tasks := journey.tasks_today(hero.id)) else "",
        dice_held(journey, hero),
    )
    return captioned(_tests_track(journey, hero), remarks)


def _travellers(game: FirstGame, journey: Journey, options: Options) -> Card:
    rows: list[Row] = []
    heroes = [game.hero(key) for key in journey.heroes]
    testing = []
    for hero in heroes:
        others = _other_ways(game, journey, hero)
        cells: tuple[Cell | None, Cell] = None, Across(tuple(others))
        if held := journey.held.get(hero.id):
            cells = Across((tray_of(held.throw),)), Across(tuple(ways_to_settle(game, hero, held, SettleFatigueTest)))
        elif found := _line(game, journey, hero, options):
            verb, line = found
            cells = line.cells(verb, *others)
            if isinstance(line.form.action, journeys.FatigueTest):
                testing.append(line)
        state = with_the_last_roll(journey, hero, _state(journey, hero))
        rows.append((traveller(game, journey, game.tables.journeys.roles, hero), state, *cells))
    ways: list[Cell] = []
    if any(_may_plan(journey, hero) for hero in heroes):
        is_on = bool(options.get(_PLANNING.key))
        about = saying("Before any Fatigue test, a roll can win bonus dice for the road.")
        ways.append(Chip(_PLANNING.label, is_on, about, SetOption(replace(_PLANNING, value=not is_on))))
    if journey.held:
        ways.append(offer(game, "Let them all stand", SettleFatigueTest(), "plain"))
    if testing:
        ways.append(_all_tests(journey, testing))
    return travellers_card(rows, *ways)


def _all_tests(journey: Journey, testing: list[RollLine]) -> Button:
    """It leaves out a hero whose line has another roll, such as a plan or a hazard."""
    label = "Roll all tests"
    lines = set_on(testing)
    action = RollFatigueTests(heroes=lines.heroes, rolls=lines.rolls, bonus_die=lines.bonus_die)
    if not any(journey.bonus_dice.get(key) for key in lines.heroes):
        return for_all_button(label, action)
    dice = toggle("bonus_dice", "Use the bonus dice from Lore, one to a test", on=True)
    about = "Dice that are typed on a line are used as they are."
    return asking(f"{label}…", form(label, action, dice, verb="Roll", note=about), "primary")


def _road_card(game: FirstGame, journey: Journey) -> Card:
    turn = journeys.SetJourneyDay()
    gone = journey.day - 1
    road = road_of(game, journey, journey.days, gone, f"Day {journey.day} of {journey.days}")
    # A hazard lies at the start of its day.
    road = replace(road, milestones=tuple(replace(each, at=each.at - 1) for each in road.milestones))
    today = Across((Text("Day", "muted"), figure(journey, "day", "Day", turn), Text(f"of {journey.days}", "muted")))
    night = saying("It counts a night on the road. Enter a night in a safe place with Rest.")
    ways = (
        offer(game, "Next day", turn, "small", tip=night),
        offer(game, "Already rested", journeys.SetJourneyDay(rested=True), "quiet", name="Next day, already rested"),
    )
    figures = figures_row(today, *arrival_figures(game, max(0, journey.days - gone)))
    return card("", [(road,), (*figures, Across(ways))])


def _legs_card(game: FirstGame, journey: Journey) -> Card:
    legs = (
        (Text(leg.text), Text(str(leg.days)), Text(str(leg.tests)), Text(str(leg.tn + journey.astray)))
        for leg in journey.legs
    )
    columns = (Column("Leg", 1), *(Column(title, 0, "centre") for title in ("Days", "Tests", "TN")))
    adding = asking("Add a leg…", _leg_form(game), "link" if journey.legs else "primary")
    return card("The route", legs, adding, columns=columns, empty="Add the first leg of the route.")


def _hazards_card(game: FirstGame, journey: Journey) -> Card:
    due = journeys.hazards_due(journey)
    tally = dotted(
        counted(journey.eyes, "Eye"),
        counted(journey.boons, "good turn") if journey.boons else "",
        "an Eye brings a hazard, once any test has failed",
    )
    if journey.hazard:
        return card("", [(captioned(Text("A hazard", "name"), hazards.hazard_text(game, journey.hazard)),)])
    dice = feat_field("target", "Target die"), feat_field("consequence", "Consequence die")
    whom = choice("role", "On Gandalf or the Eye", game.tables.journeys.roles)
    draw = form("A hazard", hazards.DrawHazard(), *dice, whom, verb="Roll")
    ways = (
        asking("Own dice…", draw, name="A hazard by your own dice"),
        offer(game, "Roll a hazard", draw.action, "primary" if due else "plain", icon="dice-d12"),
    )
    title = f"{counted(due, 'hazard')} to come" if due else "No hazard is due"
    return card("", [(captioned(Text(title, "name"), tally), Across(ways))])


def _prepared(game: FirstGame) -> Card:
    terrains = game.tables.journeys.terrains

    def asked(order: PrepareJourney) -> Form:
        legs = [each for each in order.legs if each.miles]
        legs += [PlannedLeg()] * max(1, _LEGS_ASKED - len(legs))
        fields = []
        for place, leg in enumerate(legs):
            ground = next(iter(matches(leg.terrain, terrains)), "")
            fields.append(Field(f"legs.{place}.miles", f"Miles of leg {place + 1}", "number", leg.miles or None))
            fields.append(choice(f"legs.{place}.terrain", f"Terrain of leg {place + 1}", terrains, ground))
        plan = (*route_fields(game, order.via), *_manner_fields(game))
        opening = setting_out(game, journeys.BeginJourney(via=order.via), game.tables.journeys.roles, *plan)
        blanks = tuple(PlannedLeg(region=each.region) for each in legs)
        return asked_as(by_the_date(opening), order, Group("", tuple(fields)), legs=blanks)

    def summary(order: PrepareJourney) -> str:
        miles = sum(each.miles for each in order.legs)
        return dotted(order.to and f"To {order.to}", order.route or "", f"{miles} miles" if miles else "")

    return prepared_card(game, BeginPrepared, Preparation(Journey, asked, summary, "Prepare a journey"))


def _invitation(game: FirstGame) -> list[Band]:
    roles = game.tables.journeys.roles
    return before_setting_out(
        game,
        opening_tile(Journey, "Say where the company is bound, and give each hero a role.", _opening(game)),
        _prepared(game),
        roles,
        ("Add the legs", "Miles, terrain and season give the days, and the number of tests."),
        ("Plan the route", "Before the first test, a hero can win bonus dice for the road."),
        ("Test for Fatigue", "Roll one at a time, or all at once. An Eye can bring a hazard."),
        ("Arrive", "The Fatigue of the road then goes on the sheets."),
    )


def page(game: FirstGame, options: Options) -> Page:
    advice = "Fatigue is felt on arrival."
    if not (journey := Journey.of(game)):
        return scene_page(game, Journey, advice, _invitation(game), waiting(game))
    legs = (_legs_card(game, journey),)
    bands = (
        (_road_card(game, journey),) if journey.legs else legs,
        (_hazards_card(game, journey),) if journey.legs else (),
        (_travellers(game, journey, options),),
        waymarks_band(game, journey, game.tables.journeys.roles, "Day"),
        legs if journey.legs else (),
        (_prepared(game),),
    )
    arriving = offer(game, "Arrive", journeys.EndJourney(), "plain", icon="flag-variant")
    tasks = f"Each hero may try {counted(game.tables.journeys.tasks_a_day, 'task')} a day."
    return under_way_page(game, journey, f"{advice} {tasks}", bands, (arriving,), waiting(game))


def for_players(game: FirstGame) -> Page | None:
    if not (journey := Journey.of(game)):
        return None
    roles = game.tables.journeys.roles
    return scene_for_players(
        game,
        journey.headline(game),
        "",
        (_road_card(game, journey),) if journey.legs else (),
        travellers_for_players(game, journey, roles, lambda hero: _state(journey, hero)),
        waymarks_band(game, journey, roles, "Day"),
        in_sight=journey.results,
    )
