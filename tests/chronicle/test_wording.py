"""How reports and reverts read."""

import pytest

from tests.chronicle.acts import revert, taken
from tests.table import dwarf, gismund
from tor_desktop.exchange.forum import paper_markup


def test_a_report_for_a_forum_says_nothing_of_nothing(make_table):
    table = make_table(gismund(treasure=84), rules="first-edition")
    table.do("begin-phase")
    table.do("set-whereabouts", "Gismund", at_home=False)
    session = table.session
    told = paper_markup(session.edition.phase_report(session.game, session.chronicle.phases()[0]), "markdown")
    assert "- Gismund: Treasure 84 → 84" in told
    assert "**Gismund (away from home)**" in told


@pytest.mark.parametrize(
    ("do", "fields", "outcome"),
    [
        ("raise-skill", {"skill": "Song"}, "So: Náin, Song 2 → 1; Náin, Skill points 2 → 10."),
        ("raise-standing", {"folk": "Men of Bree"}, "Náin, Steps of Standing bought with Men of Bree 1 → 0"),
    ],
)
def test_a_revert_names_figures_as_a_sheet_does(make_table, do, fields, outcome):
    table = make_table(dwarf(treasure=90, skill_points=10, skills={"Song": 1}))
    table.do("begin-phase")
    step = revert(table.session, taken(table, do, "Náin", **fields))
    assert outcome in table.session.chronicle.entries_of(step)[0].text
