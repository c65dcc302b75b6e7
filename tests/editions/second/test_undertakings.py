from itertools import permutations

import pytest

from tests.table import barding, dwarf


@pytest.fixture
def table(make_table):
    return make_table(dwarf(scars=1, adventure_points=12, treasure=5, features=["Proud", "Wary"]), barding())


@pytest.mark.parametrize("names", list(permutations(["Strengthen Fellowship", "Gather Rumours"])))
def test_an_ordinary_phase_has_one_undertaking_and_one_free_in_either_order(table, names):
    table.do("begin-phase")
    for name in names:
        table.do("undertake", name=name)
    table.refuse("already-done", "undertake", name="Study Magical Items")


def test_the_second_is_free_only_with_its_calling(table):
    table.do("begin-phase")
    table.do("undertake", name="Gather Rumours")
    assert "Champion" in table.refuse("already-done", "undertake", "Náin", name="Write a Song")
    table.refuse("wrong-time", "undertake", "Náin", name="Heal Scars")


def test_yule_gives_each_hero_one_and_the_company_a_free_one(table):
    table.do("begin-phase", years_end=True)
    table.refuse("not-allowed", "undertake", name="Gather Rumours")
    table.do("undertake", name="Strengthen Fellowship")
    table.refuse("already-done", "undertake", "Idunn", name="Strengthen Fellowship")
    table.refuse("not-allowed", "undertake", "Idunn", name="Heal Scars")
    table.do("undertake", "Náin", name="Heal Scars")
    assert table.of("Náin", "scars", "adventure_points") == (0, 7)
    table.refuse("already-done", "raise-heir", "Náin", name="Frár", amount=5)


def test_a_yule_undertaking_is_open_to_several(table):
    table.do("begin-phase", years_end=True)
    table.do("undertake", "Idunn", name="Recount a Story")
    table.do("undertake", "Náin", name="Recount a Story", replaces="wary", feature="Merry")
    assert table["Náin"]["features"] == ["Proud", "Merry"]


def test_a_timed_benefit_lasts_one_adventure(table):
    table.do("set-company", patron="Bilbo Baggins")
    table.do("begin-phase")
    table.do("undertake", name="Strengthen Fellowship")
    table.do("undertake", name="Meet Patron")
    table.do("end-phase")
    assert table.state["fellowship"] == 2 + 2 + 1 + 1
    table.do("begin-phase")
    table.do("end-phase")
    assert table.state["fellowship"] == 2 + 2


def test_a_song_is_sung_once_in_an_adventure(table):
    table.do("begin-phase")
    table.do("undertake", name="Write a Song", song="The Ford", kind="walking song")
    table.do("end-phase")
    table.do("sing", song="the ford")
    table.refuse("already-done", "sing", song="The Ford")
    table.do("begin-phase")
    table.do("end-phase")
    assert table.state["songs"] == [{"name": "The Ford", "kind": "walking", "sung": False}]


def test_studying_reveals_blessings(table):
    table.do("set-artefact", "Idunn", name="Clasp", skills=["Awe"], known=False)
    table.do("begin-phase")
    assert "Clasp blesses Awe" in table.do("undertake", name="Study Magical Items")
    assert (table.thing("Idunn", "artefacts", "Clasp")["known"], table["Idunn"]["load"]) == (True, 3)


def test_the_treasury_is_not_wasted_on_one_with_nothing_to_wake(table):
    table.do("begin-phase")
    table.refuse("not-allowed", "undertake", "Idunn", name="Visit the Treasury")


def test_the_treasury_trades_rewards_for_qualities_at_home(table):
    table.do("set-gear", "Idunn", type="Sword", replaces="Sword", rewards=["Keen", "Fell"])
    table.do("set-gear", "Idunn", type="Long sword", name="Frost", rewards=["Cleaving"], dormant=["Keen", "Grievous"])
    table.do("begin-phase")
    table.do("set-whereabouts", "Idunn", at_home=False)
    visit = {"name": "Visit the Treasury", "gives_up": "Sword", "wakes": "Frost"}
    table.refuse("not-allowed", "undertake", "Idunn", **visit)
    table.do("set-whereabouts", "Idunn", at_home=True)
    table.do("undertake", "Idunn", **visit)
    assert [(each["name"], each["rewards"]) for each in table["Idunn"]["gear"]] == [
        ("Frost", ["Cleaving", "Keen", "Grievous"])
    ]


def test_the_treasury_needs_something_to_wake_as_well_as_something_to_give(table):
    table.do("set-gear", "Idunn", type="Sword", replaces="Sword", rewards=["Keen"])
    table.do("begin-phase")
    assert "a famous item to wake" in table.refuse("not-allowed", "undertake", "Idunn", name="Visit the Treasury")
