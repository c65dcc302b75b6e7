import pytest

from tests.table import barding, dwarf, ecgalf, gismund

COMPANIES = {"second-edition": (dwarf, barding), "first-edition": (gismund, ecgalf)}


@pytest.fixture(params=COMPANIES)
def table(make_table, request):
    first, second = COMPANIES[request.param]
    return make_table(first(name="Ann", treasure=20, carried_treasure=18), second(name="Bo"), rules=request.param)


def owned(table, hero):
    return {each["name"]: each["quantity"] for each in table[hero]["belongings"]}


def test_belongings_are_counted_shared_and_used_up(table):
    table.do("set-belonging", "Ann", name="Torch", quantity=5)
    table.do("set-belonging", "Bo", name="torch")
    table.refuse("bad-input", "give-item", "Ann", item="Torch", to="Bo", quantity=6)
    table.do("give-item", "Ann", item="Torch", to="Bo", quantity=2)
    assert (owned(table, "Ann"), owned(table, "Bo")) == ({"Torch": 3}, {"torch": 3})
    table.do("set-belonging", "Ann", name="Torch", quantity=0)
    assert owned(table, "Ann") == {}


def test_a_hero_pays_for_any_reason_and_carries_no_more_than_is_left(table):
    table.refuse("cannot-afford", "pay", "Ann", amount=21)
    assert "ferry" in table.do("pay", "Ann", amount=5, reason="the ferry")
    assert table.of("Ann", "treasure", "carried_treasure") == (15, 15)


def test_the_purse_pays(table):
    table.do("move-treasure", **{"from": "Ann"}, to="company", amount=8)
    table.do("pay", amount=3)
    assert table.state["company_treasure"] == 5


def test_an_overruled_payment_takes_what_there_is(table):
    table.do("pay", "Ann", amount=50, overrule="a ransom")
    assert table["Ann"]["treasure"] == 0


def test_lifetime_points_count_what_is_spent_too(make_table):
    table = make_table(dwarf(skill_points=2))
    table.do("award", skill_points=6, adventure_points=3)
    table.do("begin-phase")
    table.do("raise-skill", "Náin", skill="Song")
    lifetime = "total_skill_points", "total_adventure_points"
    assert table.of("Náin", "skill_points", *lifetime) == (4, 8, 3)
    table.do("set-lifetime-points", "Náin", skill_points=40)
    table.do("award", skill_points=1)
    assert table.of("Náin", "skill_points", *lifetime) == (5, 41, 3)
    table.refuse("bad-input", "set-lifetime-points", "Náin", skill_points=2)
