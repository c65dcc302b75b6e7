"""Clicking at random on whatever a page of play offers."""

from contextlib import suppress

from tor_desktop.campaign.orders import filled
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.cells import Across, Board, Stack, Wrap
from tor_desktop.sheet.commands import Ask, Do, Menu, Quick


def commands_in(thing):
    if isinstance(thing, Across | Stack | Wrap):
        yield from (command for cell in thing.cells for command in commands_in(cell))
    elif isinstance(thing, Board):
        for token in thing.tokens:
            for each in (*token.chips, token.menu):
                yield from commands_in(each)
    elif isinstance(thing, Quick):
        yield Ask(thing.form)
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


def offered(session, key):
    page = next(entry for entry in session.edition.pages(session.game) if entry.key == key).build(session.game)
    cards = [*page.side, *(card for band in page.tabs[0].bands for card in band)]
    rows = [page.corner, *(row for card in cards for row in (card.aside, *card.rows))]
    # What waits for a decision is likelier to be clicked, or little else would get done.
    rows += [row for card in (*page.side, *page.tabs[0].dock) for row in card.rows] * 8
    return [command for row in rows for cell in row for command in commands_in(cell)]


def click(session, command, chance, overrule=None):
    """A form is mostly left as it opens."""
    if isinstance(command, Do):
        session.commit([filled(action, {"overrule": overrule}) for action in command.actions])
        return
    answers = {field.key: answer(chance, field) for group in command.form.groups for field in group.fields}
    action = filled(command.form.action, answers | {"overrule": overrule})
    session.preview([action])
    session.commit([action])


def click_about(session, key, chance, clicks):
    for _ in range(clicks):
        command = chance.choice(offered(session, key) or [None])
        if command and not is_an_end(command):
            with suppress(Refusal):
                click(session, command, chance)
