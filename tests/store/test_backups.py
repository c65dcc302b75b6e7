import errno
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.format_1 import FORMAT_1
from tests.table import dwarf
from tor_desktop.campaign.restore import backup_choices
from tor_desktop.campaign.session import Session
from tor_desktop.store import backups
from tor_desktop.store.backups import Occasion


def test_backups_thin_with_age():
    now = datetime(2026, 12, 30, 20, tzinfo=UTC)
    daily = [backups.Backup(now - timedelta(days=age), Occasion.PLAY, "", age) for age in range(2000)]
    years_end = backups.Backup(now - timedelta(days=3000), Occasion.YEARS_END, "", 3000)
    kept = {each.path for each in {*daily, years_end} - set(backups.outdated([*daily, years_end]))}
    assert {*range(7), 3000} <= kept
    assert 36 < len(kept) <= 1 + 7 + 8 + 36
    assert any(1000 < age < 1100 for age in kept)


def test_a_damaged_campaign_is_restored_beside_itself(sample, run, orders):
    run("apply", sample, orders('{ do = "award", treasure = 1 }'))
    sample.write_bytes(wreck := sample.read_bytes()[:5000])
    assert "restore" in run("show", sample, status=1)
    run("restore", sample, 1)
    run("restore", sample, 1)
    first, second = sample.parent.glob("sample (restored*.tor")
    assert run("show", first) == run("show", second)
    assert sample.read_bytes() == wreck


def test_a_copy_never_overwrites(sample, run, tmp_path):
    run("copy", sample, "-o", tmp_path / "copy.tor")
    assert run("log", tmp_path / "copy.tor") == run("log", sample)
    assert "never overwritten" in run("copy", sample, "-o", tmp_path / "copy.tor", status=1)


def test_a_copy_that_the_system_refuses_is_explained_and_leaves_nothing(sample, run, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    (folder := tmp_path / "out").mkdir()
    monkeypatch.setattr("pathlib.Path.replace", refuse)
    assert "copy.tor cannot be written: Permission denied" in run("copy", sample, "-o", folder / "copy.tor", status=1)
    assert list(folder.iterdir()) == []


def test_a_locked_file_is_named_as_such(make_table, monkeypatch):
    monkeypatch.setattr("tor_desktop.store.connection.SECONDS_TO_WAIT_FOR_A_LOCK", 0)
    table = make_table(dwarf())
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("begin immediate")
        assert "locked" in table.refuse("bad-input", "award", "Náin", treasure=1)


def test_a_backup_is_made_unless_nothing_has_changed_and_before_a_years_end(make_table):
    table = make_table(dwarf())
    table.session.back_up(Occasion.OPENING)
    table.session.back_up(Occasion.PLAY)
    table.do("begin-phase", years_end=True)
    newest, oldest = backups.every_backup()
    assert (newest.occasion, oldest.occasion) == (Occasion.YEARS_END, Occasion.OPENING)
    with Session(newest.path) as before:
        assert not before.game.state.phases


def restored_treasure(run, campaign, number=1):
    restored = run("restore", campaign, number).removeprefix("Wrote ").strip()
    return json.loads(run("show", restored, "--json"))["heroes"][0]["treasure"]


@pytest.mark.parametrize(("then", "treasure"), [((), 87), (("undo",), 80), (("undo", "redo"), 87)])
def test_the_newest_backup_has_the_last_command(sample, run, orders, then, treasure):
    run("apply", sample, orders('{ do = "award", treasure = 7 }'))
    for command in then:
        run(command, sample)
    sample.unlink()
    assert restored_treasure(run, sample) == treasure


@pytest.mark.parametrize("wreck", [lambda data: data[:5000], lambda data: b""], ids=["cut short", "empty"])
def test_backups_are_found_for_a_campaign_that_was_moved_and_then_damaged(sample, run, orders, tmp_path, wreck):
    run("apply", sample, orders('{ do = "award", treasure = 7 }'))
    (tmp_path / "elsewhere").mkdir()
    moved = sample.rename(tmp_path / "elsewhere" / "renamed.tor")
    moved.write_bytes(wreck(moved.read_bytes()))
    assert "There are backups" in run("show", moved, status=1)
    assert "after play: The Ford Company" in run("restore", moved)
    assert restored_treasure(run, moved) == 87


def test_a_moved_campaign_is_offered_its_own_backups_and_no_others(sample, run, orders, make_table, tmp_path):
    run("apply", sample, orders('{ do = "award", treasure = 7 }'))
    run("apply", make_table(dwarf()).path, orders('{ do = "award", treasure = 1 }'))
    run("copy", sample, "--hero", "Náin", "-o", tmp_path / "copy.tor")
    run("apply", tmp_path / "copy.tor", orders('{ do = "spend-hope", hero = "Náin" }'))
    offered = run("restore", sample.rename(tmp_path / "renamed.tor")).splitlines()
    own = f"The Ford Company, from sample.tor in {tmp_path.name}"
    assert [line.rpartition(": ")[2] for line in offered[::2]] == [own] * 2
    assert "The Ford Company (a player's copy)" in run("restore", tmp_path / "lost.tor")


@pytest.mark.parametrize("other", ["a new campaign at its place", "a copy of it"])
def test_one_campaign_never_thins_out_anothers_backups(sample, run, orders, tmp_path, other):
    run("apply", sample, orders('{ do = "award", treasure = 7 }'))
    kept = backups.every_backup()
    if other == "a copy of it":
        busy = shutil.copyfile(sample, tmp_path / "twin.tor")
    else:
        busy = sample
        busy.unlink()
        run("new", busy)
    for day in range(7):
        run("apply", busy, orders(f'{{ do = "write-journal", text = "Day {day}" }}'))
    assert set(kept) < set(backups.every_backup())
    assert "The Ford Company" in run("restore", sample)


def test_a_backup_that_format_1_made_is_still_offered(run, tmp_path):
    campaign = shutil.copyfile(FORMAT_1 / "second-edition.tor", tmp_path / "ours.tor")
    folder = tmp_path / "data" / "backups" / "The Ford Company 0123456789ab"
    folder.mkdir(parents=True)
    shutil.copyfile(campaign, folder / "2026-11-01 190000.000000Z_on opening_abc.tor")
    assert "on opening: The Ford Company" in run("restore", campaign)
    assert restored_treasure(run, campaign) == json.loads(run("show", campaign, "--json"))["heroes"][0]["treasure"]


def test_a_lost_campaign_is_restored_from_its_own_backups_before_those_of_a_copy(make_table, run, tmp_path):
    real = make_table(dwarf())
    real.session.back_up(Occasion.PLAY)
    run("copy", real.path, "-o", tmp_path / "what if.tor")
    with Session(tmp_path / "what if.tor") as copy:
        copy.commit([real.action("set-status", hero="Náin", status="dead")])
        copy.back_up(Occasion.PLAY)
    real.path.unlink()
    labels = [choice.label for choice in backup_choices(real.path)]
    assert f"from {real.path.name} in" in labels[0]
    assert "from what if.tor in" in labels[-1]


def test_a_campaign_that_was_moved_and_damaged_is_not_restored_from_its_copy(make_table, run, tmp_path):
    real = make_table(dwarf())
    real.session.back_up(Occasion.PLAY)
    run("copy", real.path, "-o", tmp_path / "what if.tor")
    with Session(tmp_path / "what if.tor") as copy:
        copy.back_up(Occasion.PLAY)
    moved = real.path.rename(tmp_path / "moved.tor")
    moved.write_bytes(b"damaged")
    assert f"from {real.path.name} in" in backup_choices(moved)[0].label


@pytest.mark.parametrize("is_damaged", [False, True])
@pytest.mark.parametrize("name", ["ours", "The company that set out from the Long Lake in the spring"])
def test_a_campaign_whose_folder_was_moved_is_not_restored_from_its_copy(sample, tmp_path, name, is_damaged):
    for folder in ("before", "elsewhere"):
        (tmp_path / folder).mkdir()
    places = (f"before/{name}.tor", f"before/{name} copy.tor", "elsewhere/what if.tor")
    for place in places:
        with Session(shutil.copyfile(sample, tmp_path / place)) as session:
            session.back_up(Occasion.PLAY)
    own = backups.every_backup()[-1]
    moved = (tmp_path / "before").rename(tmp_path / "after") / f"{name}.tor"
    if is_damaged:
        moved.write_bytes(b"damaged")
    assert backup_choices(moved)[0].backup == own


def test_backups_are_promised_only_for_what_may_have_been_a_campaign(sample, run, orders, tmp_path):
    run("apply", sample, file := orders('{ do = "award", treasure = 7 }'))
    for never_one in (tmp_path / "misspelt.tor", tmp_path / "nowhere" / sample.name, file, tmp_path):
        assert "There are backups" not in run("show", never_one, status=1)
    sample.unlink()
    assert "There are backups" in run("show", sample, status=1)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_backups_of_a_copied_folder_that_is_still_there_come_last(sample, run, orders, tmp_path, is_damaged):
    for folder, text in (("A", "REAL"), ("Copy", "COPY")):
        (tmp_path / folder).mkdir()
        campaign = shutil.copyfile(sample, tmp_path / folder / "Ford.tor")
        run("apply", campaign, orders(f'{{ do = "write-journal", text = "{text}" }}'))
    moved = (tmp_path / "A").rename(tmp_path / "Moved") / "Ford.tor"
    if is_damaged:
        moved.write_bytes(b"damaged")
    offered = run("restore", moved).splitlines()
    assert [line.rpartition(" in ")[2] for line in offered[::2]] == ["A", "A", "Copy", "Copy"]
    assert "REAL" in offered[1]
    assert "REAL" in run("log", run("restore", moved, 1).removeprefix("Wrote ").strip())
