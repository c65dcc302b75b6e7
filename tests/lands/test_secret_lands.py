"""No secret of the lands reaches a player, by any way."""

import pytest

from tests.lands.company import ROLES, gain_an_inn, meeting, named, spot
from tests.paper import page_texts
from tor_desktop.campaign.secrecy import public_state


@pytest.fixture
def leaks(run, tmp_path):
    """For each thing that players get, those of the words that are in it."""

    def leaks(table, *words):
        copy, book, own = tmp_path / "copy.tor", tmp_path / "book.pdf", tmp_path / "own.pdf"
        run("copy", table.path, "--hero", "Ada", "-o", copy)
        run("pdf", table.path, "--parts", "ledgers,lands,annals", "-o", book)
        run("pdf", table.path, "--parts", "lands", "--hero", "Ada", "-o", own)
        outputs = {
            "copy": copy.read_bytes().decode(errors="replace"),
            "show": run("show", table.path, "--as-player") + run("show", table.path, "--as-player", "--json"),
            "pdf": " ".join(page_texts(book) + page_texts(own)),
            "chronicle": run("export", table.path, "--chronicle", "--as", "csv"),
            "hero file": run("export", table.path, "--hero", "Ada", "--as", "json"),
        }
        copy.unlink()
        found = {name: [word for word in words if word.lower() in text.lower()] for name, text in outputs.items()}
        return {name: each for name, each in found.items() if each}

    return leaks


ONLY_BREE = {name: ["Bree"] for name in ("copy", "show", "pdf", "chronicle", "hero file")}


def write_of_secrets(table, *, secret):
    table.do("set-date", date="1 May")
    table.do("add-place", name="Bree", at=spot(3), loremaster_notes="Qsmugglers")
    table.do("add-place", name="Qbarrow", at=spot(6), note="Qgold", secret=secret)
    table.do("add-person", name="Qwight", place="Qcellar", secret=secret)
    table.do("add-person", name="Nob", place="Qbarrow", loremaster_notes="Qtraitor")
    table.do("add-loose-end", "Ada", name="Qambush", person="Qassassin", due="2 May", secret=secret)
    table.do("add-loose-end", "Ada", name="Lights", place="Qbarrow", person="Qwight", loremaster_notes="Qlure")
    table.do("keep-route", name="Qtunnel", places=["Bree", "Qbarrow"])
    table.do("pin-place", place="Qbarrow", at=spot(6) | {"x": 870})
    table.do("edit-person", person="Qwight", note="Qcold")
    table.do("pass-days", days=2)
    table.do("resolve-loose-end", loose_end="Qambush", outcome="Qfoiled")
    gain_an_inn(table, place="Bree")
    table.do("edit-holding", holding="Kettle", loremaster_notes="Qrot")
    notes = "Qsmugglers", "Qtraitor", "Qlure", "Qrot", "Qgold", "Qcold", "Qfoiled"
    return *notes, "Qbarrow", "Qwight", "Qcellar", "Qambush", "Qassassin", "Qtunnel"


def test_players_get_no_secret(either, leaks, run):
    secrets = write_of_secrets(either, secret=True)
    whole = run("show", either.path, "--json")
    assert [word for word in secrets if word not in whole] == ["Qrot"]
    assert leaks(either, "Bree", *secrets) == ONLY_BREE


def test_nor_what_was_made_secret_afterwards(either, leaks):
    secrets = write_of_secrets(either, secret=False)
    either.do("edit-place", place="Qbarrow", secret=True)
    either.do("edit-person", person="Qwight", secret=True)
    either.do("edit-loose-end", loose_end="Qambush", secret=True)
    assert leaks(either, "Bree", *secrets) == ONLY_BREE


def test_nor_what_was_renamed_or_struck_out(second, leaks):
    secrets = write_of_secrets(second, secret=True)
    second.do("remove-route", route="Qtunnel")
    second.do("edit-place", place="Qbarrow", name="Qmound")
    second.do("remove-person", person="Qwight")
    second.do("remove-loose-end", loose_end="Qambush")
    assert leaks(second, "Qmound", *secrets) == {}


@pytest.mark.parametrize("at", [spot(9), None], ids=["moved", "taken off"])
def test_a_route_to_a_secret_stays_one_when_the_pin_goes(second, leaks, at):
    second.do("add-place", name="Bree", at=spot(3))
    second.do("add-place", name="Qbarrow", at=spot(6), secret=True)
    second.do("keep-route", name="Bree to Qbarrow", places=["Bree", "Qbarrow"])
    second.do("pin-place", place="Qbarrow", at=at)
    assert leaks(second, "Qbarrow") == {}


def test_a_route_is_revealed_with_a_secret_that_has_been_renamed(second, leaks):
    second.do("add-place", name="Bree", at=spot(3))
    second.do("add-place", name="Qbarrow", at=spot(6), secret=True)
    second.do("keep-route", name="Qtunnel", places=["Bree", "Qbarrow"])
    second.do("edit-place", place="Qbarrow", name="Qmound")
    second.do("pin-place", place="Qmound")
    assert leaks(second, "Qtunnel") == {}
    second.do("edit-place", place="Qmound", secret=False)
    assert leaks(second, "Qtunnel").keys() >= {"copy", "show"}


def test_a_name_that_is_first_typed_into_a_secret_stays_one_when_it_is_used_again(either, leaks):
    either.do("add-loose-end", name="Ambush", person="Qassassin", place="Qford", secret=True)
    either.do("add-loose-end", name="Lights", person="qassassin", place="qford")
    either.do("remove-loose-end", loose_end="Ambush")
    assert (named(either, "people")["Qassassin"]["secret"], named(either, "places")["Qford"]["secret"]) == (True, True)
    assert "is a secret" in either.refuse("not-allowed", "move-company", place="Qford")
    assert leaks(either, "Qassassin", "Qford") == {}


def test_a_known_name_does_not_become_a_secret_by_standing_in_one(second):
    gain_an_inn(second, place="Bree", steward="Nob")
    second.do("add-loose-end", name="Ambush", person="Nob", place="Bree", secret=True)
    assert [each["secret"] for each in second.state["people"] + second.state["places"]] == [False, False]


def test_a_secret_that_was_made_on_the_spot_can_be_written_up(second):
    second.do("add-loose-end", name="Ambush", person="Assassin", place="Ford", secret=True)
    second.refuse("bad-input", "add-place", name="Ford", secret=False)
    second.do("add-place", name="Ford", note="Shallow", secret=True)
    second.do("add-person", name="Assassin", place="Ford", secret=True)
    assert [(each["note"], each["secret"]) for each in second.state["places"]] == [("Shallow", True)]
    assert [(each["place"], each["secret"]) for each in second.state["people"]] == [("Ford", True)]


def test_a_name_that_was_given_by_mistake_and_taken_off_can_be_hidden(second, leaks):
    second.do("add-place", name="Qbarrow")
    second.do("set-home", "Ada", place="Qbarrow")
    second.do("set-home", "Ada", place="")
    second.do("move-company", place="Qbarrow")
    second.do("move-company", place="Bree")
    second.do("edit-place", place="Qbarrow", secret=True)
    assert leaks(second, "Qbarrow") == {}


def test_a_secret_that_is_lifted_is_shown(second, leaks):
    second.do("add-place", name="Qbarrow", secret=True, loremaster_notes="Qgold")
    second.do("edit-place", place="Qbarrow", secret=False)
    found = leaks(second, "Qbarrow", "Qgold")
    assert [found[name] for name in ("copy", "show", "pdf")] == [["Qbarrow"]] * 3


def test_a_secret_cannot_be_named_on_anything_public(either):
    either.do("add-place", name="Barrow", secret=True, at=spot(6))
    either.do("add-person", name="Wight", secret=True)
    gain_an_inn(either)
    namings = [
        ("move-company", {"place": "barrow"}),
        ("set-home", {"hero": "Ada", "place": "Barrow"}),
        ("begin-phase", {"place": "Barrow"}),
        ("edit-holding", {"holding": "Kettle", "place": "Barrow"}),
        ("edit-holding", {"holding": "Kettle", "steward": "Wight"}),
        ("begin-journey", {"to": "Barrow", **ROLES}),
        ("begin-journey", {"via": [spot(3), spot(6)], **ROLES}),
        (f"begin-{meeting(either)}", {"name": "Wight"}),
    ]
    for action, fields in namings:
        assert "is a secret" in either.refuse("not-allowed", action, **fields)
    either.do("begin-phase")
    assert "is a secret" in either.refuse("not-allowed", "set-whereabouts", "Ada", place="Barrow")


def test_to_overrule_that_reveals_it(second):
    second.do("add-place", name="Barrow", secret=True)
    second.do("move-company", place="Barrow", overrule="They found it")
    assert not named(second, "places")["Barrow"]["secret"]


def test_what_players_know_cannot_be_made_a_secret(second):
    gain_an_inn(second, place="Bree", steward="Nob")
    second.do("begin-phase", place="Dale")
    second.next_phase(place="Combe")
    for place in ("Bree", "Dale", "Combe"):
        second.refuse("not-allowed", "edit-place", place=place, secret=True)
    second.refuse("not-allowed", "add-person", name="Nob", secret=True)


def set_out_for_a_barrow(table, **way):
    table.do("add-place", name="Bree", at=spot(3))
    table.do("add-place", name="Qbarrow", at=spot(6))
    table.do("begin-journey", **way, **ROLES)


def hide_the_barrow(table, leaks):
    assert "chronicle" in leaks(table, "Qbarrow")
    table.do("edit-place", place="Qbarrow", secret=True)
    assert "qbarrow" not in repr(public_state(table.session.game.state)).lower()
    return leaks(table, "Qbarrow")


@pytest.mark.parametrize(
    "way",
    [{"via": [spot(3), spot(6)]}, {"via": [spot(3), spot(6), spot(8)], "name": "Past qbarrow's door"}],
    ids=["its goal", "in its name"],
)
def test_a_journey_that_was_given_up_does_not_name_a_later_secret(second, leaks, way):
    set_out_for_a_barrow(second, **way)
    second.do("set-surroundings", circumstances={"Forest": True})
    second.do("end-journey", overrule="They turned back")
    assert hide_the_barrow(second, leaks) == {}


def test_nor_does_a_rule_that_was_set_aside(second, leaks):
    set_out_for_a_barrow(second, via=[spot(3), spot(6)])
    assert "Qbarrow" in second.do("begin-phase", overrule="A halt")
    second.do("end-journey", overrule="They turned back")
    assert hide_the_barrow(second, leaks) == {}


def test_nor_does_a_fight_that_was_named_after_it(either, leaks):
    either.do("add-place", name="Qbarrow")
    either.do("begin-fight", name="Ambush at Qbarrow")
    either.do("end-fight")
    assert hide_the_barrow(either, leaks) == {}


def test_nor_does_the_place_where_a_journey_from_it_ended(first, leaks):
    first.do("add-place", name="Qbarrow")
    first.do("move-company", place="Qbarrow")
    first.do("begin-journey", to="Bree", **ROLES)
    first.do("end-journey")
    assert hide_the_barrow(first, leaks) == {}


@pytest.mark.parametrize(
    "edits",
    [[{"name": "Qfixed", "secret": True}], [{"name": "Qother"}, {"name": "Qfixed"}, {"secret": True}]],
    ids=["at once", "by steps"],
)
def test_a_former_name_is_hidden_and_revealed_with_its_place(second, leaks, edits):
    second.do("add-place", name="Dale", at=spot(3))
    second.do("add-place", name="Qmid", at=spot(6))
    second.do("keep-route", name="Dale to Qmid", places=["Dale", "Qmid"])
    name = "Qmid"
    for edit in edits:
        second.do("edit-place", place=name, **edit)
        name = edit.get("name", name)
    assert leaks(second, "Qmid", "Qother", "Qfixed") == {}
    second.do("edit-place", place="Qfixed", secret=False)
    assert leaks(second, "Qmid")["chronicle"] == ["Qmid"]


@pytest.mark.parametrize("kind", ["person", "loose-end"])
def test_so_is_that_of_a_person_or_a_loose_end(second, leaks, kind):
    second.do(f"add-{kind}", name="Qold")
    second.do(f"edit-{kind}", **{kind.replace("-", "_"): "Qold"}, name="Qnew", secret=True)
    assert leaks(second, "Qold", "Qnew") == {}


def test_so_is_a_misspelling_that_was_put_right(second, leaks):
    second.do("add-place", name="Qbarrow")
    second.do("move-company", place="Qbarow")
    second.do("edit-place", place="Qbarow", name="Qbarrow")
    second.do("move-company", place="Bree")
    second.do("edit-place", place="Qbarrow", secret=True)
    assert leaks(second, "Qbarow", "Qbarrow") == {}


def test_a_former_name_that_another_place_takes_is_no_secret(second, leaks):
    second.do("add-place", name="Ford")
    second.do("edit-place", place="Ford", name="Qdeep", secret=True)
    second.do("move-company", place="Ford")
    assert leaks(second, "now at Ford", "Qdeep") == {"chronicle": ["now at Ford"]}


def test_a_secrets_new_name_does_not_go_into_a_public_promise(second, leaks):
    second.do("add-loose-end", name="Nob promised a pony", kind="promise", person="Nob")
    second.do("edit-person", person="Nob", name="Qspy", secret=True)
    assert leaks(second, "Qspy") == {}
