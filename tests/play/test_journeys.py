import pytest

from tests.pages import hero_pages
from tests.table import LoadedDice, barding, dwarf, ecgalf, gismund

ROLES = {"guide": "Idunn", "scouts": ["Náin"], "hunters": ["Náin"], "look_outs": ["Náin"]}


def journey(table):
    return table.state["scenes"]["journey"]


@pytest.fixture
def set_out(make_table):
    def set_out(**route):
        riders = barding(skills={"Travel": 1}, mounts=[{"type": "Rouncey"}], hope=5), dwarf(hope=5)
        table = make_table(*riders, dice=LoadedDice(*[4] * 9))
        table.do("begin-journey", **ROLES, **{"hexes": 5} | route)
        return table

    return set_out


@pytest.mark.parametrize(("season", "roll", "hexes"), [("spring", "g", 4), ("summer", 1, 2), ("winter", 1, 1)])
def test_the_marching_test(set_out, season, roll, hexes):
    table = set_out(season=season)
    table.refuse("not-allowed", "marching-test", "Náin")
    table.do("marching-test", "Idunn", roll=roll, pips=[6])
    assert journey(table)["position"] == hexes
    table.refuse("pending", "marching-test", "Idunn")


@pytest.mark.parametrize(("face", "roll", "fatigue", "hope", "expected"), [
    ("eye", 1, (3, 3), 5, {}), (1, 1, (2, 2), 5, {"dread": ["Idunn", "Náin"]}), (3, 1, (2, 2), 5, {"dread": ["Náin"]}),
    (4, 1, (2, 3), 5, {"delay": 1}), (7, "g", (2, 2), 5, {"delay": 0}), (8, "g", (1, 1), 5, {"delay": -1}),
    (10, "g", (0, 0), 5, {}), (10, 1, (1, 1), 5, {}), ("g", "g", (0, 0), 6, {}),
])  # fmt: skip
def test_each_event(set_out, face, roll, fatigue, hope, expected):
    table = set_out()
    table.do("marching-test", "Idunn", roll=1)
    table.do("journey-event", target=3, roll=face)
    assert "Awareness" in table.do("face-event", "Náin", roll=roll)
    assert (table["Idunn"]["fatigue"], table["Náin"]["fatigue"], table["Idunn"]["hope"]) == (*fatigue, hope)
    assert bool(table["Náin"]["wound"]) == (face == "eye")
    assert journey(table) | expected == journey(table)


def test_a_forced_march_tires_less_the_mounts_vigour_and_a_travel_roll(set_out):
    table = set_out(hexes=7, forced=True)
    assert "Rouncey +1" in table.do("marching-test", "Idunn", roll="g", modifier=2, pips=[6] * 4)
    # Four days, less Vigour 2 for Idunn.
    assert (table["Idunn"]["fatigue"], table["Náin"]["fatigue"]) == (2, 4)
    table.do("shed-fatigue", "Náin", roll="g")
    table.refuse("already-done", "shed-fatigue", "Náin")
    assert "after 4 days" in table.do("end-journey")
    assert table["Náin"]["fatigue"] == 3


@pytest.fixture
def walk(make_table):
    def walk(on=(), **leg):
        table = make_table(gismund(), ecgalf(), rules="first-edition", on=on)
        table.do("begin-journey", guide="Gismund", scouts=["Ecgalf"])
        table.said = table.do("add-leg", **{"miles": 100} | leg)
        return table

    return walk


@pytest.mark.parametrize(("leg", "says"), [
    ({"terrain": "moderate", "season": "winter", "region": "wild"}, "8 days, 3 Fatigue tests at TN 16"),
    ({"terrain": "daunting", "mode": "horse", "season": "summer"}, "13 days, 3 Fatigue tests at TN 14"),
    ({"terrain": "very easy", "mode": "upstream", "season": "autumn"}, "10 days, 3 Fatigue tests"),
])  # fmt: skip
def test_a_legs_days_and_tests(walk, leg, says):
    assert says in walk(**leg).said


def test_fatigue_waits_for_arrival_and_a_hazard_needs_a_failure(walk):
    table = walk(on=["positive-encounters"])
    table.do("plan-route", "Gismund", roll="g")
    table.do("fatigue-test", "Gismund", roll="eye", bonus_die=True, pips=[6], tn=6)
    table.refuse("not-allowed", "draw-hazard")
    table.do("fatigue-test", "Ecgalf", roll=1)
    table.do("add-leg", miles=20, season="winter", ponies=True)
    assert "Something good" in table.do("fatigue-test", "Gismund", roll="g")
    table.do("fatigue-test", "Ecgalf", roll=1)
    assert table["Ecgalf"]["travel_fatigue"] == 0
    table.refuse("pending", "end-journey")
    table.do("draw-hazard", target=6, consequence=8)
    table.do("face-hazard", "Gismund", roll=1, harm=5)
    table.do("end-journey")
    # Nobody is Huntsman, so Gismund paid 1 Hope to cover it.
    assert (table["Ecgalf"]["travel_fatigue"], *table.of("Gismund", "hope", "endurance")) == (4, 14, 24)


@pytest.mark.parametrize(("face", "on_journey", "on_sheet"), [
    (2, {"weary": ["Gismund"]}, {}), (3, {"miserable": ["Gismund"]}, {}), (5, {"fatigue": {"Gismund": 4}}, {}),
    (6, {}, {"wound": "untreated", "endurance": 26}), (7, {}, {"shadow": 1}), (9, {}, {"hope": 14}),
    (10, {"astray": 2}, {}),
])  # fmt: skip
def test_each_consequence(walk, face, on_journey, on_sheet):
    table = walk()
    table.do("fatigue-test", "Gismund", roll="eye")
    table.do("draw-hazard", target=1, consequence=face)
    table.do("face-hazard", "Gismund", roll=1, harm=5)
    assert journey(table) | on_journey == journey(table)
    assert table["Gismund"] | on_sheet == table["Gismund"]


@pytest.mark.parametrize(("face", "condition"), [(2, "Weary"), (3, "Miserable")])
def test_a_hazards_condition_is_on_the_sheet_until_arrival(walk, face, condition):
    table = walk()
    for hero in ("Gismund", "Ecgalf"):
        table.do("fatigue-test", hero, roll="eye" if hero == "Gismund" else "g")
    table.do("draw-hazard", target=1, consequence=face)
    table.do("face-hazard", "Gismund", roll=1)
    assert (table["Gismund"][condition.lower()], table["Ecgalf"][condition.lower()]) == (True, False)
    if condition == "Miserable":
        assert "bout of madness" in table.do("bout-of-madness", "Gismund")
    table.do("end-journey")
    assert not table["Gismund"][condition.lower()]


@pytest.mark.parametrize(("face", "condition"), [(2, "Weary"), (3, "Miserable")])
def test_a_hazards_condition_lights_its_chip(make_table, face, condition):
    table = make_table(gismund(), rules="first-edition")
    table.do("begin-journey", guide="Gismund")
    table.do("add-leg", miles=20)
    table.do("fatigue-test", "Gismund", roll="eye")
    table.do("draw-hazard", target=1, consequence=face)
    table.do("face-hazard", "Gismund", roll=1)
    edition, game = table.session.edition, table.session.game
    hero = game.hero("Gismund")
    in_play, in_edit = hero_pages(table.session, hero)
    assert f"Now {condition}" in repr(in_play)
    for drawn in (in_edit, edition.hero_paper(game, hero)):
        assert f"Chip(text='{condition}', on=True" in repr(drawn)


def test_a_traveller_has_two_tasks_a_day(walk):
    table = walk(miles=40)
    task = {"skill": "Search", "roll": 1}
    for hero in ("Gismund", "Gismund", "Ecgalf"):
        table.do("journey-task", hero, **task)
    table.refuse("already-done", "journey-task", "Gismund", **task)
    table.do("set-journey-day")
    assert "rolled Search" in table.do("journey-task", "Gismund", **task)
    # Forty miles on foot are two days.
    table.refuse("not-allowed", "set-journey-day")
    table.do("set-journey-day", day=1)
    table.refuse("already-done", "journey-task", "Gismund", **task)


def test_the_march_waits_for_dread_to_be_resisted(set_out):
    table = set_out()
    table.do("marching-test", "Idunn", roll=1)
    table.do("journey-event", target=3, roll=3)
    table.do("face-event", "Náin", roll=1)
    assert "Dread" in table.refuse("pending", "marching-test", "Idunn")
    table.do("resist-dread", "Náin", roll="success")
    table.do("marching-test", "Idunn", roll="success")
    assert journey(table)["position"] == 5


def test_the_march_does_not_wait_for_a_hero_who_cannot_resist(set_out):
    table = set_out()
    table.do("marching-test", "Idunn", roll=1)
    table.do("journey-event", target=3, roll=3)
    table.do("face-event", "Náin", roll=1)
    table.do("lose-endurance", "Náin", amount=table["Náin"]["endurance"])
    table.do("marching-test", "Idunn", roll="success")
    assert journey(table)["position"] == 5
