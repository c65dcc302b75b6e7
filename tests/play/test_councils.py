import pytest

from tests.table import barding, dwarf

PASS, FAIL = {"roll": "g"}, {"roll": 1}


def council(table):
    return table.state["scenes"]["council"]


def seated(make_table, introduction=PASS, **terms):
    """Idunn has no ranks, so the Feat die alone decides her rolls."""
    table = make_table(barding(), dwarf(), on=["councils"])
    table.do("begin-council", **terms)
    table.do("council-roll", "Idunn", skill="Awe", **introduction)
    return table


@pytest.mark.parametrize(("on", "roll", "time", "limit"), [
    ([], "g", None, 7), ([], 1, None, 6),
    (["councils"], "g", "enough", 5), (["councils"], 1, "enough", 3),
    (["councils"], "g", "short", 4), (["councils"], "g", "plenty", 6),
])  # fmt: skip
def test_the_introduction_sets_the_time_limit(make_table, on, roll, time, limit):
    table = make_table(barding(skills={"Awe": 1}), on=on)
    table.do("begin-council", resistance=6, time=time)
    table.do("council-roll", "Idunn", skill="Awe", roll=roll, pips=[6])
    assert council(table)["limit"] == limit


def test_standing_and_tastes_give_dice(make_table):
    table = make_table(barding(skills={"Awe": 2, "Song": 2}), on=["councils"])
    table.refuse("not-allowed", "begin-council", preferred=["Song"])
    table.refuse("not-allowed", "begin-council", secondary_goals=list("abcd"))
    table.do("begin-council", folk="Bardings", liked="Awe", preferred=["Riddle"], unfitting=["Song"])
    assert " 4d " in table.do("council-roll", "Idunn", skill="Awe")
    assert " 2d (Song +2, unfitting −1, Friendly +1)" in table.do("council-roll", "Idunn", skill="Song")
    table.refuse("already-done", "council-roll", "Idunn", skill="Song")
    table.do("council-roll", "Idunn", skill="Song", cause="The harp is brought")


@pytest.mark.parametrize(("face", "expected"), [
    ("g", {"resistance": 2, "limit": 5, "inspired": ["Idunn", "Náin"]}), (10, {"resistance": 2}), (9, {"limit": 5}),
    (8, {"favoured": True}), (7, {"favoured": True}), (6, {}), (5, {}),
    (4, {"ill_favoured": True}), (3, {"ill_favoured": True}), (2, {"distracted": True}),
    (1, {"resistance": 4}), ("eye", {"resistance": 5}),
])  # fmt: skip
def test_each_event(make_table, face, expected):
    table = seated(make_table)
    before, endurance = council(table), table["Náin"]["endurance"]
    table.do("council-event", roll=face, victim="Náin", harm=7)
    assert council(table) == before | expected
    assert table["Náin"]["endurance"] == endurance - (7 if face == "eye" else 0)


def test_what_events_leave_lasts_for_one_roll(make_table):
    table = seated(make_table)
    table.do("council-event", roll="g")
    table.do("council-event", roll=7)
    assert "2d (Inspired +2), Favoured" in table.do("council-roll", "Idunn", skill="Song", hope=True)
    assert "1d (Hope +1), against" in table.do("council-roll", "Idunn", skill="Riddle", hope=True)


@pytest.mark.parametrize(("roll", "limit"), [(PASS, 4), (FAIL, 3)])
def test_ill_fortune_costs_time_unless_addressed(make_table, roll, limit):
    table = seated(make_table)
    table.do("council-event", event="Ill Fortune")
    table.do("council-roll", "Idunn", skill="Song", addresses=True, **roll)
    assert (council(table)["limit"], council(table)["tries"]) == (limit, [])


@pytest.mark.parametrize(("introduction", "successes", "ending", "says"), [
    (PASS, 4, {"goals": ["Ponies"]}, "great success, at 4 of 3, after 4 of 4 rolls. Won: Passage and Ponies"),
    (PASS, 3, {}, "in success, at 3 of 3, after 4 of 4 rolls. Won: Passage."),
    (PASS, 2, {}, "in failure"), (PASS, 2, {"woe": "A debt"}, "with woe"),
    (PASS, 0, {}, "disaster"), (FAIL, 2, {}, "disaster"),
])  # fmt: skip
def test_each_outcome(make_table, introduction, successes, ending, says):
    table = seated(make_table, introduction, goal="Passage", secondary_goals=["A guide", "Ponies"])
    table.refuse("pending", "end-council")
    for place, skill in enumerate(["Song", "Riddle", "Insight", "Persuade"][: council(table)["limit"]]):
        table.do("council-roll", "Idunn", skill=skill, **(PASS if place < successes else FAIL))
    table.refuse("wrong-time", "council-roll", "Náin", skill="Song")
    table.refuse("cannot-afford", "end-council", goals=["A guide", "Ponies"])
    assert says in table.do("end-council", **ending)
    assert table.state["scenes"] == {}


@pytest.mark.parametrize(("on", "time", "limit"), [
    ([], "short", 6), ([], "enough", 7), ([], "plenty", 8),
    *((["endeavours"], time, limit) for time, limit in {"too little": 3, "short": 4, "enough": 5, "plenty": 6}.items()),
])  # fmt: skip
def test_an_endeavours_time_limit(make_table, on, time, limit):
    table = make_table(on=on)
    table.do("begin-endeavour", resistance=6, time=time)
    assert table.state["scenes"]["endeavour"]["limit"] == limit


@pytest.mark.parametrize(("roll", "pips", "says"), [(9, [6, 6, 1], "in success"), (1, [1, 1, 1], "in disaster")])
def test_an_endeavour_counts_icons_and_a_foolish_one_is_ruined_by_a_failure(make_table, roll, pips, says):
    table = make_table(dwarf())
    table.do("begin-endeavour", risk="foolish")
    table.do("endeavour-roll", "Náin", skill="Scan", roll=roll, pips=pips)
    table.refuse("wrong-time", "endeavour-roll", "Náin", skill="Scan")
    assert says in table.do("end-endeavour")
