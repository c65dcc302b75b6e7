"""The sidebar: the heroes at a glance, and the company's pages."""

from collections.abc import Callable
from typing import Any, Literal

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from tor_desktop import rules_page
from tor_desktop.campaign.session import Session
from tor_desktop.rules.phases import parts
from tor_desktop.rules.state import Hero
from tor_desktop.sheet.building import saying
from tor_desktop.sheet.cells import Meter
from tor_desktop.sheet.edition import SidebarSummary
from tor_desktop.sheet.forms import View
from tor_desktop.ui.theme import ON_DARK, colour, font
from tor_desktop.ui.widgets.cells import discard
from tor_desktop.ui.widgets.describing import explain
from tor_desktop.ui.widgets.drawn import paint_meter
from tor_desktop.ui.widgets.painting import focus_ring, painter_for
from tor_desktop.ui.widgets.plain import unmarked
from tor_desktop.ui.widgets.text import DrawnButton

ADD_HERO = "add a hero"
CHRONICLE = "chronicle"
RULES = "rules"
SEND_ORDERS = "send orders"
WIDTH = 220
_INSET = 16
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
    current: bool = False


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
        entry = Entry(page.title, key=page.key, badge=page.badge)
        if not page.at_table:
            affairs.append(entry)
        # Scenes are played in the campaign itself.
        elif not session.game.company.copy:
            play.append(entry)
    affairs += [Entry("Chronicle", key=CHRONICLE), Entry(rules_page.TITLE, key=RULES)]
    return {"Company": affairs, "At the table": play}


def _entries_for(session: Session, current: str, wizards: dict[str, str], summaries: _Summaries) -> list[Entry]:
    game = session.game
    phase = parts.open_phase(game)

    def place(text: str, key: str, badge: str = "", **more: Any) -> Entry:
        return Entry(text, key=key, badge=badge, current=key == current, **more)

    entries = [Entry(game.company.name, "company")]
    entries += [Entry(f"{game.company.year} · {parts.phase_name(game, phase) if phase else 'Adventuring'}", "caption")]
    if game.company.copy:
        entries += [Entry("A player's copy", "caption"), Entry("Send my orders…", key=SEND_ORDERS)]
    entries.append(Entry("Heroes", "section"))
    for hero in game.heroes:
        summary = summaries.at(session, hero)
        entries.append(place(hero.name, hero.id, summary.condition, meter=summary.meter))
    if not game.company.copy:
        entries.append(Entry("+ Add a hero", "quiet", ADD_HERO))
    sections = {
        title: [place(page.text, page.key, page.badge) for page in pages]
        for title, pages in page_sections(session).items()
    }
    sections["Under way"] = [place(title, key) for key, title in wizards.items()]
    sections["Remembered"] = [
        place(hero.name, key, hero.status, kind="quiet")
        for key, hero in game.state.heroes.items()
        if hero.status != "active"
    ]
    for title, listed in sections.items():
        if listed:
            entries += [Entry(title, "section"), *listed]
    return entries


class _EntryButton(DrawnButton):
    entry = Entry("")

    def show_entry(self, entry: Entry) -> None:
        if entry != self.entry:
            self.entry = entry
            self.setText(unmarked(entry.text))
            explain(self, saying(entry.text) if len(entry.text) > _LONGEST_WHOLE else None, state=entry.badge)
            self.setEnabled(bool(entry.key))
            self.setFixedHeight(_LOOKS[entry.kind][2] + (5 if entry.meter else 0))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        entry = self.entry
        face, tone, height = _LOOKS[self.entry.kind]
        area = QRect(_INSET, 0, self.width() - 2 * _INSET, height - (4 if entry.kind == "section" else 0))
        level = Qt.AlignmentFlag.AlignBottom if entry.kind == "section" else Qt.AlignmentFlag.AlignVCenter
        room = area.width() - (QFontMetrics(font("small")).horizontalAdvance(entry.badge) + 6 if entry.badge else 0)
        face = (
            "heading"
            if entry.kind == "company" and QFontMetrics(font(face)).horizontalAdvance(entry.text) > room
            else face
        )
        with painter_for(self) as painter:
            if entry.current or (entry.key and self.underMouse()):
                painter.fillRect(self.rect(), colour("accent") if entry.current else QColor(255, 255, 255, 18))
            painter.setFont(font(face))
            painter.setPen(QColor(ON_DARK[tone]))
            painter.drawText(
                area, level, painter.fontMetrics().elidedText(entry.text, Qt.TextElideMode.ElideRight, room)
            )
            painter.setFont(font("small"))
            painter.setPen(QColor(ON_DARK["gold"]))
            painter.drawText(area, level | Qt.AlignmentFlag.AlignRight, entry.badge)
            if entry.meter:
                tones = QColor(0, 0, 0, 80), QColor(ON_DARK["green"]), QColor(ON_DARK["gold"])
                paint_meter(painter, QRectF(_INSET, height - 2, area.width(), 3), entry.meter, *tones)
            focus_ring(painter, self)


class Sidebar(QScrollArea):
    def __init__(self, picked: Callable[[str, QWidget], object]) -> None:
        super().__init__()
        self._picked = picked
        self._buttons: list[_EntryButton] = []
        self._summaries = _Summaries()
        self._current = ""
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(0, 10, 0, 10)
        self._column.setSpacing(0)
        self._column.addStretch()
        # Not "sidebar", which would also style the one in Qt's file dialog.
        self.setObjectName("places")
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFixedWidth(WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_campaign(self, session: Session, current: str, wizards: dict[str, str]) -> None:
        """`wizards` are the titles of those under way, by key."""
        entries = _entries_for(session, current, wizards, self._summaries)
        while len(self._buttons) > len(entries):
            discard(self._buttons.pop())
        for place, entry in enumerate(entries):
            if place == len(self._buttons):
                self._add_button()
            self._buttons[place].show_entry(entry)
        if current != self._current:
            self._current = current
            # Once the entries have been laid out.
            QTimer.singleShot(0, self, lambda: self.ensureWidgetVisible(self.current_button(), 0, _INSET))

    def current_button(self) -> QWidget:
        return next(button for button in self._buttons if button.entry.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Page Up and Page Down are for the page."""
        event.ignore()

    def _add_button(self) -> None:
        button = _EntryButton()
        button.clicked.connect(lambda: self._picked(button.entry.key, button))
        self._column.insertWidget(len(self._buttons), button)
        self._buttons.append(button)
