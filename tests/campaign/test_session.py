import pytest

from tests.pages import hero_page
from tests.table import LoadedDice, barding, dwarf
from tor_desktop.campaign.session import Session
from tor_desktop.rules.refusal import Refusal

SMITH = dwarf(holdings=[{"name": "Smithy", "rating": 6}])


def test_a_step_is_all_or_nothing(make_table):
    table = make_table(dwarf())
    before = table.path.read_bytes()
    with pytest.raises(Refusal):
        table.session.commit([table.action("award", treasure=5), table.action("end-phase")])
    assert (table.path.read_bytes(), table["Náin"]["treasure"]) == (before, 0)


def test_undo_and_redo_survive_a_restart_and_redo_never_rolls(make_table):
    table = make_table(SMITH, dice=LoadedDice(9))
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy")
    with Session(table.path) as again:
        assert "rolled 9" in again.undo()
        assert again.game.hero("Náin").treasure == 0
    with Session(table.path, LoadedDice()) as again:
        again.redo()
        assert again.game.hero("Náin").treasure == 3
        with pytest.raises(Refusal, match="nothing to redo"):
            again.redo()


def test_a_new_step_drops_what_was_undone(make_table):
    table = make_table(dwarf())
    table.do("award", treasure=5)
    table.session.undo()
    table.do("award", treasure=7)
    assert table.session.to_redo is None
    assert [entry.text for entry in table.session.chronicle.entries()][1:] == ["Náin got 7 Treasure."]


def test_a_preview_never_rolls_or_writes(make_table):
    table = make_table(SMITH, dice=LoadedDice())
    before = table.path.read_bytes()
    orders = [
        table.action("begin-phase", years_end=True),
        table.action("holding-upkeep", holding="Smithy"),
        table.action("end-phase"),
    ]
    assert "depends on the Feat die" in " ".join(line.text for line in table.session.preview(orders))
    assert table.path.read_bytes() == before


def test_the_chronicle_by_hero_and_year(make_table):
    table = make_table(dwarf(), barding())
    table.do("skip-years")
    table.do("write-journal", "Idunn", text="Sold a cow.", day="1 May")
    assert [entry.text for entry in table.session.chronicle.entries(year=2966)] == ["Journal, 1 May: Sold a cow."]
    assert len(table.session.chronicle.entries(hero=table.session.game.hero("Náin").id)) == 1


def test_the_loremasters_notes_stay_out_of_the_chronicle_and_of_show(make_table):
    table = make_table(dwarf())
    table.do("edit-hero", "Náin", loremaster_notes="He is the spy")
    table.do("edit-company", loremaster_notes="The spy strikes")
    assert "spy" not in str((table.session.chronicle.entries(), table.state, table.session.to_undo))


def test_two_programs_on_one_file_lose_no_update(make_table):
    table = make_table(dwarf())
    with Session(table.path) as other:
        table.do("award", treasure=5)
        with pytest.raises(Refusal, match="Another program"):
            other.commit([table.action("edit-hero", hero="Náin", treasure=1)], as_seen=True)
        other.commit([table.action("award", treasure=7)])
    assert table.session.refresh()
    assert table["Náin"]["treasure"] == 12


def test_a_hero_keeps_what_has_left_the_rule_data(make_table):
    table = make_table(dwarf(virtues=["Hardiness"]))
    table.session._file.database.execute_sql("update hero set data = replace(data, 'hardiness', 'lost-art')")
    with Session(table.path) as session:
        hero = session.game.hero("Náin")
        assert session.edition.describe_hero(session.game, hero)["virtues"] == ["Lost art"]
        assert hero_page(session, hero).title == "Náin"
