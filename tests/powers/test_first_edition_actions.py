"""The first edition's use-power, healing-roll, and settle-roll with a power, all with typed dice."""

import pytest

from tests.table import ecgalf, gismund

SKILLS = {"Healing": 2, "Song": 2, "Awe": 1}
# With two Success dice: 13, and 14.
SHORT = {"roll": 5, "pips": [4, 4]}
ENOUGH = {"roll": 6, "pips": [4, 4]}


@pytest.fixture
def seat(make_table):
    def seat(*virtues, **own):
        patient = ecgalf(wound="untreated", endurance=10)
        return make_table(gismund(virtues=virtues, skills=SKILLS, **own), patient, rules="first-edition")

    return seat


@pytest.mark.parametrize(("dice", "wound"), [(SHORT, "untreated"), (ENOUGH, "treated")])
def test_a_wound_is_treated_by_healing_at_tn_14(seat, dice, wound):
    table = seat()
    table.do("healing-roll", "Gismund", patient="Ecgalf", **dice)
    assert table.of("Ecgalf", "wound", "endurance") == (wound, 10)


def test_a_failed_treatment_waits_for_a_night_whoever_tries(seat):
    table = seat()
    table.refuse("not-allowed", "healing-roll", "Ecgalf", patient="Gismund")
    table.do("healing-roll", "Gismund", patient="Ecgalf", **SHORT)
    table.refuse("already-done", "healing-roll", "Ecgalf", patient="Ecgalf")
    table.do("rest", kind="road-night")
    table.do("healing-roll", "Gismund", patient="Ecgalf", **ENOUGH)
    assert table["Ecgalf"]["wound"] == "treated"


def test_hope_can_save_a_healing_roll_after_the_dice(seat):
    table = seat()
    table.do("healing-roll", "Gismund", patient="Ecgalf", bonus="ask", **SHORT)
    assert table["Ecgalf"]["wound"] == "untreated"
    table.do("settle-roll", bonus="hope")
    assert (table["Ecgalf"]["wound"], table["Gismund"]["hope"]) == ("treated", 14)


def test_a_power_is_paid_for_even_if_its_roll_fails(seat):
    table = seat("Staunching Song")
    table.do("use-power", "Gismund", power="Staunching Song for another", companion="Ecgalf", **SHORT)
    assert (table["Gismund"]["hope"], table.of("Ecgalf", "wound", "endurance")) == (14, ("untreated", 10))


def test_a_power_whose_roll_waits_is_paid_for_once(seat):
    table = seat("Staunching Song")
    table.do("use-power", "Gismund", power="Staunching Song for another", companion="Ecgalf", bonus="ask", **SHORT)
    assert table["Gismund"]["hope"] == 15
    table.do("settle-roll", bonus="hope")
    assert (table["Gismund"]["hope"], table.of("Ecgalf", "wound", "endurance")) == (13, ("treated", 11))


def test_the_last_hope_cannot_pay_for_both_a_power_and_its_bonus(seat):
    table = seat("Staunching Song", hope=1)
    table.do("use-power", "Gismund", power="Staunching Song for another", companion="Ecgalf", bonus="ask", **SHORT)
    assert table.session.game.company.play.pending_roll is None
    assert (table["Gismund"]["hope"], table["Ecgalf"]["wound"]) == (0, "untreated")


@pytest.mark.parametrize(("kind", "own", "fields"), [
    ("cannot-afford", {"hope": 0}, {"power": "Night-goer"}),
    ("not-allowed", {"endurance": 0}, {"power": "Night-goer"}),
    ("bad-input", {}, {"power": "Staunching Song for another"}),
    ("bad-input", {}, {"power": "Staunching Song for another", "companion": "Gismund"}),
    ("not-allowed", {}, {"power": "Staunching Song", "skill": "Healing"}),
    ("bad-input", {}, {"power": "The Speakers"}),
])  # fmt: skip
def test_a_power_is_refused_without_what_it_needs(seat, kind, own, fields):
    seat("Night-goer", "Staunching Song", "The Speakers", **own).refuse(kind, "use-power", "Gismund", **fields)


@pytest.mark.parametrize(("answer", "success", "shadow"), [({"power": "Ominous Blessing"}, True, 1), ({}, False, 0)])
def test_a_roll_waits_for_a_power_that_follows_the_dice(seat, answer, success, shadow):
    table = seat("Ominous Blessing")
    table.do("roll", "Gismund", skill="Awe", roll="eye", pips=[1], bonus="ask")
    table.refuse("pending", "roll", "Ecgalf", skill="Awe")
    table.refuse("not-allowed", "settle-roll", bonus="hope")
    table.do("settle-roll", **answer)
    play = table.session.game.company.play
    assert (play.pending_roll, play.latest.throws[0].success, table["Gismund"]["shadow"]) == (None, success, shadow)


def test_a_miss_is_saved_by_hope_and_then_raised_by_a_power(seat):
    table = seat("Bowman of the Guild", gear=["Bow"], weapon_skills={"Bow": 2})
    table.do("begin-fight", defending="company")
    table.do("add-foes", adversary="Toll-reaver")
    table.do("attack", "Gismund", target="Toll-reaver", bonus="ask", **SHORT)
    assert not table.session.game.company.play.pending_roll.offers
    table.do("settle-roll", bonus="hope")
    table.do("settle-roll", power="Bowman of the Guild")
    # The bow's 5, and Body 5 for a great success.
    assert table.state["scenes"]["fight"]["foes"]["Toll-reaver"]["endurance"] == 17 - 10
    assert table["Gismund"]["hope"] == 13
