import re
from pathlib import Path

import pytest

from tests.paper import page_texts
from tests.table import barding, dwarf, gismund
from tor_desktop.campaign.house_rules.own_layer import whole_book
from tor_desktop.campaign.orders import filled
from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.hero_file import hero_file
from tor_desktop.rules_page.forms import figure_form
from tor_desktop.rules_page.page import rules_page
from tor_desktop.sheet.pages import Paper
from tor_desktop.sheet.text import paper_text

MANUAL = Path(__file__).parents[2] / "docs" / "house-rules.md"
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def load(run, tmp_path):
    def load(table, text, status=0):
        (path := tmp_path / "ours.toml").write_bytes(text.encode())
        said = run("rules", table.path, "--import", path, status=status)
        table.session.refresh()
        return said

    return load


def own(table):
    return table.session.game.company.house_rules


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").replace("price", "Price")])
def test_the_manuals_example(make_table, load, saved):
    table = make_table()
    load(table, saved(EXAMPLE))
    table.do("add-hero", **barding(culture="Lossoth", virtues=["Frost-hardened"], treasure=30))
    assert table.of("Idunn", "max_endurance", "max_hope", "standard_of_living") == (5 + 22 + 1, 7 + 8, "Frugal")
    lossoth = table.session.game.tables.cultures["lossoth"]
    assert (lossoth.starting_mount, lossoth.skills["hunting"], lossoth.skills["persuade"]) == ("reindeer", 3, 3)
    table.do("begin-phase")
    table.refuse("bad-input", "acquire-mount", "Idunn", type="Old horse or pony", name="Bill")
    table.do("acquire-mount", "Idunn", type="Destrier", name="Thunder")
    assert table["Idunn"]["treasure"] == 5


def test_our_changes_are_printed(make_table, load, run, tmp_path):
    load(table := make_table(), EXAMPLE)
    run("pdf", table.path, "--parts", "rules", "-o", tmp_path / "rules.pdf")
    printed = " ".join(page_texts(tmp_path / "rules.pdf"))
    assert [
        fact for fact in ("30 → 25", "pony removed", "Maximum Endurance: 1", "Lossoth") if fact not in printed
    ] == []


def test_an_export_gives_another_campaign_the_same_rules(make_table, load, run, tmp_path):
    table, other = make_table(on=["short-campaign"]), make_table(off=["mounts"])
    load(table, EXAMPLE)
    table.do("add-culture", name="Men of Dorwinion", endurance=21, hope=9, parry=11)
    run("rules", table.path, "--set", "mounts.types.Hobby.price", "none")
    run("rules", table.path, "--remove", "cultures.durins-folk.drawback")
    run("rules", table.path, "--export", tmp_path / "out.toml")
    load(other, (tmp_path / "out.toml").read_text(encoding="utf-8"))
    table.session.refresh()
    assert other.session.game.tables == table.session.game.tables
    assert other.session.game.tables.mounts.types["hobby"].price is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('mounts.types.destrier.price = "dear"', "ours.toml: “mounts.types.destrier.price” must be a whole number"),
        ("mounts.types.destrier.prise = 3", "field of “mounts.types.destrier” called “prise”. Did you mean price"),
        ("mounts.types.destrer.price = 3", "“mounts.types.destrer” is new, so it needs “name”.* mean destrier"),
        ("mount.price = 3", "no table called “mount”"),
        ("virtues.cram.effects.flight = true", "field of “virtues.cram.effects” called “flight”"),
        ("cultures.bardings.skills.swimming = 1", "“cultures.bardings.skills” called “swimming”"),
        ('cultures.bardings.virtues = ["Luck"]', "“cultures.bardings.virtues” called “Luck”"),
        ("cultures.bardings.attribute_sets = [[5, 7]]", "“cultures.bardings.attribute_sets” takes lists of 3"),
        ("rank_prices = [1, 2]", "“rank_prices” needs at least 6"),
        ("skills.awe.removed = true", "“skills.awe” can be changed but not removed"),
        ("virtues.cram.removed = true", "Cram is still named in Cultures › Bardings › Cultural virtues"),
        ('gear.blade.name = "SWORD"', "already a row of “gear” called Sword"),
        ("gear.sword = 3", "“gear.sword” must be a table"),
        ('rules = "first-edition"', "first-edition"),
        ("gear = [", "not a file of house rules"),
    ],
)
def test_a_wrong_file_is_refused_by_table_row_and_field(make_table, load, text, cause):
    table = make_table()
    assert re.search(cause, load(table, text, status=1))
    assert own(table) == {}


def test_a_change_says_whose_numbers_it_alters_and_undoes(make_table, run):
    table = make_table(dwarf(), barding())
    words = ("rules", table.path, "--set", "cultures.bardings.hope", "6")
    said = run(*words, "--dry-run")
    assert "alters the numbers of Idunn." in said
    assert "15 → 13" in said
    assert "No figure is changed" in run("rules", table.path)
    run(*words)
    table.session.refresh()
    assert table.of("Idunn", "hope", "max_hope") == (13, 13)
    assert run("rules", table.path, "--find", "bardings changed") == "cultures.bardings.hope = 6  [Changed here]\n"
    table.session.undo()
    assert (table.of("Idunn", "hope", "max_hope"), own(table)) == ((15, 15), {})


def test_each_figure_names_its_source(make_table, run):
    listing = run("rules", make_table(on=["short-campaign"]).path, "--find", "")
    for line in (
        "mounts.types.destrier.price = 30  [Horses and ponies]",
        "living.rich.price = 75  [Spending Treasure]",
        "target_number_base = 18  [Target numbers from 18]",
        "cultures.bardings.hope = 8  [Second edition]",
        "standing.levels.adored.holding_score = 4  [This product's own]",
    ):
        assert line in listing
    assert "holdings." not in run("rules", make_table(off=["holdings"]).path, "--find", "rating")


def test_what_was_bought_stays_as_it_was_paid(make_table):
    table = make_table(barding(treasure=40))
    table.do("begin-phase")
    table.do("acquire-mount", "Idunn", type="Destrier", name="Thunder")
    table.do("change-rules", changes={"mounts": {"types": {"destrier": {"price": 5}}}})
    assert "alters no hero's numbers" in table.do("remove-rule", at="mounts.types.destrier")
    (phase,) = table.session.chronicle.phases()
    assert [deed.spent for part in phase.parts.values() for deed in part.deeds if deed.spent] == [{"treasure": 30}]
    assert (table["Idunn"]["treasure"], table.thing("Idunn", "mounts", "Thunder")["type"]) == (10, "Destrier")
    table.do("reset-rule", at="mounts.types.destrier")
    assert (table.thing("Idunn", "mounts", "Thunder")["vigour"], own(table)) == (3, {})


def test_a_mount_of_our_own_that_nobody_feeds_free(make_table):
    table = make_table()
    table.do("add-rule", table="mounts.types", name="Elk", figures={"feed": 2})
    table.do("add-hero", **barding(treasure=5, mounts=[{"name": "Moss", "type": "Elk"}]))
    table.do("begin-phase", years_end=True)
    table.do("end-phase")
    assert table["Idunn"]["treasure"] == 3
    assert "Elk" in paper_text(table.session.edition.rules_paper(table.session.game))


def test_undertakings_that_are_gone_or_incomplete_are_refused(make_table):
    table = make_table(gismund(treasure=50), rules="first-edition")
    table.do("remove-rule", at="undertakings.raise-standing")
    table.do("add-rule", table="undertakings", name="Tinker", figures={"effect": "quality"})
    table.do("begin-phase")
    table.refuse("not-allowed", "raise-standing", "Gismund")
    table.refuse("bad-input", "undertake", "Gismund", name="Tinker", item="Sword")
    table.refuse("bad-input", "change-rules", changes={"stature": {"valour": {"attribute": ""}}})


def test_changes_wait_while_their_module_is_off(make_table, load):
    table = make_table()
    load(table, EXAMPLE)
    table.do("set-rules", modules=[])
    assert table.session.game.tables.mounts.types == {}
    table.do("create-hero", culture="Lossoth", surprise=True)
    table.do("set-rules", modules=["mounts"])
    assert table.session.game.tables.mounts.types["destrier"].price == 25


def test_a_figure_that_is_set_back_is_no_change(make_table):
    table = make_table()
    for load in (9, 2):
        table.do("change-rules", changes={"gear": {"sword": {"load": load}}})
    table.do("add-rule", table="gear", name="Flail", like="Sword")
    table.refuse("bad-input", "add-rule", table="gear", name="flail")
    table.do("remove-rule", at="gear.Flail")
    assert own(table) == {}


def test_one_entry_of_a_list_of_records_is_changed(make_table):
    table = make_table(rules="first-edition")
    table.do("change-rules", changes={"cultures": {"bardings": {"weapon_sets": {"1": {"ranks": {"Spear": 2}}}}}})
    first, second = table.session.game.tables.cultures["bardings"].weapon_sets
    assert (first.ranks, second.favoured) == ({"swords": 2, "spear": 2, "dagger": 1}, ("great-bow",))


def test_a_hero_takes_along_the_rows_that_they_use(make_table, load, run, tmp_path):
    table, other = make_table(), make_table()
    load(table, EXAMPLE)
    table.do("add-rule", table="gear", name="Harpoon", like="Spear", figures={"damage": 9})
    table.do("add-rule", table="gear", name="Flail")
    table.do("add-hero", **barding(culture="Lossoth", virtues=["Frost-hardened"], gear=["Harpoon"]))
    (tmp_path / "hero.json").write_bytes(hero_file(table.session.game, table.session.game.hero("Idunn")))
    run("import", other.path, tmp_path / "hero.json")
    other.session.refresh()
    tables = other.session.game.tables
    assert other["Idunn"] == table["Idunn"]
    assert (tables.gear["harpoon"].damage, tables.mounts.types["reindeer"].price) == (9, 9)
    assert ("flail" in tables.gear, tables.mounts.types["destrier"].price) == (False, 30)


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_table_shows_and_its_forms_give_back_what_they_show(make_table, rules):
    game = make_table(rules=rules, on=list(manifest_of(rules).modules)).session.game
    book, tried = whole_book(game.company), {}
    for section in (each for each in book.sections() if not each.is_figure):
        page = rules_page(game, section.place, "")
        assert len(paper_text(Paper(page.title, "", (page.tabs[0].bands,))).splitlines()) > 3, section.place
    for node in book.root.within():
        if node.value and book.refers(node):
            assert set([node.value] if isinstance(node.value, str) else node.value) <= set(book.options(node)), (
                node.place
            )
        if node.is_figure and node.value:
            tried.setdefault((node.path[0], node.key if node.field else ""), node)
    answers = {}
    for node in tried.values():
        form = figure_form(book, node)
        answers |= {field.key: field.value for field in form.groups[0].fields}
    assert game.fork().run(filled(form.action, answers)) == []


@pytest.mark.parametrize("place", ["mounts", "recovery", "phases.years_end_name"])
def test_only_a_row_can_be_removed(make_table, place):
    assert "is not a row" in make_table(dwarf()).refuse("bad-input", "remove-rule", at=place)
