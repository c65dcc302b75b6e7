from itertools import cycle

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from tests.driver import answer_what_is_open, settle
from tests.paper import page_texts
from tests.screen_faults import layout_faults
from tests.table import dwarf
from tor_desktop.campaign.session import RandomDice
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.heraldry import Arms

CALLINGS = ["Captain", "Champion", "Messenger", "Scholar", "Treasure Hunter", "Warden"]
CULTURES = [
    *(
        "Bardings",
        "Dwarves of Durin's Folk",
        "Elves of Lindon",
        "Hobbits of the Shire",
        "Men of Bree",
        "Rangers of the North",
    ),
    *("Beornings", "Elves of Mirkwood", "Woodmen of Wilderland", "Dwarves of Nogrod and Belegost"),
    *("High Elves of Rivendell", "Elves of Lórien"),
]


@pytest.mark.parametrize(("culture", "calling"), list(zip(CULTURES, cycle(CALLINGS))))
def test_every_culture_and_calling_can_be_created(start, make_table, culture, calling):
    app = start(make_table().path)
    app.click("Create a new hero…", f"Culture: {culture}", "Calling", f"Calling: {calling}", "Skills", "Raise Awe")
    answer_what_is_open(app)
    app.type("Name", "Newcomer", enter=True)
    app.type("Age", "40")
    app.click("Finish")
    shown = app.session.edition.describe_hero(app.session.game, app.hero("Newcomer"))
    assert (shown["culture"], shown["calling"], shown["virtues"], len(shown["favoured"])) == (
        culture,
        calling,
        ["Confidence"],
        3,
    )
    assert "age 40" in app.text()


def test_creation_says_what_is_missing_and_what_no_longer_fits(start, make_table):
    app = start(make_table().path)
    app.click(
        "Create a new hero…",
        "Culture: Bardings",
        "Name",
        "Distinctive features: Tall",
        "Distinctive features: Proud",
    )
    app.click("Culture", "Culture: Dwarves of Durin's Folk")
    assert "Set aside until it fits again: Tall." in app.text()
    app.click("Name")
    assert "Chosen" in told_by(app, "Distinctive features: Proud")
    app.finish_wizard()
    assert "Still to do: attribute set" in app.text()
    assert app.session.game.heroes == []


def test_an_heir_with_a_portrait_sets_out(start, make_table, pick_file, tmp_path):
    axe = {"name": "Great axe", "rewards": ["Fell"]}
    table = make_table(
        dwarf(gear=[axe], heir={"name": "Frár", "reserve": 15}, holdings=[{"name": "Smithy", "rating": 8}])
    )
    picture = QImage(900, 600, QImage.Format.Format_RGB32)
    picture.fill(0x884422)
    picture.save(str(pick_file(tmp_path / "face.png")))
    app = start(table.path, RandomDice(2))
    app.pick("Hero", "Retire…")
    app.click("OK", "Create Frár…", "Culture: Dwarves of Durin's Folk", "Surprise me")
    app.click("Name")
    assert "Not taken among the heirlooms: Great axe." in app.text()
    app.click("Inheritance")
    assert "Fell · Damage 7 · Injury 22" in told_by(app, "Heirlooms: Great axe")
    app.click(
        "Inheritance", "Heirlooms: Great axe", "Holdings to inherit: Smithy", "Name", "Portrait…", "Choose a picture…"
    )
    app.click("OK", "Finish")
    heir = app.hero("Frár")
    assert (heir.gear[-1].rewards, heir.portrait[:2]) == (("fell",), b"\xff\xd8")
    pdf = pick_file(tmp_path / "heir.pdf")
    app.click("Print…")
    app.save_pdf()
    assert "Smithy" in page_texts(pdf)[0]
    assert app.dialog is None


def test_surprise_never_replaces_what_the_player_chose(start, make_table):
    app = start(make_table().path, RandomDice(5))
    app.click("Create a new hero…", "Culture: Hobbits of the Shire", "Surprise me", "Surprise me", "Name")
    app.type("Name", "My Own", enter=True)
    first = app.window.workspace.in_view.wizard.choices
    app.click("Surprise me")
    again = app.window.workspace.in_view.wizard.choices
    assert (again.calling, again.skills, again.gear) != (first.calling, first.skills, first.gear)
    app.click("Finish")
    assert app.hero("My Own").culture == "hobbits"


def told_by(app, tile):
    return app.find(tile).accessibleDescription().replace("\u00a0", " ")


def test_a_culture_shows_its_figures_and_what_it_brings_to_the_company(start, make_table):
    app = start(make_table(dwarf()).path)
    app.pick("Hero", "Create a new hero…")
    assert "Half the Load from armour" in told_by(app, "Culture: Dwarves of Durin's Folk")
    app.click("Culture: Dwarves of Durin's Folk")
    for fact in ("27–29", "10–12", "14–16", "Naugrim", "Náin is of this folk already."):
        assert fact in app.text()
    app.click("Culture: Hobbits of the Shire")
    assert "Stealth (3 against 0)" in app.text()
    assert "Nobody is of this folk yet." in app.text()


def test_gear_and_gifts_say_what_they_would_do_for_this_hero(start, make_table):
    app = start(make_table().path)
    app.click("Create a new hero…", "Culture: Dwarves of Durin's Folk", "Next", "Attribute set: 7 / 2 / 5")
    app.click(
        "Skills", "Proficiency at rank 2: Axes", "Proficiency at rank 1: Swords", "Gear", "Weapon for Axes: Great axe"
    )
    # The axe weighs 4, and a Dwarf feels half of the coat's 12.
    assert "Load in all: 10 of 29" in told_by(app, "Armour: Coat of mail")
    assert "Too large" in told_by(app, "Shield: Great shield")
    assert "Needs a rank in Bows" in told_by(app, "Weapon for Bows: Bow")
    app.click("Weapon for Bows: Bow", "Weapon for Swords: Sword", "Virtue and reward")
    assert "Maximum Hope 10 → 12" in told_by(app, "Virtue: Confidence")
    assert "Great axe: Injury 20 → 22" in told_by(app, "Reward: Fell")
    app.click("Reward: Fell")
    assert "Sword, Great axe (Fell)" in app.text()
    app.click("Item to bear the reward: Sword")
    assert "Sword (Fell), Great axe" in app.text()


def test_the_last_step_leads_to_what_is_still_owed(start, make_table):
    app = start(make_table().path)
    app.click("Create a new hero…", "Culture: Bardings", "Name")
    assert "Attribute set." in app.text()
    app.click("Go to Attributes", "Roll a die for it", "Name")
    assert "Attribute set." not in app.text()
    app.click("Go to Calling")
    app.find("Calling: Warden")


def test_a_second_click_keeps_the_culture(start, make_table):
    app = start(make_table().path, RandomDice(1))
    app.click("Create a new hero…", "Culture: Bardings", "Surprise me", "Culture", "Culture: Bardings")
    app.finish_wizard()
    assert [hero.culture for hero in app.session.game.heroes] == ["bardings"]


def test_a_name_that_is_being_typed_outlasts_a_click_and_the_shield_is_chosen(start, make_table):
    app = start(make_table().path, RandomDice(1))
    app.click("Create a new hero…", "Culture: Bardings", "Surprise me")
    app.type("Name", "Hervor")
    app.click("Age: Young", "Shield…")
    app.find("Colour", QListWidget).setCurrentRow(2)
    app.click("OK", "Finish")
    assert (app.hero("Hervor").age, app.hero("Hervor").arms) == (18, Arms(colour="gold", charge="bow-arrow"))


def test_a_surprise_hero_takes_three_clicks_and_can_be_drawn_again_by_keyboard(start, make_table):
    app = start(make_table().path, RandomDice(3))
    app.click("Create a new hero…", "Surprise me")
    first = app.text()
    app.find("Surprise me").setFocus()
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Space)
    assert app.text() != first
    assert app.window.focusWidget().accessibleName() == "Surprise me"
    app.click("Finish")
    assert len(app.session.game.heroes) == 1


@pytest.mark.parametrize(("culture", "mount"), [("Men of Rohan", "battle-rouncey"), ("Men of Minas Tirith", "hobby")])
def test_a_culture_whose_figures_do_not_ship_is_typed_in_and_then_chosen(start, make_table, culture, mount):
    app = start(make_table(on=["mounts"]).path, RandomDice(1))
    app.click("Create a new hero…", f"Culture: {culture}")
    app.choose("Start from", "Bardings")
    app.type("Endurance bonus", 23)
    app.click("Save")
    assert "27–29" in app.text()
    app.click("Surprise me", "Finish")
    (hero,) = app.session.game.heroes
    folk = app.session.game.tables.cultures[hero.culture]
    assert (folk.name, hero.mounts[0].type, hero.name in folk.names) == (culture, mount, True)


def test_a_first_edition_gift_settles_which_is_the_higher(start, make_table):
    app = start(make_table(rules="first-edition").path, RandomDice(1))
    app.click("Create a new hero…", "Culture: Bardings", "Surprise me", "Reward or virtue", "Reward: Fell")
    app.click("Virtue: Gifted", "Choice for the virtue: Heart")
    app.finish_wizard()
    (hero,) = app.session.game.heroes
    assert (hero.valour, hero.wisdom, hero.virtues[0].choice) == (1, 2, "heart")
    assert not any(item.rewards for item in hero.gear)


@pytest.mark.parametrize("edition", ["first-edition", "second-edition"])
@pytest.mark.parametrize("width", [683, 1920])
def test_no_step_is_clipped(start, tmp_path, edition, width):
    app = start(create_sample(tmp_path, edition), RandomDice(4))
    app.window.resize(width, 768)
    for way, first in (("Create a new hero…", "Surprise me"), ("Copy in an existing hero…", "Culture: Bardings")):
        app.pick("Hero", way)
        app.click(first)
        for tab in app.window.workspace.in_view.page.page.tabs:
            app.click(tab.title)
            settle()
            assert list(layout_faults(app.window, app.window.size())) == [], tab.title


def test_a_hero_is_chosen_from_first_to_last_with_no_typing(start, make_table):
    app = start(make_table().path)
    app.click("Create a new hero…", "Culture: Hobbits of the Shire", "Next", "Attribute set: 3 / 6 / 5", "Next")
    app.click("Calling: Treasure Hunter", "Favoured skill of the culture: Courtesy")
    app.click("Favoured skills of the calling: Stealth", "Favoured skills of the calling: Scan", "Next")
    app.click("Proficiency at rank 2: Bows", "Proficiency at rank 1: Swords")
    app.click("Raise Stealth", "Raise Scan", "Raise Scan", "Raise Craft", "Next")
    app.click("Weapon for Bows: Bow", "Weapon for Swords: Short sword", "Armour: Leather shirt")
    app.click("Useful item: Felt overshoes", "Useful item: Reed pipes")
    assert "no room" in told_by(app, "Useful item: Wide felt hat")
    app.click("Next", "Virtue: Nimbleness", "Reward: Keen", "Next", "Name: Posy", "Age: Young")
    app.click("Distinctive features: Merry", "Distinctive features: Eager")
    assert all(tab.is_done for tab in app.window.workspace.in_view.page.page.tabs)
    app.click("Finish")
    hero = app.hero("Posy")
    assert (hero.skills["stealth"], [item.skill for item in hero.useful_items]) == (4, ["stealth", "song"])
    assert [item.name for item in hero.gear if item.rewards] == ["Bow"]
