"""Places, people and loose ends."""

import pytest

from tests.lands.company import gain_an_inn, inn, meeting, named, part


def test_a_place_keeps_what_is_written_and_an_edit_leaves_the_rest(either):
    either.do("add-place", name="Dale", kind="City", folk=["bardings"], note="Bells", loremaster_notes="Spies")
    either.do("edit-place", place="dale", note="Toys", other_folk=["Ravens"])
    dale = named(either, "places")["Dale"]
    assert (dale["kind"], dale["folk"]) == ("town", ["Bardings", "Ravens"])
    assert (dale["note"], dale["loremaster_notes"]) == ("Toys", "Spies")


@pytest.mark.parametrize("kind", ["place", "person"])
def test_two_cannot_have_one_name(second, kind):
    second.do(f"add-{kind}", name="Dale")
    second.do(f"add-{kind}", name="Bree")
    second.refuse("bad-input", f"add-{kind}", name="DALE")
    second.refuse("bad-input", f"edit-{kind}", **{kind: "Bree"}, name="dale")


def test_a_misspelt_folk_is_questioned(either):
    assert "Bardings" in either.refuse("not-allowed", "add-place", name="Dale", folk=["Bardigns"])


def test_a_name_in_any_field_makes_a_place_or_a_person(either):
    gain_an_inn(either, place="Bree", steward="Nob")
    either.do("add-person", name="Reeve", place="Staddle")
    either.do("add-loose-end", name="A debt", place="Combe", person="Miller")
    either.do("set-home", "Bo", place="Archet")
    either.do("move-company", place="Dale")
    assert list(named(either, "places")) == ["Archet", "Bree", "Combe", "Dale", "Staddle"]
    assert list(named(either, "people")) == ["Miller", "Nob", "Reeve"]


@pytest.fixture
def linked(either):
    either.do("add-place", name="Bree")
    either.do("add-person", name="Nob", place="bree")
    gain_an_inn(either, place="bree", steward="nob")
    either.do("add-loose-end", name="A debt", place="bree", person="nob")
    either.do("set-home", "Ada", place="bree")
    either.do("begin-phase", place="bree")
    return either


def places_named(table):
    state = table.state
    lore = state["people"] + state["loose_ends"]
    return {each["place"] for each in (state, state["phase"], inn(table), *lore)} | {table["Ada"]["home"]}


def people_named(table):
    return {inn(table)["steward"], table.state["loose_ends"][0]["person"]}


def test_a_new_name_is_changed_wherever_the_old_one_stood(linked):
    assert (places_named(linked), people_named(linked)) == ({"Bree"}, {"Nob"})
    linked.do("edit-place", place="Bree", name="Combe")
    linked.do("edit-person", person="Nob", name="Bob")
    assert (places_named(linked), people_named(linked)) == ({"Combe"}, {"Bob"})
    assert (list(named(linked, "places")), list(named(linked, "people"))) == (["Combe"], ["Bob"])


def test_what_is_struck_out_is_taken_off_everything(linked):
    linked.do("remove-place", place="Bree")
    assert (places_named(linked), linked.state["places"]) == ({""}, [])
    linked.do("remove-person", person="Nob")
    assert (people_named(linked), linked.state["people"]) == ({""}, [])


def test_a_misspelt_name_is_corrected_to_a_known_place(second):
    second.do("add-place", name="Bree", note="A hill")
    gain_an_inn(second, place="Bre")
    second.do("edit-place", place="Bre", name="bree")
    assert inn(second)["place"] == "Bree"
    assert [(each["name"], each["note"]) for each in second.state["places"]] == [("Bree", "A hill")]


def test_a_safe_haven_and_a_patron_are_among_them(second):
    second.do("set-company", safe_haven="Bree", patron="Old Noakes")
    second.do("edit-place", place="Bree", name="Combe")
    assert second.session.game.company.safe_haven == "Combe"
    assert list(named(second, "people")) == ["Old Noakes"]


def test_a_patron_is_listed_before_other_people(second):
    second.do("add-person", name="Abe")
    second.do("set-company", patron="Old Noakes")
    assert list(named(second, "people")) == ["Old Noakes", "Abe"]


def test_sanctuaries_and_patrons_are_among_them(first):
    first.do("set-company", sanctuaries=["Dale", "Rhosgobel"], patrons=["Radagast"])
    first.do("remove-place", place="Dale")
    first.do("edit-person", person="Radagast", name="Aiwendil")
    company = first.session.game.company
    assert (company.sanctuaries, company.patrons) == (("Rhosgobel",), ("Aiwendil",))


def test_a_loose_end_is_noted_changed_tied_up_opened_and_struck_out(either):
    gain_an_inn(either)

    def end(*fields):
        return tuple(named(either, "loose_ends")["Ale"][field] for field in fields)

    either.do("add-loose-end", "Bo", name="Ale", kind="debt", holding="Kettle", due="3 May")
    assert end("kind", "hero", "holding", "due", "year") == ("debt", "Bo", "Kettle", "3 May 2965", 2965)
    either.do("edit-loose-end", loose_end="Ale", kind="promise", hero="", due="")
    assert end("kind", "hero", "holding", "due") == ("promise", "", "Kettle", "")
    either.do("resolve-loose-end", loose_end="Ale", outcome="Paid in kind")
    assert end("resolved", "outcome") == (True, "Paid in kind")
    either.refuse("already-done", "resolve-loose-end", loose_end="Ale")
    either.do("resolve-loose-end", loose_end="Ale", resolved=False)
    assert end("resolved", "outcome") == (False, "")
    either.do("remove-loose-end", loose_end="Ale")
    assert either.state["loose_ends"] == []


def test_a_long_rumour_loses_none_of_its_words(second):
    rumour = "They say " + "that somebody said " * 9 + "the ford is haunted"
    second.do("add-loose-end", name=rumour, note="Heard at Bree")
    assert second.state["loose_ends"][0]["note"] == f"{rumour}\nHeard at Bree"


def test_a_loose_end_outlasts_its_hero(second):
    second.do("add-loose-end", "Cy", name="Ale")
    second.do("remove-hero", "Cy")
    assert named(second, "loose_ends")["Ale"]["hero"] == ""


def test_a_meeting_is_remembered_with_what_was_promised(either):
    either.do("move-company", place="Bree")
    either.do(f"begin-{meeting(either)}", name="The Reeve")
    part(either, promised="to clear the road", was_promised="two ponies")
    ours, theirs = either.state["loose_ends"]
    assert {(each["kind"], each["person"]) for each in (ours, theirs)} == {("promise", "The Reeve")}
    assert ours["name"] == "The company promised: to clear the road"
    assert theirs["name"] == "The Reeve promised: two ponies"
    assert [each["year"] for each in named(either, "people")["The Reeve"]["memories"]] == [2965]
    assert "The Reeve" in named(either, "places")["Bree"]["memories"][0]["text"]


def test_a_place_that_was_only_visited_can_still_be_added(second):
    second.do("begin-phase", place="Dale")
    second.do("end-phase")
    second.do("add-place", name="Dale", note="Bells")
    (dale,) = second.state["places"]
    assert (dale["note"], len(dale["memories"])) == ("Bells", 1)
