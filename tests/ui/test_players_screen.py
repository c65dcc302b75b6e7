"""The second window: what it follows, and that no secret reaches it."""

import re

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QScrollArea, QWidget

from tests.driver import settle
from tests.lands.company import FIRST, ROLES, SECOND, meeting, seat, spot
from tests.table import dwarf
from tor_desktop.campaign.orders import read_order
from tor_desktop.ui.players_screen import PlayersScreen

MENU = ("View", "Players' screen")
SUBJECTS = ("Show the scene", "Show the phase's board", "Show the map", "Show the company", "Follow the game")


def screens():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayersScreen) and each.isVisible()]


def opened(app):
    app.pick(*MENU, "Follow the game")
    (screen,) = screens()
    return screen


def do(app, name, /, **fields):
    app.window.workspace.host.take([read_order(app.session.edition.id, {"do": name, **fields})])
    settle()


def words_on(screen):
    """With what is drawn, as a screen reader would have it."""
    shown = [each for each in screen.view.findChildren(QWidget) if each.isVisibleTo(screen.view)]
    labels = [each.text() for each in shown if isinstance(each, QLabel)]
    return "\n".join(labels + [f"{each.accessibleName()} {each.accessibleDescription()}" for each in shown])


def has_the_map(screen):
    return "Map(" in repr(screen.view.page)


@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_it_follows_the_game_or_stays_where_it_is_put(make_table, start, rules):
    table = seat(make_table, rules)
    app = start(table.path)
    screen = opened(app)
    assert screen.view.page.title == "Test Company"
    do(app, "begin-journey", to="Dale", **ROLES)
    assert screen.view.page.title == "Journey to Dale"
    do(app, f"begin-{meeting(table)}", name="Bard", goal="Boats")
    assert "Boats" in words_on(screen)
    do(app, "begin-fight", name="Wolves")
    assert screen.view.page.title.startswith("Wolves")
    for _ in range(3):
        app.window.workspace.undo()
    app.click("Lands and folk")
    assert has_the_map(screen)
    app.click("Roll together", "Everyone rolls Song")
    assert screen.view.page.title == "A roll of Song"
    app.click("Put it away")
    do(app, "begin-phase", years_end=True)
    assert "Still to do" in words_on(screen)
    assert [each for kind in (QAbstractButton, QLineEdit) for each in screen.view.findChildren(kind)] == []
    app.pick(*MENU, "Show the map")
    do(app, "end-phase")
    assert has_the_map(screen)


def hide_things(table):
    """Each has Zz in it."""
    table.do("add-place", name="Zzmint", at=spot(5), secret=True)
    table.do("add-place", name="Dale", at=spot(9), loremaster_notes="Zznote")
    table.do("add-person", name="Bard", loremaster_notes="Zzmanner")
    table.do("add-loose-end", name="Zzplot", person="Bard", secret=True)
    table.do("keep-route", name="Zzroad", via=[spot(2), spot(5), spot(9)])
    table.do("add-reminder", name="Zzdebt", secret=True)
    table.do("edit-hero", "Ada", loremaster_notes="Zzfate")
    table.do("edit-company", loremaster_notes="Zzsilver")
    table.do("adjust", "Ada", figure="max_endurance", amount=-1, label="Zzcurse", secret=True)
    table.do("add-ring", name="Zzwinter", effect="Zzsnow", set_off_by="failed-roll")
    table.do("prepare-fight", title="Zzplan", name="Wolves", notes="Zzflee", foes=[{"adversary": "Ditch goblin"}])
    table.do("prepare-journey", title="Zzway", route="Zzroad", notes="Zzlost", **ROLES)
    table.do(f"prepare-{meeting(table)}", title="Zztalk", name="Bard", goal="The way to Zzmint", notes="Zzvain")


@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_no_secret_reaches_it(make_table, start, rules):
    table = seat(make_table, rules, on=["rings"])
    hide_things(table)
    app = start(table.path)
    screen = opened(app)
    steps = (
        ("begin-prepared", {"title": "Zzway"}, "Dale"),
        ("begin-prepared", {"title": "Zztalk"}, "Bard"),
        ("begin-prepared", {"title": "Zzplan"}, "Wolves"),
        ("edit-foe", {"foe": "Ditch goblin", "endurance": 987, "hate": 876}, "Wolves"),
        ("roll", {"hero": "Ada", "skill": "Travel", "roll": 1}, "failure"),
        ("end-fight", {}, "Bard"),
        ("begin-fight", {"name": "Under Zzmint"}, "Ada"),
        ("begin-phase", {"years_end": True, "overrule": "Winter comes"}, "Ada"),
    )
    for name, fields, expected in steps:
        do(app, name, **fields)
        for subject in SUBJECTS:
            app.pick(*MENU, subject)
            shown = repr(screen.view.page) + words_on(screen)
            assert "zz" not in shown.lower().replace("puzz", ""), (name, subject)
            assert not re.search(r"\b(987|876)\b", shown)
            # Neither the secret place, nor a route that passes it.
            assert ("Trail(" in shown, "x=866, y=500" in shown) == (False, False)
        assert expected in words_on(screen), name


@pytest.mark.parametrize("rules", [FIRST, SECOND])
def test_an_audiences_tastes_change_nothing_on_it(make_table, start, rules):
    table = seat(make_table, rules, on=["councils"] if rules == SECOND else [])
    table.do("add-person", name="Bard")
    app = start(table.path)
    screen = opened(app)
    pages = []
    for skill in ("Awe", "Riddle"):
        do(app, f"begin-{meeting(table)}", name="Bard", **({"liked": skill} if rules == SECOND else {"favours": skill}))
        pages.append(screen.view.page)
        app.window.workspace.undo()
    assert pages[0] == pages[1] != screen.view.page


def test_the_maps_picture_is_there_only_once_players_may_have_it(make_table, start, tmp_path, pick_file):
    picture = QImage(600, 450, QImage.Format.Format_RGB32)
    picture.fill(0x336699)
    picture.save(str(pick_file(tmp_path / "map.png")))
    app = start(seat(make_table, SECOND).path)
    screen = opened(app)
    app.click("Lands and folk", "Use our own map…")
    app.wait_for("The picture goes into players' copies and PDFs")
    app.click("OK")
    assert (bool(app.window.workspace.host.map_picture()), screen.map_picture()) == (True, b"")
    do(app, "edit-map", players_see_picture=True)
    assert screen.map_picture()


def test_a_large_company_is_all_in_sight(make_table, start):
    table = make_table(*(dwarf(name=f"Dwarf {number}") for number in range(12)))
    table.do("begin-phase")
    screen = opened(start(table.path))
    for _ in range(30):
        settle()
    assert "Dwarf 11" in words_on(screen)
    areas = [each for each in screen.view.findChildren(QScrollArea) if not each.isHidden()]
    assert {each.verticalScrollBar().maximum() for each in areas} == {0}


def test_it_outlasts_a_new_size_of_text_and_goes_with_its_campaign(make_table, start):
    table = make_table(rules="battle-game")
    app = start(table.path)
    screen = opened(app)
    app.pick("View", "Larger text")
    assert "Test Company" in words_on(screen)
    app.pick("File", "Close campaign")
    assert screens() == []
    app.window.open_campaign(table.path)
    opened(app)
    app.window.close()
    assert screens() == []
