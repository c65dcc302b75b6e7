"""Changing an old journal entry: its words, its day, or whether it is secret."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.retelling import JOURNAL_WORDS, REWRITING
from tor_desktop.campaign.revert.plan import withdrawal_of
from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.company.titles import LONGEST_STORY
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.record import Label
from tor_desktop.rules.refusal import Kind, Refusal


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
        return WriteJournal(text=self.text, day=self.day, hero=self.hero or None, secret=self.secret)

    def apply(self, game: BaseGame) -> None:
        heroes = [game.state.heroes[self.hero]] if self.hero in game.state.heroes else []
        entry = self.as_written()
        if self.text.strip():
            game.say(entry.sentence, *heroes, secret=self.secret, headline=entry.headline, tale=self.text)
        else:
            game.say("A journal entry is struck out.", *heroes, secret=True)


def editing(chronicle: Chronicle, act: int) -> EditJournal:
    """With the entry as it now stands. The act may be that of the entry, or of any change to it."""
    act = next((each.amends for each in chronicle.amendments() if each.act == act), act)
    entry, *_ = chronicle.story_entries_of([act])
    if entry.carried:
        raise Refusal("That entry is in the Loremaster's campaign, so only they can change it.", Kind.NOT_ALLOWED)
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
    return [
        withdrawal_of(game, chronicle, chronicle.act(edit.act)),
        *([edit.as_written()] if edit.text.strip() else []),
    ]
