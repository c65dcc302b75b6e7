"""A form that corrects something changes nothing if it is confirmed as it opens."""

import pytest

from tests.table import barding, gismund
from tor_desktop.campaign.orders import filled
from tor_desktop.rules.play.fight_actions import EditFoe
from tor_desktop.sheet.forms import forms_in


@pytest.mark.parametrize("fled", [False, True])
@pytest.mark.parametrize(("rules", "hero"), [("second-edition", barding), ("first-edition", gismund)])
def test_a_foes_form_shows_whether_it_has_fled(make_table, rules, hero, fled):
    table = make_table(hero(), rules=rules)
    table.do("begin-fight")
    table.do("add-foes", adversary="Ditch goblin")
    table.do("edit-foe", foe="Ditch goblin", fled=fled)
    game = table.session.game
    page = next(entry for entry in table.session.edition.pages(game) if entry.key == "fight").build(game)
    (form,) = (each for each in forms_in(page) if isinstance(each.action, EditFoe))
    assert form.fields["fled"].value is fled
    assert table.session.preview([filled(form.action, {key: each.value for key, each in form.fields.items()})]) == []
