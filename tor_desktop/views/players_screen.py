"""What the players' screen shows. It is built from the game as players know it, and has nothing to press."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame, SharedGame, of_adventurers
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.fight import Fight
from tor_desktop.rules.play.rolling import degree_name
from tor_desktop.rules.play.travel import Travels
from tor_desktop.rules.state import Hero
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import card, name_text
from tor_desktop.sheet.cells import Across, Band, Card, Cell, Map, Page, Row, Stack, Tab, Text, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Command
from tor_desktop.sheet.edition import BaseEdition
from tor_desktop.views import board
from tor_desktop.views.calendar import where_and_when
from tor_desktop.views.emblems import hero_emblem
from tor_desktop.views.lands.links import LANDS
from tor_desktop.views.lands.map_tab import pins_of, trails_of
from tor_desktop.views.play import together
from tor_desktop.views.play.roll_lines import hero_cell
from tor_desktop.views.play.rolls import tray_of
from tor_desktop.views.sieve import Sieve

# "game" is whatever is going on.
Subject = Literal["game", "scene", "board", "map", "company"]
# Which page of play has the screen, unless the Loremaster is on one. Any other comes after the fight.
_PRECEDENCE = {Fight.kind: 0, Travels.kind: 2, together.KEY: 3}
_HERO_WIDTH = 140
_LONGEST_NAME = 16
_MOST_SENTENCES = 3


class _OnlyToLookAt(Sieve):
    hides_secrets = True

    @override
    def allows(self, action: Action, keys: Collection[str] = ()) -> bool:
        return False

    @override
    def allows_other(self, command: Command) -> bool:
        return False


def _latest_band(game: BaseGame) -> Band:
    latest = game.company.play.latest
    rows: list[Row] = []
    for throw in [each for each in latest.throws if each.pool.target is not None][-1:]:
        verdict = f"{dotted(throw.pool.who, capitalised(throw.pool.what))}: {degree_name(throw)}"
        rows.append((Across((tray_of(throw), Text(verdict, "name"))),))
    if told := " ".join(latest.sentences[-_MOST_SENTENCES:]):
        rows.append((Text(told, "muted"),))
    return (card("", rows),) if rows else ()


def _page(title: str, subtitle: str, *bands: Band) -> Page:
    return Page(title, Text(subtitle, "muted"), (Tab("", tuple(filter(None, bands))),))


def scene_for_players(game: BaseGame, title: str, subtitle: str, *bands: Band) -> Page:
    return _page(title, subtitle, *bands, _latest_band(game))


def heroes_band(cells: Iterable[Cell]) -> Band:
    return (card("", [(Wrap(tuple(cells), _HERO_WIDTH, is_a_table=True),)]),)


def fight_with_the_latest(game: BaseGame, page: Page) -> Page:
    """Its board, and what is known of the last roll in place of the log."""
    tab = replace(page.tabs[0], bands=tuple(filter(None, (page.tabs[0].bands[0], _latest_band(game)))))
    return replace(page, tabs=(tab,))


def _scene(edition: BaseEdition, game: BaseGame, in_view: str) -> Page | None:
    entries = sorted(edition.pages(game), key=lambda entry: (entry.key != in_view, _PRECEDENCE.get(entry.key, 1)))
    return next(filter(None, (entry.for_players(game) for entry in entries if entry.for_players)), None)


def _as_it_stands(cell: Cell | None) -> Cell | None:
    """A step of the board, without the ways to take it."""
    if not isinstance(cell, Stack):
        return cell
    parts_of_it = (inner for each in cell.cells for inner in (each.cells if isinstance(each, Stack) else (each,)))
    words = tuple(each for each in parts_of_it if isinstance(each, Text))
    return replace(cell, cells=(Text("Still to do", "strong"), *words) if cell.attention else words)


def _board(edition: BaseEdition, game: BaseGame) -> Page | None:
    """Its table alone, without the Loremaster's lists of what is still to do."""
    if not (isinstance(game.tables, SharedTables) and (phase := parts.open_phase(game))):
        return None
    page = next(entry for entry in edition.pages(game) if entry.key == board.KEY).page(game, Closeup())
    table = page.tabs[0].bands[0][0]
    rows = tuple((row[0], *map(_as_it_stands, row[1:])) for row in table.rows)
    return _page(page.title, board.whereabouts(phase), (replace(table, rows=rows),))


def _map(game: SharedGame) -> Page:
    cell = Map(atlas_of(game.state), game.tables.lands, tuple(pin for _, pin in pins_of(game)), tuple(trails_of(game)))
    whole = Card("", ((cell,),), bare=True)
    heroes = heroes_band(hero_cell(game, hero) for hero in game.heroes)
    return _page(game.company.name, where_and_when(game), (whole,), heroes)


def _portrait(edition: BaseEdition, game: BaseGame, hero: Hero) -> Stack:
    summary = edition.sidebar_summary(game, hero)
    meter = summary.meter
    return Stack(
        (
            Across((hero_emblem(game.tables, hero, "huge"),), "centre"),
            replace(name_text(hero.name, "big", longest=_LONGEST_NAME), align="centre"),
            meter,
            Text(f"{meter.name} {meter.value} of {meter.most}", "muted", align="centre"),
            Text(summary.condition, "warning", align="centre"),
        )
    )


def _company(edition: BaseEdition, game: BaseGame) -> Page:
    has_lands = isinstance(game.tables, SharedTables)
    when = (has_lands and where_and_when(of_adventurers(game))) or str(game.company.year)
    heroes = heroes_band(_portrait(edition, game, hero) for hero in game.heroes)
    # Once the dice are put away, what was last said is old news.
    latest = _latest_band(game) if game.company.play.latest.throws else ()
    return _page(game.company.name, when, heroes, latest)


def _candidates(edition: BaseEdition, game: BaseGame, subject: Subject, in_view: str) -> Iterable[Page | None]:
    if isinstance(game.tables, SharedTables) and (subject == "map" or (subject, in_view) == ("game", LANDS)):
        yield _map(of_adventurers(game))
    if subject in ("game", "scene"):
        yield _scene(edition, game, in_view)
    if subject in ("game", "board"):
        yield _board(edition, game)


def screen_page(edition: BaseEdition, public: BaseGame, subject: Subject, in_view: str) -> Page:
    """`in_view` is the key of the Loremaster's page. With nothing else to show, it shows the company."""
    page = next(filter(None, _candidates(edition, public, subject, in_view)), None) or _company(edition, public)
    return _OnlyToLookAt().page(page)
