"""A whole throw in one box, or only its outcome."""

import pytest

from tests.play.test_second_fight import ORC
from tests.table import LoadedDice, dwarf, gismund


@pytest.fixture
def table(make_table):
    """Náin has 3 in Scan, against TN 15."""
    return make_table(dwarf())


def scan(table, roll, **more):
    table.do("roll", "Náin", skill="Scan", roll=roll, **more)
    return table.session.game.company.play.latest.throws[0]


def test_the_faces_are_read_however_they_are_typed(table):
    for typed in ("9 6 4 2", " 9, 6, 4, 2 ", "9 642", "9+6+4+2", "9 with 6 4 and 2"):
        throw = scan(table, typed)
        assert (throw.feat, throw.pips, throw.total, throw.icons, throw.mixed) == ((9,), (6, 4, 2), 21, 1, False), typed
    assert scan(table, "the EYE 6 5 4").total == 15
    assert scan(table, "g 1 1 1").success
    assert scan(table, "3 10 1 2 3", favoured=True).total == 16


def test_the_program_rolls_the_success_dice_that_are_left_out(make_table):
    throw = scan(make_table(dwarf(), dice=LoadedDice(1, 2, 3)), "9")
    assert (throw.total, throw.mixed) == (15, True)


def test_an_outcome_stands_for_the_dice(table):
    outcomes = {
        "success": 1, "Success, one icon": 2, "2 icons": 3, "great success": 2, "extraordinary": 3, "S": 1,
        "a success with no icons": 1, "Gandalf, three icons": 4, "failure": 0, "miss": 0, "failed, 1 icon": 0,
    }  # fmt: skip
    assert {typed: scan(table, typed).score for typed in outcomes} == outcomes
    assert "as told by the table; a success" in table.do("roll", "Náin", skill="Scan", roll="success")


def test_an_eye_that_is_named_draws_attention(table):
    assert "rolled the Eye" in table.do("roll", "Náin", skill="Scan", roll="failure, Eye")
    assert "rolled the Eye" not in table.do("roll", "Náin", skill="Scan", roll="failure")


def test_what_cannot_be_a_throw_is_refused(table):
    complaints = {
        "9 6 4": "1 Feat die and then 3 Success dice, but 3 dice",
        "9 6 4 7": "Success die cannot show “7”",
        "13 1 1 1": "Feat die cannot show “13”",
        "sucess": "such as “success, one icon”",
        "success, four icons": "too few for 4 icons",
        "success failure": "both a success and a failure",
        "failure, Gandalf": "With Gandalf, that roll succeeds",
        "success 9 6 4": "only the Feat die that counts",
    }
    for typed, complaint in complaints.items():
        assert complaint in table.refuse("bad-input", "roll", "Náin", skill="Scan", roll=typed)
    assert "left out" in table.refuse("bad-input", "roll", "Náin", skill="Scan", roll="9 1 1 1", pips=[1, 1, 1])


@pytest.mark.parametrize(("typed", "pierces"), [("hit", False), ("hit, piercing", True), ("hit, 10", True)])
def test_a_hit_pierces_only_if_that_is_said(table, typed, pierces):
    table.do("set-adversary", adversary=ORC)
    table.do("begin-fight")
    table.do("add-foes", adversary="Orc")
    table.do("next-round")
    assert ("piercing blow" in table.do("attack", "Náin", target="Orc", roll=typed)) is pierces
    assert table.state["scenes"]["fight"]["foes"]["Orc"]["endurance"] == 30 - 7


def test_a_first_edition_outcome_is_final_and_earns_its_mark(make_table):
    table = make_table(gismund(), rules="first-edition")
    table.do("roll", "Gismund", skill="Song", roll="failure", bonus="ask")
    assert not table.session.game.company.play.pending_roll
    table.do("roll", "Gismund", skill="Song", roll="great success", bonus="ask")
    assert [each.success for each in table.session.game.company.play.earned] == ["great"]
