"""A council or encounter that is left open is remembered where and when it was played."""

import pytest

from tor_desktop.rules.refusal import Refusal


class Meeting:
    """With the Reeve, in Bree."""

    def __init__(self, table, noun, roll):
        self.table = table
        self.noun = noun
        self.roll = roll
        self.year = table.session.game.company.year
        table.do("move-company", place="Bree")
        table.do(f"begin-{noun}", name="The Reeve")

    def winter_in_dale(self):
        self.table.do("begin-phase", years_end=True, place="Dale", overrule="Far away")
        self.table.do("end-phase", overrule="Nothing to do")

    def end(self):
        """Returns the years and places that it is remembered under."""
        early = {"abandon": True} if self.noun == "council" else {}
        self.table.do(f"end-{self.noun}", promised="a pie", **early)
        state = self.table.session.game.state
        (reeve,) = (each for each in state.people.values() if each.name == "The Reeve")
        (promise,) = state.loose_ends.values()
        ((year, place),) = (
            (memory.year, each.name)
            for each in state.places.values()
            for memory in each.memories
            if "Reeve" in memory.text
        )
        assert [each.year for each in reeve.memories] == [promise.year] == [year]
        return year, place, promise.place


@pytest.fixture(params=["council", "encounter"])
def meeting(request):
    if request.param == "council":
        return Meeting(request.getfixturevalue("second"), "council", "council-roll")
    return Meeting(request.getfixturevalue("first"), "encounter", "introduce")


def test_one_that_is_ended_after_yule_is_of_the_old_year_and_place(meeting):
    meeting.winter_in_dale()
    assert meeting.end() == (meeting.year, "Bree", "Bree")


def test_one_that_is_taken_up_again_is_of_the_new(meeting):
    meeting.winter_in_dale()
    hero = meeting.table.session.game.heroes[0].name
    meeting.table.do(meeting.roll, hero, skill="Courtesy", roll="success")
    assert meeting.end() == (meeting.year + 1, "Dale", "Dale")


def test_a_place_that_is_put_right_during_it_counts(meeting):
    meeting.table.do("move-company", place="Staddle")
    assert meeting.end() == (meeting.year, "Staddle", "Staddle")


def test_it_follows_its_place_to_a_new_name(meeting):
    meeting.winter_in_dale()
    meeting.table.do("edit-place", place="Bree", name="Old Bree")
    assert meeting.end() == (meeting.year, "Old Bree", "Old Bree")


def test_its_place_cannot_become_a_secret_until_it_is_ended(meeting):
    meeting.winter_in_dale()
    with pytest.raises(Refusal, match="has not been ended"):
        meeting.table.do("edit-place", place="Bree", secret=True)
