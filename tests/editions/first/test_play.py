import pytest

from tests.table import LoadedDice, ecgalf, gismund


@pytest.mark.parametrize(
    ("wound", "kind", "gain"),
    [
        ("none", "after-combat", 7),
        ("none", "safe-night", 9),
        ("none", "road-night", 2),
        ("treated", "safe-night", 2),
        ("treated", "road-night", 1),
        ("untreated", "safe-night", 1),
        ("untreated", "road-night", 0),
    ],
)
def test_the_recovery_table(make_table, wound, kind, gain):
    table = make_table(gismund(endurance=5, wound=wound, travel_fatigue=2))
    table.do("rest", "Gismund", kind=kind)
    assert table.of("Gismund", "endurance", "travel_fatigue") == (5 + gain, 1 if kind == "safe-night" else 2)


def test_the_wounded_get_no_breather_but_do_not_keep_the_company_from_one(make_table):
    table = make_table(gismund(endurance=5, wound="treated"), ecgalf(endurance=5))
    assert "wound" in table.refuse("not-allowed", "rest", "Gismund", kind="after-combat")
    table.do("rest", kind="after-combat")
    assert (table["Gismund"]["endurance"], table["Ecgalf"]["endurance"]) == (5, 9)


@pytest.mark.parametrize(("virtue", "gain"), [("Tough in the Fibre", 3 + 8), ("Elvish Dreams", 2 + 1)])
def test_virtues_of_rest(make_table, virtue, gain):
    table = make_table(gismund(endurance=5, virtues=[virtue]))
    table.do("rest", kind="road-night")
    assert table["Gismund"]["endurance"] == 5 + gain


def test_a_wound_is_tried_once_a_day_and_goes_with_full_endurance(make_table):
    table = make_table(gismund(endurance=24))
    table.do("take-wound", "Gismund")
    table.do("treat-wound", "Gismund", success=False)
    table.refuse("already-done", "treat-wound", "Gismund")
    table.do("rest", kind="safe-night")
    table.do("treat-wound", "Gismund")
    table.do("rest", kind="safe-night")
    assert table.of("Gismund", "endurance", "wound") == (27, "treated")
    table.do("rest", kind="safe-night", nights=2)
    assert table.of("Gismund", "endurance", "wound") == (29, "none")


def test_weary_outlasts_a_breather_and_lifts_after_a_night(make_table):
    table = make_table(gismund())
    table.do("lose-endurance", "Gismund", amount=5, knockback=True)
    assert table.of("Gismund", "endurance", "weary") == (26, False)
    table.do("lose-endurance", "Gismund", amount=9)
    table.do("rest", kind="after-combat")
    assert table.of("Gismund", "endurance", "weary") == (24, True)
    table.do("rest", kind="road-night")
    assert table.of("Gismund", "endurance", "weary") == (26, False)


def test_dropped_gear_weighs_until_a_nights_rest(make_table):
    table = make_table(gismund())
    table.do("drop-item", "Gismund", item="Mail shirt")
    table.do("rest", kind="after-combat")
    assert table["Gismund"]["fatigue"] == 17
    table.do("rest", kind="road-night")
    assert table["Gismund"]["fatigue"] == 5


def test_misery_and_madness(make_table):
    table = make_table(gismund(hope=4, shadow=2, permanent_shadow=1))
    table.refuse("not-allowed", "bout-of-madness", "Gismund")
    assert "Now Miserable" in table.do("spend-hope", "Gismund")
    table.do("bout-of-madness", "Gismund")
    assert table.of("Gismund", "shadow", "permanent_shadow", "flaws", "miserable") == (0, 2, ["Resentful"], False)


def test_taking_courage(make_table):
    bain = gismund(name="Bain", total_experience=40)
    table = make_table(gismund(experience=1, total_experience=69), ecgalf(experience=3, total_experience=3), bain)
    table.do("begin-sitting")
    assert [hero["courage"] for hero in table.state["heroes"]] == [0, 4, 2]
    table.refuse("wrong-time", "begin-sitting")
    for use in ("hope", "experience", "advancement"):
        table.do("spend-courage", "Ecgalf", on=use)
    assert table.of("Ecgalf", "courage", "experience", "total_experience", "advancement_points", "hope") == (
        1,
        4,
        4,
        2,
        14,
    )
    assert "Courage" in table.refuse("already-done", "spend-courage", "Ecgalf", on="experience")
    table.do("end-sitting", experience=1, trade_courage=True)
    assert [table.of(name, "courage", "total_experience") for name in ("Ecgalf", "Bain")] == [(0, 5), (0, 42)]


def test_a_focus_gives_hope_or_shadow(make_table):
    table = make_table(gismund(hope=5), ecgalf())
    table.do("set-focus", "Gismund", focus=["Ecgalf"])
    table.do("end-sitting", focus_hope=True)
    table.do("take-wound", "Ecgalf")
    table.do("end-sitting", focus_hope=True)
    table.do("set-status", "Ecgalf", status="dead")
    assert table.of("Gismund", "hope", "shadow") == (6, 4)


def hopes(table):
    return [hero["hope"] for hero in table.state["heroes"]]


def test_the_tracked_pool_of_the_sources_example(make_table):
    table = make_table(
        gismund(name="Gram", hope=5), ecgalf(name="Idunn", hope=5), gismund(name="Nori", hope=5), on=["tracked-pool"]
    )
    table.do("draw-fellowship", "Idunn", approved=False)
    assert (table.state["fellowship"], table["Idunn"]["shadow"]) == (2, 0)
    table.do("refresh-fellowship")
    assert (table.state["fellowship"], hopes(table)) == (3, [6, 6, 6])


def test_dice_decide_when_the_unused_points_are_too_few(make_table):
    heroes = gismund(hope=5), gismund(name="Nori", hope=5), ecgalf(hope=5)
    table = make_table(*heroes, on=["tracked-pool"], dice=LoadedDice(2))
    table.do("draw-fellowship", "Ecgalf")
    table.do("draw-fellowship", "Ecgalf", approved=False)
    table.do("refresh-fellowship")
    assert (hopes(table), table["Ecgalf"]["shadow"]) == ([5, 6, 7], 1)
    table.do("end-sitting")
    table.do("refresh-fellowship")
    assert hopes(table) == [6, 7, 8]


def test_an_untracked_pool_only_refills_and_gives_a_ranger_nothing(make_table):
    table = make_table(gismund(hope=5, culture="Rangers"), ecgalf(hope=5, culture="Hobbits"))
    table.refuse("not-allowed", "draw-fellowship", "Gismund")
    table.do("draw-fellowship", "Ecgalf")
    table.do("end-sitting")
    assert (table.state["fellowship"], hopes(table)) == (3, [5, 6])


def test_traits_under_the_house_rules(make_table):
    table = make_table(gismund(), on=["trait-ceiling", "trait-once"])
    assert "succeeded" in table.do("invoke-trait", "Gismund", trait="bold", tn=14)
    table.refuse("already-done", "invoke-trait", "Gismund", trait="Bold")
    assert "falls to 14" in table.do("invoke-trait", "Gismund", trait="Bold", tn=16)
    table.do("new-chapter")
    assert "succeeded" in table.do("invoke-trait", "Gismund", trait="Bold")
    assert "succeeded" in make_table(gismund()).do("invoke-trait", "Gismund", trait="Bold", tn=20)


def test_only_those_who_came_get_the_sittings_experience(make_table):
    table = make_table(gismund(), ecgalf())
    table.do("begin-sitting", heroes=["Gismund"])
    table.do("end-sitting", experience=1)
    assert (table["Gismund"]["experience"], table["Ecgalf"]["experience"]) == (1, 0)


def test_a_tracked_pool_pays_out_once_until_play_moves_on(make_table):
    table = make_table(gismund(hope=5), on=["tracked-pool"])
    table.do("refresh-fellowship")
    table.refuse("already-done", "refresh-fellowship")
    table.do("end-sitting")
    table.do("refresh-fellowship")
    assert hopes(table) == [7]


def test_a_second_wound_knocks_a_hero_out_until_it_is_treated(make_table):
    table = make_table(gismund(wound="treated"))
    table.do("take-wound", "Gismund")
    assert "unconscious" in table.refuse("not-allowed", "roll", "Gismund", skill="Awe")
    table.do("treat-wound", "Gismund")
    assert "success" in table.do("roll", "Gismund", skill="Awe", roll="gandalf", pips=[1])


def test_a_marked_skill_fails_on_the_eye_however_it_was_typed(make_table):
    table = make_table(gismund(marked_skills=["song"]))
    table.do("roll", "Gismund", skill="Song", roll="eye", pips=[6, 6], tn=10)
    assert table["Gismund"]["shadow"] == 1


def test_fear_mastery_is_in_the_odds_of_valour(make_table):
    game = make_table(gismund(virtues=["Fear Mastery"]), gismund(name="Nori")).session.game
    master, other = game.heroes
    assert game.hooks.rank_chance(game, master, "valour", 2) == game.hooks.rank_chance(game, other, "valour", 3)


def test_a_weapon_of_the_groups_own_can_be_swung(make_table, run):
    table = make_table(gismund(weapon_skills={"(Swords)": 2}))
    run("rules", table.path, "--add", "gear", "Falchion", "--like", "Sword")
    table.do("set-gear", "Gismund", type="Falchion")
    table.do("begin-fight", defending="company")
    table.do("add-foes", adversary="Ditch goblin")
    table.do("next-round")
    assert "Falchion" in table.do("attack", "Gismund", weapon="Falchion", target="Ditch goblin", roll=1, pips=[1, 1])
