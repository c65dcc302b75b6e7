"""What every dialog has: a heading, a body that scrolls if it must, a line for news, and buttons."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.keyboard import focus_on, is_held_enter, scroll_by_key
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.describing import announce
from tor_desktop.ui.widgets.editors import Editor
from tor_desktop.ui.widgets.flow import Sharing
from tor_desktop.ui.widgets.pickers import editor_for
from tor_desktop.ui.widgets.text import Label, Wording

_MARGINS = 50
# Kinds of field that have no label beside them.
_WHOLE_ROWS = ("toggle", "shield", "picture")
# A group of fields that would get less goes under the others.
_NARROWEST_GROUP = 200
# What a dialog leaves free of the window, for its own title bar too.
_CLEARANCE = QSize(16, 36)
_LEAST_ROOM = QSize(620, 480)


class _Body(QScrollArea):
    """It is given its height by the dialog, and scrolls if that is too little."""

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, note: str = "", width: int = 500) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setAccessibleDescription(note)
        self._usual_width = px(width)
        self._is_one_line = True
        self.editors: dict[str, Editor] = {}
        self._body = _Body()
        self._groups = Sharing(px(22), px(10), levels=True)
        self._body.setWidget(self._groups)
        self._body.setWidgetResizable(True)
        self._body.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.news = Label()
        self._is_warning = False
        self.ok = PushButton(verb, self.confirm, "primary")
        self.ok.setDefault(True)
        self.cancel = PushButton("Cancel", self.reject)
        self.buttons = QHBoxLayout()
        self.buttons.addStretch()
        self.buttons.addWidget(self.cancel)
        self.buttons.addWidget(self.ok)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(px(20), px(14), px(20), px(16))
        self.column.setSpacing(px(9))
        self.column.addWidget(Label(title, "big"))
        if note:
            self.note = Label(note, "muted")
            self.column.addWidget(self.note)
        self.column.addWidget(self._body, 1)
        self.column.addWidget(self.news)
        self.column.addLayout(self.buttons)

    def add_group(self, title: str, fields: Iterable[Field], weight: int = 1, *, is_wide: bool = False) -> QFormLayout:
        rows = QFormLayout()
        rows.setVerticalSpacing(px(6))
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if title:
            rows.addRow(Label(title, "heading"))
        for field in fields:
            self.editors[field.key] = editor = editor_for(field)
            if field.kind == "shield":
                rows.addRow(Label(field.label, "heading"))
            if field.kind in _WHOLE_ROWS or not field.label:
                rows.addRow(editor.widget)
            else:
                label = Label(field.label)
                label.setMinimumWidth(label.sizeHint().width())
                rows.addRow(label, editor.widget)
        self.add_part(rows, weight, is_wide=is_wide)
        return rows

    def add_part(self, layout: QLayout, weight: int = 1, *, is_wide: bool = False) -> None:
        """Beside those that are there, if it has room. With no weight it is as wide as it likes."""
        part = QWidget()
        part.setLayout(layout)
        layout.setContentsMargins(0, 0, px(2), 0)
        self._is_one_line &= not is_wide
        self._groups.add(part, weight, self._usual_width if is_wide else px(_NARROWEST_GROUP))

    def answers(self) -> dict[str, Any]:
        return {key: editor.value() for key, editor in self.editors.items()}

    def tell(self, text: str, style: str = "body") -> None:
        self._is_warning = style == "warning"
        if text != self.news.text() and self.isVisible():
            announce(self.news, text, urgent=self._is_warning)
        self.news.say(Wording(text, style))
        self.grow()

    def room(self) -> QSize:
        """It stays within the window, which may share the screen with a call or a map."""
        return self.parentWidget().window().size().expandedTo(_LEAST_ROOM) - _CLEARANCE

    def grow(self) -> None:
        """To what it holds. Once it is shown it never shrinks, so that nothing moves under the pointer."""
        parts: Iterable[QLayout] = self._groups.findChildren(QLayout)
        for layout in parts:
            layout.invalidate()
        self._groups.reflow()
        self.column.invalidate()
        room = self.room()
        margins = self.column.contentsMargins()
        needed = self._groups.one_line_takes() + px(_MARGINS) if self._is_one_line else 0
        width = min(room.width(), max(self._usual_width, needed))
        width = max(width, self.width() if self.isVisible() else 0)
        body = self._groups.heightForWidth(width - margins.left() - margins.right())
        height = min(room.height(), self.column.totalHeightForWidth(width) + body + 2)
        self.resize(width, max(height, self.height() if self.isVisible() else 0))

    def open(self) -> None:
        self.grow()
        super().open()
        focus_on(self.first_place())
        if self._is_warning:
            # Politely, so that the title and the control with the focus are heard too.
            announce(self.news, self.news.text())

    def can_be_dropped(self) -> bool:
        """Whether nothing of the user's is lost if it is closed unasked."""
        return False

    def first_place(self) -> QWidget:
        """Never a further button, which Enter would press in place of the usual one."""
        return next((each.widget for each in self.editors.values() if each.widget.isVisible()), self.ok)

    def done(self, result: int) -> None:
        # No button is told that the pointer has left it while a dialog is open.
        buttons: Iterable[QWidget] = self.parentWidget().window().findChildren(QAbstractButton)
        for button in buttons:
            button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        super().done(result)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Qt scrolls to the focus only when Tab moves it within the body, and not when it comes from a button."""
        has_moved = super().focusNextPrevChild(forwards)
        if (focused := self.focusWidget()) and self._body.isAncestorOf(focused):
            self._body.ensureWidgetVisible(focused)
        return has_moved

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (is_held_enter(event) or scroll_by_key(self, event)):
            super().keyPressEvent(event)

    def confirm(self) -> None:
        raise NotImplementedError

    def attempt(self, way: Callable[[], object]) -> bool:
        """Closes if that is done, and stays open with the reason if it is refused."""
        try:
            way()
        except Refusal as refusal:
            self.tell(refusal.message, "warning")
            return False
        self.accept()
        return True
