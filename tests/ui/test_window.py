import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTextDocument, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QListWidget, QScrollArea

from tests.driver import assert_an_evening_needs_no_scrolling, settle
from tests.paper import page_texts
from tests.table import dwarf
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.ui.widgets.text import Label, Link


def test_a_newcomer_gets_from_the_welcome_page_to_a_printed_hero(start, pick_file, tmp_path):
    app = start()
    app.click("Run a company")
    app.type("Company", "Rope & Lantern")
    app.choose("Hope at Yule", "All of it, as in the book")
    app.click("Create", "Copy in an existing hero…")
    app.type("Name", "Náin")
    app.click("Culture: Dwarves of Durin's Folk", "Next", "Attributes: 7 / 2 / 5")
    app.set_rank("Axes", 2)
    app.click("Next", "Add Great axe")
    app.finish_wizard()
    pdf = pick_file(tmp_path / "sheet.pdf")
    app.click("Print…")
    app.save_pdf()
    assert "Endurance 29" in page_texts(pdf)[0]
    assert (app.hero("Náin").skills["scan"], app.session.game.company.settings) == (3, ("full-yule-hope",))
    assert app.session.path == tmp_path / "Rope & Lantern.tor"


def test_the_sample_company_opens_from_the_welcome_page_and_again_at_the_next_start(start):
    first = start()
    first.click("Try the sample company")
    first.window.close()
    assert start().hero("Náin").treasure == 80


def test_a_bad_remembered_file_is_named_and_does_not_stop_the_start(start, sample):
    start(sample).window.close()
    sample.write_text("ruined " * 99)
    assert "sample.tor is not a tor-desktop campaign" in start().text()


def test_editing_the_sheet(app):
    app.click("Lose 1 Endurance", "Spend 1 Hope", "Edit", "Awe is favoured")
    app.set_rank("Hunting", 2)
    app.type("Strength", "6", enter=True)
    hero = app.hero("Náin")
    assert (hero.endurance, hero.hope, hero.skills["hunting"], "awe" in hero.favoured) == (22, 7, 2, True)
    assert app.status == "Náin: Strength 7 → 6; Endurance 23 → 22."
    app.find("Strength TN 14")
    app.pick("Edit", "Undo: Náin: Strength 7 → 6; Endurance 23 → 22.")
    app.find("Strength TN 13")


@pytest.mark.parametrize(("typed", "said"), [("", ""), ("-4", "Treasure must be 0 or more"), ("lots", "whole number")])
def test_a_number_left_blank_or_wrong_goes_back_to_what_it_was(app, typed, said):
    app.click("Edit")
    app.type("Treasure", typed, enter=True)
    assert (app.hero("Náin").treasure, app.find("Treasure", QLineEdit).text()) == (80, "80")
    assert said in app.status


def test_a_derived_number_explains_itself_and_takes_an_adjustment(app):
    app.click("Edit")
    assert "Redoubtable: armour halved" in app.find("Load 11").toolTip()
    app.click("Load 11")
    app.type("For", "A sack")
    app.type("By", "2")
    app.click("Adjust", "Load 13", "Remove A sack (+2)")
    assert "sack" not in app.find("Load 11").toolTip()


def test_things_are_added_to_the_sheet_and_used(app):
    app.click("Edit", "Add gear…")
    app.pick("War gear…")
    app.choose("Type", "Shield")
    app.click("Reinforced", "OK", "Helm")
    app.pick("Drop it")
    app.click("Add virtue…")
    app.pick("Prowess…")
    app.click("Add", "Cinder")
    app.pick("Lost: strayed or taken")
    app.click("Wounded")
    app.pick("Wounded: type the die…")
    app.type("Feat die", "4")
    app.click("OK")
    for shown in ("Load 13", "Shield bonus 3", "Strength TN 12", "Wounded, 4 days"):
        app.find(shown)
    assert "strayed" in app.text()


def test_an_award_goes_to_those_ticked(app):
    app.click("Overview", "Award…", "Gram")
    app.type("Treasure", "-5")
    assert not app.find("Award").isEnabled()
    app.type("Treasure", "5")
    app.click("Award")
    assert (app.hero("Náin").treasure, app.hero("Gram").treasure) == (85, 76)


@pytest.mark.parametrize("interruption", ["refresh", "page", "close"])
def test_text_being_typed_is_never_lost(app, sample, interruption):
    idunns = app.hero("Idunn").notes
    app.click("Story")
    app.type("Notes", "Owes Gram a pie")
    if interruption == "refresh":
        with Session(sample) as other:
            other.commit([read_order("second-edition", {"do": "award", "treasure": 1})])
        app.window.workspace.watch.look()
        assert app.hero("Náin").treasure == 81
    if interruption == "page":
        app.pick("View", "Next hero")
    app.window.close()
    with Session(sample) as session:
        assert [hero.notes for hero in session.game.heroes[:2]] == ["Owes Gram a pie", idunns]


def test_scrolling_never_changes_a_value(app):
    app.click("Overview")
    combo = app.find("Region", QComboBox)
    combo.setFocus()
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(combo, QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120), *keys))
    assert combo.currentText() == "Wild lands"


def test_the_sheet_works_by_keyboard_in_reading_order(app):
    app.find("Roll Awe").setFocus()
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Tab)
    assert app.window.focusWidget().accessibleName() == "Roll Athletics"
    app.click("Edit")
    app.find("Awe is favoured").setFocus()
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Tab)
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_4)
    settle()
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Tab)
    assert app.window.focusWidget().accessibleName() == "Athletics is favoured"
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Space)
    assert (app.hero("Náin").skills["awe"], "athletics" in app.hero("Náin").favoured) == (4, True)


def test_users_text_stays_text(start, make_table):
    name = "<b>R&D</b> <img src=x>"
    app = start(make_table(dwarf(name=name, gear=[{"name": name, "type": "Axe"}])).path)
    for mode in ("Play", "Edit"):
        app.click(mode)
        assert {label.textFormat() for label in app.visible(QLabel)} == {Qt.TextFormat.PlainText}
        assert app.find(name).shortcut().isEmpty()
    tip = QTextDocument()
    tip.setHtml(app.find("Load 2").toolTip())
    assert name in tip.toPlainText()


def test_the_chronicle_filters_by_year_and_hero(app):
    app.click("Chronicle", "Every step")
    app.choose("Year", "2963")
    app.choose("Hero", "Gram")
    steps = app.find("Entries", QListWidget)
    assert [steps.item(row).text()[:26] for row in range(steps.count())] == ["2963", "Gram's holding Salmon Weir"]


def clipped_texts(app):
    texts = [each for each in app.visible() if isinstance(each, Label | Link) and each.text()]
    return [each.text() for each in texts if each.wording.height(each.width()) > each.height() + 4]


@pytest.mark.parametrize("hero", ["Náin", "Idunn"])
def test_all_that_is_rolled_in_play_is_in_sight_on_the_smallest_screen(app, hero):
    app.click("Fellowship phase", "Begin Yule…", "Begin", hero)
    assert_an_evening_needs_no_scrolling(app)
    assert clipped_texts(app) == []


@pytest.mark.parametrize("way", ["Náin > Edit", "Idunn > Edit", "Fellowship phase", "Holdings"])
def test_the_main_pages_fit_the_smallest_screen_with_no_text_clipped(app, way):
    app.click("Fellowship phase", "Begin Yule…", "Begin", *way.split(" > "))
    assert (app.window.width(), app.window.height()) == (1366, 768)
    assert [
        area.verticalScrollBar().maximum() + area.horizontalScrollBar().maximum() for area in app.visible(QScrollArea)
    ] == [0, 0]
    assert clipped_texts(app) == []


def test_the_dark_theme_is_remembered(app, start):
    app.pick("View", "Dark")
    app.window.close()
    again = start()
    assert again.window.grab().toImage().pixelColor(230, 400).lightness() < 60
