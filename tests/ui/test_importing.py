import json

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPlainTextEdit

from tests.driver import drop, settle
from tests.other_tools import actor, item, roster, share_code, tracked, veteran_actor, weapon
from tests.screen_faults import keyboard_faults, layout_faults


def paste(app, text):
    app.pick("File", "Import pasted text…")
    app.find("Text", QPlainTextEdit).setPlainText(text)
    app.click("Continue")


def test_the_report_comes_before_the_import(app, pick_file, tmp_path):
    pick_file(tmp_path / "actor.json").write_text(json.dumps(veteran_actor()), encoding="utf-8")
    before = app.session.game.state
    app.pick("File", "Import a hero…")
    assert "Endurance 19 of 27" in app.text()
    assert "Nightthorn: Damage" in app.text()
    app.click("Cancel")
    assert app.session.game.state == before
    drop(app, tmp_path / "actor.json")
    app.click("Import")
    assert app.hero("Sólveig").treasure == 64
    app.click("Undo")
    assert app.session.game.state == before


def test_pasted_text_that_is_no_hero_can_be_put_right(app):
    paste(app, share_code(tracked())[:50])
    assert "cut short" in app.text()
    app.find("Text", QPlainTextEdit).setPlainText(share_code(tracked()))
    app.click("Continue", "Import")
    assert (app.hero("Mirabélla").hope, app.dialog) == (12, None)


def test_each_culture_that_cannot_be_told_is_asked_for(app):
    paste(app, json.dumps(roster(tracked(culture="Stoors"), tracked(name="Odo", culture="", blessing=""))))
    app.choose("Mirabélla", "Stoors, as a culture of your own")
    app.click("Continue")
    assert "Choose a culture for Odo." in app.text()
    app.choose("Odo", "Hobbits")
    app.click("Continue", "Import")
    assert (app.hero("Mirabélla").culture, app.hero("Odo").culture) == ("own-stoors", "hobbits")


def test_a_second_import_shows_what_would_change(app):
    paste(app, json.dumps(actor()))
    app.click("Import")
    paste(app, json.dumps(actor(hope=16)))
    assert "Max hope\n15\n16" in app.text()
    app.click("Update")
    assert [each.amount for each in app.hero("Sólveig").adjustments] == [1]


def test_a_name_that_is_not_ours_is_matched_in_the_report(app):
    arms = weapon("Axe", "axes", 5, 18, 2), weapon("Bow", "bows", 3, 14, 2)
    paste(app, json.dumps(actor(*arms, item("virtues", "Zwinność"), item("reward", "Ostry"), parry=15)))
    assert "with an adjustment of +1" in app.text()
    app.choose("Virtue “Zwinność”", "Nimbleness")
    assert "Taken to be Nimbleness, as you chose." in app.text()
    assert "adjustment" not in app.text()
    app.choose("Reward “Ostry”", "Keen")
    app.choose("Reward “Ostry”", "Fell")
    assert "Keen is on" not in app.text()
    app.choose("Fell is on", "Bow")
    assert list(layout_faults(app.dialog, QSize(1280, 680))) == []
    app.dialog.activateWindow()
    settle()
    assert list(keyboard_faults(app.dialog, set())) == []
    app.click("Import")
    hero = app.hero("Sólveig")
    assert ([each.id for each in hero.virtues], hero.adjustments) == (["nimbleness"], ())
    assert [each.rewards for each in hero.gear] == [(), ("fell",)]


def test_a_culture_that_was_guessed_can_be_changed_in_the_report(app):
    paste(app, json.dumps(actor(culture="Hommes de Dale")))
    app.choose("Culture of Sólveig", "A culture of your own")
    app.click("Import")
    assert app.hero("Sólveig").culture == "own-hommesdedale"


def test_a_hero_imported_by_mistake_can_be_removed(app):
    paste(app, json.dumps(actor()))
    app.click("Import")
    app.pick("Hero", "Remove…")
    assert "Sólveig was removed from the campaign, along with 64 Treasure." in app.text()
    app.click("Remove")
    assert "Sólveig" not in [hero.name for hero in app.session.game.heroes]
    app.click("Undo")
    assert app.hero("Sólveig").treasure == 64
