"""Works the real window as a user would: by what things are called, with real clicks and keys."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from tor_desktop.ui.pages.bands import Bands
from tor_desktop.ui.widgets.drawn import PipRow
from tor_desktop.ui.widgets.text import Link


def let_qt_work():
    for _ in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()


def unfinished_pages():
    return [each for each in QApplication.allWidgets() if isinstance(each, Bands) and each.is_unfinished]


def settle():
    """A page's lower part follows its top after a pause, which tests need not wait for."""
    let_qt_work()
    while unfinished := unfinished_pages():
        for bands in unfinished:
            bands.build_further()
        let_qt_work()


def _names(widget):
    text = widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else ""
    return {widget.accessibleName(), text} - {""}


class Driver:
    def __init__(self, window):
        self.window = window
        window.show()
        window.activateWindow()
        settle()

    @property
    def session(self):
        return self.window.workspace.session

    def hero(self, name):
        return self.session.game.hero(name)

    @property
    def dialog(self):
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    def visible(self, kind=QWidget):
        settle()
        return [
            each
            for each in (self.dialog or self.window).findChildren(QWidget)
            if isinstance(each, kind) and each.isVisible()
        ]

    def find(self, name, kind=QAbstractButton):
        candidates = self.visible(kind)
        found = [each for each in candidates if name in _names(each)]
        assert found, f"no {name!r} among {sorted({n for each in candidates for n in _names(each)})}"
        return found[0]

    def text(self):
        return "\n".join(each.text() for each in self.visible() if isinstance(each, QLabel | QAbstractButton))

    @property
    def status(self):
        return self.window.status.message.text()

    def click(self, *names):
        for name in names:
            button = self.find(name)
            spot = button.wording.area(button.rect()).center() if isinstance(button, Link) else button.rect().center()
            QTest.mouseClick(
                button, Qt.MouseButton.LeftButton, pos=QPoint(8, spot.y()) if isinstance(button, QCheckBox) else spot
            )
            settle()

    def pick(self, *labels):
        """From the menu that has just popped up, or else from the menu bar."""
        menu = QApplication.activePopupWidget() or self.window.menuBar()
        top = menu
        for label in labels:
            by_label = {action.text().replace("&", "").split("\t")[0]: action for action in menu.actions()}
            assert label in by_label, f"no {label!r} among {list(by_label)}"
            if inner := next((m for m in self.window.findChildren(QMenu) if m.menuAction() is by_label[label]), None):
                inner.aboutToShow.emit()
                menu = inner
        if isinstance(top, QMenu):
            top.hide()
        by_label[labels[-1]].trigger()
        settle()

    def type(self, name, text, *, enter=False):
        widget = self.find(name, QLineEdit | QComboBox | QPlainTextEdit)
        widget = widget.lineEdit() if isinstance(widget, QComboBox) else widget
        widget.setFocus()
        widget.selectAll()
        QTest.keyClick(widget, Qt.Key.Key_Delete)
        for letter in str(text):
            QTest.sendKeyEvent(QTest.KeyAction.Click, widget, Qt.Key.Key_A, letter, Qt.KeyboardModifier.NoModifier)
        if enter:
            QTest.keyClick(widget, Qt.Key.Key_Return)
        settle()

    def choose(self, name, label):
        combo = self.find(name, QComboBox)
        place = combo.findText(label, Qt.MatchFlag.MatchStartsWith)
        assert place >= 0, f"no {label!r} among {[combo.itemText(n) for n in range(combo.count())]}"
        combo.setCurrentIndex(place)
        combo.activated.emit(place)
        settle()

    def set_rank(self, name, rank):
        QTest.mouseClick(self.find(name, PipRow), Qt.MouseButton.LeftButton, pos=QPoint(PipRow.STEP * rank - 8, 10))
        settle()

    def wait_for(self, words):
        """For work on the other thread."""
        deadline = time.monotonic() + 60
        while words not in self.text():
            assert time.monotonic() < deadline, f"no {words!r} in {self.text()}"
            time.sleep(0.005)

    def save_pdf(self):
        self.click("Save PDF…")
        self.wait_for("Wrote ")
        self.click("Close")

    def finish_wizard(self):
        while any("Next" in _names(each) for each in self.visible(QAbstractButton)):
            self.click("Next")
        self.click("Finish")


def answer_what_is_open(app):
    """Goes through the steps of a new hero, and clicks the first option of each question that lacks an answer."""
    view = app.window.workspace.in_view
    for tab in view.page.page.tabs:
        app.click(tab.title)
        while pick := _first_open_option(app, view.wizard):
            app.click(pick)


def _first_open_option(app, wizard):
    names = [each.accessibleName() for each in app.visible(QAbstractButton)]
    wanted = (q for q in wizard.builder.questions if len(q.chosen) < (q.least or q.title.startswith("weapon")))
    picks = [
        f"{q.title[0].upper()}{q.title[1:]}: {q.among[o].name}" for q in wanted for o in q.options if o not in q.chosen
    ]
    # In the first edition, to pick a reward is to pick Valour.
    if "reward or virtue" in wizard.steps()[app.window.workspace.in_view.page.tab].owed:
        picks.append("Reward: Grievous")
    return next((each for each in picks if each in names), None)


def drop(app, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    app.window.dropEvent(QDropEvent(QPointF(500, 300), Qt.DropAction.CopyAction, data, *keys))
    settle()


def assert_an_evening_needs_no_scrolling(app):
    """In Play the sheet itself goes on below the window, with gear and virtues. Nothing else may scroll."""
    areas = app.visible(QScrollArea)
    wanted = [app.find(name) for name in ("Lose 1 Endurance", "Spend 1 Hope", "I am hit…", "Shadow…", "Rest")]
    wanted += [each for each in app.visible(QAbstractButton) if each.accessibleName().startswith("Attack with ")]
    abilities = app.session.game.tables.skills | app.session.game.tables.stature
    wanted += [app.find(f"Roll {each.name}") for each in abilities.values()]
    (sheet,) = (area for area in areas if area.isAncestorOf(wanted[0]))
    assert [each.accessibleName() for each in wanted if each.visibleRegion().boundingRect() != each.rect()] == []
    assert {area.horizontalScrollBar().maximum() for area in areas} == {0}
    assert {area.verticalScrollBar().maximum() for area in areas if area is not sheet} == {0}
