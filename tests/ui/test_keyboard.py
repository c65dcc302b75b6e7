import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QListWidget, QPlainTextEdit, QToolTip

from tests.driver import settle
from tor_desktop.campaign.orders import read_order

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
WON_COUNCIL = (
    {"do": "begin-council", "resistance": 3},
    *({"do": "council-roll", "hero": "Náin", "skill": "Riddle", "roll": "g", "pips": [6, 6, 6]},) * 2,
)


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
    app.click("Edit")
    reach(app, "scars")
    press(app, "3", Key.Key_Return)
    assert app.hero("Náin").scars == 3


def test_a_button_on_the_page_is_pressed_by_name(app):
    reach(app, "roll awe")
    assert app.status.startswith("Náin rolled Awe")


def test_typing_replaces_what_a_form_proposes(app):
    app.pick("Company", "Skip quiet years…")
    press(app, "3", Key.Key_Return)
    assert app.session.game.company.year == 2965 + 3


def test_a_blow_needs_its_number(app):
    app.click("I am hit…")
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
    app.click("Edit")
    reach(app, "this page awe is favoured")
    stops = []
    for _ in range(3):
        press(app, Key.Key_Tab)
        stops.append(focused(app))
    assert stops == ["Awe", "Athletics is favoured", "Athletics"]


def test_in_play_tab_and_the_arrows_go_from_roll_to_roll_and_roll_nothing(app):
    app.find("Roll Awe").setFocus()
    before = app.session.to_undo
    stops = []
    for key in (Key.Key_Tab, Key.Key_Down, Key.Key_Right, Key.Key_Up, Key.Key_Left):
        press(app, key)
        stops.append(focused(app))
    assert stops == ["Roll Athletics", "Roll Awareness", "Roll Insight", "Roll Travel", "Roll Athletics"]
    assert app.session.to_undo == before


def test_the_keyboard_is_told_what_the_mouse_would_be(app, qtbot):
    app.click("Edit")
    reach(app, "wisdom")
    qtbot.waitUntil(lambda: "Chance at TN" in QToolTip.text())
    QToolTip.hideText()


@pytest.mark.parametrize("page", [Key.Key_2, Key.Key_3])
def test_a_key_after_a_change_of_page_presses_and_types_nothing(app, page):
    app.click("Edit")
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


def test_undo_straight_after_cancel_resumes(app):
    app.click("Advance…", "Yule", "Cancel")
    last = app.session.to_undo
    press(app, Key.Key_Z, modifier=CONTROL)
    assert (app.session.to_undo, list(app.window.workspace.wizards) != []) == (last, True)


def test_the_link_that_resumed_a_form_does_not_take_the_next_key(app):
    app.pick("Company", "Write in the journal…")
    press(app, "Snow", Key.Key_Escape)
    app.click("Resume", "Write")
    press(app, Key.Key_Space, Key.Key_Space)
    assert app.session.to_undo.summary == "Journal, 12 October: Snow"


def test_undo_in_a_number_that_is_stored_is_the_campaigns(app):
    app.click("Edit")
    reach(app, "scars")
    press(app, "3", Key.Key_Return)
    press(app, Key.Key_Z, modifier=CONTROL)
    press(app, Key.Key_Tab)
    assert (app.hero("Náin").scars, app.session.to_redo.summary) == (0, "Náin: Scars 0 → 3.")


def test_typing_replaces_the_next_heros_number(app):
    # The next hero is shown in Play, so it is a number that Play lets one type.
    app.click("Idunn")
    app.type("Foe's Parry", 2, enter=True)
    app.click("Náin")
    reach(app, "foe's parry")
    press(app, Key.Key_PageDown, modifier=CONTROL)
    press(app, "7", Key.Key_Return)
    assert (app.window.workspace.hero.name, app.find("Foe's Parry", QLineEdit).text()) == ("Idunn", "7")


def test_the_arrows_move_by_row_and_change_nothing(app):
    app.click("Edit")
    reach(app, "awe is favoured")
    before = app.session.game.state
    press(app, Key.Key_Left, Key.Key_Down, Key.Key_Down)
    assert focused(app) == "Awareness is favoured"
    press(app, *[Key.Key_Right] * 5)
    assert app.session.game.state == before


def test_a_list_that_acts_at_once_waits_for_enter(app):
    app.click("Overview")
    before = app.session.game.state
    reach(app, "region")
    QTest.keyClick(app.window.focusWidget(), Key.Key_Down)
    assert app.session.game.state == before
    QApplication.activePopupWidget().close()


def test_typing_in_a_list_to_add_from_adds_one_entry(app):
    app.pick("Hero", "Create a new hero…")
    app.click("Culture: Men of Rohan")
    QTest.keyClick(app.find("Add to Favours one of", QComboBox), "S")
    QTest.keyClicks(QApplication.activePopupWidget().focusWidget(), "ca")
    QTest.keyClick(QApplication.activePopupWidget().focusWidget(), Key.Key_Return)
    assert app.dialog.answers()["favoured_options"] == ["scan"]


def test_enter_does_what_a_form_previews_and_the_focus_follows_the_next_step(app):
    press(app, Key.Key_8, modifier=CONTROL)
    assert focused(app) == "Begin a council…"
    app.window.workspace.host.take([read_order("second-edition", order) for order in WON_COUNCIL])
    settle()
    assert focused(app) == "End the council…"
    press(app, Key.Key_Return, Key.Key_Return)
    assert "success" in app.status


def test_a_word_of_this_page_comes_before_part_of_a_menus(app):
    app.click("Fellowship phase", "Begin Yule…", "Begin")
    reach(app, "rest the")
    assert app.dialog.windowTitle() == "Rest for some nights"


def test_a_restored_wizard_is_not_cancelled_by_the_first_key(app, start, sample):
    app.click("Advance…", "Yule", "Review")
    app.window.close()
    again = start(sample)
    press(again, Key.Key_Return)
    assert focused(again) == "Finish"


def test_a_held_enter_presses_once(app):
    reach(app, "lose 1 endurance")
    repeat = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, Qt.KeyboardModifier.NoModifier, autorep=True)
    QApplication.sendEvent(app.window.focusWidget(), repeat)
    assert app.hero("Náin").endurance == 24 - 1


def test_one_enter_too_many_does_not_end_the_phase_that_it_began(app):
    app.click("Fellowship phase")
    reach(app, "this page begin yule")
    press(app, Key.Key_Return)
    assert focused(app) == "Náin"


def test_a_journey_is_led_from_one_roll_to_the_next(app):
    press(app, Key.Key_9, modifier=CONTROL)
    press(app, Key.Key_Return)
    app.type("Hexes", 20, enter=True)
    assert focused(app) == "Roll for Náin"
    press(app, Key.Key_Return)
    assert focused(app) == "Roll the event"


def test_a_number_that_is_clicked_is_typed_over_and_escape_drops_the_typing(app):
    app.click("Edit")
    QTest.mouseClick(app.find("Skill points", QLineEdit), Qt.MouseButton.LeftButton)
    press(app, "55", Key.Key_Return, "9", Key.Key_Escape, Key.Key_Tab)
    assert app.hero("Náin").skill_points == 55


def test_a_form_in_a_wizard_is_resumed_as_often_as_it_is_cancelled(app):
    app.pick("Hero", "Fellowship phase…")
    app.click("Yule", "Undertaking", "Undertake Write a Song")
    press(app, "Thaw")
    for _ in range(2):
        press(app, Key.Key_Escape)
        press(app, Key.Key_Z, modifier=CONTROL)
        assert app.find("Title", QLineEdit).text() == "Thaw"


def test_undo_in_a_wizard_stops_at_its_first_choice_and_can_be_redone(app):
    last = app.session.to_undo
    app.click("Advance…", "Yule", "Raise Song")
    press(app, *[Key.Key_Z] * 3, modifier=CONTROL)
    assert app.session.to_undo == last
    for _ in range(2):
        app.window.workspace.redo_latest()
    app.finish_wizard()
    assert app.hero("Náin").skills["song"] == 2


def test_page_down_scrolls_the_chronicle_from_its_filter(app):
    app.click("Chronicle", "Every step")
    app.find("Year", QComboBox).setFocus()
    press(app, Key.Key_PageDown)
    assert app.find("Year", QComboBox).currentIndex() == 0
    assert app.find("Entries", QListWidget).verticalScrollBar().value() > 0
