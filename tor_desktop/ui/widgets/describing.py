"""What a screen reader is told."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from tor_desktop.sheet.cells import Tip
from tor_desktop.ui.widgets.plain import tooltip


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", ":")) else f"{text}."


def explain(widget: QWidget, tip: Tip | None, refusal: str = "", state: str = "") -> None:
    """Gives it a tooltip, and the same in plain words. Left to Qt, a reader would hear the tooltip's HTML."""
    widget.setToolTip(tooltip(tip, refusal))
    tip = tip or Tip()
    rows = (f"{label} {value}" for label, value in tip.rows)
    describe(widget, state, refusal, tip.title, *rows, *tip.lines, tip.hint)


def describe(widget: QWidget, *said: str) -> None:
    widget.setAccessibleDescription(" ".join(_sentence(each) for each in said if each))


def announce(widget: QWidget, text: str, *, urgent: bool = False) -> None:
    """For news that appears away from the focus. What is urgent interrupts the reader."""
    if not (text and QAccessible.isActive()):
        return
    event = QAccessibleAnnouncementEvent(widget, text)
    if urgent:
        event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
    QAccessible.updateAccessibility(event)
