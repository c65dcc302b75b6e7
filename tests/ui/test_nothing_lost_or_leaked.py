"""Typing, backups, upgrades, secrets and old data, through the window."""

import json
import shutil
import threading

import msgspec
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMessageBox, QPlainTextEdit, QProgressBar

from tests.driver import drop
from tests.format_1 import FORMAT_1
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.exchange.sample import create_sample
from tor_desktop.exchange.spreadsheets import chronicle_csv
from tor_desktop.rules.action import Action, Authority
from tor_desktop.sheet.commands import Do
from tor_desktop.sheet.forms import View, secret_field
from tor_desktop.store.file import is_of_an_older_format
from tor_desktop.ui import background
from tor_desktop.ui.dialogs.go_to import menu_destinations
from tor_desktop.ui.pages.page import PageView

NOTES = "".join(f"Day {day}: we walked {day * 7 % 31} miles, and it rained.\n" for day in range(500))


def elsewhere(path, do, /, **fields):
    """As another program would."""
    with Session(path) as other:
        other.commit([read_order(other.edition.id, {"do": do, **fields})])


def type_and_pause(app, text):
    box = app.find("Notes", QPlainTextEdit)
    box.setFocus()
    box.moveCursor(QTextCursor.MoveOperation.End)
    QTest.keyClicks(box, text)
    app.window.workspace.finish_typing()


def test_one_spell_of_typing_is_one_step_and_the_file_grows_by_about_what_was_typed(start, sample):
    elsewhere(sample, "edit-hero", hero="Náin", notes=NOTES)
    app, size = start(sample), sample.stat().st_size
    app.click("Story")
    for burst in ("The first burst, ", "then the second, ", "and a third"):
        type_and_pause(app, burst)
        with Session(sample) as stored:
            assert stored.game.hero("Náin").notes.endswith(burst)
    assert sample.stat().st_size - size <= 3 * 4096
    app.find("The Loremaster's notes", QPlainTextEdit).setFocus()
    type_and_pause(app, " Later.")
    app.session.undo()
    assert app.hero("Náin").notes.endswith("and a third")
    app.session.undo()
    assert app.hero("Náin").notes == NOTES


def test_typing_that_is_deleted_again_leaves_no_step(app):
    last = app.session.to_undo
    app.click("Story")
    type_and_pause(app, "x")
    QTest.keyClick(app.find("Notes", QPlainTextEdit), Qt.Key.Key_Backspace)
    app.window.workspace.finish_typing()
    assert (app.session.to_undo, app.session.to_redo) == (last, None)


@pytest.mark.parametrize("ending", ["the window is closed", "five minutes pass"])
def test_the_newest_backup_has_the_evening(app, start, sample, ending):
    app.click("Edit")
    app.type("Treasure", 123, enter=True)
    if ending == "the window is closed":
        app.window.close()
    else:
        app.window.workspace.watch.backup_timer.timeout.emit()
    sample.unlink()
    app = start(sample)
    app.click("Restore")
    assert app.hero("Náin").treasure == 123


def test_steps_that_a_replaced_file_lacks_are_told_of_and_restored(app, sample, tmp_path):
    older = shutil.copyfile(sample, tmp_path / "older.tor")
    app.click("Edit")
    app.type("Treasure", 123, enter=True)
    older.replace(sample)
    app.window.workspace.watch.look()
    assert app.hero("Náin").treasure == 80
    assert "Your steps are safe in a backup" in app.dialog.text()
    app.dialog.accept()
    app.pick("File", "Restore a backup…")
    app.click("Restore")
    assert app.hero("Náin").treasure == 123


def test_a_campaign_whose_file_is_renamed_can_be_copied_and_says_when_it_is_back(app, sample, tmp_path, pick_file):
    app.click("Edit")
    app.type("Treasure", 123, enter=True)
    renamed = sample.rename(tmp_path / "renamed.tor")
    app.window.workspace.watch.look()
    assert "not there" in app.status
    copy = pick_file(tmp_path / "copy.tor")
    app.click("Save a copy…")
    app.window.workspace.watch.look()
    assert app.status.startswith("Wrote ")
    with Session(copy) as copied:
        assert copied.game.hero("Náin").treasure == 123
    renamed.rename(sample)
    app.window.workspace.watch.look()
    assert (app.status, app.window.status.state.text()) == ("The campaign's file can be reached again.", "Saved")


def test_a_backup_is_restored_with_no_campaign_open(app):
    app.pick("File", "Close campaign")
    app.pick("File", "Restore a backup…")
    app.click("Restore")
    assert app.session.path.name.startswith("The Ford Company (restored from")


def test_an_old_campaign_is_upgraded_behind_a_progress_bar(start, old_file, qtbot):
    busy = threading.Event()
    background._WORKER.submit(busy.wait)
    path = old_file("second-edition-in-play.tor")
    app = start(path)
    assert app.find("Upgrade", QProgressBar)
    busy.set()
    qtbot.waitUntil(lambda: app.window.workspace is not None, timeout=60_000)
    assert (app.status.startswith("Upgraded"), is_of_an_older_format(path)) == (True, False)


def test_cancelling_an_upgrade_leaves_the_file_as_it_was(start, old_file):
    busy = threading.Event()
    background._WORKER.submit(busy.wait)
    path = old_file("battle-game.tor")
    app = start(path)
    app.click("Cancel")
    busy.set()
    background._WORKER.submit(int).result()
    assert (app.window.workspace, path.read_bytes()) == (None, (FORMAT_1 / path.name).read_bytes())


def test_a_form_sends_only_what_was_changed_in_it(app, sample):
    app.pick("Hero", "Name and culture…")
    app.type("Player", "Ann")
    elsewhere(sample, "edit-hero", hero="Náin", age=99)
    app.window.workspace.watch.look()
    assert app.find("Age", QLineEdit).text() == "99"
    app.click("OK")
    assert (app.hero("Náin").player, app.hero("Náin").age) == ("Ann", 99)
    assert json.loads(app.session.chronicle.acts()[-1].order).keys() == {"do", "hero", "player"}


def test_a_form_that_writes_a_thing_anew_takes_up_what_changed_meanwhile(app, sample):
    app.click("Edit", "Helm")
    app.pick("Edit…")
    app.type("Note", "A gift")
    elsewhere(sample, "set-gear", hero="Náin", type="Helm", replaces="Helm", rewards=["Cunning Make"])
    app.window.workspace.watch.look()
    app.click("OK")
    helm = next(item for item in app.hero("Náin").gear if item.name == "Helm")
    assert (helm.note, helm.rewards) == ("A gift", ("cunning-make",))


def test_a_click_on_figures_that_have_just_changed_is_refused(app, sample):
    app.click("Edit")
    elsewhere(sample, "award", hero="Náin", treasure=5)
    app.type("Treasure", 81, enter=True)
    assert "Another program" in app.status
    app.window.workspace.watch.look()
    assert app.hero("Náin").treasure == 85


def test_enter_never_takes_a_hero_back_to_an_older_file(app, tmp_path):
    (tmp_path / "Náin.json").write_bytes(hero_file(app.session.game, app.hero("Náin")))
    app.click("Edit")
    app.type("Treasure", 3, enter=True)
    drop(app, tmp_path / "Náin.json")
    assert "The file is older" in app.text()
    assert "Treasure\n3\n80" in app.text()
    QTest.keyClick(app.dialog, Qt.Key.Key_Return)
    assert (app.dialog, app.hero("Náin").treasure) == (None, 3)
    drop(app, tmp_path / "Náin.json")
    app.click("Update anyway")
    assert app.hero("Náin").treasure == 80
    app.click("Undo")
    assert app.hero("Náin").treasure == 3


def test_a_dropped_file_goes_to_the_reader_of_its_content(app, tmp_path):
    (tmp_path / "orders.txt").write_text('[[actions]]\ndo = "award"\ntreasure = 2')
    (tmp_path / "ours.toml").write_text("[mounts.types.destrier]\nprice = 25")
    drop(app, tmp_path / "orders.txt")
    app.click("Apply")
    drop(app, tmp_path / "ours.toml")
    app.click("Import")
    assert (app.hero("Náin").treasure, app.session.game.tables.mounts.types["destrier"].price) == (82, 25)


def test_a_preview_is_not_applied_once_the_campaign_has_moved_on(app, sample, run, tmp_path):
    (tmp_path / "awards.toml").write_text('id = "autumn"\n[[actions]]\ndo = "award"\ntreasure = 2')
    drop(app, tmp_path / "awards.toml")
    run("apply", sample, tmp_path / "awards.toml", "--accept")
    app.window.workspace.watch.look()
    app.click("Apply")
    assert ("changed the campaign meanwhile" in app.text(), app.hero("Náin").treasure) == (True, 82)


def all_that_is_shown(app):
    return " ".join((app.text(), *(each.toolTip() + each.accessibleName() for each in app.visible())))


def test_the_loremaster_marks_a_secret_and_sees_the_sheet_as_its_player_will(app):
    app.click("Edit", "Maximum Hope 10")
    app.type("For", "The barrow")
    app.type("By", -2)
    app.click("Secret: it counts, but players do not see what it is for", "Adjust")
    app.window.status.tell("")
    app.pick("Hero", "See the sheet as its player will")
    for mode in ("Edit", "Play"):
        app.click(mode)
        assert ("barrow" in all_that_is_shown(app), "Unknown cause" in all_that_is_shown(app)) == (False, True), mode
    app.click("Story")
    assert "Loremaster's notes" not in app.text()
    app.click("Back to my own view")
    assert "Loremaster's notes" in app.text()


def test_a_hero_file_has_secrets_only_when_they_are_asked_for(app, pick_file, tmp_path):
    app.window.workspace.go(app.hero("Lúthwen").id)
    for way, skills in (("For players…", []), ("With my secrets…", ["insight"])):
        target = pick_file(tmp_path / "Lúthwen.json")
        app.pick("Hero", "Export as a hero file…")
        app.click(way)
        assert json.loads(target.read_bytes())["hero"]["artefacts"][0]["skills"] == skills


def actions_within(view):
    if isinstance(view, Action):
        yield view
    elif isinstance(view, View | tuple):
        for part in msgspec.structs.astuple(view) if isinstance(view, View) else view:
            yield from actions_within(part)


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_copy_offers_nothing_that_is_the_loremasters(start, run, orders, tmp_path, rules):
    path = create_sample(tmp_path, rules)
    run(
        "apply",
        path,
        orders('{ do = "begin-training" }' if rules == "battle-game" else '{ do = "begin-phase", years_end = true }'),
    )
    with Session(path) as session:
        write_players_copy(session, session.game.heroes[0], tmp_path / "copy.tor")
    app = start(tmp_path / "copy.tor")
    workspace = app.window.workspace
    offered = []
    for key in (*workspace.page_titles(), app.session.game.heroes[0].id):
        workspace.go(key)
        offered += actions_within(tuple(view.page for view in app.visible(PageView)))
        assert "Loremaster's notes" not in repr([view.page for view in app.visible(PageView)])
    assert {action.authority() for action in offered} == {Authority.CHOICE, Authority.SHEET}
    labels = " ".join(each.label for each in menu_destinations(app.window.menuBar()))
    assert [
        words for words in ("Award", "Begin", "Take in orders", "Import", "Rules and settings") if words in labels
    ] == []


def test_one_order_can_be_left_out_and_a_refused_one_does_not_stop_the_rest(app, tmp_path):
    session = app.session
    session.commit([read_order("second-edition", {"do": "begin-phase"})])
    session.commit([read_order("second-edition", {"do": "award", "hero": "Náin", "skill_points": 60})])
    write_players_copy(session, app.hero("Náin"), tmp_path / "copy.tor")
    with Session(tmp_path / "copy.tor") as copy:
        for skill in ("Awe", "Song", "Lore"):
            copy.commit([read_order("second-edition", {"do": "raise-skill", "hero": "Náin", "skill": skill})])
        (tmp_path / "orders.toml").write_bytes(players_orders(copy).data)
    session.commit([read_order("second-edition", {"do": "raise-skill", "hero": "Náin", "skill": "Awe"})])
    before = app.hero("Náin").skills
    drop(app, tmp_path / "orders.toml")
    assert "Refused, and left out" in app.text()
    app.click("Leave out order 2", "Leave out order 3", "Put back order 3", "Apply")
    raised = [skill for skill, rank in app.hero("Náin").skills.items() if rank != before.get(skill, 0)]
    assert raised == ["lore"]


def test_a_step_of_the_chronicle_can_be_made_secret(app):
    app.session.commit([read_order("second-edition", {"do": "write-journal", "text": "The steward is the thief"})])
    app.click("Chronicle", "Every step")
    for row, is_public in ((1, False), (2, True)):
        app.window.workspace.in_view.every_step.steps.setCurrentRow(row)
        app.click("Edit the entry…", secret_field().label, "Keep")
        assert (b"thief" in chronicle_csv(app.session)) == is_public


def test_a_dropped_picture_is_named_as_one(app, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "face.webp")
    drop(app, tmp_path / "face.webp")
    assert (
        "That is a picture"
        in app.window.findChild(QMessageBox).informativeText() + app.window.findChild(QMessageBox).text()
    )


def test_a_click_is_not_taken_over_a_change_that_the_window_has_not_shown(app, run, orders):
    nain = app.hero("Náin")
    app.window.workspace.go(nain.id)
    run("apply", app.session.path, orders('{ do = "spend-hope", hero = "Náin" }'))
    app.window.workspace.host.attempt(Do((read_order("second-edition", {"do": "spend-hope", "hero": "Náin"}),)))
    assert "Another program has just changed" in app.status
    app.session.refresh()
    assert app.hero("Náin").hope == nain.hope - 1
