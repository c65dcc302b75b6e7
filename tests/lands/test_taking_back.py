"""Undo and revert of what is done with lands, holdings and the date."""

import pytest
from msgspec.structs import replace

from tests.lands.company import gain_an_inn, inn, named, play_a_year, purses, spot
from tests.table import unstamped

STEPS = [
    ("add-place", {"name": "Dale", "at": spot(9)}),
    ("edit-place", {"place": "Bree", "name": "Combe"}),
    ("remove-place", {"place": "Bree"}),
    ("add-person", {"name": "Reeve"}),
    ("edit-person", {"person": "Nob", "name": "Bob"}),
    ("remove-person", {"person": "Nob"}),
    ("add-loose-end", {"name": "Toll"}),
    ("edit-loose-end", {"loose_end": "Ale", "due": "3 June"}),
    ("resolve-loose-end", {"loose_end": "Ale"}),
    ("remove-loose-end", {"loose_end": "Ale"}),
    ("paint-hexes", {"terrain": "Hills", "hexes": ["1,1", "1,2"]}),
    ("edit-map", {"hexes_across": 30}),
    ("pin-place", {"place": "Bree", "at": spot(5)}),
    ("keep-route", {"name": "North", "via": [spot(3), spot(1)]}),
    ("remove-route", {"route": "South"}),
    ("set-home", {"hero": "Bo", "place": "Bree"}),
    ("move-company", {"place": "Bree"}),
    ("set-date", {"date": "9 June"}),
    ("pass-days", {"days": 3}),
    ("set-shares", {"holding": "Kettle", "shares": {"Bo": 1, "Cy": 1}}),
    ("tell-story", {"holding": "Kettle", "story": "A fair came"}),
    ("improve-holding", {"holding": "Kettle", "work": "a stable", "price": 4, "rating": 5}),
]


@pytest.fixture
def table(second):
    second.do("add-place", name="Bree", at=spot(3))
    second.do("add-person", name="Nob", place="Bree")
    second.do("add-loose-end", name="Ale", person="Nob", place="Bree")
    second.do("paint-hexes", terrain="Woods", hexes=["1,1"])
    second.do("keep-route", name="South", via=[spot(3), spot(8)])
    gain_an_inn(second, place="Bree", steward="Nob", shares={"Ada": 3, "Bo": 1})
    play_a_year(second, 5)
    second.do("set-date", date="1 May")
    return second


@pytest.fixture
def revert(table, run):
    def revert(step):
        run("revert", table.path, step)
        table.session.refresh()

    return revert


def step_of(table, action, /, **fields):
    table.do(action, **fields)
    return table.session.to_undo.id


def test_each_is_undone_and_redone(table):
    before = table.session.game.state
    for action, fields in STEPS:
        table.do(action, **fields)
        after = table.session.game.state
        assert after != before, action
        table.session.undo()
        assert table.session.game.state == before, action
        table.session.redo()
        assert table.session.game.state == after, action
        table.session.undo()


def test_each_is_reverted_from_under_a_later_step(table, revert):
    before = unstamped(table.session.game.state)
    for action, fields in STEPS:
        step = step_of(table, action, **fields)
        table.do("edit-company", name=action)
        revert(step)
        expected = replace(before, company=replace(before.company, name=action))
        assert unstamped(table.session.game.state) == expected, action


def test_a_reverted_stroke_leaves_later_paint(table, revert):
    step = step_of(table, "paint-hexes", terrain="Hills", hexes=["2,2"])
    table.do("paint-hexes", terrain="Marsh", hexes=["3,3"])
    revert(step)
    assert table.session.game.state.maps["map"].hexes == {"1,1": ("woods",), "3,3": ("marsh",)}


def test_a_reverted_route_leaves_a_later_one(table, revert):
    step = step_of(table, "keep-route", name="North", via=[spot(3), spot(1)])
    table.do("keep-route", name="Far", via=[spot(3), spot(20)])
    revert(step)
    assert list(named(table, "routes")) == ["South", "Far"]


def test_a_date_that_has_moved_on_since_stays_when_days_are_reverted(table, revert):
    step = step_of(table, "pass-days", days=3)
    table.do("pass-days", days=10)
    revert(step)
    assert table.state["date"] == "14 May"


def test_reverted_work_is_paid_back_and_later_work_stays(table, revert):
    step = step_of(table, "improve-holding", holding="Kettle", work="a stable", price=4, rating=5)
    table.do("improve-holding", holding="Kettle", work="a sign", price=2, payer="Cy")
    revert(step)
    assert (purses(table), inn(table)["rating"]) == ([10, 10, 8], 6)
