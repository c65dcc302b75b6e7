"""What the benchmark does in a window, and times."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QWidget

CLICKS = 40
_BUTTONS = ("Spend 1 Hope", "Regain 1 Hope")
_TICK_MS = 5
_TURNS_TO_SETTLE = 3
_YEARS_READ = 10


class _PaintWatch(QObject):
    painted = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.painted |= event.type() == QEvent.Type.Paint
        return False


def _until_painted(widget: QWidget, cause: Callable[[], object] = lambda: None) -> None:
    watch = _PaintWatch()
    widget.installEventFilter(watch)
    cause()
    while not watch.painted:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()
    widget.removeEventFilter(watch)


def _named(window: QWidget, name: str) -> QWidget:
    widgets: Iterable[QWidget] = window.findChildren(QWidget)
    return next(each for each in widgets if each.accessibleName() == name)


def _memory(window: QMainWindow) -> list[float]:
    """The peak, in MiB."""
    with open("/proc/self/status") as status:  # noqa: PTH123 - the floor must not pay for pathlib
        return [int(line.split()[1]) / 1024 for line in status if line.startswith("VmHWM")]


def _clicks(window: QMainWindow) -> list[float]:
    from PySide6.QtTest import QTest

    card = _named(window, "Hope")
    times: list[float] = []
    for button in [_named(window, name) for name in _BUTTONS] * (CLICKS // 2):
        step = window.workspace.session.to_undo  # type: ignore[attr-defined]
        began = time.perf_counter()
        _until_painted(card, lambda button=button: QTest.mouseClick(button, Qt.MouseButton.LeftButton))  # type: ignore[misc]
        times.append(time.perf_counter() - began)
        assert window.workspace.session.to_undo != step, "The click stored nothing."  # type: ignore[attr-defined]
    return times


def _timed(cause: Callable[[], object]) -> float:
    """Until all that it changed has been laid out and painted."""
    began = time.perf_counter()
    cause()
    for _ in range(_TURNS_TO_SETTLE):
        QApplication.processEvents()
    return time.perf_counter() - began


def _pauses_until_whole() -> list[float]:
    """How long each further piece of the page takes, until all of it is built."""
    from tor_desktop.ui.pages.bands import Bands

    pauses = []
    for bands in [each for each in QApplication.allWidgets() if isinstance(each, Bands)]:
        while bands.is_unfinished:
            began = time.perf_counter()
            QApplication.processEvents()
            pauses.append(time.perf_counter() - began)
    return pauses


def _pages(window: QMainWindow) -> list[float]:
    """Each page, tab of a hero and step of two wizards, twice over. The first time includes its imports.

    In turn: the time to open one, and the longest pause while its part below the fold is built.
    """
    from tor_desktop.campaign.orders import read_order
    from tor_desktop.sheet.commands import Reading, Start
    from tor_desktop.views import board

    workspace: Any = window.workspace  # type: ignore[attr-defined]
    first, second, *_ = (hero.id for hero in workspace.session.game.heroes)
    times: list[float] = []

    def open_one(opening: Callable[[], object]) -> None:
        times.extend((_timed(opening), max(_pauses_until_whole(), default=0)))

    def open_with_tabs(opening: Callable[[], object], tabs: Callable[[], int]) -> None:
        open_one(opening)
        for _ in range(tabs()):
            open_one(partial(workspace.turn_tab, 1))

    for hero in (second, first):
        for key in workspace.page_titles():
            open_one(partial(workspace.go, key))
        for tab in ("steps", "ledgers", "story"):
            open_one(partial(workspace.follow, Reading(tab)))
        open_with_tabs(partial(workspace.go, hero), lambda: len(workspace.in_view.page.tabs))
    workspace.host.take([read_order(workspace.session.edition.id, {"do": "begin-phase", "years_end": True})])
    for wizard in [Start("creation"), Start(board.WIZARD, first)] * 2:
        open_with_tabs(partial(workspace.follow, wizard), lambda: len(workspace.in_view.page.page.tabs))
        workspace.in_view.cancelled.emit()
    workspace.session.undo()
    return times


def _chronicle(window: QMainWindow) -> list[float]:
    """In turn: the time to open a year of the story from a hero's sheet, and to scroll it."""
    from tor_desktop.sheet.commands import Reading

    workspace: Any = window.workspace  # type: ignore[attr-defined]
    times = []
    for year in workspace.session.game.story.years()[-_YEARS_READ:]:
        _timed(partial(workspace.go, workspace.session.game.heroes[0].id))
        times.append(_timed(partial(workspace.follow, Reading(year=year))))
        _pauses_until_whole()
        bar = workspace.in_view._main.verticalScrollBar()
        times.append(_timed(partial(bar.setValue, bar.pageStep())))
    return times


def _book(window: QMainWindow) -> list[float]:
    """Saves the company book beside the campaign. Returns the gaps between turns of the event loop meanwhile."""
    from pathlib import Path

    from PySide6.QtWidgets import QFileDialog

    from tor_desktop.exchange.print_job import BOOK
    from tor_desktop.sheet.commands import Print

    target = Path(sys.argv[1]).with_name("book.pdf")
    turns = [time.perf_counter()]
    loop = QEventLoop()
    target.unlink(missing_ok=True)
    QFileDialog.getSaveFileName = lambda *_: (str(target), "")  # type: ignore[method-assign]

    def turn() -> None:
        turns.append(time.perf_counter())
        if len(turns) == 2:
            window.workspace.follow(Print(parts=BOOK))  # type: ignore[attr-defined]
        elif len(turns) == 3:
            save = _named(window, "Save PDF…")
            assert isinstance(save, QAbstractButton)
            save.click()
        elif target.exists():
            loop.quit()

    timer = QTimer(window)
    timer.timeout.connect(turn)
    timer.start(_TICK_MS)
    loop.exec()
    return [later - earlier for earlier, later in pairwise(turns)]


def _measure(work: str) -> None:
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    _until_painted(window)
    print("painted", flush=True)
    assert work == "empty" or _named(window, "Hope").isVisible(), "That was not a hero's sheet."
    works = {"clicks": _clicks, "pages": _pages, "chronicle": _chronicle, "book": _book}
    if work in works:
        _pauses_until_whole()
    print(works.get(work, _memory)(window), flush=True)
    os._exit(0)


def measure_an_empty_window() -> None:
    QApplication([])
    empty = QMainWindow()
    empty.resize(1366, 768)
    empty.show()
    _measure("empty")


def measure_in_place_of_the_event_loop(work: str) -> None:
    QApplication.exec = staticmethod(partial(_measure, work))  # type: ignore[assignment, method-assign]
