"""The journal entries that a player has sent, as the Loremaster's campaign has them."""

from typing import NamedTuple

import msgspec

from tor_desktop.campaign.careers import to_carry
from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.entry_tickets import arrival_ticket, key_of
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.store.hero_history import Carried, Receipt, carried_order
from tor_desktop.store.rows import digest


class Version(NamedTuple):
    """An entry as one act left it. With no text, it is struck out."""

    act: int
    text: str
    day: str
    secret: bool

    @property
    def words(self) -> tuple[str, str]:
        return (self.text, self.day) if self.text.strip() else ("", "")


class PostedEntry(NamedTuple):
    key: str
    # Of each order about it that has been applied or declined. The oldest comes first.
    receipts: list[Receipt]
    # The player's and the Loremaster's. The oldest comes first.
    versions: list[Version]
    # Whether the step that brought it has been reverted.
    is_reverted: bool

    @property
    def now(self) -> Version:
        return self.versions[-1]

    @property
    def has_the_loremasters_words(self) -> bool:
        sent = {each.act for each in self.receipts}
        *_, players = (each for each in self.versions if each.act in sent)
        return players.words != self.now.words


def _version(chronicle: Chronicle, act: int) -> Version:
    order = msgspec.json.decode(chronicle.order_of(act))
    return Version(act, order["text"], order.get("day", ""), order.get("secret", False))


def posted_entries(chronicle: Chronicle, hero: str) -> dict[str, PostedEntry]:
    """By key."""
    by_key: dict[str, list[Receipt]] = {}
    found = {}
    with chronicle.reading():
        for receipt in chronicle.receipts_in_full(hero):
            by_key.setdefault(key_of(receipt.ticket), []).append(receipt)
        taken_back = chronicle.taken_back()
        rewritings = chronicle.rewritings()
        for key, receipts in by_key.items():
            if written := [each for each in receipts if each.do == WriteJournal.order_name()]:
                first = written[-1]
                acts = [first.act, *(each.act for each in rewritings if each.amends == first.act)]
                versions = [_version(chronicle, act) for act in acts]
                found[key] = PostedEntry(key, receipts, versions, taken_back.covers(first.step, first.act))
    return found


def history_for_a_copy(chronicle: Chronicle, hero: str) -> Carried:
    """Of an entry's versions only the last has a receipt, so a player who has gone back to another sends it again."""
    entries = posted_entries(chronicle, hero).values()
    outdated = {each.ticket for entry in entries for each in entry.receipts}
    outdated -= {entry.receipts[-1].ticket for entry in entries}
    tickets = [ticket for ticket in chronicle.receipts_for(hero) if ticket not in outdated]
    tickets += (arrival_ticket(entry.key) for entry in entries)
    orders = {
        entry.versions[0].act: carried_order(ticket=arrival_ticket(entry.key), text=entry.now.text, day=entry.now.day)
        for entry in entries
    }
    return Carried(to_carry(chronicle, hero), list(map(digest, tickets)), orders=orders)
