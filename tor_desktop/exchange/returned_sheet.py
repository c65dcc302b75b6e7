"""A fillable sheet that has come back. Only what its player changed is applied, and each change only once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from tor_desktop.campaign.orders import read_order
from tor_desktop.campaign.playing import Delivery
from tor_desktop.campaign.revert.actions import Decline
from tor_desktop.campaign.secrecy import public_game
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.pdf_forms import Returned
from tor_desktop.exchange.readings import Reading, counted, reading_of, struck_off
from tor_desktop.exchange.sheet_figures import Move, Way, as_written, is_as_printed, shown, typed_in
from tor_desktop.exchange.sheet_past import SheetPast
from tor_desktop.exchange.since_printing import SHEET_SOURCE
from tor_desktop.exchange.slips import Fillable, fields_of, value_of
from tor_desktop.exchange.written_gains import advice_on
from tor_desktop.exchange.written_lines import Taken, Written, lines_taken, news_in, written_on
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import listed, spoken
from tor_desktop.sheet.composed import Box, Tick
from tor_desktop.sheet.fillable import with_room_to_type
from tor_desktop.store.history import Origin

_REASON = "typed on the sheet"


@dataclass(frozen=True)
class TypedChange:
    """One row of the preview: a figure or a line of words that the player has changed."""

    # It stays the same whichever others are left out.
    number: int
    hero: str
    label: str
    here: str
    # What stands once the sheet is applied.
    outcome: str
    remark: str = ""
    action: Action | None = None
    can_be_declined: bool = False
    # Where the campaign and the sheet disagree: the figure that each way leads to, and the way that is chosen.
    ways: Mapping[Way, str] = field(default_factory=dict)
    way: Way | None = None
    # The one among them that accepts the sheet's change, if that can be had.
    accepting: Way | None = None
    # Its way is only the likeliest, and the Loremaster has not chosen it.
    is_a_guess: bool = False

    @property
    def is_open(self) -> bool:
        """Until the Loremaster chooses, the figure stays as it is, and is asked about again."""
        return bool(self.ways) and self.way is None

    @property
    def changes_the_hero(self) -> bool:
        """Any other action only notes that the sheet has been read, so that it does not count later."""
        return self.action is not None and not isinstance(self.action, Decline)

    def _options(self, but: Way | None = None) -> str:
        return listed((f"{way.label.lower()} {figure}" for way, figure in self.ways.items() if way is not but), "or")

    def _what_it_does(self) -> str:
        if self.is_open:
            return f"choose {self._options()}"
        does = f"{self.here} → {self.outcome}" if self.here else self.outcome
        if self.outcome == self.here:
            does = f"stays {self.here}"
        return f"{does} (or choose {self._options(but=self.way)})" if self.ways else does

    @property
    def told(self) -> str:
        return f"{self.number}. {self.hero}, {self.label}: {self._what_it_does()}. {self.remark}".strip()


@dataclass
class ReturnedSheets:
    """The sheets of one PDF whose heroes are here. The Loremaster has `declined` the changes with those numbers."""

    session: Session
    pages: Sequence[Returned]
    declined: Collection[int] = ()
    # By number, for the changes that can go several ways.
    chosen: Mapping[int, Way] = field(default_factory=dict)
    changes: list[TypedChange] = field(default_factory=list)
    delivery = Delivery(origin=Origin(SHEET_SOURCE), is_a_players=True)

    def __post_init__(self) -> None:
        # The game after the changes so far.
        self.trial: BaseGame = self.session.game.fork()
        self.numbers = count(1)
        for page in self.pages:
            self.changes += filter(None, _Sheet(self, page).changes())

    def without(self, declined: Collection[int] = ()) -> "ReturnedSheets":
        """The same sheets as things stand now, without the changes that have those numbers."""
        return ReturnedSheets(self.session, self.pages, declined, self.chosen)

    def choosing(self, chosen: Mapping[int, Way]) -> "ReturnedSheets":
        return ReturnedSheets(self.session, self.pages, self.declined, {**self.chosen, **chosen})

    def actions(self) -> list[Action]:
        return [each.action for each in self.changes if each.action]

    @property
    def open_changes(self) -> list[TypedChange]:
        return [each for each in self.changes if each.is_open]


class _Sheet:
    """Works out the changes of one hero's sheet, and tries each on the trial of the `sheets`."""

    def __init__(self, sheets: ReturnedSheets, page: Returned) -> None:
        self._sheets = sheets
        self._session = session = sheets.session
        self._page = page
        self._hero = page.slip.hero
        public = public_game(session.game)
        paper = with_room_to_type(session.edition.hero_sheet(public, public.hero(self._hero)))
        self._panels = {panel.key for tier in paper.tiers for panel in tier.panels if panel.key}
        self._fields = [(label, place) for label, place in fields_of(paper) if place.key in page.slip.printed]
        self._past = SheetPast(session, page, [place for _, place in self._fields])

    def changes(self) -> Iterator[TypedChange | None]:
        # A tick may rest on a figure, as Wounded does on the wound's days.
        for label, place in sorted(self._fields, key=lambda each: isinstance(each[1], Tick)):
            was_sent_before = len(self._past.readings(place.key)) > 1
            if was_sent_before or not is_as_printed(self._page, place):
                yield self._of_a_figure(place, label)
        taken = lines_taken(self._session, self._hero, self._past.acts)
        for written in written_on(self._page, self._panels):
            yield self._of_words(written, taken)

    def _action(self, order: dict[str, object], ticket: str) -> Action:
        reason = {"reason": _REASON} if order["do"] == "edit-hero" else {}
        return read_order(self._session.edition.id, {**order, **reason, "hero": self._hero, "ticket": ticket})

    def _tried(self, change: TypedChange, order: dict[str, object], ticket: str) -> TypedChange:
        """The change with its action. One that the rules refuse is left out, and says why."""
        trial = self._sheets.trial.fork()
        try:
            action = self._action(order, ticket)
            trial.run(action)
        except Refusal as refusal:
            return replace(change, remark=f"Left out: {refusal.message}")
        self._sheets.trial = trial
        return replace(change, action=action)

    def _noted(self, change: TypedChange, noting: Decline) -> TypedChange:
        """It changes nothing, and is not offered again. Only the Loremaster's own campaign can note that."""
        return change if self._session.game.company.copy else replace(change, action=noting)

    def _kept(self, change: TypedChange, move: Move, reading: Reading, *, is_chosen: bool = False) -> TypedChange:
        """The campaign's figure stays. A later sending is measured from the sheet's, unless that is left out."""
        noting = Decline(
            sender=self._hero,
            summary=f"{change.label}: {shown(move.place, move.typed.total)} on the sheet",
            ticket=reading.ticket(self._past.sending, move.place.key),
            is_counted=not reading.is_left_out,
            kept=change.here if is_chosen else "",
        )
        return self._noted(change, noting)

    def _of_a_figure(self, place: Fillable, label: str) -> TypedChange | None:
        if isinstance(place, Box):
            label = spoken(place.key.replace("/", ", "))
        here = shown(place, value_of(place) or 0)
        change = TypedChange(next(self._sheets.numbers), self._sheets.trial.hero(self._hero).name, label, here, here)
        earlier = self._past.readings(place.key)
        try:
            figure = typed_in(self._page, place)
            typed = reading_of(figure, earlier) if figure else earlier[-1]
        except Refusal as refusal:
            return replace(change, remark=f"The sheet has {as_written(self._page, place)}. Left out: {refusal.message}")
        # A gain and a purchase of one size leave the total as it was.
        is_spent = place.key in self._session.game.hooks.currencies and struck_off(earlier[-1], typed)
        if typed.total in (counted(earlier)[-1].total, earlier[-1].total) and not (is_spent and typed.written):
            return None
        return self._of_a_move(change, self._past.move(place, typed))

    def _order(self, move: Move, way: Way) -> dict[str, object]:
        hero = self._sheets.trial.hero(self._hero)
        return self._session.edition.order_from_the_sheet(hero, move.place.key, move.figure(way))

    def _is_allowed(self, move: Move, way: Way) -> bool:
        if move.figure(way) == move.here:
            return True
        if move.figure(way) < 0 or not (order := self._order(move, way)):
            return False
        try:
            return not self._sheets.trial.refusal_of(self._action(order, ""))
        except Refusal:
            return False

    def _with_ways(self, change: TypedChange, move: Move) -> TypedChange:
        """With the ways that the rules allow, if there are several. No figure is offered twice."""
        by_figure: dict[int, Way] = {}
        for way in move.ways:
            if self._is_allowed(move, way):
                by_figure.setdefault(move.figure(way), way)
        if len(by_figure) < 2:
            return change
        ways = {way: shown(move.place, figure) for figure, way in by_figure.items()}
        accepting = by_figure.get(move.figure(move.sheets_way))
        chosen = self._sheets.chosen.get(change.number)
        if chosen not in ways:
            chosen = None if move.needs_a_choice else accepting
            change = replace(change, is_a_guess=move.is_a_guess)
        return replace(change, ways=ways, way=chosen, accepting=accepting)

    def _of_a_move(self, change: TypedChange, move: Move) -> TypedChange | None:
        if not (move.moved or move.by_worksheets.have_moved_it):
            remark = "It has been counted here already." if move.paid_for_ranks else "The sum comes to no change."
            return self._kept(replace(change, remark=remark), move, move.reading(Way.KEEP))
        change = replace(change, can_be_declined=not move.agrees)
        on_the_sheet = f"The sheet has {shown(move.place, move.typed.total)}."
        left_out = move.typed._replace(is_left_out=True)
        if change.can_be_declined and change.number in self._sheets.declined:
            return self._kept(replace(change, remark=f"{on_the_sheet} Left out."), move, left_out)

        change = self._with_ways(change, move)
        change = replace(change, remark=" ".join(move.remarks(change.way)))
        if change.is_open:
            return change
        way = change.way or move.sheets_way
        if move.figure(way) == move.here:
            is_on_both_pages = move.by_worksheets.have_moved_it or way is move.way_of_the_other_order
            is_counted = move.agrees or move.may_be_one_event or is_on_both_pages
            is_chosen = move.here != move.typed.total and (move.needs_a_choice or way is not change.accepting)
            return self._kept(change, move, move.reading(way) if is_counted else left_out, is_chosen=is_chosen)
        if move.figure(way) < 0:
            overdraft = f"the sheet takes away {-move.moved}, and there is only {move.here}"
            why = overdraft if move.adds_up else "it is less than nothing"
            return replace(change, remark=f"{on_the_sheet} Left out: {why}.")
        if not (order := self._order(move, way)):
            return None
        change = self._tried(change, order, move.reading(way).ticket(self._past.sending, move.place.key))
        if not change.action:
            return replace(change, remark=f"{on_the_sheet} {change.remark}")
        return replace(change, outcome=shown(move.place, move.figure(way)))

    def _of_words(self, written: Written, taken: Sequence[Taken]) -> TypedChange | None:
        number = next(self._sheets.numbers)
        hero = self._sheets.trial.hero(self._hero)
        if not (news := news_in(written, hero.notes, taken)):
            return None
        remark = advice_on(self._session, self._page.slip, written)
        change = TypedChange(number, hero.name, "Added to the notes", "", news.quoted, remark, can_be_declined=True)
        ticket = written.ticket(self._past.sending)
        if number in self._sheets.declined:
            noting = Decline(sender=self._hero, summary=news.line, ticket=ticket)
            return self._noted(replace(change, remark="Left out."), noting)
        return self._tried(change, {"do": "edit-hero", "notes": news.notes}, ticket)
