"""A fillable sheet that has come back. Only what its player changed is applied, and each change only once."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import Delivery
from tor_desktop.campaign.revert.actions import Decline
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.orders_file import terms_of
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.slips import fields_of, value_of
from tor_desktop.exchange.typed_figures import Figure, read_figure
from tor_desktop.exchange.written_lines import Written, news_in, written_on
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import quoted, signed, spoken
from tor_desktop.sheet.composed import Box, Rank, Tick, pip_key
from tor_desktop.sheet.fillable import GAINS, with_room_to_type
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import Origin, StoredAct

_REASON = "typed on the sheet"
_SOURCE = "fillable sheet"
# In a ticket, before the figure that a field had come to.
_FIGURE = "="
# What is gained and lost in turns, as points and Treasure are: a change on the sheet adds to one made here.
_TALLIES = ("shadow", "scars", "permanent_shadow", "courage")
_GIFTS = {"valour": "reward", "wisdom": "virtue"}
_Place = Box | Tick | Rank


@dataclass(frozen=True)
class Change:
    """`remark` says what the reader should know of it."""

    # It stays the same whichever others are left out.
    number: int
    hero: str
    label: str
    here: str
    typed: str
    remark: str = ""
    # It writes over what was changed here since the sheet was printed, or takes back an earlier sending.
    would_lose: bool = False
    action: Action | None = None
    can_be_declined: bool = False

    @property
    def changes_the_hero(self) -> bool:
        """Any other action only notes that the sheet has been read, so that it does not count later."""
        return self.action is not None and not isinstance(self.action, Decline)

    @property
    def told(self) -> str:
        change = f"{self.here} → {self.typed}" if self.here else self.typed
        return f"{self.number}. {self.hero}, {self.label}: {change}. {self.remark}".strip()


class _Reading(NamedTuple):
    """What a field has come to, and the signed sum that said so, if any."""

    total: int
    step: str = ""


def _pips(page: Returned, rank: Rank) -> list[str | None]:
    return [page.typed.get(pip_key(rank, place)) for place in range(1, rank.most + 1)]


def _typed_in(page: Returned, place: _Place) -> Figure | None:
    """None where nothing is said."""
    if isinstance(place, Rank):
        pips = _pips(page, place)
        if None in pips:
            return None
        filled = sum(map(bool, pips))
        if not all(pips[:filled]):
            raise Refusal("There is a gap in the pips, so the rank that is meant cannot be told.")
        return Figure(filled)
    text = page.typed.get(place.key)
    if isinstance(place, Tick):
        return None if text is None else Figure(int(bool(text)))
    return read_figure(text) if text and text.strip() else None


def _as_written(page: Returned, place: _Place) -> str:
    if isinstance(place, Rank):
        return "".join("◆" if pip else "◇" for pip in _pips(page, place))
    return quoted(page.typed[place.key])


def _reading(figure: Figure, earlier: Sequence[_Reading]) -> _Reading:
    """A signed sum is added to what the player last saw in the box."""
    if not figure.step:
        return _Reading(figure.amount)
    last = earlier[-1]
    if figure.step == last.step:
        return last
    if last.step and figure.step.startswith((f"{last.step}+", f"{last.step}-")):
        return _Reading(last.total - read_figure(last.step).amount + figure.amount, figure.step)
    if step := last.step or next((each.step for each in earlier if each.step == figure.step), ""):
        raise Refusal(f"An earlier sending had {step}, so this may be new or not. The box needs the total.")
    return _Reading(last.total + figure.amount, figure.step)


def _is_as_printed(page: Returned, place: _Place) -> bool:
    try:
        return _typed_in(page, place) in (None, Figure(page.slip.printed[place.key] or 0))
    except Refusal:
        return False


def _shown(place: _Place, value: int) -> str:
    return ("no", "yes")[bool(value)] if isinstance(place, Tick) else str(value)


def _of_a_higher_rank(key: str) -> str:
    if gift := _GIFTS.get(key):
        return f"No points are paid for it, and it brings no {gift}: add that on the hero's page, in Edit."
    return "No points are paid for it."


@dataclass
class ReturnedSheets:
    """The sheets of one PDF whose heroes are here. The Loremaster has `declined` the changes with those numbers."""

    session: Session
    pages: Sequence[Returned]
    declined: Collection[int] = ()
    changes: list[Change] = field(default_factory=list)
    delivery = Delivery(origin=Origin(_SOURCE), is_a_players=True)

    def __post_init__(self) -> None:
        chronicle = self.session.chronicle
        taken_back = chronicle.taken_back()
        acts = chronicle.acts(source=_SOURCE)
        self._standing = [act for act in acts if not taken_back.covers(act.step, act.id)]
        self._count = len(acts)
        self._trial = self.session.game.fork()
        self._numbers = count(1)
        for page in self.pages:
            self.changes += filter(None, self._of_a_page(page))

    def without(self, declined: Collection[int] = ()) -> "ReturnedSheets":
        """As things stand now."""
        return ReturnedSheets(self.session, self.pages, declined)

    def actions(self, *, even_if_it_loses: bool = True) -> list[Action]:
        return [each.action for each in self.changes if each.action and (even_if_it_loses or not each.would_lose)]

    @property
    def would_lose(self) -> bool:
        return any(each.would_lose for each in self.changes)

    def _of_a_page(self, page: Returned) -> Iterator[Change | None]:
        public = public_game(self.session.game)
        sheet = with_room_to_type(self.session.edition.hero_sheet(public, public.hero(page.slip.hero)))
        places = [(label, place) for label, place in fields_of(sheet) if place.key in page.slip.printed]
        words = list(written_on(page, {panel.key for tier in sheet.tiers for panel in tier.panels if panel.key}))
        if not words and all(_is_as_printed(page, place) for _, place in places):
            return
        paid = self._paid_for_ranks(page, [place for _, place in places if isinstance(place, Rank)])
        for label, place in sorted(places, key=lambda each: isinstance(each[1], Tick)):
            if not _is_as_printed(page, place) or self._readings(page, place.key)[1:]:
                yield self._of_a_figure(page, place, label, paid[place.key])
        for written in words:
            yield self._of_words(page, written)

    def _brought_by(self, page: Returned) -> list[StoredAct]:
        return [act for act in self._standing if str(act.ticket).startswith(f"{page.slip.id} ")]

    def _readings(self, page: Returned, key: str) -> list[_Reading]:
        """As printed, and then at each sending: a player may type on in the same file. The tickets tell."""
        readings = [_Reading(page.slip.printed[key] or 0)]
        for act in self._brought_by(page):
            *_, figure, its_key = str(act.ticket).split(" ", 3)
            if its_key == key and figure.startswith(_FIGURE):
                _, total, step = figure.split(_FIGURE)
                readings.append(_Reading(int(total), step))
        return readings

    def _paid_for_ranks(self, page: Returned, ranks: Sequence[Rank]) -> Counter[str]:
        """By currency: what was paid here for ranks that are newly ticked on the sheet too."""
        on_both_sides: set[tuple[str, int | str]] = set()
        for rank in ranks:
            with suppress(Refusal):
                ticked = (_typed_in(page, rank) or Figure(0)).amount
                steps = range(self._readings(page, rank.key)[-1].total + 1, min(ticked, rank.filled) + 1)
                on_both_sides.update((rank.key.rpartition("/")[2], step) for step in steps)
        paid: Counter[str] = Counter()
        for act in reversed(self.session.chronicle.acts(about=page.slip.hero) if on_both_sides else ()):
            terms = terms_of(self.session.game, page.slip.hero, read_changes(act.changes))
            if not on_both_sides.isdisjoint(terms.reaches.items()):
                on_both_sides.difference_update(terms.reaches.items())
                paid.update(terms.paid)
        return paid

    def _tried(self, page: Returned, change: Change, order: dict[str, object], ticket: str) -> Change:
        """One that the rules refuse is left out, and says why."""
        try:
            reason = {"reason": _REASON} if order["do"] == "edit-hero" else {}
            action = read_order(self.session.edition.id, {**order, **reason, "hero": page.slip.hero, "ticket": ticket})
            trial: BaseGame = self._trial.fork()
            trial.run(action)
        except Refusal as refusal:
            return replace(change, remark=f"Left out: {refusal.message}", would_lose=False)
        self._trial = trial
        return replace(change, action=action)

    def _passed_over(self, page: Returned, change: Change, remark: str, summary: str, ticket: str) -> Change:
        # Only the Loremaster's own campaign can note that.
        noted = Decline(sender=page.slip.hero, summary=summary, ticket=ticket)
        return replace(change, remark=remark, would_lose=False, action=None if self._trial.company.copy else noted)

    def _of_a_figure(self, page: Returned, place: _Place, label: str, paid: int) -> Change | None:
        key = place.key
        hero = self._trial.hero(page.slip.hero)
        here = value_of(place) or 0
        label = spoken(key.replace("/", ", ")) if isinstance(place, Box) else label
        change = Change(next(self._numbers), hero.name, label, _shown(place, here), "")
        earlier = self._readings(page, key)
        was = earlier[-1].total
        try:
            figure = _typed_in(page, place)
            typed = _reading(figure, earlier) if figure else earlier[-1]
        except Refusal as refusal:
            return replace(change, typed=_as_written(page, place), remark=f"Left out: {refusal.message}")
        if typed.total == was:
            return None
        ticket = f"{page.slip.id} {self._count} {_FIGURE}{typed.total}{_FIGURE}{typed.step} {key}"
        summary = f"{label}: {_shown(place, typed.total)} on the sheet"
        adds_up = bool(typed.step) or key in (*self._trial.hooks.currencies, *_TALLIES)
        # A player who has struck off points for a rank has not spent them a second time.
        paid = paid if typed.total < was else 0
        moved = typed.total - was + paid
        wanted = here + moved if adds_up else typed.total
        if here in (typed.total, wanted):
            change = replace(change, typed=change.here)
            return self._passed_over(
                page, change, "It has been counted here already.", f"{summary}, counted already", ticket
            )
        change = replace(change, typed=_shown(place, wanted), can_be_declined=True)
        if change.number in self.declined:
            return self._passed_over(page, change, "Left out.", summary, ticket)
        if wanted < 0:
            why = f"the sheet takes away {-moved}, and there is only {here}" if adds_up else "it is less than nothing"
            return replace(change, remark=f"Left out: {why}.")
        if not (order := self.session.edition.order_from_the_sheet(hero, key, wanted)):
            return None
        remarks = []
        if goes_back := any(each.total == typed.total for each in earlier):
            remarks.append("It takes back what an earlier sending brought, so this may be an older save.")
        if here != was:
            outcome = f"The sheet's {signed(moved)} is added to that." if adds_up else "That would be lost."
            remarks.append(f"It has changed here from {_shown(place, was)}. {outcome}")
        if paid:
            remarks.append(f"The {paid} that were paid here for ranks are not taken again.")
        if isinstance(place, Rank) and wanted > here:
            remarks.append(_of_a_higher_rank(key))
        change = replace(change, remark=" ".join(remarks), would_lose=goes_back or (here != was and not adds_up))
        return self._tried(page, change, order, ticket)

    def _of_words(self, page: Returned, written: Written) -> Change | None:
        number = next(self._numbers)
        hero = self._trial.hero(page.slip.hero)
        if not (news := news_in(written, hero.notes, self._brought_by(page))):
            return None
        line, notes = news
        remark = "To give it effect, add it on the hero's page, in Edit." if written.key in GAINS else ""
        change = Change(number, hero.name, "Added to the notes", "", quoted(line, 400), remark, can_be_declined=True)
        ticket = written.ticket(f"{page.slip.id} {self._count}")
        if number in self.declined:
            return self._passed_over(page, change, "Left out.", line, ticket)
        return self._tried(page, change, {"do": "edit-hero", "notes": notes}, ticket)
