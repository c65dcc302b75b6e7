"""The wizards for a hero keep what was chosen, and say what is amiss."""

import pytest
from PySide6.QtWidgets import QLineEdit, QScrollArea

from tests.driver import settle
from tests.table import dwarf
from tests.ui.test_new_hero import told_by
from tor_desktop.campaign.session import RandomDice
from tor_desktop.ui.keyboard import note_keyboard

EDITIONS = ["first-edition", "second-edition"]
GIFTS_STEP = {"first-edition": "Reward or virtue", "second-edition": "Virtue and reward"}


@pytest.fixture
def begin(start, make_table):
    def begin(*clicks, rules="second-edition", heroes=(), seed=1):
        app = start(make_table(*heroes, rules=rules).path, RandomDice(seed))
        app.pick("Hero", "Create a new hero…")
        app.click(*clicks)
        return app

    return begin


def view(app):
    return app.window.workspace.in_view


def step(app, key):
    return next(tab for tab in view(app).page.page.tabs if tab.key == key)


def is_in_the_main_pane(app, name):
    panes = [pane for pane in view(app).findChildren(QScrollArea) if pane.isVisible()]
    return max(panes, key=QScrollArea.width).isAncestorOf(app.find(name))


def test_a_reward_of_armour_replaces_the_plain_suit(begin):
    app = begin("Culture: Riders of Rohan", "Gear", "Armour: Leather corslet", rules="first-edition")
    app.click("Reward or virtue")
    assert "in place of the leather corslet: Fatigue 8 → 12" in told_by(app, "Reward: Ancient Mail from Gondor")
    app.click("Reward: Ancient Mail from Gondor", "Gear")
    assert [item.name for item in view(app).wizard.builder.hero.gear] == ["Ancient Mail from Gondor"]
    assert "Your reward takes its place" in told_by(app, "Armour: Leather corslet")


def test_gear_without_a_weapon_is_not_done(begin):
    app = begin("Culture: Bardings", "Gear", "Armour: Leather shirt", rules="first-edition")
    assert not step(app, "gear").is_done
    app.click("Name")
    assert "No weapon is chosen." in app.text()


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_look_at_another_culture_loses_nothing(begin, rules, seed):
    app = begin("Culture: Bardings", "Surprise me", "Culture", rules=rules, seed=seed)
    before = view(app).wizard.choices
    app.click("Culture: Hobbits of the Shire")
    assert "Set aside until they fit again" in app.text()
    app.click("Calling")
    assert "Set aside" not in app.text()
    app.click("Culture", "Culture: Bardings")
    assert view(app).wizard.choices == before


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_look_at_another_calling_loses_nothing(begin, rules):
    app = begin("Culture: Bardings", "Calling", "Calling: Scholar", "Surprise me", "Calling", rules=rules)
    before = view(app).wizard.choices
    assert before.calling_skills
    app.click("Calling: Warden")
    assert not view(app).wizard.choices.calling_skills
    app.click("Calling: Scholar")
    assert view(app).wizard.choices == before


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_reward_comes_back_on_its_item_while_the_hero_has_that(begin, rules):
    def bearers():
        return [item.type for item in view(app).wizard.builder.hero.gear if item.rewards == ("cunning-make",)]

    gear = ("Gear", "Armour: Leather shirt", "Shield: Buckler")
    app = begin("Culture: Hobbits of the Shire", *gear, GIFTS_STEP[rules], rules=rules)
    app.click("Reward: Cunning Make")
    assert bearers() == ["leather-shirt"]
    app.click("Item to bear the reward: Buckler", "Reward: Reinforced", "Reward: Cunning Make")
    assert bearers() == ["buckler"]
    app.click("Reward: Close-fitting", "Gear", "Shield: Buckler", GIFTS_STEP[rules], "Reward: Cunning Make")
    assert bearers() == ["leather-shirt"]


@pytest.mark.parametrize(
    ("rules", "virtue", "answer"),
    [
        ("first-edition", "Gifted", "Choice for the virtue: Heart"),
        ("second-edition", "Prowess", "Attribute for the virtue: Wits"),
    ],
)
def test_a_virtue_comes_back_with_its_choice(begin, rules, virtue, answer):
    app = begin("Culture: Hobbits of the Shire", GIFTS_STEP[rules], f"Virtue: {virtue}", answer, rules=rules)
    before = view(app).wizard.choices
    app.click("Virtue: Confidence", f"Virtue: {virtue}")
    assert view(app).wizard.choices == before


def test_a_weapon_comes_back_with_its_proficiency_but_not_once_put_down(begin):
    app = begin("Culture: Bardings", "Skills", "Proficiency at rank 2: Bows", "Gear", "Weapon for Bows: Bow")
    app.click("Skills", "Proficiency at rank 2: Swords", "Gear", "Weapon for Swords: Sword")
    assert view(app).wizard.choices.gear == ("sword",)
    app.click("Skills", "Proficiency at rank 1: Bows")
    assert set(view(app).wizard.choices.gear) == {"sword", "bow"}
    app.click("Gear", "Weapon for Bows: Bow", "Armour: Leather shirt")
    assert "bow" not in view(app).wizard.choices.gear


@pytest.mark.parametrize("rules", EDITIONS)
def test_a_new_draw_keeps_a_choice_that_depends_on_what_was_drawn(begin, rules):
    app = begin("Surprise me", rules=rules)
    wizard = view(app).wizard
    (question,) = wizard.questions("features")
    feature = next(key for key in question.options if key not in question.chosen)
    app.click(f"Distinctive features: {feature}")
    for _ in range(4):
        before = wizard.choices
        app.click("Surprise me")
        assert wizard.choices != before
        assert feature in wizard.choices.features


def test_cunning_make_shows_what_a_dwarf_would_save(begin):
    app = begin("Culture: Dwarves of Durin's Folk", "Gear", "Armour: Coat of mail", "Virtue and reward")
    assert "Coat of mail: your Load 6 → 5" in told_by(app, "Reward: Cunning Make")


def test_an_unready_heir_is_greyed_and_takes_after_the_forebear(start, make_table):
    app = start(make_table(dwarf(heir={"name": "Calen", "reserve": 5})).path, RandomDice(1))
    app.pick("Hero", "Retire…")
    app.click("OK")
    assert "has a reserve of 5, and is ready at 10" in told_by(app, "Create Calen…")
    assert app.find("Create Calen…").property("refused")
    app.click("Overrule…", "Surprise me")
    assert view(app).wizard.choices.culture == app.hero("Náin").culture
    assert "inheritance" not in [tab.key for tab in view(app).page.page.tabs]


def press_on(app, name):
    note_keyboard(app.window)
    app.find(name).setFocus()
    app.find(name).click()
    settle()
    return app.window.focusWidget()


def test_next_leads_the_keyboard_to_the_first_choice_and_never_to_finish(begin):
    app = begin("Culture: Bardings", "Surprise me", "Culture")
    assert press_on(app, "Next").accessibleName() == "Roll a die for it"
    assert "Ctrl+Tab goes to the next step." in app.text()
    app.click("Virtue and reward")
    assert press_on(app, "Next") is app.find("Name", QLineEdit)


def test_the_review_tells_of_unspent_points_and_an_unusual_age(begin):
    app = begin("Culture: Bardings", "Surprise me")
    assert "Ready." in app.text()
    app.type("Age", 90, enter=True)
    assert "Their folk mostly set out between" in app.text()
    wizard = view(app).wizard
    bought = next(iter(wizard.choices.skills))
    app.click("Skills", f"Lower {wizard.before.tables.skills[bought].name}", "Name")
    assert "Ready." not in app.text()
    assert "to spend, or lose" in app.text()


def test_follow_ups_stand_in_the_main_pane(begin):
    app = begin("Culture: Bardings", "Calling", "Calling: Champion")
    assert "weak spots" in told_by(app, "Calling: Champion")
    assert is_in_the_main_pane(app, "Subject of Enemy-lore: Orcs")
    app.click("Virtue and reward", "Virtue: Prowess")
    assert is_in_the_main_pane(app, "Attribute for the virtue: Wits")


def test_gear_tells_of_an_idle_shield_and_of_the_company(begin):
    app = begin("Culture: Bardings", "Skills", "Proficiency at rank 2: Bows", "Gear", heroes=[dwarf()])
    assert "Nobody in the company shoots" in app.text()
    app.click("Weapon for Bows: Bow", "Shield: Buckler")
    assert "need both hands" in told_by(app, "Shield: Buckler")
    assert "The shield cannot be used" in step(app, "gear").standing


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_feature_and_speciality_has_its_line(begin, rules):
    wizard = view(begin(rules=rules)).wizard
    offered = {
        key for each in wizard.builder.questions if each.field in ("features", "specialities") for key in each.among
    }
    assert offered
    assert offered <= {each.name for each in wizard.before.tables.trait_lines.values()}


def test_a_veteran_is_shown_figures_and_a_famous_item_has_one_quality_free(start, make_table):
    app = start(make_table(on=["mounts"]).path)
    app.pick("Hero", "Copy in an existing hero…")
    app.click("Skills", "Culture: Bardings", "Attributes: 5 / 7 / 2")
    assert "No skill is starred as favoured yet." in app.text()
    app.set_rank("Valour", 4)
    app.click("Next", "Add Coat of mail", "Add a reward to Coat of mail")
    app.pick("Cunning Make: 2 less Load")
    assert "Damage 4 · Injury 16" in told_by(app, "Add Sword")
    app.click("Add a famous item…")
    app.pick("Sword")
    app.type("Name", "Nightbane")
    app.choose("Add to Qualities awake", "Superior Fell (Elven)")
    app.choose("Add to Qualities awake", "Keen")
    app.click("Add")
    assert "Valour 4 has earned 2 more rewards." in app.text()
    app.click("Next")
    assert "+2 maximum Hope" in told_by(app, "Add Confidence")
    app.click("Next", "Add a mount…")
    assert "weak" not in dict(app.dialog.form.fields["mounts.0.trained"].options)


def test_the_form_for_rohan_shows_all_of_itself(begin):
    app = begin("Culture: Men of Rohan")
    app.choose("Start from", "Bardings")
    for name in ("Attribute sets", "Features", "Blessing"):
        line = app.find(name, QLineEdit)
        assert line.fontMetrics().horizontalAdvance(line.text()) < line.width()
        assert line.visibleRegion().boundingRect() == line.rect()
    app.click("Save", "Surprise me")
    assert "Man of Rohan" in app.text()


def test_a_wide_window_gives_the_tiles_of_gear_its_width(begin):
    app = begin("Culture: Bardings", "Gear")
    app.window.resize(1920, 1080)
    settle()
    assert app.find("Armour: Coat of mail").width() > 270
