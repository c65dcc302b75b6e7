"""Campaigns as format 1 stored them: each sample, after its Year's End. They are never made again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from tor_desktop.campaign.session import Session
from tor_desktop.editions.registry import EDITIONS


@pytest.fixture(params=EDITIONS)
def stored(request, tmp_path):
    return shutil.copyfile(Path(__file__).with_name("format-1") / f"{request.param}.tor", tmp_path / "stored.tor")


def holds(now, then):
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def test_it_opens_whole(stored):
    with closing(sqlite3.connect(stored)) as file:
        heroes = [json.loads(data) for (data,) in file.execute("select data from hero order by number")]
        sentences = [text for (text,) in file.execute("select text from entry order by id")]
    with Session(stored) as session:
        assert holds(json.loads(msgspec.json.encode(list(session.game.state.heroes.values()))), heroes)
        assert [entry.text for entry in session.chronicle.entries()] == sentences != []


def test_its_whole_history_can_be_undone_and_redone(stored):
    with Session(stored) as session:
        state = session.game.state
        while session.to_undo:
            session.undo()
        assert not session.game.state.heroes
        while session.to_redo:
            session.redo()
        assert session.game.state == state


def test_it_prints(stored, run, tmp_path):
    assert "Wrote" in run("pdf", stored, "--book", "-o", tmp_path / "book.pdf")
