"""What the annals, a hero's log and their ledger tell."""

import pytest

from tests.other_tools import actor, bring
from tests.table import barding, dwarf, gismund
from tor_desktop.campaign.revert.plan import plan_revert
from tor_desktop.exchange.spreadsheets import ledger_csv
from tor_desktop.rules.dice import GANDALF
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.text import paper_text
from tor_desktop.views.chronicle.annals import annals_paper


def annals(table):
    game = table.session.game
    passages = (each for year in game.story.years() for each in game.story.passages(year))
    return paper_text(annals_paper(game.company, passages))


@pytest.mark.parametrize("orders", [("roll-holdings",), ("roll-holdings", "end-phase", "skip-years")])
def test_holdings_that_are_rolled_together_are_each_told(make_table, orders):
    table = make_table(dwarf(valour=4, holdings=[{"name": "Smithy", "rating": 6}, {"name": "Inn", "rating": 8}]))
    table.do("begin-phase", years_end=True)
    for order in orders:
        table.do(order, **({"dice": [GANDALF] * 2} if order != "end-phase" else {}))
    years = len(orders) - ("end-phase" in orders)
    assert [annals(table).count(f"Good fortune came to {name}") for name in ("Smithy", "Inn")] == [years] * 2


def test_a_hero_who_is_lost_to_the_shadow_is_told_of(make_table):
    table = make_table(gismund(), rules="first-edition")
    while table["Gismund"]["status"] == "active":
        table.do("gain-shadow", "Gismund", amount=20)
        table.do("bout-of-madness", "Gismund")
    assert "Gismund retired" in annals(table)


def test_a_removed_hero_is_not_in_the_annals_nor_in_the_past_of_one_imported_again(make_table):
    table = make_table(dwarf())
    bring(table, actor())
    with pytest.raises(Refusal, match="Hero > Remove"):
        plan_revert(table.session.game, table.session.chronicle, table.session.to_undo.id)
    table.do("award", "Sólveig", treasure=5, reason="a first hoard")
    table.do("remove-hero", "Sólveig")
    assert "Sólveig" not in annals(table)
    table.session.undo()
    assert "A first hoard" in annals(table)
    table.session.redo()
    bring(table, actor())
    key = table.session.game.hero("Sólveig").id
    assert annals(table).count("Sólveig") == 1
    assert len(table.session.chronicle.entries(hero=key)) == 1
    assert b"a first hoard" not in ledger_csv(table.session, key) + ledger_csv(table.session)


def test_a_phase_has_paragraphs_and_one_sentence_for_each_heros_ranks(make_table):
    smithy = [{"name": "Smithy", "rating": 6}]
    table = make_table(dwarf(valour=4, skill_points=12, adventure_points=20, holdings=smithy), barding(skill_points=20))
    table.do("begin-phase", years_end=True)
    table.do("raise-skill", "Náin", skill="Craft")
    table.do("raise-skill", "Idunn", skill="Stealth")
    table.do("raise-proficiency", "Náin", skill="Axes")
    table.do("raise-wisdom", "Náin", virtue="Hardiness")
    table.do("roll-holdings", dice=[GANDALF])
    holdings, news, training = (line.strip() for line in annals(table).strip().splitlines()[-3:])
    assert "Good fortune came to Smithy" in holdings
    assert news == "Náin raised Wisdom to 2, and gained Hardiness."
    assert training == "Náin trained Craft to 3 and Axes to 3. Idunn trained Stealth to 1."
