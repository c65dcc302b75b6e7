"""The date, what moves it, and what follows it."""

import pytest

from tests.lands.company import ROLES, meeting, named, part

TWELFTH = ["12 September", "september 12", "12th of September", "the 12th of Sept.", "Sep 12th, 2965", "12 SEPT 2965"]
NO_DATES = ["31 September", "29 February", "0 May", "12", "2965", "12 Ju", "12 13 May", "Smarch 3", "12 May 2966"]


def today(table):
    return table.state["date"], table.state["year"]


def test_dates_are_read_as_people_write_them(second):
    for typed in TWELFTH:
        second.do("set-date", date="May")
        assert today(second) == ("1 May", 2965)
        second.do("set-date", date=typed)
        assert today(second) == ("12 September", 2965), typed


def test_what_is_no_date_of_this_year_is_refused(second):
    for typed in NO_DATES:
        second.refuse("bad-input", "set-date", date=typed)


def test_the_season_follows_the_date(second):
    seasons = {"28 February": "winter", "1 March": "spring", "31 August": "summer", "30 November": "autumn"}
    for date, season in seasons.items():
        second.do("set-date", date=date)
        assert second.state["season"] == season


def test_there_is_no_date_until_one_is_set_or_once_it_is_dropped(either):
    either.do("pass-days", days=3)
    either.do("begin-phase", years_end=True)
    either.do("end-phase")
    assert today(either) == ("", 2966)
    either.do("set-date", date="3 May")
    either.do("set-date", date="")
    assert today(either) == ("", 2966)


def test_days_pass_over_the_end_of_a_month(either):
    either.do("set-date", date="27 February")
    either.do("pass-days", days=3)
    assert today(either) == ("2 March", 2965)


def test_days_pass_with_no_heroes(make_table):
    table = make_table()
    table.do("set-date", date="1 May")
    table.do("pass-days", days=2)
    assert today(table) == ("3 May", 2965)


def test_only_nights_of_the_whole_company_move_the_date(second):
    second.do("set-date", date="1 May")
    second.do("rest", kind="short")
    second.do("rest", "Ada", kind="prolonged", nights=5)
    second.do("rest", kind="prolonged", nights=2)
    assert today(second) == ("3 May", 2965)


def test_so_it_is_in_the_first_edition(first):
    first.do("set-date", date="1 May")
    first.do("rest", kind="after-combat")
    first.do("rest", "Ada", kind="safe-night", nights=5)
    first.do("rest", kind="road-night", nights=2)
    assert today(first) == ("3 May", 2965)


@pytest.mark.parametrize(
    ("length", "date"),
    [({}, "15 May"), ({"duration": "A week"}, "8 May"), ({"duration": "A week", "days": 3}, "4 May")],
)
def test_a_phase_lasts_its_days(either, length, date):
    either.do("set-date", date="1 May")
    either.do("begin-phase", **length)
    either.do("end-phase")
    assert today(either) == (date, 2965)


@pytest.mark.parametrize(("passed", "date"), [(4, "11 May"), (12, "13 May")])
def test_days_that_passed_in_a_phase_count_towards_it(either, passed, date):
    either.do("set-date", date="1 May")
    either.do("begin-phase", days=10)
    either.do("pass-days", days=passed)
    either.do("end-phase")
    assert today(either) == (date, 2965)


@pytest.mark.parametrize(("begun", "ended"), [("25 December", "8 January"), ("1 October", "1 January")])
def test_years_end_leads_into_the_next_year(either, begun, ended):
    either.do("set-date", date=begun)
    either.do("begin-phase", years_end=True, days=14)
    either.do("end-phase")
    assert today(either) == (ended, 2966)


def test_days_passed_in_years_end_do_not_shorten_it(either):
    either.do("set-date", date="25 December")
    either.do("begin-phase", years_end=True, days=14)
    either.do("pass-days", days=10)
    either.do("end-phase")
    assert today(either) == ("8 January", 2966)


def test_the_date_waits_at_the_years_last_day_while_rest_goes_on(first):
    first.do("set-date", date="30 December")
    first.do("lose-endurance", "Ada", amount=20)
    assert "waits" in first.do("pass-days", days=5)
    assert today(first) == ("31 December", 2965)
    assert first["Ada"]["endurance"] == 29 - 20 + 5 * 2


def test_a_wound_mends_with_the_days(second):
    second.do("take-wound", "Ada", roll=5)
    second.do("pass-days", days=4)
    assert second["Ada"]["wound"]["days"] == 1
    second.do("pass-days", days=1)
    assert not second["Ada"]["wound"]


def set_out_wounded(table, roll):
    """Gandalf on the marching test then covers the three hexes, in three days."""
    table.do("set-date", date="1 May")
    table.do("take-wound", "Ada", roll=roll)
    table.do("begin-journey", **ROLES, hexes=3)


@pytest.mark.parametrize("nights", [0, 1, 3, 5])
def test_a_wound_mends_by_a_journeys_days_however_many_nights_are_slept_on_it(second, nights):
    set_out_wounded(second, 9)
    for _ in range(nights):
        second.do("rest", kind="prolonged")
    second.do("marching-test", "Ada", roll="g")
    assert (second.state["date"], second["Ada"]["wound"]["days"]) == ("4 May", 6)


def test_a_night_after_a_days_march_is_not_a_further_day(second):
    second.do("take-wound", "Ada", roll=9)
    second.do("begin-journey", **ROLES, hexes=6)
    second.do("marching-test", "Ada", roll="g")
    second.do("rest", kind="prolonged", nights=3)
    assert second["Ada"]["wound"]["days"] == 6


def test_a_halt_on_the_way_and_a_night_after_it_count_as_well(second):
    set_out_wounded(second, 9)
    second.do("pass-days", days=2)
    second.do("marching-test", "Ada", roll="g")
    second.do("rest", kind="prolonged")
    assert (second.state["date"], second["Ada"]["wound"]["days"]) == ("7 May", 3)


@pytest.mark.parametrize("roll", [2, 3, "g"], ids=["early", "on the last day", "moderate"])
def test_a_wound_that_mends_on_the_way_is_told_once(second, roll):
    set_out_wounded(second, roll)
    assert second.do("marching-test", "Ada", roll="g").count("Ada's wound has mended") == 1
    assert not second["Ada"]["wound"]


def test_fatigue_is_shed_only_in_shelter(second):
    second.do("gain-fatigue", "Ada", amount=5)
    second.do("pass-days", days=2)
    assert second["Ada"]["fatigue"] == 5
    second.do("pass-days", days=2, sheltered=True)
    assert second["Ada"]["fatigue"] == 3


def test_to_set_the_date_rests_nobody(second):
    second.do("set-date", date="1 May")
    second.do("take-wound", "Ada", roll=5)
    before = second["Ada"]
    second.do("set-date", date="1 June")
    assert second["Ada"] == before


def test_a_day_lost_to_a_mishap_has_passed_by_the_next_event(second):
    second.do("set-date", date="1 October")
    second.do("begin-journey", **ROLES, hexes=9)
    second.do("marching-test", "Ada", roll="failure")
    second.do("journey-event", target=1, roll=5, land="wild")
    second.do("face-event", ROLES["scouts"][0], roll="failure")
    second.do("marching-test", "Ada", roll="failure")
    # An autumn march that fails is one hex, of one day.
    assert second.state["date"] == "4 October"


def test_short_cuts_take_back_no_day_that_has_passed(second):
    second.do("set-date", date="1 October")
    second.do("begin-journey", **ROLES, hexes=9, forced=True)
    second.do("marching-test", "Ada", roll="success, 2 icons", modifier=2)
    for _ in range(4):
        second.do("journey-event", target=1, roll=8, land="wild")
        second.do("face-event", ROLES["scouts"][0], roll="success")
        said = second.do("marching-test", "Ada", roll="failure")
    assert ("arrived after 2 days" in said, second.state["date"]) == (True, "3 October")


def test_a_journey_takes_its_season_and_counts_its_own_days(second):
    second.do("set-date", date="1 October")
    second.do("begin-journey", **ROLES, hexes=3, hard_hexes=1, to="Dale")
    assert second.session.game.company.play.journey.season == "autumn"
    second.do("rest", kind="prolonged")
    second.do("marching-test", "Ada", roll="g")
    second.do("end-journey")
    assert (today(second), second.state["place"]) == (("5 October", 2965), "Dale")


def test_so_does_one_of_the_first_edition(first):
    first.do("set-date", date="1 October")
    first.do("begin-journey", **ROLES, to="Dale")
    assert "autumn" in first.do("add-leg", miles=80)
    first.do("set-journey-day", day=3)
    assert today(first) == ("3 October", 2965)
    first.do("rest", kind="road-night")
    first.do("end-journey", overrule="No tests today")
    assert (today(first), first.state["place"]) == (("5 October", 2965), "Dale")


def test_the_company_stays_where_it_is_if_only_some_travel(first):
    first.do("move-company", place="Bree")
    first.do("begin-journey", heroes=["Ada"], to="Dale")
    first.do("end-journey")
    assert first.state["place"] == "Bree"


def test_a_date_with_no_year_is_the_next_to_come(second):
    second.do("set-date", date="1 May")
    dues = {"1 May": "1 May 2965", "30 April": "30 April 2966", "by Yule": "Yule 2965", "2967": "Yule 2967"}
    for typed, due in dues.items():
        second.do("add-loose-end", name=typed, due=typed)
        assert named(second, "loose_ends")[typed]["due"] == due


@pytest.mark.parametrize(
    ("date", "typed", "due"),
    [
        ("25 May", "in 10 days", "4 June 2965"),
        ("25 May", "2 weeks", "8 June 2965"),
        ("25 May", " In 1 Day ", "26 May 2965"),
        ("25 May", "in  1 week", "1 June 2965"),
        ("21 December", "in 10 days", "31 December 2965"),
        ("22 December", "in 10 days", "1 January 2966"),
        ("25 May", "730 days", "25 May 2967"),
    ],
)
def test_a_thing_can_be_due_in_so_many_days_or_weeks(second, date, typed, due):
    second.do("set-date", date=date)
    second.do("add-loose-end", name="Rent", due=typed)
    assert named(second, "loose_ends")["Rent"]["due"] == due


def test_days_ahead_need_a_date_to_count_from(second):
    assert "no date" in second.refuse("bad-input", "add-loose-end", name="Rent", due="in 10 days")


def test_a_promise_falls_due_on_the_day_that_was_agreed(either):
    either.do("set-date", date="1 May")
    either.do(f"begin-{meeting(either)}", name="The Reeve")
    part(either, promised="to clear the road", due="2 weeks")
    assert ["Now due" in either.do("pass-days", days=days) for days in (13, 1)] == [False, True]


@pytest.mark.parametrize("adding", ["add-reminder", "add-loose-end"])
def test_a_thing_falls_due_once_on_its_day(either, adding):
    either.do("set-date", date="1 May")
    either.do(adding, name="Rent", due="4 May")
    assert ["Now due: Rent" in either.do("pass-days", days=days) for days in (2, 1, 1)] == [False, True, False]


def test_what_is_tied_up_never_falls_due(second):
    second.do("set-date", date="1 May")
    for name in ("Rent", "Ale"):
        second.do("add-loose-end", name=name, due="4 May")
    second.do("resolve-loose-end", loose_end="Rent")
    said = second.do("pass-days", days=9)
    assert ("Now due: Ale" in said, "Rent" in said) == (True, False)


def test_with_no_date_things_fall_due_at_years_end(either):
    either.do("add-loose-end", name="Rent", due="4 May")
    either.do("add-loose-end", name="Ale", due=either.session.game.tables.phases.years_end_name)
    either.do("add-loose-end", name="Toll", due="2966")
    assert "Now due" not in either.do("begin-phase")
    said = either.next_phase(years_end=True)
    assert [name for name in ("Rent", "Ale", "Toll") if f"Now due: {name}" in said] == ["Rent", "Ale"]
