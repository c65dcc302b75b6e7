"""Names as players write them, with a dash, a colon or a count."""

import pytest

from tests.other_tools import actor, armour, bring, built, item, tracked, weapon

NAME = "Mirabélla"


def rewards_of(table, name):
    return {each["name"]: each["rewards"] for each in table[name]["gear"] if each["rewards"]}


@pytest.mark.parametrize("mark", [" - ", ": ", ", ", " – "])
def test_what_goes_with_a_virtue_may_follow_a_mark(make_table, mark):
    table = make_table()
    virtues = [{"name": f"Prowess{mark}Strength"}, {"name": f"Mastery{mark}Stealth, Song"}, {"name": "Hardiness x2"}]
    bring(table, tracked(virtuesList=virtues, masteryFavoured=[], strTN=16, witTN=15))
    assert table.of(NAME, "prowess", "virtue_skills") == (["Strength"], {"Mastery": ["Song", "Stealth"]})
    assert [each.id for each in table.session.game.hero(NAME).virtues].count("hardiness") == 2
    assert table[NAME]["own_virtues"] == []


def test_a_reward_may_name_part_of_its_item_or_be_counted(make_table):
    table = make_table()
    arms = weapon("Sword", "swords", 4, 16, 2), weapon("Bow", "bows", 3, 14, 2)
    worn = armour("Mail-shirt", "mail", 3, 9), armour("Shield", "shield", 2, 4)
    bring(table, actor(*arms, *worn, item("reward", "Cunning Make - mail"), item("reward", "Grievous x2")))
    assert rewards_of(table, "Sólveig") == {"Sword": ["Grievous"], "Bow": ["Grievous"], "Mail-shirt": ["Cunning Make"]}


def test_a_counted_reward_that_is_on_an_item_already_is_not_given_again(make_table):
    table = make_table()
    bring(table, tracked(rewardsList=[{"name": "Grievous x2"}, {"name": "Cunning Make - leather"}]))
    found = rewards_of(table, NAME)
    assert (found["Bow"], found["Leather shirt"], "Buckler" in found) == (["Grievous"], ["Cunning Make"], False)
    assert found["Spear"].count("Grievous") == 1


def test_the_first_editions_names_are_read_alike(make_table):
    table = make_table(rules="first-edition")
    bring(table, built(name="Orm", virtues=["Expertise - Awe", "Resilience x2"], rewards=["Cunning Make - mail"]))
    held = [(each.id, each.choice) for each in table.session.game.hero("Orm").virtues]
    assert held == [("expertise", "awe"), ("resilience", ""), ("resilience", "")]
    assert rewards_of(table, "Orm")["Mail shirt"] == ["Cunning Make"]


def test_a_bare_number_counts_things_but_not_a_measure(make_table):
    table = make_table()
    bring(table, tracked(travel="20 arrows\n10 ft. pole\n3 days' food"))
    pack = [(each.name, each.quantity) for each in table.session.game.hero(NAME).belongings]
    assert pack == [("arrows", 20), ("10 ft. pole", 1), ("3 days' food", 1)]
