import pytest

from tests.other_tools import bring, built, figures_of

NAME = "Ingólf Ł"
CULTURES = (
    "barding beorning lakeman woodman woodmanMH rohir dunlending manOfBree manOfMinasTirith dunedain dwarf dwarfIH "
    "dwarfGM dwarfBM elf waywardElf elfOfLorien highElfRivendell hobbit hobbitVA breeHobbit"
)


@pytest.fixture
def table(make_table):
    return make_table(rules="first-edition")


def test_a_veteran_arrives_with_nothing_counted_twice(table):
    report = bring(table, built())
    assert table.of(NAME, "max_endurance", "endurance", "max_hope", "hope", "parry") == (31, 24, 15, 9, 2)
    assert table.of(NAME, "valour", "wisdom", "standing", "treasure", "adjustments") == (3, 3, 2, 27, [])
    assert table.of(NAME, "experience", "total_experience", "advancement_points") == (4, 38, 6)
    assert table.of(NAME, "shadow", "permanent_shadow", "fatigue", "wound") == (3, 1, 3 + 12 + 1, "treated")
    assert table[NAME]["favoured_bonus"] == {"body": 3, "heart": 1, "wits": 3}
    assert table.of(NAME, "specialities", "features", "flaws") == (
        ["Old lore", "Burglary"],
        ["True-hearted"],
        ["Grasping"],
    )
    assert sorted(table[NAME]["favoured"]) == ["Great bow", "Persuade"]
    assert (table[NAME]["weapon_skills"]["(Swords)"], table[NAME]["marks"]["Custom"]) == (3, 2)
    assert [(each["name"], each["rewards"], each["dropped"], each["adjustments"]) for each in table[NAME]["gear"]] == [
        ("Long sword", ["Grievous"], False, []),
        ("Dagger", [], False, []),
        ("Great bow", ["Dalish Longbow"], True, []),
        ("Mail shirt", [], False, []),
    ]
    assert table[NAME]["notes"].splitlines() == [
        "Fellowship notes: Standing with ravens 1+1",
        "Señor 🐉",
        "Tale of years: 2947 · Left Dale",
    ]
    assert [each.name for each in table.session.game.hero(NAME).belongings] == ["Rope"]
    assert "Gifted: The file does not say what was chosen" in report


def test_each_of_its_cultures_is_another_of_ours(table):
    for culture in CULTURES.split():
        bring(table, built(name=culture, culture=culture))
    assert len({hero["culture"] for hero in table.state["heroes"]}) == 21
    assert table["woodmanMH"]["culture"] == "Woodmen of Mountain Hall"
    assert {hero["max_endurance"] for hero in table.state["heroes"]} == {31}


def test_what_the_rules_lack_is_kept_and_reported(table):
    gear = [{"id": "mailShirt", "enc": "9", "carried": True}]
    report = bring(
        table, built(virtues=["wolfTamer"], rewards=["moonBlade", "elvenCloak"], gear=gear, standing="2 (Dale)")
    )
    assert [each["name"] for each in table[NAME]["own_virtues"]] == ["Wolf tamer"]
    assert table.thing(NAME, "gear", "Elven Cloak")["type"] == "Keepsake"
    assert (table[NAME]["max_endurance"], figures_of(table, NAME, "Mail shirt")["encumbrance"]) == (31, 9)
    for kept in ("Moon blade", "2 (Dale)"):
        assert kept in report
        assert kept in table[NAME]["notes"]
