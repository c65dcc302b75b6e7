"""What can be told of a screen without an eye: whether it fits, is named, and works by keyboard."""

import re
from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSlider,
    QWidget,
)

from tests.driver import settle
from tor_desktop.ui.sidebar import Sidebar
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.drawn import ChipButton, PipRow
from tor_desktop.ui.widgets.flow import Flow
from tor_desktop.ui.widgets.text import Label, Link

# Some pixels of a line's height are air.
_AIR = 2
_MARK = 17


def _name(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton | Label) else "")


def _shown(top):
    return [each for each in top.findChildren(QWidget) if each.isVisible() and each.window() is top]


def _is_control(widget):
    if isinstance(widget, PipRow):
        return widget.editable
    if isinstance(widget, ChipButton):
        return widget.cursor().shape() == Qt.CursorShape.PointingHandCursor
    kinds = QAbstractButton | QLineEdit | QComboBox | QPlainTextEdit | QSlider
    return isinstance(widget, kinds) and widget.isEnabled() and not isinstance(widget.parentWidget(), QComboBox)


def _is_clipped(widget):
    if isinstance(widget, Label | Link):
        wording = widget.wording
        words = re.split(r"(?<=[-/])|\s", wording.text)
        longest = max(map(QFontMetrics(wording.font).horizontalAdvance, words))
        broken = longest + (px(_MARK) if wording.mark else 0) > widget.width()
        return wording.text and (broken or wording.height(widget.width()) > widget.height() + _AIR)
    if isinstance(widget, QPushButton | QCheckBox):
        shortened = widget.text().endswith("…") and widget.accessibleName().startswith(widget.text()[:-1] + " ")
        return widget.sizeHint().width() > widget.width() + _AIR or (shortened and len(widget.text()) > 30)
    if isinstance(widget, QLineEdit):
        return not widget.text() and widget.fontMetrics().horizontalAdvance(
            widget.placeholderText()
        ) > widget.width() - px(10)
    if isinstance(widget, QComboBox):
        return widget.fontMetrics().horizontalAdvance(widget.currentText()) > widget.width() - px(24)
    return isinstance(widget, QAbstractScrollArea) and widget.horizontalScrollBar().maximum() > 0


def layout_faults(top, room):
    # A change of height takes a turn of events for each layout that it passes through.
    settle()
    if top.width() > room.width() or top.height() > room.height():
        yield f"it takes {top.width()} x {top.height()}"
    siblings = {}
    for widget in _shown(top):
        if _is_clipped(widget):
            yield f"{type(widget).__name__} {_name(widget)!r} is clipped"
        if _is_control(widget) and not _name(widget):
            yield f"a {type(widget).__name__} has no name"
        parent = widget.parentWidget()
        if not isinstance(parent.parentWidget(), QScrollArea) and not widget.geometry().isEmpty():
            siblings.setdefault(parent, []).append(widget)
            if not parent.rect().contains(widget.geometry()):
                yield f"{type(widget).__name__} {_name(widget)!r} sticks out"
    for parent, widgets in siblings.items():
        for one, other in combinations(widgets if parent.layout() or isinstance(parent, Flow) else (), 2):
            if one.geometry().intersects(other.geometry()):
                yield f"{_name(one)!r} overlaps {_name(other)!r}"


def _shows_focus(widget):
    focused = widget.grab().toImage()
    widget.clearFocus()
    plain = widget.grab().toImage()
    widget.setFocus()
    return focused != plain


def keyboard_faults(top, looks_seen):
    controls = [each for each in _shown(top) if _is_control(each)]
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
        reached = []
        while True:
            QTest.keyClick(QApplication.focusWidget() or top, key)
            if (focused := QApplication.focusWidget()) in reached or focused is None:
                break
            reached.append(focused)
            if focused.visibleRegion().isEmpty():
                yield f"{_name(focused)!r} is out of sight with the focus on it"
            if (look := (type(focused), focused.property("look"), focused.property("refused"))) not in looks_seen:
                looks_seen.add(look)
                if not _shows_focus(focused):
                    yield f"{_name(focused)!r} does not show that it has the focus"
        yield from (f"{key.name} misses {_name(each)!r}" for each in controls if each not in reached)
    areas = (each for each in _shown(top) if isinstance(each, QScrollArea) and not isinstance(each, Sidebar))
    if bar := next((area.verticalScrollBar() for area in sorted(areas, key=QWidget.width, reverse=True)), None):
        bar.setValue(0)
        QTest.keyClick(top, Qt.Key.Key_PageDown)
        if bar.maximum() and not bar.value():
            yield "Page Down does not scroll it"
        bar.setValue(0)
    settle()
