"""The actions that correct, remove or note something, each of which does one small thing."""

import pytest

from tests.table import LoadedDice, barding, dwarf, ecgalf, gismund
from tor_desktop.editions.first.play.encounters import tolerance

ROLES = {"guide": "Idunn", "scouts": ["Náin"], "hunters": ["Náin"], "look_outs": ["Náin"]}


@pytest.fixture
def second(make_table):
    idunn = barding(hope=5, mounts=[{"name": "Ash", "type": "Destrier"}])
    return make_table(dwarf(), idunn, on=["rings"], dice=LoadedDice(*[1] * 9))


@pytest.fixture(params=["second-edition", "first-edition"])
def either(request, make_table):
    """Its first hero is called Ulf, has 5 Hope, and keeps a Smithy."""
    hero = barding if request.param == "second-edition" else gismund
    return make_table(
        hero(name="Ulf", hope=5, holdings=[{"name": "Smithy", "rating": 6}]), rules=request.param, on=["rings"]
    )


def scene(table, kind):
    return table.state["scenes"][kind]


def test_a_virtue_of_the_groups_own_has_its_effects(either):
    before = either["Ulf"]["max_hope"]
    either.do("add-own-virtue", "Ulf", name="Stout heart", effects={"max_hope": 3})
    assert either["Ulf"]["max_hope"] == before + 3


def test_hope_is_regained_up_to_its_maximum(either):
    either.do("regain-hope", "Ulf", amount=2)
    assert either["Ulf"]["hope"] == 7
    either.do("regain-hope", "Ulf", amount=99)
    assert either["Ulf"]["hope"] == either["Ulf"]["max_hope"]
    either.refuse("not-allowed", "regain-hope", "Ulf")


def test_a_skill_is_marked_as_favoured_and_unmarked(either):
    either.do("mark-favoured", "Ulf", skill="Riddle")
    assert "Riddle" in either["Ulf"]["favoured"]
    either.do("mark-favoured", "Ulf", skill="Riddle", favoured=False)
    assert "Riddle" not in either["Ulf"]["favoured"]


def test_a_holding_is_corrected(either):
    either.do("edit-holding", holding="Smithy", name="Forge", rating=7)
    assert either.thing("Ulf", "holdings", "Forge")["rating"] == 7
    either.refuse("not-allowed", "edit-holding", holding="Forge", rating=2)


def test_a_goal_is_set_changed_and_dropped(either):
    def goals():
        return [(goal.name, goal.price) for goal in either.session.game.hero("Ulf").plans]

    either.do("save-treasure", "Ulf", name="A boat", price=20)
    either.do("save-treasure", "Ulf", name="a boat", price=30)
    assert goals() == [("a boat", 30)]
    either.do("save-treasure", "Ulf", name="A boat", price=0)
    assert goals() == []
    either.refuse("bad-input", "save-treasure", "Ulf", name="A boat", price=0)


def test_a_phase_is_described_and_a_step_passed_only_while_it_is_open(either):
    either.refuse("wrong-time", "describe-phase", place="Dale")
    either.refuse("wrong-time", "pass-step", "Ulf", step="advancement")
    either.do("begin-phase", place="Bree", duration="A week")
    either.do("describe-phase", place="Dale")
    assert (either.state["phase"]["place"], either.state["phase"]["duration"]) == ("Dale", "A week")
    either.do("pass-step", "Ulf", step="advancement")
    (part,) = either.session.chronicle.phases()[-1].parts.values()
    assert part.passed == ("advancement",)


def test_only_the_named_reminder_ring_and_adversary_are_removed(either):
    for name in ("Wolves", "Snow"):
        either.do("add-reminder", name=name)
        either.do("add-ring", name=name)
        either.do("set-adversary", adversary={"name": name})
    either.do("remove-reminder", name="wolves")
    either.do("remove-ring", ring="wolves")
    either.do("remove-adversary", name="wolves")
    company = either.session.game.company
    for left in (company.reminders, company.play.rings, company.play.adversaries):
        assert [each.name for each in left] == ["Snow"]


@pytest.mark.parametrize("typed", ["surprised", "Surprised"])
def test_an_effect_is_cleared(either, typed):
    either.do("begin-fight", ambushed="company", complete=True)
    either.refuse("bad-input", "clear-effect", who="Ulf", effect="Weary")
    assert "“Surprised” is over" in either.do("clear-effect", who="Ulf", effect=typed)
    assert scene(either, "fight")["fighters"]["Ulf"]["effects"] == {}


def test_a_council_and_an_endeavour_are_corrected(second):
    second.do("begin-council", resistance=3)
    second.do("begin-endeavour", resistance=3)
    second.do("correct-council", resistance=6, score=2)
    second.do("correct-endeavour", limit=4)
    assert [scene(second, "council")[key] for key in ("resistance", "score")] == [6, 2]
    assert [scene(second, "endeavour")[key] for key in ("resistance", "limit")] == [3, 4]


def test_a_rider_dismounts(second):
    second.do("begin-fight", riders=["Idunn"])
    second.do("dismount", "Idunn")
    assert scene(second, "fight")["fighters"]["Idunn"]["saddle"] == "dismounted"
    second.refuse("not-allowed", "dismount", "Idunn")


def test_a_perilous_area_brings_as_many_events_as_its_rating(second):
    second.do("begin-journey", hexes=5, **ROLES)
    second.do("enter-peril", rating=3)
    assert scene(second, "journey")["events_due"] == 3


def test_dread_costs_a_point_of_shadow_unless_it_is_resisted(second):
    second.do("begin-journey", hexes=5, **ROLES)
    second.do("enter-peril")
    second.do("journey-event", target=3, roll=1)
    second.do("face-event", "Náin")
    second.do("resist-dread", "Idunn", roll=["g", "g"])
    second.do("resist-dread", "Náin", roll=1, pips=[1])
    assert (second["Idunn"]["shadow"], second["Náin"]["shadow"]) == (0, 1)
    second.refuse("not-allowed", "resist-dread", "Náin")


def test_a_mount_is_handed_on_and_struck_out(second):
    second.do("remove-mount", "Idunn", mount="Ash", to="Náin")
    assert [[mount["name"] for mount in second[hero]["mounts"]] for hero in ("Idunn", "Náin")] == [[], ["Ash"]]
    second.do("remove-mount", "Náin", mount="Ash")
    assert second["Náin"]["mounts"] == []


def test_a_song_is_struck_out(second):
    for name in ("The Ford", "The Hill"):
        second.do("add-song", name=name, kind="Lay")
    second.do("remove-song", song="The Ford")
    assert [song.name for song in second.session.game.company.songs] == ["The Hill"]


def test_a_useful_item_is_swapped_for_another(second):
    second.do("set-useful-item", "Náin", name="Rope", skill="Athletics")
    second.do("set-useful-item", "Náin", name="Lantern", skill="Scan", replaces="Rope")
    assert second["Náin"]["useful_items"] == [{"name": "Lantern", "skill": "Scan"}]


def test_the_days_of_a_wound_are_corrected(second):
    second.refuse("not-allowed", "set-wound", "Náin", days=0)
    second.do("set-wound", "Náin", days=4)
    assert second["Náin"]["wound"]["days"] == 4
    second.do("set-wound", "Náin", days=0)
    assert second["Náin"]["wound"] is None


def test_circumstances_add_to_tolerance(make_table):
    table = make_table(gismund(), rules="first-edition")
    table.do("begin-encounter")
    before = tolerance(table.session.game.company.play.encounter).total
    table.do("correct-encounter", circumstances=2)
    assert tolerance(table.session.game.company.play.encounter).total == before + 2


def test_all_the_fatigue_tests_are_rolled_at_once(make_table):
    # Every Feat die shows Gandalf, and neither hero has Travel.
    table = make_table(gismund(), ecgalf(), rules="first-edition", dice=LoadedDice(*[12] * 20))
    table.do("begin-journey")
    table.refuse("wrong-time", "roll-fatigue-tests")
    table.do("add-leg", miles=200, season="summer")
    table.do("roll-fatigue-tests")
    journey = scene(table, "journey")
    assert journey["tested"] == dict.fromkeys(("Gismund", "Ecgalf"), journey["legs"][0]["tests"])


def test_training_ends_and_keeps_the_points(make_table):
    table = make_table({"name": "Wren", "training_points": 3}, rules="battle-game")
    table.do("begin-training")
    table.do("end-training")
    assert (table.state["phase"], table["Wren"]["training_points"]) == (None, 3)
    table.refuse("wrong-time", "train", "Wren", stat="fight", roll=6)
