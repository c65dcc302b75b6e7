"""Days, routes and promises, where a scene meets the calendar and the map."""

from tests.lands.company import ROLES, named, part, spot


def test_a_halt_and_the_march_each_mend_a_wound(second):
    second.do("set-date", date="1 May")
    second.do("set-wound", "Bo", days=20)
    second.do("begin-journey", hexes=3, **ROLES)
    second.do("pass-days", days=3)
    second.do("marching-test", "Ada", roll="g")
    assert second.session.game.hero("Bo").wound.days == 14
    assert "It is 8 May" in second.do("rest", kind="prolonged")
    assert second.session.game.hero("Bo").wound.days == 13


def test_a_route_that_starts_elsewhere_says_so(either):
    either.do("add-place", name="Dale", at=spot(2))
    either.do("add-place", name="Esgaroth", at=spot(5))
    either.do("keep-route", name="Down", via=[spot(2), spot(5)])
    either.do("move-company", place="Esgaroth")
    told = either.do("begin-journey", route="Down", **ROLES)
    assert "The route starts at Dale, though the company is at Esgaroth." in told
    either.session.undo()
    assert "starts" not in either.do("begin-journey", route="Down", backwards=True, **ROLES)


def begin_meeting(table, **fields):
    return table.do("begin-encounter" if table.session.edition.id == "first-edition" else "begin-council", **fields)


def test_each_sides_promise_has_its_own_date(either):
    either.do("set-date", date="1 May")
    begin_meeting(either, name="The Reeve")
    told = part(either, promised="a bell", due="in 10 days", was_promised="boats", their_due="1 June")
    assert "a bell. It is due by 11 May 2965." in told
    assert "boats. It is due by 1 June 2965." in told


def test_a_name_is_spelt_as_it_is_known(either):
    either.do("add-person", name="The Reeve")
    assert "“The Reeve” began" in begin_meeting(either, name="the reeve")
    assert list(named(either, "people")) == ["The Reeve"]
