import pytest

from tests.paper import letter_boxes, page_texts
from tests.table import dwarf
from tor_desktop.pdf.document import render
from tor_desktop.pdf.long_cards import short_bands
from tor_desktop.sheet.text import cell_text


def printed(table, size="a4"):
    game = table.session.game
    return render([table.session.edition.hero_sheet(game, hero) for hero in game.heroes], game.company, size)


@pytest.mark.parametrize(("size", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_page_one_is_enough_to_play_from(make_table, size, points):
    table = make_table(dwarf(treasure=80, hope=7, virtues=["Hardiness"], holdings=[{"name": "Smithy", "rating": 6}]))
    data = printed(table, size).data
    (first,) = page_texts(data)
    assert [tuple(map(round, each)) for each, _ in letter_boxes(data)] == [points]
    for figure in (
        "Endurance 31",
        "Now 7",
        "Parry 15",
        "Strength rating 7",
        "13 to reach",
        "Great axe 7 20 4",
        "Treasure 80",
        "Hardiness",
        "Smithy rating 6",
    ):
        assert figure in first


def test_users_text_stays_text(make_table):
    name = '<b>Łódź</b> & <img src="x"> Ж ά'
    result = printed(make_table(dwarf(name=name, notes="x<y &amp;")))
    text = " ".join(page_texts(result.data))
    assert (name in text, "x<y &amp;" in text, result.warning) == (True, True, "")


def test_a_character_that_the_fonts_lack_is_named(make_table):
    result = printed(make_table(dwarf(name="Náin 山")))
    assert "CJK UNIFIED IDEOGRAPH-5C71" in result.warning
    assert "[U+5C71]" in page_texts(result.data)[0]


def test_the_loremasters_notes_are_never_printed(make_table):
    table = make_table(dwarf())
    table.do("edit-hero", "Náin", loremaster_notes="He is the spy", notes="He hums")
    text = " ".join(page_texts(printed(table).data))
    assert ("hums" in text, "spy" in text) == (True, False)


def test_a_broken_portrait_is_left_out_and_reported(make_table):
    table = make_table(dwarf())
    table.do("edit-hero", "Náin", portrait=b"not a picture")
    assert "portrait of Náin" in printed(table).warning


@pytest.mark.parametrize("between", [" ", "\n", ""], ids=["one paragraph", "short lines", "one word"])
def test_long_notes_are_laid_out_a_few_pages_at_a_time_and_nothing_is_dropped(make_table, between):
    notes = between.join(f"w{number}x" for number in range(600 if between == "\n" else 5_000))
    table = make_table(dwarf(notes=notes))
    game = table.session.game
    paper = table.session.edition.hero_sheet(game, game.hero("Náin"))
    cards = [card for (card,) in short_bands(paper.leaves[-1][-1])]
    assert max(len(card.rows) for card in cards) <= 90
    assert max(sum(len(cell_text(cell)) for row in card.rows for cell in row) for card in cards) < 20_000
    printed = "".join(page_texts(render([paper], game.company, "a4").data))
    assert printed.count("w") >= notes.count("w")
    assert notes[-6:].strip() in printed.replace(" ", "")
