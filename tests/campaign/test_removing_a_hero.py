"""A hero who is removed leaves nothing dangling, takes nothing of another's, and leaves nothing made from nothing."""

import csv
import io

import pytest
from msgspec import json

from tests.other_tools import actor, bring
from tests.pages import hero_page
from tests.table import barding, dwarf, gismund, hobbit
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.revert.plan import plan_revert, reverts_for
from tor_desktop.campaign.session import Session
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.exchange.players_copy import write_players_copy
from tor_desktop.exchange.sample import create_sample
from tor_desktop.exchange.spreadsheets import ledger_csv
from tor_desktop.rules.refusal import Refusal

HOLDINGS = [{"name": "Smithy", "rating": 6}, {"name": "Inn", "rating": 8, "company": True}]
# Each as the action that hands something to Náin or from him, the one that hands it back, and the cause.
DEALINGS = {
    "Náin has had 5 Treasure from Idunn": ("move-treasure", {"amount": 5}, "Idunn", "Náin"),
    "Idunn has had 5 Treasure from Náin": ("move-treasure", {"amount": 5}, "Náin", "Idunn"),
    "Náin has had Sword from Idunn": ("give-item", {"item": "Sword"}, "Idunn", "Náin"),
    "Idunn has had Helm from Náin": ("give-item", {"item": "Helm"}, "Náin", "Idunn"),
    "Náin has had Torch × 2 from Idunn": ("give-item", {"item": "Torch", "quantity": 2}, "Idunn", "Náin"),
    "Idunn has had Smithy from Náin": ("pass-holding", {"holding": "Smithy"}, "Náin", "Idunn"),
}


@pytest.fixture
def table(make_table):
    table = make_table(dwarf(treasure=40, valour=4, holdings=HOLDINGS), barding(treasure=20, valour=4), hobbit())
    table.do("set-belonging", "Idunn", name="Torch", quantity=5)
    return table


def hand(table, action, fields, giver, taker):
    table.do(action, **{"from" if action == "move-treasure" else "hero": giver, "to": taker}, **fields)
    return table.session.to_undo.id


def revert(table, step, *, waive=False):
    plan = plan_revert(table.session.game, table.session.chronicle, step)
    table.session.commit(reverts_for(plan, also=False, waive=waive))


def test_nothing_refers_to_a_removed_hero_and_undo_brings_all_back(table):
    table.do("set-focus", "Idunn", focus=["Náin"])
    table.do("add-reminder", "Náin", name="Owes a song")
    table.do("roll", "Náin", skill="Scan")
    table.do("begin-phase")
    before = table.session.game.state
    key = table.session.game.hero("Náin").id
    said = table.do("remove-hero", "Náin", reason="imported twice")
    assert said.startswith("Náin was removed from the campaign, along with Smithy and 40 Treasure: imported twice.")
    assert not table.session.chronicle.entries_of(table.session.to_undo.id)[0].secret
    with Session(table.path) as reopened:
        assert key not in json.encode(reopened.game.state).decode()
        assert [each.name for each in reopened.game.state.holdings.values()] == ["Inn"]
    table.session.undo()
    assert table.session.game.state == before
    table.session.redo()
    table.do("end-phase")
    assert [hero["name"] for hero in table.state["heroes"]] == ["Idunn", "Rosamund"]


def test_the_past_can_still_be_read_and_printed(table, run, tmp_path):
    table.do("begin-phase", years_end=True)
    for holding in ("Smithy", "Inn"):
        table.do("holding-upkeep", holding=holding, roll=10)
    table.do("end-phase")
    table.do("begin-phase")
    table.do("end-phase")
    table.do("remove-hero", "Náin")
    run("pdf", table.path, "--book", "-o", tmp_path / "book.pdf")
    assert "Náin was removed" in run("log", table.path, "--year", "2966")
    rows = csv.DictReader(io.StringIO(ledger_csv(table.session).decode("utf-8-sig")))
    game = table.session.game
    assert sum(int(row["Change"]) for row in rows) == game.company.treasure + sum(hero.treasure for hero in game.heroes)


@pytest.mark.parametrize("cause", DEALINGS)
def test_what_has_changed_hands_must_go_back_first_and_cannot_come_back_twice(table, cause):
    action, fields, giver, taker = DEALINGS[cause]
    there = hand(table, action, fields, giver, taker)
    assert cause in table.refuse("pending", "remove-hero", "Náin")
    back = hand(table, action, fields, taker, giver)
    table.do("remove-hero", "Náin")
    if action != "pass-holding":
        with pytest.raises(Refusal, match="has since been removed"):
            revert(table, there if giver == "Idunn" else back, waive=True)
    assert table["Idunn"]["treasure"] == 20


def test_a_gift_that_was_reverted_stands_in_nobodys_way(table):
    revert(table, hand(table, "move-treasure", {"amount": 5}, "Náin", "company"))
    assert "was removed" in table.do("remove-hero", "Náin")


def test_a_gift_in_the_same_step_counts_and_the_table_may_overrule(table):
    gift = table.action("move-treasure", **{"from": "Náin", "to": "company", "amount": 5})
    with pytest.raises(Refusal, match="Test Company has had 5 Treasure from Náin"):
        table.session.commit([gift, table.action("remove-hero", hero="Náin")])
    table.session.commit([gift, table.action("remove-hero", hero="Náin", overrule="Let it stand")])
    assert table.session.game.company.treasure == 5


def test_an_award_to_all_can_still_be_reverted_but_not_a_change_of_focus(table):
    table.do("set-focus", "Idunn", focus=["Náin"])
    table.do("set-focus", "Idunn", focus=["Rosamund"])
    refocus = table.session.to_undo.id
    table.do("begin-phase")
    table.do("award", treasure=3)
    award = table.session.to_undo.id
    table.do("remove-hero", "Náin")
    revert(table, award)
    assert table["Idunn"]["treasure"] == 20
    with pytest.raises(Refusal, match="has since been removed"):
        revert(table, refocus)


def test_a_scene_must_end_first(table):
    table.do("begin-fight")
    assert "The fight is under way, and Náin is in it" in table.refuse("pending", "remove-hero", "Náin")


def test_the_last_hero_cannot_leave_a_company_holding_behind(make_table):
    table = make_table(dwarf(holdings=HOLDINGS))
    assert "keeps Inn for the company" in table.refuse("not-allowed", "remove-hero", "Náin")


def test_an_heir_who_is_removed_can_set_out_again(table):
    table.do("set-gear", "Idunn", name="Thorn", type="Sword", rewards=["Fell"])
    table.do("set-heir", "Idunn", name="Asa", reserve=15)
    table.do("set-status", "Idunn", status="retired")
    heir = {"name": "Asa", "heir_of": "Idunn", "surprise": True}
    table.do("create-hero", **heir, heirlooms=["Thorn"])
    assert "Asa has had Thorn from Idunn" in table.refuse("pending", "remove-hero", "Asa")
    table.do("give-item", "Asa", item="Thorn", to="Idunn")
    assert "Idunn's heir is still to set out" in table.do("remove-hero", "Asa")
    assert "Asa is the heir of Idunn" in table.do("create-hero", **heir)


def test_a_removed_hero_can_be_imported_afresh(table):
    bring(table, actor())
    hand(table, "move-treasure", {"amount": 5}, "Sólveig", "Idunn")
    table.do("remove-hero", "Sólveig", overrule="Idunn keeps it")
    bring(table, actor())
    assert table["Sólveig"]["treasure"] == 64
    assert "was removed" in table.do("remove-hero", "Sólveig")


def test_a_player_cannot_remove_their_hero_in_a_copy(table, tmp_path):
    write_players_copy(table.session, table.session.game.hero("Idunn"), tmp_path / "copy.tor")
    with Session(tmp_path / "copy.tor") as copy, pytest.raises(Refusal, match="Loremaster's to do"):
        copy.commit([table.action("remove-hero", hero="Idunn")])


@pytest.mark.parametrize(
    ("rules", "hero"), [("first-edition", gismund()), ("battle-game", {"name": "Gismund", "warrior": "Gate guard"})]
)
def test_in_the_other_rule_sets_and_on_the_command_line(make_table, run, tmp_path, rules, hero):
    table = make_table(hero, rules=rules)
    table.do("begin-phase" if rules == "first-edition" else "begin-training")
    (orders := tmp_path / "orders.toml").write_text('[[actions]]\ndo = "remove-hero"\nhero = "Gismund"\n', "utf-8")
    assert "Gismund was removed" in run("apply", table.path, orders)
    assert "Gismund" not in run("show", table.path)
    run("undo", table.path)
    assert "Gismund" in run("show", table.path)


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_page_and_paper_of_a_played_company_outlasts_its_heroes(rules, run, tmp_path):
    with Session(create_sample(tmp_path, rules)) as session:
        edition = session.edition
        _, *others = session.game.state.heroes
        for key in others:
            session.commit([read_order(rules, {"do": "remove-hero", "hero": key, "overrule": "A test"})])
            game = session.game
            assert key not in json.encode(game.state).decode()
            assert all(entry.build(game).tabs for entry in edition.pages(game))
            assert all(hero_page(session, hero).tabs for hero in game.state.heroes.values())
            assert all(edition.phase_report(game, phase).leaves for phase in session.chronicle.phases())
    run("pdf", session.path, "--book", "-o", tmp_path / "book.pdf")


@pytest.mark.parametrize(("rules", "hero"), [("second-edition", dwarf), ("first-edition", gismund)])
def test_the_preview_tells_what_treasure_goes_too(make_table, rules, hero):
    table = make_table(hero(name="Náin", treasure=30), rules=rules)
    (line,) = table.session.preview([table.action("remove-hero", hero="Náin")])
    assert line.text == "Náin was removed from the campaign, along with 30 Treasure."
