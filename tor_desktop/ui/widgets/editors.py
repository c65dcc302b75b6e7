"""An editor for each kind of field. The same ones serve in forms and on the page."""

import re
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from tor_desktop.rules.dice import faces_typed
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.controls import Combo, Line, TickBox
from tor_desktop.ui.widgets.drawn import PipRow, StarToggle

_PAUSE_THAT_SAVES_NOTES_MS = 4_000
_UNIT = re.compile(r'[+"”″]$')


class Editor(QObject):
    """`edited` follows every change by the user; `finished` comes once, when typing ends."""

    edited = Signal()
    finished = Signal()

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self.widget = widget

    def value(self) -> object:
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        raise NotImplementedError

    def meet(self, others: "Iterable[Editor]") -> None:
        """Those of the same form, for one whose look follows another's answer."""

    def _chosen(self) -> None:
        self.edited.emit()
        self.finished.emit()


def _fill(line: QLineEdit, text: str) -> None:
    """Typing then replaces it, or if it is not being worked on, it shows its beginning."""
    line.setText(text)
    if line.hasFocus():
        line.selectAll()
    else:
        line.setCursorPosition(0)


class LineEditor(Editor):
    """Numbers are handed on as typed, so that a wrong one is named instead of being clamped."""

    def __init__(self, field: Field) -> None:
        self.line = Line()
        super().__init__(self.line)
        self.kind = field.kind
        self.line.whole = field.kind == "number"
        self.line.setPlaceholderText(field.hint)
        self.line.textEdited.connect(self.edited)
        self.line.editingFinished.connect(self.finished)

    def value(self) -> object:
        text = self.line.text().strip()
        if self.kind == "words":
            return [word for word in text.split(",") if word.strip()]
        if self.kind == "dice":
            return faces_typed(text) or None
        if self.kind == "throw":
            return text or None
        # A roll to hit is written 4+, and a move 6".
        return (_UNIT.sub("", text) or text or None) if self.kind == "number" else text

    def set_value(self, value: Any) -> None:
        if isinstance(value, list | tuple):
            value = ", ".join(str(each).strip() for each in value)
        _fill(self.line, "" if value is None else str(value))


class NotesEditor(Editor):
    left = Signal()

    def __init__(self, field: Field) -> None:
        self.notes = QPlainTextEdit()
        super().__init__(self.notes)
        self.notes.setTabChangesFocus(True)
        self.notes.setAcceptDrops(False)
        self.notes.setPlaceholderText(field.hint)
        self.notes.setFixedHeight(px(190))
        self.notes.installEventFilter(self)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(_PAUSE_THAT_SAVES_NOTES_MS)
        self._pause.timeout.connect(self.finished)
        self.notes.textChanged.connect(self.edited)
        self.notes.textChanged.connect(self._pause.start)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.finished.emit()
            self.left.emit()
        return False

    def value(self) -> object:
        return self.notes.toPlainText()

    def set_value(self, value: Any) -> None:
        if (value or "") != self.notes.toPlainText():
            self.notes.blockSignals(True)
            self.notes.setPlainText(value or "")
            self.notes.blockSignals(False)


class ChoiceEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.combo = Combo()
        super().__init__(self.combo)
        for key, label in field.options:
            self.combo.addItem(label, key)
        self.combo.activated.connect(self._chosen)

    def value(self) -> object:
        return self.combo.currentData()

    def set_value(self, value: Any) -> None:
        self.combo.setCurrentIndex(self.combo.findData(value))


class SuggestEditor(ChoiceEditor):
    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.line = Line()
        self.combo.setLineEdit(self.line)
        self.combo.deliberate = True
        self.combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.combo.setCompleter(None)  # type: ignore[arg-type]
        self.line.setPlaceholderText(field.hint)
        self.line.textEdited.connect(self.edited)
        self.line.editingFinished.connect(self.finished)

    def _chosen(self) -> None:
        self.line.setText(self.combo.currentData())
        super()._chosen()

    def value(self) -> object:
        return self.line.text()

    def set_value(self, value: Any) -> None:
        self.combo.setCurrentIndex(self.combo.findData(value))
        _fill(self.line, value or "")


class ToggleEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.button = StarToggle() if field.kind == "star" else TickBox(field.label)
        super().__init__(self.button)
        self.button.clicked.connect(self._chosen)

    def value(self) -> object:
        return self.button.isChecked()

    def set_value(self, value: Any) -> None:
        self.button.setChecked(bool(value))


class RankEditor(Editor):
    def __init__(self, field: Field) -> None:
        self.pips = PipRow(editable=True)
        super().__init__(self.pips)
        self.pips.picked.connect(self._pick)

    def _pick(self, rank: int) -> None:
        self.pips.set_rank(rank)
        self._chosen()

    def value(self) -> object:
        return self.pips.rank

    def set_value(self, value: Any) -> None:
        self.pips.set_rank(value)
