import json

import pytest

from tests.paper import page_texts
from tests.table import barding, dwarf, hobbit


@pytest.fixture
def table(make_table):
    """Step 2 is an award of 20 Treasure and 12 skill points."""
    table = make_table(dwarf(treasure=5))
    table.do("award", "Náin", treasure=20, skill_points=12, reason="by mistake")
    return table


@pytest.fixture
def revert(table, run):
    def revert(*words, status=0):
        said = run("revert", table.path, *words, status=status)
        table.session.refresh()
        return said

    return revert


def test_what_came_after_is_kept(table, revert):
    table.do("award", "Náin", treasure=3)
    table.do("edit-hero", "Náin", notes="He hums")
    revert(2)
    assert table.of("Náin", "treasure", "skill_points", "notes") == (5 + 3, 0, "He hums")
    assert "reverted already" in revert(2, status=1)
    table.session.undo()
    assert table["Náin"]["treasure"] == 28


@pytest.mark.parametrize(("way", "craft"), [("--also", 2), ("--waive", 3)])
def test_what_was_spent_is_reverted_too_or_waived(table, revert, way, craft):
    table.do("begin-phase")
    table.do("raise-skill", "Náin", skill="Craft")
    assert "raised Craft to 3" in revert(2, status=1)
    revert(2, way)
    assert (table["Náin"]["skills"]["Craft"], *table.of("Náin", "skill_points", "treasure")) == (craft, 0, 5)


def test_a_purchase_is_refunded_and_can_be_made_again(table, revert):
    table.do("begin-phase")
    table.do("raise-skill", "Náin", skill="Craft")
    revert(4)
    assert table["Náin"]["skill_points"] == 12
    assert "raised Craft to 3" in table.do("raise-skill", "Náin", skill="Craft")


def test_a_purchase_that_was_brought_back_is_refunded_only_once(table, revert):
    table.do("begin-phase")
    table.do("raise-skill", "Náin", skill="Craft")
    # Step 6 brings the purchase back, and step 7 takes it away again.
    for step in (4, 5, 4):
        revert(step)
    assert "Step 7" in revert(6, status=1)
    assert (table["Náin"]["skill_points"], table["Náin"]["skills"]["Craft"]) == (12, 2)
    revert(7)
    assert (table["Náin"]["skill_points"], table["Náin"]["skills"]["Craft"]) == (0, 3)


def test_a_step_that_others_are_built_on_stays(revert):
    assert "cannot be reverted" in revert(1, status=1)


def test_a_hero_as_an_earlier_year_left_them(table, run):
    table.do("begin-phase", years_end=True)
    table.do("end-phase")
    table.do("award", "Náin", treasure=100)
    table.do("edit-hero", "Náin", name="Náin the Rich")
    (then,) = json.loads(run("show", table.path, "--json", "--as-in", 2965))["heroes"]
    assert (then["name"], then["treasure"]) == ("Náin", 25)


def test_the_chronicle_is_searched_whatever_the_case_or_accents(table, run):
    assert run("log", table.path, "--find", "NAIN mistake").count("\n") == 1
    assert run("log", table.path, "--find", "%") == ""


def test_waiving_never_refunds_what_is_kept(table, revert):
    table.do("begin-phase")
    table.do("raise-skill", "Náin", skill="Awe")
    table.next_phase()
    table.do("raise-skill", "Náin", skill="Awe")
    assert "raised Awe to 2" in revert(4, "--waive", status=1)
    revert(4, "--also")
    assert (table["Náin"]["skills"].get("Awe", 0), table["Náin"]["skill_points"]) == (0, 12)


def test_a_scar_that_was_healed_at_a_price_stands_in_the_way(make_table, run):
    table = make_table(dwarf(shadow=4, adventure_points=5))
    table.do("harden-will", "Náin")
    table.do("begin-phase", years_end=True)
    table.do("undertake", "Náin", name="Heal Scars")
    assert "Heal Scars" in run("revert", table.path, 2, status=1)


def test_a_roll_with_a_second_die_stands_in_the_way_of_its_tending(make_table, run):
    table = make_table(dwarf(holdings=[{"name": "Smithy", "rating": 6}]))
    table.do("begin-phase", years_end=True)
    table.do("tend-holding", holding="Smithy")
    table.do("holding-upkeep", holding="Smithy", roll=[3, 9])
    assert "second die" in run("revert", table.path, 3, status=1)
    assert "Treasure 3 → 0" in run("revert", table.path, 3, "--also")


def test_a_state_of_the_moment_is_never_in_the_way(table, revert):
    table.do("gain-shadow", "Náin", amount=2)
    table.do("gain-shadow", "Náin", amount=1)
    assert "Shadow 3 → 1" in revert(3)


def test_hope_that_has_come_back_is_not_given_twice(table, revert):
    table.do("spend-hope", "Náin", amount=2)
    table.do("begin-phase")
    assert "Nothing of it was left" in revert(3)
    assert table["Náin"]["hope"] == 10


def test_a_revert_never_gives_two_heroes_one_name(make_table, run):
    table = make_table(dwarf(), barding())
    table.do("edit-hero", "Náin", name="Thrór")
    table.do("edit-hero", "Idunn", name="Náin")
    assert "already" in run("revert", table.path, 3, status=1)


def test_a_revert_never_passes_a_limit(table, revert):
    table.do("edit-hero", "Náin", treasure=0)
    table.do("edit-hero", "Náin", treasure=1_000_000)
    assert "limit" in revert(3, status=1)


def test_the_annals_of_an_earlier_year_stop_there(table, run, tmp_path):
    table.do("begin-phase", years_end=True)
    table.do("end-phase")
    table.do("award", "Náin", treasure=1, reason="next spring")
    run("pdf", table.path, "--as-in", 2965, "--parts", "annals", "-o", tmp_path / "annals.pdf")
    text = " ".join(page_texts(tmp_path / "annals.pdf"))
    assert ("By mistake" in text, "Next spring" in text) == (True, False)


def strike_nain(table):
    """Returns the step that began the fight, and the one that cost him 3 Endurance."""
    table.do("begin-fight")
    began = table.session.to_undo.id
    table.do("add-foes", adversary="Ditch goblin")
    table.do("next-round")
    table.do("foe-attack", foe="Ditch goblin", target="Náin", roll=9, pips=[5, 5])
    table.do("land-blow")
    return began, table.session.to_undo.id


def test_a_step_of_a_scene_stays_until_that_scene_is_over(table, revert):
    began, blow = strike_nain(table)
    for step in (began, blow):
        assert "The fight is still under way" in revert(step, "--waive", status=1)
    table.do("end-fight")
    strike_nain(table)
    assert "changed no sheet" in revert(began, status=1)
    assert "Endurance 23 → 26" in revert(blow)


def test_the_roll_that_shadow_called_for_goes_with_it(make_table, run):
    table = make_table(dwarf(), barding(), on=["corruption"])
    table.do("gain-shadow", "Náin", amount=1)
    table.do("gain-shadow", "Idunn", amount=1)
    run("revert", table.path, 3)
    table.session.refresh()
    assert table.session.game.company.play.corruption_due == (table.session.game.hero("Idunn").id,)


def last(table):
    return table.session.to_undo.id


def test_an_heir_who_has_set_out_stands_in_the_way_of_a_refund(make_table, run):
    table = make_table(dwarf(treasure=5, adventure_points=5, heir={"name": "Litr", "reserve": 10}))
    table.do("begin-phase", years_end=True)
    table.do("raise-heir", "Náin", amount=5)
    step = last(table)
    table.do("set-status", "Náin", status="retired")
    table.do("create-hero", surprise=True, heir_of="Náin", name="Litr")
    for way in ((), ("--waive",), ("--also",)):
        assert "In the way: “Litr was created" in run("revert", table.path, step, *way, status=1)


@pytest.mark.parametrize(("own", "repaid"), [(0, 0), (4, 4), (14, 14)])
def test_of_a_gift_only_what_is_taken_back_is_given_back(make_table, run, own, repaid):
    table = make_table(barding(treasure=14), dwarf(treasure=own))
    table.do("move-treasure", **{"from": "Idunn", "to": "Náin", "amount": 14})
    table.do("move-treasure", **{"from": "Náin", "to": "company", "amount": 14})
    run("revert", table.path, 3, "--waive")
    table.session.refresh()
    assert (table["Idunn"]["treasure"], table["Náin"]["treasure"], table.state["company_treasure"]) == (repaid, 0, 14)


def test_an_item_that_has_been_handed_on_is_not_doubled(make_table, run):
    table = make_table(dwarf(), barding(), hobbit())
    table.do("give-item", "Náin", item="Helm", to="Idunn")
    table.do("give-item", "Idunn", item="Helm", to="Rosamund")
    assert "gave Helm to Rosamund" in run("revert", table.path, 4, "--waive", status=1)


def test_reverting_a_revert_never_brings_a_rank_back_unpaid(table, revert):
    table.do("begin-phase")
    table.do("raise-skill", "Náin", skill="Craft")
    revert(4)
    table.do("raise-skill", "Náin", skill="Awe")
    assert "not the 12 to give back" in revert(5, "--waive", status=1)


@pytest.mark.parametrize(("healed", "given_back"), [(5, 0), (3, 2), (0, 5)])
def test_only_what_has_not_healed_of_a_loss_comes_back(table, revert, healed, given_back):
    table.do("lose-endurance", "Náin", amount=5)
    if healed:
        table.do("regain-endurance", "Náin", amount=healed)
    table.do("lose-endurance", "Náin", amount=8)
    revert(3)
    assert table["Náin"]["endurance"] == 29 - 5 + healed - 8 + given_back


def test_shadow_that_was_cleared_is_not_cleared_again(table, revert):
    table.do("gain-shadow", "Náin", amount=2)
    table.do("begin-phase")
    table.do("remove-shadow", amount=2)
    table.do("gain-shadow", "Náin", amount=3)
    revert(3)
    assert table["Náin"]["shadow"] == 3


def test_a_rest_that_was_reverted_has_healed_nothing(table, revert):
    table.do("lose-endurance", "Náin", amount=5)
    table.do("regain-endurance", "Náin", amount=5)
    revert(4)
    revert(3)
    assert table["Náin"]["endurance"] == 29


def test_an_edit_of_long_notes_is_reverted(table, revert):
    table.do("edit-hero", "Náin", notes="Rain. " * 100)
    table.do("edit-hero", "Náin", notes="Rain. " * 100 + "Sun.")
    revert(4)
    assert table["Náin"]["notes"] == "Rain. " * 100


def test_the_annals_leave_out_a_reverted_step_and_its_revert(table, revert, run, tmp_path):
    def annals():
        run("pdf", table.path, "--parts", "annals", "-o", tmp_path / "annals.pdf")
        return " ".join(page_texts(tmp_path / "annals.pdf"))

    table.do("skip-years")
    revert(2)
    assert ("By mistake" in annals(), "Reverted" in annals()) == (False, False)
    revert(last(table))
    assert annals().count("By mistake") == 1


def test_what_was_waived_is_not_refunded_by_a_later_revert(make_table, run):
    table = make_table(dwarf(treasure=0))
    table.do("award", "Náin", treasure=14)
    award = table.session.to_undo.id
    table.do("begin-phase")
    table.do("acquire-mount", "Náin", type="Work horse")
    purchase = table.session.to_undo.id
    run("revert", table.path, award, "--waive")
    assert "an earlier revert waived it: 8 Treasure" in run("revert", table.path, purchase)
    table.session.refresh()
    assert table.of("Náin", "treasure", "mounts") == (0, [])


def test_a_revert_of_a_revert_quotes_only_the_first_step(table, revert):
    first = table.session.to_undo.summary
    revert(2)
    assert f"Brought back “{first}” So:" in revert(3)
    assert f"Reverted again “{first}” So:" in revert(4)
    assert f"Brought back “{first}” So:" in revert(5)
