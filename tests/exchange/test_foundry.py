import json

import pytest

from tests.other_tools import actor, armour, bring, effect, figures_of, item, veteran_actor, weapon

NAME = "Sólveig"


@pytest.fixture
def table(make_table):
    return make_table()


def test_a_veteran_arrives_with_every_figure_and_no_adjustment_that_the_rules_explain(table):
    report = bring(table, veteran_actor())
    assert table.of(NAME, "max_endurance", "endurance", "max_hope", "hope", "parry") == (25 + 2, 19, 15, 9, 14)
    assert table.of(NAME, "valour", "wisdom", "skill_points", "adventure_points", "treasure") == (3, 2, 7, 11, 64)
    assert table.of(NAME, "shadow", "scars", "fatigue", "heart_tn", "wound") == (3, 1, 2, 20 - 7 - 1, None)
    assert table.of(NAME, "calling", "standard_of_living", "favoured") == ("Treasure Hunter", "Very Rich", ["Awe"])
    assert table.of(NAME, "features", "flaws", "prowess") == (["Wilful"], ["Grasping"], ["Heart"])
    assert (table[NAME]["skills"]["Awe"], table[NAME]["proficiencies"]["Spears"]) == (3, 3)
    assert table[NAME]["adjustments"] == [{"figure": "load", "label": "Anvil", "amount": 2}]
    assert table[NAME]["load"] == 3 + 2 + 7 + 4 + 2 + 2
    assert {each["name"]: (each["rewards"], len(each["adjustments"])) for each in table[NAME]["gear"]} == {
        "Spear": (["Fell"], 0),
        "Nightthorn": ([], 1),
        "Mail-shirt": (["Cunning Make"], 0),
        "Shield": (["Reinforced"], 0),
    }
    assert (figures_of(table, NAME, "Nightthorn")["damage"], figures_of(table, NAME, "Shield")["parry"]) == (6, 3)
    assert table.thing(NAME, "gear", "Nightthorn")["note"] == "Found in a barrow"
    assert table.thing(NAME, "own_virtues", "Raven-friend")["note"] == "Ravens bring news."
    assert table[NAME]["useful_items"] == [{"name": "Lantern", "skill": "Scan"}]
    assert table[NAME]["notes"].startswith("Owes Glóin & sons\nSee the innkeeper\n")
    assert "Mount: Smoke · A grey mare" in table[NAME]["notes"]
    for listed in ("Nightthorn: Damage", "Raven-friend", "Anvil", "Mount"):
        assert listed in report


@pytest.mark.parametrize(
    ("typed", "by_effect", "adjusted"), [(15, 0, []), (14, 1, []), (15, 1, []), (17, 1, [3]), (14, 0, [-1])]
)
def test_nimbleness_counts_once(table, typed, by_effect, adjusted):
    effects = [effect("bonuses.defense.shieldParry", 1)] * by_effect
    report = bring(table, actor(item("virtues", "NIMBLENESS", *effects), parry=typed))
    assert table[NAME]["parry"] == 12 + 2 + 1 + sum(adjusted)
    assert [each["amount"] for each in table[NAME]["adjustments"]] == adjusted
    assert ("counted twice" in report) == ((typed, by_effect) == (15, 1))


@pytest.mark.parametrize(("core", "copy_is_off", "hope"), [("14.3", False, 17), ("14.3", True, 17), ("11.3", True, 15)])
def test_an_effect_that_is_copied_to_the_actor_counts_once(table, core, copy_is_off, hope):
    copy = effect("resources.hope.max", 2, origin="Actor.a1.Item.idConfidence", disabled=copy_is_off)
    virtue = item("virtues", "Confidence", effect("resources.hope.max", 2))
    bring(table, actor(virtue, effects=[copy], _stats={"systemId": "tor2e", "coreVersion": core}))
    assert table[NAME]["max_hope"] == hope


def test_a_file_from_before_foundry_10(table):
    old = {"label": "Curse", "changes": [{"key": "data.resources.hope.max", "mode": 5, "value": "12"}]}
    wounded = {"flags": {"core": {"statusId": "wounded"}}}
    text = json.dumps(actor(armour("Helm", "head", 1, 5), effects=[old, wounded], _stats=None))
    for new, former in (('"system"', '"data"'), ('"load"', '"encumbrance"'), ("shadowScars", "permanent")):
        text = text.replace(new, former)
    bring(table, text)
    assert table.of(NAME, "max_hope", "scars", "load") == (12, 1, 5 + 2)
    assert table[NAME]["wound"]["days"] == 6


@pytest.mark.parametrize("typed", [9, 5])
def test_a_dwarfs_armour_is_halved_once_even_if_the_player_did_it(table, typed):
    bring(table, actor(armour("Mail-shirt", "mail", 3, typed), culture="dwarves of durin’s folk"))
    assert table[NAME]["load"] == 5 + 2


def test_a_reward_that_was_never_typed_into_its_weapon_counts_and_is_reported(table):
    report = bring(table, actor(weapon("Axe", "axes", 5, 18, 2), item("reward", "Grievous")))
    assert figures_of(table, NAME, "Axe")["damage"] == 6
    assert "5 there, without Grievous" in report


def test_a_reward_whose_item_cannot_be_told_is_not_guessed(table):
    report = bring(
        table, actor(weapon("Axe", "axes", 5, 18, 2), weapon("Bow", "bows", 3, 14, 2), item("reward", "KEEN"))
    )
    assert [each["rewards"] for each in table[NAME]["gear"]] == [[], []]
    assert "Keen: This reward is not linked" in report
    assert "Reward: Keen" in table[NAME]["notes"]


def test_an_effect_with_no_place_here_is_reported_and_kept(table):
    report = bring(table, actor(effects=[effect("penalties.dice.awe", 1, name="Haunted")]))
    assert "Haunted: In Foundry it gives +1 to the dice lost on Awe rolls." in report
    assert "Haunted gives +1 to the dice lost on Awe rolls" in table[NAME]["notes"]


@pytest.mark.parametrize(
    ("html", "plain"),
    [
        ("<h2>Kin</h2><ul><li><p>Ása</p></li><li>Orm</li></ul>", "Kin\n• Ása\n• Orm"),
        ("<p>2 &lt; 3 <script>alert(1)</script>and 4 < 5<!-- x --></p>", "2 < 3 and 4 < 5"),
        ('<p>Open</p><section class="secret"><p>She is the spy</p></section><p>Shut</p>', "Open\nShut"),
        ("Plain <3 text\n\nstays", "Plain <3 text\n\nstays"),
    ],
)
def test_html_arrives_as_plain_text(table, html, plain):
    report = bring(table, actor(notes=html))
    assert table[NAME]["notes"] == plain
    assert ("marked secret" in report) == ("spy" in html)


def test_a_renamed_actor_is_the_same_hero_and_keeps_what_foundry_cannot_know(table):
    bring(table, actor())
    table.do("edit-hero", NAME, player="Sam", notes="Mount: Bill\nOwes Sam a pint")
    table.do("begin-phase")
    table.do("acquire-mount", NAME, type="Hobby", name="Smoke")
    bring(table, actor(item("mount", "Ash"), name="Sólveig the Bold"), "update")
    (hero,) = table.state["heroes"]
    assert (hero["name"], hero["player"], hero["treasure"]) == ("Sólveig the Bold", "Sam", 64)
    assert [each["name"] for each in hero["mounts"]] == ["Smoke"]
    assert hero["notes"] == "Mount: Ash\nOwes Sam a pint"


def test_a_name_in_brackets_is_kept_and_a_tag_is_not(table):
    bring(table, actor(weapon("Sword (Thorn)", "swords", 4, 16, 2), weapon("BOW [K]", "bows", 3, 14, 2)))
    assert [(each["name"], each["type"]) for each in table[NAME]["gear"]] == [
        ("Sword (Thorn)", "Sword"),
        ("Bow", "Bow"),
    ]


@pytest.mark.parametrize("kind", ["Virtues.", "ｖｉｒｔｕｅｓ"])
def test_an_items_kind_is_told_however_it_is_written(table, kind):
    bring(table, actor(item(kind, "Nimbleness"), parry=15))
    assert table.of(NAME, "virtues", "adjustments") == (["Nimbleness"], [])
