import pytest

from tests.table import LoadedDice, barding, dwarf, gismund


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
    table.refuse("already-done", "healing-roll", "Náin", patient="Idunn", poison=True)
    table.session.dice.faces = [1, 1]
    table.do("rest", kind="prolonged")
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


def set_out(table, hexes):
    table.do("begin-journey", guide="Náin", scouts=["Náin"], hunters=["Náin"], look_outs=["Náin"], hexes=hexes)


def march(table):
    """Of three hexes, and so of three days."""
    table.do("marching-test", "Náin", roll="g", overrule="The event can wait")


@pytest.fixture
def poisoned(table):
    """Each roll that the program makes for it costs 1."""
    table.do("set-poison", "Idunn", grade="severe")
    table.session.dice.faces = [1] * 20
    return table


def test_poison_is_rolled_for_each_day_on_the_road(poisoned):
    set_out(poisoned, 6)
    march(poisoned)
    march(poisoned)
    assert poisoned["Idunn"]["endurance"] == 25 - 6


def test_a_night_on_the_way_is_one_of_the_journeys_days(poisoned):
    set_out(poisoned, 6)
    march(poisoned)
    poisoned.do("rest", kind="prolonged")
    assert poisoned["Idunn"]["endurance"] == 25 - 4
    march(poisoned)
    assert poisoned["Idunn"]["endurance"] == 25 - 6


def test_a_typed_die_of_poison_stands_for_the_next_day(poisoned):
    poisoned.do("suffer-harm", "Idunn", source="poison", roll=5)
    poisoned.do("rest", kind="prolonged")
    assert poisoned["Idunn"]["endurance"] == 25 - 5
    for _ in range(2):
        poisoned.do("suffer-harm", "Idunn", source="poison", roll=3)
    set_out(poisoned, 3)
    march(poisoned)
    assert poisoned["Idunn"]["endurance"] == 25 - 5 - 3 - 3 - 1


def test_a_die_typed_for_one_poison_does_not_stand_for_the_next(poisoned):
    poisoned.do("suffer-harm", "Idunn", source="poison", roll="g")
    poisoned.do("set-poison", "Idunn", grade="severe")
    poisoned.do("rest", kind="prolonged")
    assert poisoned["Idunn"]["endurance"] == 25 - 1


@pytest.mark.parametrize("day", ["a night", "a march"])
def test_failed_first_aid_waits_for_a_day(table, day):
    table.do("take-wound", "Idunn", roll=8)
    table.do("healing-roll", "Náin", patient="Idunn", roll=1, pips=[1, 1, 1])
    table.do("rest", kind="short")
    table.refuse("already-done", "healing-roll", "Idunn", patient="Idunn")
    if day == "a night":
        table.do("rest", kind="prolonged")
    else:
        set_out(table, 3)
        march(table)
    assert "had first aid" in table.do("healing-roll", "Náin", patient="Idunn", roll="g", pips=[1, 1, 1])


def test_a_day_on_the_road_allows_another_treatment_in_the_first_edition(make_table):
    table = make_table(gismund(), rules="first-edition")
    table.do("take-wound", "Gismund")
    table.do("lose-endurance", "Gismund", amount=10)
    table.do("treat-wound", "Gismund", success=False)
    table.do("begin-journey", guide="Gismund")
    table.refuse("already-done", "treat-wound", "Gismund")
    table.do("set-journey-day", day=2, overrule="No leg is planned")
    assert "is treated" in table.do("treat-wound", "Gismund")


@pytest.mark.parametrize(("wound", "days"), [(None, None), (4, 4 + 10 - 1)])
def test_only_the_wounded_have_days_to_mend_once_they_are_saved(table, wound, days):
    if wound:
        table.do("take-wound", "Idunn", roll=wound)
    told = table.do("suffer-harm", "Idunn", source="cold", grade="severe", roll="eye")
    assert ("Dying" in told, "Wounded" in told) == (True, False)
    assert "still dying" in table.do("healing-roll", "Náin", patient="Idunn", roll=1, pips=[1, 1, 1])
    table.do("healing-roll", "Náin", patient="Idunn", roll="g", pips=[1, 1, 1])
    endurance, left = table.of("Idunn", "endurance", "wound")
    assert (endurance, left and left["days"]) == (1, days)
