"""A player's copy shows only the rules that players may read, and offers nothing that is the Loremaster's."""

import pytest

from tests.pages import hero_page
from tests.table import dwarf, gismund
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules_page.page import rules_page
from tor_desktop.views.company import reminders_card
from tor_desktop.views.players_view import seen_by_the_loremaster, sieve_for


@pytest.fixture(params=[("second-edition", dwarf), ("first-edition", gismund)], ids=lambda each: each[0])
def table(request, make_table):
    rules, hero = request.param
    table = make_table(hero(name="Náin"), rules=rules)
    table.do("add-reminder", name="Mend the bridge")
    table.do("add-reminder", "Náin", name="Owes a pie")
    return table


@pytest.fixture
def copy(table, tmp_path):
    write_players_copy(table.session, table.session.game.hero("Náin"), tmp_path / "copy.tor")
    with Session(tmp_path / "copy.tor") as session:
        yield session


def shown(session, place="", words=""):
    page = rules_page(session.game, place, words)
    sieve = sieve_for(session.game.company)
    return repr(sieve.page(page) if sieve else page)


def test_no_adversary_can_be_reached(table, copy, run, tmp_path):
    for place, words in (("adversaries", ""), ("adversaries.quarry-troll", ""), ("", "quarry")):
        assert "Quarry troll" in shown(table.session, place, words)
        assert "Quarry troll" not in shown(copy, place, words)
    assert "Adversaries" not in shown(copy) + shown(copy, "combat")
    assert "Bardings" in shown(copy, "cultures")
    assert "adversaries." in run("rules", table.path, "--find", "")
    found = run("rules", tmp_path / "copy.tor", "--find", "")
    assert {"adversaries", "curses"} & {line.partition(".")[0] for line in found.splitlines()} == set()
    assert "cultures.bardings" in found


def test_every_table_that_is_left_opens(copy):
    for key in copy.game.tables.__struct_fields__:
        if key not in ("modules", "settings"):
            assert "Change " not in shown(copy, key)


def test_the_rules_page_invites_no_change(copy):
    said = (shown(copy) + shown(copy, words="hope")).casefold()
    assert [words for words in ("yours to change", "click a figure", "of your own") if words in said] == []


def test_only_the_heros_own_reminder_can_be_removed(copy):
    offered = repr(reminders_card(copy.game))
    assert ("Remove Owes a pie" in offered, "Remove Mend the bridge" in offered) == (True, False)
    with pytest.raises(Refusal, match="the Loremaster removes it"):
        copy.commit([read_order(copy.edition.id, {"do": "remove-reminder", "name": "Mend the bridge"})])


def test_the_points_earned_in_all_are_the_loremasters_to_correct(make_table):
    session = make_table(dwarf()).session
    page = hero_page(session, session.game.hero("Náin"), editing=True)
    assert "Edit the points earned in all" in repr(page)
    assert "Edit the points earned in all" not in repr(seen_by_the_loremaster(page))
