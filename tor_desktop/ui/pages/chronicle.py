"""The chronicle: its story year by year, every step of it, and its ledgers."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from tor_desktop.campaign.session import Session
from tor_desktop.rules.refusal import FileProblem
from tor_desktop.rules.words import counted
from tor_desktop.sheet.cells import Text
from tor_desktop.sheet.commands import Ask, Reading, ReadingTab
from tor_desktop.sheet.pages import Band, Page, Tab
from tor_desktop.ui.host import PageHost
from tor_desktop.ui.pages.bands import Bands
from tor_desktop.ui.pages.every_step import EveryStep
from tor_desktop.ui.theme import px
from tor_desktop.ui.widgets.controls import Combo, PushButton
from tor_desktop.ui.widgets.flow import Sharing
from tor_desktop.ui.widgets.text import Label, Wording
from tor_desktop.views.chronicle.journal import journal_form
from tor_desktop.views.chronicle.ledgers import holders_of, ledger_bands
from tor_desktop.views.chronicle.margins import side_cards, years_card
from tor_desktop.views.chronicle.story import latest_year, story_card
from tor_desktop.views.chronicle.titles import years_in_brief
from tor_desktop.views.chronicle.vacancies import nothing_yet

_TABS: dict[ReadingTab, str] = {"story": "Story", "steps": "Every step", "ledgers": "Ledgers"}
_RAIL_WIDTH = 160
_SIDE_WIDTH = 310
# Below these widths of the page, the years give way to a list to choose from, and the side goes under the story.
_ROOM_FOR_THE_RAIL = 700
_ROOM_FOR_THE_SIDE = 1_020
# A line of the story is no longer than this, and the side takes the rest.
_WIDEST_STORY = 900


class _Room(NamedTuple):
    for_the_rail: bool = False
    for_the_side: bool = False


class ChronicleView(QWidget):
    def __init__(self, session: Session, host: PageHost) -> None:
        super().__init__()
        self.session = session
        self.reading = Reading()
        self._host = host
        # What was last drawn, and in how much room.
        self._drawn = self.reading
        self._drawn_in = _Room()
        self._subtitle = Label("", "muted")
        self.search = QLineEdit()
        self.year = Combo()
        self.hero = Combo()
        self._tabs = {key: PushButton(title, partial(self._turn_to, key), "tab") for key, title in _TABS.items()}
        self._rail = Bands(host)
        self._main = Bands(host)
        self._side = Bands(host)
        self._rail.setFixedWidth(px(_RAIL_WIDTH))
        self._body = QHBoxLayout()
        self._body.setSpacing(0)
        self._body.addWidget(self._rail)
        self._body.addWidget(self._main, 1)
        self._body.addWidget(self._side)
        column = QVBoxLayout(self)
        column.setContentsMargins(px(20), px(6), px(10), px(8))
        column.addLayout(self._heading())
        column.addLayout(self._body, 1)

    def _heading(self) -> QVBoxLayout:
        plate = QWidget()
        words = QVBoxLayout(plate)
        words.setContentsMargins(0, 0, 0, 0)
        words.setSpacing(0)
        words.addWidget(Label("The tale of years", "title"))
        words.addWidget(self._subtitle)
        head = Sharing(px(7), px(5), levels=False)
        head.add(plate, 1, most=px(260))
        self.search.setPlaceholderText("Search")
        self.search.textEdited.connect(self._search_for)
        self.year.activated.connect(lambda: self._read(year=self.year.currentData()))
        self.hero.activated.connect(lambda: self._read(hero=self.hero.currentData()))
        for part, name in ((self.search, "Search"), (self.year, "Year"), (self.hero, "Hero")):
            part.setAccessibleName(name)
            head.add(part)
        tabs = QWidget()
        row = QHBoxLayout(tabs)
        row.setContentsMargins(0, 0, 0, 0)
        for tab in self._tabs.values():
            tab.setCheckable(True)
            row.addWidget(tab)
        head.add(tabs)
        writing = PushButton(
            "Write…", lambda: self._host.ask(Ask(journal_form(self.session.game))), "primary", "feather"
        )
        writing.setAccessibleName("Write in the journal")
        head.add(writing)
        strip = QVBoxLayout()
        strip.setContentsMargins(0, 0, px(10), 0)
        strip.addWidget(head)
        return strip

    @cached_property
    def every_step(self) -> EveryStep:
        self._body.addWidget(made := EveryStep(self.session, self._host), 1)
        return made

    def _read(self, **changes: object) -> None:
        self._host.run(replace(self.reading, more=0, unfolded=(), **changes), self)

    def _turn_to(self, tab: ReadingTab) -> None:
        self._read(tab=tab, words="")

    def _search_for(self, words: str) -> None:
        """A search that is begun from the story looks in every year."""
        self._read(tab="steps", words=words, year=self.reading.year if self.reading.tab == "steps" else 0)

    def _room(self) -> _Room:
        width = self.width() if self.isVisible() else (self.parentWidget() or self).width()
        return _Room(width >= px(_ROOM_FOR_THE_RAIL), width >= px(_ROOM_FOR_THE_SIDE))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(
            max(px(_SIDE_WIDTH), min(self.width() // 3, self.width() - px(_RAIL_WIDTH + _WIDEST_STORY)))
        )
        if self._room() != self._drawn_in:
            # The window says by itself when the file cannot be reached.
            with suppress(FileProblem):
                self.refresh()

    def _as_it_can_be_read(self, years: list[int]) -> Reading:
        """Its hero or its year may have been undone."""
        reading = self.reading
        holders = holders_of(self.session.game) if reading.tab == "ledgers" else self.session.game.state.heroes
        year = reading.year if reading.year in years else 0
        if reading.tab != "steps":
            year = year or latest_year(self.session.game)
        return replace(reading, year=year, hero=reading.hero if reading.hero in holders else "")

    def refresh(self) -> None:
        game = self.session.game
        years = years_in_brief(game)
        reading = self._as_it_can_be_read(list(years))
        room = self._room()
        is_empty = not game.story.years()
        is_a_list = reading.tab == "steps"
        self._show_heading(reading, years, has_a_rail=room.for_the_rail and not is_a_list)
        if (reading.tab, reading.year, reading.hero) != (self._drawn.tab, self._drawn.year, self._drawn.hero):
            self._main.verticalScrollBar().setValue(0)
        self._drawn = reading
        self._drawn_in = room
        self._main.setHidden(is_a_list)
        self._rail.setHidden(is_a_list or is_empty or not room.for_the_rail)
        self._side.setHidden(reading.tab != "story" or is_empty or not room.for_the_side)
        # The list is built only once it is wanted.
        if is_a_list or "every_step" in vars(self):
            self.every_step.setVisible(is_a_list)
        if is_a_list:
            self.every_step.show_steps(reading)
        elif is_empty:
            self._show(self._main, nothing_yet(game))
        else:
            self._show_cards(reading, years)

    def _show_cards(self, reading: Reading, years: dict[int, str]) -> None:
        game = self.session.game
        if not self._rail.isHidden():
            self._show(self._rail, [(years_card(years, reading),)])
        if reading.tab == "ledgers":
            self._show(self._main, ledger_bands(game, reading))
        elif self._side.isHidden():
            self._show(self._main, [(story_card(game, reading),), tuple(side_cards(game, reading))])
        else:
            self._show(self._main, [(story_card(game, reading),)])
            self._show(self._side, [(card,) for card in side_cards(game, reading)])

    def _show(self, place: Bands, bands: Sequence[Band]) -> None:
        page = self._host.permitted(Page("", Text(""), (Tab("", tuple(bands)),)))
        place.show_bands(page.tabs[0].bands)

    def _show_heading(self, reading: Reading, years: dict[int, str], *, has_a_rail: bool) -> None:
        game = self.session.game
        sessions = game.company.sittings
        span = counted(len(years), "year")
        self._subtitle.say(Wording(f"{span}, {counted(sessions, 'session')}" if sessions else span, "muted"))
        every_year = [("Every year", 0)] if reading.tab == "steps" else []
        _offer(self.year, [*every_year, *((str(year), year) for year in reversed(years))], reading.year)
        heroes = ((hero.name, key) for key, hero in game.state.heroes.items())
        _offer(self.hero, [("Everyone", ""), *heroes], reading.hero)
        self.year.setHidden(has_a_rail)
        self.hero.setHidden(reading.tab == "ledgers")
        if self.search.text() != reading.words:
            self.search.setText(reading.words)
        for key, tab in self._tabs.items():
            tab.setChecked(key == reading.tab)


def _offer(combo: Combo, options: Sequence[tuple[str, object]], chosen: object) -> None:
    combo.clear()
    for label, key in options:
        combo.addItem(label, key)
    combo.setCurrentIndex(max(0, combo.findData(chosen)))
