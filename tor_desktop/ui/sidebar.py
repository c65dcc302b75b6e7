"""The sidebar: the heroes at a glance, and the company's pages."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from tor_desktop import rules_page
from tor_desktop.campaign.session import Session
from tor_desktop.rules.company.calendar import season_name
from tor_desktop.rules.game import of_adventurers
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Hero
from tor_desktop.rules.words import dotted
from tor_desktop.sheet.building import saying
from tor_desktop.sheet.cells import Emblem, Meter
from tor_desktop.sheet.commands import CHRONICLE
from tor_desktop.sheet.edition import SidebarSummary
from tor_desktop.sheet.forms import View
from tor_desktop.ui.theme import ON_DARK, colour, drawing_font, px
from tor_desktop.ui.widgets.cell_view import discard
from tor_desktop.ui.widgets.describing import explain
from tor_desktop.ui.widgets.drawn import paint_meter
from tor_desktop.ui.widgets.emblems import paint_emblem, paint_icon
from tor_desktop.ui.widgets.painting import box, drawing_area, drawing_on, focus_ring
from tor_desktop.ui.widgets.plain import unmarked
from tor_desktop.ui.widgets.text import DrawnButton
from tor_desktop.views.emblems import hero_emblem

ADD_HERO = "add a hero"
RULES = "rules"
SEND_ORDERS = "send orders"
_WIDTH = 212
_RAIL_WIDTH = 48
# In a narrower window it folds to a rail of icons.
_FOLDS_BELOW = 1_040
_INSET = 14
_PICTURE = 24
_ICON = 18
# A longer name may be cut short, so it is given in a tooltip.
_LONGEST_WHOLE = 18
# Kind: its font, its colour and its height.
_LOOKS = {
    "company": ("company", "ink", 30),
    "caption": ("body", "muted", 20),
    "section": ("column", "muted", 34),
    "page": ("body", "ink", 27),
    "quiet": ("body", "muted", 27),
}


class Entry(View):
    """One with no `key` leads nowhere."""

    text: str
    kind: Literal["company", "caption", "section", "page", "quiet"] = "page"
    key: str = ""
    badge: str = ""
    meter: Meter | None = None
    icon: str = ""
    emblem: Emblem | None = None
    current: bool = False
    folded: bool = False


class _Summaries:
    """A change to one hero leaves the others' as they were, so a click costs no more in a large company."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, SidebarSummary]] = {}

    def at(self, session: Session, hero: Hero) -> SidebarSummary:
        state = session.game.state
        grounds = (hero, state.company, state.holdings, state.phases)
        if hero.id not in self._known or self._known[hero.id][0] != grounds:
            self._known[hero.id] = grounds, session.edition.sidebar_summary(session.game, hero)
        return self._known[hero.id][1]


def page_sections(session: Session) -> dict[str, list[Entry]]:
    """The company's pages, by the heading that they stand under."""
    affairs: list[Entry] = []
    play: list[Entry] = []
    for page in session.edition.pages(session.game):
        entry = Entry(page.title, key=page.key, badge=page.badge, icon=page.icon)
        if not page.at_table:
            affairs.append(entry)
        # Scenes are played in the Loremaster's campaign.
        elif not session.game.company.is_a_players:
            play.append(entry)
    affairs += [
        Entry("Chronicle", key=CHRONICLE, icon="book-open-page-variant"),
        Entry(rules_page.TITLE, key=RULES, icon="script-text"),
    ]
    return {"Company": affairs, "At the table": play}


def _entries_for(session: Session, current: str, wizards: dict[str, str], summaries: _Summaries) -> list[Entry]:
    game = session.game
    phase = parts.open_phase(game)

    def place(text: str, key: str, badge: str = "", **more: Any) -> Entry:
        return Entry(text, key=key, badge=badge, current=key == current, **more)

    entries = [Entry(game.company.name, "company")]
    season = season_name(of_adventurers(game)) if game.company.day else "Adventuring"
    entries += [Entry(f"{game.company.year} · {parts.phase_name(game, phase) if phase else season}", "caption")]
    if game.company.copy:
        sending = Entry(
            "Send my orders…", key=SEND_ORDERS, badge="new" if session.has_unsent_orders else "", icon="email-fast"
        )
        entries += [Entry("A player's copy", "caption"), sending]
    entries.append(Entry("Heroes", "section"))
    for hero in game.heroes:
        summary = summaries.at(session, hero)
        entries.append(
            place(hero.name, hero.id, summary.condition, meter=summary.meter, emblem=hero_emblem(game.tables, hero))
        )
    if not game.company.copy:
        entries.append(Entry("Add a hero", "quiet", ADD_HERO, icon="account-plus"))
    sections = {
        title: [place(page.text, page.key, page.badge, icon=page.icon) for page in pages]
        for title, pages in page_sections(session).items()
    }
    sections["Under way"] = [place(title, key, icon="progress-pencil") for key, title in wizards.items()]
    sections["Remembered"] = [
        place(hero.name, key, hero.status, kind="quiet", emblem=hero_emblem(game.tables, hero))
        for key, hero in game.state.heroes.items()
        if hero.status != "active"
    ]
    for title, listed in sections.items():
        if listed:
            entries += [Entry(title, "section"), *listed]
    return entries


def _paint_picture(painter: QPainter, entry: Entry, middle: QPointF) -> None:
    side = _PICTURE if entry.emblem else _ICON
    area = QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)
    if entry.emblem:
        paint_emblem(painter, area, entry.emblem)
    elif entry.icon:
        paint_icon(painter, area, entry.icon, QColor(ON_DARK["ink" if entry.current else "muted"]))


def _paint_in_the_rail(painter: QPainter, entry: Entry, whole: QRectF) -> None:
    if entry.kind == "section":
        painter.fillRect(QRectF(10, whole.center().y(), whole.width() - 20, 1), QColor(255, 255, 255, 40))
    _paint_picture(painter, entry, whole.center())
    if entry.badge:
        box(painter, QRectF(whole.center().x() + 11, 4, 7, 7), QColor(ON_DARK["gold"]), radius=3.5)


def _paint_in_full(painter: QPainter, entry: Entry, whole: QRectF) -> None:
    face, tone, height = _LOOKS[entry.kind]
    left = _INSET + (_PICTURE + 7 if entry.key else 0)
    area = QRectF(left, 0, whole.width() - left - _INSET, height - (4 if entry.kind == "section" else 0))
    level = Qt.AlignmentFlag.AlignBottom if entry.kind == "section" else Qt.AlignmentFlag.AlignVCenter
    badge_width = QFontMetrics(drawing_font("small")).horizontalAdvance(entry.badge) + 6 if entry.badge else 0
    room = int(area.width()) - badge_width
    if entry.kind == "company" and QFontMetrics(drawing_font(face)).horizontalAdvance(entry.text) > room:
        face = "heading"
    _paint_picture(painter, entry, QPointF(_INSET + _PICTURE / 2, whole.center().y()))
    painter.setFont(drawing_font(face))
    painter.setPen(QColor(ON_DARK[tone]))
    painter.drawText(area, level, painter.fontMetrics().elidedText(entry.text, Qt.TextElideMode.ElideRight, room))
    painter.setFont(drawing_font("small"))
    painter.setPen(QColor(ON_DARK["gold"]))
    painter.drawText(area, level | Qt.AlignmentFlag.AlignRight, entry.badge)
    if entry.meter:
        tones = QColor(0, 0, 0, 80), QColor(ON_DARK["green"]), QColor(ON_DARK["gold"])
        paint_meter(painter, QRectF(left, height - 2, area.width(), 3), entry.meter, *tones)


def _paint(widget: QWidget, entry: Entry) -> None:
    whole = drawing_area(widget)
    with drawing_on(widget) as painter:
        if entry.current or (entry.key and widget.underMouse()):
            painter.fillRect(whole, colour("accent") if entry.current else QColor(255, 255, 255, 18))
        (_paint_in_the_rail if entry.folded else _paint_in_full)(painter, entry, whole)
        focus_ring(painter, widget)


def _height_of(entry: Entry) -> int:
    if not entry.folded:
        return _LOOKS[entry.kind][2] + (5 if entry.meter else 0)
    if entry.key:
        return 34 if entry.emblem else 31
    return 9 if entry.kind == "section" else 0


def _fit(widget: QWidget, entry: Entry) -> None:
    state = ". ".join(filter(None, ("Current page" if entry.current else "", entry.badge)))
    is_cut_short = entry.folded or len(entry.text) > _LONGEST_WHOLE
    explain(widget, saying(dotted(entry.text, entry.badge)) if is_cut_short else None, state=state)
    widget.setFixedHeight(px(_height_of(entry)))
    widget.update()


class _EntryButton(DrawnButton):
    entry = Entry("")

    def show_entry(self, entry: Entry) -> None:
        if entry != self.entry:
            self.entry = entry
            self.setText(unmarked(entry.text))
            _fit(self, entry)

    def sizeHint(self) -> QSize:
        return QSize(0, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint(self, self.entry)


class _Heading(QLabel):
    """A label, so that a screen reader takes it for text and not for a button that is greyed."""

    entry = Entry("")

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_entry(self, entry: Entry) -> None:
        if entry != self.entry:
            self.entry = entry
            self.setText(entry.text)
            _fit(self, entry)

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint(self, self.entry)


class Sidebar(QScrollArea):
    def __init__(self, picked: Callable[[str, QWidget], object]) -> None:
        super().__init__()
        self._picked = picked
        self._rows: list[_EntryButton | _Heading] = []
        self._summaries = _Summaries()
        self._current = ""
        self._is_folded = False
        content = QWidget()
        content.setObjectName("entries")
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, px(8), 0, px(8))
        self._column.setSpacing(0)
        self._column.addStretch()
        # Not "sidebar", which would also style the one in Qt's file dialog.
        self.setObjectName("places")
        self.setAccessibleName("Sidebar")
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFixedWidth(px(_WIDTH))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_campaign(self, session: Session, current: str, wizards: dict[str, str]) -> None:
        """`wizards` are the titles of those under way, by key."""
        entries = _entries_for(session, current, wizards, self._summaries)
        if [entry.key for entry in entries] != [row.entry.key for row in self._rows]:
            self._lay_out(entries)
        for row, entry in zip(self._rows, entries, strict=True):
            row.show_entry(replace(entry, folded=True) if self._is_folded else entry)
        if current != self._current:
            self._current = current
            # Once the entries have been laid out.
            QTimer.singleShot(0, self, lambda: self.ensureWidgetVisible(self.current_button(), 0, _INSET))

    def fit(self, window_width: int) -> None:
        is_folded = window_width < px(_FOLDS_BELOW)
        if is_folded != self._is_folded:
            self._is_folded = is_folded
            self.setFixedWidth(px(_RAIL_WIDTH if is_folded else _WIDTH))
            for row in self._rows:
                row.show_entry(replace(row.entry, folded=is_folded))

    def current_button(self) -> QWidget:
        return self._current_row()

    def current_title(self) -> str:
        return self._current_row().entry.text

    def _current_row(self) -> _EntryButton | _Heading:
        return next(row for row in self._rows if row.entry.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Page Up and Page Down are for the page."""
        event.ignore()

    def _lay_out(self, entries: list[Entry]) -> None:
        """Each button keeps its key, so the focus stays on the same hero or page."""
        old = {row.entry.key or row: row for row in self._rows}
        self._rows = []
        for place, entry in enumerate(entries):
            row = old.pop(entry.key, None) or (self._new_button() if entry.key else _Heading())
            self._column.removeWidget(row)
            self._column.insertWidget(place, row)
            # A screen reader goes by the order of the children, which this sets.
            row.raise_()
            self._rows.append(row)
        for row in old.values():
            discard(row)

    def _new_button(self) -> _EntryButton:
        button = _EntryButton()
        button.clicked.connect(lambda: self._picked(button.entry.key, button))
        return button
