"""Printing, importing, reverting and restoring, through the window."""

import re
import sys
import threading

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QMessageBox

from tests.driver import drop
from tests.paper import page_texts
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.sample import create_sample
from tor_desktop.ui import background
from tor_desktop.ui.application import tell_of_errors

ON_PAPER = {"Endurance": "Now", "Hope": "Now", "Temporary Shadow": "Shadow", "Shadow scars": "Scars"}
ON_PAPER |= {"Permanent Shadow": "Permanent", "Advancement points": "Advancement", "Lifetime Experience": "in all"}
ON_PAPER |= {"Training points": "Training points to spend"}
DRAWN_AS_PIPS = ("Valour", "Wisdom", "Standing")


def on_paper(rules, label, figure):
    """An attribute is in or beside a ring, and a warrior's present figure follows their full one."""
    if rules != "battle-game" and label in ("Strength", "Body", "Heart", "Wits"):
        return rf"{label} rating {figure}\b" if rules == "second-edition" else rf"\b{figure} {label} favoured"
    words = ON_PAPER.get(label, label.replace(" now", r" \S+ now"))
    return rf"{words} {figure}\b"


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_figure_of_the_window_is_on_paper(start, pick_file, tmp_path, rules):
    app = start(create_sample(tmp_path, rules))
    for hero in app.session.game.heroes:
        app.window.workspace.go(hero.id)
        # A battle-game sheet has no Play, so its figures are in boxes already.
        if rules != "battle-game":
            app.click("Edit")
        typed = {each.accessibleName(): each.text() for each in app.visible(QLineEdit) if each.text().isdigit()}
        typed = {label: figure for label, figure in typed.items() if label not in DRAWN_AS_PIPS}
        target = pick_file(tmp_path / "sheet.pdf")
        app.pick("File", "Print to PDF…")
        app.save_pdf()
        text = " ".join(page_texts(target))
        assert len(typed) >= 3
        for label, figure in typed.items():
            assert re.search(f"(?i){on_paper(rules, label, figure)}", text), (hero.name, label)
        for derived in app.session.game.hooks.figures(app.session.game, hero).values():
            assert re.search(rf"\b{derived.total}(?!\d)", text), (hero.name, derived.name)


def test_one_pdf_for_each_player(app, pick_file, tmp_path):
    (folder := pick_file(tmp_path / "out")).mkdir()
    app.pick("File", "Company book…")
    app.click("One PDF for each player")
    app.save_pdf()
    assert len(list(folder.iterdir())) == 5 + 1
    cover, _, sheet, *_ = page_texts(folder / "Idunn.pdf")
    assert (sheet.startswith("Idunn"), "Idunn" in cover, "Náin" in cover) == (True, True, False)


def test_cancelling_writes_nothing(app, pick_file, tmp_path):
    target, busy = pick_file(tmp_path / "book.pdf"), threading.Event()
    background._WORKER.submit(busy.wait)
    app.pick("File", "Company book…")
    app.click("Save PDF…", "Cancel")
    busy.set()
    background._WORKER.submit(int).result()
    assert "nothing was written" in app.text()
    app.click("Cancel")
    assert not target.exists()


def test_an_old_step_is_found_copied_and_reverted(app):
    app.window.workspace.go(app.hero("Náin").id)
    app.click("Edit")
    app.type("Treasure", 85, enter=True)
    app.click("Spend 1 Hope")
    hope = app.hero("Náin").hope
    app.click("Chronicle")
    app.type("Search", "80 85")
    app.find("Entries", QListWidget).setCurrentRow(1)
    app.click("Copy as Markdown")
    assert "80 → 85" in QApplication.clipboard().text()
    app.click("Revert this step…", "Revert")
    assert (app.hero("Náin").treasure, app.hero("Náin").hope) == (80, hope)


def test_a_player_sends_orders_and_the_loremaster_sees_what_is_marked(app, start, pick_file, tmp_path):
    app.window.workspace.go(app.hero("Náin").id)
    copy = pick_file(tmp_path / "copy.tor")
    app.pick("Hero", "Export the player's copy…")
    player = start(copy)
    player.click("Edit")
    player.type("Treasure", 999, enter=True)
    pick_file(tmp_path / "orders.toml")
    player.click("Send my orders…")
    assert "Treasure 80 → 999" in player.text()
    player.click("Save…")
    drop(app, tmp_path / "orders.toml")
    assert "Not a player's own choice" in app.text()
    app.click("Cancel")
    assert app.hero("Náin").treasure == 80


def test_a_damaged_campaign_is_offered_its_backup(app, start, sample):
    app.window.close()
    sample.write_bytes(sample.read_bytes()[:5000])
    app = start(sample)
    assert "damaged" in app.text()
    app.click("Restore")
    assert (app.hero("Náin").treasure, sample.stat().st_size) == (80, 5000)


def test_an_unexpected_error_shows_a_plain_dialog_and_is_logged(app, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    tell_of_errors(app.window)
    monkeypatch.setattr("tor_desktop.store.history.add_step", lambda *_: 1 / 0)
    app.window.workspace.go(app.hero("Náin").id)
    before = app.session.path.read_bytes(), app.hero("Náin")
    app.click("Spend 1 Hope")
    assert "Traceback" not in app.text()
    assert "as it was after its last step" in app.text()
    assert "ZeroDivisionError" in (tmp_path / "log" / "errors.log").read_text()
    assert (app.session.path.read_bytes(), app.hero("Náin")) == before
    app.window.findChild(QMessageBox).accept()
