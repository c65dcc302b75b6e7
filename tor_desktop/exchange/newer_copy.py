"""Bringing a player's copy up to date from a newer one, and keeping what is the player's own."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tor_desktop.campaign.careers import to_carry
from tor_desktop.campaign.entry_tickets import arrival_ticket, is_a_striking, key_of
from tor_desktop.campaign.journal import struck_out_in
from tor_desktop.campaign.orders import actions_of, read_order
from tor_desktop.campaign.revert.plan import is_journal
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.hero_differences import Difference, differences_between
from tor_desktop.exchange.outgoing_orders import CORRECTION, standing_acts, without_own_words
from tor_desktop.rules.action import PLAYERS_OWN_FIELDS, Action, Authority
from tor_desktop.rules.adventurers.ties import RemoveTie, SetTie
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.game import DICE_SENT, Line
from tor_desktop.rules.phases import parts
from tor_desktop.rules.plans.actions import Planning
from tor_desktop.rules.play.records import TableAction
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Campaign, Company, Hero
from tor_desktop.store.changes import read_changes
from tor_desktop.store.hero_history import Carried
from tor_desktop.store.history import StoredAct
from tor_desktop.store.rows import digest

_GONE_BY = "It belongs to a time that has gone by."
# The plan, the story and the journal stay even if the player drops their choices.
_ALWAYS_KEPT = (Planning, SetTie, RemoveTie, WriteJournal)


class Unsent(NamedTuple):
    """Something that the player did, and the Loremaster has not dealt with."""

    text: str
    ticket: str
    # Why it cannot be kept, if it cannot.
    obstacle: str = ""
    # What is done again in the newer copy, if it can be kept.
    action: Action | None = None


def _require_newer(old: Company, new: Company, name: str) -> None:
    if not old.copy:
        raise Refusal(f"Only a player's copy can take in {name}, and this is the campaign itself.")
    if not new.copy:
        raise Refusal(f"{name} is a whole campaign, and not a player's copy.")
    if (new.id, new.copy.hero) != (old.id, old.copy.hero):
        raise Refusal(f"{name} is the copy of another {'hero' if new.id == old.id else 'campaign'}.")
    if new.copy.id == old.copy.id:
        raise Refusal(f"{name} is the copy that you have already.", Kind.ALREADY_DONE)
    if new.copy.made < old.copy.made:
        raise Refusal(f"{name} is older than the copy that you have.", Kind.ALREADY_DONE)


def _is_for_the_same_player(one: Company, other: Company) -> bool:
    return bool(one.copy and other.copy and (one.id, one.copy.hero) == (other.id, other.copy.hero))


def _merged(own: str, arriving: str, seen: Iterable[str]) -> str:
    """The player's text, and below it whatever lines the Loremaster has added."""
    lines = arriving.splitlines()
    known = {line for text in (own, *seen) for line in text.splitlines()}
    added = [line for line in lines if line not in known]
    if added and known <= set(lines):
        return arriving
    return "\n".join(filter(None, (own, *added))) if added else own


class NewerCopy:
    """What taking it in would do. `take` does it."""

    def __init__(self, session: Session, path: Path) -> None:
        self._session = session
        self._seen = session.game.state
        with Session(path) as newer:
            _require_newer(session.game.company, newer.game.company, path.name)
            if standing_acts(newer):
                raise Refusal(
                    f"{path.name} has been played in, so it has choices of its own. "
                    "Go on in that file, or take in the copy as the Loremaster sent it."
                )
            assert session.game.company.copy
            self._key = session.game.company.copy.hero
            self._state = newer.whole_state()
            pictures = list(filter(None, [newer.map_picture(self._state)]))
            receipts = newer.chronicle.receipts_for(self._key)
            entries = to_carry(newer.chronicle, self._key)
            journal = [each.act for each in entries if each.kind == WriteJournal.order_name()]
            # By their acts in the newer copy: the keys of the player's own entries.
            self._own_entries = {act: key_of(ticket) for act in journal if (ticket := newer.chronicle.ticket_of(act))}
            orders = {act: newer.chronicle.order_of(act) for act in self._own_entries}
            self._carried = Carried(entries, receipts, pictures, orders)
        self.after = session.game.with_state(self._state)
        self.unsent: list[Unsent] = []
        self._to_withdraw = self._find_what_to_withdraw()
        self._own_words = self._keep_own_words()
        self._keep_unsent_choices()
        self._leave_out_changed_entries()
        self._news = self._find_news()

    @property
    def hero(self) -> Hero:
        return self.after.hero(self._key)

    @property
    def has_choices_to_keep(self) -> bool:
        return any(each.action and not isinstance(each.action, _ALWAYS_KEPT) for each in self.unsent)

    def news(self) -> list[str]:
        """What has happened to the hero in the campaign, and was not in the old copy."""
        return self._news

    def _orders_given(self) -> dict[str, str]:
        """By ticket, what each said, whether it stands or not. The oldest comes first."""
        copy = self._seen.company.copy
        assert copy
        given = dict(copy.open_orders)
        for act in self._session.chronicle.acts():
            if act.ticket and not act.takes_back and without_own_words(msgspec.json.decode(act.order)):
                given[act.ticket] = act.first_line
        return given

    def _has_receipt(self, ticket: str) -> bool:
        return digest(ticket) in self._carried.receipts

    def _find_what_to_withdraw(self) -> dict[str, str]:
        """By ticket: the orders that the player has taken back, and that the Loremaster may not know to be so.

        A choice that the newer copy has already comes back. A journal entry that is struck out does not.
        """
        copy = self._seen.company.copy
        assert copy
        given = self._orders_given()
        # Orders are always sent all together, so none that is older than one which has arrived is still on its way.
        in_the_post = list(takewhile(lambda ticket: not self._has_receipt(ticket), reversed(given)))
        in_force = {act.ticket for act in standing_acts(self._session)}
        of_the_journal = {act.ticket for act in self._session.chronicle.acts() if is_journal(act)}
        choices = (ticket for ticket in in_the_post if not (ticket in of_the_journal or is_a_striking(ticket)))
        found = {ticket: given[ticket] for ticket in choices if ticket not in in_force}
        keys_in_the_post = set(map(key_of, in_the_post))
        for ticket, text in struck_out_in(copy, self._session.chronicle).items():
            may_stand = key_of(ticket) in keys_in_the_post or self._has_receipt(arrival_ticket(key_of(ticket)))
            if may_stand and not self._has_receipt(ticket):
                found[ticket] = text
        return found

    def _leave_out_changed_entries(self) -> None:
        """The newer copy does not bring the old words of an entry that the player has since edited or struck out."""
        changed = set(map(key_of, (*self._to_withdraw, *(each.ticket for each in self.unsent))))
        entries = [each for each in self._carried.entries if self._own_entries.get(each.act) not in changed]
        self._carried = self._carried._replace(entries=entries)

    def _find_news(self) -> list[str]:
        known = Counter(entry.text for entry in to_carry(self._session.chronicle, self._key))
        fresh = []
        for entry in self._carried.entries:
            known[entry.text] -= 1
            if known[entry.text] < 0 and entry.kind != DICE_SENT:
                fresh.append(entry.text)
        return fresh

    def differences(self) -> list[Difference]:
        return differences_between(self._session.game, self.after, self._key)

    def _keep_own_words(self) -> list[Action]:
        own = self._session.game.hero(self._key)
        arriving = self.hero
        versions = list(self._session.chronicle.earlier_versions(own))
        written: dict[str, Any] = {}
        for field in sorted(PLAYERS_OWN_FIELDS.intersection(own.__struct_fields__)):
            mine, theirs = getattr(own, field), getattr(arriving, field)
            seen = [getattr(each, field) for each in versions]
            is_a_new_picture = theirs and theirs not in seen and all(each == mine for each in seen)
            if isinstance(mine, str):
                written[field] = _merged(mine, theirs, seen)
            elif not is_a_new_picture:
                written[field] = mine
        if not (changed := {field: text for field, text in written.items() if text != getattr(arriving, field)}):
            return []
        action = actions_of(self._session.edition.id)[CORRECTION](**{"hero": self._key, **changed})
        self.after.run(action)
        return [action]

    def _keep_unsent_choices(self) -> None:
        session = self._session
        dealt_with = set(self._carried.receipts)
        catalogue = actions_of(session.edition.id)
        for act in standing_acts(session):
            order = without_own_words(msgspec.json.decode(act.order))
            if order and digest(act.ticket) not in dealt_with and order["do"] in catalogue:
                if order.get("hero"):
                    # The Loremaster may have renamed them.
                    order["hero"] = self._key
                action = read_order(session.edition.id, order)
                obstacle = self._keep(act, action)
                self.unsent.append(Unsent(act.first_line, act.ticket or "", obstacle, None if obstacle else action))

    def _keep(self, act: StoredAct, action: Action) -> str:
        """Returns why it cannot be kept, if it cannot."""
        if action.authority() is Authority.CAMPAIGN:
            return "That is the Loremaster's to do."
        if self._is_out_of_date(act, action):
            return _GONE_BY
        try:
            self.after.run(action)
        except Refusal as refusal:
            return refusal.message
        return ""

    def _is_out_of_date(self, act: StoredAct, action: Action) -> bool:
        """Once a phase has ended, an old roll does not count again, and an old hurt has had its rest."""
        if parts.phases_ended(self._session.game) == parts.phases_ended(self.after):
            return False
        is_a_hurt = any(change.path == ("endurance",) for change in read_changes(act.changes))
        return bool(action.dice) or isinstance(action, TableAction) or (is_a_hurt and not action.is_an_edit())

    def _without_choices(self) -> list[Unsent]:
        """Tried anew, since a step of the plan may rest on a rank that is now not bought."""
        game = self._session.game.with_state(self._state)
        unsent = []
        for each in self.unsent:
            if isinstance(each.action, _ALWAYS_KEPT) and not game.refusal_of(each.action):
                game.run(each.action)
                unsent.append(each)
            else:
                unsent.append(each._replace(action=None))
        return unsent

    def take(self, *, with_choices: bool = True) -> list[Line]:
        """The player's own words and plan are kept either way."""
        if self._session.game.state != self._seen:
            raise Refusal("Another program has changed your copy meanwhile. Close this, and look again.")
        year = self._state.company.year
        arrival = Line(text=f"A newer copy was taken in. It is {year}.", year=year, heroes=(self._key,))
        unsent = self.unsent if with_choices else self._without_choices()
        lost = (each for each in unsent if not each.action)
        lines = [arrival, *(replace(arrival, text=f"Not kept: “{each.text}” {each.obstacle}".strip()) for each in lost)]
        actions = [*self._own_words, *(each.action for each in unsent if each.action)]
        return self._session.start_anew(self._with_open_orders(), self._carried, lines, actions)

    def _with_open_orders(self) -> Campaign[Any, Any]:
        """Orders may have crossed this copy in the post, and the player must still be able to take them back."""
        new = self._state.company.copy
        assert new
        kept = {each.ticket for each in self.unsent if each.action and not isinstance(each.action, WriteJournal)}
        given = self._orders_given() | self._to_withdraw
        still_open = {ticket: text for ticket, text in given.items() if ticket in kept or ticket in self._to_withdraw}
        return replace(self._state, company=replace(self._state.company, copy=replace(new, open_orders=still_open)))


def is_another_copy_of(session: Session, path: Path) -> bool:
    """Whether that file is the same player's, and so one to take in and not to open."""
    if not session.game.company.copy or path.resolve() == session.path.resolve():
        return False
    try:
        with Session(path) as other:
            return _is_for_the_same_player(session.game.company, other.game.company)
    except Refusal:
        return False
