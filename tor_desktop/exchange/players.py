"""A player's copy of the campaign, the orders that come back from it, and the Loremaster's look at them."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w
from msgspec import to_builtins
from msgspec.structs import replace

from tor_desktop.campaign.documents import create_from
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.secrecy import players_share
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.orders_file import Heading, Orders
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import AnyGame, Line
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import quoted, spoken
from tor_desktop.store.changes import read_changes


def write_players_copy(session: Session, hero: Hero, path: Path) -> None:
    """A new file, built from only what the player may see, so that no trace of the rest can be in it."""
    seen = players_share(session.game, [hero], parts.latest_phase(session.game))
    create_from(path, replace(seen, company=replace(seen.company, copy_for=hero.id)))


def _for_toml(value: Any, names: dict[str, str]) -> Any:
    """With names in place of ids, which differ between the copies; TOML has no null."""
    if isinstance(value, dict):
        return {key: _for_toml(inner, names) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_for_toml(inner, names) for inner in value]
    return names.get(value, value) if isinstance(value, str) else value


def players_orders(session: Session) -> bytes:
    """All that was done in a player's copy."""
    game = session.game
    if not game.company.copy_for:
        raise Refusal("Orders are sent from a player's copy, and this is the campaign itself.")
    acts = session.chronicle.acts()
    names = {key: each.name for table in (game.state.heroes, game.state.holdings) for key, each in table.items()}
    # An order calls things what they were called when it was given.
    orders = []
    for act in reversed(acts):
        names |= {
            change.key: change.before
            for change in read_changes(act.changes)
            if change.path == ("name",) and change.key in names
        }
        orders.append(_for_toml(msgspec.json.decode(act.order), names))
    if unsendable := [order["do"] for order in orders if order["do"] not in actions_of(session.edition.id)]:
        raise Refusal(
            f"A step of the kind {quoted(unsendable[0])} cannot be sent as an order. Undo it, and choose again."
        )
    if not orders:
        raise Refusal("Nothing has been chosen in this copy yet.")
    heading = {"campaign": game.company.id, "hero": names[game.company.copy_for]}
    return tomli_w.dumps(heading | {"actions": orders[::-1]}).encode()


class Reviewed(NamedTuple):
    """One order: what it would do, and what the Loremaster should notice about it."""

    text: str
    marks: list[str]


def _marks(game: AnyGame, orders: Orders, action: Action, lines: list[Line]) -> list[str]:
    marks = [] if action.players_choice else ["not a player's own choice"]
    marks += ["overrules the rules"] if action.overrule else []
    marks += ["dice rolled on the player's side"] if action.dice else []
    given = to_builtins(action)
    marks += [f"{spoken(field).lower()} typed in" for field in action.loremasters_fields if field in given]
    sender = orders.heading.hero and game.hero(orders.heading.hero).id
    if sender and action.players_choice and any(set(line.heroes) != {sender} for line in lines):
        marks.append(f"reaches beyond {orders.heading.hero}")
    return marks


def review(session: Session, orders: Orders) -> list[Reviewed]:
    """Raises the refusal that applying them would."""
    company = session.game.company
    if orders.heading.campaign not in ("", company.id):
        raise Refusal(f"{orders.source} was made in a copy of another campaign than {company.name}.")
    said = zip(orders.actions, session.preview_each(orders.actions, orders.locate), strict=True)
    return [
        Reviewed(" ".join(line.text for line in lines), _marks(session.game, orders, action, lines))
        for action, lines in said
        if lines
    ]


def is_from_a_player(orders: Orders) -> bool:
    return orders.heading != Heading() or any(action.ticket or action.dice for action in orders.actions)
