"""Push buttons in the looks of the style sheet."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from tor_desktop.ui.widgets.plain import unmarked

_LONGEST_LABEL = 40


class Button(QPushButton):
    def __init__(self, text: str = "", on_click: Callable[[], object] | None = None, look: str = "plain") -> None:
        super().__init__()
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.label(text)
        self.setProperty("look", look)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def label(self, text: str) -> None:
        self.setText(unmarked(text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…"))
        self.setAccessibleName(text)

    def restyle(self, **properties: object) -> None:
        changed = [name for name, value in properties.items() if (self.property(name) or False) != value]
        for name in changed:
            self.setProperty(name, properties[name])
        if changed and self.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            self.style().unpolish(self)
            self.style().polish(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
