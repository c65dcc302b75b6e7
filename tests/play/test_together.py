"""One roll for the whole company."""

import pytest

from tests.lands.company import FIRST, ROLES, SECOND, seat
from tests.table import LoadedDice, barding, dwarf, ecgalf, gismund


def shadows(table):
    return [hero["shadow"] for hero in table.state["heroes"]]


def test_a_shadow_test_takes_from_each_what_their_roll_leaves(make_table):
    # Idunn has Valour 1, and TN 13. With Hope she rolls two dice; Náin's TN is 18.
    table = make_table(barding(), dwarf(), dwarf(name="Ori"), dice=LoadedDice(9, 9, 6, 1, 2, 2))
    hope = table["Idunn"]["hope"]
    table.do("call-roll", source="dread", shadow=3)
    table.do("answer-roll", "Ori", roll="g", pips=[1])
    table.do("roll-together", hope=["idunn"])
    assert (shadows(table), table["Idunn"]["hope"]) == ([1, 3, 2], hope - 1)
    assert "has made that roll" in table.refuse("already-done", "answer-roll", "Ori")
    table.refuse("wrong-time", "roll-together")
    table.session.undo()
    assert shadows(table) == [0, 0, 2]


@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_a_skill_is_asked_of_some_at_a_tn_of_its_own(make_table, rules):
    table = seat(make_table, rules)
    table.refuse("wrong-time", "answer-roll", "Ada")
    table.refuse("bad-input", "call-roll")
    table.do("call-roll", skill="stealth", heroes=["Ada", "Bo"], tn=5, modifier=1)
    assert "against TN 5: 4 with 1, typed in; 5, a success" in table.do("answer-roll", "Ada", roll=4, pips=[1])
    table.refuse("not-allowed", "answer-roll", "Cy")
    assert "put that away" in table.refuse("pending", "remove-hero", "Bo")
    assert "with no roll from Bo." in table.do("end-company-roll")
    assert table.session.game.company.play.called is None


def test_an_unconscious_hero_keeps_nobody_waiting(make_table):
    table = make_table(barding(endurance=0), dwarf(), dice=LoadedDice(1, 1))
    table.do("call-roll", source="dread")
    table.do("roll-together")
    assert shadows(table) == [0, 1]


def test_a_first_edition_roll_that_hope_would_save_is_held_and_stops_no_other(make_table):
    # All have Wisdom 1. Heart 7 would lift 8 to 15; Ecgalf's Heart 4 would not lift 2 to 14.
    heroes = gismund(), gismund(name="Bera"), ecgalf()
    table = make_table(*heroes, rules=FIRST, dice=LoadedDice(4, 4, 4, 4, 1, 1))
    table.do("call-roll", shadow=2)
    table.do("roll-together")
    assert shadows(table) == [0, 0, 2]
    assert "Gismund and Bera" in table.refuse("pending", "call-roll", skill="Song")
    table.refuse("pending", "end-company-roll")
    table.refuse("wrong-time", "settle-answer", "Ecgalf")
    table.do("settle-answer", "Bera", bonus="hope")
    table.do("settle-answer")
    assert (shadows(table), table["Gismund"]["hope"], table["Bera"]["hope"]) == ([2, 0, 2], 15, 14)
    answers = table.session.game.company.play.called.answers.values()
    assert [(each.throw.success, each.shadow, each.is_held) for each in answers] == [
        (False, 2, False),
        (True, 0, False),
        (False, 2, False),
    ]


def test_travellers_resist_dread_and_shed_fatigue_together(make_table):
    table = seat(make_table, SECOND, dice=LoadedDice(*[1] * 40))
    table.do("begin-journey", hexes=4, **ROLES)
    table.refuse("wrong-time", "roll-for-travellers")
    table.do("marching-test", "Ada", roll="g")
    table.do("journey-event", target=1, roll=1)
    table.do("face-event", "Bo", roll=1)
    (mark,) = table.session.game.company.play.journey.waymarks
    assert (mark.at, mark.name, mark.went_well) == (3, "Despair", False)
    table.do("roll-for-travellers")
    assert shadows(table) == [1, 1, 1]
    table.do("marching-test", "Ada", roll="g")
    hope = table["Cy"]["hope"]
    table.do("roll-for-travellers", hope=["Cy"])
    assert table["Cy"]["hope"] == hope - 1
    table.refuse("already-done", "shed-fatigue", "Cy")
