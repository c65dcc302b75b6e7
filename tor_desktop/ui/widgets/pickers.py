"""Editors that pick several things; and which editor a field gets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from tor_desktop.sheet.forms import Field
from tor_desktop.ui.widgets.controls import Combo, TickBox
from tor_desktop.ui.widgets.editors import (
    ChoiceEditor,
    Editor,
    LineEditor,
    NotesEditor,
    RankEditor,
    SuggestEditor,
    ToggleEditor,
)
from tor_desktop.ui.widgets.text import Label, Link


class SeveralEditor(Editor):
    def __init__(self, field: Field) -> None:
        super().__init__(QWidget())
        grid = QGridLayout(self.widget)
        grid.setContentsMargins(0, 2, 0, 6)
        grid.setVerticalSpacing(1)
        if any(len(label) > 24 for _, label in field.options):
            across = 1
        elif len(field.options) > 8:
            across = 3
        else:
            across = 2
        down = -(-len(field.options) // across)
        self.boxes: dict[str, TickBox] = {}
        for place, (key, text) in enumerate(field.options):
            label, _, explanation = text.partition("\n")
            column, line = divmod(place, down)
            self.boxes[key] = TickBox(label)
            self.boxes[key].clicked.connect(self._chosen)
            grid.addWidget(self.boxes[key], line * 2, column)
            if explanation:
                self.boxes[key].setAccessibleDescription(explanation)
                grid.addWidget(Label(explanation, "small"), line * 2 + 1, column)
        self.widget.setFocusProxy(next(iter(self.boxes.values()), None))  # type: ignore[arg-type]

    def value(self) -> object:
        """Those that it came with keep their order, so that a form which is left alone changes nothing."""
        ticked = [key for key, box in self.boxes.items() if box.isChecked()]
        return self._given if sorted(self._given) == sorted(ticked) else ticked

    def set_value(self, value: Any) -> None:
        self._given = list(value)
        for key, box in self.boxes.items():
            box.setChecked(key in value)


class OrderedEditor(Editor):
    """A list to add to from a drop-down; a click on an entry takes it off."""

    def __init__(self, field: Field) -> None:
        super().__init__(QWidget())
        self.labels = dict(field.options)
        self.keys: list[str] = []
        self.combo = Combo()
        self._links: list[Link] = []
        self.combo.setAccessibleName(f"Add to {field.label}")
        for key, label in (("", "Add…"), *field.options):
            self.combo.addItem(label, key)
        self.combo.deliberate = True
        self.combo.activated.connect(self._add)
        self._column = QVBoxLayout(self.widget)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.combo)
        self.widget.setFocusProxy(self.combo)

    def _add(self) -> None:
        if key := self.combo.currentData():
            self._change([*self.keys, key])

    def _change(self, keys: list[str]) -> None:
        self.combo.setFocus()
        self.set_value(keys)
        self._chosen()

    def _remove(self, place: int) -> None:
        self._change(self.keys[:place] + self.keys[place + 1 :])

    def value(self) -> object:
        return self.keys

    def set_value(self, value: Any) -> None:
        self.keys = list(value)
        self.combo.setCurrentIndex(0)
        for link in self._links:
            link.hide()
            link.deleteLater()
        self._links = [Link(f"{self.labels.get(key, key)}  ×", "body") for key in self.keys]
        for place, link in enumerate(self._links):
            link.setAccessibleName(f"Remove {self.labels.get(self.keys[place], '')}")
            link.clicked.connect(partial(self._remove, place))
            self._column.addWidget(link)
            QWidget.setTabOrder(self._links[place - 1] if place else self.combo, link)


def _picture_editor(field: Field) -> Editor:
    """Imported late, since it brings the library of pictures."""
    from tor_desktop.ui.widgets.picture import PictureEditor

    return PictureEditor(field)


def _shield_editor(field: Field) -> Editor:
    from tor_desktop.ui.widgets.shield_picker import ShieldEditor

    return ShieldEditor(field)


_EDITORS: dict[str, Callable[[Field], Editor]] = {
    "notes": NotesEditor,
    "choice": ChoiceEditor,
    "suggest": SuggestEditor,
    "toggle": ToggleEditor,
    "star": ToggleEditor,
    "rank": RankEditor,
    "several": SeveralEditor,
    "ordered": OrderedEditor,
    "picture": _picture_editor,
    "shield": _shield_editor,
}


def editor_for(field: Field) -> Editor:
    editor = _EDITORS.get(field.kind, LineEditor)(field)
    editor.widget.setAccessibleName(field.label)
    editor.set_value(field.value)
    return editor
