"""The page for a journey."""

from msgspec.structs import replace

from tor_desktop.editions.second.play import journeys
from tor_desktop.editions.second.play.attempts import Attempt
from tor_desktop.editions.second.play.preparing import BeginPrepared, PrepareJourney
from tor_desktop.editions.second.play.records import Journey
from tor_desktop.editions.second.play.tables import Land, Season
from tor_desktop.editions.second.play.together import RollForTravellers
from tor_desktop.editions.second.state import Hero, SecondGame
from tor_desktop.editions.second.views.powers import power_ways
from tor_desktop.editions.second.views.rolls import attempt_form, song_offers, waiting
from tor_desktop.rules.lands.records import Spot
from tor_desktop.rules.names import row
from tor_desktop.rules.play.rolling import names_of
from tor_desktop.rules.words import counted, dotted, hexes_in_words
from tor_desktop.sheet.building import asking, captioned, card, offer
from tor_desktop.sheet.cells import Across, Cell, Chip, Text
from tor_desktop.sheet.commands import SetOption
from tor_desktop.sheet.forms import Field, Form, form
from tor_desktop.sheet.pages import Band, Card, Page, Row
from tor_desktop.sheet.quick import on_the_line_of
from tor_desktop.views.play.powers import powers_menu
from tor_desktop.views.play.prepared import Preparation, asked_as, prepared_card
from tor_desktop.views.play.roll_lines import Options, RollLine, for_all_button, set_on
from tor_desktop.views.play.rolls import among, choice, d6_field, feat_field, opening_tile, scene_page, toggle
from tor_desktop.views.play.scene_cards import (
    under_way_page,
)
from tor_desktop.views.play.travel import (
    RoutePlan,
    arrival_figures,
    before_setting_out,
    by_the_date,
    figures_row,
    large_figure,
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

_GROUNDS = {"open": "Open country", "road": "A road", "hard": "Hard terrain"}
_GROUND = Field(on_the_line_of("journey", "ground"), "Ground", "choice", stays=True)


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


def _line(game: SecondGame, journey: Journey, hero: Hero, options: Options) -> tuple[str, RollLine] | None:
    """The roll that is the hero's to make now, after its verb."""
    rules = game.tables.journeys
    travel = rules.roles["guide"].skill

    def line(verb: str, action: Attempt, skill: str, *own: Field) -> tuple[str, RollLine]:
        facts = [rules.dread_source] if isinstance(action, journeys.ResistDread) else []
        asked = attempt_form(game, hero, f"{verb}: {hero.name}", action, *own, skill=skill, facts=facts)
        return verb, RollLine(game, hero, asked, options)

    if hero.id in journey.dread:
        test = game.tables.shadow_sources[rules.dread_source].test
        return line("Resist Dread", journeys.ResistDread(hero=hero.id), test)
    if hero.id in journeys.due_to_shed(journey):
        return line("Shed Fatigue", journeys.ShedFatigue(hero=hero.id), travel)
    if journey.arrived or (journey.events_due and not journey.event):
        return None
    if not journey.event:
        if journeys.due_to_resist(game, journey):
            return None
        is_the_guide = hero.id in (journey.roles["guide"] or journey.heroes)
        return line("March", journeys.MarchingTest(hero=hero.id), travel) if is_the_guide else None
    if hero.id not in (journey.milder_for or journey.roles[journey.role] or journey.heroes):
        return None
    ground = among("ground", "Ground", _GROUNDS, options.get(_GROUND.key, ""))
    return line("Face it", journeys.FaceEvent(hero=hero.id), rules.roles[journey.role].skill, ground)


def _travellers(game: SecondGame, journey: Journey, options: Options) -> Card:
    rows: list[Row] = []
    due = journeys.due_to_roll_together(game, journey)
    together = []
    for hero in map(game.hero, journey.heroes):
        others = (*song_offers(game, hero, journey), *powers_menu(hero, power_ways(game, hero)))
        cells: tuple[Cell | None, Cell] = None, Across(others)
        if found := _line(game, journey, hero, options):
            verb, line = found
            is_for_all = journey.dread[1:] or journeys.due_to_shed(journey)[1:]
            cells = line.cells(verb, *others, style="small" if is_for_all else "primary")
            if hero in due:
                together.append(line)
        fatigue = Text(f"Fatigue {hero.fatigue}", mark="done" if hero.id in journey.rested else "")
        state = with_the_last_roll(journey, hero, captioned(fatigue, f"Vigour {journeys.vigour_of(game, hero)}"))
        rows.append((traveller(game, journey, game.tables.journeys.roles, hero), state, *cells))
    lines = set_on(together)
    rolling = RollForTravellers(heroes=lines.heroes, rolls=lines.rolls, hope=lines.hope)
    return travellers_card(rows, *([for_all_button("Roll for all", rolling)] if together[1:] else []))


def _road_card(game: SecondGame, journey: Journey) -> Card:
    told = f"Hexes travelled: {journey.position} of {journey.hexes}"
    days = journeys.days_of(game, journey)
    left = 0 if journey.arrived else max(0, days - journey.days_passed)
    figures = figures_row(
        large_figure(f"{journey.position} of {journey.hexes}", "hexes"),
        large_figure(str(journey.days_passed), "day gone" if journey.days_passed == 1 else "days gone"),
        *arrival_figures(game, left),
    )
    return card("", [(road_of(game, journey, journey.hexes, journey.position, told),), figures])


def _what_is_next(game: SecondGame, journey: Journey, options: Options) -> Card:
    rules = game.tables.journeys
    ways: list[Cell] = []
    if event := rules.events.get(journey.event):
        title = f"{event.name} falls to a {rules.roles[journey.role].name}"
        about = f"On a {'success' if event.on_success else 'failure'}, {event.note}"
        chosen = options.get(_GROUND.key, next(iter(_GROUNDS)))
        ways += (
            Chip(name, key == chosen, None, SetOption(replace(_GROUND, value=key))) for key, name in _GROUNDS.items()
        )
    elif journey.dread:
        title = "Dread"
        about = f"{names_of(game, list(dict.fromkeys(journey.dread)))} must resist it."
    elif journey.arrived:
        title = "The company has arrived"
        is_due = journeys.due_to_shed(journey)
        about = "A last roll sheds some of the Fatigue." if is_due else "What Fatigue is left stays on the sheets."
    elif journey.events_due:
        title = f"Something happens at hex {journey.position}"
        about = "The dice say what, and to whom."
        dice = (choice("land", "Land", rules.lands, journey.land), d6_field("target", "Target die"), feat_field())
        asked = form("A journey event", journeys.JourneyEvent(), *dice, verb="Roll")
        ways.append(asking("Own dice, or another land…", asked))
        ways.append(offer(game, "Roll the event", asked.action, "primary", icon="dice-d12"))
    else:
        title = "The Guide marches"
        about = "That roll tells how far the company gets before something happens."
    return card("", [(captioned(Text(title, "name"), about), Across(tuple(ways)))])


def _facts(game: SecondGame, journey: Journey) -> str:
    rules = game.tables.journeys
    return dotted(
        counted(journeys.days_of(game, journey), "day"),
        row(rules.seasons, journey.season, Season).name,
        row(rules.lands, journey.land, Land).name,
        f"{journey.hard_hexes} of the hexes hard" if journey.hard_hexes else "",
        "riding" if journey.riding else "",
        "a forced march" if journey.forced else "",
    )


def _prepared(game: SecondGame) -> Card:
    def summary(order: PrepareJourney) -> str:
        return dotted(
            order.to and f"To {order.to}", order.route or "", hexes_in_words(order.hexes) if order.hexes else ""
        )

    def asked(order: PrepareJourney) -> Form:
        return asked_as(by_the_date(_opening(game, order.via)), order)

    return prepared_card(game, BeginPrepared, Preparation(Journey, asked, summary, "Prepare a journey"))


def _invitation(game: SecondGame) -> list[Band]:
    return before_setting_out(
        game,
        opening_tile(Journey, "Count the hexes of the route, and give each hero a role.", _opening(game)),
        _prepared(game),
        game.tables.journeys.roles,
        ("March", "The Guide's roll tells how far the company gets before something happens."),
        ("Roll the event", "The dice say what it is, and which role it falls to."),
        ("Face it", "One hero rolls for all. The road brings Fatigue either way."),
        ("Arrive", "Mounts and a last roll shed some of the Fatigue. The rest stays on the sheets."),
    )


def page(game: SecondGame, options: Options) -> Page:
    if not (journey := Journey.of(game)):
        return scene_page(game, Journey, "March from one event to the next.", _invitation(game), waiting(game))
    peril = form("A perilous area", journeys.EnterPeril(), Field("rating", "Peril rating", "number", 1))
    is_over = journey.arrived and not (journey.dread or journeys.due_to_shed(journey))
    ways = (
        *([] if journey.arrived else [asking("Peril…", peril, "plain")]),
        offer(game, "End the journey", journeys.EndJourney(), "primary" if is_over else "plain"),
    )
    bands = (
        (_road_card(game, journey),),
        (_what_is_next(game, journey, options),),
        (_travellers(game, journey, options),),
        waymarks_band(game, journey, game.tables.journeys.roles, "Hex"),
        (_prepared(game),),
    )
    return under_way_page(game, journey, _facts(game, journey), bands, ways, waiting(game))


def for_players(game: SecondGame) -> Page | None:
    if not (journey := Journey.of(game)):
        return None
    roles = game.tables.journeys.roles
    heroes = travellers_for_players(game, journey, roles, lambda hero: Text(f"Fatigue {hero.fatigue}", "small"))
    bands = (_road_card(game, journey),), heroes, waymarks_band(game, journey, roles, "Hex")
    return scene_for_players(game, journey.headline(game), _facts(game, journey), *bands, in_sight=journey.results)
