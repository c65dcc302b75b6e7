import pytest

from tests.table import LoadedDice, barding, dwarf, elf


def finds(table):
    return table.session.game.company.finds


@pytest.fixture
def table(make_table):
    return make_table(dwarf(wisdom=2), barding())


@pytest.mark.parametrize(("hoard", "dice"), [("lesser", 2), ("greater", 4), ("marvellous", 6)])
def test_a_hoard_rolls_feat_dice_by_its_size(table, hoard, dice):
    assert f"{dice} Feat dice" in table.refuse("bad-input", "split-hoard", hoard=hoard, find_rolls=[1])
    table.do("split-hoard", hoard=hoard, find_rolls=[10] * dice)
    assert finds(table) == ()


@pytest.mark.parametrize(("face", "blessings", "greed"), [(1, 1, 1), (3, 1, 1), (4, 2, 2), (5, 2, 2), (6, 0, 3)])
def test_a_d6_says_what_is_found_and_an_eye_brings_greed(table, face, blessings, greed):
    table.do("split-hoard", hoard="lesser", find_rolls=["g", "eye"], kind_rolls=[face, face])
    assert [each.greed for each in finds(table)] == [0, greed]
    for each in finds(table):
        assert (len(each.artefact.skills) if each.artefact else 0) == blessings


def test_two_dice_pick_a_blessing(make_table):
    table = make_table(dwarf(), dice=LoadedDice(4, 3, 4, 4, 6, 5))
    table.do("split-hoard", hoard="lesser", rolls=[1], find_rolls=["g", 1], kind_rolls=[4])
    # The second pair gives Healing again, and is rolled anew.
    assert finds(table)[0].artefact.skills == ("healing", "lore")


def test_a_famous_find_has_one_enchanted_quality_awake_and_can_be_taken(make_table):
    table = make_table(barding())
    for _ in range(12):
        table.do("split-hoard", hoard="lesser", find_rolls=["g", 1], kind_rolls=[6])
        (found,) = finds(table)
        assert [bool(table.session.game.tables.rewards[key].makes) for key in found.gear.rewards] == [True]
        assert len(found.gear.dormant) <= 2
        table.do("take-find", "Idunn", find=found.name)
    assert len(table["Idunn"]["gear"]) == 13


def test_what_waits_on_the_loremasters_list_is_found_first(table):
    table.do("set-find", name="Lamp of Khazad-dûm", skills=["Scan"])
    table.do("set-find", name="Orcrist", type="Sword", qualities=["Luminescence", "Keen"], banes=["Orcs"])
    assert "Found: Orcrist" in table.do("split-hoard", hoard="lesser", find_rolls=["g", 1], kind_rolls=[6])
    assert [each.found for each in finds(table)] == [False, True]
    table.do("take-find", "Idunn", find="Orcrist")
    sword = table.thing("Idunn", "gear", "Orcrist")
    assert (sword["rewards"], sword["dormant"], sword["banes"]) == (["Luminescence"], ["Keen"], ["Orcs"])
    table.do("remove-find", name="lamp of khazad-dum")
    assert finds(table) == ()


@pytest.mark.parametrize(("dice", "shadow"), [({"roll": 1, "pips": [1, 1]}, 3), ({"roll": "g", "pips": [6, 1]}, 1)])
def test_wisdom_resists_the_greed_of_a_find(table, dice, shadow):
    table.do("set-find", name="Axe of Dáin", type="Axe", qualities=["Cleaving"])
    table.do("split-hoard", hoard="lesser", find_rolls=["eye", 1], kind_rolls=[6])
    assert "Wisdom against Greed" in table.do("take-find", "Náin", find="Axe of Dáin", **dice)
    assert table["Náin"]["shadow"] == shadow


def test_a_blessing_gives_two_dice_only_once_it_is_known(table):
    table.do("set-find", name="Harp", skills=["Song"])
    table.do("take-find", "Idunn", find="Harp")
    assert "at 0d" in table.do("roll", "Idunn", skill="Song")
    table.do("set-artefact", "Idunn", name="Harp", replaces="Harp", skills=["Song"], known=True)
    assert "at 2d" in table.do("roll", "Idunn", skill="Song")


def test_players_learn_nothing_of_the_list_or_of_a_sleeping_curse(table, run, tmp_path):
    table.do("set-find", name="Anglachel", type="Sword", qualities=["Cleaving"])
    table.do("set-find", name="Old ring", skills=["Riddle"], curse="Ill-luck")
    table.do("take-find", "Idunn", find="Old ring")
    table.do("set-curse", "Idunn", item="Sword", curse="Malice")
    copy = tmp_path / "idunn.tor"
    run("copy", table.path, "--hero", "Idunn", "--out", copy)
    assert b"Old ring" in copy.read_bytes()
    for secret in (b"anglachel", b"ill-luck", b"malice"):
        assert secret not in copy.read_bytes().lower()


def test_a_curse_works_only_while_its_item_is_carried_and_can_be_lifted(table):
    table.refuse("bad-input", "set-curse", "Idunn", item="Sword", curse="Weakening", awake=True)
    table.do("set-curse", "Idunn", item="Sword", curse="Weakening", attribute="heart", awake=True)
    assert table["Idunn"]["heart_tn"] == 15
    table.do("drop-item", "Idunn", item="Sword")
    assert table["Idunn"]["heart_tn"] == 13
    table.do("drop-item", "Idunn", item="Sword", dropped=False)
    table.do("set-curse", "Idunn", item="Sword")
    assert table["Idunn"]["heart_tn"] == 13


def test_an_artificer_makes_one_thing_of_elven_make(make_table):
    table = make_table(elf(virtues=["Artificer of Eregion"], gear=["Spear", "Leather shirt"]))
    table.do("begin-phase", years_end=True)
    forge = {"power": "Artificer of Eregion", "item": "Spear"}
    table.refuse("bad-input", "craft-item", "Lúthwen", **forge, quality="Flame of Hope")
    table.refuse(
        "not-allowed", "craft-item", "Lúthwen", **forge | {"item": "Leather shirt"}, quality="Ancient Cunning Make"
    )
    table.do("craft-item", "Lúthwen", **forge, quality="Cleaving", name="Aeglos")
    assert table.thing("Lúthwen", "gear", "Aeglos")["rewards"] == ["Cleaving"]
    table.refuse("already-done", "craft-item", "Lúthwen", power="Artificer of Eregion", skill="Lore")
