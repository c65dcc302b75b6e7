"""What is skipped for speed must not show."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.driver import settle
from tor_desktop.campaign.orders import read_order
from tor_desktop.rules.dice import EYE, GANDALF
from tor_desktop.sheet.cells import Die, Stack, Text
from tor_desktop.sheet.pages import Card
from tor_desktop.ui.application import FileOpener
from tor_desktop.ui.theme import apply_theme, colour
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.drawn import DieFace


def test_the_sidebar_follows_a_hero_who_is_not_in_view_and_undo(app):
    def badge():
        return app.find("Gram", QAbstractButton).accessibleDescription()

    assert badge() == ""
    amount = app.hero("Gram").endurance - 1
    app.window.workspace.host.take(
        [read_order("second-edition", {"do": "lose-endurance", "hero": "Gram", "amount": amount})]
    )
    assert badge() == "Weary."
    app.click("Undo")
    assert badge() == ""


def assert_nothing_stale(window):
    settle()
    patched = window.screen().grabWindow(window.winId()).toImage()
    window.repaint()
    assert not patched.isNull()
    assert patched == window.screen().grabWindow(window.winId()).toImage()


def test_the_screen_after_each_click_is_what_a_whole_repaint_gives(app):
    for name in ("Spend 1 Hope", "Lose 1 Endurance", "Gram", "Gain 1 Fatigue", "Undo", "Holdings", "Rosamund"):
        app.click(name)
        assert_nothing_stale(app.window)


def test_a_card_repaints_what_it_draws_itself(qtbot):
    view = CardView(None)
    qtbot.addWidget(view)
    view.resize(300, 200)
    view.show()
    for attention, ruled in ((False, True), (True, True), (False, True), (False, False)):
        view.show_card(Card("Steps", rows=((Stack((Text("Roll"),), attention=attention),),) * 2, ruled=ruled))
        assert_nothing_stale(view)


def test_a_message_never_moves_the_page(app):
    class Watch(QObject):
        def eventFilter(self, watched, event):
            events.append(event.type())
            return False

    events = []
    app.window.workspace.installEventFilter(Watch(app.window))
    for button in [app.find("Spend 1 Hope"), app.find("Regain 1 Hope")] * 4:
        button.click()
        QApplication.processEvents()
    assert QEvent.Type.Resize not in events


def test_a_file_handed_over_as_an_event_is_opened(start, sample):
    app = start()
    assert FileOpener(app.window).eventFilter(app.window, QFileOpenEvent(str(sample)))
    assert app.session.path == sample


@pytest.mark.parametrize(("face", "tone"), [(GANDALF, "gold"), (EYE, "link"), (7, None)])
def test_a_feat_die_shows_a_gold_star_for_gandalf_and_a_red_eye(qtbot, face, tone):
    apply_theme("light")
    qtbot.addWidget(die := DieFace())
    die.show_cell(Die(face))
    picture = die.grab().toImage()
    seen = {picture.pixelColor(x, y).name() for x in range(die.width()) for y in range(die.height())}
    assert {each for each in ("gold", "link") if colour(each).name() in seen} == {tone} - {None}
