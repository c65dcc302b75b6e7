import pytest

from tests.table import barding, dwarf, elf, ranger


@pytest.mark.parametrize(
    ("hero", "options", "yule", "hope"),
    [
        (dwarf(hope=3), {}, False, 5),
        (dwarf(hope=3), {}, True, 5),
        (barding(hope=12), {}, False, 15),
        (dwarf(hope=3), {"on": ["full-yule-hope"]}, True, 10),
        (dwarf(hope=3), {"on": ["full-yule-hope"]}, False, 5),
        (dwarf(hope=3), {"off": ["treasure-spending"]}, True, 10),
        (ranger(hope=1), {}, False, 4),
        (ranger(hope=1), {}, True, 6),
        (barding(hope=1, culture="Men of Bree", virtues=["The Art of Smoking"]), {}, False, 9),
    ],
)
def test_hope_regained_in_a_phase(make_table, hero, options, yule, hope):
    table = make_table(hero, **options)
    table.do("begin-phase", years_end=yule)
    assert table.of(hero["name"], "hope", "skill_points") == (hope, hero["wits"] if yule else 0)


@pytest.mark.parametrize(("place", "hope", "shadow"), [("Bree", 5, 1), ("In Lorien", 9, 0)])
def test_the_favour_of_the_lady(make_table, place, hope, shadow):
    table = make_table(elf(culture="Elves of Lórien", virtues=["Favour of the Lady"], hope=1))
    table.do("begin-phase", place=place)
    assert table["Lúthwen"]["hope"] == hope
    if shadow:
        table.do("double-recovery", "Lúthwen")
    table.refuse("already-done", "double-recovery", "Lúthwen")
    assert table.of("Lúthwen", "hope", "shadow") == (9, shadow)


@pytest.mark.parametrize(("yule", "high_elf"), [(False, 3), (True, 1)])
def test_shadow_is_removed_once_with_the_cultures_exceptions(make_table, yule, high_elf):
    noldo = elf(name="Vorondo", culture="High Elves", shadow=3)
    table = make_table(dwarf(shadow=3, scars=1), barding(shadow=1), elf(shadow=3), noldo)
    table.refuse("wrong-time", "remove-shadow", amount=2)
    table.do("begin-phase", years_end=yule)
    table.refuse("not-allowed", "remove-shadow", amount=4)
    table.do("remove-shadow", amount=2)
    assert [(hero["shadow"], hero["scars"]) for hero in table.state["heroes"]] == [
        (1, 1),
        (0, 0),
        (2, 0),
        (high_elf, 0),
    ]
    table.refuse("already-done", "remove-shadow", amount=1)
