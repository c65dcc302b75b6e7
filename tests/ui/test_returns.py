"""Fillable pages, the players' book and a hero for a chat, through the window."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.driver import drop
from tests.paper import fill_in, page_texts, tick
from tests.screen_faults import layout_faults
from tests.table import dwarf


def printed(app, pick_file, path, *menu):
    pick_file(path)
    app.window.workspace.go(app.hero("Náin").id)
    app.pick(*menu)
    app.save_pdf()
    return path


def test_a_sheet_that_is_dropped_shows_what_was_typed_and_loses_nothing(app, pick_file, tmp_path):
    path = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    before = app.hero("Náin")
    app.click("Lose 1 Endurance")
    fill_in(path, {"endurance": 5, "hope": 2})
    drop(app, path)
    assert "Not chosen yet: Endurance." in app.text()
    app.click("Apply")
    assert app.status.startswith("Not chosen yet: Endurance.")
    assert (app.hero("Náin").endurance, app.hero("Náin").hope) == (before.endurance - 1, 2)
    drop(app, path)
    app.click("The sheet's: 5", "Apply")
    assert app.hero("Náin").endurance == 5
    drop(app, path)
    assert "Nothing on the sheet has been changed" in app.text()


def test_a_worksheet_that_is_dropped_is_reviewed_as_orders(start, make_table, pick_file, tmp_path):
    table = make_table(dwarf(skill_points=4))
    table.do("begin-phase")
    app = start(table.path)
    path = printed(app, pick_file, tmp_path / "phase.pdf", "Hero", "Fillable worksheet…")
    fill_in(path, {"choice_1": True, "choice_2": True})
    drop(app, path)
    assert ("Orders from Náin" in app.text(), "Refused, and left out" in app.text()) == (True, True)
    app.click("Apply")
    assert (app.hero("Náin").skills["awe"], app.hero("Náin").skill_points) == (1, 0)


def test_the_players_book_is_one_item_of_the_menu(start, make_table, pick_file, tmp_path):
    table = make_table(dwarf())
    table.do("add-reminder", name="The steward is a spy", secret=True)
    app = start(table.path)
    text = " ".join(page_texts(printed(app, pick_file, tmp_path / "book.pdf", "File", "Company book for the players…")))
    assert ("players' edition" in text, "Annals" in text, "spy" in text) == (True, True, False)


@pytest.mark.parametrize("part", ["fight", "overview"])
@pytest.mark.parametrize("is_for_players", [True, False])
def test_the_players_book_has_no_secret_whatever_is_ticked_into_it(app, pick_file, tmp_path, part, is_for_players):
    target = pick_file(tmp_path / "book.pdf")
    app.pick("File", "Company book for the players…")
    app.dialog.editors["parts"].set_value(["lands", part])
    if not is_for_players:
        app.find("For the players, with no secrets").click()
    app.save_pdf()
    assert ("old mint" in " ".join(page_texts(target)).lower()) is not is_for_players


def test_a_hero_is_copied_for_a_chat(app, pick_file, tmp_path):
    app.window.workspace.go(app.hero("Náin").id)
    app.pick("Hero", "For a chat", "Copy as plain text")
    assert QApplication.clipboard().text().startswith("Náin\n")
    app.pick("Hero", "For a chat", "Copy as a picture")
    assert QApplication.clipboard().image().width() == 1191
    QApplication.clipboard().clear()
    target = pick_file(tmp_path / "náin.png")
    app.pick("Hero", "For a chat", "Save as a picture…")
    assert target.read_bytes().startswith(b"\x89PNG")


def test_a_row_of_a_sheet_can_be_left_out_and_put_back(app, pick_file, tmp_path):
    path = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    before = app.hero("Náin")
    fill_in(path, {"hope": 2, "treasure": "+10"})
    drop(app, path)
    for name in ("Leave out change 1", "Leave out change 2", "Put back change 2", "Apply"):
        app.click(name)
    assert (app.hero("Náin").hope, app.hero("Náin").treasure) == (before.hope, before.treasure + 10)


def test_a_worksheet_that_comes_before_the_phase_says_so_once(start, make_table, pick_file, tmp_path):
    app = start(make_table(dwarf(skill_points=20)).path)
    path = printed(app, pick_file, tmp_path / "phase.pdf", "Hero", "Fillable worksheet…")
    fill_in(path, {"choice_1": True, "choice_2": True})
    drop(app, path)
    assert app.text().count("Fellowship phase") == 1


def test_a_figure_that_went_one_way_on_both_sides_waits_for_a_choice(app, pick_file, tmp_path):
    path = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    again = printed(app, pick_file, tmp_path / "again.pdf", "Hero", "Fillable sheet…")
    before = app.hero("Náin").treasure
    fill_in(again, {"treasure": "+5"})
    drop(app, again)
    app.click("Apply")
    fill_in(path, {"treasure": "+3"})
    drop(app, path)
    app.click("Close")
    assert app.hero("Náin").treasure == before + 5
    drop(app, path)
    app.click(f"Both changes: {before + 8}", f"The sheet's: {before + 3}", "Apply")
    assert app.hero("Náin").treasure == before + 3


def test_there_is_nothing_to_apply_when_every_row_is_refused(app, pick_file, tmp_path):
    path = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    fill_in(path, {"treasure": "lots"})
    drop(app, path)
    assert "Apply" not in app.text().splitlines()
    app.click("Close")
    assert not app.dialog


def from_now_on(app, *labels):
    """A row is its label, the figure here, and the figure from now on."""
    lines = app.text().splitlines()
    return [int(lines[lines.index(label) + 2]) for label in labels]


@pytest.mark.parametrize("width", [1366, 683])
def test_each_conflicting_row_shows_what_apply_does(start, make_table, pick_file, tmp_path, width):
    table = make_table(dwarf(treasure=80, skill_points=10))
    app = start(table.path)
    app.window.resize(width, 768)
    path = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    edit = table.action("edit-hero", hero="Náin", endurance=25, hope=9, treasure=85, skill_points=12)
    app.window.workspace.commit(lambda: app.session.commit([edit]))
    fill_in(path, {"endurance": 20, "hope": 7, "treasure": 83, "skill_points": 13, "shadow": 1, "notes": "Owes Hob"})
    drop(app, path)
    labels = ("Endurance", "Hope", "Treasure", "Skill points", "Shadow")
    assert from_now_on(app, *labels) == [25, 9, 85, 12, 1]
    app.click("Endurance, Both changes: 16", "Hope, The sheet's: 7", "Treasure, The campaign's: 85")
    assert from_now_on(app, *labels) == [16, 7, 85, 12, 1]
    assert ("Not chosen yet: Skill points." in app.text(), "Owes Hob" in app.text()) == (True, True)
    assert list(layout_faults(app.dialog, app.window.size())) == []
    app.click("Apply")
    hero = app.hero("Náin")
    assert [hero.endurance, hero.hope, hero.treasure, hero.skill_points, hero.shadow] == [16, 7, 85, 12, 1]
    assert "Not chosen yet: Skill points." in app.status


@pytest.mark.parametrize("sheet_comes_first", [True, False])
def test_apply_pays_once_for_what_is_on_both_pages(start, make_table, pick_file, tmp_path, sheet_comes_first):
    table = make_table(dwarf(treasure=80))
    table.do("begin-phase")
    app = start(table.path)
    sheet = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    worksheet = printed(app, pick_file, tmp_path / "phase.pdf", "Hero", "Fillable worksheet…")
    # The pony costs 6, and 4 more went on something else.
    fill_in(sheet, {"treasure": 70})
    tick(worksheet, {"Pack-pony": True})
    for path in (sheet, worksheet) if sheet_comes_first else (worksheet, sheet):
        drop(app, path)
        app.click("Apply")
    assert (app.hero("Náin").treasure, len(app.hero("Náin").mounts)) == (70, 1)


def test_what_is_not_paid_twice_stands_by_its_purchase(start, make_table, pick_file, tmp_path):
    table = make_table(dwarf(treasure=80, skill_points=20))
    table.do("begin-phase")
    app = start(table.path)
    sheet = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    worksheet = printed(app, pick_file, tmp_path / "phase.pdf", "Hero", "Fillable worksheet…")
    fill_in(sheet, {"treasure": 74, "skill_points": 16})
    tick(worksheet, {"Awe 1": True, "Pack-pony": True})
    drop(app, sheet)
    app.click("Apply")
    drop(app, worksheet)
    rows = ["raised Awe", "Not paid twice: 4 skill points for Awe 1", "acquired the", "Not paid twice: 6 Treasure"]
    assert sorted(rows, key=app.text().index) == rows
    assert "2 orders marked" in app.text()
    app.click("Leave out order 2")
    assert ("1 order marked" in app.text(), "Still spent: 6 Treasure for Pack-pony" in app.text()) == (True, True)
    app.click("Put back order 2", "Apply")
    assert app.status.startswith("Náin raised Awe")
    assert (app.hero("Náin").treasure, app.hero("Náin").skill_points) == (74, 16)
