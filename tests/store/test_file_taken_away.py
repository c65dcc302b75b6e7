"""A campaign whose file is replaced, renamed or deleted while it is open."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.restore import backup_choices
from tor_desktop.campaign.session import Session
from tor_desktop.rules.refusal import FileProblem
from tor_desktop.store.backups import Occasion, every_backup


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def order(do, **fields):
    return read_order("second-edition", {"do": do, **fields})


def play_an_evening(session):
    """With each way of writing: steps, one that is undone and dropped, a redo, and typing."""
    hero = session.game.heroes[0].id
    for treasure in (1, 2):
        session.commit([order("award", treasure=treasure)])
        session.undo()
    session.redo()
    for notes in ("We set", "We set out"):
        session.commit_typing(order("edit-hero", hero=hero, notes=notes), "notes")
    return contents(session.path)


@pytest.fixture(params=["of this format", "just upgraded"])
def session(request, sample, old_file):
    with Session(sample if request.param == "of this format" else old_file("second-edition.tor")) as session:
        session.store_upgrade()
        session.back_up(Occasion.OPENING)
        yield session


@pytest.mark.parametrize("noticed_by", ["a look", "a backup", "a step"])
@pytest.mark.parametrize("put_in_place", [shutil.copyfile, os.replace])
def test_the_steps_that_an_older_file_lacks_are_kept_for_good(session, tmp_path, put_in_place, noticed_by):
    older = shutil.copyfile(session.path, tmp_path / "older.tor")
    evening = play_an_evening(session)
    put_in_place(older, session.path)
    if noticed_by == "a look":
        session.refresh()
    elif noticed_by == "a backup":
        session.back_up(Occasion.PLAY)
    for day in range(7):
        session.commit([order("write-journal", text=f"Day {day}")])
        session.back_up(Occasion.PLAY)
    (rescued,) = (each for each in every_backup() if each.occasion == Occasion.REPLACEMENT)
    assert contents(rescued.path) == evening
    assert [session.take_news_of_rescue(), session.take_news_of_rescue()] == [True, False]


def test_what_another_program_does_in_the_file_is_no_replacement(session, tmp_path):
    play_an_evening(session)
    with Session(session.path) as other:
        other.undo()
        session.refresh()
        for notes in ("They", "They came"):
            other.commit_typing(order("edit-hero", hero=other.game.heroes[0].id, notes=notes), "notes")
            session.refresh()
    assert not session.take_news_of_rescue()
    evening = play_an_evening(session)
    session.path.unlink()
    session.save_copy(tmp_path / "copy.tor")
    assert contents(tmp_path / "copy.tor") == evening


@pytest.mark.parametrize("fate", ["renamed", "damaged"])
def test_a_file_that_cannot_be_reached_is_backed_up_and_copied_as_it_was(session, tmp_path, fate):
    evening = play_an_evening(session)
    if fate == "renamed":
        session.path.rename(tmp_path / "renamed.tor")
    else:
        session.path.write_bytes(b"damaged")
    with pytest.raises(FileProblem):
        session.refresh()
    assert contents(backup_choices(session.path)[0].backup.path) == evening
    session.save_copy(tmp_path / "copy.tor")
    assert contents(tmp_path / "copy.tor") == evening


def test_a_step_in_a_renamed_file_is_refused_with_the_ways_out(session, tmp_path):
    renamed = session.path.rename(tmp_path / "renamed.tor")
    with pytest.raises(FileProblem, match=r"put it back.*Save a copy"):
        session.commit([order("award", treasure=1)])
    renamed.rename(session.path)
    assert session.commit([order("award", treasure=1)])
