"""The orders file: TOML with one [[actions]] table for each action."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.parsing import read
from tor_desktop.exchange.files import as_text, read_file, refusals_within
from tor_desktop.exchange.toml_text import LARGEST_FILE, read_toml
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import fold, unknown
from tor_desktop.rules.record import SHORT_LIST, Count, Label, Name, Names, Record, Signed, Year
from tor_desktop.rules.refusal import Refusal
from tor_desktop.store.changes import Change
from tor_desktop.store.migrations import UNSTATED, upgraded_order

MOST_ACTIONS = 2_000
EXPECT = "expect"


class Heading(Record, omit_defaults=True):
    """What may stand above the actions. With an `id`, none of them is applied twice. A copy writes the rest."""

    id: Label = ""
    campaign: Label = ""
    hero: Label = ""
    # That hero's id, by which they are found if they have been renamed.
    sender: Label = ""
    copy: Label = ""
    # In UTC, written so that later times sort later.
    sent: Label = ""
    # How many phases had begun, and the year of the latest.
    phase: Count | None = None
    year: Year | None = None
    # The tickets of orders that were sent from an older copy, and have been taken back since.
    withdrawn: tuple[Label, ...] = ()


class Terms(Record, omit_defaults=True):
    """What an order cost its hero and what it bought."""

    paid: Annotated[dict[Name, Count], SHORT_LIST] = {}
    reaches: Annotated[dict[Name, Signed | Label], SHORT_LIST] = {}
    # Digests of the versions of the hero's notes that the player has seen, if it writes over them.
    notes_seen: Names = ()


def terms_of(game: BaseGame, hero: str, changes: list[Change]) -> Terms:
    own = [change for change in changes if change.place == ("heroes", hero) and change.path]
    paid = {
        change.path[0]: change.before - change.after
        for change in own
        if change.path[0] in game.hooks.currencies and change.after < change.before
    }
    ranks = (change for change in own if change.path[0] in game.hooks.rank_fields)
    return Terms(paid=paid, reaches={each.path[-1]: each.after for each in ranks if isinstance(each.after, int | str)})


class Order(NamedTuple):
    # Its place in the file, from 1.
    number: int
    action: Action
    # As they were in the player's copy.
    terms: Terms


@dataclass(frozen=True)
class Orders:
    source: str
    heading: Heading
    orders: list[Order]

    @property
    def actions(self) -> list[Action]:
        return [order.action for order in self.orders]

    @property
    def are_a_players(self) -> bool:
        heading = self.heading
        return bool(heading.campaign or heading.hero or heading.copy or any(each.ticket for each in self.actions))

    @property
    def need_review(self) -> bool:
        """Only a file with no sign of having come from elsewhere is taken for the Loremaster's own."""
        return self.are_a_players or self.heading != Heading() or any(action.dice for action in self.actions)


def read_orders_file(path: Path, edition: str) -> Orders:
    data = read_file(path, LARGEST_FILE)
    with refusals_within(path.name):
        text = as_text(data)
    return read_orders(text, path.name, edition)


def _tables_of_actions(document: dict[str, Any], source: str, heading: Heading) -> list[dict[str, Any]]:
    for key in document:
        if fold(key) != "actions":
            raise unknown(key, ["actions"], "section").within(source)
    if len(document) > 1:
        raise Refusal(f"{source} spells [[actions]] in several ways, which loses their order; use one.")
    tables = next(iter(document.values()), None)
    # A player who has taken everything back sends an empty list.
    if heading.copy and tables == []:
        return []
    if not (tables and isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise Refusal(f"{source} holds no orders: each begins with a line [[actions]].")
    if len(tables) > MOST_ACTIONS:
        raise Refusal(f"{source} has {len(tables)} actions; a file takes at most {MOST_ACTIONS}.")
    return tables


def read_orders(text: str, source: str, edition: str) -> Orders:
    document = read_toml(text, source, "an orders file")
    above = {key: document.pop(key) for key in list(document) if fold(key) in Heading.__struct_fields__}
    with refusals_within(source):
        heading = read(above, Heading)
    orders = []
    for number, table in enumerate(_tables_of_actions(document, source, heading), 1):
        expected = [table.pop(key) for key in list(table) if fold(key) == EXPECT]
        with refusals_within(f"{source}, action {number}"):
            action = read_order(edition, upgraded_order(UNSTATED, edition, table))
            orders.append(Order(number, action, read(next(iter(expected), {}), Terms)))
    return Orders(source, heading, orders)
