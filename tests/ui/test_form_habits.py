"""What every form does alike."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import settle
from tests.table import barding, dwarf
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.text import Label


def press_enter(app):
    QTest.keyClick(app.dialog.focusWidget() or QApplication.focusWidget(), Qt.Key.Key_Return)
    settle()


def table_in(app):
    return [
        label.text()
        for table in app.visible(CardView)
        for label in table.findChildren(Label)
        if label.isVisible() and label.text()
    ]


def test_a_form_opens_with_no_complaint_and_says_what_is_missing_when_it_is_sent(app):
    app.click("Náin", "I am hit…")
    assert app.dialog.news.text() == ""
    press_enter(app)
    assert app.dialog.news.text() == "Fill in “Endurance lost”."


def test_what_would_change_is_a_table_of_before_and_after(start, make_table):
    app = start(make_table(dwarf(treasure=10), barding(treasure=3)).path)
    app.click("Overview", "Award…")
    assert table_in(app) == []
    app.type("Treasure", 5)
    assert sorted(table_in(app)) == sorted(["Treasure", "Náin", "10 →", "15", "Idunn", "3 →", "8"])
    app.click("Cancel")


def test_the_table_tells_of_a_condition_that_would_follow(start, make_table):
    app = start(make_table(dwarf()).path)
    app.click("I am hit…")
    app.type("Endurance lost", 20)
    assert {"29 →", "9", "well →", "Weary"} <= set(table_in(app))
    app.click("Cancel")


def test_enter_alone_never_removes_or_retires_a_hero(start, make_table):
    app = start(make_table(dwarf()).path)
    app.pick("Hero", "Retire…")
    press_enter(app)
    app.click("Cancel")
    app.pick("Hero", "Remove…")
    press_enter(app)
    assert (app.dialog, app.hero("Náin").status) == (None, "active")


def test_a_form_that_is_left_alone_changes_nothing(start, make_table):
    app = start(make_table(dwarf(gear=[{"name": "Axe", "rewards": ["Keen", "Fell"]}])).path)
    before = app.session.to_undo
    app.click("Edit", "Axe")
    app.pick("Edit…")
    app.click("OK")
    assert app.session.to_undo == before


def test_a_menu_says_which_of_its_items_the_rules_refuse_just_now(start, make_table):
    app = start(make_table(dwarf(shadow=1)).path)
    app.click("Shadow…")
    menu = QApplication.activePopupWidget()
    refused = [each.text() for each in menu.actions() if "not now" in each.text()]
    menu.hide()
    assert any("madness" in each for each in refused)
    assert not any("Harden" in each for each in refused)
