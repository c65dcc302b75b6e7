"""Pages in a narrow or a very wide window, and with long names or many heroes."""

import pytest
from PySide6.QtWidgets import QLabel, QListWidget

from tests.driver import settle
from tests.pages import hero_page
from tests.screen_faults import layout_faults
from tests.table import dwarf, gismund
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.words import shortened
from tor_desktop.rules_page.page import rules_page
from tor_desktop.sheet.pages import side_by_side
from tor_desktop.sheet.text import cell_text
from tor_desktop.ui.widgets.card import CardView

EDITIONS = ["second-edition", "first-edition"]
LONG = "Náin son of Grór son of Dáin, Keeper of the Western Hinge and Warden of the Ford Smithy"


def do(app, name, /, **fields):
    app.session.commit([read_order(app.session.edition.id, {"do": name, **fields})])
    app.window.workspace.redraw()
    settle()


def sized(app, width):
    app.window.resize(width, 768)
    settle()
    return app


def labels(app, text):
    return [each for each in app.visible(QLabel) if each.text() == text]


def is_in_sight(widget):
    return not widget.visibleRegion().isEmpty()


@pytest.mark.parametrize("width", [683, 960])
@pytest.mark.parametrize("rules", EDITIONS)
def test_a_fight_shows_its_headings_once_and_a_foe_without_scrolling(start, tmp_path, rules, width):
    app = sized(start(create_sample(tmp_path, rules)), width)
    app.click("Fight")
    do(app, "begin-fight")
    do(app, "add-foes", adversary="Ditch goblin", count=2)
    do(app, "next-round", overrule="No initiative")
    hero = app.session.game.heroes[0].name
    do(app, "set-stance", hero=hero, stance="defensive")
    do(app, "engage", hero=hero, foes=["Ditch goblin"])
    assert list(layout_faults(app.window, app.window.size())) == []
    assert len(labels(app, "Defensive")) == 1
    assert is_in_sight(app.find("Ditch goblin"))
    assert is_in_sight(app.find("Roll"))


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_board_stays_a_table_at_half_width(start, tmp_path, rules):
    app = sized(start(create_sample(tmp_path, rules)), 683)
    do(app, "begin-phase", years_end=True)
    app.window.workspace.go("phase")
    assert list(layout_faults(app.window, app.window.size())) == []
    assert len(labels(app, "Advancement")) == 1


@pytest.mark.parametrize(
    ("name", "short"), [("Rosamund", "Rosamund"), (LONG, "Náin son of…"), ("Tuilinnarwenniel", "Tuilinnarwe…")]
)
def test_a_name_is_cut_at_a_word(name, short):
    assert shortened(name, 12) == short


def test_a_long_name_is_short_on_tiles_and_headings_and_whole_for_screen_readers(app):
    sized(app, 683).click("Dice")
    usual = app.find("Roll for Náin").height()
    do(app, "edit-hero", hero="Náin", name=LONG)
    assert app.find(f"Roll for {LONG}").height() == usual
    app.click("Overview", "Skills")
    (heading,) = labels(app, "Náin son of…")
    assert heading.accessibleName() == LONG
    assert "Western Hinge" in heading.toolTip()


@pytest.mark.parametrize(("rules", "hero"), [("second-edition", dwarf), ("first-edition", gismund)])
def test_twelve_heroes_leave_the_skills_in_sight(start, make_table, rules, hero):
    table = make_table(*(hero(name=f"Wanderer {number}") for number in range(12)), rules=rules)
    app = sized(start(table.path), 683)
    app.click("Dice")
    assert list(layout_faults(app.window, app.window.size())) == []
    assert is_in_sight(app.find("Roll Craft at once"))


def test_the_dice_page_compares_the_chances_as_they_stand(app):
    app.click("Dice", "Roll for Rosamund")
    (table,) = (each.card for each in app.visible(CardView) if each.card.title == "Who has the best chance")
    stealth = next(row for row in table.rows if row[0].text == "Stealth")
    # Rosamund is Weary, which both count.
    assert stealth[3].text == f"4 · {app.find('Roll Stealth at once').text()}"
    assert stealth[3].mark == "done"


def test_holdings_tell_each_year(app):
    app.click("Holdings", "Year by year")
    (table,) = (each.card for each in app.visible(CardView) if each.card.title == "Year by year")
    assert [row[0].text for row in table.rows if row[0]] == ["2964", "2963", "2962", "2961"]
    assert list(map(cell_text, table.rows[0])) == [
        "2964",
        "The Ford Smithy",
        "10",
        "+4 Treasure | The Bree-wardens ordered forty spearheads.",
    ]


@pytest.mark.parametrize(
    ("rules", "virtues"), [("second-edition", "Features and virtues"), ("first-edition", "Virtues")]
)
def test_a_sheet_beside_its_story_says_nothing_twice(tmp_path, rules, virtues):
    with Session(create_sample(tmp_path, rules)) as session:
        main, side = side_by_side(*hero_page(session, session.game.heroes[0]).tabs[:2])
    titles = [card.title for band in (*main, *side) for card in band]
    assert (titles.count(virtues), titles.count("Mounts"), titles.count("Notes")) == (1, 0, 1)


def test_the_subjects_of_the_battle_game_fill_their_bands(make_table):
    _changes, *subjects, _seldom = rules_page(make_table(rules="battle-game").session.game, "", "").tabs[0].bands
    assert [[bool(card.rows) for card in band] for band in subjects] == [[True] * 3, [True] * 2]


def test_an_empty_chronicle_tells_nothing_yet_from_nothing_matches(start, make_table):
    app = start(make_table().path)
    app.click("Chronicle")
    assert "Nothing matches" not in app.text()
    app.click("Write the first entry…")
    app.type("What happened", "We met at Bree")
    app.click("Write", "Every step")
    assert app.find("Entries", QListWidget).count() == 2
    app.type("Search", "dragon")
    assert "Nothing matches" in app.text()
    assert app.visible(QListWidget) == []
    app.click("Show every entry")
    assert app.find("Entries", QListWidget).count() == 2


def test_the_first_editions_treasure_has_a_row_apart_from_what_is_carried(start, make_table):
    app = start(make_table(gismund(treasure=30, carried_treasure=4), rules="first-edition").path)
    assert {"Treasure", "4 of it carried", "Move…"} <= set(app.text().splitlines())


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_heros_skills_stand_abreast_in_half_a_screen(start, tmp_path, rules):
    app = sized(start(create_sample(tmp_path, rules)), 683)
    attributes = [each.name for each in app.session.game.tables.attributes.values()]
    for hero in app.session.game.heroes:
        app.window.workspace.go(hero.id)
        for band in (["Endurance", "Hope"], attributes):
            assert len({app.find(title, CardView).y() for title in band}) == 1, (hero.name, band)
