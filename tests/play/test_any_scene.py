"""Whatever the pages of play offer, in any order, is done or refused cleanly, and undoes to where it began."""

import random

import pytest

from tests.clicking import click, is_an_end, offered
from tests.table import barding, dwarf, ecgalf, gismund, hobbit
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.rules.refusal import Refusal

SECOND = (
    "second-edition",
    ["councils", "corruption", "rings"],
    [barding(mounts=[{"type": "Destrier"}], gear=["Spear", "Shield"]), dwarf(), hobbit(mounts=[{"type": "Mule"}])],
)
FIRST = (
    "first-edition",
    ["great-size", "rings", "trait-ceiling"],
    [gismund(gear=["Sword", "Axe", "Shield"], courage=2), ecgalf(), gismund(name="Beran", gear=["Mattock"])],
)
ELSEWHERE = [
    ("set-status", {"status": "dead"}),
    ("set-status", {"status": "active"}),
    *(("remove-item", {"item": item}) for item in ("Sword", "Spear", "Bow")),
]


@pytest.mark.parametrize("page", ["dice", "talk", "journey", "fight"])
@pytest.mark.parametrize(("rules", "on", "heroes"), [SECOND, FIRST], ids=["second", "first"])
def test_any_clicks(make_table, rules, on, heroes, page):
    page = page.replace("talk", "council" if rules == SECOND[0] else "encounter")
    chance, table = random.Random(1), make_table(*heroes, rules=rules, on=on, dice=RandomDice(1))
    session, start, steps = table.session, table.session.game.state, 0
    for _ in range(150 if page == "fight" else 40):
        last = session.to_undo
        try:
            command, overrule = chance.choice(offered(session, page) or [None]), chance.choice([None, None, "So be it"])
            if is_an_end(command) and chance.random() < 0.9:
                continue
            if not command or chance.random() < 0.02:
                name, fields = chance.choice(ELSEWHERE)
                table.do(name, chance.choice(heroes)["name"], **fields)
            else:
                click(session, command, chance, overrule)
        except Refusal as refusal:
            assert "would pass the limit" not in refusal.message  # noqa: PT017
        steps += session.to_undo != last
    assert steps > 2
    with Session(table.path) as reopened:
        assert reopened.game.state == session.game.state
    for _ in range(steps):
        session.undo()
    assert session.game.state == start
