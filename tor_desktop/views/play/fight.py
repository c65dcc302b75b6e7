"""A whole fight on one page, for the Loremaster and for the players."""

from msgspec.structs import replace

from tor_desktop.rules.play import melee, turns
from tor_desktop.rules.play.fight import Fight, FightGame
from tor_desktop.rules.words import counted, dotted
from tor_desktop.sheet.building import asking, menu, note
from tor_desktop.sheet.cells import Band, Board, Card, Page, Row, Tab, Text, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.views.play.adversaries import adversaries_tab
from tor_desktop.views.play.before_a_fight import before_a_fight
from tor_desktop.views.play.fight_board import Spotlight, board_of, correction_form, the_fallen
from tor_desktop.views.play.fight_log import just_now_rows, last_roll_rows, log_cards
from tor_desktop.views.play.fight_steps import adding_foes, next_round, panel_of
from tor_desktop.views.play.fight_views import FightViews, doing
from tor_desktop.views.play.powers import surroundings_cards
from tor_desktop.views.play.rolls import page_name, play_page

_TAB = "The fight"
_NO_FIGHT = "No fight is under way."


def _title(fight: Fight) -> str:
    return dotted(fight.name or page_name(Fight), f"round {fight.round}" if fight.round else "the onset")


def _board_band(board: Board, *under: Row) -> Band:
    return (Card("", ((board,), *under), bare=True),)


def _fallen_rows(fight: Fight) -> list[Row]:
    if not (told := the_fallen(fight)):
        return []
    corrections = (asking(f"{foe.name}…", correction_form(foe)) for foe in fight.foes.values() if foe.out)
    return [(Wrap((Text(told, "small"), menu("Correct", corrections, "quiet", name="Correct the fallen"))),)]


def fight_page(game: FightGame, views: FightViews, closeup: Closeup) -> Page:
    fight = Fight.of(game)
    kept = adversaries_tab(game, views.adversaries)
    if not fight:
        tabs = Tab(_TAB, before_a_fight(game, views.opening(game))), kept
        return play_page(game, page_name(Fight), _NO_FIGHT, tabs, (), views.waiting(game))
    panel = panel_of(game, views, {each.key: each for each in closeup.options})
    latest, *earlier = log_cards(game)
    bands = (
        *([(panel.table,)] if panel.table else []),
        _board_band(board_of(game, views, panel.light), *_fallen_rows(fight)),
        *((each,) for each in (latest, *surroundings_cards(game, fight), *earlier)),
    )
    waits = melee.BLOW_WAITS if fight.blows else game.company.play.unsettled()
    corner = (
        adding_foes(game),
        replace(next_round(game), refusal=waits),
        doing("End the fight", views.ending, refusal=waits),
    )
    volleys = "" if fight.round or fight.volleys == 1 else f"There are {counted(fight.volleys, 'volley')}. "
    main, rest = panel.dock
    dice = [] if game.company.play.unsettled() else last_roll_rows(fight)
    dock = replace(main, rows=(*main.rows, *dice)), replace(rest, rows=(*rest.rows, *just_now_rows(fight)))
    tab = Tab(_TAB, bands, dock=dock, has_a_tall_dock=True)
    return Page(_title(fight), Text(volleys + panel.advice, "small"), (tab, kept), corner)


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


def page_for_players(game: FightGame, views: FightViews) -> Page:
    """Of the game as players know it. It has no controls."""
    if not (fight := Fight.of(game)):
        return Page(page_name(Fight), Text(_NO_FIGHT, "muted"), (Tab("", ()),))
    whose, light = _whose_turn(game)
    fallen = [note(told)] if (told := the_fallen(fight)) else []
    board = _board_band(board_of(game, views, light, for_players=True), *fallen)
    tab = Tab("", (board, *((each,) for each in log_cards(game, for_players=True))))
    return Page(_title(fight), Text(whose, "muted"), (tab,))
