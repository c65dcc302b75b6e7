"""A fillable sheet that has come back. Only what its player changed is applied, and each change only once."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, pairwise

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import Delivery
from tor_desktop.campaign.revert.actions import Decline
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.orders_file import terms_of
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.sheet_figures import (
    Move,
    Place,
    Reading,
    Way,
    as_written,
    counted,
    is_as_printed,
    reading_of,
    shown,
    typed_in,
)
from tor_desktop.exchange.since_printing import SHEET_SOURCE, acts_since, moved_by
from tor_desktop.exchange.slips import fields_of, value_of
from tor_desktop.exchange.typed_figures import Figure
from tor_desktop.exchange.written_lines import Taken, Written, lines_taken, news_in, written_on
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, quoted, spoken
from tor_desktop.sheet.composed import Box, Rank, Tick
from tor_desktop.sheet.fillable import GAINS, with_room_to_type
from tor_desktop.store.changes import read_changes
from tor_desktop.store.history import Origin, StoredAct

_REASON = "typed on the sheet"
# In a ticket, before the figure that a field had come to.
_FIGURE = "="
# In its place, if the Loremaster left the figure out.
_LEFT_OUT = "!"
# What is gained and lost in turns, as points and Treasure are: a change on the sheet adds to one made here.
_TALLIES = ("shadow", "scars", "permanent_shadow", "courage")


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
    # Where both sides may have written down one event: the figure that each way leads to.
    ways: Mapping[Way, int] = field(default_factory=dict)
    # The Loremaster has not yet chosen between those.
    is_open: bool = False

    @property
    def changes_the_hero(self) -> bool:
        """Any other action only notes that the sheet has been read, so that it does not count later."""
        return self.action is not None and not isinstance(self.action, Decline)

    @property
    def told(self) -> str:
        change = f"{self.here} → {self.typed}" if self.here else self.typed
        return f"{self.number}. {self.hero}, {self.label}: {change}. {self.remark}".strip()


@dataclass
class ReturnedSheets:
    """The sheets of one PDF whose heroes are here. The Loremaster has `declined` the changes with those numbers."""

    session: Session
    pages: Sequence[Returned]
    declined: Collection[int] = ()
    # By number, for the changes that can go several ways.
    chosen: Mapping[int, Way] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    delivery = Delivery(origin=Origin(SHEET_SOURCE), is_a_players=True)

    def __post_init__(self) -> None:
        chronicle = self.session.chronicle
        taken_back = chronicle.taken_back()
        acts = chronicle.acts(source=SHEET_SOURCE)
        self._standing = [act for act in acts if not taken_back.covers(act.step, act.id)]
        self._count = len(acts)
        self._trial = self.session.game.fork()
        self._numbers = count(1)
        for page in self.pages:
            self.changes += filter(None, self._of_a_page(page))

    def without(self, declined: Collection[int] = ()) -> "ReturnedSheets":
        """As things stand now."""
        return ReturnedSheets(self.session, self.pages, declined, self.chosen)

    def choosing(self, chosen: Mapping[int, Way]) -> "ReturnedSheets":
        return ReturnedSheets(self.session, self.pages, self.declined, {**self.chosen, **chosen})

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
        paid = self._paid_for_ranks(page, [place for _, place in places if isinstance(place, Rank)])
        for label, place in sorted(places, key=lambda each: isinstance(each[1], Tick)):
            if not is_as_printed(page, place) or self._readings(page, place.key)[1:]:
                yield self._of_a_figure(page, place, label, paid[place.key])
        taken = lines_taken(self.session, page.slip.hero, self._brought_by(page))
        for written in words:
            yield self._of_words(page, written, taken)

    def _brought_by(self, page: Returned) -> list[StoredAct]:
        return [act for act in self._standing if str(act.ticket).startswith(f"{page.slip.id} ")]

    def _readings(self, page: Returned, key: str) -> list[Reading]:
        """As printed, and then at each sending: a player may type on in the same file. The tickets tell."""
        readings = [Reading(page.slip.printed[key] or 0)]
        for act in self._brought_by(page):
            *_, figure, its_key = str(act.ticket).split(" ", 3)
            if its_key == key and figure.startswith((_FIGURE, _LEFT_OUT)):
                total, step = figure[1:].split(_FIGURE)
                readings.append(Reading(int(total), step, figure.startswith(_LEFT_OUT), act.id))
        return readings

    def _paid_for_ranks(self, page: Returned, ranks: Sequence[Rank]) -> Counter[str]:
        """By currency: what was paid here for ranks that are newly ticked on the sheet too."""
        on_both_sides: set[tuple[str, int | str]] = set()
        for rank in ranks:
            with suppress(Refusal):
                ticked = (typed_in(page, rank) or Figure(0)).amount
                steps = range(counted(self._readings(page, rank.key))[-1].total + 1, min(ticked, rank.filled) + 1)
                on_both_sides.update((rank.key.rpartition("/")[2], step) for step in steps)
        paid: Counter[str] = Counter()
        for act in reversed(self.session.chronicle.acts(about=page.slip.hero) if on_both_sides else ()):
            terms = terms_of(self.session.game, page.slip.hero, read_changes(act.changes))
            if not on_both_sides.isdisjoint(terms.reaches.items()):
                on_both_sides.difference_update(terms.reaches.items())
                paid.update(terms.paid)
        return paid

    def _has_moved_here_too(self, page: Returned, move: Move) -> bool:
        """Whether the figure has gone the same way here: in all, or in any step since the sheet last went that way."""
        if (move.here - move.was + move.paid) * move.moved > 0:
            return True
        readings = counted(move.earlier)
        alike = (now.act for was, now in pairwise(readings) if (now.total - was.total) * move.moved > 0)
        since = max(alike, default=0)
        own = {each.act for each in readings}
        acts = (act for act in acts_since(self.session, page.slip) if act.id > since and act.id not in own)
        steps = (moved_by(act, page.slip.hero, move.place.key) for act in acts)
        return sum(abs(each) for each in steps if each * move.moved > 0) > (move.paid if move.moved < 0 else 0)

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

    def _passed_over(
        self, page: Returned, change: Change, summary: str, ticket: str, *, is_counted: bool = False
    ) -> Change:
        remark = "It has been counted here already." if is_counted else "Left out."
        noted = Decline(sender=page.slip.hero, summary=summary, ticket=ticket, is_counted=is_counted)
        # Only the Loremaster's own campaign can note that.
        return replace(change, remark=remark, action=None if self._trial.company.copy else noted)

    def _of_a_figure(self, page: Returned, place: Place, label: str, paid: int) -> Change | None:
        key = place.key
        hero = self._trial.hero(page.slip.hero)
        here = value_of(place) or 0
        label = spoken(key.replace("/", ", ")) if isinstance(place, Box) else label
        change = Change(next(self._numbers), hero.name, label, shown(place, here), "")
        earlier = self._readings(page, key)
        was = counted(earlier)[-1].total
        try:
            figure = typed_in(page, place)
            typed = reading_of(figure, earlier) if figure else earlier[-1]
        except Refusal as refusal:
            return replace(change, typed=as_written(page, place), remark=f"Left out: {refusal.message}")
        if typed.total in (was, earlier[-1].total):
            return None

        adds_up = bool(typed.step) or key in (*self._trial.hooks.currencies, *_TALLIES)
        # A player who has struck off points for a rank has not spent them a second time.
        return self._of_a_move(page, change, Move(place, earlier, typed, adds_up, paid if typed.total < was else 0))

    def _ticket(self, page: Returned, move: Move, mark: str = _FIGURE) -> str:
        return f"{page.slip.id} {self._count} {mark}{move.typed.total}{_FIGURE}{move.typed.step} {move.place.key}"

    def _ways(self, page: Returned, move: Move) -> dict[Way, int]:
        """None unless the Loremaster must choose. No figure is offered twice."""
        if not (move.adds_up and self._has_moved_here_too(page, move)):
            return {}
        by_figure = {move.figure(way): way for way in reversed(Way) if move.figure(way) >= 0}
        return {way: figure for figure, way in reversed(by_figure.items())}

    def _of_a_move(self, page: Returned, change: Change, move: Move) -> Change | None:
        summary = f"{change.label}: {shown(move.place, move.typed.total)} on the sheet"
        ticket = self._ticket(page, move)
        if move.here in (move.figure(Way.ADD), move.figure(Way.TAKE)):
            return self._passed_over(page, replace(change, typed=change.here), summary, ticket, is_counted=True)
        ways = self._ways(page, move)
        way = self.chosen.get(change.number) if ways else Way.ADD
        wanted = move.figure(way or Way.TAKE)
        change = replace(change, typed=shown(move.place, wanted), can_be_declined=True)
        if change.number in self.declined:
            return self._passed_over(page, change, summary, self._ticket(page, move, _LEFT_OUT))
        change = replace(change, ways=ways, remark=" ".join(move.remarks(way)))
        if way is None:
            return replace(change, typed=listed(map(str, ways.values()), "or"), is_open=True)
        if way is Way.KEEP:
            return self._passed_over(page, change, summary, ticket, is_counted=True)
        if wanted < 0:
            overdraft = f"the sheet takes away {-move.moved}, and there is only {move.here}"
            return replace(change, remark=f"Left out: {overdraft if move.adds_up else 'it is less than nothing'}.")
        if not (
            order := self.session.edition.order_from_the_sheet(self._trial.hero(page.slip.hero), move.place.key, wanted)
        ):
            return None
        would_lose = not ways and (move.goes_back or (move.here != move.was and not move.adds_up))
        return self._tried(page, replace(change, would_lose=would_lose), order, ticket)

    def _of_words(self, page: Returned, written: Written, taken: Sequence[Taken]) -> Change | None:
        number = next(self._numbers)
        hero = self._trial.hero(page.slip.hero)
        if not (news := news_in(written, hero.notes, taken)):
            return None
        line, notes = news
        remark = "To give it effect, add it on the hero's page, in Edit." if written.key in GAINS else ""
        change = Change(number, hero.name, "Added to the notes", "", quoted(line, 400), remark, can_be_declined=True)
        ticket = written.ticket(f"{page.slip.id} {self._count}")
        if number in self.declined:
            return self._passed_over(page, change, line, ticket)
        return self._tried(page, change, {"do": "edit-hero", "notes": notes}, ticket)
