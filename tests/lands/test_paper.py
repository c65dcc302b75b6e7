"""A holding's deed and the lands, in print."""

import pytest

from tests.lands.company import gain_an_inn, play_a_year, spot
from tests.paper import page_texts


@pytest.fixture
def lacking(run, tmp_path):
    def lacking(table, facts, *options):
        run("pdf", table.path, *options, "-o", tmp_path / "out.pdf")
        text = " ".join(page_texts(tmp_path / "out.pdf")).lower()
        return [fact for fact in facts if fact.lower() not in text]

    return lacking


@pytest.mark.parametrize("reader", [(), ("--hero", "Bo")])
def test_a_deed_has_its_owners_its_odds_and_its_story(either, lacking, reader):
    gain_an_inn(either, place="Bree", steward="Nob", shares={"Ada": 3, "Bo": 1}, story="Won at dice")
    play_a_year(either, 10, story="A fair came")
    either.do("improve-holding", holding="Kettle", work="a stable", price=4)
    whose = "Kettle", "at Bree", "Superior", "Nob", "3 of 4 shares", "1 of 4 shares"
    story = "Won at dice", "A fair came", "Ada +3, Bo +1", "A stable"
    odds = "pays in 33.3% of years, 0.8 Treasure a year", "pays in 50% of years, 1.3 Treasure a year"
    assert lacking(either, (*whose, *story, *odds), "--parts", "ledgers", *reader) == []


def test_the_lands_have_their_places_people_loose_ends_and_standing(either, lacking):
    either.do("add-place", name="Dale", folk=["Bardings"], note="Many bells", at=spot(4))
    either.do("paint-hexes", terrain="Woods", hexes=["10,5"])
    either.do("add-person", name="The Reeve", place="Dale", note="Hard of hearing")
    either.do("add-loose-end", name="Two ponies", kind="debt", due="3 June")
    either.do("set-date", date="1 May")
    gain_an_inn(either, place="Dale")
    facts = "1 May 2965", "Home of Bardings", "Many bells", "Holdings: Kettle", "The Reeve", "Hard of hearing"
    assert lacking(either, (*facts, "Two ponies", "by 3 June 2965", "A hex is", "Standing"), "--parts", "lands") == []


def test_a_disaster_is_printed_among_the_loose_ends(second, lacking):
    gain_an_inn(second)
    play_a_year(second, "eye", story="The thatch burned")
    assert lacking(second, ["Loose ends", "Kettle: The thatch burned"], "--parts", "lands") == []
