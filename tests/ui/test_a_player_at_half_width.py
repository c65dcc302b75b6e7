"""A player's own file, in a window of 683 by 768."""

import pytest
from PySide6.QtWidgets import QLabel, QScrollArea

from tests.table import elf
from tests.ui.test_a_players_evening import SECOND, make_a_hero
from tor_desktop.campaign.orders import read_order


@pytest.fixture
def table(make_table):
    hero = elf(culture="lorien", standard_of_living="Frugal", treasure=40, hope=1, endurance=10, shadow=2, gear=["Bow"])
    table = make_table(hero)
    table.do("set-wound", "Lúthwen", days=5)
    return table


def opened(start, table):
    app = start(table.path)
    app.window.resize(683, 768)
    app.click("Lúthwen")
    return app


def label(app, words):
    return next(each for each in app.visible(QLabel) if words in each.text())


def test_a_standard_of_living_counts_the_item_that_a_culture_adds(start, table):
    """Common gives 2 useful items, and an Elf of Lórien has 1 more."""
    table.do("begin-phase", years_end=True)
    app = opened(start, table)
    app.click("Advance…", "Treasure")
    assert "Frugal → Common\n3 useful items" in app.text()


def test_yules_recovery_reads_in_whole_lines(start, table):
    table.do("begin-phase", years_end=True)
    app = opened(start, table)
    app.click("Advance…", "Recovery")
    for words in ("House rule: Yule restores Hope equal to Heart (4)", "You rest when the phase ends. To rest now:"):
        line = label(app, words)
        assert line.height() < 3 * line.fontMetrics().height()
        assert line.width() > 180


def test_the_review_has_shadow_once_and_tells_that_a_wound_mends(start):
    app = start()
    make_a_hero(app, SECOND)
    (hero,) = app.session.game.heroes
    orders = {"do": "set-wound", "days": 5}, {"do": "edit-hero", "shadow": 2}
    app.window.workspace.host.take([read_order("second-edition", {"hero": hero.name, **each}) for each in orders])
    app.click("Fellowship phase", "Spend Yule…", "Remove 1", "Review")
    assert "Wound\nsevere, 5 days to mend\nnone" in app.text()
    assert "Shadow\n2\n1" in app.text()
    assert "Shadow score" not in app.text()


def test_endurance_and_hope_stay_in_sight_below_the_weapons(start, table):
    app = opened(start, table)
    app.click("Lose 1 Endurance")
    sheet = next(area for area in app.visible(QScrollArea) if area.isAncestorOf(app.find("Lose 1 Endurance")))
    sheet.verticalScrollBar().setValue(sheet.verticalScrollBar().maximum())
    assert app.find("Lose 1 Endurance").visibleRegion().isEmpty()
    vitals = label(app, "End. 9 · Hope 1")
    assert vitals.visibleRegion().boundingRect() == vitals.rect()


def test_a_player_is_offered_nothing_of_the_loremasters_to_print(start):
    app = start()
    make_a_hero(app, SECOND)
    app.click("Print…")
    assert "Hero sheets" in app.text()
    assert "Loremaster" not in app.text()
    assert "One PDF for each player" not in app.text()
    app.click("Cancel")
