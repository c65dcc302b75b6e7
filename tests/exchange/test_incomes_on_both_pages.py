"""A holding's income that is on both a sheet and a worksheet counts once, whichever comes back first."""

import pytest

from tests.paper import fill_in, tick
from tests.table import dwarf, gismund
from tor_desktop.exchange.returns import returns_in
from tor_desktop.rules.chance import NotedDice

EITHER_ORDER = pytest.mark.parametrize("sheet_comes_first", [True, False])
# A 9 brings 3 from a holding of rating 6, and a pack-pony costs 6.
INCOME = {"Roll for it": {"roll": "9"}}
WITH_A_PONY = {**INCOME, "Pack-pony": True}


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(treasure=80))
    table.do("add-holding", "Náin", name="Forge", rating=6, overrule="agreed")
    table.do("begin-phase", years_end=True)
    return table


@pytest.fixture
def pages(pages):
    """Only Treasure is typed on these sheets."""
    return lambda table, treasure, ticked: pages(table, {"treasure": treasure}, ticked)


@pytest.mark.parametrize(
    ("typed", "ticked", "left"),
    [
        ("80+3", INCOME, 83),
        ("83", INCOME, 83),
        ("80+4", INCOME, 84),
        ("80+2", INCOME, 85),
        ("80-4", INCOME, 79),
        ("80+3-83", INCOME, 0),
        ("80+3-6", WITH_A_PONY, 77),
        ("77", WITH_A_PONY, 77),
        ("83", WITH_A_PONY, 77),
        ("74", WITH_A_PONY, 77),
        ("80+3-6-2", WITH_A_PONY, 75),
    ],
)
def test_the_same_is_proposed_in_either_order(table, pages, take, typed, ticked, left):
    sheet, worksheet = pages(table, typed, ticked)
    take(table, sheet, "--update")
    assert "income of 3 Treasure" in take(table, worksheet, status=1)
    take(table, worksheet, "--accept")
    assert table["Náin"]["treasure"] == left
    table.session.undo()
    table.session.undo()

    take(table, worksheet, "--accept")
    asked = take(table, sheet, "--update", status=1)
    assert "The worksheet has brought 3" in asked
    assert f"→ {left} (or" in asked or f"stays {left} (or" in asked
    take(table, sheet, "--update", "--accept")
    assert table["Náin"]["treasure"] == left


@EITHER_ORDER
def test_what_the_sheet_gains_later_is_gained(table, pages, take, sheet_comes_first):
    sheet, worksheet = pages(table, "77", WITH_A_PONY)
    steps = [(sheet, "--update", "--accept"), (worksheet, "--accept")]
    for step in steps if sheet_comes_first else reversed(steps):
        take(table, *step)
    fill_in(sheet, {"treasure": 80 + 1})
    take(table, sheet, "--update")
    assert table["Náin"]["treasure"] == 81


def test_the_loremaster_can_say_that_they_are_two_gains(table, pages, take):
    sheet, worksheet = pages(table, "80+3", INCOME)
    take(table, sheet, "--update")
    take(table, worksheet, "--accept", "--skip", 4)
    assert table["Náin"]["treasure"] == 86
    table.session.undo()
    assert "Still gained: the income of 3 Treasure" in take(table, worksheet, "--skip", 1)
    table.session.undo()
    table.session.undo()
    take(table, worksheet, "--accept")
    take(table, sheet, "--update", "--add", 1)
    assert table["Náin"]["treasure"] == 86


def test_a_first_edition_income_counts_once(make_table, pages, take):
    table = make_table(gismund(treasure=50), rules="first-edition")
    table.do("add-holding", "Gismund", name="Farm", rating=8, overrule="agreed")
    table.do("begin-phase", years_end=True)
    sheet, worksheet = pages(table, "50+1", INCOME)
    take(table, sheet, "--update")
    assert "Not counted twice" in take(table, worksheet, "--accept")
    assert table["Gismund"]["treasure"] == 51


def test_a_holding_is_rolled_for_here_when_one_file_has_both_pages(table, fillable, take):
    path = fillable(table, "sheets,worksheets")
    tick(path, {"Roll for it": True})
    fill_in(path, {"endurance": 3})
    take(table, path, "--update")
    (holding,) = table.session.game.state.holdings.values()
    assert (len(holding.history[-1].faces), table["Náin"]["endurance"]) == (1, 3)


@pytest.mark.parametrize(("typed", "left"), [("80+3", 84), ("80+3-82", 2)])
def test_what_a_tended_holdings_second_die_adds_is_kept(table, pages, take, typed, left):
    sheet, worksheet = pages(table, typed, INCOME)
    table.do("tend-holding", holding="Forge", go_there=True)
    take(table, sheet, "--update")
    plan, _ = returns_in(worksheet, table.session).worksheets[0].plan()
    # A 10 brings 4.
    table.session.dice = NotedDice((10,), None)
    table.session.commit(plan.actions, plan.delivery)
    assert table["Náin"]["treasure"] == left
