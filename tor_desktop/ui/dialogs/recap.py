"""The recap of a session, to edit, copy and keep."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tor_desktop.exchange.forum import Markup
from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.emphasis import HOW_TO_EMPHASISE
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.text import Link

_HEIGHT = 330


def dialog_title(session: int) -> str:
    return f"Recap of session {session}"


class RecapDialog(Dialog):
    left_unfinished = Signal(str)

    def __init__(
        self,
        parent: QWidget,
        session: int,
        text: str,
        draft: Callable[[], str],
        copy: Callable[[str, Markup], None],
        keep: Callable[[str], None] | None,
    ) -> None:
        """With no way to `keep` it, it can only be copied."""
        note = f"It is drafted from what the players may know. {HOW_TO_EMPHASISE}"
        super().__init__(parent, dialog_title(session), "Keep it" if keep else "Close", note, 720)
        self._first = text
        self._copy = copy
        self._keep = keep
        self.add_group("", [Field("text", "", "notes", text)])
        self._editor = self.editors["text"]
        self._editor.widget.setAccessibleName("Recap")
        self._editor.widget.setMinimumHeight(min(px(_HEIGHT), self.room().height() // 2))
        self.cancel.label("Close")
        self.cancel.setVisible(keep is not None)
        ways = (
            PushButton("Copy as BBCode", partial(self._copy_as, "bbcode")),
            PushButton("Copy as Markdown", partial(self._copy_as, "markdown")),
            PushButton("Draft anew", partial(self._redraft, draft)),
        )
        for place, button in enumerate(ways):
            self.buttons.insertWidget(place, button)

    def offer_the_withheld(self, kept: str) -> None:
        self.tell(
            "Something that your recap may tell of has since been changed or made secret, so this is a new draft.",
            "warning",
        )
        bringing = Link("Bring back my own, to check it")
        bringing.clicked.connect(partial(self._redraft, lambda: kept))
        self.column.insertWidget(self.column.count() - 1, bringing)

    def _copy_as(self, markup: Markup) -> None:
        self._copy(str(self._editor.value()), markup)
        self.tell("Copied; paste it in your post.")

    def _redraft(self, draft: Callable[[], str]) -> None:
        """As typing would, so that Ctrl+Z brings the old words back."""
        box = self._editor.widget
        assert isinstance(box, QPlainTextEdit)
        try:
            words = draft()
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
            return
        box.selectAll()
        box.insertPlainText(words)

    def can_be_dropped(self) -> bool:
        return self._editor.value() == self._first

    def reject(self) -> None:
        if not self.can_be_dropped():
            self.left_unfinished.emit(str(self._editor.value()))
        super().reject()

    def confirm(self) -> None:
        if self._keep:
            self.attempt(partial(self._keep, str(self._editor.value())))
        else:
            self.reject()
