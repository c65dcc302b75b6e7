"""Playing by post in the window: copies out, orders back, and newer copies in."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from tor_desktop.campaign.session import SUFFIX
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.files import write_file
from tor_desktop.exchange.newer_copy import NewerCopy
from tor_desktop.exchange.orders_file import read_orders_file
from tor_desktop.exchange.outgoing_orders import Outgoing
from tor_desktop.exchange.players_copy import name_of_a_copy, write_everyones_copies, write_players_copy
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import counted
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Card, Column, Row, Text
from tor_desktop.ui.desk import Desk
from tor_desktop.ui.dialogs.decision import DecisionDialog
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.dialogs.orders import OrdersDialog
from tor_desktop.ui.dialogs.outgoing import OutgoingDialog

_MOST_NEWS = 40


def _changes_card(newer: NewerCopy) -> Card:
    rows: list[Row] = [
        (Text(each.label), Text(each.before or "none", "muted"), Text(each.after or "none", "strong"))
        for each in newer.differences()
    ]
    columns = (Column("", 1), Column("In your copy", 1), Column("From now on", 1))
    return card("Your sheet", rows, columns=columns, ruled=True, empty="It stays as it is.")


def _newer_cards(newer: NewerCopy) -> list[Card]:
    """What would be lost comes first, so that no length of news can hide it."""
    lost = [(Text(each.text), Text(each.obstacle, "warning")) for each in newer.unsent if each.obstacle]
    kept = [(Text(each.text),) for each in newer.unsent if not each.obstacle]
    news = newer.news()
    told = [(Text(text),) for text in news[-_MOST_NEWS:]]
    earlier = (
        [note(f"…after {len(news) - _MOST_NEWS} more, which will be in your History.")] if news[_MOST_NEWS:] else []
    )
    cards = (
        card("Cannot be kept", lost, columns=(Column(weight=1), Column(weight=1)), ruled=True),
        card("Kept, and still to be sent", kept, ruled=True),
        _changes_card(newer),
        card("What has happened", [*earlier, *told], ruled=True),
    )
    return [each for each in cards if each.rows]


class PostCommands(Desk):
    """Each raises a refusal if it cannot be done."""

    # None unless some orders are being looked at.
    _orders_waiting: list[Path] | None = None

    def write_copy(self, hero: Hero) -> None:
        self._save(name_of_a_copy(self._session.game, hero), SUFFIX, partial(write_players_copy, self._session, hero))

    def write_copies(self) -> None:
        start = str(self._session.path.parent)
        if folder := QFileDialog.getExistingDirectory(self._owner, "Where to put the players' copies", start):
            written = write_everyones_copies(self._session, Path(folder))
            self._tell(f"Wrote {counted(len(written), 'file')} in {folder}. Send each player their own.")

    def take_orders(self, path: Path | None = None) -> None:
        if (path := path or self._ask_to_open("Orders", "Orders (*.toml *.txt)")) is None:
            return
        if self._orders_waiting is None:
            self._show_orders(path, [])
        else:
            self._orders_waiting.append(path)

    def _show_orders(self, path: Path, waiting: list[Path]) -> OrdersDialog:
        orders = read_orders_file(path, self._session.edition.id)
        commit = self._committing()
        dialog = OrdersDialog(self._owner, self._session, orders, lambda plan: commit(plan.actions, plan.delivery))
        self._orders_waiting = waiting
        dialog.finished.connect(self._show_next_orders)
        dialog.open()
        return dialog

    def _show_next_orders(self) -> None:
        """Files that were dropped together come in turn, since each is judged by what the last has left."""
        waiting = self._orders_waiting or []
        self._orders_waiting = None
        dialog = None
        refused = []
        while waiting and not dialog:
            path = waiting.pop(0)
            try:
                dialog = self._show_orders(path, waiting)
            except Refusal as refusal:
                refused.append(refusal.message if path.name in refusal.message else f"{path.name}: {refusal.message}")
        if refused:
            show_message(dialog or self._owner, "That was not done", "\n".join(refused))

    def send_orders(self) -> None:
        OutgoingDialog(self._owner, self._session, lambda action: self._host.take([action]), self._save_orders).open()

    def _save_orders(self, outgoing: Outgoing) -> None:
        def write(path: Path) -> None:
            write_file(path, outgoing.data, FileKind.ORDERS)
            self._commit(self._note_sent)

        self._save(f"{outgoing.hero}'s orders", FileKind.ORDERS.endings[0], write)

    def _note_sent(self) -> list[Line]:
        self._session.note_orders_sent()
        return []

    def take_newer_copy(self, path: Path | None = None) -> None:
        if (path := path or self._ask_to_open("A newer copy", f"Copies (*{SUFFIX})")) is None:
            return
        newer = NewerCopy(self._session, path)
        ways = {"Take it in": partial(self._commit, newer.take)}
        if newer.has_choices_to_keep:
            ways = {"Drop my unsent steps": partial(self._commit, partial(newer.take, with_choices=False))} | ways
        remark = f"It is {newer.after.company.year} there. Your notes, story and plan stay, and this can be undone."
        DecisionDialog(
            self._owner, self._host, f"A newer copy of {newer.hero.name}", remark, _newer_cards(newer), ways
        ).open()
