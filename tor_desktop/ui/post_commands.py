"""Playing by post in the window: copies out, orders back, and newer copies in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QFileDialog

from tor_desktop.campaign.session import SUFFIX
from tor_desktop.exchange.file_kinds import FileKind
from tor_desktop.exchange.files import write_file
from tor_desktop.exchange.importing import is_a_pdf
from tor_desktop.exchange.incoming_orders import plan_what_can_be
from tor_desktop.exchange.newer_copy import NewerCopy
from tor_desktop.exchange.orders_file import read_orders_file
from tor_desktop.exchange.outgoing_orders import Outgoing
from tor_desktop.exchange.players_copy import name_of_a_copy, write_everyones_copies, write_players_copy
from tor_desktop.exchange.returns import NOTHING_TYPED, Returns, returns_in
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import Refusal
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import counted
from tor_desktop.sheet.building import card, note
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.ui.desk import Desk
from tor_desktop.ui.dialogs.decision import DecisionDialog
from tor_desktop.ui.dialogs.message import show_message
from tor_desktop.ui.dialogs.orders import OrdersDialog
from tor_desktop.ui.dialogs.outgoing import OutgoingDialog

if TYPE_CHECKING:
    from tor_desktop.exchange.returned_sheet import ReturnedSheets
    from tor_desktop.exchange.returned_worksheet import ReturnedWorksheet

_MOST_NEWS = 40
# The name of a file, and what makes the dialog that shows it.
_Look = tuple[str, Callable[[], QDialog]]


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
    untold = len(news) - len(told)
    earlier = [note(f"…after {untold} more, which will be in your History.")] if untold else []
    cards = (
        card("Cannot be kept", lost, columns=(Column(weight=1), Column(weight=1)), ruled=True),
        card("Kept, and still to be sent", kept, ruled=True),
        _changes_card(newer),
        card("What has happened", [*earlier, *told], ruled=True),
    )
    return [each for each in cards if each.rows]


class PostCommands(Desk):
    """Each raises a refusal if it cannot be done."""

    # None unless something that came in is being looked at.
    _waiting: list[_Look] | None = None

    def write_copy(self, hero: Hero) -> None:
        self._save(name_of_a_copy(self._session.game, hero), SUFFIX, partial(write_players_copy, self._session, hero))

    def write_copies(self) -> None:
        start = str(self._session.path.parent)
        if folder := QFileDialog.getExistingDirectory(self._owner, "Where to put the players' copies", start):
            written = write_everyones_copies(self._session, Path(folder))
            self._tell(f"Wrote {counted(len(written), 'file')} in {folder}. Send each player their own.")

    def take_orders(self, path: Path | None = None) -> None:
        if (path := path or self._ask_to_open("Orders", "Orders and worksheets (*.toml *.txt *.pdf)")) is None:
            return
        if not is_a_pdf(path):
            self._in_turn((path.name, partial(self._orders_dialog, path)))
        elif returns := returns_in(path, self._session):
            self.take_returns(returns)
        else:
            raise Refusal(f"{path.name} is no fillable worksheet or sheet of a hero who is here.")

    def take_returns(self, returns: Returns) -> None:
        """Worksheets come first, so that a purchase which is on the sheet too needs no correction."""
        looks: list[_Look] = [(each.source, partial(self._worksheet_dialog, each)) for each in returns.worksheets]
        if returns.sheets:
            looks.append(("", partial(self._sheets_dialog, returns.sheets)))
        self._in_turn(*looks)

    def _orders_dialog(self, path: Path) -> QDialog:
        orders = read_orders_file(path, self._session.edition.id)
        planner = partial(plan_what_can_be, self._session, orders)
        return OrdersDialog(self._owner, orders.heading.hero, orders.source, planner, self._committing())

    def _worksheet_dialog(self, worksheet: "ReturnedWorksheet") -> QDialog:
        sender = worksheet.page.slip.name
        return OrdersDialog(self._owner, sender, worksheet.source, worksheet.plan, self._committing(worksheet.news_in))

    def _sheets_dialog(self, sheets: "ReturnedSheets") -> QDialog:
        # Only now, so that the program starts without pdfium.
        from tor_desktop.ui.dialogs.typed_sheets import TypedSheetsDialog

        sheets = sheets.without()
        if not sheets.changes:
            raise Refusal(NOTHING_TYPED)
        return TypedSheetsDialog(self._owner, sheets, self._committing(), self._tell)

    def _in_turn(self, first: _Look, *rest: _Look) -> None:
        """Shows one dialog after another, since each is judged by what the last has left."""
        if self._waiting is not None:
            self._waiting += [first, *rest]
        elif rest:
            # One that is refused does not hold up the others.
            self._waiting = [first, *rest]
            self._show_next()
        else:
            self._show(first[1](), [])

    def _show(self, dialog: QDialog, waiting: list[_Look]) -> QDialog:
        self._waiting = waiting
        dialog.finished.connect(self._show_next)
        dialog.open()
        return dialog

    def _show_next(self) -> None:
        """Shows the first of those that wait which is not refused, and tells of any that are."""
        waiting = self._waiting or []
        self._waiting = None
        dialog = None
        refused = []
        while waiting and not dialog:
            name, look = waiting.pop(0)
            try:
                dialog = self._show(look(), waiting)
            except Refusal as refusal:
                refused.append(refusal.message if name in refusal.message else f"{name}: {refusal.message}")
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
