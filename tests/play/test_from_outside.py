from tests.table import dwarf


def test_a_revert_mends_the_sheet_and_leaves_a_scene_that_is_over(make_table, run):
    table = make_table(dwarf())
    table.do("begin-fight")
    table.do("add-foes", adversary="Ditch goblin")
    table.do("next-round")
    table.do("foe-attack", foe="Ditch goblin", target="Náin", roll=9, pips=[5, 5])
    table.do("land-blow")
    blow = table.session.to_undo.id
    table.do("end-fight")
    assert table["Náin"]["endurance"] == 29 - 3
    run("revert", table.path, blow)
    table.session.refresh()
    assert (table["Náin"]["endurance"], table.state["scenes"]) == (29, {})
