"""A look at what an orders file would do, in which single orders can be left out."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from tor_desktop.campaign.playing import Delivery
from tor_desktop.exchange.incoming_orders import Plan, Reviewed
from tor_desktop.rules.action import Action
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.words import capitalised, counted
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Button, Text
from tor_desktop.sheet.commands import Pick
from tor_desktop.sheet.pages import Column, Row
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.picking import PickingHost
from tor_desktop.ui.widgets.text import Wording

_COLUMNS = (Column(weight=5), Column(weight=3), Column(align="right"))
_MOST_ROWS = 400


class OrdersDialog(Dialog):
    """`planner` says what would be done without the orders that have the numbers given to it.
    A contested order goes the other way: it is applied only if its number is given.
    """

    def __init__(
        self,
        parent: QWidget,
        sender: str,
        source: str,
        planner: Callable[[Collection[int]], tuple[Plan, list[Reviewed]]],
        commit: Callable[[Sequence[Action], Delivery], object],
    ) -> None:
        # Before there is a dialog, since the whole file may be refused.
        self._plan, self._reviewed = planner(())
        self._source = source
        super().__init__(parent, f"Orders from {sender or 'no named hero'}", "Apply", self._remark(), 820)
        self._planner = planner
        self._commit = commit
        self._declined: dict[int, Reviewed] = {}
        # What is marked comes first, so that no length of file can hide it. No row moves after that.
        marked = (each for each in self._reviewed if each.marks)
        self._marked_at_first = {number for each in marked for number in (each.number, *each.about)}
        self._card = CardView(PickingHost(lambda key: self._toggle(int(key))))
        column = QVBoxLayout()
        column.addWidget(self._card)
        self.add_part(column)
        self._draw()

    def _remark(self) -> str:
        marked = sum(bool(each.marks) for each in self._reviewed)
        remark = f"{counted(marked, 'order')} marked for your eye. " if marked else ""
        return f"{remark}What you keep of {self._source} is applied as one step."

    def _toggle(self, number: int) -> None:
        declined = dict(self._declined)
        if not declined.pop(number, None):
            declined[number] = next(each for each in self._reviewed if each.number == number)
        try:
            self._plan, self._reviewed = self._planner(declined)
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
            return
        self._declined = declined
        self.note.say(Wording(self._remark(), "muted"))
        self.setAccessibleDescription(self._remark())
        self._draw()

    def _row(self, order: Reviewed) -> Row:
        toggle = Pick(str(order.number))
        if order.is_contested and order.number:
            label = "Apply anyway" if order.is_left_out else "Leave out"
            button = Button(label, toggle, style="link", name=f"{label} order {order.number}")
            return Text(order.text), Text(capitalised("; ".join(order.marks)), "warning"), button
        if order.number in self._declined:
            button = Button("Put back", toggle, style="link", name=f"Put back order {order.number}")
            return Text(order.text, "muted"), Text("Left out", "muted"), button
        marks = Text(capitalised("; ".join(order.marks)), "warning")
        if order.is_left_out or not order.number:
            return Text(order.text, "muted" if order.is_left_out else "body"), marks, None
        return (
            Text(order.text),
            marks,
            Button("Leave out", toggle, style="link", name=f"Leave out order {order.number}"),
        )

    def _draw(self) -> None:
        orders = [*self._reviewed, *(each for each in self._declined.values() if not each.is_contested)]
        orders.sort(key=lambda each: (self._marked_at_first.isdisjoint(each.about or {each.number}), each.place))
        rows = [self._row(each) for each in orders[:_MOST_ROWS]]
        if len(orders) > _MOST_ROWS:
            rows.append(note(f"…and {len(orders) - _MOST_ROWS} more."))
        self._card.show_card(card("", rows, columns=_COLUMNS, ruled=True, empty="They would change nothing."))
        self.ok.label("Apply" if self._plan.actions else "Close")

    def confirm(self) -> None:
        self.attempt(partial(self._commit, self._plan.actions, self._plan.delivery))
