"""Putting old steps right, and checking the accounts afterwards."""

from tor_desktop.campaign.amend.plan import OldAct
from tor_desktop.campaign.revert.plan import plan_revert, reverts_for
from tor_desktop.campaign.story.ledgers import UNTOLD
from tor_desktop.rules.state import COMPANY
from tor_desktop.views.chronicle.ledgers import holders_of


def taken(table, do, hero=None, /, **fields):
    """Returns the number of the step."""
    table.do(do, hero, **fields)
    return table.session.to_undo.id


def old_act(session, step):
    (act,) = session.chronicle.acts(step=step)
    return OldAct(session.game, session.chronicle, act)


def amend(session, step, *, also=False, waive=False, **figures):
    """Returns the number of the amendment's step."""
    session.commit(reverts_for(old_act(session, step).plan(figures).ways, also=also, waive=waive))
    return session.to_undo.id


def revert(session, step, *, also=False, waive=False):
    session.commit(reverts_for(plan_revert(session.game, session.chronicle, step), also=also, waive=waive))
    return session.to_undo.id


def require_ledgers_that_add_up(session):
    """Only a player's copy may need a line for what it was not told."""
    game = session.game
    for owner in holders_of(game):
        holder = game.company if owner == COMPANY else game.state.heroes[owner]
        ledger = game.story.ledger(owner)
        assert game.company.copy or UNTOLD not in [each.cause for each in ledger.postings]
        for currency, balance in ledger.opening.items():
            running = balance
            for posting in ledger.postings:
                running += posting.changes.get(currency, 0)
                assert posting.balances[currency] == running >= 0
            assert running == getattr(holder, currency)
        years = [ledger.of_year(year) for year in sorted({each.year for each in ledger.postings})]
        assert [each for year in years for each in year.postings] == list(ledger.postings)
