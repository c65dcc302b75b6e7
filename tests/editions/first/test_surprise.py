"""A hero who is drawn by chance can use what they are given."""

import pytest

from tor_desktop.campaign.session import RandomDice
from tor_desktop.editions.first import gear
from tor_desktop.editions.first.hero_builder import Choices, HeroBuilder

BOWS = {"bow", "great-bow"}
# What each of these virtues is no use without.
NEEDS = {
    "fierce-shot": {"great-bow"},
    "swordmaster": {"sword", "long-sword"},
    "deadly-archery": BOWS,
    "fair-shot": {*BOWS, "spear"},
    "dour-handed": {*BOWS, "spear"},
    "shield-fighting": {"buckler", "shield", "great-shield"},
}
CULTURES = ["bardings", "lake-men", "mirkwood", "hobbits", "beornings", "lonely-mountain"]


@pytest.fixture
def draw(make_table):
    game = make_table().session.game

    def draw(**given):
        return game.tables, [HeroBuilder(game, Choices(**given), RandomDice(seed)).hero for seed in range(25)]

    return draw


@pytest.mark.parametrize("culture", CULTURES)
def test_every_weapon_is_one_that_the_hero_has_learnt(draw, culture):
    tables, heroes = draw(culture=culture, higher="valour")
    for hero in heroes:
        weapons = [item.type for item in hero.gear if "weapon" in tables.gear[item.type].tags]
        assert 1 <= len(weapons) <= 4
        assert all(gear.weapon_rank(tables, hero, each) for each in weapons), weapons


@pytest.mark.parametrize("culture", CULTURES)
def test_a_virtue_comes_with_the_gear_that_it_needs(draw, culture):
    _, heroes = draw(culture=culture, higher="wisdom")
    for hero in heroes:
        (virtue,) = hero.virtues
        assert virtue.id not in NEEDS or NEEDS[virtue.id] & {item.type for item in hero.gear}, virtue.id
    assert len({hero.virtues[0].id for hero in heroes}) > 5


def test_armour_that_valour_earns_later_replaces_the_plain_suit_too(make_table):
    table = make_table(rules="first-edition")
    table.do("add-hero", name="Hild", culture="Riders of Rohan", valour=1, experience=20, gear=["Leather corslet"])
    table.do("raise-valour", "Hild", reward="Ancient Mail from Gondor", overrule="Between phases")
    assert [item.name for item in table.session.game.hero("Hild").gear] == ["Ancient Mail from Gondor"]
