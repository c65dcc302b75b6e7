"""What a player does with no Loremaster at hand: ties, Treasure, and taking up a company."""

import pytest

from tests.table import dwarf, gismund
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.rules.refusal import Refusal


@pytest.fixture(params=[("second-edition", dwarf), ("first-edition", gismund)], ids=lambda each: each[0])
def table(request, make_table):
    rules, hero = request.param
    return make_table(hero(name="Ulf", treasure=40), hero(name="Borghild", treasure=35), rules=rules)


def treasures(table):
    return table["Ulf"]["treasure"], table["Borghild"]["treasure"]


def test_a_tie_is_written_changed_and_struck_out(table):
    def ties():
        return [(tie.name, tie.note) for tie in table.session.game.hero("Ulf").ties]

    table.do("set-tie", "Ulf", name="Old Ketil", note="My teacher")
    table.refuse("bad-input", "set-tie", "Ulf", name="old ketil")
    table.do("set-tie", "Ulf", name="Ketil", note="My rival", replaces="Old Ketil")
    assert ties() == [("Ketil", "My rival")]
    table.do("remove-tie", "Ulf", name="ketil")
    assert ties() == []


def test_treasure_is_gained_and_may_be_carried(table):
    table.do("gain-treasure", "Ulf", amount=3)
    table.do("gain-treasure", "Ulf", amount=2, carried=True)
    assert table.of("Ulf", "treasure", "carried_treasure") == (45, 2)


def test_treasure_that_is_given_reaches_only_a_companion(table):
    table.do("give-treasure", "Ulf", to="Borghild", amount=4)
    assert treasures(table) == (36, 39)
    table.do("give-treasure", "Ulf", to="The ferryman", amount=1)
    assert treasures(table) == (35, 39)


def test_a_gift_is_not_lost_to_a_slip_of_the_pen_nor_made_out_of_nothing(table):
    assert "Did you mean Borghild" in table.refuse("not-allowed", "give-treasure", "Ulf", to="Borghlid", amount=1)
    table.refuse("cannot-afford", "give-treasure", "Ulf", to="The ferryman", amount=41)


def test_a_players_file_becomes_a_loremasters_once(run, tmp_path):
    run("new", tmp_path / "mine.tor", "--player")
    running = read_order("second-edition", {"do": "run-company"})
    with Session(tmp_path / "mine.tor") as session:
        assert session.game.company.is_a_players
        session.commit([running])
        assert not session.game.company.is_a_players
        with pytest.raises(Refusal):
            session.commit([running])
