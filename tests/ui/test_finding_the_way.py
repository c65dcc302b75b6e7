import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QTextBrowser

from tests.driver import settle
from tor_desktop.rules.names import fold
from tor_desktop.ui.dialogs.manual import FOLDER


def go_to(app, words, *keys):
    app.pick("View", "Go to anything…")
    app.type("Go to", words)
    box = app.find("Go to", QLineEdit)
    for key in (*keys, Qt.Key.Key_Return):
        QTest.keyClick(box, key)
    settle()


def test_a_hero_is_reached_without_accents(app):
    go_to(app, "LUTH")
    assert app.window.workspace.hero.name == "Lúthwen"


def test_the_arrow_keys_pick_among_the_matches(app):
    go_to(app, "", Qt.Key.Key_Down)
    assert app.window.workspace.hero.name == "Idunn"


def test_pages_and_actions_are_reached(app):
    go_to(app, "view chron")
    assert app.window.workspace.key == "chronicle"
    go_to(app, "split a hoard")
    assert app.dialog.windowTitle() == "Split a hoard"


def test_no_match_goes_nowhere(app):
    go_to(app, "zzz")
    assert "Nothing has those words" in app.text()


def test_the_manual_opens_with_no_campaign_and_follows_its_links(start):
    app = start()
    app.pick("Help", "Manual")
    reader = app.find("Page", QTextBrowser)
    assert reader.toPlainText().startswith("Player's guide")
    reader.anchorClicked.emit(QUrl("files.md#a-hero-file"))
    assert reader.textCursor().block().text() == "A hero file"


@pytest.mark.parametrize("page", sorted(path.name for path in FOLDER.glob("*.md")))
def test_every_link_in_the_manual_leads_somewhere(page):
    text = (FOLDER / page).read_text(encoding="utf-8")
    assert text.startswith("# ")
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = FOLDER / (name or page)
        assert target.is_file(), name
        if anchor:
            assert fold(anchor) in map(fold, re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))), anchor


def test_a_wizard_opens_on_its_first_choice_and_can_be_resumed_after_cancel(app):
    go_to(app, "create")
    assert app.window.focusWidget().accessibleName().startswith("Culture: ")
    app.click("Surprise me", "Cancel", "Resume")
    app.finish_wizard()
    assert len(app.session.game.heroes) == 6


def test_one_enter_too_many_does_not_undo_a_wizard(app):
    go_to(app, "create")
    app.click("Surprise me")
    app.finish_wizard()
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Return)
    assert len(app.session.game.heroes) == 6


@pytest.mark.parametrize(
    ("page", "title"),
    [("Fight", "Fights"), ("Rules", "House rules"), ("Overview", "Loremaster"), ("Holdings", "Holdings")],
)
def test_the_manual_opens_on_what_is_in_view(app, page, title):
    app.click(page)
    app.pick("Help", "Manual")
    assert app.find("Page", QTextBrowser).toPlainText().startswith(title)


def test_no_page_of_the_manual_runs_off_the_side(start):
    app = start()
    app.pick("Help", "Manual")
    for page in FOLDER.glob("*.md"):
        app.dialog.turn_to(QUrl(page.name))
        assert app.find("Page", QTextBrowser).horizontalScrollBar().maximum() == 0, page.name


def test_the_sidebar_scrolls_to_the_page_in_view(app):
    app.window.resize(1366, 450)
    go_to(app, "view fight")
    assert not app.find("Fight").visibleRegion().isEmpty()
