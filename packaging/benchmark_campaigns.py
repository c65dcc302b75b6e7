"""The campaigns that the benchmark measures."""

import sqlite3
import tomllib
from contextlib import closing
from itertools import cycle
from pathlib import Path

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.rule_data import RESOURCES
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.editions.registry import DEFAULT_EDITION
from tor_desktop.exchange.sample import create_sample

_YEARS = 10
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


def _play_a_year(session: Session) -> None:
    _play(session, "award", skill_points=3, adventure_points=3, treasure=5)
    _play(session, "begin-phase", years_end=True)
    for holding in session.game.state.holdings:
        _play(session, "holding-upkeep", holding=holding, roll=9)
    _play(session, "end-phase")


def _last_ids(database: sqlite3.Connection) -> dict[str, int]:
    return {table: database.execute(f"SELECT MAX(id) FROM {table}").fetchone()[0] for table in _CHRONICLE}


def _repeat(database: sqlite3.Connection, after: dict[str, int]) -> None:
    """Adds a copy of the steps after those ids."""
    shift = {table: last - after[table] for table, last in _last_ids(database).items()}
    for table, links in _CHRONICLE.items():
        moved = {"id": table, **links}
        names = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
        columns = ", ".join(f'"{name}" + {shift[moved[name]]}' if name in moved else f'"{name}"' for name in names)
        database.execute(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE id > {after[table]}")


def make_campaign(folder: Path, heroes: int, entries: int) -> Path:
    """The sample, with more heroes and years. Rounds of clicks that cancel out are repeated to fill the chronicle."""
    path = create_sample(folder)
    with Session(path, RandomDice(1)) as session, closing(sqlite3.connect(path)) as database:
        _recruit(session, heroes)
        for _ in range(_YEARS):
            _play_a_year(session)
        before = _last_ids(database)
        for hero in session.game.heroes:
            _play(session, "spend-hope", hero=hero.id)
            _play(session, "regain-hope", hero=hero.id)
        with database:
            while (last := _last_ids(database))["entry"] < entries:
                _repeat(database, before)
                before = last
    return path
