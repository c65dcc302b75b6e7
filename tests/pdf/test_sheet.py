"""The composed sheet, the book, and the papers for the table."""

import re
from contextlib import closing
from itertools import pairwise

import pypdfium2
import pytest
from PIL import Image

from tests.paper import assert_legible, letter_boxes, page_texts, path_boxes, pips_beside, track_under
from tests.table import barding, dwarf, gismund
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.print_job import Audience, print_job
from tor_desktop.pdf.document import render

SIZES = pytest.mark.parametrize("size", ["a4", "letter"])
WARRIOR = {"name": "Odo", "profile": {"move": 5, "fight": 2, "wounds": 3, "might": 1}}
USUAL = {"second-edition": dwarf(), "first-edition": gismund(), "battle-game": WARRIOR}


def printed(table, *parts, size="a4", audience=Audience.LOREMASTER):
    session = table.session
    papers = [make() for make in print_job(session, session.game.heroes, parts, audience=audience).makers()]
    return render(papers, session.game.company, size).data


def text_of(data):
    return " ".join(page_texts(data))


@SIZES
@pytest.mark.parametrize("rules", USUAL)
def test_a_usual_hero_fills_one_page(make_table, rules, size):
    data = printed(make_table(USUAL[rules], rules=rules), "sheets", size=size)
    (((_, height), letters),) = letter_boxes(data)
    marks = [box for _, box in letters] + [box for box in path_boxes(data) if box[3] - box[1] < 60]
    levels = sorted(y for box in marks for y in (box[1], box[3]) if 36 < y < height - 36)
    assert max(above - below for below, above in pairwise(levels)) < 40


@pytest.mark.parametrize(
    "more", [{"backstory": "Born under the Mountain"}, {"notes": "Born under the Mountain. " * 20}]
)
def test_a_story_brings_a_second_page(make_table, more):
    table = make_table(dwarf())
    table.do("edit-hero", "Náin", **more)
    first, second = page_texts(printed(table, "sheets"))
    assert ("Born under" in first, "Born under" in second) == (False, True)


@SIZES
def test_the_tracks_show_the_maximum_the_danger_and_the_present(make_table, size):
    # A Dwarf has Strength + 22 Endurance and Heart + 8 Hope. Great axe 4, with mail-shirt 9 and helm 4 halved to 7.
    table = make_table(dwarf(endurance=20, hope=7, shadow=2, scars=1, fatigue=3, valour=3, skills={"Lore": 5}))
    data = printed(table, "sheets", size=size)
    assert track_under(data, "Endurance") == (29, 4 + 7 + 3, 20)
    assert track_under(data, "Hope") == (10, 3, 7)
    assert [pips_beside(data, label) for label in ("Lore", "Valour", "Awe")] == [5, 3, 0]
    # The great axe names its proficiency first.
    assert pips_beside(data, "Axes", mention=2) == 2


@SIZES
def test_the_first_editions_tracks(make_table, size):
    data = printed(make_table(gismund(endurance=22, hope=9, shadow=2), rules="first-edition"), "sheets", size=size)
    assert (track_under(data, "Endurance"), track_under(data, "Hope")) == ((29, 17, 22), (15, 2, 9))


@SIZES
def test_a_warrior_with_too_much_runs_on(make_table, size):
    lists = {key: [f"{key[:3]}{n}x " + "W" * 60 for n in range(60)] for key in ("wargear", "special_rules")}
    data = printed(make_table(WARRIOR | lists | {"name": "W" * 100}, rules="battle-game"), "sheets", size=size)
    assert len(set(re.findall(r"[a-z]+\d+x", text_of(data)))) == 120
    assert_legible(data)


def test_the_contents_give_the_page_on_which_each_paper_begins(run, sample, tmp_path):
    run("pdf", sample, "--book", "--players", "-o", tmp_path / "book.pdf")
    cover, contents, *_ = pages = page_texts(tmp_path / "book.pdf")
    with closing(pypdfium2.PdfDocument(tmp_path / "book.pdf")) as document:
        begins = {each.get_title(): each.get_dest().get_index() + 1 for each in list(document.get_toc())[1:]}
    assert ("players' edition" in cover, "Secrets" in begins) == (True, False)
    assert list(begins)[:2] == ["Náin", "Idunn"]
    for title, page in begins.items():
        assert f"{title} {page}" in contents
        body, _, footer = pages[page - 1].rpartition("unofficial fan tool")
        assert (title in body, footer.endswith(f" · {page}")) == (True, True)


def test_only_the_loremasters_book_has_secrets(make_table, run, tmp_path):
    table = make_table(dwarf())
    table.do("add-reminder", name="The steward is a spy", secret=True)
    table.do("set-adversary", adversary={"name": "Marsh lurker"})
    for flags, is_told in (((), True), (("--players",), False)):
        run("pdf", table.path, "--book", "--parts", "fight", *flags, "-o", tmp_path / "book.pdf")
        text = text_of(tmp_path / "book.pdf")
        assert ("is a spy" in text, "Marsh lurker" in text, "Loremaster's edition" in text) == (is_told,) * 3


def test_cards_have_virtues_rewarded_gear_and_mounts(make_table):
    gear = [{"name": "Biter", "type": "Axe", "rewards": ["Keen"]}, "Dagger"]
    table = make_table(dwarf(virtues=["Hardiness"], gear=gear, mounts=[{"name": "Cinder", "type": "Pack-pony"}]))
    (text,) = page_texts(printed(table, "cards"))
    for told in ("Hardiness Virtue", "Biter Axe", "Damage 5", "Injury 18", "Keen.", "Cinder Pack-pony", "Vigour 1"):
        assert told in text
    assert "Dagger" not in text


@SIZES
def test_a_card_with_many_words_loses_none(make_table, size):
    note = " ".join(f"w{number}x" for number in range(180))
    gear = [{"name": "W" * 110, "type": "Axe", "rewards": ["Keen", "Fell", "Grievous"], "note": note}]
    data = printed(make_table(dwarf(gear=gear, own_virtues=[{"name": "Luck", "note": note}])), "cards", size=size)
    assert len(re.findall(r"w\d+x", text_of(data))) == 360
    assert_legible(data)


def test_the_aid_follows_the_groups_own_rules(make_table):
    table = make_table(dwarf())
    assert "Forward +1d attack" in text_of(printed(table, "aid"))
    table.do("change-rules", changes={"combat": {"stances": {"forward": {"name": "Reckless", "attack_dice": 2}}}})
    (text,) = page_texts(printed(table, "aid"))
    assert ("Reckless +2d attack" in text, "Forward" in text) == (True, False)


def test_the_first_editions_aid_has_each_stances_target(make_table):
    (text,) = page_texts(printed(make_table(gismund(), rules="first-edition"), "aid"))
    assert re.findall(r"(\w+ \d+) plus Parry", text) == ["Forward 6", "Open 9", "Defensive 12", "Rearward 12"]


def test_the_fight_sheet_has_the_foes_as_they_stand(make_table):
    table = make_table(dwarf(), barding())
    attacks = [{"name": "Claws", "rank": 3, "damage": 5, "injury": 16, "special": ["seize"]}]
    lurker = {"name": "Lurker", "endurance": 14, "attacks": attacks, "note": "Hates fire", "abilities": ["marksman"]}
    table.do("set-adversary", adversary=lurker)
    table.do("begin-fight")
    table.do("add-foes", adversary="Lurker", count=9)
    table.do("edit-foe", foe="Lurker 2", endurance=6)
    data = printed(table, "fight")
    (text,) = page_texts(data)
    marksman = table.session.game.tables.fell_abilities["marksman"]
    once = "Claws 3d · damage 5 · Injury 16 · Seize", "Hates fire", f"Marksman (1 Hate). {marksman.note}"
    assert [text.count(each) for each in (*once, "Now 14")] == [1, 1, 1, 8]
    assert track_under(data, "Lurker 2") == (14, 0, 6)
    table.do("add-foes", adversary="Lurker", count=20)
    data = printed(table, "fight")
    assert text_of(data).count("Now 14") == 28
    assert_legible(data)


def test_a_worksheet_tells_where_a_holding_is_and_offers_tending_only_while_it_is_open(make_table):
    table = make_table(dwarf())
    table.do("add-holding", "Náin", name="Smithy", rating=9, place="Dale")
    table.do("begin-phase", years_end=True, place="Bree")
    assert re.search(r"Smithy, at Dale .* Go to Dale and tend it", text_of(printed(table, "worksheets")))
    table.do("undertake", "Náin", name="Gather Rumours")
    text = text_of(printed(table, "worksheets"))
    assert ("Smithy, at Dale" in text, "tend it" in text.lower(), "Gather Rumours" in text) == (True, False, False)


def test_a_hero_as_text_and_as_a_picture(run, sample, tmp_path):
    with Session(sample) as session:
        hero = session.game.hero("Náin")
    text = run("export", sample, "--hero", "Náin", "--as", "text")
    assert f"Now {hero.endurance}" in text
    assert f"Scan {hero.skills['scan']}*" in text
    for kind, name in (("text", "náin.txt"), ("png", "náin.png")) * 2:
        run("export", sample, "--hero", "Náin", "--as", kind, "--paper", "a4", "-o", tmp_path / name)
    with Image.open(tmp_path / "náin.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (1191, 1684))
    assert "-o FILE.png" in run("export", sample, "--hero", "Náin", "--as", "png", status=1)
    assert "--hero" in run("export", sample, "--as", "text", status=1)


def test_the_text_of_any_hero_fits_one_message(make_table, run):
    gear = [{"name": f"Axe {number} " + "long " * 20, "type": "Axe"} for number in range(40)]
    table = make_table(dwarf(gear=gear, treasure=77, features=[f"Feature {n} " + "x" * 90 for n in range(40)]))
    text = run("export", table.path, "--hero", "Náin", "--as", "text")
    assert (len(text) < 2_000, "Treasure 77" in text, "Craft 2" in text) == (True, True, True)
