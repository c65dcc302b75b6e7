"""The orders file: TOML with one [[actions]] table for each action."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tor_desktop.campaign.orders import read_order
from tor_desktop.rules.action import Action
from tor_desktop.rules.names import fold, unknown
from tor_desktop.rules.refusal import Refusal

LARGEST_FILE = 2_000_000
MOST_ACTIONS = 2_000
# tomllib's time grows with the square of a dotted key's length.
MOST_DOTS_IN_A_KEY = 20
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = re.compile(rf"(?m)(?:^|[{{,\[])(?:{_KEY_PART}){{{MOST_DOTS_IN_A_KEY}}}")


@dataclass(frozen=True)
class Orders:
    source: str
    actions: list[Action]

    def locate(self, index: int, refusal: Refusal) -> Refusal:
        return refusal.within(f"{self.source}, action {index + 1} ({self.actions[index].order_name()})")


def read_orders_file(path: Path, edition: str) -> Orders:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > LARGEST_FILE:
        raise Refusal(f"{path.name} is larger than an orders file may be ({LARGEST_FILE // 1_000_000} MB).")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"{path.name} is not UTF-8 text; save it again with that encoding.") from error
    return read_orders(text, path.name, edition)


def read_orders(text: str, source: str, edition: str) -> Orders:
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        document = tomllib.loads(text)
    except RecursionError as error:
        raise Refusal(f"{source} is nested far more deeply than any orders are.") from error
    except ValueError as error:
        raise Refusal(f"{source} is not an orders file in TOML: {error}.") from error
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
        try:
            actions.append(read_order(edition, order))
        except Refusal as refusal:
            raise refusal.within(f"{source}, action {number}") from None
    return Orders(source, actions)
