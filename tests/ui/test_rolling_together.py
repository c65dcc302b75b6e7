"""The pages on which each hero has a line, and the scenes that are prepared on them."""

import pytest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from tests.lands.company import FIRST, ROLES, SECOND, meeting, part, seat, spot
from tests.table import LoadedDice, barding, dwarf, ecgalf, gismund

NAMES = ("Ai", "Bea", "Cal", "Dori")


def click_with_no_dialog(app, *names):
    for name in names:
        app.click(name)
        assert app.dialog is None, name


def type_dice(app, hero, feat, pips):
    app.type(f"Your dice: {hero}", f"{feat} {pips}", enter=True)


@pytest.mark.parametrize(("rules", "hero", "test"), [(SECOND, dwarf, "Dread 2"), (FIRST, ecgalf, "Corruption 2")])
def test_a_shadow_test_for_four_takes_three_clicks(make_table, start, rules, hero, test):
    app = start(make_table(*(hero(name=name) for name in NAMES), rules=rules).path, LoadedDice(*[1] * 8))
    click_with_no_dialog(app, "Roll together", test, "Roll for all")
    assert [app.hero(name).shadow for name in NAMES] == [2] * 4
    assert app.text().count("Failure · +2 Shadow") == 4


def test_each_line_can_spend_hope_or_take_real_dice(make_table, start):
    app = start(make_table(*(dwarf(name=name) for name in NAMES)).path, LoadedDice(*[1] * 5))
    click_with_no_dialog(app, "Roll together", "Dread 1", "Hope: Ai", "Hope: Bea")
    # Against TN 18 one die needs Gandalf. Two also succeed in 35 of their 432 throws.
    assert (app.find("Roll for Cal").text(), app.find("Roll for Ai").text()) == ("Roll · 8%", "Roll · 16%")
    type_dice(app, "Ai", 10, "4 4")
    type_dice(app, "Dori", 3, "9")
    assert "it has 1 to 6" in app.status
    app.type("Your dice: Dori", "G 2")
    click_with_no_dialog(app, "Roll for the rest")
    assert [(app.hero(name).shadow, app.hero(name).hope) for name in NAMES] == [(0, 9), (1, 9), (1, 10), (0, 10)]
    assert "Everyone has rolled" in app.text()
    click_with_no_dialog(app, "Everyone rolls Lore")
    assert (app.find("Roll for Ai").text(), app.find("Your dice: Dori", QLineEdit).text()) == ("Roll · 8%", "")


def test_first_edition_hope_is_spent_on_the_line_after_the_dice(make_table, start):
    app = start(make_table(gismund(name="Ai"), gismund(name="Bea"), rules=FIRST).path, LoadedDice(*[4] * 4))
    click_with_no_dialog(app, "Roll together", "Corruption 1", "Roll for all", "Hope for +7: Ai", "Let them all stand")
    assert [(app.hero(name).shadow, app.hero(name).hope) for name in NAMES[:2]] == [(0, 14), (1, 15)]


def test_a_council_is_played_with_no_dialog(make_table, start):
    table = make_table(barding(), dwarf())
    table.do("begin-council", goal="Boats")
    app = start(table.path, LoadedDice(12, 12, 6))
    click_with_no_dialog(app, "Council", "Roll Awe: Idunn", "Hope: Náin", "Roll Song: Náin")
    app.type("Your dice: Idunn", 2)
    click_with_no_dialog(app, "Roll Riddle: Idunn")
    app.find("Resistance overcome: 2 of 3", QWidget)
    app.find("Rolls left: 1 of 3", QWidget)
    assert app.hero("Náin").hope == 9


def test_dice_that_are_typed_and_then_clicked_are_rolled_once(make_table, start):
    table = make_table(dwarf())
    table.do("begin-endeavour", resistance=9)
    app = start(table.path, LoadedDice())
    app.click("Council", "Scan")
    app.type("Your dice: Náin", "success, one icon")
    click_with_no_dialog(app, "Roll for Náin")
    assert [each.score for each in app.session.game.company.play.endeavour.tries] == [2]


def test_a_journey_is_played_with_no_dialog(make_table, start):
    table = seat(make_table, SECOND)
    table.do("begin-journey", hexes=5, **ROLES)
    # The march; a Mishap for the Scout, which he faces with the road's die; the last march; and the three arrivals.
    app = start(table.path, LoadedDice(12, 1, 5, 12, 1, 12, 12, 12, 12))
    click_with_no_dialog(app, "Journey", "Roll for Ada", "Roll the event", "A road", "Roll for Bo")
    app.find("Hexes travelled: 3 of 5", QWidget)
    assert "Mishap" in app.text()
    assert "Bo succeeded" in app.text()
    click_with_no_dialog(app, "Roll for Ada")
    tired = [hero.fatigue for hero in app.session.game.heroes]
    click_with_no_dialog(app, "Roll for all", "End the journey")
    assert [hero.fatigue for hero in app.session.game.heroes] == [max(0, each - 1) for each in tired] != tired


@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_a_fight_is_prepared_edited_and_begun_with_one_click(make_table, start, rules):
    app = start(seat(make_table, rules).path)
    app.click("Fight", "Prepare a fight…")
    app.type("Where, or why", "The ford")
    app.choose("Adversary 1", "Ditch goblin")
    app.type("Number of adversary 1", 3)
    app.click("Cy", "Keep", "Edit The ford")
    app.type("Opening volleys", 2)
    app.click("Keep")
    click_with_no_dialog(app, "Begin The ford")
    fight = app.session.game.company.play.fight
    assert (len(fight.foes), len(fight.fighters), fight.volleys) == (3, 2, 2)


def test_a_council_from_orders_is_edited_and_loses_nothing(make_table, start):
    table = make_table(barding(), on=["councils"])
    tastes = {"liked": "AWE", "preferred": ["Song"], "unfitting": ["Riddle"], "secondary_goals": ["Food", "A guide"]}
    table.do("prepare-council", name="The Reeve", time="Plenty of time", notes="He is vain.", **tastes)
    app = start(table.path)
    app.click("Council", "Edit The Reeve")
    app.type("Resistance", 6)
    app.click("Keep", "Begin The Reeve")
    council = app.session.game.company.play.council
    assert (council.resistance, council.extra_time, council.secondary_goals) == (6, 1, ("Food", "A guide"))
    assert (council.introductions, council.tastes) == ({"awe": 1}, {"song": 1, "riddle": -1})
    assert "He is vain." in app.text()


@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_a_kept_route_says_where_to_whichever_way_it_is_taken(make_table, start, rules):
    table = seat(make_table, rules)
    table.do("add-place", name="Dale", at=spot(2))
    table.do("add-place", name="Esgaroth", at=spot(5))
    table.do("keep-route", name="Down", via=[spot(2), spot(5)])
    table.do("move-company", place="Esgaroth")
    app = start(table.path)
    app.click("Journey", "Begin a journey…")
    app.choose("Kept route", "Down")
    where_to = app.find("Where to", QComboBox)
    assert (where_to.currentText(), app.find("The way back", QCheckBox).isChecked()) == ("Dale", True)
    app.click("The way back")
    assert where_to.currentText() == "Esgaroth"
    assert "The route starts at Dale" in app.text()
    app.click("Cancel")


@pytest.mark.parametrize(
    ("rules", "manner", "label", "shown"),
    [(FIRST, {"prize": "wisdom"}, "They prize", "Wisdom"), (SECOND, {"attitude": "friendly"}, "Attitude", "Friendly")],
)
def test_a_name_in_lower_case_brings_up_the_manner(make_table, start, rules, manner, label, shown):
    table = seat(make_table, rules)
    table.do(f"begin-{meeting(table)}", name="The Reeve", **manner)
    part(table)
    app = start(table.path)
    app.click(*(("Encounter", "Begin an encounter…") if rules == FIRST else ("Council", "Begin a council…")))
    app.type("With whom", "the reeve")
    assert app.find(label, QComboBox).currentText() == shown
    assert "“The Reeve” began" in app.text()
    app.click("Cancel")
