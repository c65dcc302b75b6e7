import pytest

from tests.table import ecgalf, gismund
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.editions.first.actions.creation import CreateHero
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.dice import chance


def derived(table, name="Gismund"):
    game = table.session.game
    found = {key: figure.total for key, figure in game.hooks.figures(game, game.hero(name)).items()}
    items = game.hooks.item_figures(game, game.hero(name))
    return found | {f"{item.name} {key}": figure.total for _, item, figures in items for key, figure in figures.items()}


def test_the_rule_data_passes_the_checks_of_the_rules(make_table):
    tables = make_table().session.game.tables
    assert len(tables.cultures) == 21
    for key, culture in tables.cultures.items():
        assert sum({1: 1, 2: 3, 3: 6}[rank] for rank in culture.skills.values()) == (
            24 if key == "blue-mountains" else 29
        )
        backgrounds = (culture.backgrounds or tables.cultures[culture.backgrounds_of].backgrounds).values()
        assert [len(each.features) for each in backgrounds] == [8] * 6
        assert len({sum(each.attributes) for each in backgrounds}) == 1
        assert {*culture.favoured_options, *(each.skill for each in backgrounds)} <= set(tables.skills)
        assert set(culture.virtues) <= set(tables.virtues)
        assert set(culture.rewards) <= set(tables.rewards)
        assert set(culture.blessings) <= set(tables.blessings)
        assert {skill for each in culture.weapon_sets for skill in each.ranks} <= set(tables.weapon_skills)
    kinds = {*tables.gear, *(tag for kind in tables.gear.values() for tag in kind.tags)}
    assert {each for reward in tables.rewards.values() for each in reward.on} <= kinds


def test_derived_figures(make_table):
    found = derived(
        make_table(gismund(virtues=["Fell-handed", "Gifted (Wits)"], treasure=9, carried_treasure=3, travel_fatigue=2))
    )
    expected = {"max_endurance": 29, "max_hope": 15, "parry": 2, "shield": 2, "protection": 3, "fatigue": 22}
    expected |= {"damage": 6, "ranged_damage": 5, "favoured_body": 8, "favoured_wits": 5}
    assert {key: found[key] for key in expected} == expected


def test_treasure_can_be_weightless(make_table):
    assert make_table(gismund(treasure=9, carried_treasure=9), on=["weightless-treasure"])["Gismund"]["fatigue"] == 17


@pytest.mark.parametrize(("gear", "fatigue"), [(["Mail shirt"], 12 - 8 + 2), (["Axe"], 2)])
def test_a_dwarf_takes_favoured_heart_off_encumbrance_only(make_table, gear, fatigue):
    assert make_table(gismund(culture="Dwarves", gear=gear, travel_fatigue=2))["Gismund"]["fatigue"] == fatigue


def test_qualities(make_table):
    axe, mail = (
        {"name": "Axe", "rewards": ["Keen", "Fell", "Grievous"]},
        {"name": "Mail shirt", "rewards": ["Cunning Make"] * 2},
    )
    table = make_table(gismund(gear=[axe, mail, {"name": "Helm", "rewards": ["Close-fitting"]}]))
    found = derived(table)
    assert [
        found[key] for key in ("Axe edge", "Axe injury", "Axe damage", "Mail shirt encumbrance", "protection_bonus")
    ] == [10, 20, 7, 8, 5]
    table.refuse("not-allowed", "set-gear", "Gismund", type="Sword", rewards=["Keen", "Keen"])
    table.refuse("not-allowed", "set-gear", "Gismund", type="Helm", rewards=["Cunning Make"] * 4)


def test_mastery_dice_go_beyond_six(make_table):
    virtues = [
        "Skill Mastery (Inspire)",
        "Fear Mastery",
        "Fear Mastery",
        "Protection Mastery (Mail)",
        "Protection Mastery (Leather)",
    ]
    table = make_table(gismund(skills={"Inspire": 6}, virtues=virtues))
    game = table.session.game
    assert game.hooks.rank_chance(game, game.hero("Gismund"), "inspire", 6) == (14, chance(7, 14))
    assert (derived(table)["fear_dice"], derived(table)["protection"]) == (4, 4)


def test_a_shown_hero_can_be_copied_in_again(make_table, tmp_path):
    with Session(create_sample(tmp_path, "first-edition")) as session:
        shown = [session.edition.describe_hero(session.game, hero) for hero in session.game.heroes]
    table = make_table(*shown)
    assert [
        table.session.edition.describe_hero(table.session.game, hero) for hero in table.session.game.heroes
    ] == shown


def test_corrections(make_table):
    table = make_table(ecgalf())
    table.do(
        "edit-hero", "Ecgalf", background="the hound", marks={"Custom": 2}, favoured_bonus={"Heart": 3}, wound="treated"
    )
    hero = table["Ecgalf"]
    assert (hero["background"], hero["marks"]["Custom"], hero["favoured_bonus"]["heart"], hero["wound"]) == (
        "The Hound",
        2,
        3,
        "treated",
    )
    table.refuse("bad-input", "edit-hero", "Ecgalf", marks={"Custom": 4})


CHOICES = {
    "name": "Regin", "age": 70, "culture": "Dwarves", "weapon_set": 2, "specialities": ["Smoking", "Trading"],
    "background": "Far Trader", "features": ["Eager", "Hardy"], "calling": "Scholar",
    "calling_skills": ["Lore", "Search"],
    "best_attribute": "Heart", "second_attribute": "Wits", "skills": {"Craft": 4}, "weapon_skills": {"Mattock": 3},
    "gear": ["Mattock", "Mail shirt"], "higher": "Valour", "reward": "Helm of Awe",
}  # fmt: skip


def test_a_hero_made_by_the_rules(make_table):
    table = make_table()
    table.do("create-hero", **CHOICES)
    assert table.of("Regin", "body", "heart", "wits", "endurance", "hope", "valour", "wisdom") == (7, 2, 5, 30, 8, 2, 1)
    assert table.of("Regin", "favoured", "favoured_bonus") == (
        ["Craft", "Courtesy", "Search", "Lore", "Mattock"],
        {"body": 1, "heart": 3, "wits": 2},
    )
    assert table.of("Regin", "fatigue", "standard_of_living") == (3 + 12 + 6 - 5, "Rich")


@pytest.mark.parametrize(
    "change",
    [
        {"skills": {"Craft": 4, "Awe": 1}},
        {"weapon_skills": {"(Axes)": 1}},
        {"gear": ["Great bow"]},
        {"reward": "Lucky Armour"},
        {"features": ["Eager", "Tall"]},
    ],
)
def test_an_illegal_choice_is_refused(make_table, change):
    make_table().refuse("not-allowed", "create-hero", **CHOICES | change)


def test_every_random_hero_is_legal_and_within_budget(make_table):
    table, cultures = make_table(), set()
    tables = table.session.game.tables
    for seed in range(200):
        game = table.session.game.fork(RandomDice(seed))
        game.run(CreateHero(surprise=True))
        (hero,) = game.heroes
        culture = tables.cultures[hero.culture]
        cultures.add(hero.culture)
        on_skills = sum(sum(range(culture.skills.get(key, 0) + 1, rank + 1)) for key, rank in hero.skills.items())
        on_weapons = min(
            sum(sum([2, 4, 6, 10][free.ranks.get(key, 0) : rank]) for key, rank in hero.weapon_skills.items())
            for free in culture.weapon_sets
        )
        assert on_skills + on_weapons <= {"rangers": 14, "rivendell": 16}.get(hero.culture, 10)
        assert (sorted(hero.favoured_bonus.values()), hero.valour + hero.wisdom) == ([1, 2, 3], 3)
        assert (len(hero.virtues), sum(len(item.rewards) for item in hero.gear)) == (hero.wisdom - 1, hero.valour - 1)
        assert not {item.type for item in hero.gear} & set(culture.forbidden_gear)
        assert game.hooks.conditions(game, hero) == [], seed
    assert cultures == set(tables.cultures)
