"""Choosing a portrait."""

from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QWidget

from tor_desktop.sheet.forms import Field
from tor_desktop.ui.widgets.controls import Button
from tor_desktop.ui.widgets.drawn import Portrait
from tor_desktop.ui.widgets.editors import (
    Editor,
)
from tor_desktop.ui.widgets.text import Label, Wording

_PORTRAIT_SIDE = 400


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
