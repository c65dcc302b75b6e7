"""Keeps the focus where a user of the keyboard can see it, and tells them what the mouse would be told."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea, QToolTip, QWidget

from tor_desktop.ui.keyboard import ASKS_MORE, focus_on, is_worked_by_keyboard, next_stop, reading_order, takes_focus

_PAUSE_BEFORE_A_TIP_MS = 600


def _in_cards(page: QWidget) -> list[QWidget]:
    return [each for area in reading_order(page) if isinstance(area, QScrollArea) for each in reading_order(area)]


def _opens_a_form(widget: QWidget) -> bool:
    return bool(widget.property(ASKS_MORE))


class FocusGuide(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(_PAUSE_BEFORE_A_TIP_MS)
        self._pause.timeout.connect(self._explain)
        self._led_to: QWidget | None = None
        self._held_out: set[str] = set()

    def lead_to(self, widget: QWidget) -> None:
        self._led_to = around = widget
        focus_on(widget)
        while around := around.parentWidget():
            if isinstance(around, QScrollArea):
                around.ensureWidgetVisible(widget)
        self._pause.start()

    def _explain(self) -> None:
        if (widget := QApplication.focusWidget()) and widget is self._led_to and widget.toolTip():
            QToolTip.showText(widget.mapToGlobal(QPoint(widget.width(), 0)), widget.toolTip(), widget)

    def follow_change(self, page: QWidget, harmless: Callable[[], QWidget]) -> None:
        """`harmless` gives a place where one key too many does nothing unasked."""
        if is_worked_by_keyboard(self._window):
            QToolTip.hideText()
            # Once the page has been laid out.
            QTimer.singleShot(0, page, lambda: self._settle(page, harmless))

    def _settle(self, page: QWidget, harmless: Callable[[], QWidget]) -> None:
        ready = [each for each in _in_cards(page) if isinstance(each, QAbstractButton) and not each.property("refused")]
        steps = {each.accessibleName(): each for each in ready if each.property("look") == "primary"}
        fresh = [each for name, each in steps.items() if name not in self._held_out]
        self._held_out = set(steps)
        if not page.isVisible():
            return
        # What the cards hold out, such as a blow to land; failing that, whoever is next to roll.
        wanted = fresh or list(steps.values()) or list(filter(_opens_a_form, ready))
        if self._is_focus_lost():
            self._lead_quietly(wanted[0] if wanted else self._nearest_in(page) or harmless())
        elif wanted and self._should_move_on(page, has_news=bool(fresh)):
            self._lead_quietly(wanted[0])

    def _is_focus_lost(self) -> bool:
        focused = self._window.focusWidget()
        return not (focused and takes_focus(focused))

    def _should_move_on(self, page: QWidget, *, has_news: bool) -> bool:
        """From a control of the page: if something new is held out, or the control has had its turn."""
        focused = self._window.focusWidget()
        is_spent = _opens_a_form(focused) and bool(focused.property("refused"))
        return page.isAncestorOf(focused) and (has_news or is_spent)

    def _nearest_in(self, page: QWidget) -> QWidget | None:
        """The next control in its cards, if the focus was left on one of them."""
        inside = _in_cards(page)
        if self._window.focusWidget() not in inside:
            return None
        near = next_stop(self._window, forwards=True)
        return near if near in inside else None

    def _lead_quietly(self, widget: QWidget) -> None:
        """With no tooltip to follow."""
        self.lead_to(widget)
        self._pause.stop()
