"""No heading stands alone at the foot of a page."""

import pytest

from tests.paper import page_texts
from tor_desktop.pdf.document import render
from tor_desktop.rules.state import Company
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Paragraph, Text, Words
from tor_desktop.sheet.composed import Cover, Narrative
from tor_desktop.sheet.pages import Paper

COMPANY = Company(name="Fellows", year=2965, rules="second-edition")
COVER = Cover("Fellows", "", (), chapters=(("All", 2),))


def prose(word, count=1):
    return (Paragraph((Words(" ".join([word] * count)),)),)


def pages_with(papers, *words):
    pages = page_texts(render(papers, COMPANY, "letter").data)
    return [max(number for number, text in enumerate(pages) if word in text) for word in words]


@pytest.mark.parametrize("words", [1, 28, 300])
@pytest.mark.parametrize("begins_a_year", [True, False])
def test_the_headings_of_the_annals_stay_with_their_first_words(begins_a_year, words):
    places = set()
    for lines in range(26, 42):
        before = [prose("earlier")] * lines
        told = [(Text("Adventure", "big"),), (Text("Session", "name"),), prose(f"first {'following ' * words}")]
        years = [card("2964", before), card("Yearly", told)] if begins_a_year else [card("2964", before + told)]
        annals = Narrative("Annals", "Fellows", (tuple((each,) for each in years),))
        pages = pages_with([annals], *(["Yearly"] if begins_a_year else []), "Adventure", "Session", "first")
        assert len(set(pages)) == 1, lines
        places.update(pages)
    # The headings have crossed the foot of the page.
    assert places == {0, 1}


@pytest.mark.parametrize("kind", [Paper, Narrative])
def test_a_title_in_the_book_stays_with_its_first_card(kind):
    rows = [(Text("Adventure " * 12, "big"),), (Text("Session " * 20, "name"),), prose("first"), *[prose("more")] * 6]
    following = kind("Later", "Subtitle", (((card("Yearly", rows),),),))
    places = set()
    for lines in range(16, 34):
        earlier = Paper("Earlier", "", (((card("Before", [prose("earlier")] * lines),),),))
        pages = pages_with([COVER, earlier, following], "Subtitle", "first")
        assert len(set(pages)) == 1, lines
        places.update(pages)
    assert places == {2, 3}
