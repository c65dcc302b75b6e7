import pytest

from tests.table import barding, dwarf


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(skill_points=30, adventure_points=30))
    table.refuse("wrong-time", "raise-skill", "Náin", skill="Insight")
    table.do("begin-phase")
    return table


def test_the_price_of_each_rank(make_table):
    table, paid = make_table(dwarf(skill_points=100)), []
    table.do("begin-phase")
    for _ in range(6):
        had = table["Náin"]["skill_points"]
        table.do("raise-skill", "Náin", skill="awe")
        paid.append(had - table["Náin"]["skill_points"])
        table.next_phase()
    assert paid == [4, 8, 12, 20, 26, 30]
    table.refuse("not-allowed", "raise-skill", "Náin", skill="Awe")
    table.refuse("bad-input", "raise-skill", "Náin", skill="Awe", overrule="There is no seventh rank")


def test_one_rank_of_each_thing_in_a_phase(table):
    table.do("raise-skill", "Náin", skill="insight")
    table.do("raise-skill", "Náin", skill="SCAN")
    table.do("raise-proficiency", "Náin", skill="Axes")
    assert table.of("Náin", "skill_points", "adventure_points") == (6, 18)
    assert "Insight" in table.refuse("already-done", "raise-skill", "Náin", skill="Insight")
    assert "Stealth" in table.refuse("bad-input", "raise-skill", "Náin", skill="Stelth")
    assert (
        table.refuse("cannot-afford", "raise-skill", "Náin", skill="Craft")
        == "Craft 3 costs 12 skill points; Náin has 6."
    )


def test_valour_or_wisdom_but_not_both(table):
    table.do("raise-wisdom", "Náin", virtue="Hardiness")
    assert table.of("Náin", "wisdom", "max_endurance", "endurance", "adventure_points") == (2, 31, 31, 22)
    assert "Wisdom" in table.refuse("already-done", "raise-valour", "Náin", reward="Grievous", item="Great Axe")
    table.next_phase()
    assert "Grievous" in table.refuse("not-allowed", "raise-valour", "Náin", reward="Grievous", item="Helm")
    table.do("raise-valour", "Náin", reward="Grievous", item="Great Axe")
    assert (table["Náin"]["valour"], table.thing("Náin", "gear", "Great axe")["rewards"]) == (2, ["Grievous"])
    table.next_phase()
    table.refuse("not-allowed", "raise-valour", "Náin", reward="Grievous", item="Great Axe")
    table.refuse("not-allowed", "raise-valour", "Náin", reward="Cleaving", item="Great Axe")


def test_undoing_valour_takes_its_reward_too(table):
    before = table.state
    table.do("raise-valour", "Náin", reward="Keen", item="Great axe")
    table.session.undo()
    assert table.state == before


def test_a_cultural_virtue_is_for_its_own_culture_once(table):
    table.refuse("not-allowed", "raise-wisdom", "Náin", virtue="Cram")
    table.do("raise-wisdom", "Náin", virtue="Stone-hard")
    table.next_phase()
    table.refuse("not-allowed", "raise-wisdom", "Náin", virtue="Stone-hard")


def test_virtues_with_choices(table):
    table.refuse("bad-input", "raise-wisdom", "Náin", virtue="Prowess")
    table.refuse("not-allowed", "raise-wisdom", "Náin", virtue="Broken Spells", skills=["Scan", "Craft", "Awe"])
    table.do("raise-wisdom", "Náin", virtue="Mastery", skills=["Awe", "Lore"])
    table.next_phase()
    table.refuse("not-allowed", "raise-wisdom", "Náin", virtue="Mastery", skills=["Awe", "Song"])
    table.do("raise-wisdom", "Náin", virtue="Prowess", attribute="heart")
    assert table.of("Náin", "favoured", "heart_tn", "heart") == (["Awe", "Lore"], 17, 2)


def test_a_famous_item_wakes_one_quality_at_a_time(table):
    qualities = {"rewards": ["Cleaving"], "dormant": ["Superior Grievous (Dwarven)", "Keen"]}
    table.do("set-gear", "Náin", type="Axe", name="Stonebiter", **qualities)
    table.refuse("not-allowed", "raise-valour", "Náin", item="Stonebiter", reward="Keen")
    table.do("raise-valour", "Náin", item="Stonebiter")
    axe = table.thing("Náin", "gear", "Stonebiter")
    assert (axe["rewards"], axe["dormant"]) == (["Cleaving", "Superior Grievous (Dwarven)"], ["Keen"])
    table.refuse("not-allowed", "set-gear", "Náin", type="Axe", rewards=["Fell", "Superior Fell (Elven)"])


def test_an_overruled_purchase_takes_what_the_hero_has_and_says_so(make_table):
    table = make_table(barding(skill_points=3))
    said = table.do("raise-skill", "Idunn", skill="Awe", overrule="A gifted teacher")
    assert (table["Idunn"]["skills"]["Awe"], table["Idunn"]["skill_points"]) == (1, 0)
    assert "for 3 skill points" in said
    assert "Overruled: A gifted teacher" in table.session.chronicle.entries()[-1].text
    table.refuse("bad-input", "raise-skill", "Idunn", skill="Awe", overrule=" ")


def test_a_plan_lasts_until_its_rank_is_reached(table):
    assert "12 skill points" in table.do("save-for", "Náin", skill="Awe", rank=2)
    table.do("raise-skill", "Náin", skill="Awe")
    assert len(table.session.game.hero("Náin").plans) == 1
    table.next_phase()
    table.do("raise-skill", "Náin", skill="Awe")
    assert table.session.game.hero("Náin").plans == ()
