"""A look at a player's orders before they are sent, in which single ones can be taken back."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tor_desktop.campaign.revert.plan import withdrawal_of
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.outgoing_orders import FOR_CHECKING, NOT_SENT, NOTHING_STANDS, Outgoing, players_orders
from tor_desktop.rules.action import Action
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Button, Text
from tor_desktop.sheet.commands import Pick
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.ui.dialogs.decision import DecisionDialog
from tor_desktop.ui.widgets.picking import PickingHost

_COLUMNS = (Column(weight=5), Column(weight=2), Column(align="right"))
_REMARK = "Save them as a file, and send that to your Loremaster. What you have sent before is not done twice."


class OutgoingDialog(DecisionDialog):
    def __init__(
        self, parent: QWidget, session: Session, take_back: Callable[[Action], None], save: Callable[[Outgoing], None]
    ) -> None:
        self._session = session
        self._take_back = take_back
        self._outgoing = players_orders(session)
        self._ways = {"Save…": lambda: save(self._outgoing)}
        super().__init__(parent, PickingHost(self._pick), "Your orders", _REMARK, self._card(), self._ways)

    def _card(self) -> Card:
        rows: list[Row] = []
        for place, order in enumerate(self._outgoing.told):
            back = order.act and Button(
                "Take back", Pick(str(place)), style="link", name=f"Take back order {place + 1}"
            )
            rows.append((Text(order.text), Text(FOR_CHECKING if order.is_marked else "", "muted"), back))
        rows += [(Text(text, "muted"), Text(NOT_SENT, "warning"), None) for text in self._outgoing.left_out]
        return card("", rows, columns=_COLUMNS, ruled=True, empty=NOTHING_STANDS)

    def _pick(self, key: str) -> None:
        act = self._outgoing.told[int(key)].act
        assert act
        try:
            self._take_back(withdrawal_of(self._session.game, self._session.chronicle, act))
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
            return
        self._outgoing = players_orders(self._session)
        self.tell("")
        self.offer(self._card(), self._ways)
