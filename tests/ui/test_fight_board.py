"""The fight as a board, by real clicks, drags and keys."""

from itertools import cycle

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QPushButton

from tests.driver import settle
from tests.table import LoadedDice, barding, gismund
from tor_desktop.campaign.session import RandomDice
from tor_desktop.ui.widgets.tokens import TokenButton

FIRST = "first-edition"
SECOND = "second-edition"
BOTH = pytest.mark.parametrize("rules", [SECOND, FIRST])
HEROES = ("Ai", "Bea", "Cal", "Dori")


class PlainDice:
    """Every attack hits, with no icon to spend and no piercing blow."""

    def __init__(self):
        self.faces = {12: cycle([9]), 6: cycle([5])}

    def roll(self, sides):
        return next(self.faces[sides])


@pytest.fixture
def open_fight(make_table, start):
    def open_fight(rules, dice=None, foes=(("Ditch goblin", 6),), *, close=True, **onset):
        if rules == FIRST:
            heroes = (gismund(name=name, weapon_skills={"Sword": 2}) for name in HEROES)
        else:
            heroes = (barding(name=name) for name in HEROES)
        table = make_table(*heroes, rules=rules)
        table.do("begin-fight", **({"defending": "company"} if rules == FIRST else {}), **onset)
        for adversary, count in foes:
            table.do("add-foes", adversary=adversary, count=count)
        if close:
            table.do("next-round", pair_off=True)
        app = start(table.path, dice)
        app.window.resize(1366, 768)
        app.click("Fight")
        return app

    return open_fight


def fight(app):
    return app.session.game.company.play.fight


def fighter(app, name):
    return fight(app).fighters[app.hero(name).id]


def token(app, name):
    return app.find(name, TokenButton)


def label(app, text):
    return next(each for each in app.visible(QLabel) if each.text() == text)


def main_button(app):
    return next((each for each in app.visible(QPushButton) if each.property("look") == "primary"), None)


def drag(source, onto):
    end = source.mapFromGlobal(onto.mapToGlobal(onto.rect().center()))
    QTest.mousePress(source, Qt.MouseButton.LeftButton, pos=QPoint(20, 20))
    QTest.mouseMove(source, end)
    QTest.mouseRelease(source, Qt.MouseButton.LeftButton, pos=end)
    settle()


@BOTH
def test_a_round_of_four_against_six_takes_six_clicks_in_one_place_and_no_dialog(open_fight, rules):
    app = open_fight(rules, PlainDice())
    before = sum(app.hero(name).endurance for name in HEROES)
    places = []
    while fight(app).round == 1:
        assert len(places) < 10
        ended = fight(app)
        button = main_button(app)
        places.append(button.mapToGlobal(button.rect().center()).toTuple())
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        settle()
        assert app.dialog is None
    assert (len(places), len(set(places))) == (6, 1)
    assert [each.acted for each in (*ended.fighters.values(), *ended.foes.values())] == [1] * 10
    assert sum(foe.endurance < 9 for foe in ended.foes.values()) == 4
    assert before - sum(app.hero(name).endurance for name in HEROES) == 6 * 3


@BOTH
def test_a_whole_fight_is_played_from_the_main_button_and_undone(open_fight, rules):
    foes = (("Pit orc", 2), ("Crag archer", 1))
    app = open_fight(rules, RandomDice(3), foes, close=False, ambushed="company")
    start = app.session.game.state
    steps = 0
    while button := main_button(app):
        app.click(button.accessibleName())
        steps += 1
        assert app.dialog is None
        assert steps < 150
    assert not fight(app).enemies or not any(app.hero(name).endurance for name in HEROES)
    app.click("End the fight")
    assert fight(app) is None
    for _ in range(steps + 1):
        app.session.undo()
    assert app.session.game.state == start


def test_heroes_and_foes_are_dragged_and_moved_by_keys(open_fight):
    app = open_fight(SECOND, foes=[("Ditch goblin", 2)])
    drag(token(app, "Cal"), label(app, "Forward"))
    drag(token(app, "Ditch goblin"), token(app, "Cal"))
    assert (fighter(app, "Cal").stance, fighter(app, "Cal").engaged) == ("forward", ("Ditch goblin",))
    assert fighter(app, "Ai").engaged == ()
    assert token(app, "Ditch goblin").y() == token(app, "Cal").y() < token(app, "Ai").y()
    drag(token(app, "Ditch goblin 2"), label(app, "Standing off"))
    assert fight(app).foes["Ditch goblin 2"].stands_off
    token(app, "Ai").setFocus()
    for name, key in (("Ai", Qt.Key.Key_Down), ("Ditch goblin 2", Qt.Key.Key_Up)):
        QTest.keyClick(token(app, name), key, Qt.KeyboardModifier.ShiftModifier)
    assert (fighter(app, "Ai").stance, fighter(app, "Ai").engaged) == ("defensive", ("Ditch goblin 2",))
    assert token(app, "Ai").hasFocus()


def test_a_click_aims_and_options_hold_for_one_roll(open_fight):
    app = open_fight(SECOND, LoadedDice(9, 5, 5, 5))
    hope = app.hero("Cal").hope
    token(app, "Cal").click()
    app.click("Ditch goblin 2")
    next(each for each in app.visible(QAbstractButton) if each.accessibleName().startswith("Hope")).click()
    assert "Cal → Ditch goblin 2" in app.text()
    assert "3d against TN 15 · a hit does 4" in app.text()
    app.click("Roll")
    assert (app.hero("Cal").hope, fight(app).foes["Ditch goblin 2"].endurance) == (hope - 1, 5)
    assert "Ai → Ditch goblin" in app.text()
    assert "2d against TN 15" in app.text()


def test_real_dice_need_only_the_box_and_a_slip_loses_nothing(open_fight):
    app = open_fight(SECOND, LoadedDice(), [("Ditch goblin", 2)])
    app.type("Your dice", "9 5", enter=True)
    assert "2 Success dice" in app.status
    assert not fighter(app, "Ai").acted
    for typed in ("9 5 5", "miss", "miss", "miss"):
        app.type("Your dice", typed, enter=True)
    app.click("Or roll one by one")
    for typed in ("hit", "1 1 1"):
        app.type("Your dice", typed, enter=True)
    assert [foe.acted for foe in fight(app).enemies] == [1, 1]
    assert "Ditch goblin hit Ai for 3" in app.text()


@BOTH
def test_the_ambush_has_a_line_for_each_hero(open_fight, rules):
    app = open_fight(rules, LoadedDice(12, 12), close=False, ambushed="company")
    app.type("Dice of Bea", "failure")
    app.type("Dice of Dori", "G")
    app.click("Roll for all")
    assert list(fight(app).alertness.values()) == [1, 0, 1, 1]
    assert "Surprised" in token(app, "Bea").accessibleDescription()


def test_a_fell_ability_is_paid_for_with_one_click(open_fight):
    app = open_fight(SECOND, foes=[("Pit orc", 1)])
    app.click("Spite: Pit orc")
    foe = fight(app).foes["Pit orc"]
    assert (foe.hate, foe.readied, app.dialog) == (2, ("spite",), None)
    assert "Readied" in app.find("Spite: Pit orc", QAbstractButton).accessibleDescription()
