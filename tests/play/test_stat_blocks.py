"""Text from a book is read rightly, or else what was not read is named."""

import pytest

from tests.table import dwarf, gismund

FIGURES = "Level 4, Endurance 16, Hate 3, Parry 1, Armour 2\n"


@pytest.fixture
def copy(make_table):
    def copy(text, *, first=False):
        table = make_table(gismund(), rules="first-edition") if first else make_table(dwarf())
        said = table.do("copy-adversary", text=f"Thing\n{text}")
        return table.session.game.company.play.adversaries[0], said

    return copy


def test_attacks_are_read_however_they_are_written(copy):
    kind, said = copy(
        f"{FIGURES}Combat proficiencies: Spear 2 (5/16 Pierce), 2-handed Axe 3 (7/18), Cudgel 2d (3/12)\n"
        "Bow: 2 (3/14); Axe 3 (5, 18) and Web 3 (–/–, Seize)"
    )
    assert [(each.name, each.rank, each.damage, each.injury, each.special) for each in kind.attacks] == [
        ("Spear", 2, 5, 16, ("pierce",)),
        ("2-handed Axe", 3, 7, 18, ()),
        ("Cudgel", 2, 3, 12, ()),
        ("Bow", 2, 3, 14, ()),
        ("Axe", 3, 5, 18, ()),
        ("Web", 3, 0, 0, ("seize",)),
    ]
    assert "Spear 2: damage 5, Injury 16, Pierce." in said
    assert "Bow 2: damage 3, Injury 14, ranged." in said
    assert "Not read" not in said
    assert "Assumed" not in said


@pytest.mark.parametrize(
    ("text", "figures", "remark"),
    [
        ("Level 4 Endurance 16 Hate 3 PARRY ARMOUR 3", (3, 0, 3), "gives none: Parry 0."),
        ("LEVEL ENDURANCE HATE PARRY ARMOUR\n4 16 5 3", (5, 0, 3), "gives none: Parry 0."),
        ("Level 4, Endurance 16, Hate 3, Parry -1, Armour 2", (3, 0, 2), "-1 is taken as 0"),
        ("Level – 4, Endurance – 16, Parry +2, Armour 3d", (2, 2, 3), "gives none: Hate 2."),
        (f"{FIGURES}Tail lash (much)", (3, 1, 2), "Not read: “Tail lash (much)”."),
        (f"{FIGURES}Bite 2 (3/12, Poison)", (3, 1, 2), "Not read for Bite: “Poison”."),
    ],
)
def test_what_is_assumed_or_not_read_is_named(copy, text, figures, remark):
    kind, said = copy(text)
    assert (kind.level, kind.endurance, kind.hate, kind.parry, kind.armour) == (4, 16, *figures)
    assert remark in said


def test_a_row_that_lacks_figures_is_refused(make_table):
    text = "Thing\nLEVEL ENDURANCE MIGHT HATE\n4 16"
    assert "only 2 figures" in make_table(dwarf()).refuse("bad-input", "copy-adversary", text=text)


def test_an_ability_is_not_found_in_other_words(copy):
    kind, _ = copy(f"{FIGURES}Fell abilities: It fights on despite wounds, and in spite of all; frenzy.")
    assert kind.abilities == ("frenzy",)


def test_an_ability_that_will_not_work_is_named(copy):
    _, said = copy(f"{FIGURES}Fell abilities: Frenzy, Iron Whiskers and Spite.")
    assert "does nothing by itself: “Iron Whiskers”" in said


def test_a_first_edition_block(copy):
    text = "Level 4 Endurance 16 Hate 3 Parry 4 + 2 Armour 3d+4\nWeapon Skills\nSpear 3\nBlade 2 (4/Eye/12, favoured)"
    kind, said = copy(text, first=True)
    assert (kind.parry, kind.shield, kind.armour) == (4, 2, 3)
    assert [(each.name, each.rank) for each in kind.attacks] == [("Spear", 3), ("Blade", 2)]
    assert "The +4 of its Armour is not kept" in said
    assert "Assumed for Spear: Damage 4, Edge 10 and Injury 14." in said
    assert "Blade 2: damage 4, Edge the Eye, Injury 12, favoured." in said
