"""A page's top is painted first, and the rest follows by itself."""

import pytest
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from tests.driver import let_qt_work, unfinished_pages
from tor_desktop.exchange.sample import create_sample
from tor_desktop.sheet.cells import Text, Tile, Wrap
from tor_desktop.sheet.pages import Card
from tor_desktop.ui.pages.bands import Bands

WORDS = [f"Line {number}" for number in range(200)]
PAGES = {
    "rows": [(Card("Long", tuple((Text(word),) for word in WORDS)),)],
    "cards": [(Card("", ((Text(word),),)),) for word in WORDS],
    "tiles": [(Card("", ((Wrap(tuple(Tile(word, (Text(word),), None) for word in WORDS), 190),),)),)],
}


@pytest.fixture
def bands(qtbot, app):
    qtbot.addWidget(window := QWidget())
    QVBoxLayout(window).addWidget(bands := Bands(app.window.workspace.host))
    window.resize(900, 500)
    window.show()
    # Something must keep the window.
    yield bands  # noqa: PT022


def lines_in(bands):
    return [label.text() for label in bands.findChildren(QLabel) if label.text() in WORDS and label.isVisible()]


@pytest.mark.parametrize("page", PAGES)
def test_the_top_of_a_long_page_is_built_first_and_the_rest_follows_unasked(qtbot, bands, page):
    bands.show_bands(PAGES[page])
    top = [label.text() for label in bands.findChildren(QLabel) if label.text() in WORDS]
    assert top == WORDS[: len(top)]
    assert 0 < len(top) < len(WORDS) / 2
    qtbot.waitUntil(lambda: lines_in(bands) == WORDS, timeout=60_000)


@pytest.mark.parametrize("rules", ["second-edition", "first-edition"])
@pytest.mark.parametrize("size", [(683, 768), (1366, 768), (1920, 1200)])
def test_the_top_of_every_page_fills_its_room(start, tmp_path, monkeypatch, rules, size):
    app = start(create_sample(tmp_path, rules))
    app.window.resize(*size)
    monkeypatch.setattr(Bands, "_go_on_building", lambda _: None)
    workspace = app.window.workspace
    cut = []
    for key in workspace.page_titles():
        workspace.go(key)
        let_qt_work()
        cut += unfinished_pages()
        for bands in unfinished_pages():
            assert bands.widget().heightForWidth(bands.viewport().width()) >= bands.viewport().height(), key
    assert cut or size == (1920, 1200)


def test_a_change_while_the_rest_is_awaited_is_what_ends_up_shown(qtbot, bands):
    bands.show_bands(PAGES["rows"])
    bands.show_bands([(Card("Long", tuple((Text(word),) for word in WORDS[50:])),)])
    qtbot.waitUntil(lambda: lines_in(bands) == WORDS[50:], timeout=60_000)


def test_a_page_that_has_been_whole_is_never_cut_again(bands):
    bands.show_bands([(Card("Short", ((Text(WORDS[0]),),)),)])
    bands.show_bands(PAGES["rows"])
    let_qt_work()
    assert lines_in(bands) == WORDS
