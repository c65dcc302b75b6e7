import pytest

from tests.table import barding, dwarf, elf


def test_the_house_rules_own_example(make_table):
    table = make_table(dwarf(treasure=80))
    assert table.of("Náin", "standard_of_living", "useful_item_slots") == ("Prosperous", 3)
    table.refuse("wrong-time", "raise-standard-of-living", "Náin")
    table.do("begin-phase")
    table.do("raise-standard-of-living", "nain", item="Chain of office", skill="awe")
    assert table.of("Náin", "standard_of_living", "treasure", "useful_item_slots") == ("Rich", 5, 4)
    assert table["Náin"]["useful_items"] == [{"name": "Chain of office", "skill": "Awe"}]
    table.do("award", "Náin", treasure=114)
    table.next_phase()
    assert (
        table.refuse("cannot-afford", "raise-standard-of-living", "Náin")
        == "Very Rich costs 120 Treasure; Náin has 119."
    )
    table.do("award", "Náin", treasure=1)
    table.do("raise-standard-of-living", "Náin")
    assert table.of("Náin", "standard_of_living", "treasure", "useful_item_slots") == ("Very Rich", 0, 5)


def test_each_step_of_living_from_poor(make_table):
    table, steps = make_table(elf(treasure=60, standard_of_living="Poor")), []
    table.do("begin-phase")
    table.refuse("not-allowed", "raise-standard-of-living", "Lúthwen")
    for named in ({"price": 5}, {}, {}):
        table.do("raise-standard-of-living", "Lúthwen", **named)
        steps.append(table.of("Lúthwen", "standard_of_living", "treasure", "useful_item_slots"))
        table.next_phase()
    assert steps == [("Frugal", 55, 1), ("Common", 40, 2), ("Prosperous", 0, 3)]


def test_without_the_module_living_follows_the_books_thresholds(make_table):
    table = make_table(elf(treasure=29), off=["treasure-spending", "mounts"])
    table.do("award", treasure=1)
    assert table.of("Lúthwen", "standard_of_living", "treasure") == ("Common", 30)
    table.do("place-treasure", "Lúthwen", mount="mount", amount=10)
    table.refuse("not-allowed", "place-treasure", "Lúthwen", mount="mount", amount=11)
    table.do("award", treasure=270)
    table.do("edit-hero", "Lúthwen", treasure=0)
    assert table.of("Lúthwen", "standard_of_living", "useful_item_slots") == ("Very Rich", 4)


def test_the_price_of_standing_follows_the_steps_bought_with_that_folk(make_table):
    table, steps = make_table(barding(treasure=200)), []
    table.do("set-standing", "Idunn", folk="Elves of Lindon", level="Hostile")
    table.do("begin-phase")
    for _ in range(4):
        table.do("raise-standing", "Idunn", folk="elves of lindon")
        steps.append((table["Idunn"]["standing"]["Elves of Lindon"], table["Idunn"]["treasure"]))
        table.next_phase()
    assert steps == [("Reluctant", 188), ("Open", 164), ("Friendly", 128), ("Adored", 92)]
    assert "Adored" in table.refuse("not-allowed", "raise-standing", "Idunn", folk="Elves of Lindon")
    table.do("raise-standing", "Idunn")
    assert (table["Idunn"]["standing"]["Bardings"], table["Idunn"]["treasure"]) == ("Adored", 80)


def test_standing_with_any_folk_but_not_with_a_slip_of_the_pen(make_table):
    table = make_table(barding(treasure=50))
    table.do("begin-phase")
    assert "Elves of Lindon" in table.refuse("not-allowed", "raise-standing", "Idunn", folk="Elves of Lindn")
    table.do("raise-standing", "Idunn", folk="Lake-men")
    table.next_phase()
    table.do("raise-standing", "Idunn", folk="lake men")
    assert table.of("Idunn", "standing_bought", "treasure") == ({"Lake-men": 2}, 14)


def test_one_spend_for_each_hero_and_phase(make_table):
    table = make_table(dwarf(treasure=100), barding(treasure=20))
    table.do("begin-phase")
    table.do("raise-standard-of-living", "Náin")
    table.do("acquire-mount", "Idunn", type="Hobby", name="Wisp")
    assert "Náin" in table.refuse("already-done", "acquire-mount", "Náin", type="Pack-pony")
    table.refuse("already-done", "raise-standing", "Idunn")
    table.do("acquire-mount", "Náin", type="Pack-pony", overrule="A long winter")
    assert (table["Náin"]["treasure"], table["Idunn"]["treasure"]) == (19, 14)


def test_an_heir_takes_treasure_and_points_at_yule(make_table):
    table = make_table(barding(treasure=40, adventure_points=7))
    table.do("begin-phase")
    table.refuse("wrong-time", "raise-heir", "Idunn", name="Signy", amount=5)
    table.next_phase(years_end=True)
    assert "at most 5" in table.refuse("not-allowed", "raise-heir", "Idunn", name="Signy", amount=6)
    table.do("raise-heir", "Idunn", name="Signy", amount=5)
    assert table.of("Idunn", "treasure", "adventure_points", "heir") == (35, 2, {"name": "Signy", "reserve": 5})
    table.refuse("already-done", "raise-standing", "Idunn")
    table.refuse("already-done", "undertake", "Idunn", name="Gather Rumours")
    table.do("set-heir", "Idunn", name="Signy", reserve=19)
    table.next_phase(years_end=True)
    table.refuse("not-allowed", "raise-heir", "Idunn", amount=2)


def test_awards(make_table):
    table = make_table(dwarf(), barding(), elf())
    assert "the ford" in table.do("award", heroes=["nain", "Idunn"], skill_points=2, reason="the ford")
    table.do("award", "Náin", treasure=6, carried=True)
    assert [table.of(name, "skill_points", "treasure") for name in ("Náin", "Idunn", "Lúthwen")] == [
        (2, 6),
        (2, 0),
        (0, 0),
    ]
    assert table["Náin"]["load"] == 17
    table.do("begin-phase")
    assert table.of("Náin", "load", "carried_treasure", "treasure") == (11, 0, 6)


@pytest.mark.parametrize(
    "fields",
    [{"treasure": -1}, {}, {"treasure": 1, "heroes": []}, {"treasure": 1, "hero": ""}, {"treasure": 1_000_000}],
)
def test_a_nonsensical_award_is_refused(make_table, fields):
    make_table(dwarf(treasure=1)).refuse("bad-input", "award", **fields)


def test_a_hoard_is_split_with_the_remainder_to_the_purse(make_table):
    table = make_table(dwarf(), barding())
    table.do("split-hoard", treasure=25)
    table.do("split-hoard", hoard="greater", rolls=[6, 5, 1, 1])
    assert (table["Náin"]["treasure"], table["Idunn"]["treasure"], table.state["company_treasure"]) == (18, 18, 2)
