"""Choosing a portrait."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QWidget

from tor_desktop.rules.refusal import Refusal
from tor_desktop.sheet.forms import Field
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.drawn import Portrait
from tor_desktop.ui.widgets.editors import (
    Editor,
)
from tor_desktop.ui.widgets.text import Label, Wording


class PictureEditor(Editor):
    def __init__(self, field: Field) -> None:
        super().__init__(QWidget())
        self._portrait = Portrait(48)
        self._problem = Label(style="warning")
        self._remove = PushButton("Remove", lambda: self._take(b""))
        row = QHBoxLayout(self.widget)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (self._portrait, PushButton("Choose a picture…", self._browse), self._remove):
            row.addWidget(part)
        row.addWidget(self._problem, 1)

    def _browse(self) -> None:
        from tor_desktop.exchange.portraits import FORMATS, portrait_from

        kinds = f"Pictures ({' '.join(FORMATS.values())});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self.widget, "Portrait", "", kinds)
        try:
            if name:
                self._take(portrait_from(Path(name)))
        except Refusal as refusal:
            self._problem.say(Wording(refusal.message, "warning"))

    def _take(self, data: bytes) -> None:
        self._problem.say(Wording())
        self.set_value(data)
        self._chosen()

    def value(self) -> object:
        return self._portrait.data

    def set_value(self, value: Any) -> None:
        self._portrait.set_picture(value)
        self._remove.setHidden(not value)
