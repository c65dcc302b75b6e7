import shutil
import tomllib
from pathlib import Path

import pytest

from tests.table import barding, dwarf, gismund, unstamped
from tor_desktop.campaign.house_rules.own_layer import whole_book
from tor_desktop.campaign.house_rules.tree import nested
from tor_desktop.campaign.orders import filled
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.exchange.rules_file import read_rules_file, rules_file
from tor_desktop.rules_page.forms import row_form
from tor_desktop.rules_page.page import rules_page
from tor_desktop.sheet.pages import Paper
from tor_desktop.sheet.text import paper_text

THUNDER = {"mounts": [{"name": "Thunder", "type": "Destrier"}]}
FELL_MATTOCK = {"gear": [{"name": "Mattock", "rewards": ["Fell"]}]}


def change(table, place, value):
    return table.do("change-rules", changes=nested(tuple(place.split(".")), value))


def sheet(table, name="Idunn"):
    return paper_text(table.session.edition.hero_paper(table.session.game, table.session.game.hero(name)))


def first_card(table, place):
    """After the links to the other tables of its subject."""
    _links, (card,), *_ = rules_page(table.session.game, place, "").tabs[0].bands
    return card


def page(table, place):
    return paper_text(Paper("", "", (rules_page(table.session.game, place, "").tabs[0].bands,)))


@pytest.mark.parametrize(("rules", "hero"), [("second-edition", barding), ("first-edition", gismund)])
@pytest.mark.parametrize("lost", [0, 3, 9])
@pytest.mark.parametrize("field", ["endurance", "hope"])
def test_a_change_and_its_reset_leave_a_hero_as_they_were(make_table, rules, hero, lost, field):
    table = make_table(hero(name="Idunn"), rules=rules)
    table.do("edit-hero", "Idunn", **{field: table["Idunn"][f"max_{field}"] - lost})
    before = table.session.game.state
    attribute = 5 if (rules, field) == ("second-edition", "endurance") else 7
    for figure in (1, 40, 0):
        change(table, f"cultures.bardings.{field}", figure)
        assert table["Idunn"][field] == max(0, attribute + figure - lost)
    table.do("reset-rule", everything=True)
    assert unstamped(table.session.game.state) == unstamped(before)


def test_a_setting_that_moves_a_maximum_keeps_the_losses(make_table):
    table = make_table(barding(virtues=["Hardiness"], wisdom=4, endurance=20))
    table.do("set-rules", settings=["hardiness-by-wisdom"])
    assert table.of("Idunn", "endurance", "max_endurance") == (22, 29)


def test_the_notice_lists_points_and_conditions(make_table):
    said = change(make_table(barding(endurance=20)), "cultures.bardings.endurance", 2)
    assert "Idunn: Maximum Endurance 25 → 7; Endurance 20 → 2; now Weary." in said


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("standing.levels.friendly.dice", "+5d"),
        ("mounts.types.destrier.riding_dice", "+5d"),
        ("mounts.types.destrier.feed", "5 Treasure"),
    ],
)
def test_the_notice_compares_the_sheets(make_table, place, shown):
    said = change(make_table(barding(**THUNDER)), place, 5)
    assert "alters the numbers of Idunn" in said
    assert shown in said


def test_a_file_switches_nothing_off_and_a_switch_names_what_is_lost(make_table, tmp_path):
    sender, table = make_table(off=["holdings"]), make_table(dwarf(holdings=[{"name": "Smithy", "rating": 6}]))
    change(sender, "mounts.types.destrier.price", 25)
    (path := tmp_path / "ours.toml").write_bytes(rules_file(sender.session.game.company))
    assert tomllib.loads(path.read_text())["modules"] == ["mounts"]
    table.session.commit([read_rules_file(path, table.session.game)])
    assert "Smithy" in sheet(table, "Náin")
    assert "loses Smithy" in table.do("change-rules", modules=["mounts", "treasure-spending"])


@pytest.mark.parametrize(
    "place",
    [
        "cultures.bardings",
        "callings.captain",
        "mounts.types.destrier",
        "rewards.fell",
        "gear.mattock",
        "virtues.hardiness",
    ],
)
def test_a_removed_row_stays_whole_for_whoever_has_it(make_table, place):
    table = make_table(barding(virtues=["Hardiness"], **THUNDER, **FELL_MATTOCK))
    if place == "callings.captain":
        for patron in ("balin", "gandalf"):
            table.do("remove-rule", at=f"patrons.{patron}")
        table.do("remove-rule", at="undertakings.strengthen-fellowship")
    if place == "gear.mattock":
        change(table, "cultures.hobbits.forbidden_gear", [])
        change(table, "combat.two_handed", ["great-axe"])
    before = table["Idunn"]
    table.do("remove-rule", at=place)
    table.do("set-gear", "Idunn", type="mattock", rewards=["fell"], replaces="Mattock", note="Old")
    table.do("set-gear", "Idunn", type="mattock", rewards=["fell"], replaces="Mattock")
    assert table["Idunn"] | {"standing": None} == before | {"standing": None}
    assert table["Idunn"]["standing"]["Bardings"] == "Friendly"
    table.refuse("bad-input", "add-hero", **barding(name="Asa", virtues=["Hardiness"], **THUNDER, **FELL_MATTOCK))


def test_a_row_is_kept_in_a_file_from_before_rows_could_be(run, tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "store" / "format-1" / "second-edition.tor", tmp_path)
    assert "alters no hero's numbers" in run("rules", path, "--remove", "virtues.hardiness")


def test_a_row_of_our_own_outlasts_a_reset_for_its_holder(make_table):
    table = make_table()
    table.do("add-rule", table="mounts.types", name="Elk", figures={"vigour": 4, "price": 3})
    table.do("add-hero", **barding(treasure=9, mounts=[{"name": "Moss", "type": "Elk"}]))
    table.do("reset-rule", everything=True)
    table.do("begin-phase")
    assert table.thing("Idunn", "mounts", "Moss")["vigour"] == 4
    table.refuse("bad-input", "acquire-mount", "Idunn", type="elk", name="Fern")


@pytest.mark.parametrize(
    ("place", "value", "shown", "gone"),
    [
        ("virtues.hardiness.effects.max_endurance", 4, "+4 maximum Endurance", "+2 maximum Endurance"),
        ("rewards.fell.effects.injury", 4, "+4 Injury", "+2 Injury"),
        ("cultures.bardings.blessing.effects.favoured", ["wisdom"], "Makes these Favoured: Wisdom", "  Valour rolls"),
    ],
)
def test_a_reminder_follows_its_effect(make_table, place, value, shown, gone):
    table = make_table(barding(virtues=["Hardiness"], **FELL_MATTOCK))
    change(table, place, value)
    assert (shown in sheet(table), gone in sheet(table)) == (True, False)
    table.do("reset-rule", at=place)
    assert table.session.game.company.house_rules == {}


def test_a_copied_reminder_follows_too(make_table):
    table = make_table()
    table.do("add-rule", table="virtues", name="Iron", like="Hardiness", figures={"effects": {"max_endurance": 3}})
    assert table.session.game.tables.virtues["iron"].note == "+3 maximum Endurance."
    assert "No hero is offered Crumbs" in table.do("add-rule", table="virtues", name="Crumbs", like="Cram")


@pytest.mark.parametrize("rules", ["second-edition", "first-edition"])
@pytest.mark.parametrize("kind", ["culture", "calling", "virtue", "reward"])
def test_a_row_with_its_forms_defaults_serves_a_new_hero(make_table, rules, kind):
    table = make_table(rules=rules)
    book = whole_book(table.session.game.company)
    form = row_form(book, book.root.at(f"{kind}s"))
    answers = {field.key: field.value for field in form.groups[0].fields} | {"name": "Ours"}
    table.session.commit([filled(form.action, answers)])
    stature = {"higher": "wisdom" if kind == "virtue" else "valour"} if rules == "first-edition" else {}
    table.do("create-hero", name="Aki", surprise=True, **stature, **{kind: "Ours"})
    assert "Ours" in sheet(table, "Aki")


@pytest.mark.parametrize(
    ("rules", "place", "value", "cause"),
    [
        ("second-edition", "holdings.tended_dice", 0, "at least 1"),
        ("second-edition", "holdings.best_rating", 12, "at most “holdings.best_new_rating”"),
        ("second-edition", "holdings.worst_rating", 2, "at least “holdings.best_rating”"),
        ("second-edition", "cultures.bardings.ages", [50, 20], "lowest to highest"),
        ("second-edition", "cultures.bardings.attribute_sets", [], "cannot be offered"),
        ("second-edition", "rewards.fell.on", [], "cannot be offered"),
        ("first-edition", "cultures.bardings.endurance", 1_000_000, "at most 999"),
        ("battle-game", "tasks.superior_on", 1, "at least “tasks.succeeds_on”"),
    ],
)
def test_nonsense_is_refused_by_its_place(make_table, rules, place, value, cause):
    said = make_table(rules=rules).refuse("bad-input", "change-rules", changes=nested(tuple(place.split(".")), value))
    assert (f"“{place}”" in said, cause in said) == (True, True)


def test_a_fraction_is_typed_as_text(make_table):
    table = make_table(rules="first-edition")
    change(table, "journeys.terrains.hard.multiplier", "2.5")
    assert table.session.game.tables.journeys.terrains["hard"].multiplier == 2.5


def test_an_arrival_is_told_what_differs_and_keeps_a_culture_removed_here(make_table, run, tmp_path):
    sender, table = make_table(barding(endurance=24)), make_table()
    change(sender, "cultures.bardings.endurance", 26)
    table.do("remove-rule", at="cultures.bardings")
    (tmp_path / "hero.json").write_bytes(hero_file(sender.session.game, sender.session.game.hero("Idunn")))
    assert "Maximum Endurance 31 → 25; Endurance 30 → 24" in run("import", table.path, tmp_path / "hero.json")


def test_tables_show_what_matters_in_plain_words(make_table):
    table = make_table()
    assert "Load" in [column.title for column in first_card(table, "gear").columns]
    assert "Maximum Endurance: 2" in page(table, "virtues")
    assert first_card(table, "mounts").title == "Types and prices"
    assert "Courage" in page(make_table(rules="battle-game"), "warriors")
    table.do("add-rule", table="mounts.types", name="Elk")
    assert not {"Second edition", "Horses and ponies"} & set(
        page(table, "mounts.types.elk").replace("\n", "  ").split("  ")
    )
