"""What the players' screen shows. It is built from the game as players know it, and has nothing to press."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace
from typing_extensions import override

from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame, SharedGame, of_adventurers
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.rules.phases import parts
from tor_desktop.rules.play.fight import Fight
from tor_desktop.rules.play.records import Answer, Throw
from tor_desktop.rules.play.rolling import degree_name
from tor_desktop.rules.play.scene import scenes_in
from tor_desktop.rules.play.travel import Travels
from tor_desktop.rules.state import Hero
from tor_desktop.rules.tables import SharedTables
from tor_desktop.rules.terms import labels_of
from tor_desktop.rules.words import capitalised, dotted
from tor_desktop.sheet.building import captioned, card, name_text
from tor_desktop.sheet.cells import Across, Cell, Map, Meter, Stack, Text, Wrap
from tor_desktop.sheet.closeup import Closeup
from tor_desktop.sheet.commands import Command
from tor_desktop.sheet.edition import BaseEdition, PageEntry
from tor_desktop.sheet.pages import Band, Card, Page, Row, Tab
from tor_desktop.views import board
from tor_desktop.views.calendar import where_and_when
from tor_desktop.views.emblems import hero_emblem
from tor_desktop.views.lands.links import LANDS
from tor_desktop.views.lands.map_tab import pins_of, trails_of
from tor_desktop.views.play import together
from tor_desktop.views.play.roll_lines import hero_cell
from tor_desktop.views.play.rolls import reckoning, tray_of
from tor_desktop.views.sieve import Sieve

# "game" is whatever is going on.
Subject = Literal["game", "scene", "board", "map", "company"]
# Which comes first, where nothing else decides. Any other scene comes after the fight.
_PRECEDENCE = {board.KEY: 0, Fight.kind: 1, Travels.kind: 3, together.KEY: 4}
_OTHER_SCENE = 2
_THROW_WIDTH = 380
_HERO_WIDTH = 140
_LONGEST_NAME = 16
_MOST_THROWS = 6
_MOST_SENTENCES = 10


class News(NamedTuple):
    """What the last action touched: scenes by their precedence, and whether it was done at the table."""

    scenes: frozenset[int] = frozenset()
    is_of_the_table: bool = False


def _precedence(key: str) -> int:
    return _PRECEDENCE.get(key, _OTHER_SCENE)


def news_of(game: BaseGame) -> News:
    if not (last := game.last_act()):
        return News()
    old = last.before.company.play
    new = game.company.play
    keys = [scene.kind for scene in scenes_in(new) if scene not in scenes_in(old)]
    keys += [together.KEY] if new.called != old.called else []
    return News(frozenset(map(_precedence, keys)), new.latest != old.latest)


class _OnlyToLookAt(Sieve):
    hides_secrets = True

    @override
    def allows(self, action: Action, keys: Collection[str] = ()) -> bool:
        return False

    @override
    def allows_other(self, command: Command) -> bool:
        return False


def _throw_cell(throw: Throw) -> Cell:
    verdict = f"{dotted(throw.pool.who, capitalised(throw.pool.what))}: {degree_name(throw)}"
    return Across((tray_of(throw), captioned(Text(verdict, "name"), reckoning(throw))))


def _latest_band(game: BaseGame, in_sight: Mapping[str, Answer] = {}) -> Band:
    """Each roller's last throw, unless that is `in_sight` on their own line, and all that came of them."""
    latest = game.company.play.latest
    drawn = [answer.throw for answer in in_sight.values()]
    last = {each.pool.who: each for each in latest.throws if each.pool.target is not None}
    throws = [each for each in last.values() if not any(each.is_the_same_as(seen) for seen in drawn)]
    rows: list[Row] = []
    if throws:
        rows.append((Wrap(tuple(map(_throw_cell, throws[-_MOST_THROWS:])), _THROW_WIDTH, is_a_table=True),))
    told = [text for place, text in enumerate(latest.sentences) if place not in latest.rolls]
    if told:
        rows.append((Text(" ".join(told[:_MOST_SENTENCES]) + (" …" if told[_MOST_SENTENCES:] else ""), "muted"),))
    return (card("", rows),) if rows else ()


def _page(title: str, subtitle: str, *bands: Band) -> Page:
    return Page(title, Text(subtitle, "muted"), (Tab("", tuple(filter(None, bands))),))


def scene_for_players(
    game: BaseGame, title: str, subtitle: str, *bands: Band, in_sight: Mapping[str, Answer] = {}
) -> Page:
    return _page(title, subtitle, *bands, _latest_band(game, in_sight))


def unexplained_roll_for_players(game: BaseGame, heroes: Iterable[str], due: Collection[str]) -> Page:
    """Who has rolled so far. It tells nothing of what the roll is for."""

    def told(key: str) -> Stack:
        state = Text("Still to roll" if key in due else "Has rolled", "muted", align="centre")
        return Stack((*_likeness(game, game.hero(key)), state))

    return scene_for_players(game, "The company has a roll to make", "", _heroes_band(map(told, heroes)))


def _heroes_band(cells: Iterable[Cell]) -> Band:
    return (card("", [(Wrap(tuple(cells), _HERO_WIDTH, is_a_table=True),)]),)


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
    heroes = _heroes_band(hero_cell(game, hero) for hero in game.heroes)
    return _page(game.company.name, where_and_when(game), (whole,), heroes)


def _likeness(game: BaseGame, hero: Hero) -> tuple[Cell, Cell]:
    name = replace(name_text(hero.name, "big", longest=_LONGEST_NAME), align="centre")
    return Across((hero_emblem(game.tables, hero, "huge"),), "centre"), name


def _gauge(meter: Meter) -> tuple[Cell, Cell]:
    return meter, Text(f"{meter.name} {meter.value} of {meter.most}", align="centre")


def _portrait(edition: BaseEdition, game: BaseGame, hero: Hero) -> Stack:
    summary = edition.sidebar_summary(game, hero)
    cells = [*_likeness(game, hero), *_gauge(summary.meter)]
    conditions = summary.condition
    if summary.hope:
        cells += (*_gauge(summary.hope), Text(f"Shadow {summary.hope.mark}", "muted", align="centre"))
        conditions = ", ".join(labels_of(game.hooks.conditions(game, hero)))
    return Stack((*cells, Text(conditions, "warning", align="centre")))


def _company(edition: BaseEdition, game: BaseGame, news: News) -> Page:
    when = where_and_when(of_adventurers(game)) if isinstance(game.tables, SharedTables) else ""
    heroes = _heroes_band(_portrait(edition, game, hero) for hero in game.heroes)
    latest = _latest_band(game) if news.is_of_the_table else ()
    return _page(game.company.name, when or str(game.company.year), heroes, latest)


def _candidates(
    edition: BaseEdition, game: BaseGame, subject: Subject, in_view: str, news: News
) -> Iterable[Page | None]:
    """First what the Loremaster is looking at, and then what the last action touched."""
    wants_the_map = subject == "map" or (subject == "game" and in_view == LANDS)
    if wants_the_map and isinstance(game.tables, SharedTables):
        yield _map(of_adventurers(game))

    def rank(entry: PageEntry) -> tuple[bool, bool, int]:
        return entry.key != in_view, _precedence(entry.key) not in news.scenes, _precedence(entry.key)

    for entry in sorted(edition.pages(game), key=rank):
        if entry.key == board.KEY and subject in ("game", "board"):
            yield _board(edition, game)
        elif entry.for_players and subject in ("game", "scene"):
            yield entry.for_players(game)


def screen_page(edition: BaseEdition, public: BaseGame, subject: Subject, in_view: str, news: News) -> Page:
    """`in_view` is the key of the Loremaster's page. With nothing else to show, it shows the company."""
    pages = _candidates(edition, public, subject, in_view, news)
    return _OnlyToLookAt().page(next(filter(None, pages), None) or _company(edition, public, news))
