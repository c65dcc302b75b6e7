"""The campaigns that the benchmark measures."""

import io
import random
import sqlite3
import tomllib
from contextlib import closing, redirect_stdout
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.cli.main import main
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.lands.records import MAP_WIDTH, PLAIN_MAP_HEIGHT

_YEARS = 10
_SESSIONS_A_YEAR = 4
_PICTURE_SIZE = 4_000, 3_000
_SENTENCE = "The road to Bree was long, and Náin complained of it. "


class Size(NamedTuple):
    heroes: int
    entries: int
    places_and_people: int
    # Of each hero's notes, in sentences.
    notes: int


# Table: its column that holds the id of a row of another, and that table.
_CHRONICLE = {"step": {}, "act": {"step": "step"}, "entry": {"act": "act"}}


def _play(session: Session, action: str, **fields: object) -> None:
    session.commit([read_order(session.edition.id, {"do": action, **fields})])


def _recruit(session: Session, heroes: int) -> None:
    orders = tomllib.loads(RESOURCES.joinpath(f"sample/{DEFAULT_EDITION}/heroes.toml").read_text(encoding="utf-8"))
    models = cycle(order for order in orders["actions"] if order["do"] == "add-hero")
    for number, model in zip(range(len(session.game.heroes), heroes), models, strict=False):
        holdings = [{"name": f"Farm {number}", "rating": 7}]
        _play(
            session,
            model["do"],
            **{key: model[key] for key in model.keys() - {"do", "name", "holdings"}},
            name=f"{model['name']} {number}",
            holdings=holdings,
        )


def _people_the_land(session: Session, size: Size) -> None:
    chance = random.Random(1)
    orders: list[dict[str, object]] = []
    for number in range(size.places_and_people // 2):
        spot = {"x": chance.randrange(MAP_WIDTH), "y": chance.randrange(PLAIN_MAP_HEIGHT)}
        orders.append({"do": "add-place", "name": f"Thorp {number}", "at": spot, "note": _SENTENCE * 4})
        orders.append(
            {"do": "add-person", "name": f"Reeve {number}", "place": f"Thorp {number}", "note": _SENTENCE * 4}
        )
    orders += ({"do": "edit-hero", "hero": hero.id, "notes": _SENTENCE * size.notes} for hero in session.game.heroes)
    session.commit([read_order(session.edition.id, order) for order in orders])


def _give_a_map(path: Path) -> None:
    picture = path.with_name("map.jpg")
    Image.effect_noise((400, 300), 40).resize(_PICTURE_SIZE).save(picture)
    with redirect_stdout(io.StringIO()):
        assert main(["map", str(path), str(picture)]) == 0


def _play_a_year(session: Session) -> None:
    for _ in range(_SESSIONS_A_YEAR):
        _play(session, "write-journal", text=_SENTENCE * 8)
        _play(session, "award", treasure=2)
        _play(session, "end-sitting")
    _play(session, "begin-phase", years_end=True)
    for holding in session.game.state.holdings:
        _play(session, "holding-upkeep", holding=holding, roll=9)
    _play(session, "end-phase")


def _last_ids(database: sqlite3.Connection) -> dict[str, int]:
    return {table: database.execute(f"SELECT MAX(id) FROM {table}").fetchone()[0] for table in _CHRONICLE}


def _repeat(database: sqlite3.Connection, after: dict[str, int], last: dict[str, int]) -> None:
    """Adds a copy of the steps between those ids."""
    shift = {table: end - after[table] for table, end in _last_ids(database).items()}
    for table, links in _CHRONICLE.items():
        moved = {"id": table, **links}
        names = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
        columns = ", ".join(f'"{name}" + {shift[moved[name]]}' if name in moved else f'"{name}"' for name in names)
        between = f"id > {after[table]} AND id <= {last[table]}"
        database.execute(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {between}")


def _click_until(session: Session, database: sqlite3.Connection, entries: int) -> None:
    """A round of clicks that cancel out is played, and then copied."""
    before = _last_ids(database)
    for hero in session.game.heroes[:5]:
        _play(session, "spend-hope", hero=hero.id)
        _play(session, "regain-hope", hero=hero.id)
    last = _last_ids(database)
    with database:
        while _last_ids(database)["entry"] < entries:
            _repeat(database, before, last)


def make_campaign(folder: Path, size: Size) -> Path:
    """The sample, with more heroes, places and years. Each year has its share of the chronicle's entries."""
    path = create_sample(folder)
    with Session(path, RandomDice(1)) as session, closing(sqlite3.connect(path)) as database:
        _recruit(session, size.heroes)
        _people_the_land(session, size)
        for year in range(1, _YEARS + 1):
            _click_until(session, database, size.entries * year // _YEARS)
            _play_a_year(session)
    _give_a_map(path)
    return path
