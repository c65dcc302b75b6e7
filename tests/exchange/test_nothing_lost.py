"""No figure of another tool's is dropped or changed without a word."""

import pytest

from tests.other_tools import actor, armour, bring, built, effect, figures_of, item, roster, tracked, weapon

ACTOR, TRACKED, BUILT = "Sólveig", "Mirabélla", "Ingólf Ł"
PROTECTION, PARRY, INJURY = "bonuses.defense.protection", "bonuses.defense.shieldParry", "bonuses.combat.injury"
CLOSE_DAMAGE = "bonuses.combat.damage.closedCombat"
ARMED = (
    weapon("Axe", "axes", 5, 18, 2),
    weapon("Dagger", "brawling", 2, 14, 0),
    weapon("Bow", "bows", 3, 14, 2),
    armour("Leather corslet", "leather", 2, 6),
    armour("Helm", "head", 1, 4),
)
CAP = {"id": "capOfIronAndLeather", "enc": "2", "carried": True}
MAIL = {"id": "mailShirt", "enc": "12", "carried": True}


@pytest.fixture
def table(make_table):
    return make_table()


@pytest.fixture
def first(make_table):
    return make_table(rules="first-edition")


def total(table, name, figure):
    game = table.session.game
    return game.hooks.figures(game, game.hero(name))[figure].total


def kit(table, name):
    return {
        each["name"]: (each["rewards"], [added["amount"] for added in each["adjustments"]])
        for each in table[name]["gear"]
        if each["rewards"] or each["adjustments"]
    }


@pytest.mark.parametrize(
    ("reward", "path", "amount", "expected"),
    [
        ("CLOSE-FITTING (ARMOUR)", PROTECTION, 2, {"Leather corslet": (["Close-fitting"], [])}),
        ("Close-fitting (helm)", PROTECTION, 4, {"Helm": (["Close-fitting"], [2])}),
        ("FELL (Bow)", INJURY, 4, {"Bow": (["Fell"], [2])}),
        ("Grievous (Axe)", CLOSE_DAMAGE, 1, {"Axe": (["Grievous"], [])}),
        ("GRIEVOUS (WEAPON)", CLOSE_DAMAGE, 1, {"Axe": ([], [1]), "Dagger": ([], [1])}),
        ("Hawk's Eye", "bonuses.combat.damage.rangedCombat", 2, {"Bow": ([], [2])}),
    ],
)
def test_a_rewards_effect_counts_once_and_in_full(table, reward, path, amount, expected):
    report = bring(table, actor(*ARMED, item("reward", reward, effect(path, amount))))
    assert kit(table, ACTOR) == expected
    assert total(table, ACTOR, "protection_bonus") == (amount if path == PROTECTION else 0)
    assert (f"from {reward}." in report) == any(added for _, added in expected.values())


def test_protection_from_a_reward_whose_armour_cannot_be_told_is_the_heros(table):
    report = bring(table, actor(*ARMED, item("reward", "Close-fitting", effect(PROTECTION, 2))))
    assert table[ACTOR]["adjustments"] == [{"figure": "protection_bonus", "label": "Close-fitting", "amount": 2}]
    assert "Its +2 is kept as an adjustment" in report


def test_an_items_effect_that_is_named_after_a_reward_keeps_its_size(table):
    mail = armour("Mail-shirt", "mail", 3, 9, effect(PROTECTION, 4, name="Close-fitting"))
    bring(table, actor(*ARMED, mail, item("reward", "Close-fitting")))
    assert kit(table, ACTOR) == {"Mail-shirt": (["Close-fitting"], [2])}
    assert total(table, ACTOR, "protection_bonus") == 4


def test_a_known_virtues_other_effect_is_reported_and_kept(table):
    report = bring(table, actor(item("virtues", "Mastery", effect("bonuses.commonSkills.lore", 1))))
    assert "Mastery: In Foundry it gives +1 to Lore rolls. Only its own rule counts here" in report
    assert "Mastery gives +1 to Lore rolls" in table[ACTOR]["notes"]


@pytest.mark.parametrize("typed", [2, 5])
def test_a_shields_sum_is_shown_with_a_warning_if_it_looks_doubled(table, typed):
    report = bring(table, actor(armour("Shield", "shield", typed, 4, effect(PARRY, 1), effect(PARRY, 2))))
    assert total(table, ACTOR, "shield") == typed + 3
    assert f"Foundry shows {typed + 3}: {typed} on the item, with +1 to Parry from Shield and +2" in report
    assert ("counted twice" in report) == (typed == 5)


def test_a_one_handed_weapon_gains_no_second_grip(table):
    bring(table, actor(weapon("Nightthorn", "swords", 5, 18, 3)))
    assert table.thing(ACTOR, "gear", "Nightthorn")["type"] == "Sword"
    assert [figures_of(table, ACTOR, "Nightthorn")[key] for key in ("damage", "injury", "load")] == [5, 18, 3]


def test_two_grips_are_one_weapon_and_what_differs_is_kept(table):
    keen = effect("bonuses.combat.piercingBlow", -1)
    grips = weapon("Ash (1h)", "spears", 4, 14, 3, keen), weapon("Ash (2h)", "spears", 6, 17, 0, keen, twoHandWeapon=1)
    report = bring(table, actor(*grips))
    assert [(each["name"], each["type"]) for each in table[ACTOR]["gear"]] == [("Ash", "Spear")]
    assert [figures_of(table, ACTOR, "Ash")[key] for key in ("damage", "injury", "piercing")] == [4, 14, 9]
    for kept in ("Ash: Two-handed Damage: 6", "Ash: Two-handed Injury: 17"):
        assert kept in report
        assert kept in table[ACTOR]["notes"]


@pytest.mark.parametrize(
    ("name", "skill", "written", "kind", "injury", "said"),
    [
        ("Sling", "Bows", "—", "Bow", 0, "Sling: Injury: 0 there"),
        ("Sling", "Bows", "", "Bow", 14, "The file gives no Injury"),
        ("Old sword", "Swords", "16/18", "Long sword", 16, "as a type of Long sword"),
        ("Sword", "Swords", "16/18", "Sword", 16, "Sword: Two-handed Injury: 18 there"),
    ],
)
def test_the_trackers_injury_is_text(table, name, skill, written, kind, injury, said):
    row = {"name": name, "dmg": "3", "inj": written, "load": "2", "prof": skill}
    assert said in bring(table, tracked(weapons=[row], rewardsList=[]))
    assert (table.thing(TRACKED, "gear", name)["type"], figures_of(table, TRACKED, name)["injury"]) == (kind, injury)


def test_a_rank_past_the_limit_stops_nobody(table):
    report = bring(table, roster(tracked(), tracked(name="Odo", valour=7)))
    assert (table[TRACKED]["valour"], table["Odo"]["valour"]) == (3, 6)
    assert "Valour: “7” is above the limit of 6" in report
    assert "Valour: 7" in table["Odo"]["notes"]


def test_so_with_ranks_that_effects_raise(table):
    bring(table, actor(effects=[effect("commonSkills.awe.value", 4), effect("stature.valour.value", 5)]))
    assert (table[ACTOR]["skills"]["Awe"], table[ACTOR]["valour"]) == (6, 6)
    assert {"Awe: 7", "Valour: 8"} <= set(table[ACTOR]["notes"].splitlines())


@pytest.mark.parametrize(
    ("written", "said", "noted"),
    [
        ({"journey": {"mounted": True, "mountVigour": 3}}, "a mount of Vigour 3", "Mount: Vigour 3"),
        ({"retired": True, "retiredReason": "old"}, "arrives retired", "Reason for retiring: old"),
        ({"shadowPath": "Moria-Madness"}, "here it is the Champion's, Curse of Vengeance", "path: Moria-Madness"),
        ({"skillNotes": {"Awe": "tall"}}, "and Comment on Awe.", "Comment on Awe: tall"),
    ],
)
def test_what_has_no_place_is_said_and_noted(table, written, said, noted):
    assert said in bring(table, tracked(**written))
    assert noted in table[TRACKED]["notes"]


def test_foundrys_report_names_a_new_condition_and_the_descriptions_left_behind(table):
    bold = item("trait", "Bold", description="Unafraid", group="distinctiveFeature")
    report = bring(table, actor(*ARMED, armour("Shield", "shield", 2, 4), bold))
    assert "Weary: Not marked there, but by the numbers Sólveig is Weary." in report
    assert "Foundry's description of Bold." in report


def test_azrapses_boxes_stand_and_show_where_a_reward_is(first):
    gear = [MAIL, CAP, {"id": "buckler", "enc": "1", "carried": True}]
    boxes = {"armour": "4d", "headgear": "+2", "shield": "+3"}
    bring(first, built(gear=gear, weaponGear=[], rewards=["closeFitting", "reinforced"], **boxes))
    assert [total(first, BUILT, key) for key in ("protection", "protection_bonus", "shield")] == [4, 2, 3]
    assert kit(first, BUILT) == {
        "Mail shirt": ([], [1]),
        "Cap of iron and leather": (["Close-fitting"], []),
        "Buckler": (["Reinforced"], [1]),
    }


def test_a_bonus_in_the_armours_box_is_the_armours_and_a_box_with_no_item_is_the_heros(first):
    boxes = {"armour": "3d+1", "headgear": "+1", "shield": "2"}
    bring(first, built(gear=[MAIL, CAP], weaponGear=[], rewards=["closeFittingArmour"], **boxes))
    assert [total(first, BUILT, key) for key in ("protection", "protection_bonus", "shield")] == [3, 2, 2]
    assert kit(first, BUILT) == {"Mail shirt": (["Close-fitting"], [])}
    assert [(each["figure"], each["amount"]) for each in first[BUILT]["adjustments"]] == [("shield", 2)]


def test_headgear_that_is_not_carried_does_not_count(first):
    report = bring(first, built(gear=[MAIL, CAP | {"carried": False}], headgear="+1"))
    assert total(first, BUILT, "protection_bonus") == 0
    assert "1 there, but 0 here (Cap of iron and leather is not carried)" in report


def test_a_second_grip_or_an_edge_that_the_rules_do_not_give_is_kept(first):
    sword = {"id": "longSword", "stats": {"damage": "5/8", "edge": "—", "injury": "16/18", "enc": "3"}}
    report = bring(first, built(weaponGear=[sword], rewards=[]))
    assert "Long sword: Damage: 5/8" in first[BUILT]["notes"]
    assert "5/8 there" in report
    assert figures_of(first, BUILT, "Long sword")["edge"] == 10
    assert "Edge: None is given" in report
    assert "16/18" not in report


@pytest.mark.parametrize(
    ("written", "hope", "said"),
    [("7 (5)", 7, "“7 (5)” is taken as 7"), ("half", 15, "so it is full, at 15"), ("", 15, "so it is full, at 15")],
)
def test_present_hope_that_is_no_plain_number(first, written, hope, said):
    assert said in bring(first, built(hope=written))
    assert first[BUILT]["hope"] == hope
    assert written in first[BUILT]["notes"]


def test_a_proficiency_matches_however_it_is_typed(table):
    row = {"name": "Thorn", "dmg": "5", "inj": "18", "load": "2", "prof": "SWORDS."}
    bring(table, tracked(weapons=[row], rewardsList=[]))
    assert table.thing(TRACKED, "gear", "Thorn")["type"] == "Sword"
