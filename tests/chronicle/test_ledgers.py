"""Ledgers from the command line, as CSV and on paper."""

import csv

import pytest

from tests.chronicle.acts import amend, require_ledgers_that_add_up, revert, taken
from tests.paper import page_texts


@pytest.fixture(autouse=True)
def dealings(table):
    """They leave Náin 19 Treasure and 4 skill points, Idunn 11 and 4, and the purse 2."""
    award = taken(table, "award", treasure=12, skill_points=4)
    table.do("move-treasure", **{"from": "Náin", "to": "company", "amount": 2})
    revert(table.session, taken(table, "pay", "Idunn", amount=3, reason="a lantern"))
    amend(table.session, award, treasure=11)
    table.do("skip-years", rolls={"Smithy": [4]})
    table.do("edit-hero", "Náin", treasure=19, reason="counted again")


def rows(say, *words):
    return list(csv.DictReader(say("export", "--ledger", "--as", "csv", *words).splitlines()))


def test_the_csv_follows_the_steps_and_adds_up_for_each_account(say):
    lines = rows(say, "--of", " ALL")
    sums = {}
    for line in lines:
        account = line["Holder"], line["Account"]
        sums[account] = sums.get(account, 0) + int(line["Change"])
        assert sums[account] == int(line["Balance"])
    assert sums == {
        ("Náin", "Treasure"): 19,
        ("Náin", "skill points"): 4,
        ("Idunn", "Treasure"): 11,
        ("Idunn", "skill points"): 4,
        ("The company's purse", "Treasure"): 2,
    }
    steps = [int(line["Step"]) for line in lines]
    assert steps == sorted(steps)
    reasons = "\n".join(line["For"] for line in lines)
    assert all(each in reasons for each in ("Reverted “Idunn paid 3", "Amended", "counted again"))


def test_the_csv_is_of_treasure_unless_another_account_is_named(say):
    assert [line["Change"] for line in rows(say, "--hero", "Idunn")] == ["12", "-3", "3", "-1"]
    assert [line["Change"] for line in rows(say, "--hero", "Idunn", "--of", "Skill Points")] == ["4"]


def test_a_year_starts_with_what_was_brought_forward(say):
    *_, account = say("ledger", "--hero", "nain", "--year", 2966).strip().split("\n\n")
    title, opening, correction, closing = (line.split() for line in account.splitlines())
    assert (title, opening, closing) == (["Náin:", "Treasure"], ["14", "Brought", "forward"], ["19", "Balance"])
    assert correction[1:4] == ["2966", "+5", "19"]
    assert "2  Balance" in say("ledger", "--hero", "The Company")


def test_the_book_has_the_ledgers_and_one_player_gets_no_other_heros_figures(table, say, tmp_path):
    revert(table.session, taken(table, "award", treasure=700))
    say("pdf", "--book", "-o", tmp_path / "book.pdf")
    book = " ".join(page_texts(tmp_path / "book.pdf"))
    assert all(each in book for each in ("The ledger of Náin", "The ledger of the purse", "counted again", "711"))
    say("pdf", "--hero", "Náin", "--parts", "accounts", "-o", tmp_path / "own.pdf")
    own = " ".join(page_texts(tmp_path / "own.pdf"))
    assert ("719" in own, "711" in own) == (True, False)


def test_a_copys_ledger_ends_on_the_same_balances(table, send_a_copy):
    player = send_a_copy()
    require_ledgers_that_add_up(player.session)
    assert player.session.game.story.ledger(player.key).closing == table.session.game.story.ledger(player.key).closing


def test_the_charts_have_each_figure_as_its_year_left_it(table):
    assert table.session.game.story.over_the_years("treasure")[table.session.game.hero("Náin").id] == {
        2965: 14,
        2966: 19,
    }


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("ledger", "--hero", "Bilbo"), "Bilbo"),
        (("ledger", "--hero", ""), "hero"),
        (("export", "--ledger", "--as", "csv", "--of", "hope"), "hope"),
        (("export", "--ledger", "--as", "csv", "--of", "points"), "points"),
        (("export", "--ledger", "--as", "bbcode"), "--as csv"),
        (("export", "--chronicle", "--as", "csv", "--of", "all"), "--of goes with --ledger"),
    ],
)
def test_what_names_no_ledger_is_refused(say, words, message):
    assert message in say(*words, status=1)
