"""What follows from where a phase is spent."""

import pytest

from tests.lands.company import gain_an_inn, inn
from tests.paper import page_texts
from tor_desktop.editions.second.views.planning import ways_to_plan
from tor_desktop.rules.lands.whereabouts import place_of


def at_home(table):
    return [hero["name"] for hero in table.state["heroes"] if hero["at_home"]]


@pytest.mark.parametrize(
    ("place", "expected"),
    [({"folk": ["Bardings"]}, ["Ada"]), ({"kind": "ruin"}, []), ({"kind": "town"}, ["Ada", "Bo", "Cy"])],
)
def test_heroes_are_at_home_unless_it_is_known_that_their_folk_live_elsewhere(either, place, expected):
    either.do("add-place", name="Dale", **place)
    either.do("begin-phase", place="DALE")
    assert at_home(either) == expected


def test_a_hero_is_at_home_where_their_home_is(either):
    either.do("add-place", name="Dale", folk=["Bardings"])
    either.do("set-home", "Bo", place="Dale")
    either.do("begin-phase", place="Dale")
    assert at_home(either) == ["Ada", "Bo"]
    either.do("set-home", "Bo", place="")
    assert at_home(either) == ["Ada"]


def test_who_is_at_home_follows_what_is_said_during_the_phase(either):
    either.do("begin-phase", place="Dale")
    either.do("add-place", name="Dale", folk=["Bardings"])
    assert at_home(either) == ["Ada"]
    either.do("describe-phase", place="Somewhere else")
    assert at_home(either) == ["Ada", "Bo", "Cy"]


def test_a_hero_may_winter_apart_and_come_back(either):
    either.do("add-place", name="Dale", folk=["Bardings"])
    either.do("add-place", name="Weathertop", kind="ruin")
    either.do("begin-phase", place="Weathertop")
    either.do("set-whereabouts", "Ada", place="Dale")
    assert (at_home(either), either.state["place"]) == (["Ada"], "Weathertop")
    either.do("set-whereabouts", "Ada", place="")
    assert at_home(either) == []


def test_standing_is_bought_only_with_a_folk_who_live_there(second):
    second.do("award", "Bo", treasure=2)
    second.do("add-place", name="Dale", folk=["Bardings"])
    second.do("begin-phase", place="Dale")
    assert "Dale" in second.refuse("not-allowed", "raise-standing", "Bo")
    second.do("raise-standing", "Bo", folk="Bardings")
    assert second["Bo"]["treasure"] == 0


@pytest.mark.parametrize("place", [{"stables": ["Destrier"]}, {"no_stables": True}, {"kind": "lair"}])
def test_a_mount_is_bought_only_where_it_is_for_sale(second, place):
    second.do("award", "Ada", treasure=90)
    second.do("add-place", name="Dale", **place)
    second.do("add-place", name="Bree", stables=["Rouncey"])
    second.do("begin-phase", place="Dale")
    assert "Dale" in second.refuse("not-allowed", "acquire-mount", "Ada", type="Rouncey")
    second.do("set-whereabouts", "Ada", place="Bree")
    second.do("acquire-mount", "Ada", type="Rouncey")
    assert [each["type"] for each in second["Ada"]["mounts"]] == ["Rouncey"]


def test_a_campaign_without_mounts_has_no_stables(first):
    first.refuse("bad-input", "add-place", name="Dale", stables=["Rouncey"])


@pytest.mark.parametrize("place", ["", "Somewhere"])
def test_a_campaign_with_no_places_refuses_nothing_new(second, place):
    second.do("award", treasure=90)
    gain_an_inn(second)
    second.do("begin-phase", years_end=True, place=place)
    second.do("tend-holding", holding="Kettle")
    second.do("acquire-mount", "Ada", type="Rouncey")
    second.do("raise-standing", "Bo", folk="Hobbits")
    assert at_home(second) == ["Ada", "Bo", "Cy"]


def test_a_holding_is_tended_only_where_it_is(either):
    gain_an_inn(either, place="Bree")
    either.do("begin-phase", years_end=True, place="Dale")
    assert "Bree" in either.refuse("not-allowed", "tend-holding", holding="Kettle")
    either.do("tend-holding", holding="Kettle", go_there=True)
    either.refuse("not-allowed", "set-whereabouts", "Ada", place="Dale")
    either.do("holding-upkeep", holding="Kettle", roll=["eye", 9])
    assert (either["Ada"]["treasure"], inn(either)["troubled"]) == (13, False)


def test_with_no_place_a_holding_in_the_homeland_needs_its_hero_at_home(either):
    gain_an_inn(either)
    either.do("add-place", name="Weathertop", kind="ruin")
    either.do("begin-phase", years_end=True, place="Weathertop")
    assert "away from home" in either.refuse("not-allowed", "tend-holding", holding="Kettle")


def test_rolling_all_holdings_can_send_their_keepers_there(second):
    gain_an_inn(second, place="Bree")
    second.do("begin-phase", years_end=True, place="Dale")
    second.refuse("not-allowed", "roll-holdings", tend=["Kettle"])
    said = second.do("roll-holdings", tend=["Kettle"], go_there=True)
    assert "Ada spends the phase at Bree" in said
    assert "best of" in said


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, True),
        ({"place": "Somewhere"}, True),
        ({"place": "dale"}, True),
        ({"place": "Weathertop"}, False),
        ({"place": "Weathertop", "homeland": True}, True),
        ({"place": "Dale", "homeland": False}, False),
    ],
)
def test_a_new_holding_is_in_the_homeland_where_its_keeper_is_at_home(either, fields, expected):
    either.do("add-place", name="Dale", folk=["Bardings"])
    either.do("add-place", name="Weathertop", kind="ruin")
    gain_an_inn(either, copied=True, **fields)
    assert inn(either)["homeland"] is expected


def test_so_abroad_it_is_valour_that_counts(first):
    """Ada has Standing 4 and Valour 2, and a rating of 6 needs 4."""
    first.do("add-place", name="Rhosgobel", folk=["Woodmen"])
    assert "Valour" in first.refuse("not-allowed", "add-holding", "Ada", name="Kettle", rating=6, place="Rhosgobel")
    first.do("set-home", "Ada", place="Rhosgobel")
    gain_an_inn(first, place="Rhosgobel")
    assert inn(first)["homeland"]


@pytest.fixture
def worksheet_of(run, tmp_path):
    def worksheet_of(table, name):
        run("pdf", table.path, "--parts", "worksheets", "--hero", name, "-o", tmp_path / "sheet.pdf")
        return " ".join(" ".join(page_texts(tmp_path / "sheet.pdf")).split())

    return worksheet_of


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ({"folk": ["Hobbits"], "stables": ["Rouncey"]}, ["Standing with Hobbits", "Rouncey"]),
        ({"kind": "ruin"}, []),
        ({"kind": "town"}, ["Standing with Bardings", "Rouncey", "Destrier"]),
    ],
)
def test_a_worksheet_prices_only_what_is_to_be_had_there(second, worksheet_of, place, expected):
    second.do("award", "Ada", treasure=900)
    second.do("add-place", name="Dale", **place)
    second.do("begin-phase", place="Dale")
    text = worksheet_of(second, "Ada")
    wares = "Standing with Bardings", "Standing with Hobbits", "Rouncey", "Destrier"
    assert [each for each in wares if each in text] == expected


@pytest.mark.parametrize(("sold", "expected"), [("Destrier", True), ("Rouncey", False)])
def test_nor_does_it_offer_an_exchange_for_a_mount_that_is_not_sold_there(second, worksheet_of, sold, expected):
    types = second.session.game.tables.mounts.types
    second.do("award", "Ada", treasure=types["destrier"].price - 10)
    second.do("begin-phase")
    second.do("acquire-mount", "Ada", type="Rouncey")
    second.do("add-place", name="Dale", stables=[sold])
    second.next_phase(place="Dale")
    assert ("Destrier, for" in worksheet_of(second, "Ada")) is expected


def test_a_plan_may_aim_at_standing_wherever_the_phase_is_spent(second):
    second.do("add-place", name="Weathertop", kind="ruin")
    second.do("begin-phase", place="Weathertop")
    game = second.session.game
    assert "Standing with Bardings" in repr(ways_to_plan(game, game.hero("Ada")))


def winter_in_bree(table, home):
    table.do("award", "Ada", treasure=90)
    table.do("add-place", name="Dale", folk=["Bardings"], no_stables=True)
    table.do("add-place", name="Bree", folk=["Men of Bree"], stables=["Rouncey"])
    table.do("set-home", "Ada", place=home)
    gain_an_inn(table)
    table.do("begin-phase", years_end=True, place="Bree")


def place_of_ada(table):
    return place_of(table.session.game, table.session.game.hero("Ada"))


WAYS_HOME = [("tend-holding", {"holding": "Kettle", "go_there": True}), ("set-whereabouts", {"at_home": True})]


@pytest.mark.parametrize(("action", "fields"), WAYS_HOME)
def test_a_hero_who_goes_home_deals_with_those_who_live_there(second, action, fields):
    winter_in_bree(second, "Dale")
    assert "at Dale, at home" in second.do(action, "Ada", **fields)
    second.refuse("not-allowed", "raise-standing", "Ada", folk="Men of Bree")
    second.refuse("not-allowed", "acquire-mount", "Ada", type="Rouncey")
    assert "with Bardings" in second.do("raise-standing", "Ada")


@pytest.mark.parametrize(("action", "fields"), WAYS_HOME)
def test_with_no_home_named_they_are_at_no_named_place(second, action, fields):
    winter_in_bree(second, "")
    second.do(action, "Ada", **fields)
    second.do("describe-phase", place="Combe")
    second.do("describe-phase", place="Bree")
    assert (place_of_ada(second), at_home(second)) == ("", ["Ada"])
    assert "with Bardings" in second.do("raise-standing", "Ada")


@pytest.mark.parametrize("home", ["Dale", ""])
@pytest.mark.parametrize("back", [{"at_home": False}, {"place": ""}])
def test_they_can_join_the_company_again(second, home, back):
    winter_in_bree(second, home)
    second.do("set-whereabouts", "Ada", at_home=True)
    second.do("set-whereabouts", "Ada", **back)
    assert (place_of_ada(second), at_home(second)) == ("Bree", [])


def test_from_home_they_cannot_tend_what_is_where_the_company_is(second):
    winter_in_bree(second, "")
    second.do("edit-holding", holding="Kettle", place="Bree")
    second.do("set-whereabouts", "Ada", at_home=True)
    assert "at Bree" in second.refuse("not-allowed", "tend-holding", holding="Kettle")


def test_the_loremaster_can_still_count_them_as_at_home_where_the_company_is(second):
    winter_in_bree(second, "Dale")
    second.do("set-whereabouts", "Ada", at_home=True, place="Bree")
    assert (place_of_ada(second), at_home(second)) == ("Bree", ["Ada"])
