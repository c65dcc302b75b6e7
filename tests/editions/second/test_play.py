import pytest

from tests.table import barding, dwarf, elf, hobbit
from tor_desktop.editions.second import fellowship

SEVERE = {"severity": "severe", "days": 3}


@pytest.mark.parametrize(
    ("hero", "rest", "after"),
    [
        (dwarf(), {"kind": "short"}, (12, 0, 2)),
        (dwarf(wound=SEVERE), {"kind": "short"}, (5, 0, 2)),
        (dwarf(), {"kind": "prolonged"}, (29, 1, 2)),
        (dwarf(), {"kind": "prolonged", "sheltered": True}, (29, 1, 1)),
        (dwarf(wound=SEVERE), {"kind": "prolonged"}, (12, 1, 2)),
        (dwarf(wound=SEVERE), {"kind": "prolonged", "nights": 3, "sheltered": True}, (26, 1, 0)),
        (hobbit(virtues=["Tough as Old Tree-roots"]), {"kind": "short"}, (11, 0, 2)),
        (elf(virtues=["Elvish Dreams"]), {"kind": "short"}, (24, 1, 2)),
        (barding(wisdom=3, virtues=["Cram"]), {"kind": "short"}, (13, 0, 2)),
        (elf(virtues=["Lembas"]), {"kind": "prolonged"}, (24, 1, 0)),
    ],
)
def test_rests(make_table, hero, rest, after):
    table = make_table(hero | {"endurance": 5, "hope": 0, "fatigue": 2})
    table.do("rest", **rest)
    assert table.of(hero["name"], "endurance", "hope", "fatigue") == after


def test_knockback_halves_a_loss_rounding_up(make_table):
    table = make_table(dwarf(endurance=14))
    assert "Now Weary" in table.do("lose-endurance", "Náin", amount=5, knockback=True)
    assert table["Náin"]["endurance"] == 11


def test_a_severe_wound_mends_by_the_night_and_with_one_first_aid(make_table):
    table = make_table(dwarf())
    table.do("take-wound", "Náin", roll=7)
    table.do("first-aid", "Náin", icons=2)
    table.refuse("already-done", "first-aid", "Náin")
    table.do("rest", kind="prolonged", nights=3)
    assert table["Náin"]["wound"]["days"] == 1
    table.do("rest", kind="prolonged")
    assert table["Náin"]["wound"] is None


def test_a_moderate_wound_goes_with_any_rest(make_table):
    table = make_table(dwarf())
    table.do("take-wound", "Náin", roll="gandalf")
    table.do("rest", kind="short")
    assert table["Náin"]["wound"] is None


@pytest.mark.parametrize(("rolls", "days"), [(["eye"], 8), ([4, None], 12)])
def test_a_grievous_or_second_wound_leaves_a_hero_dying(make_table, rolls, days):
    table = make_table(dwarf())
    for roll in rolls:
        table.do("take-wound", "Náin", roll=roll)
    assert (table["Náin"]["endurance"], table["Náin"]["wound"]["dying"]) == (0, True)
    table.refuse("pending", "rest", kind="short")
    table.do("first-aid", "Náin", icons=1)
    assert (table["Náin"]["endurance"], table["Náin"]["wound"]["days"]) == (1, days)


def test_a_tough_hobbit_takes_the_milder_of_two_dice(make_table):
    table = make_table(hobbit(virtues=["Tough as Old Tree-roots"]))
    table.do("take-wound", "Rosamund", roll=[9, 2])
    assert table["Rosamund"]["wound"]["days"] == 2


def test_harm_to_a_focus_brings_shadow(make_table):
    table = make_table(dwarf(), barding(), elf())
    table.refuse("not-allowed", "set-focus", "Idunn", focus=["Náin", "Lúthwen"])
    table.do("set-focus", "Idunn", focus=["Náin"])
    table.do("take-wound", "Náin", roll=3)
    assert [hero["shadow"] for hero in table.state["heroes"]] == [0, 1, 0]


def test_shadow_from_the_first_point_to_the_last_flaw(make_table):
    table = make_table(dwarf())
    table.do("gain-shadow", "Náin", amount=4, resisted=1)
    table.refuse("not-allowed", "bout-of-madness", "Náin")
    table.do("harden-will", "Náin")
    for _ in range(4):
        assert "Ill-favoured" in table.do("gain-shadow", "Náin", amount=20)
        assert table.of("Náin", "shadow", "scars") == (9, 1)
        table.refuse("not-allowed", "harden-will", "Náin")
        table.do("bout-of-madness", "Náin")
    assert table.of("Náin", "shadow", "scars", "flaws") == (0, 1, ["Grasping", "Mistrustful", "Deceitful", "Thieving"])
    table.do("gain-shadow", "Náin", amount=9)
    table.do("bout-of-madness", "Náin")
    assert table["Náin"]["status"] == "retired"


def test_hope_costs_double_in_a_phase_and_the_pool_is_shut(make_table):
    table = make_table(dwarf())
    table.do("spend-hope", "Náin", amount=3)
    table.do("draw-fellowship", "Náin")
    assert (table["Náin"]["hope"], table.state["fellowship"]) == (8, 0)
    table.refuse("cannot-afford", "draw-fellowship", "Náin")
    table.do("begin-phase")
    table.do("spend-hope", "Náin")
    assert table["Náin"]["hope"] == 8
    table.refuse("wrong-time", "draw-fellowship", "Náin")


def test_a_sitting_gives_points_to_those_who_came_and_refills_the_pool(make_table):
    table = make_table(dwarf(), barding(culture="Men of Bree"), hobbit(virtues=["Three is Company"]))
    table.do("set-company", patron="Gandalf")
    table.do("spend-fellowship", amount=2)
    table.do("end-sitting", heroes=["Náin"])
    assert [(hero["skill_points"], hero["adventure_points"]) for hero in table.state["heroes"]] == [
        (3, 3),
        (0, 0),
        (0, 0),
    ]
    assert table.state["fellowship"] == 3 + 2 + 1 + 1


def test_load_follows_gear_that_is_dropped_or_handed_on(make_table):
    table = make_table(dwarf(gear=[{"name": "Great axe", "rewards": ["Fell"]}, "Helm"]), barding(), hobbit())
    table.do("drop-item", "Náin", item="helm")
    assert table["Náin"]["load"] == 4
    table.do("drop-item", "Náin", item="Helm", dropped=False)
    table.refuse("not-allowed", "give-item", "Náin", item="Great axe", to="Rosamund")
    table.do("give-item", "Náin", item="Great axe", to="Idunn")
    assert (table["Náin"]["load"], table["Idunn"]["load"]) == (2, 6)
    assert table.thing("Idunn", "gear", "Great axe")["rewards"] == ["Fell"]


def test_eye_awareness(make_table):
    table = make_table(dwarf(valour=4), elf(gear=[{"name": "Frost", "type": "Sword", "rewards": ["Cleaving"]}]))
    assert table.state["eye_awareness"] == 2 + 1 + 2
    table.do("gain-shadow", "Náin", amount=2)
    table.do("gain-shadow", "Náin", amount=2, in_combat=True)
    table.refuse("not-allowed", "reveal")
    assert "revealed" in table.do("raise-eye", amount=9)
    assert table.state["eye_awareness"] == 16
    table.do("reveal")
    assert table.state["eye_awareness"] == 5


def test_a_quiet_year_heals(make_table):
    table = make_table(dwarf(endurance=3, hope=0, fatigue=5, wound=SEVERE, mounts=[{"name": "Bill", "type": "Hobby"}]))
    table.do("lose-mount", "Náin", mount="Bill")
    table.do("skip-years", years=2)
    assert (*table.of("Náin", "endurance", "hope", "fatigue", "wound"), len(table["Náin"]["mounts"])) == (
        29,
        4,
        0,
        None,
        1,
    )


def test_by_the_book_the_pool_is_open_in_a_phase(make_table):
    table = make_table(dwarf(hope=1), off=["treasure-spending"])
    table.do("begin-phase")
    table.do("draw-fellowship", "Náin")
    assert table["Náin"]["hope"] == 4


def test_madness_brings_a_flaw_that_the_hero_lacks(make_table):
    table = make_table(dwarf(shadow=10, flaws=["mistrustful"]))
    table.do("bout-of-madness", "Náin")
    assert table["Náin"]["flaws"] == ["mistrustful", "Grasping"]


def test_any_patron_but_not_a_slip_of_the_pen(make_table):
    table = make_table(dwarf())
    table.refuse("not-allowed", "set-company", patron="Gandalff")
    table.do("set-company", patron="Radagast")
    assert (table.state["patron"], table.state["fellowship"]) == ("Radagast", 1)


def test_a_toll_on_everyone_tells_once_that_the_company_is_revealed(make_table):
    table = make_table(*(dwarf(name=name) for name in ("Náin", "Frár", "Lóni", "Nár")), on=["rings"])
    table.do("add-ring", name="Dread", toll={"shadow": 1})
    game = table.session.game
    table.do("raise-eye", amount=fellowship.hunt_threshold(game).total - fellowship.eye_awareness(game).total - 1)
    assert table.do("add-gleam", ring="Dread", roll=[1]).count("the company is revealed") == 1
