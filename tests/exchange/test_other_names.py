"""Names in another language, near misses, and those that only the user can match."""

import json

import pytest

from tests.other_tools import actor, armour, bring, built, effect, item, roster, tracked, weapon
from tor_desktop.importers.word_lists import translated, word_list

NAME = "Sólveig"
# A hero of 5/7/2.
RANGER = {"endurance": 5 + 20, "hope": 7 + 6, "parry": 2 + 14}


@pytest.fixture
def table(make_table):
    return make_table()


@pytest.fixture
def polish(tmp_path):
    things = item("virtues", "Zwinność"), item("trait", "Ostry"), item("reward", "Ostry")
    document = actor(weapon("Bow", "bows", 3, 14, 2), *things, parry=15)
    document["system"]["biography"]["calling"] = {"value": "Uczony"}
    (path := tmp_path / "hero.json").write_text(json.dumps(document), encoding="utf-8")
    return path


def test_every_translation_is_of_one_row_that_exists(table):
    tables = table.session.game.tables
    features = {*tables.features, *(each.feature for each in tables.callings.values())}
    rows = {"culture": tables.cultures, "blessing": tables.cultures, "calling": tables.callings, "feature": features}
    rows |= {"virtue": tables.virtues, "reward": tables.rewards, "gear": tables.gear}
    for kind, names_by_id in word_list("second-edition").items():
        for key, names in names_by_id.items():
            assert key in rows[kind]
            if kind != "blessing":
                assert {found for name in names for found in translated("second-edition", kind, name)} == {key}


@pytest.mark.parametrize(
    ("culture", "virtue", "reward", "bow", "mail"),
    [
        ("Rôdeur du Nord", "Vivacité", "Dévastateur", "Grand arc", "Cotte de mailles"),
        ("WALDLÄUFER DES NORDENS", "Flinkheit", "Verheerend (Waffe)", "Großer Bogen", "Kettenpanzer"),
        ("Montaraz del Norte", "Agilidad", "Devastadora", "Gran arco", "Cota de malla"),
    ],
)
def test_a_hero_in_another_language(table, culture, virtue, reward, bow, mail):
    gear = weapon(bow, "bows", 4 + 1, 16, 4), armour(mail, "mail", 4, 12)
    figures = RANGER | {"parry": RANGER["parry"] + 1}
    bring(table, actor(*gear, item("virtues", virtue), item("reward", reward), culture=culture, **figures))
    assert table.of(NAME, "culture", "virtues", "adjustments") == ("Rangers of the North", ["Nimbleness"], [])
    assert [(each["name"], each["type"], each["rewards"], each["adjustments"]) for each in table[NAME]["gear"]] == [
        (bow, "Great bow", ["Grievous"], []),
        (mail, "Coat of mail", [], []),
    ]


def test_a_language_that_we_lack_is_told_by_the_files_facts(table):
    bold = item("trait", "Śmiały") | {"flags": {"babele": {"originalName": "Bold"}}}
    hardy = item("virtues", "Krzepa", effect("resources.endurance.max", 2))
    fell = item("reward", "Srogi", effect("bonuses.combat.injury", 2))
    bow = weapon("Długi łuk", "bows", 4, 16, 4)
    report = bring(table, actor(bold, hardy, fell, bow, culture="Strażnicy Północy", **RANGER))
    assert table.of(NAME, "culture", "features", "virtues") == ("Rangers of the North", ["Bold"], ["Hardiness"])
    assert [(each["type"], each["rewards"]) for each in table[NAME]["gear"]] == [("Great bow", ["Fell"])]
    assert "Krzepa: Taken to be Hardiness, which has the same effect." in report


@pytest.mark.parametrize(
    ("culture", "blessing", "features", "ours"),
    [
        ("Woodmen of the Wild", "Wood-Goer", [], "Woodmen of Wilderland"),
        ("Bardlings", "Stouthearted", [], "Bardings"),
        ("Silvan Elves", "", [item("trait", "FOLK OF THE DUSK")], "Elves of Mirkwood"),
    ],
)
def test_a_near_miss_is_settled_by_the_blessing(table, culture, blessing, features, ours):
    assert "from the blessing" in bring(table, actor(*features, culture=culture, blessing=blessing))
    assert table[NAME]["culture"] == ours


def test_in_a_roster_an_answer_for_anyone_leaves_a_translated_culture_alone(table):
    heroes = tracked(culture="Hobbits de la Comté"), tracked(name="Odo", culture="", blessing="")
    bring(table, roster(*heroes), cultures={"": "Bardings"})
    assert [hero["culture"] for hero in table.state["heroes"]] == ["Hobbits of the Shire", "Bardings"]


def test_a_guess_can_be_refused(table):
    bring(table, actor(item("virtues", "Assurance", description="Never blushes")), names={"Assurance": "own"})
    assert table.thing(NAME, "own_virtues", "Assurance")["note"] == "Never blushes"


def test_a_reward_that_is_sent_to_the_notes_stays_off_the_gear(table):
    arms = weapon("Axe", "axes", 5, 18 + 2, 2), weapon("Bow", "bows", 3, 14, 2)
    bring(table, actor(*arms, item("reward", "Fell")), names={"Fell": "own"})
    assert [each["rewards"] for each in table[NAME]["gear"]] == [[], []]


def test_the_first_edition_can_be_matched_too(make_table):
    table = make_table(rules="first-edition")
    document = built(virtues=["toughness"], gear=[{"id": "byrnie", "enc": "12", "carried": True}])
    bring(table, document, names={"Toughness": "Resilience", "byrnie": "Mail shirt"})
    assert table.of("Ingólf Ł", "virtues", "adjustments") == (["Resilience"], [])
    assert table.thing("Ingólf Ł", "gear", "Byrnie")["type"] == "Mail shirt"


def test_names_are_matched_on_the_command_line(table, run, polish):
    assert "“Zwinność”" in run("import", table.path, polish, "--dry-run").partition("To say which")[2]
    pairs = ("zwinnosc=nimbleness", "Uczony=Scholar", "reward:Ostry=Keen", "feature:Ostry=Stern")
    run("import", table.path, polish, *(f"--match={pair}" for pair in pairs))
    table.session.refresh()
    assert table.of(NAME, "calling", "virtues", "features") == ("Scholar", ["Nimbleness"], ["Stern"])
    assert table[NAME]["gear"][0]["rewards"] == ["Keen"]


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("Zwinność", "THEIRS=OURS"),
        ("Zwinność=Nimble", "Did you mean Nimbleness"),
        ("Zwin=Nimbleness", "no unknown name “Zwin”. These can be matched: “Uczony”"),
    ],
)
def test_a_wrong_match_is_named(table, run, polish, pair, cause):
    assert cause in run("import", table.path, polish, "--match", pair, status=1)
