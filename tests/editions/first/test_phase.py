import pytest

from tests.table import ecgalf, gismund


@pytest.fixture
def table(make_table):
    table = make_table(gismund(treasure=40, standing=1, shadow=9, experience=10), ecgalf(experience=10))
    table.do("begin-phase", years_end=True)
    return table


def test_nobody_leaves_home_after_an_undertaking_that_needed_it(table):
    table.do("raise-standing", "Gismund")
    assert "Raise Standing" in table.refuse("not-allowed", "set-whereabouts", "Gismund", at_home=False)


def test_nobody_goes_home_with_a_sanctuarys_second_roll(table):
    table.do("set-whereabouts", "Gismund", at_home=False)
    table.do("undertake", "Gismund", name="Heal Corruption", results=["great", "great"])
    assert table["Gismund"]["shadow"] == 1
    table.refuse("not-allowed", "set-whereabouts", "Gismund", at_home=True)


def test_a_smith_improves_the_item_that_is_paid_for(table):
    table.refuse("not-allowed", "undertake", "Gismund", name="commission-a-smith", item="Shield")
    table.do("undertake", "Gismund", name="commission-a-smith", item="Sword")
    assert (table["Gismund"]["treasure"], table.thing("Gismund", "gear", "Sword")["rewards"]) == (
        34,
        ["Made in Anvil Way"],
    )


def test_support_costs_a_sixth_of_the_next_rank(table):
    table.do("undertake", "Gismund", name="Drumming Up Support")
    assert table["Gismund"]["treasure"] == 40 - 24 // 6


def test_a_trait_gives_way_to_one_of_its_kind(table):
    table.refuse("not-allowed", "undertake", "Gismund", name="Gain New Speciality", trait="boating", replaces="Bold")
    table.do("undertake", "Gismund", name="Gain New Speciality", trait="Boating", replaces="Trading")
    assert "Boating" in table["Gismund"]["specialities"]


def test_a_cultural_skill_covers_its_weapons_and_is_never_favoured(table):
    table.refuse("not-allowed", "raise-weapon-skill", "Ecgalf", skill="Bow")
    table.refuse("not-allowed", "mark-favoured", "Ecgalf", skill="(Bows)")


def test_a_winter_mends_whatever_nights_of_rest_would(make_table):
    table = make_table(gismund(endurance=5, wound="untreated", travel_fatigue=4))
    table.do("begin-phase", years_end=True)
    table.do("end-phase")
    assert table.of("Gismund", "endurance", "travel_fatigue", "weary") == (29, 0, False)
