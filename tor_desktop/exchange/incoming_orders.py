"""What an orders file would do here: which of its orders are new, which have been withdrawn, and what is marked."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
from msgspec import to_builtins
from msgspec.structs import replace

from tor_desktop.campaign.orders import actions_of
from tor_desktop.campaign.playing import Delivery, play
from tor_desktop.campaign.revert.actions import Decline, Withdraw
from tor_desktop.campaign.revert.plan import is_foundation, withdrawal_of
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.entry_changes import EntryChange, EntryChanges
from tor_desktop.exchange.order_marks import marks_of, marks_of_the_file, marks_of_the_terms
from tor_desktop.exchange.orders_file import Order, Orders, terms_of
from tor_desktop.exchange.repeated_orders import not_yet_applied
from tor_desktop.rules.action import PLAYERS_OWN_FIELDS, SECRET_FIELDS, Action, Authority, HeroCorrection
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.rules.game import BaseGame
from tor_desktop.rules.names import matches
from tor_desktop.rules.phases import parts
from tor_desktop.rules.refusal import Kind, Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import quoted, spoken
from tor_desktop.store.changes import read_changes
from tor_desktop.store.hero_history import source_of_a_copy
from tor_desktop.store.history import NewAct, Origin, StoredAct
from tor_desktop.store.migrations.format_2 import COPY_OF_FORMAT_1

_LONGEST_NOTES_SHOWN = 300
_MOST_REFUSED = 20


class Reviewed(NamedTuple):
    """One order: what it would do, and what the Loremaster should notice about it."""

    text: str
    marks: list[str]
    # Its place in the file, or 0 if it is not in the file.
    number: int = 0
    is_left_out: bool = False
    # The numbers of the others that it speaks of, and is shown after.
    about: tuple[int, ...] = ()
    # Whether it would undo what the Loremaster has done, and so is left out unless they insist.
    is_contested: bool = False

    @property
    def place(self) -> tuple[int, bool, int]:
        return max(self.about, default=self.number), bool(self.about), self.number

    @classmethod
    def refused(cls, text: str, number: int) -> "Reviewed":
        return cls(text, ["refused, and left out"], number, is_left_out=True)


class Plan(NamedTuple):
    """What is committed, as one step."""

    actions: list[Action]
    delivery: Delivery


class OrderRefused(Refusal):
    """`cause` does not say which order it is about."""

    def __init__(self, number: int, cause: Refusal, place: str) -> None:
        super().__init__(cause.within(place).message, cause.kind, can_overrule=cause.can_overrule)
        self.number = number
        self.cause = cause


def _source_of(orders: Orders) -> str:
    heading = orders.heading
    if heading.copy:
        return source_of_a_copy(heading.copy, heading.sender)
    return f"file {heading.id}" if heading.id else ""


def _without_secrets(action: Action) -> Action:
    fields = (field for field in msgspec.structs.fields(action) if field.name in SECRET_FIELDS)
    return replace(action, **{field.name: field.default for field in fields})


def _for_the_sender(action: Action, name: str, key: str) -> Action:
    """In a copy the sender is everyone, and keeps the name that they had when it was made."""
    given = msgspec.structs.asdict(action)
    if given.get("hero") == name:
        given["hero"] = key
    if "heroes" in given and not given.get("hero") and given["heroes"] in (None, (name,)):
        given["heroes"] = (key,)
    return type(action)(**given)


def _marks_of_a_withdrawal(session: Session, act: StoredAct, sender: Hero | None) -> list[str]:
    order = msgspec.json.decode(act.order)
    kind = actions_of(session.edition.id)[order["do"]]
    is_a_choice = kind.usual_authority is Authority.CHOICE or PLAYERS_OWN_FIELDS & order.keys()
    marks = [] if is_a_choice else ["not a player's own choice"]
    if order.keys() & {"dice", *kind.loremasters_fields}:
        marks.append("takes back a roll or a figure that you accepted")
    if parts.phases_begun(session.game) and not (sender and parts.phase_of(session.game, sender)):
        marks.append("the phase is over")
    return marks


def _told(action: Action, act: NewAct) -> str:
    """The chronicle does not quote notes, but whoever accepts them should see them."""
    told = " ".join(line.text for line in act.lines)
    if isinstance(action, HeroCorrection) and action.notes:
        return f"{told} They now read: {quoted(' '.join(action.notes.split()), _LONGEST_NOTES_SHOWN)}"
    return told


class OrdersPlan:
    """Committing its `actions` with its `delivery` applies the file."""

    def __init__(
        self,
        session: Session,
        orders: Orders,
        declined: Collection[int] = (),
        refused: Collection[int] = (),
        insisted: Collection[int] = (),
    ) -> None:
        """Neither the orders at the `declined` places of the file are applied, nor those that the rules have `refused`.
        A player's copy is told of the first, and they are not offered again.
        A contested change to a journal entry is declined too, unless its place is among the `insisted`.
        """
        self._session = session
        self._orders = orders
        company = session.game.company
        if orders.heading.campaign not in ("", company.id):
            raise Refusal(f"{orders.source} was made in a copy of another campaign than {company.name}.")
        source = _source_of(orders)
        self._applied = session.chronicle.acts(source=source) if source else []
        entries = EntryChanges(session.chronicle, orders, source)
        changes = list(entries)
        self._new = [order for order in self._new_orders() if not entries.covers(order)]
        self._withdrawals: list[tuple[StoredAct, Withdraw]] = []
        # Of what the file asks for and does not get.
        self.remarks: list[Reviewed] = []
        if orders.heading.copy:
            self._withdraw_what_has_gone()
        self._remark_on_earlier_orders()
        if not (self._new or self._withdrawals or self.remarks or changes):
            raise Refusal("These orders have been applied already.", Kind.ALREADY_DONE)
        declining = [self._declining(order) for order in self._new if order.number in declined and orders.heading.copy]
        self._new = [order for order in self._new if order.number not in (*declined, *refused)]
        self.actions: list[Action] = [withdrawal for _, withdrawal in self._withdrawals]
        self.actions += [self._as_applied(order.action) for order in self._new]
        self._to_review = list(self.actions)
        self._edits: list[Reviewed] = []
        for change in changes:
            self._plan_an_edit(change, declined, insisted)
        self.actions += declining
        if orders.are_a_players and any(_without_secrets(order.action) != order.action for order in self._new):
            self.remarks.append(
                Reviewed("Left out: what the file says of the Loremaster's notes or other secrets.", [])
            )
        origin = Origin(source or None, orders.heading.sent or None)
        self.delivery = Delivery(self._locate, origin, orders.are_a_players)

    def _plan_an_edit(self, change: EntryChange, declined: Collection[int], insisted: Collection[int]) -> None:
        objection = change.objection
        is_wanted = change.number in insisted if objection else change.number not in declined
        is_applied = is_wanted and not change.changes_nothing
        self.actions.append(change.applying() if is_applied else change.declining(self._orders.heading.sender))
        row = Reviewed(change.told, [], change.number, is_contested=bool(objection))
        if is_applied:
            marks = (objection and f"{objection}, and this undoes that", change.edit.secret and "it stays secret")
            self._edits.append(row._replace(marks=[mark for mark in marks if mark]))
        elif objection:
            self.remarks.append(row._replace(marks=[f"{objection}, so the change is left out"], is_left_out=True))

    def _summary_of(self, order: Order) -> str:
        if isinstance(order.action, WriteJournal):
            # Other players may read it, so it does not quote the words that were left out.
            return f"{replace(order.action, secret=False).headline}."
        try:
            lines = self._session.game.fork().run(self._as_applied(order.action))
        except Refusal:
            lines = []
        return next((line.text for line in lines if not line.secret), f"{spoken(order.action.order_name())}.")

    def _declining(self, order: Order) -> Decline:
        heading = self._orders.heading
        return Decline(
            sender=heading.sender or heading.hero, summary=self._summary_of(order), ticket=order.action.ticket
        )

    def _as_applied(self, action: Action) -> Action:
        heading = self._orders.heading
        heroes = self._session.game.state.heroes
        if self._orders.are_a_players:
            action = _without_secrets(action)
        if heading.sender in heroes:
            return _for_the_sender(action, heading.hero, heading.sender)
        if heading.campaign and heading.hero:
            return _for_the_sender(action, heading.hero, heading.hero)
        return action

    def _remark_on_earlier_orders(self) -> None:
        """Format 1 did not note which copy an order came from, so one that was undone there cannot be withdrawn."""
        heading = self._orders.heading
        game = self._session.game
        phase = parts.latest_phase(game)
        is_of_format_1 = heading.copy.startswith(COPY_OF_FORMAT_1) or (heading.campaign and not heading.copy)
        senders = [heading.sender] if heading.sender else matches(heading.hero, game.state.heroes)
        if not (is_of_format_1 and phase and senders):
            return
        tickets = {action.ticket for action in self._orders.actions}
        taken_back = self._session.chronicle.taken_back()
        for act in self._session.chronicle.acts(about=phase.id):
            is_missing = act.ticket and not act.sent and act.ticket not in tickets
            is_the_senders = any(change.key == senders[0] for change in read_changes(act.changes))
            if is_missing and is_the_senders and not taken_back.covers(act.step, act.id):
                told = f"An earlier order is not in this file: “{act.first_line}”"
                told += f" If the player undid it, revert step {act.step}."
                self.remarks.append(Reviewed(told, ["the copy is too old to withdraw it"]))

    def _locate(self, index: int, refusal: Refusal) -> Refusal:
        if not len(self._withdrawals) <= index < len(self._to_review):
            return refusal.within(self._orders.source)
        order = self._new[index - len(self._withdrawals)]
        place = f"{self._orders.source}, action {order.number} ({order.action.order_name()})"
        return OrderRefused(order.number, refusal, place)

    def _new_orders(self) -> list[Order]:
        orders = self._orders
        if any(orders.heading.sent < (act.sent or "") for act in self._applied):
            raise Refusal(f"Later orders than {orders.source} have been applied already.", Kind.ALREADY_DONE)
        goes_by_its_id = orders.heading.id and not orders.heading.copy
        new = not_yet_applied(orders, self._applied) if goes_by_its_id else orders.orders
        used = self._session.chronicle.used_tickets({order.action.ticket for order in new} - {""})
        unused = []
        for order in new:
            if order.action.ticket not in used:
                unused.append(order)
            if order.action.ticket:
                used.add(order.action.ticket)
        return unused

    def _acts_that_have_gone(self) -> list[StoredAct]:
        """Those from the same copy, or an older one, that stand here but are no longer in the file. Latest first."""
        taken_back = self._session.chronicle.taken_back()
        tickets = {action.ticket for action in self._orders.actions}
        applied = {act.id: act for act in (*self._applied, *self._withdrawn_from_older_copies())}
        latest_first = (applied[key] for key in sorted(applied, reverse=True))
        gone = (act for act in latest_first if act.ticket and act.ticket not in tickets)
        of_weight = (act for act in gone if read_changes(act.changes))
        in_force = (act for act in of_weight if not taken_back.covers(act.step, act.id))
        # Newer notes, or a newer portrait, simply take the place of the old.
        rewritten = PLAYERS_OWN_FIELDS & {field for action in self._orders.actions for field in to_builtins(action)}
        return [act for act in in_force if not rewritten & msgspec.json.decode(act.order).keys()]

    def _withdrawn_from_older_copies(self) -> list[StoredAct]:
        heading = self._orders.heading
        if not (heading.withdrawn and heading.sender):
            return []
        chronicle = self._session.chronicle
        the_senders = set(heading.withdrawn).intersection(chronicle.receipts_for(heading.sender))
        return [act for act in chronicle.acts_with(the_senders) if act.sent]

    def _withdraw_what_has_gone(self) -> None:
        game = self._session.game
        for act in self._acts_that_have_gone():
            withdrawal = withdrawal_of(game, self._session.chronicle, act)
            if is_foundation(read_changes(act.changes)):
                why = "Later steps are built on it."
            elif refusal := game.refusal_of(*(earlier for _, earlier in self._withdrawals), withdrawal):
                why = refusal.message
            else:
                self._withdrawals.append((act, withdrawal))
                continue
            self.remarks.append(
                Reviewed(f"The player withdrew “{withdrawal.summary}” {why}", ["it cannot be taken back, and stays"])
            )

    def _marks_of_an_order(self, order: Order, action: Action, act: NewAct, sender: Hero | None) -> list[str]:
        marks = marks_of(action)
        if sender is None:
            return marks
        is_the_companys = isinstance(action, WriteJournal) and not action.hero
        tells_of_others = any(set(line.heroes) != {sender.id} for line in act.lines)
        if action.authority() is Authority.CHOICE and tells_of_others and not is_the_companys:
            marks.append(f"reaches beyond {sender.name}")
        if self._orders.heading.copy or order.terms.reaches:
            here = terms_of(self._session.game, sender.id, act.changes)
            marks += marks_of_the_terms(order.terms, here, sender.notes)
        return marks

    def _sender(self, after: BaseGame) -> Hero | None:
        """As they are before the orders, which may rename them."""
        name = self._orders.heading.hero
        game = self._session.game
        if not name:
            return None
        if self._orders.heading.sender in game.state.heroes:
            return game.state.heroes[self._orders.heading.sender]
        key = (after if matches(name, after.state.heroes) else game).hero(name).id
        sender: Hero = game.state.heroes.get(key) or after.state.heroes[key]
        return sender

    def review(self) -> list[Reviewed]:
        """Raises the refusal that applying the file would."""
        session = self._session
        after = session.game.fork()
        played = play(after, self._to_review, self.delivery, session.chronicle.changes)
        sender = self._sender(after)
        marks = [_marks_of_a_withdrawal(session, act, sender) for act, _ in self._withdrawals]
        count = len(marks)
        for order, action, act in zip(self._new, self._to_review[count:], played[count:], strict=True):
            marks.append(self._marks_of_an_order(order, action, act, sender))
        shared = marks_of_the_file(session.game, self._orders)
        numbers = [0] * count + [order.number for order in self._new]
        reviewed = [
            Reviewed(_told(action, act), shared + own, number)
            for action, act, own, number in zip(self._to_review, played, marks, numbers, strict=True)
            if act.lines
        ]
        return self.remarks + reviewed + self._edits


def plan_what_can_be(session: Session, orders: Orders, toggled: Collection[int]) -> tuple[Plan, list[Reviewed]]:
    """A plan and its review. Of a player's orders, those that the rules refuse are left out, and say why.
    The `toggled` are left out too, but for the contested, which are then applied.
    """
    refused: dict[int, Reviewed] = {}
    while True:
        plan = OrdersPlan(session, orders, toggled, refused, insisted=toggled)
        try:
            return Plan(plan.actions, plan.delivery), [*refused.values(), *plan.review()]
        except OrderRefused as refusal:
            if not orders.are_a_players or len(refused) == _MOST_REFUSED:
                raise
            order = orders.orders[refusal.number - 1]
            told = f"{spoken(order.action.order_name())}: {refusal.cause.message}"
            refused[order.number] = Reviewed.refused(told, order.number)
