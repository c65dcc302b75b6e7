"""The few things that a player is asked before they have a hero."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QVBoxLayout, QWidget

from tor_desktop.campaign.rule_data import manifest_of
from tor_desktop.editions.registry import DEFAULT_EDITION, EDITIONS
from tor_desktop.exchange.own_file import create_own_file
from tor_desktop.exchange.rules_file import edition_of_rules
from tor_desktop.rules.words import listed
from tor_desktop.sheet.building import heading
from tor_desktop.sheet.cells import Button, Tile, Wrap
from tor_desktop.sheet.commands import Pick
from tor_desktop.sheet.pages import Card, Row
from tor_desktop.ui.dialogs.base import Dialog
from tor_desktop.ui.dropping import dropped_files
from tor_desktop.ui.keyboard import stops_in
from tor_desktop.ui.widgets.card import CardView
from tor_desktop.ui.widgets.picking import PickingHost
from tor_desktop.user.preferences import documents_folder
from tor_desktop.views.invitations import way

FILE = "file"
TEXT = "text"
PAPER = "paper"
_BOOK = "book"
_HOUSE = "house"
_OWN_RULES = "own rules"
_TILE_WIDTH = 230
_FILES = "Your Loremaster's copy, our PDF or hero file, or a file of Foundry, the TOR2e tracker or Azrapse's builder."


def _tile(key: str, icon: str, name: str, line: str) -> Tile:
    return way(Button(name, Pick(key)), icon, line, "medium")


class _TileDialog(Dialog):
    """It has no OK, since a tile both answers and goes on."""

    def __init__(self, parent: QWidget, title: str, note: str) -> None:
        super().__init__(parent, title, "", note, 780)
        self.ok.setDefault(False)
        self.ok.hide()
        self._card = CardView(PickingHost(self.pick))
        column = QVBoxLayout()
        column.addWidget(self._card)
        self.add_part(column)

    def show_rows(self, *rows: Row) -> None:
        self._card.show_card(Card("", rows, bare=True))

    def pick(self, key: str) -> None:
        raise NotImplementedError

    def first_place(self) -> QWidget:
        return next(stops_in(self._card), self.cancel)

    def can_be_dropped(self) -> bool:
        return True


class SourceDialog(_TileDialog):
    """Where a hero who has been played already is to come from."""

    def __init__(self, parent: QWidget, go_on: Callable[[str], object]) -> None:
        super().__init__(parent, "Bring my hero", "Where is your hero now?")
        self._go_on = go_on
        tiles = (
            _tile(
                FILE,
                "file-import",
                "In a file…",
                _FILES,
            ),
            _tile(TEXT, "content-paste", "In some text…", "A share code, a link, or the text that a builder saves."),
            _tile(PAPER, "file-document-edit", "On paper…", "Type the hero in, just as they stand."),
        )
        self.show_rows((Wrap(tiles, _TILE_WIDTH),))

    def pick(self, key: str) -> None:
        self.attempt(partial(self._go_on, key))


class RulesDialog(_TileDialog):
    """It asks for the edition only if that is not `known`. `on_created` is given the player's new file."""

    def __init__(self, parent: QWidget, title: str, known: str, on_created: Callable[[Path], object]) -> None:
        super().__init__(
            parent, title, "House rules can be changed later. Your group's rules file can be dropped here."
        )
        self._known = known
        self._edition = known or DEFAULT_EDITION
        self._on_created = on_created
        self.setAcceptDrops(True)
        self._draw()

    def _edition_rows(self) -> list[Row]:
        if self._known:
            return []
        offered = {key: manifest_of(key) for key in EDITIONS if manifest_of(key).blurb}
        tiles = (
            replace(_tile(key, "book-open-variant", each.name, each.blurb), chosen=key == self._edition)
            for key, each in offered.items()
        )
        return [heading("Which edition does your group play?"), (Wrap(tuple(tiles), _TILE_WIDTH),)]

    def _draw(self) -> None:
        manifest = manifest_of(self._edition)
        additions = listed(manifest.modules[key].name for key in manifest.usual_modules)
        tiles = (
            _tile(_BOOK, "book-check", "By the book", "Only what the rulebook has."),
            _tile(_HOUSE, "home-edit", "With the house rules", f"The rulebook, and also: {additions}."),
            _tile(_OWN_RULES, "script-text", "With our rules file…", "If your Loremaster has sent you one."),
        )
        self.show_rows(
            *self._edition_rows(), heading("By which rules? Pick one to begin."), (Wrap(tiles, _TILE_WIDTH),)
        )

    def pick(self, key: str) -> None:
        if key in EDITIONS:
            self._edition = key
            self._draw()
        elif key != _OWN_RULES:
            self._begin(partial(create_own_file, documents_folder(), self._edition, house_rules=key == _HOUSE))
        elif name := QFileDialog.getOpenFileName(
            self, "House rules", str(documents_folder()), "House rules (*.toml *.txt)"
        )[0]:
            self.use_rules(Path(name))

    def use_rules(self, path: Path) -> None:
        def create() -> Path:
            edition = self._known or edition_of_rules(path) or self._edition
            return create_own_file(documents_folder(), edition, house_rules=True, rules_file=path)

        self._begin(create)

    def _begin(self, create: Callable[[], Path]) -> None:
        made: list[Path] = []
        if self.attempt(lambda: made.append(create())):
            self._on_created(made[0])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in dropped_files(event)[:1]:
            QTimer.singleShot(0, self, partial(self.use_rules, path))
