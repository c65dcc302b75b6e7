import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QToolTip

from tests.driver import settle

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def press(app, *keys, modifier=Qt.KeyboardModifier.NoModifier):
    """Text is typed. Each key goes wherever the focus is."""
    for key in keys:
        (app.dialog or app.window).activateWindow()
        settle()
        send = QTest.keyClicks if isinstance(key, str) else QTest.keyClick
        send(QApplication.focusWidget() or app.window, key, modifier)
        settle()


def reach(app, words):
    press(app, Key.Key_K, modifier=CONTROL)
    press(app, words, Key.Key_Return)
    (app.dialog or app.window).activateWindow()


def focused(app):
    return app.window.focusWidget().accessibleName() or app.window.focusWidget().text()


def test_a_number_on_the_page_is_reached_by_name_and_typed_over(app):
    reach(app, "scars")
    press(app, "3", Key.Key_Return)
    assert app.hero("Náin").scars == 3


def test_a_button_on_the_page_is_pressed_by_name(app):
    reach(app, "roll awe")
    assert app.dialog.windowTitle() == "Náin rolls Awe"


def test_typing_replaces_what_a_form_proposes(app):
    app.pick("Company", "Skip quiet years…")
    press(app, "3", Key.Key_Return)
    assert app.session.game.company.year == 2965 + 3


def test_a_blow_needs_its_number(app):
    app.click("Hit…")
    press(app, Key.Key_Return)
    assert "Fill in “Endurance lost”" in app.text()


def test_f6_goes_between_the_page_and_its_place_in_the_sidebar(app):
    press(app, Key.Key_F6)
    assert focused(app) == "Náin"
    press(app, Key.Key_Down, Key.Key_Return, Key.Key_F6)
    assert app.window.workspace.hero.name == "Idunn"
    assert app.window.workspace.in_view.isAncestorOf(app.window.focusWidget())


def test_control_tab_turns_tabs_and_a_wizards_steps(app):
    press(app, Key.Key_Tab, modifier=CONTROL)
    app.find("Notes", QPlainTextEdit)
    app.click("Advance…")
    press(app, Key.Key_Tab, modifier=CONTROL)
    assert "How it works" in app.text()


def test_tab_goes_along_a_row_and_then_down(app):
    reach(app, "this page awe is favoured")
    stops = []
    for _ in range(3):
        press(app, Key.Key_Tab)
        stops.append(focused(app))
    assert stops == ["Awe", "Roll Athletics", "Athletics is favoured"]


def test_the_keyboard_is_told_what_the_mouse_would_be(app, qtbot):
    reach(app, "wisdom")
    qtbot.waitUntil(lambda: "Chance at TN" in QToolTip.text())
    QToolTip.hideText()


@pytest.mark.parametrize("page", [Key.Key_2, Key.Key_3])
def test_a_key_after_a_change_of_page_presses_and_types_nothing(app, page):
    reach(app, "scars")
    before = app.session.game.state
    press(app, page, modifier=CONTROL)
    press(app, "7", Key.Key_Return)
    assert (app.dialog, app.session.game.state) == (None, before)


def test_a_form_left_by_escape_can_be_resumed(app):
    app.pick("Company", "Write in the journal…")
    press(app, "The ford froze", Key.Key_Tab, "Midwinter", Key.Key_Escape)
    app.click("Resume")
    assert app.find("Day", QLineEdit).text() == "Midwinter"
    app.click("Write")
    assert app.status == "Journal, Midwinter: The ford froze"
