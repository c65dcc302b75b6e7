"""An edition's actions by name, and an order read into one."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import msgspec

from tor_desktop.campaign.parsing import read
from tor_desktop.editions.registry import EDITIONS
from tor_desktop.rules.action import Action
from tor_desktop.rules.names import find_key, fold
from tor_desktop.rules.record import Named
from tor_desktop.rules.refusal import Refusal


def _defined_in(package: str) -> Iterator[type[Action]]:
    inside = pkgutil.iter_modules(getattr(importlib.import_module(package), "__path__", []), f"{package}.")
    for module in (package, *(found.name for found in inside)):
        for kind in vars(importlib.import_module(module)).values():
            if (
                isinstance(kind, type)
                and issubclass(kind, Action)
                and kind.__module__ == module
                and "apply" in vars(kind)
            ):
                yield kind


@cache
def actions_of(edition: str) -> dict[str, type[Action]]:
    packages = (*EDITIONS[edition].action_packages, "tor_desktop.campaign.house_rules.actions")
    kinds = (kind for package in packages for kind in _defined_in(package))
    return {kind.order_name(): kind for kind in sorted(kinds, key=lambda kind: kind.order_name())}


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


def filled(action: Action, answers: Mapping[str, object]) -> Action:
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
        node[last] = answer
    return read(order, type(action))


def _needs_text(action: Action, key: str) -> bool:
    try:
        msgspec.convert("", next(field.type for field in msgspec.structs.fields(action) if field.name == key))
    except msgspec.ValidationError:
        return True
    return False
