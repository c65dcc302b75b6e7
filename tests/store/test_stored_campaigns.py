"""All that format 1 wrote opens whole in the present format."""

import copy
import json
import lzma
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import reduce

import msgspec
import pytest

from tests.format_1 import FORMAT_1
from tests.paper import page_texts
from tor_desktop.campaign.documents import record_types
from tor_desktop.campaign.session import Session
from tor_desktop.cli.description import describe
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store import backups
from tor_desktop.store.backups import Occasion
from tor_desktop.store.changes import plain
from tor_desktop.store.migrations import upgraded_document
from tor_desktop.store.schema import FORMAT_VERSION
from tor_desktop.ui.drafts import Drafts

CAMPAIGNS = sorted(path.name for path in FORMAT_1.glob("*.tor"))
HEROES = {"second-edition": "Náin", "first-edition": "Eskil", "battle-game": "Wren"}


def select(path, query):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(query).fetchall()


def format_of(path):
    return select(path, "pragma user_version")[0][0]


def holds(now, then):
    """Whether all that was there is still there. There may be more fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def as_shown_now(shown):
    """The changelog's one change to `show --json`: a scene has only its edition's fields, and effects go by id."""
    is_first = shown["rules"] == "first-edition"
    first_only = {"bonus_dice", "defending", "role", "vocation"}
    second_only = {
        "song",
        "singers",
        "ground",
        "wheels",
        "mount",
        "saddle",
        "at_mount",
        "was_weary",
        "mounted",
        "charge",
    }
    foreign = second_only if is_first else first_only
    foreign_to_attacks = {"spear", "special"} if is_first else {"edge", "favoured"}

    def changed(value, field):
        if isinstance(value, list):
            return [changed(each, field) for each in value]
        if not isinstance(value, dict):
            return value
        if field == "effects":
            return {label.lower().replace("'", "").replace(" ", "-"): each for label, each in value.items()}
        gone = foreign_to_attacks if field == "attacks" else foreign
        return {key: changed(each, key) for key, each in value.items() if key not in gone}

    return shown | {"scenes": changed(shown["scenes"], "scenes")}


def states_in_format_1(path):
    """The records after each step, the last step first, by format 1's own way of undoing."""
    tables = {"company": "campaign", "heroes": "hero", "holdings": "holding", "phases": "phase"}
    state = {
        table: {key: json.loads(data) for key, data in select(path, f"select id, data from {name}")}
        for table, name in tables.items()
    }

    def apply(change, side):
        *way, last = [change["table"], change["key"], *change["path"]]
        holder = reduce(dict.__getitem__, way, state)
        if side in change:
            holder[last] = copy.deepcopy(change[side])
        else:
            del holder[last]

    steps = {}
    for step, undone, changes in select(
        path, "select step, undone, changes from act join step on step = step.id order by act.id"
    ):
        steps.setdefault((step, undone), []).extend(json.loads(changes))
    for change in (change for (_, undone), changes in steps.items() if undone for change in changes):
        apply(change, "after")
    for changes in reversed(steps.values()):
        yield state
        for change in reversed(changes):
            apply(change, "before")
    yield state


def stored_records(session):
    state = session.game.state
    phases = {phase.id: phase for phase in session.chronicle.phases()}
    return {"company": {"company": state.company}, "heroes": state.heroes, "holdings": state.holdings, "phases": phases}


def as_upgraded(edition, old):
    def read(table, record):
        return msgspec.convert(
            upgraded_document(1, edition.id, table, copy.deepcopy(record)), record_types(edition)[table]
        )

    return {table: {key: read(table, record) for key, record in records.items()} for table, records in old.items()}


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_every_undo_state_is_as_format_1_had_it_and_redo_leads_back(old_file, name):
    shown_then = json.loads(lzma.decompress((FORMAT_1 / name).with_suffix(".shown.json.xz").read_bytes()))
    with Session(old_file(name)) as session:
        session.store_upgrade()
        while session.to_redo:
            session.redo()
        states = []
        for old, shown in zip(states_in_format_1(FORMAT_1 / name), shown_then, strict=True):
            if states:
                session.undo()
            states.append(stored_records(session))
            game = session.game
            assert states[-1] == as_upgraded(session.edition, old)
            assert holds(plain(describe(session.edition, game, list(game.state.heroes.values()))), as_shown_now(shown))
        assert session.to_undo is None
        for state in reversed(states[:-1]):
            session.redo()
            assert stored_records(session) == state


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_the_chronicle_keeps_every_sentence_under_its_step(old_file, name):
    query = "select step, text from entry join act on act = act.id join step on step = step.id where not undone"
    with Session(old_file(name)) as session:
        assert [(each.step, each.text) for each in session.chronicle.entries()] == select(
            FORMAT_1 / name, f"{query} order by entry.id"
        )


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_commands_that_read_or_are_refused_leave_the_file_as_it_is(old_file, run, orders, tmp_path, name):
    path = old_file(name)
    run("show", path)
    run("pdf", path, "--book", "-o", tmp_path / "book.pdf")
    run("copy", path, "-o", tmp_path / "copy.tor")
    run("apply", path, orders('{ do = "write-journal", text = "Rain" }'), "--dry-run")
    run("apply", path, orders('{ do = "write-journal", text = "Rain", hero = "Nobody" }'), status=1)
    assert path.read_bytes() == (FORMAT_1 / name).read_bytes()


def test_the_first_change_upgrades_the_file_after_a_backup(old_file, run):
    path = old_file("second-edition.tor")
    run("undo", path)
    run("redo", path)
    (before,) = (each.path for each in backups.every_backup() if each.occasion == Occasion.UPGRADE)
    assert (format_of(before), format_of(path)) == (1, FORMAT_VERSION)
    assert select(before, "select * from act") == select(FORMAT_1 / path.name, "select * from act")
    assert select(path, "pragma integrity_check") == [("ok",)]


def test_without_a_backup_there_is_no_upgrade(old_file, run, tmp_path):
    (tmp_path / "data").write_text("in the way")
    path = old_file("battle-game.tor")
    assert "No backup" in run("undo", path, status=1)
    assert path.read_bytes() == (FORMAT_1 / path.name).read_bytes()


def test_what_another_program_writes_during_an_upgrade_is_not_lost(old_file):
    path = old_file("battle-game.tor")
    with Session(path) as slow, Session(path) as quick:
        quick.undo()
        with pytest.raises(Refusal, match="changed by another program"):
            slow.store_upgrade()
        assert slow.refresh()
        assert slow.game.state == quick.game.state


KILLED_AT = """
import os, sys
from pathlib import Path
from tor_desktop.campaign.session import Session
from tor_desktop.store import backups, file

def die(*_):
    os._exit(9)

class Dying:
    def __init__(self, connection):
        self.connection = connection

    def backup(self, target):
        self.connection.execute("pragma cache_size = 2")
        target.execute("pragma cache_size = 2")
        self.connection.backup(target, pages=40, progress=die)

backups._root = lambda: Path(sys.argv[1]).parent / "backups"
session = Session(Path(sys.argv[1]), progress=die if sys.argv[2] == "walking" else lambda share: None)
raw = file.raw
file.raw = lambda database: Dying(raw(database)) if database is session._file.database else raw(database)
session.store_upgrade()
"""


@pytest.mark.parametrize("moment", ["walking", "writing"])
def test_a_kill_part_way_leaves_format_1_whole(old_file, moment):
    path = old_file("second-edition-in-play.tor")
    assert subprocess.run([sys.executable, "-c", KILLED_AT, path, moment], check=False).returncode == 9
    assert path.with_name(f"{path.name}-journal").exists() == (moment == "writing")
    assert format_of(path) == 1
    assert path.read_bytes() == (FORMAT_1 / path.name).read_bytes()


def test_a_history_that_does_not_fit_is_damage_and_changes_nothing(old_file, run):
    path = old_file("battle-game.tor")
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("delete from hero")
    before = path.read_bytes()
    assert "is damaged" in run("undo", path, status=1)
    assert path.read_bytes() == before


def test_the_upgrade_keeps_once_the_notes_that_were_stored_at_every_pause(old_file):
    path = old_file("battle-game-in-play.tor")
    assert path.read_bytes().count(b"Day 7: rain") > 6
    with Session(path) as session:
        session.store_upgrade()
    # On the sheet, and in the step that first wrote them.
    with closing(sqlite3.connect(path)) as file:
        assert "".join(file.iterdump()).count("Day 7: rain") <= 2


def test_a_roll_that_was_waiting_can_be_settled(old_file, run, orders):
    assert "success" in run(
        "apply", old_file("first-edition-in-play.tor"), orders('{ do = "settle-roll", bonus = "hope" }')
    )


def test_an_old_step_can_be_reverted_and_an_old_revert_still_counts(old_file, run):
    path = old_file("second-edition-in-play.tor")

    def step_with(words):
        return run("log", path, "--steps", "--find", words).split()[0]

    assert "reverted already" in run("revert", path, step_with("Idunn got 17"), status=1)
    assert "Treasure 77 → 80" in run("revert", path, step_with("3 Treasure went from"))


@pytest.mark.parametrize("ending", ["hero.json", "pdf"])
@pytest.mark.parametrize("rules", HEROES)
def test_an_old_hero_file_or_sheet_imports_whole(run, old_file, tmp_path, rules, ending):
    home = tmp_path / "home.tor"
    run("new", home, "--rules", rules)
    run("rules", home, "--import", FORMAT_1 / f"{rules}-in-play.rules.toml")
    run("import", home, FORMAT_1 / f"{rules}-in-play.{ending}")
    sent = json.loads((FORMAT_1 / f"{rules}-in-play.hero.json").read_bytes())["hero"]
    # What a hero saved Treasure for is now the end of their plan.
    if "goals" in sent:
        sent["plans"] += sent.pop("goals")
    with Session(home) as session:
        assert holds(plain(session.game.hero(HEROES[rules])), sent)
    assert "the same" in run(
        "import", old_file(f"{rules}-in-play.tor"), FORMAT_1 / f"{rules}-in-play.{ending}", status=1
    )


def test_an_old_rules_file_imports_whole(run, tmp_path):
    run("new", tmp_path / "home.tor")
    run("rules", tmp_path / "home.tor", "--import", FORMAT_1 / "second-edition-in-play.rules.toml")
    changes = run("rules", tmp_path / "home.tor")
    for change in (
        "quarry-troll.endurance: 55 → 99",
        "destrier.price: 30 → 25",
        "dour-handed: removed",
        "boar-spear: added",
    ):
        assert change in changes


def test_what_format_1_applied_stays_applied(old_file, run):
    path = old_file("by-post.tor")
    for applied in ("by-post.awards.toml", "players-copy.first.toml"):
        assert "applied already" in run("apply", path, FORMAT_1 / applied, "--accept", status=1)
    longer = old_file("by-post.awards.toml")
    heading, _, rest = longer.read_text(encoding="utf-8").partition("\n")
    longer.write_text(f'{heading}\n[[actions]]\ndo = "award"\nhero = "Náin"\ntreasure = 1\n{rest}', encoding="utf-8")
    assert run("apply", path, longer, "--accept") == "Náin got 1 Treasure.\n"


@pytest.mark.parametrize("sent", ["by format 1", "after the upgrade"])
def test_the_orders_of_an_old_copy_apply_and_never_reach_the_loremasters_notes(old_file, run, tmp_path, sent):
    path, orders = old_file("by-post.tor"), old_file("players-copy.second.toml")
    if sent == "after the upgrade":
        run("orders", old_file("players-copy.tor"), "-o", orders)
    said = run("apply", path, orders)
    assert ("raised Song" in said, "raised Awe" in said) == (True, False)
    with Session(path) as session:
        assert session.game.hero("Gram").loremaster_notes == "His brother lives"


def test_an_old_hero_file_is_known_to_be_older(old_file, run):
    assert "The file is older" in run(
        "import", old_file("by-post.tor"), FORMAT_1 / "by-post.old.hero.json", "--update", status=1
    )


def test_what_format_1_said_of_secrets_stays_out_of_the_annals(old_file, run, tmp_path):
    path = old_file("second-edition-in-play.tor")
    run("pdf", path, "--parts", "annals", "-o", tmp_path / "annals.pdf")
    public = " ".join((*page_texts(tmp_path / "annals.pdf"), run("export", path, "--as", "csv", "--chronicle")))
    assert [words for words in ("55 → 99", "Barrow hound", "Eye awareness", "Price: 30 → 25") if words in public] == [
        "Price: 30 → 25"
    ]


def test_an_old_draft_is_taken_up(old_file):
    with Session(old_file("by-post.tor")) as session:
        drafts = Drafts(session)
        drafts._path.parent.mkdir(parents=True)
        drafts._path.write_bytes((FORMAT_1 / "by-post.draft.json").read_bytes())
        (draft,) = drafts.load()
        assert "Idunn raised Song" in session.preview(list(draft.basket.values()))[0].text
