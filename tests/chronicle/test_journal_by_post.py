"""A player's journal entry, as both the player and the Loremaster change it."""

import pytest

from tests.chronicle.acts import revert
from tor_desktop.campaign.journal import editing, rewriting
from tor_desktop.campaign.orders import filled
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.incoming_orders import plan_what_can_be
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.story import Sort


def entries(session):
    story = session.game.story
    return [each for year in story.years() for each in story.passages(year) if each.sort is Sort.JOURNAL]


def tales(session):
    return [each.tale for each in entries(session)]


def edit(session, **answers):
    (entry,) = (each for each in entries(session) if each.can_be_changed)
    session.commit(rewriting(session.game, session.chronicle, filled(editing(session.chronicle, entry.act), answers)))


def deliver(player, toggled=()):
    """Returns the rows of the preview."""
    plan, rows = plan_what_can_be(player.table.session, player.orders(), toggled)
    player.table.session.commit(plan.actions, plan.delivery)
    return rows


def in_any_copy(player, *words):
    data = b"".join(player.new_copy(hero).read_bytes() for hero in ("Náin", "Idunn"))
    return [each for each in words if each.encode() in data]


@pytest.fixture(params=["Náin", None])
def player(request, send_a_copy):
    """They have written of their hero or of the company, and the Loremaster has applied it."""
    player = send_a_copy()
    player.do("write-journal", hero=request.param, text="Wargs")
    assert [each.marks for each in deliver(player)] == [[]]
    return player


@pytest.mark.parametrize(("about", "wanted"), [("Náin", []), (None, ["Wargs"])])
def test_other_players_get_an_entry_about_the_whole_company(send_a_copy, about, wanted):
    player = send_a_copy()
    player.do("write-journal", hero=about, text="Wargs")
    deliver(player)
    with Session(player.new_copy("Idunn")) as other:
        assert tales(other) == wanted
        for entry in entries(other):
            assert not entry.can_be_changed
            with pytest.raises(Refusal, match="You did not write"):
                editing(other.chronicle, entry.act)


@pytest.mark.parametrize("course", ["edit", "edit edit", "edit copy", "strike send undo", "edit send undo"])
def test_an_entry_that_was_made_secret_stays_secret(table, player, course):
    edit(table.session, secret=True)
    steps = {
        "edit": lambda: edit(player.session, text="Ravens"),
        "strike": lambda: edit(player.session, text=""),
        "send": lambda: deliver(player),
        "undo": player.session.undo,
        "copy": player.update,
    }
    for step in course.split():
        steps[step]()
    (row,) = deliver(player)
    assert row.marks == ["it stays secret"]
    assert [(each.tale, each.secret) for each in entries(table.session)] == [(tales(player.session)[0], True)]
    assert in_any_copy(player, "Wargs", "Ravens") == []


@pytest.mark.parametrize("takes_a_copy", [False, True])
@pytest.mark.parametrize(
    ("loremasters", "players", "mark"),
    [("Bats", "Ravens", "reworded"), ("Bats", "", "reworded"), ("", "Ravens", "struck")],
)
def test_the_loremasters_change_is_not_undone(table, player, loremasters, players, mark, takes_a_copy):
    edit(table.session, text=loremasters)
    edit(player.session, text=players)
    if takes_a_copy:
        player.update()
    (row,) = deliver(player)
    assert (row.is_left_out, mark in row.marks[0], (loremasters or "Wargs") in row.text) == (True, True, True)
    with pytest.raises(Refusal, match="applied already"):
        deliver(player)
    assert in_any_copy(player, "Wargs", "Ravens") == []
    player.update()
    assert tales(player.session) == tales(table.session) == ([loremasters] if loremasters else [])
    assert players_orders(player.session).told == []


@pytest.mark.parametrize("toggled", [(), (1,)])
@pytest.mark.parametrize("how", ["reword", "strike", "revert"])
def test_the_loremaster_may_take_the_players_words_after_all(table, send_a_copy, how, toggled):
    player = send_a_copy()
    player.do("write-journal", text="Wargs")
    player.do("edit-hero", treasure=9)
    deliver(player)
    if how == "revert":
        revert(table.session, table.session.to_undo.id)
    else:
        edit(table.session, text="Bats" if how == "reword" else "")
    before = tales(table.session)
    edit(player.session, text="Ravens")
    deliver(player, [2] if toggled else ())
    assert tales(table.session) == (["Ravens"] if toggled else before)


def test_an_edit_is_one_row_and_to_leave_it_out_keeps_the_old_words(table, player):
    edit(player.session, text="Ravens")
    _, (row,) = plan_what_can_be(table.session, player.orders(), ())
    assert (row.marks, "Wargs" in row.text, "Ravens" in row.text) == ([], True, True)
    deliver(player, [row.number])
    player.do("edit-hero", notes="Mine")
    deliver(player)
    player.update()
    assert tales(player.session) == tales(table.session) == ["Wargs"]


def test_an_entry_that_is_left_out_is_not_quoted(send_a_copy):
    player = send_a_copy()
    player.do("write-journal", text="Wargs", day="Midsummer")
    deliver(player, [1])
    assert in_any_copy(player, "Wargs", "Midsummer") == ["Midsummer"]


@pytest.mark.parametrize(
    ("course", "wanted"),
    [
        ("edit", ["Ravens"]),
        ("edit copy", ["Ravens"]),
        ("edit send copy edit", ["Ravens"]),
        ("edit send undo", ["Wargs"]),
        ("edit send undo send redo", ["Ravens"]),
        ("strike", []),
        ("strike copy copy", []),
        ("edit copy strike", []),
        ("strike send undo", ["Wargs"]),
    ],
)
def test_an_entry_can_be_changed_after_a_newer_copy_and_keeps_its_place(table, player, course, wanted):
    table.do("write-journal", text="Later")
    player.update()
    steps = {
        "edit": lambda: edit(player.session, text="Ravens"),
        "strike": lambda: edit(player.session, text=""),
        "send": lambda: deliver(player),
        "undo": player.session.undo,
        "redo": player.session.redo,
        "copy": player.update,
    }
    for step in course.split():
        steps[step]()
    assert sorted(tales(player.session)) == ["Later", *wanted]
    deliver(player)
    player.update()
    assert tales(player.session) == tales(table.session) == [*wanted, "Later"]
    assert players_orders(player.session).told == []


def test_orders_from_an_older_copy_do_not_bring_old_words_back(table, send_a_copy):
    player = send_a_copy()
    player.do("write-journal", text="Wargs")
    slow = player.orders()
    player.update()
    edit(player.session, text="Ravens")
    deliver(player)
    with pytest.raises(Refusal, match="applied already"):
        player.deliver(slow)
    assert tales(table.session) == ["Ravens"]


def test_orders_that_hold_an_edit_can_be_reverted(table, player):
    edit(player.session, text="Ravens")
    player.do("edit-hero", treasure=9)
    deliver(player)
    revert(table.session, table.session.to_undo.id)
    assert (tales(table.session), table.session.game.hero("Náin").treasure) == (["Wargs"], 5)


@pytest.mark.parametrize(("words", "wanted"), [(("--text", "Bats"), ["Bats"]), (("--remove",), [])])
def test_a_steps_number_leads_to_the_entrys_latest_version(table, player, run, words, wanted):
    step = player.session.to_undo.id
    for change in (("--text", "Ravens"), words):
        run("journal", player.session.path, step, *change)
        player.session.refresh()
        deliver(player)
    assert tales(player.session) == tales(table.session) == wanted


def test_a_change_that_a_copy_cannot_make_is_refused(player, run):
    path, step = player.session.path, player.session.to_undo.id
    assert "Only the Loremaster" in run("secret", path, step, status=1)
    run("journal", path, step, "--remove")
    assert "struck out" in run("journal", path, step, "--text", "Bats", status=1)
