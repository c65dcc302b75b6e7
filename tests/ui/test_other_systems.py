"""What macOS, a small screen and a screen reader need of the window."""

import re

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction, QFileOpenEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QMenu

from tests.driver import settle
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.exchange.sample import create_sample
from tor_desktop.sheet.commands import Do
from tor_desktop.ui.application import FileOpener
from tor_desktop.ui.sidebar import Sidebar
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
    app.click("Our company" if edition != "battle-game" else "Overview")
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
    assert re.search(r"Qt 6\.\d+.*Lesser General Public", app.text())


def test_the_print_dialog_fits_a_laptop_at_125_percent(app):
    # 1366 x 768 at 125% is 1093 x 614, of which the task bar takes 40 and the title bar 30.
    app.window.resize(1093, 544)
    app.pick("File", "Company book…")
    assert app.dialog.width() <= 1093
    assert app.dialog.height() <= 544
    app.click("Cancel")


def test_no_description_is_markup(app):
    descriptions = []
    for mode in ("Play", "Edit"):
        app.click("Náin", mode)
        descriptions += [as_read(each, QAccessible.Text.Description) for each in app.visible()]
    assert [text for text in descriptions if "<" in text] == []
    assert (
        "Load 11. Great axe 4. Mail-shirt +9. Helm +4. Redoubtable: armour halved −6. Click to adjust." in descriptions
    )


def test_a_rank_is_a_value_that_a_screen_reader_can_read_and_set(app):
    app.click("Náin", "Edit")
    pips = app.find("Scan", PipRow)
    read = QAccessible.queryAccessibleInterface(pips)
    value = read.valueInterface()
    assert read.role() == QAccessible.Role.Slider
    assert (value.minimumValue(), value.currentValue(), value.maximumValue()) == (0, app.hero("Náin").skills["scan"], 6)
    value.setCurrentValue(5)
    assert app.hero("Náin").skills["scan"] == 5


def test_the_wheel_changes_no_rank(app):
    app.click("Náin", "Edit")
    before = app.hero("Náin")
    turn = QWheelEvent(
        QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, 120),
        Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False,
    )  # fmt: skip
    QApplication.sendEvent(app.find("Scan", PipRow), turn)
    assert app.hero("Náin") == before


@pytest.fixture
def heard(monkeypatch):
    """Each announcement, and whether it interrupts."""
    heard = []

    def hear(event):
        if isinstance(event, QAccessibleAnnouncementEvent):
            heard.append((event.message(), event.politeness() == QAccessible.AnnouncementPoliteness.Assertive))

    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", hear)
    return heard


def test_results_and_refusals_are_announced(app, heard):
    host = app.window.workspace.host
    host.attempt(Do((read_order("second-edition", {"do": "spend-hope", "hero": "Náin"}),)))
    host.attempt(Do((read_order("second-edition", {"do": "end-phase"}),)))
    (result, is_result_urgent), refusal = heard
    assert result.startswith("Náin spent 1 Hope")
    assert not is_result_urgent
    assert refusal == ("No Fellowship phase is open.", True)


def test_each_page_hero_and_tab_that_is_turned_to_is_announced(app, heard):
    for item in ("Next hero", "Next tab", "Holdings", "Chronicle"):
        app.pick("View", item)
    assert [words for words, _ in heard] == ["Idunn", "Story", "Holdings", "Chronicle"]


def test_the_match_in_go_to_is_announced_as_it_moves(app, heard):
    app.pick("View", "Go to anything…")
    QTest.keyClick(app.find("Go to", QLineEdit), Qt.Key.Key_Down)
    assert re.fullmatch(r"Idunn, 2 of \d+", heard[-1][0])
    app.type("Go to", "rosam")
    assert heard[-1][0].startswith("Rosamund, 1 of ")
    app.click("Go")
    assert heard[-1][0] == "Rosamund"


def test_the_reason_that_the_rules_say_no_is_announced(app, heard):
    too_dear = read_order("second-edition", {"do": "raise-skill", "hero": "Náin", "skill": "Scan"})
    reason = app.session.game.refusal_of(too_dear).message
    app.window.workspace.host.attempt(Do((too_dear,)))
    assert app.dialog.windowTitle() == "The rules say no"
    assert [words for words, _ in heard] == [reason]
    assert app.find("Reason to overrule", QLineEdit).accessibleDescription() == reason
    app.click("Cancel")


def as_read(widget, part=QAccessible.Text.Name):
    return QAccessible.queryAccessibleInterface(widget).text(part)


def labels_of(widget):
    """As Qt finds them for a screen reader."""
    siblings = widget.parentWidget().findChildren(QLabel, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [as_read(each) for each in siblings if each.buddy() is widget]


def test_a_drop_down_has_a_label_and_its_text_box_a_name(app):
    app.click("Overview")
    assert as_read(app.find("Patron", QComboBox).lineEdit()) == "Patron"
    for page, name in (("Overview", "Patron"), ("Overview", "Region"), ("Chronicle", "Hero"), ("Every step", "Year")):
        app.click(page)
        assert labels_of(app.find(name, QComboBox)) == [name]
    app.pick("File", "Print to PDF…")
    assert labels_of(app.find("Paper", QComboBox)) == ["Paper"]
    app.click("Cancel")


def test_a_star_and_a_fellowship_focus_say_what_they_are(app):
    assert "Favoured" in as_read(app.find("Roll Craft"), QAccessible.Text.Description)
    app.click("Edit")
    stars = (app.find(f"{skill} is favoured") for skill in ("Craft", "Awe"))
    assert [as_read(star, QAccessible.Text.Description) for star in stars] == ["Favoured.", "Not favoured."]
    app.click("Overview")
    assert app.find("Náin's Fellowship focus: Rosamund").text() == "Rosamund"
    assert app.find("Lúthwen's Fellowship focus: nobody").text() == "Not chosen yet"


def test_the_sidebar_is_read_in_order_with_its_headings_and_the_current_page(app):
    app.click("Advance…")
    content = QAccessible.queryAccessibleInterface(app.window.findChild(Sidebar).widget())
    rows = [content.child(place) for place in range(content.childCount())]
    assert [row.object().y() for row in rows] == sorted(row.object().y() for row in rows)
    headings = [row.text(QAccessible.Text.Name) for row in rows if row.role() == QAccessible.Role.StaticText]
    assert headings[2:] == ["Heroes", "Company", "At the table", "Under way"]
    app.click("Rosamund")
    current = [row for row in rows if "Current page" in row.text(QAccessible.Text.Description)]
    assert [row.text(QAccessible.Text.Description) for row in current] == ["Current page. Weary."]


def test_a_mac_has_a_window_menu(start, monkeypatch):
    monkeypatch.setattr("tor_desktop.ui.menus.IS_A_MAC", True)
    app = start()
    require_fit_for_macos(app.window)
    app.pick("Window", "Zoom")
    assert app.window.isMaximized()
    # Qt's Ctrl is a Mac's Command.
    QTest.keyClick(app.window, Qt.Key.Key_M, Qt.KeyboardModifier.ControlModifier)
    assert app.window.isMinimized()


def double_click_in_the_finder(app, path):
    assert FileOpener(app.window).eventFilter(app.window, QFileOpenEvent(str(path)))
    settle()


def test_a_file_from_the_finder_closes_the_backups_of_a_lost_one(start, sample, tmp_path):
    start(sample).window.close()
    moved = sample.rename(tmp_path / "moved.tor")
    app = start(sample)
    assert app.dialog.windowTitle() == "Backups of sample.tor"
    double_click_in_the_finder(app, moved)
    assert (app.session.path, app.dialog) == (moved, None)


def test_a_file_from_the_finder_waits_for_a_half_filled_form(app, sample, tmp_path):
    other = create_sample(tmp_path, "first-edition")
    app.click("Award…")
    app.type("Treasure", 7)
    double_click_in_the_finder(app, other)
    assert f"{other.name} will be opened when" in app.text()
    QTest.mouseClick(app.dialog.ok, Qt.MouseButton.LeftButton)
    settle()
    assert app.session.path == other
    with Session(sample) as left:
        assert left.game.hero("Náin").treasure == 87
