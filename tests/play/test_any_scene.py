"""Whatever the pages of play offer, in any order, is done or refused cleanly, and undoes to where it began."""

import random

import pytest

from tests.table import barding, dwarf, ecgalf, gismund, hobbit
from tor_desktop.campaign.orders import filled
from tor_desktop.campaign.session import RandomDice, Session
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.cells import Across, Stack
from tor_desktop.sheet.commands import Ask, Do, Menu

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


def commands_in(thing):
    if isinstance(thing, Across | Stack):
        yield from (command for cell in thing.cells for command in commands_in(cell))
    elif isinstance(thing, Menu):
        yield from (command for _, inner, _ in thing.items for command in commands_in(inner))
    elif isinstance(thing, Do | Ask):
        yield thing
    elif hasattr(thing, "command"):
        yield from commands_in(thing.command)


def is_an_end(command):
    action = command.form.action if isinstance(command, Ask) else command and command.actions[0]
    return action and action.order_name().startswith("end-")


def answer(chance, field):
    keys = [key for key, _ in field.options]
    if field.required:
        return 9
    if field.kind == "text":
        return field.value or "Lark"
    if chance.random() < 0.75:
        return field.value
    if field.kind == "several":
        return chance.sample(keys, min(len(keys), 2))
    return chance.choice(keys) if keys else True if field.kind == "toggle" else field.value


def offered(session, name):
    page = next(entry for entry in session.edition.pages(session.game) if entry.title == name).build(session.game)
    cards = [*page.side, *(card for band in page.tabs[0].bands for card in band)]
    rows = [page.corner, *(row for card in cards for row in (card.aside, *card.rows))]
    # What waits for a decision is likelier to be clicked, or little else would get done.
    rows += [row for card in page.side for row in card.rows] * 8
    return [command for row in rows for cell in row for command in commands_in(cell)]


@pytest.mark.parametrize("page", ["Dice", "talk", "Journey", "Fight"])
@pytest.mark.parametrize(("rules", "on", "heroes"), [SECOND, FIRST], ids=["second", "first"])
def test_any_clicks(make_table, rules, on, heroes, page):
    page = page.replace("talk", "Council" if rules == SECOND[0] else "Encounter")
    chance, table = random.Random(1), make_table(*heroes, rules=rules, on=on, dice=RandomDice(1))
    session, start, steps = table.session, table.session.game.state, 0
    for _ in range(150 if page == "Fight" else 40):
        last = session.to_undo
        try:
            command, overrule = chance.choice(offered(session, page) or [None]), chance.choice([None, None, "So be it"])
            if is_an_end(command) and chance.random() < 0.9:
                continue
            if not command or chance.random() < 0.02:
                name, fields = chance.choice(ELSEWHERE)
                table.do(name, chance.choice(heroes)["name"], **fields)
            elif isinstance(command, Do):
                session.commit([filled(action, {"overrule": overrule}) for action in command.actions])
            else:
                answers = {field.key: answer(chance, field) for group in command.form.groups for field in group.fields}
                action = filled(command.form.action, answers | {"overrule": overrule})
                session.preview([action])
                session.commit([action])
        except Refusal as refusal:
            assert "would pass the limit" not in refusal.message  # noqa: PT017
        steps += session.to_undo != last
    assert steps > 2
    with Session(table.path) as reopened:
        assert reopened.game.state == session.game.state
    for _ in range(steps):
        session.undo()
    assert session.game.state == start
