"""What players really type on a fillable sheet, and sheets that come twice or late."""

import pytest

from tests.paper import fill_in
from tests.table import dwarf
from tor_desktop.exchange.pdf_forms import returned_pages
from tor_desktop.exchange.returned_sheet import ReturnedSheets
from tor_desktop.exchange.sheet_figures import Way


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
    assert {text: int(sent(treasure=text).changes[0].outcome) for text in meant} == meant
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
    assert sent(treasure="20").changes[0].ways == {Way.TAKE: "20", Way.KEEP: "5"}
    (change,) = sent(treasure="-81").changes
    assert (change.action, change.outcome) == (None, "5")
    assert "the sheet takes away 81, and there is only 5" in change.remark


def test_a_row_that_is_skipped_stays_out(table, fillable, take):
    path = fillable(table)
    table.do("award", skill_points=4)
    fill_in(path, {"skill_points": 15, "hope": 6})
    assert "2. Náin, Skill points: choose the campaign's 16, the sheet's 15 or both changes 19" in take(
        table, path, "--dry-run"
    )
    assert "no 7 to skip" in take(table, path, "--update", "--skip", 7, status=1)
    take(table, path, "--update", "--skip", 2)
    assert table.of("Náin", "skill_points", "hope") == (16, 6)
    assert "Nothing on the sheet" in take(table, path, "--update")


def test_an_older_save_needs_a_choice_and_so_does_the_untouched_original(table, sent):
    assert sent().changes == []
    applied(table, sent(treasure="70"))
    applied(table, sent(treasure="60", hope="4"))
    assert [each.ways[Way.TAKE] for each in sent().open_changes] == ["10", "80"]
    older = sent(treasure="70")
    assert ([each.outcome for each in older.open_changes], older.actions()) == (["4", "60"], [])
    applied(table, older.choosing({1: Way.KEEP, 2: Way.KEEP}))
    assert sent(treasure="70").changes == []
    # Nothing is measured from the older save.
    assert applied(table, sent(treasure="55", hope="4")).treasure == 55


def test_a_gap_in_the_pips_leaves_the_rank(sent):
    (change,) = sent(**{"skills/scan_6": "1"}).changes
    assert (change.action, change.outcome) == (None, "3")
    assert "The sheet has ◆◆◆◇◇◆. Left out: There is a gap in the pips" in change.remark


def test_a_figure_that_was_left_out_is_not_measured_from(table, sent):
    assert applied(table, sent(treasure="55").without([1])).treasure == 80
    assert sent(treasure="55").changes == sent(treasure="80").changes == []
    assert "needs the total" in sent(treasure="-5").changes[0].remark
    assert applied(table, sent(treasure="75")).treasure == 75
    assert applied(table, sent(treasure="70")).treasure == 70


@pytest.mark.parametrize(
    ("steps", "typed", "ways"),
    [
        ((74,), 72, {Way.ADD: 66, Way.TAKE: 72, Way.KEEP: 74}),
        ((85,), 83, {Way.ADD: 88, Way.TAKE: 83, Way.KEEP: 85}),
        # An award hides the purchase, in part or wholly.
        ((90, 84), 74, {Way.ADD: 78, Way.TAKE: 74, Way.KEEP: 84}),
        ((86, 80), 74, {Way.TAKE: 74, Way.KEEP: 80}),
    ],
)
def test_a_figure_that_went_one_way_on_both_sides_is_chosen(table, sent, steps, typed, ways):
    for treasure in steps:
        table.do("edit-hero", "Náin", treasure=treasure)
    sheets = sent(treasure=str(typed))
    assert sheets.changes[0].ways == {way: str(figure) for way, figure in ways.items()}
    assert (sheets.changes[0].outcome, sheets.actions()) == (str(steps[-1]), [])
    for way, figure in ways.items():
        assert applied(table, sheets.choosing({1: way})).treasure == figure
        assert sent(treasure=str(typed)).changes == []
        table.session.undo()


def test_spending_after_an_award_asks_nothing_whatever_was_spent_before_the_printing(table, fillable, take):
    table.do("edit-hero", "Náin", treasure=70)
    path = fillable(table)
    table.do("award", treasure=10)
    for typed, left in ((65, 75), (61, 71)):
        fill_in(path, {"treasure": typed})
        take(table, path, "--update")
        assert table["Náin"]["treasure"] == left


def test_the_command_line_chooses_too(table, fillable, take):
    path = fillable(table)
    table.do("award", treasure=5)
    fill_in(path, {"treasure": 83})
    assert "Not chosen yet: 1 (Treasure)" in take(table, path, "--update", status=1)
    assert "no 2 with figures" in take(table, path, "--update", "--take", 2, status=1)
    for flags, treasure in ((["--accept"], 88), (["--take", 1], 83), (["--accept", "--keep", 1], 85)):
        said = take(table, path, "--update", *flags)
        assert (table["Náin"]["treasure"], "Left out" in said) == (treasure, False)
        table.session.undo()


def test_each_row_has_its_own_choice_on_the_command_line(table, fillable, take):
    path = fillable(table)
    table.do("edit-hero", "Náin", endurance=25, hope=9, treasure=85, skills={"Awe": 2})
    fill_in(path, {"endurance": 20, "hope": 7, "treasure": 83, "skills/awe_1": True})
    rows = {line.split(", ")[1].split(":")[0]: line[0] for line in take(table, path, "--dry-run").splitlines()[:4]}
    flags = ["--update", "--add", rows["Endurance"], "--take", rows["Hope"], "--keep", rows["Treasure"]]
    assert f"Not chosen yet: {rows['Awe']} (Awe)." in take(table, path, *flags, status=1)
    assert "only the campaign's or the sheet's" in take(table, path, *flags, "--add", rows["Awe"], status=1)
    assert "only one of" in take(table, path, *flags, "--keep", rows["Hope"], status=1)
    take(table, path, *flags, "--keep", rows["Awe"])
    # Of 29 Endurance, 4 were lost here and 9 on the sheet.
    assert (table.of("Náin", "endurance", "hope", "treasure"), table["Náin"]["skills"]["Awe"]) == ((16, 7, 85), 2)
    assert "Nothing on the sheet" in take(table, path, "--update")


def test_a_way_that_the_rules_refuse_is_not_offered(table, sent):
    table.do("edit-hero", "Náin", endurance=5, hope=8)
    endurance, hope = sent(endurance="10", hope="99").changes
    assert endurance.ways == {Way.KEEP: "5", Way.TAKE: "10"}
    assert (hope.ways, hope.outcome, hope.action) == ({}, "8", None)


@pytest.mark.parametrize("tales", [6, 30])
def test_a_line_that_is_written_on_replaces_itself_in_notes_of_any_length(table, sent, tales):
    long = "A long tale. " * tales + "The end."
    table.do("edit-hero", "Náin", notes=long)
    applied(table, sent(belongings="Rope", notes="Owes Hob"))
    hero = applied(table, sent(belongings="Rope, lamp", notes="Owes Hob 3"))
    assert sorted(hero.notes.removeprefix(long).strip().splitlines()) == ["Belongings: Rope, lamp", "Owes Hob 3"]
    table.do("edit-hero", "Náin", notes="Tidied. " * 20)
    assert sent(belongings="Rope, lamp", notes="Owes Hob 3").changes == []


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


@pytest.mark.parametrize(("key", "figure", "both"), [("treasure", 70, 60), ("scars", 2, 3), ("hope", 8, 6)])
def test_a_figure_that_is_the_same_on_both_sides_may_be_two_events(table, sent, key, figure, both):
    table.do("edit-hero", "Náin", **{key: figure})
    sheets = sent(**{key: str(figure)})
    assert (sheets.changes[0].way, sheets.changes[0].outcome) == (Way.KEEP, str(figure))
    assert getattr(applied(table, sheets.choosing({1: Way.ADD})), key) == both
    assert sent(**{key: str(figure)}).changes == []


def test_the_chronicle_says_which_figure_the_loremaster_kept(table, fillable, take):
    path = fillable(table)
    table.do("edit-hero", "Náin", shadow=3, hope=8)
    fill_in(path, {"shadow": 2, "hope": 7})
    said = take(table, path, "--update", "--keep", 1, "--keep", 2)
    assert "The Loremaster kept 3, in place of “Shadow: 2 on the sheet”" in said
    assert "The Loremaster kept 8, in place of “Hope: 7 on the sheet”" in said
