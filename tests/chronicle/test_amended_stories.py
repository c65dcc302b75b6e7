"""The story of a holding's year, when its roll is put right."""

import pytest

from tests.chronicle.acts import amend, revert, taken
from tor_desktop.campaign.careers import career_of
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


def story_of(session):
    story = session.game.story
    return " ".join(each.tale for year in story.years() for each in story.passages(year))


def history_of(session):
    game = session.game
    return " ".join(each.text for each in career_of(session.chronicle, game.company.rules, game.hero("Náin").id).events)


@pytest.mark.parametrize("way", ["alone", "told afterwards", "with the others"])
def test_the_story_leaves_out_a_roll_that_was_corrected(table, send_a_copy, way):
    table.do("add-holding", "Náin", name="Mill", rating=6, overrule="A gift")
    table.do("begin-phase", years_end=True)
    if way == "with the others":
        table.do("roll-holdings", rolls={"Smithy": "eye", "Mill": "eye"})
    else:
        table.do("holding-upkeep", holding="Mill", roll="eye")
        table.do("holding-upkeep", holding="Smithy", roll="eye", story=SPARK if way == "alone" else "")
    table.do("tell-story", holding="Smithy", story=SPARK)
    correction = taken(table, "holding-upkeep", holding="Smithy", roll=7, overrule="Misread")
    for story in map(story_of, (table.session, send_a_copy().session)):
        assert ("struck Mill" in story, "struck Smithy" in story, SPARK in story) == (True, False, False)
    table.session.undo()
    assert SPARK in story_of(table.session)
    table.session.redo()
    revert(table.session, correction)
    assert SPARK in story_of(table.session)


def test_a_corrected_roll_takes_its_shortfall_out_of_the_story_and_leaves_other_years(table, roll):
    roll(9)
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=1)
    table.do("name-shortfall", holding="Smithy", amount=2)
    assert "lean year" in story_of(table.session)
    table.do("holding-upkeep", holding="Smithy", roll=7, overrule="Misread")
    assert ("lean year" in story_of(table.session), SPARK in story_of(table.session)) == (False, True)


def test_a_story_that_a_correction_keeps_is_told_once(table):
    table.do("begin-phase", years_end=True)
    table.do("holding-upkeep", holding="Smithy", roll=9, story=SPARK)
    table.do("holding-upkeep", holding="Smithy", roll=10, overrule="Misread")
    assert story_of(table.session).count(SPARK) == 1


def test_a_history_and_a_copy_tell_an_amended_roll_as_it_stands(table, roll, send_a_copy):
    amend(table.session, roll("eye"), roll=["5"])
    copy = send_a_copy().session
    log = " ".join(each.text for each in copy.chronicle.entries())
    for told in (history_of(table.session), history_of(copy), log):
        assert "rolled 5: it pays its way (typed in). (As amended.)" in told
        assert ("the Eye" in told, SPARK in told) == (False, False)
    table.session.undo()
    assert ("the Eye" in history_of(table.session), "amended" in history_of(table.session)) == (True, False)


def test_a_history_tells_an_amended_award_as_it_stands(table):
    amend(table.session, taken(table, "award", "Náin", treasure=52), treasure=42)
    assert "got 42 Treasure. (As amended.)" in history_of(table.session)


def test_the_other_rolls_of_an_amended_step_stay_as_they_were_said(table):
    table.do("add-holding", "Náin", name="Mill", rating=6, overrule="A gift")
    table.do("begin-phase", years_end=True)
    step = taken(table, "roll-holdings", rolls={"Smithy": "eye"})
    smithy, _ = table.session.game.state.holdings
    amend(table.session, step, **{f"rolls.{smithy}": ["5"]})
    told = history_of(table.session)
    assert (told.count("As amended"), told.count("rolled by the program")) == (1, 1)
