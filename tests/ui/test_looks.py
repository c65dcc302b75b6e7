"""Shields, portraits, the size of the text, and what a window does with its width."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QSlider

from tests.driver import settle
from tests.screen_faults import layout_faults
from tests.table import dwarf
from tor_desktop.ui.sidebar import Sidebar
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.drawn import PipRow
from tor_desktop.ui.widgets.picture import CropFrame
from tor_desktop.ui.widgets.text import Wording


@pytest.fixture
def alone(start, make_table):
    return start(make_table(dwarf()).path)


def colours_in(widget):
    image = widget.grab().toImage()
    return {image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height())}


def test_a_shield_is_picked_from_pictures_and_shown_at_once(alone):
    alone.click("Shield: anvil on deep blue")
    alone.pick("Shield…")
    for name, wanted in (("Colour", "Wine"), ("Charge", "Owl")):
        options = alone.find(name, QListWidget)
        (item,) = options.findItems(wanted, Qt.MatchFlag.MatchExactly)
        QTest.mouseClick(options.viewport(), Qt.MouseButton.LeftButton, pos=options.visualItemRect(item).center())
    alone.click("OK")
    assert "#74304a" in colours_in(alone.find("Shield: owl on wine")) & colours_in(alone.find("Náin"))


def test_a_portrait_is_cropped_to_the_square_that_is_dragged(alone, pick_file, tmp_path):
    picture = Image.new("RGB", (1200, 600), "red")
    picture.paste("blue", (900, 0, 1200, 300))
    picture.save(pick_file(tmp_path / "group.png"))
    alone.pick("Hero", "Portrait…")
    alone.click("Choose a picture…")
    alone.find("Closer", QSlider).setValue(200)
    (frame,) = alone.visible(CropFrame)
    QTest.mousePress(frame, Qt.MouseButton.LeftButton, pos=frame.rect().center())
    QTest.mouseMove(frame, frame.rect().topRight())
    QTest.mouseRelease(frame, Qt.MouseButton.LeftButton, pos=frame.rect().topRight())
    alone.click("OK")
    with Image.open(io.BytesIO(alone.hero("Náin").portrait)) as portrait:
        assert portrait.size == (300, 300)
        for corner in ((10, 10), (290, 290)):
            assert portrait.getpixel(corner) == pytest.approx((0, 0, 255), abs=12)
    assert alone.find("Portrait").width() == alone.find("Portrait").height()


def press(app, key):
    QTest.keyClick(app.window.windowHandle(), key, Qt.KeyboardModifier.ControlModifier)
    settle()


def test_the_text_goes_from_80_to_200_percent_and_is_remembered(start, sample):
    app = start(sample)

    def size():
        return app.find("Roll Awareness").wording.font.pixelSize()

    for _ in range(7):
        press(app, Qt.Key.Key_Equal)
    assert size() == 32
    app.window.close()
    app = start(sample)
    assert size() == 32
    for _ in range(9):
        press(app, Qt.Key.Key_Minus)
    assert size() == 13
    press(app, Qt.Key.Key_0)
    assert size() == 16


def test_a_pip_is_hit_at_any_size_of_text(alone):
    alone.window.set_text_size(200)
    alone.click("Edit")
    pips = alone.find("Awe", PipRow)
    QTest.mouseClick(pips, Qt.MouseButton.LeftButton, pos=QPoint(pips.width() * 5 // 12, pips.height() // 2))
    assert alone.hero("Náin").skills["awe"] == 3


def test_a_change_of_size_keeps_what_is_being_typed_and_a_wizards_choices(start, make_table):
    table = make_table(dwarf(skill_points=4))
    table.do("begin-phase")
    app = start(table.path)
    app.click("Náin", "Story")
    app.type("Notes", "Half a thought")
    app.window.set_text_size(125)
    assert app.hero("Náin").notes == "Half a thought"
    app.click("Advance…", "Raise Song")
    app.window.set_text_size(150)
    app.finish_wizard()
    assert app.hero("Náin").skills["song"] == 1


def test_the_sidebar_folds_to_a_rail_that_still_leads_everywhere(app):
    app.window.resize(683, 768)
    (sidebar,) = app.visible(Sidebar)
    assert (app.window.width(), sidebar.width()) == (683, 48)
    assert "Holdings" in app.find("Holdings").toolTip()
    app.click("Holdings")
    assert app.window.workspace.key == "holdings"


@pytest.mark.parametrize(("width", "has_the_story"), [(1366, False), (1920, True), (2560, True)])
def test_a_wide_window_shows_the_story_beside_the_sheet(app, width, has_the_story):
    app.window.resize(width, 1000)
    titles = {each.accessibleName() for each in app.visible(CardView)}
    assert "Strength" in titles
    assert ({"Belongings", "Notes"} <= titles) == has_the_story


def test_a_resize_neither_sends_nor_drops_what_is_half_typed(app):
    app.window.resize(1920, 1000)
    app.click("Overview")
    app.type("Safe haven", "Riv")
    app.window.resize(683, 768)
    settle()
    assert app.session.game.company.safe_haven == "Bree"
    QTest.keyClicks(app.window.focusWidget(), "endell")
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Return)
    assert app.session.game.company.safe_haven == "Rivendell"
    assert list(layout_faults(app.window, app.window.size())) == []


@pytest.mark.parametrize("width", [683, 960, 1366])
def test_a_roll_moves_nothing_on_the_sheet(alone, width):
    alone.window.resize(width, 768)

    def places():
        return [alone.find(name).mapTo(alone.window, QPoint()) for name in ("Roll Awe", "Rest")]

    before = places()
    alone.click("Roll Awe")
    assert alone.find("Awe", CardView).isAncestorOf(alone.find("Last roll"))
    assert places() == before


def test_a_word_that_is_too_long_for_its_line_is_the_only_one_to_break(alone):
    long_word = "Llanfairpwllgwyngyllgogerych"
    width = Wording("Farmstead").width

    def height(text):
        return Wording(text).height(width)

    line = height("Farm\nFarm") - height("Farm")
    # Were they broken too, three words of six letters would fit in two lines.
    assert height(f"{long_word}\nMeadow Meadow Meadow") == pytest.approx(height(long_word) + 3 * line, abs=3)


def test_a_wide_sheet_shows_no_card_twice(app):
    app.window.resize(1920, 1000)
    titles = [each.accessibleName() for each in app.visible(CardView) if each.accessibleName()]
    assert titles.count("Features and virtues") == 1
    assert len(titles) == len(set(titles))


def test_the_focus_follows_a_hero_who_is_moved_up_by_keyboard(app):
    app.click("Overview", "Reorder")
    app.find("Move Gram up").setFocus()
    for _ in range(3):
        QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Space)
        settle()
    assert app.session.game.heroes[0].name == "Gram"
