"""Gear arrives as the type and rewards that explain its figures, and nothing counts twice."""

import re

import pytest

from tests.other_tools import actor, armour, bring, built, effect, figures_of, item, tracked, weapon

NAME = "Sólveig"
PARRY, PROTECTION = "bonuses.defense.shieldParry", "bonuses.defense.protection"
PIERCING, INJURY = "bonuses.combat.piercingBlow", "bonuses.combat.injury"
DAMAGE = "bonuses.combat.damage.closedCombat"


@pytest.fixture
def table(make_table):
    return make_table()


def kit(table, name=NAME):
    return [
        (each["type"], each["rewards"], [added["amount"] for added in each["adjustments"]])
        for each in table[name]["gear"]
    ]


def protection(table, name=NAME):
    game = table.session.game
    found = game.hooks.figures(game, game.hero(name))
    return found["protection"].total, found["protection_bonus"].total


@pytest.mark.parametrize("effects", [[], [effect(PROTECTION, 2)]])
def test_close_fitting_that_was_entered_as_dice_is_not_added_again(table, effects):
    worn = armour("Helm", "head", 1, 4), armour("Mail-shirt", "mail", 3 + 2, 9)
    report = bring(table, actor(*worn, item("reward", "Close-fitting", *effects)))
    assert protection(table) == (1 + 5, 0)
    assert table.thing(NAME, "gear", "Mail-shirt")["rewards"] == ["Close-fitting"]
    assert "By the book it is 3d +2" in report


def test_so_in_the_tracker_and_in_the_first_edition(table, make_table):
    bring(table, tracked(armourProt=3, armourLoad=3, armourRewards=["Close-fitting"], rewardsList=[]))
    assert protection(table, "Mirabélla") == (3, 0)
    bring(first := make_table(rules="first-edition"), built(armour="4d", rewards=["closeFitting"]))
    assert protection(first, "Ingólf Ł") == (4, 0)


@pytest.mark.parametrize(
    "keen",
    [
        effect(PIERCING, 9, name="Keen", mode="downgrade"),
        effect(PIERCING, 9, mode="override"),
        effect(PIERCING, -1),
    ],
)
def test_a_weapon_that_pierces_on_a_9_is_keen(table, keen):
    bring(table, actor(weapon("Bow", "bows", 3, 14, 2, keen)))
    assert kit(table) == [("Bow", ["Keen"], [])]
    assert figures_of(table, NAME, "Bow")["piercing"] == 9


def test_an_effect_on_the_actor_that_is_named_after_a_reward_is_that_reward(table):
    bring(table, actor(weapon("Bow", "bows", 3, 14, 2), effects=[effect(PIERCING, -1, name="Keen")]))
    assert (kit(table), table[NAME]["notes"]) == ([("Bow", ["Keen"], [])], "")


def test_typed_figures_become_rewards_only_as_far_as_valour_has_earned_them(table):
    arms = weapon("Axe", "axes", 5 + 1, 18 + 2, 2), weapon("Bow", "bows", 3 + 1, 14 + 2, 2)
    bring(table, actor(*arms))
    assert table[NAME]["valour"] == 3
    assert kit(table) == [("Axe", ["Fell", "Grievous"], []), ("Bow", ["Fell"], [1])]


def test_an_enchanted_quality_that_the_description_names_makes_the_item_famous(table):
    bring(table, actor(weapon("Biter", "axes", 5 + 2, 18, 2, description="Superior Grievous")))
    assert kit(table) == [("Axe", ["Superior Grievous (Dwarven)"], [])]
    assert table.thing(NAME, "gear", "Biter")["famous"]


def test_each_reward_goes_where_it_explains_a_figure_exactly(table):
    blade = weapon("Adder Sword", "swords", 5, 16, 1, notes="A short sword")
    bow = weapon("Yew Bow", "bows", 4 + 1, 16 + 2, 4)
    bring(table, actor(blade, bow, item("reward", "GRIEVOUS (WEAPON)"), item("reward", "FELL (WEAPON)")))
    assert kit(table) == [("Short sword", [], [2]), ("Great bow", ["Grievous", "Fell"], [])]


@pytest.mark.parametrize(
    ("entry", "kind"),
    [
        (weapon("Bow", "bows", 4, 16, 4), "Great bow"),
        (weapon("Father's sword", "swords", 5, 16, 3), "Long sword"),
        (armour("Shield", "shield", 3, 6), "Great shield"),
    ],
)
def test_a_type_that_explains_every_figure_comes_before_a_name(table, entry, kind):
    bring(table, actor(entry))
    assert (kit(table), table[NAME]["gear"][0]["name"]) == ([(kind, [], [])], entry["name"])


def test_a_reward_that_is_both_typed_in_and_an_effect_counts_once(table):
    arms = weapon("Axe", "axes", 5 + 1, 18, 2), armour("Shield", "shield", 2 + 1, 4, effect(PARRY, 1, "Reinforced"))
    report = bring(table, actor(*arms, item("reward", "Grievous", effect(DAMAGE, 1))))
    assert kit(table) == [("Axe", ["Grievous"], []), ("Shield", ["Reinforced"], [])]
    assert "Axe: Damage: Foundry shows 7" in report


@pytest.mark.parametrize(
    ("culture", "owner"),
    [
        ("Bardings", item("virtues", "Durin's Way", effect(PARRY, 2))),
        ("Bardings", item("virtues", "Small Folk", effect("combatAttributes.parry.value", 2))),
        ("Bardings", item("virtues", "Dour-handed", effect("bonuses.combat.heavyBlow", 1))),
        ("Bardings", item("virtues", "Herbal Remedies", effect("bonuses.commonSkills.healing", 1))),
        ("Woodmen", item("trait", "WOOD-GOER", effect(PARRY, 2))),
    ],
)
def test_what_our_rule_gives_in_play_is_neither_an_adjustment_nor_a_note(table, culture, owner):
    endurance, parry = (5 + 22, 2 + 10) if culture == "Woodmen" else (25, 14)
    bring(table, actor(owner, culture=culture, endurance=endurance, parry=parry))
    assert table.of(NAME, "parry", "adjustments", "notes") == (parry, [], "")


def test_another_effect_beside_a_virtue_that_is_counted_twice_stays(table):
    hardy = item("virtues", "Hardiness", effect("resources.endurance.max", 2))
    bring(table, actor(hardy, endurance=25 + 2, effects=[effect("resources.endurance.max", 1, name="Ent-draught")]))
    assert (table[NAME]["max_endurance"], [each["amount"] for each in table[NAME]["adjustments"]]) == (28, [1])


def test_the_hope_of_a_high_destiny_cannot_be_gained_again(table):
    bring(table, actor(item("virtues", "High Destiny", effect("resources.hope.max", 1)), endurance=26))
    assert table.of(NAME, "max_hope", "adjustments") == (15 + 1, [])
    assert [use.used for use in table.session.game.hero(NAME).uses.values()] == [1]


@pytest.mark.parametrize("mode", ["add", "subtract", "multiply", "downgrade", "upgrade", "override", "3", "custom"])
def test_the_report_has_none_of_foundrys_insides(table, mode):
    paths = ("bonuses.stats.load", "bonuses.commonSkills.lore", "penalties.dice.awe", "some.otherModule.field")
    odd = [effect(path, 2, name="Curse", mode=mode) for path in paths]
    report = bring(table, actor(weapon("Bow", "bows", 3, 14, 2, effect(PIERCING, 7, mode=mode)), effects=odd))
    told = report + table[NAME]["notes"]
    assert "Load" in table[NAME]["notes"]
    assert re.findall(r"[a-z]\.[a-z]|[a-z][A-Z]|grade|override|multiply|subtract|custom", told) == []


def test_lifetime_points_a_title_poison_and_belongings_have_their_own_places(table):
    things = [item("miscellaneous", "Torch", quantity=count, description="Pitch") for count in (3, "2")]
    document = actor(*things, effects=[{"statuses": ["poisoned"]}])
    document["system"]["biography"]["title"] = {"value": "Reeve of Dale"}
    assert "the poison is moderate" in bring(table, document)
    hero = table.session.game.hero(NAME)
    assert (hero.title, hero.poison, hero.notes) == ("Reeve of Dale", "moderate", "")
    assert (hero.skill_points, hero.skill_points_spent, hero.adventure_points_spent) == (7, 40 - 7, 0)
    assert [(each.name, each.quantity, each.note) for each in hero.belongings] == [("Torch", 5, "Pitch")]


def test_the_trackers_travelling_gear_is_belongings_and_an_update_keeps_what_it_cannot_hold(table):
    bring(table, tracked(travel="3 x Candle\nApples (6)\n50 feet of rope\nAxe x2"))
    table.do("set-belonging", "Mirabélla", name="Pipe")
    table.do("set-poison", "Mirabélla", grade="severe")
    table.do("set-lifetime-points", "Mirabélla", skill_points=30)
    before = table.session.game.hero("Mirabélla").belongings
    assert [(each.name, each.quantity) for each in before[:4]] == [
        ("Candle", 3),
        ("Apples", 6),
        ("50 feet of rope", 1),
        ("Axe", 2),
    ]
    bring(table, tracked(travel="3 x Candle"), "update")
    hero = table.session.game.hero("Mirabélla")
    assert (hero.belongings, hero.poison, hero.skill_points_spent) == (before, "severe", 30 - 5)
