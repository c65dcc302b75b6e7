"""A look at what was typed on a fillable sheet, in which single changes can be left out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tor_desktop.campaign.playing import Delivery
from tor_desktop.rules.action import Action
from tor_desktop.rules.words import listed
from tor_desktop.ui.arrivals import typed_cards, typed_ways
from tor_desktop.ui.dialogs.decision import DecisionDialog
from tor_desktop.ui.keyboard import focus_on
from tor_desktop.ui.widgets.picking import PickingHost

if TYPE_CHECKING:
    from tor_desktop.exchange.returned_sheet import ReturnedSheets


class TypedSheetsDialog(DecisionDialog):
    def __init__(
        self, parent: QWidget, sheets: "ReturnedSheets", commit: Callable[[Sequence[Action], Delivery], object]
    ) -> None:
        title = f"Typed on the sheet of {listed(dict.fromkeys(each.hero for each in sheets.changes))}"
        remark = "Only what was changed on the sheet is applied. It is one step, and can be undone."
        host = PickingHost(lambda key: self._pick(*key.split()))
        super().__init__(parent, host, title, remark, typed_cards(sheets), _ways(sheets, commit))
        self._sheets = sheets
        self._commit = commit

    def _pick(self, number: str, way: str = "") -> None:
        # Only now, so that the program starts without pdfium.
        from tor_desktop.exchange.sheet_figures import Way

        if way:
            self._sheets = self._sheets.choosing({int(number): Way[way]})
        else:
            self._sheets = self._sheets.without(set(self._sheets.declined) ^ {int(number)})
        self.offer(typed_cards(self._sheets), _ways(self._sheets, self._commit))
        focus_on(self.ok)


def _ways(
    sheets: "ReturnedSheets", commit: Callable[[Sequence[Action], Delivery], object]
) -> dict[str, Callable[[], object]]:
    return {label: partial(commit, actions, sheets.delivery) for label, actions in typed_ways(sheets).items()}
