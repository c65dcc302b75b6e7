import shutil

import pytest
from PySide6.QtWidgets import QLineEdit

from tor_desktop.campaign.session import RandomDice
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.sample import create_sample


def choose_a_rank(app):
    app.click("Advance…", "Yule", "Raise Song")


@pytest.mark.parametrize("edition", [key for key in EDITIONS if "creation" in EDITIONS[key].wizards()])
def test_a_half_made_hero_outlasts_a_restart(start, tmp_path, edition):
    path = create_sample(tmp_path, edition)
    app = start(path, RandomDice(2))
    app.pick("Hero", "Create a new hero…")
    app.click("Surprise me", "Name")
    app.type("Name", "Elfwine")
    assert app.window.close()
    again = start(path)
    again.click("Finish")
    assert again.hero("Elfwine").gear
    assert again.window.close()
    assert not start(path).window.workspace.wizards


def test_choices_are_kept_as_they_are_made_and_change_nothing(app, start, sample):
    before = sample.read_bytes()
    choose_a_rank(app)
    after_a_crash = start(sample)
    assert sample.read_bytes() == before
    after_a_crash.finish_wizard()
    assert after_a_crash.hero("Náin").skills["song"] == 2


def test_a_choice_that_the_campaign_has_overtaken_is_dropped_and_named(app, start, sample, run, orders):
    choose_a_rank(app)
    app.window.close()
    run("apply", sample, orders('{do = "edit-hero", hero = "Náin", skill_points = 0}'))
    assert "A choice no longer fits" in start(sample).text()


def test_a_cancelled_wizard_and_a_copy_of_the_campaign_have_none(app, start, sample, tmp_path):
    choose_a_rank(app)
    assert not start(shutil.copyfile(sample, tmp_path / "copy.tor")).window.workspace.wizards
    app.click("Cancel")
    assert not start(sample).window.workspace.wizards


@pytest.mark.parametrize("text", ["{", '[{"wizard": "phase", "hero": "", "tab": "", "basket": {"x": {"do": "fly"}}}]'])
def test_unreadable_choices_never_stop_the_campaign_opening(app, start, sample, tmp_path, text):
    choose_a_rank(app)
    app.window.close()
    next((tmp_path / "data" / "drafts").iterdir()).write_text(text)
    assert start(sample).window.workspace.hero.name == "Náin"


def test_choices_that_cannot_be_kept_hold_the_window_back_once(app, tmp_path):
    (tmp_path / "data" / "drafts").write_text("in the way")
    choose_a_rank(app)
    assert not app.window.close()
    assert "could not be kept" in app.status
    assert app.window.close()


def test_a_name_is_kept_before_any_culture_is_chosen(app, start, sample):
    app.pick("Hero", "Create a new hero…")
    app.click("Name")
    app.type("Player", "Hallbera")
    app.window.close()
    assert start(sample).find("Player", QLineEdit).text() == "Hallbera"
