"""Rulings on riders, thrown weapons, Rings, phases and what the sheet and the reports say of them."""

import pytest

from tests.powers.second_stage import Stage
from tests.table import LoadedDice, barding, dwarf, hobbit

RIDER = {"mounted": True, "charge": 1}


@pytest.fixture
def stage(make_table):
    return Stage(make_table)


def test_a_charge_needs_a_volley_to_give_up(stage):
    stage.aud(mounts=[{"type": "Destrier"}]).onset(riders=["Aud"], volleys=0)
    assert "volley" in stage.table.refuse("not-allowed", "charge", "Aud")


def test_mounted_foes_wheel_once_they_have_charged_home(stage):
    stage.onset(foe=RIDER, heroes=["Aud"])
    assert not stage.allows("wheel", None, side="foes")
    stage.do("meet-charge", foe="Foe", roll=1).attacked(tn=99).do("wheel", None, side="foes")
    # Battle has no rank, and a charge that comes round again is a die easier to avoid.
    assert stage.do("meet-charge", foe="Foe").pool.size == 1


def test_a_bow_is_offered_before_a_spear_and_a_thrown_spear_is_back_after_the_fight(stage):
    stage.aud(gear=["Spear", "Bow"], proficiencies={"Spears": 3, "Bows": 1}).onset(volleys=2)
    assert "Bow against Foe" in stage.do("attack", target="Foe").said
    stage.end_fight().do("begin-fight", None).do("add-foes", None, adversary="Foe").attack("Spear")
    assert stage.table.thing("Aud", "gear", "Spear")["dropped"]
    assert not stage.end_fight().table.thing("Aud", "gear", "Spear")["dropped"]


def test_a_quality_is_trained_into_one_horse(make_table):
    table = make_table(barding(mounts=[{"name": "Ash", "type": "Rouncey"}, {"name": "Elm", "type": "Rouncey"}]))
    table.do("set-mount", "Idunn", type="Rouncey", name="Ash", replaces="Ash", trained=["Sturdy"])
    assert [each["carries_ridden"] for each in table["Idunn"]["mounts"]] == [20, 10]


@pytest.mark.parametrize(("fate", "left"), [("stowed", (30, 0)), ("carried", (30, 8)), ("lost", (22, 0))])
def test_what_becomes_of_a_lost_mounts_treasure(make_table, fate, left):
    table = make_table(barding(treasure=30, mounts=[{"name": "Ash", "type": "Rouncey"}]))
    table.do("place-treasure", "Idunn", mount="Ash", amount=8)
    table.do("lose-mount", "Idunn", mount="Ash", treasure=fate)
    assert table.of("Idunn", "treasure", "carried_treasure") == left


def test_a_night_triggers_a_ring_and_its_toll_lands_on_every_sheet(make_table):
    table = make_table(dwarf(hope=5), barding(hope=5), on=["rings"], dice=LoadedDice(6, 2))
    table.do("add-ring", name="Cold", set_off_by="night", toll={"hope": 2})
    table.do("rest", kind="prolonged")
    assert (table.state["rings"][0]["gleams"], table["Náin"]["hope"]) == (1, 5)
    table.do("rest", kind="prolonged")
    assert (table.state["rings"][0]["gleams"], table["Náin"]["hope"], table["Idunn"]["hope"]) == (0, 3, 3)


@pytest.mark.parametrize(("skill", "roll", "gleams"), [("Travel", 1, 1), ("Travel", "g", 0), ("Song", 1, 0)])
def test_only_a_failed_roll_of_its_skill_triggers_a_ring(make_table, skill, roll, gleams):
    table = make_table(barding(), on=["rings"], dice=LoadedDice(6))
    table.do("add-ring", name="The road", set_off_by="failed-roll", skills=["Travel"])
    table.do("roll", "Idunn", skill=skill, roll=roll)
    assert table.state["rings"][0]["gleams"] == gleams


def test_yules_line_names_the_house_rule_that_holds_hope_to_heart(make_table):
    assert "house rule" in make_table(dwarf(hope=1)).do("begin-phase", years_end=True)
    assert "house rule" not in make_table(dwarf(hope=1), off=["treasure-spending"]).do("begin-phase", years_end=True)


def test_a_veteran_is_told_of_rewards_and_virtues_that_are_missing(make_table):
    said = make_table().do("add-hero", **barding(valour=3, wisdom=2, virtues=["Hardiness"]))
    assert "3 rewards and 1 virtue" in said


def test_a_favoured_proficiency_has_its_star_in_text(make_table, run):
    table = make_table(hobbit(virtues=["Sure at the Mark"]))
    text = run("export", table.path, "--as", "bbcode", "--hero", "Rosamund")
    assert "Bows ★: 2" in text


def test_a_late_yule_is_filed_under_its_own_year(make_table, run):
    table = make_table(dwarf(skill_points=4), barding())
    table.do("begin-phase", years_end=True)
    table.do("hold-open", "Náin")
    table.do("end-phase")
    table.do("raise-skill", "Náin", skill="Song")
    table.do("finish-late", "Náin")
    assert ["Song" in run("log", table.path, "--year", year) for year in (2965, 2966)] == [True, False]


def test_plans_are_ready_only_as_far_as_the_points_reach(make_table, run):
    table = make_table(dwarf(skills={"Awe": 3, "Song": 1, "Lore": 2}, skill_points=25))
    # They cost 20, 8 and 12.
    for skill in ("Awe", "Song", "Lore"):
        table.do("save-for", "Náin", skill=skill)
    text = run("export", table.path, "--as", "bbcode", "--hero", "Náin")
    assert text.count("ready to buy") == 1
