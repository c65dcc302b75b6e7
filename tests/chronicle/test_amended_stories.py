"""The story of a holding's year, when its roll is put right."""

import pytest

from tests.chronicle.acts import amend, revert, taken
from tor_desktop.sheet.text import paper_text

SPARK = "A spark took the roof."


@pytest.fixture(params=["with the roll", "afterwards"])
def roll(request, table):
    """Returns what rolls for the smithy, tells its story and ends the year. At rating 6, a 9 and a 10 are a profit."""

    def roll(face):
        table.do("begin-phase", years_end=True)
        is_told_later = request.param == "afterwards"
        step = taken(table, "holding-upkeep", holding="Smithy", roll=face, story="" if is_told_later else SPARK)
        if is_told_later:
            table.do("tell-story", holding="Smithy", story=SPARK)
        table.do("end-phase")
        return step

    return roll


def where_it_is_told(session, words=SPARK):
    game = session.game
    (smithy,) = game.state.holdings.values()
    tellings = {
        "holding": " ".join(year.story for year in smithy.history),
        "report": paper_text(session.edition.phase_report(game, session.chronicle.phases()[0])),
        "story": " ".join(each.tale for year in game.story.years() for each in game.story.passages(year)),
    }
    return {place for place, told in tellings.items() if words in told}


EVERYWHERE = {"holding", "report", "story"}


def test_the_story_of_a_result_that_no_longer_happened_is_kept_but_not_told(table, roll, send_a_copy):
    amendment = amend(table.session, roll("eye"), roll=["9"])
    assert where_it_is_told(table.session) == where_it_is_told(send_a_copy().session) == set()
    assert "its old story struck out" in table.session.chronicle.entries_of(amendment)[0].text
    assert table.session.chronicle.entries(words="spark")
    table.session.undo()
    assert where_it_is_told(table.session) == EVERYWHERE
    table.session.redo()
    revert(table.session, amendment)
    assert where_it_is_told(table.session) == EVERYWHERE


def test_a_year_of_the_same_kind_keeps_its_story(table, roll):
    amend(table.session, roll(9), roll=["10"])
    assert where_it_is_told(table.session) == EVERYWHERE


@pytest.mark.parametrize("at_once", [True, False])
def test_a_new_story_takes_the_place_of_the_old(table, roll, at_once):
    step = roll("eye")
    if not at_once:
        amend(table.session, step, roll=["9"])
    amend(table.session, step, roll=["9"], story="Nails sold well.")
    assert (where_it_is_told(table.session), where_it_is_told(table.session, "Nails")) == (set(), EVERYWHERE)


def test_a_story_of_another_year_stays(table, roll):
    step = roll(9)
    roll(9)
    amend(table.session, step, roll=["5"])
    (smithy,) = table.session.game.state.holdings.values()
    assert [year.story for year in smithy.history] == ["", SPARK]


@pytest.mark.parametrize(("second", "story"), [(10, SPARK), ("eye", "")])
def test_a_second_roll_keeps_the_story_only_for_the_same_kind_of_year(table, second, story):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=9, story=SPARK)
    table.do("holding-upkeep", holding="Smithy", roll=second, overrule="The die was cocked")
    (smithy,) = table.session.game.state.holdings.values()
    assert [year.story for year in smithy.history] == [story]
