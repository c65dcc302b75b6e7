"""What a player's orders ask of the journal entries that they have sent before."""

from collections.abc import Iterator
from typing import NamedTuple

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.entry_tickets import key_of, restoring_ticket, striking_ticket
from tor_desktop.campaign.journal import EditJournal
from tor_desktop.campaign.revert.actions import Decline
from tor_desktop.exchange.orders_file import Order, Orders
from tor_desktop.exchange.posted_entries import PostedEntry, posted_entries
from tor_desktop.rules.action import Action
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.words import quoted

_LONGEST_QUOTATION = 300


def _quotation(text: str) -> str:
    return quoted(" ".join(text.split()), _LONGEST_QUOTATION)


class EntryChange(NamedTuple):
    """New words for an entry, or none if it is to be struck out. It keeps its place, and stays secret if it is."""

    entry: PostedEntry
    edit: EditJournal
    # Its place in the file, or 0 if it is not in the file.
    number: int = 0

    @property
    def _words_now(self) -> tuple[str, str]:
        return ("", "") if self.entry.is_reverted else self.entry.now.words

    @property
    def changes_nothing(self) -> bool:
        return (self.edit.text, self.edit.day) == self._words_now

    @property
    def objection(self) -> str:
        """What the Loremaster has done that it would undo, if anything."""
        entry = self.entry
        if self.changes_nothing:
            return ""
        if entry.is_reverted:
            return "you reverted the step that brought this entry"
        if entry.has_the_loremasters_words:
            return "you have reworded this entry" if entry.now.text.strip() else "you have struck this entry out"
        first = next((each for each in entry.receipts if each.ticket == self.edit.ticket), None)
        was_declined = first and first.do == Decline.order_name()
        return "you have left these words out before" if was_declined and self.number else ""

    @property
    def told(self) -> str:
        """For the Loremaster alone."""
        now = self.entry.now
        text = next((each.text for each in reversed(self.entry.versions) if each.text.strip()), "")
        here = _quotation(WriteJournal(text=text, day=now.day, secret=now.secret).sentence)
        if not self.edit.text:
            return f"Struck out by the player: {here}"
        new = f"Edited by the player: “{self.edit.as_written().sentence}”"
        return f"{new} {'Here it reads' if any(self._words_now) else 'It last read'}: {here}"

    def applying(self) -> Action:
        return self.edit.as_written() if self.entry.is_reverted else self.edit

    def declining(self, sender: str) -> Decline:
        """It quotes nothing, since players may read it, and the entry may be a secret or become one."""
        summary = "A change to a journal entry." if self.edit.text else "The striking out of a journal entry."
        return Decline(sender=sender, summary=summary, ticket=self.edit.ticket, is_counted=self.changes_nothing)


class EntryChanges:
    """The file says how the player would have each entry stand. That is held against what they last asked for."""

    def __init__(self, chronicle: Chronicle, orders: Orders, source: str) -> None:
        self._chronicle = chronicle
        self._heading = orders.heading
        self._source = source
        is_from_a_copy = orders.heading.copy and orders.heading.sender
        self._entries = posted_entries(chronicle, orders.heading.sender) if is_from_a_copy else {}
        self._orders = {key_of(order.action.ticket): order for order in orders.orders if self.covers(order)}

    def covers(self, order: Order) -> bool:
        """Whether it is a version of an entry that is here already."""
        return isinstance(order.action, WriteJournal) and key_of(order.action.ticket) in self._entries

    def __iter__(self) -> Iterator[EntryChange]:
        for entry in self._entries.values():
            last = entry.receipts[-1]
            # Orders from an older copy may have been overtaken in the post.
            is_overtaken = self._heading.sent < (last.sent or "")
            if not is_overtaken and (change := self._asked_of(entry)) and change.edit.ticket != last.ticket:
                yield change

    def _asked_of(self, entry: PostedEntry) -> EntryChange | None:
        if order := self._orders.get(entry.key):
            assert isinstance(order.action, WriteJournal)
            change = self._change(entry, order.action.ticket, order.action.text, order.action.day)
            return change._replace(number=order.number)
        if striking_ticket(entry.key) in self._heading.withdrawn:
            return self._change(entry, striking_ticket(entry.key))
        return self._undoing(entry)

    def _undoing(self, entry: PostedEntry) -> EntryChange | None:
        """If this copy has written or changed the entry and no longer tells of it, the player has undone that."""
        applied = (each for each in entry.receipts if each.do != Decline.order_name())
        asked = next((each for each in applied if each.source == self._source), None)
        if asked is None:
            return None
        if earlier := [each for each in entry.versions if each.act < asked.act]:
            change = self._change(entry, restoring_ticket(entry.key), *earlier[-1].words)
            return None if change.changes_nothing else change
        return self._change(entry, striking_ticket(entry.key))

    def _change(self, entry: PostedEntry, ticket: str, text: str = "", day: str = "") -> EntryChange:
        act = entry.versions[0].act
        said, *_ = self._chronicle.story_entries_of([act])
        edit = EditJournal(act=act, text=text, day=day, secret=entry.now.secret, hero=said.heroes, ticket=ticket)
        return EntryChange(entry, edit)
