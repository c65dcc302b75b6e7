"""The page for a journey."""

from functools import partial

from tor_desktop.editions.second.play import journeys
from tor_desktop.editions.second.play.records import Journey
from tor_desktop.editions.second.play.tables import Land, Season
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.views.powers import power_ways
from tor_desktop.editions.second.views.rolls import attempt_offer, song_offers, waiting
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.names import row
from tor_desktop.rules.words import counted, dotted, hexes_in_words
from tor_desktop.sheet.building import asking, card, offer
from tor_desktop.sheet.cells import Band, Button, Page, Row, Text
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.views.play.powers import powers_menu
from tor_desktop.views.play.rolls import among, choice, d6_field, feat_field, opening_tile, progress, scene_page, toggle
from tor_desktop.views.play.travel import (
    RoutePlan,
    before_setting_out,
    route_fields,
    season_field,
    setting_out,
    travellers_card,
)

_GROUNDS = {"open": "Open country", "road": "A road", "hard": "Hard terrain"}


def _opening(game: SecondGame, via: tuple[Spot, ...] = ()) -> Form:
    rules = game.tables.journeys
    hexes, hard = journeys.hexes_along(game, via)
    kept = route_fields(game, via)
    unless_kept = {"route": ("",)} if kept else {}
    return setting_out(
        game,
        journeys.BeginJourney(via=via),
        rules.roles,
        *kept,
        Field("hexes", "Hexes", "number", hexes or None, required=True, only_with=unless_kept),
        Field("hard_hexes", "Hard hexes", "number", hard, only_with=unless_kept),
        season_field(game, rules.seasons),
        choice("land", "Land", rules.lands, "wild"),
        toggle("riding", "Everyone rides"),
        toggle("forced", "A forced march"),
    )


def route_plan(game: SecondGame, via: tuple[Spot, ...]) -> RoutePlan:
    hexes, hard = journeys.hexes_along(game, via)
    length = hexes_in_words(hexes) + (f", {hard} of them hard" if hard else "")
    return RoutePlan(length, journeys.days_for(game, hexes, hard), _opening(game, via))


def _ways(game: SecondGame, journey: Journey, hero: Hero) -> list[Button]:
    rules = game.tables.journeys
    travel = rules.roles["guide"].skill
    ways = []
    if hero.id in journey.dread:
        test = game.tables.shadow_sources[rules.dread_source].test
        resisting = journeys.ResistDread(hero=hero.id)
        ways.append(attempt_offer(game, "Resist Dread", resisting, skill=test, facts=[rules.dread_source]))
    if journey.arrived:
        if journey.fatigue.get(hero.id) and hero.id not in journey.rested:
            ways.append(attempt_offer(game, "Shed Fatigue", journeys.ShedFatigue(hero=hero.id), skill=travel))
    elif journey.event:
        if hero.id in (journey.milder_for or journey.roles[journey.role] or journey.heroes):
            facing_it = journeys.FaceEvent(hero=hero.id)
            ground = among("ground", "Ground", _GROUNDS)
            ways.append(attempt_offer(game, "Face it", facing_it, ground, skill=rules.roles[journey.role].skill))
    elif not journey.events_due and hero.id in (journey.roles["guide"] or journey.heroes):
        ways.append(attempt_offer(game, "March", journeys.MarchingTest(hero=hero.id), skill=travel))
    return [*ways, *song_offers(game, hero, journey), *powers_menu(hero, power_ways(game, hero))]


def _bands(game: SecondGame, journey: Journey) -> list[Band]:
    rules = game.tables.journeys
    facts = dotted(
        "Arrived" if journey.arrived else "",
        counted(journeys.days_of(game, journey), "day"),
        row(rules.seasons, journey.season, Season).name,
        row(rules.lands, journey.land, Land).name,
        "riding" if journey.riding else "",
        "a forced march" if journey.forced else "",
    )
    rows: list[Row] = [(Text(facts, "strong"),), progress("Hexes travelled", journey.position, journey.hexes)]
    if event := rules.events.get(journey.event):
        stake = f"On a {'success' if event.on_success else 'failure'}, {event.note}"
        rows.append((Text(f"{event.name} falls to a {rules.roles[journey.role].name}. {stake}", "warning"),))
    elif journey.events_due:
        dice = (choice("land", "Land", rules.lands, journey.land), d6_field("target", "Target die"), feat_field())
        asked = form("A journey event", journeys.JourneyEvent(), *dice, verb="Roll")
        rows.append((asking("Roll the event…", asked, "primary", icon="dice-d12"),))
    peril = form("A perilous area", journeys.EnterPeril(), Field("rating", "Peril rating", "number", 1))
    buttons = [] if journey.arrived else [asking("Peril…", peril)]
    buttons.append(offer(game, "End the journey", journeys.EndJourney()))

    def state(hero: Hero) -> str:
        return dotted(f"Fatigue {hero.fatigue}", f"Vigour {journeys.vigour_of(game, hero)}")

    travellers = travellers_card(game, journey, rules.roles, state, partial(_ways, game, journey))
    return [(card(journey.title, rows, *buttons),), (travellers,)]


def _invitation(game: SecondGame) -> list[Band]:
    return before_setting_out(
        game,
        opening_tile(Journey, "Count the hexes of the route, and give each hero a role.", _opening(game)),
        game.tables.journeys.roles,
        ("March", "The Guide's roll tells how far the company gets before something happens."),
        ("Roll the event", "The dice say what it is, and which role it falls to."),
        ("Face it", "One hero rolls for all. The road brings Fatigue either way."),
        ("Arrive", "Mounts and a last roll shed some of the Fatigue. The rest stays on the sheets."),
    )


def page(game: SecondGame) -> Page:
    journey = Journey.of(game)
    bands = _bands(game, journey) if journey else _invitation(game)
    return scene_page(game, Journey, "March from one event to the next.", bands, waiting(game))
