"""Keeps the focus where a user of the keyboard can see it, and tells them what the mouse would be told."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QScrollArea, QToolTip, QWidget

from tor_desktop.ui.keyboard import (
    ASKS_MORE,
    ROLLS,
    dice_boxes,
    focus_on,
    is_worked_by_keyboard,
    next_stop,
    reading_order,
    takes_focus,
)

_PAUSE_BEFORE_A_TIP_MS = 600


def _in_cards(page: QWidget) -> list[QWidget]:
    return [each for area in reading_order(page) if isinstance(area, QScrollArea) for each in reading_order(area)]


def _opens_a_form(widget: QWidget) -> bool:
    return bool(widget.property(ASKS_MORE))


def _boxes_of_the_roll(page: QWidget) -> list[QLineEdit]:
    """The box of the one roll that the page asks for, or each hero's for a roll of the company."""
    boxes = dice_boxes(page)
    return boxes if sum(bool(each.property(ROLLS)) for each in boxes) == 1 else []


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
        # The page on which real dice were last typed.
        self._typed_on: QWidget | None = None
        self._boxes: list[str] = []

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
        focused = self._window.focusWidget()
        if isinstance(focused, QLineEdit) and focused.text() and focused in dice_boxes(page):
            self._typed_on = page
        if is_worked_by_keyboard(self._window) or self._typed_on is page:
            QToolTip.hideText()
            # Once the page has been laid out.
            QTimer.singleShot(0, page, lambda: self._settle(page, harmless))

    def _settle(self, page: QWidget, harmless: Callable[[], QWidget]) -> None:
        ready = [each for each in _in_cards(page) if isinstance(each, QAbstractButton) and not each.property("refused")]
        steps = {each.accessibleName(): each for each in ready if each.property("look") == "primary"}
        fresh = [each for name, each in steps.items() if name not in self._held_out]
        # Whoever has been pressing Enter for step after step may well press it once more.
        have_steps_run_out = bool(self._held_out and not steps)
        self._held_out = set(steps)
        if not page.isVisible():
            return
        boxes = _boxes_of_the_roll(page)
        are_others = [each.accessibleName() for each in boxes] != self._boxes
        self._boxes = [each.accessibleName() for each in boxes]
        if boxes and self._typed_on is page:
            is_on_the_button = self._window.focusWidget() in steps.values()
            self._keep_typing(page, boxes, has_news=bool(fresh) or are_others or is_on_the_button)
            return
        if not is_worked_by_keyboard(self._window):
            return
        # What the cards hold out, such as a blow to land; failing that, whoever is next to roll.
        wanted = fresh or list(steps.values()) or list(filter(_opens_a_form, ready))
        if self._is_focus_lost():
            near = None if have_steps_run_out else self._nearest_in(page)
            self._lead_quietly(wanted[0] if wanted else near or harmless())
        elif wanted and self._should_move_on(page, has_news=bool(fresh)):
            self._lead_quietly(wanted[0])

    def _keep_typing(self, page: QWidget, boxes: list[QLineEdit], *, has_news: bool) -> None:
        """On the button, their next dice would be lost, and Enter would have the program roll."""
        if self._window.focusWidget() in boxes:
            # With nothing typed, the boxes are those of a new roll.
            is_due = not any(each.text() for each in boxes)
        else:
            is_clicking = not is_worked_by_keyboard(self._window)
            is_due = is_clicking or self._is_focus_lost() or self._should_move_on(page, has_news=has_news)
        if is_due:
            self._lead_quietly(boxes[0])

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
