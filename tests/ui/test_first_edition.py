import pytest
from PySide6.QtWidgets import QLabel, QScrollArea

from tests.driver import answer_what_is_open, assert_an_evening_needs_no_scrolling
from tests.paper import page_texts, pips_beside
from tests.table import LoadedDice, gismund
from tor_desktop.campaign.rule_data import tables_for
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.state import Company

CULTURES = [each.name for each in tables_for(Company(name="Any", rules="first-edition", year=1)).cultures.values()]


def test_a_years_end_is_clicked_through_to_its_pdf(start, pick_file, tmp_path):
    path = create_sample(tmp_path, "first-edition")
    app = start(path, LoadedDice(12, 1, 1, 11, 1, 1, 10))
    app.click("Fellowship phase", "Begin Year's End…", "Begin", "Rest the company")
    app.type("Nights", "14")
    app.click(
        "Rest", "Advancement of Eskil", "Raise Stealth", "Raise Hunting", "Valour and Wisdom", "Take Tower Shield"
    )
    app.pick("As a new great shield")
    app.finish_wizard()
    app.click("Undertaking of Eskil", "Undertake Raise Standing")
    app.finish_wizard()
    app.click(
        "Undertaking of Frida",
        "Recovery",
        "Away from home instead",
        "Undertaking",
        "Undertake Heal Corruption",
        "Undertake",
    )
    app.finish_wizard()
    app.click("Regin's part")
    app.pick("Spend it away from home")
    app.click("Tend The Bee and Bottle")
    app.type("Feat die for The Bee and Bottle", "3 9", enter=True)
    app.click("Roll all holdings", "Roll")
    assert "Regin's Standing is kept up for 1 Treasure." in app.text()
    app.click("End the year")
    app.window.close()

    app = start(path)
    pdf = pick_file(tmp_path / "year.pdf")
    app.click("Fellowship phase", "Report as PDF…")
    app.save_pdf()
    report = page_texts(pdf)
    app.click("Report as PDF…", "Hero sheets", "Frida", "Regin", "Posy", "Tuilinn")
    app.save_pdf()
    sheet, *own_report = page_texts(pdf)
    # Regin has a share in Eskil's forge.
    assert [name for name in ("Eskil", "Frida", "Regin", "Posy") if name in " ".join(own_report)] == ["Eskil", "Regin"]
    for fact in (
        "Year's End, 2948",
        "Song, ordinary and failure (rolled), Shadow 4 → 2",
        "9 (best of 3 and 9)",
        "kept up for 1 Treasure",
    ):
        assert fact in " ".join(report)
    # Of 30 Treasure, 24 went on Standing. The forge earned 2, and its odd coin is Regin's.
    assert [fact for fact in ("aged 30", "Treasure 7", "Advancement 2", "Tower Shield") if fact not in sheet] == []
    assert "The Bell Forge, at Dale rating 8" in sheet
    assert pips_beside(pdf, "Standing") == 2


@pytest.mark.parametrize("culture", CULTURES)
def test_every_culture_can_be_created(start, make_table, culture):
    app = start(make_table(rules="first-edition").path)
    app.click("Create a new hero…", f"Culture: {culture}")
    answer_what_is_open(app)
    app.type("Name", "Newcomer", enter=True)
    app.type("Age", "30", enter=True)
    app.click("Finish")
    shown = app.session.edition.describe_hero(app.session.game, app.hero("Newcomer"))
    assert (
        shown["culture"],
        shown["valour"],
        [each for item in shown["gear"] for each in item.get("rewards", [])],
    ) == (culture, 2, ["Grievous"])


def test_the_sheet_in_play(start, make_table):
    app = start(make_table(gismund(courage=2), rules="first-edition", on=["trait-once"]).path)
    app.click("Edit")
    assert [area.verticalScrollBar().maximum() for area in app.visible(QScrollArea)] == [0, 0]
    app.click("Play")
    assert_an_evening_needs_no_scrolling(app)
    app.click("Custom")
    app.pick("Song", "An ordinary success")
    app.click("Bold")
    app.pick("Invoke it, to succeed without a roll")
    app.click("Courage…")
    app.pick("In place of 1 Hope")
    app.find("Bold (used)")
    app.click("New chapter")
    hero = app.hero("Gismund")
    assert (hero.marks, hero.used_traits, hero.courage) == ({"custom": 1}, (), 1)


def test_a_ranger_is_asked_about_the_dearer_table_and_buys_several_ranks(start, make_table):
    app = start(make_table(gismund(culture="Rangers", experience=12), rules="first-edition").path)
    app.click("Advance…", "A Fellowship phase", "Weapon skills", "Confirm or correct it…")
    app.type("Ranks 1 to 6", "4, 7, 9, 14, 22, 35")
    app.click("Confirm", "Raise Axe", "Raise Axe")
    app.finish_wizard()
    assert (app.hero("Gismund").weapon_skills["axe"], app.hero("Gismund").experience) == (2, 1)


def test_a_first_edition_campaign_is_made_from_the_welcome_page(start):
    app = start()
    app.click("Run a company")
    app.choose("Rules", "First edition")
    app.click("Weightless Treasure", "Create")
    company = app.session.game.company
    assert (company.year, company.modules) == (2946, ("holdings", "courage", "masteries", "weightless-treasure"))


def test_the_review_tells_a_weapon_skill_from_the_weapon(start, make_table):
    app = start(make_table(gismund(experience=9), rules="first-edition").path)
    app.click("Advance…", "A Fellowship phase", "Weapon skills", "Raise Sword", "Review")
    # By place, since a card reuses its widgets and so holds them in any order.
    labels = app.visible(QLabel)
    (sword,) = (each for each in labels if each.text() == "Sword")
    level = sword.geometry().center().y()
    row = [each for each in labels if each.parent() is sword.parent() and 0 <= level - each.y() < each.height()]
    assert [each.text() for each in sorted(row, key=QLabel.x)] == ["Sword", "0", "1"]
