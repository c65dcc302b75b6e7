"""Every kind of paper, for every rule set."""

import re
from contextlib import closing

import pypdfium2
import pytest

from tests.paper import assert_legible, letter_boxes, page_texts
from tests.table import dwarf, gismund
from tor_desktop.campaign.session import Session
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.print_job import BOOK, PARTS, print_job
from tor_desktop.exchange.sample import YEARS_END, create_sample, play_sample
from tor_desktop.pdf.document import render

SIZES = pytest.mark.parametrize("size", ["a4", "letter"])


@pytest.fixture(scope="module", params=EDITIONS)
def played(request, tmp_path_factory):
    with Session(create_sample(tmp_path_factory.mktemp("book"), request.param)) as session:
        play_sample(session, YEARS_END)
        yield session


def printed(session, parts, size="a4", look="plain"):
    phase = next(reversed(session.chronicle.phases()), None)
    papers = [make() for make in print_job(session, session.game.heroes, parts, phase).makers()]
    return render(papers, session.game.company, size, look).data


@SIZES
def test_no_part_leaves_the_printable_area_or_prints_over_itself(played, size):
    assert_legible(printed(played, PARTS, size))


@SIZES
@pytest.mark.parametrize("part", ["overview", "rules"])
def test_a_page_for_the_table_is_one_page(played, part, size):
    assert len(page_texts(printed(played, [part], size))) == 1


def test_the_book_has_a_bookmark_for_each_paper(played):
    with closing(pypdfium2.PdfDocument(printed(played, BOOK))) as document:
        titles = [each.get_title() for each in document.get_toc()]
    game = played.game
    names = [hero.name for hero in game.heroes]
    assert titles[: 2 + len(names)] == [game.company.name, game.company.name, *names]
    assert [title for title in titles if title.startswith("The ledger of")][: len(names)] == [
        f"The ledger of {name}" for name in names
    ]
    assert {holding.name for holding in game.state.holdings.values()} < set(titles)
    assert titles[-1] == "Annals"


@SIZES
def test_no_page_amid_the_books_story_is_mostly_empty(played, size):
    parts = [part for part in BOOK if part not in ("overview", "sheets")]
    _cover, _contents, *pages, _last = letter_boxes(printed(played, parts, size))
    for (_, height), letters in pages:
        # The footer is no content.
        assert min(box[1] for _, box in letters if box[1] > 50) < height / 2


def test_both_styles_say_the_same(played):
    assert page_texts(printed(played, ["sheets"], look="parchment")) == page_texts(printed(played, ["sheets"]))


def test_a_blank_sheet_has_no_figure_to_rub_out(played):
    pages = (page.partition(played.game.company.name)[0] for page in page_texts(printed(played, ["blank"])))
    # The battle game's has its rules in brief at the foot.
    assert re.findall(r"\d", " ".join(pages).partition("The rules in brief")[0]) == []


def named(kind, count):
    return [f"{kind}{number}x with a long and winding name" for number in range(count)]


EXTREME = {
    "name": "Náin " + "W" * 75,
    "holdings": [{"name": name, "rating": 6} for name in named("farm", 10)],
    "notes": " ".join(f"word{number}x" for number in range(5000)),
    "gear": [{"name": name, "type": "Axe", "rewards": ["Keen", "Fell", "Grievous"]} for name in named("axe", 30)],
}
VETERANS = {
    "second-edition": dwarf(
        **EXTREME,
        virtues=["Hardiness"] * 12,
        useful_items=[{"name": name, "skill": "Awareness"} for name in named("item", 30)],
        mounts=[{"name": name, "type": "Destrier"} for name in named("horse", 6)],
    ),
    "first-edition": gismund(**EXTREME, virtues=["Resilience"] * 12, specialities=named("lore", 36)),
}


@SIZES
@pytest.mark.parametrize("rules", VETERANS)
def test_a_veteran_runs_on_with_nothing_dropped(make_table, rules, size):
    session = make_table(VETERANS[rules], rules=rules).session
    data = printed(session, ["sheets"], size)
    assert len(set(re.findall(r"[a-z]+\d+x", " ".join(page_texts(data))))) == 30 + 36 + 10 + 5000
    assert_legible(data)
    assert_legible(printed(session, ["overview", "worksheets", "ledgers"], size))


def test_a_mastery_does_not_break_its_skills_name(make_table):
    table = make_table(gismund(favoured=["Awareness"], virtues=["Skill Mastery (Awareness)"]), rules="first-edition")
    assert re.search(r"Awareness ?\+1d", page_texts(printed(table.session, ["sheets"]))[0])


def test_a_worksheet_offers_only_what_can_be_paid_for(make_table):
    # A first rank costs 4, a second 8 and a third 12.
    table = make_table(dwarf(skill_points=8, skills={"Awe": 0, "Song": 1, "Craft": 2}))
    text = " ".join(page_texts(printed(table.session, ["worksheets"])))
    assert ("Awe 1" in text, "Song 2" in text, "Craft 3" in text) == (True, True, False)


def test_the_annals_tell_of_a_phase_but_not_of_each_heros_recovery(make_table):
    table = make_table(dwarf(skill_points=12, hope=1))
    assert "Hope 1 →" in table.do("begin-phase")
    table.do("raise-skill", "Náin", skill="Craft")
    (text,) = page_texts(printed(table.session, ["annals"]))
    assert ("Fellowship phase: under way" in text, "trained Craft" in text, "Hope" in text) == (True, True, False)


@SIZES
@pytest.mark.parametrize("count", [12, 30])
@pytest.mark.parametrize(
    ("rules", "hero", "virtue"), [("second-edition", dwarf, "Hardiness"), ("first-edition", gismund, "Resilience")]
)
def test_much_gear_leaves_the_virtues_on_page_one(make_table, rules, hero, virtue, count, size):
    gear = [{"name": f"axe{number}x", "type": "Axe"} for number in range(count)]
    session = make_table(hero(gear=gear, virtues=[virtue] * 4), rules=rules).session
    first, *rest = page_texts(printed(session, ["sheets"], size))
    assert (first.count(virtue), f"{virtue} × 4. Each: " in first) == (1, True)
    assert len(set(re.findall(r"axe\d+x", " ".join((first, *rest))))) == count
