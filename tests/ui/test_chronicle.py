"""The Chronicle in the window: the story, its dialogs, the ledgers and the Overview."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from tests.chronicle.acts import amend, taken
from tests.driver import settle
from tests.table import barding, dwarf
from tor_desktop.sheet.commands import CopyText
from tor_desktop.ui.widgets.paragraph import ParagraphLabel

BOAT = "Náin paid 50 Treasure: a boat."


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(treasure=5), barding())
    table.do("award", treasure=52, reason="the barrow")
    table.do("write-journal", text="Náin found a *very* old door")
    return table


@pytest.fixture
def chronicle(table, start):
    def chronicle():
        app = start(table.path)
        app.click("Chronicle")
        return app

    return chronicle


def treasures(app):
    return [hero.treasure for hero in app.session.game.heroes]


def prose(app):
    return "\n".join(each.accessibleName() for each in app.visible(ParagraphLabel))


def press(app, key):
    app.dialog.activateWindow()
    settle()
    QTest.keyClick(app.dialog.focusWidget(), key)
    settle()


def ask_for(app, figure):
    app.click("Amend The barrow")
    app.type("Treasure", figure)
    app.click("Continue")


def test_an_award_is_amended_after_a_table_of_before_and_after(chronicle):
    app = chronicle()
    ask_for(app, 42)
    shown = app.text().splitlines()
    assert [each for each in shown if each.isdigit()] == ["57", "47", "52", "42"]
    assert ({"Náin", "Idunn", "Now", "After"} <= set(shown), treasures(app)) == (True, [57, 52])
    press(app, Qt.Key.Key_Return)
    assert (treasures(app), app.dialog) == ([47, 42], None)
    assert "amended" in app.text()
    app.click("Ledgers")
    assert "Correction. The barrow, Treasure 52 → 42" in app.text()
    app.window.workspace.undo()
    assert (treasures(app), "Correction" in app.text()) == ([57, 52], False)


def test_the_same_figure_is_refused_in_the_dialog(chronicle):
    app = chronicle()
    ask_for(app, 52)
    assert "Change at least one" in app.text()


@pytest.mark.parametrize(("way", "left"), [("Revert these too", [47, 42]), ("Waive the difference", [0, 42])])
def test_with_something_in_the_way_enter_chooses_neither_way_on(table, chronicle, way, left):
    table.do("pay", "Náin", amount=50, reason="a boat")
    app = chronicle()
    ask_for(app, 42)
    assert BOAT in app.text()
    press(app, Qt.Key.Key_Return)
    assert (treasures(app), app.dialog) == ([7, 52], None)
    ask_for(app, 42)
    app.click(way)
    assert treasures(app) == left


def test_a_passage_unfolds_to_a_step_that_can_be_reverted(chronicle):
    app = chronicle()
    app.click("Steps of The barrow")
    app.click(next(each.accessibleName() for each in app.visible() if each.accessibleName().startswith("More for")))
    app.pick("Revert…")
    assert [each for each in app.text().splitlines() if each.isdigit()] == ["57", "5", "52", "0"]
    app.click("Revert")
    assert (treasures(app), "The barrow" in app.text()) == ([5, 0], False)


def test_an_edit_that_was_closed_is_resumed_and_an_entry_is_struck_out(chronicle):
    app = chronicle()

    def edit():
        app.click(next(each.accessibleName() for each in app.visible() if each.accessibleName().startswith("Edit “")))

    assert "Náin found a very old door" in prose(app)
    edit()
    app.type("What happened", "<b>A new door</b>")
    press(app, Qt.Key.Key_Escape)
    app.click("Resume", "Keep")
    assert prose(app) == "<b>A new door</b>"
    edit()
    app.click("Strike out this entry")
    assert prose(app) == ""


def test_a_session_ends_with_a_recap_to_edit_copy_and_keep(table, start):
    table.do("write-journal", text="The guide is a spy", secret=True)
    app = start(table.path)
    app.click("Overview")
    assert ("old door" in prose(app), "spy" in prose(app) + app.text()) == (True, False)
    app.click("End the session…")
    press(app, Qt.Key.Key_Return)
    draft = app.find("Recap", QPlainTextEdit).toPlainText()
    assert ("*very* old door" in draft, "The barrow" in draft, "spy" in draft) == (True, True, False)
    app.type("Recap", "We **ran** away")
    app.click("Copy as BBCode")
    assert QApplication.clipboard().text() == "We [b]ran[/b] away\n"
    app.click("Close", "Resume", "Keep it")
    assert prose(app) == "We ran away"
    app.click("Recap of the last session", "Draft anew")
    assert app.find("Recap", QPlainTextEdit).toPlainText() == draft


def test_a_heading_is_clicked_to_give_it_a_title(chronicle):
    app = chronicle()
    app.click("Title of session 1: Session 1")
    app.type("Title", "Under the hill", enter=True)
    assert "Under the hill" in app.text()


def test_a_ledger_is_saved_as_csv(chronicle, pick_file, tmp_path):
    app = chronicle()
    path = pick_file(tmp_path / "ledger.csv")
    app.click("Ledgers", "Accounts of Idunn", "Save as CSV…")
    _, line = path.read_text("utf-8-sig").splitlines()
    assert line.startswith("3,2965,Idunn,52,52,")


def test_with_the_file_out_of_reach_the_pages_are_as_last_seen(table, chronicle, tmp_path):
    app = chronicle()
    ask_for(app, 42)
    app.click("Amend")
    moved = table.path.rename(tmp_path / "moved.tor")
    app.window.workspace.watch.look()
    assert "put it back" in app.status
    for *clicks, words in [
        ("Ledgers", "Correction. The barrow, Treasure 52 → 42"),
        ("Every step", "Story", "Steps of The barrow", "each got 52 Treasure"),
        ("Overview", "old door"),
        ("Náin", "History", "old door"),
        ("Chronicle", "The barrow"),
    ]:
        app.click(*clicks)
        assert words in app.text() + prose(app)
    ask_for(app, 40)
    app.click("Amend")
    assert ("put it back" in app.text(), treasures(app)) == (True, [47, 42])
    moved.rename(table.path)
    app.click("Amend")
    assert treasures(app) == [45, 40]


def test_with_neither_the_file_nor_a_backup_the_window_says_so(table, start, tmp_path):
    # No folder for backups can be made where this is.
    (tmp_path / "data").write_text("")
    app = start(table.path)
    assert app.session.backup_problem
    moved = table.path.rename(tmp_path / "moved.tor")
    app.click("History", "Overview", "Idunn", "Chronicle")
    assert "put it back" in app.status
    moved.rename(table.path)
    app.window.workspace.watch.look()
    assert "The barrow" in app.text()
    table.path.rename(moved)
    app.window.resize(700, 600)
    app.click("Ledgers")
    assert "Cannot reach the file" in app.text()


def test_the_last_phase_and_its_copied_report_have_an_amended_roll(make_table, start):
    """A 10 earns 4 Treasure at rating 6."""
    table = make_table(dwarf(treasure=5, holdings=[{"name": "Smithy", "rating": 6}]))
    table.do("begin-phase", years_end=True)
    step = taken(table, "holding-upkeep", holding="Smithy", roll=3)
    table.do("end-phase")
    amend(table.session, step, roll=["10"])
    app = start(table.path)
    app.click("Fellowship phase")
    assert ("+4 Treasure" in app.text(), "pays its way" in app.text()) == (True, False)
    app.window.workspace.follow(CopyText("markdown"))
    assert "5 → 9" in QApplication.clipboard().text()
