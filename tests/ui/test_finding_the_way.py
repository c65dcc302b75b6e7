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
    assert app.window.workspace.key == "Chronicle"
    go_to(app, "hoard")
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
