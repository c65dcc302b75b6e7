"""A whole fight on one page, for the Loremaster and for the players."""

from msgspec.structs import replace

from tor_desktop.rules.play import melee, turns
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet.building import asking, menu, note
from tor_desktop.sheet.cells import Board, Button, Text, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.pages import Band, Card, Page, Row, Tab
from tor_desktop.views.play.adversaries import adversaries_tab
from tor_desktop.views.play.before_a_fight import before_a_fight
from tor_desktop.views.play.fight_board import Spotlight, board_of, correction_form, the_fallen
from tor_desktop.views.play.fight_log import just_now_rows, last_roll_rows, log_cards
from tor_desktop.views.play.fight_panel import Panel
from tor_desktop.views.play.fight_steps import adding_foes, next_round, panel_of
from tor_desktop.views.play.fight_views import FightViews, doing
from tor_desktop.views.play.powers import surroundings_cards
from tor_desktop.views.play.prepared import prepared_fights_card
from tor_desktop.views.play.rolls import page_name, play_page
from tor_desktop.views.play.scene_cards import loremasters_cards
from tor_desktop.views.players_screen import scene_for_players, unexplained_roll_for_players

_TAB = "The fight"


def _title(fight: Fight) -> str:
    return dotted(fight.name or page_name(Fight), f"round {fight.round}" if fight.round else "the onset")


def _board_band(board: Board, *under: Row) -> Band:
    return (Card("", ((board,), *under), bare=True),)


def _fallen_rows(fight: Fight) -> list[Row]:
    if not (told := the_fallen(fight)):
        return []
    corrections = (asking(f"{foe.name}…", correction_form(foe)) for foe in fight.foes.values() if foe.out)
    return [(Wrap((Text(told, "small"), menu("Correct", corrections, "quiet", name="Correct the fallen"))),)]


def _bands(game: FightGame, views: FightViews, panel: Panel) -> tuple[Band, ...]:
    fight = Fight.need(game)
    latest, *earlier = log_cards(game)
    bands = (
        loremasters_cards(game, fight),
        (panel.table,) if panel.table else (),
        _board_band(board_of(game, views, panel.light), *_fallen_rows(fight)),
        *((each,) for each in (latest, *surroundings_cards(game, fight), *earlier)),
    )
    return tuple(filter(None, bands))


def _dock(game: FightGame, panel: Panel) -> tuple[Card, Card]:
    fight = Fight.need(game)
    dice = [] if game.company.play.unsettled() else last_roll_rows(fight)
    main = replace(panel.main, rows=(*panel.main.rows, *dice), span=6)
    rest = replace(panel.rest, rows=(*panel.rest.rows, *just_now_rows(fight)), span=7)
    return main, rest


def _corner(game: FightGame, views: FightViews) -> tuple[Button, ...]:
    waits = melee.BLOW_WAITS if Fight.need(game).blows else game.company.play.unsettled()
    return (
        adding_foes(game),
        replace(next_round(game), refusal=waits),
        doing("End the fight", views.ending, refusal=waits),
    )


def fight_page(game: FightGame, views: FightViews, closeup: Closeup) -> Page:
    fight = Fight.of(game)
    kept = adversaries_tab(game, views.adversaries)
    if not fight:
        opening = views.opening(game)
        invitation = before_a_fight(game, opening, prepared_fights_card(game, opening, views.begin_prepared))
        tabs = Tab(_TAB, invitation), kept
        return play_page(game, page_name(Fight), "No fight is under way.", tabs, (), views.waiting(game))
    panel = panel_of(game, views, {each.key: each for each in closeup.options})
    volleys = "" if fight.round or fight.volleys == 1 else f"There are {counted(fight.volleys, 'volley')}. "
    tab = Tab(_TAB, _bands(game, views, panel), dock=_dock(game, panel), has_a_tall_dock=True)
    return Page(_title(fight), Text(volleys + panel.advice, "small"), (tab, kept), _corner(game, views))


def _whose_turn(game: FightGame) -> tuple[str, Spotlight]:
    fight = Fight.need(game)
    if unsettled := game.company.play.unsettled():
        return unsettled, Spotlight()
    if fight.blows:
        return melee.BLOW_WAITS, Spotlight(fight.blows[0].attacker, fight.blows[0].target)
    if turns.call_due(game):
        return "The company has a roll to make.", Spotlight()
    side = turns.side_due(game) if fight.first and fight.enemies else None
    if side == "company":
        hero = turns.heroes_due(game)[0]
        return f"{hero.name} is next.", Spotlight(hero.id)
    return "The foes are next." if side else "", Spotlight()


def page_for_players(game: FightGame, views: FightViews) -> Page | None:
    """The board, from the game as players know it, and with no controls. None while no fight is under way."""
    if not (fight := Fight.of(game)):
        return None
    if fight.is_secret():
        return unexplained_roll_for_players(game, fight.fighters, fight.unready)
    whose, light = _whose_turn(game)
    fallen = [note(told)] if (told := the_fallen(fight)) else []
    board = _board_band(board_of(game, views, light, for_players=True), *fallen)
    return scene_for_players(game, _title(fight), whose, board)
