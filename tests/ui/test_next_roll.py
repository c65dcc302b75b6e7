"""The sheet tells what a click would roll, with the stance and the options in force."""

import pytest

from tor_desktop.rules.dice import chance, percent


@pytest.fixture
def nain(app):
    app.click("Náin")
    return app


def test_a_skills_tip_has_the_chance_that_hope_would_give_until_it_is_spent(nain):
    hero = nain.hero("Náin")
    # Hope is one die more. Riddle goes by Wits, whose target number is 20 less the rating.
    helped = percent(chance(hero.skills["riddle"] + 1, 20 - hero.wits))
    assert "With Next roll" not in nain.find("Roll Riddle").accessibleDescription()
    nain.click("Hope")
    assert f"With Next roll {helped}" in nain.find("Roll Riddle").accessibleDescription()
    nain.click("Roll Riddle")
    assert "With Next roll" not in nain.find("Roll Riddle").accessibleDescription()


def test_a_weapons_tile_has_the_die_of_a_forward_stance(nain):
    rank = nain.hero("Náin").proficiencies["axes"]
    assert f"{rank}d ·" in nain.find("Attack with Great axe").accessibleDescription()
    nain.click("Forward stance")
    said = nain.find("Attack with Great axe").accessibleDescription()
    assert f"{rank + 1}d ·" in said
    assert f"{percent(chance(rank + 1, 20 - nain.hero('Náin').strength))} at TN" in said


def test_an_axe_looks_unusable_from_the_rear(nain):
    nain.click("Open stance")
    assert not nain.find("Attack with Great axe").property("refused")
    nain.click("Rearward stance")
    assert nain.find("Attack with Great axe").property("refused")


def test_the_tile_of_valour_has_its_chance_with_and_without_hope(nain):
    hero = nain.hero("Náin")
    assert percent(chance(hero.valour, 20 - hero.heart)) in nain.find("Roll Valour").accessibleDescription()
    nain.click("Hope")
    assert percent(chance(hero.valour + 1, 20 - hero.heart)) in nain.find("Roll Valour").accessibleDescription()
