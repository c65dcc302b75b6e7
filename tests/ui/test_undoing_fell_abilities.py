"""Might of the Firstborn on the Fight page."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.driver import settle
from tests.powers.test_might_of_the_firstborn import FIRST, MIGHT, Defying
from tor_desktop.ui.widgets.tokens import TokenButton

SECOND = "second-edition"


def open_fight(make_table, start, rules):
    app = start(Defying(make_table, rules).table.path)
    app.window.resize(1366, 768)
    app.click("Fight")
    return app


def choose_ada(app):
    QTest.mouseClick(app.find("Ada", TokenButton), Qt.MouseButton.LeftButton)
    settle()


def fight(app):
    return app.session.game.company.play.fight


@pytest.mark.parametrize("is_chosen", [False, True])
@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_it_is_offered_before_the_dread_is_faced(make_table, start, rules, is_chosen):
    app = open_fight(make_table, start, rules)
    app.click("Dreadful cry: Wight")
    if is_chosen:
        choose_ada(app)
    if rules == SECOND:
        app.click(f"{MIGHT} (1 Hope)")
    else:
        app.click(f"{MIGHT} (1 left)" + ("" if is_chosen else "…"))
        app.type("Your dice", "success", enter=True)
    assert fight(app).fighters[app.hero("Ada").id].effects == {}


def test_of_several_the_second_edition_asks_which(make_table, start):
    app = open_fight(make_table, start, SECOND)
    app.click("Spite: Orc", "Spite: Wight")
    choose_ada(app)
    app.click(f"{MIGHT} (1 Hope)…")
    app.pick("Spite: Orc")
    assert [foe.readied for foe in fight(app).enemies] == [(), ("spite",)]


def test_the_first_edition_aims_it_on_the_board(make_table, start):
    app = open_fight(make_table, start, FIRST)
    app.click("Spite: Orc", "Spite: Wight")
    choose_ada(app)
    app.click(f"{MIGHT} (1 left)", "Orc")
    app.type("Your dice", "success", enter=True)
    assert [foe.readied for foe in fight(app).enemies] == [(), ("spite",)]
