"""The Overview, the Dice and Holdings pages, and what an empty page offers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from tests.screen_faults import layout_faults
from tests.table import LoadedDice, dwarf, gismund
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.ui.widgets.tile import TileButton


def tiles(app):
    return [each.accessibleName() for each in app.visible(TileButton)]


def test_a_heros_tile_tells_how_they_are_and_leads_to_their_sheet(app):
    app.click("Overview")
    told = app.find("Sheet of Rosamund").accessibleDescription()
    assert [fact for fact in ("Weary", "8 / 21", "30 Treasure") if fact not in told] == []
    app.click("Sheet of Rosamund")
    assert app.window.workspace.hero.name == "Rosamund"


def test_heroes_are_reordered_from_the_overview_and_the_menu(app):
    app.click("Overview", "Reorder", "Move Gram up", "Move Rosamund up", "Move Rosamund down")
    app.click("Move Gram up", "Move Gram up", "Company")
    assert tiles(app)[:2] == ["Sheet of Gram", "Sheet of Náin"]
    assert app.find("Gram").y() < app.find("Náin").y()
    app.click("Gram")
    app.pick("Hero", "Move down")
    app.click("Idunn")
    app.pick("Hero", "Move up")
    assert [hero.name for hero in app.session.game.heroes][:3] == ["Náin", "Idunn", "Gram"]


def test_the_dice_page_rolls_for_the_chosen_hero_and_stays_with_them(start, sample):
    app = start(sample, LoadedDice(8, 3, 5, 4, 4, 6))
    app.click("Dice", "Roll for Rosamund")
    before = app.find("Roll Stealth at once").geometry()
    app.click("Roll Stealth at once")
    assert "Rosamund rolled Stealth" in app.status
    assert "Stealth: great success" in app.text()
    assert app.find("Roll for Rosamund").chosen
    assert app.find("Roll Stealth at once").geometry() == before
    app.click("Roll Riddle")
    assert app.dialog.windowTitle() == "Rosamund rolls Riddle"
    app.dialog.reject()


def test_the_chances_on_the_dice_page_count_weariness(start, make_table):
    table = make_table(dwarf())
    rested = start(table.path)
    rested.click("Dice")
    chance = rested.find("Roll Scan at once").text()
    table.do("lose-endurance", "Náin", amount=25)
    rested.window.workspace.watch.look()
    assert int(rested.find("Roll Scan at once").text()[:-1]) < int(chance[:-1])


def test_a_first_edition_roll_at_once_still_offers_the_attribute_bonus(start, make_table):
    table = make_table(gismund(skills={"Awe": 1}), rules="first-edition")
    app = start(table.path, LoadedDice(8, 5))
    app.click("Dice", "Roll Awe at once")
    assert "Spend Hope for +" in app.text()


def test_a_holdings_shield_is_chosen_on_its_card_and_shown_on_the_sheet(app):
    app.click("Holdings", "The Ford Smithy", "Shield of The Ford Smithy")
    app.pick("Shield…")
    charges = app.find("Charge", QListWidget)
    (bridge,) = charges.findItems("Bridge", Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(charges.viewport(), Qt.MouseButton.LeftButton, pos=charges.visualItemRect(bridge).center())
    app.click("OK", "Náin")
    assert app.find("Shield of The Ford Smithy").emblem.charge == "bridge"


def test_an_empty_company_imports_a_hero_from_its_overview(start, make_table, pick_file, tmp_path):
    game = make_table(dwarf()).session.game
    pick_file(tmp_path / "Náin.json").write_bytes(hero_file(game, game.hero("Náin")))
    app = start(make_table().path)
    app.click("Import a hero…")
    if app.dialog:
        app.dialog.confirm()
    assert [hero.name for hero in app.session.game.heroes] == ["Náin"]


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_page_of_an_empty_campaign_offers_something_at_half_width(start, make_table, rules):
    app = start(make_table(rules=rules).path)
    app.window.resize(683, 700)
    for key in (each.key for each in app.session.edition.pages(app.session.game)):
        app.window.workspace.go(key)
        assert tiles(app) or app.find("Paint" if key == "lands" else "Roll the Die of Fate at once"), key
        assert list(layout_faults(app.window, app.window.size())) == [], key


def test_the_fight_page_leads_to_the_adversaries(app):
    app.click("Fight", "Prepare adversaries")
    assert app.find("Add an adversary…")


def test_a_players_copy_has_none_of_the_loremasters_tiles(start, make_table, tmp_path):
    table = make_table(dwarf())
    write_players_copy(table.session, table.session.game.hero("Náin"), tmp_path / "copy.tor")
    app = start(tmp_path / "copy.tor")
    app.click("Our company")
    assert tiles(app) == ["Sheet of Náin"]
    app.click("Fellowship phase")
    assert tiles(app) == ["Send my orders…", "Take in a newer copy…"]
