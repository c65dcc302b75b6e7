import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.table import dwarf
from tor_desktop.campaign.session import Session
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.file import check_ahead


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(statement)


# Damage that only reading the whole file finds.
ORPHAN_A_PAGE = "create table spare (id); pragma writable_schema = on; delete from sqlite_schema where name = 'spare'"
SPOILERS = {
    "empty": (lambda path: path.write_bytes(b""), "not a tor-desktop campaign"),
    "text": (lambda path: path.write_text("Dear diary\n" * 200), "not a tor-desktop campaign"),
    "another program's": (lambda path: run_sql(path, "pragma application_id = 7"), "not a tor-desktop campaign"),
    "newer": (lambda path: run_sql(path, "pragma user_version = 99"), "newer tor-desktop"),
    "a later field": (
        lambda path: run_sql(path, "update hero set data = json_set(data, '$.x', 1)"),
        "newer tor-desktop",
    ),
    "cut in half": (lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:-100]), "damaged"),
    "a table gone": (lambda path: run_sql(path, "drop table holding"), "damaged"),
    "a broken record": (lambda path: run_sql(path, "update hero set data = '{\"name\": 3}'"), "damaged"),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_file_is_refused_by_name_and_left_untouched(sample, how):
    spoil, cause = SPOILERS[how]
    spoil(sample)
    before = sample.read_bytes()
    with pytest.raises(Refusal, match=f"sample.tor .*{cause}"):
        Session(sample)
    assert sample.read_bytes() == before


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(Refusal, match="cannot be opened"):
        Session(tmp_path / "gone.tor")
    assert not (tmp_path / "gone.tor").exists()


def test_reading_a_campaign_does_not_change_it(sample):
    before = sample.read_bytes()
    with Session(sample) as session:
        assert session.chronicle.entries()
    assert sample.read_bytes() == before


def test_a_copy_of_the_open_file_is_whole_under_any_name(make_table, tmp_path):
    table = make_table(dwarf(treasure=9))
    # Windows allows no question mark in a name.
    name = "é #1 100%.tor" if sys.platform == "win32" else "é #1 100%?.tor"
    with Session(shutil.copyfile(table.path, tmp_path / name)) as copy:
        assert copy.game.hero("Náin").treasure == 9


def test_a_file_replaced_underneath_is_reopened(make_table, sample):
    table = make_table(dwarf())
    sample.replace(table.path)
    assert table.session.refresh()
    assert table["Náin"]["treasure"] == 80


def test_a_full_disk_changes_nothing(make_table):
    table = make_table(dwarf())
    table.session._file.database.pragma("max_page_count", 1)
    assert "disk is full" in table.refuse("bad-input", "edit-hero", "Náin", notes="long " * 20_000)


@pytest.mark.parametrize("spoilt_first", [True, False])
def test_checking_ahead_lets_no_damage_through(sample, spoilt_first):
    steps = [lambda: run_sql(sample, ORPHAN_A_PAGE), lambda: check_ahead(sample)]
    for step in steps if spoilt_first else reversed(steps):
        step()
    with pytest.raises(Refusal, match="damaged"):
        Session(sample)
