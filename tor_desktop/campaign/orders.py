"""An edition's actions by name, and an order read into one."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec

from tor_desktop.campaign.parsing import read
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.action import Action, actions_in
from tor_desktop.rules.names import find_key, fold
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal

AnyAction = TypeVar("AnyAction", bound=Action)


@cache
def actions_of(edition: str) -> dict[str, type[Action]]:
    from tor_desktop.campaign.house_rules import actions as house_rules

    return actions_in((*EDITIONS[edition].action_modules(), house_rules))


def read_order(edition: str, order: Mapping[str, object]) -> Action:
    fields = {key: value for key, value in order.items() if fold(key) != "do"}
    names = [value for key, value in order.items() if key not in fields]
    if len(names) != 1 or not isinstance(names[0], str):
        raise Refusal('It needs one line that says what to do, such as do = "award".')
    catalogue = actions_of(edition)
    name = (
        names[0] if names[0] in catalogue else find_key(names[0], {key: Named(name=key) for key in catalogue}, "action")
    )
    return read(fields, catalogue[name])


def filled(action: AnyAction, answers: Mapping[str, object]) -> AnyAction:
    """The action with a form's answers in it, read like any order. None leaves a field as it is."""
    order = msgspec.to_builtins(action, builtin_types=(bytes,))
    del order["do"]
    for key, answer in answers.items():
        # A choice left blank, where the action can do without.
        if answer is None or (answer == "" and getattr(action, key, "") is None and _needs_text(action, key)):
            continue
        *path, last = key.split(".")
        node: Any = order
        for step in path:
            node = node[int(step)] if isinstance(node, list | tuple) else node.setdefault(step, {})
        # A name left blank, in an entry that has none.
        if not (path and answer == "" and node.get(last, "") is None):
            node[last] = answer
    return read(order, type(action))


def _needs_text(action: Action, key: str) -> bool:
    try:
        msgspec.convert("", next(field.type for field in msgspec.structs.fields(action) if field.name == key))
    except msgspec.ValidationError:
        return True
    return False
