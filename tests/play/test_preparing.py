"""Scenes that are written before the evening."""

import pytest

from tests.campaign.test_secrets_of_play import told_to_players
from tests.lands.company import FIRST, ROLES, SECOND, meeting, seat, spot
from tor_desktop.exchange.secrets_paper import secrets_paper
from tor_desktop.sheet.text import paper_text

GOBLINS = [{"adversary": "ditch goblin", "count": 2}]


@pytest.fixture(params=[FIRST, SECOND])
def either(request, make_table):
    return seat(make_table, request.param)


def titles(table):
    return [each["title"] for each in table.state["prepared"]]


def test_a_fight_is_kept_in_secret_and_begun_whole(either, run):
    either.do("prepare-fight", title="Zzplan", name="Zzford", foes=GOBLINS, notes="Zzflee", volleys=2)
    assert either.state["scenes"] == {}
    assert "Zz" not in told_to_players(either, run)
    assert "Zzplan" in paper_text(secrets_paper(either.session.game, []))
    either.do("begin-prepared", title="zzplan")
    fight = either.state["scenes"]["fight"]
    assert (list(fight["foes"]), fight["volleys"], titles(either)) == (["Ditch goblin", "Ditch goblin 2"], 2, [])
    told = told_to_players(either, run)
    assert ("Zzford" in told, "Zzflee" in told, "Zzplan" in told) == (True, False, False)
    began = [entry for entry in either.session.chronicle.entries() if "began" in entry.text]
    assert [entry.kind for entry in began] == ["begin-fight"]
    either.session.undo()
    assert (either.state["scenes"], titles(either)) == ({}, ["Zzplan"])


def test_what_would_be_wrong_on_the_evening_is_told_at_once(either):
    assert "adversary" in either.refuse("bad-input", "prepare-fight", foes=[{"adversary": "Balrog"}])
    either.do("prepare-fight", title="Ford")
    assert "already" in either.refuse("bad-input", "prepare-fight", title="ford")
    either.refuse("bad-input", "begin-prepared", title="Bridge")


def test_one_is_written_in_a_phase_or_a_fight_and_begun_only_after(either):
    either.do("begin-phase")
    either.do("prepare-fight", foes=GOBLINS)
    either.refuse("wrong-time", "begin-prepared", title="Fight")
    either.do("end-phase")
    either.do("begin-fight")
    either.do("prepare-fight")
    either.refuse("pending", "begin-prepared", title="Fight 2")
    either.do("prepare-fight", replaces="Fight", title="Later")
    either.do("drop-prepared", title="Fight 2")
    assert titles(either) == ["Later"]


def test_a_hero_who_joins_later_takes_part(either):
    either.do("prepare-fight", heroes=["Ada", "Bo", "Cy"])
    either.do("add-hero", **{key: either["Cy"][key] for key in either["Cy"] if key != "id"} | {"name": "Di"})
    either.do("begin-prepared", title="Fight")
    assert list(either.state["scenes"]["fight"]["fighters"]) == ["Ada", "Bo", "Cy", "Di"]


def test_a_secret_person_stays_one_until_they_are_met(either, run):
    either.do("add-person", name="Zzpedlar", secret=True)
    if meeting(either) == "council":
        either.do("prepare-council", name="zzpedlar", goal="News")
    else:
        either.do("prepare-encounter", name="zzpedlar", goal="News")
    assert "zz" not in told_to_players(either, run).lower()
    assert "Zzpedlar is no longer a secret" in either.do("begin-prepared", title="Zzpedlar")
    assert either.state["scenes"][meeting(either)]["goal"] == "News"


def test_a_second_edition_journey_has_the_season_in_which_it_begins(make_table):
    table = seat(make_table, SECOND)
    table.do("set-date", date="1 July")
    table.do("prepare-journey", to="Dale", hexes=6, **ROLES)
    table.do("prepare-endeavour", name="The climb", resistance=6)
    assert "needs a" in table.refuse("not-allowed", "prepare-journey", hexes=6)
    table.do("set-date", date="10 January")
    table.do("begin-prepared", title="Dale")
    table.do("begin-prepared", title="The climb")
    scenes = table.state["scenes"]
    assert (scenes["journey"]["season"], scenes["endeavour"]["resistance"]) == ("winter", 6)


def test_a_first_edition_journey_has_its_legs(make_table):
    table = seat(make_table, FIRST)
    table.do("prepare-journey", to="Dale", legs=[{"miles": 100}, {"miles": 40, "region": "Dark lands"}], **ROLES)
    table.do("begin-prepared", title="Dale")
    # Twenty miles a day, on easy ground.
    assert [(leg["days"], leg["tn"]) for leg in table.state["scenes"]["journey"]["legs"]] == [(5, 14), (2, 20)]


@pytest.mark.parametrize(
    ("secret", "foe", "attack"),
    [("add-person", "Zzvor", "Club"), ("add-place", "Warden of zzvor", "Club"), ("add-person", "Thug", "Axe of Zzvor")],
)
def test_a_foe_does_not_give_away_a_secret_name_unasked(either, run, secret, foe, attack):
    either.do(secret, name="Zzvor", secret=True)
    either.do("copy-adversary", text=f"{foe}\nLevel 4, Endurance 16\n{attack} 2 (4/14)")
    either.do("prepare-fight", title="Plan", foes=[{"adversary": foe}])
    either.do("begin-fight")
    assert "Zzvor is a secret" in either.refuse("not-allowed", "add-foes", adversary=foe)
    either.do("end-fight")
    assert "zz" not in told_to_players(either, run).lower()
    assert "Zzvor is no longer a secret" in either.do("begin-prepared", title="Plan")


def test_a_fight_follows_the_new_names_of_its_heroes_foes_and_place(either):
    either.do("add-place", name="Dale")
    either.do("copy-adversary", text="Thug\nLevel 4, Endurance 16\nClub 2 (4/14)")
    either.do("prepare-fight", name="Outside Dale", heroes=["ada", "Bo"], foes=[{"adversary": "thug"}, *GOBLINS])
    either.do("edit-hero", "Ada", name="Ida")
    either.do("set-adversary", adversary={"name": "Bandit"}, replaces="Thug")
    either.do("edit-place", place="Dale", name="Esgaroth")
    assert either.state["prepared"][0]["heroes"] == ["Ida", "Bo"]
    assert "Outside Esgaroth" in either.refuse("not-allowed", "remove-adversary", name="Bandit")
    either.do("begin-prepared", title="Outside Esgaroth")
    fight = either.state["scenes"]["fight"]
    assert (fight["name"], list(fight["fighters"])) == ("Outside Esgaroth", ["Ida", "Bo"])
    assert list(fight["foes"]) == ["Bandit", "Ditch goblin", "Ditch goblin 2"]


def test_a_journey_follows_the_new_names_of_its_guide_route_and_goal(either):
    for name, row in (("Bree", 1), ("Dale", 4)):
        either.do("add-place", name=name)
        either.do("pin-place", place=name, at=spot(row))
    either.do("keep-route", name="Bree to Dale", places=["Bree", "Dale"])
    either.do("prepare-journey", to="dale", route="bree to dale", **ROLES)
    either.do("edit-hero", "Ada", name="Ida")
    either.do("edit-place", place="Dale", name="Esgaroth")
    either.do("begin-prepared", title="Esgaroth")
    journey = either.state["scenes"]["journey"]
    assert (journey["destination"], journey["roles"]["guide"], len(journey["via"])) == ("Esgaroth", ["Ida"], 2)


def test_a_meeting_follows_its_person_and_no_place_of_that_name(either):
    either.do("add-person", name="Pedlar", secret=True)
    either.do("add-place", name="Tinker")
    either.do(f"prepare-{meeting(either)}", title="Plan", name="pedlar")
    either.do("edit-person", person="Pedlar", name="Tinker")
    either.do("edit-place", place="Tinker", name="Forge")
    assert "Tinker is no longer a secret" in either.do("begin-prepared", title="Plan")
    assert either.state["scenes"][meeting(either)]["audience"] == "Tinker"


def test_a_hero_who_is_removed_is_left_out(either):
    either.do("prepare-fight", heroes=["Ada", "Bo"])
    either.do("remove-hero", "Bo")
    either.do("begin-prepared", title="Fight")
    assert list(either.state["scenes"]["fight"]["fighters"]) == ["Ada"]
