import pytest

from tests.table import LoadedDice
from tor_desktop.campaign.session import RandomDice
from tor_desktop.editions.second.actions.creation import CreateHero
from tor_desktop.editions.second.hero_builder import HeroBuilder

CHOICES = {
    "name": "Hannar",
    "age": 60,
    "culture": "Dwarves",
    "attribute_set": 1,
    "culture_skill": "Craft",
    "major_proficiency": "Axes",
    "minor_proficiency": "Swords",
    "features": ["Proud", "Wary"],
    "calling": "Champion",
    "calling_skills": ["Awe", "Athletics"],
    "speciality": "Orcs",
    "skills": {"Scan": 4, "Hunting": 1},
    "proficiencies": {"Swords": 2},
    "gear": ["Great axe", "Coat of mail"],
    "useful_items": [{"name": "Lantern", "skill": "Scan"}],
    "reward": "Keen",
    "virtue": "Hardiness",
}


def test_a_hero_made_by_the_rules(make_table):
    table = make_table()
    table.do("create-hero", **CHOICES)
    hero = table["Hannar"]
    assert table.of("Hannar", "strength", "heart", "wits", "endurance", "hope", "parry") == (7, 2, 5, 31, 10, 15)
    assert table.of("Hannar", "valour", "wisdom", "treasure", "load") == (1, 1, 0, 10)
    assert (hero["skills"]["Scan"], hero["skills"]["Travel"], hero["proficiencies"]["Swords"]) == (4, 3, 2)
    assert table.of("Hannar", "favoured", "features") == (
        ["Awe", "Athletics", "Craft"],
        ["Proud", "Wary", "Enemy-lore (Orcs)"],
    )
    assert (hero["mounts"][0]["type"], table.thing("Hannar", "gear", "Great axe")["rewards"]) == ("Pack-pony", ["Keen"])


def test_by_the_book_alone_a_hero_starts_with_treasure_and_no_listed_mount(make_table):
    table = make_table(off=["treasure-spending", "mounts"], dice=LoadedDice(4))
    table.do("create-hero", **CHOICES | {"attribute_set": 0})
    assert table.of("Hannar", "treasure", "mounts", "load", "strength", "heart") == (90, [], 10, 6, 4)


@pytest.mark.parametrize(
    ("kind", "change", "named"),
    [
        ("not-allowed", {"skills": {"Scan": 4, "Hunting": 2}}, "Swords 2"),
        ("not-allowed", {"skills": {"Scan": 5}}, "Scan 5"),
        ("not-allowed", {"gear": ["Great axe", "Great shield"]}, "Great shield"),
        ("not-allowed", {"gear": ["Great axe", "Axe"]}, "Axe"),
        ("not-allowed", {"gear": ["Great axe", "Bow"]}, "Bow"),
        ("not-allowed", {"virtue": "Stone-hard"}, "Stone-hard"),
        ("not-allowed", {"features": ["Merry", "Proud"]}, "Merry"),
        ("not-allowed", {"useful_items": [{"name": name} for name in "abcd"]}, "3 useful items"),
        ("bad-input", {"calling_skills": ["Awe"]}, "favoured skills of the calling"),
        ("bad-input", {"culture": "Dwarfs of Durin"}, "Durin's Folk"),
    ],
)
def test_an_illegal_choice_is_refused(make_table, kind, change, named):
    assert named in make_table().refuse(kind, "create-hero", **CHOICES | change)


def test_changing_culture_keeps_what_still_fits_and_names_the_rest(make_table):
    table = make_table()
    builder = HeroBuilder(table.session.game, table.action("create-hero", **CHOICES | {"culture": "Bardings"}))
    assert (builder.choices.features, builder.choices.calling, builder.choices.virtue) == (
        ("Proud",),
        "champion",
        "hardiness",
    )
    assert all(name in " ".join(builder.misfits) for name in ("Craft", "Axes", "Wary", "Great axe"))


@pytest.mark.parametrize(("settings", "budget"), [([], 10), (["solo-experience"], 15)])
def test_every_random_hero_is_legal_and_within_budget(make_table, settings, budget):
    table, cultures = make_table(on=settings), set()
    tables = table.session.game.tables
    for seed in range(150):
        game = table.session.game.fork(RandomDice(seed))
        game.run(CreateHero(surprise=True))
        (hero,) = game.heroes
        culture, kinds = tables.cultures[hero.culture], [tables.gear[item.type] for item in hero.gear]
        cultures.add(hero.culture)
        on_skills = sum(sum([1, 2, 3, 5][culture.skills.get(key, 0) : rank]) for key, rank in hero.skills.items())
        # The free ranks 2 and 1 are worth 6 and 2.
        on_proficiencies = sum(sum([2, 4, 6][:rank]) for rank in hero.proficiencies.values()) - 8
        assert on_skills + on_proficiencies <= budget
        assert max(hero.skills.values()) <= 4
        assert max(hero.proficiencies.values()) <= 3
        assert hero.strength + hero.heart + hero.wits == (15 if hero.culture in ("rangers", "rivendell") else 14)
        assert (len(set(hero.favoured)), len(hero.features), len(hero.virtues)) == (3, 3, 1)
        assert tables.virtues[hero.virtues[0].id].ordinary
        assert sum(len(item.rewards) for item in hero.gear) == 1
        assert not {item.type for item in hero.gear} & set(culture.forbidden_gear)
        assert sorted(kind.proficiency for kind in kinds if kind.proficiency) == sorted(hero.proficiencies)
        assert game.hooks.conditions(game, hero) == []
        livings = list(tables.living)
        assert all(
            livings.index(kind.least_living or "poor") <= livings.index(hero.standard_of_living) for kind in kinds
        )
    assert cultures == set(tables.cultures)


def test_a_rider_of_rohan_under_a_culture_of_the_groups_own(make_table):
    table = make_table()
    table.do(
        "add-culture", name="Men of Rohan", endurance=22, hope=8, parry=10, like="Bardings", skills={"Athletics": 2}
    )
    table.do("create-hero", culture="men of rohan", attribute_set=1, virtue="Nimbleness", name="Éadric", surprise=True)
    assert table.of("Éadric", "max_endurance", "parry") == (27, 13)
    assert table["Éadric"]["mounts"][0]["type"] == "Battle-trained Rouncey"


def test_ten_years_from_creation_to_a_playing_heir(make_table):
    table = make_table(dice=RandomDice(1))
    table.do("create-hero", **CHOICES)
    table.do("add-holding", "Hannar", name="Forge", rating=8)
    table.do("set-gear", "Hannar", type="Sword", name="Frost", rewards=["Cleaving", "Keen"], dormant=["Fell"])
    for year in range(10):
        for _ in range(3):
            table.do("end-sitting")
        table.do("award", treasure=10)
        table.do("begin-phase", years_end=True)
        table.do("holding-upkeep", holding="Forge", roll=9)
        if year == 5:
            table.do("raise-standard-of-living", "Hannar", overrule="A gift made up the price")
        elif year > 5:
            table.do("raise-heir", "Hannar", name="Litr", amount=5)
        table.do("end-phase")
    assert table.of("Hannar", "age", "adventure_points", "heir") == (70, 70, {"name": "Litr", "reserve": 20})
    bequest = {"heirlooms": ["Great axe", "Frost"], "holdings": ["Forge"], "mounts": ["Pack-pony"], "heritage": "Craft"}
    own = {
        "name": "",
        "culture_skill": "Travel",
        "skills": {"Scan": 4, "Travel": 4},
        "proficiencies": {"Axes": 3, "Swords": 2},
    }
    heir = CHOICES | bequest | own | {"heir_of": "Hannar", "gear": ["Axe"]}
    table.refuse("wrong-time", "create-hero", **heir)
    table.do("set-status", "Hannar", status="retired")
    table.do("create-hero", **heir)
    assert table.of("Litr", "standard_of_living", "favoured") == ("Rich", ["Awe", "Athletics", "Craft", "Travel"])
    frost = table.thing("Litr", "gear", "Frost")
    assert (frost["rewards"], frost["dormant"]) == (["Cleaving"], ["Keen", "Fell"])
    assert [len(table[name][field]) for name in ("Litr", "Hannar") for field in ("holdings", "mounts", "gear")] == [
        1,
        2,
        3,
        0,
        0,
        1,
    ]
    table.refuse(
        "already-done", "create-hero", **heir | {"name": "Twin", "heirlooms": [], "holdings": [], "mounts": []}
    )
    table.do("end-sitting")
    table.do("begin-phase", years_end=True)
    table.do("raise-skill", "Litr", skill="Healing")
    assert (table.state["year"], table["Litr"]["skill_points"]) == (2975, 3 + 5 - 4)


def test_a_culture_of_the_groups_own_can_be_corrected(make_table):
    table = make_table()
    table.do("add-culture", name="Easterlings", endurance=20, hope=8, parry=12, attribute_sets=["5/7/2"])
    table.do("create-hero", culture="Easterlings", name="Bór", virtue="Nimbleness", surprise=True)
    table.do("add-culture", name="Easterlings", endurance=18, hope=8, parry=14)
    assert table.of("Bór", "max_endurance", "endurance", "parry") == (23, 23, 17)
    table.refuse("bad-input", "add-culture", name="Bardings", endurance=1, hope=1, parry=1)
