"""Changing an old journal entry: its words, its day, or whether it is secret."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.entry_tickets import is_a_striking, key_of, striking_ticket, version_ticket
from tor_desktop.campaign.retelling import JOURNAL_WORDS, REWRITING
from tor_desktop.campaign.revert.actions import Withdraw
from tor_desktop.campaign.revert.plan import is_journal
from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.company.titles import LONGEST_STORY
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.record import Label
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import PlayersCopy


class EditJournal(Action, tag=REWRITING):
    """It is no order, since only the chronicle can say what an act holds. With no text, the entry is struck out."""

    act: int
    text: Annotated[str, Meta(max_length=LONGEST_STORY)]
    day: Label = ""
    secret: bool = False
    # The id of whoever the entry is about.
    hero: str = ""

    usual_authority = Authority.SHEET

    def as_written(self) -> WriteJournal:
        return WriteJournal(
            text=self.text, day=self.day, hero=self.hero or None, secret=self.secret, ticket=self.ticket
        )

    def apply(self, game: BaseGame) -> None:
        heroes = [game.state.heroes[self.hero]] if self.hero in game.state.heroes else []
        entry = self.as_written()
        if self.text.strip():
            game.say(entry.sentence, *heroes, secret=self.secret, headline=entry.headline, tale=self.text)
        else:
            game.say("A journal entry is struck out.", *heroes, secret=True)


def _written_here(chronicle: Chronicle) -> dict[str, int]:
    """By the key of each entry with a ticket: the act that wrote the version which stands, if it was not carried."""
    covers = chronicle.taken_back().covers
    standing = (act for act in chronicle.acts() if is_journal(act) and not covers(act.step, act.id))
    return {key_of(act.ticket): act.id for act in standing if act.ticket}


def _act_that_stands(chronicle: Chronicle, act: int) -> int:
    """The one that wrote the entry. In a player's copy each edit writes it anew."""
    act = next((each.amends for each in chronicle.rewritings() if each.act == act), act)
    if not chronicle.taken_back().covers(chronicle.step_of(act), act):
        return act
    if latest := _written_here(chronicle).get(key_of(chronicle.ticket_of(act))):
        return latest
    raise Refusal("That entry has been struck out or taken back, so there is nothing to change.", Kind.ALREADY_DONE)


def editing(chronicle: Chronicle, act: int) -> EditJournal:
    """With the entry as it now stands. The act may be that of the entry, or of any change to it."""
    act = _act_that_stands(chronicle, act)
    entry, *_ = chronicle.story_entries_of([act])
    if entry.carried and not chronicle.ticket_of(act):
        raise Refusal("You did not write that entry. Ask the Loremaster to change it.", Kind.NOT_ALLOWED)
    order = msgspec.json.decode(chronicle.latest_order_of(act))
    secret = order.get("secret", False)
    return EditJournal(act=act, text=order["text"], day=order.get("day", ""), secret=secret, hero=entry.heroes)


def entries_in(chronicle: Chronicle, step: int) -> list[EditJournal]:
    written = (each for each in chronicle.entries_of(step) if each.kind in JOURNAL_WORDS)
    found = [editing(chronicle, each.act) for each in written]
    if not found:
        raise Refusal(f"Step {step} is no journal entry.", Kind.NOT_ALLOWED)
    return found


def marking(chronicle: Chronicle, step: int, *, secret: bool) -> list[EditJournal]:
    changed = [replace(each, secret=secret) for each in entries_in(chronicle, step) if each.secret != secret]
    if not changed:
        raise Refusal(f"That entry is {'secret' if secret else 'public'} already.", Kind.ALREADY_DONE)
    return changed


def rewriting(game: BaseGame, chronicle: Chronicle, edit: EditJournal) -> list[Action]:
    """In a player's copy the entry is written anew, since only orders reach the Loremaster."""
    if not game.company.copy:
        return [edit]
    act = _act_that_stands(chronicle, edit.act)
    said, *_ = chronicle.story_entries_of([act])
    if edit.secret and not said.secret:
        raise Refusal("Only the Loremaster can make an entry secret, and this is a player's copy.", Kind.NOT_ALLOWED)
    # It quotes the entry, and players get only a journal's latest words.
    withdrawal = Withdraw(act=act, summary=said.text.partition("\n")[0], reversals=[], secret=True)
    if not edit.text.strip():
        return [withdrawal]
    ticket = version_ticket(key_of(chronicle.ticket_of(act)), game.new_id())
    return [withdrawal, replace(edit.as_written(), ticket=ticket)]


def struck_out_in(copy: PlayersCopy, chronicle: Chronicle) -> dict[str, str]:
    """By its striking ticket: how each entry began that the player has struck out or taken back."""
    struck = {ticket: text for ticket, text in copy.open_orders.items() if is_a_striking(ticket)}
    taken_back = chronicle.taken_back()
    reverted = (act.id for step in taken_back.steps for act in chronicle.acts(step=step))
    for said in chronicle.story_entries_of({*taken_back.acts, *reverted}):
        if said.kind == WriteJournal.order_name():
            struck[striking_ticket(key_of(chronicle.ticket_of(said.act)))] = said.text.partition("\n")[0]
    standing = _written_here(chronicle)
    return {ticket: text for ticket, text in struck.items() if key_of(ticket) not in standing}
