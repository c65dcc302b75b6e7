"""What macOS, a small screen and a screen reader need of the window."""

import re

import pytest
from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction, QScreen, QWheelEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QMessageBox

from tor_desktop.campaign.orders import read_order
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.exchange.sample import create_sample
from tor_desktop.sheet.commands import Do
from tor_desktop.ui.widgets.drawn import PipRow

# By Qt's detectMenuRole: macOS moves or takes over an item that begins so, unless it has a role of its own.
TAKEN_OVER = re.compile(
    "about|config|preference|options|setting|setup|quit|exit|cut|copy|paste|select all", re.IGNORECASE
)


def menus_of(window):
    return window.menuBar().findChildren(QMenu)


def require_fit_for_macos(window):
    for _ in range(2):
        in_use = [menu for menu in menus_of(window) if menu.menuAction() in menu.parent().actions()]
        assert [menu.title() for menu in in_use if menu.isEmpty()] == []
        for menu in in_use:
            if menu.parent() is window.menuBar() or "recent" in menu.title():
                menu.aboutToShow.emit()
    guessed = (
        each for menu in in_use for each in menu.actions() if each.menuRole() == QAction.MenuRole.TextHeuristicRole
    )
    texts = [each.text().replace("&", "") for each in guessed]
    assert [text for text in texts if TAKEN_OVER.match(text)] == ["Cut", "Copy", "Paste", "Select all"]


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_menu_is_ever_empty_and_no_item_is_taken_for_another(start, tmp_path, edition):
    app = start(None)
    require_fit_for_macos(app.window)
    app.window.open_campaign(create_sample(tmp_path, edition))
    require_fit_for_macos(app.window)
    write_players_copy(app.session, app.session.game.heroes[0], tmp_path / "copy.tor")
    app.window.open_campaign(tmp_path / "copy.tor")
    app.click("Overview")
    require_fit_for_macos(app.window)


def test_the_edit_menu_cuts_and_pastes_in_a_text_box(app):
    app.click("Chronicle")
    box = app.find("Search", QLineEdit)
    box.setText("Mirkwood")
    box.setFocus()
    for item in ("Select all", "Cut"):
        app.pick("Edit", item)
    assert (box.text(), QApplication.clipboard().text()) == ("", "Mirkwood")
    app.pick("Edit", "Paste")
    assert box.text() == "Mirkwood"


def test_about_names_qt_and_its_licence(app):
    app.pick("Help", "About")
    assert re.search(r"Qt 6\.\d+.*Lesser General Public", app.window.findChild(QMessageBox).text())


def test_the_print_dialog_fits_a_laptop_at_125_percent(app, monkeypatch):
    # 1366 x 768 at 125% is 1093 x 614, of which the task bar takes 40 and the title bar 30.
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: QSize(1093, 574))
    app.pick("File", "Company book…")
    assert app.dialog.width() <= 1093
    assert app.dialog.height() <= 544
    app.click("Cancel")


def test_no_description_is_markup(app):
    app.click("Náin")
    read = (QAccessible.queryAccessibleInterface(each) for each in app.visible())
    descriptions = [each.text(QAccessible.Text.Description) for each in read]
    assert [text for text in descriptions if "<" in text] == []
    assert (
        "Load 11. Great axe 4. Mail-shirt +9. Helm +4. Redoubtable: armour halved −6. Click to adjust." in descriptions
    )


def test_a_rank_is_a_value_that_a_screen_reader_can_read_and_set(app):
    app.click("Náin")
    pips = app.find("Scan", PipRow)
    read = QAccessible.queryAccessibleInterface(pips)
    value = read.valueInterface()
    assert read.role() == QAccessible.Role.Slider
    assert (value.minimumValue(), value.currentValue(), value.maximumValue()) == (0, app.hero("Náin").skills["scan"], 6)
    value.setCurrentValue(5)
    assert app.hero("Náin").skills["scan"] == 5


def test_the_wheel_changes_no_rank(app):
    app.click("Náin")
    before = app.hero("Náin")
    turn = QWheelEvent(
        QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, 120),
        Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False,
    )  # fmt: skip
    QApplication.sendEvent(app.find("Scan", PipRow), turn)
    assert app.hero("Náin") == before


def test_results_and_refusals_are_announced(app, monkeypatch):
    heard = []

    def hear(event):
        if isinstance(event, QAccessibleAnnouncementEvent):
            heard.append((event.message(), event.politeness() == QAccessible.AnnouncementPoliteness.Assertive))

    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", hear)
    host = app.window.workspace.host
    host.attempt(Do((read_order("second-edition", {"do": "spend-hope", "hero": "Náin"}),)))
    host.attempt(Do((read_order("second-edition", {"do": "end-phase"}),)))
    (result, is_result_urgent), refusal = heard
    assert result.startswith("Náin spent 1 Hope")
    assert not is_result_urgent
    assert refusal == ("No Fellowship phase is open.", True)
