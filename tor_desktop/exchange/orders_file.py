"""The orders file: TOML with one [[actions]] table for each action."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli
from msgspec.structs import replace

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.parsing import read
from tor_desktop.exchange.files import as_text, read_file, refusals_within
from tor_desktop.rules.action import Action
from tor_desktop.rules.names import fold, unknown
from tor_desktop.rules.record import Label, Record
from tor_desktop.rules.refusal import Refusal

LARGEST_FILE = 2_000_000
MOST_ACTIONS = 2_000
# tomli's time grows with the square of a dotted key's length.
MOST_DOTS_IN_A_KEY = 20
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,\[])(?:{_KEY_PART}){{{MOST_DOTS_IN_A_KEY}}}")


class Heading(Record):
    """What may stand above the actions. With an `id`, none of them is applied twice."""

    id: Label = ""
    campaign: Label = ""
    hero: Label = ""


@dataclass(frozen=True)
class Orders:
    source: str
    actions: list[Action]
    heading: Heading

    def locate(self, index: int, refusal: Refusal) -> Refusal:
        return refusal.within(f"{self.source}, action {index + 1} ({self.actions[index].order_name()})")


def read_orders_file(path: Path, edition: str) -> Orders:
    data = read_file(path, LARGEST_FILE)
    with refusals_within(path.name):
        text = as_text(data)
    return read_orders(text, path.name, edition)


def read_toml(text: str, source: str, kind: str) -> dict[str, Any]:
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomli.loads(text)
    except RecursionError as error:
        raise Refusal(f"{source} is nested far more deeply than {kind} can be.") from error
    except ValueError as error:
        raise Refusal(f"{source} is not {kind} in TOML: {error}.") from error


def read_orders(text: str, source: str, edition: str) -> Orders:
    document = read_toml(text, source, "an orders file")
    above = {key: document.pop(key) for key in list(document) if fold(key) in Heading.__struct_fields__}
    with refusals_within(source):
        heading = read(above, Heading)
    for key in document:
        if fold(key) != "actions":
            raise unknown(key, ["actions"], "section").within(source)
    if len(document) > 1:
        raise Refusal(f"{source} spells [[actions]] in several ways, which loses their order; use one.")
    orders = next(iter(document.values()), None)
    if not (orders and isinstance(orders, list) and all(isinstance(order, dict) for order in orders)):
        raise Refusal(f"{source} holds no orders: each begins with a line [[actions]].")
    if len(orders) > MOST_ACTIONS:
        raise Refusal(f"{source} has {len(orders)} actions; a file takes at most {MOST_ACTIONS}.")
    actions = []
    for number, order in enumerate(orders, 1):
        with refusals_within(f"{source}, action {number}"):
            action = read_order(edition, order)
            actions.append(replace(action, ticket=action.ticket or (heading.id and f"{heading.id} {number}")))
    return Orders(source, actions, heading)
