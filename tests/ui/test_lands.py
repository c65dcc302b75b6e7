"""The map and the lists of lands and folk, in the window."""

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from tests.driver import settle
from tests.lands.company import EDITIONS, FIRST, SECOND, gain_an_inn, seat, spot
from tor_desktop.rules.lands.atlas import atlas_of
from tor_desktop.ui.theme import apply_theme
from tor_desktop.ui.widgets.map_canvas import MapCanvas

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
Key = Qt.Key


def settled(make_table, rules=SECOND):
    """The company is at Dale, four hexes from Erebor."""
    table = seat(make_table, rules)
    table.do("add-place", name="Dale", at=spot(10), note="Many bells", folk=["Bardings"])
    table.do("add-place", name="Erebor", at=spot(14), note="One gate")
    table.do("move-company", place="Dale")
    return table


@pytest.fixture
def table(make_table):
    return settled(make_table)


@pytest.fixture
def lands(start, table):
    app = start(table.path)
    app.click("Lands and folk")
    return app


def canvas(app):
    return app.find("Map", MapCanvas)


def pixel(app, row):
    return canvas(app).lens.shown((866, 100 * row)).toPoint()


def click(app, row):
    QTest.mouseClick(canvas(app), LEFT, pos=pixel(app, row))
    settle()


def drag(app, start, end, button=LEFT):
    widget = canvas(app)
    QTest.mousePress(widget, button, pos=start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, button, pos=end)
    settle()


def press(app, *keys):
    for key in keys:
        QTest.keyClick(canvas(app), key)
        settle()


def scroll(app, where, notches):
    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    turn = QPoint(), QPoint(0, 120 * notches), *held, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(canvas(app), QWheelEvent(QPointF(where), QPointF(where), *turn))


def painted(app):
    return atlas_of(app.session.game.state).hexes


def pin_of(app, name):
    pin = next(each.pin for each in app.session.game.state.places.values() if each.name == name)
    return pytest.approx((pin.x, pin.y), abs=5)


def test_a_drag_paints_every_hex_on_its_way_as_one_step(lands):
    lands.click("Paint", "Hills")
    drag(lands, pixel(lands, 10), pixel(lands, 13))
    assert painted(lands) == {f"10,{row}": ("hills",) for row in (10, 11, 12, 13)}
    lands.pick("Edit", "Undo: Painted on the map: 4 hexes of hills.")
    assert painted(lands) == {}


def test_a_click_with_the_pin_makes_a_place_there(lands):
    lands.click("Pin a place")
    click(lands, 12)
    lands.type("Name", "Ravenhill")
    lands.click("Add")
    assert pin_of(lands, "Ravenhill") == (866, 1200)


def test_a_known_place_is_put_on_the_map(start, table):
    table.do("add-place", name="Ravenhill")
    app = start(table.path)
    app.click("Lands and folk", "Places", "Ravenhill", "Put on the map")
    click(app, 12)
    assert pin_of(app, "Ravenhill") == (866, 1200)


def test_a_pin_is_dragged_only_once_it_is_chosen(lands):
    drag(lands, pixel(lands, 14), pixel(lands, 13))
    assert pin_of(lands, "Erebor") == (866, 1400)
    assert "One gate" not in lands.text()
    click(lands, 14)
    assert "One gate" in lands.text()
    drag(lands, pixel(lands, 14), pixel(lands, 12))
    assert pin_of(lands, "Erebor") == (866, 1200)


@pytest.mark.parametrize(("rules", "length"), [(SECOND, "4 hexes, 1 of them hard"), (FIRST, "40 miles")])
def test_a_drawn_route_is_kept_and_set_out_on(start, make_table, rules, length):
    table = settled(make_table, rules)
    table.do("paint-hexes", terrain="Woods", hexes=["10,12"])
    app = start(table.path)
    app.click("Lands and folk", "Draw a route")
    click(app, 14)
    assert length in app.text()
    app.click("Keep this route", "Keep", "Set out…", "Set out")
    journey = app.session.game.company.play.journey
    (route,) = atlas_of(app.session.game.state).routes
    assert (route.name, route.via, journey.destination) == ("Dale to Erebor", journey.via, "Erebor")
    if rules == SECOND:
        assert (journey.hexes, journey.hard_hexes) == (4, 1)
    else:
        assert [leg.text.split(" ground")[0] for leg in journey.legs] == ["30 miles, easy", "10 miles, hard"]


def test_the_way_back_has_its_own_hard_hexes(start, table):
    table.do("paint-hexes", terrain="Mountains", hexes=["10,14"])
    table.do("keep-route", name="North road", places=["Dale", "Erebor"])
    app = start(table.path)
    app.click("Journey", "Begin a journey…")
    app.choose("Kept route", "North road")
    app.click("The way back", "Set out")
    journey = app.session.game.company.play.journey
    assert (journey.destination, journey.hexes, journey.hard_hexes) == ("Dale", 4, 0)


@pytest.mark.parametrize(("tool", "button"), [("Look", LEFT), ("Paint", RIGHT)])
def test_the_map_follows_a_drag_and_nothing_is_changed(lands, tool, button):
    lands.click(tool)
    before, start = lands.session.game.state, pixel(lands, 12)
    drag(lands, start, start + QPoint(60, -30), button)
    assert (pixel(lands, 12) - start - QPoint(60, -30)).manhattanLength() <= 1
    assert lands.session.game.state == before


def test_the_wheel_zooms_about_the_pointer(lands):
    dale, erebor = pixel(lands, 10), pixel(lands, 14)
    scroll(lands, dale, 2)
    assert (pixel(lands, 10) - dale).manhattanLength() <= 2
    assert pixel(lands, 14).y() > erebor.y() + 20


def test_the_keys_move_paint_and_zoom(lands):
    lands.click("Paint")
    press(lands, Key.Key_Up, Key.Key_Space, Key.Key_Right, Key.Key_Space)
    assert set(painted(lands)) == {"10,11", "11,11"}
    times = canvas(lands).lens.times
    press(lands, Key.Key_Plus)
    assert canvas(lands).lens.times > times
    press(lands, Key.Key_Minus)
    assert canvas(lands).lens.times == pytest.approx(times)


def test_the_keys_choose_a_pin(lands):
    press(lands, Key.Key_Down, Key.Key_Down, Key.Key_Space)
    assert "One gate" in lands.text()


def test_our_own_picture_is_taken_in_shared_and_drawn(lands, pick_file, tmp_path):
    Image.new("RGB", (400, 300), "blue").save(pick_file(tmp_path / "map.png"))
    lands.click("Use our own map…")
    sharing = "The picture goes into players' copies and PDFs"
    lands.wait_for(sharing)
    lands.click(sharing, "OK")
    assert atlas_of(lands.session.game.state).players_see_picture
    shown = canvas(lands).grab().toImage()
    middle = shown.pixelColor(shown.rect().center())
    assert middle.blue() > middle.red() + 100


def test_the_map_follows_the_theme_and_its_grounds_stay_apart(lands):
    lands.click("Paint", "Water")
    click(lands, 12)

    def shades(theme):
        apply_theme(theme)
        settle()
        shown = canvas(lands).grab().toImage()
        return [shown.pixelColor(pixel(lands, 12) + QPoint(across, 0)) for across in (16, 80)]

    assert min(each.lightness() for each in shades("light")) > 180
    water, open_ground = shades("dark")
    assert max(water.lightness(), open_ground.lightness()) < 90
    assert (water.blue() > water.red(), open_ground.blue() > open_ground.red()) == (True, False)


def test_the_dark_theme_dims_our_own_picture(lands, pick_file, tmp_path):
    Image.new("RGB", (400, 300), "white").save(pick_file(tmp_path / "map.png"))
    lands.click("Use our own map…")
    lands.wait_for("Hexes across")
    lands.click("OK")
    apply_theme("dark")
    settle()
    shown = canvas(lands).grab().toImage()
    assert 120 < shown.pixelColor(shown.rect().center()).lightness() < 190


def test_the_map_has_over_half_of_a_narrow_windows_height(lands):
    lands.window.resize(683, 768)
    settle()
    assert canvas(lands).visibleRegion().boundingRect().height() > 768 * 0.55
    click(lands, 14)
    assert "One gate" in lands.text()


def test_ctrl_k_leads_to_a_place_a_person_a_loose_end_and_a_holding(start, table):
    table.do("add-person", name="The Reeve", note="Hard of hearing")
    table.do("add-loose-end", name="Two ponies", loremaster_notes="Both are lame")
    gain_an_inn(table)
    app = start(table.path)
    found = {"erebor": "One gate", "reeve": "Hard of hearing", "ponies": "Both are lame", "kettle": "Who has a stake"}
    for words, shown in found.items():
        assert shown not in app.text()
        app.window.activateWindow()
        settle()
        QTest.keyClick(app.window, Key.Key_K, Qt.KeyboardModifier.ControlModifier)
        app.type("Go to", words, enter=True)
        assert shown in app.text()


def test_a_loose_end_makes_its_person_on_the_spot_and_is_tied_up(lands):
    lands.click("Loose ends", "Add a loose end…")
    lands.type("What", "Two ponies")
    lands.type("Person", "The Reeve")
    lands.click("Add", "Tie up: Two ponies")
    lands.type("How it ended", "Paid")
    lands.click("Tie up", "People", "The Reeve")
    assert "Two ponies\ntied up 2965" in lands.text()


def test_one_table_has_every_heros_standing_with_every_folk(lands):
    lands.click("Standing")
    names = {each.accessibleName() for each in lands.visible()}
    assert {"Ada with Bardings: Friendly", "Bo with Bardings: Open", "Cy with Bardings: Open"} <= names


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_date_is_set_and_days_pass_on_the_overview(start, make_table, rules):
    app = start(seat(make_table, rules).path)
    app.click("Overview", "Set the date")
    app.type("Date", "29 dec")
    app.click("OK")
    assert "29 December\nWinter" in app.text()
    app.click("Pass days…")
    app.type("Days", 5)
    app.click("Pass")
    assert "31 December\nWinter" in app.text()
    assert "The date waits here" in app.text()


@pytest.mark.parametrize("attitude", ["friendly", "Friendly"], ids=["picked", "typed in orders"])
def test_a_council_remembers_its_audience(start, table, attitude):
    table.do("begin-council", name="The Reeve", attitude=attitude)
    table.do("end-council", abandon=True)
    app = start(table.path)
    app.click("Council", "Begin a council…")
    app.choose("With whom", "The Reeve")
    assert app.find("Attitude", QComboBox).currentText() == "Friendly"


def test_what_is_promised_at_a_council_becomes_a_loose_end(start, table):
    table.do("begin-council", name="The Reeve", resistance=1)
    for skill in ("Awe", "Persuade"):
        table.do("council-roll", "Ada", skill=skill, roll="g")
    app = start(table.path)
    app.click("Council", "End the council…")
    app.type("The company promised", "to clear the road")
    app.click("OK", "Lands and folk", "People", "The Reeve")
    assert "The company promised: to clear the road\nsince 2965" in app.text()


def test_a_players_copy_has_the_map_but_no_brush(start, table, run, tmp_path):
    run("copy", table.path, "--hero", "Ada", "-o", tmp_path / "copy.tor")
    app = start(tmp_path / "copy.tor")
    app.click("Lands and folk")
    assert [tool for tool in ("Draw a route", "Pin a place", "Paint") if tool in app.text()] == ["Draw a route"]
    drag(app, pixel(app, 10), pixel(app, 12))
    assert pin_of(app, "Dale") == (866, 1000)
