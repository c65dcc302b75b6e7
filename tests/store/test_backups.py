import errno
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.table import dwarf
from tor_desktop.campaign.session import Session
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store import backups, migrations, schema


def occasions(path):
    return [backup.occasion for backup in backups.backups_of(path)]


def test_a_backup_is_made_on_opening_unless_nothing_has_changed_and_before_a_years_end(make_table):
    table = make_table(dwarf())
    table.session.back_up()
    table.session.back_up()
    table.do("begin-phase", years_end=True)
    assert occasions(table.path) == [backups.YEARS_END, backups.OPENING]
    with Session(backups.backups_of(table.path)[0].path) as before:
        assert not before.game.state.phases


def test_backups_thin_with_age():
    now = datetime(2026, 12, 30, 20, tzinfo=UTC)
    daily = [backups.Backup(now - timedelta(days=age), backups.OPENING, "", age) for age in range(2000)]
    years_end = backups.Backup(now - timedelta(days=3000), backups.YEARS_END, "", 3000)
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


def test_a_locked_file_is_named_as_such(make_table):
    table = make_table(dwarf())
    table.session._file.database.timeout = 0
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("begin immediate")
        assert "locked" in table.refuse("bad-input", "award", "Náin", treasure=1)


@pytest.fixture
def next_format(monkeypatch):
    def install(migration):
        monkeypatch.setitem(migrations.MIGRATIONS, schema.FORMAT_VERSION, migration)
        monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)

    return install


def test_an_older_file_is_backed_up_and_migrated_once(sample, next_format):
    next_format(lambda database: database.execute_sql("create table added (id)"))
    for _ in range(2):
        with Session(sample) as session:
            assert session.game.hero("Náin").treasure == 80
    assert occasions(sample) == [backups.MIGRATION]


def test_a_migration_that_fails_changes_nothing(sample, next_format):
    next_format(lambda database: [database.execute_sql(sql) for sql in ("delete from entry", "no such statement")])
    before = sample.read_bytes()
    with pytest.raises(Refusal):
        Session(sample)
    assert sample.read_bytes() == before
