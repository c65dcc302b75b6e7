"""Fillable pages, the players' book and a hero for a chat, through the window."""

from PySide6.QtWidgets import QApplication

from tests.driver import drop
from tests.paper import fill_in, page_texts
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
    assert "figure overwrites that" in app.text()
    app.click("Apply the rest")
    assert (app.hero("Náin").endurance, app.hero("Náin").hope) == (before.endurance - 1, 2)
    drop(app, path)
    app.click("Apply it all")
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
    app.click("Keep what is here")
    assert app.hero("Náin").treasure == before + 5
    drop(app, path)
    for name in ("Add the difference in change 1", "Take the sheet's figure in change 1", "Apply"):
        app.click(name)
    assert app.hero("Náin").treasure == before + 3


def test_there_is_nothing_to_apply_when_every_row_is_refused(app, pick_file, tmp_path):
    path = printed(app, pick_file, tmp_path / "sheet.pdf", "Hero", "Fillable sheet…")
    fill_in(path, {"treasure": "lots"})
    drop(app, path)
    assert "Apply" not in app.text().splitlines()
    app.click("Close")
    assert not app.dialog
