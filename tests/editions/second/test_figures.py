import pytest

from tests.table import barding, dwarf
from tor_desktop.campaign.session import Session
from tor_desktop.editions.second import figures, gear


def derived(table, name="Náin"):
    game = table.session.game
    hero = game.hero(name)
    found = {key: figure.total for key, figure in figures.all_figures(game.tables, hero).items()}
    for item in hero.gear:
        found |= {
            f"{item.name} {key}": gear.gear_figure(game.tables, hero, item, key).total for key in gear.FIGURE_NAMES
        }
    return found


@pytest.mark.parametrize(
    ("culture", "endurance", "hope", "parry", "living"),
    [
        ("Bardings", 25, 13, 16, "Prosperous"),
        ("Dwarves of Durin's Folk", 27, 13, 14, "Prosperous"),
        ("Elves of Lindon", 25, 13, 16, "Frugal"),
        ("Hobbits of the Shire", 23, 15, 16, "Common"),
        ("Men of Bree", 25, 15, 14, "Common"),
        ("Rangers of the North", 25, 11, 18, "Frugal"),
    ],
)
def test_the_core_cultures(make_table, culture, endurance, hope, parry, living):
    table = make_table(barding(culture=culture, strength=5, heart=5, wits=4))
    fields = ("max_endurance", "endurance", "max_hope", "hope", "parry", "standard_of_living", "strength_tn", "wits_tn")
    assert table.of("Idunn", *fields) == (endurance, endurance, hope, hope, parry, living, 15, 16)


def test_every_culture_passes_the_checks_of_the_rules(make_table):
    tables = make_table(on=["mounts"]).session.game.tables
    assert len(tables.cultures) == 12
    for culture in tables.cultures.values():
        assert [sum(each) for each in culture.attribute_sets] == [14] * 6
        assert culture.endurance + culture.hope + culture.parry == 40
        assert sum({1: 1, 2: 3, 3: 6}[rank] for rank in culture.skills.values()) == 29
        assert len(culture.features) == 8
        assert set(culture.features) <= set(tables.features)
        assert len(culture.virtues) >= 6
        assert set(culture.virtues) <= set(tables.virtues)
        assert set(culture.forbidden_gear) <= set(tables.gear)
        assert culture.starting_mount in ("", *tables.mounts.types)
    cultural = {key for key, virtue in tables.virtues.items() if not virtue.ordinary}
    assert cultural == {key for culture in tables.cultures.values() for key in culture.virtues}
    assert all(skill.items for skill in tables.skills.values())


def test_load_explains_itself(make_table):
    game = make_table(dwarf()).session.game
    load = figures.load(game.tables, game.hero("Náin"))
    assert load.parts == (("Great axe", 4), ("Mail-shirt", 9), ("Helm", 4), ("Redoubtable: armour halved", -6))
    assert load.total == 11


def test_a_dwarf_takes_off_cunning_make_before_halving_and_never_halves_a_shield(make_table):
    table = make_table(dwarf(gear=[{"name": "Coat of mail", "rewards": ["Cunning Make"]}, "Shield"]))
    assert table["Náin"]["load"] == 5 + 4


def test_weary_and_miserable_begin_at_the_mark(make_table):
    table = make_table(dwarf(endurance=12, hope=4, shadow=2, scars=1))
    assert table.of("Náin", "weary", "miserable") == (False, False)
    table.do("edit-hero", "Náin", endurance=11, hope=3)
    assert table.of("Náin", "weary", "miserable") == (True, True)


def test_rewards_change_the_gear(make_table):
    sword = {"name": "Long sword", "rewards": ["Fell", "Grievous", "Keen"]}
    mail = {"name": "Coat of mail", "rewards": ["Mithril Armour", "Ancient Close-fitting"]}
    found = derived(
        make_table(barding(valour=5, gear=[sword, mail, {"name": "Shield", "rewards": ["Reinforced"]}])), "Idunn"
    )
    assert [found[f"Long sword {key}"] for key in ("damage", "injury", "two_handed_injury", "piercing")] == [
        6,
        18,
        20,
        9,
    ]
    assert [found[key] for key in ("Coat of mail load", "protection", "protection_bonus", "shield", "parry")] == [
        6,
        4,
        5,
        3,
        14,
    ]


@pytest.mark.parametrize(
    ("virtue", "figure", "gain"),
    [
        ("Hardiness", "max_endurance", 2),
        ("Confidence", "max_hope", 2),
        ("Nimbleness", "parry", 1),
        ("Stone-hard", "max_endurance", 1),
    ],
)
def test_virtues_change_the_numbers(make_table, virtue, figure, gain):
    assert make_table(dwarf(virtues=[virtue]))["Náin"][figure] == make_table(dwarf())["Náin"][figure] + gain


def test_removing_any_virtue_or_reward_gives_back_the_earlier_numbers(make_table):
    table = make_table(dwarf(endurance=20, gear=["Spear", "Bow", "Mail-shirt", "Helm", "Shield"]))
    tables, before = table.session.game.tables, (derived(table), table.state)
    for virtue in tables.virtues.values():
        choices = {"attribute": "Wits"} if virtue.effects.chosen_target_number else {}
        table.do(
            "add-virtue",
            "Náin",
            virtue=virtue.name,
            skills=["Awe", "Song", "Hunting"][: virtue.skill_choices],
            overrule="A trial",
            **choices,
        )
        table.do("remove-virtue", "Náin", virtue=virtue.name)
        assert (derived(table), table.state) == before, virtue.name
    for key, reward in tables.rewards.items():
        item = next(each for each in table.session.game.hero("Náin").gear if not gear.misfit(tables, each, key, ()))
        table.do("set-gear", "Náin", type=item.type, replaces=item.name, rewards=[reward.name])
        assert (derived(table) != before[0]) == (reward.effects != type(reward.effects)()), reward.name
        table.do("set-gear", "Náin", type=item.type, replaces=item.name)
        assert (derived(table), table.state) == before, reward.name


def test_settings_change_the_figures(make_table):
    hero = dwarf(wisdom=4, virtues=["Hardiness", "Prowess"], prowess=["Heart"])
    assert make_table(hero).of("Náin", "heart_tn", "max_endurance") == (17, 31)
    assert make_table(hero, on=["short-campaign", "hardiness-by-wisdom"]).of("Náin", "heart_tn", "max_endurance") == (
        15,
        33,
    )


def test_any_derived_number_takes_a_labelled_adjustment(make_table):
    table = make_table(dwarf(mounts=[{"name": "Bill", "type": "Pack-pony"}]))
    table.do("adjust", "Náin", figure="Heart TN", label="A curse", amount=2)
    table.do("adjust", "Náin", figure="load", item="great axe", label="Hollow haft", amount=-1)
    table.do("adjust", "Náin", figure="vigour", item="Bill", label="Oats", amount=1)
    table.do("adjust", figure="fellowship", label="An oath", amount=2)
    assert (*table.of("Náin", "heart_tn", "load"), table.thing("Náin", "mounts", "Bill")["vigour"]) == (20, 10, 2)
    assert table.state["fellowship"] == 3
    table.do("adjust", "Náin", figure="heart_tn", label="a curse", amount=0)
    assert table["Náin"]["heart_tn"] == 18


def test_a_shown_hero_can_be_copied_in_again(sample, make_table):
    with Session(sample) as session:
        shown = [session.edition.describe_hero(session.game, hero) for hero in session.game.heroes]
    table = make_table(*shown)
    assert [
        table.session.edition.describe_hero(table.session.game, hero) for hero in table.session.game.heroes
    ] == shown


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"hope": 11}, "maximum is 10"),
        ({"carried_treasure": 3}, "Treasure"),
        ({"virtues": ["Prowess"]}, "prowess"),
        ({"culture": "Men of Rohan"}, "add-culture"),
        ({"name": "IDUNN"}, "already a hero"),
        ({"name": "The Company"}, "purse"),
        ({"skills": {"Scan": 2, "scan": 3}}, "twice"),
        ({"skills": {"Scan": 7}}, "6 or less"),
    ],
)
def test_an_impossible_sheet_is_refused(make_table, fields, named):
    assert named in make_table(barding()).refuse("bad-input", "add-hero", **dwarf(**fields))


def test_correcting_a_mistyped_attribute_neither_heals_nor_harms(make_table):
    table = make_table(dwarf(endurance=24))
    assert "Endurance 24 → 18" in table.do("edit-hero", "Náin", strength=1)
    table.do("edit-hero", "Náin", strength=7)
    assert table["Náin"]["endurance"] == 24


def test_correcting_an_own_culture_keeps_what_the_rules_page_set(make_table, run):
    table, culture = make_table(), {"name": "Elkfolk", "endurance": 20, "parry": 12, "blessing": "Tough"}
    table.do("add-culture", hope=8, **culture)
    table.do("add-hero", **dwarf(culture="Elkfolk"))
    run("rules", table.path, "--set", "cultures.own-elkfolk.blessing.effects.max_endurance", 3)
    table.do("add-culture", hope=9, **culture)
    assert table.of("Náin", "max_endurance", "max_hope") == (7 + 20 + 3, 2 + 9)


def test_a_proficiency_is_never_favoured(make_table):
    make_table(dwarf()).refuse("not-allowed", "mark-favoured", "Náin", skill="Axes")
