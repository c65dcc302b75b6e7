"""Holdings with several owners, their stories, and Treasure that is put into them."""

import json
import random
from fractions import Fraction

import pytest

from tests.lands.company import gain_an_inn, inn, play_a_year, purses
from tests.table import barding, dwarf
from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.incoming_orders import OrdersPlan
from tor_desktop.exchange.orders_file import read_orders
from tor_desktop.exchange.outgoing_orders import players_orders
from tor_desktop.rules.holdings.records import Portion, Upkeep
from tor_desktop.rules.holdings.shares import arrears, owner_name, split
from tor_desktop.rules.refusal import Refusal


@pytest.fixture
def shared(either):
    gain_an_inn(either, shares={"Ada": 3, "Bo": 1}, place="Bree")
    return either


def test_earnings_go_by_shares_and_it_is_listed_under_each_owner(shared):
    play_a_year(shared, 10)
    assert purses(shared) == [13, 11, 10]
    assert inn(shared, "Bo") == inn(shared, "Ada")
    assert (inn(shared)["shares"], inn(shared)["keeper"], shared["Cy"]["holdings"]) == ({"Ada": 3, "Bo": 1}, "Ada", [])


def test_single_coins_go_round(second):
    gain_an_inn(second, shares={"Ada": 1, "Bo": 1, "company": 1})
    for _ in range(3):
        play_a_year(second, 7)
    assert (purses(second), second.state["company_treasure"]) == ([11, 11, 10], 1)


@pytest.mark.parametrize("owners", ["AB", "ABC"])
def test_nobody_is_ever_a_whole_coin_from_their_due(owners):
    chance = random.Random(21)
    for _ in range(100):
        shares = {owner: chance.randint(1, 7) for owner in owners}
        history, had, whole = [], dict.fromkeys(owners, 0), 0
        for year in range(15):
            amount = chance.randint(-5, 7)
            coins = split(amount, shares, arrears(history))
            portions = {owner: Portion(shares=shares[owner], due=coins[owner]) for owner in owners}
            history.append(
                Upkeep(year=year, phase=year, faces=(), typed=True, rating=3, new_rating=3, portions=portions)
            )
            whole += amount
            had = {owner: had[owner] + coins[owner] for owner in owners}
            assert sum(had.values()) == whole
            assert all(abs(had[each] - Fraction(whole * shares[each], sum(shares.values()))) < 1 for each in owners)


def test_nor_are_they_in_years_that_are_played(second):
    chance = random.Random(7)
    gain_an_inn(second, shares={"Ada": 4, "Bo": 2, "Cy": 1})
    whole = 0
    for roll in (7, 1, 8, 7, 2, 10, 1, 9):
        shortfall = chance.randint(1, 3) if roll <= 2 else 0
        play_a_year(second, roll, shortfall=shortfall)
        whole += max(0, roll - 6) - shortfall
        gains = [each - 10 for each in purses(second)]
        assert sum(gains) == whole
        assert all(abs(gain - Fraction(whole * count, 7)) < 1 for gain, count in zip(gains, (4, 2, 1), strict=True))


def test_an_owner_who_cannot_pay_their_part_leaves_it_unpaid(shared):
    shared.do("begin-phase", years_end=True)
    shared.do("holding-upkeep", holding="Kettle", roll=1)
    assert "2 of it unpaid" in shared.do("name-shortfall", holding="Kettle", amount=16)
    assert purses(shared) == [0, 6, 10]


def test_a_corrected_roll_is_as_if_it_had_been_the_first(shared):
    shared.do("begin-phase", years_end=True)
    shared.do("holding-upkeep", holding="Kettle", roll=1, shortfall=5, story="A wet year")
    said = shared.do("holding-upkeep", holding="Kettle", roll=10, overrule="Misread")
    assert purses(shared) == [13, 11, 10]
    assert "A wet year" not in said


def test_a_roll_is_taken_back_from_those_who_had_it(shared):
    shared.do("begin-phase", years_end=True)
    shared.do("holding-upkeep", holding="Kettle", roll=10)
    shared.do("set-shares", holding="Kettle", shares={"Ada": 1, "Cy": 1})
    shared.do("holding-upkeep", holding="Kettle", roll=5, overrule="Misread")
    assert purses(shared) == [10, 10, 10]


def test_new_shares_count_from_then_on(shared):
    shared.do("set-shares", holding="Kettle", shares={"Bo": 1, "Cy": 1})
    play_a_year(shared, 10)
    assert purses(shared) == [10, 12, 12]
    assert (inn(shared, "Cy")["keeper"], shared["Ada"]["holdings"]) == ("Bo", [])


def test_only_the_keepers_score_counts(shared):
    shared.do("set-shares", holding="Kettle", shares={"Ada": 1, "Cy": 9})
    assert "Cy" in shared.refuse("not-allowed", "set-shares", holding="Kettle", shares={"Ada": 1, "Cy": 9}, keeper="Cy")


@pytest.mark.parametrize(
    "fields",
    [{"shares": {"Ada": 0}}, {"shares": {"Ada": 1, "ada": 2}}, {"shares": {"Ada": 1}, "keeper": "Bo"}],
)
def test_shares_that_make_no_sense(second, fields):
    gain_an_inn(second)
    second.refuse("bad-input", "set-shares", holding="Kettle", **fields)


def test_an_owner_passes_on_only_their_own_part(shared):
    shared.do("pass-holding", "Bo", holding="Kettle", to="Cy")
    assert (inn(shared)["shares"], inn(shared)["keeper"]) == ({"Ada": 3, "Cy": 1}, "Ada")


def test_any_owner_may_tend_it_but_only_one(shared):
    shared.do("begin-phase", years_end=True, place="Bree")
    shared.refuse("bad-input", "tend-holding", "Cy", holding="Kettle")
    shared.do("tend-holding", "Bo", holding="Kettle")
    shared.refuse("already-done", "tend-holding", "Ada", holding="Kettle")
    shared.do("holding-upkeep", holding="Kettle", roll=[2, 10])
    assert purses(shared) == [13, 11, 10]


@pytest.mark.parametrize(("removed", "left"), [("Ada", "Bo"), ("Bo", "Ada")])
def test_a_removed_owner_leaves_it_to_the_other(shared, removed, left):
    play_a_year(shared, 5)
    shared.do("remove-hero", removed)
    play_a_year(shared, 10)
    assert (shared[left]["treasure"], shared["Cy"]["treasure"]) == (14, 10)


def test_the_years_still_name_an_owner_who_was_removed(shared):
    play_a_year(shared, 10)
    shared.do("remove-hero", "Bo")
    game = shared.session.game
    (holding,) = game.state.holdings.values()
    paid = {owner_name(game, owner): portion.due for owner, portion in holding.history[0].portions.items()}
    assert (paid, holding.shares) == ({"Ada": 3, "Bo": 1}, {})


def copy_in_sheets(table, keeper, shares, *heroes):
    """Each has the inn on their sheet."""
    kettle = {"name": "Kettle", "rating": 6, "shares": shares, "keeper": keeper}
    for name in heroes:
        table.do("add-hero", **barding(name=name, valour=4, treasure=10, holdings=[kettle]))


def test_an_owner_who_is_not_in_the_campaign_keeps_their_part(make_table):
    table = make_table()
    copy_in_sheets(table, "Ada", {"Ada": 3, "Bo": 1}, "Ada")
    play_a_year(table, 10)
    assert (purses(table), table.state["company_treasure"], inn(table)["shares"]) == ([13], 0, {"Ada": 3, "Bo": 1})
    table.do("set-shares", holding="Kettle", shares={"Ada": 1, "Bo": 1})
    play_a_year(table, 10)
    assert purses(table) == [15]
    table.refuse("bad-input", "set-shares", holding="Kettle", shares={"Bo": 1})
    table.refuse("bad-input", "set-shares", holding="Kettle", shares={"Ada": 1, "Zed": 1})


@pytest.mark.parametrize("order", [("Ada", "Bo"), ("Bo", "Ada")])
@pytest.mark.parametrize(
    ("shares", "treasure"),
    [({"Ada": 3, "Bo": 1}, [13, 11]), ({"Ada": 3, "BO": 1}, [13, 11]), ({"company": 3, "Bo": 1}, [10, 11])],
    ids=["as named", "in capitals", "kept for the company"],
)
def test_a_holding_on_two_sheets_comes_in_once(make_table, order, shares, treasure):
    table = make_table()
    copy_in_sheets(table, "Ada", shares, *order)
    assert (len(table.session.game.state.holdings), inn(table, "Bo")["keeper"]) == (1, "Ada")
    play_a_year(table, 10)
    assert [table[name]["treasure"] for name in ("Ada", "Bo")] == treasure


def test_it_goes_with_its_last_owner_in_the_campaign(make_table):
    table = make_table(dwarf())
    copy_in_sheets(table, "Ada", {"Ada": 3, "Bo": 1}, "Ada")
    assert "Kettle" in table.do("remove-hero", "Ada")
    assert table.session.game.state.holdings == {}


def test_an_owner_who_comes_by_a_hero_file_takes_up_their_shares(second, make_table, run, tmp_path):
    run("export", second.path, "--hero", "Bo", "--as", "json", "-o", tmp_path / "hero.json")
    table = make_table()
    copy_in_sheets(table, "Ada", {"Ada": 3, "Bo": 1}, "Ada")
    run("import", table.path, tmp_path / "hero.json")
    table.session.refresh()
    play_a_year(table, 10)
    assert purses(table) == [13, 11]


def test_a_co_owners_hero_file_from_their_copy_does_not_make_it_theirs(shared, make_table, run, tmp_path):
    play_a_year(shared, 10)
    before = inn(shared)
    run("copy", shared.path, "--hero", "Bo", "-o", tmp_path / "copy.tor")
    run("export", tmp_path / "copy.tor", "--hero", "Bo", "--as", "json", "-o", tmp_path / "hero.json")
    run("import", shared.path, tmp_path / "hero.json", "--update", "--accept")
    shared.session.refresh()
    assert shared["Bo"]["holdings"] == [before]


def test_when_its_keeper_retires_another_owner_keeps_it(shared):
    shared.do("set-status", "Ada", status="retired")
    assert inn(shared, "Bo")["keeper"] == "Bo"
    play_a_year(shared, 10)
    assert shared["Bo"]["treasure"] == 11


@pytest.mark.parametrize("tender", [{"hero": "Bo"}, {}], ids=["named", "unnamed"])
def test_a_co_owner_tends_it_in_their_copy_and_the_orders_come_back(second, run, tmp_path, tender):
    gain_an_inn(second, shares={"Ada": 3, "Bo": 1}, place="Bree")
    second.do("begin-phase", years_end=True, place="Dale")
    run("copy", second.path, "--hero", "Bo", "-o", tmp_path / "copy.tor")
    with Session(tmp_path / "copy.tor") as copy:
        rules = copy.edition.id
        with pytest.raises(Refusal, match="Ada keeps Kettle"):
            copy.commit([read_order(rules, {"do": "holding-upkeep", "holding": "Kettle"})])
        copy.commit([read_order(rules, {"do": "tend-holding", "holding": "Kettle", "go_there": True} | tender)])
        orders = read_orders(players_orders(copy).data.decode(), "orders", rules)
    plan = OrdersPlan(second.session, orders, ())
    said = " ".join(line.text for line in second.session.commit(plan.actions, plan.delivery))
    assert "Bo spends the phase at Bree" in said
    assert "Bo tended Kettle" in said


def test_a_co_owners_copy_knows_the_shares_and_the_keeper(shared, run, tmp_path):
    play_a_year(shared, 10)
    run("copy", shared.path, "--hero", "Bo", "-o", tmp_path / "copy.tor")
    (bo,) = json.loads(run("show", tmp_path / "copy.tor", "--json"))["heroes"]
    assert bo["holdings"] == [inn(shared, "Bo")]


@pytest.mark.parametrize("owner", ["Ada", "Bo"])
def test_a_hero_file_that_comes_back_leaves_a_shared_holding_alone(second, run, tmp_path, owner):
    gain_an_inn(second, shares={"Ada": 3, "Bo": 1})
    before = second[owner]["holdings"]
    run("export", second.path, "--hero", owner, "--as", "json", "-o", tmp_path / "hero.json")
    second.do("edit-hero", owner, notes="Hums")
    run("import", second.path, tmp_path / "hero.json", "--update", "--accept")
    second.session.refresh()
    assert second[owner]["holdings"] == before


def test_a_hero_file_takes_their_own_holding_along_with_its_story(second, make_table, run, tmp_path):
    gain_an_inn(second, place="Bree", steward="Nob")
    second.do("add-holding", "Ada", name="Mill", rating=9, shares={"Ada": 1, "Bo": 1}, copied=True)
    second.do("begin-phase", years_end=True)
    second.do("holding-upkeep", holding="Kettle", roll=9, story="A fair came")
    run("export", second.path, "--hero", "Ada", "--as", "json", "-o", tmp_path / "hero.json")
    other = make_table()
    run("import", other.path, tmp_path / "hero.json")
    other.session.refresh()
    (holding,) = other.session.game.state.holdings.values()
    assert [inn(other)[field] for field in ("kind", "place", "steward")] == ["Inn", "Bree", "Nob"]
    assert [year.story for year in holding.history] == ["A fair came"]


def test_a_story_is_told_of_any_year_and_changes_no_figure(second):
    gain_an_inn(second, story="Won at dice")
    second.refuse("wrong-time", "tell-story", holding="Kettle", story="Too soon")
    play_a_year(second, 9, story="A fair came")
    play_a_year(second, 4)
    before = second.state
    second.do("tell-story", holding="Kettle", story="Nothing much")
    second.do("tell-story", holding="Kettle", story="Two fairs came", year=2965)
    second.refuse("wrong-time", "tell-story", holding="Kettle", story="Not yet", year=2967)
    (holding,) = second.session.game.state.holdings.values()
    assert [year.story for year in holding.history] == ["Two fairs came", "Nothing much"]
    assert (holding.milestones[0].story, second.state) == ("Won at dice", before)


def test_a_dozen_kinds_have_prompts_for_each_turn_of_fortune(either):
    kinds = either.session.game.tables.holdings.kinds.values()
    assert len(kinds) >= 12
    assert [kind.name for kind in kinds if min(map(len, (kind.fortune, kind.lean, kind.disaster))) < 2] == []


def test_an_improvement_is_paid_by_shares_or_by_one_payer(shared):
    shared.do("improve-holding", holding="Kettle", work="a stable", price=8, rating=5)
    assert (purses(shared), inn(shared)["rating"]) == ([4, 8, 10], 5)
    shared.do("improve-holding", holding="Kettle", work="a sign", price=3, payer="Cy")
    assert (purses(shared), inn(shared)["rating"]) == ([4, 8, 7], 5)


def test_work_that_cannot_be_paid_for_takes_at_most_what_there_is(shared):
    work = {"holding": "Kettle", "work": "a tower", "price": 16}
    shared.refuse("cannot-afford", "improve-holding", **work)
    shared.do("improve-holding", **work, overrule="On credit")
    assert purses(shared) == [0, 6, 10]


def test_a_repair_ends_a_disaster(shared):
    repair = {"holding": "Kettle", "work": "a roof", "price": 4, "mends": True}
    shared.refuse("not-allowed", "improve-holding", **repair)
    play_a_year(shared, "eye")
    shared.do("begin-phase")
    shared.refuse("pending", "end-phase")
    shared.do("improve-holding", **repair)
    shared.do("end-phase")
    assert (inn(shared)["troubled"], inn(shared)["rating"], purses(shared)) == (False, 6, [7, 9, 10])
