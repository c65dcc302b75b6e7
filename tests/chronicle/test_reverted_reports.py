"""What a revert does to the reports of phases that are over, and to a player's ledger."""

import pytest

from tests.chronicle.acts import amend, require_ledgers_that_add_up, revert, taken
from tor_desktop.campaign.revert.plan import withdrawal_of
from tor_desktop.campaign.story.ledgers import UNTOLD
from tor_desktop.rules.ledger import unaccounted
from tor_desktop.sheet.text import paper_text


@pytest.fixture(autouse=True)
def accounts_add_up(table):
    yield
    require_ledgers_that_add_up(table.session)
    for phase in table.session.chronicle.phases():
        assert not any(gap for part in phase.parts.values() for gap in unaccounted(part).values())


def report(session, place=0):
    return paper_text(session.edition.phase_report(session.game, session.chronicle.phases()[place]))


def treasures(session):
    """Náin's, at the start and the end of each phase."""
    parts = (phase.parts[session.game.hero("Náin").id] for phase in session.chronicle.phases())
    return [(part.opening["treasure"], part.closing.get("treasure")) for part in parts]


def a_phase(table, amount, reason):
    table.do("begin-phase")
    step = taken(table, "pay", "Náin", amount=amount, reason=reason)
    table.do("end-phase")
    return step


@pytest.fixture
def boat(table):
    """Step 3 brings Náin to 57 Treasure. He pays 20 for a boat in one phase, and 10 for oars in the next."""
    table.do("award", "Náin", treasure=52)
    step = a_phase(table, 20, "a boat")
    a_phase(table, 10, "oars")
    return step


def withdraw(session, step):
    (act,) = session.chronicle.acts(step=step)
    session.commit([withdrawal_of(session.game, session.chronicle, act)])


@pytest.mark.parametrize("take_back", [revert, withdraw])
def test_a_payment_that_is_taken_back_leaves_its_report_and_the_later_ones(table, boat, send_a_copy, take_back):
    take_back(table.session, boat)
    for session in (table.session, send_a_copy().session):
        assert treasures(session) == [(57, 57), (57, 47)]
        assert ("a boat" in report(session), "oars" in report(session, 1)) == (False, True)
    table.session.undo()
    assert treasures(table.session) == [(57, 37), (37, 27)]


def test_a_revert_of_a_revert_brings_the_deed_back_however_many_phases_lie_between(table, boat):
    as_written = report(table.session)
    first = revert(table.session, boat)
    a_phase(table, 1, "rope")
    second = revert(table.session, first)
    assert (report(table.session), treasures(table.session)) == (as_written, [(57, 37), (37, 27), (27, 26)])
    revert(table.session, second)
    assert treasures(table.session) == [(57, 57), (57, 47), (47, 46)]


def test_a_deed_that_was_reverted_in_its_phase_can_come_back_after_it(table):
    table.do("begin-phase")
    first = revert(table.session, taken(table, "pay", "Náin", amount=2, reason="a boat"))
    table.do("end-phase")
    revert(table.session, first)
    assert (treasures(table.session), "a boat" in report(table.session)) == ([(5, 3)], True)


def test_an_open_phase_begins_where_the_last_one_now_ends(table, boat):
    table.do("begin-phase")
    revert(table.session, boat)
    assert (treasures(table.session)[1:], "a boat" in report(table.session, 2)) == ([(57, 47), (47, None)], False)


def test_an_amendment_that_was_made_in_the_phase_can_be_reverted_after_it(table):
    """A 10 earns 4 Treasure at rating 6, and a 4 earns none."""
    table.do("begin-phase", years_end=True)
    step = taken(table, "holding-upkeep", holding="Smithy", roll=4)
    amendment = amend(table.session, step, roll=["10"])
    table.do("end-phase")
    a_phase(table, 1, "rope")
    revert(table.session, amendment)
    assert treasures(table.session) == [(5, 5), (5, 4)]
    assert ("rolled 4" in report(table.session), "rolled 10" in report(table.session)) == (True, False)


def test_an_amended_step_leaves_the_reports_with_its_amendment(table, boat):
    amend(table.session, boat, amount=15)
    a_phase(table, 1, "rope")
    revert(table.session, boat)
    assert treasures(table.session) == [(57, 57), (57, 47), (47, 46)]


def test_an_amendment_and_a_revert_both_count(table, boat):
    revert(table.session, boat)
    amend(table.session, 3, treasure=42)
    assert treasures(table.session) == [(47, 47), (47, 37)]


def test_the_companys_undertaking_leaves_the_report(table):
    table.do("begin-phase")
    step = taken(table, "undertake", name="Gather Rumours")
    table.do("end-phase")
    assert "Gather Rumours" in report(table.session)
    revert(table.session, step)
    assert "Gather Rumours" not in report(table.session)


def test_a_report_that_would_show_a_debt_keeps_its_figures_and_says_so(table, boat):
    revert(table.session, 3, waive=True)
    assert treasures(table.session) == [(57, 37), (37, 27)]
    assert "A step has since been taken back, and is still counted here" in report(table.session)


@pytest.mark.parametrize("take_back", [revert, withdraw])
def test_a_players_ledger_has_neither_a_step_nor_its_revert(table, boat, send_a_copy, take_back):
    take_back(table.session, boat)
    table.do("pay", "Náin", amount=1)
    game = send_a_copy().session.game
    postings = game.story.ledger(game.hero("Náin").id).postings
    assert UNTOLD not in [each.cause for each in postings]
    assert [each.balances["treasure"] for each in postings if "treasure" in each.changes] == [5, 57, 47, 46]
