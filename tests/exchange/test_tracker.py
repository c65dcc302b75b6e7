import json
import textwrap

import pytest

from tests.other_tools import bring, figures_of, roster, share_code, tracked

NAME = "Mirabélla"
CONTAINERS = {
    "bare": json.dumps,
    "with a journal": lambda hero: {"_tor2e": "export-v2", "character": hero, "journal": {"entries": []}},
    "roster": roster,
    "from a chat": lambda hero: f"```json\n{json.dumps(hero)}\n```\n",
    "code": share_code,
    "code from a mail": lambda hero: "\r\n".join(textwrap.wrap(share_code(hero), 72)) + "\r\n",
    "link": lambda hero: f"Here she is: https://example.org/tracker/#import={share_code(hero)} Have fun",
}


@pytest.fixture
def table(make_table):
    return make_table()


@pytest.mark.parametrize("container", CONTAINERS)
def test_each_container_gives_the_hero_with_nothing_counted_twice(table, container):
    report = bring(table, CONTAINERS[container](tracked()))
    assert table.of(NAME, "max_endurance", "endurance", "max_hope", "hope", "parry") == (21, 18, 18, 12, 17)
    assert table.of(NAME, "valour", "wisdom", "skill_points", "adventure_points", "treasure") == (3, 3, 5, 9, 4)
    assert table.of(NAME, "shadow", "scars", "load", "age", "wits_tn") == (2, 1, 12 + 1, 41, 14)
    assert table.of(NAME, "adjustments", "prowess", "virtue_skills") == ([], ["Wits"], {"Mastery": ["Song", "Riddle"]})
    assert table.of(NAME, "features", "flaws") == (["Merry", "Keen-eyed", "Enemy-lore (Wargs)"], ["Spiteful"])
    assert [(each["name"], each["rewards"], each["adjustments"]) for each in table[NAME]["gear"]] == [
        ("Bow", ["Grievous"], []),
        ("Spear", ["Fell"], []),
        ("Leather shirt", ["Cunning Make"], []),
        ("Buckler", [], []),
    ]
    assert table.of(NAME, "heir", "notes") == ({"name": "Poppy", "reserve": 6}, "Patron: Bilbo")
    assert "Kept in the notes: Patron." in report


def test_a_share_code_leaves_out_what_a_blank_sheet_has(table):
    bring(table, share_code({"name": "Orm", "culture": "Bardings", "hrtRating": 7}))
    assert table.of("Orm", "strength", "heart", "wits", "valour", "max_endurance", "hope") == (5, 7, 5, 1, 20, 10)


def test_a_roster_brings_all_its_heroes_in_one_step(table):
    before = table.state
    report = bring(table, roster(tracked(), {"name": "", "strRating": 5}, tracked(name="Odo"), tracked(name="ODO")))
    assert [hero["name"] for hero in table.state["heroes"]] == [NAME, "Odo", "ODO 2"]
    assert "1 blank sheet" in report
    table.session.undo()
    assert table.state == before


def test_figures_that_our_rules_do_not_explain_stand_as_labelled_adjustments(table):
    report = bring(table, tracked(endMax=24, strTN=15, hrtTN=12, witTN=12))
    assert table.of(NAME, "max_endurance", "strength_tn", "wits_tn", "prowess") == (24, 15, 12, ["Wits"])
    assert table[NAME]["adjustments"][0] == {"figure": "max_endurance", "label": "From the TOR2e tracker", "amount": 3}
    assert "24 there, 21 by the rules" in report


@pytest.mark.parametrize(
    ("written", "field", "value", "said"),
    [
        ({"age": "30-40"}, "notes", "Patron: Bilbo\nAge: 30-40", "“30-40” is no whole number"),
        ({"witRating": None}, "wits", 0, "Wits: No score is given"),
        ({"fellowship": 0.0, "skillPts": 5.0}, "notes", "Patron: Bilbo", "5 skill points"),
        ({"endCur": 30}, "endurance", 21, "30 there is above the maximum"),
        ({"advPts": -2}, "adventure_points", 0, "“-2”"),
        ({"treasure": 90}, "carried_treasure", 0, "here it is stowed"),
        ({"endCur": 13}, "weary", True, "Weary: Not marked there"),
        ({"calling": "Reclaimers"}, "calling", "Reclaimers", "“Reclaimers” is not in the rule data"),
        ({"otherLoad": 2, "load": 14}, "load", 15, "Other Load: 2"),
        ({"load": 3}, "load", 13, "Load: 4 there, but 13 here"),
    ],
)
def test_nothing_changes_unreported(table, written, field, value, said):
    assert said in bring(table, tracked(**written))
    assert table[NAME][field] == value


def test_an_older_save_has_only_the_text_of_its_virtues_and_rewards(table):
    bring(table, tracked(virtuesList=[], virtues="Confidence — more Hope", rewardsList=[], rewards="Fell — it bites"))
    assert table.of(NAME, "virtues", "max_hope") == (["Confidence"], 18)
    assert table.thing(NAME, "gear", "Spear")["rewards"] == ["Fell"]


def test_magical_items(table):
    items = [
        {"type": "Wondrous Item", "name": "Moon-glass", "blessings": ["Scan", "Lore"]},
        {"type": "Famous Weapon", "name": "Thorn", "qualities": ["Fell", {"name": "Cleaving", "active": False}]},
    ]
    thorn = {"name": "Thorn", "dmg": "3", "inj": "18", "load": "1", "prof": "Swords"}
    bring(table, tracked(magicalItems=items, weapons=[thorn], rewardsList=[]))
    assert table.thing(NAME, "artefacts", "Moon-glass")["skills"] == ["Scan", "Lore"]
    blade = table.thing(NAME, "gear", "Thorn")
    assert [blade[key] for key in ("type", "famous", "rewards", "dormant")] == [
        "Short sword",
        True,
        ["Fell"],
        ["Cleaving"],
    ]
    assert figures_of(table, NAME, "Thorn")["injury"] == 18


@pytest.mark.parametrize(("stored", "rewards", "load"), [(5, [], 5), (3, ["Cunning Make"], 4), (2, [], 2)])
def test_a_dwarfs_armour_is_stored_halved_and_is_not_halved_again(table, stored, rewards, load):
    mail = {"armourNotes": "Mail-shirt", "armourProt": 3, "armourLoad": stored, "armourRewards": rewards}
    report = bring(table, {"name": "Orm", "culture": "Dwarves of Durin's Folk", "profs": {}, "load": stored} | mail)
    assert table["Orm"]["load"] == load
    assert (f"Load: {stored} there, but {load} here" in report) == (load != stored)


def test_an_update_that_raises_a_maximum_leaves_the_present_figure_as_the_file_has_it(table):
    bring(table, tracked(hopeCur=18))
    bring(table, tracked(hopeCur=18, hopeMax=20), "update")
    assert table.of(NAME, "hope", "max_hope") == (18, 20)
