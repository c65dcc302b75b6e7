"""Bo tends the inn in his copy, while Ada rolls for it in hers."""

import pytest

from tests.lands.company import SECOND, gain_an_inn, purses, seat
from tests.table import LoadedDice
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.incoming_orders import plan_what_can_be
from tor_desktop.exchange.orders_file import read_orders
from tor_desktop.exchange.outgoing_orders import players_orders

TEND = {"do": "tend-holding", "holding": "Kettle"}
ROLL = {"do": "holding-upkeep", "holding": "Kettle"}


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture
def table(make_table, dice):
    table = seat(make_table, SECOND, dice=dice)
    gain_an_inn(table, shares={"Ada": 1, "Bo": 1})
    table.do("begin-phase", years_end=True)
    return table


@pytest.fixture
def orders_of(table, run, tmp_path):
    def orders_of(hero, order, *faces):
        run("copy", table.path, "--hero", hero, "-o", tmp_path / f"{hero}.tor")
        with Session(tmp_path / f"{hero}.tor", LoadedDice(*faces)) as copy:
            copy.commit([read_order(SECOND, order)])
            return read_orders(players_orders(copy).data.decode(), "orders", SECOND)

    return orders_of


def take_in(table, orders):
    """Returns the review."""
    plan, review = plan_what_can_be(table.session, orders, ())
    if plan.actions:
        table.session.commit(plan.actions, plan.delivery)
    return " ".join(each.text for each in review)


def faces(table):
    (holding,) = table.session.game.state.holdings.values()
    return [year.faces for year in holding.history]


@pytest.mark.parametrize("typed", [{}, {"roll": 8}], ids=["rolled", "typed"])
@pytest.mark.parametrize(("second_die", "each_has"), [(3, 11), (10, 12)])
def test_her_die_counts_and_the_second_is_rolled_here(table, dice, orders_of, typed, second_die, each_has):
    his, hers = orders_of("Bo", TEND), orders_of("Ada", ROLL | typed, 8)
    take_in(table, his)
    dice.faces = [second_die]
    assert "will be rolled here" in take_in(table, hers)
    assert (faces(table), purses(table)) == ([(8, second_die)], [each_has, each_has, 10])
    said = " ".join(entry.text for entry in table.session.chronicle.entries())
    assert ("was rolled here" in said, "rolled elsewhere" in said) == (True, False)


def test_if_hers_go_in_first_the_refusal_says_what_to_do(table, dice, orders_of):
    his, hers = orders_of("Bo", TEND), orders_of("Ada", ROLL, 8)
    take_in(table, hers)
    assert "undo Ada's roll" in take_in(table, his)
    table.session.undo()
    dice.faces = [10]
    take_in(table, his)
    take_in(table, hers)
    assert faces(table) == [(8, 10)]


def test_at_the_table_both_dice_must_still_be_typed(table):
    table.do("tend-holding", "Bo", holding="Kettle")
    assert "give them all" in table.refuse("bad-input", "holding-upkeep", holding="Kettle", roll=8)


def test_rolling_all_holdings_can_have_a_co_owner_tend(table):
    assert "Bo tended Kettle" in table.do("roll-holdings", tenders={"Kettle": "Bo"}, rolls={"Kettle": [2, 10]})
    assert purses(table) == [12, 12, 10]
