"""A whole throw in one box, or only its outcome."""

import pytest

from tests.play.test_second_fight import ORC
from tests.table import LoadedDice, dwarf, gismund
from tor_desktop.rules.play.typed import example_for


@pytest.fixture
def table(make_table):
    """Náin has 3 in Scan, against TN 15."""
    return make_table(dwarf())


def scan(table, roll, **more):
    table.do("roll", "Náin", skill="Scan", roll=roll, **more)
    return table.session.game.company.play.latest.throws[0]


def test_the_faces_are_read_however_they_are_typed(table):
    for typed in ("9 6 4 2", " 9, 6, 4, 2 ", "9 642", "9+6+4+2", "9642", "9-6-4-2", "9 - 642", "9 with 6 4 and 2"):
        throw = scan(table, typed)
        assert (throw.feat, throw.pips, throw.total, throw.icons, throw.mixed) == ((9,), (6, 4, 2), 21, 1, False), typed
    assert scan(table, "the EYE 6 5 4").total == 15
    assert scan(table, "g 1 1 1").success
    assert [scan(table, typed).total for typed in ("0 1 2 3", "0123", "10123", "E123")] == [16, 16, 16, 6]
    assert scan(table, "310123", favoured=True).feat == (3, 10)
    assert scan(table, "3 10 1 2 3", favoured=True).total == 16


def test_the_program_rolls_the_success_dice_that_are_left_out(make_table):
    throw = scan(make_table(dwarf(), dice=LoadedDice(1, 2, 3)), "9")
    assert (throw.total, throw.mixed) == (15, True)


def test_an_outcome_stands_for_the_dice(table):
    outcomes = {
        "success": 1, "Success, one icon": 2, "2 icons": 3, "great success": 2, "extraordinary": 3, "S": 1,
        "a success with no icons": 1, "Gandalf, three icons": 4, "failure": 0, "miss": 0, "failed, 1 icon": 0,
        "no hit": 0, "no success": 0, "not a hit": 0, "success two": 3, "hit, one": 2, "hit, 1 six": 2,
        "hit (1 icon)": 2, "1icon": 2, "hit, a six": 2, "hit, an icon": 2, "hit, icons: 2": 3, "hit, Feat 2": 1,
        "hit, 1 icon, 2": 2, "miss 2": 0, "hit, 9": 1,
    }  # fmt: skip
    assert {typed: scan(table, typed).score for typed in outcomes} == outcomes
    assert "as told by the table; a success" in table.do("roll", "Náin", skill="Scan", roll="success")


def test_an_eye_that_is_named_draws_attention(table):
    assert "rolled the Eye" in table.do("roll", "Náin", skill="Scan", roll="failure, Eye")
    assert "rolled the Eye" not in table.do("roll", "Náin", skill="Scan", roll="failure")


def test_what_cannot_be_a_throw_is_refused(table):
    complaints = {
        "9 6 4": "That roll takes 4 dice (1 Feat, 3 Success), but you typed 3.",
        "9 6 4 7": "Success die cannot show “7”",
        "13 1 1 1": "Feat die cannot show “13”",
        "964": "but you typed 3",
        "12642": "but you typed 5",
        "-9 6 4 2": "cannot show “-9”",
        "sucess": "Did you mean “success”?",
        "wombat": "such as “success, one icon”",
        "hit 2": "Type “2 icons” or “Feat 2”",
        "success 1": "Type “1 icon” or “Feat 1”",
        "hit, six": "how many icons",
        "hit, icons": "how many icons",
        "1 icon, 2 icons": "counts the icons twice",
        "great, no icons": "counts the icons twice",
        "no failure": "“no failure” does not say",
        "hit, no": "“no” does not say",
        "pierces": "Say whether the roll is",
        "no icons": "Say whether the roll is",
        "success, four icons": "too few for 4 icons",
        "success failure": "both a success and a failure",
        "failure, Gandalf": "With Gandalf, that roll succeeds",
        "success 9 6 4": "only the Feat die that counts",
    }
    for typed, complaint in complaints.items():
        assert complaint in table.refuse("bad-input", "roll", "Náin", skill="Scan", roll=typed)
    assert "left out" in table.refuse("bad-input", "roll", "Náin", skill="Scan", roll="9 1 1 1", pips=[1, 1, 1])
    assert "left out" in table.refuse("bad-input", "roll", "Náin", skill="Scan", roll="9111", pips=[1, 1, 1])


@pytest.mark.parametrize(
    ("typed", "pierces"), [("hit", False), ("hit, no piercing", False), ("hit, piercing", True), ("hit, 10", True)]
)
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


def test_gandalf_alone_is_enough_for_a_favoured_roll(make_table):
    table = make_table(dwarf(), dice=LoadedDice(6, 1, 1))
    throw = scan(table, "G", favoured=True)
    assert (throw.feat, throw.success, throw.icons) == ((12,), True, 1)
    for roll, manner in (("G", "ill_favoured"), ("10", "favoured"), ("E", "favoured")):
        assert "2 Feat dice" in table.refuse("bad-input", "roll", "Náin", skill="Scan", roll=roll, **{manner: True})


@pytest.mark.parametrize(("face", "number", "manner"), [("G", 12, "favoured"), ("E", 11, "ill_favoured")])
def test_the_other_feat_die_may_be_left_out_where_it_cannot_matter(table, face, number, manner):
    manners = {manner: True}
    assert scan(table, face, **manners).feat == (number,)
    for typed in (f"{face} 6 6 1", f"{face} 661", f"{face}661"):
        throw = scan(table, typed, **manners)
        assert (throw.feat, throw.pips, throw.mixed) == ((number,), (6, 6, 1), False)
    assert scan(table, f"{face} 6 6 1 1", **manners).feat == (number, 6)
    assert scan(table, f"{face} 6", pips=[1], modifier=-2, **manners).feat == (number, 6)
    complaints = {
        (f"{face} 6 6", 0): "you typed 3",
        ("9 6 6 1", 0): "you typed 4",
        (f"{face} 6", -2): "could be the other Feat die",
        (f"{face} 11", -1): "could be the other Feat die",
    }
    for (typed, more), complaint in complaints.items():
        assert complaint in table.refuse(
            "bad-input", "roll", "Náin", skill="Scan", roll=typed, modifier=more, **manners
        )


def test_hope_is_not_spent_on_a_roll_that_gandalf_has_won(make_table):
    table = make_table(gismund(hope=1), rules="first-edition")
    told = table.do("roll", "Gismund", skill="Song", roll="success with Hope, G")
    assert ("a success" in told, "attribute bonus" in told, table["Gismund"]["hope"]) == (True, False, 1)


@pytest.mark.parametrize("favoured", [False, True])
@pytest.mark.parametrize("modifier", [-3, -1, 0, 5])
def test_the_example_of_a_throw_is_one_that_the_roll_takes_whole(table, favoured, modifier):
    pool = scan(table, "success", favoured=favoured, modifier=modifier).pool
    throw = scan(table, example_for(pool), favoured=favoured, modifier=modifier)
    assert (len(throw.feat), len(throw.pips), throw.mixed) == (1 + favoured, 3 + modifier, False)


def test_a_first_edition_outcome_can_say_that_hope_saved_it(make_table):
    table = make_table(gismund(hope=1), rules="first-edition")
    assert "only if" in table.refuse("bad-input", "roll", "Gismund", skill="Song", roll="failure, hope")
    assert "a great success" in table.do("roll", "Gismund", skill="Song", roll="great success with Hope", bonus="ask")
    assert table["Gismund"]["hope"] == 0
    table.refuse("cannot-afford", "roll", "Gismund", skill="Song", roll="success with Hope")
