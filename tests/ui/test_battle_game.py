from PySide6.QtWidgets import QPlainTextEdit

from tests.table import LoadedDice


def test_a_warrior_is_typed_in_plays_and_trains(start, make_table):
    table = make_table(rules="battle-game", on=["automatic-training"])
    app = start(table.path, LoadedDice(3, 3))
    app.click("Type in a profile…")
    app.type("Name", "Wren")
    app.choose("Start from", "Marsh fowler")
    app.type("Might", 2)
    app.click("Add", "Try a task…")
    app.choose("Difficulty", "4+")
    app.click("Roll", "Spend 1 Might")
    assert "3 + 1 Might against 4+, a success" in app.text()
    app.click("Recover Might")
    app.type("Your own rolls", 4)
    app.click("Roll", "Award…")
    app.type("Training points", 7)
    app.click("Award", "Train…", "Begin a training period…", "Begin")
    assert "2 or less · 33.3%" in app.text()
    assert "3 or less · 50%" in app.text()
    assert "not needed" in app.text()
    app.click("Boost Shoot", "Roll")
    assert "Nothing chosen yet" not in app.text()
    app.click("Buy Move")
    app.finish_wizard()
    hero = app.hero("Wren")
    assert (hero.profile.shoot, hero.profile.move, hero.lost.might, hero.training_points) == (2, 7, 0, 0)
    app.click("Undo", "Overview", "End training")
    assert (app.hero("Wren").profile.move, app.hero("Wren").training_points) == (6, 5)
    assert "Shoot 3+ → 2+" in app.text()


def test_a_whole_hero_fits_the_smallest_screen(start, make_table):
    hero = {"name": "Wren", "warrior": "fowler", "wargear": ["Bow", "Knife", "Cloak", "Snares"]}
    table = make_table(hero, rules="battle-game")
    table.do("lose-points", "Wren", stat="wounds")
    table.do("attempt-task", "Wren", roll=3)
    app = start(table.path)
    app.window.resize(1366, 768)
    app.click("Wren")
    notes = app.find("Notes", QPlainTextEdit)
    assert notes.visibleRegion().boundingRect() == notes.rect()
