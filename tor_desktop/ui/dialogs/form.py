"""A form. As it is filled in, it says what would happen, or why not; a game rule can be overruled on the spot."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tor_desktop.campaign.orders import filled
from tor_desktop.rules.action import Action
from tor_desktop.rules.game import Line
from tor_desktop.rules.refusal import FieldRefusal, Kind, Refusal
from tor_desktop.sheet.forms import Field, Form, in_the_words_of, set_by
from tor_desktop.sheet.pages import Card
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.keyboard import ENTER_KEYS, is_held_enter
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.cell_view import Host
from tor_desktop.ui.widgets.describing import explain
from tor_desktop.ui.widgets.text import Link

_LINES_PREVIEWED = 6
_LINES_ABOVE_A_TABLE = 2
_ROOM_FOR_A_TABLE = 440
_LONGEST_PREVIEW = 600
_WIDTHS = (520, 520, 860, 1000, 1060, 1240)


class FormDialog(Dialog):
    left_unfinished = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        form: Form,
        preview: Callable[[Sequence[Action]], list[Line]],
        take: Callable[[Sequence[Action]], None],
        host: Host | None = None,
    ) -> None:
        """With a `host`, what would change is also shown as a table."""
        abreast = next((place for place, group in enumerate(form.groups) if group.is_wide), len(form.groups))
        super().__init__(parent, form.title, form.verb, form.note, _WIDTHS[abreast])
        self.form = form
        self._preview = preview
        self._take = take
        self._fields = list(form.fields.values())
        self._touched = set(form.typed)
        self._action: Action | None = None
        self._rows = [
            self.add_group(group.title, group.fields, 2 if place or len(form.groups) == 2 else 3, is_wide=group.is_wide)
            for place, group in enumerate(form.groups)
        ]
        # What each editor gives while nobody has changed it.
        self._untouched = super().answers()
        for key, value in form.typed.items():
            self.editors[key].set_value(value)
        for field in self._fields:
            self.editors[field.key].meet(self.editors.values())
            self.editors[field.key].edited.connect(partial(self._edited, field))
        self._host = host
        self._table = CardView(host) if host else None
        self._problem = ""
        if self._table:
            self.column.insertWidget(self.column.count() - 1, self._table)
        if form.action.destroys:
            self.ok.setDefault(False)
            self.ok.restyle(look="plain")
        self.reason = QLineEdit()
        self.reason.setPlaceholderText("To overrule that, give a reason for the chronicle")
        self.reason.setAccessibleName("Reason to overrule")
        self.reason.textEdited.connect(self._check)
        self.column.insertWidget(self.column.count() - 1, self.reason)
        for label, action in form.others:
            other = Link(label)
            other.clicked.connect(partial(self._send, action))
            self.column.insertWidget(self.column.count() - 1, other)
        self._check()

    def first_place(self) -> QWidget:
        if self.form.focus in self.editors:
            return self.editors[self.form.focus].widget
        if self.reason.isVisible() and not self._fields:
            return self.reason
        place = super().first_place()
        return self.cancel if place is self.ok and self.form.action.destroys else place

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._problem and not is_held_enter(event):
            self.tell(self._problem, "warning")
        else:
            super().keyPressEvent(event)

    def can_be_dropped(self) -> bool:
        return not (self._touched or self.reason.text())

    def _changed(self) -> dict[str, Any]:
        return {key: value for key, value in super().answers().items() if value != self._untouched[key]}

    def reject(self) -> None:
        if self._touched:
            self.left_unfinished.emit(replace(self.form, typed=self._changed()))
        super().reject()

    def renew(self, form: Form) -> None:
        """Another program has changed the campaign. What has not been changed here shows its new value."""
        changed = self._changed()
        self.form = form
        for key, field in form.fields.items():
            if key not in changed:
                self.editors[key].set_value(field.value)
                self._untouched[key] = self.editors[key].value()
        self._check()

    def _is_asked(self, field: Field) -> bool:
        return all(self.editors[key].value() in wanted for key, wanted in field.only_with.items())

    def answers(self) -> dict[str, Any]:
        """None leaves a field of the action as it is. A correction sends only what was changed."""
        given = self._changed() if self.form.action.is_correction else super().answers()
        return {field.key: given.get(field.key) if self._is_asked(field) else None for field in self._fields}

    def _edited(self, field: Field) -> None:
        self._touched.add(field.key)
        for key, value in set_by(field, super().answers()).items():
            if key in self.editors and key not in self._touched:
                self.editors[key].set_value(value)
        self._check()
        if field.sets or field.kind == "ordered":
            # Once the lists that it has filled are laid out.
            QTimer.singleShot(0, self, self.grow)

    def _check(self) -> None:
        for rows, group in zip(self._rows, self.form.groups, strict=True):
            for field in (field for field in group.fields if field.only_with):
                rows.setRowVisible(self.editors[field.key].widget, self._is_asked(field))
        self._action = None
        refusal = None
        said: list[str] = []
        try:
            said = self._try(self.answers())
        except Refusal as first:
            refusal = first
        overrulable = bool(refusal and refusal.can_overrule)
        if overrulable and self.reason.text().strip():
            try:
                said = self._try(self.answers() | {"overrule": self.reason.text()})
                refusal = None
            except Refusal as second:
                refusal = second
        self.reason.setHidden(not overrulable)
        self.reason.setAccessibleDescription(refusal.message if refusal else "")
        self.ok.label("Overrule" if overrulable else self.form.verb)
        self.ok.setEnabled(self._action is not None)
        self._problem = self._in_form_words(refusal) if refusal else ""
        explain(self.ok, None, self._problem)
        if refusal:
            self._show_changes(None)
            self._complain(refusal)
        else:
            self._show_outcome(said)

    def _complain(self, refusal: Refusal) -> None:
        """What is only still to be filled in is not yet a mistake."""
        if refusal.kind != Kind.BAD_INPUT:
            self.tell(self._problem, "warning")
        elif self._touched or not self._fields:
            self.tell(self._problem, "muted" if self._is_left_blank(refusal) else "warning")
        else:
            self.tell("")

    def _is_left_blank(self, refusal: Refusal) -> bool:
        editor = self.editors.get(refusal.field) if isinstance(refusal, FieldRefusal) else None
        return editor is not None and editor.value() in (None, "")

    def _show_changes(self, changes: Card | None) -> None:
        if self._table:
            self._table.show_card(changes or Card(""))
            self._table.setVisible(changes is not None and self.room().height() >= px(_ROOM_FOR_A_TABLE))

    def _show_outcome(self, lines: list[str]) -> None:
        changes = self._host.changes([self._action]) if self._host and self._action and lines else None
        self._show_changes(changes)
        most = _LINES_ABOVE_A_TABLE if changes else _LINES_PREVIEWED
        text = "\n".join(lines[:most]) + (" …" if lines[most:] else "")
        shortened = text if len(text) <= _LONGEST_PREVIEW else f"{text[:_LONGEST_PREVIEW]}…"
        self.tell(shortened and f"Preview: {shortened}")

    def _try(self, answers: dict[str, object]) -> list[str]:
        action = filled(self.form.action, answers)
        required = (field for field in self._fields if field.required and self._is_asked(field))
        if blank := [field.label for field in required if self.editors[field.key].value() in (None, [])]:
            raise Refusal(f"Fill in “{blank[0]}”.")
        lines = [line.text for line in self._preview([action])]
        self._action = action
        return lines

    def _in_form_words(self, refusal: Refusal) -> str:
        if isinstance(refusal, FieldRefusal) and self._is_left_blank(refusal):
            return f"Fill in “{self.form.fields[refusal.field].label}”."
        return in_the_words_of(self.form, refusal)

    def confirm(self) -> None:
        if self._action:
            self._send(self._action)

    def _send(self, action: Action) -> None:
        self.attempt(partial(self._take, [action]))
