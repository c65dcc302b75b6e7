"""A look at what was typed on a fillable sheet. Each row shows what Apply will do, and can be changed or left out."""

from collections.abc import Callable, Sequence
from itertools import groupby

from PySide6.QtWidgets import QVBoxLayout, QWidget

from tor_desktop.campaign.playing import Delivery
from tor_desktop.exchange.returned_sheet import ReturnedSheets, TypedChange
from tor_desktop.exchange.sheet_figures import Way
from tor_desktop.rules.action import Action
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import card
from tor_desktop.sheet.cells import Button, Cell, Stack, Text, Wrap
from tor_desktop.sheet.commands import Pick
from tor_desktop.sheet.pages import Card, Column, Row
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.picking import PickingHost

_REMARK = "Only what was changed on the sheet is applied. It is one step, and can be undone."
_COLUMNS = (Column("", 2), Column("Here", 1), Column("From now on", 2), Column("", 8), Column(align="right"))
_WIDEST_WAY = 130


def _way_button(change: TypedChange, way: Way) -> Button:
    label = f"{way.label}: {change.ways[way]}"
    pick = Pick(f"{change.number} {way.name}")
    return Button(label, pick, style="pick", chosen=way is change.way, name=f"{change.label}, {label}")


def _explanation(change: TypedChange) -> Cell:
    remark = Text(change.remark, "muted" if change.action and not change.is_a_guess else "warning")
    if not change.ways:
        return remark
    return Stack((remark, Wrap(tuple(_way_button(change, way) for way in change.ways), _WIDEST_WAY)))


def _leaving_out(change: TypedChange, *, is_declined: bool) -> Button | None:
    """A row with ways to choose from has the campaign's figure among them, and needs no other way out."""
    if change.ways or not change.can_be_declined:
        return None
    # What the rules refuse is offered again with the next sending, unless it is dismissed.
    verb = "Leave out" if change.action else "Dismiss"
    if is_declined:
        verb = "Put back"
    return Button(verb, Pick(str(change.number)), style="link", name=f"{verb} change {change.number}")


def _row(change: TypedChange, *, is_declined: bool) -> Row:
    label = Text(change.label)
    outcome = Text(change.outcome, "strong" if change.changes_the_hero else "muted")
    leaving_out = _leaving_out(change, is_declined=is_declined)
    if not change.here:
        # Words need the wide column.
        remarks = [_explanation(change)] if change.remark else []
        return label, None, None, Stack((outcome, *remarks)), leaving_out
    return label, Text(change.here, "muted"), outcome, _explanation(change), leaving_out


def _cards(sheets: ReturnedSheets) -> list[Card]:
    """One for each hero whose sheet has come back changed."""
    cards = []
    for hero, changes in groupby(sheets.changes, lambda each: each.hero):
        rows = (_row(each, is_declined=each.number in sheets.declined) for each in changes)
        cards.append(card(hero, rows, columns=_COLUMNS, ruled=True))
    return cards


def _not_chosen(sheets: ReturnedSheets) -> str:
    """Names the rows that wait for a choice, if there are any."""
    if not sheets.open_changes:
        return ""
    has_several_heroes = len(sheets.pages) > 1
    names = (f"{each.hero}'s {each.label}" if has_several_heroes else each.label for each in sheets.open_changes)
    return f"Not chosen yet: {listed(names)}."


class TypedSheetsDialog(Dialog):
    """`tell` writes on the window's status line."""

    def __init__(
        self,
        parent: QWidget,
        sheets: ReturnedSheets,
        commit: Callable[[Sequence[Action], Delivery], object],
        tell: Callable[[str], object],
    ) -> None:
        title = f"Typed on the sheet of {listed(dict.fromkeys(each.hero for each in sheets.changes))}"
        super().__init__(parent, title, "Apply", _REMARK, 900)
        self._sheets = sheets
        self._commit = commit
        self._tell_the_window = tell
        host = PickingHost(lambda key: self._pick(*key.split()))
        self._views = [CardView(host) for _ in sheets.pages]
        column = QVBoxLayout()
        for view in self._views:
            column.addWidget(view)
        self.add_part(column)
        self._draw()

    def _pick(self, number: str, way: str = "") -> None:
        if way:
            self._sheets = self._sheets.choosing({int(number): Way[way]})
        else:
            self._sheets = self._sheets.without(set(self._sheets.declined) ^ {int(number)})
        self._draw()

    def _draw(self) -> None:
        cards = _cards(self._sheets)
        for place, view in enumerate(self._views):
            view.setVisible(place < len(cards))
        for view, each in zip(self._views, cards, strict=False):
            view.show_card(each)
        self.ok.label("Apply" if self._sheets.actions() else "Close")
        waiting = _not_chosen(self._sheets)
        self.tell(waiting and f"{waiting} Until you choose, the campaign's figure stays.", "warning")

    def confirm(self) -> None:
        self.attempt(self._apply)

    def _apply(self) -> None:
        self._commit(self._sheets.actions(), self._sheets.delivery)
        if waiting := _not_chosen(self._sheets):
            self._tell_the_window(f"{waiting} Drop the sheet again to choose.")
