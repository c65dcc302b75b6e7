import pytest

from tests.table import LoadedDice, dwarf
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.players_copy import write_players_copy


def ring(table):
    return table.state["rings"][0]["gleams"], table.state["rings"][0]["activations"]


@pytest.mark.parametrize(("after", "left"), [("reset", 0), ("persist", 1)])
def test_a_ring_wakes_at_or_under_its_gleams(make_table, after, left):
    table = make_table(on=["rings"])
    table.do("add-ring", name="Wolves", after=after, growth=2, effect="They attack")
    table.do("add-gleam", ring="wolves", roll=[2, 3])
    assert ring(table) == (2, 0)
    assert "They attack" in table.do("add-gleam", ring="Wolves", roll=2)
    assert ring(table) == (left, 1)


def test_a_full_ring_needs_no_roll_unless_it_persists(make_table):
    table = make_table(on=["rings"], dice=LoadedDice(4))
    table.do("add-ring", name="Flood", after="remove", gleams=5)
    table.do("add-ring", name="Dread", after="persist", gleams=5)
    table.do("add-gleam", ring="Flood")
    table.do("add-gleam", ring="Dread")
    assert (len(table.state["rings"]), ring(table)) == (1, (2, 1))


def test_the_third_activation_resonates(make_table):
    table = make_table(on=["rings"])
    table.do("add-ring", name="Wolves", resonance="The village falls")
    said = [table.do("add-gleam", ring="Wolves", roll=1) for _ in range(4)]
    assert ["The village falls" in each for each in said] == [False, False, True, False]


def test_hope_removes_a_gleam_and_fellowship_skips_one(make_table):
    table = make_table(dwarf(hope=5), on=["rings"])
    table.do("add-ring", name="Wolves", gleams=3)
    table.do("remove-gleam", "Náin", ring="Wolves")
    table.do("delay-ring", ring="Wolves")
    table.do("add-gleam", ring="Wolves")
    assert (ring(table), table["Náin"]["hope"], table.session.game.company.fellowship_spent) == ((2, 0), 4, 1)


def test_a_players_copy_holds_nothing_of_the_table(make_table, tmp_path):
    table = make_table(dwarf(), on=["rings"])
    table.do("add-ring", name="A traitor in Bree")
    write_players_copy(table.session, table.session.game.hero("Náin"), tmp_path / "copy.tor")
    assert b"traitor" not in (tmp_path / "copy.tor").read_bytes()
    with Session(tmp_path / "copy.tor") as copy:
        assert copy.game.company.play.rings == ()


@pytest.mark.parametrize(
    ("roll", "says"), [("eye", "A cold regard"), (5, "Home grows dim"), (6, "no corr"), ("g", "no corr")]
)
def test_gaining_shadow_offers_a_roll_under_it(make_table, roll, says):
    table = make_table(dwarf(shadow=3, scars=1, hope=9), on=["corruption"])
    table.do("gain-shadow", "Náin")
    assert table.session.game.company.play.corruption_due
    assert says in table.do("roll-corruption", "Náin", roll=roll)
    assert not table.session.game.company.play.corruption_due
    assert table["Náin"]["hope"] == (8 if roll == 5 else 9)


def test_the_corruption_table_can_be_rewritten(make_table):
    table = make_table(dwarf(shadow=2), on=["corruption"])
    table.do("set-corruption", row=2, name="Greed", fatigue=4)
    assert "Greed" in table.do("roll-corruption", "Náin", roll=2)
    assert table["Náin"]["fatigue"] == 4


def test_a_delay_holds_back_all_the_gleams_of_one_turn_and_takes_no_die(make_table):
    table = make_table(dwarf(), on=["rings"], dice=LoadedDice(6))
    table.do("add-ring", name="Wolves", growth=2)
    table.do("delay-ring", ring="Wolves")
    table.do("add-gleam", ring="Wolves")
    assert ring(table) == (0, 0)
    table.do("add-gleam", ring="Wolves", roll=[6, 6])
    assert ring(table) == (2, 0)
