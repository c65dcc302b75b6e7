import pytest

from tests.table import ecgalf, gismund

PASS, FAIL = {"roll": "g"}, {"roll": 1, "tn": 40}
SKILLS = ["Inspire", "Persuade", "Riddle", "Song"] * 2


@pytest.fixture
def meet(make_table):
    def meet(on=(), **terms):
        table = make_table(gismund(standing=2), ecgalf(wisdom=3, standing=4), rules="first-edition", on=on)
        table.said = table.do("begin-encounter", **terms)
        return table

    return meet


def test_tolerance_is_the_sum_of_its_parts(meet):
    assert "Tolerance 5 (" in meet(prize="wisdom", culture="Bardings", prejudice=1, circumstances=1).said


@pytest.mark.parametrize(("pips", "won"), [([1, 1], 1), ([6, 1], 2), ([6, 6], 3)])
def test_insight_wins_bonus_dice_to_spend_one_at_a_time(meet, pips, won):
    table = meet()
    table.do("observe", "Gismund", skill="Insight", modifier=2, pips=pips, **PASS)
    table.refuse("already-done", "observe", "Gismund", skill="Insight")
    assert " 2d " in table.do("introduce", "Gismund", skill="Awe", bonus_die=True)
    assert table.state["scenes"]["encounter"]["bonus_dice"] == {"Gismund": won - 1}
    table.refuse("cannot-afford", "introduce", "Ecgalf", skill="Awe", bonus_die=True)


def test_only_the_spokesman_speaks_and_each_skill_serves_twice(meet):
    table = meet(spokesman="Gismund")
    table.refuse("not-allowed", "introduce", "Ecgalf", skill="Awe")
    table.do("introduce", "Gismund", skill="Awe", **FAIL)
    table.refuse("not-allowed", "encounter-roll", "Ecgalf", skill="Song")
    for skill in ("Persuade", "Inspire", "Awe"):
        said = table.refuse("not-allowed", "encounter-roll", "Ecgalf", skill=skill, quietly=True)
        assert "Insight, Riddle, Lore or Song" in said
    table.do("encounter-roll", "Ecgalf", skill="Song", quietly=True, **PASS)
    table.do("encounter-roll", "Gismund", skill="Song", **PASS)
    table.refuse("already-done", "encounter-roll", "Gismund", skill="Song")


def test_failed_courtesy_silences_a_hero(meet):
    table = meet()
    table.do("introduce", "Ecgalf", skill="Courtesy", **FAIL)
    table.refuse("not-allowed", "encounter-roll", "Ecgalf", skill="Song")


@pytest.mark.parametrize(("on", "borne"), [([], 2), (["exceed-tolerance"], 3)])
def test_failures_wear_tolerance_out(meet, on, borne):
    table = meet(on)
    table.do("introduce", "Gismund", skill="Awe", **FAIL)
    for skill in SKILLS[:borne]:
        table.do("encounter-roll", "Gismund", skill=skill, **FAIL)
    table.refuse("wrong-time", "encounter-roll", "Gismund", skill="Lore")


@pytest.mark.parametrize(("introduction", "successes", "outcome"), [
    (PASS, 0, "failure"), (PASS, 1, "a narrow success"), (PASS, 2, "a success"), (PASS, 4, "a success"),
    (PASS, 5, "a great success"), (PASS, 6, "a great success"), (PASS, 7, "an extraordinary success"),
    (FAIL, 7, "a great success"),
])  # fmt: skip
def test_the_outcome_scale(meet, introduction, successes, outcome):
    table = meet()
    table.do("introduce", "Gismund", skill="Riddle", **introduction)
    for skill in SKILLS[:successes]:
        table.do("encounter-roll", "Gismund", skill=skill, **PASS)
    assert f"ended in {outcome}:" in table.do("end-encounter")


@pytest.mark.parametrize(("skill", "dice", "success"), [
    ("Awe", {"roll": 8, "pips": [4]}, True), ("Awe", {"roll": 7, "pips": [4]}, False),
    ("Courtesy", PASS, False), ("Riddle", PASS, True), ("Riddle", {"roll": 9, "modifier": 1, "pips": [4]}, False),
])  # fmt: skip
def test_an_audience_favours_one_introduction_and_rejects_another(meet, skill, dice, success):
    table = meet(favours=["Awe"], rejects=["Courtesy"])
    table.do("introduce", "Gismund", skill=skill, **dice)
    assert table.session.game.company.play.latest.throws[0].success == success
    assert table.state["scenes"]["encounter"]["silenced"] == (["Gismund"] if skill == "Courtesy" else [])


def test_an_audiences_tastes_bear_on_the_introduction_alone(meet):
    table = meet(favours=["Awe"], rejects=["Riddle"])
    table.do("introduce", "Gismund", skill="Awe", **PASS)
    table.do("encounter-roll", "Gismund", skill="Riddle", **PASS)
    table.do("encounter-roll", "Gismund", skill="Awe", roll=8, pips=[4])
    assert [task["success"] for task in table.state["scenes"]["encounter"]["tasks"]] == [True, False]


def test_an_introduction_is_not_both_favoured_and_rejected(make_table):
    make_table(gismund(), rules="first-edition").refuse(
        "bad-input", "begin-encounter", favours=["Awe"], rejects=["Awe"]
    )


def test_drumming_up_support_counts_only_where_standing_does(make_table):
    table = make_table(gismund(standing=2, treasure=6), rules="first-edition")
    table.do("begin-phase")
    table.do("undertake", "Gismund", name="Drumming Up Support")
    table.do("end-phase")
    assert table.of("Gismund", "standing", "treasure") == (2, 0)
    assert "Tolerance 5 (" in table.do("begin-encounter", culture="Bardings")
    table.do("end-encounter")
    assert "Tolerance 2 (" in table.do("begin-encounter", culture="Woodmen")
