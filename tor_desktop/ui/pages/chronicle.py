"""The chronicle: every change in plain words, by year and hero, newest first."""

from datetime import datetime
from functools import partial
from itertools import groupby

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from tor_desktop.campaign.careers import corrections_of
from tor_desktop.campaign.journal import marking
from tor_desktop.campaign.session import Session
from tor_desktop.exchange.forum import Markup
from tor_desktop.rules.company.records import WriteJournal
from tor_desktop.sheet.commands import Ask, Do, Print
from tor_desktop.store.history import ChronicleEntry
from tor_desktop.ui.file_commands import FileCommands
from tor_desktop.ui.host import PageHost
from tor_desktop.ui.pages.bands import Bands
from tor_desktop.ui.theme import colour, px
from tor_desktop.ui.widgets.controls import Combo, PushButton
from tor_desktop.ui.widgets.flow import Sharing
from tor_desktop.ui.widgets.text import Label, Wording
from tor_desktop.views.company import journal_form
from tor_desktop.views.empty_chronicle import nothing_matches, nothing_yet

_ENTRIES_AT_A_TIME = 300
_TIME_WIDTH = 180
_TIME = Qt.ItemDataRole.UserRole
_STEP = _TIME + 1
_CAN_BE_MARKED = _TIME + 2

Index = QModelIndex | QPersistentModelIndex


class _StepPainter(QStyledItemDelegate):
    """A row is one step, or a year's heading, which has no time."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def _wording(self, index: Index) -> tuple[Wording, int]:
        wording = Wording(index.data(), "body" if index.data(_TIME) else "heading")
        return wording, self._view.viewport().width() - px(_TIME_WIDTH) - 24

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        wording, width = self._wording(index)
        return QSize(width, wording.height(width) + px(9 if index.data(_TIME) else 16))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        wording, width = self._wording(index)
        area = self._view.visualRect(index)
        painter.save()
        if index == self._view.currentIndex():
            painter.fillRect(area, colour("attention"))
        painter.fillRect(12, area.bottom(), self._view.viewport().width() - 24, 1, colour("line"))
        painter.translate(12, area.top())
        wording.paint(painter, QRect(0, 0, width, area.height()))
        painter.translate(width, 0)
        Wording(index.data(_TIME) or "", "small", align="right").paint(painter, QRect(0, 0, px(_TIME_WIDTH), px(28)))
        painter.restore()


class ChronicleView(QWidget):
    def __init__(self, session: Session, host: PageHost, files: FileCommands) -> None:
        super().__init__()
        self.session = session
        self._host = host
        self._files = files
        self._limit = _ENTRIES_AT_A_TIME
        self.year = Combo()
        self.hero = Combo()
        self.search = QLineEdit()
        self.steps = QListWidget()
        self.steps.setAccessibleName("Entries")
        self.steps.setItemDelegate(_StepPainter(self.steps))
        self.steps.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.steps.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.steps.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.currentRowChanged.connect(self._offer_what_applies)
        self.search.setPlaceholderText("Search")
        self.search.textEdited.connect(self._fill)
        head = Sharing(px(7), px(5), levels=False)
        foot = Sharing(px(7), px(5), levels=False)
        head.add(Label("Chronicle", "title"), 1)
        for part, name in ((self.search, "Search"), (self.year, "Year"), (self.hero, "Hero")):
            part.setAccessibleName(name)
            head.add(part)
        self.year.activated.connect(self._fill)
        self.hero.activated.connect(self._fill)
        head.add(
            PushButton("Write in the journal…", lambda: host.ask(Ask(journal_form(session.game))), "primary", "feather")
        )
        self._vacancy = Bands(host)
        self._everything = PushButton("Show every entry", self._show_everything)
        self._earlier = PushButton("Show earlier entries", self._show_earlier)
        self._as_then = PushButton("Sheets as that year left them…", self._show_as_then)
        self._marking = PushButton("Make secret", self._mark)
        self._for_step = [
            PushButton("Copy as BBCode", partial(self._copy, "bbcode")),
            PushButton("Copy as Markdown", partial(self._copy, "markdown")),
            PushButton(
                "Revert this step…", lambda: files.run(partial(files.revert, self.steps.currentItem().data(_STEP)))
            ),
            # Last, since it comes and goes.
            self._marking,
        ]
        for button in (self._everything, self._earlier, self._as_then, *self._for_step):
            foot.add(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(px(20), px(12), px(20), px(10))
        column.addWidget(head)
        column.addWidget(self.steps, 1)
        column.addWidget(self._vacancy, 1)
        column.addWidget(foot)

    def _offer_what_applies(self) -> None:
        item = self.steps.currentItem()
        if self.window().focusWidget() in self._for_step:
            # Once disabled, it would pass the focus on to Undo.
            self.steps.setFocus()
        for button in self._for_step:
            button.setEnabled(bool(item and item.data(_STEP)))
            button.setToolTip("" if button.isEnabled() else "Pick an entry first.")
        self._marking.setVisible(bool(item and item.data(_CAN_BE_MARKED)))
        is_marked = item and item.data(_STEP) in self.session.game.company.secret_steps
        self._marking.label("Let players see it" if is_marked else "Make secret")
        self._as_then.setEnabled(bool(self.year.currentData()))
        self._as_then.setToolTip("" if self._as_then.isEnabled() else "Pick a year first.")

    def _can_be_marked(self, step: int, entries: list[ChronicleEntry]) -> bool:
        company = self.session.game.company
        is_public_journal = any(each.kind == WriteJournal.order_name() and not each.secret for each in entries)
        return not company.is_a_players and (is_public_journal or step in company.secret_steps)

    def _mark(self) -> None:
        step = self.steps.currentItem().data(_STEP)
        game = self.session.game
        action = marking(game, self.session.chronicle, step, secret=step not in game.company.secret_steps)
        self._host.run(Do((action,)), self)

    def _copy(self, markup: Markup) -> None:
        self._files.run(partial(self._files.copy_step, self.steps.currentItem().data(_STEP), markup))

    def _show_as_then(self) -> None:
        self._host.run(Print(self.hero.currentData(), year=self.year.currentData()), self)

    def refresh(self) -> None:
        years = [("Every year", 0), *((str(year), year) for year in reversed(self.session.chronicle.years()))]
        heroes = [("Everyone", ""), *((hero.name, key) for key, hero in self.session.game.state.heroes.items())]
        for combo, options in ((self.year, years), (self.hero, heroes)):
            chosen = combo.currentData()
            combo.clear()
            for label, key in options:
                combo.addItem(label, key)
            combo.setCurrentIndex(max(0, combo.findData(chosen)))
        self._fill()

    def _show_earlier(self) -> None:
        self._limit += _ENTRIES_AT_A_TIME
        scrolled = self.steps.verticalScrollBar().value()
        self._fill()
        self.steps.doItemsLayout()
        self.steps.verticalScrollBar().setValue(scrolled)

    def _fill(self) -> None:
        entries = self.session.chronicle.entries(
            hero=self.hero.currentData(), year=self.year.currentData(), words=self.search.text(), limit=self._limit
        )
        self._earlier.setHidden(len(entries) < self._limit)
        self.steps.clear()
        reverted = self.session.chronicle.taken_back().steps
        corrections = corrections_of(self.session.edition.id)
        for year, of_year in groupby(reversed(entries), lambda entry: entry.year):
            self.steps.addItem(str(year))
            for (step, time), of_step in groupby(of_year, lambda entry: (entry.step, entry.time)):
                told = list(of_step)[::-1]
                item = QListWidgetItem("\n".join(entry.text for entry in told))
                when = f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"
                if all(entry.secret for entry in told):
                    when = f"secret · {when}"
                if any(entry.kind in corrections for entry in told):
                    when = f"correction · {when}"
                item.setData(_TIME, "reverted" if step in reverted else when)
                item.setData(_STEP, step)
                item.setData(_CAN_BE_MARKED, self._can_be_marked(step, told))
                self.steps.addItem(item)
        self._show_list_or_vacancy(is_empty=not entries)
        self._offer_what_applies()

    def _show_list_or_vacancy(self, *, is_empty: bool) -> None:
        is_narrowed = bool(self.search.text().strip() or self.year.currentData() or self.hero.currentData())
        if is_empty:
            self._vacancy.show_bands(nothing_matches() if is_narrowed else nothing_yet(self.session.game))
        self._vacancy.setVisible(is_empty)
        self._everything.setVisible(is_empty and is_narrowed)
        for part in (self.steps, self._as_then, *self._for_step):
            part.setHidden(is_empty)

    def _show_everything(self) -> None:
        self.search.clear()
        self.search.setFocus()
        self.year.setCurrentIndex(0)
        self.hero.setCurrentIndex(0)
        self._fill()
