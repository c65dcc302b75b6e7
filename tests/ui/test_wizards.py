from itertools import cycle

import pytest
from PySide6.QtGui import QImage

from tests.driver import answer_what_is_open
from tests.paper import page_texts
from tests.table import LoadedDice, dwarf
from tor_desktop.campaign.session import RandomDice


def test_a_wizard_changes_nothing_until_finish_and_is_one_step(app):
    before = app.session.game.state
    app.click(
        "Advance…", "A Fellowship phase", "Raise Insight", "Raise Awe", "Next", "Raise Bows", "Back", "Take back Awe"
    )
    assert "Chance at TN 15: 80% → 93.7%" in app.find("Raise Scan").toolTip()
    assert "Scan 4 costs 20 skill points; Náin has 17." in app.find("Raise Scan").toolTip()
    app.click("Review")
    assert app.session.game.state == before
    app.click("Finish")
    hero = app.hero("Náin")
    assert (hero.skills["insight"], hero.skills["awe"], hero.proficiencies["bows"], hero.skill_points) == (1, 2, 1, 17)
    app.click("Undo")
    assert app.session.game.state.heroes == before.heroes


def test_a_wizard_waits_while_another_page_is_looked_at(app):
    app.click("Advance…", "A Fellowship phase", "Raise Insight", "Chronicle", "Advance Náin")
    app.finish_wizard()
    assert app.hero("Náin").skills["insight"] == 1


def test_taking_back_an_early_choice_names_those_that_go_with_it(app):
    app.click("Advance…", "A Fellowship phase", "Raise Insight", "A Fellowship phase")
    assert "was taken back. Náin can only raise Insight in a Fellowship phase." in app.text()


def test_valour_brings_a_reward(app):
    app.click("Idunn", "Advance…", "Yule", "Valour and Wisdom", "Take Grievous")
    app.pick("Bow")
    app.finish_wizard()
    assert (app.hero("Idunn").valour, app.hero("Idunn").gear[1].rewards) == (3, ("grievous",))


def test_a_roll_stands_when_its_wizard_is_cancelled(start, sample):
    app = start(sample, LoadedDice(3, 10))
    app.pick("Hero", "Fellowship phase…")
    app.click("Yule")
    app.type("Place", "Erebor", enter=True)
    app.click("Next", "Remove 1", "Next", "Tend The Ford Smithy", "Roll for The Ford Smithy")
    assert "+4 Treasure" in app.text()
    app.click("Cancel")
    assert (app.hero("Náin").treasure, app.hero("Náin").shadow, app.session.chronicle.phases()[-1].place) == (
        84,
        3,
        "Erebor",
    )


def test_a_disaster_is_settled_in_the_upkeep_wizard(start, make_table):
    table = make_table(dwarf(holdings=[{"name": "Smithy", "rating": 6, "troubled": True}]))
    table.do("begin-phase")
    app = start(table.path)
    app.click("Open Smithy", "Leave Smithy untended")
    app.pick("Worsen its rating")
    app.finish_wizard()
    assert [(each.rating, each.troubles) for each in app.session.game.state.holdings.values()] == [(7, ())]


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
    app.click("Create a new hero…", f"Culture: {culture}", "Calling", f"Calling: {calling}", "Experience", "Raise Awe")
    for tab in ("Culture", "Training", "Calling", "Gear", "Gifts"):
        app.click(tab)
        answer_what_is_open(app)
    app.click("Name")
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
        "Training",
        "Distinctive features: Tall",
        "Distinctive features: Proud",
    )
    app.click("Culture", "Culture: Dwarves of Durin's Folk")
    assert "Tall does not fit" in app.text()
    assert "Proud" in app.text()
    app.finish_wizard()
    assert "Still to choose: attribute set" in app.text()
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
    app.click(
        "Inheritance", "Heirlooms: Great axe", "Holdings to inherit: Smithy", "Name", "Choose a picture…", "Finish"
    )
    heir = app.hero("Frár")
    assert (heir.gear[-1].rewards, heir.portrait[:2]) == (("fell",), b"\xff\xd8")
    pdf = pick_file(tmp_path / "heir.pdf")
    app.click("Print…")
    app.save_pdf()
    assert "Smithy" in page_texts(pdf)[1]
    assert app.dialog is None


def test_surprise_never_replaces_what_the_player_chose(start, make_table):
    app = start(make_table().path, RandomDice(5))
    app.click("Create a new hero…", "Culture: Hobbits of the Shire", "Surprise me", "Surprise me", "Name")
    app.type("Name", "My Own", enter=True)
    app.click("Surprise me")
    assert "Nothing is left to draw" in app.text()
    app.click("Finish")
    assert app.hero("My Own").culture == "hobbits"
