"""The orders that a player sends back from their copy."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
import tomli_w
from msgspec import to_builtins

from tor_desktop.campaign.entry_tickets import is_a_striking
from tor_desktop.campaign.journal import struck_out_in
from tor_desktop.campaign.orders import actions_of, read_order
from tor_desktop.campaign.session import TAKE_NEWER_COPY, Session
from tor_desktop.exchange.order_marks import marks_of
from tor_desktop.exchange.orders_file import EXPECT, Heading, Terms, terms_of
from tor_desktop.rules.action import PLAYERS_OWN_FIELDS, SECRET_FIELDS, Authority
from tor_desktop.rules.corrections import UNQUOTED
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.holdings.tending import TendHolding
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero, PlayersCopy
from tor_desktop.rules.words import listed
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import StoredAct
from tor_desktop.store.rows import digest

FOR_CHECKING = "The Loremaster will check this"
NOT_SENT = "Not sent: it is the Loremaster's to do"
NOTHING_STANDS = "No choice stands. Sending this takes back whatever you sent before."
_MOST_VERSIONS_OF_NOTES = 200
CORRECTION = "edit-hero"
# What an order has even if it asks for nothing.
_BARE = {"do", "hero", "reason", "ticket"}


class Sent(NamedTuple):
    """What one order did, and whether the Loremaster will be asked to check it."""

    text: str
    is_marked: bool
    # By which it can be taken back. The player's own words have none.
    act: StoredAct | None = None


class Outgoing(NamedTuple):
    """A player's orders, ready to be sent."""

    hero: str
    data: bytes
    told: list[Sent]
    # What was done in the copy, but is not a player's to send.
    left_out: list[str]


def _for_toml(value: Any, names: dict[str, str]) -> Any:
    """With names in place of ids, which differ between the copies; TOML has no null."""
    if isinstance(value, dict):
        return {key: _for_toml(inner, names) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        return [_for_toml(inner, names) for inner in value]
    return names.get(value, value) if isinstance(value, str) else value


def standing_acts(session: Session) -> list[StoredAct]:
    """What the player has done in their copy, and has not taken back. The oldest comes first."""
    taken_back = session.chronicle.taken_back()
    acts = (act for act in session.chronicle.acts() if not (act.takes_back or taken_back.covers(act.step, act.id)))
    return [act for act in acts if msgspec.json.decode(act.order)["do"] != TAKE_NEWER_COPY]


def _orders_given(session: Session) -> list[tuple[StoredAct, dict[str, Any]]]:
    """Those that still stand, each calling things what they were called when it was given."""
    state = session.game.state
    standing = {act.id for act in standing_acts(session)}
    names = {key: each.name for table in (state.heroes, state.holdings) for key, each in table.items()}
    given = []
    for act in reversed(session.chronicle.acts()):
        renamings = (each for each in read_changes(act.changes) if each.path == ("name",) and each.key in names)
        names |= {change.key: change.before for change in renamings}
        if act.id in standing:
            given.append((act, _for_toml(msgspec.json.decode(act.order), names)))
    return given[::-1]


def without_own_words(order: dict[str, Any]) -> dict[str, Any] | None:
    """Notes and the like go as one order, as they now are. None if it has nothing else."""
    if order["do"] != CORRECTION:
        return order
    rest = {field: value for field, value in order.items() if field not in PLAYERS_OWN_FIELDS | SECRET_FIELDS}
    return None if rest.keys() <= _BARE else rest


def _own_words(session: Session, hero: Hero, given: list[dict[str, Any]]) -> dict[str, Any] | None:
    """One order for the player's own words and portrait as they now are, however often they were changed."""
    writings = [order for order in given if order["do"] == CORRECTION and PLAYERS_OWN_FIELDS & order.keys()]
    if not writings:
        return None
    stored = to_builtins(hero)
    order = {"do": CORRECTION, "hero": hero.name, "ticket": f"{writings[-1]['ticket']} own"}
    order |= {field: stored[field] for field in sorted(PLAYERS_OWN_FIELDS) if any(field in each for each in writings)}
    if "notes" in order:
        versions = list(dict.fromkeys(digest(each.notes) for each in session.chronicle.earlier_versions(hero)))
        # The oldest is the one that came with the copy.
        seen = (*versions[:-1][: _MOST_VERSIONS_OF_NOTES - 1], *versions[-1:])
        order[EXPECT] = to_builtins(Terms(notes_seen=seen))
    return order


def _withdrawn(session: Session, copy: PlayersCopy, standing: set[str]) -> dict[str, str]:
    """By ticket, what each said: the orders taken back that may have come from an older copy."""
    older = {ticket: text for ticket, text in copy.open_orders.items() if not is_a_striking(ticket)}
    gone = {ticket: text for ticket, text in older.items() if ticket not in standing}
    return gone | struck_out_in(copy, session.chronicle)


def _heading(game: BaseGame, copy: PlayersCopy, withdrawn: tuple[str, ...]) -> Heading:
    phase = parts.latest_phase(game)
    return Heading(
        campaign=game.company.id,
        hero=game.hero(copy.hero).name,
        sender=copy.hero,
        copy=copy.id,
        sent=datetime.now(UTC).isoformat(timespec="microseconds"),
        phase=parts.phases_begun(game),
        year=phase.year if phase else game.company.year,
        withdrawn=withdrawn,
    )


def players_orders(session: Session) -> Outgoing:
    """All that stands of what was done in a player's copy."""
    game = session.game
    if not (copy := game.company.copy):
        raise Refusal("Orders are sent from a player's copy, and this is the campaign itself.")
    if not (session.to_undo or session.to_redo):
        raise Refusal("Nothing has been chosen in this copy yet.")
    catalogue = actions_of(session.edition.id)
    given = _orders_given(session)
    orders = []
    told = []
    left_out = []
    for act, order in given:
        if order["do"] not in catalogue or catalogue[order["do"]].usual_authority is Authority.CAMPAIGN:
            left_out.append(act.first_line or act.summary)
            continue
        if not (sent := without_own_words({key: value for key, value in order.items() if key not in SECRET_FIELDS})):
            continue
        if sent["do"] == TendHolding.order_name():
            # With no hero named, a shared holding's keeper would do the tending.
            sent.setdefault("hero", game.hero(copy.hero).name)
        terms = to_builtins(terms_of(game, copy.hero, read_changes(act.changes)))
        orders.append(sent | ({EXPECT: terms} if terms else {}))
        told.append(Sent(act.text.replace("\n", " "), bool(marks_of(read_order(session.edition.id, sent))), act))
    if own := _own_words(session, game.hero(copy.hero), [order for _, order in given]):
        orders.append(own)
        words = listed(UNQUOTED[field] for field in sorted(PLAYERS_OWN_FIELDS & own.keys()))
        told.append(Sent(f"Your {words}, as on your sheet now.", is_marked=False))
    withdrawn = _withdrawn(session, copy, {act.ticket for act, _ in given if act.ticket})
    told += (Sent(f"Taken back, if you sent it before: “{text}”", is_marked=False) for text in withdrawn.values())
    heading = _heading(game, copy, tuple(withdrawn))
    text = tomli_w.dumps(to_builtins(heading) | {"actions": orders})
    return Outgoing(game.hero(copy.hero).name, text.encode(), told, left_out)
