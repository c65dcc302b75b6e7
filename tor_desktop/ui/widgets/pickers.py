"""Editors that pick several things, or a picture; and which editor a field gets."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QFileDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tor_desktop.sheet.forms import Field
from tor_desktop.ui.widgets.controls import Button, Combo, TickBox
from tor_desktop.ui.widgets.drawn import Portrait
from tor_desktop.ui.widgets.editors import (
    ChoiceEditor,
    Editor,
    LineEditor,
    NotesEditor,
    RankEditor,
    SuggestEditor,
    ToggleEditor,
)
from tor_desktop.ui.widgets.text import Label, Link, Wording

_PORTRAIT_SIDE = 400


class SeveralEditor(Editor):
    def __init__(self, field: Field) -> None:
        super().__init__(QWidget())
        grid = QGridLayout(self.widget)
        grid.setContentsMargins(0, 2, 0, 6)
        grid.setVerticalSpacing(1)
        across = 1 if any(len(label) > 24 for _, label in field.options) else 3 if len(field.options) > 8 else 2
        down = -(-len(field.options) // across)
        self.boxes: dict[str, TickBox] = {}
        for place, (key, text) in enumerate(field.options):
            (label, _, explanation), (column, line) = text.partition("\n"), divmod(place, down)
            self.boxes[key] = TickBox(label)
            self.boxes[key].clicked.connect(self._chosen)
            grid.addWidget(self.boxes[key], line * 2, column)
            if explanation:
                self.boxes[key].setAccessibleDescription(explanation)
                grid.addWidget(Label(explanation, "small"), line * 2 + 1, column)
        self.widget.setFocusProxy(next(iter(self.boxes.values()), None))  # type: ignore[arg-type]

    def value(self) -> object:
        return [key for key, box in self.boxes.items() if box.isChecked()]

    def set_value(self, value: Any) -> None:
        for key, box in self.boxes.items():
            box.setChecked(key in value)


class OrderedEditor(Editor):
    """A list to add to from a drop-down; a click on an entry takes it off."""

    def __init__(self, field: Field) -> None:
        super().__init__(QWidget())
        self.labels, self.keys = dict(field.options), list[str]()
        self.combo, self._links = Combo(), list[Link]()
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


class PictureEditor(Editor):
    """The picture is stored as a small JPEG, which also leaves its camera's metadata behind."""

    def __init__(self, field: Field) -> None:
        super().__init__(QWidget())
        self._portrait, self._problem = Portrait(48), Label(style="warning")
        self._remove = Button("Remove", lambda: self._take(b""))
        row = QHBoxLayout(self.widget)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (self._portrait, Button("Choose a picture…", self._browse), self._remove):
            row.addWidget(part)
        row.addWidget(self._problem, 1)

    def _browse(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self.widget, "Portrait", "", "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"
        )
        if not name:
            return
        reader = QImageReader(name)
        reader.setAutoTransform(True)
        if (image := reader.read()).isNull():
            self._problem.say(Wording(f"That is not a picture that can be read: {reader.errorString()}.", "warning"))
            return
        image = image.scaled(
            _PORTRAIT_SIDE,
            _PORTRAIT_SIDE,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        opaque, buffer = QImage(image.size(), QImage.Format.Format_RGB32), QBuffer()
        opaque.fill(Qt.GlobalColor.white)
        with QPainter(opaque) as painter:
            painter.drawImage(0, 0, image)
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        opaque.save(buffer, "JPEG", 85)  # type: ignore[call-overload]
        self._take(bytes(buffer.data().data()))

    def _take(self, data: bytes) -> None:
        self._problem.say(Wording())
        self.set_value(data)
        self._chosen()

    def value(self) -> object:
        return self._portrait.data

    def set_value(self, value: Any) -> None:
        self._portrait.set_picture(value)
        self._remove.setHidden(not value)


_EDITORS: dict[str, Callable[[Field], Editor]] = {
    "notes": NotesEditor,
    "choice": ChoiceEditor,
    "suggest": SuggestEditor,
    "toggle": ToggleEditor,
    "star": ToggleEditor,
    "rank": RankEditor,
    "several": SeveralEditor,
    "ordered": OrderedEditor,
    "picture": PictureEditor,
}


def editor_for(field: Field) -> Editor:
    editor = _EDITORS.get(field.kind, LineEditor)(field)
    editor.widget.setAccessibleName(field.label)
    editor.set_value(field.value)
    return editor
