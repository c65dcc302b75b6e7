"""A purchase that is on both a sheet and a worksheet counts once, whichever comes back first."""

import pytest

from tests.paper import fill_in, tick
from tests.table import dwarf, gismund

EITHER_ORDER = pytest.mark.parametrize("sheet_comes_first", [True, False])


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(treasure=80, skill_points=16, adventure_points=20, scars=2))
    # Yule brings 5 more skill points, for Wits.
    table.do("begin-phase", years_end=True)
    return table


@pytest.fixture
def pages(fillable, tmp_path):
    def filled_in(table, typed, ticked):
        tick(worksheet := fillable(table, "worksheets").rename(tmp_path / "phase.pdf"), ticked)
        fill_in(sheet := fillable(table).rename(tmp_path / "sheet.pdf"), typed)
        return sheet, worksheet

    return filled_in


@pytest.fixture
def take_both(take):
    def take_both(table, sheet, worksheet, sheet_comes_first):
        """The sheet needs no choice of the Loremaster's."""
        steps = [(sheet, "--update"), (worksheet, "--accept")]
        for step in steps if sheet_comes_first else reversed(steps):
            take(table, *step)

    return take_both


# A pack-pony costs 6.
@EITHER_ORDER
@pytest.mark.parametrize(
    ("typed", "award", "left"), [(74, 0, 74), (70, 0, 70), (74, 10, 84), (70, 10, 80), (90, 0, 84)]
)
def test_a_pony_is_paid_for_once(table, pages, take, take_both, sheet_comes_first, typed, award, left):
    sheet, worksheet = pages(table, {"treasure": typed}, {"Pack-pony": True})
    if award:
        table.do("award", treasure=award)
    take_both(table, sheet, worksheet, sheet_comes_first)
    assert (table["Náin"]["treasure"], len(table["Náin"]["mounts"])) == (left, 1)
    assert "Nothing on the sheet" in take(table, sheet, "--update")
    assert "applied already" in take(table, worksheet, status=1)


@EITHER_ORDER
def test_what_the_sheet_spends_later_is_spent(table, pages, take, take_both, sheet_comes_first):
    sheet, worksheet = pages(table, {"treasure": 74}, {"Pack-pony": True})
    take_both(table, sheet, worksheet, sheet_comes_first)
    table.do("award", treasure=10)
    fill_in(sheet, {"treasure": 68})
    take(table, sheet, "--update")
    assert table["Náin"]["treasure"] == 78


# Of 21 skill points, a first rank costs 4 and a third 12.
@EITHER_ORDER
@pytest.mark.parametrize(
    ("typed", "ticked", "left"),
    [
        ({"skills/craft_3": True, "skill_points": 9}, ["Craft 3"], 9),
        ({"skills/craft_3": True}, ["Craft 3"], 9),
        ({"skill_points": 9}, ["Craft 3"], 9),
        ({"skills/craft_3": True, "skill_points": 9}, ["Craft 3", "Awe 1"], 5),
        ({"skill_points": 9}, ["Craft 3", "Awe 1"], 5),
        ({"skill_points": 5}, ["Craft 3", "Awe 1"], 5),
        ({"skills/craft_3": True, "skills/awe_1": True, "skill_points": 5}, ["Craft 3", "Awe 1"], 5),
    ],
)
def test_a_rank_is_gained_and_paid_for_once(table, pages, take_both, sheet_comes_first, typed, ticked, left):
    take_both(table, *pages(table, typed, dict.fromkeys(ticked, True)), sheet_comes_first)
    hero = table.session.game.hero("Náin")
    assert (hero.skills["craft"], hero.skills.get("awe", 0), hero.skill_points) == (3, len(ticked) - 1, left)


@EITHER_ORDER
def test_wisdom_brings_its_one_virtue(table, pages, take_both, sheet_comes_first):
    virtues = len(table["Náin"]["virtues"])
    typed = {"wisdom_2": True, "adventure_points": 12}
    take_both(table, *pages(table, typed, {"Hardiness": True, "Confidence": True}), sheet_comes_first)
    hero = table.session.game.hero("Náin")
    assert (hero.wisdom, len(hero.virtues), hero.adventure_points) == (2, virtues + 1, 12)


@EITHER_ORDER
def test_a_scar_is_healed_once(table, pages, take_both, sheet_comes_first):
    take_both(table, *pages(table, {"scars": 1, "adventure_points": 15}, {"Heal Scars": True}), sheet_comes_first)
    assert table.of("Náin", "scars", "adventure_points") == (1, 15)


@EITHER_ORDER
def test_a_first_edition_rank_is_paid_for_once(make_table, pages, take_both, sheet_comes_first):
    table = make_table(gismund(advancement_points=40), rules="first-edition")
    table.do("begin-phase")
    table.do("raise-skill", "Gismund", skill="Awe")
    left = table["Gismund"]["advancement_points"]
    table.session.undo()
    take_both(
        table, *pages(table, {"skills/awe_2": True, "advancement_points": left}, {"Awe 2": True}), sheet_comes_first
    )
    assert (table["Gismund"]["skills"]["Awe"], table["Gismund"]["advancement_points"]) == (2, left)


def test_a_sheet_that_has_spent_everything_does_not_bar_the_purchase(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 0}, {"Pack-pony": True})
    take(table, sheet, "--update")
    before = table.state
    take(table, worksheet, "--accept")
    assert (table["Náin"]["treasure"], len(table["Náin"]["mounts"])) == (0, 1)
    table.session.undo()
    assert table.state == before


def test_the_loremaster_can_say_that_they_are_two_purchases(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 70}, {"Pack-pony": True})
    take(table, sheet, "--update")
    assert "2. [leave this out if the player spent that on something else] Not paid twice: 6" in take(
        table, worksheet, status=1
    )
    take(table, worksheet, "--skip", 2)
    assert table["Náin"]["treasure"] == 64
    table.session.undo()
    table.session.undo()
    take(table, worksheet)
    take(table, sheet, "--update", "--add", 1)
    assert table["Náin"]["treasure"] == 64


def test_a_fall_that_cannot_be_the_price_is_another_purchase(table, pages, take):
    sheet, worksheet = pages(table, {"treasure": 76}, {"Pack-pony": True})
    take(table, sheet, "--update")
    take(table, worksheet)
    assert table["Náin"]["treasure"] == 70


def test_the_points_for_one_rank_on_the_sheet_do_not_pay_for_another(table, pages, take):
    sheet, worksheet = pages(table, {"skills/craft_3": True, "skill_points": 9}, {"Awe 1": True})
    take(table, sheet, "--update")
    take(table, worksheet)
    assert table["Náin"]["skill_points"] == 5


def test_a_worksheet_that_is_printed_after_the_sheet_came_pays_in_full(table, fillable, take):
    fill_in(sheet := fillable(table), {"treasure": 74})
    take(table, sheet, "--update")
    tick(worksheet := fillable(table, "worksheets"), {"Pack-pony": True})
    take(table, worksheet)
    assert table["Náin"]["treasure"] == 68


@pytest.mark.parametrize(
    ("rules", "hero", "typed", "ticked"),
    [
        ("second-edition", dwarf(adventure_points=20), {"wisdom_2": True, "adventure_points": 12}, ["Hardiness"]),
        ("first-edition", gismund(experience=20, wisdom=2), {"wisdom_3": True, "experience": 12}, ["Resilience"]),
    ],
)
def test_the_hero_is_the_same_in_either_order(make_table, pages, take_both, rules, hero, typed, ticked):
    table = make_table(hero, rules=rules)
    table.do("begin-phase")
    sheet, worksheet = pages(table, typed, dict.fromkeys(ticked, True))
    outcomes = []
    for sheet_comes_first in (True, False):
        take_both(table, sheet, worksheet, sheet_comes_first)
        outcomes.append(table[hero["name"]])
        table.session.undo()
        table.session.undo()
    assert outcomes[0] == outcomes[1] != table[hero["name"]]
