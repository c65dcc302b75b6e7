import pytest

from tests.driver import answer_what_is_open
from tests.paper import page_texts
from tests.table import dwarf
from tor_desktop.campaign.house_rules.rulebook import Rulebook
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules_page.front import by_subject
from tor_desktop.ui.widgets.emblems import EmblemDrawing


def test_our_own_culture_and_prices_reach_the_sheet_and_a_second_campaign(start, make_table, pick_file, tmp_path):
    app = start(make_table().path)
    app.click("Rules", "Cultures", "Add to Cultures")
    app.type("Name", "Lossoth")
    app.choose("Start from", "Bardings")
    app.type("Endurance", 22)
    app.click("Add", "Add to Blessing › Effects")
    app.pick("Maximum Endurance")
    app.type("Maximum Endurance", 3)
    app.click("Change", "All the rules", "Mounts", "Price of Destrier")
    app.type("Price", 25)
    app.click("Change", "Overview", "Create a new hero…", "Culture: Lossoth", "Calling", "Calling: Captain")
    answer_what_is_open(app)
    app.type("Name", "Aki", enter=True)
    app.type("Age", 30)
    app.click("Finish")
    app.click("Edit")
    app.type("Treasure", 40, enter=True)
    app.click("Fellowship phase", "Begin Yule…", "Begin", "Treasure of Aki", "Acquire Destrier")
    app.type("Its name", "Thunder")
    app.click("Choose")
    app.finish_wizard()
    sheet = pick_file(tmp_path / "Aki.pdf")
    app.click("Aki", "Print…")
    app.save_pdf()
    printed = " ".join(page_texts(sheet))
    assert [fact for fact in ("Lossoth", "Thunder", "Treasure 15", "Endurance 30") if fact not in printed] == []
    pick_file(tmp_path / "ours.toml")
    app.click("Rules", "Export…")

    other = start(make_table().path)
    other.click("Rules", "Import…")
    assert "Destrier › Price: 30 → 25" in other.text()
    other.click("Import")
    pick_file(sheet)
    other.pick("File", "Import a hero…")
    if other.dialog:
        other.dialog.confirm()
    assert other.session.game.tables == app.session.game.tables
    here, there = (each.session.edition.describe_hero(each.session.game, each.hero("Aki")) for each in (app, other))
    assert here.pop("at_home")
    assert here == there


def test_a_figure_is_found_changed_with_warning_and_reset(app):
    app.click("Rules")
    app.type("Search the rules", "durin endurance", enter=True)
    app.click("Change Cultures › Dwarves of Durin's Folk › Endurance")
    app.type("Endurance", "many")
    assert "must be a whole number" in app.text()
    app.type("Endurance", 20)
    assert "alters the numbers of Náin." in app.text()
    app.click("Change")
    assert "Changed here" in app.text()
    app.click("All the rules")
    assert "22 → 20" in app.text()
    app.click("Reset Cultures › Dwarves of Durin's Folk › Endurance", "Reset")
    assert app.session.game.company.house_rules == {}


def test_undo_takes_away_the_row_in_view(app):
    app.click("Rules", "Virtues", "Add to Virtues")
    app.type("Name", "<b>Lucky</b>")
    app.click("Add")
    assert "Added here" in app.text()
    app.click("Undo")
    assert "Hardiness" in app.text()
    assert "Added here" not in app.text()


def test_an_adversary_of_our_own_gets_an_attack_and_fights(start, make_table):
    table = make_table(dwarf())
    app = start(table.path)
    app.click("Rules")
    assert "Adversaries" not in app.text()
    app.click("Fell abilities", "Add to Fell abilities")
    app.type("Name", "Marsh lights")
    app.click("Add")
    app.click("Fight", "Adversaries", "Add an adversary…")
    app.type("Name", "Marsh wight")
    assert "Vocation" not in app.text()
    app.type("Main attack", "Cold hands")
    app.type("Damage", 6)
    app.choose("Add to Fell abilities", "Marsh lights")
    app.click("Keep")
    table.do("begin-fight")
    table.do("add-foes", adversary="Marsh wight")
    (attack,) = table.state["scenes"]["fight"]["foes"]["Marsh wight"]["kind"]["attacks"]
    assert (attack["name"], attack["damage"]) == ("Cold hands", 6)
    assert table.state["scenes"]["fight"]["foes"]["Marsh wight"]["kind"]["abilities"] == ["marsh-lights"]


def test_feat_faces_are_shown_as_faces(app):
    app.click("Rules", "Journeys")
    assert "Rolled on: the Eye" in app.text()


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_table_has_a_subject_or_is_tucked_away(make_table, rules):
    book = Rulebook(make_table(rules=rules, on=tuple(manifest_of(rules).modules)).session.game.company)
    placed = {table.key for subject, tables in by_subject(book).items() if subject.tables for table in tables}
    tables = {each.key for each in book.sections() if not each.is_figure}
    assert tables - placed == tables & {*book.guide.tucked_away, *book.guide.kept_elsewhere}


def test_one_table_leads_to_its_neighbours_and_to_any_other(app):
    app.click("Rules", "Cultures")
    assert len(app.visible(EmblemDrawing)) == len(app.session.game.tables.cultures)
    app.click("Callings")
    assert "Treasure Hunter" in app.text()
    app.click("Another table")
    app.pick("Gear and treasure", "Mounts")
    assert "Destrier" in app.text()


def test_a_power_is_told_whole_on_its_virtues_page(app):
    app.click("Rules", "Virtues", "Baruk Khazâd!")
    assert "Refills each: Fight · Uses: 1" in app.text()
    assert "The better of two Feat dice" in app.text()
