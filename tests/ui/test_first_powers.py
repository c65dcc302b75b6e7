"""The first edition's virtues, by clicks in the window."""

import pytest

from tests.table import gismund


@pytest.fixture
def open_with(start, make_table):
    def open_with(*orders, **own):
        table = make_table(gismund(**own), rules="first-edition")
        for order, fields in orders:
            table.do(order, **fields)
        table.session.close()
        return start(table.path)

    return open_with


def test_a_power_is_used_from_the_sheet(open_with):
    app = open_with(virtues=["Staunching Song"], wisdom=2, endurance=20, wound="untreated")
    app.click("Gismund", "Use Staunching Song")
    app.type("Your dice", "9 6 4")
    app.click("Roll")
    assert (app.hero("Gismund").endurance, app.hero("Gismund").wound) == (24, "treated")


def test_a_rider_shoots_at_close_quarters_and_turns_the_eye(open_with):
    app = open_with(
        ("begin-fight", {"defending": "company"}),
        ("add-foes", {"adversary": "Toll-reaver"}),
        ("next-round", {}),
        virtues=["King's Guard (Horse-archery)", "Ominous Blessing"],
        gear=["Bow"],
        weapon_skills={"Bow": 2},
    )
    app.click("Fight", "Fight on horseback")
    app.type("Your dice", "E 1 1")
    app.click("Roll", "Ominous Blessing (1 Shadow)")
    assert app.session.game.company.play.fight.foes["Toll-reaver"].endurance == 17 - 5
    assert app.hero("Gismund").shadow == 1
