"""What the pages of play tell."""

from tests.pages import tokens_of
from tests.play.test_journeys import ROLES
from tests.play.test_second_fight import IDUNN, ORC
from tests.table import dwarf
from tor_desktop.editions.second.views import councils, fight, journeys


def test_the_fight_table(make_table):
    table = make_table(IDUNN, dwarf())
    table.do("set-adversary", adversary=ORC)
    table.do("begin-fight")
    table.do("add-foes", adversary="Orc")
    table.do("next-round")
    table.do("combat-task", "Náin", task="Rally Comrades", roll="g")
    table.do("next-round")
    table.do("set-stance", "Idunn", stance="forward")
    table.do("attack", "Idunn", target="Orc", roll=8, pips=[6, 6, 1, 1])
    table.do("spend-icon", on="Fend Off")
    page = fight.page(table.session.game)
    tokens = tokens_of(page)
    assert ["Rallied" in tokens[name].states for name in ("Idunn", "Náin")] == [True, False]
    # 14, a shield of 2, and 2 for fending off with a sword.
    assert ("Parry", "18") in tokens["Idunn"].tip.rows
    assert ("Attribute level", "6") in tokens["Orc"].tip.rows
    assert [tokens[name].look for name in ("Idunn", "Orc")] == ["acting", "aimed-at"]
    assert all("blow" in button.refusal for button in page.corner[1:])
    assert [row[0].label for row in page.tabs[0].dock[0].rows[1:4]] == ["Heavy Blow +5", "Pierce +1", "Fend Off +2"]


def test_the_council_and_the_journey(make_table):
    table = make_table(IDUNN, dwarf(), on=["councils"])
    (tiles,) = councils.page(table.session.game, {}).tabs[0].bands[0][0].rows[0]
    form = tiles.cells[0].command.form
    assert [len(field.options) for field in form.groups[1].fields[1::2]] == [18, 18]
    table.do("begin-council", goal="Boats")
    shown = repr(councils.page(table.session.game, {}))
    assert "Card(title='Goal', rows=((Text(text='Boats'" in shown
    assert "'primary'" not in shown
    table.do("begin-journey", hexes=5, season="winter", land="dark", **ROLES)
    assert "Winter · Dark lands" in repr(journeys.page(table.session.game, {}))
