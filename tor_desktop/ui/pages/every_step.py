"""Every step of the chronicle as it was said, newest first."""

from datetime import datetime
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from tor_desktop.campaign.careers import corrections_of
from tor_desktop.campaign.retelling import JOURNAL_WORDS
from tor_desktop.campaign.session import Session
from tor_desktop.campaign.story.ledgers import amendable_kinds
from tor_desktop.rules.words import dotted, shortened
from tor_desktop.sheet.commands import AmendAct, Command, CopyText, EditEntry, Menu, Print, Reading, RevertStep
from tor_desktop.store.history import ChronicleEntry
from tor_desktop.ui.host import PageHost
from tor_desktop.ui.pages.bands import Bands
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.controls import PushButton
from tor_desktop.ui.widgets.flow import Sharing
from tor_desktop.ui.widgets.text import Wording
from tor_desktop.views.chronicle.vacancies import nothing_matches, nothing_yet

_ENTRIES_AT_A_TIME = 300
_TIME_WIDTH = 180
_MARGIN = 12
_TIME = Qt.ItemDataRole.UserRole
_STEP = _TIME + 1
# What puts it right, if anything but a revert can.
_MENDING = _TIME + 2

Index = QModelIndex | QPersistentModelIndex


class _StepPainter(QStyledItemDelegate):
    """A row is one step, or a year's heading, which has no time."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def _wording(self, index: Index) -> tuple[Wording, int]:
        wording = Wording(index.data(), "body" if index.data(_TIME) else "heading")
        return wording, self._view.viewport().width() - px(_TIME_WIDTH) - 2 * px(_MARGIN)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        wording, width = self._wording(index)
        return QSize(width, wording.height(width) + px(9 if index.data(_TIME) else 16))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        wording, width = self._wording(index)
        area = self._view.visualRect(index)
        painter.save()
        if index == self._view.currentIndex():
            painter.fillRect(area, colour("attention"))
        painter.fillRect(px(_MARGIN), area.bottom(), self._view.viewport().width() - 2 * px(_MARGIN), 1, colour("line"))
        painter.translate(px(_MARGIN), area.top())
        wording.paint(painter, QRect(0, 0, width, area.height()))
        painter.translate(width, 0)
        Wording(index.data(_TIME) or "", "small", align="right").paint(painter, QRect(0, 0, px(_TIME_WIDTH), px(28)))
        painter.restore()


class EveryStep(QWidget):
    def __init__(self, session: Session, host: PageHost) -> None:
        super().__init__()
        self._session = session
        self._host = host
        self._reading = Reading("steps")
        self.steps = QListWidget()
        self.steps.setAccessibleName("Entries")
        self.steps.setItemDelegate(_StepPainter(self.steps))
        self.steps.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.steps.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.steps.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.currentRowChanged.connect(self._offer_what_applies)
        self._vacancy = Bands(host)
        self._everything = PushButton("Show every entry", lambda: host.run(Reading("steps"), self))
        self._earlier = PushButton("Show earlier entries", self._show_earlier)
        self._as_then = PushButton("Sheets as that year left them…", self._show_as_then)
        self._mending = PushButton("Amend…", lambda: host.run(self.steps.currentItem().data(_MENDING), self._mending))
        self._for_step = [
            PushButton("Copy as BBCode", lambda: host.run(CopyText("bbcode", step=self._step()), self)),
            PushButton("Copy as Markdown", lambda: host.run(CopyText("markdown", step=self._step()), self)),
            PushButton("Revert this step…", lambda: host.run(RevertStep(self._step()), self)),
            # Last, since it comes and goes.
            self._mending,
        ]
        foot = Sharing(px(7), px(5), levels=False)
        for button in (self._everything, self._earlier, self._as_then, *self._for_step):
            foot.add(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, px(10), 0)
        column.addWidget(self.steps, 1)
        column.addWidget(self._vacancy, 1)
        column.addWidget(foot)

    def _step(self) -> int:
        item = self.steps.currentItem()
        return (item and item.data(_STEP)) or 0

    def _offer_what_applies(self) -> None:
        if self.window().focusWidget() in self._for_step:
            # Once disabled, it would pass the focus on to Undo.
            self.steps.setFocus()
        for button in self._for_step:
            button.setEnabled(bool(self._step()))
            button.setToolTip("" if button.isEnabled() else "Pick an entry first.")
        mending = self._step() and self.steps.currentItem().data(_MENDING)
        self._mending.setVisible(bool(mending))
        self._mending.label("Edit the entry…" if isinstance(mending, EditEntry) else "Amend…")
        self._as_then.setEnabled(bool(self._reading.year))
        self._as_then.setToolTip("" if self._as_then.isEnabled() else "Pick a year first.")

    def _show_as_then(self) -> None:
        self._host.run(Print(self._reading.hero, year=self._reading.year), self)

    def _show_earlier(self) -> None:
        scrolled = self.steps.verticalScrollBar().value()
        self._host.run(replace(self._reading, more=self._reading.more + 1), self)
        self.steps.doItemsLayout()
        self.steps.verticalScrollBar().setValue(scrolled)

    def show_steps(self, reading: Reading) -> None:
        """With no year, those of all."""
        self._reading = reading
        game = self._session.game
        chronicle = self._session.chronicle
        limit = (reading.more + 1) * _ENTRIES_AT_A_TIME
        entries = chronicle.entries(hero=reading.hero, year=reading.year, words=reading.words, limit=limit)
        self._earlier.setHidden(len(entries) < limit)
        self.steps.clear()
        reverted = chronicle.taken_back().steps
        amended = {each.amended_step for each in chronicle.amendments()}
        corrections = corrections_of(self._session.edition.id)
        amendable = amendable_kinds(game)
        for year, of_year in groupby(reversed(entries), lambda entry: entry.year):
            self.steps.addItem(str(year))
            for (step, time), of_step in groupby(of_year, lambda entry: (entry.step, entry.time)):
                told = list(of_step)[::-1]
                marks = {
                    "amended": step in amended,
                    "correction": any(entry.kind in corrections for entry in told),
                    "secret": step not in amended and all(entry.secret for entry in told),
                }
                when = f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"
                item = QListWidgetItem("\n".join(entry.text for entry in told))
                item.setData(_TIME, "reverted" if step in reverted else dotted(*filter(marks.get, marks), when))
                item.setData(_STEP, step)
                item.setData(_MENDING, None if step in reverted else _mending_of(told, amendable))
                self.steps.addItem(item)
        self._show_list_or_vacancy(is_empty=not entries)
        self._offer_what_applies()

    def _show_list_or_vacancy(self, *, is_empty: bool) -> None:
        is_narrowed = bool(self._reading.words.strip() or self._reading.year or self._reading.hero)
        if is_empty:
            self._vacancy.show_bands(nothing_matches() if is_narrowed else nothing_yet(self._session.game))
        self._vacancy.setVisible(is_empty)
        self._everything.setVisible(is_empty and is_narrowed)
        for part in (self.steps, self._as_then, *self._for_step):
            part.setHidden(is_empty)


def _mending_of(told: list[ChronicleEntry], amendable: set[str]) -> Command | None:
    """A step of several acts offers a choice."""
    ways: dict[Command, str] = {}
    for entry in told:
        if entry.kind in JOURNAL_WORDS:
            ways.setdefault(EditEntry(entry.act), entry.text)
        elif entry.kind in amendable:
            ways.setdefault(AmendAct(entry.act), entry.text)
    if len(ways) > 1:
        return Menu(tuple((shortened(text, 80), way, "") for way, text in ways.items()))
    return next(iter(ways), None)
