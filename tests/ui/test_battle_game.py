import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tests.driver import settle
from tests.table import LoadedDice
from tor_desktop.editions.battle.tables import STATS
from tor_desktop.rules.words import spoken


def test_a_warrior_is_typed_in_plays_and_trains(start, make_table):
    table = make_table(rules="battle-game", on=["automatic-training"])
    app = start(table.path, LoadedDice(3, 3))
    app.click("Type in a profile…")
    app.type("Name", "Wren")
    app.choose("Start from", "Marsh fowler")
    app.type("Might", 2)
    app.click("Add", "Try a task…")
    app.choose("Difficulty", "4+")
    app.click("Roll", "Spend 1 Might")
    assert "3 + 1 Might against 4+, a success" in app.text()
    app.click("Recover Might")
    app.type("Your own rolls", 4)
    app.click("Roll", "Award…")
    app.type("Training points", 7)
    app.click("Award", "Train…", "Begin a training period…", "Begin")
    assert "2 or less · 33.3%" in app.text()
    assert "3 or less · 50%" in app.text()
    assert "not needed" in app.text()
    app.click("Boost Shoot", "Roll")
    assert "Nothing chosen yet" not in app.text()
    app.click("Buy Move")
    app.finish_wizard()
    hero = app.hero("Wren")
    assert (hero.profile.shoot, hero.profile.move, hero.lost.might, hero.training_points) == (2, 7, 0, 0)
    app.click("Undo", "Overview", "End training")
    assert (app.hero("Wren").profile.move, app.hero("Wren").training_points) == (6, 5)
    assert "Shoot 3+ → 2+" in app.text()


def test_a_whole_hero_fits_the_smallest_screen(start, make_table):
    hero = {"name": "Wren", "warrior": "fowler", "wargear": ["Bow", "Knife", "Cloak", "Snares"]}
    table = make_table(hero, rules="battle-game")
    table.do("lose-points", "Wren", stat="wounds")
    table.do("attempt-task", "Wren", roll=3)
    app = start(table.path)
    app.window.resize(1366, 768)
    app.click("Wren")
    notes = app.find("Notes", QPlainTextEdit)
    assert notes.visibleRegion().boundingRect() == notes.rect()


@pytest.fixture
def wren(start, make_table):
    table = make_table({"name": "Wren", "warrior": "fowler", "training_points": 3}, rules="battle-game")
    app = start(table.path, LoadedDice(6))
    app.window.resize(683, 768)
    app.click("Wren")
    return app


def test_at_half_width_each_statistic_has_its_buttons_under_its_figure(wren):
    wren.click("Lose 1 Wounds")
    for name in (*(f"Lose 1 {spoken(stat)}" for stat in STATS), "Recover Wounds", "Try a task…"):
        assert wren.find(name).visibleRegion().boundingRect() == wren.find(name).rect(), name
    wounds, fight = (wren.find(name, QLineEdit).parent().parent() for name in ("Wounds now", "Fight now"))
    assert wounds.isAncestorOf(wren.find("Lose 1 Wounds"))
    assert not wounds.isAncestorOf(wren.find("Lose 1 Fight"))
    assert (wounds.autoFillBackground(), fight.autoFillBackground()) == (True, False)


@pytest.mark.parametrize("typed", ['8"', "8”", "8″"])
def test_move_can_be_typed_in_inches(wren, typed):
    wren.type("Move", "")
    # QTest has no key for a letter outside Latin-1.
    (box := wren.find("Move", QLineEdit)).insert(typed)
    QTest.keyClick(box, Qt.Key.Key_Return)
    settle()
    assert wren.hero("Wren").profile.move == 8


def test_an_unhurt_hero_has_nothing_to_recover(wren):
    assert "Wren has no lost points." in wren.find("Recover all").toolTip()


def test_training_is_foretold_and_its_wizard_goes_with_the_period(wren):
    needed = wren.hero("Wren").profile.fight + 1
    wren.click("Train…", "Begin a training period…", "Begin", "Train Fight")
    wren.wait_for(f"Wren will spend 1 point, and needs {needed}+.")
    wren.click("Roll", "Overview")
    assert len(wren.window.workspace.wizards) == 1
    wren.click("End training")
    assert not wren.window.workspace.wizards
    assert (wren.hero("Wren").profile.fight, wren.hero("Wren").training_points) == (needed, 2)


def test_printing_warns_of_secrets_until_it_is_for_the_players(wren):
    wren.click("Print…", "Choose the Loremaster's book")
    assert "it has your secrets" in wren.text()
    wren.click("Choose the players' book")
    assert "it has your secrets" not in wren.text()
    wren.click("Cancel")
