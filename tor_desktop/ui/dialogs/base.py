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
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.keyboard import focus_on, is_held_enter, scroll_by_key
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.describing import announce
from tor_desktop.ui.widgets.editors import Editor
from tor_desktop.ui.widgets.pickers import editor_for
from tor_desktop.ui.widgets.text import Label, Wording

_TALLEST_BODY = 500
_MARGINS = 50
# The title bar, the heading, a line or two of news, and the buttons.
_AROUND_THE_BODY = 190


class _Body(QScrollArea):
    def sizeHint(self) -> QSize:
        content = self.widget()
        height = (
            content.heightForWidth(self.parentWidget().minimumWidth() - _MARGINS) if content.hasHeightForWidth() else 0
        )
        tallest = min(_TALLEST_BODY, self.screen().availableSize().height() - _AROUND_THE_BODY)
        return QSize(0, min(tallest, max(height, content.minimumSizeHint().height()) + 4))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, note: str = "", width: int = 500) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setAccessibleDescription(note)
        self.setMinimumWidth(width)
        self.editors: dict[str, Editor] = {}
        content = QWidget()
        self._body = _Body()
        self.groups = QHBoxLayout(content)
        self.groups.setContentsMargins(0, 0, 4, 0)
        self.groups.setSpacing(22)
        self._body.setWidget(content)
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
        self.column.setContentsMargins(20, 14, 20, 16)
        self.column.setSpacing(9)
        self.column.addWidget(Label(title, "big"))
        if note:
            self.column.addWidget(Label(note, "muted"))
        self.column.addWidget(self._body, 1)
        self.column.addWidget(self.news)
        self.column.addLayout(self.buttons)

    def add_group(self, title: str, fields: Iterable[Field], weight: int = 1) -> QFormLayout:
        rows = QFormLayout()
        rows.setVerticalSpacing(6)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if title:
            rows.addRow(Label(title, "heading"))
        for field in fields:
            self.editors[field.key] = editor = editor_for(field)
            if field.kind == "toggle" or not field.label:
                rows.addRow(editor.widget)
            else:
                label = Label(field.label)
                label.setMinimumWidth(label.sizeHint().width())
                rows.addRow(label, editor.widget)
        self.groups.addLayout(rows, weight)
        return rows

    def answers(self) -> dict[str, Any]:
        return {key: editor.value() for key, editor in self.editors.items()}

    def tell(self, text: str, style: str = "body") -> None:
        self._is_warning = style == "warning"
        if text != self.news.text() and self.isVisible():
            announce(self.news, text, urgent=self._is_warning)
        self.news.say(Wording(text, style))
        self.grow()

    def grow(self) -> None:
        self._body.widget().layout().activate()
        self._body.updateGeometry()
        self.column.invalidate()
        self.setMinimumWidth(max(self.minimumWidth(), self._body.widget().minimumSizeHint().width() + _MARGINS))
        width = max(self.width(), self.minimumWidth()) if self.isVisible() else self.minimumWidth()
        self.resize(width, max(self.height() if self.isVisible() else 0, self.column.totalHeightForWidth(width)))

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
