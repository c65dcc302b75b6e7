import pytest

from tests.table import LoadedDice, ecgalf, gismund

FIELDS = ("endurance", "hope", "travel_fatigue", "shadow")


def gleams(table):
    return table.state["rings"][0]["gleams"]


@pytest.fixture
def ringed(make_table):
    def ringed(*dice, **ring):
        table = make_table(gismund(), ecgalf(), on=["rings"], dice=LoadedDice(*dice))
        table.do("add-ring", name="The long road", **ring)
        return table

    return ringed


def test_a_failed_roll_of_its_skill_wakes_a_ring_whose_toll_falls_on_everyone(ringed):
    toll = {"endurance": 2, "hope": 1, "fatigue": 1, "shadow": 1}
    table = ringed(2, 2, set_off_by="failed-roll", skills=["Travel"], toll=toll)
    table.do("roll", "Gismund", skill="Lore", roll=1)
    table.do("roll", "Gismund", skill="Travel", roll="g")
    assert gleams(table) == 0
    table.do("roll", "Gismund", skill="Travel", roll=1)
    assert (gleams(table), table.of("Gismund", *FIELDS)) == (1, (29, 15, 0, 0))
    table.do("roll", "Ecgalf", skill="Travel", roll=1)
    assert (gleams(table), table.of("Gismund", *FIELDS)) == (0, (27, 14, 1, 1))
    assert table.of("Ecgalf", *FIELDS) == (22, 13, 1, 1)


def test_a_roll_that_hope_saves_adds_no_gleam(ringed):
    table = ringed(set_off_by="failed-roll")
    table.do("roll", "Gismund", skill="Travel", roll=9, bonus="ask")
    table.do("settle-roll", bonus="hope")
    assert gleams(table) == 0


def test_each_night_of_the_whole_company_adds_a_gleam(ringed):
    table = ringed(6, 6, 6, set_off_by="night")
    table.do("rest", "Gismund", kind="road-night")
    table.do("rest", kind="after-combat")
    table.do("rest", kind="road-night", nights=3)
    assert gleams(table) == 3


def test_each_day_on_the_road_adds_a_gleam_once(ringed):
    table = ringed(6, 6, 6, set_off_by="travel-day")
    table.do("begin-journey", heroes=["Gismund"])
    table.do("add-leg", miles=60)
    table.do("set-journey-day")
    assert gleams(table) == 1
    table.do("fatigue-test", "Gismund", roll="g")
    table.do("end-journey")
    assert gleams(table) == 3


def test_a_renamed_rest_keeps_its_count_of_nights(make_table):
    table = make_table(gismund(endurance=10))
    table.do("change-rules", changes={"rests": {"road-night": {"name": "Camping"}}})
    assert "had 3 nights" in table.do("rest", kind="Camping", nights=3)
    assert table["Gismund"]["endurance"] == 16
