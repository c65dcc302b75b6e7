"""What players really type on a fillable sheet, and sheets that come twice or late."""

import pytest

from tests.paper import fill_in
from tests.table import dwarf
from tor_desktop.exchange.pdf_forms import returned_pages
from tor_desktop.exchange.returned_sheet import ReturnedSheets


@pytest.fixture
def table(make_table):
    return make_table(dwarf(treasure=80, skill_points=12, scars=1))


@pytest.fixture
def sent(table, fillable):
    """A sheet that comes back with just these fields typed in. It is quicker than saving a PDF for each."""
    (page,) = returned_pages(fillable(table).read_bytes())
    return lambda **typed: ReturnedSheets(table.session, [page._replace(typed={**page.typed, **typed})])


def applied(table, sheets):
    table.session.commit(sheets.actions(), sheets.delivery)
    return table.session.game.hero("Náin")


def test_loose_numbers(sent):
    meant = {"+10": 90, "-1": 79, "− 1": 79, "80+10": 90, "80 - 10 + 2": 72, "1,000": 1000, "1 000": 1000}
    meant |= {"12/29": 12, "7.0": 7, "+1,000": 1080}
    assert {text: int(sent(treasure=text).changes[0].typed) for text in meant} == meant
    for text in ("1.000", "1,5", "12 100", "80 90", "29/12", "80+", "2e3", "9" * 5000, "2,000,000"):
        (change,) = sent(treasure=text).changes
        assert (change.action, "Treasure" in change.told, "Left out" in change.told) == (None, True, True), text


def test_a_signed_sum_counts_once_and_may_be_written_on(table, sent):
    assert applied(table, sent(treasure="+10")).treasure == 90
    assert sent(treasure="+ 10").changes == []
    assert applied(table, sent(treasure="+10-3")).treasure == 87
    (change,) = sent(treasure="+5").changes
    assert (change.action, "needs the total" in change.remark) == (None, True)
    assert applied(table, sent(treasure="50")).treasure == 50
    assert applied(table, sent(treasure="+5")).treasure == 55


def test_what_both_sides_recorded_counts_once_even_after_a_later_award(table, sent):
    table.do("award", skill_points=3)
    table.do("edit-hero", "Náin", scars=2)
    hero = applied(table, sent(skill_points="15", scars="2"))
    assert (hero.skill_points, hero.scars) == (15, 2)
    table.do("award", skill_points=2)
    assert sent(skill_points="15", scars="2").changes == []
    assert applied(table, sent(skill_points="11", scars="2")).skill_points == 13


def test_an_overdraft_is_named(table, sent):
    table.do("edit-hero", "Náin", treasure=5)
    (change,) = sent(treasure="20").changes
    assert (change.action, change.remark) == (None, "Left out: the sheet takes away 60, and there is only 5.")


def test_a_row_that_is_skipped_stays_out(table, fillable, take):
    path = fillable(table)
    table.do("award", skill_points=4)
    fill_in(path, {"skill_points": 15, "hope": 6})
    assert "2. Náin, Skill points: 16 → 19" in take(table, path, "--dry-run")
    assert "no 7 to skip" in take(table, path, "--update", "--skip", 7, status=1)
    take(table, path, "--update", "--skip", 2)
    assert table.of("Náin", "skill_points", "hope") == (16, 6)
    assert "Nothing on the sheet" in take(table, path, "--update")


def test_the_untouched_original_changes_nothing_and_an_older_save_needs_a_choice(table, sent):
    applied(table, sent(treasure="70"))
    applied(table, sent(treasure="60", hope="4"))
    assert sent().changes == []
    older = sent(treasure="70")
    assert [each.would_lose for each in older.changes] == [True, True]
    assert older.actions(even_if_it_loses=False) == []
    assert not sent(treasure="55", hope="4").would_lose


def test_a_gap_in_the_pips_leaves_the_rank(sent):
    (change,) = sent(**{"skills/scan_6": "1"}).changes
    assert (change.action, change.typed, "gap in the pips" in change.remark) == (None, "◆◆◆◇◇◆", True)


def test_written_lines_come_once(table, sent):
    applied(table, sent(belongings="Rope", notes="Owes Hob"))
    hero = applied(table, sent(belongings="Rope, lamp", notes="Owes Hob 3"))
    assert sorted(hero.notes.splitlines()) == ["Belongings: Rope, lamp", "Owes Hob 3"]
    assert sent(belongings="Rope", notes="Owes Hob").changes == []
    table.do("edit-hero", "Náin", notes="Tidied")
    assert sent(belongings="rope,  lamp", notes="Owes Hob 3").changes == []
    assert applied(table, sent(belongings="Rope, lamp, oil")).notes == "Tidied\nBelongings: oil"
    assert sent(belongings="Rope, lamp, oil").changes == []
    assert applied(table, sent(notes="Met Bob")).notes == "Tidied\nBelongings: oil\nMet Bob"


def test_there_are_lines_for_what_is_new_and_a_rank_tells_of_its_gift(table, fillable, take):
    path = fillable(table)
    lines = ("new_virtue", "new_reward", "new_flaw", "new_useful_item", "war_gear_2", "notes_2", "belongings_2")
    fill_in(path, {name: f"Thing {n}" for n, name in enumerate(lines)} | {"wisdom_2": True, "valour_2": True})
    said = take(table, path, "--update")
    assert ("brings no virtue" in said, "brings no reward" in said) == (True, True)
    notes = table["Náin"]["notes"].splitlines()
    assert (len(notes), "New virtue: Thing 0" in notes) == (7, True)
