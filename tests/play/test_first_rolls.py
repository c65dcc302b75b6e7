import subprocess
import sys

import pytest

from tests.table import LoadedDice, ecgalf, gismund

FIRST = "first-edition"


def test_the_attribute_bonus_is_paid_only_when_it_saves_the_roll(make_table):
    table = make_table(gismund(), rules=FIRST)
    # Inspire is favoured, so it adds favoured Heart, 8; Song adds Body, 5.
    assert "14, a success" in table.do("roll", "Gismund", skill="Inspire", roll=2, pips=[2, 2], bonus="hope")
    assert "8, a failure" in table.do("roll", "Gismund", skill="Song", roll=4, pips=[2, 2], bonus="hope")
    table.do("roll", "Gismund", skill="Song", roll=10, pips=[2, 2], bonus="hope")
    assert table["Gismund"]["hope"] == 14


def test_a_roll_can_wait_for_the_player_to_see_the_dice(make_table):
    table = make_table(gismund(courage=1), rules=FIRST, dice=LoadedDice(3, 6, 1))
    assert "would save it" in table.do("roll", "Gismund", skill="Song", bonus="ask")
    table.refuse("pending", "roll", "Gismund", skill="Awe")
    assert "15, a great success" in table.do("settle-roll", bonus="courage")
    assert table.of("Gismund", "hope", "courage") == (15, 0)
    table.refuse("wrong-time", "settle-roll", bonus="hope")


def test_a_mark_is_offered_only_when_it_is_earned(make_table):
    table = make_table(gismund(), rules=FIRST)
    ordinary = {"skill": "Song", "roll": 10, "pips": [2, 2]}
    table.do("roll", "Gismund", **ordinary)
    table.do("take-mark", "Gismund")
    table.do("roll", "Gismund", **ordinary)
    table.refuse("not-allowed", "take-mark", "Gismund")
    table.do("roll", "Gismund", trait="Bold", **ordinary)
    table.do("take-mark", "Gismund")
    assert table["Gismund"]["marks"]["Custom"] == 2


def test_traits_under_the_house_rules(make_table):
    table = make_table(gismund(), rules=FIRST, on=["trait-ceiling", "trait-once"])
    table.refuse("not-allowed", "roll", "Gismund", skill="Song", trait="Bold", automatic=True, tn=16)
    assert "TN 14" in table.do("roll", "Gismund", skill="Song", trait="Bold", tn=16, roll=1, pips=[1, 1])
    table.do("roll", "Gismund", skill="Song", trait="Bold", automatic=True)
    table.refuse("not-allowed", "take-mark", "Gismund")
    table.refuse("already-done", "roll", "Gismund", skill="Song", trait="Bold", automatic=True)


def test_only_mastery_dice_pass_six_and_a_group_skill_covers_its_weapons(make_table):
    master = gismund(skills={"Inspire": 6}, virtues=["Skill Mastery (Inspire)", "Fear Mastery"])
    table = make_table(master, ecgalf(), rules=FIRST)
    assert " 7d " in table.do("roll", "Gismund", skill="Inspire", modifier=1)
    assert " 3d " in table.do("roll", "Gismund", skill="Valour")
    assert " 2d," in table.do("roll", "Ecgalf", skill="Great bow")


def test_marks_in_different_groups_wait_side_by_side_until_the_adventure_ends(make_table):
    table = make_table(gismund(), rules=FIRST)
    for skill in ("Song", "Awe"):
        table.do("roll", "Gismund", skill=skill, roll="g")
    table.do("take-mark", "Gismund", skill="Song")
    table.do("begin-phase")
    assert table["Gismund"]["advancement_points"] == 2
    table.do("end-phase")
    table.refuse("not-allowed", "take-mark", "Gismund", skill="Awe")


def test_a_waiting_mark_that_is_taken_by_hand_is_not_taken_twice(make_table):
    table = make_table(gismund(), rules=FIRST)
    table.do("roll", "Gismund", skill="Song", roll="g", pips=[6, 1])
    table.do("mark-advancement", "Gismund", skill="Song", success="great")
    table.do("begin-phase")
    assert table["Gismund"]["advancement_points"] == 1


def test_a_roll_says_when_only_some_of_its_dice_were_typed(make_table):
    table = make_table(gismund(), rules=FIRST, dice=LoadedDice(4, 1))
    assert "Gandalf with 4 1, partly typed in" in table.do("roll", "Gismund", skill="Song", roll="g")


@pytest.mark.parametrize("order", ["begin-phase", "skip-years"])
def test_no_time_passes_with_a_fight_under_way(make_table, order):
    table = make_table(gismund(), rules=FIRST)
    table.do("begin-fight")
    assert "fight is still under way" in table.refuse("pending", order)


@pytest.mark.parametrize(("rolls", "marks"), [
    (["ordinary", "great"], 2), (["great", "great"], 2), (["great", "ordinary"], 1), (["great"] * 3, 2),
    (["ordinary", "ordinary", "trait", "great", "both", "both"], 3),
])  # fmt: skip
@pytest.mark.parametrize("named", [{}, {"skill": "Song"}])
def test_marks_that_wait_in_one_group_are_all_earned_in_order(make_table, rolls, marks, named):
    table = make_table(gismund(), rules=FIRST)
    for kind in rolls:
        trait = {"trait": "Bold"} if kind in ("trait", "both") else {}
        table.do("roll", "Gismund", skill="Song", roll=10, pips=[6 if kind in ("great", "both") else 2, 2], **trait)
    for _ in range(marks):
        table.do("take-mark", "Gismund", **named)
    table.refuse("not-allowed", "take-mark", "Gismund", **named)
    assert table["Gismund"]["marks"]["Custom"] == marks


def test_a_roll_that_waited_is_settled_under_the_overrule_that_it_came_with(make_table):
    table = make_table(gismund(), rules=FIRST)
    table.do("begin-encounter")
    speech = {"skill": "Song", "roll": 5, "pips": [2, 2], "bonus": "ask"}
    table.refuse("pending", "encounter-roll", "Gismund", **speech)
    table.do("encounter-roll", "Gismund", overrule="They know him", **speech)
    assert "1 succeeded" in table.do("settle-roll", bonus="hope")


def test_an_overrule_settles_a_roll_that_the_hero_can_no_longer_pay_for(make_table):
    table = make_table(gismund(hope=1), rules=FIRST)
    table.do("roll", "Gismund", skill="Song", roll=5, pips=[2, 2], bonus="ask")
    table.do("spend-hope", "Gismund")
    table.refuse("cannot-afford", "settle-roll", bonus="hope")
    assert "14, a success" in table.do("settle-roll", bonus="hope", overrule="A last effort")
    assert table["Gismund"]["hope"] == 0


SETTLE = """
import pathlib, sys
from tor_desktop.campaign.session import Session
from tor_desktop.editions.first.play.settling import SettleRoll
with Session(pathlib.Path(sys.argv[1])) as session:
    session.commit([SettleRoll(bonus="hope")])
"""


def test_a_roll_is_settled_by_a_program_that_has_not_yet_shown_its_scene(make_table):
    table = make_table(gismund(), rules=FIRST)
    table.do("begin-encounter")
    table.do("introduce", "Gismund", skill="Awe", roll=5, pips=[4], bonus="ask")
    subprocess.run([sys.executable, "-c", SETTLE, table.path], check=True)
    table.session.refresh()
    assert table.state["scenes"]["encounter"]["introduced"] == ["Gismund"]


def test_courage_is_not_offered_once_its_module_is_off(make_table):
    table = make_table(gismund(courage=1, hope=0), rules=FIRST, off=["courage"])
    assert "9, a failure" in table.do("roll", "Gismund", skill="Song", roll=5, pips=[2, 2], bonus="ask")
