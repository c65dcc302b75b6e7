"""Fillable sheets and worksheets that come back, filled in as a browser fills them."""

import shutil
import subprocess
from contextlib import closing

import pypdfium2
import pytest
from PIL import Image, ImageChops

from tests.paper import field_boxes, fill_in, tick
from tests.table import barding, dwarf, gismund
from tor_desktop.exchange.pdf_forms import fields_in


@pytest.fixture
def table(make_table):
    return make_table(dwarf(treasure=80, skill_points=20, adventure_points=20, shadow=1))


def test_fields_are_named_as_in_show_and_hold_only_numbers(table, fillable):
    fields = fields_in(fillable(table).read_bytes())
    names = ("endurance", "hope", "shadow", "scars", "fatigue", "treasure", "skill_points", "adventure_points")
    assert [fields[name] for name in names] == [str(each) for each in table.of("Náin", *names)]
    assert all(text.isdigit() for name, text in fields.items() if text and not name.startswith("tor-desktop"))


def by_pdfium(path):
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as document:
        document.init_forms()
        return document[0].render(scale=2).to_pil().convert("RGB")


def by_poppler(path):
    subprocess.run(["pdftoppm", "-r", "144", "-png", "-singlefile", path, path.with_name("page")], check=True)
    with Image.open(path.with_name("page.png")) as page:
        return page.convert("RGB")


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler is not installed")
@pytest.mark.parametrize(("draw", "size"), [(by_pdfium, "a4"), (by_poppler, "letter")])
def test_values_show_before_and_after_typing(table, fillable, draw, size):
    path = fillable(table, size=size)
    boxes = field_boxes(path)

    def blue_in(page, name):
        left, bottom, right, top = (2 * each for each in boxes[name])
        red, _, blue = page.crop((left, page.height - top, right, page.height - bottom)).split()
        return sum(ImageChops.subtract(blue, red).histogram()[50:])

    names = ("treasure", "skills/scan_3", "skills/scan_4", "wounded", "notes")
    before = draw(path)
    fill_in(path, {"treasure": 8888, "skills/scan_3": True, "wounded": True, "notes": "A note"})
    after = draw(path)
    assert [blue_in(before, name) > 10 for name in names] == [True, True, False, False, False]
    assert [blue_in(after, name) > 10 for name in names] == [True, False, False, True, True]
    assert blue_in(after, "treasure") > 1.5 * blue_in(before, "treasure")
    assert "8888" in subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()


def test_only_what_was_changed_is_applied(table, fillable, take):
    path = fillable(table)
    table.do("award", skill_points=3, treasure=10)
    table.do("lose-endurance", "Náin", amount=4)
    typed = {"hope": " 6 ", "treasure": 75, "skills/awe_1": True, "wound_days": 5, "wounded": True}
    fill_in(path, typed | {"notes": "Łucja’s <b>debt</b>", "war_gear": "A sling", "scars": ""})
    before = table.state
    assert "Give --update" in take(table, path, status=1)
    assert "dry run" in take(table, path, "--update", "--dry-run")
    assert table.state == before
    take(table, path, "--update")
    assert table.of("Náin", "hope", "treasure", "skill_points", "endurance") == (6, 85, 23, 25)
    hero = table.session.game.hero("Náin")
    assert (hero.skills["awe"], hero.wound.days, hero.wound.dying) == (1, 5, False)
    assert set(hero.notes.splitlines()) == {"Łucja’s <b>debt</b>", "War gear: A sling"}
    table.session.undo()
    assert table.state == before


def test_a_sheet_that_is_sent_again_counts_nothing_twice(table, fillable, take):
    path = fillable(table)
    fill_in(path, {"treasure": 70, "notes": "Paid the ferry"})
    take(table, path, "--update")
    table.do("award", treasure=5)
    assert "Nothing on the sheet" in take(table, path, "--update")
    fill_in(path, {"treasure": 68})
    take(table, path, "--update")
    assert table.of("Náin", "treasure", "notes") == (73, "Paid the ferry")
    table.session.undo()
    take(table, path, "--update")
    assert table["Náin"]["treasure"] == 73


def test_a_figure_changed_on_both_sides_needs_accepting(table, fillable, take):
    path = fillable(table)
    table.do("lose-endurance", "Náin", amount=4)
    fill_in(path, {"endurance": 12})
    assert "Endurance: choose the campaign's 25, the sheet's 12 or both changes 8" in take(
        table, path, "--update", status=1
    )
    take(table, path, "--update", "--accept")
    assert table["Náin"]["endurance"] == 12


def test_what_cannot_be_applied_is_named_and_the_rest_is_kept(table, fillable, take):
    path = fillable(table)
    fill_in(path, {"hope": 99, "treasure": "lots", "fatigue": -2, "shadow": 3})
    said = take(table, path, "--update")
    assert ("the maximum is 10" in said, "“lots” is no whole number" in said) == (True, True)
    assert "Fatigue: stays 0. The sheet has -2. Left out: the sheet takes away 2, and there is only 0" in said
    assert table.of("Náin", "hope", "treasure", "fatigue", "shadow") == (10, 80, 0, 3)


def test_each_hero_of_one_pdf_has_fields_of_their_own(make_table, fillable, take):
    table = make_table(dwarf(), barding())
    path = fillable(table)
    fill_in(path, {"2:hope": 3})
    take(table, path, "--update")
    assert (table["Náin"]["hope"], table["Idunn"]["hope"]) == (10, 3)


def test_in_another_campaign_the_hero_comes_first_and_then_what_was_typed(table, make_table, fillable, take):
    path = fillable(table)
    fill_in(path, {"hope": 4})
    other = make_table()
    assert "once more" in take(other, path)
    take(other, path, "--update")
    assert other.of("Náin", "hope", "treasure") == (4, 80)


def test_the_sheets_of_the_other_rule_sets(make_table, fillable, take):
    first = make_table(gismund(), rules="first-edition")
    path = fillable(first)
    fill_in(path, {"experience": 4, "wounded": True, "treated": True, "weary": True, "marks/custom_1": True})
    take(first, path, "--update")
    assert first.of("Gismund", "experience", "wound", "weary") == (4, "treated", True)
    assert first["Gismund"]["marks"]["Custom"] == 1
    battle = make_table({"name": "Odo", "profile": {"wounds": 3}}, rules="battle-game")
    fill_in(fillable(battle), {"current/wounds": 1, "training_points": 2})
    take(battle, path, "--update")
    odo = battle.session.game.hero("Odo")
    assert (odo.lost.wounds, odo.training_points) == (2, 2)


def test_a_worksheet_becomes_orders_once(table, fillable, take):
    path = fillable(table, "worksheets")
    assert "nothing is ticked" in take(table, path, command="apply", status=1)
    song = {"song": "The Hinge", "kind": "LAY"}
    tick(path, {"Craft 3": True, "Prowess": {"attribute": " wits"}, "Pack-pony": True, "Write a Song": song})
    assert "Fellowship phase" in take(table, path, command="apply", status=1)
    table.do("begin-phase")
    take(table, path, command="apply")
    # The third rank costs 12, and the second of Wisdom 8. A pack-pony costs 6.
    assert table.of("Náin", "skill_points", "adventure_points", "treasure", "prowess") == (8, 12, 74, ["Wits"])
    assert [each["name"] for each in table.state["songs"]] == ["The Hinge"]
    assert "applied already" in take(table, path, command="apply", status=1)
    tick(path, {"Awe 1": True})
    take(table, path)
    assert table["Náin"]["skill_points"] == 4


def test_a_rank_that_is_no_longer_the_one_printed_is_left_out(make_table, fillable, take):
    table = make_table(gismund(advancement_points=40), rules="first-edition")
    table.do("begin-phase")
    path = fillable(table, "worksheets")
    tick(path, {"Awe 2": True})
    table.do("raise-skill", "Gismund", skill="Awe")
    assert "Gismund has Awe 2 already" in take(table, path, "--accept", command="apply", status=1)
    assert table.session.game.hero("Gismund").skills["awe"] == 2


@pytest.mark.parametrize(
    ("rules", "hero"),
    [
        ("second-edition", dwarf(treasure=200, skill_points=60, adventure_points=60, scars=1, features=["Bold"])),
        ("first-edition", gismund(treasure=200, experience=60, advancement_points=60, shadow=2, standing=1)),
    ],
)
def test_each_choice_that_needs_only_a_tick_can_be_had(make_table, rules, hero):
    table = make_table(hero, rules=rules)
    table.do("add-holding", hero["name"], name="Farm", rating=9)
    table.do("begin-phase", years_end=True)
    game = table.session.game
    lines = table.session.edition.worksheet_paper(game, game.heroes[0]).lines()
    choices = [line for line in lines if getattr(line, "blanks", True) == ()]
    assert len(choices) > 30
    assert {each.label: refusal.message for each in choices if (refusal := game.refusal_of(each.order))} == {}


def test_what_is_written_beside_a_choice_fills_in_its_order(make_table, fillable, take):
    table = make_table(gismund(treasure=200, standing=1), rules="first-edition")
    table.do("add-holding", "Gismund", name="Farm", rating=9)
    table.do("begin-phase", years_end=True)
    path = fillable(table, "worksheets")
    tick(path, {"Raise Standard of Living": {"standard": "Grand", "months": "2"}, "Roll for it": {"roll": "10"}})
    said = take(table, path, command="apply", status=1)
    assert ("Raise Standard of Living" in said, "Grand" in said) == (True, True)
    tick(path, {"Raise Standard of Living": {"standard": "rich"}})
    assert "roll typed in" in take(table, path, command="apply", status=1)
    take(table, path, "--accept", command="apply")
    game = table.session.game
    assert "Rich" in game.hero("Gismund").raised_living
    assert [year.faces for farm in game.state.holdings.values() for year in farm.history] == [(10,)]


def test_a_warriors_worksheet_trains(make_table, fillable, take):
    table = make_table({"name": "Odo", "profile": {"fight": 2}, "training_points": 1}, rules="battle-game")
    table.do("begin-training")
    path = fillable(table, "worksheets")
    tick(path, {"Fight 2": {"roll": 3}})
    take(table, path, "--accept", command="apply")
    assert table.session.game.hero("Odo").profile.fight == 3
