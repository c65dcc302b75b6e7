"""The fight as a board, by real clicks, drags and keys."""

from itertools import cycle

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QPlainTextEdit, QPushButton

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
    def open_fight(rules, dice=None, foes=(("Ditch goblin", 6),), *, close=True, gear=None, **onset):
        armed = {"gear": gear} if gear else {}
        if rules == FIRST:
            heroes = (gismund(name=name, weapon_skills={"Sword": 2}, **armed) for name in HEROES)
        else:
            heroes = (barding(name=name, **armed) for name in HEROES)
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
    assert "3 dice (1 Feat, 2 Success), but you typed 2" in app.status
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


def keys(app, text=""):
    """Wherever the focus is, and then Enter."""
    QTest.keyClicks(app.window.focusWidget(), text)
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Return)
    settle()


def is_in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_the_panel_names_the_hero_whose_hope_would_be_spent(open_fight):
    app = open_fight(FIRST, LoadedDice(), close=False, ambushed="company")
    for name, typed in (("Ai", "success"), ("Bea", "success"), ("Cal", "10"), ("Dori", "success")):
        app.type(f"Dice of {name}", typed)
    app.session.dice.faces += [1, 1]
    app.click("Roll for all")
    assert "Cal decides" in app.text()
    assert "Failure" in app.text()
    assert "mark" not in app.text()
    hope = app.hero("Cal").hope
    main_button(app).click()
    assert app.hero("Cal").hope == hope - 1
    assert app.text().count("Marks to take") == 1
    assert "Ai: a mark" not in app.text()


@pytest.mark.parametrize("by_mouse", [False, True])
def test_whoever_types_dice_is_led_back_to_the_box(open_fight, by_mouse):
    app = open_fight(SECOND, LoadedDice(), [("Pit orc", 4)])
    app.type("Your dice", "hit 1 icon", enter=True)
    if by_mouse:
        app.click(main_button(app).accessibleName())
    else:
        keys(app)
    assert app.window.focusWidget() is app.find("Your dice", QLineEdit)
    keys(app, "miss")
    assert (fighter(app, "Bea").acted, fight(app).log[-1].throw.outcome) == (1, "failure")


def test_enter_goes_down_the_lines_of_a_company_roll_and_rolls_on_the_last(open_fight):
    app = open_fight(FIRST, LoadedDice(), close=False, ambushed="company")
    app.find("Dice of Ai", QLineEdit).setFocus()
    for typed in ("success", "failure", "success"):
        keys(app, typed)
    assert not fight(app).alertness
    keys(app, "success")
    assert list(fight(app).alertness.values()) == [1, 0, 1, 1]
    # The roll for advantage comes next, and begins at the top.
    assert app.window.focusWidget() is app.find("Dice of Ai", QLineEdit)


@BOTH
def test_an_only_spear_is_thrown_only_by_choice_and_can_be_taken_up(open_fight, rules):
    app = open_fight(rules, LoadedDice(), [("Ditch goblin", 1)], gear=["Spear"])
    drag(token(app, "Ai"), label(app, "Rearward"))
    token(app, "Ai").click()
    assert main_button(app).text() == "Pass"
    assert "only close weapon: Spear" in app.text()
    app.click("Attack")
    app.type("Your dice", "miss", enter=True)
    assert app.hero("Ai").gear[0].dropped
    app.click("Next round", "Skip their attacks")
    token(app, "Ai").click()
    if rules == FIRST:
        assert main_button(app).text() == "Take up Spear"
    app.click("Take up Spear")
    assert not app.hero("Ai").gear[0].dropped


def test_escape_is_offered_where_it_is_allowed_and_under_its_own_name(open_fight):
    app = open_fight(SECOND)
    assert "Escape" not in app.text()
    drag(token(app, "Ai"), label(app, "Defensive"))
    token(app, "Ai").click()
    app.click("Escape")
    assert "→" not in "".join(each.text() for each in app.visible(QLabel) if each is not app.window.status.message)
    assert any(each.text().startswith("Escape") for each in app.visible(QLabel))


def test_next_round_asks_before_foes_lose_their_attacks(open_fight):
    app = open_fight(SECOND, foes=[("Ditch goblin", 2)])
    app.click("Next round")
    assert "Still to attack: Ditch goblin and Ditch goblin 2." in app.text()
    assert fight(app).round == 1
    app.click("Skip their attacks")
    assert fight(app).round == 2


def test_several_kinds_join_at_once_and_only_archers_stand_off(open_fight):
    app = open_fight(SECOND, foes=[])
    app.click("Add foes…")
    app.choose("Adversary", "Pit orc")
    app.choose("Second kind", "Crag archer")
    app.type("How many of the second", 2)
    app.click("OK")
    assert list(fight(app).foes) == ["Pit orc", "Crag archer", "Crag archer 2"]
    order = label(app, "Not engaged"), token(app, "Pit orc"), label(app, "Standing off"), token(app, "Crag archer")
    heights = [each.geometry().bottom() for each in order]
    assert heights == sorted(heights)
    QTest.keyClick(token(app, "Pit orc"), Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert "Not engaged" not in app.text()


def test_the_panel_ends_a_fight_that_is_won_but_not_where_the_red_button_was(open_fight):
    app = open_fight(SECOND, PlainDice(), [("Ditch goblin", 1)])
    while button := main_button(app):
        was = button.mapToGlobal(button.rect().bottomLeft()).y()
        app.click(button.accessibleName())
    ending = app.find("Go on: End the fight")
    assert ending.mapToGlobal(ending.rect().topLeft()).y() > was
    app.click("Go on: End the fight")
    assert fight(app) is None


@pytest.mark.parametrize("width", [683, 1366])
def test_the_panel_keeps_weapons_pass_and_the_latest_roll_in_sight(open_fight, width):
    app = open_fight(SECOND, PlainDice())
    app.window.resize(width, 768)
    app.click("Roll")
    wanted = app.find("With Unarmed"), app.find("Pass: Bea"), label(app, "Ai: success")
    assert [is_in_sight(each) for each in wanted] == [True] * 3


def test_a_third_attack_is_edited_like_the_others(make_table, start):
    table = make_table(barding())
    table.do("copy-adversary", text="Thing\nLevel 3, Endurance 9\nBite 1 (1/10), Claw 2 (2/12), Tail 3 (3/14)")
    app = start(table.path)
    app.click("Fight", "Adversaries", "Thing")
    places = {name: app.find(name, QLineEdit).parentWidget().pos() for name in ("Notes", "Attack 3", "Other attack")}
    as_read = sorted(places, key=lambda name: (places[name].y(), places[name].x()))
    assert as_read == ["Other attack", "Attack 3", "Notes"]
    app.type("Attack 3", "Sting")
    app.click("Keep")
    assert [each.name for each in app.session.game.company.play.adversaries[0].attacks] == ["Bite", "Claw", "Sting"]


def test_the_preview_of_a_copy_has_room_for_every_doubt(make_table, start):
    app = start(make_table(gismund(), rules=FIRST).path)
    app.click("Fight", "Adversaries", "Copy from a book…")
    text = "Thing\nLevel 4 Endurance 16 Parry -1 Armour 3d+4\nWeapon Skills\nSpear 3, Bite 2, Claw 1\nVery cruel"
    app.find("Its figures", QPlainTextEdit).setPlainText(text)
    app.wait_for("Not read: “Very cruel”.")
    assert "Not read: “Very cruel”." in app.text()


@pytest.mark.parametrize("typed", ["", "hit 1 icon"])
def test_one_enter_too_many_does_not_end_the_fight(open_fight, typed):
    app = open_fight(SECOND, PlainDice(), [("Ditch goblin", 1)])
    app.type("Your dice", typed, enter=True)
    while fight(app).enemies:
        keys(app)
    keys(app)
    assert fight(app)


def test_the_example_in_the_dice_box_has_the_dice_of_the_roll_at_hand(open_fight):
    def dice_in_the_example():
        return sum(word.isdigit() for word in app.find("Your dice", QLineEdit).placeholderText().split())

    app = open_fight(SECOND)
    usual = dice_in_the_example()
    app.click("One die more")
    assert dice_in_the_example() == usual + 1
