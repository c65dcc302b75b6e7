import pytest

from tests.table import LoadedDice, barding, dwarf


@pytest.fixture
def table(make_table):
    """Idunn has 25 Endurance."""
    return make_table(barding(), dwarf(skills={"Healing": 3}), dice=LoadedDice())


@pytest.mark.parametrize(("grade", "roll", "left"), [
    ("severe", 7, 18), ("severe", "g", 25), ("moderate", ["eye", "g"], 25), ("moderate", [3, 8], 22),
    ("grievous", [3, 8], 17), ("grievous", [2, "g"], 23),
])  # fmt: skip
def test_the_feat_die_is_the_endurance_lost(table, grade, roll, left):
    table.do("suffer-harm", "Idunn", source="cold", grade=grade, roll=roll)
    assert table["Idunn"]["endurance"] == left


@pytest.mark.parametrize(
    ("source", "dying"), [("fall", False), ("fire", False), ("cold", True), ("drowning", True), ("poison", True)]
)
def test_the_eye_leaves_a_hero_wounded_or_dying(table, source, dying):
    table.session.dice.faces = [4]
    table.do("suffer-harm", "Idunn", source=source, grade="severe", roll="eye")
    assert (table["Idunn"]["endurance"], table["Idunn"]["wound"]["dying"]) == (0, dying)


def test_poison_bars_rest_and_is_rolled_each_day_until_a_gandalf(table):
    table.do("suffer-harm", "Idunn", source="poison", grade="severe", roll=5)
    assert "Poisoned" in table.do("rest", "Idunn", kind="short")
    table.session.dice.faces = [3, 12]
    table.do("rest", "Idunn", kind="prolonged", nights=2)
    assert table.of("Idunn", "endurance", "poison") == (17, None)


@pytest.mark.parametrize(("grade", "dice"), [("moderate", 3), ("severe", 2), ("grievous", 1)])
def test_a_healing_roll_draws_out_poison(table, grade, dice):
    table.refuse("not-allowed", "healing-roll", "Náin", patient="Idunn", poison=True)
    table.do("set-poison", "Idunn", grade=grade)
    table.do("healing-roll", "Náin", patient="Idunn", poison=True, roll=1, pips=[1] * dice)
    assert table["Idunn"]["poison"] == grade
    table.do("healing-roll", "Náin", patient="Idunn", poison=True, roll="g", pips=[1] * dice)
    assert table["Idunn"]["poison"] is None


def test_a_healing_roll_takes_a_day_off_a_wound_and_one_for_each_icon(table):
    table.do("take-wound", "Idunn", roll=8)
    table.do("healing-roll", "Náin", patient="Idunn", roll="g", pips=[6, 6, 1])
    assert table["Idunn"]["wound"]["days"] == 5
    table.refuse("already-done", "healing-roll", "Náin", patient="Idunn")


@pytest.mark.parametrize(("source", "rolled"), [("Dread", "Valour"), ("Greed", "Wisdom"), ("Sorcery", "Wisdom")])
def test_a_shadow_test_cancels_a_point_and_one_for_each_icon(table, source, rolled):
    assert rolled in table.do("shadow-test", "Náin", source=source, amount=3, roll="g", pips=[6])
    assert table["Náin"]["shadow"] == 1
