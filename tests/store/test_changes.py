"""The file grows by what is added to it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.table import dwarf
from tor_desktop.store.changes import changes_to, patch, read_changes, stored_changes

PLACE = ("heroes", "a")
NOTES = "".join(f"Day {day}: we walked {day * 7 % 31} miles, and it rained.\n" for day in range(500))
PASSAGES = st.lists(st.sampled_from(["", "é", "ab" * 70, NOTES[:300], NOTES[900:1400], "\n"]), max_size=8).map("".join)
LISTS = st.lists(st.integers(0, 3), max_size=8)


@given(st.tuples(PASSAGES, PASSAGES) | st.tuples(LISTS, LISTS))
def test_stored_changes_lead_there_and_back(values):
    before, after = ({"field": value} for value in values)
    changes = read_changes(stored_changes(changes_to(PLACE, before, after)))
    documents = {PLACE: dict(before)}
    patch(documents, changes, forwards=True, fetch=None)
    assert documents[PLACE] == after
    patch(documents, changes, forwards=False, fetch=None)
    assert documents[PLACE] == before


def test_edits_at_both_ends_of_long_notes_are_stored_without_what_lies_between():
    assert len(stored_changes(changes_to(PLACE, {"notes": NOTES}, {"notes": f"First. {NOTES}Last."}))) < 300


@pytest.mark.parametrize("field", ["notes", "loremaster_notes"])
def test_a_hundred_small_edits_of_long_notes_take_less_room_than_three_copies(make_table, field):
    table = make_table(dwarf())
    table.do("edit-hero", "Náin", **{field: NOTES})
    size = table.path.stat().st_size
    for week in range(100):
        table.do("edit-hero", "Náin", **{field: NOTES + "More." * (week + 1)})
    assert table.path.stat().st_size - size < 4 * len(NOTES)
    for _ in range(100):
        table.session.undo()
    assert getattr(table.session.game.hero("Náin"), field) == NOTES
