import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from tests.table import dwarf, gismund
from tor_desktop.ui.widgets.tokens import TokenButton

FIRST = "first-edition"
HEROES = ("Ward", "Champion", "Captain", "Dori", "Eld")


@pytest.fixture
def melee(make_table):
    table = make_table(*(gismund(name=name, weapon_skills={"Sword": 2}) for name in HEROES), rules=FIRST)
    table.do("begin-fight", defending="company")
    for adversary, count in (("Ditch goblin", 5), ("Toll-reaver", 2), ("Quarry troll", 1)):
        table.do("add-foes", adversary=adversary, count=count)
    table.do("assign-roles", ward="Ward", champion="Champion", captain="Captain")
    table.do("next-round")
    return table


@pytest.mark.parametrize(("rules", "hero"), [("second-edition", dwarf), (FIRST, gismund)])
def test_typing_starts_in_the_dice(make_table, start, rules, hero):
    app = start(make_table(hero(), rules=rules).path)
    app.click("Dice", "Roll Song")
    assert app.dialog.focusWidget() is app.find("Your dice", QLineEdit)


def give_the_turn(app, name):
    QTest.keyClick(app.find(name, TokenButton), Qt.Key.Key_M)
    app.pick("Take the turn")


def test_every_attack_opens_on_a_target_that_the_roles_allow(melee, start):
    melee.do("engage", "Ward", foes=["Ditch goblin 5"])
    app = start(melee.path)
    app.click("Fight")
    fixed = {"Champion": "Quarry troll", "Quarry troll": "Champion"}
    for name in (*HEROES, *app.session.game.company.play.fight.foes):
        give_the_turn(app, name)
        assert f"{name} → {fixed.get(name, '')}" in app.text()
        assert not app.find("Roll").property("refused"), name


def test_a_called_shots_questions_come_and_go_with_it(melee, start):
    app = start(melee.path)
    app.click("Fight")
    give_the_turn(app, "Dori")
    questions = ("Second foe", "Attack to maim")
    shots = (("None", []), ("Swift Strokes", ["Second foe"]), ("Maiming Strike", ["Attack to maim"]))
    for shot, asked in shots:
        app.click("Called shot")
        app.pick(shot)
        assert [each for each in questions if each in app.text()] == asked
    app.click("Attack to maim")
    app.pick("Stone maul")
    assert app.find("Roll").property("refused")
    app.click("Called shot")
    app.pick("Disarm")
    # The goblin has no maul, but that answer is no longer asked for.
    app.type("Your dice", "miss", enter=True)
    assert app.session.game.company.play.fight.fighters[app.hero("Dori").id].acted


def test_dropped_weapons_are_taken_up_in_the_fight(melee, start):
    melee.do("attack", "Dori", target="Toll-reaver", called_shot="Disarm", roll=7, pips=[6, 5])
    melee.do("attack", "Eld", target="Ditch goblin", called_shot="Disarm", roll=7, pips=[6, 5])
    melee.do("edit-foe", foe="Ditch goblin", endurance=1)
    melee.do("drop-item", "Dori", item="Sword")
    app = start(melee.path)
    app.click("Fight")
    give_the_turn(app, "Toll-reaver")
    app.click("Take up its weapon")
    give_the_turn(app, "Dori")
    app.click("Take up Sword")
    assert not app.session.game.company.play.fight.foes["Toll-reaver"].effects
    assert not any(item.dropped for item in app.hero("Dori").gear)
    give_the_turn(app, "Ditch goblin")
    assert app.find("With Sling").on


def test_a_hero_with_a_second_blow_to_come_keeps_the_turn(make_table, start):
    table = make_table(gismund(gear=["Sword", "Dagger"], weapon_skills={"Sword": 2}), rules=FIRST)
    table.do("begin-fight", defending="company")
    table.do("add-foes", adversary="Quarry troll")
    table.do("next-round")
    table.do("set-stance", "Gismund", stance="forward")
    table.do("attack", "Gismund", target="Quarry troll", weapon="Sword", second_weapon="Dagger", roll=5, pips=[4, 4])
    app = start(table.path)
    app.click("Fight")
    assert app.find("With Dagger").on
    app.type("Your dice", 1, enter=True)
    give_the_turn(app, "Gismund")
    assert "has no action left" in app.find("Roll").toolTip()
