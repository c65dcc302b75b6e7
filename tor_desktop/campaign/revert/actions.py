"""The actions that take back or amend an old step or a player's order, or decline one. None is an order itself."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from tor_desktop.campaign.amend.stored import RecountedPart, Restated
from tor_desktop.campaign.revert.reversal import InTheWay, Reversal, Reverser
from tor_desktop.campaign.secrecy import public_state
from tor_desktop.rules.action import Action, Authority
from tor_desktop.rules.company.members import require_hero_name
from tor_desktop.rules.company.removal import refers_to_a_removed_hero
from tor_desktop.rules.game import BaseGame, Line
from tor_desktop.rules.record import Label, Remark
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import COMPANY, ENTITY_KINDS, Campaign, Hero, records_in
from tor_desktop.rules.words import because, sum_of
from tor_desktop.store.changes import Change, Documents, changes_between

# Those that a revert tells of, besides the heroes' own.
_OTHER_FIGURES: dict[tuple[str, ...], str] = {
    (COMPANY, "treasure"): "Treasure",
    (COMPANY, "fellowship_spent"): "Fellowship spent",
    (COMPANY, "sittings"): "Sessions played",
    (COMPANY, "day"): "Day of the year",
    ("holdings", "rating"): "Rating",
}


def _name_of(game: BaseGame, change: Change) -> str:
    """Empty for a figure that is only the program's own bookkeeping."""
    if change.table == "heroes":
        return game.hooks.name_of_figure(game, change.path)
    return _OTHER_FIGURES.get((change.table, *change.path), "")


def _figures_moved(before: Campaign[Any, Any], after: BaseGame) -> Iterator[str]:
    for change in changes_between(public_state(before), public_state(after.state)):
        # A rank of 0 may not be written down at all.
        was, now = (0 if each is UNSET else each for each in (change.before, change.after))
        if type(was) is type(now) is int and was != now and (name := _name_of(after, change)):
            owner = records_in(after.state, change.table)[change.key]
            yield f"{owner.name}, {name} {was} → {now}"


def _put_back(game: BaseGame, documents: Documents) -> None:
    try:
        for (table, key), document in documents.items():
            old = records_in(game.state, table).get(key)
            if document is UNSET:
                game.remove(records_in(game.state, table)[key])
            elif table == COMPANY:
                game.change_company(**msgspec.structs.asdict(msgspec.convert(document, type(game.company))))
            else:
                game.put(msgspec.convert(document, type(old) if old else ENTITY_KINDS[table]))
    except msgspec.ValidationError as error:
        raise Refusal(f"That would take a figure past its limit ({error}).") from error


def _note_waivers(game: BaseGame, reverser: Reverser) -> None:
    left = (replace(each, amount=each.amount - reverser.made_good[each]) for each in game.company.waivers)
    waivers = (*(each for each in left if each.amount), *reverser.waived)
    if waivers != game.company.waivers:
        game.change_company(waivers=waivers)


def _outcome(game: BaseGame, before: Campaign[Any, Any], heroes: list[Hero], *, had_changes: bool) -> str:
    """The figures are told as they will stand, within their maximums."""
    settled = game.with_state(game.state)
    for hero in heroes:
        game.hooks.settle_hero(settled, hero, before.heroes[hero.id])
    if figures := "; ".join(_figures_moved(before, settled)):
        return f"So: {figures}."
    return "Nothing of it was left to take back." if settled.state == before and had_changes else ""


class TakeBack(Action):
    """To `waive` is to take back whatever can be, and let the rest stand."""

    summary: str
    # The latest first.
    reversals: list[Reversal]
    # It leaves a phase that is over as it was written. These are laid over that when it is read.
    of_past_phases: tuple[Change, ...] = ()
    waive: bool = False
    # Whether what is taken back was told to the Loremaster alone.
    secret: bool = False
    # Those of the sentences that the summary quotes.
    topics: tuple[str, ...] = ()
    reason: Remark = ""
    usual_authority = Authority.SHEET

    def opening(self) -> str:
        raise NotImplementedError

    def apply(self, game: BaseGame) -> None:
        before = game.state
        reverser = Reverser(game)
        for reversal in self.reversals:
            reverser.take_back(reversal)
        if barring := reverser.barring if self.waive else reverser.obstacles:
            first = barring[0]
            raise InTheWay(first.change, " ".join(each.message for each in barring), spent=first.spent)
        _put_back(game, reverser.documents)
        if refers_to_a_removed_hero(game.state):
            raise Refusal("That would give something back to a hero who has since been removed.", Kind.NOT_ALLOWED)
        _note_waivers(game, reverser)
        heroes = [game.state.heroes[key] for table, key in reverser.documents if table == "heroes"]
        for hero in heroes:
            require_hero_name(game, hero.name, but=hero)
        sentences = [_outcome(game, before, heroes, had_changes=any(each.changes for each in self.reversals))]
        for waiver, amount in (+reverser.made_good).items():
            sentences.append(f"Not given back, since an earlier revert waived it: {sum_of(amount, waiver.currency)}.")
        if reverser.obstacles:
            sentences += ["Waived:", *(each.message for each in reverser.obstacles)]
        self.tell(game, heroes, " ".join(filter(None, sentences)))

    def tell(self, game: BaseGame, heroes: list[Hero], outcome: str) -> None:
        why = self.reason and f"The reason{because(self.reason)}"
        headline = self.reason and f"An earlier step was taken back{because(self.reason)}"
        text = " ".join(filter(None, (self.opening(), why, outcome)))
        game.say(text, *heroes, secret=self.secret, topics=self.topics, headline=headline)


class Revert(TakeBack, tag="revert"):
    step: int
    # If that step is itself a revert: the summary of the one that it all goes back to, and whether that now stands.
    first: str = ""
    brings_back: bool = False

    def opening(self) -> str:
        if self.brings_back:
            return f"Brought back “{self.first}”"
        if self.first:
            return f"Reverted again “{self.first}”"
        return f"Reverted “{self.summary}”"


class Withdraw(TakeBack, tag="withdraw"):
    """A player has undone, in their copy, an order that was already applied here."""

    act: int

    def opening(self) -> str:
        return f"Withdrawn by the player: “{self.summary}”"


# The kinds of their sentences.
TAKINGS_BACK = (Revert.order_name(), Withdraw.order_name())


class Amend(TakeBack, tag="amend"):
    """What it takes back is the difference between the accounts as they are and as they should be."""

    act: int
    # That act's order with the right figures, and what it then says.
    order: dict[str, Any]
    retelling: tuple[Line, ...]
    # In words: each figure, as it was and as it is.
    figures: str
    # What the act is called in a ledger.
    title: str
    # The steps whose own figures come out otherwise because of it.
    recounted: tuple[int, ...] = ()
    restated: tuple[Restated, ...] = ()
    parts: tuple[RecountedPart, ...] = ()
    # The later acts that wrote the story of a result which no longer happened.
    untold: tuple[int, ...] = ()

    usual_authority = Authority.CAMPAIGN

    def opening(self) -> str:
        return f"Amended “{self.summary}” {self.figures}{because(self.reason)}"

    def tell(self, game: BaseGame, heroes: list[Hero], outcome: str) -> None:
        """The outcome has everyone's figures, so it is no part of what a hero's player gets."""
        waived = ", in part waived" if self.waive else ""
        headline = f"{self.title}, {self.figures}{waived}{because(self.reason)}"
        game.say(self.opening(), *heroes, secret=self.secret, topics=self.topics, headline=headline)
        if outcome:
            game.say(outcome, secret=self.secret)


class Decline(Action, tag="decline"):
    """The Loremaster leaves out one order of a player's. It has that order's ticket, so it is not offered again."""

    sender: str
    summary: str
    # Nobody left it out: the campaign had it already.
    is_counted: bool = False
    # The campaign's figure, if the Loremaster chose that in place of the player's.
    kept: Label = ""

    notable = True

    def apply(self, game: BaseGame) -> None:
        why = "Counted here already:" if self.is_counted else "Left out by the Loremaster:"
        if self.kept:
            why = f"The Loremaster kept {self.kept}, in place of"
        game.say(f"{why} “{self.summary}”", game.hero(self.sender))
