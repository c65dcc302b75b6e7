import pytest

from tests.table import barding, dwarf
from tor_desktop.campaign.rule_data import heraldry
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.sample import create_sample
from tor_desktop.rules.company.shields import arms_of_culture, arms_of_hero, arms_of_holding
from tor_desktop.sheet.icons import glyph


def blazon(table, name):
    game = table.session.game
    return game.tables.heraldry.blazon(arms_of_hero(game.tables, game.hero(name)))


def test_every_charge_is_an_icon_of_its_own():
    assert len({glyph(key) for key in heraldry().charges}) == len(heraldry().charges)


@pytest.mark.parametrize("rules", ["first-edition", "second-edition"])
def test_no_two_cultures_share_a_shield(make_table, rules):
    tables = make_table(rules=rules).session.game.tables
    assert all(arms_of_culture(tables, key) == culture.arms for key, culture in tables.cultures.items())
    assert len({culture.arms for culture in tables.cultures.values()}) == len(tables.cultures)


def test_a_hero_bears_their_cultures_shield_until_they_choose_one(make_table):
    table = make_table(dwarf(gear=[]))
    table.do("edit-hero", "Náin", culture="Hobbits")
    assert blazon(table, "Náin") == "Pipe on green"
    assert "owl on green" in table.do("set-shield", "Náin", charge="OWL")
    table.do("edit-hero", "Náin", culture="Bardings")
    assert blazon(table, "Náin") == "Owl on green"
    assert "“Mauve”" in table.refuse("bad-input", "set-shield", "Náin", colour="Mauve")
    table.refuse("bad-input", "set-shield", colour="Red")


def test_a_holding_has_a_shield_of_its_own_and_both_travel_in_a_hero_file(make_table, run, tmp_path):
    table = make_table(barding(holdings=[{"name": "Inn", "rating": 8}]))
    table.do("set-shield", holding="Inn", charge="Tankard")
    table.do("set-shield", "Idunn", colour="Wine")
    run("export", table.path, "--as", "json", "--hero", "Idunn", "-o", tmp_path / "idunn.json")
    other = make_table()
    run("import", other.path, tmp_path / "idunn.json")
    other.session.refresh()
    game = other.session.game
    (inn,) = game.state.holdings.values()
    assert game.tables.heraldry.blazon(arms_of_holding(game.tables, inn)) == "Tankard on brown"
    assert blazon(other, "Idunn") == "Bow on wine"


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("style", ["plain", "parchment"])
def test_a_sheet_is_printed_with_its_shield(run, tmp_path, edition, style):
    path = create_sample(tmp_path, edition)
    run("pdf", path, "--style", style, "-o", tmp_path / "sheets.pdf")
    assert b"MaterialDesignIcons" in (tmp_path / "sheets.pdf").read_bytes()


def test_a_rule_set_without_holdings_refuses_a_shield_for_one(make_table):
    make_table(rules="battle-game").refuse("bad-input", "set-shield", holding="Smithy", charge="owl")
