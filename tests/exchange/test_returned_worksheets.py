"""All that a worksheet offers can come back, and a slip or a second thought costs nothing else."""

import shutil
import subprocess

import pytest

from tests.paper import fill_in, page_texts, pick_from_list, tick
from tests.table import dwarf, gismund
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.pdf_forms import returned_pages
from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet
from tor_desktop.exchange.sample import create_sample


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(treasure=80, skill_points=16, adventure_points=20))
    # Yule brings 5 more, for Wits.
    table.do("begin-phase", years_end=True)
    return table


@pytest.fixture
def path(table, fillable):
    return fillable(table, "worksheets")


def answer_for(gap):
    names = list(gap.options.values())
    if gap.kind == "several":
        return names[: int(gap.label.split()[0])]
    return {"choice": names[-1:], "number": ["1"], "dice": ["5"]}.get(gap.kind, ["Something"])


@pytest.mark.parametrize("rules", ["second-edition", "first-edition", "battle-game"])
def test_each_sample_worksheet_is_one_page_and_each_choice_comes_back(rules, run, tmp_path, request):
    campaign = request.getfixturevalue("sample") if rules == "second-edition" else create_sample(tmp_path, rules)
    path = tmp_path / "all.pdf"
    run("pdf", campaign, "--fillable", "--parts", "worksheets", "--paper", "letter", "-o", path)
    pages = returned_pages(path.read_bytes())
    sheets = tmp_path / "sheets.pdf"
    run("pdf", campaign, "--fillable", "--parts", "sheets", "--paper", "letter", "-o", sheets)
    assert "more, overleaf" not in " ".join(page_texts(sheets))
    assert len(page_texts(path)) == len(pages) > 2
    begin = {"do": "begin-training"} if rules == "battle-game" else {"do": "begin-phase", "years_end": True}
    refused = []
    with Session(campaign) as session:
        session.commit([read_order(rules, begin)])
        for hero in session.game.heroes if rules == "second-edition" else ():
            session.commit([read_order(rules, {"do": "set-whereabouts", "hero": hero.id, "at_home": True})])
        for page in pages:
            for key, offer in page.slip.offers.items():
                typed = {key: "1"} | {name: " and ".join(answer_for(gap)) for name, gap in offer.gaps.items()}
                plan, (row,) = ReturnedWorksheet(session, page._replace(typed=typed), "all.pdf").plan()
                refused += [] if plan.actions else [f"{page.slip.name}, {row.text}"]
    assert refused == []
    assert sum(len(page.slip.offers) for page in pages) > 20


def test_an_heir_comes_back(table, path, take):
    tick(path, {"An heir": {"name": "Fili"}})
    assert "An heir: Nothing is written for “How much”" in take(table, path, status=1)
    tick(path, {"An heir": {"amount": "3"}})
    take(table, path)
    hero = table.session.game.hero("Náin")
    assert (hero.heir.name, hero.heir.reserve, hero.treasure, hero.adventure_points) == ("Fili", 3, 77, 17)


def test_a_slip_leaves_out_only_its_order(table, fillable, take):
    path = fillable(table, "sheets,worksheets")
    tick(path, {"Craft 3": True, "Prowess": {"attribute": "Strenght"}})
    fill_in(path, {"hope": 2})
    said = take(table, path, "--update")
    assert "Prowess: “Strenght” is not one of the choices for “Attribute”. It could be Strength, Heart or Wits" in said
    assert table.of("Náin", "skill_points", "adventure_points", "hope") == (9, 20, 2)


def test_a_rank_that_is_on_the_sheet_too_is_paid_for_once(table, fillable, take):
    path = fillable(table, "sheets,worksheets")
    tick(path, {"Craft 3": True})
    fill_in(path, {"skills/craft_3": True, "skill_points": 9})
    take(table, path, "--update")
    hero = table.session.game.hero("Náin")
    assert (hero.skills["craft"], hero.skill_points) == (3, 9)


@pytest.mark.parametrize(("typed", "left"), [(9, 12), (5, 8)])
def test_nor_is_it_paid_twice_after_an_award(table, fillable, take, typed, left):
    path = fillable(table)
    table.do("award", skill_points=3)
    table.do("raise-skill", "Náin", skill="Craft")
    fill_in(path, {"skills/craft_3": True, "skill_points": typed})
    take(table, path, "--update")
    assert table["Náin"]["skill_points"] == left


def test_mastery_needs_its_skills_and_can_be_corrected(table, path, take):
    def mastered():
        hero = table.session.game.hero("Náin")
        return [set(each.skills) for each in hero.virtues if each.id == "mastery"], hero.adventure_points

    before, _ = mastered()
    tick(path, {"Mastery": True})
    assert "Mastery: Nothing is written for “2 skills”" in take(table, path, status=1)
    tick(path, {"Mastery": {"skills": "Awe and Song"}})
    take(table, path)
    tick(path, {"Mastery": {"skills": "song, awe"}})
    assert "applied already" in take(table, path, status=1)
    tick(path, {"Mastery": {"skills": "Awe, Sogn"}})
    assert "It could be Song" in take(table, path, "--accept", status=1)
    assert mastered() == ([*before, {"awe", "song"}], 12)
    tick(path, {"Mastery": {"skills": "Awe Riddle"}})
    assert "corrects an earlier sending" in take(table, path, status=1)
    take(table, path, "--accept")
    assert mastered() == ([*before, {"awe", "riddle"}], 12)


def test_a_tick_that_has_moved_takes_the_first_choice_back_unless_that_is_skipped(table, path, take):
    tick(path, {"Hardiness": True, "Awe 1": True})
    take(table, path)
    tick(path, {"Hardiness": True, "Awe 1": True, "Confidence": True})
    said = take(table, path, status=1)
    assert "3. [ticked in an earlier sending, but not now]" in said
    assert "Confidence: " in take(table, path, "--skip", 2, "--skip", 3, status=1)
    take(table, path, "--accept", "--skip", 3)
    hero = table.session.game.hero("Náin")
    assert (hero.virtues[-1].id, hero.wisdom, hero.adventure_points, hero.skills["awe"]) == ("confidence", 2, 12, 1)


def test_its_notes_come_back_once_beside_those_of_the_sheet(table, fillable, take):
    path = fillable(table, "worksheets")
    fill_in(path, {"phase_notes": "I would like a dog"})
    take(table, path)
    assert table["Náin"]["notes"] == "I would like a dog"
    assert "applied already" in take(table, path, status=1)
    path = fillable(table, "sheets,worksheets")
    fill_in(path, {"notes": "On the sheet", "phase_notes": "On the worksheet"})
    take(table, path, "--update")
    assert table["Náin"]["notes"].splitlines() == ["I would like a dog", "On the worksheet", "On the sheet"]


def test_fixed_options_are_a_list(table, path, take):
    (page,) = returned_pages(path.read_bytes())
    (field,) = next(offer.gaps for offer in page.slip.offers.values() if offer.label == "Prowess")
    pick_from_list(path, field, 2)
    take(table, path)
    assert table["Náin"]["prowess"] == ["Wits"]
    if shutil.which("pdftotext"):
        shown = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()
        assert shown.count("Wits") == page_texts(path)[0].count("Wits") + 1


def test_what_the_rules_would_refuse_is_not_offered(make_table, fillable):
    table = make_table(gismund(experience=60), rules="first-edition")
    text = " ".join(page_texts(fillable(table, "worksheets")))
    assert [each in text for each in ("Heal Corruption", "Exercise your Talent", "Meet Patron")] == [False, False, True]


def test_a_note_that_is_written_on_comes_once_in_long_notes(table, path, take):
    table.do("edit-hero", "Náin", notes="A long tale. " * 20 + "The end.")
    for note in ("Visit my sister", "Visit my sister in Dale"):
        fill_in(path, {"phase_notes": note})
        take(table, path)
    assert table["Náin"]["notes"].splitlines()[1:] == ["Visit my sister in Dale"]


@pytest.mark.parametrize("note", ["", "A dog, please"])
def test_with_every_tick_taken_off_it_asks(table, path, take, note):
    choices = {"Awe 1": True, "Craft 3": True}
    tick(path, choices)
    fill_in(path, {"phase_notes": note} if note else {})
    take(table, path)
    tick(path, choices)
    assert take(table, path, status=1).count("but not now") == 2
    take(table, path, "--accept")
    assert table["Náin"]["skill_points"] == 21


def test_what_was_left_out_is_not_offered_again(table, path, take):
    tick(path, {"Awe 1": True, "Craft 3": True})
    fill_in(path, {"phase_notes": "A dog, please"})
    take(table, path, "--skip", 1, "--skip", 3)
    assert "applied already, or left out" in take(table, path, status=1)
    tick(path, {"Craft 3": True})
    take(table, path, "--skip", 3)
    assert "applied already, or left out" in take(table, path, status=1)
    assert table.of("Náin", "skill_points", "notes") == (9, "")


def test_a_choice_stays_while_the_one_in_its_place_has_a_slip(table, path, take):
    tick(path, {"Hardiness": True})
    take(table, path)
    tick(path, {"Hardiness": True, "Mastery": {"skills": "Awe, Sogn"}})
    assert "It could be Song" in take(table, path, "--accept", status=1)
    assert table.session.game.hero("Náin").virtues[-1].id == "hardiness"
    tick(path, {"Mastery": {"skills": "Awe, Song"}})
    take(table, path, "--accept")
    hero = table.session.game.hero("Náin")
    assert (hero.virtues[-1].id, hero.wisdom) == ("mastery", 2)


def test_a_correction_frees_points_for_a_purchase(table, path, take):
    tick(path, {"An heir": {"name": "Fili", "amount": "5"}})
    table.do("edit-hero", "Náin", adventure_points=10)
    take(table, path)
    tick(path, {"Hardiness": True, "An heir": {"amount": "2"}})
    take(table, path, "--accept")
    assert table.of("Náin", "wisdom", "adventure_points") == (2, 0)
