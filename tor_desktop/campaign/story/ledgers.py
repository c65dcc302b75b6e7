"""Reading the accounts of a hero, or of the company's purse, from the chronicle."""

from itertools import groupby

from tor_desktop.campaign.careers import corrections_of
from tor_desktop.campaign.chronicle import Chronicle
from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.revert.actions import TAKINGS_BACK, Amend
from tor_desktop.campaign.story.kinds import BEGINNINGS
from tor_desktop.campaign.story.readers import Readers
from tor_desktop.rules.accounts import Ledger, Posting
from tor_desktop.rules.company.records import EditCompany
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.state import COMPANY
from tor_desktop.rules.story import Sort
from tor_desktop.store import history, story_rows
from tor_desktop.store.story_rows import StoryEntry

_A_SECRET = "A step of the Loremaster's"
_TAKEN_BACK = "An earlier step was taken back"
UNTOLD = "Steps that this file does not tell of"
_CORRECTIONS = {*TAKINGS_BACK, Amend.order_name(), EditCompany.order_name()}


def currencies_of(game: BaseGame, owner: str) -> tuple[str, ...]:
    """Points come before Treasure, which is all that the purse holds."""
    return tuple(each for each in reversed(game.hooks.currencies) if owner != COMPANY or each == "treasure")


def amendable_kinds(game: BaseGame) -> set[str]:
    """A player's copy has none: its orders are taken back and given again."""
    catalogue = {} if game.company.copy else actions_of(game.company.rules)
    return {name for name, kind in catalogue.items() if kind.amendable}


def _cause(entry: StoryEntry, readers: Readers) -> str:
    """A player who is told only of their own heroes does not get the figures of others, as a revert gives them."""
    if readers.heroes is not None and entry.kind in TAKINGS_BACK:
        return entry.headline if entry.headline and not entry.secret else _TAKEN_BACK
    return entry.text if readers.may_read(entry) else _A_SECRET


def _in_brief(entry: StoryEntry) -> str:
    """A revert is told in full, since that says which step it took back."""
    if entry.kind in TAKINGS_BACK:
        return ""
    return "What the phase brought" if BEGINNINGS.get(entry.kind) is Sort.PHASE else entry.headline


class _Bookkeeper:
    def __init__(self, opening: dict[str, int], this_year: int) -> None:
        self._this_year = this_year
        self.balances = opening
        self.postings: list[Posting] = []

    def post(self, posting: Posting) -> None:
        """A late player's steps are entered in the year that they were taken in, so that the years follow on."""
        self.balances = {key: each + posting.changes.get(key, 0) for key, each in self.balances.items()}
        last_year = self.postings[-1].year if self.postings else 0
        # A later year than the present was typed by mistake.
        year = max(posting.year, last_year) if posting.year <= self._this_year else last_year or self._this_year
        self.postings.append(posting._replace(year=year, balances=self.balances))

    def bridge_to(self, balances: dict[str, int], year: int) -> None:
        """A player's copy lacks what is secret, and what was taken back."""
        if gaps := {key: each - self.balances[key] for key, each in balances.items() if each != self.balances[key]}:
            self.post(Posting(year, UNTOLD, gaps, {}))


def ledger_of(chronicle: Chronicle, game: BaseGame, owner: str, readers: Readers) -> Ledger:
    currencies = currencies_of(game, owner)
    with chronicle.reading() as file:
        found = story_rows.postings(file, owner, currencies, history.entries_in_sight(file))
        # One who is imported again starts anew.
        removed_by = history.removals(file).get(owner, 0)
        covers = chronicle.taken_back().covers
        amended = {each.amends for each in chronicle.amendments()}
    found = [(entry, shift) for entry, shift in found if entry.act > removed_by]
    holder = game.company if owner == COMPANY else game.state.heroes[owner]
    now = {currency: getattr(holder, currency) for currency in currencies}
    opening = now | {shift.field: shift.before for _, shift in reversed(found)}
    corrections = corrections_of(game.company.rules) | _CORRECTIONS
    amendable = amendable_kinds(game)
    books = _Bookkeeper(opening, game.company.year)
    for said, of_the_entry in groupby(found, lambda pair: pair[0]):
        (entry,) = chronicle.as_secret_now([said])
        shifts = [shift for _, shift in of_the_entry]
        books.bridge_to({shift.field: shift.before for shift in shifts}, entry.year)
        cause = _cause(entry, readers)
        posting = Posting(
            entry.year,
            cause,
            {shift.field: shift.after - shift.before for shift in shifts},
            {},
            entry.step,
            entry.act,
            headline=_in_brief(entry) if cause == entry.text else "",
            is_reverted=covers(entry.step, entry.act),
            is_amended=entry.act in amended,
            is_a_correction=entry.kind in corrections,
            can_be_amended=entry.kind in amendable and not covers(entry.step, entry.act),
        )
        books.post(posting)
    books.bridge_to(now, game.company.year)
    return Ledger(opening, books.postings)
