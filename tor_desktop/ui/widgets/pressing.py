"""What every button does alike, drawn by Qt or by us."""

from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QDialog

from tor_desktop.ui.keyboard import ARROWS, ENTER_KEYS, is_held_enter, note_keyboard


class Pressing:
    """Goes before the Qt class among a button's bases."""

    _pressed_as: str | None = None

    @property
    def _button(self) -> QAbstractButton:
        assert isinstance(self, QAbstractButton)
        return self

    def _meaning(self) -> str:
        return self._button.accessibleName() or self._button.text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if not is_held_enter(event):
                self._button.click()
        elif event.key() in ARROWS and not isinstance(self._button.window(), QDialog):
            event.ignore()
        else:
            super().keyPressEvent(event)  # type: ignore[misc]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        button = self._button
        self._pressed_as = self._meaning()
        note_keyboard(button, in_use=False)
        # Another button that kept the focus would look chosen, and take the next Space.
        if isinstance(button.window().focusWidget(), QAbstractButton) and not button.hasFocus():
            button.parentWidget().setFocus()
        super().mousePressEvent(event)  # type: ignore[misc]

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have put another button under the pointer, and a main step is never meant twice."""
        if self._pressed_as == self._meaning() and self._button.property("look") != "primary":
            super().mouseDoubleClickEvent(event)  # type: ignore[misc]
