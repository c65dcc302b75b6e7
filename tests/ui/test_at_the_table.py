import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.table import LoadedDice, barding, dwarf, ecgalf, gismund
from tor_desktop.ui.widgets.tokens import TokenButton

FIRST = "first-edition"


def roll(app, button, feat, pips="", **choices):
    if button:
        app.click(button)
    for label, option in choices.items():
        app.choose(label.replace("_", " "), option)
    app.type("Your dice", f"{feat} {pips}")
    app.click("Roll")
    assert app.dialog is None, app.text()


def add_foes(app, name, count=1):
    app.click("Add foes…")
    app.choose("Adversary", name)
    app.type("How many", count)
    app.click("OK")


def test_a_skill_is_rolled_from_the_sheet_drawn_and_copied(make_table, start):
    app = start(make_table(dwarf()).path, LoadedDice(12, 6))
    app.click("Hope", "Roll Lore")
    assert app.dialog is None
    assert "12% chance" in app.text()
    app.find("Dice: Gandalf, 6", QWidget)
    app.click("Last roll")
    app.pick("Copy as BBCode")
    assert QApplication.clipboard().text().startswith("[quote]Náin spent 1 Hope")
    app.window.workspace.undo()
    assert app.hero("Náin").hope == 10


def test_a_rolls_form_tells_what_hope_does_to_the_chance(make_table, start):
    app = start(make_table(dwarf()).path)
    app.click("Dice", "Roll Lore")
    assert "The chance is 8.3%" in app.text()
    # With one die, three more throws reach 15: 9 and 6, 10 and 5, 10 and 6.
    app.click("Spend 1 Hope, of 10")
    assert "The chance is 12.5%" in app.text()
    app.click("Cancel")


def test_the_attribute_bonus_and_the_mark_are_offered_on_the_sheet(make_table, start):
    app = start(make_table(gismund(), rules=FIRST).path)
    app.click("More options")
    app.type("Your dice", "5 2 2")
    app.click("Roll Song", "Spend Hope for +5", "Take a mark in Custom")
    assert (app.hero("Gismund").hope, app.hero("Gismund").marks) == (14, {"custom": 1})


def test_a_ring_and_corruption(make_table, start):
    table = make_table(dwarf(shadow=4), on=["rings", "corruption"])
    table.do("gain-shadow", "Náin")
    app = start(table.path, LoadedDice(6, 3))
    app.click("Dice", "Add a Ring…")
    app.type("Name", "Wolves")
    app.click("OK", "Add a Gleam to Wolves")
    app.find("Wolves: 1 of 6 Gleams", QWidget)
    app.click("Náin rolls under Shadow…", "Roll")
    assert app.hero("Náin").fatigue == 2


def test_a_council_outlasts_a_restart(make_table, start):
    path = make_table(barding(), dwarf(), on=["councils"]).path
    app = start(path)
    app.click("Council", "Begin a council…")
    app.type("Primary goal", "Boats")
    app.click("Begin")
    roll(app, "Introduce: Idunn", "G")
    app.click("Event…")
    app.choose("Event", "Good News")
    app.click("OK")
    app.window.close()
    app = start(path)
    roll(app, "Speak: Idunn", "G", Skill="Song")
    roll(app, "Speak: Náin", "G", Skill="Riddle")
    app.click("End the council…", "OK")
    assert "in success, at 2 of 2, after 2 of 4 rolls. Won: Boats" in app.status


def test_an_endeavour(make_table, start):
    app = start(make_table(dwarf()).path)
    app.click("Council", "Begin an endeavour…", "Begin")
    roll(app, "Try: Náin", 9, "6 6 1", Skill="Scan")
    app.click("End the endeavour")
    assert "in success" in app.status


def test_an_encounter(make_table, start):
    app = start(make_table(gismund(), ecgalf(), rules=FIRST).path)
    app.click("Encounter", "Begin an encounter…", "Begin")
    app.click("Size them up")
    roll(app, "Observe: Gismund", "G")
    app.click("Introductions")
    roll(app, "Introduce: Gismund", "G")
    app.click("Make the case", "Speak: Gismund", "Use a bonus die, of 1")
    roll(app, "", 4, "4 4 4", Skill="Song")
    app.find("Tolerance left: 2 of 2", QWidget)
    app.click("End the encounter")
    assert "a narrow success" in app.status


def test_a_second_edition_journey(make_table, start):
    app = start(make_table(barding()).path)
    app.click("Journey", "Begin a journey…")
    app.type("Hexes", 5)
    app.click("Set out")
    roll(app, "March: Idunn", "G")
    app.click("Own dice, or another land…")
    app.type("Feat die", 2)
    app.click("Roll")
    roll(app, "Face it: Idunn", 1)
    roll(app, "Resist Dread: Idunn", "1 1", 1)
    roll(app, "March: Idunn", "G")
    roll(app, "Shed Fatigue: Idunn", "G")
    app.click("End the journey")
    assert (app.hero("Idunn").fatigue, app.hero("Idunn").shadow, "after 5 days" in app.status) == (1, 1, True)


def test_a_first_edition_journey(make_table, start):
    app = start(make_table(gismund(), rules=FIRST).path, LoadedDice(11, 2))
    app.click("Journey", "Begin a journey…", "Set out", "Add a leg…")
    app.type("Miles", 200)
    app.click("OK", "Roll all tests", "A hazard by your own dice")
    app.type("Target die", 2)
    app.type("Consequence die", 7)
    app.click("Roll")
    roll(app, "Face it: Gismund", 1)
    app.click("Arrive")
    assert (app.hero("Gismund").travel_fatigue, app.hero("Gismund").shadow) == (4, 1)


def test_a_second_edition_fight(make_table, start):
    app = start(make_table(dwarf()).path, LoadedDice(9, 6, 4, 1, 1))
    app.click("Fight", "Adversaries", "Add an adversary…")
    for label, text in {"Name": "Wight", "Endurance": 30, "Main attack": "Claws"}.items():
        app.type(label, text)
    app.click("Keep")
    app.click("The fight", "Begin a fight…", "Begin")
    add_foes(app, "Wight")
    app.click("Close quarters", "Roll", "Heavy Blow +8")
    assert app.session.game.company.play.fight.foes["Wight"].endurance == 30 - 7 - 7 - 1
    roll(app, "Wight", 10, "4 4")
    app.click("Knock back Náin")
    roll(app, "", 10, "4 4 4 4")
    app.click("End the fight")
    assert (app.hero("Náin").endurance, app.hero("Náin").wound) == (29 - 2, None)


@pytest.mark.parametrize("rules", ["second-edition", FIRST])
def test_an_adversary_gets_a_third_and_a_fourth_attack_by_hand(make_table, start, rules):
    app = start(make_table(rules=rules).path)
    app.click("Fight", "Adversaries", "Add an adversary…")
    for label, text in {"Name": "Wight", "Main attack": "Claws", "Other attack": "Bite", "Attack 3": "Wail"}.items():
        app.type(label, text)
    app.click("Keep", "Wight")
    app.type("Attack 4", "Touch")
    app.click("Keep")
    (wight,) = app.session.game.company.play.adversaries
    assert [each.name for each in wight.attacks] == ["Claws", "Bite", "Wail", "Touch"]


def test_a_first_edition_fight(make_table, start):
    app = start(make_table(ecgalf(gear=["Spear"], weapon_skills={"Spear": 2}), rules=FIRST).path, LoadedDice(1, 1, 1))
    app.click("Fight", "Begin a fight…")
    app.choose("Defending", "The company")
    app.click("Begin")
    add_foes(app, "Ditch goblin")
    app.type("Dice of Ecgalf", "G")
    app.click("Roll for all", "Close quarters", "Skip their attacks")
    QTest.keyClick(app.find("Ecgalf", TokenButton), Qt.Key.Key_M)
    app.pick("Stance", "Forward")
    app.click("Called shot")
    app.pick("Pierce")
    roll(app, "", 2, "6 2")
    app.click("Roll", "End the fight")
    assert "1 of 1 foes beaten" in app.status


@pytest.mark.parametrize(("rules", "hero"), [("second-edition", dwarf), (FIRST, gismund)])
def test_five_heroes_and_eight_foes_fit_one_screen(make_table, start, rules, hero):
    table = make_table(*(hero(name=name, endurance=3) for name in ("Ai", "Bea", "Cal", "Dori", "Eld")), rules=rules)
    table.do("begin-fight")
    table.do("add-foes", adversary="Ditch goblin", count=8)
    app = start(table.path)
    app.window.resize(1366, 768)
    last = app.find("Ditch goblin 8")
    assert last.visibleRegion().boundingRect() == last.rect()


def test_the_battle_game_has_rings(make_table, start):
    table = make_table(rules="battle-game", on=["rings"])
    table.do("add-ring", name="Wolves")
    app = start(table.path, LoadedDice(1))
    app.click("Rings", "Add a Gleam to Wolves")
    assert "activated" in app.status


def test_all_fatigue_tests_use_lore_dice_wait_for_hope_and_earn_each_mark(make_table, start):
    table = make_table(gismund(), rules=FIRST)
    table.do("begin-journey")
    table.do("add-leg", miles=300)
    table.do("plan-route", "Gismund", roll="g", modifier=1, pips=[6])
    # Two Lore dice for three tests: 4 and 3, which Heart 7 saves; a great success; and a plain failure.
    app = start(table.path, LoadedDice(4, 3, 10, 6, 1))
    app.click("Journey", "Roll all tests…", "Roll", "Hope for +7: Gismund")
    app.click("Gismund: 3 marks")
    app.pick("2 marks in Movement", "Take the mark")
    app.click("Gismund: 2 marks")
    app.pick("Take all")
    app.click("Arrive")
    hero = app.hero("Gismund")
    assert (hero.hope, hero.travel_fatigue, hero.marks["movement"]) == (14, 2, 2)
