"""The order of the heroes is the company's affair, and no change to any of them."""

import pytest

from tests.table import barding, dwarf, hobbit
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.revert.plan import plan_revert, reverts_for
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.rules.refusal import Refusal

AT_FIRST = ["Náin", "Idunn", "Rosamund"]


@pytest.fixture
def table(make_table):
    return make_table(dwarf(), barding(), hobbit())


def order(table):
    """Both in the open campaign and as its file is read anew."""
    names = [hero.name for hero in table.session.game.heroes]
    with Session(table.path) as other:
        assert [hero.name for hero in other.game.heroes] == names
    return names


@pytest.mark.parametrize(
    ("hero", "after", "expected"),
    [
        ("Rosamund", "", ["Rosamund", "Náin", "Idunn"]),
        ("Náin", "Rosamund", ["Idunn", "Rosamund", "Náin"]),
        ("Rosamund", "Náin", ["Náin", "Rosamund", "Idunn"]),
    ],
)
def test_a_move_is_stored_undone_and_redone(table, hero, after, expected):
    table.do("move-hero", hero, after=after)
    assert order(table) == expected
    table.session.undo()
    assert order(table) == AT_FIRST
    table.session.redo()
    assert order(table) == expected


def test_a_move_to_nowhere_is_refused(table):
    table.refuse("already-done", "move-hero", "Náin")
    table.refuse("already-done", "move-hero", "Idunn", after="Náin")
    table.refuse("bad-input", "move-hero", "Idunn", after="Idunn")


def test_no_heros_file_changes(table):
    def files():
        game = table.session.game
        return {hero.name: (hero.stamps, hero_file(game, hero)) for hero in game.heroes}

    before = files()
    table.do("move-hero", "Rosamund")
    assert files() == before


def revert(session, step):
    session.commit(reverts_for(plan_revert(session.game, session.chronicle, step), also=False, waive=False))


def test_a_move_and_the_steps_around_it_can_be_reverted(table):
    session = table.session
    table.do("award", "Idunn", skill_points=3)
    award = session.to_undo.id
    table.do("move-hero", "Rosamund")
    move = session.to_undo.id
    table.do("award", "Náin", skill_points=2)
    revert(session, award)
    revert(session, move)
    assert order(table) == AT_FIRST
    assert (table["Idunn"]["skill_points"], table["Náin"]["skill_points"]) == (0, 2)


def test_a_players_orders_still_apply_but_cannot_move_anyone(table, tmp_path, run):
    table.do("award", "Náin", skill_points=40)
    table.do("begin-phase")
    write_players_copy(table.session, table.session.game.hero("Náin"), tmp_path / "copy.tor")
    table.do("move-hero", "Náin", after="Rosamund")
    with Session(tmp_path / "copy.tor") as copy:
        with pytest.raises(Refusal, match="the Loremaster's to do"):
            copy.commit([read_order(copy.edition.id, {"do": "move-hero", "hero": "Náin"})])
        copy.commit([read_order(copy.edition.id, {"do": "raise-skill", "hero": "Náin", "skill": "Scan"})])
        (tmp_path / "sent.toml").write_bytes(players_orders(copy).data)
    run("apply", table.path, tmp_path / "sent.toml")
    table.session.refresh()
    assert (table["Náin"]["skills"]["Scan"], order(table)[-1]) == (4, "Náin")
